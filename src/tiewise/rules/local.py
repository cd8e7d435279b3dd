"""Tie-breaks that belong to no rulebook. They cite nothing, and any rules may have them."""

from __future__ import annotations

from tiewise.model.results import Outcome
from tiewise.rules.cards import Card
from tiewise.rules.definition import Depends, Formula, Inner, Needs, Rule, TermKind, ValueRule
from tiewise.rules.fide.boards import board_points
from tiewise.rules.fide.buchholz import BH
from tiewise.rules.field import Field
from tiewise.rules.modifiers import PLAIN, Modifiers
from tiewise.rules.opponents import sum_over_opponents
from tiewise.rules.working import Term, Working, count_of, sum_of
from tiewise.wording import Message

# In tenths of a point.
_ARRANZ_WIN, _ARRANZ_DRAWS = 10, {"b": 6, "w": 4}


def sum_of_buchholz(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """The sum of the Buchholz of those met over the board: Swiss-Chess's `BuSum`."""
    return sum_over_opponents(field, card, Inner(BH, PLAIN))


BHS = ValueRule(
    name="BHS",
    article="",
    compute=sum_of_buchholz,
    depends=Depends.OPPONENTS_OF_OPPONENTS | Depends.UNPLAYED_RULES,
    layout=TermKind.AMOUNTS,
    heading="column.buchholz",
    formula=Formula.SUM_OVER_OPPONENTS,
    of_opponents=lambda modifiers: Inner(BH, PLAIN),
)


def berlin(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """On n boards, the points of the first count n times, and those of the last once."""
    points = board_points(field, card.number)
    terms = [Term(board, scored * (len(points) - board), scored) for board, scored in enumerate(points)]
    return sum_of(terms, field.on("GP").scale.unit)


BERLIN = ValueRule(
    name="BERLIN",
    article="",
    needs=Needs.TEAMS | Needs.BOARDS,
    compute=berlin,
    depends=Depends.OWN_RESULTS,
    layout=TermKind.BOARDS,
)


def arranz(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """1 for a game won, 0.6 for a draw with Black and 0.4 for one with White."""
    tenths = []
    for result in card.results:
        if result.outcome is Outcome.DRAW:
            tenths.append(_ARRANZ_DRAWS.get(result.colour or "", 0))
        else:
            tenths.append(_ARRANZ_WIN if result.outcome is Outcome.WIN else 0)
    working = count_of(tenths, unit=10)
    working.remarks = [Message("why.arranz")]
    return working


ARRANZ = ValueRule(
    name="ARRANZ",
    article="",
    needs=Needs.PLAYERS | Needs.COLOURS | Needs.SINGLE_GAMES,
    compute=arranz,
    depends=Depends.OWN_RESULTS,
    layout=TermKind.COUNT_BY_COLOUR,
    formula=Formula.OWN_ROUNDS,
)

CODES: tuple[Rule, ...] = (BHS, BERLIN, ARRANZ)
