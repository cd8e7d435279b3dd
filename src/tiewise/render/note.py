"""A note to the chief arbiter, or, where the table is right, the reason that none is needed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tiewise.analysis.accounts import Account, Term, multiplier
from tiewise.analysis.audit import Audit, Finding
from tiewise.analysis.explain import explain
from tiewise.analysis.standings import Standings, places
from tiewise.render.document import Block, Paragraph
from tiewise.render.encounters import group_total
from tiewise.render.explanation import context_section, explanation_body
from tiewise.render.working import kind_of, opponent_cell, reasons, total_line
from tiewise.rules.registry import ARTICLE_16, definition
from tiewise.wording import Message


class Note(NamedTuple):
    """`lines` is empty where there is nothing to dispute."""

    number: int
    lines: list[Message | str]

    def text(self, lang: str) -> str:
        return "\n".join(line if isinstance(line, str) else line.text(lang) for line in self.lines)


def note_for(audit: Audit, number: int) -> Note:
    made, due = audit.standings, audit.due
    findings = _concerning(audit, number)
    moved = any(move.number == number for move in audit.moves)
    if not findings and not moved:
        return Note(number, [])
    tournament = made.tournament
    name, event_id = tournament.name or "…", tournament.provenance.event_id
    event = Message("note.event_number" if event_id else "note.event", name=name, id=event_id)
    place = tournament.provenance.published.places.get(number) or places(made.row(number))
    player = Message("player.named", number=number, name=tournament.by_number[number])
    lines: list[Message | str] = [
        Message("note.greeting"),
        "",
        Message("note.request", event=event, player=player, place=place),
        "",
    ]
    lines += [finding.message for finding in findings]
    lines += {str(finding.cause): finding.cause for finding in findings if finding.cause}.values()
    if moved:
        lists = {"made": list(made.columns.values()), "due": list(due.columns.values())}
        lines.append(
            Message(
                "note.moved",
                made_rules=_rules_used(made),
                rules=due.field.rules,
                place=places(due.row(number)),
                **lists,
            )
        )
    lines += ["", _unplayed(made, number)]
    for standings, disputed, position in _disputed(audit, number, findings, moved=moved):
        lines += ["", *_calculation(standings, explain(standings, disputed).tiebreaks[position])]
    return Note(number, [*lines, "", Message("note.closing")])


def note_document(audit: Audit, note: Note, lang: str) -> list[Block]:
    if note.lines:
        return [Paragraph(note.text(lang), "verbatim")]
    explanation = explain(audit.standings, note.number)
    key = "note.unchecked" if audit.verdict == "nothing-to-check" else "note.not_needed"
    if key == "note.not_needed" and not (
        audit.complete and all(column.fit.tiebreak for column in audit.columns)
    ):
        key = "note.partly"
    name = audit.standings.tournament.by_number[note.number]
    return [
        Paragraph(Message(key, name=name), "lead"),
        *explanation_body(explanation),
        context_section(audit.standings),
    ]


def _rules_used(standings: Standings) -> object:
    own = (
        tiebreak.rules
        for tiebreak in standings.columns.values()
        if tiebreak.name in ARTICLE_16 and tiebreak.rules
    )
    return next(own, standings.field.rules)


def _concerning(audit: Audit, number: int) -> list[Finding]:
    """The player's own findings; with a wrong place, also the wrong values of those on the same points."""
    own = [finding for finding in audit.findings if finding.number == number]
    if not any(finding.column == "place" for finding in own):
        return own
    rows = audit.standings
    level = {row.number for row in rows if row.points == rows.row(number).points} - {number}
    return (
        own
        + [finding for finding in audit.findings if finding.number in level and finding.column != "place"][:3]
    )


def _disputed(
    audit: Audit, number: int, findings: list[Finding], *, moved: bool
) -> Iterator[tuple[Standings, int, int]]:
    """Whose calculation to show, and of which entry of the list."""
    headers = [column.header for column in audit.columns]
    wrong = [finding for finding in findings if finding.column in headers and finding.number]
    if len(headers) == len(audit.standings.columns):
        yield from (
            (audit.standings, finding.number or number, headers.index(finding.column)) for finding in wrong
        )
    if not wrong and (moved or any(finding.column == "place" for finding in findings)):
        standings = audit.due if moved else audit.standings
        accounts = explain(standings, number).tiebreaks
        deciding = [
            at for at, account in enumerate(accounts) if account.split and len(account.split.parts) > 1
        ]
        yield from ((standings, number, position) for position in deciding)


def _unplayed(standings: Standings, number: int) -> Message:
    card, names = standings.field.cards[number], standings.tournament.by_number
    rounds = []
    for index in card.unplayed:
        result = card.results[index]
        if result.opponent or not standings.field.event.round_robin:
            what = (
                Message("note.against", kind=kind_of(result), opponent=names[result.opponent])
                if result.opponent
                else kind_of(result)
            )
            known = standings.tournament.provenance.rounds_known
            rounds.append(Message("note.in_round", round=index + 1, what=what) if known else what)
    return Message("note.unplayed", rounds=rounds) if rounds else Message("note.all_played")


def _calculation(standings: Standings, account: Account) -> Iterator[Message]:
    name = standings.tournament.by_number[account.number]
    yield Message("note.calculation", tiebreak=account.tiebreak, name=name, rules=account.field.rules)
    yield from (_term_line(account, term) for term in account.terms)
    if definition(account.tiebreak).order:
        yield group_total(account)
    else:
        yield from reasons(account)
        yield total_line(account)


def _term_line(account: Account, term: Term) -> Message:
    who = opponent_cell(account, term.result).text if term.result else term.position + 1
    amount: object = term.value
    if definition(account.tiebreak).family == "berger":
        amount = Message("note.product", score=term.basis, taken=multiplier(account, term), value=term.value)
    line = Message("note.cut_term" if term.cut else "note.term", who=who, amount=amount)
    return (
        Message("note.numbered_term", round=term.round, term=line)
        if term.round
        else Message("note.plain_term", term=line)
    )
