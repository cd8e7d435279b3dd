"""A series: the stages' results of each player, added up.

A stage is worth its weight times the points of the place, the points scored, or both; plus the bonus. The
total is that of the best stages, plus any adjustment by hand. None of this is in C.07.

The totals are then made a ranking without games, so categories and prizes follow as from any standings.
"""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple, Unpack

from tiewise.analysis.combined.people import Player, Players, players_of
from tiewise.analysis.combined.sections import (
    Events,
    common_name,
    section_cautions,
    standings_of_each,
    unused_sections,
    weights_of,
)
from tiewise.analysis.prizes.prize_list import PrizeList, prizes
from tiewise.analysis.settings.options import Options, regulations_for, regulations_in
from tiewise.analysis.standings import Standings, rank
from tiewise.analysis.standings.categories import category_named
from tiewise.analysis.standings.places import with_places
from tiewise.model import arguments, limits
from tiewise.model.awards import Category, EqualPoints, SeriesRules, SeriesTie
from tiewise.model.errors import refusal
from tiewise.model.notices import Notice, NoticeKind, caution, first_of, info
from tiewise.model.participant import Columns, Participant
from tiewise.model.regulations import Ending, Regulations
from tiewise.model.results import PLAYED
from tiewise.model.source import Published, Record, Source
from tiewise.model.tournament import Tournament
from tiewise.rules.groups import Group, members_of
from tiewise.rules.ranking import Span, groups_among, spans_of

# What one tie-break of a series compares, the first difference deciding. The greater is the better.
Measure = tuple[Fraction | int, ...]


class StageResult(NamedTuple):
    """What one stage brings one player of a series.

    Attributes:
        value: What it is worth, with its weight and the bonus.
        counted: Whether it is among the best, which make the total.
        place: The place in the stage, or the first of those that are shared.
        last_place: The last of those that are shared; otherwise the same as `place`.
        points: The points scored in the stage.

    `for_place`, the points from the table of places, is internal.

    Example:
        >>> stages = tiewise.read_all("examples/season.csv")
        >>> season = tiewise.series(stages, regulations="examples/season.toml")
        >>> [stage.counted for stage in season.rows[0].stages].count(True)
        3
    """

    value: Fraction
    counted: bool
    place: int
    last_place: int
    points: Fraction
    for_place: Fraction


class SeriesRow(NamedTuple):
    """One player of a series.

    Attributes:
        place: The place, or the first of those that are shared.
        last_place: The last of those that are shared; otherwise the same as `place`.
        number: Their number in the series, which goes by the alphabet.
        name: The commonest spelling of their name.
        points: The total.
        stages: A `StageResult` for each stage, or None where they were absent.
        adjustment: What the regulations add by hand, or take away.

    `reason`, that of the adjustment, is internal.

    Example:
        >>> stages = tiewise.read_all("examples/season.csv")
        >>> season = tiewise.series(stages, regulations="examples/season.toml")
        >>> first = season.rows[0]
        >>> first.points == sum(stage.value for stage in first.stages if stage.counted)
        True
    """

    place: int
    last_place: int
    number: int
    name: str
    points: Fraction
    stages: Sequence[StageResult | None]
    adjustment: Fraction
    reason: str

    @property
    def places(self) -> str:
        return Span(self.place, self.last_place).label

    def measure(self, tie: SeriesTie) -> Measure:
        played = [each for each in self.stages if each]
        if tie is SeriesTie.EVENTS:
            return (len(played),)
        if tie is SeriesTie.PLACES:
            # Fewer stages would otherwise win on their smaller sum.
            places = [Fraction(each.place + each.last_place, 2) for each in played if each.counted]
            return len(places), -sum(places)
        values = [each.value for each in played if tie is SeriesTie.BEST or not each.counted]
        return *sorted(values, reverse=True), *[0] * (len(self.stages) - len(values))


