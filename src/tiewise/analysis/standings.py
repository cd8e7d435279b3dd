"""The ranked table, with the record of what decided each place."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Unpack

from tiewise.analysis.disputes import Dispute, disputes_in
from tiewise.analysis.remarks import remarks_on, unclassed_notices
from tiewise.analysis.settings.options import Options
from tiewise.analysis.settings.resolved import Settings, settings_for
from tiewise.model.editions import Edition
from tiewise.model.errors import ArgumentError, TiewiseError, refusal
from tiewise.model.formats import System
from tiewise.model.games import Game
from tiewise.model.notices import Notice
from tiewise.model.participant import Participant
from tiewise.model.regulations import Ending
from tiewise.model.source import with_gaps_after_ties
from tiewise.model.tournament import Tournament
from tiewise.rules.applying import Applied
from tiewise.rules.citations import Provision
from tiewise.rules.field import Field
from tiewise.rules.groups import Group, members_of, places_within
from tiewise.rules.points import POINTS
from tiewise.rules.ranking import OffBoard, Span, Split, groups_among, rank_field, spans_of
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.unplayed import has_left
from tiewise.wording import Message

if TYPE_CHECKING:
    from tiewise.analysis.categories import Membership, Register

_ENDINGS = {
    Ending.PLAYOFF: "ending.playoff",
    Ending.LOTS: "ending.lots",
    Ending.SHARED: "ending.shared",
    Ending.UNSTATED: "ending.unstated",
}


class Standing(NamedTuple):
    """Sharing places 3 to 5 is `place` 3 and `last_place` 5.

    `decided_by` is the last thing that set the participant apart: a key of `values`, `PTS`,
    `PLAYOFF` or `LOTS`; it is None while the place is shared.
    """

    place: int
    last_place: int
    number: int
    name: str
    points: Fraction
    values: Mapping[str, Fraction | None]
    decided_by: str | None

    @property
    def is_shared(self) -> bool:
        return self.place != self.last_place

    @property
    def places(self) -> str:
        return Span(self.place, self.last_place).label


class Move(NamedTuple):
    number: int
    before: Standing
    after: Standing


def rank(tournament: Tournament, **options: Unpack[Options]) -> Standings:
    """Rank by points and tie-breaks. Ties that outlast the list stay shared."""
    return Standings(settings_for(tournament, options))


def standings_of(tournament: Tournament | Standings, options: Options) -> Standings:
    """For the functions that take either, so that one ranking can serve many questions."""
    if not isinstance(tournament, Standings):
        return rank(tournament, **options)
    if options:
        raise ArgumentError(Message("error.standings_options"))
    return tournament


class Standings:
    """Iterating gives the rows in order of place. Values that no tie needed are worked out with the rows."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.tournament = settings.event.tournament
        self.order = settings.order.value
        # The key that each entry of the order has in a row's values.
        self.keys = _keys(self.order)
        self._refuse_strangers()
        self.field = Field.of(settings.event, settings.rules.value)
        self.entries = [Applied(self.field, tiebreak) for tiebreak in self.order]
        for entry in self.entries:
            entry.check()
        self.ranking = rank_field(self.field, self.entries, settings.regulations, settings.excluded)
        self._is_of_everybody = settings.category is None and not settings.excluded
        if self.category and not self.groups:
            raise TiewiseError(Message("error.category_empty", name=self.category), self.unclassed_notices)

    def __iter__(self) -> Iterator[Standing]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.spans)

    def __repr__(self) -> str:
        return f"<Standings {self.tournament.name!r} after round {self.round}: {' '.join(self.keys)}>"

    @cached_property
    def rows(self) -> list[Standing]:
        numbers = members_of(self.groups)
        columns = {key: self._column(position, numbers) for position, key in enumerate(self.keys)}
        scores = columns.pop(POINTS.code)
        decided_by = self._last_deciders()
        rows = []
        for number, points, *values in zip(numbers, scores, *columns.values(), strict=True):
            assert points is not None
            first, last = self.spans[number]
            name = self.tournament.by_number[number].name
            by_key = dict(zip(columns, values, strict=True))
            rows.append(Standing(first, last, number, name, points, by_key, decided_by.get(number)))
        return rows

    def row(self, number: int) -> Standing:
        participant = self.tournament.participant(number)
        if participant.number not in self.spans:
            raise TiewiseError(self._why_unplaced(participant))
        return self._by_number[participant.number]

    def points_of(self, number: int) -> Fraction:
        """Also of one who has no place."""
        return self.field.scale.in_points(self.field.cards[number].total)

    def level_with(self, number: int) -> list[int]:
        """The others on the same points, in the table's order."""
        return [other for other in self._by_points[self.row(number).points] if other != number]

    def around(self, number: int, reach: int) -> list[Standing]:
        """A participant's row, with so many rows on either side."""
        line = self.rows.index(self.row(number))
        return self.rows[max(0, line - reach) : line + reach + 1]

    @property
    def rules(self) -> Edition:
        return self.settings.rules.value.edition

    @property
    def system(self) -> System:
        return self.settings.system.value

    @property
    def round(self) -> int:
        return self.settings.event.rounds

    @property
    def tiebreaks(self) -> list[str]:
        return [tiebreak.code for tiebreak in self.columns.values()]

    @cached_property
    def columns(self) -> dict[str, TieBreak]:
        """The list without the score, by the key that each entry has in a row's values."""
        return {
            key: tiebreak for key, tiebreak in zip(self.keys, self.order, strict=True) if tiebreak != POINTS
        }

    @property
    def open_games(self) -> list[Game]:
        return self.settings.event.open_games

    @property
    def provisional(self) -> bool:
        rounds_remain = min(self.round, self.tournament.paired_rounds) < self.settings.event.scheduled
        return rounds_remain or bool(self.open_games) or not self.tournament.paired_rounds

    @cached_property
    def notices(self) -> list[Notice]:
        return [*self.settings.notices, *remarks_on(self)]

    @cached_property
    def disputes(self) -> list[Dispute]:
        return list(disputes_in(self))

    @property
    def annulled(self) -> list[Participant]:
        """Those who are listed without a place, as their games do not count."""
        return [] if self.category else list(self.tournament.source.annulled)

    @property
    def excluded(self) -> list[Participant]:
        """Those who are listed without a place, though their games count."""
        numbers = self.settings.excluded
        if self.settings.category:
            numbers &= self.memberships[self.settings.category.name].members
        return [
            self.tournament.by_number[number]
            for number in members_of(self.ranking.groups)
            if number in numbers
        ]

    @property
    def category(self) -> str | None:
        """The name of the category within which the places are."""
        return self.settings.category.name if self.settings.category else None

    @cached_property
    def register(self) -> Register:
        from tiewise.analysis.categories import Register

        return Register(self.tournament, self.settings.event.unrated)

    @cached_property
    def memberships(self) -> dict[str, Membership]:
        return {each.name: self.register.membership(each) for each in self.settings.regulations.categories}

    @cached_property
    def spans_by_category(self) -> dict[str, dict[int, Span]]:
        return {
            name: spans_of(groups_among(self.overall_groups, membership.members))
            for name, membership in self.memberships.items()
        }

    @property
    def unclassed_notices(self) -> list[Notice]:
        return unclassed_notices(self, [self.category]) if self.category else []

    def within(self, category: str | None) -> Standings:
        """The same table for a category of the regulations, or with None for the whole field."""
        membership = None if category is None else self.memberships[category]
        return Standings(self.settings._replace(category=membership.category if membership else None))

    @property
    def corrected(self) -> bool:
        return self.settings.is_corrected

    @cached_property
    def moves(self) -> list[Move]:
        """Whose places the rulings change."""
        if not self.corrected:
            return []
        event = self.settings.uncorrected or self.settings.event
        return self.moves_from(Standings(self.settings._replace(event=event, excluded=frozenset())))

    @cached_property
    def withdrawn(self) -> set[int]:
        """Those who left early or missed the last rounds, unless their games are annulled."""
        event, withdrawals = self.settings.event, self.settings.withdrawals
        left = {player.number for player in withdrawals.players} & self.spans.keys() if withdrawals else set()
        if not event.tournament.rounds_known:
            return left
        return left | {
            number for number, card in self.field.cards.items() if card.unplayed and has_left(event, card)
        }

    def reranked(self, settings: Settings) -> Standings:
        """For `remarks` and `disputes`, which cannot import this module in turn."""
        return Standings(settings)

    @cached_property
    def overall_groups(self) -> list[Group]:
        """Those who take or share each place in the whole field."""
        if not self.settings.excluded:
            return self.ranking.groups
        return groups_among(self.ranking.groups, self.tournament.by_number.keys() - self.settings.excluded)

    @cached_property
    def groups(self) -> list[Group]:
        if self.category is None:
            return self.overall_groups
        return groups_among(self.overall_groups, self.memberships[self.category].members)

    @cached_property
    def overall(self) -> dict[int, Span]:
        return spans_of(self.overall_groups)

    @cached_property
    def spans(self) -> dict[int, Span]:
        """The places of this table, in their order."""
        return self.overall if self.category is None else spans_of(self.groups)

    @cached_property
    def splits(self) -> list[Split]:
        """The steps of the ranking, among those who are in this table."""
        if self._is_of_everybody:
            return self.ranking.splits
        splits = (split.among(self.spans) for split in self.ranking.splits)
        first = next(splits, None)
        return [first, *(split for split in splits if len(split.members) > 1)] if first else []

    @cached_property
    def splits_of(self) -> dict[int, list[Split]]:
        """Every step that was applied to a group with this participant in it, in order."""
        splits: dict[int, list[Split]] = {number: [] for number in self.spans}
        for split in self.splits:
            for number in split.members:
                splits[number].append(split)
        return splits

    def split_in_whole_field(self, number: int, position: int) -> Split | None:
        """Direct encounter compares everybody who is tied, whatever their categories."""
        splits = self.splits_of[number] if self._is_of_everybody else self.ranking.splits
        return next((split for split in splits if split.by == position and number in split.members), None)

    def key_of(self, split: Split) -> str:
        return split.by if isinstance(split.by, OffBoard) else self.keys[split.by]

    def tiebreak_of(self, split: Split) -> TieBreak | None:
        return None if isinstance(split.by, OffBoard) else self.order[split.by]

    def separation(self, one: int, other: int) -> Split | None:
        """The step that put one of two participants above the other."""
        for split in self.splits_of[one]:
            if other not in next(part for part in split.parts if one in part):
                return split
        return None

    def ending(self, number: int) -> Message:
        """What the rules call for where a participant's place is shared."""
        return self._in_words(self.kind_of_ending(number))

    def moves_from(self, earlier: Standings) -> list[Move]:
        moved = [number for number, span in self.spans.items() if earlier.spans.get(number, span) != span]
        return [Move(number, before=earlier.row(number), after=self.row(number)) for number in moved]

    @property
    def is_comparable_with_published(self) -> bool:
        return self.is_of_published_games and not self.corrected

    @property
    def is_of_published_games(self) -> bool:
        """Whether this table has the same results, and as many rounds, as the source's own."""
        tournament = self.tournament
        return not tournament.original and (
            not tournament.rounds_known or self.round == tournament.started_rounds
        )

    @property
    def published_places(self) -> Mapping[int, int]:
        return (self.tournament.original or self.tournament).source.published.places

    @cached_property
    def not_as_published(self) -> set[int]:
        return set(self.misplaced())

    def misplaced(self) -> list[int]:
        """Those whose published place is none of the places that they take or share."""
        published = with_gaps_after_ties(self.published_places)
        if not published:
            return []
        misplaced, unranked = [], 0
        for number, span in self.overall.items():
            # A source may leave some participants without a place and number the rest without gaps.
            if number not in published:
                unranked += 1
            elif not span.first - unranked <= published[number] <= span.last:
                misplaced.append(number)
        return misplaced

    @cached_property
    def _by_number(self) -> dict[int, Standing]:
        return {row.number: row for row in self.rows}

    @cached_property
    def _by_points(self) -> dict[Fraction, list[int]]:
        groups: dict[Fraction, list[int]] = {}
        for row in self.rows:
            groups.setdefault(row.points, []).append(row.number)
        return groups

    def _refuse_strangers(self) -> None:
        regulations = self.settings.regulations
        entered = set(regulations.lots).union(*(playoff.players for playoff in regulations.playoffs))
        if strangers := sorted(entered - self.tournament.by_number.keys()):
            raise refusal("error.entered_numbers", numbers=strangers)

    def _last_deciders(self) -> dict[int, str]:
        """For each participant whose place is not shared: the step that left them alone."""
        return {
            part[0]: self.key_of(split) for split in self.splits for part in split.parts if len(part) == 1
        }

    def _why_unplaced(self, participant: Participant) -> Message:
        if self.category is None or participant.number in self.settings.excluded:
            return Message("error.player_excluded", name=participant)
        if lack := self.memberships[self.category].unclassed.get(participant.number):
            return Message("category.unclassed", name=participant, category=self.category, lack=lack)
        return Message("error.not_in_category", name=participant, category=self.category)

    def _column(self, position: int, numbers: list[int]) -> list[Fraction | None]:
        if not self.order[position].orders_groups:
            return self.entries[position].exact_values(numbers)
        places = dict.fromkeys(numbers, Fraction(0))
        for split in self.ranking.splits:
            if split.by == position and split.separates:
                places |= {number: Fraction(place) for number, place in places_within(split.parts).items()}
        return [places[number] for number in numbers]

    def kind_of_ending(self, number: int) -> Ending:
        last = self.splits_of[number][-1]
        if last.by is OffBoard.PLAYOFF and not last.separates:
            return Ending.PLAYOFF
        return self.settings.regulations.ties or (
            Ending.LOTS if last.by is OffBoard.LOTS else Ending.UNSTATED
        )

    def _in_words(self, ending: Ending) -> Message:
        cite = self.settings.rules.value.cite(Provision.UNBROKEN_TIE)
        if ending is Ending.UNSTATED and not cite.number:
            return Message("ending.unknown")
        return Message(_ENDINGS[ending], cite=cite)


def _keys(order: list[TieBreak]) -> list[str]:
    """A code listed again (Art. 4.3) gets `#2`."""
    seen: Counter[str] = Counter()
    keys = []
    for tiebreak in order:
        seen[tiebreak.code] += 1
        keys.append(f"{tiebreak.code}#{seen[tiebreak.code]}" if seen[tiebreak.code] > 1 else tiebreak.code)
    return keys
