"""The opening lines of an audit: yes, no or could not check; whether a place changes; what to do next."""

from __future__ import annotations

from tiewise.analysis.audit.as_published import NOT_RECOMPUTED
from tiewise.analysis.audit.check import Audit
from tiewise.analysis.audit.verdict import Departure, Verdict
from tiewise.analysis.fit.columns import recomputed
from tiewise.analysis.settings.setting import Origin
from tiewise.analysis.standings import Standings
from tiewise.model.evidence import Evidence
from tiewise.model.notices import NoticeKind
from tiewise.rules.rule_set import Rules
from tiewise.wording import Message

_ANSWERS_FOR_A_RANKING = {
    Verdict.CONFIRMED: "verdict.ranking_follows",
    Verdict.NOTHING_TO_CHECK: "verdict.ranking_open",
    Verdict.DISCREPANCY: "verdict.ranking_wrong",
}
_NEXT_FOR_A_RANKING = {
    Verdict.CONFIRMED: "verdict.next_get_games",
    Verdict.NOTHING_TO_CHECK: "verdict.next_ask_what_decided",
    Verdict.DISCREPANCY: "verdict.next_show_ranking",
}


def verdict_line(audit: Audit) -> Message:
    """The verdict, the doubts and the next step as one paragraph, for the JSON."""
    return Message("verdict.line", parts=[*short_verdict(audit), *doubt_lines(audit), *next_step(audit)])


def banner_line(audit: Audit) -> Message:
    """The verdict in brief, for the top of a table on a phone, with the details a tap away."""
    return Message("verdict.line", parts=[_answer(audit), *_which_table(audit), *_changes(audit)])


def overview_line(audit: Audit) -> Message:
    """The verdict beside the name of its table, among those of other tables."""
    return Message("verdict.line", parts=[_answer(audit), *_changes(audit)])


def short_verdict(audit: Audit) -> list[Message]:
    """Whether the published table is right, and whether a place would change."""
    return [_answer(audit), *_which_table(audit), *_how_it_is_made(audit), *_changes(audit)]


def doubt_lines(audit: Audit) -> list[Message]:
    """What is not checked. Where there is nothing to check, the verdict has said so already."""
    if not audit.standings.recomputed:
        return [doubt for doubt in audit.doubts if doubt is not NOT_RECOMPUTED]
    return [] if audit.verdict is Verdict.NOTHING_TO_CHECK else audit.doubts


def next_step(audit: Audit) -> list[Message]:
    """What a reader does about the verdict. Where there is nothing to check, that says so itself."""
    if not audit.standings.recomputed:
        return [
            Message(_NEXT_FOR_A_RANKING[audit.verdict], advice=audit.standings.tournament.source.advice or "")
        ]
    match audit.verdict:
        case Verdict.NOTHING_TO_CHECK:
            return []
        case Verdict.CONFIRMED:
            return [Message("verdict.next_nothing" if audit.complete else "verdict.next_nothing_found")]
        case Verdict.DISCREPANCY:
            return [Message("verdict.next_show_differences")]
        case Verdict.OTHER_RULES if not audit.changed:
            return [Message("verdict.next_same_places")]
        case Verdict.OTHER_RULES:
            return [
                Message(
                    "verdict.next_check_yours"
                    if _is_only_by_the_users_word(audit)
                    else "verdict.next_ask_for_rules"
                )
            ]


def used_and_due(audit: Audit, departure: Departure) -> dict[str, object]:
    """The system, rules or list that the table departs in: the one that it `used`, and the `due` one."""
    used, due = audit.standings, audit.due
    match departure:
        case Departure.SYSTEM:
            return {"used": Message(f"system.{used.system}"), "due": Message(f"system.{due.system}")}
        case Departure.RULES:
            return {"used": _rules_used(audit), "due": due.settings.rules.value}
        case _:
            return {"used": _list_of(used), "due": _list_of(due)}


