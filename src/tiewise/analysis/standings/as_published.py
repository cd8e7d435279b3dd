"""The standings of a ranking without games. The places and the values are the published ones."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from tiewise.analysis.settings.options import Options, assumed_in, chosen_by, regulations_in
from tiewise.analysis.settings.resolved import Settings
from tiewise.analysis.settings.setting import Origin, Setting
from tiewise.analysis.settings.stated import state
from tiewise.analysis.standings.disputes import Dispute
from tiewise.analysis.standings.notices import provisional_notices, tie_notices
from tiewise.analysis.standings.places import Places
from tiewise.analysis.standings.printed_columns import Naming, PrintedColumn, printed_columns
from tiewise.analysis.standings.printed_values import differ
from tiewise.analysis.standings.ranked import RankedEvent
from tiewise.analysis.standings.table import Standings, in_category
from tiewise.model.errors import refusal
from tiewise.model.notices import Notice, NoticeKind, caution, first_of, info, without
from tiewise.model.participant import Participant
from tiewise.model.source import with_gaps_after_ties
from tiewise.model.tournament import Tournament
from tiewise.rules.event import Event
from tiewise.rules.groups import Group, members_of
from tiewise.rules.points import POINTS
from tiewise.rules.ranking import OffBoard, Ranking, Span, end_ties, spans_of
from tiewise.wording import Message

_RUNS_NAMED = 6


def published_standings(tournament: Tournament, options: Options) -> PublishedStandings:
    """The standings of a ranking. Whatever would need its games is refused."""
    regulations, rounds = regulations_in(options), tournament.source.after_round or 0
    if assumed_in(options) or regulations.corrections or regulations.penalties:
        tournament.require_games("purpose.other_results")
    if (chosen_by(options).round or regulations.round or rounds) != rounds:
        tournament.require_games("purpose.other_round")
    stated = state(tournament, {**options, "round": None, "regulations": replace(regulations, round=None)})
    # With no games, nothing shows the system.
    system = Setting(stated.system.value if not stated.system.is_guessed else "swiss", stated.system.origin)
    event = Event(
        tournament=stated.event.tournament,
        rounds=rounds,
        round_robin=system.value == "round-robin",
        unrated=stated.event.unrated,
    )
    notices = without(stated.notices, NoticeKind.SYSTEM, NoticeKind.RULES)
    listed = stated.tiebreaks.value if stated.tiebreaks else []
    columns = printed_columns(event, stated.rules.value, listed, notices)
    is_by_list = stated.tiebreaks and any(each.naming is Naming.LIST for each in columns)
    origin = stated.tiebreaks.origin if stated.tiebreaks and is_by_list else Origin.SOURCE
    settings = Settings(
        event=event,
        rules=stated.rules,
        order=Setting([POINTS, *(each.entry for each in columns)], origin),
        system=system,
        round=None,
        unrated=stated.unrated,
        regulations=stated.regulations,
        notices=notices,
        withdrawals=None,
        excluded=stated.excluded,
    )
    return PublishedStandings(in_category(settings, options), columns)


class Ground(Enum):
    """What stands behind the order of two rows of a ranking."""

    # The points, or the first column on which they differ, favour the upper.
    VALUE = auto()
    # That value favours the lower, so something that is not printed must have decided.
    AGAINST_VALUE = auto()
    # They are level on everything that is printed.
    NOTHING_PRINTED = auto()
    # A play-off or lots that the regulations give.
    OFF_BOARD = auto()
    SHARED = auto()


class RowComparison(NamedTuple):
    """Two participants in the ranking's order, and why they stand so."""

    upper: int
    lower: int
    ground: Ground
    # The position in the list of the first entry on which they differ, if there is one. The points are at 0.
    position: int | None
    # The key of what put one above the other, or None.
    decided_by: str | None


