"""What a regulations form is for: one table or all of an upload, and the uploader or a visitor."""

from __future__ import annotations

from typing import NamedTuple

from tiewise.model.errors import refusal
from tiewise.readers.regulations import laid_over, parse_regulations, regulations_from
from tiewise.web.addresses import packed
from tiewise.web.errors import NotOwnerError
from tiewise.web.event_cache import (
    at_each_table,
    check_age_limits,
    reading_of,
    regulations_text,
    saved_text,
    tournament_of,
)
from tiewise.web.form.checks import tried, tried_on_all
from tiewise.web.form.document import Document
from tiewise.web.stored_regulations import COMMON, for_each_table
from tiewise.web.visit import Reply, Visit, redirect
from tiewise.wording import Message

# Proxies commonly refuse a longer address.
_LONGEST_CODE = 6_000


class Scope(NamedTuple):
    """The uploader saves regulations for one table or for all. A visitor's go into the address, whole."""

    visit: Visit

    @property
    def is_common(self) -> bool:
        return self.visit.path.endswith("/all/regulations")

    @property
    def address(self) -> str:
        """That of the form."""
        return self.visit.whole("/all/regulations") if self.is_common else self.visit.event("/regulations")

    @property
    def has_common_ones(self) -> bool:
        """Whether what is left empty here follows the regulations for all the tables."""
        return self.visit.is_owner and not self.is_common and bool(saved_text(self.visit, COMMON))

    @property
    def saved(self) -> str:
        return saved_text(self.visit, self._table)

    @property
    def shown(self) -> str:
        """The regulations that the form opens on."""
        is_own = self.is_common or (self.visit.is_owner and not self.visit.get("regulations"))
        return self.saved if is_own else regulations_text(self.visit)

    def try_out(self, document: Document) -> None:
        """Refuse a document unless all of it can be applied."""
        visit, regulations = self.visit, regulations_from(document)
        if self.is_common:
            tried_on_all(list(map(tournament_of, at_each_table(visit))), regulations)
            return
        if self.has_common_ones:
            regulations = regulations_from(laid_over(for_each_table(saved_text(visit, COMMON)), document))
        check_age_limits(visit, regulations)
        tried(tournament_of(visit), regulations)

    def save(self, text: str, then: Visit) -> Reply:
        """Store the regulations or put them into the address, and lead on as `then` would."""
        if self.visit.upload and self.visit.is_owner:
            self.visit.store.set_regulations(self.visit.upload.id, self._table, text)
            path = "/series" if parse_regulations(text).series else "/all"
            return redirect(then.whole(path, saved=1) if self.is_common else then.event(saved=1))
        code = packed(text)
        if len(code) > _LONGEST_CODE:
            raise refusal("page.too_long_for_a_link")
        return redirect(then.event(regulations=code))

    @property
    def _table(self) -> int:
        return COMMON if self.is_common else reading_of(self.visit).table


def scope_of(visit: Visit) -> Scope:
    """Refuses a visitor the form for all the tables, which no address could carry."""
    scope = Scope(visit)
    if scope.is_common and not visit.is_owner:
        raise NotOwnerError(Message("error.only_the_uploader"))
    return scope
