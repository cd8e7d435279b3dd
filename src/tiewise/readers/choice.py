"""Chooses one of the tournaments in a file."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from tiewise.model import limits
from tiewise.model.errors import TiewiseError, UnknownCellsError, refusal
from tiewise.model.notices import NoticeKind, caution, first_of
from tiewise.model.source import Reading
from tiewise.model.tournament import Tournament
from tiewise.readers.text import whole
from tiewise.wording import Message


class FoundTournament(NamedTuple):
    """A tournament that has been found in a file, and is read only if it is chosen."""

    name: str
    read: Callable[[], Tournament]


def read_chosen(found: Sequence[FoundTournament], wanted: int | str | None) -> Tournament:
    """Read the first tournament, unless `wanted` gives another's number or name."""
    limits.TABLES.check(len(found))
    names = tuple(each.name for each in found)
    chosen = 1 if wanted is None else _number_of(names, str(wanted).strip())
    others = Message("tables.others", count=len(names), tables=_listed(names))
    try:
        tournament = found[chosen - 1].read()
    except TiewiseError as error:
        if isinstance(error, UnknownCellsError):
            error.event_name = names[chosen - 1]
        if len(found) > 1:
            error.postscript = Message("tables.refused", number=chosen, others=others)
        raise
    source = tournament.source
    if len(found) > 1 and wanted is None:
        notice = caution(NoticeKind.TABLES, "notice.first_table", others=others)
        source = source._replace(notices=(notice, *source.notices))
    reading = (source.reading or Reading())._replace(tables=names, table=chosen)
    return tournament.with_source(source._replace(reading=reading))


def read_first_readable(found: Sequence[FoundTournament]) -> Tournament:
    """Read the first that can be read: a stored upload may have been accepted for a later one."""
    try:
        return read_chosen(found, None)
    except TiewiseError:
        for number in range(2, len(found) + 1):
            with suppress(TiewiseError):
                return read_chosen(found, number)
        raise


def asks_for_all(wanted: str | None) -> bool:
    return (wanted or "").strip().casefold() == "all"


def all_or_the_one_named_so(tournaments: list[Tournament]) -> Tournament | list[Tournament]:
    """What "all" means in a file. A table that really has that name comes first."""
    return next((each for each in tournaments if asks_for_all(each.table_name)), tournaments)


def _number_of(names: Sequence[str], wanted: str) -> int:
    """The number, from 1, of the tournament that a number or part of a name means."""
    number = whole(wanted)
    if number and number <= len(names):
        return number
    folded = [name.casefold() for name in names]
    same = [at for at, name in enumerate(folded, 1) if name == wanted.casefold()]
    # A number that is too high must not pick the table that has it somewhere in its name.
    containing = [at for at, name in enumerate(folded, 1) if number is None and wanted.casefold() in name]
    matches = same or containing
    if len(matches) != 1:
        raise refusal("error.table", wanted=wanted[:40], tables=_listed(names))
    return matches[0]


def _listed(names: Sequence[str]) -> list[object]:
    listed = [
        Message("tables.named" if name else "tables.unnamed", number=number, name=name)
        for number, name in enumerate(names, 1)
    ]
    return first_of(listed)
