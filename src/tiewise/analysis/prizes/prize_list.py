"""A prize list: what is awarded and why, what waits for a tie, and what nobody wins."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Unpack

from tiewise.analysis.prizes.allocation import Allocation, PossibleWinnings
from tiewise.analysis.prizes.cautions import cautions_for, not_finishing, surprises_in
from tiewise.analysis.prizes.schedules import ListedPrize, Schedule, Share, Winnings, money_of
from tiewise.analysis.settings.options import Options
from tiewise.analysis.standings import Standings, standings_of
from tiewise.model.awards import CENT, Prize, PrizeRules, Sharing
from tiewise.model.errors import refusal
from tiewise.model.notices import Notice, NoticeKind, without
from tiewise.model.tournament import Tournament


class Award(NamedTuple):
    """What one participant wins from one list of prizes.

    Attributes:
        number: The participant's number.
        name: Their name, as the source has it.
        category: The category whose list it is, or None for the main list.
        place: The prize's place in that list, which need not be the participant's own.
        last_place: The last of the places, where the award is for several; otherwise the same as `place`.
        amount: The money to pay, rounded. It is 0 for an item alone.
        item: What is won beside money, such as a cup, or `""`.

    `share`, the working of the amount, is internal.

    Example:
        >>> cup = tiewise.read("examples/spring-cup.csv")
        >>> award = tiewise.prizes(cup, regulations="examples/spring-cup.toml").prizes[0]
        >>> print(award.name, award.category, award.place, award.amount, award.item)
        Dahl Emma None 1 200 a cup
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
    """What a participant may yet win once a tie is broken."""

    number: int
    # The best first.
    options: Sequence[Winnings]
    # A member of each tie on which that may depend.
    ties: Sequence[int]


@dataclass(frozen=True, kw_only=True)
class PrizeList:
    """Who wins which prize, as `prizes` returns it.

    Attributes:
        prizes: Each `Award`, by list and then by place.
        total: The money that is awarded.
        fund: The money of all the lists.
        withheld: The money that waits for a tie to be broken.
        standings: The `Standings` of the whole field, which the prizes follow.
        notices: Each `Notice` that a reader has to know beside the list.

    Its other attributes are internal.

    Example:
        >>> cup = tiewise.read("examples/spring-cup.csv")
        >>> prize_list = tiewise.prizes(cup, regulations="examples/spring-cup.toml")
        >>> print(prize_list.total, prize_list.fund, prize_list.withheld)
        670 670 0
    """

    prizes: list[Award]
    undecided: list[Undecided]
    # The prizes that nobody can win.
    unawarded: list[ListedPrize]
    # The schedules, in sets that are allocated as one: nobody wins twice within a set. The first set
    # has the main list, and each of the others is one category whose prize is won in addition.
    schedule_sets: list[list[Schedule]]
    rules: PrizeRules
    standings: Standings
    notices: list[Notice]

    @property
    def total(self) -> Fraction:
        return sum((award.amount for award in self.prizes), Fraction(0))

    @property
    def fund(self) -> Fraction:
        schedules = (schedule for each_set in self.schedule_sets for schedule in each_set)
        return sum((prize.amount for schedule in schedules for prize in schedule.prizes), Fraction(0))

    @property
    def withheld(self) -> Fraction:
        # What is neither paid nor left over can only be waiting, since every pot is paid in full.
        return self.fund - self.total - money_of(self.unawarded)


