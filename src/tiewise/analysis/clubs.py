"""A table of clubs or schools, from their members' results in an individual event.

Participants are grouped by a column of the source. The best few of each club count, after any seats that are
kept for one sex. Clubs are then compared on a list of measures: the score, and then what breaks ties.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple, Unpack

from tiewise.analysis.settings.options import Options
from tiewise.analysis.standings import Standing, Standings, standings_of
from tiewise.model import arguments
from tiewise.model.awards import ClubRules, ClubScore, ClubTies
from tiewise.model.editions import Edition
from tiewise.model.errors import refusal
from tiewise.model.key_errors import KeyErrors, about
from tiewise.model.notices import Notice, NoticeKind, caution, first_of
from tiewise.model.participant import Sex
from tiewise.model.tournament import Tournament
from tiewise.readers.text import name_key
from tiewise.readers.vocabulary.headings import Role, role_of
from tiewise.wording import Message, Name

# The headings of a column that is likely to name clubs.
CLUB_HEADING = re.compile(r"club|school|team|verein|клуб|школ|команд", re.IGNORECASE)
# How many members count where nobody says.
_USUAL_BEST, _US_BEST = 3, 4
_OF_ONE_PERSON = (Role.SEX, Role.AGE_AND_SEX, Role.BORN, Role.RATING, Role.TITLE, Role.RANK, Role.NUMBER)


class ClubMeasure(NamedTuple):
    """One of the numbers that clubs are compared on, worked out from the rows of those who count."""

    # Its name in JSON and in `Club.values`.
    key: str
    name: Message
    of: Callable[[Sequence[Standing]], Fraction]
    lowest_first: bool = False


class Club(NamedTuple):
    """One row of the table of clubs.

    Attributes:
        place: The place, or the first of those that are shared.
        last_place: The last of those that are shared; otherwise the same as `place`.
        name: The commonest spelling of the club's name.
        points: The sum of the points of those who count.
        members: The numbers of those who count, in order of place.
        reserves: The numbers of the club's other participants.
        unfilled: For each sex that the quota asks for, the seats that stay empty.
        values: What clubs are compared on, in order, by key: `points`, `counted`, `places`, `best_place`
            or a tie-break's code.

    Example:
        >>> club = tiewise.clubs(tiewise.read("examples/spring-cup.csv"), by="School", best=3).clubs[0]
        >>> print(club.place, club.name, club.points, club.members)
        1 Hill 11 [4, 10, 1]
    """

    place: int
    last_place: int
    name: str
    points: Fraction
    members: list[int]
    reserves: list[int]
    unfilled: Mapping[Sex, int]
    values: Mapping[str, Fraction]


@dataclass(frozen=True, kw_only=True)
class ClubTable:
    """The clubs in order of place, as `clubs` returns them.

    Attributes:
        clubs: Each `Club`, in order of place.
        standings: The `Standings` of their members.
        notices: Each `Notice` that a reader has to know beside the table.

    Its other attributes are internal.

    Example:
        >>> table = tiewise.clubs(tiewise.read("examples/spring-cup.csv"), by="School", best=3)
        >>> len(table.clubs), table.standings.round
        (4, 5)
    """

    clubs: list[Club]
    # With every default filled in.
    rules: ClubRules
    # In the order in which they apply.
    measures: list[ClubMeasure]
    standings: Standings
    notices: list[Notice]

    @property
    def tie_measures(self) -> list[ClubMeasure]:
        """The measures that come after the score, and break its ties."""
        return self.measures[len(_score_measures(self.rules)) :]

    def separation(self, one: Club, other: Club) -> ClubMeasure | None:
        """The first measure on which two clubs differ, or None if they share a place."""
        return next((each for each in self.measures if one.values[each.key] != other.values[each.key]), None)


def clubs(
    tournament: Tournament | Standings,
    *,
    by: str | None = None,
    best: int | None = None,
    **options: Unpack[Options],
) -> ClubTable:
    """Rank clubs or schools by the results of their best members in an individual event.

    Args:
        tournament: A `Tournament`, or `Standings` that are already ranked.
        by: The heading of the column that names the clubs. By default, that of the regulations, or else the
            only one that is headed as a club, school or team.
        best: How many members of each club count. By default, as the regulations say, or else 3, or 4 under
            the US rules.
        options: As for `rank`.

    Returns:
        The `ClubTable`.

    Raises:
        TiewiseError: It is a team event, the column is missing or cannot be told, `best` is less than 1 or
            than the regulations' quota, options come with ready standings, or `rank` refuses.

    Example:
        >>> table = tiewise.clubs(tiewise.read("examples/spring-cup.csv"), by="School", best=3)
        >>> [(club.name, float(club.points)) for club in table.clubs[:2]]
        [('Hill', 11.0), ('Lake', 9.5)]
    """
    standings = standings_of(tournament, options)
    if standings.tournament.is_team_event:
        raise refusal("error.clubs_teams")
    standings.ranked.require_every_place()
    stated = standings.settings.regulations.clubs or ClubRules()
    rules = _settled(standings, stated, by, best)
    cells = standings.categories.register.column(rules.by or "")
    measures = _measures(standings, rules)
    entered = [_club(standings, rules, measures, name, rows) for name, rows in _by_club(standings, cells)]
    notices = list(_notices(standings, rules, cells))
    if best is None and stated.best is None:
        notices.insert(0, caution(NoticeKind.DEFAULT_LIST, "clubs.assumed_best", best=rules.best))
    return ClubTable(
        clubs=_placed(entered, measures),
        rules=rules,
        measures=measures,
        standings=standings,
        notices=[*notices, *standings.notices],
    )


def _settled(standings: Standings, stated: ClubRules, by: str | None, best: int | None) -> ClubRules:
    """The rules with every gap filled: by the arguments, then the regulations, then the defaults."""
    is_us = standings.rules is Edition.US_CHESS
    if best is not None and (best := arguments.whole_number("best", best)) < 1:
        raise arguments.unexpected("best", best, Message("expected.whole", least=1, most=len(standings)))
    best = best or stated.best or (_US_BEST if is_us else _USUAL_BEST)
    errors = KeyErrors()
    if sum(stated.at_least.values()) > best:
        error = refusal("error.quota", quota=sum(stated.at_least.values()), best=best)
        errors.errors.append(about(("clubs", "at_least"), error))
    by = stated.by if by is None else arguments.instance("by", by, str)
    with errors.of("clubs", "by"):
        by = _club_column(standings, by)
    errors.refuse_if_any()
    ties = stated.ties or (ClubTies.TIEBREAKS if is_us else ClubTies.PLACES)
    return replace(stated, by=by, best=best, ties=ties)


def _club_column(standings: Standings, asked: str | None) -> str:
    """The heading that is asked for, or else the only one that is a club's. Its column must be filled."""
    register = standings.categories.register
    likely = [asked] if asked else list(filter(CLUB_HEADING.search, register.headings))
    if len(likely) != 1:
        error = refusal("error.which_club_column", headings=likely or club_headings(standings) or None)
        raise about(("clubs", "by"), error)
    if not register.column(likely[0]):
        error = refusal("error.club_column", heading=likely[0], headings=club_headings(standings) or None)
        raise about(("clubs", "by"), error)
    return likely[0]


