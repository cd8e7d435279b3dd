"""Fits a whole table: its columns, the edition and the rulebook that they follow, and its unstated byes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from tiewise.analysis.fit.candidates import other_permitted_editions, with_an_open_switch_turned
from tiewise.analysis.fit.claims import Claim, Expectations, claim_of
from tiewise.analysis.fit.columns import (
    Caveat,
    ColumnFit,
    MismatchedColumn,
    ReproducedColumn,
    SearchedColumn,
    UncheckedColumn,
    count_misses,
    is_no_tiebreak,
    judge,
    recomputed,
)
from tiewise.analysis.fit.listed import listed_by_column
from tiewise.analysis.fit.matching import best_of, search_values, tolerated_misses, value_misses
from tiewise.analysis.fit.places import (
    ListFromColumns,
    ListFromPlaces,
    list_from_columns,
    list_from_places,
    places_follow,
)
from tiewise.analysis.settings.setting import Origin, Setting
from tiewise.analysis.settings.stated import Stated
from tiewise.model.choices import Choices, Switch
from tiewise.model.games import Changes, Slot
from tiewise.model.results import REQUESTED_BYES, Outcome, RoundResult
from tiewise.model.source import PublishedColumn
from tiewise.rules.applicability import for_event, is_barred, usable
from tiewise.rules.field import Field
from tiewise.rules.points import POINTS
from tiewise.rules.registry import home_of, is_foreign
from tiewise.rules.rule_set import Rules
from tiewise.rules.tiebreak import TieBreak

_MOST_BYES_TRIED = 200


@dataclass(frozen=True, kw_only=True)
class _TableFit:
    """What is found of every table."""

    # The rules that the table is held to: those stated or assumed, or permitted ones that it follows.
    due: Setting[Rules]
    # The event as it was published, under those rules.
    field: Field
    # The headers of the columns that are no tie-breaks and explain no place.
    set_aside: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class FitByColumns(_TableFit):
    """The fit of a table that prints tie-break values."""

    columns: Sequence[ColumnFit]
    # The byes of an unstated kind that the values show to be of the other. `field` has them so.
    byes: Changes
    found: ListFromColumns


@dataclass(frozen=True, kw_only=True)
class FitByPlaces(_TableFit):
    """The fit of a table that prints no tie-break values, and perhaps no places either."""

    # None where the places show no list, or one is stated.
    found: ListFromPlaces | None = None

    @property
    def columns(self) -> Sequence[ColumnFit]:
        return ()


TableFit = FitByColumns | FitByPlaces


def fit_table(stated: Stated) -> TableFit:
    """Find what the source's published table was computed by, starting from what is stated of it."""
    field = Field.of(stated.published_event, stated.rules.value)
    if not field.event.tournament.source.published.columns:
        return _fit_places(stated, field)
    assumed = _fit_columns(stated, field, stated.rules)
    fit = _under_another_rulebook(stated, field, assumed) or _under_the_best_edition(stated, field, assumed)
    found = list_from_columns(fit.field, fit.columns, list_is_stated=stated.tiebreaks is not None)
    aside = [column for column in fit.columns if is_no_tiebreak(column) and not found.uses(column)]
    kept = [column for column in fit.columns if column not in aside]
    headers = [column.header for column in aside]
    if not kept and not found.entries:
        return replace(_fit_places(stated, field), set_aside=headers)
    return FitByColumns(
        due=fit.due, field=fit.field, set_aside=headers, columns=kept, byes=fit.byes, found=found
    )


def _fit_places(stated: Stated, field: Field) -> FitByPlaces:
    """Find the list that the places follow or, if it is stated, the permitted rules under which they do."""
    places = field.event.tournament.source.published.places
    due, found = stated.rules, None
    if places and stated.tiebreaks is None:
        found = list_from_places(field, places, any_rulebook=stated.rules.is_assumed)
        if found and (
            found.rules.rulebook is not field.rules.rulebook
            or found.rules in other_permitted_editions(stated)
        ):
            due = Setting(found.rules, Origin.PLACES)
    elif places and stated.tiebreaks:
        order, _ = usable(field.event, field.rules, stated.tiebreaks.value, fide_rated=False)
        permitted = [
            field.rules,
            *other_permitted_editions(stated),
            *with_an_open_switch_turned(stated, order),
        ]
        followed = (rules for rules in permitted if places_follow(field.under(rules), order, places))
        if (rules := next(followed, field.rules)) != field.rules:
            due = Setting(rules, Origin.PLACES)
    return FitByPlaces(due=due, field=field.under(due.value), found=found)


# The columns under one set of rules


