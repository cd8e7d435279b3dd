"""The programs that publish tables: how each is recognised, and where it departs from the usual.

A `Program` chooses among the known notations and overrides the roles of headings. It adds to neither of
the tests by which a table is found in the first place: `rows.is_header` asks only the common headings,
and `notations.is_game` only the common `NOTATIONS`.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tiewise.model.editions import Edition
from tiewise.model.source import Legend
from tiewise.readers.dates import DateOrder
from tiewise.readers.links import games_address
from tiewise.readers.vocabulary import notations
from tiewise.readers.vocabulary.headings import Role, role_of
from tiewise.readers.vocabulary.notations import Notation
from tiewise.wording import Message


@dataclass(frozen=True, kw_only=True, eq=False)
class Program:
    """The habits of one program's tables. Headings, and the patterns for them, are in lower case."""

    name: str
    # Evidence: text that the program leaves on a page, or a pattern of its headings joined by `|`.
    signs: tuple[str, ...] = ()
    header: str | None = None

    # The notations to try on its cells, in order.
    notations: tuple[Notation, ...] = notations.NOTATIONS
    # Headings that mean something else here, or nothing elsewhere.
    roles: Mapping[str, Role] = field(default_factory=dict)
    # By pattern, the codes that a heading may stand for. The value `None` marks one that tiewise lacks.
    tiebreaks: Mapping[str, str | None] = field(default_factory=dict)
    # Patterns of a name's cell that holds more. Groups: `name`, `title`, `rating` and `id`.
    name_cells: tuple[str, ...] = ()
    # The pattern of what stands under the name, where a player has two lines.
    second_line: str | None = None

    # On a page: text for what a class shows by colour alone, and the classes of what is not shown.
    marks: Mapping[str, str] = field(default_factory=dict)
    unseen_classes: frozenset[str] = frozenset()
    # The class of an organiser's announcement, which is neither the event's name nor its date.
    announcement_class: str | None = None
    # In a page copied as text, where nothing marks the title: a pattern of the lines around it.
    title: str | None = None

    # The pattern of the line, without a label, in which it gives the event's first and last day.
    dates: str | None = None
    date_order: DateOrder | None = None
    # The rule set that its events usually follow.
    rules: Edition | None = None
    # False where a page of pairings may be any part of the event, and so is only a companion.
    lists_all_games: bool = True
    # The catalogue's entries that say which page to get instead, for players and for teams.
    advice: str = "advice.crosstable"
    team_advice: str = "advice.team_table"

    def role(self, heading: str) -> Role | None:
        return self.roles.get(heading.lower()) or role_of(heading)

    def where_to_get_games(self, *, is_of_teams: bool, event_id: str | None) -> Message:
        """Which page has the games: by its address, if the event's number on Chess-Results is known."""
        if event_id and re.fullmatch("[0-9]{1,9}", event_id):
            return Message("advice.address", address=games_address(int(event_id), is_of_teams=is_of_teams))
        return Message(self.team_advice if is_of_teams else self.advice)

    def advice_for_a_ranking(self, *, is_of_teams: bool, event_id: str | None) -> Message:
        """The same for whoever has only the ranking, and needs no list of the formats that are read."""
        if event_id or self.advice != NO_PROGRAM.advice:
            return self.where_to_get_games(is_of_teams=is_of_teams, event_id=event_id)
        return Message("advice.ask_organiser")

    def legend(self, heading: str) -> Legend | None:
        """The tie-breaks that a heading may stand for.

        An abbreviation names a family of tie-breaks, and seldom its options.
        """
        for pattern, codes in {**_ABBREVIATIONS, **self.tiebreaks}.items():
            if re.fullmatch(pattern, heading.lower()):
                return Legend(heading, tuple(codes.split()) if codes else (), vague=True)
        return None


# Those that mean the same in every table.
_ABBREVIATIONS: dict[str, str | None] = {
    r"buchh?\.?|bhlz|buct?|bu\.|бухг?\.?|кб": "BH",
    r"buc-?c?1|ус\. ?бухг?\.?|бухг?\.? ?(ус\.?|-1)": "BH/C1",
    r"bucm|m-buch\.?": "BH/M1",
    r"soberg?|sobe|sbgr|s-b|berg\.?|берг\.?": "SB",
    r"cu\.|progr\.?|прогр\.?": "PS",
    r"siege": "WON WIN",
}

# Enough of a header to recognise a program by.
_HEADER_CHARACTERS = 2000

# For a table that was typed, or that comes from a program not described here.
NO_PROGRAM = Program(name="")

