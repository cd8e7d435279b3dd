"""The bit-sliced engine, which evaluates the formulas in all the scenarios of a batch at once.

Each scenario of a `Batch` has one bit position, so a set of scenarios is one long integer, a `Mask`.
A number that differs between scenarios is a `SlicedInt`, which keeps a mask for each binary digit:

    scenario    3 2 1 0
    number      2 3 0 1
    digits[0]   0 1 0 1
    digits[1]   1 1 0 0

Such numbers are added and compared digit by digit, as on paper, and each `&`, `|` or `^` serves every
scenario. `BitslicedAlgebra` offers that to the formulas, and `BitslicedPlace` is the result.
"""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import zip_longest

from tiewise.analysis.whatif.answer import Combination, Condition, Result, Scenario, in_full
from tiewise.analysis.whatif.formulas.algebra import Algebra
from tiewise.analysis.whatif.formulas.places import Comparison, PlaceFormula, Tied
from tiewise.analysis.whatif.formulas.values import ValueFormulas
from tiewise.analysis.whatif.question import Baseline, OutOfTimeError, Question, with_scenario
from tiewise.model.games import Game
from tiewise.rules.applying import Applied
from tiewise.rules.definition import GroupFormula
from tiewise.rules.ranking import Span
from tiewise.rules.tiebreak import TieBreak

# A set of a batch's scenarios, with a bit for each. A `bit` is a mask of one scenario.
Mask = int
# So many values are added one after another, and more in two halves.
_MOST_ADDED_IN_TURN = 3


class BitslicedPlace(PlaceFormula):
    """The participant's exact place in every scenario of a batch.

    Making it raises `OutOfTimeError` if the entries that have no exact formula take it past the deadline.
    """

    algebra: BitslicedAlgebra
    first: SlicedInt
    last: SlicedInt

    def __init__(self, baseline: Baseline, batch: Batch, deadline: float) -> None:
        self.batch = batch
        self._deadline = deadline
        super().__init__(baseline, batch.values_from(baseline))

    def places_in(self, bit: Mask) -> Span:
        return Span(self.first.value_in(bit), self.last.value_in(bit))

    def missing(self, target: int) -> Mask:
        """The scenarios in which the last of the places shared is worse than the target."""
        return self.last.above(target)

    def compare_by_cases(self, position: int, tiebreak: TieBreak, tied: Tied) -> Comparison:
        """Ask the ranking engine, once for all the scenarios with the same group and results behind it."""
        algebra = self.algebra
        waiting = algebra.mask_of(self.could_separate(tiebreak, tied))
        tied_in = {rival: algebra.mask_of(truth) for rival, truth in tied.items()}
        tied_in = {rival: mask for rival, mask in tied_in.items() if mask & waiting}
        above, below = dict.fromkeys(tied, 0), dict.fromkeys(tied, 0)
        while waiting:
            if time.monotonic() > self._deadline:
                raise OutOfTimeError
            alike, parts = self._order_first_group(tiebreak, tied_in, waiting)
            side = above
            for part in parts:
                if self.question.number in part:
                    side = below
                else:
                    for rival in part:
                        side[rival] |= alike
            waiting ^= alike
        return Comparison(
            above={rival: algebra.true_in(mask) for rival, mask in above.items()},
            below={rival: algebra.true_in(mask) for rival, mask in below.items()},
        )

    def _order_first_group(
        self, tiebreak: TieBreak, tied_in: Mapping[int, Mask], waiting: Mask
    ) -> tuple[Mask, list[list[int]]]:
        """Order the group of the first waiting scenario. Gives all the scenarios like it, and the order."""
        bit, alike, group = first_bit(waiting), waiting, [self.question.number]
        for rival, mask in tied_in.items():
            if mask & bit:
                group.append(rival)
                alike &= mask
            else:
                alike ^= alike & mask
        scenario = {}
        for game in self.question.games_behind(tiebreak.rule, group):
            scenario[game] = self.batch.result_in(bit, game)
            alike &= self.batch.with_results(game, self._equivalent_results(scenario[game], game, tiebreak))
        drawn = self.baseline.drawn
        field = with_scenario(drawn, scenario) if scenario else drawn
        return alike, Applied(field, tiebreak).order(sorted(group)).parts

    def _equivalent_results(self, result: Result, game: Game, tiebreak: TieBreak) -> list[Result]:
        """The results that the tie-break cannot tell from this one."""
        score = tiebreak.modifiers.score or self.question.field.score
        if tiebreak.rule.formula is GroupFormula.DIRECT_ENCOUNTER and score == "MP":
            # On match points it does not ask by how much a match was won.
            outcome = in_full(result).white
            return [each for each in self.question.options[game] if in_full(each).white is outcome]
        return [result]


