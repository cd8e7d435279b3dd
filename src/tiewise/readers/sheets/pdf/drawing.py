"""Gets each page's glyphs and ruled lines from playa-pdf."""

from __future__ import annotations

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from math import dist
from typing import NamedTuple

import playa
from playa.content import ContentObject, ImageObject, PathObject, TextObject, XObjectObject

from tiewise.model import limits
from tiewise.model.errors import TiewiseError, refusal
from tiewise.readers.sheets.pdf.size import check_unpacked_size, unpacked_size

# The library reports each oddity of a file, which would reach a terminal if nothing handled it.
logging.getLogger("playa").addHandler(logging.NullHandler())

_ENCRYPTED = re.compile(rb"/Encrypt\s*(?:[0-9]+\s+[0-9]+\s+R|<<)")
# The ways of packing that `size` can measure.
_MEASURED_FILTERS = {"FlateDecode", "Fl", "ASCII85Decode", "A85"}
_WANTED = (TextObject, PathObject, ImageObject, XObjectObject)
# The text that a scanner has guessed lies unseen over its picture.
_UNSEEN_TEXT = 3
# As a grey, in RGB and in CMYK.
_WHITE = ((1,), (1, 1, 1), (0, 0, 0, 0))
# In points. A line that leans by less is straight, and a shorter one is a part of a drawing.
_LEANING, _SHORTEST_RULE = 0.6, 4
# Drawing a form costs as much as so many bytes, however empty it is.
_BYTES_OF_A_FORM = 200

# The direction of writing as the page has it, with y downwards.
_Direction = tuple[int, int]
_Point = tuple[float, float]
_ACROSS: _Direction = (1, 0)


class Glyph(NamedTuple):
    """A letter or a space, with its baseline measured from the top."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    # Whether it is the first of a string that the page draws.
    is_first: bool


class RuledLine(NamedTuple):
    """A straight line `at` some height or some distance from the left, from its `start` to its `end`."""

    at: float
    start: float
    end: float


class Drawing(NamedTuple):
    """One page, turned so that most of its text is upright. Glyphs are in the order of drawing."""

    glyphs: list[Glyph]
    horizontals: list[RuledLine]
    verticals: list[RuledLine]
    right_edge: float
    has_a_picture: bool


def drawings_in(data: bytes) -> list[Drawing]:
    """The pages of a file. Refuses one that is damaged, encrypted or too large, or has no legible text."""
    if _ENCRYPTED.search(data):
        raise refusal("error.pdf_encrypted")
    check_unpacked_size(data)
    try:
        document = playa.parse(data)
        pages = list(islice(document.pages, limits.PDF_PAGES.most + 1))
        limits.PDF_PAGES.check(len(pages))
        meter = _Meter()
        for page in pages:
            meter.add(page.streams)
        drawings = [_drawing(page, meter) for page in pages]
    except TiewiseError:
        raise
    except Exception:  # a damaged file fails in many ways, and may exhaust the memory
        raise refusal("error.pdf_damaged") from None
    if not drawings:
        raise refusal("error.pdf_damaged")
    texts = [glyph.text for drawing in drawings for glyph in drawing.glyphs if not glyph.text.isspace()]
    # A font that does not say what its glyphs mean gives signs that cannot be printed.
    if 2 * sum(text.isprintable() and text != "" for text in texts) <= len(texts):
        raise refusal("error.pdf_no_text")
    return drawings


class _Meter:
    """Counts the drawing instructions and the glyphs. One stream may be drawn many times."""

    def __init__(self) -> None:
        self.instructions = self.glyphs = 0

    def add(self, streams: Iterable[playa.ContentStream]) -> None:
        """Count the streams of one page or form, before they are unpacked."""
        size = _BYTES_OF_A_FORM
        for stream in streams:
            if any(each.name not in _MEASURED_FILTERS for each in stream.filters):
                raise refusal("error.pdf_damaged")
            size += unpacked_size(stream.rawdata) or len(stream.rawdata)
            limits.PDF_PAGE_BYTES.check(size)
        self.instructions += size
        limits.PDF_BYTES.check(self.instructions)


def _drawn(holder: playa.Page | XObjectObject, meter: _Meter) -> Iterator[ContentObject]:
    """The text and the paths of a page, with those of the forms in it."""
    for each in holder.interp(filter_classes=_WANTED):
        if isinstance(each, XObjectObject):
            meter.add([each.stream])
            yield from _drawn(each, meter)
        else:
            yield each


def _drawing(page: playa.Page, meter: _Meter) -> Drawing:
    strings: list[tuple[_Direction, list[Glyph]]] = []
    strokes: list[tuple[_Point, _Point]] = []
    has_a_picture = False
    for each in _drawn(page, meter):
        if isinstance(each, PathObject) and not _is_blank_paper(each):
            strokes += _strokes(each) if each.stroke else _edges_of_a_fill(list(_strokes(each)))
        elif isinstance(each, ImageObject):
            has_a_picture = True
        elif isinstance(each, TextObject) and (direction := _direction_of(each)):
            strings.append((direction, _glyphs(each, direction, meter)))
    lengths: Counter[_Direction] = Counter()
    for direction, glyphs in strings:
        lengths[direction] += len(glyphs)
    upright = max(lengths, key=lengths.__getitem__, default=_ACROSS)
    size = (page.height, page.width) if page.rotate % 180 else (page.width, page.height)
    right_edge = max(_turned(corner, upright)[0] for corner in ((0, 0), size))
    return Drawing(_upright_glyphs(strings, upright), *_rules(strokes, upright), right_edge, has_a_picture)


def _direction_of(text: TextObject) -> _Direction | None:
    """Which way a string runs. None for one that is unseen, or slants as a watermark does."""
    across, down, *_ = text.matrix
    if text.gstate.render_mode == _UNSEEN_TEXT or 10 * min(abs(across), abs(down)) >= max(
        abs(across), abs(down)
    ):
        return None
    if abs(across) > abs(down):
        return (1 if across > 0 else -1, 0)
    return (0, 1 if down > 0 else -1)


def _turned(point: _Point, direction: _Direction) -> _Point:
    """Where a point is once the page is turned so that this direction runs to the right."""
    (x, y), (across, down) = point, direction
    return x * across + y * down, y * across - x * down


def _glyphs(text: TextObject, direction: _Direction, meter: _Meter) -> list[Glyph]:
    """A string's glyphs, on a page that is turned for them to be upright."""
    glyphs: list[Glyph] = []
    size = text.size
    for glyph in text:
        left, baseline = _turned(glyph.origin, direction)
        width, _ = _turned(glyph.displacement, direction)
        letters = glyph.text or ""
        # A ligature is its letters.
        letters = unicodedata.normalize("NFKC", letters) if "\ufb00" <= letters <= "\ufb06" else letters
        glyphs.append(Glyph(letters, left, left + width, baseline, size, not glyphs))
        limits.PDF_LETTERS.check(meter.glyphs + len(glyphs))
    meter.glyphs += len(glyphs)
    return glyphs


