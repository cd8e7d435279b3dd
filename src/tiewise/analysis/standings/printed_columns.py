"""The tie-break columns of a ranking without games: which count, their names, and which way they run.

With no games, values cannot show what a column is. A legend or a heading names it. Failing that, the user's
list does, in its order and only as far as the values could be those of its entries.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from fractions import Fraction
from itertools import pairwise, permutations
from typing import NamedTuple

from tiewise.analysis.fit.claims import read_caption
from tiewise.analysis.standings.printed_values import (
    WINS,
    could_be,
    differ,
    exceeding,
    has_large_numbers,
    is_only_for_ties,
    never_exceeds,
    usually,
)
from tiewise.model.notices import Notice, NoticeKind, caution, info
from tiewise.model.source import Published, PublishedColumn
from tiewise.rules.applicability import for_event
from tiewise.rules.definition import Needs
from tiewise.rules.event import Event
from tiewise.rules.fide.berger import SB
from tiewise.rules.fide.buchholz import BH
from tiewise.rules.fide.ratings import ARO
from tiewise.rules.points import POINTS
from tiewise.rules.rule_set import Rules
from tiewise.rules.tiebreak import TieBreak, headed_column, published_column

# In judging a column, a pair that it puts the wrong way round weighs as so many that it explains.
_WEIGHT_OF_AN_EXCEPTION = 4
_PAIRS_BEYOND_CHANCE = 6
# Less is better in any column that says so this often, and never the opposite.
_PAIRS_THAT_SHOW_A_DIRECTION = 4

# Neighbours in the ranking, the upper first.
_Pairs = Sequence[tuple[int, int]]


class Naming(Enum):
    """Who says what a column is."""

    TABLE = auto()
    LIST = auto()
    NOBODY = auto()


class PrintedColumn(NamedTuple):
    """One column of a ranking that bears on its order."""

    column: PublishedColumn
    # The entry that stands for it in the list: under the code of its meaning, or else under its heading.
    entry: TieBreak
    # What it is said to be, or None. A caption that hides the options is not `is_exact`.
    meaning: TieBreak | None
    naming: Naming
    is_exact: bool
    # Where it has no meaning: what a column with such values usually is.
    usually: TieBreak | None

    @property
    def header(self) -> str:
        return self.column.header

    @property
    def values(self) -> Mapping[int, Fraction]:
        return self.column.values


class _Said(NamedTuple):
    """A column with what is said of it."""

    column: PublishedColumn
    meaning: TieBreak | None
    naming: Naming
    is_exact: bool


class _Tally(NamedTuple):
    """Of the neighbours whom a column parts: how often the upper has more, and how often less."""

    more: int
    less: int
    # Of the latter, those whose values could be their places within the tie.
    as_places: int


class _Followed(NamedTuple):
    """How well some columns explain the order, and for each of them whether less is better."""

    score: int
    lowest_first: list[bool]


def printed_columns(
    event: Event, rules: Rules, listed: Sequence[TieBreak], notices: list[Notice]
) -> list[PrintedColumn]:
    """The ranking's columns that count, in their order. `listed` is the user's list."""
    published = event.tournament.source.published
    in_order = sorted(published.places, key=published.places.__getitem__)
    level = [
        (upper, lower)
        for upper, lower in pairwise(in_order)
        if published.points[upper] == published.points[lower]
        and published.places[upper] < published.places[lower]
    ]
    all_said = [_by_caption(event, rules, column) for column in published.columns]
    counting = _those_that_count(all_said, level, published)
    lowest_first = _follow(counting, level, published).lowest_first
    set_aside = [each.column.header for each in all_said if each not in counting]
    if set_aside:
        notices.append(info(NoticeKind.READING, "notice.other_columns", headers=set_aside))
    entries = [entry for each in listed if (entry := for_event(event, each)) != POINTS]
    named = _by_list(counting, entries, published, notices) if entries else counting
    return [
        _printed(each, named, published, is_lowest)
        for each, is_lowest in zip(named, lowest_first, strict=True)
    ]


def _printed(
    said: _Said, all_said: Sequence[_Said], published: Published, lowest_first: bool
) -> PrintedColumn:
    column, meaning = said.column, said.meaning
    codes = [each.meaning.code for each in all_said if each.meaning]
    # Two columns that are both called Buchholz are told apart only by their headings.
    if meaning and codes.count(meaning.code) == 1:
        is_reversed = lowest_first != meaning.modifiers.reverse
        entry = published_column(column.header, column.values, meaning, lowest_first=is_reversed)
    else:
        entry = headed_column(column.header, lowest_first=lowest_first)
    guess = None if meaning else usually(column, published)
    return PrintedColumn(column, entry, meaning, said.naming, said.is_exact, guess)


# Which columns count, and which way


def _by_caption(event: Event, rules: Rules, column: PublishedColumn) -> _Said:
    codes, states_options = read_caption(event, column, rules)
    if not codes or codes[0] == POINTS:
        return _Said(column, None, Naming.NOBODY, is_exact=False)
    return _Said(column, codes[0], Naming.TABLE, is_exact=states_options and len(codes) == 1)


def _is_surely_a_tiebreak(said: _Said) -> bool:
    """Whether it is headed as one. A performance or a mean rating is often printed only for interest."""
    if not said.column.is_headed_by_name and (
        said.column.legend is None or said.column.legend.text != said.column.header
    ):
        return True
    if said.meaning is None:
        return said.column.is_the_programs_own and not has_large_numbers(said.column)
    return Needs.RATINGS not in said.meaning.rule.needs


def _those_that_count(all_said: Sequence[_Said], level: _Pairs, published: Published) -> list[_Said]:
    """The columns that are surely tie-breaks, with any other that explains places which those do not."""
    counting = list(filter(_is_surely_a_tiebreak, all_said))
    for said in all_said:
        if said not in counting:
            with_it = [each for each in all_said if each in counting or each is said]
            gain = _follow(with_it, level, published).score - _follow(counting, level, published).score
            if gain >= _gain_needed(said) or _is_a_mean_rating_in_order(said, with_it, level):
                counting = with_it
    return counting


def _is_a_mean_rating_in_order(said: _Said, columns: Sequence[_Said], level: _Pairs) -> bool:
    """Whether it is ARO and decides some place rightly and none wrongly, though a later column would too."""
    if said.meaning is None or said.meaning.rule is not ARO:
        return False
    for earlier in columns[: columns.index(said)]:
        level = [pair for pair in level if not differ(earlier.column.values, *pair)]
    tally = _tally(said.column.values, level)
    return tally.more > 0 and not tally.less


def _gain_needed(said: _Said) -> int:
    """Whole numbers under an unknown heading may be ages or years, which agree with a few pairs by chance."""
    has_fractions = any(value.denominator > 1 for value in said.column.values.values())
    return 1 if said.meaning or has_fractions else _PAIRS_BEYOND_CHANCE


def _follow(columns: Sequence[_Said], level: _Pairs, published: Published) -> _Followed:
    """Apply the columns in turn to the neighbours who are still level."""
    score, directions = 0, []
    for said in columns:
        tally = _tally(said.column.values, level)
        lowest_first = _is_lowest_first(said, tally, published)
        agreeing, others = (tally.less, tally.more) if lowest_first else (tally.more, tally.less)
        score += agreeing - _WEIGHT_OF_AN_EXCEPTION * others
        directions.append(lowest_first)
        level = [pair for pair in level if not differ(said.column.values, *pair)]
    return _Followed(score, directions)


def _tally(values: Mapping[int, Fraction], level: _Pairs) -> _Tally:
    parted = [(values[upper], values[lower]) for upper, lower in level if differ(values, upper, lower)]
    less = [(upper, lower) for upper, lower in parted if upper < lower]
    as_places = sum(upper >= 1 and upper.denominator == lower.denominator == 1 for upper, lower in less)
    return _Tally(len(parted) - len(less), len(less), as_places)


def _is_lowest_first(said: _Said, tally: _Tally, published: Published) -> bool:
    """Whether less is better. Programs print direct encounter as points, or as the place within the tie."""
    if said.meaning and not said.meaning.orders_groups:
        return said.meaning.lowest_first
    if tally.less >= _PAIRS_THAT_SHOW_A_DIRECTION and not tally.more:
        return True
    may_be_places = said.meaning is not None or is_only_for_ties(said.column, published)
    return may_be_places and tally.as_places > tally.more


# The user's list


def _by_list(
    columns: Sequence[_Said], listed: Sequence[TieBreak], published: Published, notices: list[Notice]
) -> Sequence[_Said]:
    """The columns with the list's names, if all of them fit it; or else as they are, with a notice."""
    named = list(_in_order_of(columns, listed, published))
    if len(named) < min(len(columns), sum(not each.orders_groups for each in listed)) or _contradict(named):
        notices.append(caution(NoticeKind.LIST, "notice.list_does_not_fit", tiebreaks=list(listed)))
        return columns
    printed = {each.meaning.code for each in named if each.meaning}
    if unprinted := [each for each in listed if each.code not in printed]:
        notices.append(info(NoticeKind.LIST, "notice.list_unprinted", tiebreaks=unprinted))
    return [*named, *columns[len(named) :]]


