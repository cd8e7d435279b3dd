"""Each published number that does not follow from the results."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tiewise.analysis.audit.causes import cause_of, out_of_date, ranked_earlier
from tiewise.analysis.fit.judgement import ColumnFit, Obstacle
from tiewise.analysis.standings import Standings
from tiewise.model.enums import Word
from tiewise.model.event_kinds import Score
from tiewise.model.tournament import Tournament
from tiewise.rules.applying import Applied
from tiewise.rules.field import Field
from tiewise.rules.tiebreak import SCORE_NAMES
from tiewise.wording import Message


class Subject(Word):
    """What a finding is about, if not a tie-break column. Compare with `is`: a header may be spelt alike."""

    POINTS = "points"
    PLACE = "place"


class Finding(NamedTuple):
    """`column` is a header, `points` or `place`. `number` is None where a whole column is at fault."""

    number: int | None
    column: str
    published: Fraction | int | None
    computed: Fraction | int | None
    message: Message
    cause: Message | None = None


def causes_of(findings: Iterable[Finding]) -> list[Message]:
    """Each cause once."""
    return list({str(finding.cause): finding.cause for finding in findings if finding.cause}.values())


def points_findings(field: Field) -> Iterator[Finding]:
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
    def total(of: Field, number: int) -> Fraction:
        return of.on(score).scale.in_points(of.on(score).cards[number].total)

    for number, value in printed.items():
        computed = total(field, number)
        if value not in (computed, total(as_written, number)):
            message = Message(
                "finding.total",
                player=named(field.event.tournament, number),
                what=SCORE_NAMES[score] if score else Message("finding.points"),
                published=value,
                computed=computed,
            )
            yield Finding(number, Subject.POINTS, published=value, computed=computed, message=message)


def column_findings(fits: Sequence[ColumnFit], made: Standings) -> Iterator[Finding]:
    for fit in fits:
        if fit.tiebreak and fit.misses:
            yield from _wrong_values(fit, Applied(made.ranked.field, fit.tiebreak), made)
        # A column that is not recognised is nobody's fault, unless it is shown to be out of date.
        elif fit.unchecked is Obstacle.UNKNOWN and (cause := out_of_date(made.ranked.field, fit)):
            header = fit.claim.column.header
            message = Message("finding.stale_column", header=header)
            yield Finding(None, header, published=None, computed=None, message=message, cause=cause)


def _wrong_values(fit: ColumnFit, entry: Applied, made: Standings) -> Iterator[Finding]:
    key = next((key for key, listed in made.columns.items() if listed == entry.tiebreak), None)
    column, tiebreak, cause = fit.claim.column, entry.tiebreak, cause_of(made.ranked.field, fit)
    for number in sorted(fit.misses, key=lambda number: made.places.spans[number].first):
        if tiebreak.orders_groups:
            computed = made.row(number).values[key] if key else None
        else:
            computed = entry.working(number).exact
        published = column.values[number]
        message = Message(
            "finding.group" if tiebreak.orders_groups else "finding.value",
            player=named(made.tournament, number),
            header=column.header,
            tiebreak=tiebreak,
            published=published,
            computed=computed,
        )
        yield Finding(
            number, column.header, published=published, computed=computed, message=message, cause=cause
        )


def place_findings(standings: Standings) -> Iterator[Finding]:
    misplaced = standings.published.misplaced
    cause = ranked_earlier(standings) if misplaced else None
    for number in misplaced:
        row, published = standings.row(number), standings.tournament.source.published.places[number]
        player = named(standings.tournament, number)
        message = Message("finding.place", player=player, published=published, computed=row.places)
        yield Finding(
            number, Subject.PLACE, published=published, computed=row.place, message=message, cause=cause
        )


def named(tournament: Tournament, number: int) -> Message:
    return Message("player.named", number=number, name=tournament.by_number[number])
