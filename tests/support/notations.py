"""Invents a way of writing a crosstable: its cells, its headings and its words for rounds without a game."""

from itertools import permutations
from typing import NamedTuple

_PARTS = ("opponent", "colour", "result")
# A win, a draw and a loss.
_RESULTS = ("1½0", "1=0", "+=-", "VED", "GRP", "SRN", "vtp", "вни", "KTH", "ΝΙΗ", "✓~✗")
_COLOURS = ("wb", "ws", "wz", "vm", "BN", "бч", "hs", "bc", "□■", "FK", "")
_SEPARATORS = ("", "", "", " ", "/", ":")
_SYLLABLES = ("ka", "lo", "mu", "zi", "py", "ru", "xa", "gu", "ji", "qo")
_WORTHS = {"U": "point", "F": "point", "H": "half", "Z": "nothing"}


class Notation(NamedTuple):
    order: tuple
    results: str
    colours: str
    separator: str
    digits: int
    words: dict
    headings: tuple

    def cell(self, opponent, colour, code):
        if not opponent:
            return self.words[_WORTHS[code]]
        parts = {
            "opponent": f"{opponent:0{self.digits}}",
            "colour": self.colours["wb".index(colour)] if self.colours else "",
            "result": self.results["1=0".index(code)],
        }
        return self.separator.join(filter(None, map(parts.get, self.order)))

    @property
    def is_legible(self):
        """Whether a reader could part a cell: no digit of a result touches the opponent's."""
        order = [part for part in self.order if part != "colour" or self.colours]
        are_beside = abs(order.index("opponent") - order.index("result")) == 1
        runs_together = are_beside and not self.separator and "1" in self.results
        return not runs_together and set(self.results.lower()).isdisjoint(self.colours.lower())


def invented(chance):
    def word():
        return "".join(chance.sample(_SYLLABLES, chance.choice([2, 3])))

    while True:
        rounds = chance.choice(["{}", "{}. " + word(), word().title() + " {}", "K{}"])
        notation = Notation(
            chance.choice(list(permutations(_PARTS))),
            chance.choice(_RESULTS),
            chance.choice(_COLOURS),
            chance.choice(_SEPARATORS),
            chance.choice([1, 1, 2]),
            {worth: word() for worth in ("point", "half", "nothing")},
            (word().title(), word().title(), chance.choice(["Elo", "Rtg"]), rounds, word().title()),
        )
        if notation.is_legible and len(set(notation.words.values())) == 3:
            return notation
