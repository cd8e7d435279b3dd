"""A table of clubs or schools, from their members' results in an individual event."""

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
from tiewise.model.notices import Notice, NoticeKind, caution, first_of
from tiewise.model.participant import Sex
from tiewise.model.tournament import Tournament
from tiewise.readers.text import name_key
from tiewise.wording import Message, Name

CLUB_HEADING = re.compile(r"club|school|team|verein|клуб|школ|команд", re.IGNORECASE)
_USUAL_BEST, _US_BEST = 3, 4


class Measure(NamedTuple):
    """One of the things that clubs are compared on. `key` names it in JSON."""

    key: str
    name: Message
    of: Callable[[Sequence[Standing]], Fraction]
    lowest_first: bool = False


class Club(NamedTuple):
    """`members` are those who count. `values` are by the key of each measure.

    `unfilled` has, for each sex that the quota asks for, the seats that stay empty.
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
    """`rules` have every default filled in, and `measures` are in the order in which they apply."""

    clubs: list[Club]
    rules: ClubRules
    measures: list[Measure]
    standings: Standings
    notices: list[Notice]

    def separation(self, one: Club, other: Club) -> Measure | None:
        return next((each for each in self.measures if one.values[each.key] != other.values[each.key]), None)


def clubs(
    tournament: Tournament | Standings,
    *,
    by: str | None = None,
    best: int | None = None,
    **options: Unpack[Options],
) -> ClubTable:
    """`by` is the heading of the column that names the clubs, and the `best` so many of each count."""
    standings = standings_of(tournament, options)
    if standings.tournament.is_team_event:
        raise refusal("error.clubs_teams")
    stated = standings.settings.regulations.clubs or ClubRules()
    rules = _settled(standings, stated, by, best)
    cells = standings.categories.register.column(rules.by or "")
    if not cells:
        raise refusal(
            "error.club_column", heading=rules.by, headings=standings.categories.register.headings or None
        )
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
    is_us = standings.rules is Edition.US_CHESS
    if best is not None and (best := arguments.whole_number("best", best)) < 1:
        raise arguments.unexpected("best", best, Message("expected.whole", least=1, most=len(standings)))
    best = best or stated.best or (_US_BEST if is_us else _USUAL_BEST)
    if sum(stated.at_least.values()) > best:
        raise refusal("error.quota", quota=sum(stated.at_least.values()), best=best)
    by = stated.by if by is None else arguments.instance("by", by, str)
    ties = stated.ties or (ClubTies.TIEBREAKS if is_us else ClubTies.PLACES)
    return replace(stated, by=by or _only_club_column(standings), best=best, ties=ties)


def club_columns(standings: Standings) -> list[str]:
    return list(filter(CLUB_HEADING.search, standings.categories.register.headings))


def _only_club_column(standings: Standings) -> str:
    likely = club_columns(standings)
    if len(likely) != 1:
        raise refusal(
            "error.which_club_column", headings=likely or standings.categories.register.headings or None
        )
    return likely[0]


def _by_club(standings: Standings, cells: Mapping[int, str]) -> Iterator[tuple[str, list[Standing]]]:
    """Spellings that differ in letter case or spaces are one club, under the commonest of them."""
    rows_by_key = defaultdict(list)
    for row in standings:
        if row.number in cells:
            rows_by_key[name_key(cells[row.number]).replace(" ", "")].append(row)
    for rows in rows_by_key.values():
        yield Counter(cells[row.number] for row in rows).most_common(1)[0][0], rows


def _club(
    standings: Standings, rules: ClubRules, measures: Sequence[Measure], name: str, rows: list[Standing]
) -> Club:
    """The quota is filled first. A seat that it keeps for one sex cannot go to the other."""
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


def _points(rows: Sequence[Standing]) -> Fraction:
    return sum((row.points for row in rows), Fraction(0))


def place_counted(row: Standing) -> Fraction:
    """A shared place counts as the mean of the places shared."""
    return Fraction(row.place + row.last_place, 2)


def _measures(standings: Standings, rules: ClubRules) -> list[Measure]:
    points = Measure("points", Name("measure.points"), _points)
    # Fewer members would otherwise win on their smaller sum.
    by_places = [
        Measure("counted", Name("measure.counted"), lambda rows: Fraction(len(rows))),
        Measure(
            "places", Name("measure.places"), lambda rows: sum(map(place_counted, rows), Fraction(0)), True
        ),
    ]
    best_place = Measure(
        "best_place",
        Name("measure.best_place"),
        lambda rows: min(map(place_counted, rows), default=Fraction(0)),
        True,
    )
    score = by_places if rules.score is ClubScore.PLACES else [points]
    if rules.ties is ClubTies.PLACES:
        return [*score, *(each for each in by_places if each not in score), best_place]
    if rules.ties is ClubTies.TIEBREAKS:
        return [
            *score,
            *(_sum_of(standings, key) for key, each in standings.columns.items() if not each.orders_groups),
        ]
    return score


def _sum_of(standings: Standings, key: str) -> Measure:
    def total(rows: Sequence[Standing]) -> Fraction:
        return sum((row.values[key] or Fraction(0) for row in rows), Fraction(0))

    tiebreak = standings.columns[key]
    return Measure(key, Name("measure.sum", tiebreak=tiebreak), total, tiebreak.lowest_first)


def _placed(entered: Sequence[Club], measures: Sequence[Measure]) -> list[Club]:
    def order(club: Club) -> list[Fraction]:
        return [club.values[each.key] if each.lowest_first else -club.values[each.key] for each in measures]

    placed: list[Club] = []
    for _, equals in groupby(sorted(entered, key=order), order):
        group, above = list(equals), len(placed)
        placed += [club._replace(place=above + 1, last_place=above + len(group)) for club in group]
    return placed


def _notices(standings: Standings, rules: ClubRules, cells: Mapping[int, str]) -> Iterator[Notice]:
    people = [standings.tournament.by_number[number] for number in standings.places.spans]
    if without_club := [each for each in people if each.number not in cells]:
        yield caution(NoticeKind.UNCLASSED, "clubs.no_club", heading=rules.by, names=first_of(without_club))
    if rules.at_least:
        sexes = standings.categories.register.sexes
        if unknown := [each for each in people if each.number in cells and each.number not in sexes]:
            yield caution(NoticeKind.UNCLASSED, "clubs.no_sex", names=first_of(unknown))
        yield from standings.categories.unmarked_notices()