@dataclass(frozen=True, kw_only=True)
class Series:
    """The table of a series, as `series` returns it. Iterating gives each `SeriesRow` in order of place.

    Attributes:
        rows: The rows, in order of place.
        stages: The `Standings` of each stage.
        categories: The rows of each category, by its name, with the places within it.
        similar: Pairs of names that may be one person, and are counted as two.
        prizes: A `PrizeList` if the regulations have prizes, and another for each category that is recounted.
        notices: Each `Notice` that a reader has to know beside the table.

    Its other attributes are internal.

    Example:
        >>> stages = tiewise.read_all("examples/season.csv")
        >>> season = tiewise.series(stages, regulations="examples/season.toml")
        >>> len(season.stages), list(season.categories), season.similar
        (4, ['Juniors'], [('Hadden Peter', 'Haden Peter')])
    """

    rows: list[SeriesRow]
    stages: list[Standings]
    categories: Mapping[str, list[SeriesRow]]
    prizes: list[PrizeList]
    notices: list[Notice]
    name: str
    regulations: Regulations
    # Each stage's own, which may have another table.
    stage_rules: list[SeriesRules]
    weights: list[Fraction]
    # The category within which the `rows` are, if any.
    category: str | None
    # The rows of everybody, where `rows` are those of a category.
    overall: list[SeriesRow]
    # The totals as a ranking, in which the players have their numbers.
    ranking: Tournament
    similar_players: list[tuple[Player, Player]]

    @property
    def rules(self) -> SeriesRules:
        return self.regulations.series or SeriesRules()

    @property
    def similar(self) -> list[tuple[str, str]]:
        return [(one.name, other.name) for one, other in self.similar_players]

    def __iter__(self) -> Iterator[SeriesRow]:
        return iter(self.rows)

    def separation(self, one: SeriesRow, other: SeriesRow) -> SeriesTie | None:
        """The first tie-break on which two with the same total differ, if any."""
        return next((tie for tie in self.rules.ties if one.measure(tie) != other.measure(tie)), None)


def series(stages: Events, **options: Unpack[Options]) -> Series:
    """Add up the stages of a series, as `[series]` in the regulations says.

    Without that section, the total is the sum of the points scored. Players are joined by their ids and by
    identical names, and near names are only listed.

    Args:
        stages: The tournaments in order, such as `read_all` returns. A ranking without games will do. Ready
            `Standings` keep any table of places that they were ranked with.
        options: As for `rank`, and each stage is ranked with them. `category` gives the table of one.

    Returns:
        The `Series`.

    Raises:
        TiewiseError: A stage cannot be ranked or has not begun, the weights are too few, `[[person]]` joins
            two who played in one stage, or a ruling stands outside a `[[section]]`.

    Example:
        >>> stages = tiewise.read_all("examples/season.csv")
        >>> season = tiewise.series(stages, regulations="examples/season.toml")
        >>> [row.place for row in season.rows[:3]]
        [1, 2, 3]
    """
    regulations, asked = regulations_in(options), options.get("category")
    options = {**options, "regulations": regulations, "category": None}
    ranked = standings_of_each(stages, options, are_stages=True)
    for stage in ranked:
        stage.ranked.require_every_place()
    if len({each.tournament.is_team_event for each in ranked}) > 1:
        raise refusal("error.series_mixed")
    rules = regulations.series or SeriesRules()
    stated = [
        each.settings.regulations.series or regulations_for(each.tournament, options).series or rules
        for each in ranked
    ]
    # These are about the stages together.
    stage_rules = [replace(each, best=rules.best, weights=rules.weights, ties=rules.ties) for each in stated]
    scoring = _Scoring(
        ranked,
        stage_rules,
        weights_of(rules.weights, len(ranked), ("series", "weights"), may_be_more=True),
        rules,
    )
    found = players_of([_present(each) for each in ranked], regulations.people)
    limits.PARTICIPANTS.check(len(found.everybody))
    players = dict(enumerate(sorted(found.everybody, key=lambda each: each.name.casefold()), 1))
    if not players:
        raise refusal("error.series_not_started")
    rows, name = scoring.rows_of(players), common_name(ranked, regulations)
    ranking = _as_a_ranking(name, rows, players)
    awards = _Awards(scoring, players, rows, ranking, regulations)
    category = None
    if asked is not None:
        category = category_named(regulations.categories, arguments.instance("category", asked, str)).name
    return Series(
        rows=awards.categories[category] if category else rows,
        stages=ranked,
        categories=awards.categories,
        prizes=awards.prize_lists,
        notices=[
            *section_cautions(ranked),
            *_notices(found, regulations, ranked),
            *([caution(NoticeKind.RULING, "series.only_in_common")] if stage_rules != stated else []),
            *awards.notices,
        ],
        name=name,
        regulations=regulations,
        stage_rules=scoring.stage_rules,
        weights=scoring.weights,
        category=category,
        overall=rows,
        ranking=ranking,
        similar_players=found.similar,
    )


