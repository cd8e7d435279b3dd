"""The working of each award: why it goes to this participant, and how its amount comes about."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from tiewise.analysis.prizes.prize_list import Award, PrizeList
from tiewise.analysis.prizes.schedules import Addend, Division, ListedPrize, Schedule, Share, Winnings
from tiewise.analysis.standings.as_published import Ground, PublishedStandings
from tiewise.model.awards import Prize
from tiewise.model.notices import first_of
from tiewise.model.participant import Participant
from tiewise.render.explanation.as_published import printed_comparison
from tiewise.render.explanation.opening import Pair, comparison
from tiewise.render.media.blocks import Money, Text, prize_in_words
from tiewise.rules.points import POINTS
from tiewise.rules.ranking import Span
from tiewise.wording import Message

Compare = Callable[[int, int], Message]
_MOST_NAMED = 3
_MOST_ADDENDS = 12
_IN_EQUAL_PARTS = {
    Division.SHARED_PLACE: "prize.shared_place",
    Division.EQUAL: "prize.equal",
    Division.POOL: "prize.pool",
}


class Reasons:
    """Puts the prizes of one prize list into words. `of` gives an award's reasons.

    Attributes:
        awards_of: Each winner's awards, by number.
        by_list: The awards of each list, by its category or None.
    """

    def __init__(self, prizes: PrizeList, compare: Compare | None = None) -> None:
        """`compare` says why one is above another on equal points, where the standings cannot."""
        self._compare = compare
        self.prizes, self.standings = prizes, prizes.standings
        self.people = self.standings.tournament.by_number
        self.awards_of: dict[int, list[Award]] = {}
        self.by_list: dict[str | None, list[Award]] = {}
        for award in prizes.prizes:
            self.awards_of.setdefault(award.number, []).append(award)
            self.by_list.setdefault(award.category, []).append(award)
        # For each list, the schedules that were allocated with it, its own included.
        self._set_of = {each.category: schedules for schedules in prizes.schedule_sets for each in schedules}

    def of(self, award: Award) -> list[Message]:
        """The sentences that account for an award, in the order in which they are read."""
        return [
            self._standing(award),
            *self._passed_down(award),
            *self._working(award),
            *self._tiebreak(award),
            *self._given_up(award),
        ]

    def why_none(self, number: int) -> Message:
        """That a participant wins nothing, and who has the last prize of each list that is open to them."""
        open_to_them = [
            each for schedules in self.prizes.schedule_sets for each in schedules if number in each.members
        ]
        if self.prizes.rules.must_finish and not open_to_them:
            return Message("prize.none_unfinished")
        lines = []
        for schedule in open_to_them:
            spans = self._spans_in(schedule.category)
            if winners := [
                each.number for each in self.by_list.get(schedule.category, ()) if each.number in spans
            ]:
                last = max(winners, key=spans.__getitem__)
                key = "prize.last_of_category" if schedule.category else "prize.last_of_main_list"
                lines.append(
                    Message(key, name=self.people[last], place=spans[last].label, category=schedule.category)
                )
        return Message("prize.none_so_far" if self.standings.provisional else "prize.none", lines=lines)

    def money(self, amount: Fraction) -> Money:
        return Money(amount, self.prizes.rules.currency)

    def prize(self, amount: Fraction, item: str) -> Text:
        return prize_in_words(amount, item, self.prizes.rules.currency)

    def listed_prize(self, listed: ListedPrize) -> Message:
        """A prize with its place in its list, as in "120 EUR (main prize 2)"."""
        prize = self.prize(listed.prize.amount, listed.prize.item)
        return Message("prize.named", prize=prize, name=_name_of(listed))

    def option(self, winnings: Winnings) -> Text:
        """One of the ways in which an undecided prize may turn out."""
        parts = [
            self.listed_prize(each._replace(prize=Prize(item=each.prize.item))) for each in winnings.items
        ]
        if share := winnings.share:
            name = _prize_name(share.category, Span(share.place, share.last_place))
            parts.insert(0, Message("prize.named", prize=self.money(share.amount), name=name))
        return Message("prize.all_of", prizes=parts) if parts else Message("prize.nothing")

    def _standing(self, award: Award) -> Message:
        """The winner's own place: overall, and in the award's category."""
        overall = self.standings.places.spans[award.number].label
        span = self._spans_in(award.category).get(award.number)
        if award.category is None or span is None:
            return Message("prize.stands", place=overall)
        return Message("prize.stands_in", place=span.label, category=award.category, overall=overall)

    def _passed_down(self, award: Award) -> Iterator[Message]:
        """Who above the winner took another list's prize, where the award is for a higher place."""
        spans = self._spans_in(award.category)
        own = spans.get(award.number)
        if own is None or own.first <= award.place or _is_pooled(award):
            return
        elsewhere = []
        for number, span in spans.items():
            if span.first >= own.first:
                break
            won = self._awards_in_set(number, award.category)
            if won and all(each.category != award.category for each in won):
                elsewhere.append(_taken_by(self.people[number], won[0]))
        if elsewhere:
            yield Message("prize.passed_down", others=first_of(elsewhere, _MOST_NAMED))

    def _working(self, award: Award) -> Iterator[Message]:
        """How the amount comes about: the division of its pot, who has no part in that, and the rounding."""
        share = award.share
        if share is None:
            if award.category is None and any(each.share for each in self._awards_in_set(award.number, None)):
                yield Message("prize.thing_by_place")
            return
        pot = share.pot
        is_divided = pot.division is not Division.WHOLE
        if is_divided:
            yield self._division(share)
        if pot.is_apart:
            yield Message("prize.apart")
        if pot.left_out:
            smallest = self.money(self.prizes.rules.smallest_share)
            yield Message("prize.left_out", count=pot.left_out, smallest=smallest)
        if award.amount != round(share.amount, 2):
            yield Message("prize.rounded", amount=self.money(award.amount))
        if award.item and is_divided:
            yield Message("prize.thing_by_place")

    def _division(self, share: Share) -> Message:
        pot = share.pot
        first = pot.prizes[0].place
        words = {
            "total": self.money(pot.total),
            "sharers": pot.sharers,
            "each": self.money(share.amount),
            "places": Span(first, first + pot.sharers - 1).label,
            "prizes": _addends(pot.addends),
        }
        if pot.division is Division.HORT:
            part = self.money(share.amount - share.own_amount / 2)
            return Message(_hort_key(share), own=self.money(share.own_amount), part=part, **words)
        if share.is_capped:
            return Message("prize.capped", **words)
        if pot.capped:
            rest = {"held": self.money(sum(pot.capped, Fraction(0))), "others": pot.sharers - len(pot.capped)}
            return Message("prize.after_caps", **rest, **words)
        return Message(_IN_EQUAL_PARTS[pot.division], **words)

    def _tiebreak(self, award: Award) -> Iterator[Message]:
        """Which tie-break puts the winner above the next player on the same points."""
        if _goes_by_points_alone(award):
            return
        standings, points_of = self.standings, self.standings.ranked.points_of
        rival = self._next_below(award)
        if rival is None or points_of(rival) != points_of(award.number):
            return
        if any(each.category != award.category for each in self._awards_in_set(rival, award.category)):
            return
        if self._compare:
            yield self._compare(award.number, rival)
            return
        if isinstance(standings, PublishedStandings):
            compared = standings.ranked.compare(award.number, rival)
            if compared.ground is not Ground.SHARED:
                yield printed_comparison(standings, compared)
            return
        split = standings.places.separation(award.number, rival)
        if split and standings.ranked.tiebreak_of(split) != POINTS:
            yield comparison(standings, Pair(standings.row(award.number), standings.row(rival), split))

    def _given_up(self, award: Award) -> Iterator[Message]:
        """The other lists open to the winner, in which a prize has gone to somebody lower."""
        if _is_pooled(award):
            return
        spans = self.standings.places.spans

        def went_lower(schedule: Schedule) -> bool:
            winners = self.by_list.get(schedule.category, ())
            return any(spans[each.number] > spans[award.number] for each in winners)

        won = {each.category for each in self.awards_of[award.number]}
        lists = [
            list_name(schedule.category)
            for schedule in self._set_of[award.category]
            if schedule.category not in won and award.number in schedule.members and went_lower(schedule)
        ]
        if lists:
            yield Message("prize.given_up", lists=lists)

    def _spans_in(self, category: str | None) -> dict[int, Span]:
        """The places within a category, or in the whole field for the main list."""
        if category:
            return self.standings.categories.by_name[category].places.spans
        return self.standings.places.spans

    def _next_below(self, award: Award) -> int | None:
        """The first with a lower place than the winner's, among those who can win from the same list."""
        spans = self._spans_in(award.category)
        own = spans.get(award.number)
        if own is None:
            return None
        return next((number for number, span in spans.items() if span.first > own.last), None)

    def _awards_in_set(self, number: int, category: str | None) -> list[Award]:
        """A participant's awards from one list, or from any that cannot be won beside it."""
        schedules = self._set_of[category]
        return [each for each in self.awards_of.get(number, ()) if self._set_of[each.category] is schedules]


