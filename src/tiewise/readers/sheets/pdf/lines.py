"""Joins a page's glyphs into words, phrases and lines, and finds the ruled lines that bear on each.

Distances are in sizes of the type, so that they hold for any size.
"""

from __future__ import annotations

import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from tiewise.model import limits
from tiewise.readers.sheets.pdf.drawing import Drawing, Glyph, RuledLine
from tiewise.readers.sheets.pdf.phrases import Phrase, PlacedWord, with_cells_unwrapped

# Baselines that differ by less are one line's.
_SAME_LINE = 0.4
# The gap before a glyph: kerning may take it back so far; a word goes on up to the second, a phrase up to
# the third. With less than the fourth, the glyph was not placed at all, and just follows the last.
_KERNING, _IN_A_WORD, _IN_A_PHRASE, _UNPLACED = -0.2, 0.15, 0.42, 0.02
# Bold type is sometimes made by drawing the text twice, so far apart.
_OVERPRINT = 0.1
# The middle of small letters is so far above the baseline.
_MIDDLE = 0.3
# In points. Rules that are nearer are one, and a rule goes on over a gap such as that between two boxes.
_SAME_RULE, _GAP_IN_A_RULE = 2, 4
# So many rows that run off the page are no accident.
_TELLING_ROWS = 3


@dataclass(eq=False)
class Line:
    """The phrases on one baseline, from left to right."""

    phrases: list[Phrase]
    baseline: float
    size: float
    # Where vertical rules cross it. There are none unless one parts two of its phrases, or several do not.
    borders: Sequence[float] = ()
    # The horizontal rules between it and the line before it, and after it.
    rule_above: RuledLine | None = None
    rule_below: RuledLine | None = None

    @cached_property
    def texts(self) -> list[str]:
        return [phrase.text for phrase in self.phrases]

    @property
    def words(self) -> list[str]:
        return [word.text for phrase in self.phrases for word in phrase.words]

    @property
    def text(self) -> str:
        return " ".join(self.texts)

    @property
    def middle(self) -> float:
        return self.baseline - _MIDDLE * self.size


def lines_of(drawing: Drawing) -> list[Line]:
    """The lines of a page, from the top."""
    verticals = _Verticals(drawing.verticals)
    lines: list[Line] = []
    phrases = with_cells_unwrapped(_phrases(drawing.glyphs, verticals))
    for phrase in sorted(phrases, key=lambda phrase: phrase.baseline):
        if not lines or phrase.baseline - lines[-1].baseline > _SAME_LINE * max(phrase.size, lines[-1].size):
            lines.append(Line([], phrase.baseline, phrase.size))
            limits.TABLE_ROWS.check(len(lines))
        lines[-1].phrases.append(phrase)
        lines[-1].size = max(lines[-1].size, phrase.size)
    for line in lines:
        line.phrases = _without_overprint(sorted(line.phrases, key=lambda phrase: phrase.left))
        borders = verticals.crossing(line.middle)
        # Two are a frame around the page.
        if len(borders) > 2 or any(line.phrases[0].left < at < line.phrases[-1].left for at in borders):
            line.borders = borders
    _find_horizontals(lines, _joined(drawing.horizontals))
    return lines


def runs_off_the_page(lines: Sequence[Line], drawing: Drawing) -> bool:
    """Whether a table is too wide for its page, so that its last columns may be lost."""
    edge = drawing.right_edge + _SAME_RULE

    def is_cut(line: Line) -> bool:
        is_ruled_further = bool(line.borders) and line.rule_above is not None and line.rule_above.end > edge
        return len(line.phrases) > 2 and (line.phrases[-1].right > edge or is_ruled_further)

    return sum(map(is_cut, lines)) >= _TELLING_ROWS


def _joined(rules: Iterable[RuledLine]) -> list[RuledLine]:
    """The rules in order, each with its continuations: a table is often ruled cell by cell."""
    alike: list[list[RuledLine]] = []
    for rule in sorted(set(rules)):
        if not alike or rule.at - alike[-1][0].at > _SAME_RULE:
            alike.append([])
        alike[-1].append(rule)
    joined: list[RuledLine] = []
    for group in alike:
        first = len(joined)
        for rule in sorted(group, key=lambda rule: rule.start):
            if len(joined) == first or rule.start - joined[-1].end > _GAP_IN_A_RULE:
                joined.append(rule._replace(at=group[0].at))
            elif rule.end > joined[-1].end:
                joined[-1] = joined[-1]._replace(end=rule.end)
    return joined