def club_headings(standings: Standings) -> list[str]:
    """The columns that could name clubs: not the sex, a rating or a year, nor ids, which no two share."""
    register = standings.categories.register

    def could_name_clubs(heading: str) -> bool:
        cells = register.column(heading).values()
        has_groups = len(set(cells)) < len(cells)
        return bool(CLUB_HEADING.search(heading)) or (has_groups and role_of(heading) not in _OF_ONE_PERSON)

    return list(filter(could_name_clubs, register.headings))


def _by_club(standings: Standings, cells: Mapping[int, str]) -> Iterator[tuple[str, list[Standing]]]:
    """Each club's name and rows.

    Spellings that differ in letter case or spaces are one club, under the commonest of them.
    """
    rows_by_key = defaultdict(list)
    for row in standings:
        if row.number in cells:
            rows_by_key[name_key(cells[row.number]).replace(" ", "")].append(row)
    for rows in rows_by_key.values():
        yield Counter(cells[row.number] for row in rows).most_common(1)[0][0], rows


def _club(
    standings: Standings, rules: ClubRules, measures: Sequence[ClubMeasure], name: str, rows: list[Standing]
) -> Club:
    """Choose who counts for a club, and measure them. `_placed` fills in its place.

    The quota is filled first. A seat that it keeps for one sex cannot go to the other.
    """
    sexes = standings.categories.register.sexes
    chosen: set[int] = set()
    unfilled = {}
    for sex, least in rules.at_least.items():
        found = [row.number for row in rows if sexes.get(row.number) == sex][:least]
        chosen.update(found)
        if len(found) < least:
            unfilled[sex] = least - len(found)
    free_seats = (rules.best or 0) - sum(rules.at_least.values())
    chosen.update([row.number for row in rows if row.number not in chosen][:free_seats])
    counted = [row for row in rows if row.number in chosen]
    return Club(
        place=0,
        last_place=0,
        name=name,
        points=_points(counted),
        members=[row.number for row in counted],
        reserves=[row.number for row in rows if row.number not in chosen],
        unfilled=unfilled,
        values={measure.key: measure.of(counted) for measure in measures},
    )


