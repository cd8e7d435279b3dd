"""Rule 34E of the US Chess rulebook, 7th edition."""

from __future__ import annotations

from collections.abc import Collection
from itertools import accumulate

from tiewise.model.choices import AdjustedScore, Choices, CutRule, DummyRule
from tiewise.model.editions import Edition
from tiewise.model.event_kinds import EventKind
from tiewise.model.results import PLAYED, Outcome
from tiewise.rules.cards import Card
from tiewise.rules.citations import Provision, Rulebook
from tiewise.rules.cuts import BY_AMOUNT, cuts_of
from tiewise.rules.definition import (
    Depends,
    Formula,
    GroupFormula,
    GroupRule,
    Inner,
    Needs,
    Rule,
    TermKind,
    ValueRule,
)
from tiewise.rules.fide.berger import SB
from tiewise.rules.fide.own_record import BPG
from tiewise.rules.field import Field, maximum_score, most_games
from tiewise.rules.groups import Group, Ordering, PositionsByOpponent, Step, games_against, split_by
from tiewise.rules.modifiers import NO_CUT, PLAIN, CutSizes, Modifiers
from tiewise.rules.opponents import sum_over_opponents
from tiewise.rules.points import PTS
from tiewise.rules.rule_set import RuleSet
from tiewise.rules.unplayed import opposition
from tiewise.rules.working import Term, Working, count_of, sum_of
from tiewise.wording import Message

_LONG_EVENT_ROUNDS = 9
_KASHDAN_POINTS = {Outcome.WIN: 4, Outcome.DRAW: 2, Outcome.LOSS: 1}
_NET_WINS = {Outcome.WIN: 1, Outcome.DRAW: 0, Outcome.LOSS: -1}


