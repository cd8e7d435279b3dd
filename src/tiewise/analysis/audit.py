"""Checks a published table: its points, its tie-break columns and its order."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple, Unpack

from tiewise.analysis.basis import Basis, Options, Origin, establish
from tiewise.analysis.causes import cause_of
from tiewise.analysis.fit import TableFit, fit_table
from tiewise.analysis.fit.candidates import editions_at_hand
from tiewise.analysis.fit.judgement import ColumnFit
from tiewise.analysis.fit.order import fit_order
from tiewise.analysis.settings import Settings, ranking_order, settle
from tiewise.analysis.standings import Move, Standings, places
from tiewise.model.errors import refusal
from tiewise.model.regulations import Regulations
from tiewise.model.tournament import Score, Tournament
from tiewise.rules.field import Field
from tiewise.rules.registry import calculator, definition
from tiewise.rules.tiebreak import POINTS, TieBreak
from tiewise.wording import Message


class Finding(NamedTuple):
    """`column` is a header, `points` or `place`. `number` is None where a whole column is at fault."""

    number: int | None
    column: str
    published: Fraction | int | None
    computed: Fraction | int | None
    message: Message
    cause: Message | None = None


class ColumnCheck(NamedTuple):
    """`code` and `rules` are None for a column that nothing reproduces."""

    header: str
    code: str | None
    rules: str | None
    matched: int
    total: int
    fit: ColumnFit


class Audit(NamedTuple):
    """`standings` is the table recomputed the way it was made, and `due` the way it should have been.

    `moves` leads from the first to the second. `order_checked` is False where no list explains the places.
    """

    verdict: str
    columns: list[ColumnCheck]
    findings: list[Finding]
    moves: list[Move]
    notices: list[Message]
    standings: Standings
    due: Standings
    order_checked: bool

    @property
    def complete(self) -> bool:
        unread = any(notice.key == "notice.unread_cells" for notice in self.notices)
        return self.order_checked and not unread and not any(column.fit.unchecked for column in self.columns)


def audit(tournament: Tournament, **options: Unpack[Options]) -> Audit:
    """The verdict is `confirmed`, `other-rules`, `discrepancy` or `nothing-to-check`."""
    basis = establish(tournament, options)
    if basis.regulations.round not in (None, tournament.started_rounds):
        raise refusal("error.audit_round", round=tournament.started_rounds)
    fit = fit_table(basis)
    settings = settle(basis, fit)
    due = _due(basis, fit, settings)
    standings = _as_made(basis, fit, settings, due)
    published = tournament.provenance.published
    has_list = settings.origins["tiebreaks"].kind != "default"
    by_points = Standings(settings._replace(order=[POINTS], regulations=Regulations()))
    untied = all(row.place == row.last_place for row in by_points)
    order_checked = bool(published.places) and (has_list or untied)
    findings = [
        *_points_findings(fit.field, published.points, published.game_points),
        *(finding for column in fit.columns for finding in _column_findings(column, standings, fit.columns)),
        *_place_findings(standings if has_list else by_points),
    ]
    moves = due.moves_from(standings) if has_list else []
    by_other_rules = bool(fit.byes) or not all(column.is_as_claimed for column in fit.columns)
    if has_list and (basis.tiebreaks is not None or not fit.columns):
        # A list may be longer or shorter than the columns, but it must begin with them.
        another_list = any(
            made != stated for made, stated in zip(standings.tiebreaks, due.tiebreaks, strict=False)
        )
        by_other_rules |= bool(due.misplaced() or (another_list and moves))
    verdict = "other-rules" if by_other_rules else "confirmed"
    if findings:
        verdict = "discrepancy"
    elif not order_checked and not any(column.tiebreak for column in fit.columns):
        verdict = "nothing-to-check"
    skipped = (
        "notice.default_list",
        "notice.total",
        "notice.more_totals",
        "notice.as_published",
        "notice.column_rules",
    )
    notices = [notice for notice in settings.notices if notice.key not in skipped]
    if not has_list:
        notices = [notice for notice in notices if not notice.key.startswith("dropped.")]
    return Audit(
        verdict, list(map(_check, fit.columns)), findings, moves, notices, standings, due, order_checked
    )


def _check(fit: ColumnFit) -> ColumnCheck:
    column, judged = fit.claim.column, fit.tiebreak
    named = judged or fit.claim.stated
    rules = judged.rules.edition if judged and judged.rules else None
    matched = len(column.values) - len(fit.misses) if judged else 0
    return ColumnCheck(column.header, named.code if named else None, rules, matched, len(column.values), fit)


def _due(basis: Basis, fit: TableFit, settings: Settings) -> Standings:
    """The stated list, or else the one found, under the rules that the regulations or the date call for."""
    order = settings.order
    if basis.tiebreaks is None:
        order = [
            tiebreak._replace(rules=None, forfeits=tiebreak.forfeits and _is_stated(tiebreak, fit))
            for tiebreak in order
        ]
    return Standings(
        settings._replace(field=fit.field, order=order, origins=settings.origins | basis.origins)
    )


def _is_stated(tiebreak: TieBreak, fit: TableFit) -> bool:
    return any(column.claim.stated and column.claim.stated.code == tiebreak.code for column in fit.columns)


def _as_made(basis: Basis, fit: TableFit, settings: Settings, due: Standings) -> Standings:
    if fit.columns:
        order = [POINTS, *(column.for_ranking() for column in fit.columns)]
        by_columns = Standings(settings._replace(order=order))
        # A list may go on beyond the columns that are printed.
        by_list = Standings(settings) if basis.tiebreaks and by_columns.misplaced() else by_columns
        return min(by_columns, by_list, key=lambda standings: len(standings.misplaced()))
    if basis.tiebreaks is None:
        return Standings(settings)
    if not due.misplaced():
        return due
    others = [settings._replace(field=fit.field.under(rules)) for rules in editions_at_hand(fit.field.rules)]
    if found := fit_order(fit.field, fit.field.event.tournament.provenance.published.places):
        field = fit.field.under(found[1])
        others.append(
            settings._replace(field=field, order=ranking_order(field, found[0], settings.regulations)[0])
        )
    fitted = settings.origins | dict.fromkeys(("rules", "tiebreaks"), Origin("places"))
    # Leaving more players tied must not pass for a better explanation.
    ties = len(due) - len(due.ranking.groups)
    for other in others:
        standings = Standings(other._replace(origins=fitted))
        if not standings.misplaced() and (
            other.order == settings.order or len(due) - len(standings.ranking.groups) <= ties
        ):
            return standings
    return due


def _points_findings(
    field: Field, points: Mapping[int, Fraction], game_points: Mapping[int, Fraction]
) -> Iterator[Finding]:
    tournament = field.event.tournament
    # A file may count the free round of a round robin; a notice says so.
    as_written = (
        Field.of(field.event._replace(round_robin=False), field.rules) if field.event.round_robin else field
    )
    scores: dict[Score | None, Mapping[int, Fraction]] = {
        "MP" if field.score else None: points,
        "GP": game_points,
    }
    for score, printed in scores.items():
        for number, value in printed.items():
            computed, written = (
                Fraction(f.on(score).cards[number].total, f.on(score).scale.unit) for f in (field, as_written)
            )
            if value not in (computed, written):
                what = Message(f"name.on_{score}" if score else "finding.points")
                message = Message(
                    "finding.total",
                    player=_who(tournament, number),
                    what=what,
                    published=value,
                    computed=computed,
                )
                yield Finding(number, "points", value, computed, message)


def _column_findings(fit: ColumnFit, standings: Standings, fits: list[ColumnFit]) -> Iterator[Finding]:
    column, tiebreak, field = fit.claim.column, fit.tiebreak, standings.field
    if tiebreak is None:
        if not fit.unchecked:
            message = Message("finding.unknown_column", header=column.header)
            yield Finding(None, column.header, None, None, message, cause_of(field, fit))
        return
    cause = cause_of(field, fit) if fit.misses else None
    is_group = definition(tiebreak).order is not None
    for number in sorted(fit.misses, key=lambda number: standings.row(number).place):
        if is_group:
            keys = list(standings.columns)
            computed = standings.row(number).values[keys[fits.index(fit)]] if len(keys) == len(fits) else None
        else:
            computed = calculator(field, tiebreak)(number).exact
        message = Message(
            "finding.group" if is_group else "finding.value",
            player=_who(standings.tournament, number),
            header=column.header,
            tiebreak=tiebreak,
            published=column.values[number],
            computed=computed,
        )
        yield Finding(number, column.header, column.values[number], computed, message, cause)


def _place_findings(standings: Standings) -> Iterator[Finding]:
    published = standings.tournament.provenance.published.places
    misplaced = standings.misplaced()
    cause = _ranked_earlier(standings) if misplaced else None
    for row in misplaced:
        player = _who(standings.tournament, row.number)
        message = Message(
            "finding.place", player=player, published=published[row.number], computed=places(row)
        )
        yield Finding(row.number, "place", published[row.number], row.place, message, cause)


def _ranked_earlier(standings: Standings) -> Message | None:
    event = standings.field.event
    if event.rounds < 2 or not event.tournament.provenance.rounds_known:
        return None
    earlier = Field.of(event._replace(rounds=event.rounds - 1), standings.field.rules)
    order = [tiebreak for tiebreak in standings.settings.order if tiebreak.given is None]
    if Standings(standings.settings._replace(field=earlier, order=order)).misplaced():
        return None
    return Message("cause.earlier_round", round=event.rounds - 1)


def _who(tournament: Tournament, number: int) -> Message:
    return Message("player.named", number=number, name=tournament.by_number[number])