def prizes(tournament: Tournament | Standings, **options: Unpack[Options]) -> PrizeList:
    """Work out who wins the prizes of the regulations, in the main list and in each category.

    Money is withheld where a play-off or lots will decide it. Otherwise those who share a place split it,
    with a caution if the regulations do not say that the tie stands.

    Args:
        tournament: A `Tournament`, or `Standings` that are already ranked.
        options: As for `rank`. The prizes are those of `regulations`.

    Returns:
        The `PrizeList`. It is of the whole field, even where the standings are a category's.

    Raises:
        TiewiseError: The regulations have no prizes, no round has begun, options come with ready
            standings, or `rank` refuses.

    Example:
        >>> cup = tiewise.read("examples/spring-cup.csv")
        >>> prize_list = tiewise.prizes(cup, regulations="examples/spring-cup.toml")
        >>> [(award.name, int(award.amount)) for award in prize_list.prizes if award.category == "Girls"]
        [('Gromova Alisa', 60), ('Novak Eva', 30)]
    """
    standings = standings_of(tournament, options).whole_field
    if not standings.settings.regulations.has_prizes:
        raise refusal("error.no_prizes")
    if not standings.tournament.has_results:
        raise refusal("error.prizes_not_started")
    standings.ranked.require_every_place()
    rules = standings.settings.regulations.prizes or PrizeRules()
    schedule_sets = _schedule_sets(standings, rules)
    allocations = [Allocation(standings, schedules, rules) for schedules in schedule_sets]
    awards: list[Award] = []
    undecided: list[Undecided] = []
    unawarded: list[ListedPrize] = []
    surprises: list[Notice] = []
    for allocation in allocations:
        certain = _certain(allocation.possible)
        awards += _awards(standings, certain, rules.round_to)
        surprises += surprises_in(standings, allocation.schedules, certain, rules)
        undecided += _undecided(allocation.possible, certain)
        unawarded += _unawarded(allocation)
    lists = [None, *standings.categories.by_name]
    awards.sort(
        key=lambda award: (lists.index(award.category), award.place, standings.places.spans[award.number])
    )
    return PrizeList(
        prizes=awards,
        undecided=undecided,
        unawarded=unawarded,
        schedule_sets=schedule_sets,
        rules=rules,
        standings=standings,
        notices=[
            *cautions_for(standings, rules, allocations),
            *surprises,
            *without(standings.notices, NoticeKind.SHARED),
        ],
    )


def _schedule_sets(standings: Standings, rules: PrizeRules) -> list[list[Schedule]]:
    """The main list with the categories whose prize replaces a main one; then, each alone, the others.

    The regulations' `together` means that a prize is won together with others, and so in addition.
    """
    barred = not_finishing(standings) if rules.must_finish else set()
    main = [Schedule(None, rules.places, standings.places.spans.keys() - barred, rules.sharing)]
    additional = []
    for name, view in standings.categories.by_name.items():
        category = view.category
        if not category.prizes:
            continue
        # Under the US rule, a list that stands alone is a pool of its own, which is equal sharing.
        is_pooled = rules.sharing is Sharing.US_CHESS and category.sharing is Sharing.NONE
        sharing = Sharing.EQUAL if is_pooled else category.sharing
        schedule = Schedule(name, category.prizes, view.members - barred, sharing)
        if rules.together or category.together:
            additional.append([schedule])
        else:
            main.append(schedule)
    return [main, *additional]


# What is certain, and what is not


def _certain(possible_by_number: Mapping[int, PossibleWinnings]) -> dict[int, Winnings]:
    """For each participant, the money and the items that are the same however the ties end."""
    certain = {}
    for number, (cases, _) in possible_by_number.items():
        items = tuple(listed for listed in cases[0].items if all(listed in case.items for case in cases))
        certain[number] = Winnings(_certain_share(cases), items)
    return certain


def _certain_share(cases: Sequence[Winnings]) -> Share | None:
    """The share that every case pays, entered under all the places that it may be for."""
    shares = [case.share for case in cases if case.share]
    if len(shares) < len(cases) or any(_payment(share) != _payment(shares[0]) for share in shares):
        return None
    first, last = min(share.place for share in shares), max(share.last_place for share in shares)
    return shares[0]._replace(place=first, last_place=last)


