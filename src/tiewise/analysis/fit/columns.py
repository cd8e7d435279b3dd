"""Judges each published column, from the attempts at it, to be reproduced, mismatched or unchecked.

Only a `MismatchedColumn` has values that are called wrong, so an uncertain case has to end as one of the
other two. The audit may still show an unchecked column to be out of date as a whole.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from tiewise.analysis.fit.candidates import is_mistake
from tiewise.analysis.fit.claims import Claim, ExactClaim
from tiewise.analysis.fit.matching import (
    Attempt,
    best_of,
    groups_by_points,
    search_orders,
    unexpected_numbers,
    value_misses,
)
from tiewise.model.enums import Word
from tiewise.model.results import Outcome
from tiewise.rules.applicability import Lack
from tiewise.rules.applying import Applied
from tiewise.rules.fide.own_record import WIN, WON
from tiewise.rules.field import Field
from tiewise.rules.groups import Group
from tiewise.rules.rule_set import Rules
from tiewise.rules.tiebreak import TieBreak, published_column
from tiewise.wording import Message

# Swiss-Manager can count wins with forfeits and without byes, or the other way round.
_OTHER_WINS = ({Outcome.WIN, Outcome.FORFEIT_WIN}, {Outcome.WIN, Outcome.PAIRING_BYE, Outcome.FULL_BYE})


class Obstacle(Word):
    """Why a column is not recomputed, where no data is lacking."""

    FORFEITS = "forfeits"
    MATCH_TOTALS = "games"
    OPEN_GAMES = "open_games"
    PROGRAMS_OWN = "own"  # a formula of the program's own
    ROUNDED = "rounded"  # the places follow the rounded values, and not the exact ones
    UNKNOWN = "unknown"

    @property
    def reason(self) -> Message:
        return Message(f"lack.{self}")


class Caveat(Enum):
    """Why a reproduced column may still be wrong."""

    # A likelier tie-break gives all but one of its values, so that value may also be a slip.
    RESTS_ON_ONE_VALUE = auto()
    # A group tie-break gives the right order, with numbers that are neither places nor points.
    UNEXPECTED_NUMBERS = auto()


@dataclass(frozen=True, kw_only=True)
class _JudgedColumn:
    """What every column has, however it is judged."""

    claim: Claim
    # What the program seems to have computed, where the column is not judged by that:
    # it is a known mistake, or a single value is all that speaks for it.
    cause: TieBreak | None = None

    @property
    def header(self) -> str:
        return self.claim.column.header


@dataclass(frozen=True, kw_only=True)
class RecomputedColumn(_JudgedColumn):
    """A column that is judged by a tie-break: what reproduced and mismatched columns have in common."""

    tiebreak: TieBreak
    # The other candidates that fit as well.
    equal: tuple[TieBreak, ...] = ()

    @property
    def is_as_claimed(self) -> bool:
        return self.claim.allows(self.tiebreak)

    @property
    def also_fits(self) -> list[TieBreak]:
        """The equal fits that need nothing out of the ordinary, from the same rulebook."""
        rulebook = self.tiebreak.rules.rulebook if self.tiebreak.rules else None
        return [
            other
            for other in self.equal
            if other.rules
            and other.rules.rulebook is rulebook
            and not other.rules.departures()
            and not other.modifiers.forfeits
        ]

    def for_ranking(self) -> TieBreak:
        """The entry that stands for the column in a list."""
        return self.tiebreak

    def as_printed(self, *, lowest_first: bool) -> TieBreak:
        """An entry that ranks by the printed values."""
        values = self.claim.column.values
        return published_column(self.header, values, self.tiebreak, lowest_first=lowest_first)


@dataclass(frozen=True, kw_only=True)
class ReproducedColumn(RecomputedColumn):
    """A tie-break gives every value of the column, though it may not be the one that is claimed."""

    caveat: Caveat | None = None


@dataclass(frozen=True, kw_only=True)
class MismatchedColumn(RecomputedColumn):
    """Some values are not those of the tie-break that the column is judged by."""

    # The numbers of the participants whose values are wrong. There is at least one.
    misses: tuple[int, ...]
    # Whether the other values show the column to be this tie-break. If not, it is only stated to be.
    convincing: bool


@dataclass(frozen=True, kw_only=True)
class UncheckedColumn(_JudgedColumn):
    """The column is not recomputed, so none of its values is called right or wrong."""

    obstacle: Lack | Obstacle

    @property
    def lacks_data(self) -> bool:
        return isinstance(self.obstacle, Lack)

    def for_ranking(self) -> TieBreak:
        """The entry that stands for the column in a list, which is mostly its printed values."""
        claim = self.claim
        # A group tie-break is printed now as places and now as points, so it is recomputed if it can be.
        if claim.names_a_group_rule and not self.lacks_data:
            return claim.codes[0]
        return self.as_printed(lowest_first=bool(claim.codes) and claim.codes[0].lowest_first)

    def as_printed(self, *, lowest_first: bool) -> TieBreak:
        """An entry that ranks by the printed values, under the name that is claimed for them."""
        named = self.claim.codes[0] if self.claim.codes else None
        return published_column(self.header, self.claim.column.values, named, lowest_first=lowest_first)


ColumnFit = ReproducedColumn | MismatchedColumn | UncheckedColumn


class SearchedColumn(NamedTuple):
    """A column with the attempts at its values, ready to be judged."""

    claim: Claim
    attempts: list[Attempt]


def judge(field: Field, searched: Sequence[SearchedColumn]) -> list[ColumnFit]:
    """Judge the columns from left to right, as direct encounter depends on whom those before leave tied."""
    support = _Support(searched)
    groups = groups_by_points(field)
    fits = []
    for column in searched:
        fit = _judge_column(field, column, groups, support)
        fits.append(fit)
        if not is_no_tiebreak(fit):
            entry = Applied(field, fit.for_ranking())
            groups = [part for group in groups if len(group) > 1 for part in entry.order(group).parts]
    return fits


def recomputed(columns: Iterable[ColumnFit]) -> list[RecomputedColumn]:
    """The columns that are judged by a tie-break."""
    return [column for column in columns if isinstance(column, RecomputedColumn)]


def count_misses(column: ColumnFit) -> int:
    return len(column.misses) if isinstance(column, MismatchedColumn) else 0


def is_identified(column: ColumnFit) -> bool:
    """Whether the column's own values show which tie-break it is."""
    if isinstance(column, MismatchedColumn):
        return column.convincing
    return isinstance(column, ReproducedColumn)


