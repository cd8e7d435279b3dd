"""The working of each prize: how its amount comes about, and why it goes to this participant."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tiewise.analysis.prizes.prize_list import Award, PrizeList
from tiewise.analysis.prizes.schedules import ListedPrize, Method, Schedule, Share, Win
from tiewise.model.notices import first_of
from tiewise.render.explanation.opening import Pair, comparison
from tiewise.render.media.blocks import Money, Text
from tiewise.rules.points import POINTS
from tiewise.rules.ranking import Span
from tiewise.wording import Message

_NAMED = 3
_BY_POINTS = (Method.EQUAL, Method.POOL)
_EQUAL_PARTS = {
    Method.SHARED_PLACE: "prize.shared_place",
    Method.EQUAL: "prize.equal",
    Method.POOL: "prize.pool",
}


def list_name(category: str | None) -> Text:
    return category or Message("prizes.main_list")


def rung_name(category: str | None, places: Span) -> Message:
    key = "prize.of_category" if category else "prize.of_main_list"
    return Message(key, place=places.label, category=category)


def _name_of(rung: ListedPrize) -> Message:
    return rung_name(rung.category, Span(rung.place, rung.place))


class Reasons:
    def __init__(self, prizes: PrizeList) -> None:
        self.prizes, self.standings = prizes, prizes.standings
        self.people = self.standings.tournament.by_number
        self.awards_of: dict[int, list[Award]] = {}
        self.by_list: dict[str | None, list[Award]] = {}
        for award in prizes.prizes:
            self.awards_of.setdefault(award.number, []).append(award)
            self.by_list.setdefault(award.category, []).append(award)
        self.contest_of = {ladder.category: contest for contest in prizes.contests for ladder in contest}

    def money(self, amount: Fraction) -> Money:
        return Money(amount, self.prizes.rules.currency)

    def prize(self, amount: Fraction, item: str) -> Text:
        if amount and item:
            return Message("prize.both", money=self.money(amount), item=item)
        return item or self.money(amount)

    def option(self, win: Win) -> Text:
        """One of the things that an undecided prize may turn out to be."""
        if share := win.share:
            name = rung_name(share.category, Span(share.place, share.last_place))
        elif win.thing:
            name = _name_of(win.thing)
        else:
            return Message("prize.nothing")
        return Message(
            "prize.named", prize=self.prize(win.amount, win.thing.prize.item if win.thing else ""), name=name
        )

    def rung(self, rung: ListedPrize) -> Message:
        return Message(
            "prize.named", prize=self.prize(rung.prize.amount, rung.prize.item), name=_name_of(rung)
        )

    def of(self, award: Award) -> list[Message]:
        return [
            self._standing(award),
            *self._passed_down(award),
            *self._working(award),
            *self._tiebreak(award),
            *self._given_up(award),
        ]

    def spans_in(self, category: str | None) -> dict[int, Span]:
        return (
            self.standings.categories.by_name[category].places.spans
            if category
            else self.standings.places.spans
        )

    def _standing(self, award: Award) -> Message:
        span = self.spans_in(award.category).get(award.number)
        if award.category is None or span is None:
            return Message("prize.stands", place=self.standings.places.spans[award.number].label)
        overall = self.standings.places.spans[award.number].label
        return Message("prize.stands_in", place=span.label, category=award.category, overall=overall)

    def _passed_down(self, award: Award) -> Iterator[Message]:
        spans = self.spans_in(award.category)
        own = spans.get(award.number)
        if own is None or own.first <= award.place or (award.share and award.share.pot.method is Method.POOL):
            return
        elsewhere = []
        for number, span in spans.items():
            if span.first >= own.first:
                break
            won = self._in_contest(number, award)
            if won and all(each.category != award.category for each in won):
                prize = rung_name(won[0].category, Span(won[0].place, won[0].last_place))
                elsewhere.append(Message("prize.takes", name=self.people[number], prize=prize))
        if elsewhere:
            yield Message("prize.passed_down", others=first_of(elsewhere, _NAMED))

    def _in_contest(self, number: int, award: Award) -> list[Award]:
        contest = self.contest_of[award.category]
        return [each for each in self.awards_of.get(number, ()) if self.contest_of[each.category] is contest]

    def _working(self, award: Award) -> Iterator[Message]:
        share = award.share
        if share is None:
            return
        pot = share.pot
        if pot.method is not Method.WHOLE:
            yield self._sharing(share)
        if pot.is_apart:
            yield Message("prize.apart")
        if pot.left_out:
            yield Message(
                "prize.left_out", count=pot.left_out, smallest=self.money(self.prizes.rules.smallest_share)
            )
        if award.amount != round(share.amount, 2):
            yield Message("prize.rounded", amount=self.money(award.amount))
        if award.item and pot.method is not Method.WHOLE:
            yield Message("prize.thing_by_place")

    def _sharing(self, share: Share) -> Message:
        pot = share.pot
        paying = [rung for rung in pot.rungs if rung.prize.amount]
        first = pot.rungs[0].place
        words = {
            "total": self.money(pot.total),
            "sharers": pot.sharers,
            "each": self.money(share.amount),
            "places": Span(first, first + pot.sharers - 1).label,
            "prizes": self._addends(paying),
        }
        if pot.method is Method.HORT:
            part = self.money(share.amount - share.own / 2)
            key = "prize.hort" if share.own else "prize.hort_no_own"
            if (
                share.own
                and share.place != share.last_place
                and share.own not in (each.prize.amount for each in paying)
            ):
                key = "prize.hort_shared_place"
            return Message(key, own=self.money(share.own), part=part, **words)
        return Message(_EQUAL_PARTS[pot.method], **words)

    def _addends(self, rungs: Sequence[ListedPrize]) -> list[object]:
        if len({rung.category for rung in rungs}) == 1:
            return first_of([Money(rung.prize.amount, "") for rung in rungs])
        return first_of(
            [
                Message("prize.named", prize=Money(rung.prize.amount, ""), name=_name_of(rung))
                for rung in rungs
            ]
        )

    def _tiebreak(self, award: Award) -> Iterator[Message]:
        """Why the prize is not that of the next one in the list, who has the same points."""
        share = award.share
        is_by_points = share and (
            share.pot.method in _BY_POINTS or (share.pot.method is Method.HORT and not share.own)
        )
        if is_by_points and not award.item:
            return
        spans = self.spans_in(award.category)
        own, points = spans.get(award.number), self.standings.ranked.field.cards[award.number].total
        below = (number for number, span in spans.items() if own and span.first > own.last)
        rival = next(below, None)
        if rival is None or self.standings.ranked.field.cards[rival].total != points:
            return
        if any(each.category != award.category for each in self._in_contest(rival, award)):
            return
        split = self.standings.places.separation(award.number, rival)
        if split and self.standings.ranked.tiebreak_of(split) != POINTS:
            yield comparison(
                self.standings, Pair(self.standings.row(award.number), self.standings.row(rival), split)
            )

    def _given_up(self, award: Award) -> Iterator[Message]:
        """The lists in which a prize has gone to somebody lower."""
        if award.share and award.share.pot.method is Method.POOL:
            return
        own = self.standings.places.spans[award.number]

        def passed_by(ladder: Schedule) -> bool:
            winners = self.by_list.get(ladder.category, ())
            return award.number in ladder.members and any(
                self.standings.places.spans[each.number] > own for each in winners
            )

        won = {each.category for each in self.awards_of[award.number]}
        lists = [
            list_name(each.category)
            for each in self.contest_of[award.category]
            if each.category not in won and passed_by(each)
        ]
        if lists:
            yield Message("prize.given_up", lists=lists)
