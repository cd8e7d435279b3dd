"""What of an event may go into a link, and what the link has to say of the rest."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from tiewise.analysis.audit.check import Audit
from tiewise.analysis.clubs import CLUB_HEADING
from tiewise.analysis.standings.categories import Register
from tiewise.model.awards import Category
from tiewise.model.notices import Notice, NoticeKind, caution, first_of, info
from tiewise.model.participant import Columns, Participant
from tiewise.model.regulations import Regulations
from tiewise.model.tournament import Tournament
from tiewise.readers.regulations import regulations_from, toml_document
from tiewise.readers.regulations.checks import as_list
from tiewise.readers.text import name_key
from tiewise.readers.vocabulary.headings import Role, role_of
from tiewise.web.form.document import as_toml, with_plain_keys
from tiewise.wording import Message

_PUBLIC_ROLES = (Role.RATING, Role.TITLE, Role.FEDERATION, Role.SEX, Role.AGE_AND_SEX, Role.SECTION)
# Beside clubs and schools, the groups that categories are made of.
_GROUP_HEADING = re.compile(r"city|город|class|grade|класс|typ", re.IGNORECASE)
# As many digits as a telephone or an identity number has.
_LONG_NUMBER = re.compile(r"(?:[0-9][ ()-]*){7}")


class PublicPart(NamedTuple):
    """A tournament as it may be shared, with the notices that name the columns which it has lost."""

    tournament: Tournament
    notices: list[Notice]


def public_part(tournament: Tournament, audit: Audit, needed: Collection[str]) -> PublicPart:
    """Keep only the columns that are known to be public, that rank the table, or that are `needed`.

    Any other column could be an address, or a year of birth under a heading that is not understood.
    """
    source = tournament.source
    everybody = (*tournament.participants, *source.annulled)
    headings = list(dict.fromkeys(heading for each in everybody for heading in each.columns))
    # The audit has set aside the numbers that are no tie-breaks and explain no place.
    ranking = [check.header for check in audit.columns]
    wanted = set(map(name_key, [*needed, *ranking]))
    kept = [each for each in headings if name_key(each) in wanted or _is_public(each, everybody)]
    published = tuple(each for each in source.published.columns if each.header in ranking)

    def stripped(participant: Participant) -> Participant:
        cells = {heading: cell for heading, cell in participant.columns.items() if heading in kept}
        return participant._replace(columns=Columns(cells))

    left_out = [each for each in headings if each not in kept]
    left_out += [each.header for each in source.published.columns if each.header not in [*ranking, *left_out]]
    notice = info(NoticeKind.READING, "notice.link_left_out", columns=first_of(left_out))
    source = source._replace(
        published=source.published._replace(columns=published),
        annulled=tuple(map(stripped, source.annulled)),
    )
    public = replace(tournament, participants=list(map(stripped, tournament.participants)), source=source)
    return PublicPart(public, [notice] if left_out else [])


def _is_public(heading: str, everybody: Collection[Participant]) -> bool:
    """Whether a column is a rating or the like, or names a club or a group and has no long numbers."""
    if role_of(heading) in _PUBLIC_ROLES:
        return True
    names_a_group = CLUB_HEADING.search(heading) or _GROUP_HEADING.fullmatch(heading)
    cells = (each.columns.get(heading, "") for each in everybody)
    return bool(names_a_group) and not any(map(_LONG_NUMBER.search, cells))


def headings_named_in(regulations: Regulations) -> list[str]:
    """The columns that the regulations' categories and clubs go by."""
    headings = [heading for category in regulations.categories for heading in category.column]
    return [*headings, regulations.clubs.by] if regulations.clubs and regulations.clubs.by else headings


def with_age_groups_listed(text: str, register: Register) -> str:
    """Rewrite regulations so that a category by age lists its players, as a link has no years of birth."""
    if not text:
        return ""
    document = with_plain_keys(toml_document(text))
    categories = regulations_from(document).categories
    for table, category in zip(as_list(document.get("category", [])), categories, strict=True):
        if _is_by_age(category):
            by_age_alone = replace(
                category, sex=None, rating_from=None, rating_below=None, column={}, also=()
            )
            table["players"] = sorted(register.membership(by_age_alone).members)
            table.pop("born_from", None)
            table.pop("born_to", None)
    return as_toml(document)


def unclassed_by_age(regulations: Regulations, register: Register) -> Iterator[Notice]:
    """Name those whose age is unknown, since a list of members cannot say who might have been one."""
    for category in filter(_is_by_age, regulations.categories):
        people = map(register.tournament.participant, register.membership(category).unclassed)
        if names := [each for each in people if not each.born]:
            yield caution(
                NoticeKind.UNCLASSED,
                "notice.unclassed",
                categories=[category.name],
                lack=Message("unclassed.born"),
                names=first_of(names),
            )


def _is_by_age(category: Category) -> bool:
    return bool(category.born_from or category.born_to)
