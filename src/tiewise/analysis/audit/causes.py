"""Names the likely mistake behind wrong values or places."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tiewise.analysis.fit.candidates import is_mistake
from tiewise.analysis.fit.evidence import bits_of_agreement
from tiewise.analysis.fit.judgement import ColumnFit
from tiewise.analysis.fit.matching import agrees, value_misses
from tiewise.analysis.fit.search import best_of, search_values
from tiewise.analysis.standings import Standings
from tiewise.model.games import GameResult, Slot
from tiewise.model.results import PLAYED, Outcome
from tiewise.rules.applying import Applied
from tiewise.rules.citations import Provision
from tiewise.rules.fide.berger import SB
from tiewise.rules.field import Field
from tiewise.rules.working import Working, total
from tiewise.wording import Message

_WHOLE_POINT_BYES = (Outcome.PAIRING_BYE, Outcome.FULL_BYE)
# Any game of the last round may be left out, so a cause needs more than a name does.
_BITS_FOR_A_CAUSE = 28


def cause_of(field: Field, fit: ColumnFit) -> Message | None:
    rules = fit.cause.rules if fit.cause else None
    if rules and rules.choices.forfeit_ends_an_absence:
        return Message("cause.forfeit_ends_absence", cite=rules.cite(Provision.FINAL_BYES_ARE_DRAWS))
    if fit.cause and is_mistake(fit.cause):
        return Message(
            "cause.round_robin_as_swiss", cite=fit.claim.rules.cite(Provision.ROUND_ROBIN_FORFEITS)
        )
    if fit.tiebreak and fit.tiebreak.rules and _leaves_byes_out(Applied(field, fit.tiebreak), fit):
        return Message("cause.bye_left_out", cite=fit.tiebreak.rules.cite(Provision.DUMMY))
    if fit.cause:
        return Message("cause.other_rules", tiebreak=fit.cause, rules=fit.cause.rules)
    return out_of_date(field, fit)


def out_of_date(field: Field, fit: ColumnFit) -> Message | None:
    if not field.event.has_earlier_round:
        return None
    if not fit.convincing:
        earlier = replace(field.event, rounds=field.event.rounds - 1)
        best = best_of(search_values(Field.of(earlier, field.rules), fit.claim))
        if best and _is_beyond_chance(fit, best.misses) and best.convinces(fit.claim):
            return Message("cause.earlier_round", round=earlier.rounds)
    return _late_results(field, fit) if _is_beyond_chance(fit, ()) else None


def _is_beyond_chance(fit: ColumnFit, misses: Sequence[int]) -> bool:
    return bool(fit.claim.codes) or bits_of_agreement(fit.claim.column.values, misses) >= _BITS_FOR_A_CAUSE


def _leaves_byes_out(entry: Applied, fit: ColumnFit) -> bool:
    """Whether each wrong value of Sonneborn-Berger lacks just what a bye worth a whole point adds."""
    if entry.tiebreak.rule is not SB or entry.tiebreak.modifiers.cut.low:
        return False
    column = fit.claim.column
    for number in fit.misses:
        working, outcomes = entry.working(number), entry.field.cards[number].outcomes
        byes = [term.amount for term in working.terms if outcomes[term.position] in _WHOLE_POINT_BYES]
        lacking = [*byes, sum(byes)] if byes else []
        without = (Working(total(working.terms) - amount, working.unit) for amount in lacking)
        if not any(agrees(column.values[number], each, column.decimals) for each in without):
            return False
    return True


def ranked_earlier(standings: Standings) -> Message | None:
    """The published places may be those after the round before."""
    event = standings.settings.event
    if not event.has_earlier_round:
        return None
    settings = standings.settings.ordered_by(
        [each for each in standings.ranked.order if not each.as_published]
    )
    if Standings(settings._replace(event=replace(event, rounds=event.rounds - 1))).published.misplaced:
        return None
    return Message("cause.earlier_round", round=event.rounds - 1)


def _late_results(field: Field, fit: ColumnFit) -> Message | None:
    """The column may have been computed while the last games were still being played."""
    tiebreak, column = fit.tiebreak, fit.claim.column
    if tiebreak is None:
        best = best_of(search_values(field, fit.claim))
        tiebreak = best.tiebreak if best else None
    if tiebreak is None or tiebreak.orders_groups or field.score:
        return None
    tournament, last = field.event.tournament, field.event.rounds - 1
    wrong = set(value_misses(field, tiebreak, column, column.values) or ())
    late = []
    for number, card in field.cards.items():
        opponent = card.opponents[last]
        if card.outcomes[last] not in PLAYED or number > opponent:
            continue
        touched = {number, opponent, *card.opponents, *field.cards[opponent].opponents} & column.values.keys()
        if len(touched & wrong) < 2:
            continue
        game = tournament.game_at(Slot(number, last))
        reopened = field.changed(tournament.changes_for({game: GameResult.for_white(Outcome.UNFINISHED)}))
        left = (wrong - touched) | set(value_misses(reopened, tiebreak, column, touched) or ())
        if len(left) < len(wrong):
            field, wrong = reopened, left
            names = tournament.by_number
            late.append(Message("game.pair", white=names[number], black=names[opponent]))
    return Message("cause.late_results", games=late) if late and not wrong else None
