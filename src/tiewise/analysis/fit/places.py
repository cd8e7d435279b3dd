"""Finds the list that gives the published places: from the columns, or else from the places alone."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice, pairwise, product, takewhile
from math import lgamma, log
from typing import NamedTuple

from tiewise.analysis.fit.candidates import codes_for, editions_up_to, other_rulebooks, usual_codes
from tiewise.analysis.fit.columns import (
    ColumnFit,
    MismatchedColumn,
    RecomputedColumn,
    UncheckedColumn,
    is_no_tiebreak,
)
from tiewise.analysis.fit.matching import groups_by_points
from tiewise.model.errors import TiewiseError
from tiewise.rules.applicability import lack
from tiewise.rules.applying import Applied
from tiewise.rules.codes import parse_codes
from tiewise.rules.fide.ratings import RTNG
from tiewise.rules.field import Field
from tiewise.rules.groups import Group
from tiewise.rules.points import POINTS
from tiewise.rules.rule_set import Rules
from tiewise.rules.tiebreak import TieBreak

# Each column that is not understood triples the lists that the columns may make.
_MOST_LISTS = 30
# From places alone: chance would agree as well once in a million tries or, later in a list, in a thousand.
_BITS_FOR_THE_FIRST, _BITS_FOR_A_LATER = 20, 10


class TableTieBreak(NamedTuple):
    """A tie-break of a table's list, with the column that prints it, if one does."""

    tiebreak: TieBreak
    column: ColumnFit | None = None


class ListFromColumns(NamedTuple):
    """The list that a table with columns follows, as far as its places show.

    A column that is not understood is left out of it if the places contradict it.
    """

    # The entries by which a place may be faulted.
    binding: Sequence[TableTieBreak]
    # Where no list gives the places: the first column that is not understood, and those after it.
    uncertain: Sequence[TableTieBreak] = ()
    # Whether places are shared although a printed tie-break would part them.
    stops_early: bool = False

    @property
    def entries(self) -> list[TableTieBreak]:
        return [*self.binding, *self.uncertain]

    @property
    def is_known(self) -> bool:
        """False where the places go against every column, and nothing else is known to give them."""
        return bool(self.entries) or self.stops_early

    @property
    def unprinted(self) -> list[TieBreak]:
        return [entry.tiebreak for entry in self.entries if entry.column is None]

    def uses(self, column: ColumnFit) -> bool:
        return any(entry.column == column for entry in self.entries)


class ListFromPlaces(NamedTuple):
    """A list that no published place goes against. `bits` says how unlikely that is by chance."""

    tiebreaks: list[TieBreak]
    rules: Rules
    bits: float


def list_from_columns(field: Field, columns: Sequence[ColumnFit], *, list_is_stated: bool) -> ListFromColumns:
    """Find how the columns, and any tie-breaks that are not printed, give the published places.

    Where somebody states the list, no tie-break is added or dropped to excuse a place.
    """
    published = field.event.tournament.source.published.places
    printed = _entries_for(columns)
    if not published:
        return ListFromColumns(printed)
    places = _PublishedOrder(field, published)
    lists = _lists_of(places, columns)
    contradicting = list(places.groups_against(lists[0]))
    for entries in lists:
        if places.follow(entries, first=contradicting):
            return ListFromColumns(_with_right_values(entries))
    unprinted: list[TableTieBreak] = []
    if not list_is_stated:
        codes = {entry.tiebreak.code for entry in printed}
        unprinted = [TableTieBreak(code) for code in usual_codes(field) if code.code not in codes]
        if found := _longer_or_shorter(places, lists, unprinted, contradicting):
            return found
    understood = len(list(takewhile(_is_understood, columns)))
    return ListFromColumns(_nearest(places, printed[:understood], unprinted), uncertain=printed[understood:])


def list_from_places(
    field: Field, places: Mapping[int, int], *, any_rulebook: bool = False
) -> ListFromPlaces | None:
    """Find a list for a source that prints no tie-break values, if the places show one beyond chance."""
    by_points = _apply(Applied(field, POINTS), [sorted(places)], places)
    if by_points is None:
        return None
    tied = by_points.tied
    # A list that the due rules prescribe needs no more evidence than that no place goes against it.
    if prescribed := _prescribed_list(field, tied, places):
        return prescribed
    found = list(_built_lists(field, tied, places))
    if any_rulebook:
        for rules in other_rulebooks(field, field.rules):
            prescribed = _prescribed_list(field.under(rules), tied, places)
            if prescribed and prescribed.bits >= _BITS_FOR_THE_FIRST:
                found.append(prescribed)
    return max(found, key=lambda each: each.bits, default=None)


def places_follow(field: Field, tiebreaks: Sequence[TieBreak], places: Mapping[int, int]) -> bool:
    """Whether no published place goes against this list."""
    return _PublishedOrder(field, places).follow([TableTieBreak(tiebreak) for tiebreak in tiebreaks])


# From the columns


