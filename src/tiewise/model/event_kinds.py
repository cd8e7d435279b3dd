"""The kinds of event: Swiss or round robin, for players or for teams."""

from enum import Enum, auto
from typing import Literal, NamedTuple

from tiewise.model.results import Scoring

System = Literal["swiss", "round-robin"]
SYSTEMS: tuple[System, ...] = ("swiss", "round-robin")
Score = Literal["MP", "GP"]
SCORES: tuple[Score, ...] = ("MP", "GP")
# Each as an entry of a tie-break list.
SCORE_CODES: dict[Score, str] = {"MP": "MPTS", "GP": "GPTS"}
# A bye by pairing is a drawn match unless the event says otherwise (FIDE C.04.6, 1.4).
MATCH_SCORING = Scoring(win=2, draw=1, pairing_bye=1)


class EventKind(Enum):
    """The kinds of event that a rule set has a default list for."""

    SWISS = auto()
    ROUND_ROBIN = auto()
    TEAM_SWISS = auto()
    TEAM_ROUND_ROBIN = auto()


class TeamFormat(NamedTuple):
    """What makes a `Tournament` a team event. The tournament's own scoring is then that of one board.

    Args:
        boards: The number of boards in a match.
        primary: The score that ranks the teams: `"MP"` for match points, or `"GP"` for game points.
        match_scoring: The `Scoring` of a whole match; by default 2, 1 and 0, with 1 for a bye by pairing.

    Raises:
        TiewiseError: From the `Tournament` that it is given to, if an argument cannot be used.

    Example:
        >>> league = tiewise.TeamFormat(boards=4, match_scoring=tiewise.Scoring(win=3, draw=1))
        >>> league.primary, league.match_scoring.win
        ('MP', 3)
    """

    boards: int
    primary: Score = "MP"
    match_scoring: Scoring = MATCH_SCORING
