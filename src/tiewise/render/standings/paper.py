"""The frame of any table that is printed and signed: the masthead above it, and the signatures below."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from datetime import date

from tiewise.analysis.standings import Standings
from tiewise.model.regulations import Masthead
from tiewise.model.tournament import Tournament
from tiewise.render.media.blocks import Block, Paragraph, Text, Tone
from tiewise.render.standings.heading import event_name, top_blocks
from tiewise.wording import Message


def paper_to_sign(
    standings: Standings,
    subject: Message,
    body: Iterable[Block],
    notes: Iterable[Message],
    name: str | None = None,
) -> list[Block]:
    """Put a body and its notes between the event's masthead and the lines for the signatures.

    `name` is that of the whole event, for a table over several of its sections.
    """
    stated = standings.settings.regulations.event or Masthead()
    stated = stated._replace(name=event_name(standings) if name is None else name)
    return [
        *_masthead(standings, stated, subject),
        *body,
        *(Paragraph(note, Tone.NOTE) for note in notes),
        Paragraph(Message("masthead.chief_arbiter", name=stated.chief_arbiter), Tone.SIGNATURE),
        Paragraph(Message("masthead.secretary", name=stated.secretary), Tone.SIGNATURE),
    ]


def _masthead(standings: Standings, stated: Masthead, subject: Message) -> Iterator[Block]:
    if stated.name:
        yield Paragraph(stated.name, Tone.TITLE)
    yield Paragraph(subject, Tone.SUBTITLE)
    if dates := stated.dates or _dates_in_source(standings.tournament):
        yield Paragraph(Message("masthead.dates", dates=dates), Tone.SUBTITLE)
    if stated.venue:
        yield Paragraph(Message("masthead.venue", venue=stated.venue), Tone.SUBTITLE)
    yield from top_blocks(standings, Tone.SUBTITLE)


def _dates_in_source(tournament: Tournament) -> Text | None:
    """The dates that the source states. A guess has no place above a signature."""
    first, last = tournament.start_date, tournament.source.end_date
    if first is None or tournament.source.guesses_start_date:
        return None
    if last is None or last <= first:
        return _day(first)
    if (first.year, first.month) == (last.year, last.month):
        return Message(
            "masthead.days", first=f"{first:%d}", last=f"{last:%d}", month=f"{last:%m}", year=last.year
        )
    return Message("masthead.span", first=_day(first), last=_day(last))


def _day(day: date) -> Message:
    return Message("masthead.day", day=f"{day:%d}", month=f"{day:%m}", year=day.year)
