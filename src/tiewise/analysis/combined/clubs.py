"""A table of clubs or schools, from their members' results in an individual event, or in all its sections.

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
from typing import NamedTuple, Unpack, cast

from tiewise.analysis.combined.sections import (
    Events,
    common_name,
    section_cautions,
    standings_of_each,
    weights_of,
)
from tiewise.analysis.combined.spellings import near_pairs
from tiewise.analysis.prizes.prize_list import rounded_keeping_total
from tiewise.analysis.settings.options import Options, regulations_in
from tiewise.analysis.standings import Standing, Standings, standings_of
from tiewise.analysis.standings.places import with_places
from tiewise.model import arguments, limits
from tiewise.model.awards import CENT, ClubRules, ClubScore, ClubTies, Prize
from tiewise.model.editions import Edition
from tiewise.model.errors import refusal
from tiewise.model.key_errors import KeyErrors, about
from tiewise.model.notices import Notice, NoticeKind, caution, first_of, info
from tiewise.model.participant import Participant, Sex
from tiewise.model.tournament import Tournament
from tiewise.readers.text import name_key
from tiewise.readers.vocabulary.headings import CLUB_HEADING, Role, role_of
from tiewise.wording import Message, Name

# How many members count where nobody says.
_USUAL_BEST, _US_BEST = 3, 4
_OF_ONE_PERSON = (Role.SEX, Role.AGE_AND_SEX, Role.BORN, Role.RATING, Role.TITLE, Role.RANK, Role.NUMBER)


class Member(NamedTuple):
    """A participant who has a club. `section` counts from 0, and `points` have that section's weight."""

    section: int
    participant: Participant
    row: Standing
    points: Fraction
    sex: Sex | None

    @property
    def place(self) -> Fraction:
        """The place that goes into a sum of places. A shared one counts as the mean of its places."""
        return Fraction(self.row.place + self.row.last_place, 2)


class Squad(NamedTuple):
    """A club's members: those who count, the best first, and the others."""

    counted: list[Member]
    reserves: list[Member]


class ClubMeasure(NamedTuple):
    """One of the numbers that clubs are compared on, worked out from those who count."""

    # Its name in JSON and in `Club.values`.
    key: str
    name: Message
    of: Callable[[Sequence[Member]], Fraction]
    lowest_first: bool = False


class Club(NamedTuple):
    """One row of the table of clubs.

    Attributes:
        place: The place, or the first of those that are shared.
        last_place: The last of those that are shared; otherwise the same as `place`.
        name: The commonest spelling of the club's name.
        points: The sum of the points of those who count.
        members: The numbers of those who count, the best first. Each is a number within its own section.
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
        standings: The `Standings` of their members; over several sections, those of the first.
        sections: The `Standings` of each section.
        prizes: By a club's name, what it wins, as an `amount` and an `item`.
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
    sections: list[Standings]
    prizes: Mapping[str, Prize]
    notices: list[Notice]
    # By the club's name.
    squads: Mapping[str, Squad]
    # Of the whole event, where it has several sections.
    name: str

    @property
    def standings(self) -> Standings:
        return self.sections[0]

    @property
    def tie_measures(self) -> list[ClubMeasure]:
        """The measures that come after the score, and break its ties."""
        return self.measures[len(_score_measures(self.rules)) :]

    def separation(self, one: Club, other: Club) -> ClubMeasure | None:
        """The first measure on which two clubs differ, or None if they share a place."""
        return next((each for each in self.measures if one.values[each.key] != other.values[each.key]), None)


def clubs(
    tournament: Tournament | Standings | Events,
    *,
    by: str | None = None,
    best: int | None = None,
    **options: Unpack[Options],
) -> ClubTable:
    """Rank clubs or schools by the results of their best members in an individual event.

    Args:
        tournament: A `Tournament`, or `Standings` that are already ranked; or a list of either, for one
            table over the sections of an event.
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
    if isinstance(tournament, list | tuple):
        sections = standings_of_each(tournament, options)
    else:
        sections = [standings_of(cast("Tournament | Standings", tournament), options)]
    for section in sections:
        if section.tournament.is_team_event:
            raise refusal("error.clubs_teams")
        section.ranked.require_every_place()
    is_over_sections = isinstance(tournament, list | tuple) and options.get("regulations") is not None
    common = regulations_in(options) if is_over_sections else sections[0].settings.regulations
    stated = common.clubs or ClubRules()
    rules = _settled(sections, stated, by, best)
    measures, by_club = _measures(sections, rules), _by_club(sections, rules)
    squads = {
        name: _squad(rules, members) for name, members in by_club.items() if len(members) >= rules.minimum
    }
    in_order = _placed([_club(rules, measures, name, squad) for name, squad in squads.items()], measures)
    notices = list(_notices(sections, rules, by_club))
    if best is None and stated.best is None:
        notices.insert(0, caution(NoticeKind.DEFAULT_LIST, "clubs.assumed_best", best=rules.best))
    if any(each.settings.regulations.clubs not in (None, common.clubs) for each in sections):
        notices.append(caution(NoticeKind.RULING, "clubs.only_in_common"))
    won, prize_notices = _prizes(in_order, rules.prizes)
    return ClubTable(
        clubs=in_order,
        rules=rules,
        measures=measures,
        sections=sections,
        prizes=won,
        notices=[
            *notices,
            *prize_notices,
            *(section_cautions(sections) if sections[1:] else sections[0].notices),
        ],
        squads=squads,
        name=common_name(sections, common),
    )


