"""Each language's words for reading tables, as data. `words` says what each kind is for.

A table does not say its language and may mix several, so the readers use `WORDS`, which has them all.
"""

import re

from tiewise.readers.vocabulary.languages import english, german, others, romance, russian
from tiewise.readers.vocabulary.languages.words import Words

LANGUAGES = (
    *(english.WORDS, russian.WORDS, german.WORDS),
    *(romance.FRENCH, romance.SPANISH, romance.ITALIAN, romance.PORTUGUESE),
    *(others.DUTCH, others.NORDIC, others.FINNISH, others.SLAVIC),
)
# Each pattern is a group, so that it can stand inside another.
WORDS = Words(*(f"(?:{'|'.join(filter(None, patterns))})" for patterns in zip(*LANGUAGES, strict=True)))
WHITE_LETTERS = "".join(language.white_letters for language in LANGUAGES)
BLACK_LETTERS = "".join(language.black_letters for language in LANGUAGES)


def _numbered(words: str) -> dict[str, int]:
    return {form: number for number, word in enumerate(words.split(), 1) for form in word.split("|")}


MONTHS = {name: month for language in LANGUAGES for name, month in _numbered(language.months).items()}
ORDINALS = {word: number for language in LANGUAGES for word, number in _numbered(language.ordinals).items()}


def is_word(pattern: str, text: str) -> bool:
    """Whether the whole text is one of these words, in any letter case."""
    return re.fullmatch(pattern, text, re.IGNORECASE) is not None


def has_word(pattern: str, text: str) -> bool:
    return re.search(pattern, text, re.IGNORECASE) is not None
