"""The regulations form. The uploader's are stored with the event, and a visitor's go into the address."""

from __future__ import annotations

from enum import auto
from itertools import count
from typing import NamedTuple

from tiewise.model import limits
from tiewise.model.awards import Preference
from tiewise.model.enums import Word
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.regulations import Ending
from tiewise.readers.regulations import (
    document_text,
    laid_over,
    parse_regulations,
    regulations_from,
    toml_document,
)
from tiewise.readers.text import decode, is_a_pdf
from tiewise.rules.lists import is_codes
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
from tiewise.web.form.checks import TOP, Errors, errors_in, try_on_all, try_on_one
from tiewise.web.form.document import (
    Document,
    FormEntry,
    Texts,
    as_toml,
    document_of,
    entries_in,
    texts_of,
    with_entry_raised,
)
from tiewise.web.form.fields import PARTS, RepeatedSection
from tiewise.web.form.own_event import joined, own_lines, own_texts, parted
from tiewise.web.form.players import with_names
from tiewise.web.form.preview import Preview, preview_of
from tiewise.web.form.versions import VERSION, parts_erased, version_of
from tiewise.web.stored_regulations import COMMON, for_each_table
from tiewise.web.views.downloads import attachment, file_name
from tiewise.web.visit import Form, Reply, Visit, redirect
from tiewise.wording import Message

# The settings of an address that the form takes over, with their fields.
_IN_THE_ADDRESS = {
    **{name: name for name in ("tiebreaks", "rules", "system", "unrated")},
    **{"by": "clubs.by", "best": "clubs.best"},
}
_FILE, _PREFER = "file", "prizes.prefer"

# Proxies commonly refuse a longer address.
_LONGEST_CODE = 6_000


class _Action(Word):
    """What the button that sent the form asks for."""

    SAVE = auto()
    OVERWRITE = auto()  # save, though that erases something
    DOWNLOAD = auto()
    LOAD = auto()
    # The answers on a loaded file's rulings.
    CARRY = auto()
    LEAVE = auto()


def regulations_page(visit: Visit) -> Reply:
    """The form, filled with the regulations in force and the settings of the address."""
    if _scope_of(visit).is_common:
        # What is being tried on one table is not offered for them all.
        visit = visit.without_options
    text = _scope_of(visit).shown
    texts = _texts_in(visit, toml_document(text))
    tried_out = {field: visit.get(name) for name, field in _IN_THE_ADDRESS.items() if visit.get(name)}
    # A setting that is only being tried must not replace a saved one unasked.
    replaces = any(texts.get(field, value) != value for field, value in tried_out.items())
    if not parse_regulations(text).has_prizes:
        texts.setdefault(_PREFER, Preference.HIGHER_PLACE.value)
    return _form_page(
        visit, texts | tried_out | {VERSION: version_of(f"{text}{tried_out if replaces else ''}")}
    )


def submit(visit: Visit, form: Form) -> Reply:
    """Load a file into the form, or check the form and then save it or download it as a file.

    Without an action the form is only shown again: in another language, or with its entries changed.
    A list in words is first shown as it was read, and the button that chooses it saves the form.
    """
    _scope_of(visit)  # refuses before anything is read
    action, texts = form.get("action"), dict(form.fields)
    if is_chosen := bool(form.get("list")):
        action, texts = _Action.SAVE, _with_offers_taken(texts) | {"tiebreaks": form.get("list")}
    if action in (_Action.CARRY, _Action.LEAVE) or form.get("loaded"):
        return _fill_from(visit, form, form.get("loaded"), answer=action)
    if action == _Action.LOAD or (form.files and action == _Action.SAVE):
        return _load_file(visit, form)
    if action not in (_Action.SAVE, _Action.OVERWRITE, _Action.DOWNLOAD):
        removed = form.get("remove") or None
        kept = {name: text for name, text in texts.items() if name.rpartition(".")[0] != removed}
        return _form_page(visit, with_entry_raised(kept, form.get("raise")), unfolded=form.get("more"))
    return _apply(visit, texts, _Action(action), is_chosen=is_chosen)


