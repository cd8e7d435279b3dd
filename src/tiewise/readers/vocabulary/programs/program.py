"""What can be said of a program that publishes tables."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from tiewise.model.editions import Edition
from tiewise.model.source import Legend
from tiewise.readers.dates import DateOrder
from tiewise.readers.links import games_address
from tiewise.readers.vocabulary.headings import Role, role_of
from tiewise.readers.vocabulary.languages import WORDS
from tiewise.readers.vocabulary.notations import Notation
from tiewise.wording import Message

# Those that mean the same in every table.
_ABBREVIATIONS: dict[str, str | None] = {
    WORDS.buchholz: "BH",
    WORDS.buchholz_cut: "BH/C1",
    WORDS.median_buchholz: "BH/M1",
    WORDS.berger: "SB",
    WORDS.progressive: "PS",
    WORDS.wins: "WON WIN",
}
_ANY_CROSSTABLE = "advice.crosstable"


@dataclass(frozen=True, kw_only=True, eq=False)
class Program:
    """The habits of one program's tables. Headings, and the patterns for them, are in lower case."""

    name: str
    # Evidence: text that the program leaves on a page, or a pattern of its headings joined by `|`. A row
    # that has this pattern is a header, whatever its words.
    signs: tuple[str, ...] = ()
    header: str | None = None
    # The pattern of the first bytes of its own files, which are not read.
    own_file: bytes | None = None

    # The notations to try on its cells, in order. Without any, those of a typed table are tried.
    notations: tuple[Notation, ...] = ()
    # False where its notations have words that mean something else, or nothing, in other tables.
    shares_notations: bool = True
    # The pattern of one result, where a cell of its grids has any number of them.
    grid_result: str | None = None
    # The pattern of its headings that have a space inside.
    spaced_headings: str | None = None
    # Headings that mean something else here, or nothing elsewhere.
    roles: Mapping[str, Role] = field(default_factory=dict)
    # By pattern, the codes that a heading may stand for. The value `None` marks one that tiewise lacks.
    tiebreaks: Mapping[str, str | None] = field(default_factory=dict)
    # Whether they count unplayed rounds in the program's own way, unless the legend calls them FIDE's.
    has_own_rules: bool = False
    # The pattern of a line of its legend, with the groups `heading` and `text`.
    legend_line: str | None = None
    # Whether its places go by points alone, even where the rows are in the order of the tie-breaks.
    has_places_by_points: bool = False
    # Patterns of a name's cell that holds more. Groups: `name`, `title`, `rating` and `id`.
    name_cells: tuple[str, ...] = ()
    # The pattern of what stands under the name, where a player has two lines.
    second_line: str | None = None

    # On a page: text for what a class shows by colour alone, and the classes of what is not shown.
    marks: Mapping[str, str] = field(default_factory=dict)
    unseen_classes: frozenset[str] = frozenset()
    # Whether the games that were played with White are in bold type.
    bold_is_white: bool = False
    # The pattern of an entry in its menu that only an event with teams has.
    team_menu: str | None = None
    # The class of an organiser's announcement, which is neither the event's name nor its date.
    announcement_class: str | None = None
    # In a page copied as text, where nothing marks the title: a pattern of the lines around it.
    title: str | None = None
    # The pattern of what it adds to an event's title.
    banner: str | None = None

    # The pattern of the line, without a label, in which it gives the event's first and last day.
    dates: str | None = None
    date_order: DateOrder | None = None
    # The rule set that its events usually follow.
    rules: Edition | None = None
    # False where a page of pairings may be any part of the event, and so is only a companion.
    lists_all_games: bool = True
    # The catalogue's entries that say which page to get instead, for players and for teams.
    advice: str = _ANY_CROSSTABLE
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
        if event_id or self.advice != _ANY_CROSSTABLE:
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