def _present(stage: Standings) -> list[Participant]:
    """Those who have a place in a stage, less any who were only listed: with no game and no point."""
    people, points_of = stage.tournament.by_number, stage.ranked.points_of
    return [
        people[number]
        for number in stage.places.spans
        if not stage.recomputed
        or any(each.outcome in PLAYED for each in people[number].rounds)
        or points_of(number)
    ]


def _notices(found: Players, regulations: Regulations, stages: Sequence[Standings]) -> Iterator[Notice]:
    if regulations.series is None:
        yield caution(NoticeKind.DEFAULT_LIST, "series.assumed_rules")
    elif len(regulations.series.weights) > len(stages):
        yield info(
            NoticeKind.PROVISIONAL,
            "series.stages_to_come",
            count=len(stages),
            of=len(regulations.series.weights),
        )
    if unused := unused_sections(regulations, (each.tournament for each in stages)):
        yield caution(NoticeKind.RULING, "series.section_unused", names=first_of(unused))
    if found.unlike:
        yield caution(NoticeKind.READING, "series.joined_by_id", names=first_of(found.unlike))
    if found.similar:
        yield caution(NoticeKind.READING, "series.similar", count=len(found.similar))
    if found.unknown:
        yield caution(NoticeKind.READING, "series.unknown_names", names=first_of(found.unknown))


class _Scoring(NamedTuple):
    """The stages with what each is worth."""

    stages: Sequence[Standings]
    stage_rules: list[SeriesRules]
    weights: list[Fraction]
    rules: SeriesRules

    def rows_of(self, players: Mapping[int, Player]) -> list[SeriesRow]:
        """The table of these players. The places of each stage are counted among them."""
        results = []
        for at in range(len(self.stages)):
            present = {player.stages[at].number for player in players.values() if at in player.stages}
            results.append(self._results_of(at, present))
        rows = []
        for number, player in players.items():
            own = {at: results[at][participant.number] for at, participant in player.stages.items()}
            rows.append(self._row(number, player, own))
        return _placed(rows, self.rules.ties)

    def _results_of(self, at: int, present: Container[int]) -> dict[int, StageResult]:
        stage, rules = self.stages[at], self.stage_rules[at]
        results: dict[int, StageResult] = {}
        places = groups_among(stage.places.groups, present)
        spans, points_of = spans_of(places), stage.ranked.points_of
        for points, level in groupby(places, lambda place: points_of(place[0])):
            groups: list[Group] = list(level)
            for group in groups if rules.equal_points is EqualPoints.TIEBREAK else [members_of(groups)]:
                for_place = _from_the_table(rules, Span(spans[group[0]].first, spans[group[-1]].last))
                value = (
                    self.weights[at] * (for_place + points if rules.adds_game_points else for_place)
                    + rules.bonus
                )
                for number in group:
                    results[number] = StageResult(
                        value=value,
                        counted=True,
                        place=spans[number].first,
                        last_place=spans[number].last,
                        points=points,
                        for_place=for_place,
                    )
        return results

    def _row(self, number: int, player: Player, results: dict[int, StageResult]) -> SeriesRow:
        """Add up a player's best stages. Of two that are worth the same, the better place counts."""
        best = self.rules.best
        if best and len(results) > best:
            in_order = sorted(
                results, key=lambda at: (-results[at].value, results[at].place + results[at].last_place, at)
            )
            results |= {at: results[at]._replace(counted=False) for at in in_order[best:]}
        adjustment, reason = (
            (player.stated.adjustment, player.stated.reason) if player.stated else (Fraction(0), "")
        )
        total = sum((each.value for each in results.values() if each.counted), adjustment)
        stages = [results.get(at) for at in range(len(self.stages))]
        return SeriesRow(
            place=0,
            last_place=0,
            number=number,
            name=player.name,
            points=total,
            stages=stages,
            adjustment=adjustment,
            reason=reason,
        )


