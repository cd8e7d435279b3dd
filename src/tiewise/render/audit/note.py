"""A note to the chief arbiter, or, where the table is right, the reason that none is needed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from tiewise.analysis.audit.appeal import Appeal, Effect, ValueChange, appeal_of
from tiewise.analysis.audit.as_published import order_against_column
from tiewise.analysis.audit.check import Audit
from tiewise.analysis.audit.findings import player_label
from tiewise.analysis.audit.verdict import Departure, Verdict
from tiewise.analysis.breakdown import Account, Term
from tiewise.analysis.explain import explain
from tiewise.analysis.players import find_player
from tiewise.analysis.settings.setting import Origin
from tiewise.analysis.standings import Standings
from tiewise.analysis.standings.as_published import Ground, PublishedStandings
from tiewise.model.participant import Participant
from tiewise.model.results import UNPLAYED
from tiewise.model.tournament import Tournament
from tiewise.render.audit.verdict import used_and_due
from tiewise.render.explanation.document import context_section, explanation_body
from tiewise.render.explanation.opening import Pair, comparison
from tiewise.render.explanation.working import closing_line, cut_reasons, term_reasons
from tiewise.render.media.blocks import Block, Paragraph, Text, Tone
from tiewise.render.rounds import kind_of, opponent_cell
from tiewise.rules.definition import TermKind
from tiewise.wording import Message

_RIVALS_ASKED = 2
_WARNINGS = {Effect.UP: "note.would_rise", Effect.DOWN: "note.would_fall", Effect.NONE: "note.would_stay"}
_COMPLAINTS = {
    Departure.SYSTEM: "note.other_system",
    Departure.RULES: "note.other_rules",
    Departure.LIST: "note.other_list",
    Departure.ORDER: "note.other_order",
    Departure.CAPTION: "note.other_list",
}
_LISTS = {
    Origin.OPTION: "note.own_list",
    Origin.REGULATIONS: "note.own_list",
    Origin.SOURCE: "note.stated_list",
    Origin.FIT: "note.found_list",
    Origin.PLACES: "note.found_list",
}


@dataclass(frozen=True)
class Note:
    """A participant's appeal, written out for them to send."""

    number: int
    effect: Effect
    # What would come of it, for the sender to read first.
    warning: Message
    # The letter, which is empty if there is no ground for one.
    lines: list[Message | str]

    @property
    def label(self) -> Message:
        return Message("note.letter", lines=self.lines)


def note_for(audit: Audit, player: int | str) -> Note:
    """Write the note of the participant with this number or name."""
    number = find_player(audit.standings.tournament, player).number
    if isinstance(audit.standings, PublishedStandings):
        return _question_for(audit, audit.standings, number)
    appeal = appeal_of(audit, number)
    basis = appeal.basis
    name = basis.tournament.by_number[number]
    if not appeal.has_ground:
        return Note(number, Effect.NONE, _why_not_needed(audit, name), [])
    places = {"place": appeal.place.label, "due": basis.places.spans[number].label}
    warning = Message(_WARNINGS[appeal.effect], name=name, **places)
    return Note(number, appeal.effect, warning, _letter(audit, appeal, places))


def _question_for(audit: Audit, standings: PublishedStandings, number: int) -> Note:
    """The note on a ranking without games: it asks about what the ranking itself leaves unexplained."""
    people, row = standings.tournament.by_number, standings.row(number)
    rivals = (standings.ranked.compare(number, other) for other in standings.ranked.level_with(number))
    # Only those above can be a reason to write.
    above = [each for each in rivals if each.lower == number]
    lines: list[Message | str] = [each.message for each in audit.findings if each.number == number]
    lines += [order_against_column(standings, each) for each in above if each.ground is Ground.AGAINST_VALUE][
        -_RIVALS_ASKED:
    ]
    if level := [people[each.upper] for each in above if each.ground is Ground.NOTHING_PRINTED]:
        lines.append(Message("note.level_with", names=level[-_RIVALS_ASKED:]))
    if not lines:
        return Note(number, Effect.NONE, Message("note.partly", name=people[number]), [])
    opening: list[Message | str] = [
        Message("note.greeting"),
        "",
        _request(standings.tournament, number, row.places),
        "",
    ]
    letter = [*opening, *lines, "", Message("note.question"), "", Message("note.signature")]
    return Note(number, Effect.NONE, Message("note.only_a_question"), letter)


