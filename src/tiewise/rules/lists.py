"""Reads a tie-break list, however it is written."""

from __future__ import annotations

from collections.abc import Sequence

from tiewise.model import limits
from tiewise.model.errors import TiewiseError
from tiewise.rules.codes import looks_like_code, parse_code
from tiewise.rules.parsed import ParsedList, refuse_all
from tiewise.rules.registry import home_of, is_foreign
from tiewise.rules.rule_set import RuleSet
from tiewise.rules.tiebreak import TieBreak


def parse_list(written: str | Sequence[str], rule_set: RuleSet) -> ParsedList:
    """Read a list in codes or in words. The rule set decides what a word such as "cumulative" means."""
    text = written if isinstance(written, str) else ",".join(written)
    limits.LIST_CHARACTERS.check(len(text))
    codes = text.replace(",", " ").split()
    if ";" not in text and all(map(looks_like_code, codes)):
        parsed = _parse_codes(codes)
    else:
        from tiewise.rules.words import parse_words

        parsed = parse_words(text, rule_set)
    limits.LIST_LENGTH.check(len(parsed.tiebreaks))
    return parsed


def _parse_codes(codes: Sequence[str]) -> ParsedList:
    tiebreaks, errors = [], []
    for code in codes:
        try:
            tiebreaks.append(parse_code(code))
        except TiewiseError as error:
            errors.append(error)
    refuse_all(errors)
    return ParsedList(tiebreaks, [])


def implied_rule_set(
    tiebreaks: Sequence[TieBreak], assumed: RuleSet, written: str | Sequence[str] | None = None
) -> RuleSet:
    """Another rulebook's rule set, if the list has a code of that book's own and none that it lacks.

    Where the list is `written` in words, they are read again as that rule set means them.
    """
    foreign = next((tiebreak for tiebreak in tiebreaks if is_foreign(tiebreak.name, assumed)), None)
    if foreign is None:
        return assumed
    home = home_of(foreign.name, assumed)
    if written is not None:
        tiebreaks = parse_list(written, home).tiebreaks
    return assumed if any(is_foreign(tiebreak.name, home) for tiebreak in tiebreaks) else home