def list_name(category: str | None) -> Text:
    return category or Message("prizes.main_list")


def _prize_name(category: str | None, places: Span) -> Message:
    if places.first == places.last:
        key = "prize.of_category" if category else "prize.of_main_list"
    else:
        key = "prize.of_shared_category" if category else "prize.of_shared_main_list"
    return Message(key, place=places.label, category=category)


def _taken_by(winner: Participant, award: Award) -> Message:
    if award.place == award.last_place:
        key = "prize.takes_category" if award.category else "prize.takes_main_list"
    else:
        key = "prize.shares_category" if award.category else "prize.shares_main_list"
    return Message(key, name=winner, place=Span(award.place, award.last_place).label, category=award.category)


def _name_of(listed: ListedPrize) -> Message:
    return _prize_name(listed.category, Span(listed.place, listed.place))


def _addends(addends: Sequence[Addend]) -> list[object]:
    """The amounts that make up a pot. Each is named where they are of several lists."""
    is_one_list = len({each.category for each in addends}) == 1
    shown: list[object] = []
    for each in addends[:_MOST_ADDENDS]:
        amount, name = Money(each.amount, ""), _prize_name(each.category, Span(each.place, each.last_place))
        shown.append(amount if is_one_list else Message("prize.named", prize=amount, name=name))
    if others := addends[_MOST_ADDENDS:]:
        total = Money(sum((each.amount for each in others), Fraction(0)), "")
        shown.append(Message("prize.other_addends", amount=total))
    return shown


def _hort_key(share: Share) -> str:
    """The sentence for a share under Hort, by what the winner's own place is worth."""
    if not share.own_amount:
        return "prize.hort_no_own"
    is_a_listed_amount = any(listed.prize.amount == share.own_amount for listed in share.pot.prizes)
    if share.place != share.last_place and not is_a_listed_amount:
        return "prize.hort_shared_place"
    return "prize.hort"


def _is_pooled(award: Award) -> bool:
    return award.share is not None and award.share.pot.division is Division.POOL


def _goes_by_points_alone(award: Award) -> bool:
    """Whether the award owes nothing to the order among those on the same points."""
    share = award.share
    if share is None or award.item:
        return False
    if share.pot.division is Division.HORT:
        return not share.own_amount
    return share.pot.division in (Division.EQUAL, Division.POOL)