def value_extremes(baseline: Baseline, batch: Batch, tiebreak: TieBreak) -> list[Scenario]:
    """The results in a batch that give the participant's least value of a tie-break, and their greatest."""
    algebra = BitslicedAlgebra(batch)
    value = algebra.stored(
        ValueFormulas(baseline, algebra).value(tiebreak, baseline.question.number).numerator
    )
    return [batch.results_in(signed.first_least(batch.full_mask)) for signed in (value, -value)]


class Batch(ABC):
    """Many scenarios, one at each bit position. `scenarios` has the kinds of batch."""

    # How many were drawn, or None if every scenario is there.
    samples: int | None = None

    def __init__(self, question: Question, size: int) -> None:
        self.question = question
        self.size = size
        self.full_mask: Mask = (1 << size) - 1
        # For each game whose result varies within the batch: the scenarios with each result.
        self.varied: dict[Game, Mapping[Result, Mask]] = {}
        self._values: ValueFormulas | None = None

    def values_from(self, baseline: Baseline) -> ValueFormulas:
        """Everybody's values in these scenarios. Each is worked out once, whoever's place needs it."""
        self._values = self._values or ValueFormulas(baseline, BitslicedAlgebra(self))
        return self._values

    @abstractmethod
    def by_result(self, game: Game) -> Mapping[Result, Mask]:
        """The scenarios with each result of a game."""

    @abstractmethod
    def chance(self, mask: Mask) -> float:
        """How likely it is that one of these scenarios comes about."""

    def with_results(self, game: Game, allowed: Collection[Result]) -> Mask:
        """The scenarios in which a game has one of these results."""
        found = 0
        for result, mask in self.by_result(game).items():
            if result in allowed:
                found |= mask
        return found

    def under(self, condition: Condition) -> Mask:
        """The scenarios that meet a condition."""
        mask = self.full_mask
        for game, allowed in condition.items():
            mask &= self.with_results(game, allowed)
        return mask

    def result_in(self, bit: Mask, game: Game) -> Result:
        return next(result for result, mask in self.by_result(game).items() if mask & bit)

    def results_in(self, bit: Mask) -> dict[Game, Result]:
        """The results of the varied games in one scenario."""
        return {game: self.result_in(bit, game) for game in self.varied}

    def scenario_in(self, bit: Mask) -> dict[Game, Result]:
        """The same, with every other game drawn."""
        return self.question.completed(self.results_in(bit))


