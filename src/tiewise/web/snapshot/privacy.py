"""What of an event a visitor may see, and so what may go into a link or a copy."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tiewise.analysis.audit.check import Audit, audit
from tiewise.analysis.standings.categories import Register
from tiewise.model.awards import Category
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.notices import Notice, NoticeKind, caution, first_of, info
from tiewise.model.participant import Columns, Participant
from tiewise.model.regulations import Regulations
from tiewise.model.source import PublishedColumn
from tiewise.model.tournament import Tournament
from tiewise.readers.regulations import regulations_from, toml_document
from tiewise.readers.regulations.checks import as_list
from tiewise.readers.text import name_key
from tiewise.readers.vocabulary.headings import CLUB_HEADING, Role, names_a_tiebreak, role_of
from tiewise.readers.vocabulary.values import rating_in
from tiewise.web.form.document import as_toml, with_plain_keys
from tiewise.wording import Message

_PUBLIC_ROLES = (Role.RATING, Role.TITLE, Role.FEDERATION, Role.SEX, Role.AGE_AND_SEX, Role.SECTION)
# Beside clubs and schools, the groups that categories are made of.
_GROUP_HEADING = re.compile(r"city|город|class|grade|класс|typ", re.IGNORECASE)
# As many digits as a telephone or an identity number has.
_LONG_NUMBER = re.compile(r"(?:[0-9][ ()-]*){7}")
# The arguments in which a notice quotes a row or a cell that was not understood, and so may be anything.
_QUOTES = ("text", "cell", "found")


class PublicPart(NamedTuple):
    """A tournament as it may be passed on, with the notices that name the columns which it has lost."""

    tournament: Tournament
    notices: list[Notice]


def as_visitors_see(tournament: Tournament, regulations: Regulations, needed: Collection[str]) -> Tournament:
    """The public part of an event under its stored regulations. It is audited only if a column needs that."""
    checked = None
    if not all(map(_is_known_as_a_tiebreak, tournament.source.published.columns)):
        with suppress(TiewiseError):
            checked = audit(tournament, regulations=regulations)
    return public_part(tournament, checked, needed).tournament


def public_part(tournament: Tournament, checked: Audit | None, needed: Collection[str]) -> PublicPart:
    """Keep only the columns that are known to be public, that rank the table, or that are `needed`.

    Any other column could be an address, or a year of birth under a heading that is not understood.
    The years of birth stay, for the uploader's categories: no snapshot writes them, and no visitor's page.
    """
    columns = tournament.source.published.columns
    if checked:
        # The audit has set aside the numbers that are no tie-breaks and explain no place.
        ranking = [check.header for check in checked.columns]
    else:
        ranking = [each.header for each in columns if _is_known_as_a_tiebreak(each)]
    public = _without_private_cells(tournament, [*needed, *ranking])
    kept = headings_in(public)
    left_out = [each for each in headings_in(tournament) if each not in kept]
    left_out += [each.header for each in columns if each.header not in [*ranking, *left_out]]
    notice = info(NoticeKind.READING, "notice.link_left_out", columns=first_of(left_out))
    published = public.source.published._replace(
        columns=tuple(each for each in columns if each.header in ranking)
    )
    public = public.with_source(public.source._replace(published=published))
    return PublicPart(public, [notice] if left_out else [])


def _without_private_cells(tournament: Tournament, needed: Collection[str]) -> Tournament:
    """Take private cells from the participants, and quotations of the file from the notices."""
    source, headings = tournament.source, headings_in(tournament)
    everybody = (*tournament.participants, *source.annulled)
    wanted = set(map(name_key, needed))
    kept = [each for each in headings if name_key(each) in wanted or _is_public(each, everybody)]
    of_ratings = [each for each in kept if role_of(each) is Role.RATING]

    def is_kept(heading: str, cell: str) -> bool:
        is_unread = heading in of_ratings and rating_in(cell) is None
        return heading in kept and not is_unread

    def stripped(participant: Participant) -> Participant:
        cells = {heading: cell for heading, cell in participant.columns.items() if is_kept(heading, cell)}
        return participant._replace(columns=Columns(cells))

    source = source._replace(
        notices=tuple(
            Notice(each.kind, each.severity, each.key, **_without_quotes(each.args))
            for each in source.notices
        ),
        annulled=tuple(map(stripped, source.annulled)),
        trf_text=None,
    )
    participants = tuple(map(stripped, tournament.participants))
    if participants == tuple(tournament.participants):
        return tournament.with_source(source)  # which spares a second check of the games
    return replace(tournament, participants=participants, source=source, from_a_reader=True)


def headings_in(tournament: Tournament) -> list[str]:
    """The headings of the columns that describe the participants."""
    everybody = (*tournament.participants, *tournament.source.annulled)
    return list(dict.fromkeys(heading for each in everybody for heading in each.columns))


def count_birth_years(tournament: Tournament) -> int:
    """Of how many participants the year of birth is known."""
    return sum(bool(each.born) for each in tournament.participants)


def refuse_other_age_limits(own: Regulations, stored: Regulations) -> None:
    """Refuse a visitor's age limit that the uploader has not set: trying each would tell every year."""
    if not _age_limits(own) <= _age_limits(stored):
        raise refusal("error.visitors_age_limit")


def _age_limits(regulations: Regulations) -> set[int]:
    """Where the categories divide the players by age, each as the first year of the younger side."""
    from_years = {each.born_from for each in regulations.categories if each.born_from}
    return from_years | {each.born_to + 1 for each in regulations.categories if each.born_to}


def _is_known_as_a_tiebreak(column: PublishedColumn) -> bool:
    return not column.is_headed_by_name or bool(names_a_tiebreak(column.header))


def _without_quotes(arguments: Mapping[str, object]) -> dict[str, object]:
    """A message's arguments with dots for each quotation of the file, in the messages among them too."""

    def unquoted(value: object) -> object:
        if type(value) is Message:
            return Message(value.key, **_without_quotes(value.args))
        if isinstance(value, list):
            return list(map(unquoted, value))
        return value

    return {name: "…" if name in _QUOTES else unquoted(value) for name, value in arguments.items()}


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
    """Rewrite regulations so that a category by age lists its players: a snapshot has no years of birth."""
    if not text or not count_birth_years(register.tournament):
        return text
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
    if not count_birth_years(register.tournament):
        return  # such a category keeps its limits, and says so itself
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
