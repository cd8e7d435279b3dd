"""The phrases that the parts of a what-if share: an own result, a chance, and a game's wanted results."""

from __future__ import annotations

from collections.abc import Collection
from itertools import groupby

from tiewise.analysis.whatif.answer import Odds, Result, WhatIf, in_full
from tiewise.model.games import Game
from tiewise.model.results import Outcome
from tiewise.model.tournament import Tournament
from tiewise.wording import Message

# As JSON and the keys of the catalogue have them. None is for a participant with no game left.
OWN_RESULTS = {Outcome.WIN: "win", Outcome.DRAW: "draw", Outcome.LOSS: "loss", None: None}
# A chance outside these is not given as a figure, as it could round to 0% or 100%.
_LEAST_PRINTED, _MOST_PRINTED = 0.01, 0.99

# So many scores in a row are given by the first and the last.
_SHORTEST_RANGE = 3


def own_result_name(own: Outcome) -> Message:
    return Message(f"own.{OWN_RESULTS[own]}")


def chance_in_words(p: float) -> Message:
    """An estimate for a sentence, such as "about 7%"."""
    if not _LEAST_PRINTED <= p <= _MOST_PRINTED:
        return Message("chance.tiny" if p < _LEAST_PRINTED else "chance.huge")
    return Message("chance.about", percent=round(100 * p))


def chance_as_figure(p: float) -> str:
    """An estimate for a table, such as "7%". It is never 0% or 100%, which only a proof gives."""
    if not _LEAST_PRINTED <= p <= _MOST_PRINTED:
        return "<1%" if p < _LEAST_PRINTED else ">99%"
    return f"{round(100 * p)}%"


def odds_line(odds: Odds) -> Message:
    """That the chances are estimates, and how the games are weighted."""
    return Message("chance.by_rating" if odds is Odds.RATING else "chance.equal")


def method_lines(tournament: Tournament, unrated: int, samples: int | None) -> list[Message]:
    """The rest of how the chances were estimated."""
    lines = [Message("chance.unrated", count=unrated)] if unrated else []
    if tournament.match_format:
        lines.append(Message("chance.boards"))
    return [*lines, Message("chance.sampled", count=samples) if samples else Message("chance.counted")]


def demand_in_words(whatif: WhatIf, game: Game, allowed: Collection[Result]) -> Message:
    """Say which results a game is to have, as in "A – B 1–0 or ½–½"."""
    results: list[object] = []
    for is_allowed, run in groupby(whatif.options[game], key=allowed.__contains__):
        if is_allowed:
            scores = list(map(in_full, run))
            is_range = len(scores) >= _SHORTEST_RANGE
            results += [Message("demand.range", first=scores[0], last=scores[-1])] if is_range else scores
    return Message("demand.results", game=whatif.standings.tournament.name_of(game), results=results)
