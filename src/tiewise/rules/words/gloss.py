"""Checks the words that explain an entry, its gloss: they agree with it, qualify it, or contradict it.

A gloss stands in brackets, after a colon or a dash, or in a later sentence. It is never a second entry.
"""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tiewise.model.choices import Switch
from tiewise.model.errors import TiewiseError
from tiewise.rules.codes import looks_like_code, parse_code
from tiewise.rules.modifiers import Option
from tiewise.rules.words.phrase import (
    ParsedPhrase,
    PhraseError,
    UnreadWords,
    counts_in,
    parse_phrase,
    read_unplayed_games,
)
from tiewise.rules.words.vocabulary import WORDS, compiled, has, spelled, struck_out
from tiewise.wording import Message


class _GlossWords(NamedTuple):
    """What a tie-break's definition has to speak of, and which telling words it may have beside those."""

    must: tuple[str, ...]
    may: tuple[str, ...] = ()


_NUMBER = r"\d+"
_CUTS = (WORDS.without, WORDS.dropped, WORDS.best, WORDS.worst, WORDS.cut, WORDS.median)
_NOT_PLAYED = (WORDS.unplayed, WORDS.forfeits, WORDS.byes)
_OF_RESULTS = (WORDS.beaten, WORDS.wins, _NUMBER)
_OF_OPPONENTS = _GlossWords((WORDS.opponents,), (WORDS.buchholz, WORDS.solkoff, WORDS.own))
# The US rules say themselves how unplayed games count, and a definition often repeats that.
_US_DETAILS = (
    *_NOT_PLAYED,
    *_OF_RESULTS,
    WORDS.modified_median,
    WORDS.restricting,
    WORDS.negation,
    WORDS.solkoff,
)
_US_MEDIAN = _GlossWords((f"{WORDS.opponents}|{WORDS.solkoff}",), (*_US_DETAILS, *_CUTS))
_RUNNING = _GlossWords(
    (f"{WORDS.each_round}|{WORDS.progressive}",),
    (WORDS.own, WORDS.progressive, WORDS.us_cumulative, *_OF_RESULTS),
)
_MUTUAL = _GlossWords((WORDS.each_other,), (WORDS.encounter, *_OF_RESULTS))
_SCALE = _GlossWords((f"{WORDS.beaten}|{WORDS.wins}|{WORDS.points}",), _OF_RESULTS)
_GLOSS_WORDS = {
    "BH": _OF_OPPONENTS,
    "SOLK": _GlossWords(
        (f"{WORDS.opponents}|{WORDS.median}",),
        (
            rf"(?:no|{WORDS.negation}|{WORDS.without})(?: \w+){{0,4}} {WORDS.dropped}(?: \w+){{0,4}}",
            *_US_DETAILS,
            WORDS.median,
            WORDS.buchholz,
        ),
    ),
    "MMED": _US_MEDIAN,
    "MED": _US_MEDIAN,
    "SB": _GlossWords((WORDS.beaten,), (WORDS.berger, WORDS.opponents, WORDS.own, *_OF_RESULTS)),
    "PS": _RUNNING,
    "CUM": _RUNNING._replace(may=(*_RUNNING.may, *_US_DETAILS)),
    "OCUM": _GlossWords((WORDS.opponents,), (WORDS.progressive, WORDS.each_round, *_US_DETAILS)),
    "DE": _MUTUAL,
    "H2H": _MUTUAL,
    "KS": _GlossWords((WORDS.half,), (WORDS.koya, WORDS.opponents, WORDS.of_koya)),
    "ARO": _GlossWords((WORDS.rating,), (WORDS.average, WORDS.opponents)),
    "WIN": _GlossWords((WORDS.wins,)),
    "WON": _GlossWords((WORDS.wins,)),
    "BPG": _GlossWords((WORDS.black,), (WORDS.unplayed_as_white,)),
    "BWG": _GlossWords((WORDS.black, WORDS.wins)),
    "KASH": _SCALE,
    "PTS": _SCALE,
}
# Words that tell one tie-break from another, or change one. A gloss has only those of its own definition.
_TELLING = (
    *(*_CUTS, *_NOT_PLAYED, *_OF_RESULTS),
    *(WORDS.restricting, WORDS.negation, WORDS.part_of_event, WORDS.not_computed, WORDS.own),
    *(WORDS.buchholz, WORDS.berger, WORDS.koya, WORDS.encounter, WORDS.progressive, WORDS.solkoff),
    *(WORDS.kashdan, WORDS.rating, WORDS.performance, WORDS.average, WORDS.black, WORDS.opponents),
    *(WORDS.each_round, WORDS.fore, WORDS.sum_of_buchholz),
)
_ANY_TELLING = "|".join(_TELLING)
_HARMLESS = (WORDS.swiss, WORDS.round_robin, WORDS.tie, WORDS.prose, WORDS.filler, WORDS.more, WORDS.leads_to)


