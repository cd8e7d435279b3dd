"""A note to the chief arbiter, or, where the table is right, the reason that none is needed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from tiewise.analysis.audit.appeal import Appeal, Effect, appeal_of
from tiewise.analysis.audit.check import Audit
from tiewise.analysis.audit.findings import named
from tiewise.analysis.audit.verdict import Verdict
from tiewise.analysis.breakdown import Account, Term
from tiewise.analysis.explain import explain
from tiewise.analysis.players import find_player
from tiewise.analysis.settings.setting import Origin
from tiewise.analysis.standings import Standings
from tiewise.model.results import UNPLAYED
from tiewise.render.explanation.document import context_section, explanation_body
from tiewise.render.explanation.opening import Pair, comparison
from tiewise.render.explanation.working import closing_line, cut_reasons, term_reasons
from tiewise.render.media.blocks import Block, Paragraph, Text, Tone
from tiewise.render.rounds import kind_of, opponent_cell
from tiewise.rules.definition import TermKind
from tiewise.wording import Message

_WARNINGS = {Effect.UP: "note.would_rise", Effect.DOWN: "note.would_fall", Effect.NONE: "note.would_stay"}
_LISTS = {
    Origin.OPTION: "note.own_list",
    Origin.REGULATIONS: "note.own_list",
    Origin.SOURCE: "note.stated_list",
    Origin.FIT: "note.found_list",
    Origin.PLACES: "note.found_list",
}


@dataclass(frozen=True)
class Note:
    """`warning` tells the sender what would come of it. `lines` is empty if there is no ground."""

    number: int
    effect: Effect
    warning: Message
    lines: list[Message | str]

    @property
    def label(self) -> Message:
        return Message("note.letter", lines=self.lines)


def note_for(audit: Audit, player: int | str) -> Note:
    grievance = appeal_of(audit, find_player(audit.standings.tournament, player).number)
    number, basis = grievance.number, grievance.basis
    name = basis.tournament.by_number[number]
    if not grievance.has_ground:
        return Note(number, Effect.NONE, Message(_why_not_needed(audit), name=name), [])
    places = {"place": grievance.place.label, "due": basis.places.spans[number].label}
    lines: list[Message | str] = [Message("note.greeting"), "", _request(grievance), ""]
    lines += [finding.message for finding in grievance.findings]
    lines += grievance.causes
    lines += _basis(grievance)
    if grievance.effect is not Effect.NONE:
        lines += [Message("note.moved", **places), *_comparisons(grievance)]
    lines += ["", _unplayed(basis, number)]
    for account in grievance.calculations:
        lines += ["", *_calculation(account)]
    lines += ["", Message("note.closing"), "", Message("note.signature")]
    return Note(number, grievance.effect, Message(_WARNINGS[grievance.effect], name=name, **places), lines)


def note_document(audit: Audit, note: Note) -> list[Block]:
    warning = Paragraph(note.warning, Tone.LEAD)
    if note.lines:
        return [warning, Paragraph(note, Tone.VERBATIM)]
    return [
        warning,
        *explanation_body(explain(audit.standings, note.number)),
        context_section(audit.standings),
    ]


def _why_not_needed(audit: Audit) -> str:
    if audit.verdict is Verdict.NOTHING_TO_CHECK:
        return "note.unchecked"
    if audit.verdict is not Verdict.CONFIRMED:
        return "note.same_place"
    return "note.not_needed" if audit.complete else "note.partly"


def _request(grievance: Appeal) -> Message:
    tournament = grievance.basis.tournament
    name, event_id = tournament.name, tournament.source.event_id
    sender = {"player": named(tournament, grievance.number), "place": grievance.place.label}
    if name:
        event = Message("note.event_number" if event_id else "note.event", name=name, id=event_id)
    elif event_id:
        event = Message("note.event_untitled", id=event_id)
    else:
        return Message("note.request_untitled", **sender)
    return Message("note.request", event=event, **sender)


def _basis(grievance: Appeal) -> Iterator[Message]:
    """The rules of the calculations, and whose the list is."""
    settings = grievance.basis.settings
    used = (account.rules for account in grievance.calculations if account.tiebreak.follows_unplayed_rules)
    yield Message("note.rules", rules=next(used, settings.rules.value))
    if grievance.basis.columns and settings.order.origin in _LISTS:
        yield Message(_LISTS[settings.order.origin], tiebreaks=list(grievance.basis.columns.values()))


def _comparisons(grievance: Appeal) -> Iterator[Message]:
    basis = grievance.basis
    for rival in grievance.rivals:
        if split := basis.places.separation(grievance.number, rival):
            higher, lower = sorted(map(basis.row, (grievance.number, rival)), key=lambda row: row.place)
            yield comparison(basis, Pair(higher, lower, split))


def _unplayed(standings: Standings, number: int) -> Message:
    event, tournament = standings.settings.event, standings.tournament
    rounds = []
    for position, result in enumerate(event.results[number]):
        is_free_round = event.round_robin and not result.opponent
        if result.outcome not in UNPLAYED or is_free_round:
            continue
        what = kind_of(result)
        if result.opponent:
            what = Message("note.against", kind=what, opponent=tournament.by_number[result.opponent])
        round_number = tournament.round_at(position)
        rounds.append(Message("note.in_round", round=round_number, what=what) if round_number else what)
    return Message(
        "note.unplayed" if rounds else "note.all_played", name=tournament.by_number[number], rounds=rounds
    )


def _calculation(account: Account) -> Iterator[Message]:
    yield Message("note.calculation", tiebreak=account.tiebreak, name=account.participant)
    yield from (_term_line(account, term) for term in account.terms)
    yield from account.remarks
    yield from term_reasons(account)
    yield from cut_reasons(account)
    yield closing_line(account)


def _term_line(account: Account, term: Term) -> Message:
    who = opponent_cell(term.played).text if term.played else term.board
    amount: Text = term.value
    if account.layout is TermKind.PRODUCTS:
        amount = Message("note.product", score=term.basis, taken=term.weight, value=term.value)
    line = Message("note.cut_term" if term.cut else "note.term", who=who, amount=amount)
    if term.round:
        return Message("note.numbered_term", round=term.round, term=line)
    return Message("note.plain_term", term=line)
