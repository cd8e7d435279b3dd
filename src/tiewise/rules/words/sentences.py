"""Groups clauses into sentences, and keeps those of a document that may belong to a list."""

from __future__ import annotations

from collections.abc import Sequence

from tiewise.model import limits
from tiewise.rules.words.breaks import Break
from tiewise.rules.words.clauses import Clause
from tiewise.rules.words.vocabulary import WORDS

# A line of so few words may be an item, though nothing marks it as one.
SHORT_LINE = 5
# A list stands within so many sentences of one that speaks of a tie or names a tie-break.
_REACH = 12

Sentence = Sequence[Clause]


def sentences_of(clauses: Sequence[Clause]) -> list[Sentence]:
    """Group clauses into sentences. A marked item is a sentence of its own."""
    sentences: list[list[Clause]] = []
    for clause in clauses:
        is_new = not sentences or clause.after.starts_a_sentence or clause.marker
        if is_new or (sentences[-1][0].marker and _heads_another_list(clause)):
            sentences.append([])
        sentences[-1].append(clause)
    return list(sentences)


def _heads_another_list(clause: Clause) -> bool:
    """Whether a clause is like the last of "c) Koya; in a round robin:"."""
    is_a_heading = clause.after is Break.SEMICOLON and clause.source.startswith(":", clause.end)
    return is_a_heading and clause.system is not None and clause.code is None


def near_ties(sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sentences that may belong to a list. The rest of a long document is not looked at again."""
    near = set(range(_REACH))
    for at, sentence in enumerate(sentences):
        if any(clause.has(WORDS.tie) or clause.is_unmistakable for clause in sentence):
            near.update(range(at - _REACH, at + _REACH + 1))
    kept = [sentence for at, sentence in enumerate(sentences) if at in near]
    limits.LIST_PASSAGES.check(sum(map(len, kept)))
    return kept


def text_of(clauses: Sentence) -> str:
    return clauses[0].source[clauses[0].start : clauses[-1].end]


def opening_of(sentence: Sentence) -> list[Clause]:
    """A sentence's clauses up to the first that names a tie-break."""
    named = (at for at, clause in enumerate(sentence) if clause.code and not clause.is_of_the_score)
    return list(sentence[: next(named, len(sentence)) + 1])


def is_a_short_line(sentence: Sentence) -> bool:
    first = sentence[0]
    is_short = len(sentence) == 1 and first.length <= SHORT_LINE and first.has(r"[^\W\d]{3,}")
    return is_short and not (first.is_on_another_topic or first.is_prose)
