"""One game's wanted results, written as results: "A – B 1–0 or ½–½"."""

from __future__ import annotations

from collections.abc import Collection
from itertools import groupby

from tiewise.analysis.whatif.answer import Result, WhatIf, in_full
from tiewise.model.games import Game
from tiewise.wording import Message

# So many scores in a row are given by the first and the last.
_SHORTEST_RANGE = 3


def demand_in_words(whatif: WhatIf, game: Game, allowed: Collection[Result]) -> Message:
    """Say which results a game is to have."""
    results: list[object] = []
    for is_allowed, run in groupby(whatif.options[game], key=allowed.__contains__):
        if is_allowed:
            scores = list(map(in_full, run))
            is_range = len(scores) >= _SHORTEST_RANGE
            results += [Message("demand.range", first=scores[0], last=scores[-1])] if is_range else scores
    return Message("demand.results", game=whatif.standings.tournament.name_of(game), results=results)
