"""Finds the results of play-offs and lots that were entered, and order nobody."""

from __future__ import annotations

from collections.abc import Sequence

from tiewise.analysis.standings.table import Standings
from tiewise.model.errors import refusal
from tiewise.model.key_errors import KeyErrors
from tiewise.rules.ranking import OffBoard


def refuse_unapplied_endings(standings: Standings) -> None:
    """Refuse each order that lacks somebody of its tie, or has somebody who is in none."""
    regulations, errors = standings.settings.regulations, KeyErrors()
    for at, playoff in enumerate(regulations.playoffs):
        with errors.of("playoff", at, "result"):
            _check(standings, playoff.players, OffBoard.PLAYOFF)
    with errors.of("ties", "lots"):
        _check(standings, regulations.lots, OffBoard.LOTS)
    errors.refuse_if_any()


def _check(standings: Standings, entered: Sequence[int], ending: OffBoard) -> None:
    if not entered:
        return
    standings.tournament.require_games("purpose.endings")
    people, placed = standings.tournament.by_number, standings.places.spans
    ties = [each.members for each in standings.ranked.ranking.splits if each.by is ending]
    theirs = [number for tie in ties if not set(tie).isdisjoint(entered) for number in tie]
    if missing := [people[number] for number in theirs if number in placed and number not in entered]:
        raise refusal("error.order_lacks", names=missing)
    if others := [people[number] for number in entered if number not in theirs]:
        raise refusal(
            "error.not_in_playoff" if ending is OffBoard.PLAYOFF else "error.not_in_lots", names=others
        )
