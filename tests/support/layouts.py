"""Writes an invented event as each program, and each kind of typed table, would show it."""

import csv
import io
import zipfile
from functools import partial
from html import escape

import xlwt

from tests.support import pdfs
from tests.support.pages import page, workbook

_SCORES = {"1": "1", "=": "½", "0": "0", "+": "+", "-": "-"}
_BYE_SCORES = {"U": "1", "F": "1", "H": "½", "Z": "0"}


def chess_results(opponent, colour, code):
    return f"{opponent}{colour}{_SCORES[code]}" if opponent else f"-{_BYE_SCORES[code]}"


def russian(opponent, colour, code):
    return (
        f"{opponent}{'б' if colour == 'w' else 'ч'}{_SCORES[code].replace('½', '0,5')}" if opponent else code
    )


def swiss_chess(opponent, colour, code):
    if opponent:
        return f"{opponent}{colour.replace('b', 's')}{_SCORES[code]}"
    return {"U": "+", "F": "+", "H": "½", "Z": "-"}[code]


def papi(opponent, colour, code):
    if opponent:
        sign = {"1": "+", "=": "=", "0": "-", "+": ">", "-": "<"}[code]
        return f"{sign} {opponent}{'B' if colour == 'w' else 'N'}"
    return {"U": "EXE", "F": ">", "H": "=", "Z": ""}[code]


def swiss_perfect(opponent, _colour, code):
    if code == "Z":
        return ":"
    return f"{opponent}:{({'1': 'W', '=': 'D', '0': 'L', 'U': 'W', 'F': 'W', 'H': 'D'}).get(code, code)}"


def swisssys(opponent, _colour, code):
    if opponent:
        return f"{({'1': 'W', '=': 'D', '0': 'L', '+': 'X', '-': 'F'})[code]}{opponent}"
    return {"U": "B---", "F": "B---", "H": "H---", "Z": "U---"}[code]


def table(event, cell, number="No.", name="Name", rating="Rtg", round="{}.Rd", points="Pts."):
    rounds = range(1, len(event.rounds[1]) + 1)
    rows = [[number, name, rating, *map(round.format, rounds), points]]
    for player, games in event.rounds.items():
        cells = [cell(*game) for game in games]
        rows.append(
            [str(player), event.name(player), str(event.ratings[player]), *cells, f"{event.points(player):g}"]
        )
    return rows


def _parts(opponent, colour, code):
    return (f"{opponent}{colour}", _SCORES[code]) if opponent else ("", _BYE_SCORES[code])


def two_columns(event):
    header, *rows = table(event, _parts, round="Round {}")
    spread = [[*header[:3], *(cell for heading in header[3:-1] for cell in (heading, "")), header[-1]]]
    return spread + [[*row[:3], *(part for game in row[3:-1] for part in game), row[-1]] for row in rows]


def two_rows(event):
    header, *rows = table(event, _parts, round="{} тур")
    spread = [header]
    for row in rows:
        opponents, results = zip(*row[3:-1], strict=True)
        spread += [[*row[:3], *opponents, row[-1]], ["", "", "", *results, ""]]
    return spread


def grid(event):
    rows = [["№", "ФИО", "Рейтинг", *map(str, event.rounds), "Очки"]]
    for player, games in event.rounds.items():
        against = {opponent: _SCORES[code] for opponent, _, code in games if opponent}
        cells = [against.get(other, "X") for other in event.rounds]
        rows.append(
            [str(player), event.name(player), str(event.ratings[player]), *cells, f"{event.points(player):g}"]
        )
    return rows


def game_list(event):
    results = {"1": "1-0", "=": "½-½", "0": "0-1", "+": "+/-"}
    rows = [["Round", "White", "Black", "Result"]]
    for at in range(len(event.rounds[1])):
        for player, games in event.rounds.items():
            opponent, colour, code = games[at]
            if colour == "w":
                result = results.get(code) or ("-/+" if event.rounds[opponent][at][2] == "+" else "-/-")
                rows.append([str(at + 1), event.name(player), event.name(opponent), result])
            elif not opponent:
                rows.append([str(at + 1), event.name(player), "bye", _BYE_SCORES[code]])
    return rows


