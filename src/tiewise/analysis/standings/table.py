"""The `Standings`: a ranked event with its rows and its notices."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from tiewise.analysis.settings.options import Options
from tiewise.analysis.settings.resolved import Settings
from tiewise.analysis.standings.disputes import Dispute, dispute_notice, disputes_in
from tiewise.analysis.standings.notices import (
    provisional_notices,
    published_notices,
    tie_notices,
    withdrawal_notices,
)
from tiewise.analysis.standings.published import PublishedComparison
from tiewise.analysis.standings.ranked import RankedEvent
from tiewise.model import arguments
from tiewise.model.editions import Edition
from tiewise.model.errors import TiewiseError
from tiewise.model.event_kinds import System
from tiewise.model.evidence import Evidence
from tiewise.model.games import Game
from tiewise.model.notices import Notice, NoticeKind, caution, first_of
from tiewise.model.participant import Participant
from tiewise.rules.groups import members_of
from tiewise.rules.points import POINTS
from tiewise.rules.ranking import Span
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.unplayed import has_left
from tiewise.wording import Message

if TYPE_CHECKING:
    from tiewise.analysis.standings.categories import Categories


class Standing(NamedTuple):
    """One row of the standings.

    Attributes:
        place: The place, or the first of those that are shared.
        last_place: The last of those that are shared; otherwise the same as `place`.
        number: The participant's number.
        name: The name, as the source has it.
        points: The score. For a team it is the primary one, usually match points.
        values: Each tie-break's value by its code, or None where it is undefined. Direct encounter and
            its like give the place within the tied group, or 0 if they part nobody.
        decided_by: The last thing that set the participant apart: a key of `values`, `PTS`, `PLAYOFF`
            or `LOTS`. It is None while the place is shared.

    Example:
        >>> row = tiewise.rank(tiewise.read("examples/riverside.trf")).row(7)
        >>> print(row.name, row.place, row.points, row.values["BH/C1"], row.decided_by)
        Orlova, Vera 5 3 12 BH/C1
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
        """The place as it is printed: `5`, or `3–5`."""
        return Span(self.place, self.last_place).label


class Move(NamedTuple):
    """A participant whose place differs between two tables, as after a corrected result.

    Attributes:
        number: The participant's number.
        before: Their `Standing` in the first table.
        after: Their `Standing` in the second.

    Example:
        >>> corrected = tiewise.rank(tiewise.read("examples/riverside.trf"), assume="7-1=1-0")
        >>> [move.before.place for move in corrected.moves if move.number == 7]
        [5]
    """

    number: int
    before: Standing
    after: Standing


def in_category(settings: Settings, options: Options) -> Settings:
    """The settings for the category that the options ask for, if they do."""
    if (name := options.get("category")) is None:
        return settings
    from tiewise.analysis.standings.categories import category_named

    name = arguments.instance("category", name, str)
    return settings._replace(category=category_named(settings.regulations.categories, name))


