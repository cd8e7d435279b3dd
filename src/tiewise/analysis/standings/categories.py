"""The categories of the regulations: who belongs to each, who cannot be classed, and the places within."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from tiewise.analysis.players import find_among_all
from tiewise.analysis.settings.resolved import Settings
from tiewise.analysis.standings.places import Places
from tiewise.model.awards import Category
from tiewise.model.errors import refusal
from tiewise.model.key_errors import KeyErrors
from tiewise.model.notices import MOST_NAMED, Notice, NoticeKind, caution, first_of, info
from tiewise.model.participant import Sex
from tiewise.model.tournament import Tournament
from tiewise.readers.text import name_key
from tiewise.readers.vocabulary.headings import Role, role_of
from tiewise.rules.ranking import Ranking
from tiewise.wording import Message


class Membership(NamedTuple):
    """Who is in a category.

    `unclassed` are those who fail no criterion that is known, with what the source lacks about each.
    """

    members: frozenset[int]
    unclassed: Mapping[int, Message]


class CategoryView(NamedTuple):
    """One category in one ranking: its `Membership`, and the places of the members who have one."""

    category: Category
    members: frozenset[int]
    unclassed: Mapping[int, Message]
    places: Places


class Categories:
    """The categories of one ranked event. Each is a view of the whole field's ranking."""

    def __init__(
        self, settings: Settings, ranking: Ranking, overall: Places, points_of: Callable[[int], Fraction]
    ) -> None:
        self.register = Register(settings.event.tournament, settings.event.unrated, settings.regulations.sex)
        self._settings = settings
        self._ranking = ranking
        self._overall = overall
        self._points_of = points_of

    @cached_property
    def by_name(self) -> dict[str, CategoryView]:
        """In the order of the regulations."""
        views, errors = {}, KeyErrors()
        for at, category in enumerate(self._settings.regulations.categories):
            for key, named in (("players", category.players or ()), ("also", category.also)):
                for who in named:
                    with errors.of("category", at, key):
                        find_among_all(self.register.tournament, who)
        errors.refuse_if_any()
        for category in self._settings.regulations.categories:
            members, unclassed = self.register.membership(category)
            if category.points_from is not None:
                enough = {
                    each for each in self._overall.spans if self._points_of(each) >= category.points_from
                }
                members, unclassed = (
                    members & enough,
                    {each: unclassed[each] for each in unclassed if each in enough},
                )
            places = Places(self._ranking, members - self._settings.excluded)
            views[category.name] = CategoryView(category, members, unclassed, places)
        return views

    def names_of(self, number: int) -> list[str]:
        """The categories in which a participant has a place."""
        return [name for name, view in self.by_name.items() if number in view.places.spans]

    def unclassed_notices(self, names: Iterable[str]) -> list[Notice]:
        """Who may be missing from these categories, the highest placed first, as they may miss a prize."""
        views, overall = [self.by_name[name] for name in names], self._overall.spans
        # Categories that lack the same thing about the same people are named together.
        lacking: dict[tuple[str, tuple[int, ...]], tuple[Message, list[str]]] = {}
        for view in views:
            placed = sorted(view.unclassed.keys() & overall.keys(), key=overall.__getitem__)
            for lack in dict.fromkeys(view.unclassed[number] for number in placed):
                numbers = tuple(number for number in placed if view.unclassed[number] is lack)
                _, categories = lacking.setdefault((repr(lack), numbers), (lack, []))
                categories.append(view.category.name)
        people, notices = self.register.tournament.by_number, []
        for (_, numbers), (lack, categories) in lacking.items():
            named = first_of([people[number] for number in numbers])
            is_everybody = len(numbers) == len(overall) > MOST_NAMED
            key = "notice.unclassed_all" if is_everybody else "notice.unclassed"
            notices.append(caution(NoticeKind.UNCLASSED, key, categories=categories, lack=lack, names=named))
        if any(view.category.sex for view in views):
            notices += self.unmarked_notices()
        return notices

    def unmarked_notices(self) -> list[Notice]:
        """Who is taken for a man, where the source marks only the women."""
        if not self.register.marks_only_women:
            return []
        people = (self.register.tournament.by_number[number] for number in self._overall.spans)
        unmarked = [each for each in people if not each.sex]
        return [info(NoticeKind.UNCLASSED, "notice.unmarked", names=first_of(unmarked))]


class _Criterion(NamedTuple):
    """One condition of a category. `values` has only the participants for whom the source gives one."""

    values: Mapping[int, object]
    qualifying: set[int]
    lack: Message


