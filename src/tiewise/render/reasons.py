"""The reason for each term of a value that is not obvious, and the line that totals them."""

from __future__ import annotations

from collections.abc import Iterator

from tiewise.analysis.accounts import Account, Adjustment, StandIn, Term
from tiewise.model.results import UNPLAYED
from tiewise.render.rounds import kind_of
from tiewise.rules.citations import Provision
from tiewise.rules.cuts import provision_of
from tiewise.rules.definition import Layout
from tiewise.rules.working import CutReason, DummyKind
from tiewise.wording import Message

_DUMMY_REASONS = {
    DummyKind.FORFEIT: "why.dummy_forfeit",
    DummyKind.BYE: "why.dummy_bye",
    DummyKind.OWN_SCORE: "why.dummy_own-score",
    DummyKind.OWN_ADJUSTED: "why.dummy_own-adjusted",
    DummyKind.VIRTUAL: "why.dummy_virtual",
    DummyKind.ZERO: "why.dummy_zero",
}
_CUT_REASONS = {
    CutReason.LOWEST: "why.cut_lowest",
    CutReason.HIGHEST: "why.cut_highest",
    CutReason.WEAKEST_OPPONENT: "why.cut_weakest",
    CutReason.STRONGEST_OPPONENT: "why.cut_strongest",
    CutReason.VOLUNTARY: "why.cut_voluntary",
    CutReason.EARLIEST: "why.cut_first",
}
COUNTS = (Layout.COUNT, Layout.COUNT_BY_COLOUR)


def term_reasons(account: Account) -> Iterator[Message]:
    """Those about adjusted scores and unplayed rounds, which several tie-breaks may have in common."""
    for term in account.terms:
        played = term.played
        if played is None or term.basis is None:
            continue
        if term.adjustment and term.adjustment.score != term.official:
            yield _adjusted(account, term, term.adjustment)
        elif played.opponent and not (term.dummy or term.adjustment) and term.basis != term.official:
            yield Message(
                "why.penalty", opponent=played.opponent, official=term.official, adjusted=term.basis
            )
        if term.dummy:
            yield _dummy(account, term, term.dummy, kind_of(played.result))
        elif played.result.outcome in UNPLAYED and account.tiebreak.follows_unplayed_rules:
            key = "why.forfeit_round_robin" if account.round_robin else "why.forfeit_counts"
            yield Message(key, where=_where(term), cite=account.rules.cite(Provision.ROUND_ROBIN_FORFEITS))


def cut_reasons(account: Account) -> Iterator[Message]:
    def order_of_cutting(term: Term) -> tuple[object, ...]:
        return term.cut_reason is not CutReason.VOLUNTARY, term.basis or 0, term.value

    for term in sorted(account.terms, key=order_of_cutting):
        if term.cut_reason:
            cite = account.rules.cite(_cut_provision(account, term.cut_reason))
            yield Message(_CUT_REASONS[term.cut_reason], where=_where(term), value=term.value, cite=cite)


def total_line(account: Account) -> Message:
    if account.summary:
        return account.summary
    kept, value = account.kept, account.value
    if value is None:
        return Message("total.undefined")
    if cut := [term.value for term in account.terms if term.cut]:
        return Message("total.cut", sum=sum(kept) + sum(cut), cut=sum(cut), value=value)
    addends = [amount for amount in kept if amount] if account.layout in COUNTS else kept
    if len(addends) > 1:
        return Message("total.sum", terms=addends, value=value)
    return Message("total.value", value=value)


def simpler_sums(account: Account) -> Iterator[Message]:
    """What someone who works from the crosstable alone would get, and why it differs."""
    if naive := account.naive_sum:
        gaps = []
        if naive.adjustments:
            gaps.append(Message("gap.adjustments", amount=naive.adjustments))
        if naive.dummies:
            gaps.append(Message("gap.dummies", amount=naive.dummies))
        key = "naive.sum_before_cut" if any(term.cut for term in account.terms) else "naive.sum"
        yield Message(key, naive=naive.total, gaps=gaps, sum=sum(term.value for term in account.terms))
    if smallest := account.naive_cut:
        yield Message("naive.cut", values=smallest.values, total=smallest.total)


def _where(term: Term) -> Message:
    return Message("term.round", round=term.round) if term.round else Message("term.game")


def _adjusted(account: Account, term: Term, adjustment: Adjustment) -> Message:
    first, *others = adjustment.rounds
    rounds = (
        Message("term.rounds", rounds=adjustment.rounds)
        if others
        else Message("term.rounds_one", round=first)
    )
    opponent = term.played.opponent if term.played else None
    return Message(
        "why.adjusted" if adjustment.provision is Provision.FINAL_BYES_ARE_DRAWS else "why.adjusted_older",
        opponent=opponent or Message("term.opponent_of_round", round=term.round),
        official=term.official,
        adjusted=adjustment.score,
        rounds=rounds,
        cite=account.rules.cite(adjustment.provision),
    )


def _dummy(account: Account, term: Term, dummy: StandIn, kind: Message) -> Message:
    return Message(
        _DUMMY_REASONS[dummy.kind],
        where=_where(term),
        kind=kind,
        category=account.rules.cite(dummy.category).clause,
        score=term.basis,
        start=dummy.start,
        cap=dummy.cap,
        rounds=dummy.capping_rounds,
        later=dummy.later_rounds,
        draw=dummy.draw,
        cite=account.rules.cite(dummy.provision) if dummy.provision else "",
    )


def _cut_provision(account: Account, reason: CutReason) -> Provision:
    if reason is CutReason.VOLUNTARY:
        return Provision.VOLUNTARY_ROUND_IS_CUT
    if reason is CutReason.WEAKEST_OPPONENT and account.for_teams:
        return Provision.LEAST_SIGNIFICANT_FOR_TEAMS
    if reason in (CutReason.WEAKEST_OPPONENT, CutReason.EARLIEST):
        return Provision.LEAST_SIGNIFICANT
    return provision_of(account.tiebreak.modifiers.cut)
