"""The words of all languages together, and how a text is spelled and searched for them."""

from __future__ import annotations

import re
import unicodedata
from functools import cache, lru_cache

from tiewise.rules.words.languages import LANGUAGES
from tiewise.rules.words.languages.words import Words

# Each pattern is a group, so that it can stand inside another.
WORDS = Words(*(f"(?:{'|'.join(filter(None, patterns))})" for patterns in zip(*LANGUAGES, strict=True)))
# Where a word is broken at the end of a line. Before some English words the hyphen is the word's own.
BROKEN_WORD = r"(?<=[a-zа-я]{2})-\r?\n(?=[a-zа-я]{2})(?!(?:to|head|play|all|cut|one|two|three|scoring)\b)"
# A word may hold a soft hyphen or an accent.
WORD = re.compile(rf"(?:[^\W_]|[\u00ad\u0300-\u036f]|{BROKEN_WORD})+|%")
_LATIN_TO_CYRILLIC = str.maketrans("aceopxykbmth", "асеорхуквмтн")
_PLAIN_LETTERS = str.maketrans({"ё": "е", "æ": "ae", "\u00ad": "", "-": "", "\r": "", "\n": ""})


@lru_cache(maxsize=4096)
def _spelled_word(word: str) -> str:
    word = unicodedata.normalize("NFC", word).casefold().translate(_PLAIN_LETTERS)
    if re.search("[а-я]", word):
        # Typists and scanners put Latin letters for the Cyrillic ones that look the same.
        return word.translate(_LATIN_TO_CYRILLIC)
    letters = unicodedata.normalize("NFD", word)
    return "".join(letter for letter in letters if not unicodedata.combining(letter)) or "_"


def spelled(text: str) -> str:
    """A text's words as the patterns have them, with one space between."""
    return " ".join(map(_spelled_word, WORD.findall(text)))


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """A pattern that matches whole words only."""
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)")


def has(pattern: str, words: str) -> bool:
    return compiled(pattern).search(words) is not None


def starts_with(pattern: str, words: str) -> bool:
    return compiled(pattern).match(words) is not None


def ends_with(pattern: str, words: str) -> bool:
    return has(f"(?:{pattern})$", words)


def struck_out(words: str, *patterns: str) -> str:
    """The words without any match of these patterns, taken in turn."""
    for pattern in filter(None, patterns):
        words = " ".join(compiled(pattern).sub(" ", words).split())
    return words