class _PublishedOrder:
    """The published places within each group of equal points, on which many lists are tested."""

    def __init__(self, field: Field, published: Mapping[int, int]) -> None:
        self._field = field
        self._applied: dict[TieBreak, Applied] = {}
        self._parts: dict[tuple[TieBreak, tuple[int, ...]], list[Group]] = {}
        self._places: dict[int, int] = {}
        self._groups: list[Group] = []
        last = 0
        for group in groups_by_points(field):
            last += len(group)
            # A place that the points alone rule out says nothing of the list.
            self._places |= {n: published[n] for n in group if n in published and published[n] <= last}
            if len(group) > 1:
                self._groups.append(group)
        self._groups.sort(key=len)

    def follow(self, entries: Sequence[TableTieBreak], first: Sequence[Group] = ()) -> bool:
        """Whether no place goes against the list. `first` are groups that are likely to rule it out."""
        return all(self._left_tied(entries, group) is not None for group in chain(first, self._groups))

    def groups_against(self, entries: Sequence[TableTieBreak]) -> Iterator[Group]:
        """The groups in which a place goes against the list."""
        return (group for group in self._groups if self._left_tied(entries, group) is None)

    def are_shared_after(self, entries: Sequence[TableTieBreak]) -> bool:
        """Whether the places follow the list, and those whom it leaves level share theirs."""
        for group in self._groups:
            tied = self._left_tied(entries, group)
            if tied is None or any(len(self._places_of(part)) > 1 for part in tied):
                return False
        return True

    def _left_tied(self, entries: Sequence[TableTieBreak], group: Group) -> list[Group] | None:
        """The parts of a group that the list leaves level, or None if a place goes against it."""
        tied = [group]
        for entry in entries:
            splits = [self._split(entry.tiebreak, members) for members in tied]
            if not all(map(self._in_order, splits)):
                return None
            tied = [part for parts in splits for part in parts if len(part) > 1]
        return tied

    def _split(self, tiebreak: TieBreak, members: Group) -> list[Group]:
        key = (tiebreak, tuple(members))
        if key not in self._parts:
            if tiebreak not in self._applied:
                self._applied[tiebreak] = Applied(self._field, tiebreak)
            self._parts[key] = self._applied[tiebreak].order(members).parts
        return self._parts[key]

    def _in_order(self, parts: Sequence[Group]) -> bool:
        placed = [places for places in map(self._places_of, parts) if places]
        return all(max(higher) < min(lower) for higher, lower in pairwise(placed))

    def _places_of(self, members: Group) -> set[int]:
        return {self._places[number] for number in members if number in self._places}


def _entries_for(columns: Sequence[ColumnFit]) -> list[TableTieBreak]:
    """The list that the columns make if they are taken at face value."""
    return [TableTieBreak(column.for_ranking(), column) for column in columns if not is_no_tiebreak(column)]


def _is_understood(column: ColumnFit) -> bool:
    """Whether a column is known to rank, and in which direction."""
    if isinstance(column, UncheckedColumn):
        return column.lacks_data and bool(column.claim.codes) and not column.claim.names_a_group_rule
    return True


def _lists_of(places: _PublishedOrder, columns: Sequence[ColumnFit]) -> list[list[TableTieBreak]]:
    """The lists that the columns may make, the likeliest first."""
    ways = [_ways_to_rank_by(places, columns, at) for at in range(len(columns))]
    return [list(filter(None, entries)) for entries in islice(product(*ways), _MOST_LISTS)]


def _ways_to_rank_by(
    places: _PublishedOrder, columns: Sequence[ColumnFit], at: int
) -> list[TableTieBreak | None]:
    """How a program may have ranked by one of the columns, the likeliest first. None is not at all."""
    column = columns[at]
    usual = TableTieBreak(column.for_ranking(), column)
    highest = TableTieBreak(column.as_printed(lowest_first=False), column)
    lowest = TableTieBreak(column.as_printed(lowest_first=True), column)
    if is_no_tiebreak(column):
        is_last = all(map(is_no_tiebreak, columns[at:]))
        before = _entries_for(columns[:at])
        if is_last and not places.are_shared_after(before) and places.are_shared_after([*before, highest]):
            return [highest, None]  # it parts just those whom the table parts
        return [None, highest, lowest]
    if not _is_understood(column):
        return [usual, lowest, None] if usual.tiebreak.as_published else [usual, highest, lowest, None]
    if isinstance(column, RecomputedColumn) and not column.tiebreak.orders_groups:
        # Programs rank by what they print, which may be rounded or wrong.
        return [usual, lowest if column.tiebreak.lowest_first else highest]
    return [usual, highest, lowest] if isinstance(column, MismatchedColumn) else [usual]


def _longer_or_shorter(
    places: _PublishedOrder,
    lists: Sequence[list[TableTieBreak]],
    unprinted: Sequence[TableTieBreak],
    contradicting: Sequence[Group],
) -> ListFromColumns | None:
    """Try one tie-break more than is printed; then fewer, with the places shared; then two more."""
    for entries in lists:
        for longer in _with_one_of(unprinted, entries):
            if places.follow(longer, first=contradicting):
                return ListFromColumns(_with_right_values(longer))
    likeliest = lists[0]
    for length in reversed(range(len(likeliest))):
        if places.are_shared_after(likeliest[:length]):
            return ListFromColumns(_with_right_values(likeliest[:length]), stops_early=True)
    for longer in _with_one_of(unprinted, likeliest):
        for longest in _with_one_of(unprinted, longer):
            if places.follow(longest, first=contradicting):
                return ListFromColumns(_with_right_values(longest))
    return None


