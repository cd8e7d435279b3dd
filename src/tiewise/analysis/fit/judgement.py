"""Decides, from the attempts at each column, what it is judged by."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace

from tiewise.analysis.fit.candidates import is_mistake
from tiewise.analysis.fit.claims import Claim, missing_data
from tiewise.analysis.fit.matching import odd_numbers, value_misses
from tiewise.analysis.fit.search import Attempt, best_of, search_orders
from tiewise.model.enums import Word
from tiewise.model.results import Outcome
from tiewise.rules.applicability import Lack
from tiewise.rules.applying import Applied
from tiewise.rules.fide.own_record import WIN, WON
from tiewise.rules.field import Field
from tiewise.rules.points import POINTS
from tiewise.rules.rule_set import Rules
from tiewise.rules.tiebreak import TieBreak, published_column
from tiewise.wording import Message

_OTHER_WINS = ({Outcome.WIN, Outcome.FORFEIT_WIN}, {Outcome.WIN, Outcome.PAIRING_BYE, Outcome.FULL_BYE})


class Obstacle(Word):
    """Why a column is not recomputed, where no data is lacking."""

    FORFEITS = "forfeits"
    OPEN_GAMES = "open_games"
    OWN = "own"
    ROUNDED = "rounded"
    UNKNOWN = "unknown"

    @property
    def reason(self) -> Message:
        return Message(f"lack.{self}")


@dataclass(frozen=True, kw_only=True)
class ColumnFit:
    """`tiebreak` is what the column is judged by, or None; `equal` holds the others that fit as well.

    `cause` reproduces the misses too, but is a mistake or rests on one value alone. `rival` is a likelier
    reading that fits all but one value, so that value may also be a slip.
    """

    claim: Claim
    tiebreak: TieBreak | None = None
    misses: tuple[int, ...] = ()
    convincing: bool = False
    equal: tuple[TieBreak, ...] = ()
    cause: TieBreak | None = None
    rival: TieBreak | None = None
    # Whether a group tie-break gives the right order with numbers that are neither places nor points.
    has_odd_numbers: bool = False
    unchecked: Lack | Obstacle | None = None

    @property
    def is_as_claimed(self) -> bool:
        return self.tiebreak is None or self.claim.allows(self.tiebreak)

    @property
    def is_reproduced(self) -> bool:
        return self.tiebreak is not None and not self.misses and self.is_as_claimed

    @property
    def is_no_tiebreak(self) -> bool:
        """As with a column of prizes: neither its typed heading nor its values are those of one."""
        return self.tiebreak is None and not self.claim.codes and self.claim.column.is_headed_by_name

    @property
    def is_understood(self) -> bool:
        """Whether it is known to rank, and in which direction."""
        is_a_named_value = bool(self.claim.codes) and not self.claim.is_of_a_group
        return self.tiebreak is not None or (isinstance(self.unchecked, Lack) and is_a_named_value)

    @property
    def also_fits(self) -> list[TieBreak]:
        """The equal fits that need nothing out of the ordinary, from the same rulebook."""
        rulebook = self.tiebreak.rules.rulebook if self.tiebreak and self.tiebreak.rules else None
        return [
            other
            for other in self.equal
            if other.rules
            and other.rules.rulebook is rulebook
            and not other.rules.departures()
            and not other.modifiers.forfeits
        ]

    def for_ranking(self) -> TieBreak:
        """A column that cannot be recomputed ranks by its published values."""
        if self.tiebreak:
            return self.tiebreak
        claim = self.claim
        # A group tie-break is printed now as places and now as points, so it is recomputed if it can be.
        if claim.is_of_a_group and not isinstance(self.unchecked, Lack):
            return claim.codes[0]
        return self.as_printed(lowest_first=bool(claim.codes) and claim.codes[0].lowest_first)

    def as_printed(self, *, lowest_first: bool) -> TieBreak:
        column, named = self.claim.column, self.tiebreak or next(iter(self.claim.codes), None)
        return published_column(column.header, column.values, named, lowest_first=lowest_first)


class _Support:
    """How many values of the whole table each set of other rules explains and the claimed ones do not."""

    def __init__(self, claims: list[Claim], searched: list[list[Attempt]]) -> None:
        self._explained: Counter[Rules | None] = Counter()
        for claim, attempts in zip(claims, searched, strict=True):
            best, usual = best_of(attempts), _best_as_claimed(claim, attempts)
            if best and best.convinces(claim) and best.tiebreak.rules != claim.rules:
                usual_misses = len(usual.misses) if usual else len(claim.column.values)
                self._explained[best.tiebreak.rules] += usual_misses - len(best.misses)

    def weight(self, attempt: Attempt) -> int:
        """One value alone is no support."""
        explained = self._explained[attempt.tiebreak.rules]
        return explained if explained > 1 else 0

    def corroborates(self, best: Attempt, other: Attempt) -> bool:
        return best.tiebreak.rules != other.tiebreak.rules and self.weight(best) > self.weight(other)


def judge(field: Field, claims: list[Claim], searched: list[list[Attempt]]) -> list[ColumnFit]:
    support = _Support(claims, searched)
    fits = []
    groups = Applied(field, POINTS).order(sorted(field.cards)).parts
    for claim, attempts in zip(claims, searched, strict=True):
        fit = _choose(field, claim, attempts, support)
        if _may_be_an_order(fit):
            as_order = _choose(field, claim, search_orders(field, claim, groups), support)
            if _is_better_as_an_order(fit, as_order):
                fit = as_order
        if fit.tiebreak and fit.tiebreak.orders_groups and not fit.misses:
            fit = replace(fit, has_odd_numbers=bool(odd_numbers(field, fit.tiebreak, claim.column, groups)))
        if obstacle := _obstacle(field, fit):
            fit = ColumnFit(claim=claim, cause=fit.cause, unchecked=obstacle)
        fits.append(fit)
        if not fit.is_no_tiebreak:
            entry = Applied(field, fit.for_ranking())
            groups = [part for group in groups if len(group) > 1 for part in entry.order(group).parts]
    return fits


def _obstacle(field: Field, fit: ColumnFit) -> Obstacle | None:
    """Why no value of this column may be called wrong."""
    tournament = field.event.tournament
    if fit.unchecked or (fit.is_reproduced and fit.convincing):
        return None
    if fit.claim.column.is_the_programs_own or _counts_wins_otherwise(field, fit):
        return Obstacle.OWN
    if not tournament.source.forfeits_known:
        # What looks like a wrong value may be a forfeit that the source shows as a game.
        return Obstacle.FORFEITS
    if tournament.open_games and not fit.convincing:
        # Programs differ on games without a result.
        return Obstacle.OPEN_GAMES
    return None if fit.tiebreak else Obstacle.UNKNOWN


def _counts_wins_otherwise(field: Field, fit: ColumnFit) -> bool:
    """Swiss-Manager can count wins with byes and without forfeits, or the other way round."""
    if not fit.tiebreak or fit.tiebreak.rule not in (WIN, WON) or fit.claim.exact or not fit.misses:
        return False
    values = fit.claim.column.values
    return any(
        all(
            value == sum(map(counted.__contains__, field.cards[number].outcomes))
            for number, value in values.items()
        )
        for counted in _OTHER_WINS
    )


def _may_be_an_order(as_values: ColumnFit) -> bool:
    fits_in_full = as_values.convincing and not as_values.misses
    return not as_values.unchecked and (as_values.claim.is_of_a_group or not fits_in_full)


def _is_better_as_an_order(as_values: ColumnFit, as_order: ColumnFit) -> bool:
    if as_values.claim.is_of_a_group:
        return as_order.convincing or not as_values.convincing
    if not as_order.convincing:
        return False
    return not as_values.convincing or len(as_order.misses) < len(as_values.misses)


def _choose(field: Field, claim: Claim, attempts: list[Attempt], support: _Support) -> ColumnFit:
    if missing := missing_data(field, claim):
        return ColumnFit(claim=claim, unchecked=missing)
    simplest = best_of(attempt for attempt in attempts if attempt.convinces(claim))
    if simplest is None:
        return _as_stated(claim, attempts)
    equal = [attempt for attempt in attempts if len(attempt.misses) == len(simplest.misses)]
    best = simplest
    # Among equals, the rules that the rest of the table needs; the claimed ones where the legend names them.
    if not (claim.names_edition and claim.allows(simplest.tiebreak)):
        best = max(
            (each for each in equal if each.tiebreak.code == simplest.tiebreak.code), key=support.weight
        )
    if is_mistake(best.tiebreak):
        due = _without_the_mistake(claim, best.tiebreak)
        misses = value_misses(field, due, claim.column, claim.column.values) or ()
        return ColumnFit(
            claim=claim, tiebreak=due, misses=tuple(misses), convincing=True, cause=best.tiebreak
        )
    others = tuple(attempt.tiebreak for attempt in equal if attempt is not best)
    fit = ColumnFit(
        claim=claim, tiebreak=best.tiebreak, misses=tuple(best.misses), convincing=True, equal=others
    )
    for other in (_best_as_claimed(claim, attempts), best_of(attempts[: attempts.index(simplest)])):
        if other and len(other.misses) == 1 and not best.misses and not support.corroborates(best, other):
            return _on_one_value(fit, other)
    return fit


def _on_one_value(fit: ColumnFit, likelier: Attempt) -> ColumnFit:
    """One value alone proves no other rules, as it may be wrong. Nor does it fault a lawful reading."""
    if fit.is_as_claimed:
        return replace(fit, rival=likelier.tiebreak)
    if not likelier.convinces(fit.claim):
        return ColumnFit(claim=fit.claim, cause=fit.tiebreak)
    misses = tuple(likelier.misses)
    return ColumnFit(
        claim=fit.claim, tiebreak=likelier.tiebreak, misses=misses, convincing=True, cause=fit.tiebreak
    )


def _without_the_mistake(claim: Claim, tiebreak: TieBreak) -> TieBreak:
    rules = tiebreak.rules
    if rules and rules.choices.forfeit_ends_an_absence:
        rules = rules.choosing(forfeit_ends_an_absence=False)
        return tiebreak.under(claim.rules if rules.choices == claim.rules.choices else rules)
    return claim.under_its_rules(tiebreak)


def _as_stated(claim: Claim, attempts: list[Attempt]) -> ColumnFit:
    """Where nothing convinces, a column is held to what it is said to be, in the edition nearest to it."""
    stated = claim.stated
    if stated is None:
        return ColumnFit(claim=claim)
    as_said = [each for each in attempts if each.tiebreak == stated]
    in_editions = [
        each
        for each in attempts
        if each.tiebreak.code == stated.code and each.tiebreak.rules and not each.tiebreak.rules.departures()
    ]
    nearest = best_of([*as_said, *in_editions])
    if nearest is None:
        return ColumnFit(claim=claim)
    return ColumnFit(claim=claim, tiebreak=nearest.tiebreak, misses=tuple(nearest.misses))


def _best_as_claimed(claim: Claim, attempts: list[Attempt]) -> Attempt | None:
    return best_of(attempt for attempt in attempts if claim.allows(attempt.tiebreak))
