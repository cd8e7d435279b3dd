"""Each published number that does not follow from the results, and the likely mistake behind it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tiewise.analysis.audit.tables import RecomputedTables
from tiewise.analysis.fit.candidates import is_mistake
from tiewise.analysis.fit.claims import Claim
from tiewise.analysis.fit.columns import ColumnFit, MismatchedColumn, Obstacle, UncheckedColumn, is_identified
from tiewise.analysis.fit.matching import agrees, best_of, bits_of_agreement, search_values, value_misses
from tiewise.analysis.fit.table import TableFit
from tiewise.analysis.standings import Standings
from tiewise.model.enums import Word
from tiewise.model.event_kinds import Score
from tiewise.model.games import GameResult, Slot
from tiewise.model.results import PLAYED, Outcome
from tiewise.model.source import PublishedColumn
from tiewise.model.tournament import Tournament
from tiewise.rules.applying import Applied
from tiewise.rules.citations import Provision
from tiewise.rules.fide.berger import SB
from tiewise.rules.field import Field
from tiewise.rules.tiebreak import SCORE_NAMES, TieBreak
from tiewise.rules.working import Working, total
from tiewise.wording import Message

_WHOLE_POINT_BYES = (Outcome.PAIRING_BYE, Outcome.FULL_BYE)
# Any game of the last round may be left out, so a cause needs more evidence than a column's name does.
_BITS_FOR_A_CAUSE = 28
# A game is tried as a late result only if it could account for so many wrong values.
_WRONG_VALUES_FOR_A_LATE_GAME = 2


class Subject(Word):
    """What a finding is about, if not a tie-break column. Compare with `is`: a header may be spelt alike."""

    POINTS = "points"
    PLACE = "place"


class Finding(NamedTuple):
    """A published number, or a whole column, that does not follow from the results.

    Attributes:
        number: The participant's number, or None where a whole column is at fault.
        column: The column's header, or `"points"` or `"place"`.
        published: The number that the source has, or None for a whole column.
        computed: The right one. It is None for a whole column, and where there is no such value.
        message: The finding in words.
        cause: The likely mistake in words, or None.

    Example:
        >>> table = b'''No;Name;1;2;3;Points;SB
        ... 1;Ann;4w1;2b1;3w1;3;3
        ... 2;Ben;3w1;1w0;4b1;2;2
        ... 3;Cy;2b0;4w1;1b0;1;0
        ... 4;Di;1b0;3b0;2w0;0;0'''
        >>> (finding,) = tiewise.audit(tiewise.read(table)).findings
        >>> print(finding.number, finding.column, finding.published, finding.computed)
        2 SB 2 1
    """

    number: int | None
    column: str
    published: Fraction | int | None
    computed: Fraction | int | None
    message: Message
    cause: Message | None = None


def findings_of(fit: TableFit, tables: RecomputedTables) -> list[Finding]:
    """What is wrong in the points, then in each column, then in the places."""
    findings = list(_wrong_points(fit.field))
    for column in fit.columns:
        findings += _wrong_in_column(column, tables.reconstructed)
    return [*findings, *_wrong_places(tables.places_held_to)]


def causes_of(findings: Iterable[Finding]) -> list[Message]:
    """The causes of these findings, each once."""
    return list({str(finding.cause): finding.cause for finding in findings if finding.cause}.values())


def player_label(tournament: Tournament, number: int) -> Message:
    """A participant as a finding names them."""
    return Message("player.named", number=number, name=tournament.by_number[number])


def _wrong_points(field: Field) -> Iterator[Finding]:
    published = field.event.tournament.source.published
    # A file may count the free round of a round robin; a notice says so.
    as_written = field
    if field.event.round_robin:
        as_written = Field.of(replace(field.event, round_robin=False), field.rules)
    yield from _wrong_totals(field, as_written, "MP" if field.score else None, published.points)
    yield from _wrong_totals(field, as_written, "GP", published.game_points)


def _wrong_totals(
    field: Field, as_written: Field, score: Score | None, printed: Mapping[int, Fraction]
) -> Iterator[Finding]:
    def points(of: Field, number: int) -> Fraction:
        return of.on(score).scale.in_points(of.on(score).cards[number].total)

    for number, value in printed.items():
        computed = points(field, number)
        if value not in (computed, points(as_written, number)):
            message = Message(
                "finding.total",
                player=player_label(field.event.tournament, number),
                what=SCORE_NAMES[score] if score else Message("finding.points"),
                published=value,
                computed=computed,
            )
            yield Finding(number, Subject.POINTS, published=value, computed=computed, message=message)


def _wrong_in_column(fit: ColumnFit, reconstructed: Standings) -> Iterator[Finding]:
    match fit:
        case MismatchedColumn():
            yield from _wrong_values(fit, reconstructed)
        case UncheckedColumn(obstacle=Obstacle.UNKNOWN):
            # A column that is not recognised is nobody's fault, unless it is shown to be out of date.
            if cause := _out_of_date(reconstructed.ranked.field, fit):
                message = Message("finding.stale_column", header=fit.header)
                yield Finding(None, fit.header, published=None, computed=None, message=message, cause=cause)


def _wrong_values(fit: MismatchedColumn, reconstructed: Standings) -> Iterator[Finding]:
    field, tiebreak = reconstructed.ranked.field, fit.tiebreak
    entry, cause = Applied(field, tiebreak), _cause_of_values(field, fit)
    key = next((key for key, listed in reconstructed.columns.items() if listed == tiebreak), None)
    for number in sorted(fit.misses, key=lambda number: reconstructed.places.spans[number].first):
        if tiebreak.orders_groups:
            computed = reconstructed.row(number).values[key] if key else None
        else:
            computed = entry.working(number).exact
        published = fit.claim.column.values[number]
        message = Message(
            "finding.group" if tiebreak.orders_groups else "finding.value",
            player=player_label(reconstructed.tournament, number),
            header=fit.header,
            tiebreak=tiebreak,
            published=published,
            computed=computed,
        )
        yield Finding(
            number, fit.header, published=published, computed=computed, message=message, cause=cause
        )


def _wrong_places(standings: Standings) -> Iterator[Finding]:
    misplaced = standings.published.misplaced
    cause = _cause_of_places(standings) if misplaced else None
    for number in misplaced:
        row, published = standings.row(number), standings.tournament.source.published.places[number]
        player = player_label(standings.tournament, number)
        message = Message("finding.place", player=player, published=published, computed=row.places)
        yield Finding(
            number, Subject.PLACE, published=published, computed=row.place, message=message, cause=cause
        )


# The causes


def _cause_of_values(field: Field, fit: MismatchedColumn) -> Message | None:
    """The likely reason for a column's wrong values: a known mistake, other rules, or older results."""
    rules = fit.cause.rules if fit.cause else None
    if rules and rules.choices.forfeit_ends_an_absence:
        return Message("cause.forfeit_ends_absence", cite=rules.cite(Provision.FINAL_BYES_ARE_DRAWS))
    if fit.cause and is_mistake(fit.cause):
        return Message(
            "cause.round_robin_as_swiss", cite=fit.claim.rules.cite(Provision.ROUND_ROBIN_FORFEITS)
        )
    if fit.tiebreak.rules and _leaves_byes_out(field, fit):
        return Message("cause.bye_left_out", cite=fit.tiebreak.rules.cite(Provision.DUMMY))
    if fit.cause:
        return Message("cause.other_rules", tiebreak=fit.cause, rules=rules)
    return _out_of_date(field, fit)


