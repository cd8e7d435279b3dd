"""Any result of the library as JSON, as text or as a file, just as the command gives it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple, cast

from tiewise.analysis.audit.check import Audit
from tiewise.analysis.boards import BoardTable
from tiewise.analysis.calc import Calculation
from tiewise.analysis.combined.clubs import ClubTable
from tiewise.analysis.combined.sections import short_names
from tiewise.analysis.combined.series import Series
from tiewise.analysis.explain import Explanation
from tiewise.analysis.prizes.prize_list import PrizeList
from tiewise.analysis.standings import Standings
from tiewise.analysis.whatif.answer import WhatIf
from tiewise.analysis.whatif.contenders import Contenders
from tiewise.model import arguments
from tiewise.render.audit.data import audit_data
from tiewise.render.audit.document import audit_document
from tiewise.render.boards import boards_csv_rows, boards_data, boards_document, boards_printout
from tiewise.render.clubs import clubs_csv_rows, clubs_data, clubs_document, clubs_printout
from tiewise.render.explanation.calculation import calculation_document
from tiewise.render.explanation.data import calculation_data, explanation_data
from tiewise.render.explanation.document import explanation_document
from tiewise.render.media.blocks import Block, Section, Text, in_short
from tiewise.render.media.csv import csv_bytes, document_rows, joined_rows
from tiewise.render.media.formats import PLAIN_FORMATS, STANDINGS_FORMATS, TABLE_FORMATS, Format
from tiewise.render.media.json import SCHEMA, Data, json_bytes, json_text
from tiewise.render.media.terminal import Terminal
from tiewise.render.prizes.data import prizes_csv_rows, prizes_data
from tiewise.render.prizes.document import prizes_document, prizes_printout
from tiewise.render.series.data import series_csv_rows, series_data, series_sheets
from tiewise.render.series.document import series_document, series_page
from tiewise.render.standings.crosstable import Printout, crosstable_data, printout_document
from tiewise.render.standings.data import standings_data
from tiewise.render.standings.document import standings_document
from tiewise.render.standings.spreadsheet import standings_csv_rows, standings_sheets
from tiewise.render.whatif.contenders import contenders_data, contenders_document
from tiewise.render.whatif.data import whatif_data
from tiewise.render.whatif.document import whatif_document
from tiewise.wording import Message, known_language

Result = (
    Standings
    | Explanation
    | Calculation
    | Audit
    | WhatIf
    | Contenders
    | PrizeList
    | ClubTable
    | BoardTable
    | Series
)


Several = Sequence[Standings] | Sequence[Audit] | Sequence[PrizeList]
Sheets = Iterable[tuple[Text, Sequence[Block]]]


class _Paper(NamedTuple):
    """The forms of a result that is a table: its own page, its CSV, and the sheets of its workbook."""

    page: Callable[[Any], list[Block]]
    csv_rows: Callable[[Any], Iterable[Sequence[Text]]]
    sheets: Callable[[Any], Sheets]
    # Otherwise the page is one to publish.
    is_to_sign: bool = True


def _to_sign(
    name: str, printout: Callable[[Any], list[Block]], csv_rows: Callable[[Any], Iterable[Sequence[Text]]]
) -> _Paper:
    """A table that is signed, which is also the one sheet of its workbook."""
    return _Paper(printout, csv_rows, lambda result: [(Message(name), printout(result))])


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
            lambda standings: printout_document(Printout(standings, games=False)),
            standings_csv_rows,
            lambda standings: standings_sheets(standings).items(),
        ),
    ),
    Printout: _Forms(
        crosstable_data,
        printout_document,
        _to_sign("sheet.standings", printout_document, lambda each: document_rows(printout_document(each))),
    ),
    PrizeList: _Forms(
        prizes_data, prizes_document, _to_sign("sheet.prizes", prizes_printout, prizes_csv_rows)
    ),
    ClubTable: _Forms(clubs_data, clubs_document, _to_sign("sheet.clubs", clubs_printout, clubs_csv_rows)),
    BoardTable: _Forms(
        boards_data, boards_document, _to_sign("sheet.boards", boards_printout, boards_csv_rows)
    ),
    Series: _Forms(
        series_data, series_document, _Paper(series_page, series_csv_rows, series_sheets, is_to_sign=False)
    ),
    Explanation: _Forms(explanation_data, explanation_document),
    Calculation: _Forms(calculation_data, calculation_document),
    Audit: _Forms(audit_data, audit_document),
    WhatIf: _Forms(whatif_data, whatif_document),
    Contenders: _Forms(contenders_data, contenders_document),
}


def to_json(
    result: Result | Several, lang: str = "en", *, crosstable: bool = False, birth_years: bool = False
) -> str:
    """Put any result into the JSON that the command prints. The keys are the same in every language.

    Args:
        result: What `rank` or another of the functions returned. A list of standings, audits or prize lists
            is given as the sections of one event.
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


