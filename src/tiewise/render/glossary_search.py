"""Finds a word in the glossary: by any code, spelling or language that the list reader or a catalogue has."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from tiewise.model.errors import TiewiseError, refusal
from tiewise.render.explanation.keywords import Keyword
from tiewise.render.explanation.working import glossary_term
from tiewise.render.glossary import GlossaryEntry, entries, entries_of, terms_of, tiebreaks_of
from tiewise.rules.points import PTS
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.words.vocabulary import spelled
from tiewise.wording import LANGUAGES, Message

# A shorter word has to begin a word of the entry, and is not looked for inside one.
_SHORTEST_INSIDE = 4
_SHORTEST_DECLINED = 6
_LONGEST_QUERY = 200
# Letters that look alike, for a code that is typed on the other keyboard.
_CYRILLIC, _LATIN = "АВСЕНКМОРТХ", "ABCEHKMOPTX"
_AS_LATIN = str.maketrans(_CYRILLIC + _CYRILLIC.lower(), _LATIN + _LATIN.lower())
# The tie-breaks that people also call by a word which is not in their names.
_OTHER_NAMES = {"BH": "glossary.also_BH", "SB": "glossary.also_SB"}


class Found(NamedTuple):
    """What a search finds. `named` is what the list reader takes the words for; `similar` has those words."""

    terms: list[Keyword]
    named: list[GlossaryEntry]
    similar: list[GlossaryEntry]


def search(query: str, lang: str, rules: str | None = None) -> Found:
    """Search the names in every language and, only if they give nothing, the meanings in this one."""
    named = _named(query, lang, rules)
    words, terms = _plain(query[:_LONGEST_QUERY]).split(), terms_of(rules)
    exact = [each.tiebreak for each in named]
    others = [each for each in tiebreaks_of(rules) if each not in exact and each.rule is not PTS]
    of_named = set(map(glossary_term, exact))
    found_terms = [term for term in terms if term in of_named or _has(words, _names_of_term(term))]
    similar = [each for each in others if _has(words, _names_of(each))]
    if not (named or found_terms or similar):
        found_terms = [term for term in terms if _has(words, [term.meaning.text(lang)])]
        similar = [each for each in others if _has(words, [each.meaning.text(lang)])]
    return Found(found_terms, named, entries_of(similar, lang, rules))


def _named(query: str, lang: str, rules: str | None) -> list[GlossaryEntry]:
    for written in (query, query.translate(_AS_LATIN)):
        with suppress(TiewiseError):
            return entries(lang, written, rules)
    return []


def _names_of_term(term: Keyword) -> list[str]:
    return [name.text(lang) for name in (term.heading, term.other_names) for lang in LANGUAGES]


def _names_of(tiebreak: TieBreak) -> list[str]:
    names: list[Message] = [tiebreak.label]
    if tiebreak.name in _OTHER_NAMES:
        names.append(Message(_OTHER_NAMES[tiebreak.name]))
    return [tiebreak.code, *(name.text(lang) for name in names for lang in LANGUAGES)]


def _has(words: list[str], texts: Iterable[str]) -> bool:
    """Whether the texts have each of the words, whatever their case, accents, hyphens and alphabet."""
    own = _plain(" ".join(texts)).split()
    joined = "".join(own)
    # A long word may be in another case or number, so its last letter is not held to.
    stems = [word[:-1] if len(word) >= _SHORTEST_DECLINED else word for word in words]
    return bool(stems) and all(
        stem in joined if len(stem) >= _SHORTEST_INSIDE else any(each.startswith(stem) for each in own)
        for stem in stems
    )


def _plain(text: str) -> str:
    return spelled(text).translate(_AS_LATIN)


def looked_up(query: str, lang: str, rules: str | None) -> tuple[list[GlossaryEntry], list[Keyword]]:
    """The tie-breaks and terms that a query finds, or all without one. One that finds nothing is refused."""
    if not query:
        return entries(lang, rules=rules), terms_of(rules)
    terms, named, similar = search(query, lang, rules)
    if not (named or similar or terms):
        raise refusal("error.code_unknown", code=query)
    return named or similar, terms
