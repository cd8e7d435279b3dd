"""Who is meant by what was typed into a search field."""

from __future__ import annotations

import re
from typing import NamedTuple

from tiewise.analysis.players import candidates, similar
from tiewise.analysis.standings import Standings
from tiewise.wording import Message

_MOST_CANDIDATES = 30


class Found(NamedTuple):
    """`number` is set where there is no doubt. Otherwise `message` leads the `candidates`, by number."""

    number: int | None
    message: Message
    candidates: dict[int, Message]


def found_by(standings: Standings, query: str) -> Found:
    """A bare number may be a place or a start number."""
    query, people, spans = query[:200], standings.tournament.by_number, standings.places.spans
    if numbered := re.fullmatch(r"([#№]?)\s*([0-9]{1,4})", query):
        wanted = int(numbered[2])
        in_place = (
            [] if numbered[1] else [n for n, span in spans.items() if span.first <= wanted <= span.last]
        )
        numbers, key = list(dict.fromkeys([*in_place, wanted])), "find.place_or_number"
    else:
        numbers, key = [each.number for each in candidates(standings.tournament, query)], "find.several"
        numbers = sorted(spans.keys() & numbers, key=spans.__getitem__)
    numbers = [number for number in numbers if number in spans]
    if len(numbers) == 1:
        return Found(numbers[0], Message(key, query=query), {})
    if not numbers:
        numbers = [each.number for each in similar(standings.tournament, query) if each.number in spans]
        key = "error.player_similar" if numbers else "error.player_missing"
    captions = {
        number: Message("find.candidate", name=people[number], place=spans[number].label, number=number)
        for number in numbers[:_MOST_CANDIDATES]
    }
    return Found(None, Message(key, query=query), captions)