def _with_one_of(
    unprinted: Sequence[TableTieBreak], entries: list[TableTieBreak]
) -> Iterator[list[TableTieBreak]]:
    """The list with one tie-break put before one of its entries. At the end it would excuse no place."""
    for entry in unprinted:
        if entry not in entries:
            yield from ([*entries[:at], entry, *entries[at:]] for at in range(len(entries)))


def _nearest(
    places: _PublishedOrder, entries: list[TableTieBreak], unprinted: Sequence[TableTieBreak]
) -> list[TableTieBreak]:
    """The list to hold the places to, where none gives them all.

    An unprinted tie-break is still likely if it explains at least two more groups, and all but one.
    """
    unexplained = len(list(places.groups_against(entries)))
    if unexplained < 2:
        return entries
    for longer in _with_one_of(unprinted, entries):
        left = len(list(islice(places.groups_against(longer), 2)))
        if left <= 1 and unexplained - left >= 2:
            return longer
    return entries


def _with_right_values(entries: Sequence[TableTieBreak]) -> list[TableTieBreak]:
    """Recompute the mismatched columns: a wrong value explains a place, but the right one decides it."""
    return [
        TableTieBreak(column.tiebreak if isinstance(column, MismatchedColumn) else tiebreak, column)
        for tiebreak, column in entries
    ]


# From the places alone


class _Explained(NamedTuple):
    """What a tie-break does for the published order: the groups that it leaves tied, and its evidence."""

    tied: list[Group]
    bits: float


def _prescribed_list(field: Field, groups: list[Group], places: Mapping[int, int]) -> ListFromPlaces | None:
    """The rulebook's own list, if it has one and no place goes against it."""
    rule_set = field.rules.rule_set
    if not rule_set.prescribes_a_list:
        return None
    tiebreaks, bits = parse_codes(rule_set.default_lists[field.event.kind]), 0.0
    for tiebreak in tiebreaks:
        if lack(field.event, field.rules, tiebreak):
            return None
        explained = _apply(Applied(field, tiebreak), groups, places)
        if explained is None:
            return None
        groups, bits = explained.tied, bits + explained.bits
    return ListFromPlaces(tiebreaks, field.rules, bits)


def _built_lists(field: Field, groups: list[Group], places: Mapping[int, int]) -> Iterator[ListFromPlaces]:
    """The lists that can be built under the due rules, and under an earlier edition where that matters."""
    # Start numbers mostly follow ratings, and an order by start number is no tie-break.
    codes = [code for code in codes_for(field, field.rules) if code.rule is not RTNG]
    # Direct encounter decides too seldom to prove itself, so it is tried as a beginning.
    encounter = next((code for code in codes if code.orders_groups), None)
    for rules in editions_up_to(field.rules):
        for first in dict.fromkeys((None, encounter)):
            built = _build_list(field.under(rules), first, codes, groups, places)
            if built is None:
                continue
            if rules == field.rules or any(code.follows_unplayed_rules for code in built.tiebreaks):
                yield built


def _build_list(
    field: Field,
    first: TieBreak | None,
    codes: list[TieBreak],
    groups: list[Group],
    places: Mapping[int, int],
) -> ListFromPlaces | None:
    """After `first`, add one by one the tie-break that explains the most of what is still tied."""
    found, bits = [], 0.0
    if first:
        explained = _apply(Applied(field, first), groups, places)
        if explained is None or not explained.bits:
            return None
        found, groups = [first], explained.tied
    entries = [Applied(field, code) for code in codes]
    while groups:
        fitting = {entry.tiebreak: each for entry in entries if (each := _apply(entry, groups, places))}
        best = max(fitting, key=lambda code: fitting[code].bits, default=None)
        if best is None or fitting[best].bits < (_BITS_FOR_A_LATER if bits else _BITS_FOR_THE_FIRST):
            break
        found.append(best)
        groups, bits = fitting[best].tied, bits + fitting[best].bits
    return ListFromPlaces(found, field.rules, bits) if bits else None


def _apply(entry: Applied, groups: list[Group], places: Mapping[int, int]) -> _Explained | None:
    """Apply one tie-break to the tied groups. The result is None if a published place goes against it."""
    tied, bits = [], 0.0
    for group in sorted(groups, key=len):
        try:
            parts = entry.order(group).parts
        except TiewiseError:
            return None
        for higher, lower in pairwise(parts):
            if max(places[number] for number in higher) >= min(places[number] for number in lower):
                return None
        # All the orders of the group, over those that keep its parts in order. lgamma(n + 1) is log(n!).
        bits += (lgamma(len(group) + 1) - sum(lgamma(len(part) + 1) for part in parts)) / log(2)
        tied += [part for part in parts if len(part) > 1]
    return _Explained(tied, round(bits, 6))
