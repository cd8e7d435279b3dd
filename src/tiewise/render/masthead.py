"""The top and the foot of a paper that is signed."""

from __future__ import annotations

from tiewise.analysis.standings import Standings
from tiewise.model.regulations import Masthead
from tiewise.render.document import Block, Paragraph, Text, Tone
from tiewise.render.standings import event_name, state_of
from tiewise.wording import Message


def masthead(standings: Standings, subject: Message | None = None) -> list[Block]:
    stated, tournament = _stated(standings), standings.tournament
    dates: Text = stated.dates
    if not dates and tournament.start_date:
        first, last = tournament.start_date.isoformat(), tournament.source.end_date
        is_a_span = last is not None and last > tournament.start_date
        dates = Message("masthead.span", first=first, last=last.isoformat()) if last and is_a_span else first
    lines: list[Text] = [subject or state_of(standings)]
    if dates:
        lines.append(Message("masthead.dates", dates=dates))
    if stated.venue:
        lines.append(Message("masthead.venue", venue=stated.venue))
    title = [Paragraph(event_name(standings), Tone.TITLE)] if event_name(standings) else []
    return [*title, *(Paragraph(line, Tone.SUBTITLE) for line in lines)]


def signatures(standings: Standings) -> list[Block]:
    stated = _stated(standings)
    return [
        Paragraph(Message("masthead.chief_arbiter", name=stated.chief_arbiter), Tone.SIGNATURE),
        Paragraph(Message("masthead.secretary", name=stated.secretary), Tone.SIGNATURE),
    ]


def _stated(standings: Standings) -> Masthead:
    return standings.settings.regulations.event or Masthead()
