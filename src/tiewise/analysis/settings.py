"""Settles the list and the rules that a ranking uses, and where each came from."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from tiewise.analysis.basis import Basis, Origin
from tiewise.model.regulations import Regulations
from tiewise.model.results import Outcome
from tiewise.rules.applicability import usable
from tiewise.rules.cards import counted_rounds, free_rounds
from tiewise.rules.codes import parse_code
from tiewise.rules.field import Field
from tiewise.rules.tiebreak import POINTS, TieBreak
from tiewise.wording import Message

if TYPE_CHECKING:
    from tiewise.analysis.fit import TableFit

# C.07 has no default list (Art. 4.1.1). By (teams, round robin).
DEFAULT_LISTS = {
    (False, False): "BH/C1 BH SB DE WIN",
    (False, True): "DE WIN SB KS",
    (True, False): "EMGSB/C1 MPvGP EDE",
    (True, True): "MPvGP EDE EMMSB",
}


class Settings(NamedTuple):
    """`order` is the whole ranking order, the score included."""

    field: Field
    order: list[TieBreak]
    regulations: Regulations
    origins: dict[str, Origin]
    notices: list[Message]


def settle(basis: Basis, fit: TableFit | None = None) -> Settings:
    """An option, the regulations, the source's word, what reproduces its values, the date, a default."""
    field, tiebreaks = basis.field, basis.tiebreaks
    origins, notices = dict(basis.origins), list(basis.notices)
    if fit is None and _needs_fit(basis):
        from tiewise.analysis.fit import fit_table

        fit = fit_table(basis)
    if fit:
        field = fit.field
        notices += fit.reading_notices()
        if not origins["rules"].is_users and (found := fit.ranking_rules()):
            field, origins["rules"] = field.under(found[0]), found[1]
        if tiebreaks is None and (
            listed := fit.ranking_list(field.rules, keep_rules=not origins["rules"].is_users)
        ):
            tiebreaks, origins["tiebreaks"], remarks = listed
            notices += remarks
    if tiebreaks is None:
        default = DEFAULT_LISTS[bool(field.score), field.event.round_robin]
        tiebreaks, origins["tiebreaks"] = [parse_code(code) for code in default.split()], Origin("default")
        notices.append(Message("notice.default_list"))
    order, dropped = ranking_order(field, tiebreaks, basis.regulations)
    return Settings(field, order, basis.regulations, origins, notices + dropped + _round_robin_notices(field))


def ranking_order(
    field: Field, tiebreaks: list[TieBreak], regulations: Regulations
) -> tuple[list[TieBreak], list[Message]]:
    kept, notices = usable(field, tiebreaks, fide_rated=regulations.fide_rated)
    # A team list that names the primary score further down still starts from it.
    if POINTS not in tiebreaks:
        kept.insert(0, POINTS)
    first = kept.index(POINTS)
    return [tiebreak for at, tiebreak in enumerate(kept) if tiebreak != POINTS or at == first], notices


def _needs_fit(basis: Basis) -> bool:
    published = basis.field.event.tournament.provenance.published
    if basis.tiebreaks is None:
        return bool(published.columns or published.places)
    return bool(published.columns) and not basis.origins["rules"].is_users


def _round_robin_notices(field: Field) -> list[Message]:
    tournament, rounds = field.event.tournament, field.event.rounds
    if not (field.event.round_robin and tournament.provenance.rounds_known):
        return []
    if field.event.scheduled < len(field.cards) - 1:
        return [Message("notice.not_all_play_all", rounds=field.event.scheduled, players=len(field.cards))]
    free = free_rounds(counted_rounds(tournament, rounds, round_robin=False), rounds)
    awarded = any(tournament.result(*cell).outcome != Outcome.ZERO_BYE for cell in free)
    return [Message("notice.free_round")] if awarded else []
