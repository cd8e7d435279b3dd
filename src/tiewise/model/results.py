"""What one round can be for one participant, and what it is worth."""

from dataclasses import dataclass, fields
from enum import StrEnum
from fractions import Fraction
from typing import Literal, NamedTuple

from tiewise.model import arguments
from tiewise.model.errors import refusal

Number = int | float | Fraction
Colour = Literal["w", "b"]


class Outcome(StrEnum):
    """The kinds of round. The values are the TRF codes, with `*` for a game still open."""

    WIN = "1"
    DRAW = "="
    LOSS = "0"
    FORFEIT_WIN = "+"
    FORFEIT_LOSS = "-"
    PAIRING_BYE = "U"
    FULL_BYE = "F"
    HALF_BYE = "H"
    ZERO_BYE = "Z"
    UNFINISHED = "*"


PLAYED = frozenset({Outcome.WIN, Outcome.DRAW, Outcome.LOSS})
FORFEITS = frozenset({Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS})
REQUESTED_BYES = frozenset({Outcome.HALF_BYE, Outcome.ZERO_BYE})  # Art. 16.1.1
VOLUNTARY = REQUESTED_BYES | {Outcome.FORFEIT_LOSS}  # Art. 16.1.2
BYES = REQUESTED_BYES | {Outcome.PAIRING_BYE, Outcome.FULL_BYE}
UNPLAYED = FORFEITS | BYES  # Art. 15.1
OPPOSITE = {
    Outcome.WIN: Outcome.LOSS,
    Outcome.DRAW: Outcome.DRAW,
    Outcome.LOSS: Outcome.WIN,
    Outcome.FORFEIT_WIN: Outcome.FORFEIT_LOSS,
    Outcome.FORFEIT_LOSS: Outcome.FORFEIT_WIN,
    Outcome.UNFINISHED: Outcome.UNFINISHED,
}
# An arbiter may give a game less than a whole point, but never more.
POSSIBLE_PAIRS = frozenset(OPPOSITE.items()) | {
    (Outcome.DRAW, Outcome.LOSS),
    (Outcome.LOSS, Outcome.DRAW),
    (Outcome.LOSS, Outcome.LOSS),
    (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS),
}
# As a crosstable shows each kind of round.
SIGNS = {outcome: outcome.value for outcome in Outcome} | {Outcome.DRAW: "½", Outcome.FORFEIT_LOSS: "−"}
OTHER_COLOUR: dict[Colour | None, Colour | None] = {"w": "b", "b": "w", None: None}


def exact(value: Number) -> Fraction:
    """A float is taken as the decimal that was typed, not as its binary neighbour."""
    return Fraction(str(value)) if isinstance(value, float) else Fraction(value)


class Board(NamedTuple):
    """One game of a team match, from one team's side."""

    outcome: Outcome
    player: str = ""


class RoundResult(NamedTuple):
    """One round of a player or a team. Byes have no opponent; an unknown colour is None.

    `points` replaces what the scoring gives. A team's round also has `boards`, or, where the
    boards are unknown or were revalued, `game_points`. `assumed` marks a bye whose kind the
    source does not state.
    """

    outcome: Outcome
    opponent: int | None = None
    colour: Colour | None = None
    points: Number | None = None
    game_points: Number | None = None
    boards: tuple[Board, ...] = ()
    assumed: bool = False


ABSENT = RoundResult(Outcome.ZERO_BYE)


def match_outcome(own: Fraction, theirs: Fraction, *, played: bool = True) -> Outcome:
    """More game points win; 0–0 is a loss for both."""
    if not played and not (own and theirs):
        return Outcome.FORFEIT_WIN if own else Outcome.FORFEIT_LOSS
    if own == theirs and own:
        return Outcome.DRAW
    return Outcome.WIN if own > theirs else Outcome.LOSS


@dataclass(frozen=True)
class Scoring:
    """Points for each kind of round. A value left out follows the win or the draw."""

    win: Number = 1
    draw: Number = Fraction(1, 2)
    loss: Number = 0
    forfeit_win: Number | None = None
    forfeit_loss: Number = 0
    pairing_bye: Number | None = None
    full_bye: Number | None = None
    half_bye: Number | None = None
    zero_bye: Number = 0

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if value is None and field.default is None:
                continue
            points = arguments.amount(field.name, value)
            if not isinstance(value, Number):
                object.__setattr__(self, field.name, points)
        if not (0 <= self.loss <= self.draw <= self.win and self.loss < self.win):
            win, draw, loss = map(exact, (self.win, self.draw, self.loss))
            raise refusal("error.scoring", win=win, draw=draw, loss=loss)

    def table(self) -> dict[Outcome, Fraction]:
        def stated_or(stated: Number | None, usual: Number) -> Fraction:
            return exact(usual if stated is None else stated)

        return {
            Outcome.WIN: exact(self.win),
            Outcome.DRAW: exact(self.draw),
            Outcome.LOSS: exact(self.loss),
            Outcome.FORFEIT_WIN: stated_or(self.forfeit_win, self.win),
            Outcome.FORFEIT_LOSS: exact(self.forfeit_loss),
            Outcome.PAIRING_BYE: stated_or(self.pairing_bye, self.win),
            Outcome.FULL_BYE: stated_or(self.full_bye, self.win),
            Outcome.HALF_BYE: stated_or(self.half_bye, self.draw),
            Outcome.ZERO_BYE: exact(self.zero_bye),
            Outcome.UNFINISHED: Fraction(0),
        }


SCORING_KEYS = tuple(field.name for field in fields(Scoring))
