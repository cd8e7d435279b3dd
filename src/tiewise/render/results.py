"""Any result of the library as JSON, as text or as a file, just as the command gives it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from tiewise.analysis.audit.check import Audit
from tiewise.analysis.calc import Calculation
from tiewise.analysis.clubs import ClubTable
from tiewise.analysis.explain import Explanation
from tiewise.analysis.prizes.prize_list import PrizeList
from tiewise.analysis.standings import Standings
from tiewise.analysis.whatif.answer import WhatIf
from tiewise.analysis.whatif.contenders import Contenders
from tiewise.model import arguments
from tiewise.render.audit.data import audit_data
from tiewise.render.audit.document import audit_document
from tiewise.render.clubs import clubs_csv_rows, clubs_data, clubs_document, clubs_printout
from tiewise.render.explanation.calculation import calculation_document
from tiewise.render.explanation.data import calculation_data, explanation_data
from tiewise.render.explanation.document import explanation_document
from tiewise.render.media.blocks import Block, Text, in_short
from tiewise.render.media.csv import csv_bytes, document_rows
from tiewise.render.media.formats import PLAIN_FORMATS, STANDINGS_FORMATS, TABLE_FORMATS, Format
from tiewise.render.media.json import Data, json_bytes, json_text
from tiewise.render.media.terminal import Terminal
from tiewise.render.prizes.data import prizes_csv_rows, prizes_data
from tiewise.render.prizes.document import prizes_document, prizes_printout
from tiewise.render.standings.crosstable import Printout, crosstable_data, printout_document
from tiewise.render.standings.data import standings_data
from tiewise.render.standings.document import standings_document
from tiewise.render.standings.heading import top_blocks
from tiewise.render.standings.spreadsheet import standings_csv_rows, standings_sheets
from tiewise.render.whatif.contenders import contenders_data, contenders_document
from tiewise.render.whatif.data import whatif_data
from tiewise.render.whatif.document import whatif_document
from tiewise.wording import Message, known_language

Result = Standings | Explanation | Calculation | Audit | WhatIf | Contenders | PrizeList | ClubTable


class _Paper(NamedTuple):
    """The forms of a result that is a table to be signed."""

    sheet_name: str
    printout: Callable[[Any], list[Block]]
    csv_rows: Callable[[Any], Iterable[Sequence[Text]]]


class _Forms(NamedTuple):
    """The functions that give one kind of result as JSON data, as blocks, and as a paper if it has one."""

    data: Callable[[Any], Data]
    document: Callable[[Any], list[Block]]
    paper: _Paper | None = None


_FORMS = {
    Standings: _Forms(
        standings_data,
        standings_document,
        _Paper(
            "sheet.standings",
            lambda standings: printout_document(Printout(standings, games=False)),
            standings_csv_rows,
        ),
    ),
    Printout: _Forms(
        crosstable_data,
        printout_document,
        _Paper(
            "sheet.standings",
            printout_document,
            lambda each: document_rows(printout_document(each)),
        ),
    ),
    PrizeList: _Forms(
        prizes_data,
        prizes_document,
        _Paper("sheet.prizes", prizes_printout, prizes_csv_rows),
    ),
    ClubTable: _Forms(
        clubs_data,
        clubs_document,
        _Paper("sheet.clubs", clubs_printout, clubs_csv_rows),
    ),
    Explanation: _Forms(explanation_data, explanation_document),
    Calculation: _Forms(calculation_data, calculation_document),
    Audit: _Forms(audit_data, lambda audit: [*top_blocks(audit.due), *audit_document(audit)]),
    WhatIf: _Forms(whatif_data, whatif_document),
    Contenders: _Forms(contenders_data, contenders_document),
}


def to_json(result: Result, lang: str = "en", *, crosstable: bool = False, birth_years: bool = False) -> str:
    """Put any result into the JSON that the command prints. The keys are the same in every language.

    Args:
        result: What `rank`, `explain`, `calc`, `audit`, `whatif`, `contenders`, `prizes` or `clubs`
            returned.
        lang: The language of the messages: `"en"` or `"ru"`.
        crosstable: For standings: add everybody's games.
        birth_years: For standings: add the years of birth.

    Returns:
        One line of JSON.

    Raises:
        TiewiseError: The result is none of those, an option is for standings alone, or the language
            is unknown.

    Example:
        >>> import json
        >>> standings = tiewise.rank(tiewise.read("examples/riverside.trf"))
        >>> json.loads(tiewise.to_json(standings))["standings"][4]["name"]
        'Orlova, Vera'
    """
    return json_text(data_of(result, crosstable=crosstable, birth_years=birth_years), known_language(lang))


def data_of(result: Result, *, crosstable: bool = False, birth_years: bool = False) -> Data:
    """Any result as the data of its JSON, with the messages not yet in a language."""
    shown = _shown(result, crosstable, birth_years)
    return _forms_of(shown).data(shown)


def to_text(
    result: Result,
    lang: str = "en",
    *,
    width: int = 80,
    full: bool = False,
    crosstable: bool = False,
    birth_years: bool = False,
) -> str:
    """Put any result into the words and tables that the command prints.

    Args:
        result: What `rank`, `explain`, `calc`, `audit`, `whatif`, `contenders`, `prizes` or `clubs`
            returned.
        lang: `"en"` or `"ru"`.
        width: The length of a line, in characters.
        full: Give all the text, and not only the answer.
        crosstable: For standings: give the table to sign, with everybody's games.
        birth_years: For standings: give the table to sign, with the years of birth.

    Returns:
        Plain text.

    Raises:
        TiewiseError: The result is none of those, an option is for standings alone, or the language
            is unknown.

    Example:
        >>> why = tiewise.explain(tiewise.read("examples/riverside.trf"), "Orlova")
        >>> tiewise.to_text(why)[:39]
        'Orlova Vera is in place 5 with 3 points'
    """
    terminal = Terminal(known_language(lang), arguments.whole_number("width", width))
    shown = _shown(result, crosstable, birth_years)
    return terminal.text(_document(shown, full))


def to_bytes(
    result: Result,
    format: str,
    lang: str = "en",
    *,
    full: bool = False,
    crosstable: bool = False,
    birth_years: bool = False,
) -> bytes:
    """Put any result into the content of the file that the command writes.

    Args:
        result: What `rank`, `explain`, `calc`, `audit`, `whatif`, `contenders`, `prizes` or `clubs`
            returned.
        format: `"text"` or `"json"`. Standings, prizes and clubs also have `"csv"`, `"xlsx"` and `"html"`,
            and standings `"trf"`.
        lang: `"en"` or `"ru"`.
        full: For text: give all of it, and not only the answer. The other formats are always whole.
        crosstable: For standings: give the table to sign, with everybody's games.
        birth_years: For standings: give the table to sign, with the years of birth.

    Returns:
        The bytes of the file.

    Raises:
        TiewiseError: The result does not have that format, or the language is unknown.

    Example:
        >>> standings = tiewise.rank(tiewise.read("examples/riverside.trf"), tiebreaks="BH")
        >>> tiewise.to_bytes(standings, "csv").splitlines()[0]
        b'place,last_place,number,name,points,BH,decided_by'
    """
    shown, lang = _shown(result, crosstable, birth_years), known_language(lang)
    forms = _forms_of(shown)
    allowed = TABLE_FORMATS if forms.paper else PLAIN_FORMATS
    chosen = arguments.one_of(
        "format", format, STANDINGS_FORMATS if isinstance(result, Standings) else allowed
    )
    if chosen is Format.JSON:
        return json_bytes(forms.data(shown), lang)
    if chosen is Format.TRF and isinstance(result, Standings):
        from tiewise.render.trf.export import standings_trf

        return standings_trf(result).content
    if chosen is Format.TEXT or forms.paper is None:
        return Terminal(lang).text(_document(shown, full)).encode()
    if chosen is Format.CSV:
        return csv_bytes(forms.paper.csv_rows(shown), lang, for_excel=True)
    if chosen is Format.HTML:
        from tiewise.render.media.html import printed_page

        return printed_page(forms.paper.printout(shown), lang).encode()
    from tiewise.render.media.xlsx import workbook_bytes

    if isinstance(shown, Standings):
        return workbook_bytes(standings_sheets(shown), lang)
    return workbook_bytes({Message(forms.paper.sheet_name): forms.paper.printout(shown)}, lang)


def _document(shown: Result | Printout, full: bool) -> list[Block]:
    document = _forms_of(shown).document(shown)
    return document if full else in_short(document)


def _forms_of(shown: Result | Printout) -> _Forms:
    return next(forms for kind, forms in _FORMS.items() if isinstance(shown, kind))


def _shown(result: Result, crosstable: bool, birth_years: bool) -> Result | Printout:
    """What is to be shown: the result, or the table to sign that the options ask for."""
    if crosstable or birth_years:
        standings = arguments.instance("result", result, Standings)
        return Printout(standings, games=bool(crosstable), birth_years=bool(birth_years))
    if not isinstance(result, tuple(_FORMS)):
        kinds = [kind.__name__ for kind in _FORMS if kind is not Printout]
        raise arguments.unexpected("result", result, Message("expected.one_of", choices=kinds))
    return result