class _Verticals:
    """A page's vertical rules, by the heights that they cross."""

    def __init__(self, rules: Iterable[RuledLine]) -> None:
        self._by_place: dict[float, list[RuledLine]] = defaultdict(list)
        for rule in _joined(rules):
            self._by_place[rule.at].append(rule)
        self._crossing: dict[int, list[float]] = {}

    def crossing(self, height: float) -> list[float]:
        """Where rules cross this height, from the left."""
        point = round(height)
        if point not in self._crossing:
            self._crossing[point] = [at for at, rules in self._by_place.items() if _covers(rules, point)]
        return self._crossing[point]

    def part(self, before: Glyph, glyph: Glyph) -> bool:
        """Whether a rule stands where the second of two glyphs was put after the first."""
        borders, margin = self.crossing(glyph.baseline - _MIDDLE * glyph.size), _IN_A_WORD * glyph.size
        left, right = min(before.right, glyph.left) - margin, glyph.left + margin
        return bisect_left(borders, left) < bisect_right(borders, right)


def _covers(rules: Sequence[RuledLine], point: float) -> bool:
    following = bisect_right(rules, point, key=lambda rule: rule.start)
    return following > 0 and point <= rules[following - 1].end


def _phrases(glyphs: Sequence[Glyph], verticals: _Verticals) -> Iterator[Phrase]:
    """The phrases in the order of drawing, which keeps text that overflows its cell from the next cell's."""
    words: list[list[Glyph]] = []
    before: Glyph | None = None
    for glyph in glyphs:
        if before is not None and _is_overprint(before, glyph):
            continue
        if before is None or not _goes_on(before, glyph, verticals):
            yield from _as_phrase(words)
            words = [[]]
        elif before.text.isspace() or glyph.left - before.right > _IN_A_WORD * glyph.size:
            words.append([])
        if not glyph.text.isspace():
            words[-1].append(glyph)
        before = glyph
    yield from _as_phrase(words)


def _is_overprint(before: Glyph, glyph: Glyph) -> bool:
    near = _OVERPRINT * glyph.size
    is_in_place = abs(glyph.left - before.left) < near and abs(glyph.baseline - before.baseline) < near
    return glyph.text == before.text and is_in_place


def _goes_on(before: Glyph, glyph: Glyph, verticals: _Verticals) -> bool:
    """Whether a glyph is in the phrase of the one that was drawn before it."""
    size = max(before.size, glyph.size)
    gap = glyph.left - before.right
    if abs(glyph.baseline - before.baseline) > _SAME_LINE * size:
        return False
    if before.text.isspace() and (glyph.text.isspace() or gap > _IN_A_WORD * size):
        return False
    if abs(gap) < _UNPLACED * size and not glyph.is_first:
        return True
    return _KERNING * size < gap < _IN_A_PHRASE * size and not verticals.part(before, glyph)


def _as_phrase(glyphs_of_words: Sequence[Sequence[Glyph]]) -> Iterator[Phrase]:
    """The phrase of these words, unless they are all empty."""
    filled = [glyphs for glyphs in glyphs_of_words if glyphs]
    if filled:
        words = [PlacedWord(_spelled(glyphs), glyphs[0].left, glyphs[-1].right) for glyphs in filled]
        yield Phrase(words, filled[0][0].baseline, filled[0][0].size)


def _spelled(glyphs: Iterable[Glyph]) -> str:
    """A word's text. Its accents may be glyphs of their own, and a hyphen is often drawn as a soft one."""
    return unicodedata.normalize("NFC", "".join(glyph.text for glyph in glyphs)).replace("\xad", "-")


def _without_overprint(phrases: Sequence[Phrase]) -> list[Phrase]:
    return [phrases[0]] + [
        phrase
        for before, phrase in pairwise(phrases)
        if phrase.left - before.left > _OVERPRINT * phrase.size or phrase.text != before.text
    ]


def _find_horizontals(lines: Sequence[Line], horizontals: Sequence[RuledLine]) -> None:
    """Give each line the rules next above and below it. One that only underlines a word is none."""
    heights = [line.middle for line in lines]
    for rule in horizontals:
        below = bisect_left(heights, rule.at)
        neighbours = lines[max(below - 1, 0) : below + 1]
        if not neighbours:
            return
        left = min(line.phrases[0].left for line in neighbours)
        right = max(line.phrases[-1].right for line in neighbours)
        if 2 * (min(rule.end, right) - max(rule.start, left)) > right - left:
            if below < len(lines):
                lines[below].rule_above = rule
            if below:
                lines[below - 1].rule_below = rule
