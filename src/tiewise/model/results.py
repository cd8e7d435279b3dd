"""What one round can be for one participant, and what it is worth."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from enum import StrEnum
from fractions import Fraction
from typing import Literal, NamedTuple

from tiewise.model import arguments
from tiewise.model.errors import refusal

Number = int | float | Fraction
Colour = Literal["w", "b"]


class Outcome(StrEnum):
    """What one round was for one participant. Each compares equal to its TRF code.

    Values:
        WIN, DRAW, LOSS: A game that was played: `1`, `=`, `0`.
        FORFEIT_WIN, FORFEIT_LOSS: A game that was paired and not played: `+`, `-`.
        PAIRING_BYE: The bye of whoever is left over in the pairing: `U`.
        FULL_BYE, HALF_BYE, ZERO_BYE: A round without a pairing, by what it brings: `F`, `H`, `Z`.
        UNFINISHED: A game that has no result yet: `*`.

    Example:
        >>> third = tiewise.read("examples/riverside.trf").participant(7).rounds[2]
        >>> third.outcome is tiewise.Outcome.HALF_BYE, third.outcome == "H"
        (True, True)
    """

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
AS_FORFEIT = {Outcome.WIN: Outcome.FORFEIT_WIN, Outcome.LOSS: Outcome.FORFEIT_LOSS}
AS_PLAYED = {forfeit: played for played, forfeit in AS_FORFEIT.items()}
# An arbiter may give a game less than a whole point, but never more.
POSSIBLE_PAIRS = frozenset(OPPOSITE.items()) | {
    (Outcome.DRAW, Outcome.LOSS),
    (Outcome.LOSS, Outcome.DRAW),
    (Outcome.LOSS, Outcome.LOSS),
    (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS),
}
# A game's result in halves on the scale of 1-½-0, which ratings assume whatever the event's scoring.
HALF_POINTS = {
    Outcome.WIN: 2,
    Outcome.FORFEIT_WIN: 2,
    Outcome.DRAW: 1,
    Outcome.LOSS: 0,
    Outcome.FORFEIT_LOSS: 0,
}
# As a crosstable shows each kind of round.
SIGNS = {outcome: outcome.value for outcome in Outcome} | {Outcome.DRAW: "½", Outcome.FORFEIT_LOSS: "−"}
OTHER_COLOUR: dict[Colour | None, Colour | None] = {"w": "b", "b": "w", None: None}


def exact(value: Number) -> Fraction:
    """A number as a fraction. A float is the decimal that was typed, not its binary neighbour."""
    return Fraction(str(value)) if isinstance(value, float) else Fraction(value)


class Board(NamedTuple):
    """One game of a team match, from one team's side. A team's `RoundResult` has one for each board.

    Args:
        outcome: The `Outcome` of that team's player.
        player: The player's name.

    Raises:
        TiewiseError: From the `Tournament` that it is given to, if an argument cannot be used.

    Example:
        >>> boards = (tiewise.Board(tiewise.Outcome.WIN, "Ashby"), tiewise.Board(tiewise.Outcome.DRAW))
        >>> tiewise.RoundResult(tiewise.Outcome.WIN, opponent=2, boards=boards).boards[0].player
        'Ashby'
    """

    outcome: Outcome
    player: str = ""


class RoundResult(NamedTuple):
    """One round of a player or a team.

    Args:
        outcome: The `Outcome`.
        opponent: The opponent's number, or None for a bye.
        colour: `"w"`, `"b"`, or None if it is unknown.
        points: What the round brought, if that is not what the scoring gives.
        game_points: A team's score in the match, where the boards are unknown or were revalued.
        boards: A team's `Board`s, from the first.

    Raises:
        TiewiseError: From the `Tournament` that it is given to, if an argument cannot be used.

    Example:
        >>> won = tiewise.RoundResult(tiewise.Outcome.WIN, opponent=2, colour="w")
        >>> won.opponent, won.colour
        (2, 'w')
    """

    outcome: Outcome
    opponent: int | None = None
    colour: Colour | None = None
    points: Number | None = None
    game_points: Number | None = None
    boards: tuple[Board, ...] = ()
    # Marks a bye whose kind the source does not state, so that the audit may try the other kind.
    assumed: bool = False


ABSENT = RoundResult(Outcome.ZERO_BYE)


def match_outcome(own: Fraction, theirs: Fraction, *, played: bool = True) -> Outcome:
    """A team's outcome from the two sides' game points. More of them win, and 0–0 is a loss for both."""
    if not played and not (own and theirs):
        return Outcome.FORFEIT_WIN if own else Outcome.FORFEIT_LOSS
    if own == theirs and own:
        return Outcome.DRAW
    return Outcome.WIN if own > theirs else Outcome.LOSS


def match_result(
    opponent: int,
    colour: Colour | None,
    own: Sequence[Board],
    theirs: Sequence[Board],
    worth: Mapping[Outcome, Fraction],
) -> RoundResult:
    """A team's round from both sides' boards. One game over the board makes the match a played one."""
    outcomes = [board.outcome for board in own]
    if Outcome.UNFINISHED in outcomes:
        return RoundResult(Outcome.UNFINISHED, opponent, colour, boards=tuple(own))
    scored, conceded = (sum((worth[board.outcome] for board in side), Fraction(0)) for side in (own, theirs))
    outcome = match_outcome(scored, conceded, played=not PLAYED.isdisjoint(outcomes))
    return RoundResult(outcome, opponent, colour, boards=tuple(own))


@dataclass(frozen=True)
class Scoring:
    """The points for each kind of round.

    Args:
        win: For a game won; 1 by default.
        draw: For a draw; ½ by default.
        loss: For a game lost; 0 by default.
        forfeit_win: As for a win, if left out.
        forfeit_loss: 0 by default.
        pairing_bye: As for a win, if left out.
        full_bye: As for a win, if left out.
        half_bye: As for a draw, if left out.
        zero_bye: 0 by default.

    Raises:
        TiewiseError: A value is no number, or loss, draw and win do not rise in that order from 0 or more.

    Example:
        >>> bye = tiewise.Participant(1, "Ashby", [tiewise.RoundResult(tiewise.Outcome.FULL_BYE)])
        >>> football = tiewise.Tournament([bye], scheduled_rounds=1, scoring=tiewise.Scoring(win=3, draw=1))
        >>> print(tiewise.rank(football, round=1, system="swiss").row(1).points)
        3
    """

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
        """The points for every outcome, with those that were left out filled in."""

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
