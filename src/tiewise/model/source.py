"""What a source says beside its games, kept apart from the tournament so that it can be checked."""

from collections import Counter
from collections.abc import Mapping
from datetime import date
from fractions import Fraction
from itertools import accumulate
from types import MappingProxyType
from typing import NamedTuple

from tiewise.model.editions import Edition
from tiewise.model.enums import Word
from tiewise.model.evidence import Evidence
from tiewise.model.notices import Notice
from tiewise.model.participant import Participant
from tiewise.model.player_card import PlayerCard
from tiewise.model.regulations import Regulations
from tiewise.wording import Message


class Record(Word):
    """What a source records of its event."""

    GAMES = "games"
    # Places, points and perhaps tie-break values. Nothing can be recomputed from them.
    RANKING = "ranking"


class Legend(NamedTuple):
    """What a column's caption means: the likeliest code first, and the edition if it names one.

    A vague caption names a family and hides its options. A national one, such as Monrad, names a country's
    own tie-break: it is like those of the `codes`, but may count byes and forfeits in any way.
    """

    text: str
    codes: tuple[str, ...] = ()
    edition: Edition | None = None
    vague: bool = False
    national: bool = False


class PublishedColumn(NamedTuple):
    """A published tie-break column: its values by participant number, and how many `decimals` it prints."""

    header: str
    values: Mapping[int, Fraction]
    decimals: int
    legend: Legend | None = None

    @property
    def is_headed_by_name(self) -> bool:
        """Whether its heading is free text, such as SB or Prize, and not TB1 or a blank."""
        return self.legend is not None and self.legend.codes == (self.header,)

    @property
    def is_numbered(self) -> bool:
        """Whether it is headed as TB1 is, so that only a line of a legend can say what it is."""
        return self.legend is None or self.legend.text != self.header

    @property
    def is_national(self) -> bool:
        return self.legend is not None and self.legend.national

    @property
    def is_the_programs_own(self) -> bool:
        """Whether it is known to be a tie-break that tiewise lacks, or a national one."""
        if self.legend is None:
            return False
        return self.legend.national or (self.legend.text == self.header and not self.legend.codes)


class Published(NamedTuple):
    """The table that a source prints, by participant number.

    A team's `points` are its match points, but in a ranking without games whichever score ranks first.
    """

    points: Mapping[int, Fraction] = MappingProxyType({})
    places: Mapping[int, int] = MappingProxyType({})
    columns: tuple[PublishedColumn, ...] = ()
    game_points: Mapping[int, Fraction] = MappingProxyType({})


def with_gaps_after_ties(places: Mapping[int, int]) -> Mapping[int, int]:
    """Places counted the usual way, 1, 2, 2, 4, where a table counts them 1, 2, 2, 3."""
    sharing = Counter(places.values())
    ties = sum(count > 1 for place, count in sharing.items() if place + 1 in sharing)
    if not ties or sorted(sharing) != list(range(1, len(sharing) + 1)):
        return places
    order = sorted(sharing)
    first = dict(zip(order, accumulate((sharing[place] for place in order), initial=1), strict=False))
    return {number: first[place] for number, place in places.items()}


class RatingKind(Word):
    """Whose ratings a column has."""

    FIDE = "fide"
    NATIONAL = "national"


class RatingColumn(NamedTuple):
    """One of the ratings that a source gives. `kind` is None where its heading does not say whose it is."""

    heading: str
    kind: RatingKind | None
    ratings: Mapping[int, int]


class Reading(NamedTuple):
    """How a file was read, so that its owner can see a wrong guess."""

    # The program or the format, by its own name. Empty for a table that shows no program.
    program: str = ""
    # The names of the file's tournaments, and which of them this is, from 1.
    tables: tuple[str, ...] = ()
    table: int = 1
    # The headings of the columns that play no part in the ranking.
    set_aside: tuple[str, ...] = ()
    # A code page can only be guessed, so it is shown with a name that it decides.
    code_page: str | None = None
    sample: str = ""
    # The heading over grades that are no FIDE titles, such as «Разряд».
    grades: str = ""


class Source(NamedTuple):
    """Everything that a file says beside the games, and how it was read."""

    published: Published = Published()
    notices: tuple[Notice, ...] = ()
    # The event's number on Chess-Results, and the day on which its page was last updated.
    event_id: str | None = None
    updated: date | None = None
    end_date: date | None = None
    # A date is only guessed to be the start where no label says that it is. Without a date it means nothing.
    start_date_evidence: Evidence = Evidence.STATED
    # The rules that an exported file carries with it.
    regulations: Regulations | None = None
    # `regulations` as TOML, in which form they can be passed on.
    regulations_text: str = ""
    # For an export that keeps the file's own lines and its encoding.
    trf_text: str | None = None
    encoding: str | None = None
    reading: Reading | None = None
    # Every rating that the source gives; the first is the one in use.
    ratings: tuple[RatingColumn, ...] = ()
    # The rules of the country whose program wrote the file.
    usual_rules: Edition | None = None
    # `scheduled_rounds` is only guessed where it is the number of a table's columns.
    rounds_evidence: Evidence = Evidence.STATED
    # Whether a heading calls the table the final one.
    is_headed_final: bool = False
    # False where copying a page has lost what told a forfeit from a game.
    forfeits_known: bool = True
    # False where a team table gives each match's match points and not its score.
    game_points_known: bool = True
    # True where each round is a match of a double Swiss, of which only the total is known.
    rounds_are_matches: bool = False
    # Those whom the source lists, and whose games are left out of this tournament.
    annulled: tuple[Participant, ...] = ()
    # Of a ranking: the round after which it stands, if a heading says, and the cards that were added.
    after_round: int | None = None
    cards: Mapping[int, PlayerCard] = MappingProxyType({})
    # Of a ranking: where its games are to be had.
    advice: Message | None = None
    # Of a team event: by each team's name, its players' ratings by their names.
    rosters: Mapping[str, Mapping[str, int | None]] = MappingProxyType({})
    # Whether those are in the order of the boards.
    are_rosters_in_order: bool = False

    @property
    def guesses_start_date(self) -> bool:
        """Whether the start date, if there is one, may be another day, such as an age limit in a title."""
        return self.start_date_evidence is Evidence.GUESSED

    def without_results(self) -> "Source":
        """What stays true of the event when its results are no longer those of the source."""
        return self._replace(published=Published(), trf_text=None)
