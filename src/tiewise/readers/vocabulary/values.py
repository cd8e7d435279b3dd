"""The cells of a table that are not games: printed values, places, ratings, titles and sex."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from tiewise.model.participant import Sex
from tiewise.readers.text import number
from tiewise.readers.vocabulary.languages import WORDS

_WHOLE = re.compile(r"([0-9]{1,9})(?:[.,]0*)?")
# After each sign stand its bytes as other code pages have them: too few letters may tell which is right.
_FRACTIONS = {
    **dict.fromkeys(("1/4", "1⁄4", "¼", "Ľ", "ј", "╝"), Fraction(1, 4)),
    **dict.fromkeys(("1/2", "1⁄2", "½", "˝", "Ѕ", "╜"), Fraction(1, 2)),
    **dict.fromkeys(("3/4", "3⁄4", "¾", "ľ", "ѕ", "╛"), Fraction(3, 4)),
}
# A fraction in digits needs a space before it, as `11/2` may be anything.
_WITH_A_FRACTION = re.compile(rf"(?:([0-9]{{1,6}})(?: |(?![0-9])))?({'|'.join(_FRACTIONS)})")
_IN_THOUSANDS = re.compile(r"[1-9][0-9]{0,2} [0-9]{3}")
_DECIMALS = re.compile(r"[.,]([0-9]+)$")
_PLACE = re.compile(
    rf"[=t]?([0-9]{{1,4}}|[ivxl]{{1,7}})(?:[.,]0*|{WORDS.ordinal_ending})?=?"
    rf"(?: ?[-–—/] ?(?:[0-9]{{1,4}}|[ivxl]{{1,7}})(?:\.|{WORDS.ordinal_ending})?)?(?: ?{WORDS.place_word})?"
)
# Roman numerals are often typed with the Cyrillic letters that look like them.
_LATIN = str.maketrans("іх", "ix")
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}
# `1980*`, `2380 R`, `1641P17`, `1200/5`, `1850-42`, `(1980)`, `2 105`, `2,105`, `2200 (1965)`.
_RATING = re.compile(
    r"[(*]?([12][ ,.][0-9]{3}|0|[0-9]{3,4})(?:[.,]0*)?"
    r"(?: ?(?:[*)]|[^\W\d]{1,2}[0-9]{0,2}|[/-][0-9]{1,3}|\([0-9]{1,4}\)))?"
)
_UNRATED = re.compile(rf"[-–—*]*|{WORDS.unrated}", re.IGNORECASE)
_MALE, _FEMALE = re.compile(WORDS.male), re.compile(WORDS.female)
# Letters whose meaning only the other letter of their column shows, the male one first: M is a man beside
# F, and mujer or Mädchen beside H or J.
_PAIRS_OF_SEXES = ("hm", "jm", "hf", "gf", "bg", "hd", "mk", "mv")
_WORD = re.compile(r"[^\W\d_]")
# By pattern, the points of a bye that stands in place of a name, where the list does not give them.
_BYES = {
    re.compile(WORDS.half_bye, re.IGNORECASE): "½",
    re.compile(WORDS.zero_bye, re.IGNORECASE): "0",
    re.compile(rf"{WORDS.bye}|[-–—]{{1,3}}", re.IGNORECASE): "1",
}
_FIDE_TITLES = ("GM", "IM", "FM", "CM")
CHESS_TITLES = frozenset({"NM", *(kind + title for kind in ("", "W", "A") for title in _FIDE_TITLES)})
_NATIONAL_TITLES = {"MK", "I", "II", "III", "МГ", "ММ", "МФ", "МС", "КМС", "g", "m", "f", "gf", "mf", "ff"}
TITLES = CHESS_TITLES | _NATIONAL_TITLES


def whole_in(text: str) -> int | None:
    """The whole number in `12`, `12.` or, as a data frame saves it, `12.0`."""
    match = _WHOLE.fullmatch(text)
    return int(match[1]) if match else None


@lru_cache(maxsize=4096)
def value_in(text: str) -> Fraction | None:
    """The points or the tie-break value in `12.5`, `12,5`, `12½`, `12 1/2` or `5¾`.

    It is for a column of values only: under a round, `12 1/2` is a draw with no. 12.
    """
    if match := _WITH_A_FRACTION.fullmatch(text):
        return int(match[1] or 0) + _FRACTIONS[match[2]]
    return number(text)


def decimals_in(text: str) -> int:
    """How many decimal places a value shows. A half stands for one, and a quarter for two."""
    if match := _WITH_A_FRACTION.fullmatch(text):
        return 1 if _FRACTIONS[match[2]] == Fraction(1, 2) else 2
    match = _DECIMALS.search(text)
    return len(match[1]) if match else 0


def is_in_thousands(text: str) -> bool:
    """Whether the text is a number such as `1 200`, which Vega would mean as a win against no. 200."""
    return bool(_IN_THOUSANDS.fullmatch(text))


def is_a_fraction(text: str) -> bool:
    """Whether the text is a half or a quarter alone, which may belong to the number before it."""
    return text in _FRACTIONS


def joined_values(words: Sequence[str]) -> list[str]:
    """The words with each value such as `12 1/2` as one again."""
    values: list[str] = []
    for word in words:
        if values and values[-1].isdigit() and is_a_fraction(word):
            values[-1] += f" {word}"
        else:
            values.append(word)
    return values


def is_blank(text: str) -> bool:
    """Whether a cell is empty, or has the dash or the dots that people write for no value."""
    return not text.strip("-–—−.… ")


def place_in(text: str) -> int | None:
    """The place in `4`, `4.`, `4th`, `IV`, `=4` or `4-6`, all of which are 4."""
    match = _PLACE.fullmatch(text.lower().translate(_LATIN))
    if not match:
        return None
    if match[1].isdigit():
        return int(match[1]) or None
    values = [_ROMAN[letter] for letter in match[1]]
    following = [*values[1:], 0]
    return sum(-value if value < after else value for value, after in zip(values, following, strict=True))


def rating_in(text: str) -> int | None:
    """The rating in a cell: 0 for an unrated player, and None for what is no rating."""
    if match := _RATING.fullmatch(text):
        return int(re.sub("[ ,.]", "", match[1]))
    return 0 if _UNRATED.fullmatch(text) else None


def sex_in(text: str) -> Sex | None:
    word = text.lower().rstrip(".")
    if _MALE.fullmatch(word):
        return "m"
    return "f" if _FEMALE.fullmatch(word) else None


def sexes_in(cells: Sequence[str], heading: str) -> dict[str, Sex | None]:
    """The sex that each cell of one column stands for."""
    words = {cell: cell.lower().rstrip(".") for cell in set(cells)}
    letters = set(words.values()) - {""}
    pair = next((pair for pair in _PAIRS_OF_SEXES if letters == set(pair)), None)
    if pair is None:
        # Among other letters too, M beside one of these is not known to be male.
        is_doubtful = not letters.isdisjoint("hj")
        return {cell: None if is_doubtful and word == "m" else sex_in(word) for cell, word in words.items()}
    # V is a Dutch vrouw, and a Spanish varón.
    pair = "vm" if (pair, heading.lower()) == ("mv", "sexo") else pair
    sexes: dict[str, Sex] = {pair[0]: "m", pair[1]: "f"}
    return {cell: sexes.get(word) for cell, word in words.items()}


def has_a_word(text: str) -> bool:
    return bool(_WORD.search(text))


def is_federation(text: str) -> bool:
    """Whether the text has the form of a federation's code, such as `NOR`."""
    return len(text) == 3 and text.isascii() and text.isalpha() and text.isupper()


def bye_points(text: str) -> str | None:
    """The usual points of the bye that stands in an opponent's place. None if this is a name."""
    word = text.strip("()*[] ")
    return next((points for pattern, points in _BYES.items() if pattern.fullmatch(word)), None)


def is_a_bye_name(text: str) -> bool:
    return bye_points(text) is not None