def _cause_of_places(standings: Standings) -> Message | None:
    """Say so if the published places are those after the round before."""
    event = standings.settings.event
    if not event.has_earlier_round:
        return None
    recomputable = [tiebreak for tiebreak in standings.ranked.order if not tiebreak.as_published]
    earlier = replace(event, rounds=event.rounds - 1)
    if Standings(standings.settings.ordered_by(recomputable)._replace(event=earlier)).published.misplaced:
        return None
    return Message("cause.earlier_round", round=earlier.rounds)


def _leaves_byes_out(field: Field, fit: MismatchedColumn) -> bool:
    """Whether each wrong value of Sonneborn-Berger lacks just what a bye worth a whole point adds."""
    if fit.tiebreak.rule is not SB or fit.tiebreak.modifiers.cut.low:
        return False
    entry, column = Applied(field, fit.tiebreak), fit.claim.column
    for number in fit.misses:
        working, outcomes = entry.working(number), entry.field.cards[number].outcomes
        byes = [term.amount for term in working.terms if outcomes[term.position] in _WHOLE_POINT_BYES]
        lacking = [*byes, sum(byes)] if byes else []
        without = (Working(total(working.terms) - amount, working.unit) for amount in lacking)
        if not any(agrees(column.values[number], each, column.decimals) for each in without):
            return False
    return True


def _out_of_date(field: Field, fit: MismatchedColumn | UncheckedColumn) -> Message | None:
    """Say so if a column was computed after the round before, or before the last results came in."""
    claim = fit.claim
    if not field.event.has_earlier_round:
        return None
    if not is_identified(fit):
        earlier = replace(field.event, rounds=field.event.rounds - 1)
        best = best_of(search_values(Field.of(earlier, field.rules), claim))
        if best and _is_beyond_chance(claim, best.misses) and best.convinces(claim):
            return Message("cause.earlier_round", round=earlier.rounds)
    if not _is_beyond_chance(claim, misses=()):
        return None
    if isinstance(fit, MismatchedColumn):
        return _late_results(field, fit.tiebreak, claim.column)
    nearest = best_of(search_values(field, claim))
    return _late_results(field, nearest.tiebreak, claim.column) if nearest else None


def _is_beyond_chance(claim: Claim, misses: Sequence[int]) -> bool:
    """Whether a match with these misses would show a cause. It does wherever the tie-break is named."""
    return bool(claim.codes) or bits_of_agreement(claim.column.values, misses) >= _BITS_FOR_A_CAUSE


def _late_results(field: Field, tiebreak: TieBreak, column: PublishedColumn) -> Message | None:
    """Name the games of the last round without whose results every value would be right, if there are any."""
    if tiebreak.orders_groups or field.score:
        return None
    tournament, last = field.event.tournament, field.event.rounds - 1
    wrong = set(value_misses(field, tiebreak, column, column.values) or ())
    late = []
    for number, card in field.cards.items():
        opponent = card.opponents[last]
        if card.outcomes[last] not in PLAYED or number > opponent:
            continue
        touched = {number, opponent, *card.opponents, *field.cards[opponent].opponents} & column.values.keys()
        if len(touched & wrong) < _WRONG_VALUES_FOR_A_LATE_GAME:
            continue
        game = tournament.game_at(Slot(number, last))
        reopened = field.changed(tournament.changes_for({game: GameResult.for_white(Outcome.UNFINISHED)}))
        left = (wrong - touched) | set(value_misses(reopened, tiebreak, column, touched) or ())
        if len(left) < len(wrong):
            field, wrong = reopened, left
            names = tournament.by_number
            late.append(Message("game.pair", white=names[number], black=names[opponent]))
    return Message("cause.late_results", games=late) if late and not wrong else None
