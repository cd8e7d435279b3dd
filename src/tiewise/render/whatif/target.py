"""The section on the target. For each own result it says how likely it is, and then what is proven."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tiewise.analysis.whatif.answer import (
    Combination,
    Condition,
    Guarantee,
    Need,
    NeedStatus,
    PlayoffNeed,
    WhatIf,
)
from tiewise.model.regulations import Premise
from tiewise.model.results import Outcome
from tiewise.render.media.blocks import Block, Items, Paragraph, Section, Tone
from tiewise.render.whatif.demands import demand_in_words
from tiewise.wording import Message

# Each has its own sentence after a win, a draw, a loss and with no game left, as in `need.draw_likely`.
_OWN = {Outcome.WIN: "win", Outcome.DRAW: "draw", Outcome.LOSS: "loss", None: "idle"}
# The least chance for each word, which makes the catalogue's key `need.OWN_WORD`, as in `need.draw_likely`.
_LIKELIHOODS = {0.9: "almost_sure", 0.65: "likely", 0.35: "open", 0.1: "unlikely", 0: "almost_never"}
# A chance outside these is not given as a figure, as it could round to 0% or 100%.
LEAST_PRINTED, MOST_PRINTED = 0.01, 0.99
# A guarantee is shown if it covers this share of the scenarios that reach the target.
_WORTH_SHOWING = 0.15
# From this share up it is shown alone, without the typical results.
_ENOUGH_ALONE = 0.8
_PROVEN = (NeedStatus.CERTAIN, NeedStatus.IMPOSSIBLE, NeedStatus.SHARED)


class _Listing(NamedTuple):
    """A list of results, with the sentences before and after it."""

    opening: Message
    lines: list[Message]
    closing: Message | None = None


class NeedInWords(NamedTuple):
    """All that is said of the target after one own result."""

    verdict: Message
    listings: list[_Listing]
    remark: Message | None

    @property
    def label(self) -> Message:
        """The whole as one paragraph, for the JSON."""
        parts: list[Message | None] = [self.verdict]
        for opening, lines, closing in self.listings:
            parts += [opening, Message("need.listed", lines=lines), closing]
        return Message("verdict.line", parts=list(filter(None, (*parts, self.remark))))

    def blocks(self) -> Iterator[Block]:
        yield Paragraph(self.verdict, Tone.TOTAL)
        for opening, lines, closing in self.listings:
            yield from (Paragraph(opening), Items(lines), Paragraph(closing or "", Tone.NOTE))
        yield Paragraph(self.remark or "", Tone.NOTE)


def target_section(whatif: WhatIf, target: int) -> Section:
    title = Message("whatif.target" if target > 1 else "whatif.target_first", target=target)
    return Section(title, list(_target_blocks(whatif)))


def verdict_of(whatif: WhatIf, need: Need) -> Message:
    """The first sentence on one own result, such as "A draw is almost surely enough: about 98%"."""
    own, p = _OWN[need.own], _chance(whatif, need)
    if need.status is NeedStatus.SHARED and need.playoff:
        place = Message("need.first_place" if whatif.target == 1 else "need.place", place=whatif.target)
        word = "playoff" if need.playoff is PlayoffNeed.CERTAIN else "playoff_at_best"
        return Message(f"need.{own}_{word}", place=place)
    if need.status in _PROVEN:
        return Message(f"need.{own}_{need.status}")
    if p is None:
        return Message(f"need.{own}_unknown" if need.status is NeedStatus.UNKNOWN else f"need.{own}_possible")
    likelihood = next(word for least, word in _LIKELIHOODS.items() if round(p, 2) >= least)
    return Message("need.with_chance", verdict=Message(f"need.{own}_{likelihood}"), chance=_percent(p))


def need_in_words(whatif: WhatIf, need: Need) -> NeedInWords:
    """Choose what to say after the verdict: the typical results, the guarantee, both or neither.

    A condition that covers few cases would mislead, so what is typical stands before it, or alone.
    """
    guarantee, listings = need.guarantee, []
    coverage = guarantee.coverage if guarantee else 0
    is_likely = (_chance(whatif, need) or 0) >= 0.5
    if need.typical and coverage < _ENOUGH_ALONE:
        key = "need.typically_spoilt" if is_likely else "need.typically_reached"
        listings.append(_Listing(Message(key), _demands(whatif, need.typical)))
    remark = None
    # Once it is said what spoils a likely target, a few ways to it would read as the only ones.
    would_mislead = is_likely and bool(listings) and not (guarantee and guarantee.unless)
    if guarantee and coverage >= _WORTH_SHOWING and not would_mislead:
        listings.append(_guarantee_listing(whatif, guarantee))
    elif need.status not in _PROVEN:
        is_unproven = need.status is NeedStatus.UNKNOWN or not whatif.exact
        remark = Message("need.not_proven" if is_unproven else "need.no_short_condition")
    if need.playoff and need.status is not NeedStatus.SHARED:
        remark = Message("verdict.line", parts=list(filter(None, (remark, Message("need.or_playoff")))))
    return NeedInWords(verdict_of(whatif, need), listings, remark)


def _target_blocks(whatif: WhatIf) -> Iterator[Block]:
    """One sentence if the own result makes no difference, and otherwise a part for each."""
    statuses = {need.status for need in whatif.needs}
    is_over = not whatif.standings.open_games
    if statuses == {NeedStatus.CERTAIN}:
        yield Paragraph([Message("target.reached" if is_over else "target.certain"), *_provisos(whatif)])
    elif statuses == {NeedStatus.IMPOSSIBLE}:
        yield Paragraph([Message("target.missed" if is_over else "target.impossible"), *_provisos(whatif)])
    else:
        for need in whatif.needs:
            yield from need_in_words(whatif, need).blocks()
        if whatif.own_game and whatif.chances and whatif.chances.p:
            yield Paragraph(Message("chance.overall", chance=_percent(whatif.chances.p)))


def _provisos(whatif: WhatIf) -> Iterator[Message]:
    """What keeps a flat yes or no from being read as a fact about the real event."""
    premises = whatif.standings.settings.regulations.premises
    if Premise.ENTERED in premises:
        yield Message("target.if_entered")
    elif Premise.REPLAYED in premises:
        yield Message("target.if_replayed")


def _percent(p: float) -> Message:
    """A chance in words. It is never 0% or 100%, which would claim a proof."""
    if not LEAST_PRINTED <= p <= MOST_PRINTED:
        return Message("chance.tiny" if p < LEAST_PRINTED else "chance.huge")
    return Message("chance.about", percent=round(100 * p))


def _chance(whatif: WhatIf, need: Need) -> float | None:
    chances = whatif.chances.by_result if whatif.chances else ()
    return next((chance.p for chance in chances if chance.own is need.own), None)


def _guarantee_listing(whatif: WhatIf, guarantee: Guarantee) -> _Listing:
    side = Message("need.unless" if guarantee.unless else "need.if")
    first, *others = guarantee.combinations
    if others:
        opening = Message("need.any_of", side=side)
        lines = [
            Message("need.all", demands=_demands(whatif, each.demands)) for each in guarantee.combinations
        ]
    else:
        opening = Message(_opening_key(first), side=side, count=first.at_least)
        lines = _demands(whatif, first.demands)
    return _Listing(opening, lines, _closing(guarantee))


def _opening_key(combination: Combination) -> str:
    if len(combination.demands) == 1:
        return "need.this"
    if combination.at_least == len(combination.demands):
        return "need.all_of"
    return "need.any_of" if combination.at_least == 1 else "need.so_many_of"


def _closing(guarantee: Guarantee) -> Message | None:
    """The caveat that the guarantee may not be the whole story."""
    if guarantee.complete:
        return None
    return Message("need.even_then" if guarantee.unless else "need.other_ways")


def _demands(whatif: WhatIf, demands: Condition) -> list[Message]:
    return [demand_in_words(whatif, game, allowed) for game, allowed in demands.items()]
