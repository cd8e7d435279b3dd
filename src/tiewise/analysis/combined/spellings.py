"""Finds the names that may be two spellings of one, without comparing each with every other.

Each name is filed under a few keys, such as itself less one letter. Only names that share a key are near.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations, product

# In a shorter word, one letter makes another word.
_SHORTEST_WITH_A_TYPO = 4
# A key that more names have tells nothing.
_MOST_UNDER_A_KEY = 12


def near_pairs(names: Sequence[Sequence[str]]) -> set[tuple[int, int]]:
    """The positions of names, each given as its words, that differ by one letter or by a word's absence.

    A word may also be cut to its initial. Digits always count: "School 5" is not near "School 6".
    """
    whole: dict[Hashable, list[int]] = defaultdict(list)
    parts: dict[Hashable, list[int]] = defaultdict(list)
    typos: dict[Hashable, list[int]] = defaultdict(list)
    for position, name in enumerate(names):
        words = tuple(sorted(name))
        whole[words].append(position)
        for key in set(_shortened(words)):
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
    """A name without one of its words, such as a patronymic, or with one as an initial."""
    for at, word in enumerate(words):
        others = words[:at] + words[at + 1 :]
        if word.isalpha() and len(others) > 1:
            yield others
        if word.isalpha() and others and len(word) > 1:
            yield tuple(sorted((*others, word[0])))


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