def _upright_glyphs(strings: Iterable[tuple[_Direction, list[Glyph]]], upright: _Direction) -> list[Glyph]:
    """All the glyphs. A heading that runs up its column becomes one wide glyph, at the place of its foot."""
    all_glyphs = []
    upwards = (upright[1], -upright[0])
    for direction, glyphs in strings:
        if direction == upright:
            all_glyphs += glyphs
        elif direction == upwards and glyphs:
            first = glyphs[0]
            text = "".join(glyph.text for glyph in glyphs)
            left, right = first.baseline - first.size / 2, first.baseline
            all_glyphs.append(Glyph(text, left, right, -first.left, first.size, is_first=True))
    return all_glyphs


def _is_blank_paper(path: PathObject) -> bool:
    """Whether a path is only filled with white, as the background of a box of text is."""
    return not path.stroke and path.gstate.ncolor.values in _WHITE


def _strokes(path: PathObject) -> Iterator[tuple[_Point, _Point]]:
    """The straight parts of a path. A table's lines are as often thin boxes, whose sides these are."""
    start = last = (0.0, 0.0)
    for operator, points in path.segments:
        end = points[-1] if points else start
        if operator == "m":
            start = end
        elif operator in ("l", "h"):
            yield last, end
        last = end


def _edges_of_a_fill(sides: list[tuple[_Point, _Point]]) -> list[tuple[_Point, _Point]]:
    """The sides of thin boxes. The shading of every other row is no rule."""
    return sides if any(0 < dist(*side) < _SHORTEST_RULE for side in sides) else []


def _rules(
    strokes: Iterable[tuple[_Point, _Point]], upright: _Direction
) -> tuple[list[RuledLine], list[RuledLine]]:
    """The horizontal lines, and the vertical ones."""
    horizontals, verticals = [], []
    for start, end in strokes:
        (x0, y0), (x1, y1) = _turned(start, upright), _turned(end, upright)
        width, height = abs(x1 - x0), abs(y1 - y0)
        if height < _LEANING and width > _SHORTEST_RULE:
            horizontals.append(RuledLine(y0, min(x0, x1), max(x0, x1)))
        elif width < _LEANING and height > _SHORTEST_RULE:
            verticals.append(RuledLine(x0, min(y0, y1), max(y0, y1)))
    return horizontals, verticals
