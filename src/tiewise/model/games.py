"""A game, its two slots among the participants' rounds, and its result as people write it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tiewise.model.results import FORFEITS, OPPOSITE, PLAYED, SIGNS, Outcome, RoundResult
from tiewise.wording import Message, decimal


class Slot(NamedTuple):
    """One entry among a participant's rounds; `position` counts from 0."""

    number: int
    position: int


Changes = Mapping[Slot, RoundResult]


class Game(NamedTuple):
    """A game, or a match of two teams. It stays the same whatever its result, so it can be a key.

    Get one from a `Tournament`, by `game`, `games` or `open_games`.

    Attributes:
        white: White's number. Without colours, the lower number is White.
        black: Black's number.
        round: The round, or None where the source does not say, as in a grid.

    Example:
        >>> game = tiewise.read("examples/riverside.trf").game(7, 1)
        >>> game.white, game.black, game.round
        (7, 1, 5)
    """

    white: int
    black: int
    white_position: int
    black_position: int
    round: int | None

    @property
    def white_slot(self) -> Slot:
        return Slot(self.white, self.white_position)

    @property
    def black_slot(self) -> Slot:
        return Slot(self.black, self.black_position)


class GameResult(NamedTuple):
    """The result of a pairing: each side's outcome, and for a match that was played its game points."""

    white: Outcome
    black: Outcome
    white_points: Fraction | None = None
    black_points: Fraction | None = None

    @classmethod
    def for_white(cls, outcome: Outcome) -> "GameResult":
        return cls(outcome, OPPOSITE[outcome])

    @property
    def label(self) -> Message:
        if self.white_points is not None and self.white in PLAYED:
            return Message("match.score", own=self.white_points, theirs=self.black_points)
        if self.white is Outcome.UNFINISHED:
            return Message("game.no_result")
        key = "game.forfeited" if self.white in FORFEITS else "game.played"
        return Message(key, white=SIGNS[self.white], black=SIGNS[self.black])

    @property
    def written(self) -> str:
        """The result as `--assume` takes it, such as `1-0` or `2.5-1.5`."""
        if self.white_points is not None and self.black_points is not None and self.white in PLAYED:
            return f"{decimal(self.white_points)}-{decimal(self.black_points)}"
        return _SPELLINGS[GameResult(self.white, self.black)].split()[0]

    def reversed(self) -> "GameResult":
        """The same result with the sides changed."""
        return GameResult(self.black, self.white, self.black_points, self.white_points)


_SPELLINGS = {
    GameResult.for_white(Outcome.WIN): "1-0 1:0 1",
    GameResult.for_white(Outcome.DRAW): "1/2 1/2-1/2 ½ ½-½ 0.5 0,5 0.5-0.5 0,5-0,5 =",
    GameResult.for_white(Outcome.LOSS): "0-1 0:1 0",
    GameResult.for_white(Outcome.FORFEIT_WIN): "+/- +:- +",
    GameResult.for_white(Outcome.FORFEIT_LOSS): "-/+ -:+ -",
    GameResult(Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS): "0-0 -/- -:-",
    GameResult.for_white(Outcome.UNFINISHED): "*",
}
_WRITTEN = {text: result for result, spellings in _SPELLINGS.items() for text in spellings.split()}


def written_result(text: str) -> GameResult | None:
    """The result of one game as people write it, such as `1-0`, `½` or `+/-`."""
    return _WRITTEN.get(text.replace(" ", "").replace("–", "-").replace("−", "-"))


def answering_position(
    slot: Slot, opponents: Sequence[int | None], their_opponents: Sequence[int | None]
) -> int | None:
    """Where a game stands on the opponent's side, in a source that has no rounds.

    The nth game against someone answers their nth game in return.
    """
    earlier = opponents[: slot.position].count(opponents[slot.position])
    answers = [position for position, opponent in enumerate(their_opponents) if opponent == slot.number]
    return answers[earlier] if earlier < len(answers) else None
