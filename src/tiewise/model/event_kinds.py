"""The kinds of event: Swiss or round robin, for players or for teams."""

from enum import Enum, auto
from typing import Literal, NamedTuple

from tiewise.model.results import Scoring

System = Literal["swiss", "round-robin"]
SYSTEMS: tuple[System, ...] = ("swiss", "round-robin")
Score = Literal["MP", "GP"]
SCORES: tuple[Score, ...] = ("MP", "GP")
# A bye by pairing is a drawn match unless the event says otherwise (FIDE C.04.6, 1.4).
MATCH_SCORING = Scoring(win=2, draw=1, pairing_bye=1)


class EventKind(Enum):
    SWISS = auto()
    ROUND_ROBIN = auto()
    TEAM_SWISS = auto()
    TEAM_ROUND_ROBIN = auto()


class TeamFormat(NamedTuple):
    """What makes an event a team event. The tournament's own scoring is then that of one board."""

    boards: int
    primary: Score = "MP"
    match_scoring: Scoring = MATCH_SCORING