def data_of(result: Result | Several, *, crosstable: bool = False, birth_years: bool = False) -> Data:
    """Any result as the data of its JSON, with the messages not yet in a language."""
    each = [_forms_of(shown).data(shown) for shown in _shown(result, crosstable, birth_years)]
    return {"schema": SCHEMA, "sections": each} if isinstance(result, list | tuple) else each[0]


def to_text(
    result: Result | Several,
    lang: str = "en",
    *,
    width: int = 80,
    full: bool = False,
    crosstable: bool = False,
    birth_years: bool = False,
) -> str:
    """Put any result into the words and tables that the command prints.

    Args:
        result: What `rank` or another of the functions returned. A list of standings, audits or prize lists
            is given as the sections of one event.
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
    return terminal.text(_document(_shown(result, crosstable, birth_years), full))


def to_bytes(
    result: Result | Several,
    format: str,
    lang: str = "en",
    *,
    full: bool = False,
    crosstable: bool = False,
    birth_years: bool = False,
) -> bytes:
    """Put any result into the content of the file that the command writes.

    Args:
        result: What `rank` or another of the functions returned. A list of standings, audits or prize lists
            is given as the sections of one event.
        format: `"text"` or `"json"`. Standings, prizes, clubs, boards and a series also have `"csv"`,
            `"xlsx"` and `"html"`, and standings `"trf"`.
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
    paper = _forms_of(shown[0]).paper
    allowed = TABLE_FORMATS if paper else PLAIN_FORMATS
    chosen = arguments.one_of(
        "format", format, STANDINGS_FORMATS if isinstance(result, Standings) else allowed
    )
    if chosen is Format.JSON:
        return json_bytes(data_of(result, crosstable=crosstable, birth_years=birth_years), lang)
    if chosen is Format.TRF and isinstance(result, Standings):
        from tiewise.render.trf.export import standings_trf

        return standings_trf(result).content
    if chosen is Format.TEXT or paper is None:
        return Terminal(lang).text(_document(shown, full)).encode()
    if chosen is Format.CSV:
        return csv_bytes(
            csv_rows_of(result, crosstable=crosstable, birth_years=birth_years), lang, for_excel=True
        )
    if chosen is Format.HTML:
        from tiewise.render.media.html import printed_page, published_page

        pages = list(map(paper.page, shown))
        return (printed_page(pages, lang) if paper.is_to_sign else published_page(pages[0], lang)).encode()
    from tiewise.render.media.xlsx import workbook_bytes

    if isinstance(result, list | tuple):
        return workbook_bytes(zip(_names_of(shown), map(paper.page, shown), strict=True), lang)
    return workbook_bytes(paper.sheets(shown[0]), lang)


def csv_rows_of(
    result: Result | Several, *, crosstable: bool = False, birth_years: bool = False
) -> Iterable[Sequence[Text]]:
    """The rows of a table's CSV. Several sections share their headings, but for tables to sign."""
    shown = _shown(result, crosstable, birth_years)
    paper = _forms_of(shown[0]).paper
    assert paper is not None
    tables = list(map(paper.csv_rows, shown))
    if isinstance(result, list | tuple) and not isinstance(shown[0], Printout):
        return joined_rows(zip(_names_of(shown), tables, strict=True))
    return chain.from_iterable(tables)


def _names_of(sections: Sequence[Any]) -> Sequence[Text]:
    return short_names([each if isinstance(each, Standings) else each.standings for each in sections])


def _document(shown: Sequence[Result | Printout], full: bool) -> list[Block]:
    documents = [_forms_of(each).document(each) for each in shown]
    if isinstance(shown[0], Audit) and shown[1:]:
        # An audit starts with its verdict, and not with its event.
        documents = [[Section(name, own)] for name, own in zip(_names_of(shown), documents, strict=True)]
    whole = [block for document in documents for block in document]
    return whole if full else in_short(whole)


def _forms_of(shown: Result | Printout) -> _Forms:
    return next(forms for kind, forms in _FORMS.items() if isinstance(shown, kind))


def _shown(result: Result | Several, crosstable: bool, birth_years: bool) -> Sequence[Result | Printout]:
    """What is to be shown of each section: its result, or the table to sign that the options ask for."""
    results = list(result) if isinstance(result, list | tuple) else [result]
    if crosstable or birth_years:
        sections = [arguments.instance("result", each, Standings) for each in results or [result]]
        return [Printout(each, games=bool(crosstable), birth_years=bool(birth_years)) for each in sections]
    kinds = [kind for kind in _FORMS if kind is not Printout]
    allowed = (Standings, Audit, PrizeList) if isinstance(result, list | tuple) else kinds
    if not (results and any(all(isinstance(each, kind) for each in results) for kind in allowed)):
        choices = [kind.__name__ for kind in kinds]
        raise arguments.unexpected("result", result, Message("expected.one_of", choices=choices))
    return cast("list[Result]", results)
