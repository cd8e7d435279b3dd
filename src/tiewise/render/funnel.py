"""The picture of how a participant's tied group narrows, tie-break by tie-break."""

from __future__ import annotations

from tiewise.analysis.explain import Explanation
from tiewise.analysis.standings import Standings
from tiewise.render.answer import compares_numbers, decider, value_at
from tiewise.render.document import Funnel, Part, Stage, Text
from tiewise.render.table import points_title
from tiewise.rules.groups import Group, members_of, places_within
from tiewise.rules.points import POINTS
from tiewise.rules.ranking import Split
from tiewise.wording import Message, ordinal

# On each side of the participant's own part; the rest are drawn as one.
_PARTS_DRAWN = 2


def funnel(explanation: Explanation) -> Funnel:
    return Funnel(
        [_stage(explanation, split) for split in explanation.standings.splits_of[explanation.number]]
    )


def _stage(explanation: Explanation, split: Split) -> Stage:
    standings = explanation.standings
    own = next(position for position, part in enumerate(split.parts) if explanation.number in part)
    if standings.tiebreak_of(split) == POINTS:
        return Stage(points_title(standings), [Part(explanation.points, len(split.parts[own]), own=True)])
    start, stop = max(0, own - _PARTS_DRAWN), own + _PARTS_DRAWN + 1
    parts = []
    if higher := members_of(split.parts[:start]):
        parts.append(Part(Message("funnel.higher"), len(higher)))
    for part in split.parts[start:stop]:
        parts.append(Part(_caption(standings, split, part), len(part), own=explanation.number in part))
    if lower := members_of(split.parts[stop:]):
        parts.append(Part(Message("funnel.lower"), len(lower)))
    return Stage(decider(standings, split), parts)


def _caption(standings: Standings, split: Split, part: Group) -> Text:
    if compares_numbers(standings, split):
        return value_at(standings, split, standings.row(part[0]))
    if split.separates:
        return ordinal(places_within(split.parts)[part[0]])
    return "="