def modified_median(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """34E1: Solkoff without the opponents who say least about a player with this score."""
    sizes = _modified_median_cut(field, card.score, modifiers)
    working = _solkoff_without(sizes, field, card)
    key = "why.median_even"
    if not sizes.high:
        key = "why.median_plus"
    elif not sizes.low:
        key = "why.median_minus"
    reason = Message(
        key,
        score=field.scale.in_points(card.score),
        most=field.scale.in_points(maximum_score(field)),
        cite=field.rules.cite_code(MMED.name),
    )
    working.remarks = [reason, *working.remarks]
    return working


def _modified_median_cut(field: Field, score: int, modifiers: Modifiers) -> CutSizes:
    """The lowest for a plus score, the highest for a minus score, and both for an even one."""
    size = _dropped_at_an_end(field)
    if 2 * score > maximum_score(field):
        return CutSizes(low=size)
    if 2 * score < maximum_score(field):
        return CutSizes(high=size)
    return CutSizes(low=size, high=size)


MMED = ValueRule(
    name="MMED",
    article="34E1",
    needs=Needs.PLAYERS,
    compute=modified_median,
    depends=Depends.OWN_SCORE | Depends.OPPONENTS_SCORES | Depends.UNPLAYED_RULES,
    layout=TermKind.OPPONENTS_SCORES,
    formula=Formula.OPPONENTS_SCORES,
    cut=_modified_median_cut,
)


def solkoff(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """34E2: the sum of the opponents' adjusted scores."""
    return _solkoff_without(NO_CUT, field, card)


SOLK = ValueRule(
    name="SOLK",
    article="34E2",
    needs=Needs.PLAYERS,
    compute=solkoff,
    depends=Depends.OPPONENTS_SCORES | Depends.UNPLAYED_RULES,
    layout=TermKind.OPPONENTS_SCORES,
    formula=Formula.OPPONENTS_SCORES,
)


def cumulative(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """34E3: the sum of the running scores, less the points that came without a game."""
    running = list(accumulate(card.points))
    unearned = {position: card.points[position] for position in card.unplayed}
    terms = [Term(position, score - unearned.get(position, 0)) for position, score in enumerate(running)]
    working = sum_of(terms, field.scale.unit)
    if deducted := field.scale.in_points(sum(unearned.values())):
        working.remarks = [Message("why.cumulative", points=deducted, cite=field.rules.cite_code(CUM.name))]
        addends = list(map(field.scale.in_points, running))
        working.summary = Message("total.less", terms=addends, less=deducted, value=working.exact)
    return working


CUM = ValueRule(
    name="CUM",
    article="34E3",
    needs=Needs.PLAYERS | Needs.ROUNDS,
    compute=cumulative,
    depends=Depends.OWN_RESULTS,
    layout=TermKind.RUNNING_SCORES,
    formula=Formula.OWN_ROUNDS,
)


def opposition_cumulative(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """34E9: the sum of the Cumulative of the opponents played."""
    return sum_over_opponents(field, card, Inner(CUM, PLAIN))


OCUM = ValueRule(
    name="OCUM",
    article="34E9",
    needs=Needs.PLAYERS | Needs.ROUNDS,
    compute=opposition_cumulative,
    depends=Depends.OPPONENTS_RESULTS,
    layout=TermKind.AMOUNTS,
    heading="column.cumulative",
    formula=Formula.SUM_OVER_OPPONENTS,
    of_opponents=lambda modifiers: Inner(CUM, PLAIN),
)


def median(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """34E4: Solkoff without the highest and the lowest, whatever the player's own score."""
    return _solkoff_without(_median_cut(field, card.score, modifiers), field, card)


def _median_cut(field: Field, score: int, modifiers: Modifiers) -> CutSizes:
    return CutSizes(low=_dropped_at_an_end(field), high=_dropped_at_an_end(field))


MED = ValueRule(
    name="MED",
    article="34E4",
    needs=Needs.PLAYERS,
    compute=median,
    depends=Depends.OPPONENTS_SCORES | Depends.UNPLAYED_RULES,
    layout=TermKind.OPPONENTS_SCORES,
    formula=Formula.OPPONENTS_SCORES,
    cut=_median_cut,
)


def kashdan(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """34E7: 4 for a win, 2 for a draw, 1 for a loss, and nothing for an unplayed round."""
    working = count_of([_KASHDAN_POINTS.get(outcome, 0) for outcome in card.outcomes])
    working.remarks = [Message("why.kashdan", cite=field.rules.cite_code(KASH.name))]
    return working


KASH = ValueRule(
    name="KASH",
    article="34E7",
    needs=Needs.PLAYERS | Needs.SINGLE_GAMES,
    compute=kashdan,
    depends=Depends.OWN_RESULTS,
    layout=TermKind.POINTS,
    formula=Formula.OWN_ROUNDS,
)


def result_between_tied(field: Field, group: Group, modifiers: Modifiers) -> Ordering:
    """34E5: wins minus losses in the games among the tied players, whether or not all of them met."""
    members = frozenset(group)
    against = {}
    for number in group:
        outcomes = field.cards[number].outcomes
        against[number] = {
            opponent: sum(_NET_WINS[outcomes[position]] for position in games)
            for opponent, games in _games_played(field, number, members, modifiers).items()
        }
    scores = {number: sum(against[number].values()) for number in group}
    parts = split_by(group, scores)
    step = Step(
        kind=H2H.name,
        parts=parts,
        scores=scores,
        unit=1,
        against=against,
        opening=Message("step.net_wins", size=len(group), cite=field.rules.cite_code(H2H.name)),
        conclusion=None if any(against.values()) else Message("step.nobody_met"),
    )
    return Ordering(parts, [step])


def _games_played(
    field: Field, number: int, members: Collection[int], modifiers: Modifiers
) -> PositionsByOpponent:
    return games_against(field.cards[number], members, PLAYED)


H2H = GroupRule(
    name="H2H",
    article="34E5",
    needs=Needs.PLAYERS,
    order=result_between_tied,
    meetings=_games_played,
    formula=GroupFormula.MINI_TABLE,
)


def _solkoff_without(sizes: CutSizes, field: Field, card: Card) -> Working:
    terms = opposition(field, card.number, False)
    working = sum_of(terms, field.scale.unit, cuts_of(terms, sizes, BY_AMOUNT))
    remarks = []
    if max(sizes) > 1:
        remarks.append(Message("why.median_long"))
    if any(cut.term.dummy and not cut.term.amount for cut in working.cuts):
        remarks.append(Message("why.zero_dropped"))
    working.remarks = remarks
    return working


def _dropped_at_an_end(field: Field) -> int:
    """34E1: two values and not one, with nine rounds or more."""
    return 2 if most_games(field) >= _LONG_EVENT_ROUNDS else 1


CODES: tuple[Rule, ...] = (MMED, SOLK, CUM, OCUM, MED, KASH, H2H)

US_CHESS = RuleSet(
    edition=Edition.US_CHESS,
    rulebook=Rulebook.US_CHESS,
    # 34E1: an opponent's unplayed rounds are draws, and one's own is an opponent who scored nothing.
    choices=Choices(
        adjusted_score=AdjustedScore.DRAWS,
        dummy=DummyRule.ZERO,
        cut=CutRule.SMALLEST,
        round_robin_as_swiss=True,
    ),
    articles={
        PTS.name: "",
        **{rule.name: rule.article for rule in CODES},
        # These two are FIDE's, under the choices above. "Most blacks" is BPG.
        SB.name: "34E8",
        BPG.name: "34E6",
    },
    citations={
        Provision.DEFAULT_LIST: "34",
        Provision.UNPLAYED_ROUNDS_ARE_DRAWS: "34E1",
        Provision.DUMMY_OF_ZERO: "34E1",
    },
    default_lists={EventKind.SWISS: "MMED SOLK CUM OCUM", EventKind.ROUND_ROBIN: "SB H2H"},
    card_list="MMED SOLK CUM",
)
