"""What regulations say about categories, prizes, clubs and a series. None of it is in C.07."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from tiewise.model.enums import Word
from tiewise.model.participant import Sex

CENT = Fraction(1, 100)
# A participant as regulations name one: by number, or by part of the name.
Who = int | str


class Prize(NamedTuple):
    """One prize: money, an item, or both. `item_value` is never paid, and only says which prize is better."""

    amount: Fraction = Fraction(0)
    item: str = ""
    item_value: Fraction = Fraction(0)

    @property
    def value(self) -> Fraction:
        return self.amount + self.item_value


class Sharing(Word):
    """What those on equal points get of the money for their places."""

    NONE = "none"
    EQUAL = "equal"
    HORT = "hort"
    US_CHESS = "uschess"  # rule 32B3, which pools the money of all the lists


class Preference(Word):
    """Which of two prizes of equal value a participant takes."""

    LIST_ORDER = "list-order"  # the main one, and then by the order of the categories
    HIGHER_PLACE = "higher-place"  # the one for the higher place in its list


@dataclass(frozen=True, kw_only=True)
class PrizeRules:
    """The section `[prizes]`: the main list, and how money is shared and rounded."""

    places: Sequence[Prize] = ()
    sharing: Sharing = Sharing.NONE
    currency: str = ""
    smallest_share: Fraction = Fraction(0)
    round_to: Fraction = CENT
    # Whether a participant may win a prize of every list, and not only the best one.
    together: bool = False
    prefer: Preference = Preference.LIST_ORDER
    # Whether those who withdrew win nothing, as by US Chess 32C1.
    must_finish: bool = False


@dataclass(frozen=True, kw_only=True)
class Category:
    """A group with places and prizes of its own. A member meets every criterion given, or is among `also`."""

    name: str
    sex: Sex | None = None
    born_from: int | None = None
    born_to: int | None = None
    rating_from: int | None = None
    rating_below: int | None = None
    # Whether those without a rating belong: beside a band of ratings, or else alone.
    unrated: bool = False
    points_from: Fraction | None = None
    # By heading, the cells that qualify.
    column: Mapping[str, Sequence[str]] = field(default_factory=dict)
    players: Sequence[Who] | None = None
    also: Sequence[Who] = ()
    prizes: Sequence[Prize] = ()
    sharing: Sharing = Sharing.NONE
    together: bool = False
    # In a series: whether the places of each stage are counted again among the members.
    recount: bool = False


class ClubScore(Word):
    """What is added up over a club's members."""

    POINTS = "points"
    PLACES = "places"


class ClubTies(Word):
    """What orders clubs with the same score."""

    PLACES = "places"  # the smaller sum of places, then the best place, as in Russia
    TIEBREAKS = "tiebreaks"  # the sums of the members' tie-breaks, as in US scholastic events
    SHARED = "shared"


@dataclass(frozen=True, kw_only=True)
class ClubRules:
    """The section `[clubs]`: the column that names the clubs, who counts, and how clubs are compared."""

    by: str | None = None
    best: int | None = None
    at_least: Mapping[Sex, int] = field(default_factory=dict)
    score: ClubScore = ClubScore.POINTS
    ties: ClubTies | None = None
    # A club with fewer participants has no place.
    minimum: int = 1
    prizes: Sequence[Prize] = ()
    # What the points of each section are multiplied by.
    weights: Sequence[Fraction] = ()


class EqualPoints(Word):
    """What those on equal points in a stage get from the table of places."""

    TIEBREAK = "tiebreak"  # the points of their own place
    SPLIT = "split"  # the mean of their places' points
    SAME = "same"  # the points of the highest of their places


class SeriesTie(Word):
    """What orders equal totals in a series."""

    DROPPED = "dropped"  # the better results among those that do not count
    BEST = "best"  # the better single results
    EVENTS = "events"  # more stages played
    PLACES = "places"  # the smaller sum of places in the stages that count


@dataclass(frozen=True, kw_only=True)
class SeriesRules:
    """The section `[series]`: what a stage is worth, how many count, and how ties are broken."""

    # The points for each place from the first, and for every lower one.
    table: Sequence[Fraction] = ()
    rest: Fraction = Fraction(0)
    # Whether the points scored in the stage are added. Left out, they are where there is no table.
    game_points: bool | None = None
    best: int | None = None
    bonus: Fraction = Fraction(0)
    weights: Sequence[Fraction] = ()
    equal_points: EqualPoints = EqualPoints.TIEBREAK
    ties: Sequence[SeriesTie] = ()

    @property
    def adds_game_points(self) -> bool:
        return not (self.table or self.rest) if self.game_points is None else self.game_points


class Person(NamedTuple):
    """What the organiser says of one player of a series: their names, and any points by hand."""

    names: Sequence[str]
    adjustment: Fraction = Fraction(0)
    reason: str = ""
