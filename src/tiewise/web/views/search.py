"""Finds the participant who is meant by what was typed into a search field."""

from __future__ import annotations

import re
from typing import NamedTuple

from tiewise.analysis.players import candidates, similar
from tiewise.analysis.standings import Standings
from tiewise.wording import Message

_MOST_CANDIDATES = 30
_LONGEST_QUERY = 200
_NUMBER = re.compile(r"(?P<sign>[#№]?)\s*(?P<digits>[0-9]{1,4})")


class PlayerSearch(NamedTuple):
    """What a search came to: one participant, or several to choose from.

    `number` is set where there is no doubt. Otherwise `message` introduces the `candidates`, which are
    captions by number.
    """

    number: int | None
    message: Message
    candidates: dict[int, Message]


def search_players(standings: Standings, query: str) -> PlayerSearch:
    """Find who is meant among those in the table, by a name, a place or a start number."""
    query, people, spans = query[:_LONGEST_QUERY], standings.tournament.by_number, standings.places.spans
    if numbered := _NUMBER.fullmatch(query):
        numbers, key = _by_place_or_number(standings, numbered), "find.place_or_number"
    else:
        named = [each.number for each in candidates(standings.tournament, query)]
        numbers, key = sorted(spans.keys() & named, key=spans.__getitem__), "find.several"
    if len(numbers) == 1:
        return PlayerSearch(numbers[0], Message(key, query=query), {})
    if not numbers:
        numbers = [each.number for each in similar(standings.tournament, query) if each.number in spans]
        key = "error.player_similar" if numbers else "error.player_missing"
    captions = {
        number: Message("find.candidate", name=people[number], place=spans[number].label, number=number)
        for number in numbers[:_MOST_CANDIDATES]
    }
    return PlayerSearch(None, Message(key, query=query), captions)


def _by_place_or_number(standings: Standings, numbered: re.Match[str]) -> list[int]:
    """Those whom a number can mean. After `#` it is a start number, and alone it may be a place too."""
    wanted, spans = int(numbered["digits"]), standings.places.spans
    numbers = []
    if not numbered["sign"]:
        numbers = [number for number, span in spans.items() if span.first <= wanted <= span.last]
    if wanted in spans and wanted not in numbers:
        numbers.append(wanted)
    return numbers
