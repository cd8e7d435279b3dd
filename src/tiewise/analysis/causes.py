"""Names the likely mistake behind a column's wrong values."""

from __future__ import annotations

from tiewise.analysis.fit.candidates import is_mistake
from tiewise.analysis.fit.columns import is_convincing, search
from tiewise.analysis.fit.judgement import ColumnFit, best_of
from tiewise.analysis.fit.matching import value_misses
from tiewise.model.results import PLAYED, Outcome
from tiewise.rules.field import Field
from tiewise.rules.registry import definition
from tiewise.wording import Message


def cause_of(field: Field, fit: ColumnFit) -> Message | None:
    if fit.cause and is_mistake(fit.cause):
        return Message("cause.round_robin_as_swiss")
    if fit.cause:
        return Message("cause.other_rules", tiebreak=fit.cause, rules=fit.cause.rules)
    if field.event.rounds < 2 or not field.event.tournament.provenance.rounds_known:
        return None
    if not fit.convincing:
        earlier = Field.of(field.event._replace(rounds=field.event.rounds - 1), field.rules)
        best = best_of(search(earlier, fit.claim, None))
        if best and is_convincing(fit.claim, best):
            return Message("cause.earlier_round", round=field.event.rounds - 1)
    return _late_result(field, fit)


def _late_result(field: Field, fit: ColumnFit) -> Message | None:
    """The column may have been computed while the last games were still being played."""
    tiebreak, column, last = fit.tiebreak, fit.claim.column, field.event.rounds - 1
    if tiebreak is None:
        best = best_of(search(field, fit.claim, None))
        tiebreak = best.tiebreak if best else None
    if tiebreak is None or definition(tiebreak).order or field.score:
        return None
    wrong = set(value_misses(field, tiebreak, column, column.values) or ())
    late = []
    for number, card in field.cards.items():
        opponent = card.opponents[last]
        if card.outcomes[last] not in PLAYED or number > opponent:
            continue
        touched = {number, opponent, *card.opponents, *field.cards[opponent].opponents} & column.values.keys()
        if len(touched & wrong) < 2:
            continue
        cells = {
            (n, last): field.cards[n].results[last]._replace(outcome=Outcome.UNFINISHED)
            for n in (number, opponent)
        }
        reopened = field.changed(cells)
        left = (wrong - touched) | set(value_misses(reopened, tiebreak, column, touched) or ())
        if len(left) < len(wrong):
            field, wrong = reopened, left
            names = field.event.tournament.by_number
            late.append(Message("game.pair", white=names[number], black=names[opponent]))
    return Message("cause.late_results", games=late) if late and not wrong else None
