"""Direct encounter (Art. 6): steps on a tied group."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate

from tiewise.model.choices import Switch
from tiewise.model.event_kinds import SCORES
from tiewise.model.results import FORFEITS, PLAYED
from tiewise.rules.cards import Amount
from tiewise.rules.citations import Provision
from tiewise.rules.definition import GroupFormula, GroupRule
from tiewise.rules.field import Field
from tiewise.rules.groups import Group, Ordering, PositionsByOpponent, Step, games_against, split_by
from tiewise.rules.modifiers import Modifiers, Option
from tiewise.wording import Message

_LEADERS_NAMED = 8
_Scores = Mapping[int, Amount]


def direct_encounter(field: Field, group: Group, modifiers: Modifiers) -> Ordering:
    """Art. 6, applied afresh to every smaller group for as long as it separates anyone."""
    order, steps, waiting = [], [], [group]
    while waiting:
        members = waiting.pop()
        if len(members) > 1:
            step = mini_table(field, members, modifiers)
            steps.append(step)
            if len(step.parts) > 1:
                waiting.extend(reversed(step.parts))
                continue
        order.append(members)
    return Ordering(order, steps)


def mini_table(field: Field, group: Group, modifiers: Modifiers) -> Step:
    """Art. 6.1: the points that the members took from one another."""
    members = frozenset(group)
    met = {number: meetings(field, number, members, modifiers) for number in group}
    against = {number: _mean_points(field.cards[number].points, met[number]) for number in group}
    scores = {number: sum(against[number].values()) for number in group}
    missing = {number: len(group) - 1 - len(met[number]) for number in group}
    best = None
    if not any(missing.values()):  # Art. 6.2
        kind, parts = "6.2", split_by(group, scores)
        cite = field.rules.cite(Provision.ALL_HAVE_MET)
        conclusion = Message("step.all_met" if len(parts) > 1 else "step.all_level", cite=cite)
    elif must_all_have_met(field):
        kind, parts = "incomplete", [group]
        conclusion = Message("step.incomplete")
    else:  # Art. 6.3
        worst = {number: scores[number] + missing[number] * field.scale.loss for number in group}
        best = {number: scores[number] + missing[number] * field.scale.win for number in group}
        kind, parts = "6.3", _certain_leaders(group, worst, best)
        conclusion = _leaders_in_words(field, parts, scores)
    return Step(
        kind=kind,
        parts=parts,
        scores=scores,
        unit=field.scale.unit,
        score=field.score,
        against=against,
        best=best,
        conclusion=conclusion,
        remarks=_remarks(field, met, modifiers),
    )


def meetings(
    field: Field, number: int, members: Collection[int], modifiers: Modifiers
) -> PositionsByOpponent:
    counted = PLAYED | FORFEITS if _forfeits_count(field, modifiers) else PLAYED
    return games_against(field.cards[number], members, counted)


def must_all_have_met(field: Field) -> bool:
    """Art. 6.3 is for a Swiss alone, and regulations may do without it."""
    return field.event.round_robin or field.choices.encounter_only_if_all_met


def _forfeits_count(field: Field, modifiers: Modifiers) -> bool:
    """Art. 6.1.1 and 15.2: in a Swiss a forfeit is no meeting, unless the regulations say so."""
    return modifiers.forfeits or field.event.round_robin


def _mean_points(points: Sequence[int], met: PositionsByOpponent) -> dict[int, Amount]:
    """Art. 6.1.2: several games against one opponent enter as their average."""
    means: dict[int, Amount] = {}
    for opponent, games in met.items():
        taken = sum(points[position] for position in games)
        means[opponent] = Fraction(taken, len(games)) if len(games) > 1 else taken
    return means


def _certain_leaders(group: Group, worst: _Scores, best: _Scores) -> list[Group]:
    """Art. 6.3: place from the top whoever no result of the missing games could catch."""
    order = sorted(group, key=lambda number: worst[number], reverse=True)
    # The most that anyone can reach, from each position down.
    best_from = list(accumulate((best[number] for number in reversed(order)), max))[::-1]
    placed = 0
    while placed < len(order) - 1 and worst[order[placed]] > best_from[placed + 1]:
        placed += 1
    return [*([number] for number in order[:placed]), sorted(order[placed:])]


def _leaders_in_words(field: Field, parts: list[Group], scores: _Scores) -> Message:
    names, cite = field.event.tournament.by_number, field.rules.cite(Provision.NOT_ALL_HAVE_MET)
    placed = parts[:-1]
    if placed:
        return Message(
            "step.leaders", names=[names[alone] for (alone,) in placed[:_LEADERS_NAMED]], cite=cite
        )
    return Message("step.no_leader" if any(scores.values()) else "step.no_games", cite=cite)


def _remarks(field: Field, met: Mapping[int, PositionsByOpponent], modifiers: Modifiers) -> list[Message]:
    remarks = []
    if any(len(games) > 1 for opponents in met.values() for games in opponents.values()):
        remarks.append(Message("step.averaged", cite=field.rules.cite(Provision.REPEATED_GAMES)))
    cards = (field.cards[number] for number in met)
    if any(card.opponents[position] in met for card in cards for position in card.unplayed):
        key = "step.forfeits_in" if _forfeits_count(field, modifiers) else "step.forfeits_out"
        remarks.append(Message(key, cite=field.rules.cite(Provision.FORFEITS_IN_MINI_TABLE)))
    return remarks


DE = GroupRule(
    name="DE",
    article="6",
    options=(Option.FORFEITS,),
    scores=SCORES,
    switches=(Switch.ENCOUNTER_ONLY_IF_ALL_MET,),
    order=direct_encounter,
    meetings=meetings,
    formula=GroupFormula.DIRECT_ENCOUNTER,
)