def _settled(sections: Sequence[Standings], stated: ClubRules, by: str | None, best: int | None) -> ClubRules:
    """The rules with every gap filled: by the arguments, then the regulations, then the defaults."""
    is_us = sections[0].rules is Edition.US_CHESS
    if best is not None and (best := arguments.whole_number("best", best)) < 1:
        raise arguments.unexpected(
            "best", best, Message("expected.whole", least=1, most=limits.PARTICIPANTS.most)
        )
    best = best or stated.best or (_US_BEST if is_us else _USUAL_BEST)
    errors = KeyErrors()
    if sum(stated.at_least.values()) > best:
        error = refusal("error.quota", quota=sum(stated.at_least.values()), best=best)
        errors.errors.append(about(("clubs", "at_least"), error))
    if stated.weights and stated.score is ClubScore.PLACES:
        errors.errors.append(about(("clubs", "weights"), refusal("error.weights_of_places")))
    by = stated.by if by is None else arguments.instance("by", by, str)
    with errors.of("clubs", "by"):
        by = _club_column(sections, by)
    errors.refuse_if_any()
    ties = stated.ties or (ClubTies.TIEBREAKS if is_us else ClubTies.PLACES)
    return replace(stated, by=by, best=best, ties=ties)


def _club_column(sections: Sequence[Standings], asked: str | None) -> str:
    """The heading that is asked for, or else the only one that is a club's. Its column must be filled."""
    registers = [each.categories.register for each in sections]
    headings = {name_key(heading): heading for each in reversed(registers) for heading in each.headings}
    likely = [asked] if asked else list(filter(CLUB_HEADING.search, headings.values()))
    possible = list(dict.fromkeys(heading for each in sections for heading in club_headings(each))) or None
    if len(likely) != 1:
        found = Message(
            "clubs.columns" if likely or possible else "clubs.no_column", headings=likely or possible
        )
        raise about(("clubs", "by"), refusal("error.which_club_column", found=found))
    if not any(each.column(likely[0]) for each in registers):
        raise about(("clubs", "by"), refusal("error.club_column", heading=likely[0], headings=possible))
    return likely[0]


def club_headings(standings: Standings) -> list[str]:
    """The columns that could name clubs: not the sex, a rating or a year, nor ids, which no two share."""
    register = standings.categories.register

    def could_name_clubs(heading: str) -> bool:
        cells = register.column(heading).values()
        has_groups = len(set(cells)) < len(cells)
        return bool(CLUB_HEADING.search(heading)) or (has_groups and role_of(heading) not in _OF_ONE_PERSON)

    return list(filter(could_name_clubs, register.headings))


