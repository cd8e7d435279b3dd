"""The sections on the target: the verdict for each own result, and the results that it depends on."""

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
from tiewise.render.media.blocks import Block, Items, Paragraph, Section, Tone
from tiewise.render.whatif.phrases import OWN_RESULTS, chance_in_words, demand_in_words, odds_line
from tiewise.wording import Message

# Each has its own sentence after a win, a draw, a loss and with no game left, as in `need.draw_certain`.
_OWN = {**OWN_RESULTS, None: "idle"}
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


def target_section(whatif: WhatIf, target: int) -> Section:
    """The verdicts, with what has to be known beside them."""
    title = Message("whatif.target" if target > 1 else "whatif.target_first", target=target)
    lines, chances = verdicts(whatif), whatif.chances
    blocks: list[Block] = [Items(lines) if len(lines) > 1 else Paragraph([*lines, *_provisos(whatif)])]
    notes = []
    if chances and chances.p not in (None, 0, 1):
        if whatif.own_game:
            blocks.append(Paragraph(Message("chance.overall", chance=chance_in_words(chances.p or 0))))
        notes.append(odds_line(chances.odds))
    if any(map(_may_come_to_a_playoff, whatif.needs)):
        notes.insert(0, Message("need.or_playoff"))
    return Section(title, [*blocks, Paragraph(notes, Tone.NOTE)])


def verdicts(whatif: WhatIf) -> list[Message]:
    """One sentence if the own result makes no difference, and otherwise one for each."""
    statuses = {need.status for need in whatif.needs}
    is_over = not (whatif.standings.open_games or whatif.later_rounds)
    if statuses == {NeedStatus.CERTAIN}:
        return [Message("target.reached" if is_over else "target.certain")]
    if statuses == {NeedStatus.IMPOSSIBLE}:
        return [Message("target.missed" if is_over else "target.impossible")]
    if statuses == {NeedStatus.POSSIBLE} and whatif.later_rounds:
        return [Message("need.idle_later")]
    return [_verdict(whatif, need) for need in whatif.needs]


def conditions_section(whatif: WhatIf) -> Section:
    """The results that are proven to be enough, or that are typical, after each own result."""
    blocks: list[Block] = []
    for need in whatif.needs:
        listings, remark = _conditions(whatif, need)
        parts: list[Block] = []
        for opening, lines, closing in listings:
            parts += [Paragraph(opening), Items(lines), Paragraph(closing or "", Tone.NOTE)]
        if remark:
            parts.append(Paragraph(remark, Tone.NOTE))
        if parts:
            blocks += [Section(Message(f"need.{_OWN[need.own]}_heading"), parts)] if need.own else parts
    return Section(Message("whatif.conditions"), blocks, important=False)


def need_in_words(whatif: WhatIf, need: Need) -> Message:
    """All that is said of the target after one own result, as one paragraph."""
    listings, remark = _conditions(whatif, need)
    parts: list[Message | None] = [_verdict(whatif, need)]
    for opening, lines, closing in listings:
        parts += [opening, Message("need.listed", lines=lines), closing]
    parts += [remark, Message("need.or_playoff") if _may_come_to_a_playoff(need) else None]
    return Message("verdict.line", parts=list(filter(None, parts)))


def _verdict(whatif: WhatIf, need: Need) -> Message:
    """The sentence on one own result, such as "After a draw the chance is about 98%"."""
    own, p = _OWN[need.own], _chance(whatif, need)
    if need.status is NeedStatus.SHARED and need.playoff:
        place = Message("need.first_place" if whatif.target == 1 else "need.place", place=whatif.target)
        word = "playoff" if need.playoff is PlayoffNeed.CERTAIN else "playoff_at_best"
        return Message(f"need.{own}_{word}", place=place)
    if need.status in _PROVEN:
        return Message(f"need.{own}_{need.status}")
    if whatif.later_rounds:
        return Message(f"need.{own}_later")
    if p is None:
        return Message(f"need.{own}_unknown" if need.status is NeedStatus.UNKNOWN else f"need.{own}_possible")
    return Message(f"need.{own}_chance", chance=chance_in_words(p))


def _may_come_to_a_playoff(need: Need) -> bool:
    return need.playoff is not None and need.status is not NeedStatus.SHARED


def _conditions(whatif: WhatIf, need: Need) -> tuple[list[_Listing], Message | None]:
    """Choose the typical results, the guarantee, both or neither; and a remark if there is no guarantee.

    A condition that covers few cases would mislead, so what is typical stands before it, or alone.
    """
    guarantee, listings = need.guarantee, []
    coverage = guarantee.coverage if guarantee else 0
    is_likely = (_chance(whatif, need) or 0) >= 0.5
    if need.typical and coverage < _ENOUGH_ALONE:
        key = "need.typically_spoilt" if is_likely else "need.typically_reached"
        listings.append(_Listing(Message(key), _demands(whatif, need.typical)))
    # Once it is said what spoils a likely target, a few ways to it would read as the only ones.
    would_mislead = is_likely and bool(listings) and not (guarantee and guarantee.unless)
    if guarantee and coverage >= _WORTH_SHOWING and not would_mislead:
        return [*listings, _guarantee_listing(whatif, guarantee)], None
    if need.status in _PROVEN or whatif.later_rounds:
        return listings, None
    is_unproven = need.status is NeedStatus.UNKNOWN or not whatif.exact
    return listings, Message("need.not_proven" if is_unproven else "need.no_short_condition")


def _provisos(whatif: WhatIf) -> Iterator[Message]:
    """What keeps a flat yes or no from being read as a fact about the real event."""
    premises = whatif.standings.settings.regulations.premises
    if Premise.ENTERED in premises:
        yield Message("target.if_entered")
    elif Premise.REPLAYED in premises:
        yield Message("target.if_replayed")


def _chance(whatif: WhatIf, need: Need) -> float | None:
    chances = whatif.chances.by_result if whatif.chances else ()
    return next((chance.p for chance in chances if chance.own is need.own), None)


def _guarantee_listing(whatif: WhatIf, guarantee: Guarantee) -> _Listing:
    first, *others = guarantee.combinations
    lines = _demands(whatif, first.demands)
    if others:
        lines = [
            Message("need.all", demands=_demands(whatif, each.demands)) for each in guarantee.combinations
        ]
    shape = "any" if others else _shape(first)
    key = f"need.unless_{shape}" if guarantee.unless else f"need.if_{shape}"
    return _Listing(Message(key, count=first.at_least), lines, _closing(guarantee))


def _shape(combination: Combination) -> str:
    """How many of its results must come, as the catalogue's keys have it."""
    if len(combination.demands) == 1:
        return "this"
    if combination.at_least == len(combination.demands):
        return "all"
    return "any" if combination.at_least == 1 else "some"


def _closing(guarantee: Guarantee) -> Message | None:
    """The caveat that the guarantee may not be the whole story."""
    if guarantee.complete:
        return None
    return Message("need.even_then" if guarantee.unless else "need.other_ways")


def _demands(whatif: WhatIf, demands: Condition) -> list[Message]:
    return [demand_in_words(whatif, game, allowed) for game, allowed in demands.items()]