CHESS_RESULTS = Program(
    name="Chess-Results",
    signs=("CRs1", "Chess-Results Logo", "Tournament-Database", "Chess-Tournament-Results-Server"),
    header=r"^bo\.\|.*\|white\|",
    announcement_class="CRmsg",
    # The name follows the menu and any announcement, and stands before the event's details.
    title=r"\nÖSB\nFIDE\n(?:(?:.+\n){0,5}?(?=.+\n"
    r"(?:Organizer\(s\)|Federation|Tournament (?:director|selection)|"
    r"Chief Arbiter|Time control|Location|Number of rounds|Last update)[ :]))?(?P<title>.+)",
    lists_all_games=False,
    advice="advice.chess_results",
    team_advice="advice.chess_results_teams",
)
VEGA = Program(
    name="Vega",
    signs=("Generated by Vega", "Generated by Orion", "Cross Table at round"),
    notations=(notations.SCORE_FIRST, notations.SIGN_FIRST, notations.OPPONENT_FIRST),
    roles={"#": Role.POSITION, "n": Role.POSITION, "t": Role.TITLE},
    name_cells=(r"(?P<name>.+?) [0-9]+ (?P<title>-|[A-Z]{2,3}) (?P<rating>[0-9]+)(?: \w+)?",),
    marks={"cw": "w", "cb": "b", "cf": "f", "hole": "*", "male": "♂", "female": "♀"},
    title=r"(?P<title>.+)\n.+\n[0-9/]{10} - [0-9/]{10}\n",
    dates=r"[0-9/]{10} - [0-9/]{10}",
    date_order=DateOrder.DAY_FIRST,
    advice="advice.vega",
    team_advice="advice.vega",
)
SWISS_CHESS = Program(
    name="Swiss-Chess",
    header=r"\|teilnehmer\|.*\|(punkte|ergebnis)\b",
    roles={"nr.": Role.POSITION, **dict.fromkeys(("s", "r", "v", "at.", "attr"), Role.DETAIL)},
    tiebreaks={r"busumm?|gegwrt": None},
    date_order=DateOrder.DAY_FIRST,
)
PAPI = Program(
    name="Papi",
    signs=("papi_small_", "papi_titre", "Grille américaine"),
    header=r"^pl\|.*\bnom\|.*\|cat\.\|",
    notations=(notations.SIGN_FIRST, notations.OPPONENT_FIRST),
    roles={"rapide": Role.RATING, "blitz": Role.RATING, "cat.": Role.AGE_AND_SEX, "ligue": Role.DETAIL},
    # The French federation has a performance of its own, which is not FIDE's.
    tiebreaks={r"me\.": "BH/M1", r"sb\.": "SB", r"perf\.?": None},
    unseen_classes=frozenset({"data"}),
    date_order=DateOrder.DAY_FIRST,
)
SWISS_PERFECT = Program(
    name="Swiss Perfect",
    signs=("Swiss Perfect",),
    header=r"^no\|name\|(.*\|)?total\|1\|",
    roles={"no": Role.POSITION, "feder": Role.FEDERATION, "loc": Role.RATING},
)
US_CHESS = Program(
    name="US Chess",
    signs=("USCF ID / Rtg",),
    notations=(notations.US_LETTERS,),
    name_cells=(r"(?P<name>.+?) (?P<id>[0-9]{8}) / [A-Z]{1,2}: ?(?P<rating>\S+?) ?->.*",),
    second_line=r"[0-9]{8} /.*",
    date_order=DateOrder.MONTH_FIRST,
    rules=Edition.US_CHESS,
)
SWISSSYS = Program(
    name="SwissSys",
    signs=("SwissSys",),
    header=r"\|tbrk\[|\|rtng\|(.*\|)?rd 1\|(.*\|)?tot\b",
    notations=(notations.US_LETTERS,),
    # Its Place is a prize's, and leaves the tie-breaks out.
    roles={"#": Role.POSITION, "place": Role.DETAIL, "team": Role.DETAIL, "st": Role.DETAIL},
    tiebreaks={
        r"t-?brk ?\[m\]": "MMED",
        r"t-?brk ?\[s\]": "SOLK",
        r"t-?brk ?\[c\]": "CUM",
        r"t-?brk ?\[o\]": "OCUM",
        r"t-?brk ?\[k\]": "KASH",
        r"t-?brk ?\[[^msock]\]": None,
    },
    date_order=DateOrder.MONTH_FIRST,
    rules=Edition.US_CHESS,
)
SWISS_MASTER = Program(
    name="Swiss Master",
    signs=("Swiss Master for Windows",),
    tiebreaks={"mutual": "DE"},
    date_order=DateOrder.DAY_FIRST,
    advice="advice.swiss_master",
)

PROGRAMS = (CHESS_RESULTS, VEGA, PAPI, US_CHESS, SWISSSYS, SWISS_MASTER, SWISS_PERFECT, SWISS_CHESS)


def program_named(name: str) -> Program:
    return next((program for program in PROGRAMS if program.name == name), NO_PROGRAM)


def program_by_signs(text: str) -> Program | None:
    """The program that has left its name or its markup in the text."""
    return next((program for program in PROGRAMS if any(sign in text for sign in program.signs)), None)


def program_by_headings(headings: Sequence[str]) -> Program | None:
    header = "|".join(headings).lower()[:_HEADER_CHARACTERS]
    return next(
        (program for program in PROGRAMS if program.header and re.search(program.header, header)), None
    )