def _apply(visit: Visit, typed: Texts, action: _Action, *, is_chosen: bool) -> Reply:
    """Check the form, and save it or give it as a file."""
    tournament = tournament_of(visit)
    texts = with_names(tournament, typed)
    errors = errors_in(tournament, texts, _scope_of(visit).try_out)
    # The preview quotes the passage of a list that is in doubt, and offers its readings.
    if (
        action is _Action.SAVE
        and errors.keys() <= {"tiebreaks"}
        and (preview := _preview(visit, texts, is_chosen=is_chosen))
    ):
        return _form_page(visit, texts, preview=preview)
    if errors:
        return _form_page(visit, texts, errors)
    text = as_toml(_without_idle_preference(document_of(texts)))
    try:
        limits.REGULATIONS_BYTES.check(len(text.encode()))
        if action is _Action.DOWNLOAD:
            stated = parse_regulations(text).event
            word = Message("page.regulations").text(visit.lang)
            name = file_name((stated and stated.name) or tournament.name, word)
            return attachment(visit, text.encode(), "application/toml", f"{name}.toml")
        if action is _Action.SAVE and (erased := _erased_by(visit, texts)):
            return _form_page(visit, texts, erased=erased)
        return _scope_of(visit).save(text, then=visit.without(*_IN_THE_ADDRESS, "regulations", "category"))
    except TiewiseError as error:
        return _form_page(visit, texts, {TOP: error})


def _texts_in(visit: Visit, document: Document) -> dict[str, str]:
    return with_names(tournament_of(visit), texts_of(document))


def _named(visit: Visit, document: Document) -> Document:
    """The document with its players spelt out by number and name."""
    return document_of(_texts_in(visit, document))


def _erased_by(visit: Visit, texts: Texts) -> list[Message]:
    """The saved parts that the form would erase without its user having seen them in it."""
    saved = _scope_of(visit).saved
    if not visit.is_owner or texts.get(VERSION, version_of(saved)) == version_of(saved):
        return []
    return parts_erased(_texts_in(visit, toml_document(saved)), texts)


def _without_idle_preference(document: Document) -> Document:
    """The document without the form's own choice among prizes, if it has no prizes."""
    if document.get("prizes", {}).keys() == {"prefer"} and not regulations_from(document).has_prizes:
        return {key: value for key, value in document.items() if key != "prizes"}
    return document


def _preview(visit: Visit, texts: Texts, *, is_chosen: bool) -> Preview | None:
    """How the list's words are read, unless it is in codes, or has been seen and leaves no doubt."""
    text = texts.get("tiebreaks", "").strip()
    if is_codes(text):
        return None
    document = document_of(texts)
    in_force = texts_of(toml_document(_scope_of(visit).shown)).get("tiebreaks", "")
    preview = preview_of(text, tournament_of(visit), {"regulations": regulations_from(document)})
    return preview if preview.error or not (is_chosen or text.split() == in_force.split()) else None


def _with_offers_taken(texts: dict[str, str]) -> dict[str, str]:
    """The form's texts with the play-off and the lots that were ticked under a preview."""
    taken = {"ties.end": Ending.LOTS.value} if texts.get("offer_lots") else {}
    if texts.get("offer_playoff"):
        taken |= {f"playoff.0.{key}": texts.get(f"offer_{key}", "") for key in ("places", "after")}
    return texts | taken


