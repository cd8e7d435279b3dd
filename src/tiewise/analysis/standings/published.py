"""Compares computed places with those that the source published."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property

from tiewise.analysis.standings.ranked import RankedEvent
from tiewise.model.notices import NoticeKind
from tiewise.model.regulations import Ending, Premise
from tiewise.model.source import with_gaps_after_ties
from tiewise.rules.groups import Group, members_of, split_by
from tiewise.rules.ranking import Span, spans_of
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

    @cached_property
    def unexplained(self) -> frozenset[int]:
        """Those who are tied here, and whom the published table puts in an order that nothing printed gives.

        There are none unless this ranking is the published table's own.
        """
        if not self._is_the_published_ranking:
            return frozenset()
        return frozenset(members_of(list(filter(self._has_unexplained_order, self._ranked.overall.groups))))

    @cached_property
    def shown(self) -> Mapping[int, Span]:
        """The places in the whole field as a reader sees them, in order: the `unexplained` as published."""
        if not self.unexplained:
            return self._ranked.overall.spans
        groups: list[Group] = []
        for group in self._ranked.overall.groups:
            is_ordered = group[0] in self.unexplained
            groups += split_by(group, self.places, lowest_first=True) if is_ordered else [group]
        return spans_of(groups)

    def shows_published_place(self, number: int) -> bool:
        """Whether a row has its published place, and not the shared one. A category has no such places."""
        return self._ranked.settings.category is None and number in self.unexplained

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
        if Premise.ENTERED in settings.regulations.premises:
            return Message("published.entered")
        if Premise.REPLAYED in settings.regulations.premises:
            return Message("published.replayed")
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
    def _is_the_published_ranking(self) -> bool:
        settings, source = self._ranked.settings, self._ranked.tournament.source
        if not (self.places and self._ranked.tournament.started_rounds and self.should_agree):
            return False
        regulations = settings.regulations
        if regulations.has_lots_or_playoff_results:
            return False
        # Values that could not be read may explain the order, and so may a list that the user has replaced.
        has_unread_values = any(notice.kind is NoticeKind.UNREAD for notice in source.notices)
        may_be_another_list = settings.order.is_users and not source.published.columns
        return not (self.misplaced or has_unread_values or may_be_another_list)

    def _has_unexplained_order(self, group: Group) -> bool:
        """Whether a tied group has different published places, though all its printed values are equal."""
        places = {self.places.get(number) for number in group}
        if len(places) == 1 or None in places or self._ranked.settings.regulations.ties is Ending.SHARED:
            return False
        columns = self._ranked.tournament.source.published.columns
        return all(len({column.values.get(number) for number in group}) == 1 for column in columns)

    @property
    def _has_same_rounds(self) -> bool:
        tournament = self._ranked.tournament
        return not tournament.rounds_known or self._ranked.settings.event.rounds == tournament.started_rounds
