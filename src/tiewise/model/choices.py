"""The choices in which rule sets, Article 16.6 alternatives and other programs differ."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tiewise.model.enums import Word
from tiewise.wording import Message


class AdjustedScore(Word):
    """Which of a participant's unplayed rounds are draws in other people's tie-breaks."""

    ARTICLE_16 = "article-16"  # requested byes after which they never played again
    LATE_FORFEITS = "late-forfeits"  # and forfeit losses of that kind
    DRAWS = "draws"  # all
    OFFICIAL = "official"  # none


class DummyRule(Word):
    """The score of the opponent who stands in for one's own unplayed round."""

    CAPPED = "capped"
    OWN_SCORE = "own-score"
    OWN_ADJUSTED = "own-adjusted"
    VIRTUAL = "virtual"
    ZERO = "zero"
    NONE = "none"  # the round is left out


class CutRule(Word):
    """Which term a cut removes."""

    ARTICLE_16 = "article-16"  # a voluntary unplayed round, or else that of the weakest opponent
    WEAKEST_OPPONENT = "weakest-opponent"
    SMALLEST = "smallest"


class Switch(Word):
    """A point on which C.07 allows two readings. The values are fields of `Choices`."""

    CAP_BY_SCHEDULED_ROUNDS = "cap_by_scheduled_rounds"
    ROUND_ROBIN_FORFEIT_WINS_AS_GAMES = "round_robin_forfeit_wins_as_games"
    ROUND_ROBIN_FORFEITS_IN_RATINGS = "round_robin_forfeits_in_ratings"
    DOUBLE_FORFEIT_IS_HALF = "double_forfeit_is_half"
    ENCOUNTER_ONLY_IF_ALL_MET = "encounter_only_if_all_met"
    UNPLAYED_ROUNDS_USE_RATING_CUT = "unplayed_rounds_use_rating_cut"
    EDE_RESTARTS_AT_ONCE = "ede_restarts_at_once"
    EDE_BOARDS_OF_TOURNAMENT = "ede_boards_of_tournament"
    BOARD_COUNT_WITH_UNEQUAL_GP = "board_count_with_unequal_gp"
    DOUBLE_SWISS_BY_MATCH = "double_swiss_by_match"


Choice = AdjustedScore | DummyRule | CutRule | bool


class Choices(NamedTuple):
    """How unplayed rounds count, and which way each `Switch` is read.

    The defaults are those of March 2026. Two rule sets with equal choices compute alike.
    """

    # Article 16, which regulations may replace (Art. 16.6)
    adjusted_score: AdjustedScore = AdjustedScore.ARTICLE_16
    dummy: DummyRule = DummyRule.CAPPED
    cut: CutRule = CutRule.ARTICLE_16
    forfeits_as_games: bool = False
    unplayed_as_draws: bool = False
    # The switches
    cap_by_scheduled_rounds: bool = False
    round_robin_forfeit_wins_as_games: bool = False
    round_robin_forfeits_in_ratings: bool = False
    double_forfeit_is_half: bool = False
    encounter_only_if_all_met: bool = False
    unplayed_rounds_use_rating_cut: bool = False
    ede_restarts_at_once: bool = False
    ede_boards_of_tournament: bool = False
    board_count_with_unequal_gp: bool = False
    double_swiss_by_match: bool = False
    # Parts of a rule set that no regulations file can change
    round_robin_as_swiss: bool = False  # a round robin's forfeit gets a dummy
    forfeit_ends_an_absence: bool = False  # a missed round before a forfeit loss is no draw
    teams_cut_weakest_opponent: bool = False  # whatever `cut` says for players

    def changed(self, changes: Mapping[str, Any]) -> "Choices":
        return self._replace(**changes)

    def differences_from(self, usual: "Choices") -> dict[str, Choice]:
        """These choices by name, where they are not the `usual` ones."""
        return {name: own for name, own in self._asdict().items() if own != getattr(usual, name)}


# What the section `[unplayed]` of a regulations file takes.
UNPLAYED_CHOICES: dict[str, tuple[Choice, ...]] = {
    "adjusted_score": tuple(AdjustedScore),
    "dummy": tuple(DummyRule),
    "cut": tuple(CutRule),
    "forfeits_as_games": (False, True),
    "unplayed_as_draws": (False, True),
}


def in_words(name: str, choice: Choice) -> Message:
    """What one choice means, as a clause for a reader."""
    return Message(f"choice.{name}.{str(choice).lower()}")