def _payment(share: Share | None) -> tuple[str | None, Fraction] | None:
    """What makes two shares the same to their winner: the list and the amount."""
    return (share.category, share.amount) if share else None


def _undecided(
    possible_by_number: Mapping[int, PossibleWinnings], certain: Mapping[int, Winnings]
) -> Iterator[Undecided]:
    """The different ways in which each participant's winnings may end, less what is certain."""
    for number, possible in possible_by_number.items():
        options: dict[tuple[object, ...], Winnings] = {}
        for case in possible.cases:
            share = None if certain[number].share else case.share
            items = tuple(listed for listed in case.items if listed not in certain[number].items)
            options.setdefault((_payment(share), items), Winnings(share, items))
        if any(option.is_something for option in options.values()):
            best_first = sorted(options.values(), key=lambda option: (-option.value, not option.is_something))
            yield Undecided(number, best_first, possible.ties)


def _unawarded(allocation: Allocation) -> Iterator[ListedPrize]:
    given = allocation.most_given
    for schedule, count in zip(allocation.schedules, given.counts, strict=True):
        for listed in schedule.next_prizes(count, len(schedule.prizes)):
            is_item_given = schedule is allocation.schedules[0] and listed.place <= given.items
            prize = Prize(listed.prize.amount) if is_item_given else listed.prize
            if any(prize):  # a list may hold an empty prize, to skip a place
                yield listed._replace(prize=prize)


# Awards, in sums that can be paid


def _awards(standings: Standings, winnings: Mapping[int, Winnings], round_to: Fraction) -> Iterator[Award]:
    """An award for each winner's money, and another for an item that is for another list or place."""
    paid = _rounded_by_pot(winnings, round_to)
    for number, (share, items) in winnings.items():
        name, apart = standings.tournament.by_number[number].name, list(items)
        if share:
            places = range(share.place, share.last_place + 1)
            with_money = [each for each in items if each.category == share.category and each.place in places]
            apart = [each for each in items if each not in with_money]
            item = with_money[0].prize.item if with_money else ""
            yield Award(
                number=number,
                name=name,
                category=share.category,
                place=share.place,
                last_place=share.last_place,
                amount=paid[number],
                item=item,
                share=share,
            )
        for listed in apart:
            yield Award(
                number=number,
                name=name,
                category=listed.category,
                place=listed.place,
                last_place=listed.place,
                amount=Fraction(0),
                item=listed.prize.item,
                share=None,
            )


def _rounded_by_pot(winnings: Mapping[int, Winnings], round_to: Fraction) -> dict[int, Fraction]:
    """The money to pay each winner.

    Pots that have a prize in common, as where one is evened out with another, are rounded together, or a
    cent could fall between the two.
    """
    sharers: dict[ListedPrize, list[int]] = defaultdict(list)
    first_of_pot: dict[ListedPrize, ListedPrize] = {}
    for number, won in winnings.items():
        if won.share:
            in_pot = won.share.pot.prizes
            first = next((first_of_pot[listed] for listed in in_pot if listed in first_of_pot), in_pot[0])
            first_of_pot |= dict.fromkeys(in_pot, first)
            sharers[first].append(number)
    paid: dict[int, Fraction] = {}
    for numbers in sharers.values():
        amounts = [winnings[number].amount for number in numbers]
        paid.update(zip(numbers, rounded_keeping_total(amounts, round_to), strict=True))
    return paid


def rounded_keeping_total(amounts: Sequence[Fraction], round_to: Fraction) -> list[Fraction]:
    """Round amounts so that they keep their total.

    All are rounded down. What is left goes to those who lost most by that, the higher placed first.
    """
    paid = [amount // round_to * round_to for amount in amounts]
    left = sum(amounts) // CENT * CENT - sum(paid)
    for at in sorted(range(len(amounts)), key=lambda at: paid[at] - amounts[at]):
        if not left:
            break
        extra = min(round_to, left)
        paid[at] += extra
        left -= extra
    return paid
