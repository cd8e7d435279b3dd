"""Tables and regulations that are printed to PDF, and the PDFs that are refused."""

import subprocess
import sys
import zlib

import pytest

import tiewise
from tests.support import events, layouts, pdfs
from tests.support.files import RIVERSIDE, games, refused, words

EVENT = events.swiss(11, players=40, rounds=7, unplayed=0.1)
ROWS = layouts.TABLES["chess-results"](EVENT)
PICTURE = "q 500 0 0 700 40 40 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x7f EI Q"
REGULATIONS = [
    "Regulations of the Harbour Open",
    "1. Seven rounds of a Swiss are played.",
    "2. Ties are broken by Buchholz Cut-1, then by",
    "Sonneborn-Berger, and then by the number of wins.",
    "3. The entry fee is 20.",
]


def as_csv(rows):
    return tiewise.read(layouts.separated(rows))


@pytest.mark.parametrize("turned", [0, 1, 90, 270])
@pytest.mark.parametrize("ruled", [False, True])
@pytest.mark.parametrize("repeats_header", [False, True])
def test_a_table_of_several_pages_is_the_same_as_in_csv(turned, ruled, repeats_header):
    content = pdfs.of_table(
        [["Harbour Open"], *ROWS], ruled=ruled, turned=turned, rows_a_page=15, repeats_header=repeats_header
    )
    tournament = tiewise.read(content)
    assert tournament.name == "Harbour Open"
    assert [each._replace(line=0) for each in tournament.participants] == [
        each._replace(line=0) for each in as_csv(ROWS).participants
    ]


@pytest.mark.parametrize("ruled", [False, True])
@pytest.mark.parametrize("centred", [False, True])
def test_wrapped_cells_keep_their_row(ruled, centred):
    header = ["Место", "ФИО", "Год\nрождения", "Школа", "Очки", "Бухгольц"]
    names = ["Римский-\nКорсаков Лев\nИльич", "Цой Ян", "Петров Пётр\nИванович"]
    schools = ["Школа\n№ 12", "", "Лицей\n1535", "СШОР 2"]
    rows = [
        [str(at), f"{names[at % 3]} {'Ю' * at}", "2014", schools[at % 4], f"{(24 - at) / 2:g}", "20"]
        for at in range(1, 21)
    ]
    tournament = tiewise.read(pdfs.of_table([header, *rows], ruled=ruled, centred=centred, rows_a_page=8))
    expected = [(row[1].replace("-\n", "-").replace("\n", " "), row[3].replace("\n", " ")) for row in rows]
    assert [(each.name, each.columns.get("Школа", "")) for each in tournament.participants] == expected


def test_a_list_of_games_with_its_result_in_the_middle():
    rows = [
        ["Board", "White", "Result", "Black"],
        ["1", "Ada Brisk", "1-0", "Ben Corvo"],
        ["2", "Cy Dunmor", "0-1", "Di Elvey"],
    ]
    standings = tiewise.rank(tiewise.read(pdfs.of_table([["Round 1"], *rows])))
    assert {row.name for row in standings if row.points} == {"Ada Brisk", "Di Elvey"}


def test_a_page_that_is_a_picture_is_named():
    rows = [["Rk.", "Name", "Pts."], ["1", "Ada Brisk", "3"], ["2", "Ben Corvo", "2"]]
    page = "\n".join(
        pdfs.text_at(40 + 80 * column, 700 - 14 * line, cell)
        for line, row in enumerate(rows)
        for column, cell in enumerate(row)
    )
    result = tiewise.audit(tiewise.read(pdfs.document([page, PICTURE], str(rows))))
    assert "are pictures, and are not read: 2" in words(result)


def test_an_empty_cell_keeps_its_round():
    rows = layouts.TABLES["papi"](EVENT)
    assert any("" in row for row in rows)
    assert games(tiewise.read(pdfs.of_table(rows))) == games(as_csv(rows))


def test_a_ranking_joins_the_pairings_of_another_pdf():
    order = sorted(EVENT.rounds, key=EVENT.points, reverse=True)
    ranking = [[str(at), EVENT.name(n), f"{EVENT.points(n):g}"] for at, n in enumerate(order, 1)]
    ranking_pdf = pdfs.of_table([["Rk.", "Name", "Pts."], *ranking])
    assert tiewise.read(ranking_pdf).is_ranking
    joined = tiewise.read(ranking_pdf, companions=[pdfs.of_table(layouts.game_list(EVENT))])
    assert {row.name: row.points for row in tiewise.rank(joined)} == {
        EVENT.name(number): EVENT.points(number) for number in EVENT.rounds
    }


def test_a_table_that_runs_off_its_page_is_refused():
    assert refused(tiewise.read, pdfs.of_table(ROWS, ruled=True, width=330)).key == "error.pdf_cut_off"


def test_regulations_give_their_list(run, tmp_path):
    path = tmp_path / "regulations.pdf"
    path.write_bytes(pdfs.of_lines(REGULATIONS))
    result = run("standings", RIVERSIDE, "--regulations", path, "--format", "json")
    assert result.json["tiebreaks"] == ["BH/C1", "SB", "WIN"]


def test_regulations_in_place_of_a_table_are_sent_to_their_option():
    assert "--regulations" in str(refused(tiewise.read, pdfs.of_lines(REGULATIONS)))


def test_the_library_is_loaded_only_for_a_pdf():
    code = f"import sys, tiewise; tiewise.read({layouts.separated(ROWS)!r}); print('playa' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout == b"False\n"


def scan():
    return pdfs.document([PICTURE])


def packed_twice():
    zeros = zlib.compressobj()
    inner = b"".join([*(zeros.compress(bytes(2**24)) for _ in range(8)), zeros.flush()])
    return pdfs.document([inner]).replace(b"/Filter /FlateDecode", b"/Filter [/Fl /Fl]   ")


REFUSED = {
    "scan": (scan, "error.pdf_no_text"),
    "encrypted": (lambda: pdfs.of_lines(REGULATIONS, trailer="/Encrypt 9 0 R"), "error.pdf_encrypted"),
    "cut short": (lambda: pdfs.of_table(ROWS)[:100], "error.pdf_damaged"),
    "many pages": (lambda: pdfs.document([""] * 201), "limit.pdf_pages"),
    "large page": (lambda: pdfs.document([b" " * 3_000_000]), "limit.pdf_page"),
    "large": (lambda: pdfs.document([b" " * 1_500_000] * 20), "limit.pdf"),
    "packed twice": (packed_twice, "limit.pdf"),
    "many parts": (lambda: b"%PDF-1.7\n" + b"stream\n" * 30_000, "limit.pdf_parts"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_refusal_has_its_true_cause(kind):
    make, key = REFUSED[kind]
    assert refused(tiewise.read, make()).key == key


def test_a_scan_gets_the_advice_to_copy_its_text():
    assert "copy its text with your phone" in str(refused(tiewise.read, scan()))


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
@pytest.mark.sampled(every=6)
@pytest.mark.parametrize("kind", REFUSED)
def test_a_refusal_under_a_cap_on_memory(kind):
    make, key = REFUSED[kind]
    capped = "import resource; resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))"
    capped += "; from tiewise.cli import run; run()"
    command = [sys.executable, "-c", capped, "standings", "-", "--lang", "en"]
    result = subprocess.run(command, input=make(), capture_output=True, check=False)
    assert (result.returncode, b"PDF" in result.stderr, b"Traceback" in result.stderr) == (2, True, False), (
        key
    )
