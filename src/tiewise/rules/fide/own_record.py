"""Tie-breaks on a participant's own results (Art. 7 and 13.1)."""

from __future__ import annotations

from dataclasses import replace
from itertools import accumulate

from tiewise.model.choices import Switch
from tiewise.model.event_kinds import SCORES
from tiewise.model.games import Slot
from tiewise.model.results import PLAYED, VOLUNTARY, Outcome
from tiewise.rules.cards import Card
from tiewise.rules.cuts import BY_ROUND, cuts_of
from tiewise.rules.definition import Depends, Formula, Needs, TeamScore, TermKind, ValueRule
from tiewise.rules.field import Field
from tiewise.rules.modifiers import Modifiers, Option
from tiewise.rules.points import points
from tiewise.rules.working import Term, Working, count_of, sum_of
from tiewise.wording import Message

_WINS = frozenset({Outcome.WIN, Outcome.FORFEIT_WIN})
_UNPLAYED_WINS = frozenset({Outcome.FORFEIT_WIN, Outcome.PAIRING_BYE, Outcome.FULL_BYE})


def wins(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """Art. 7.1: rounds that brought the points of a win, played or not."""
    win = field.scale.win
    working = count_of([1 if scored >= win else 0 for scored in card.points])
    if _wins_are_not_all_games(field, card):
        working.remarks = [Message("why.WIN", cite=field.rules.cite_code(WIN.name))]
    return working


WIN = ValueRule(
    name="WIN",
    article="7.1",
    scores=("MP",),
    team_score=TeamScore.MATCH_POINTS,
    needs=Needs.SINGLE_GAMES,
    compute=wins,
    depends=Depends.OWN_RESULTS,
    layout=TermKind.COUNT,
    formula=Formula.OWN_ROUNDS,
)


def games_won(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """Art. 7.2: wins over the board."""
    counted = _games(field) & _WINS
    working = count_of([1 if outcome in counted else 0 for outcome in card.outcomes])
    if _wins_are_not_all_games(field, card):
        working.remarks = [Message("why.WON", cite=field.rules.cite_code(WON.name))]
    return working


WON = ValueRule(
    name="WON",
    article="7.2",
    scores=("MP",),
    team_score=TeamScore.MATCH_POINTS,
    switches=(Switch.ROUND_ROBIN_FORFEIT_WINS_AS_GAMES,),
    needs=Needs.SINGLE_GAMES,
    compute=games_won,
    depends=Depends.OWN_RESULTS,
    layout=TermKind.COUNT,
    formula=Formula.OWN_ROUNDS,
)


def black_games(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """Art. 7.3: games over the board with Black."""
    return _with_black(card, _games(field))


BPG = ValueRule(
    name="BPG",
    article="7.3",
    team_score=TeamScore.MATCH_POINTS,
    needs=Needs.COLOURS | Needs.SINGLE_GAMES,
    switches=(Switch.ROUND_ROBIN_FORFEIT_WINS_AS_GAMES,),
    compute=black_games,
    depends=Depends.NO_RESULT,
    layout=TermKind.COUNT_BY_COLOUR,
    formula=Formula.OWN_ROUNDS,
)


def black_wins(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """Art. 7.4: wins over the board with Black."""
    return _with_black(card, _games(field) & _WINS)


BWG = ValueRule(
    name="BWG",
    article="7.4",
    team_score=TeamScore.MATCH_POINTS,
    needs=Needs.COLOURS | Needs.SINGLE_GAMES,
    switches=(Switch.ROUND_ROBIN_FORFEIT_WINS_AS_GAMES,),
    compute=black_wins,
    depends=Depends.OWN_RESULTS,
    layout=TermKind.COUNT_BY_COLOUR,
    formula=Formula.OWN_ROUNDS,
)


def progressive_score(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """Art. 7.5: the sum of the running scores."""
    terms = [Term(position, running) for position, running in enumerate(accumulate(card.points))]
    return sum_of(terms, field.scale.unit, cuts_of(terms, modifiers.cut, BY_ROUND))


PS = ValueRule(
    name="PS",
    article="7.5",
    options=(Option.CUT, Option.MEDIAN),
    scores=SCORES,
    needs=Needs.ROUNDS,
    compute=progressive_score,
    depends=Depends.OWN_RESULTS,
    layout=TermKind.AMOUNTS,
    heading="column.running",
    formula=Formula.OWN_ROUNDS,
)


def rounds_elected(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """Art. 7.6: all rounds but requested byes and forfeit losses."""
    return count_of([0 if outcome in VOLUNTARY else 1 for outcome in card.outcomes])


REP = ValueRule(
    name="REP",
    article="7.6",
    team_score=TeamScore.MATCH_POINTS,
    compute=rounds_elected,
    depends=Depends.NO_RESULT,
    layout=TermKind.COUNT,
    formula=Formula.OWN_ROUNDS,
)


def standard_points(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """Art. 7.7: 1, ½ or 0 against the opponent's result in a game, and against a draw otherwise."""
    halves = []
    for position, (outcome, own) in enumerate(zip(card.outcomes, card.points, strict=True)):
        par = field.scale.draw
        if outcome in PLAYED or (outcome == Outcome.FORFEIT_LOSS and field.choices.double_forfeit_is_half):
            par = field.points_of_opponent(Slot(card.number, position))
        if outcome == Outcome.UNFINISHED or own < par:
            halves.append(0)
        elif own == par:
            halves.append(1)
        else:
            halves.append(2)
    return count_of(halves, unit=2)


STD = ValueRule(
    name="STD",
    article="7.7",
    team_score=TeamScore.MATCH_POINTS,
    switches=(Switch.DOUBLE_FORFEIT_IS_HALF,),
    needs=Needs.SINGLE_GAMES,
    compute=standard_points,
    depends=Depends.OWN_RESULTS,
    layout=TermKind.COUNT,
    formula=Formula.OWN_ROUNDS,
)


def pairing_number(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """Art. 7.8: the number in the start list."""
    return Working(card.number, 1, summary=Message("total.TPN", value=card.number))


TPN = ValueRule(
    name="TPN",
    article="7.8",
    options=(Option.REVERSE,),
    needs=Needs.NUMBERS,
    compute=pairing_number,
    depends=Depends.NO_RESULT,
    layout=TermKind.AMOUNTS,
    formula=Formula.OWN_ROUNDS,
    lowest_first=True,
)

MPVGP = ValueRule(
    name="MPvGP",
    article="13.1",
    team_score=TeamScore.SECONDARY,
    needs=Needs.TEAMS | Needs.GAME_POINTS,
    compute=points,
    depends=Depends.OWN_RESULTS,
    layout=TermKind.POINTS,
    formula=Formula.OWN_ROUNDS,
)
# By the primary score.
SECONDARY_SCORES = {
    "MP": replace(MPVGP, title="name.secondary_GP"),
    "GP": replace(MPVGP, title="name.secondary_MP"),
}


def _games(field: Field) -> frozenset[Outcome]:
    """Art. 15.2 can be read as making a round robin's forfeit wins games."""
    if field.event.round_robin and field.choices.round_robin_forfeit_wins_as_games:
        return PLAYED | {Outcome.FORFEIT_WIN}
    return PLAYED


def _with_black(card: Card, counted: frozenset[Outcome]) -> Working:
    return count_of(
        [1 if result.colour == "b" and result.outcome in counted else 0 for result in card.results]
    )


def _wins_are_not_all_games(field: Field, card: Card) -> bool:
    """Whether WIN and WON differ for this participant, which is when people mistake one for the other."""
    return not (_UNPLAYED_WINS.isdisjoint(card.outcomes) or field.choices.round_robin_forfeit_wins_as_games)
