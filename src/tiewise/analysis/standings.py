"""The ranked table, with the record of what decided each place."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple, Unpack

from tiewise.analysis.basis import Options, establish
from tiewise.analysis.settings import Settings, settle
from tiewise.model.errors import refusal
from tiewise.model.tournament import Game, Tournament
from tiewise.rules.ranking import LOTS, PLAYOFF, Split, rank_field
from tiewise.rules.tiebreak import POINTS, TieBreak
from tiewise.wording import Message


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


class Move(NamedTuple):
    number: int
    before: Standing
    after: Standing


def rank(tournament: Tournament, **options: Unpack[Options]) -> Standings:
    """Rank by points and tie-breaks. Ties that outlast the list stay shared."""
    return Standings(settle(establish(tournament, options)))


class Standings:
    """Iterating gives the rows in order of place."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.field = settings.field
        self.tournament = settings.field.event.tournament
        self.keys = _keys(settings.order)
        regulations = settings.regulations
        entered = [
            *regulations.lots,
            *(n for playoff in regulations.playoffs for part in playoff.result for n in part),
        ]
        if strangers := sorted(set(entered) - self.field.cards.keys()):
            raise refusal("error.entered_numbers", numbers=strangers)
        self.ranking = rank_field(self.field, settings.order, regulations)
        self.rows = self._rows()

    def __iter__(self) -> Iterator[Standing]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def row(self, number: int) -> Standing:
        return self._by_number[number]

    @property
    def rules(self) -> str:
        return self.field.rules.edition

    @property
    def system(self) -> str:
        return "round-robin" if self.field.event.round_robin else "swiss"

    @property
    def round(self) -> int:
        return self.field.event.rounds

    @property
    def tiebreaks(self) -> list[str]:
        return [tiebreak.code for tiebreak in self.columns.values()]

    @cached_property
    def columns(self) -> dict[str, TieBreak]:
        """The list without the score, by the key that each entry has in a row's values."""
        return {
            key: tiebreak
            for key, tiebreak in zip(self.keys, self.settings.order, strict=True)
            if tiebreak != POINTS
        }

    @cached_property
    def open_games(self) -> list[Game]:
        return [game for game in self.tournament.open_games if game.white_index < self.round]

    @property
    def provisional(self) -> bool:
        return min(self.round, self.tournament.paired_rounds) < self.field.event.scheduled or bool(
            self.open_games
        )

    @cached_property
    def notices(self) -> list[Message]:
        return [
            *self.settings.notices,
            *self._state_notices(),
            *self._tie_notices(),
            *self._published_notices(),
        ]

    @cached_property
    def splits_of(self) -> dict[int, list[Split]]:
        """Every step that was applied to a group with this participant in it, in order."""
        splits: dict[int, list[Split]] = {number: [] for number in self.field.cards}
        for split in self.ranking.splits:
            for part in split.parts:
                for number in part:
                    splits[number].append(split)
        return splits

    def key_of(self, split: Split) -> str:
        return split.by if isinstance(split.by, str) else self.keys[split.by]

    def separation(self, one: int, other: int) -> Split | None:
        """The step that put one of two participants above the other."""
        for split in self.splits_of[one]:
            if other not in next(part for part in split.parts if one in part):
                return split
        return None

    def ending(self, number: int) -> str:
        """What the rules call for where a place is shared: `playoff`, `shared`, `lots` or `unstated`."""
        last = self.splits_of[number][-1]
        if last.by == PLAYOFF and len(last.parts) == 1:
            return "playoff"
        return self.settings.regulations.ties or ("lots" if last.by == LOTS else "unstated")

    def moves_from(self, earlier: Standings) -> list[Move]:
        pairs = ((earlier.row(row.number), row) for row in self.rows)
        return [Move(after.number, before, after) for before, after in pairs if before[:2] != after[:2]]

    @cached_property
    def _by_number(self) -> dict[int, Standing]:
        return {row.number: row for row in self.rows}

    def _rows(self) -> list[Standing]:
        ranking, participants = self.ranking, self.tournament.by_number
        order = [number for group in ranking.groups for number in group]
        columns: dict[str, list[Any]] = {}
        for key, (values, unit) in zip(self.keys, ranking.values, strict=True):
            exact = {
                value: None if value is None else Fraction(value, unit) for value in set(values.values())
            }
            columns[key] = [exact[values[number]] for number in order]
        points, keys = columns.pop("PTS"), list(columns)
        cells = zip(*columns.values(), strict=True) if keys else [()] * len(order)
        decided: dict[int, str] = {}
        for split in ranking.splits:
            key = self.key_of(split)
            decided |= {part[0]: key for part in split.parts if len(part) == 1}
        lasts = accumulate(map(len, ranking.groups))
        spans = [
            (last - len(group) + 1, last)
            for group, last in zip(ranking.groups, lasts, strict=True)
            for _ in group
        ]
        return [
            Standing(
                first,
                last,
                number,
                participants[number].name,
                score,
                dict(zip(keys, own, strict=True)),
                decided.get(number),
            )
            for (first, last), number, score, own in zip(spans, order, points, cells, strict=True)
        ]

    def _state_notices(self) -> Iterator[Message]:
        if self.round < self.field.event.scheduled:
            yield Message("notice.provisional_round", round=self.round, scheduled=self.field.event.scheduled)
        if self.open_games:
            yield Message("notice.provisional_games", count=len(self.open_games))

    def _tie_notices(self) -> Iterator[Message]:
        shared: dict[str, list[str]] = {}
        for group in self.ranking.groups:
            if len(group) > 1:
                shared.setdefault(self.ending(group[0]), []).append(places(self.row(group[0])))
        for ending, ranges in shared.items():
            yield Message(
                "notice.shared",
                places=ranges[:12] + ["…"] * (len(ranges) > 12),
                ending=Message(f"ending.{ending}"),
            )
        played = {
            n
            for split in self.ranking.splits
            if split.by == PLAYOFF and split.parts[1:]
            for p in split.parts
            for n in p
        }
        for playoff in self.settings.regulations.playoffs:
            if unused := [number for part in playoff.result for number in part if number not in played]:
                yield Message("notice.playoff_unused", numbers=unused)
        if any(step.kind == "unequal" for split in self.ranking.splits for step in split.steps):
            yield Message("notice.board_count_skipped")

    def _published_notices(self) -> Iterator[Message]:
        if self.round == self.tournament.started_rounds and (count := len(self.misplaced())):
            yield Message("notice.places_differ", count=count)

    def misplaced(self) -> list[Standing]:
        """The rows whose published place is none of the places that they take or share."""
        published = self.tournament.provenance.published.places
        misplaced, unranked = [], 0
        for row in self.rows:
            # A source may leave some participants without a place and number the rest without gaps.
            if row.number not in published:
                unranked += 1
            elif not row.place - unranked <= published[row.number] <= row.last_place:
                misplaced.append(row)
        return misplaced


def places(row: Standing) -> str:
    return str(row.place) if row.place == row.last_place else f"{row.place}–{row.last_place}"


def _keys(order: list[TieBreak]) -> list[str]:
    """A code listed again (Art. 4.3) gets `#2`."""
    seen: Counter[str] = Counter()
    keys = []
    for tiebreak in order:
        seen[tiebreak.code] += 1
        keys.append(tiebreak.code + (f"#{seen[tiebreak.code]}" if seen[tiebreak.code] > 1 else ""))
    return keys
