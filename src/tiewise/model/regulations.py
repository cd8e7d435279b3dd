"""What an event's regulations, or a user's options, say about ranking it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from tiewise.model.choices import Choice
from tiewise.model.editions import Edition
from tiewise.model.enums import Word
from tiewise.model.event_kinds import Score, System
from tiewise.model.results import Number

if TYPE_CHECKING:
    # Most runs have no regulations file, and start-up is most of a short run.
    from tiewise.model.awards import Category, ClubRules, Person, PrizeRules, SeriesRules, Who
    from tiewise.model.participant import Sex

HIGHEST_RATING = 4000


class Ending(Word):
    """What the rules call for where a tie outlasts the list (Art. 4.2)."""

    PLAYOFF = "playoff"
    LOTS = "lots"
    SHARED = "shared"
    UNSTATED = "unstated"


class Withdrawn(Word):
    """What becomes of the games of one who leaves a round robin before half of them."""

    ANNUL = "annul"
    COUNT = "count"


class Premise(Word):
    """Something of the user's own that an answer rests on, and that it has to name at its top."""

    ENTERED = "entered"  # results that are assumed
    REPLAYED = "replayed"  # the last round, reopened
    LIST = "list"
    SETTINGS = "settings"  # the rules, the system, the round or the ratings
    REGULATIONS = "regulations"
    VISITORS_REGULATIONS = "visitors-regulations"  # on the web, in place of the uploader's
    CATEGORY = "category"


class Playoff(NamedTuple):
    """Games for the places `first` to `last`, after so many tie-breaks (Art. 3.1).

    `result` lists those who played, best first; an inner list of several is a tie that remained. A file
    may have names there and in `Regulations.lots`, which become numbers as soon as the event is known.
    """

    first: int
    last: int
    after: int = 0
    result: Sequence[Sequence[int]] = ()

    @property
    def players(self) -> list[int]:
        return [number for part in self.result for number in part]


class Correction(NamedTuple):
    """Another result for the `game` between two participants, such as `4-9`, from the first one's side."""

    game: str
    result: str
    round: int | None = None
    reason: str = ""

    @property
    def as_assumption(self) -> str:
        return f"{self.game}={self.result}"


class Penalty(NamedTuple):
    """An arbiter's penalty or bonus. The points are added, so a penalty's are negative.

    It counts from `round` on. Without a round, only the final total has it.
    """

    player: Who
    points: Fraction = Fraction(0)
    game_points: Fraction = Fraction(0)
    round: int | None = None
    reason: str = ""

    @property
    def is_bonus(self) -> bool:
        return self.points + self.game_points > 0


class Masthead(NamedTuple):
    """The name, dates, venue and officials at the head of a table to sign, where the source does not say."""

    name: str = ""
    dates: str = ""
    venue: str = ""
    chief_arbiter: str = ""
    secretary: str = ""


@dataclass(frozen=True, kw_only=True)
class Regulations:
    """The content of a regulations file, as `read_regulations` returns it.

    Pass it as `regulations=` to `rank` and the other functions. Whatever it leaves out comes from the source.

    Attributes:
        tiebreaks: The list as it is written, or None.
        rules: The rule set, such as `"2026-03"`, or None.
        system: `"swiss"`, `"round-robin"` or None.
        round: The round after which to rank, or None.

    Its other attributes follow the file's other keys, and are internal.

    Example:
        >>> regulations = tiewise.read_regulations(b'tiebreaks = "SB WIN"\\nrules = "2024-08"')
        >>> tiewise.rank(tiewise.read("examples/riverside.trf"), regulations=regulations).tiebreaks
        ['SB', 'WIN']
    """

    tiebreaks: str | Sequence[str] | None = None
    rules: Edition | None = None
    system: System | None = None
    round: int | None = None
    unrated: int | None = None
    rating: str | None = None
    fide_rated: bool = True
    withdrawn: Withdrawn | None = None
    scoring: Mapping[str, Number] = field(default_factory=dict)
    match_scoring: Mapping[str, Number] = field(default_factory=dict)
    primary: Score | None = None
    choices: Mapping[str, Choice] = field(default_factory=dict)
    ties: Ending | None = None
    playoffs: Sequence[Playoff] = ()
    lots: Sequence[int] = ()
    corrections: Sequence[Correction] = ()
    penalties: Sequence[Penalty] = ()
    excluded: Sequence[Who] = ()
    categories: Sequence[Category] = ()
    prizes: PrizeRules | None = None
    clubs: ClubRules | None = None
    event: Masthead | None = None
    series: SeriesRules | None = None
    people: Sequence[Person] = ()
    # By a part of its name, the whole regulations of each section or stage that differs.
    sections: Mapping[str, Regulations] = field(default_factory=dict)
    # Of a section whose source does not say: the sex of everybody in it.
    sex: Sex | None = None
    # These two are no keys of the file. They say whose the settings are, and change no place.
    premises: frozenset[Premise] = field(default=frozenset(), compare=False)
    # Whether the uploader has saved them with the event, which makes them its own and no premise.
    are_saved: bool = field(default=False, compare=False)

    @property
    def has_prizes(self) -> bool:
        return bool(self.prizes and self.prizes.places) or any(each.prizes for each in self.categories)

    @property
    def has_lots_or_playoff_results(self) -> bool:
        return bool(self.lots) or any(playoff.result for playoff in self.playoffs)

    def resting_on(self, premises: Iterable[Premise]) -> Regulations:
        return replace(self, premises=frozenset(premises))

    def without_rulings(self) -> Regulations:
        return replace(self, corrections=(), penalties=(), excluded=())

    def for_places(self) -> Regulations:
        """Only what bears on the places: no categories, prizes, clubs or masthead."""
        return replace(self, categories=(), prizes=None, clubs=None, event=None, series=None, people=())