def _form_page(
    visit: Visit,
    texts: Texts,
    errors: Errors | None = None,
    *,
    unfolded: str = "",
    preview: Preview | None = None,
    erased: list[Message] | None = None,
) -> Reply:
    """Show the form with these texts and errors.

    `unfolded` is the id of a part to open. `erased` are the parts that saving has to be confirmed for.
    """

    def entries_and_a_blank(section: RepeatedSection) -> list[FormEntry]:
        filled = list(entries_in(texts, section))
        unused = (FormEntry(section, f"{section.key}.{position}") for position in count())
        return [*filled, next(entry for entry in unused if entry not in filled)]

    return visit.page(
        "regulations.html",
        400 if errors or (preview and preview.error) else 409 if erased else 200,
        scope=_scope_of(visit),
        parts=PARTS,
        texts=texts,
        errors=errors or {},
        erased=erased,
        entries_of=entries_and_a_blank,
        unfolded=unfolded,
        preview=preview,
        has_a_playoff=any(name.startswith("playoff.") and text.strip() for name, text in texts.items()),
        tournament=tournament_of(visit),
    )


def _load_file(visit: Visit, form: Form) -> Reply:
    """Fill the form from a regulations file, or its list from a PDF. Nothing is saved yet."""
    try:
        if not form.files:
            raise refusal("page.choose_a_file")
        if is_a_pdf(form.files[0]):
            text = document_text(form.files[0])
            preview = preview_of(
                text, tournament_of(visit), {"regulations": parse_regulations(regulations_text(visit))}
            )
            return _form_page(visit, {**form.fields, "tiebreaks": text}, preview=preview)
        limits.REGULATIONS_BYTES.check(len(form.files[0]))
        return _fill_from(visit, form, decode(form.files[0]), answer="")
    except TiewiseError as error:
        return _form_page(visit, form.fields, {_FILE: error})


def _fill_from(visit: Visit, form: Form, text: str, answer: str) -> Reply:
    """Fill the form from a file's text. If that has what belongs to one event, ask about it first."""
    document = toml_document(text)
    regulations_from(document)
    general, theirs = parted(document)
    try:
        typed = (
            document_of(own_texts(form.fields))
            if VERSION in form.fields
            else toml_document(_scope_of(visit).shown)
        )
        ours = parted(_named(visit, typed)).own
    except TiewiseError:
        return _form_page(visit, form.fields, {_FILE: refusal("page.mend_before_loading")})
    ours.pop("category", None)
    if theirs and answer not in (_Action.CARRY, _Action.LEAVE):
        kept = {name: own for name, own in form.fields.items() if name not in ("action", "loaded")}
        return visit.page(
            "carrying.html",
            scope=_scope_of(visit),
            lines=list(own_lines(theirs)),
            fields=kept | {"loaded": text},
        )
    # Players are compared as they are spelt out, so that a ruling which both have stays one.
    carried = parted(_named(visit, document)).own | {key: theirs[key] for key in theirs if key == "category"}
    texts = _texts_in(visit, joined(general, ours, carried if answer == _Action.CARRY else {}))
    version = {VERSION: form.get(VERSION)} if form.get(VERSION) else {}
    return _form_page(visit, texts | version, unfolded=_FILE)


# Whose regulations the form is for


class _Scope(NamedTuple):
    """The uploader saves regulations for one table or for all. A visitor's go into the address, whole."""

    visit: Visit

    @property
    def is_common(self) -> bool:
        return self.visit.path.endswith("/all/regulations")

    @property
    def address(self) -> str:
        """The address of the form."""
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
            try_on_all(list(map(tournament_of, at_each_table(visit))), regulations)
            return
        if self.has_common_ones:
            regulations = regulations_from(laid_over(for_each_table(saved_text(visit, COMMON)), document))
        check_age_limits(visit, regulations)
        try_on_one(tournament_of(visit), regulations)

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


def _scope_of(visit: Visit) -> _Scope:
    """What the form is for. A visitor is refused the one for all the tables, which no address could carry."""
    scope = _Scope(visit)
    if scope.is_common and not visit.is_owner:
        raise NotOwnerError(Message("error.only_the_uploader"))
    return scope