def _from_the_table(rules: SeriesRules, places: Span) -> Fraction:
    """What each gets of those who are treated alike on these places."""
    count = 1 if rules.equal_points is EqualPoints.SAME else places.last - places.first + 1
    listed = rules.table[places.first - 1 : places.first - 1 + count]
    if not listed:
        return rules.rest
    return (sum(listed, Fraction(0)) + rules.rest * (count - len(listed))) / count


def _placed(rows: Sequence[SeriesRow], ties: Sequence[SeriesTie]) -> list[SeriesRow]:
    """The rows in order, with their places. Those that are equal on everything share one."""

    def merit(row: SeriesRow) -> tuple[Fraction, list[Measure]]:
        return row.points, [row.measure(tie) for tie in ties]

    placed = with_places(sorted(rows, key=merit, reverse=True), merit)
    return [row._replace(place=span.first, last_place=span.last) for row, span in placed]


# Categories and prizes


def _as_a_ranking(name: str, rows: Sequence[SeriesRow], players: Mapping[int, Player]) -> Tournament:
    """The totals as a published ranking. Each player has the latest that any stage says of them."""
    participants = []
    for row in rows:
        stages = [participant for _, participant in sorted(players[row.number].stages.items(), reverse=True)]
        latest = {
            key: next((value for each in stages if (value := getattr(each, key))), getattr(stages[0], key))
            for key in ("rating", "title", "federation", "sex", "born")
        }
        cells = {heading: cell for each in reversed(stages) for heading, cell in each.columns.items()}
        participants.append(Participant(row.number, row.name, columns=Columns(cells), **latest))
    published = Published({row.number: row.points for row in rows}, {row.number: row.place for row in rows})
    return Tournament(
        participants,
        name=name,
        rounds_known=False,
        numbers_known=False,
        record=Record.RANKING,
        source=Source(published=published),
        from_a_reader=True,
    )


class _Awards:
    """The categories and the prizes of a series."""

    def __init__(
        self,
        scoring: _Scoring,
        players: Mapping[int, Player],
        rows: list[SeriesRow],
        ranking: Tournament,
        stated: Regulations,
    ) -> None:
        self.categories: dict[str, list[SeriesRow]] = {}
        self.prize_lists: list[PrizeList] = []
        self.notices: list[Notice] = []
        if not (stated.categories or stated.has_prizes):
            return
        # A category that is recounted has an order of its own, and so a prize list of its own.
        by_overall = [replace(each, prizes=()) if each.recount else each for each in stated.categories]
        self._regulations = Regulations(
            ties=Ending.SHARED, unrated=stated.unrated, prizes=stated.prizes, event=stated.event
        )
        overall = rank(ranking, regulations=replace(self._regulations, categories=by_overall))
        if overall.settings.regulations.has_prizes:
            self.prize_lists.append(_prizes_of(overall))
        for category in stated.categories:
            members = overall.categories.by_name[category.name].members
            if category.recount:
                own = scoring.rows_of({number: players[number] for number in players if number in members})
                if own and category.prizes:
                    self.prize_lists.append(
                        self._of_its_own(category, _as_a_ranking(ranking.name, own, players))
                    )
            else:
                own = _placed([row for row in rows if row.number in members], scoring.rules.ties)
            self.categories[category.name] = own
        self.notices = overall.categories.unclassed_notices(overall.categories.by_name)

    def _of_its_own(self, category: Category, members: Tournament) -> PrizeList:
        alone = Category(name=category.name, prizes=category.prizes, sharing=category.sharing, together=True)
        rules = self._regulations.prizes and replace(self._regulations.prizes, places=())
        return _prizes_of(
            rank(members, regulations=replace(self._regulations, prizes=rules, categories=[alone]))
        )


def _prizes_of(totals: Standings) -> PrizeList:
    """The prize list, without what would only be said of a ranking that somebody has published."""
    prize_list = prizes(totals)
    kept = (NoticeKind.PRIZES, NoticeKind.WITHDRAWAL)
    return replace(prize_list, notices=[each for each in prize_list.notices if each.kind in kept])
