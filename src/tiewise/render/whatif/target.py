"""What a target needs, in words: first how likely it is, and then what is proven."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tiewise.analysis.whatif.answer import (
    Combination,
    Condition,
    Guarantee,
    Need,
    NeedStatus,
    Result,
    WhatIf,
    in_full,
)
from tiewise.model.games import Game
from tiewise.model.results import Outcome
from tiewise.render.media.blocks import Block, Items, Paragraph, Tone
from tiewise.wording import Message

# Each has its own sentence after a win, a draw, a loss and with no game left, as in `need.draw_likely`.
_OWN = {Outcome.WIN: "win", Outcome.DRAW: "draw", Outcome.LOSS: "loss", None: "idle"}
# From each chance up.
_LIKELIHOODS = {0.9: "almost_sure", 0.65: "likely", 0.35: "open", 0.1: "unlikely", 0: "almost_never"}
# Shares of the cases that reach the target.
_WORTH_READING, _TELLS_THE_STORY = 0.15, 0.8
_PROVEN = (NeedStatus.CERTAIN, NeedStatus.IMPOSSIBLE, NeedStatus.SHARED)


class _Listing(NamedTuple):
    opening: Message
    lines: list[Message]
    closing: Message | None = None


class NeedInWords(NamedTuple):
    verdict: Message
    listings: list[_Listing]
    remark: Message | None

    @property
    def label(self) -> Message:
        """As one paragraph."""
        parts: list[Message | None] = [self.verdict]
        for opening, lines, closing in self.listings:
            parts += [opening, Message("need.listed", lines=lines), closing]
        return Message("verdict.line", parts=list(filter(None, (*parts, self.remark))))

    def blocks(self) -> Iterator[Block]:
        yield Paragraph(self.verdict, Tone.TOTAL)
        for opening, lines, closing in self.listings:
            yield from (Paragraph(opening), Items(lines), Paragraph(closing or "", Tone.NOTE))
        yield Paragraph(self.remark or "", Tone.NOTE)


def percent(p: float) -> Message:
    """Never 0% or 100%, which would claim a proof."""
    if not 0.01 <= p <= 0.99:
        return Message("chance.tiny" if p < 0.01 else "chance.huge")
    return Message("chance.about", percent=round(100 * p))


def verdict_of(whatif: WhatIf, need: Need) -> Message:
    own, p = _OWN[need.own], _chance(whatif, need)
    if need.status in _PROVEN:
        return Message(f"need.{own}_{need.status}")
    if p is None:
        return Message(f"need.{own}_unknown" if need.status is NeedStatus.UNKNOWN else f"need.{own}_possible")
    likelihood = next(word for least, word in _LIKELIHOODS.items() if round(p, 2) >= least)
    return Message("need.with_chance", verdict=Message(f"need.{own}_{likelihood}"), chance=percent(p))


def need_in_words(whatif: WhatIf, need: Need) -> NeedInWords:
    """A condition that covers few cases would mislead, so what is typical stands before it, or alone."""
    guarantee, listings = need.guarantee, []
    coverage = guarantee.coverage if guarantee else 0
    is_likely = (_chance(whatif, need) or 0) >= 0.5
    if need.typical and coverage < _TELLS_THE_STORY:
        key = "need.typically_spoilt" if is_likely else "need.typically_reached"
        listings.append(_Listing(Message(key), _demands(whatif, need.typical)))
    remark = None
    is_from_the_long_side = is_likely and bool(listings) and not (guarantee and guarantee.unless)
    if guarantee and coverage >= _WORTH_READING and not is_from_the_long_side:
        listings.append(_guarantee(whatif, guarantee))
    elif need.status not in _PROVEN:
        is_unproven = need.status is NeedStatus.UNKNOWN or not whatif.exact
        remark = Message("need.not_proven" if is_unproven else "need.no_short_condition")
    return NeedInWords(verdict_of(whatif, need), listings, remark)


def _chance(whatif: WhatIf, need: Need) -> float | None:
    chances = whatif.chances.by_result if whatif.chances else ()
    return next((chance.p for chance in chances if chance.own is need.own), None)


def _guarantee(whatif: WhatIf, guarantee: Guarantee) -> _Listing:
    side = Message("need.unless" if guarantee.unless else "need.if")
    first, *others = guarantee.combinations
    if others:
        opening = Message("need.any_of", side=side)
        lines = [
            Message("need.all", demands=_demands(whatif, each.demands)) for each in guarantee.combinations
        ]
    else:
        opening, lines = (
            Message(_how_many(first), side=side, count=first.at_least),
            _demands(whatif, first.demands),
        )
    return _Listing(opening, lines, _closing(guarantee))


def _how_many(combination: Combination) -> str:
    if len(combination.demands) == 1:
        return "need.this"
    if combination.at_least == len(combination.demands):
        return "need.all_of"
    return "need.any_of" if combination.at_least == 1 else "need.so_many_of"


def _closing(guarantee: Guarantee) -> Message | None:
    if guarantee.complete:
        return None
    return Message("need.even_then" if guarantee.unless else "need.other_ways")


def _demands(whatif: WhatIf, demands: Condition) -> list[Message]:
    return [demand_in_words(whatif, game, allowed) for game, allowed in demands.items()]


def demand_in_words(whatif: WhatIf, game: Game, allowed: frozenset[Result]) -> Message:
    """`allowed` is a side's best results down to some one, or a draw, or anything but a draw."""
    tournament, results = whatif.standings.tournament, list(map(in_full, allowed))
    white, black = tournament.by_number[game.white], tournament.by_number[game.black]
    outcomes = {result.white for result in results}
    if tournament.match_format and (by_score := _by_score(whatif, game, allowed)):
        return by_score
    winner, loser = (white, black) if Outcome.WIN in outcomes else (black, white)
    if outcomes == {Outcome.DRAW}:
        demand = Message("demand.draw", one=white, other=black)
    elif {Outcome.WIN, Outcome.LOSS} <= outcomes:
        demand = Message("demand.no_draw", one=white, other=black)
    else:
        demand = Message(
            "demand.no_loss" if Outcome.DRAW in outcomes else "demand.win", one=winner, other=loser
        )
    if game.round and len(tournament.games_between(game.white, game.black)) > 1:
        return Message("demand.in_round", demand=demand, round=game.round)
    return demand


def _by_score(whatif: WhatIf, match: Game, allowed: frozenset[Result]) -> Message | None:
    """Where who wins does not say it all."""
    options = whatif.options.get(match, ())
    outcomes = {in_full(result).white for result in allowed}
    if all(result in allowed for result in options if in_full(result).white in outcomes):
        return None
    people = whatif.standings.tournament.by_number
    scores = [in_full(result) for result in options if result in allowed]
    left_out = [
        at for at, result in enumerate(options) if result not in allowed and in_full(result).white in outcomes
    ]
    if left_out[0] > options.index(scores[0]):
        one, other, least = match.white, match.black, scores[-1].white_points
    else:
        one, other, least = match.black, match.white, scores[0].black_points
    return Message("demand.score", one=people[one], other=people[other], points=least)