def note_document(audit: Audit, note: Note) -> list[Block]:
    """The note's page: the warning, and then the letter or else the explanation of the place."""
    warning = Paragraph(note.warning, Tone.LEAD)
    if note.lines:
        return [warning, Paragraph(note, Tone.VERBATIM)]
    return [
        warning,
        *explanation_body(explain(audit.standings, note.number)),
        context_section(audit.standings),
    ]


def _why_not_needed(audit: Audit, name: Participant) -> Message:
    """The warning where there is no ground for a note."""
    if audit.verdict is Verdict.NOTHING_TO_CHECK:
        return Message("note.unchecked", name=name)
    if audit.verdict is not Verdict.CONFIRMED:
        return Message("note.same_place", name=name)
    return Message("note.not_needed" if audit.complete else "note.partly", name=name)


def _letter(audit: Audit, appeal: Appeal, places: dict[str, str]) -> list[Message | str]:
    """The letter from top to bottom. The functions below write its parts, in the same order."""
    request = _request(appeal.basis.tournament, appeal.number, appeal.place.label)
    lines: list[Message | str] = [Message("note.greeting"), "", request, ""]
    if appeal.asks_for_due_rules:
        lines += _complaints(audit)
    lines += [finding.message for finding in appeal.findings]
    lines += map(_change_line, appeal.changes)
    lines += appeal.causes
    lines += _rules_and_list(appeal)
    if appeal.effect is not Effect.NONE:
        lines += [Message("note.moved", **places), *_comparisons(appeal)]
    lines += ["", _unplayed_rounds(appeal.basis, appeal.number)]
    for account in appeal.calculations:
        lines += ["", *_calculation(account)]
    return [*lines, "", Message("note.closing"), "", Message("note.signature")]


def _request(tournament: Tournament, number: int, place: str) -> Message:
    """The opening: who asks, in which place, and of which event."""
    name, event_id = tournament.name, tournament.source.event_id
    sender = {"player": player_label(tournament, number), "place": place}
    if name:
        event = Message("note.event_number" if event_id else "note.event", name=name, id=event_id)
    elif event_id:
        event = Message("note.event_untitled", id=event_id)
    else:
        return Message("note.request_untitled", **sender)
    return Message("note.request", event=event, **sender)


def _complaints(audit: Audit) -> list[Message]:
    """How the table is made, against how it should be."""
    return [Message(_COMPLAINTS[each], **used_and_due(audit, each)) for each in audit.departures]


def _change_line(change: ValueChange) -> Message:
    account = change.account
    return Message(
        "note.value",
        tiebreak=account.tiebreak,
        name=account.participant,
        published=change.published,
        due=account.value,
    )


def _rules_and_list(appeal: Appeal) -> Iterator[Message]:
    """The rules of the calculations, and whose the list is."""
    settings = appeal.basis.settings
    used = (account.rules for account in appeal.calculations if account.tiebreak.follows_unplayed_rules)
    yield Message("note.rules", rules=next(used, settings.rules.value))
    if appeal.basis.columns and settings.order.origin in _LISTS:
        yield Message(_LISTS[settings.order.origin], tiebreaks=list(appeal.basis.columns.values()))


def _comparisons(appeal: Appeal) -> Iterator[Message]:
    """What would decide between the sender and each rival."""
    basis = appeal.basis
    for rival in appeal.rivals:
        if split := basis.places.separation(appeal.number, rival):
            higher, lower = sorted(map(basis.row, (appeal.number, rival)), key=lambda row: row.place)
            yield comparison(basis, Pair(higher, lower, split))


def _unplayed_rounds(standings: Standings, number: int) -> Message:
    """The sender's byes and forfeits, or that they played every round."""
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
    """One tie-break's working, with a line for each term."""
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
