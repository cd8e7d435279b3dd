"""Crosstables: a saved page, a workbook, a CSV file or a paste all become rows of cells."""

from __future__ import annotations

from collections.abc import Sequence

from tiewise.model.errors import refusal
from tiewise.model.tournament import Tournament
from tiewise.readers.tables.companions import page_kind, with_companion
from tiewise.readers.tables.crosstable import read_crosstable
from tiewise.readers.tables.layout import find_layout
from tiewise.readers.tables.sheets import sheet_of


def read_table(content: str | bytes, companions: Sequence[str | bytes]) -> Tournament:
    sheet = sheet_of(content)
    kind = page_kind(sheet)
    layout = None if kind in ("pairings", "card", "not_paired") else find_layout(sheet)
    if layout is None:
        raise refusal(f"error.page_{kind}")
    tournament = read_crosstable(sheet, layout)
    for companion in companions:
        tournament = with_companion(tournament, sheet_of(companion))
    return tournament