def _placed(entered: Sequence[Club], measures: Sequence[ClubMeasure]) -> list[Club]:
    """The clubs in order, with their places. Those that are equal on every measure share one."""

    def order(club: Club) -> list[Fraction]:
        return [club.values[each.key] if each.lowest_first else -club.values[each.key] for each in measures]

    placed: list[Club] = []
    for _, equals in groupby(sorted(entered, key=order), order):
        group, above = list(equals), len(placed)
        placed += [club._replace(place=above + 1, last_place=above + len(group)) for club in group]
    return placed


def _notices(standings: Standings, rules: ClubRules, cells: Mapping[int, str]) -> Iterator[Notice]:
    """Cautions about those whom the source gives no club, or no sex where a quota needs it."""
    people = [standings.tournament.by_number[number] for number in standings.places.spans]
    if without_club := [each for each in people if each.number not in cells]:
        yield caution(NoticeKind.UNCLASSED, "clubs.no_club", heading=rules.by, names=first_of(without_club))
    if rules.at_least:
        sexes = standings.categories.register.sexes
        if unknown := [each for each in people if each.number in cells and each.number not in sexes]:
            yield caution(NoticeKind.UNCLASSED, "clubs.no_sex", names=first_of(unknown))
        yield from standings.categories.unmarked_notices()


# What clubs are compared on


def _measures(standings: Standings, rules: ClubRules) -> list[ClubMeasure]:
    """What clubs are compared on, in order: the score, and then what breaks ties."""
    measures = _score_measures(rules)
    if rules.ties is ClubTies.PLACES:
        if rules.score is not ClubScore.PLACES:
            measures += _place_measures()
        measures.append(ClubMeasure("best_place", Name("measure.best_place"), _best_place, lowest_first=True))
    elif rules.ties is ClubTies.TIEBREAKS:
        measures += [
            _sum_of(standings, key) for key, each in standings.columns.items() if not each.orders_groups
        ]
    return measures


def _score_measures(rules: ClubRules) -> list[ClubMeasure]:
    if rules.score is ClubScore.PLACES:
        return _place_measures()
    return [ClubMeasure("points", Name("measure.points"), _points)]


def _place_measures() -> list[ClubMeasure]:
    """The sum of places, after the number who count: fewer would otherwise win on their smaller sum."""
    return [
        ClubMeasure("counted", Name("measure.counted"), lambda rows: Fraction(len(rows))),
        ClubMeasure("places", Name("measure.places"), _sum_of_places, lowest_first=True),
    ]


def _sum_of(standings: Standings, key: str) -> ClubMeasure:
    """The measure that adds up the members' values of one tie-break."""

    def total(rows: Sequence[Standing]) -> Fraction:
        return sum((row.values[key] or Fraction(0) for row in rows), Fraction(0))

    tiebreak = standings.columns[key]
    return ClubMeasure(key, Name("measure.sum", tiebreak=tiebreak), total, tiebreak.lowest_first)


def _points(rows: Sequence[Standing]) -> Fraction:
    return sum((row.points for row in rows), Fraction(0))


def _sum_of_places(rows: Sequence[Standing]) -> Fraction:
    return sum(map(place_counted, rows), Fraction(0))


def _best_place(rows: Sequence[Standing]) -> Fraction:
    return min(map(place_counted, rows), default=Fraction(0))


def place_counted(row: Standing) -> Fraction:
    """The place that goes into a sum of places. A shared one counts as the mean of its places."""
    return Fraction(row.place + row.last_place, 2)