class PublishedRanking(RankedEvent):
    """The published places, where a `RankedEvent` has computed ones."""

    def __init__(self, settings: Settings, columns: Sequence[PrintedColumn]) -> None:
        self.columns = columns
        self._published = settings.event.tournament.source.published
        super().__init__(settings)

    @cached_property
    def missing_place(self) -> int | None:
        """The first place that the count of rows calls for and nobody has, as in a part of a table."""
        places = with_gaps_after_ties(self._published.places)
        counted = spans_of(self._printed_groups)
        return next((span.first for number, span in counted.items() if places[number] != span.first), None)

    def require_every_place(self) -> None:
        """Refuse what goes by the places, where some of the top may be missing or one is plainly wrong."""
        if self.missing_place:
            raise refusal("error.ranking_part", place=self.missing_place)
        for group in self._printed_groups:
            if len(set(map(self.points_of, group))) > 1:
                raise refusal("error.ranking_one_place", place=self._published.places[group[0]])

    def points_of(self, number: int) -> Fraction:
        return self._published.points[number]

    def values_at(self, position: int, numbers: list[int]) -> list[Fraction | None]:
        return [self._values(position).get(number) for number in numbers]

    def compare(self, one: int, other: int) -> RowComparison:
        """Say why two participants stand in the order in which they do."""
        spans = self.overall.spans
        upper, lower = sorted((one, other), key=lambda number: (spans[number], self._lines[number]))
        position = next((at for at in range(len(self.order)) if differ(self._values(at), upper, lower)), None)
        if spans[upper] == spans[lower]:
            return RowComparison(upper, lower, Ground.SHARED, position, None)
        was_shared = self._published.places[upper] == self._published.places[lower]
        split = self.overall.separation(upper, lower) if was_shared else None
        if split and isinstance(split.by, OffBoard):
            return RowComparison(upper, lower, Ground.OFF_BOARD, position, split.by)
        if position is None:
            return RowComparison(upper, lower, Ground.NOTHING_PRINTED, None, None)
        if self.is_better(position, upper, lower):
            return RowComparison(upper, lower, Ground.VALUE, position, self.keys[position])
        return RowComparison(upper, lower, Ground.AGAINST_VALUE, position, None)

    def is_better(self, position: int, one: int, other: int) -> bool:
        """Whether one has the better of two different values of an entry."""
        values = self._values(position)
        return (
            differ(values, one, other) and (values[one] < values[other]) == self.order[position].lowest_first
        )

    def neighbours(self, places: Places) -> list[RowComparison]:
        """The comparison of each row with the next."""
        return [self.compare(upper, lower) for upper, lower in pairwise(places.spans)]

    def _values(self, position: int) -> Mapping[int, Fraction]:
        return self.columns[position - 1].values if position else self._published.points

    @cached_property
    def _lines(self) -> dict[int, int]:
        return {each.number: line for line, each in enumerate(self.tournament.participants)}

    @cached_property
    def _printed_groups(self) -> list[Group]:
        places = self._published.places
        in_order = sorted(places, key=lambda number: (places[number], self._lines[number]))
        return [list(group) for _, group in groupby(in_order, places.__getitem__)]

    def _rank(self) -> Ranking:
        unplaced = [[number] for number in self._lines if number not in self._published.places]
        groups, regulations = [*self._printed_groups, *unplaced], self.settings.regulations
        return end_ties(groups, regulations, {*self.settings.excluded, *members_of(unplaced)})

    def _overall_places(self) -> Places:
        regulations = self.settings.regulations
        placed = self._published.places.keys() - self.settings.excluded
        if not self.missing_place:
            return Places(self.ranking, placed)
        has_awards = regulations.categories or regulations.prizes or regulations.clubs
        if has_awards or regulations.excluded or regulations.lots or regulations.playoffs:
            self.require_every_place()
        return Places(self.ranking, placed, dict(self._printed_spans()))

    def _printed_spans(self) -> Iterator[tuple[int, Span]]:
        """Each participant's places by their printed numbers, where they do not count from the top."""
        firsts = [self._published.places[group[0]] for group in self._printed_groups]
        for group, first, following in zip(self._printed_groups, firsts, [*firsts[1:], None], strict=True):
            last = min(first + len(group), following or first + len(group)) - 1
            yield from ((number, Span(first, last)) for number in group)


class PublishedStandings(Standings):
    """A ranking without games, in the form of `Standings`."""

    recomputed = False
    ranked: PublishedRanking

    def __init__(self, settings: Settings, columns: Sequence[PrintedColumn]) -> None:
        super().__init__(settings, PublishedRanking(settings, columns))

    @cached_property
    def notices(self) -> list[Notice]:
        return [
            info(NoticeKind.RANKING, "notice.ranking", advice=self.tournament.source.advice or ""),
            *self.settings.notices,
            *self._moves_notices(),
            *self.ranked.unclassed_notices,
            *provisional_notices(self.settings.event),
            *self._order_notices(),
            *tie_notices(self.ranked, self.published),
        ]

    @cached_property
    def disputes(self) -> list[Dispute]:
        return []

    @cached_property
    def withdrawn(self) -> set[int]:
        return set()

    @property
    def excluded(self) -> list[Participant]:
        """Those whom the regulations exclude, and those to whom the ranking gives no place."""
        if self.category:
            return super().excluded
        return [each for each in self.tournament.participants if each.number not in self.places.spans]

    def places_of(self, neighbours: Sequence[RowComparison]) -> list[object]:
        """The first few runs of places that these pairs of neighbours take."""
        spans, runs = self.places.spans, list[Span]()
        for each in neighbours:
            first, last = spans[each.upper].first, spans[each.lower].last
            if runs and runs[-1].last >= first:
                first = runs.pop().first
            runs.append(Span(first, last))
        return first_of([run.label for run in runs], _RUNS_NAMED)

    def _under(self, settings: Settings) -> Standings:
        return PublishedStandings(settings, self.ranked.columns)

    def _last_deciders(self) -> dict[int, str]:
        """For each participant: the later of the two things that part them from their neighbours."""
        keys = [*self.ranked.keys, *OffBoard, None]
        last: dict[int, str | None] = dict.fromkeys(self.places.spans, POINTS.code)
        for each in self.ranked.neighbours(self.places):
            for number in (each.upper, each.lower):
                last[number] = max(last[number], each.decided_by, key=keys.index)
        return {number: key for number, key in last.items() if key}

    def _why_unplaced(self, participant: Participant) -> Message:
        if participant.number not in self.published.places:
            return Message("error.player_unplaced", name=participant)
        return super()._why_unplaced(participant)

    def _order_notices(self) -> Iterator[Notice]:
        """The places that the printed values do not explain, and a play-off that they may not include."""
        spans, neighbours = self.places.spans, self.ranked.neighbours(self.places)
        unexplained = [
            each for each in neighbours if each.ground in (Ground.AGAINST_VALUE, Ground.NOTHING_PRINTED)
        ]
        if unexplained:
            yield info(NoticeKind.SHARED, "notice.ranking_unexplained", places=self.places_of(unexplained))
        for playoff in self.settings.regulations.playoffs:
            tied = (each for each in neighbours if each.ground is not Ground.SHARED and each.position != 0)
            if any(playoff.first <= spans[each.upper].first <= playoff.last for each in tied):
                yield caution(NoticeKind.OFF_BOARD, "notice.ranking_playoff")
                return
