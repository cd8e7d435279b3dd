"""Finds which column prints which entry of a stated list. A position alone never shows that.

A caption that names a tie-break outranks the list. Under any other, a column is an entry's if that gives
most of its values. An entry with no values to compare, such as direct encounter, goes by its position, and
only where the other columns show that the table prints the list in order.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from tiewise.analysis.fit.candidates import editions_of
from tiewise.analysis.fit.claims import Claim, Expectations, claim_of
from tiewise.analysis.fit.matching import BITS_TO_NAME, bits_of_agreement, tolerated_misses, value_misses
from tiewise.model.errors import TiewiseError
from tiewise.model.source import PublishedColumn
from tiewise.rules.applicability import lack
from tiewise.rules.field import Field
from tiewise.rules.tiebreak import TieBreak


def listed_by_column(
    field: Field, columns: Sequence[PublishedColumn], expectations: Expectations
) -> list[TieBreak | None]:
    """The entry of the list that each column prints, or None where the list adds nothing to its caption."""
    listed = expectations.listed
    captions = [claim_of(field, column, expectations, None) for column in columns]
    in_position = listed if len(listed) == len(columns) else [None] * len(columns)
    named = {caption.stated.code for caption in captions if caption.stated}
    unnamed = [entry for entry in listed if entry.code not in named]

    found: list[TieBreak | None] = []
    for caption, beside in zip(captions, in_position, strict=True):
        if caption.stated:
            # The list may give the tie-break that the caption names an edition of its own.
            found.append(
                next((each for each in listed if each.code == caption.stated.code and each.rules), None)
            )
        else:
            found.append(_by_values(field, caption, [each for each in unnamed if each not in found], beside))

    printed = [entry or caption.stated for entry, caption in zip(found, captions, strict=True)]
    if _is_in_order(printed, in_position):
        for at, (caption, beside) in enumerate(zip(captions, in_position, strict=True)):
            if beside and not printed[at] and not _has_values(field, beside) and _may_print(caption, beside):
                found[at] = beside
    return found


def _by_values(
    field: Field, caption: Claim, entries: Sequence[TieBreak], beside: TieBreak | None
) -> TieBreak | None:
    """The entry that gives most of a column's values. `beside` is the one in the column's position."""
    values = caption.column.values
    misses_by_entry = {}
    for entry in sorted(entries, key=lambda each: each != beside):
        if not (_may_print(caption, entry) and _has_values(field, entry)):
            continue
        with suppress(TiewiseError):  # SSSC has no divisor in a very short event
            misses = _fewest_misses(field, caption, entry)
            is_near = entry == beside and len(misses) <= tolerated_misses(len(values))
            if 2 * len(misses) < len(values) and (
                is_near or bits_of_agreement(values, misses) >= BITS_TO_NAME
            ):
                misses_by_entry[entry] = len(misses)
    return min(misses_by_entry, key=misses_by_entry.__getitem__, default=None)


def _fewest_misses(field: Field, caption: Claim, entry: TieBreak) -> list[int]:
    """Those whose values the entry does not give, under the edition that comes nearest."""
    column = caption.column
    editions = editions_of(field, entry, caption.rules)
    return min((value_misses(field, each, column, column.values) or [] for each in editions), key=len)


def _may_print(caption: Claim, entry: TieBreak) -> bool:
    """Whether a caption that hides its options, or names nothing, leaves room for this entry."""
    if caption.column.is_the_programs_own:
        return False
    return not caption.codes or caption.names(entry)


def _has_values(field: Field, entry: TieBreak) -> bool:
    return not entry.orders_groups and not lack(field.event, field.rules, entry)


def _is_in_order(printed: Sequence[TieBreak | None], in_position: Sequence[TieBreak | None]) -> bool:
    """Whether some column is known to print an entry, and every such column is in its entry's position."""
    known = [(entry, beside) for entry, beside in zip(printed, in_position, strict=True) if entry]
    return bool(known) and all(beside and entry.code == beside.code for entry, beside in known)