def _by_club(sections: Sequence[Standings], rules: ClubRules) -> dict[str, list[Member]]:
    """Each club's members by its name, the best first.

    Spellings that differ in letter case, spaces or «№» are one club, under the commonest of them.
    """
    weights = weights_of(
        rules.weights if sections[1:] else (), len(sections), ("clubs", "weights"), may_be_more=False
    )
    # Where only the women are marked, a section without any has no marks at all.
    marks = {each.sex for section in sections for each in section.tournament.participants}
    unmarked: Sex | None = "m" if marks == {"f", None} else None
    members: dict[str, list[Member]] = defaultdict(list)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for at, section in enumerate(sections):
        register, people = section.categories.register, section.tournament.by_number
        cells = register.column(rules.by or "")
        for row in section:
            if row.number in cells:
                key, sex = (
                    name_key(cells[row.number]).replace("№", "").replace(" ", ""),
                    register.sexes.get(row.number),
                )
                members[key].append(
                    Member(at, people[row.number], row, row.points * weights[at], sex or unmarked)
                )
                spellings[key][cells[row.number]] += 1
    if sections[1:]:
        for own in members.values():
            own.sort(key=lambda each: (0 if rules.score is ClubScore.PLACES else -each.points, each.place))
    return {spellings[key].most_common(1)[0][0]: own for key, own in members.items()}


def _squad(rules: ClubRules, members: Sequence[Member]) -> Squad:
    """Choose who counts. The quota is filled first, and its seat for one sex cannot go to the other."""
    chosen: set[int] = set()
    for sex, least in rules.at_least.items():
        chosen.update([at for at, each in enumerate(members) if each.sex == sex][:least])
    free_seats = (rules.best or 0) - sum(rules.at_least.values())
    chosen.update([at for at in range(len(members)) if at not in chosen][:free_seats])
    return Squad(
        counted=[each for at, each in enumerate(members) if at in chosen],
        reserves=[each for at, each in enumerate(members) if at not in chosen],
    )


def _club(rules: ClubRules, measures: Sequence[ClubMeasure], name: str, squad: Squad) -> Club:
    """Measure a club. `_placed` fills in its place."""
    seated = Counter(each.sex for each in squad.counted)
    return Club(
        place=0,
        last_place=0,
        name=name,
        points=_points(squad.counted),
        members=[each.row.number for each in squad.counted],
        reserves=[each.row.number for each in squad.reserves],
        unfilled={sex: least - seated[sex] for sex, least in rules.at_least.items() if seated[sex] < least},
        values={measure.key: measure.of(squad.counted) for measure in measures},
    )


def _placed(entered: Sequence[Club], measures: Sequence[ClubMeasure]) -> list[Club]:
    """The clubs in order, with their places. Those that are equal on every measure share one."""

    def order(club: Club) -> list[Fraction]:
        return [club.values[each.key] if each.lowest_first else -club.values[each.key] for each in measures]

    placed = with_places(sorted(entered, key=order), order)
    return [club._replace(place=span.first, last_place=span.last) for club, span in placed]


def _prizes(in_order: Sequence[Club], listed: Sequence[Prize]) -> tuple[dict[str, Prize], list[Notice]]:
    """The prizes by place. Clubs that share a place split its money, and its items wait for a decision."""
    won, notices = {}, []
    for (first, last), sharing in groupby(in_order, lambda club: (club.place, club.last_place)):
        names, own = [club.name for club in sharing], listed[first - 1 : last]
        items = [prize.item for prize in own if prize.item]
        amounts = rounded_keeping_total(
            [sum((prize.amount for prize in own), Fraction(0)) / len(names)] * len(names), CENT
        )
        for name, amount in zip(names, amounts, strict=True):
            if any(prize := Prize(amount, items[0] if items and first == last else "")):
                won[name] = prize
        if items and first < last:
            notices.append(caution(NoticeKind.PRIZES, "clubs.item_shared", names=names, items=items))
    return won, notices