class _Faults(NamedTuple):
    """What is wrong with the columns under some rules, the gravest first. The lesser is the better."""

    # Columns that are not as claimed, and those that are barred from this kind of event.
    not_permitted: int
    # Columns that are unchecked, although something would give their values.
    unexplained: int
    misses: int


_ONE_MISS = _Faults(not_permitted=0, unexplained=0, misses=1)


class _ColumnsUnder(NamedTuple):
    """Every column, judged as if `due` were the event's rules."""

    due: Setting[Rules]
    field: Field
    columns: list[ColumnFit]
    byes: Changes

    @property
    def tiebreaks(self) -> list[TieBreak]:
        return [column.tiebreak for column in recomputed(self.columns)]

    @property
    def barred(self) -> int:
        """How many columns are tie-breaks that these rules do not allow in this kind of event."""
        return sum(is_barred(self.field.event, self.field.rules, tiebreak) for tiebreak in self.tiebreaks)

    @property
    def not_as_claimed(self) -> int:
        return sum(not column.is_as_claimed for column in recomputed(self.columns))

    @property
    def faults(self) -> _Faults:
        unchecked = [column for column in self.columns if isinstance(column, UncheckedColumn)]
        return _Faults(
            not_permitted=self.barred + self.not_as_claimed,
            unexplained=sum(column.cause is not None for column in unchecked),
            misses=sum(map(count_misses, self.columns)),
        )


def _fit_columns(stated: Stated, field: Field, due: Setting[Rules]) -> _ColumnsUnder:
    claims = _claims(stated, field, due)
    searched = _search(field, claims)
    byes = _byes_of_the_other_kind(field, searched)
    if byes:
        field = Field.of(replace(field.event, tournament=field.event.tournament.with_byes(byes)), field.rules)
        searched = _search(field, claims)
    return _ColumnsUnder(due, field, judge(field, searched), byes)


def _search(field: Field, claims: list[Claim]) -> list[SearchedColumn]:
    return [
        SearchedColumn(claim, [] if claim.missing_data(field) else search_values(field, claim))
        for claim in claims
    ]


def _claims(stated: Stated, field: Field, due: Setting[Rules]) -> list[Claim]:
    columns = field.event.tournament.source.published.columns
    written = stated.tiebreaks.value if stated.tiebreaks else ()
    listed = [for_event(field.event, tiebreak) for tiebreak in written]
    expectations = Expectations(
        listed=[tiebreak for tiebreak in listed if tiebreak != POINTS],
        open_switches=frozenset(switch for switch in Switch if switch not in stated.regulations.choices),
        rules_are_users=due.is_users,
    )
    by_column = zip(columns, listed_by_column(field, columns, expectations), strict=True)
    return [claim_of(field, column, expectations, tiebreak) for column, tiebreak in by_column]


# Other rules than the assumed ones


def _under_another_rulebook(stated: Stated, field: Field, fit: _ColumnsUnder) -> _ColumnsUnder | None:
    """The columns under the rulebook that one of them belongs to, if they all follow it.

    A date chooses among FIDE's editions, but it does not show that an event was FIDE's at all.
    """
    if not stated.rules.is_assumed or stated.tiebreaks is not None:
        return None
    assumed = field.rules
    foreign = next((each for each in fit.tiebreaks if is_foreign(each.name, assumed.rule_set)), None)
    if foreign is None:
        return None
    rules = assumed.carried_to(home_of(foreign.name, assumed.rule_set))
    other = _fit_columns(stated, field.under(rules), Setting(rules, Origin.FIT))
    is_wholly_theirs = not any(is_foreign(each.name, rules.rule_set) for each in other.tiebreaks)
    return other if is_wholly_theirs and not other.not_as_claimed else None


def _under_the_best_edition(stated: Stated, field: Field, fit: _ColumnsUnder) -> _ColumnsUnder:
    """The columns under the permitted edition that leaves the fewest faults.

    An edition that is only assumed is no standard, so the table may follow any other that its date permits.
    """
    shown = _choices_shown(fit)
    best = fit
    for rules in other_permitted_editions(stated):
        if not any(best.faults):
            break
        if rules.choices in shown or best.barred or field.event.round_robin:
            other = _fit_columns(stated, field.under(rules), Setting(rules, Origin.FIT))
            best = min(best, other, key=lambda each: each.faults)
    if best is fit or fit.faults != _ONE_MISS:
        return best
    # One value is all that speaks for the other edition, and it may be a slip.
    columns = []
    for column, as_assumed in zip(best.columns, fit.columns, strict=True):
        if isinstance(column, ReproducedColumn) and isinstance(as_assumed, MismatchedColumn):
            column = replace(column, caveat=Caveat.RESTS_ON_ONE_VALUE)
        columns.append(column)
    return best._replace(columns=columns)


