"""An event ranked under settled settings: the engine's run, and the places that follow from it."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from tiewise.analysis.settings.resolved import Settings
from tiewise.analysis.standings.places import Places
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.notices import Notice
from tiewise.model.regulations import Ending
from tiewise.rules.applying import Applied
from tiewise.rules.citations import Provision
from tiewise.rules.field import Field
from tiewise.rules.groups import places_within
from tiewise.rules.ranking import OffBoard, Ranking, Split, rank_field
from tiewise.rules.tiebreak import TieBreak
from tiewise.wording import Message

if TYPE_CHECKING:
    from tiewise.analysis.standings.categories import Categories

_ENDINGS = {
    Ending.PLAYOFF: "ending.playoff",
    Ending.LOTS: "ending.lots",
    Ending.SHARED: "ending.shared",
    Ending.UNSTATED: "ending.unstated",
}


class RankedEvent:
    """Ranks the whole field by the settings' list. It has no rows or notices, so it is cheap to make again.

    Attributes:
        order: The whole list, the score included. A `Split` names an entry by its position here.
        keys: The key that each entry has in a row's values.
        ranking: The groups and splits of everybody, the excluded too.
        overall: The places of all who have one.
        places: The places that were asked for: those in the settings' category, or else `overall`.
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.tournament = settings.event.tournament
        self.order = settings.order.value
        self.keys = _keys(self.order)
        self._refuse_strangers()
        self.ranking = self._rank()
        self.overall = self._overall_places()
        self.places = self._places_in(settings.category.name) if settings.category else self.overall

    @cached_property
    def field(self) -> Field:
        """Everybody's cards. A ranking without games has none, and refuses."""
        return Field.of(self.settings.event, self.settings.rules.value)

    @cached_property
    def entries(self) -> list[Applied]:
        """Each entry of the list, applied to `field`."""
        return [Applied(self.field, tiebreak) for tiebreak in self.order]

    @cached_property
    def categories(self) -> Categories:
        # A plain table has no use for them, and start-up is most of a short run.
        from tiewise.analysis.standings.categories import Categories

        return Categories(self.settings, self.ranking, self.overall, self.points_of)

    @property
    def unclassed_notices(self) -> list[Notice]:
        """Who may be missing from the category that was asked for, as the source says too little of them."""
        category = self.settings.category
        return self.categories.unclassed_notices([category.name]) if category else []

    def require_every_place(self) -> None:
        """Refuse a table whose places cannot be awarded. Those that are computed always can."""

    def points_of(self, number: int) -> Fraction:
        """A participant's points, also of one who has no place."""
        return self.field.scale.in_points(self.field.cards[number].total)

    def level_with(self, number: int) -> list[int]:
        """The others in `places` who have the same points, in the table's order."""
        level = self._by_points.get(self.points_of(number), [])
        return [other for other in level if other != number]

    def values_at(self, position: int, numbers: list[int]) -> list[Fraction | None]:
        """Some participants' values of one entry. A group rule gives the place in the group, or 0."""
        if not self.order[position].orders_groups:
            return self.entries[position].exact_values(numbers)
        places = dict.fromkeys(numbers, Fraction(0))
        for split in self.ranking.splits:
            if split.by == position and split.separates:
                places |= {number: Fraction(place) for number, place in places_within(split.parts).items()}
        return [places[number] for number in numbers]

    def key_of(self, split: Split) -> str:
        """What a step went by: a key of a row's values, `PTS`, `PLAYOFF` or `LOTS`."""
        return split.by if isinstance(split.by, OffBoard) else self.keys[split.by]

    def tiebreak_of(self, split: Split) -> TieBreak | None:
        """The entry that a step went by, or None for a play-off or lots."""
        return None if isinstance(split.by, OffBoard) else self.order[split.by]

    def ending_of(self, number: int) -> Ending:
        """What the rules call for where a participant's place is shared (Art. 4.2)."""
        last = self.places.splits_of[number][-1]
        if last.by is OffBoard.PLAYOFF and not last.separates:
            return Ending.PLAYOFF
        return self.settings.regulations.ties or (
            Ending.LOTS if last.by is OffBoard.LOTS else Ending.UNSTATED
        )

    def ending_in_words(self, number: int) -> Message:
        ending = self.ending_of(number)
        cite = self.settings.rules.value.cite(Provision.UNBROKEN_TIE)
        if ending is Ending.UNSTATED and not cite.number:
            return Message("ending.unknown")
        return Message(_ENDINGS[ending], cite=cite)

    @cached_property
    def _by_points(self) -> dict[Fraction, list[int]]:
        groups: dict[Fraction, list[int]] = {}
        for number in self.places.spans:
            groups.setdefault(self.points_of(number), []).append(number)
        return groups

    def _rank(self) -> Ranking:
        for entry in self.entries:
            entry.check()
        return rank_field(self.field, self.entries, self.settings.regulations, self.settings.excluded)

    def _overall_places(self) -> Places:
        excluded = self.settings.excluded
        return Places(self.ranking, self.tournament.by_number.keys() - excluded if excluded else None)

    def _places_in(self, category: str) -> Places:
        places = self.categories.by_name[category].places
        if not places.groups:
            raise TiewiseError(Message("error.category_empty", name=category), self.unclassed_notices)
        return places

    def _refuse_strangers(self) -> None:
        """Refuses lots or a play-off that name a number which nobody has."""
        regulations = self.settings.regulations
        entered = set(regulations.lots).union(*(playoff.players for playoff in regulations.playoffs))
        if strangers := sorted(entered - self.tournament.by_number.keys()):
            raise refusal("error.entered_numbers", numbers=strangers)


def _keys(order: list[TieBreak]) -> list[str]:
    """Each entry's code. One that is listed again (Art. 4.3) gets `#2`."""
    seen: Counter[str] = Counter()
    keys = []
    for tiebreak in order:
        seen[tiebreak.code] += 1
        keys.append(f"{tiebreak.code}#{seen[tiebreak.code]}" if seen[tiebreak.code] > 1 else tiebreak.code)
    return keys
