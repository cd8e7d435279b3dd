"""Reads a tie-break list, however it is written."""

from __future__ import annotations

from collections.abc import Sequence

from tiewise.model import limits
from tiewise.model.errors import TiewiseError
from tiewise.rules.codes import looks_like_code, parse_code
from tiewise.rules.parsed import ListContext, ParsedList, refuse_all
from tiewise.rules.registry import home_of, is_foreign
from tiewise.rules.rule_set import RuleSet
from tiewise.rules.tiebreak import TieBreak


def parse_list(
    written: str | Sequence[str], rule_set: RuleSet, context: ListContext | None = None
) -> ParsedList:
    """Read a list in codes or in words. The rule set decides what a word such as "cumulative" means.

    With an event's `context` the list may stand within prose. Without one the text has to be names alone,
    as a column's heading is.
    """
    text = written if isinstance(written, str) else ",".join(written)
    limits.LIST_CHARACTERS.check(len(text))
    if is_codes(text):
        parsed = _parse_codes(text.replace(",", " ").split())
    else:
        from tiewise.rules.words import parse_words

        parsed = parse_words(text, rule_set, context)
    limits.LIST_LENGTH.check(len(parsed.tiebreaks))
    return parsed


def is_codes(text: str) -> bool:
    """Whether a list has no words in it."""
    return ";" not in text and all(map(looks_like_code, text.replace(",", " ").split()))


def _parse_codes(codes: Sequence[str]) -> ParsedList:
    limits.LIST_LENGTH.check(len(codes))
    tiebreaks, errors = [], []
    for code in codes:
        try:
            tiebreaks.append(parse_code(code))
        except TiewiseError as error:
            errors.append(error)
    refuse_all(errors)
    return ParsedList(tiebreaks, [])


def implied_rule_set(tiebreaks: Sequence[TieBreak], assumed: RuleSet) -> RuleSet:
    """Another rulebook's rule set, if the list has a code of that book's own and none that it lacks."""
    foreign = next((tiebreak for tiebreak in tiebreaks if is_foreign(tiebreak.name, assumed)), None)
    if foreign is None:
        return assumed
    home = home_of(foreign.name, assumed)
    return assumed if any(is_foreign(tiebreak.name, home) for tiebreak in tiebreaks) else home
