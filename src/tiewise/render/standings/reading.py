"""How a file was read, so that its owner can see a wrong guess."""

from __future__ import annotations

from tiewise.model.notices import first_of
from tiewise.model.source import Reading
from tiewise.model.tournament import Tournament
from tiewise.wording import Message


def reading_lines(tournament: Tournament) -> list[Message]:
    """The line that says how the source was read, or none for a tournament that a program has built."""
    reading = tournament.source.reading
    if reading is None:
        return []
    parts = [_what(reading), _size(tournament)]
    if reading.set_aside:
        parts.append(Message("reading.set_aside", columns=first_of(reading.set_aside)))
    chosen, *others = [column.heading for column in tournament.source.ratings] or [""]
    if others:
        parts.append(Message("reading.rating", chosen=chosen, others=others))
    if reading.code_page:
        key = "reading.code_page_shown" if reading.sample else "reading.code_page"
        parts.append(Message(key, encoding=reading.code_page, sample=reading.sample))
    return [Message("reading.line", parts=parts)]


def _what(reading: Reading) -> Message:
    what = (
        Message("reading.program", program=reading.program) if reading.program else Message("reading.typed")
    )
    if len(reading.tables) < 2:
        return what
    name = reading.tables[reading.table - 1]
    key = "reading.named_table" if name else "reading.table"
    return Message(key, what=what, number=reading.table, count=len(reading.tables), name=name)


def _size(tournament: Tournament) -> Message:
    count = len(tournament.participants) + len(tournament.source.annulled)
    field = Message("reading.teams" if tournament.is_team_event else "reading.players", count=count)
    if tournament.is_ranking:
        return Message("reading.ranking", field=field)
    if not tournament.rounds_known:
        return Message("reading.no_rounds", field=field)
    return Message("reading.rounds", field=field, rounds=tournament.paired_rounds)