def is_no_tiebreak(column: ColumnFit) -> bool:
    """Whether, as with a column of prizes, neither its typed heading nor its values are a tie-break's."""
    claim = column.claim
    return isinstance(column, UncheckedColumn) and not claim.codes and claim.column.is_headed_by_name


class _Support:
    """How many values of the whole table each set of other rules explains and the claimed ones do not."""

    def __init__(self, searched: Sequence[SearchedColumn]) -> None:
        self._explained: Counter[Rules | None] = Counter()
        for claim, attempts in searched:
            best, as_claimed = best_of(attempts), _best_as_claimed(claim, attempts)
            if best and best.convinces(claim) and best.tiebreak.rules != claim.rules:
                misses_as_claimed = len(as_claimed.misses) if as_claimed else len(claim.column.values)
                self._explained[best.tiebreak.rules] += misses_as_claimed - len(best.misses)

    def weight(self, attempt: Attempt) -> int:
        """The support for an attempt's rules. One value alone is none."""
        explained = self._explained[attempt.tiebreak.rules]
        return explained if explained > 1 else 0

    def prefers(self, attempt: Attempt, other: Attempt) -> bool:
        """Whether the table as a whole speaks for the first attempt's rules, against the other's."""
        return attempt.tiebreak.rules != other.tiebreak.rules and self.weight(attempt) > self.weight(other)


def _judge_column(field: Field, column: SearchedColumn, groups: list[Group], support: _Support) -> ColumnFit:
    """Judge one column as values, then as an order of the tied `groups`, and last look for an excuse."""
    claim = column.claim
    if missing := claim.missing_data(field):
        return UncheckedColumn(claim=claim, obstacle=missing)
    fit = _choose(field, claim, column.attempts, support)
    if claim.names_a_group_rule or not isinstance(fit, ReproducedColumn):
        as_order = _choose(field, claim, search_orders(field, claim, groups), support)
        if _is_better_as_an_order(fit, as_order):
            fit = as_order
    if (
        isinstance(fit, ReproducedColumn)
        and fit.caveat is None
        and _has_unexpected_numbers(field, fit, groups)
    ):
        fit = replace(fit, caveat=Caveat.UNEXPECTED_NUMBERS)
    if obstacle := _excuse(field, fit):
        return UncheckedColumn(claim=claim, obstacle=obstacle, cause=fit.cause)
    return fit


def _choose(field: Field, claim: Claim, attempts: list[Attempt], support: _Support) -> ColumnFit:
    """Choose the attempt that a column is judged by."""
    simplest = best_of(attempt for attempt in attempts if attempt.convinces(claim))
    if simplest is None:
        return _held_to_its_claim(claim, attempts)
    equal = [attempt for attempt in attempts if len(attempt.misses) == len(simplest.misses)]
    # Among equals, the claimed rules where the legend names them; or else those that the whole table needs.
    if claim.names_edition and claim.allows(simplest.tiebreak):
        best = simplest
    else:
        same_code = [attempt for attempt in equal if attempt.tiebreak.code == simplest.tiebreak.code]
        best = max(same_code, key=support.weight)
    if is_mistake(best.tiebreak):
        right = _without_the_mistake(claim, best.tiebreak)
        misses = value_misses(field, right, claim.column, claim.column.values) or []
        return _identified(claim, Attempt(right, misses), cause=best.tiebreak)
    fit = _identified(claim, best, equal=tuple(attempt.tiebreak for attempt in equal if attempt is not best))
    if isinstance(fit, ReproducedColumn):
        simpler = attempts[: attempts.index(simplest)]
        for likelier in (_best_as_claimed(claim, attempts), best_of(simpler)):
            if likelier and len(likelier.misses) == 1 and not support.prefers(best, likelier):
                return _resting_on_one_value(fit, likelier)
    return fit