class Register:
    """What a source says of its participants, in the form in which categories and clubs ask for it."""

    def __init__(self, tournament: Tournament, unrated: int | None, sex: Sex | None = None) -> None:
        """`sex` is that of everybody whose own the source does not give."""
        self._sex = sex
        self.tournament = tournament
        self.unrated = unrated
        self.people = tournament.participants

    def membership(self, category: Category) -> Membership:
        candidates = set(self.tournament.by_number)
        if category.players is not None:
            candidates = self._numbers(category.players)
        unknown: dict[int, Message] = {}
        for criterion in self._criteria(category):
            unsaid = candidates - criterion.values.keys()
            unknown = dict.fromkeys(unsaid, criterion.lack) | unknown
            candidates = (candidates & criterion.qualifying) | unsaid
        also = self._numbers(category.also)
        unclassed = {number: unknown[number] for number in sorted((candidates - also) & unknown.keys())}
        return Membership(frozenset(candidates - unclassed.keys() | also), unclassed)

    @cached_property
    def marks_only_women(self) -> bool:
        """Whether an empty cell stands for a man, as it does on Chess-Results."""
        marks = {each.sex for each in self.people}
        return marks == {"f", None} and not self._sex

    @cached_property
    def sexes(self) -> dict[int, Sex]:
        unmarked: Sex | None = "m" if self.marks_only_women else self._sex
        return {each.number: sex for each in self.people if (sex := each.sex or unmarked)}

    @cached_property
    def headings(self) -> list[str]:
        return list(dict.fromkeys(heading for each in self.people for heading in each.columns))

    def column(self, heading: str) -> dict[int, str]:
        """The filled cells under a heading. A TRF has titles and federations without any heading."""
        own = next((each for each in self.headings if name_key(each) == name_key(heading)), None)
        if own is None and role_of(heading) is Role.FEDERATION:
            return {each.number: each.federation for each in self.people if each.federation}
        if own is None and role_of(heading) is Role.TITLE:
            return {each.number: each.title for each in self.people if each.title}
        cells = {each.number: each.columns.get(own or "", "") for each in self.people}
        return {number: cell for number, cell in cells.items() if cell.strip("-–— ")}

    @cached_property
    def _years(self) -> dict[int, int]:
        return {each.number: each.born for each in self.people if each.born}

    @cached_property
    def _ratings(self) -> dict[int, int]:
        return {each.number: rating for each in self.people if (rating := each.rating or self.unrated)}

    def _criteria(self, category: Category) -> Iterator[_Criterion]:
        if category.sex:
            qualifying = {number for number, sex in self.sexes.items() if sex == category.sex}
            yield _Criterion(self.sexes, qualifying, Message("unclassed.sex"))
        if category.born_from or category.born_to:
            years = range(category.born_from or 0, (category.born_to or 9999) + 1)
            yield _Criterion(self._years, _within(self._years, years), Message("unclassed.born"))
        has_a_band = category.rating_from is not None or category.rating_below is not None
        band = range(category.rating_from or 0, category.rating_below or 9999) if has_a_band else range(0)
        if category.unrated:
            yield self._unrated_or_within(band)
        elif has_a_band:
            yield _Criterion(self._ratings, _within(self._ratings, band), Message("unclassed.rating"))
        for heading, wanted in category.column.items():
            cells, keys = self.column(heading), set(map(name_key, wanted))
            matching = {cell for cell in set(cells.values()) if name_key(cell) in keys}
            lack = Message("unclassed.cell", heading=heading)
            if not cells:
                lack = Message("unclassed.column", heading=heading, headings=self.headings or None)
            yield _Criterion(cells, {number for number, cell in cells.items() if cell in matching}, lack)

    def _unrated_or_within(self, band: range) -> _Criterion:
        """In a source with no ratings at all, nobody is known to be unrated."""
        ratings = {each.number: each.rating for each in self.people}
        qualifying = {number for number, rating in ratings.items() if not rating or rating in band}
        return _Criterion(ratings if any(ratings.values()) else {}, qualifying, Message("unclassed.ratings"))

    def _numbers(self, named: Sequence[int | str]) -> set[int]:
        numbers = {find_among_all(self.tournament, who).number for who in named}
        return numbers & self.tournament.by_number.keys()


def _within(values: Mapping[int, int], wanted: range) -> set[int]:
    return {number for number, value in values.items() if value in wanted}


def category_named(categories: Sequence[Category], name: str) -> Category:
    for category in categories:
        if name_key(category.name) == name_key(name):
            return category
    if not categories:
        raise refusal("error.no_categories", name=name[:40])
    raise refusal("error.category", name=name[:40], names=[category.name for category in categories])