def _notices(
    sections: Sequence[Standings], rules: ClubRules, by_club: Mapping[str, Sequence[Member]]
) -> Iterator[Notice]:
    """Cautions about those whom the source gives no club or no sex, small clubs, and near spellings."""
    members = [each for own in by_club.values() for each in own]
    entered = {(each.section, each.row.number) for each in members}
    without_club = [
        section.tournament.by_number[number]
        for at, section in enumerate(sections)
        for number in section.places.spans
        if (at, number) not in entered
    ]
    if without_club:
        yield caution(NoticeKind.UNCLASSED, "clubs.no_club", heading=rules.by, names=first_of(without_club))
    if rules.at_least:
        members.sort(key=lambda each: (each.section, each.place))
        if unknown := [each.participant for each in members if not each.sex]:
            yield caution(NoticeKind.UNCLASSED, "clubs.no_sex", names=first_of(unknown))
        if unmarked := [each.participant for each in members if each.sex and not each.participant.sex]:
            yield info(NoticeKind.UNCLASSED, "notice.unmarked", names=first_of(unmarked))
    if small := [name for name, own in by_club.items() if len(own) < rules.minimum]:
        yield caution(NoticeKind.UNCLASSED, "clubs.too_small", minimum=rules.minimum, names=first_of(small))
    names = list(by_club)
    near = near_pairs([re.findall(r"[^\W\d_]+|[0-9]+", name_key(name)) for name in names])
    if pairs := [Message("clubs.pair", one=names[one], other=names[other]) for one, other in sorted(near)]:
        yield caution(NoticeKind.READING, "clubs.similar", pairs=first_of(pairs))


# What clubs are compared on


def _measures(sections: Sequence[Standings], rules: ClubRules) -> list[ClubMeasure]:
    """What clubs are compared on, in order: the score, and then what breaks ties."""
    measures = _score_measures(rules)
    if rules.ties is ClubTies.PLACES:
        if rules.score is not ClubScore.PLACES:
            measures += _place_measures()
        measures.append(ClubMeasure("best_place", Name("measure.best_place"), _best_place, lowest_first=True))
    elif rules.ties is ClubTies.TIEBREAKS:
        measures += [
            _sum_of(sections[0], key)
            for key, tiebreak in sections[0].columns.items()
            if not tiebreak.orders_groups and all(key in each.columns for each in sections)
        ]
    return measures


def _score_measures(rules: ClubRules) -> list[ClubMeasure]:
    if rules.score is ClubScore.PLACES:
        return _place_measures()
    return [ClubMeasure("points", Name("measure.points"), _points)]


def _place_measures() -> list[ClubMeasure]:
    """The sum of places, after the number who count: fewer would otherwise win on their smaller sum."""
    return [
        ClubMeasure("counted", Name("measure.counted"), lambda members: Fraction(len(members))),
        ClubMeasure("places", Name("measure.places"), _sum_of_places, lowest_first=True),
    ]


def _sum_of(standings: Standings, key: str) -> ClubMeasure:
    """The measure that adds up the members' values of one tie-break."""

    def total(members: Sequence[Member]) -> Fraction:
        return sum((each.row.values[key] or Fraction(0) for each in members), Fraction(0))

    tiebreak = standings.columns[key]
    return ClubMeasure(key, Name("measure.sum", tiebreak=tiebreak), total, tiebreak.lowest_first)


def _points(members: Sequence[Member]) -> Fraction:
    return sum((each.points for each in members), Fraction(0))


def _sum_of_places(members: Sequence[Member]) -> Fraction:
    return sum((each.place for each in members), Fraction(0))


def _best_place(members: Sequence[Member]) -> Fraction:
    return min((each.place for each in members), default=Fraction(0))
