"""Invented pages, workbooks and PGN files in the shapes that real ones have."""

import io
from html import escape

import xlsxwriter


def page(rows, heading="Starting rank crosstable", *, legend=()):
    """With the stray markup, entities and menu table of a Chess-Results page."""

    def cells(row):
        return "".join(
            f"<td Class=CRc & colsp &>{escape(str(cell)).replace('½', '&frac12;')}</td>" for cell in row
        )

    body = "".join(f'<tr class="CRg{1 + at % 2}">{cells(row)}</tr>' for at, row in enumerate(rows))
    return (
        '<!DOCTYPE html><html><body><form action="./tnr1234.aspx?lan=1"><h2>Harbour\n Open</h2>'
        f"<table><tr><td><table></table></td></tr></table><h2>{heading}</h2>"
        f'<table class="CRs1">{body}</table>'
        f'<p class="CR">Annotation:<br>{"<br>".join(legend)}</p></form></body></html>'
    )


def rows_of(text):
    return [line.split(";") for line in text.strip().splitlines()]


def workbook(rows):
    """Whatever looks like a number is stored as one, so that the bye -0 becomes 0."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"strings_to_numbers": True, "strings_to_formulas": False}) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, row)
    return data.getvalue()


def pgn(*games):
    """Each game is (round, white, black, result), with further tags in a dict."""
    sections = []
    for round_tag, white, black, result, *more in games:
        tags = {"Event": "Harbour Open", "Round": round_tag, "White": white, "Black": black, "Result": result}
        lines = [f'[{name} "{value}"]' for name, value in (tags | dict(*more)).items()]
        sections.append("\n".join([*lines, "", "1. e4 {[%clk 1:30:00]} e5 *", ""]))
    return "\n".join(sections)


PLAYERS_CARD = """Player info
Name\tAlder, Ann
Points\t2,5

Rd.\tBo.\tSNo\t\tName\tRtg\tFED\tPts.\tRes.
1\t1\t2\t\tBirch, Ben\t1700\tENG\t3\tw 0
2\t3\t5\t\tCedar, Cy\t1500\tENG\t1,5\ts 1
3\t4\t-1\t\tbye\t-\t\t-\t- 1
4\t2\t4\t\tDale, Di\t1600\tENG\t2\tw ½
"""
