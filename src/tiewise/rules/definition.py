"""What a tie-break is. Everything outside its own function goes by what its definition declares."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import Enum, Flag, auto
from typing import NamedTuple

from tiewise.model.choices import Switch
from tiewise.model.event_kinds import Score
from tiewise.rules.cards import Card
from tiewise.rules.field import Field
from tiewise.rules.groups import Group, Ordering, PositionsByOpponent
from tiewise.rules.modifiers import CutSizes, Modifiers, Option
from tiewise.rules.working import Working


class Needs(Flag):
    """What the event must be, or its source must give."""

    NOTHING = 0
    PLAYERS = auto()
    TEAMS = auto()
    BOARDS = auto()
    GAME_POINTS = auto()
    RATINGS = auto()
    COLOURS = auto()
    ROUNDS = auto()  # the order of the games
    NUMBERS = auto()  # pairing numbers
    SINGLE_GAMES = auto()  # and not only the totals of a double Swiss's matches


class Depends(Flag):
    """Which results can move a value. Who played whom, and which rounds were unplayed, always can."""

    NO_RESULT = 0
    OWN_SCORE = auto()
    OWN_RESULTS = auto()
    OPPONENTS_SCORES = auto()
    OPPONENTS_RESULTS = auto()
    OPPONENTS_OF_OPPONENTS = auto()
    # Not on a result, but on how the rules treat unplayed rounds (Art. 16).
    UNPLAYED_RULES = auto()


ON_OPPONENTS = Depends.OPPONENTS_SCORES | Depends.OPPONENTS_RESULTS | Depends.OPPONENTS_OF_OPPONENTS


class TermKind(Enum):
    """What the terms of a working are, which decides how they are shown."""

    COUNT = auto()  # rounds that count or do not
    COUNT_BY_COLOUR = auto()
    POINTS = auto()
    AMOUNTS = auto()  # a number for each round, with a bar
    RUNNING_SCORES = auto()  # beside the score after each round
    OPPONENTS_SCORES = auto()  # adjusted scores beside the official ones
    PRODUCTS = auto()  # and weighted by the points taken
    POINTS_BY_OPPONENT = auto()  # beside each opponent's official score
    BOARDS = auto()


class Formula(Enum):
    """How a value follows from results, for what-if.

    A tie-break that fits none of these has none. What-if then learns it from the ranking engine,
    case by case, which is as sound but slower.
    """

    OWN_ROUNDS = auto()  # each of one's own games adds its part, whatever the others do
    OWN_SCORE = auto()  # any function of the score made in one's own games
    OPPONENTS_SCORES = auto()  # `unplayed.opposition`, cut and added up
    PRODUCTS = auto()  # the same, each times the points taken
    KOYA = auto()
    SCHEDULE_STRENGTH = auto()
    SUM_OVER_OPPONENTS = auto()  # of the tie-break that `of_opponents` gives
    MEAN_OVER_OPPONENTS = auto()
    ROUNDED_MEAN_OVER_OPPONENTS = auto()


class GroupFormula(Enum):
    """How the order of a group follows from results, for what-if."""

    DIRECT_ENCOUNTER = auto()
    BY_ARTICLE_6 = auto()  # on one score or another, and in no other way
    MINI_TABLE = auto()  # one pass over a table, to which each mutual game adds its part


class TeamScore(Enum):
    """Which of a team's two scores a tie-break works on."""

    AS_LISTED = auto()  # the primary, unless the code names one
    MATCH_POINTS = auto()
    GAME_POINTS = auto()
    SECONDARY = auto()


class Proviso(NamedTuple):
    """A test that a tied group must pass, with the catalogue's entries for a group that does not."""

    holds: Callable[[Field, Group], bool]
    status: str
    notice: str


class Inner(NamedTuple):
    """The tie-break whose values, for the opponents, are the terms of another."""

    rule: ValueRule
    modifiers: Modifiers


def listed_cut(field: Field, score: int, modifiers: Modifiers) -> CutSizes:
    """The usual cut: the one in the code, whatever the score."""
    return modifiers.cut


# A definition is never changed. It is not `frozen`, as such classes are slow to make at start-up.
@dataclass(kw_only=True, init=False, eq=False, repr=False)
class Definition:
    """What every tie-break declares. The catalogues name it as `name.CODE` and explain it as `about.CODE`."""

    name: str
    article: str
    options: tuple[Option, ...] = ()
    # The team scores that its code may name, as in `BH:GP`.
    scores: tuple[Score, ...] = ()
    team_score: TeamScore = TeamScore.AS_LISTED
    needs: Needs = Needs.NOTHING
    # The disputed readings that can change it, which the audit tries.
    switches: tuple[Switch, ...] = ()
    # The catalogue's entry for its name, where the event makes that plainer than `name.CODE`.
    title: str | None = None
    # The catalogue's entry for a tie-break that is meant for round robins and is used in a Swiss.
    swiss_notice: str | None = None

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"


@dataclass(kw_only=True, eq=False, repr=False)
class ValueRule(Definition):
    """A tie-break that gives each participant a number."""

    compute: Callable[[Field, Card, Modifiers], Working]
    depends: Depends
    layout: TermKind
    # The catalogue's entry for the heading of its terms.
    heading: str = "column.counts"
    formula: Formula | None = None
    # The cut for a participant with a given score.
    cut: Callable[[Field, int, Modifiers], CutSizes] = listed_cut
    of_opponents: Callable[[Modifiers], Inner] | None = None
    # For `PRODUCTS`: the team score in which the points taken are counted, if it is not that of the terms.
    weights: Score | None = None
    lowest_first: bool = False
    proviso: Proviso | None = None


@dataclass(kw_only=True, eq=False, repr=False)
class GroupRule(Definition):
    """A tie-break that orders a tied group. It may depend on any game of the group's members."""

    order: Callable[[Field, Group, Modifiers], Ordering]
    # For a rule that goes by the games among the members: those of one participant.
    meetings: Callable[[Field, int, Collection[int], Modifiers], PositionsByOpponent] | None = None
    formula: GroupFormula | None = None


Rule = ValueRule | GroupRule