def _answer(audit: Audit) -> Message:
    """The first sentence: yes, no, or that the table could not be checked."""
    if not audit.standings.recomputed:
        return Message(_ANSWERS_FOR_A_RANKING[audit.verdict], count=len(audit.findings))
    match audit.verdict:
        case Verdict.NOTHING_TO_CHECK if unread := _unread(audit):
            return Message("verdict.unread", why=unread)
        case Verdict.NOTHING_TO_CHECK:
            return Message("verdict.no_list" if _has_places(audit) else "verdict.nothing-to-check")
        case Verdict.CONFIRMED:
            return Message("verdict.confirmed" if audit.complete else "verdict.partly")
        case Verdict.DISCREPANCY:
            return Message("verdict.discrepancy", count=len(audit.findings))
        case Verdict.OTHER_RULES if Departure.ORDER in audit.departures:
            return Message("verdict.not_by_your_list")
        case Verdict.OTHER_RULES if _is_only_by_the_users_word(audit):
            return Message("verdict.own_terms" if audit.complete else "verdict.own_terms_partly")
        case Verdict.OTHER_RULES:
            return Message("verdict.other-rules")


def _which_table(audit: Audit) -> list[Message]:
    reading = audit.standings.tournament.source.reading
    if reading is None or len(reading.tables) < 2:
        return []
    return [Message("verdict.which_table", number=reading.table, count=len(reading.tables))]


def _how_it_is_made(audit: Audit) -> list[Message]:
    """Say what the table has in place of what is due, or else its edition where no date settles that."""
    if audit.verdict is Verdict.CONFIRMED and audit.standings.recomputed:
        return _edition(audit)
    keys = {
        Departure.SYSTEM: "verdict.other_system",
        Departure.RULES: "verdict.other_edition",
        Departure.LIST: "verdict.not_your_list"
        if audit.due.settings.order.is_users
        else "verdict.other_list",
        Departure.ORDER: "verdict.other_order",
        Departure.CAPTION: "verdict.other_list",
    }
    return [Message(keys[each], **used_and_due(audit, each)) for each in audit.departures]


def _changes(audit: Audit) -> list[Message]:
    """Whether a place would change. A fault in a table that is not checked in full says that too."""
    if audit.verdict is Verdict.NOTHING_TO_CHECK or not audit.standings.recomputed:
        return []
    unchecked = [] if audit.complete or audit.verdict is Verdict.CONFIRMED else [Message("verdict.not_all")]
    if audit.changed and audit.verdict is not Verdict.CONFIRMED:
        return [Message("verdict.places_change", count=len(audit.changed)), *unchecked]
    if _has_places(audit):
        return [Message("verdict.no_change" if audit.complete else "verdict.no_change_found")]
    return unchecked


def _edition(audit: Audit) -> list[Message]:
    rules = audit.due.settings.rules
    tiebreaks = audit.places_held_to.columns.values()
    depends = audit.due.system != "round-robin" and any(each.follows_unplayed_rules for each in tiebreaks)
    is_open = rules.origin in (Origin.DEFAULT, Origin.GUESSED_DATE) and depends
    is_shown = rules.origin.evidence is Evidence.SHOWN
    return [Message("verdict.edition", rules=rules.value)] if is_shown or is_open else []


def _is_only_by_the_users_word(audit: Audit) -> bool:
    """Whether all that is against the table is a list or a system that the user gave."""
    if audit.departures in ([Departure.LIST], [Departure.ORDER]):
        return audit.due.settings.order.is_users
    checked = recomputed(audit.fits)
    return audit.departures == [Departure.SYSTEM] and all(fit.is_as_claimed for fit in checked)


def _rules_used(audit: Audit) -> Rules:
    """The rules of the first column that follows others than are claimed for it, or else of the places."""
    for fit in recomputed(audit.fits):
        if fit.tiebreak.rules and not fit.claim.is_under_its_rules(fit.tiebreak):
            return fit.tiebreak.rules
    return audit.standings.settings.rules.value


def _list_of(standings: Standings) -> object:
    return list(standings.columns.values()) or Message("verdict.points_alone")


def _unread(audit: Audit) -> list[Message]:
    return [notice for notice in audit.notices if notice.kind is NoticeKind.UNREAD]


def _has_places(audit: Audit) -> bool:
    return bool(audit.standings.tournament.source.published.places)