class Standings:
    """A ranked table, as `rank` returns it. Iterating gives each `Standing` in order of place.

    Attributes:
        rows: The rows, in order of place. `row(number)` finds one.
        recomputed: False for a ranking without games, which is as published. It has no use for `rules` and
            `system`, and its `round` is 0 unless a heading gives it.
        tiebreaks: The codes of the list that was used. A ranking's column that nothing names has its heading.
        rules: The rule set, such as `"2026-03"`.
        system: `"swiss"` or `"round-robin"`, or `"arena"` where the games are taken for one.
        round: The round after which the table stands.
        provisional: Whether rounds or games are still to come.
        final: Whether the source states or shows that the event is over. A table may be neither.
        notices: Each `Notice` that a reader has to know beside the table.
        withdrawn: The numbers of those who left early.
        annulled: The participants who have no row, as their games do not count.
        excluded: The participants who have no row, though their games count.
        category: The name of the category within which the places are, or None.
        corrected: Whether a ruling or an assumed result makes this another table than the source's.
        moves: A `Move` for each place that those change.

    Its other attributes are internal.

    Example:
        >>> standings = tiewise.rank(tiewise.read("examples/riverside.trf"))
        >>> [row.name for row in standings if row.points == 3]
        ['Sokolov, Artem', 'Orlova, Vera', 'Haddad, Omar']
        >>> standings.rules, standings.round, standings.provisional
        ('2026-03', 5, False)
    """

    recomputed = True

    def __init__(self, settings: Settings, ranked: RankedEvent | None = None) -> None:
        self.settings = settings
        self.tournament = settings.event.tournament
        self.ranked = ranked or RankedEvent(settings)
        self.places = self.ranked.places
        self.published = PublishedComparison(self.ranked)

    def __iter__(self) -> Iterator[Standing]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.places.spans)

    def __repr__(self) -> str:
        return f"<Standings {self.tournament.name!r} after round {self.round}: {' '.join(self.ranked.keys)}>"

    @cached_property
    def rows(self) -> list[Standing]:
        """The rows in order of place. The values that no tie needed are worked out here."""
        ranked, numbers = self.ranked, members_of(self.places.groups)
        columns = {key: ranked.values_at(position, numbers) for position, key in enumerate(ranked.keys)}
        scores = columns.pop(POINTS.code)
        decided_by = self._last_deciders()
        rows = []
        for number, points, *values in zip(numbers, scores, *columns.values(), strict=True):
            assert points is not None
            first, last = self.places.spans[number]
            name = self.tournament.by_number[number].name
            by_key = dict(zip(columns, values, strict=True))
            rows.append(Standing(first, last, number, name, points, by_key, decided_by.get(number)))
        return rows

    def row(self, number: int) -> Standing:
        """The row of the participant with this number.

        Raises:
            TiewiseError: Nobody has the number, and it is then a `KeyError` too; or they have no row here.
        """
        participant = self.tournament.participant(number)
        if participant.number not in self.places.spans:
            raise TiewiseError(self._why_unplaced(participant))
        return self._by_number[participant.number]

    @property
    def rules(self) -> Edition:
        return self.settings.rules.value.edition

    @property
    def system(self) -> System | Literal["arena"]:
        return "arena" if self.settings.event.is_arena else self.settings.system.value

    @property
    def round(self) -> int:
        return self.settings.event.rounds

    @property
    def tiebreaks(self) -> list[str]:
        return [tiebreak.code for tiebreak in self.columns.values()]

    @cached_property
    def columns(self) -> dict[str, TieBreak]:
        """The list without the score, by the key that each entry has in a row's values."""
        entries = zip(self.ranked.keys, self.ranked.order, strict=True)
        return {key: tiebreak for key, tiebreak in entries if tiebreak != POINTS}

    @property
    def open_games(self) -> list[Game]:
        return self.settings.event.open_games

    @property
    def provisional(self) -> bool:
        return self.settings.event.is_unfinished

    @property
    def final(self) -> bool:
        return self.settings.event.end_evidence in (Evidence.STATED, Evidence.SHOWN)

    @cached_property
    def notices(self) -> list[Notice]:
        return [
            *self.settings.notices,
            *withdrawal_notices(self.ranked),
            *self._moves_notices(),
            *self.ranked.unclassed_notices,
            *provisional_notices(self.settings.event),
            *tie_notices(self.ranked, self.published),
            *(dispute_notice(self.ranked, dispute) for dispute in self.disputes),
            *published_notices(self.published),
        ]

    @cached_property
    def disputes(self) -> list[Dispute]:
        return list(disputes_in(self.ranked))

    @cached_property
    def withdrawn(self) -> set[int]:
        """Those who left early or missed the last rounds, unless their games are annulled."""
        event, withdrawals = self.settings.event, self.settings.withdrawals
        left = {player.number for player in withdrawals.players} if withdrawals else set()
        left &= self.places.spans.keys()
        if not event.tournament.rounds_known:
            return left
        cards = self.ranked.field.cards
        return left | {number for number, card in cards.items() if card.unplayed and has_left(event, card)}

    @property
    def annulled(self) -> list[Participant]:
        return [] if self.category else list(self.tournament.source.annulled)

    @property
    def excluded(self) -> list[Participant]:
        numbers = self.settings.excluded
        if self.category:
            numbers &= self.categories.by_name[self.category].members
        in_order = members_of(self.ranked.ranking.groups)
        return [self.tournament.by_number[number] for number in in_order if number in numbers]

    @property
    def category(self) -> str | None:
        return self.settings.category.name if self.settings.category else None

    @property
    def categories(self) -> Categories:
        """Every category of the regulations, with its members and their places."""
        return self.ranked.categories

    @property
    def whole_field(self) -> Standings:
        """The same table for everybody, where this one is of a category."""
        return self._under(self.settings._replace(category=None)) if self.category else self

    @property
    def corrected(self) -> bool:
        return self.settings.is_corrected

    @cached_property
    def moves(self) -> list[Move]:
        if not self.corrected:
            return []
        event = self.settings.uncorrected or self.settings.event
        return self.moves_from(self._under(self.settings._replace(event=event, excluded=frozenset())))

    def moves_from(self, earlier: Standings) -> list[Move]:
        """Those whose places are not the ones that they have in another table of the same event."""
        before = earlier.places.spans
        moved = [number for number, span in self.places.spans.items() if before.get(number, span) != span]
        return [Move(number, before=earlier.row(number), after=self.row(number)) for number in moved]

    @cached_property
    def _by_number(self) -> dict[int, Standing]:
        return {row.number: row for row in self.rows}

    def _under(self, settings: Settings) -> Standings:
        """The table of the same source under other settings."""
        return Standings(settings)

    def _last_deciders(self) -> dict[int, str]:
        """For each participant whose place is not shared: the step that left them alone."""
        return {
            part[0]: self.ranked.key_of(split)
            for split in self.places.splits
            for part in split.parts
            if len(part) == 1
        }

    def _why_unplaced(self, participant: Participant) -> Message:
        if self.category is None or participant.number in self.settings.excluded:
            return Message("error.player_excluded", name=participant)
        if lack := self.categories.by_name[self.category].unclassed.get(participant.number):
            return Message("category.unclassed", name=participant, category=self.category, lack=lack)
        return Message("error.not_in_category", name=participant, category=self.category)

    def _moves_notices(self) -> Iterator[Notice]:
        if not self.corrected:
            return
        moves = [
            Message(
                "ruling.move",
                name=self.tournament.by_number[move.number],
                before=move.before.places,
                after=move.after.places,
            )
            for move in self.moves
        ]
        yield caution(NoticeKind.MOVES, "ruling.moves" if moves else "ruling.no_moves", moves=first_of(moves))
