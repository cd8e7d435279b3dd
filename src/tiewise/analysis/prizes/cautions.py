"""What has to be known before a prize list is read out.

`cautions_for` has what the list rests on. `surprises_in` has what looks like a mistake and is the
regulations' own doing, each with its remedy.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from tiewise.analysis.prizes.allocation import Allocation
from tiewise.analysis.prizes.schedules import ListedPrize, Schedule, Winnings
from tiewise.analysis.standings import Standings
from tiewise.model.awards import Preference, PrizeRules
from tiewise.model.notices import Notice, NoticeKind, caution, first_of
from tiewise.model.regulations import Ending
from tiewise.model.results import Outcome
from tiewise.readers.regulations.money import looks_like_money
from tiewise.rules.groups import Group

_OPEN_GAMES_NAMED = 6


def cautions_for(
    standings: Standings, rules: PrizeRules, allocations: Sequence[Allocation]
) -> Iterator[Notice]:
    if standings.provisional:
        games = [standings.tournament.name_of(game) for game in standings.open_games]
        open_games = "prizes.open_matches" if standings.tournament.match_format else "prizes.open_games"
        key = open_games if games else "prizes.rounds_remain"
        yield caution(NoticeKind.PROVISIONAL, key, games=first_of(games, _OPEN_GAMES_NAMED))
    if standings.settings.list_is_assumed and len(standings.places.splits) > 1:
        yield caution(NoticeKind.DEFAULT_LIST, "prizes.assumed_list")
    listed = (prize for each in allocations for schedule in each.schedules for prize in schedule.prizes)
    if sums := [prize.item for prize in listed if not prize.value and looks_like_money(prize.item)]:
        yield caution(NoticeKind.PRIZES, "prizes.money_as_item", items=first_of(sums))
    yield from _ties(standings, rules, allocations)
    yield from _unfinished(standings, rules, allocations)
    with_prizes = [category.name for category in standings.settings.regulations.categories if category.prizes]
    yield from standings.categories.unclassed_notices(with_prizes)


def _ties(standings: Standings, rules: PrizeRules, allocations: Sequence[Allocation]) -> Iterator[Notice]:
    """The ties that hold everything up, and those that are only assumed to stand."""
    spans, ranked = standings.places.spans, standings.ranked
    for number in dict.fromkeys(each.gave_up_at for each in allocations if each.gave_up_at):
        ending = ranked.ending_in_words(number)
        yield caution(NoticeKind.SHARED, "prizes.too_many_ties", place=spans[number].label, ending=ending)
    tied = [
        tie[0]
        for allocation in allocations
        for tie in allocation.standing_ties
        if ranked.ending_of(tie[0]) is Ending.UNSTATED
        and _could_move_money(standings, rules, allocation, tie)
    ]
    if tied:
        places = [span.label for span in sorted({spans[number] for number in tied})]
        yield caution(
            NoticeKind.SHARED, "prizes.split", places=places, ending=ranked.ending_in_words(tied[0])
        )


def _could_move_money(standings: Standings, rules: PrizeRules, allocation: Allocation, tie: Group) -> bool:
    """Whether anybody, in the tie or below it, could get another sum if it were broken."""
    broken = Allocation(standings, allocation.schedules, rules, broken=tie)
    return broken.gave_up_at != allocation.gave_up_at or _sums(broken) != _sums(allocation)


def _sums(allocation: Allocation) -> dict[int, set[Fraction]]:
    sums = {number: {case.amount for case in each.cases} for number, each in allocation.possible.items()}
    return {number: amounts for number, amounts in sums.items() if any(amounts)}


def not_finishing(standings: Standings) -> set[int]:
    """Those who withdrew, or did not come to the last round. A bye that brings points is no absence."""
    event = standings.settings.event
    if not (standings.recomputed and event.tournament.rounds_known and event.rounds >= event.scheduled):
        return standings.withdrawn
    last = {number: results[-1].outcome for number, results in event.results.items() if results}
    return standings.withdrawn | {number for number in last if last[number] is Outcome.FORFEIT_LOSS}


def _unfinished(
    standings: Standings, rules: PrizeRules, allocations: Sequence[Allocation]
) -> Iterator[Notice]:
    """Who wins without having finished; or, where that is barred, who is passed over for it."""
    winners = {number for each in allocations for number in each.possible}
    spans, people = standings.places.spans, standings.tournament.by_number
    unfinished = not_finishing(standings)
    if rules.must_finish:
        lowest = max((spans[number].last for number in winners), default=len(spans))
        named = [number for number in spans if number in unfinished and spans[number].first <= lowest]
        if not (standings.recomputed and standings.tournament.rounds_known):
            yield caution(NoticeKind.WITHDRAWAL, "prizes.finish_unknown")
    else:
        named = [number for number in spans if number in unfinished and number in winners]
    if named:
        key = "prizes.barred" if rules.must_finish else "prizes.unfinished"
        yield caution(NoticeKind.WITHDRAWAL, key, names=first_of([people[number] for number in named]))


def surprises_in(
    standings: Standings, schedules: Sequence[Schedule], won: Mapping[int, Winnings], rules: PrizeRules
) -> Iterator[Notice]:
    """The first case of each kind in which a lower place does better than a higher one."""
    winners = sorted((each for each in won if won[each].is_something), key=standings.places.spans.__getitem__)
    kinds = [
        _gains_by_leaving(standings, winners, won),
        *_passed_items(standings, schedules, winners, won, rules),
    ]
    yield from filter(None, (next(notices, None) for notices in kinds))


def _gains_by_leaving(standings: Standings, winners: Group, won: Mapping[int, Winnings]) -> Iterator[Notice]:
    """A share of the main list that has grown past the prize for which somebody higher left it."""
    spans, people = standings.places.spans, standings.tournament.by_number
    for _, equals in groupby(winners, standings.ranked.points_of):
        numbers = list(equals)
        stayers = [each for each in numbers if (share := won[each].share) and share.category is None]
        for leaver in numbers:
            share = won[leaver].share
            if share is None or share.category is None:
                continue
            for stayer in stayers:
                if spans[stayer] >= spans[leaver] and won[stayer].amount > won[leaver].value:
                    names = {"higher": people[leaver], "lower": people[stayer]}
                    key = "prizes.gains" if spans[stayer] > spans[leaver] else "prizes.gains_when_level"
                    yield caution(NoticeKind.PRIZES, key, category=share.category, **names)


def _passed_items(
    standings: Standings,
    schedules: Sequence[Schedule],
    winners: Group,
    won: Mapping[int, Winnings],
    rules: PrizeRules,
) -> tuple[Iterator[Notice], Iterator[Notice]]:
    """Items of no stated value that have passed down: outweighed by a sum, and by another item."""
    spans, people = standings.places.spans, standings.tournament.by_number
    members = {each.category: each.members for each in schedules}
    unvalued = [(each, listed) for each in winners for listed in won[each].items if not listed.prize.value]

    def passed_by(number: int) -> Iterator[tuple[int, ListedPrize]]:
        own = won[number]
        lists = {each.category for each in (*own.items, own.share) if each}
        for lower, listed in unvalued:
            is_open = listed.category not in lists and number in members[listed.category]
            if is_open and spans[lower] > spans[number]:
                yield lower, listed

    def notice(key: str, number: int, lower: int, listed: ListedPrize) -> Notice:
        return caution(
            NoticeKind.PRIZES, key, higher=people[number], lower=people[lower], item=listed.prize.item
        )

    by_money = (
        notice("prizes.outweighed", number, lower, listed)
        for number in winners
        if (share := won[number].share) and share.category is not None
        for lower, listed in passed_by(number)
        if listed.category is None or listed.place < share.place
    )
    by_an_item = (
        notice("prizes.worse_item", number, lower, listed)
        for number in winners
        if rules.prefer is Preference.LIST_ORDER and not won[number].value
        for lower, listed in passed_by(number)
        if listed.place < won[number].items[0].place
    )
    return by_money, by_an_item