def _in_order_of(
    columns: Sequence[_Said], listed: Sequence[TieBreak], published: Published
) -> Iterator[_Said]:
    """Each column with the next entry of the list, up to the first that does not fit.

    Direct encounter and its like often go unprinted, so they may be passed over.
    """
    remaining = list(listed)
    for said in columns:
        while remaining and remaining[0].orders_groups and not _fits(said, remaining[0], published):
            remaining.pop(0)
        if not remaining or not _fits(said, remaining[0], published):
            return
        entry = remaining.pop(0)
        yield said if said.is_exact else _Said(said.column, entry, Naming.LIST, is_exact=True)


def _fits(said: _Said, entry: TieBreak, published: Published) -> bool:
    if said.meaning is None:
        return could_be(entry, said.column, published)
    if said.is_exact:
        return said.meaning.code == entry.code
    return said.meaning.rule is entry.rule or (said.meaning.rule in WINS and entry.rule in WINS)


def _contradict(named: Sequence[_Said]) -> bool:
    """Whether the list has put a sum where most of its values are above those of a sum that includes it."""
    for one, other in permutations(named, 2):
        if one.meaning and other.meaning and Naming.LIST in (one.naming, other.naming):
            is_part = one.meaning.rule is SB and other.meaning.code == BH.name
            is_smaller = is_part or never_exceeds(one.meaning, other.meaning)
            if is_smaller and 2 * len(exceeding(one.column, other.column)) > len(one.column.values):
                return True
    return False