def with_gloss(entry: ParsedPhrase, gloss: str, *, is_a_sentence: bool = False) -> ParsedPhrase:
    """The entry as its gloss qualifies it. Refuses a gloss that says something else, or is not understood.

    A sentence of its own may speak of anything, as long as nothing in it bears on the entry.
    """
    whole = f"{entry.words} ({gloss})"
    words = spelled(gloss)
    is_an_acronym = re.fullmatch("[A-ZА-Я]{2,4}", gloss) and not (
        looks_like_code(gloss) or has(_ANY_TELLING, words)
    )
    if is_an_acronym or (is_a_sentence and has(WORDS.for_example, words)):
        return entry
    if _is_harmless(words) or _names_the_same(entry, gloss):
        return entry
    with suppress(TiewiseError):
        if not is_a_sentence and (qualified := parse_phrase(whole)).name in (entry.name, "WON", "BWG"):
            return qualified
    # «Средний Бухгольц» that leaves out the best and the worst is the median, and no mean.
    if entry.name == "AOB" and entry.caution_key and has(WORDS.best, words) and has(WORDS.worst, words):
        entry = replace(entry, code="BH", caution_key=None)
    unread, defined = UnreadWords(gloss), replace(entry)
    definition = _GLOSS_WORDS.get(entry.name, _GlossWords(("(?!)",)))
    is_defined = all(has(pattern, words) for pattern in definition.must)
    is_understood = _read_qualifiers(unread, defined) and not _asks_for_a_sum_of_buchholz(entry, words)
    unread.take_all(*definition.may, *definition.must)
    if not is_understood or unread.has(_ANY_TELLING) or not (is_defined or is_a_sentence):
        raise PhraseError(Message("error.words_gloss", words=entry.words, gloss=gloss), [entry.code])
    return defined if defined == entry else replace(defined, words=whole)


def is_a_reference(words: str) -> bool:
    """Whether words only say where the rule is to be found."""
    return has(WORDS.reference, words) and not struck_out(words, WORDS.reference, *_HARMLESS)


def _is_harmless(words: str) -> bool:
    """Whether a gloss says nothing of what is computed, or only where the rule is to be found."""
    if has(WORDS.reference, words):
        words = struck_out(words, WORDS.reference, r"\d+\w?|\w")
    return not struck_out(words, *_HARMLESS)


def _names_the_same(entry: ParsedPhrase, gloss: str) -> bool:
    """Whether a gloss is another name of the entry, as Solkoff is of Buchholz."""
    try:
        other = parse_phrase(gloss)
    except TiewiseError:
        return False
    if other.choices or other.rating or entry.lacks_a_count:
        return False
    codes = {entry.code, other.code}
    return len(codes) == 1 or codes == {"BH", "SOLK"} or entry.code == other.us_code


def _asks_for_a_sum_of_buchholz(entry: ParsedPhrase, words: str) -> bool:
    of_opponents = rf"{WORDS.sum_of_buchholz}|{WORDS.buchholz}(?: {WORDS.links}){{0,2}} {WORDS.opponents}"
    return entry.name == "BH" and has(of_opponents, words)


def _read_qualifiers(words: UnreadWords, entry: ParsedPhrase) -> bool:
    """Put a definition's cut and conditions into the entry. False if its cut is not the name's."""
    tiebreak = parse_code(entry.code)
    if tiebreak.orders_groups and words.take(WORDS.only_if_all_met):
        entry.choices = {**entry.choices, Switch.ENCOUNTER_ONLY_IF_ALL_MET.value: True}
    entry.code += read_unplayed_games(words, tiebreak.rule, entry)
    if Option.CUT not in tiebreak.rule.options:
        return True
    if tiebreak.modifiers.cut.low:
        words.take_all(rf"(?:{WORDS.cut}|{WORDS.median}) ?\d?(?= |$)(?! {WORDS.worst})")
    if not (words.has(f"{WORDS.without}|{WORDS.dropped}") and words.has(WORDS.worst)):
        return True
    end = f"(?:{WORDS.worst}|{WORDS.best})"
    ends = " ".join(found[0] for found in compiled(rf"(?:\w+ )?{end}(?: \w+)?").finditer(words.left))
    counts = counts_in(ends) or ({1} if words.has(WORDS.best) or has(WORDS.one_worst, ends) else set())
    cut = f"/{'M' if words.has(WORDS.best) else 'C'}{min(counts, default=1)}"
    words.take_all(rf"(?:\d )?{end}(?: \d)?", WORDS.without, WORDS.dropped)
    if len(counts) != 1 or has(WORDS.uncut, struck_out(spelled(entry.words), WORDS.total)):
        return False
    if tiebreak.modifiers.cut.low and not entry.lacks_a_count:
        return cut in entry.code
    entry.code = tiebreak.code.partition("/")[0] + cut + ("/P" if tiebreak.modifiers.forfeits else "")
    entry.lacks_a_count, entry.caution_key = False, None
    return cut.startswith("/M") or not tiebreak.modifiers.cut.high