def _choices_shown(fit: _ColumnsUnder) -> set[Choices]:
    """The treatments of unplayed rounds that some column points to, with a known mistake taken out."""
    tiebreaks = [*fit.tiebreaks, *(column.cause for column in fit.columns if column.cause)]
    return {
        each.rules.choices.changed({"forfeit_ends_an_absence": False}) for each in tiebreaks if each.rules
    }


# Byes whose kind the table does not state


class _ColumnAs(NamedTuple):
    """A column, taken for some tie-break."""

    column: PublishedColumn
    tiebreak: TieBreak


class _WrongValue(NamedTuple):
    """Whose value is wrong, and in which of the columns."""

    number: int
    column: int


class _ChangedByes(NamedTuple):
    """The event with some byes taken for the other kind, and the values that are still wrong."""

    byes: Changes
    field: Field
    wrong: set[_WrongValue]


def _byes_of_the_other_kind(field: Field, searched: list[SearchedColumn]) -> Changes:
    """The byes to take as requested and not allocated, or the reverse, if nearly all values then match.

    They are sought under the claimed rules and under those that fit best.
    """
    as_claimed, as_fitted, misses = [], [], 0
    for claim, attempts in searched:
        best = best_of(attempts)
        if best and best.tiebreak.follows_unplayed_rules:
            as_claimed.append(_ColumnAs(claim.column, claim.under_its_rules(best.tiebreak)))
            as_fitted.append(_ColumnAs(claim.column, best.tiebreak))
            misses += len(best.misses)
    if not misses or field.event.round_robin:
        return {}
    changed = min(_change_byes(field, as_claimed), _change_byes(field, as_fitted), key=_count_wrong)
    value_count = sum(len(each.column.values) for each in as_fitted)
    left = _count_wrong(changed)
    return changed.byes if left < misses and left <= tolerated_misses(value_count) else {}


def _change_byes(field: Field, columns: Sequence[_ColumnAs]) -> _ChangedByes:
    """Change, one by one, the bye that makes the most values match, until none helps."""
    current = _ChangedByes({}, field, _wrong_values(field, columns, set(field.cards)))
    tries_left = _MOST_BYES_TRIED
    while current.wrong:
        best = current
        suspects = _suspect_byes(current.field, {each.number for each in current.wrong})
        for slot, bye in islice(suspects, tries_left):
            tries_left -= 1
            best = min(best, _with_bye(current, slot, bye, columns), key=_count_wrong)
        if best is current:
            break
        current = best
    return current


def _with_bye(
    before: _ChangedByes, slot: Slot, bye: RoundResult, columns: Sequence[_ColumnAs]
) -> _ChangedByes:
    touched = {slot.number, *before.field.cards[slot.number].opponents} - {0}
    field = before.field.changed({slot: bye})
    untouched = {each for each in before.wrong if each.number not in touched}
    return _ChangedByes({**before.byes, slot: bye}, field, untouched | _wrong_values(field, columns, touched))


def _count_wrong(changed: _ChangedByes) -> int:
    return len(changed.wrong)


def _wrong_values(field: Field, columns: Sequence[_ColumnAs], numbers: set[int]) -> set[_WrongValue]:
    wrong = set()
    for position, (column, tiebreak) in enumerate(columns):
        for number in value_misses(field, tiebreak, column, numbers & column.values.keys()) or ():
            wrong.add(_WrongValue(number, position))
    return wrong


def _suspect_byes(field: Field, wrong: set[int]) -> Iterator[tuple[Slot, RoundResult]]:
    """Each bye of an unstated kind that could be behind the wrong values, as a bye of the other kind.

    A bye changes its owner's cut or, through the adjusted score, the values of all their opponents.
    """
    worth = field.event.tournament.scoring.table()
    allocated = {
        position
        for card in field.cards.values()
        for position in card.unplayed
        if card.outcomes[position] == Outcome.PAIRING_BYE
    }
    for number, card in field.cards.items():
        opponents = set(card.opponents) - {0}
        if number not in wrong and 2 * len(opponents & wrong) < len(opponents):
            continue
        for position in card.unplayed:
            bye = card.results[position]
            if not bye.assumed:
                continue
            if bye.outcome not in REQUESTED_BYES:
                yield Slot(number, position), RoundResult(Outcome.HALF_BYE, points=worth[bye.outcome])
            elif position not in allocated:  # a round has one pairing-allocated bye at most
                yield Slot(number, position), RoundResult(Outcome.PAIRING_BYE, points=worth[bye.outcome])