def _identified(
    claim: Claim, attempt: Attempt, *, equal: tuple[TieBreak, ...] = (), cause: TieBreak | None = None
) -> ReproducedColumn | MismatchedColumn:
    """A column whose values show it to be the attempt's tie-break."""
    tiebreak, misses = attempt.tiebreak, tuple(attempt.misses)
    if not misses:
        return ReproducedColumn(claim=claim, tiebreak=tiebreak, equal=equal, cause=cause)
    return MismatchedColumn(
        claim=claim, tiebreak=tiebreak, equal=equal, cause=cause, misses=misses, convincing=True
    )


def _resting_on_one_value(fit: ReproducedColumn, likelier: Attempt) -> ColumnFit:
    """Judge a column that only one value keeps from being a likelier tie-break.

    That value proves no other rules, as it may be wrong. Nor is it faulted where the claim allows it.
    """
    if fit.is_as_claimed:
        return replace(fit, caveat=Caveat.RESTS_ON_ONE_VALUE)
    if likelier.convinces(fit.claim):
        return _identified(fit.claim, likelier, cause=fit.tiebreak)
    return UncheckedColumn(claim=fit.claim, obstacle=Obstacle.UNKNOWN, cause=fit.tiebreak)


def _held_to_its_claim(claim: Claim, attempts: list[Attempt]) -> MismatchedColumn | UncheckedColumn:
    """Where nothing convinces, a column is held to what it is stated to be, in the edition nearest to it."""
    nearest = None
    if stated := claim.stated:
        as_stated = [attempt for attempt in attempts if attempt.tiebreak == stated]
        in_any_edition = [attempt for attempt in attempts if _is_an_edition_of(stated, attempt.tiebreak)]
        nearest = best_of([*as_stated, *in_any_edition])
    if nearest is None:
        return UncheckedColumn(claim=claim, obstacle=Obstacle.UNKNOWN)
    # It has misses, since a tie-break that is named and has none convinces.
    misses = tuple(nearest.misses)
    return MismatchedColumn(claim=claim, tiebreak=nearest.tiebreak, misses=misses, convincing=False)


def _is_an_edition_of(stated: TieBreak, tiebreak: TieBreak) -> bool:
    return tiebreak.code == stated.code and tiebreak.rules is not None and not tiebreak.rules.departures()


def _best_as_claimed(claim: Claim, attempts: list[Attempt]) -> Attempt | None:
    return best_of(attempt for attempt in attempts if claim.allows(attempt.tiebreak))


def _without_the_mistake(claim: Claim, tiebreak: TieBreak) -> TieBreak:
    """What a program that made a known mistake set out to compute."""
    rules = tiebreak.rules
    if rules and rules.choices.forfeit_ends_an_absence:
        rules = rules.choosing(forfeit_ends_an_absence=False)
        return tiebreak.under(claim.rules if rules.choices == claim.rules.choices else rules)
    return claim.under_its_rules(tiebreak)


def _is_better_as_an_order(as_values: ColumnFit, as_order: ColumnFit) -> bool:
    if as_values.claim.names_a_group_rule:
        return is_identified(as_order) or not is_identified(as_values)
    if not is_identified(as_order):
        return False
    return not is_identified(as_values) or count_misses(as_order) < count_misses(as_values)


def _has_unexpected_numbers(field: Field, fit: ReproducedColumn, groups: list[Group]) -> bool:
    return fit.tiebreak.orders_groups and bool(
        unexpected_numbers(field, fit.tiebreak, fit.claim.column, groups)
    )


def _excuse(field: Field, fit: ColumnFit) -> Obstacle | None:
    """Why a column that is not reproduced as claimed may not be called wrong, if there is a reason."""
    tournament = field.event.tournament
    if isinstance(fit, ReproducedColumn) and fit.is_as_claimed:
        return None
    if fit.claim.column.is_the_programs_own or _counts_wins_otherwise(field, fit):
        return Obstacle.PROGRAMS_OWN
    if not tournament.source.forfeits_known:
        # What looks like a wrong value may be a forfeit that the source shows as a game.
        return Obstacle.FORFEITS
    if tournament.source.rounds_are_matches:
        # The column may go by game, which the totals cannot show.
        return Obstacle.MATCH_TOTALS
    if tournament.open_games and not is_identified(fit):
        # Programs differ on games without a result.
        return Obstacle.OPEN_GAMES
    return None


def _counts_wins_otherwise(field: Field, fit: ColumnFit) -> bool:
    """Whether a mismatched count of wins is right in one of Swiss-Manager's own ways."""
    if not isinstance(fit, MismatchedColumn) or fit.tiebreak.rule not in (WIN, WON):
        return False
    if isinstance(fit.claim, ExactClaim):
        return False

    def count(number: int, wins: set[Outcome]) -> int:
        return sum(outcome in wins for outcome in field.cards[number].outcomes)

    values = fit.claim.column.values
    return any(all(value == count(number, wins) for number, value in values.items()) for wins in _OTHER_WINS)