class BitslicedAlgebra(Algebra):
    """The algebra on `SlicedInt`s. A truth is one that is 0 or 1."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.full_mask = batch.full_mask
        self.true = self.stored(1)

    def true_in(self, mask: Mask) -> SlicedInt:
        """The truth that holds in just these scenarios."""
        if mask in (0, self.full_mask):
            return self.stored(int(mask != 0))
        return SlicedInt(self.full_mask, [mask], 0, 1)

    def mask_of(self, truth: SlicedInt) -> Mask:
        """The scenarios in which a truth holds."""
        if truth.digits:
            return truth.digits[0]
        return self.full_mask if truth.least else 0

    def outside(self, combination: Combination) -> Mask:
        """The scenarios in which a combination does not hold."""
        demands = combination.demands.items()
        holding = sum(self.true_in(self.batch.with_results(game, allowed)) for game, allowed in demands)
        return self.mask_of(self.exceeds(combination.at_least, holding))

    def by_result(self, game: Game, amounts: Mapping[Result, int]) -> SlicedInt:
        values = [(amounts[result], mask) for result, mask in self.batch.by_result(game).items()]
        return SlicedInt.from_values(self.full_mask, values)

    def limits(self, *expressions: Number) -> tuple[int, int]:
        numbers = list(map(self.stored, expressions))
        return min(each.least for each in numbers), max(each.most for each in numbers)

    def stored(self, expression: Number) -> SlicedInt:
        return SlicedInt.constant(self.full_mask, expression) if isinstance(expression, int) else expression

    def product(self, one: Number, other: Number) -> Number:
        """Multiply by long multiplication, with a row for each digit of `other`."""
        if isinstance(other, int):
            return one * other
        rows = (
            self.choose(self.true_in(digit), one) * (1 << position)
            for position, digit in enumerate(other.digits)
        )
        return sum(rows, one * other.least)

    def rounded_mean(self, total: Number, count: int) -> SlicedInt:
        """Divide by long division, after adding a half so that rounding down gives the nearest."""
        rest, divisor = self.stored(2 * total + count), 2 * count
        least = rest.least // divisor
        most = rest.most // divisor
        rest -= least * divisor
        digits: list[Mask] = []
        for position in reversed(range((most - least).bit_length())):
            step = divisor << position
            fits = rest.above(step - 1)
            digits.insert(0, fits)
            rest = (rest - step).where(fits, rest)
        return SlicedInt(self.full_mask, digits, least, most)

    def exceeds(self, one: Number, other: Number) -> SlicedInt:
        return self.true_in(self.stored(one).above(other))

    def all_of(self, *truths: SlicedInt) -> SlicedInt:
        mask = self.full_mask
        for truth in truths:
            mask &= self.mask_of(truth)
        return self.true_in(mask)

    def is_never(self, truth: SlicedInt) -> bool:
        return not self.mask_of(truth)

    def choose(self, truth: SlicedInt, if_true: Number, if_false: Number = 0) -> SlicedInt:
        return self.stored(if_true).where(self.mask_of(truth), self.stored(if_false))

    def least(self, values: Sequence[Number]) -> SlicedInt:
        least, *others = map(self.stored, self.could_be_least(values))
        for other in others:
            least = other.where(least.above(other), least).at_most(min(least.most, other.most))
        return least

    def look_up(self, table: Sequence[int], index: Number) -> SlicedInt:
        values = [(table[at], mask) for at, mask in self.stored(index).by_value(self.full_mask)]
        return SlicedInt.from_values(self.full_mask, values)

    def total(self, values: Sequence[Number]) -> Number:
        """Add in halves, so that most of the additions are of short numbers."""
        if len(values) <= _MOST_ADDED_IN_TURN:
            return sum(values)
        half = len(values) // 2
        return self.total(values[:half]) + self.total(values[half:])


class SlicedInt:
    """A whole number for each scenario of a batch, between `least` and `most`.

    It is `least` plus the number whose binary digits, the lowest first, are the scenario's bits in
    `digits`. So a constant has no digits, and a narrow range has few.
    """

    __slots__ = ("digits", "full_mask", "least", "most")

    def __init__(self, full_mask: Mask, digits: Sequence[Mask], least: int, most: int) -> None:
        self.full_mask, self.least, self.most = full_mask, least, most
        self.digits = digits[: (most - least).bit_length()]

    @classmethod
    def constant(cls, full_mask: Mask, number: int) -> SlicedInt:
        return cls(full_mask, (), number, number)

    @classmethod
    def from_values(cls, full_mask: Mask, values: Sequence[tuple[int, Mask]]) -> SlicedInt:
        """Make one from each number and the scenarios that have it. Each scenario must be there once."""
        occurring = [(number, mask) for number, mask in values if mask]
        numbers = [number for number, _ in occurring]
        least, most = min(numbers), max(numbers)
        digits = [0] * (most - least).bit_length()
        for number, mask in occurring:
            for position in range(len(digits)):
                if (number - least) >> position & 1:
                    digits[position] |= mask
        return cls(full_mask, digits, least, most)

    def __add__(self, other: Number) -> SlicedInt:
        if isinstance(other, int):
            return SlicedInt(self.full_mask, self.digits, self.least + other, self.most + other)
        digits = _add_digits(self.digits, other.digits)
        return SlicedInt(self.full_mask, digits, self.least + other.least, self.most + other.most)

    __radd__ = __add__

    def __neg__(self) -> SlicedInt:
        # The largest number of so many digits, less this one, is this one with every digit flipped.
        flipped = [digit ^ self.full_mask for digit in self.digits]
        excess = (1 << len(flipped)) - 1 - (self.most - self.least)
        digits = _add_digits(flipped, self._digits_of(-excess, len(flipped))) if excess else flipped
        return SlicedInt(self.full_mask, digits, -self.most, -self.least)

    def __sub__(self, other: Number) -> SlicedInt:
        return self + -other

    def __rsub__(self, other: int) -> SlicedInt:
        return -self + other

    def __invert__(self) -> SlicedInt:
        """The opposite of a truth."""
        return 1 - self

    def __mul__(self, factor: int) -> SlicedInt:
        if factor < 0:
            return -self * -factor
        digits: Sequence[Mask] = []
        for shift in range(factor.bit_length()):
            if factor >> shift & 1:
                digits = _add_digits(digits, [0] * shift + [*self.digits])
        return SlicedInt(self.full_mask, digits, self.least * factor, self.most * factor)

    __rmul__ = __mul__

    def above(self, other: Number) -> Mask:
        """The scenarios in which this number is the greater."""
        if isinstance(other, int):
            other = SlicedInt.constant(self.full_mask, other)
        if self.least > other.most:
            return self.full_mask
        if self.most <= other.least:
            return 0
        base, greater = min(self.least, other.least), 0
        for own, theirs in zip_longest(self._digits_from(base), other._digits_from(base), fillvalue=0):
            # Where they differ, `greater` becomes the own digit: a higher digit overrules the lower ones.
            greater ^= (greater ^ own) & (own ^ theirs)
        return greater

    def where(self, mask: Mask, otherwise: SlicedInt) -> SlicedInt:
        """This number in some scenarios, and the other in the rest."""
        if mask in (0, self.full_mask):
            return self if mask else otherwise
        base = min(self.least, otherwise.least)
        pairs = zip_longest(self._digits_from(base), otherwise._digits_from(base), fillvalue=0)
        digits = [theirs ^ ((own ^ theirs) & mask) for own, theirs in pairs]
        return SlicedInt(self.full_mask, digits, base, max(self.most, otherwise.most))

    def at_most(self, most: int) -> SlicedInt:
        """The same number with a tighter limit that the caller knows to hold, which saves digits."""
        return SlicedInt(self.full_mask, self.digits, self.least, min(most, self.most))

    def by_value(self, among: Mask) -> Iterator[tuple[int, Mask]]:
        """Each value that occurs among some scenarios, the lowest first, with those of them that have it."""
        # The scenarios are split by each digit in turn, from the highest down.
        waiting = [(len(self.digits), self.least, among)]
        while waiting:
            digits_left, value, mask = waiting.pop()
            if mask and not digits_left:
                yield value, mask
            elif mask:
                position = digits_left - 1
                ones = mask & self.digits[position]
                waiting += [(position, value + (1 << position), ones), (position, value, mask ^ ones)]

    def first_least(self, among: Mask) -> Mask:
        """The bit of the first of these scenarios in which the number is at its least."""
        _, mask = next(self.by_value(among))
        return first_bit(mask)

    def value_in(self, bit: Mask) -> int:
        value, _ = next(self.by_value(bit))
        return value

    def sum_over(self, mask: Mask) -> int:
        """The sum of the values in these scenarios."""
        ones = sum((digit & mask).bit_count() << position for position, digit in enumerate(self.digits))
        return ones + self.least * mask.bit_count()

    def _digits_from(self, base: int) -> Sequence[Mask]:
        """The digits of the number's distance from a base, so that two numbers can be lined up."""
        offset = self.least - base
        if not offset:
            return self.digits
        return _add_digits(self.digits, self._digits_of(offset, offset.bit_length()))

    def _digits_of(self, number: int, length: int) -> list[Mask]:
        """The digits of a constant, in two's complement if it is negative."""
        return [self.full_mask if number >> position & 1 else 0 for position in range(length)]


Number = SlicedInt | int


def first_bit(mask: Mask) -> Mask:
    """The lowest bit that is set, which is the first of the mask's scenarios."""
    return mask & -mask


def _add_digits(one: Sequence[Mask], other: Sequence[Mask]) -> Sequence[Mask]:
    """A ripple-carry adder. It tests for zero first, since even `^ 0` copies a long integer."""
    if not (one and other):
        return one or other
    digits, carry = [], 0
    for own, theirs in zip_longest(one, other, fillvalue=0):
        either = own ^ theirs if own and theirs else own or theirs
        digits.append(either ^ carry if carry else either)
        carry = (own & theirs) | (either & carry)
    return [*digits, carry]
