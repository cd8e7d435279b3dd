"""Finds a list that gives the published places, for a source that prints no tie-break values."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise
from math import lgamma, log

from tiewise.analysis.fit.candidates import codes_for, editions_at_hand
from tiewise.model.editions import Rules
from tiewise.model.errors import TiewiseError
from tiewise.rules.field import Field
from tiewise.rules.groups import Group
from tiewise.rules.ranking import split_group
from tiewise.rules.registry import ARTICLE_16
from tiewise.rules.tiebreak import POINTS, TieBreak

# In bits: chance would agree as well once in a million tries, or, for a later tie-break, in a thousand.
_FIRST_EVIDENCE, _LATER_EVIDENCE = 20, 10


def fit_order(field: Field, places: Mapping[int, int]) -> tuple[list[TieBreak], Rules] | None:
    by_points = _split(field, POINTS, [sorted(places)], places)
    if by_points is None:
        return None
    # Start numbers mostly follow ratings, and an order by start number is no tie-break.
    codes = [code for code in codes_for(field) if code.name != "RTNG"]
    best, most = None, 0.0
    for rules in editions_at_hand(field.rules):
        for start in ([], [TieBreak("DE")]):
            found, evidence = _extend(field.under(rules), start, codes, by_points[0], places)
            if evidence > most and (rules == field.rules or any(code.name in ARTICLE_16 for code in found)):
                best, most = (found, rules), evidence
    return best


def _extend(
    field: Field, start: list[TieBreak], codes: list[TieBreak], groups: list[Group], places: Mapping[int, int]
) -> tuple[list[TieBreak], float]:
    found, evidence = list(start), 0.0
    for tiebreak in start:
        split = _split(field, tiebreak, groups, places)
        if split is None or not split[1]:
            return [], 0
        groups = split[0]
    while groups:
        splits = {code: split for code in codes if (split := _split(field, code, groups, places))}
        code = max(splits, key=lambda code: splits[code][1], default=None)
        if code is None or splits[code][1] < (_LATER_EVIDENCE if evidence else _FIRST_EVIDENCE):
            break
        found.append(code)
        groups, evidence = splits[code][0], evidence + splits[code][1]
    return found, evidence


def _split(
    field: Field, tiebreak: TieBreak, groups: list[Group], places: Mapping[int, int]
) -> tuple[list[Group], float] | None:
    """The groups left tied and the evidence in bits, or None if the published order goes against it."""
    tied, evidence = [], 0.0
    for group in sorted(groups, key=len):
        try:
            parts = split_group(field, tiebreak, group)
        except TiewiseError:
            return None
        if any(
            max(map(places.__getitem__, up)) >= min(map(places.__getitem__, down))
            for up, down in pairwise(parts)
        ):
            return None
        evidence += (lgamma(len(group) + 1) - sum(lgamma(len(part) + 1) for part in parts)) / log(2)
        tied += [part for part in parts if len(part) > 1]
    return tied, round(evidence, 6)
