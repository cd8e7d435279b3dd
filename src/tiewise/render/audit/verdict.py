"""The opening lines of an audit: is the table right, does a place change, what is not checked."""

from __future__ import annotations

from tiewise.analysis.audit.check import Audit
from tiewise.analysis.audit.verdict import Verdict
from tiewise.analysis.fit.columns import recomputed
from tiewise.analysis.settings.setting import Origin
from tiewise.rules.tiebreak import TieBreak
from tiewise.wording import Message


def verdict_line(audit: Audit) -> Message:
    """The verdict and the doubts as one paragraph, for the JSON."""
    return Message("verdict.line", parts=[*short_verdict(audit), *doubt_lines(audit)])


def banner_line(audit: Audit) -> Message:
    """The verdict in brief, for the top of a table on a phone, with the details a tap away."""
    first, *others = short_verdict(audit)
    if audit.verdict is Verdict.OTHER_RULES:
        first = Message("verdict.other_rules_briefly")
    has_places = audit.changed or audit.standings.tournament.source.published.places
    return Message("verdict.line", parts=[first, *others[-1:]] if has_places else [first])


def short_verdict(audit: Audit) -> list[Message]:
    """Whether the published table is right, and whether a place would change."""
    has_places = bool(audit.standings.tournament.source.published.places)
    match audit.verdict:
        case Verdict.NOTHING_TO_CHECK:
            return [Message("verdict.no_list" if has_places else "verdict.nothing-to-check")]
        case Verdict.CONFIRMED:
            found = [Message("verdict.confirmed" if audit.complete else "verdict.partly"), *_edition(audit)]
        case Verdict.DISCREPANCY:
            found = [Message("verdict.discrepancy", count=len(audit.findings))]
            if tiebreak := _under_other_rules(audit):
                found.append(Message("verdict.also_other_rules", rules=tiebreak.rules))
        case Verdict.OTHER_RULES:
            found = [_other_rules(audit)]
    if audit.changed and audit.verdict is not Verdict.CONFIRMED:
        return [*found, Message("verdict.places_change", count=len(audit.changed))]
    if has_places:
        return [*found, Message("verdict.no_change" if audit.complete else "verdict.no_change_found")]
    return found


def doubt_lines(audit: Audit) -> list[Message]:
    """What is not checked. Where there is nothing to check, the verdict has said so already."""
    return [] if audit.verdict is Verdict.NOTHING_TO_CHECK else audit.doubts


def _edition(audit: Audit) -> list[Message]:
    """Name the edition that the table follows, where no date settles it."""
    rules = audit.due.settings.rules
    depends = any(tiebreak.follows_unplayed_rules for tiebreak in audit.places_held_to.columns.values())
    is_open = rules.origin in (Origin.FIT, Origin.PLACES) or (rules.origin is Origin.DEFAULT and depends)
    return [Message("verdict.edition", rules=rules.value)] if is_open else []


def _other_rules(audit: Audit) -> Message:
    """Say which other rules the table uses, or else that it has another list."""
    used, due = audit.standings.settings, audit.due.settings
    if tiebreak := _under_other_rules(audit):
        return Message("verdict.other-rules", rules=tiebreak.rules, due=due.rules.value)
    if not audit.columns and used.rules.value != due.rules.value:
        return Message("verdict.other-rules", rules=used.rules.value, due=due.rules.value)
    return Message("verdict.not_your_list" if due.order.is_users else "verdict.other_list")


def _under_other_rules(audit: Audit) -> TieBreak | None:
    """The tie-break of the first column that follows other rules than are claimed for it."""
    for fit in recomputed(check.fit for check in audit.columns):
        if not fit.claim.is_under_its_rules(fit.tiebreak):
            return fit.tiebreak
    return None