def vega_page(event, columns=None):
    def box(opponent, colour, code):
        if code == "Z":
            return ""
        score = _BYE_SCORES.get(code) or _SCORES[code].replace("+", "1").replace("-", "0")
        kind = "cf" if code in "+-UFH" else f"c{colour}"
        return f'<div class="res">{score}</div><div class="{kind}">{opponent or "BYE"}</div>'

    columns = columns or {}
    rounds = range(1, len(event.rounds[1]) + 1)
    rows = [["Pos", "Player", "Rtg", "Pts", *rounds, *columns]]
    for player, games in event.rounds.items():
        name = f'<span class="female"></span> {escape(event.name(player))}'
        values = [f"{float(values[player]):g}" for values in columns.values()]
        rows.append(
            [
                player,
                name,
                event.ratings[player],
                f"{event.points(player):.1f}",
                *(box(*game) for game in games),
                *values,
            ]
        )
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return (
        '<!doctype html><meta charset="utf-8"><h1>Harbour Open</h1><p>Harbour (AUS)</p>'
        "<p>03/04/2025 - 06/04/2025</p>"
        f"<h3>Cross Table at round {len(rounds)}</h3><table>{body}</table><p>Generated by Vega</p>"
    )


def us_report(event):
    rounds = range(1, len(event.rounds[1]) + 1)
    ruler = "-" * (47 + 6 * len(rounds))
    lines = [
        ruler,
        f" Pair | {'Player Name':32}|Total|" + "Round|" * len(rounds),
        f" Num  | {'USCF ID / Rtg (Pre->Post)':32}| Pts |" + "".join(f"{at:^5}|" for at in rounds),
        ruler,
    ]
    for player, games in event.rounds.items():
        cells = "".join(f"{swisssys(*game)[0]}{game[0] or '':>4}|" for game in games)
        colours = "".join(f"{colour.upper() if code in '1=0' else '':5}|" for _, colour, code in games)
        ratings = f"{12000000 + player} / R: {event.ratings[player]:4}   ->1500"
        lines += [
            f"{player:5} | {event.name(player):32}|{event.points(player):<5.1f}|{cells}",
            f"   MI | {ratings:32}|     |{colours}",
            ruler,
        ]
    return "\n".join(lines)


def separated(rows, separator=";"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode()


def markdown(rows):
    lines = [
        "| " + " | ".join(f"**{cell}**" if cell.isdigit() else cell for cell in row) + " |" for row in rows
    ]
    return "\n".join([lines[0], "|:-:" * len(rows[0]) + "|", *lines[1:]]).replace("½", "&#189;").encode()


def plain_page(rows):
    body = "".join(f"<tr>{''.join(f'<td>{escape(cell)}' for cell in row)}" for row in rows)
    return f"<table>{body}</table>".encode()


def xls(rows):
    book, data = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Table")
    for line, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(line, column, int(cell) if cell.isdigit() else cell)
    book.save(data)
    return data.getvalue()


def ods(rows):
    def cell(text):
        return (
            f'<table:table-cell office:value-type="string"><text:p>{escape(text)}</text:p></table:table-cell>'
        )

    spare = '<table:table-row table:number-rows-repeated="1048000">'
    spare += '<table:table-cell table:number-columns-repeated="1024"/>'
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            '<table:table table:name="Table">'
            f"{body}{spare}</table:table-row></table:table>"
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return data.getvalue()


TABLES = {
    "chess-results": lambda event: table(event, chess_results),
    "russian": lambda event: table(event, russian, "№", "ФИО", "Рейтинг", "{} тур", "Очки"),
    "swiss-chess": lambda event: table(event, swiss_chess, "Nr.", "Teilnehmer", "TWZ", "{}", "Punkte"),
    "papi": lambda event: table(event, papi, "Pl", "Nom", "Elo", "R {}", "Pts"),
    "swiss-perfect": lambda event: table(event, swiss_perfect, "No", "Name", "Rtg", "{}", "Total"),
    "swisssys": lambda event: table(event, swisssys, "#", "Name", "Rtng", "Rd {}", "Tot"),
    "two-columns": two_columns,
    "two-rows": two_rows,
    "game-list": game_list,
    "grid": grid,
}
MEDIA = {
    "semicolons": separated,
    "commas": lambda rows: separated(rows, ","),
    "tabs": lambda rows: separated(rows, "\t"),
    "markdown": markdown,
    "page": plain_page,
    "chess-results-page": lambda rows: page(rows).replace("CRs1", "results").encode(),
    "xlsx": workbook,
    "xls": xls,
    "ods": ods,
    "pdf": pdfs.of_table,
    "ruled-pdf": partial(pdfs.of_table, ruled=True, centred=True),
    "pdf-of-pages": partial(pdfs.of_table, rows_a_page=8),
    "turned-pdf": partial(pdfs.of_table, ruled=True, turned=90, rows_a_page=12, repeats_header=False),
}
