"""Compares computed places with those that the source published."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property

from tiewise.analysis.standings.ranked import RankedEvent
from tiewise.model.source import with_gaps_after_ties
from tiewise.wording import Message


class PublishedComparison:
    """How one ranking stands to the source's own table: who is elsewhere, and the likely reason."""

    def __init__(self, ranked: RankedEvent) -> None:
        self._ranked = ranked

    @property
    def places(self) -> Mapping[int, int]:
        """The published place of each participant who has one."""
        return self._ranked.tournament.as_read.source.published.places

    @cached_property
    def misplaced(self) -> list[int]:
        """Those whose published place is none of the places that they take or share, in order of place."""
        published = with_gaps_after_ties(self.places)
        if not published:
            return []
        misplaced, unranked = [], 0
        for number, span in self._ranked.overall.spans.items():
            # A source may leave some participants without a place and number the rest without gaps.
            if number not in published:
                unranked += 1
            elif not span.first - unranked <= published[number] <= span.last:
                misplaced.append(number)
        return misplaced

    @property
    def has_same_games(self) -> bool:
        """Whether the ranking has the same results, and as many rounds, as the source's table."""
        return not self._ranked.tournament.original and self._has_same_rounds

    @property
    def should_agree(self) -> bool:
        """Whether both are of the same games with no ruling between them, so that a difference is news."""
        return self.has_same_games and not self._ranked.settings.is_corrected

    @property
    def why_different(self) -> Message:
        """What the ranking is, if it is not the published one."""
        settings = self._ranked.settings
        if settings.is_corrected:
            return Message("published.other_results")
        if not self._has_same_rounds:
            return Message("published.other_round", round=settings.event.rounds)
        if settings.order.is_users:
            return Message("published.own_list")
        if settings.list_is_assumed:
            return Message("published.assumed_list")
        if settings.has_users_choices:
            return Message("published.own_settings")
        if any(tiebreak.as_published for tiebreak in self._ranked.order):
            return Message("published.unchecked_column")
        return Message("published.see_audit")

    @property
    def _has_same_rounds(self) -> bool:
        tournament = self._ranked.tournament
        return not tournament.rounds_known or self._ranked.settings.event.rounds == tournament.started_rounds
