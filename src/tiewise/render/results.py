"""Any result of the library as JSON, as text or as a file, just as the command gives it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from tiewise.analysis.audit.check import Audit
from tiewise.analysis.calc import Calculation
from tiewise.analysis.clubs import ClubTable
from tiewise.analysis.explain import Explanation
from tiewise.analysis.prizes.answer import PrizeList
from tiewise.analysis.standings import Standings
from tiewise.analysis.whatif.answer import WhatIf
from tiewise.model import arguments
from tiewise.render import clubs, data, prizes, spreadsheets
from tiewise.render.audit import audit_document
from tiewise.render.calculation import calculation_document
from tiewise.render.crosstable import Printout, printout_document, printout_text
from tiewise.render.document import Block, Text
from tiewise.render.explanation import explanation_document
from tiewise.render.formats import PLAIN_FORMATS, STANDINGS_FORMATS, TABLE_FORMATS, Format
from tiewise.render.standings import standings_document
from tiewise.render.terminal import Terminal
from tiewise.render.whatif import whatif_document
from tiewise.render.whatif_data import whatif_data
from tiewise.wording import Message, known_language

Result = Standings | Explanation | Calculation | Audit | WhatIf | PrizeList | ClubTable


class _Paper(NamedTuple):
    """The forms of a result that is a table to be signed."""

    sheet_name: str
    printout: Callable[[Any], list[Block]]
    csv_rows: Callable[[Any], Iterable[Sequence[Text]]]


class _Forms(NamedTuple):
    data: Callable[[Any], data.Data]
    document: Callable[[Any], list[Block]]
    paper: _Paper | None = None


_FORMS = {
    Standings: _Forms(
        data.standings_data,
        standings_document,
        _Paper(
            "sheet.standings",
            lambda standings: printout_document(Printout(standings, games=False)),
            spreadsheets.standings_csv_rows,
        ),
    ),
    Printout: _Forms(
        data.crosstable_data,
        printout_text,
        _Paper(
            "sheet.standings",
            printout_document,
            lambda each: spreadsheets.document_rows(printout_document(each)),
        ),
    ),
    PrizeList: _Forms(
        prizes.prizes_data,
        prizes.prizes_document,
        _Paper("sheet.prizes", prizes.prizes_printout, prizes.prizes_csv_rows),
    ),
    ClubTable: _Forms(
        clubs.clubs_data,
        clubs.clubs_document,
        _Paper("sheet.clubs", clubs.clubs_printout, clubs.clubs_csv_rows),
    ),
    Explanation: _Forms(data.explanation_data, explanation_document),
    Calculation: _Forms(data.calculation_data, calculation_document),
    Audit: _Forms(data.audit_data, audit_document),
    WhatIf: _Forms(whatif_data, whatif_document),
}


def to_json(result: Result, lang: str = "en", *, crosstable: bool = False, birth_years: bool = False) -> str:
    """The keys are the same in every language; `lang` is that of the messages."""
    return data.json_text(
        data_of(result, crosstable=crosstable, birth_years=birth_years), known_language(lang)
    )


def data_of(result: Result, *, crosstable: bool = False, birth_years: bool = False) -> data.Data:
    shown = _shown(result, crosstable, birth_years)
    return _FORMS[type(shown)].data(shown)


def to_text(
    result: Result, lang: str = "en", *, width: int = 80, crosstable: bool = False, birth_years: bool = False
) -> str:
    terminal = Terminal(known_language(lang), arguments.whole_number("width", width))
    shown = _shown(result, crosstable, birth_years)
    return terminal.text(_FORMS[type(shown)].document(shown))


def to_bytes(
    result: Result, format: str, lang: str = "en", *, crosstable: bool = False, birth_years: bool = False
) -> bytes:
    """The content of the file that the command writes in this format."""
    shown, lang = _shown(result, crosstable, birth_years), known_language(lang)
    forms = _FORMS[type(shown)]
    allowed = TABLE_FORMATS if forms.paper else PLAIN_FORMATS
    chosen = arguments.one_of(
        "format", format, STANDINGS_FORMATS if isinstance(result, Standings) else allowed
    )
    if chosen is Format.JSON:
        return data.json_bytes(forms.data(shown), lang)
    if chosen is Format.TRF and isinstance(result, Standings):
        from tiewise.render.trf.export import standings_trf

        return standings_trf(result).content
    if chosen is Format.TEXT or forms.paper is None:
        return Terminal(lang).text(forms.document(shown)).encode()
    if chosen is Format.CSV:
        return spreadsheets.csv_bytes(forms.paper.csv_rows(shown), lang, for_excel=True)
    if chosen is Format.HTML:
        from tiewise.render.html import printed_page

        return printed_page(forms.paper.printout(shown), lang).encode()
    from tiewise.render.workbook import workbook_bytes

    if isinstance(shown, Standings):
        return workbook_bytes(spreadsheets.standings_sheets(shown), lang)
    return workbook_bytes({Message(forms.paper.sheet_name): forms.paper.printout(shown)}, lang)


def _shown(result: Result, crosstable: bool, birth_years: bool) -> Result | Printout:
    if crosstable or birth_years:
        standings = arguments.instance("result", result, Standings)
        return Printout(standings, games=bool(crosstable), birth_years=bool(birth_years))
    if type(result) not in _FORMS:
        kinds = [kind.__name__ for kind in _FORMS if kind is not Printout]
        raise arguments.unexpected("result", result, Message("expected.one_of", choices=kinds))
    return result
