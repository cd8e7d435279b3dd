"""Finds what the marks beside the opponents mean: which part is the colour, and what each result is worth.

A colour is one of two signs, and each game has both. A result that meets itself is a draw. Which of two
that meet each other is the win, only the totals can tell, unless it is written in figures.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from tiewise.model.errors import UnknownCell
from tiewise.readers.tables.learning.opponents import Mark, RoundColumns
from tiewise.readers.tables.meanings import OF_A_COLOUR, OF_A_RESULT
from tiewise.readers.vocabulary.languages import WORDS, is_word
from tiewise.readers.vocabulary.notations import colours_of, is_colour
from tiewise.readers.vocabulary.values import value_in

# Worths are counted in half points.
_WIN, _DRAW, _LOSS = 2, 1, 0
_WORTHS = {"1": _WIN, "+": _WIN, "=": _DRAW, "½": _DRAW, "0": _LOSS, "-": _LOSS, "*": _LOSS}
_TYPED = {_WIN: "1", _DRAW: "=", _LOSS: "0"}
_FORFEITS = {_WIN: "+", _LOSS: "-"}
_OPEN = ("", "*", "?", ".")
# Without totals, these letters are taken as in English.
_ENGLISH = {"w": "1", "d": "=", "l": "0"}
_SCORE = re.compile(r"[0-9]*(?:[.,]5|½)?")
_OF_A_FORFEIT = re.compile(rf"[01+-]?(?:[fkx<>]|{WORDS.forfeit})[01+-]?|[+-]+")
# Every way of giving worths to the unknown results is tried, so there may be no more of them.
_MOST_UNKNOWN_RESULTS = 7
# What a win and a draw may bring in the totals, in half points.
_SCALES = ((2, 1), (6, 2), (4, 2))
# So many games in ten must show a colour or a worth for it to hold. The others are forfeits, or slips.
_MOST_OF_TEN = 7
# The totals are held against so many different rows.
_ROWS_ADDED_UP = 80

# The ways in which a mark may begin or end with its colour. Each gives the colour, and the rest.
_COLOUR_POSITIONS: tuple[Callable[[Mark], tuple[str, str]], ...] = (
    lambda mark: ("".join(mark[:1]), "".join(mark[1:])),
    lambda mark: ("".join(mark[-1:]), "".join(mark[:-1])),
    lambda mark: ("".join(mark)[:1], "".join(mark)[1:]),
    lambda mark: ("".join(mark)[-1:], "".join(mark)[:-1]),
)
_Worths = Mapping[str, int]


class _Parts(NamedTuple):
    colour: str
    result: str


class MarkReading(NamedTuple):
    """What each mark is in a typed table, as a colour and a result, and what is left open."""

    typed: Mapping[Mark, _Parts]
    questions: list[UnknownCell]
    # The two signs of the colours, if it is not known which is White.
    unknown_colours: Sequence[str]
    # For how many rows the totals bear it out, and how many different results it takes.
    rows_confirmed: int
    results: int


def reading_of(rounds: RoundColumns, meanings: Mapping[str, str]) -> MarkReading | None:
    """The simplest reading that the totals bear out best. None if no results can be told."""
    pairs = Counter((own.mark, theirs.mark) for games in rounds.games for own, theirs in games)
    marks = {own for own, _ in pairs}
    # The results are then in a column or a row of their own.
    if all(is_colour("".join(mark)) or "".join(mark) in _OPEN for mark in marks):
        return None
    partings = list(_partings(pairs))
    # Beside `w` and `b`, a win and a loss are not the colours, though each game has both too.
    with_usual_colours = [parts for parts in partings if _has_usual_colours(parts)]
    readings = [_Learner(rounds, parts, meanings).reading() for parts in with_usual_colours or partings]
    return min(
        filter(None, readings),
        key=lambda each: (-each.rows_confirmed, len(each.questions), each.results),
        default=None,
    )


def _has_usual_colours(parts: Mapping[Mark, _Parts]) -> bool:
    return {each.colour for each in parts.values()} - {""} == set(OF_A_COLOUR)


def _partings(pairs: Counter[tuple[Mark, Mark]]) -> Iterator[dict[Mark, _Parts]]:
    """Each way of parting the marks under which most games have both colours, and last the way with none."""
    marks = {own for own, _ in pairs}
    # A sign that every cell has only parts the others, as the dash of `12-w-1` does.
    common = {sign for sign in "-." if all(sign in mark for mark in marks)}
    bare = {mark: _without_separators(mark, common, marks) for mark in marks}
    for cut in _COLOUR_POSITIONS:
        meetings: Counter[frozenset[str]] = Counter()
        for (own, theirs), count in pairs.items():
            meetings[frozenset(cut(bare[mark])[0] for mark in (own, theirs))] += count
        colours, count = meetings.most_common(1)[0]
        is_a_colour = len(colours) == 2 and not any(sign in _WORTHS or not sign for sign in colours)
        if is_a_colour and 10 * count >= _MOST_OF_TEN * pairs.total():
            yield {
                mark: _Parts(*cut(rest)) if cut(rest)[0] in colours else _Parts("", "".join(rest))
                for mark, rest in bare.items()
            }
    yield {mark: _Parts("", "".join(rest)) for mark, rest in bare.items()}


def _without_separators(mark: Mark, signs: set[str], marks: set[Mark]) -> Mark:
    parts = list(mark)
    for sign in signs:
        for _ in range(min(other.count(sign) for other in marks)):
            parts.remove(sign)
    return tuple(parts)


class _Learner:
    """Finds the results' worths under one parting of the marks."""

    def __init__(
        self, rounds: RoundColumns, parts: Mapping[Mark, _Parts], meanings: Mapping[str, str]
    ) -> None:
        self.rounds, self.parts, self.meanings = rounds, parts, meanings
        sides = [(parts[own.mark], parts[theirs.mark]) for games in rounds.games for own, theirs in games]
        self.meetings = Counter((own.result, theirs.result) for own, theirs in sides)
        self.counts = Counter(own.result for own, _ in sides)
        self.colours = sorted({own.colour for own, _ in sides} - {""})
        self.coloured = {own.result for own, _ in sides if own.colour}
        # In the letters of a typed table, the results that need no learning.
        self.known = {result: typed for result in self.counts if (typed := self._as_typed(result))}

    def _as_typed(self, result: str) -> str | None:
        if self.meanings.get(result) in _WORTHS:
            return self.meanings[result]
        return "*" if result in _OPEN else result if result in _WORTHS else None

    def reading(self) -> MarkReading | None:
        if all(_SCORE.fullmatch(result) for result in self.counts):
            # Figures say their own worth, also on another scale or for a match.
            return self._with_results({result: result or "*" for result in self.counts}, _ROWS_ADDED_UP)
        possible = list(self._possible_worths())
        if not possible:
            return None
        confirmed, fitting = self._by_totals(possible)
        if not confirmed and self.counts.keys() - self.known.keys() <= _ENGLISH.keys():
            return self._with_results(_ENGLISH | self.known, 0)
        fitting = self._sharing_most_points(fitting)
        worths = {result: fitting[0][result] for result in self.counts}
        settled = {
            result: worth
            for result, worth in worths.items()
            if all(each[result] == worth for each in fitting)
        }
        return self._with_results(
            {result: self._result(result, settled) for result in self.counts}, confirmed
        )

    def _possible_worths(self) -> Iterator[_Worths]:
        """The worths under which most games bring one point in all, and hardly any more."""
        unknown = [result for result in self.counts if result not in self.known]
        if len(unknown) > _MOST_UNKNOWN_RESULTS:
            return
        known = {result: _WORTHS[typed] for result, typed in self.known.items()}
        finished = sum(count for result, count in self.counts.items() if self.known.get(result) != "*")
        for choice in product(_TYPED, repeat=len(unknown)):
            worths = known | dict(zip(unknown, choice, strict=True))
            if 10 * self._whole_points(worths) >= _MOST_OF_TEN * finished:
                yield worths

    def _whole_points(self, worths: _Worths) -> int:
        """How many sides of games share exactly one point."""
        return sum(
            count for (own, theirs), count in self.meetings.items() if worths[own] + worths[theirs] == _WIN
        )

    def _sharing_most_points(self, possible: Sequence[_Worths]) -> list[_Worths]:
        most = max(map(self._whole_points, possible))
        return [worths for worths in possible if self._whole_points(worths) == most]

    def _by_totals(self, possible: Sequence[_Worths]) -> tuple[int, Sequence[_Worths]]:
        """How many rows the best worths are right for, and those worths. All, if no column is the totals."""
        rows = self._rows_to_add_up()
        sums = [
            [
                [
                    sum(count * (0, draw, win)[worths[result]] for result, count in results.items())
                    for results, _ in rows.values()
                ]
                for win, draw in _SCALES
            ]
            for worths in possible
        ]
        agreeing = [0] * len(possible)
        for totals in self._columns_of_values(list(rows)):
            for at, by_scale in enumerate(sums):
                for (win, _), points in zip(_SCALES, by_scale, strict=True):
                    # Each round without a game may have brought anything up to a win.
                    gaps = zip(totals, points, rows.values(), strict=True)
                    count = sum(0 <= total - own <= win * byes for total, own, (_, byes) in gaps)
                    agreeing[at] = max(agreeing[at], count)
        most = max(agreeing)
        if 4 * most < 3 * len(rows):
            return 0, possible
        return most, [worths for worths, count in zip(possible, agreeing, strict=True) if count == most]

    def _rows_to_add_up(self) -> dict[int, tuple[Counter[str], int]]:
        """By position, a row's results and its other filled rounds. Rows with the rarest results go first."""
        rows = {}
        for at, games in enumerate(self.rounds.games):
            if games:
                filled = sum(bool(self.rounds.rows[at].cell(column)) for column in self.rounds.columns)
                rows[at] = Counter(self.parts[own.mark].result for own, _ in games), filled - len(games)
        order = sorted(rows, key=lambda at: min(self.counts[result] for result in rows[at][0]))
        return {at: rows[at] for at in order[:_ROWS_ADDED_UP]}

    def _columns_of_values(self, positions: Sequence[int]) -> Iterator[list[float]]:
        """Each column that could be the totals, in half points."""
        rows = [self.rounds.rows[at] for at in positions]
        for column in range(max(len(row.cells) for row in rows)):
            values = [value_in(row.cell(column)) for row in rows]
            # In a small table, the rows' numbers or their places may equal some sums by chance.
            is_a_count = values in (
                [at + 1 for at in positions],
                [self.rounds.numbers[at] for at in positions],
            )
            if column not in self.rounds.columns and not is_a_count and 2 * values.count(None) < len(values):
                yield [-1 if value is None else float(2 * value) for value in values]

    def _result(self, result: str, settled: _Worths) -> str | None:
        """A result in the letters of a typed table, or None if its worth or its kind is open."""
        worth = settled.get(result)
        if (
            worth is None
            or worth == _DRAW
            or result in self.meanings
            or self.known.get(result) in ("1", "0", "*")
        ):
            return self.known.get(result) or (None if worth is None else _TYPED[worth])
        alike = [each for each in self.counts if settled.get(each) == worth and self.known.get(each) != "*"]
        if result == max(alike, key=self.counts.__getitem__):
            return _TYPED[worth]
        # A second way to win or to lose may be a forfeit, which is no game for the tie-breaks.
        lacks_a_colour = bool(self.colours) and result not in self.coloured
        if lacks_a_colour or _OF_A_FORFEIT.fullmatch(result):
            return _FORFEITS[worth]
        told = (self.meanings.get(theirs) for own, theirs in self.meetings if own == result)
        return next(((_FORFEITS if each in "+-" else _TYPED)[worth] for each in told if each), None)

    def _with_results(self, results: Mapping[str, str | None], confirmed: int) -> MarkReading:
        examples = {self.parts[cell.mark].result: cell.text for cell in reversed(list(self.rounds.sides()))}
        questions = [
            UnknownCell(result, examples[result], OF_A_RESULT)
            for result in self.counts
            if not results[result]
        ]
        colours = self._typed_colours()
        typed = {
            mark: _Parts(colours.get(colour, ""), results[result] or "*")
            for mark, (colour, result) in self.parts.items()
        }
        return MarkReading(typed, questions, () if colours else self.colours, confirmed, len(self.counts))

    def _typed_colours(self) -> dict[str, str]:
        """Which sign is White and which is Black. No table can show that, so they must be known or told."""
        letters = colours_of([sign for sign in self.colours if len(sign) == 1 and sign in colours_of(())])
        for one, other in (self.colours, self.colours[::-1]) if self.colours else ():
            if self.meanings.get(one) in OF_A_COLOUR:
                return {one: self.meanings[one], other: "b" if self.meanings[one] == "w" else "w"}
        for white, black in (self.colours, self.colours[::-1]) if self.colours else ():
            is_white = letters.get(white) == "w" or is_word(WORDS.white_word, white)
            if is_white and (letters.get(black) == "b" or is_word(WORDS.black_word, black)):
                return {white: "w", black: "b"}
        return {}
