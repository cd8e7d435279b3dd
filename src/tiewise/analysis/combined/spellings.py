"""Finds the names that may be two spellings of one, without comparing each with every other.

Each name is filed under a few keys, such as itself less one letter. Only names that share a key are near.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations, product

# In a shorter word, one letter makes another word.
_SHORTEST_WITH_A_TYPO = 4
# The letters of a short form, as in Serg, or Aleks.
_SHORT_FORMS = (4, 5)
# A key that more names have tells nothing.
_MOST_UNDER_A_KEY = 12


def near_pairs(names: Sequence[Sequence[str]]) -> set[tuple[int, int]]:
    """The positions of names, each given as its words, that differ by one letter or by a word's absence.

    Words may also be cut short, or written as one. Digits always count: "School 5" is not near "School 6".
    """
    whole: dict[Hashable, list[int]] = defaultdict(list)
    parts: dict[Hashable, list[int]] = defaultdict(list)
    typos: dict[Hashable, list[int]] = defaultdict(list)
    for position, name in enumerate(names):
        words = tuple(sorted(name))
        whole[words].append(position)
        for key in {*_shortened(words), *_run_together(name)} - {words}:
            parts[key].append(position)
        for typo in set(_less_one_letter(words)):
            typos[typo].append(position)
    pairs = {
        pair for alike in _telling([*whole.values(), *typos.values()]) for pair in combinations(alike, 2)
    }
    for full, shorter in whole.items():
        for longer in _telling([parts.get(full, [])], fewest=1):
            pairs.update((min(pair), max(pair)) for pair in product(shorter, longer))
    return pairs


def _telling(groups: Iterable[list[int]], fewest: int = 2) -> Iterator[list[int]]:
    return (group for group in groups if fewest <= len(group) <= _MOST_UNDER_A_KEY)


def _shortened(words: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """A name without one of its words, such as a patronymic, or with some of them cut short."""
    for at, word in enumerate(words):
        others = words[:at] + words[at + 1 :]
        if word.isalpha() and len(others) > 1:
            yield others
        if word.isalpha() and others and len(word) > 1:
            yield tuple(sorted((*others, word[0])))
            yield from (tuple(sorted((*others, word[:cut]))) for cut in _SHORT_FORMS if cut < len(word))
        if len(others) > 1 and all(map(str.isalpha, others)):
            yield tuple(sorted((word, *(each[0] for each in others))))


def _run_together(name: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """A name of three or more words with two neighbours as one, as a double name is often written."""
    for at in range(len(name) - 1 if len(name) > 2 else 0):
        yield tuple(sorted((*name[:at], name[at] + name[at + 1], *name[at + 2 :])))


def _less_one_letter(words: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    """The other words with each word as it is, and with each of its letters left out."""
    for at, word in enumerate(words):
        if len(word) >= _SHORTEST_WITH_A_TYPO:
            others = words[:at] + words[at + 1 :]
            yield others, word
            yield from (
                (others, word[:cut] + word[cut + 1 :])
                for cut, letter in enumerate(word)
                if not letter.isdigit()
            )
