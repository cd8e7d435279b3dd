"""Splits tied groups down the list (Art. 4.2) and records every split."""

from collections.abc import Collection, Container, Iterable, Sequence, Set
from typing import NamedTuple

from tiewise.model.enums import Word
from tiewise.model.regulations import Playoff, Regulations
from tiewise.rules.applying import Applied
from tiewise.rules.field import Field
from tiewise.rules.groups import Group, Step, members_of, split_by
from tiewise.rules.points import PTS
from tiewise.rules.tiebreak import TieBreak


class OffBoard(Word):
    """What decides a place outside the list."""

    PLAYOFF = "PLAYOFF"
    LOTS = "LOTS"


class Split(NamedTuple):
    """What one entry of the list (by position), a play-off or the lots did to the group at `place`.

    A play-off or lots that left one part are still to be held.
    """

    by: int | OffBoard
    place: int
    parts: list[Group]
    steps: Sequence[Step] = ()
    # The tie-break's own proviso rules it out for this group.
    skipped: bool = False

    @property
    def separates(self) -> bool:
        return len(self.parts) > 1

    @property
    def members(self) -> Group:
        return members_of(self.parts)

    def among(self, numbers: Container[int]) -> "Split":
        """With the others left out of its parts."""
        return self._replace(parts=groups_among(self.parts, numbers))


class Ranking(NamedTuple):
    """Those who take or share each place, from the first, and every split that led there."""

    groups: list[Group]
    splits: list[Split]


class Span(NamedTuple):
    """The places that a participant takes or shares."""

    first: int
    last: int

    @property
    def is_shared(self) -> bool:
        return self.first != self.last

    @property
    def label(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}–{self.last}"


def groups_among(groups: Iterable[Group], numbers: Container[int]) -> list[Group]:
    """Groups with all but some participants left out, as a category's order is made from the overall one."""
    kept = ([number for number in group if number in numbers] for group in groups)
    return [group for group in kept if group]


def spans_of(groups: Iterable[Group]) -> dict[int, Span]:
    """Each participant's places, from the groups in their order."""
    spans: dict[int, Span] = {}
    for group in groups:
        span = Span(first=len(spans) + 1, last=len(spans) + len(group))
        for number in group:
            spans[number] = span
    return spans


def rank_field(
    field: Field, order: Sequence[Applied], regulations: Regulations, excluded: Collection[int]
) -> Ranking:
    """Rank everybody by the list, and then by play-offs and lots.

    The excluded are ranked too, as they count in direct encounter, but no play-off or lots awaits them.
    """
    ties = _Ties(sorted(field.cards), excluded)
    tiebreaks = [entry.tiebreak for entry in order]
    for position, entry in enumerate(order):
        ties.apply(position, entry)
        for playoff in playoffs_after(position, tiebreaks, regulations.playoffs):
            ties.play_off(playoff)
    if regulations.lots:
        ties.draw_lots(regulations.lots)
    return Ranking(ties.groups(), ties.splits)


def end_ties(groups: list[Group], regulations: Regulations, excluded: Collection[int]) -> Ranking:
    """Take places that are given, as a published ranking's are, and end their ties by play-offs and lots."""
    ties = _Ties(members_of(groups), excluded)
    ties.record(Split(0, 1, groups))
    for playoff in regulations.playoffs:
        ties.play_off(playoff)
    if regulations.lots:
        ties.draw_lots(regulations.lots)
    return Ranking(ties.groups(), ties.splits)


def playoffs_after(position: int, order: Sequence[TieBreak], playoffs: Sequence[Playoff]) -> list[Playoff]:
    """The play-offs that come straight after one entry of the list."""
    points_at = next(at for at, tiebreak in enumerate(order) if tiebreak.rule is PTS)
    return [playoff for playoff in playoffs if position == min(points_at + playoff.after, len(order) - 1)]


def place_of(field: Field, order: Sequence[TieBreak], number: int, among: Set[int]) -> Span:
    """One participant's places `among` some others by the list, working out only the values that takes."""

    def size(part: Group) -> int:
        return len(among & set(part))

    group, place = list(field.cards), 1
    for tiebreak in order:
        for part in Applied(field, tiebreak).order(group).parts:
            if number in part:
                group = part
                break
            place += size(part)
        if size(group) == 1:
            break
    return Span(place, place + size(group) - 1)


class _Ties:
    """Groups by their first place: those still to be split, and those that are final."""

    def __init__(self, everybody: Group, excluded: Collection[int]) -> None:
        self.placed = set(everybody).difference(excluded)
        self.open: dict[int, Group] = {}
        self.final: dict[int, Group] = {}
        self.splits: list[Split] = []
        self._place(1, [everybody])

    def apply(self, position: int, entry: Applied) -> None:
        for place, group in list(self.open.items()):
            ordering = entry.order(group)
            self.record(Split(position, place, ordering.parts, ordering.steps, skipped=ordering.skipped))

    def play_off(self, playoff: Playoff) -> None:
        """Order the ties for a play-off's places by its result, or leave them waiting for it (Art. 3.1)."""
        spans = spans_of(groups_among(self.groups(), self.placed))
        for place, group in list(self.open.items()):
            tied = [number for number in group if number in self.placed]
            if (
                len(tied) > 1
                and spans[tied[0]].first <= playoff.last
                and spans[tied[0]].last >= playoff.first
            ):
                self.record(Split(OffBoard.PLAYOFF, place, self._as_entered(group, playoff.result)))
                if not set(tied) <= set(playoff.players):
                    # Until the games are played, later tie-breaks must not decide these places.
                    self.final[place] = self.open.pop(place)

    def draw_lots(self, drawn: Sequence[int]) -> None:
        for place, group in list(self.open.items()):
            self.record(Split(OffBoard.LOTS, place, self._as_entered(group, [[number] for number in drawn])))

    def groups(self) -> list[Group]:
        return [group for _, group in sorted((self.final | self.open).items())]

    def _as_entered(self, group: Group, order: Sequence[Sequence[int]]) -> list[Group]:
        """The group in an order decided off the board, provided that it names everybody who has a place."""
        position = {number: at for at, part in enumerate(order) for number in part}
        if any(number not in position for number in group if number in self.placed):
            return [group]
        return split_by(group, {number: position.get(number) for number in group}, lowest_first=True)

    def record(self, split: Split) -> None:
        self.splits.append(split)
        del self.open[split.place]
        self._place(split.place, split.parts)

    def _place(self, place: int, parts: list[Group]) -> None:
        for part in parts:
            if len(part) > 1:
                self.open[place] = part
            else:
                self.final[place] = part
            place += len(part)
