"""One player's rounds, with nothing of each opponent but a final score."""

from collections.abc import Sequence
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from tiewise.model.errors import NoGamesError
from tiewise.model.results import Outcome
from tiewise.wording import Message


class CardRound(NamedTuple):
    """One round of a card: the player's result, and what is known of the opponent."""

    outcome: Outcome | None  # None where the result is left out
    opponent_score: Fraction | None  # None for a bye
    # How many of the last rounds the opponent missed, having withdrawn.
    opponent_missed: int = 0
    opponent_name: str = ""
    opponent_rating: int | None = None


class PlayerCard(NamedTuple):
    """One player's rounds. A typed card has nothing else; the other fields come from a player's page."""

    rounds: Sequence[CardRound]
    is_from_a_page: bool = False
    name: str = ""
    points: Fraction | None = None
    start_date: date | None = None
    updated: date | None = None
    # The last rounds, which have no result yet and are left out.
    open_rounds: int = 0


class CardError(NoGamesError):
    """One player's page is no tournament, but it is enough for a calculation."""

    def __init__(self, message: Message, card: PlayerCard) -> None:
        super().__init__(message)
        self.card = card
