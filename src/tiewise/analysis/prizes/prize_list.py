"""A prize list: what is awarded and why, what waits for a tie, and what nobody wins."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Unpack

from tiewise.analysis.prizes.allocation import Allocation, Prospect
from tiewise.analysis.prizes.rounding import rounded
from tiewise.analysis.prizes.schedules import ListedPrize, Method, Schedule, Share, Win, money_of
from tiewise.analysis.settings.options import Options
from tiewise.analysis.standings import Standings, standings_of
from tiewise.model.awards import PrizeRules, Sharing
from tiewise.model.errors import refusal
from tiewise.model.notices import Notice, NoticeKind, caution, first_of, without
from tiewise.model.regulations import Ending
from tiewise.model.tournament import Tournament


class Award(NamedTuple):
    """`category` is None in the main list, and `place` is that of the prize in its list.

    `amount` is 0 for a thing alone, and `share` is its working.
    """

    number: int
    name: str
    category: str | None
    place: int
    last_place: int
    amount: Fraction
    item: str
    share: Share | None


class Undecided(NamedTuple):
    """What a participant may yet win. `ties` has a member of each tie on which that may depend."""

    number: int
    options: Sequence[Win]
    ties: Sequence[int]


@dataclass(frozen=True, kw_only=True)
class PrizeList:
    """`prizes` are by list and then by place. Nobody wins twice in the lists of one of the `contests`."""

    prizes: list[Award]
    undecided: list[Undecided]
    unawarded: list[ListedPrize]
    contests: list[list[Schedule]]
    rules: PrizeRules
    standings: Standings
    notices: list[Notice]

    @property
    def total(self) -> Fraction:
        return sum((award.amount for award in self.prizes), Fraction(0))

    @property
    def fund(self) -> Fraction:
        ladders = (ladder for contest in self.contests for ladder in contest)
        return sum((prize.amount for ladder in ladders for prize in ladder.prizes), Fraction(0))

    @property
    def withheld(self) -> Fraction:
        """The money that waits for a tie to be broken."""
        return self.fund - self.total - money_of(self.unawarded)


# The ways of sharing in which the order within a tie would matter.
_BY_PLACE = (Method.SHARED_PLACE, Method.HORT)


def prizes(tournament: Tournament | Standings, **options: Unpack[Options]) -> PrizeList:
    """Who wins the prizes of the regulations."""
    standings = standings_of(tournament, options).whole_field
    if not standings.settings.regulations.has_prizes:
        raise refusal("error.no_prizes")
    if not standings.tournament.started_rounds:
        raise refusal("error.prizes_not_started")
    rules = standings.settings.regulations.prizes or PrizeRules()
    contests = _contests(standings, rules)
    descents = [Allocation(standings, ladders, rules) for ladders in contests]
    awards: list[Award] = []
    undecided: list[Undecided] = []
    unawarded = []
    for descent in descents:
        certain = {number: _certain(prospect) for number, prospect in descent.prospects.items()}
        awards += _awards(standings, certain, rules.round_to)
        undecided += _undecided(descent.prospects, certain)
        for ladder, taken in zip(descent.ladders, descent.most_taken, strict=True):
            unawarded += [rung for rung in ladder.rungs(taken, len(ladder.prizes)) if any(rung.prize)]
    lists = [None, *standings.categories.by_name]
    awards.sort(
        key=lambda award: (lists.index(award.category), award.place, standings.places.spans[award.number])
    )
    return PrizeList(
        prizes=awards,
        undecided=undecided,
        unawarded=unawarded,
        contests=contests,
        rules=rules,
        standings=standings,
        notices=[*_cautions(standings, descents, awards), *without(standings.notices, NoticeKind.SHARED)],
    )


def _contests(standings: Standings, rules: PrizeRules) -> list[list[Schedule]]:
    main = [Schedule(None, rules.places, standings.places.spans.keys(), rules.sharing)]
    apart = []
    for name, view in standings.categories.by_name.items():
        category = view.category
        if not category.prizes:
            continue
        # Under the US rule, a list that stands alone is a pool of its own.
        is_pooled = rules.sharing is Sharing.US_CHESS and category.sharing is Sharing.NONE
        ladder = Schedule(
            name, category.prizes, view.members, Sharing.EQUAL if is_pooled else category.sharing
        )
        if rules.together or category.together:
            apart.append([ladder])
        else:
            main.append(ladder)
    return [main, *apart]


def _certain(prospect: Prospect) -> Win:
    """The money and the thing, each if it is the same however the ties end."""
    share, thing = prospect.wins[0].share, prospect.wins[0].thing
    if any(win.thing != thing for win in prospect.wins):
        thing = None
    alike = [win.share for win in prospect.wins if share and win.share and _pays_alike(share, win.share)]
    if share is None or len(alike) < len(prospect.wins):
        return Win(None, thing)
    first, last = min(each.place for each in alike), max(each.last_place for each in alike)
    return Win(share._replace(place=first, last_place=last), thing)


def _pays_alike(one: Share, other: Share) -> bool:
    return (one.category, one.amount) == (other.category, other.amount)


def _undecided(prospects: Mapping[int, Prospect], certain: Mapping[int, Win]) -> Iterator[Undecided]:
    for number, prospect in prospects.items():
        settled = certain[number]
        options: dict[tuple[object, ...], Win] = {}
        for win in prospect.wins:
            share, thing = None if settled.share else win.share, None if settled.rung else win.thing
            options.setdefault((share and (share.category, share.amount), thing), Win(share, thing))
        if any(option.is_something for option in options.values()):
            best_first = sorted(options.values(), key=lambda win: (-win.value, not win.is_something))
            yield Undecided(number, best_first, prospect.ties)


def _awards(standings: Standings, wins: Mapping[int, Win], step: Fraction) -> Iterator[Award]:
    paid = _paid(wins, step)
    for number, (share, thing) in wins.items():
        name = standings.tournament.by_number[number].name
        if share:
            is_of_same_list = thing is not None and thing.category == share.category
            item = thing.prize.item if thing and is_of_same_list else ""
            yield Award(
                number, name, share.category, share.place, share.last_place, paid[number], item, share
            )
            thing = None if is_of_same_list else thing
        if thing:
            yield Award(
                number, name, thing.category, thing.place, thing.place, Fraction(0), thing.prize.item, None
            )


def _paid(wins: Mapping[int, Win], step: Fraction) -> dict[int, Fraction]:
    """A pot that is evened out with another is rounded with it, or a cent could fall between the two."""
    pots: dict[ListedPrize, list[int]] = defaultdict(list)
    first_of_pot: dict[ListedPrize, ListedPrize] = {}
    for number, win in wins.items():
        if win.share:
            rungs = win.share.pot.rungs
            first = next((first_of_pot[rung] for rung in rungs if rung in first_of_pot), rungs[0])
            first_of_pot |= dict.fromkeys(rungs, first)
            pots[first].append(number)
    paid: dict[int, Fraction] = {}
    for numbers in pots.values():
        paid |= zip(numbers, rounded([wins[number].amount for number in numbers], step), strict=True)
    return paid


def _cautions(
    standings: Standings, descents: Sequence[Allocation], awards: Sequence[Award]
) -> Iterator[Notice]:
    if standings.provisional:
        games = [standings.tournament.name_of(game) for game in standings.open_games]
        key = "prizes.open_games" if games else "prizes.rounds_remain"
        yield caution(NoticeKind.PROVISIONAL, key, games=first_of(games, 6))
    if standings.settings.list_is_assumed and len(standings.places.splits) > 1:
        yield caution(NoticeKind.DEFAULT_LIST, "prizes.assumed_list")
    for number in dict.fromkeys(descent.gave_up_at for descent in descents if descent.gave_up_at):
        place = standings.places.spans[number].label
        yield caution(
            NoticeKind.SHARED,
            "prizes.too_many_ties",
            place=place,
            ending=standings.ranked.ending_in_words(number),
        )
    by_place = (award.number for award in awards if award.share and award.share.pot.method in _BY_PLACE)
    split = [
        number
        for number in by_place
        if standings.places.spans[number].is_shared and standings.ranked.ending_of(number) is Ending.UNSTATED
    ]
    if split:
        places = list(dict.fromkeys(standings.places.spans[number].label for number in split))
        yield caution(
            NoticeKind.SHARED,
            "prizes.split",
            places=first_of(places),
            ending=standings.ranked.ending_in_words(split[0]),
        )
    with_prizes = [category.name for category in standings.settings.regulations.categories if category.prizes]
    yield from standings.categories.unclassed_notices(with_prizes)
