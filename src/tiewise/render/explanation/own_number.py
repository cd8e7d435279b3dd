"""The check of a player's own values in a ranking: each beside the printed one, with its working."""

from __future__ import annotations

from tiewise.analysis.own_number import Agreement, OwnNumber, ValueCheck
from tiewise.render.explanation.working import glossary_term, workings
from tiewise.render.media.blocks import Block, Items, Paragraph, Section, Tone
from tiewise.wording import Message


def own_number_section(own_number: OwnNumber) -> Section:
    """The section "Your own number": a sentence for each value, and then the workings."""
    checks = own_number.checks
    blocks: list[Block] = [Items([*map(check_sentence, checks), *own_number.notices])]
    # What is said of one difference holds for the others.
    if any(each.agreement is Agreement.WITHDRAWAL for each in checks):
        blocks.append(Paragraph(Message("recheck.why_withdrawal")))
    if any(each.agreement in (Agreement.DIFFERENT, Agreement.NOT_PRINTED) for each in checks):
        blocks.append(Paragraph(Message("recheck.why_different")))
    accounts = [each.account for each in checks]
    for at, (account, working) in enumerate(zip(accounts, workings(accounts), strict=True)):
        if account.tiebreak.follows_unplayed_rules and any(term.dummy for term in account.terms):
            working = [*working, Paragraph(Message("recheck.rules", rules=account.rules), Tone.NOTE)]
        term = glossary_term(account.tiebreak)
        blocks.append(Section(account.tiebreak, working, account.value, important=at == 0, term=term))
    return Section(Message("recheck.title"), blocks)


def check_sentence(check: ValueCheck) -> Message:
    """Say how a value from the opponents' scores stands to the printed one."""
    account, column = check.account, check.column
    words = {"tiebreak": account.tiebreak, "value": account.value, "printed": check.printed}
    if column is None:
        return Message("recheck.not_printed", **words)
    is_named = column.meaning is not None and column.meaning.code == account.code
    if check.agreement is Agreement.EQUAL:
        return Message(
            "recheck.equal" if is_named else "recheck.equal_unnamed", header=column.header, **words
        )
    if check.agreement is Agreement.DIFFERENT:
        return Message("recheck.different", **words)
    key = "recheck.withdrawal" if is_named else "recheck.withdrawal_unnamed"
    missed = [Message("recheck.missed", rounds=check.missed_rounds)] if check.missed_rounds else []
    return Message("verdict.line", parts=[Message(key, header=column.header, **words), *missed])
