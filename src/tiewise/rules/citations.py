"""Where a rulebook says something. Sentences name a provision, and the rule set supplies its number."""

from enum import Enum, auto
from typing import NamedTuple

from tiewise.wording import Message


class Rulebook(Enum):
    """The body whose rules a rule set is of. The values are the catalogue's entries for citing each."""

    FIDE = "cite.fide"
    US_CHESS = "cite.uschess"
    LICHESS = "edition.lichess"  # it has no articles


class Provision(Enum):
    """A rule that an explanation may cite, other than the definition of a tie-break."""

    DEFAULT_LIST = auto()
    UNBROKEN_TIE = auto()
    # Direct encounter
    DIRECT_ENCOUNTER = auto()
    MINI_TABLE = auto()
    FORFEITS_IN_MINI_TABLE = auto()
    REPEATED_GAMES = auto()
    ALL_HAVE_MET = auto()
    NOT_ALL_HAVE_MET = auto()
    # What a tie-break needs
    RATINGS = auto()
    # Cuts
    MODIFIERS = auto()
    CUT_1 = auto()
    CUT_2 = auto()
    MEDIAN_1 = auto()
    MEDIAN_2 = auto()
    LEAST_SIGNIFICANT = auto()
    LEAST_SIGNIFICANT_FOR_TEAMS = auto()
    VOLUNTARY_ROUND_IS_CUT = auto()
    # Unplayed rounds
    ROUND_ROBIN_FORFEITS = auto()
    ALLOCATED_BYE = auto()
    FORFEIT_WIN = auto()
    BYE_BEFORE_A_GAME = auto()
    FORFEIT_LOSS = auto()
    FINAL_BYE = auto()
    FINAL_BYES_ARE_DRAWS = auto()
    UNPLAYED_ROUNDS_ARE_DRAWS = auto()
    DUMMY = auto()
    DUMMY_OF_FORFEIT = auto()
    DUMMY_OF_BYE = auto()
    DUMMY_OF_ZERO = auto()
    ALTERNATIVES = auto()


class Citation(NamedTuple):
    """An article of a rulebook. `number` is empty where there is none, or its text was not at hand."""

    rulebook: Rulebook
    number: str

    @property
    def name(self) -> Message | str:
        return Message(self.rulebook.value, number=self.number) if self.number else ""

    @property
    def label(self) -> Message | str:
        """In brackets, for the end of a sentence."""
        return Message("cite.brackets", citation=self.name) if self.number else ""

    @property
    def clause(self) -> Message | str:
        """After a comma, for use inside other brackets."""
        return Message("cite.clause", citation=self.name) if self.number else ""
