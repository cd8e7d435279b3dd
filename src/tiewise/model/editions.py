"""The few choices in which editions, Article 16.6 alternatives and other programs differ."""

from __future__ import annotations

from datetime import date
from typing import Any, NamedTuple

from tiewise.wording import Message


class Rules(NamedTuple):
    """The defaults are the edition of March 2026."""

    edition: str = "2026-03"
    # Article 16, which regulations may replace (Art. 16.6)
    adjusted_score: str = "article-16"
    dummy: str = "capped"
    cut: str = "article-16"
    forfeits_as_games: bool = False
    unplayed_as_draws: bool = False
    # Points on which C.07 allows two readings
    cap_by_scheduled_rounds: bool = False
    round_robin_forfeit_wins_as_games: bool = False
    round_robin_forfeits_in_ratings: bool = False
    double_forfeit_is_half: bool = False
    encounter_only_if_all_met: bool = False
    unplayed_rounds_use_rating_cut: bool = False
    ede_restarts_at_once: bool = False
    ede_boards_of_tournament: bool = False
    board_count_with_unequal_gp: bool = False
    # A mistake that the audit recognises; no regulations can choose it
    round_robin_as_swiss: bool = False

    @property
    def label(self) -> Message:
        name = Message(f"rules.{self.edition}")
        changes = [Message(f"choice.{key}.{str(value).lower()}") for key, value in self.departures().items()]
        return Message("rules.changed", rules=name, changes=changes) if changes else name

    def departures(self) -> dict[str, Any]:
        """The choices that are not the edition's own."""
        usual = EDITIONS[self.edition]
        return {name: own for name, own, due in zip(self._fields, self, usual, strict=True) if own != due}


UNPLAYED_CHOICES: dict[str, tuple[str | bool, ...]] = {
    "adjusted_score": ("article-16", "late-forfeits", "draws", "official"),
    "dummy": ("capped", "own-score", "own-adjusted", "virtual", "zero", "none"),
    "cut": ("article-16", "weakest-opponent", "smallest"),
    "forfeits_as_games": (False, True),
    "unplayed_as_draws": (False, True),
}
SWITCHES: dict[str, tuple[str | bool, ...]] = dict.fromkeys(
    (
        "cap_by_scheduled_rounds",
        "round_robin_forfeit_wins_as_games",
        "round_robin_forfeits_in_ratings",
        "double_forfeit_is_half",
        "encounter_only_if_all_met",
        "unplayed_rounds_use_rating_cut",
        "ede_restarts_at_once",
        "ede_boards_of_tournament",
        "board_count_with_unequal_gp",
    ),
    (False, True),
)

_BEFORE_2026 = Rules(dummy="own-score", round_robin_forfeits_in_ratings=True)
EDITIONS = {
    rules.edition: rules
    for rules in (
        Rules(),
        _BEFORE_2026._replace(edition="2024-08"),
        _BEFORE_2026._replace(edition="2024-04"),
        _BEFORE_2026._replace(edition="2023-09"),
        Rules(
            "pre-2023",
            adjusted_score="draws",
            dummy="virtual",
            cut="smallest",
            unplayed_rounds_use_rating_cut=True,
        ),
        Rules("plain", adjusted_score="official", dummy="zero", cut="smallest"),
    )
}
LATEST = Rules().edition
_IN_FORCE_FROM = {
    "2026-03": date(2026, 3, 1),
    "2024-08": date(2024, 8, 1),
    "2024-04": date(2024, 4, 1),
    "2023-09": date(2023, 9, 1),
}


def edition_on(day: date) -> str:
    return next((edition for edition, first in _IN_FORCE_FROM.items() if day >= first), "pre-2023")
