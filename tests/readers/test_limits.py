import io
import subprocess
import sys
import zipfile

import pytest
import xlsxwriter

import tiewise
from tests.support.events import from_cells
from tests.support.files import refused
from tests.support.pages import pgn

TRF = from_cells("2w1\n1b0").trf()


def zip_bomb():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * 60_000_000)
    return data.getvalue()


def far_away_cell():
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, 1)
        sheet.write(40_000, 16_000, 1)
    return data.getvalue()


@pytest.mark.parametrize(
    ("make", "key"),
    [
        (lambda: b"x" * 21_000_000, "limit.file"),
        (zip_bomb, "limit.workbook"),
        (far_away_cell, "limit.cells"),
        (lambda: "<table><tr><td>" * 300, "limit.nesting"),
        (lambda: "<html><p " + " ".join(f"a{at}=1" for at in range(9000)) + ">", "limit.attributes"),
        (lambda: "<html><script>" + "if (a<b) c();" * 500 + "</script>", "error.page_unknown"),
        (lambda: "a;b\n" * 60_000, "limit.rows"),
        (lambda: TRF + TRF.splitlines(keepends=True)[-1] * 10_000, "limit.participants"),
        (lambda: TRF * 501, "limit.tables"),
        (lambda: TRF.replace("142 1", "142 999999"), "limit.rounds"),
        (lambda: TRF.replace("2 w 1", "2 w 1" + "  0000 - Z" * 200), "limit.rounds"),
        (lambda: pgn(("999999999", "A", "B", "1-0")), "limit.rounds"),
        (lambda: b"PK\x03\x04 not a workbook", "error.workbook"),
        (lambda: b"%PDF-1.7", "error.pdf_damaged"),
        (lambda: " \n ", "error.empty"),
        (lambda: bytes(range(256)) * 8, "error.encoding"),
    ],
)
def test_past_a_limit_the_input_is_refused(make, key):
    data = make()
    assert refused(tiewise.read, data if isinstance(data, bytes) else data.encode()).key == key


def long_note_filled_down():
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        book.add_worksheet().write_column(0, 0, ["note " * 6000] * 40_000)
    return data.getvalue()


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
@pytest.mark.parametrize(
    "make", [long_note_filled_down, lambda: b"<html>" + b"<font>" * 150 + b"<p>x" * 100_000]
)
def test_what_would_blow_up_is_refused_under_a_cap_on_memory(make):
    capped = "import resource; resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))"
    capped += "; from tiewise.cli import run; run()"
    command = [sys.executable, "-c", capped, "standings", "-", "--lang", "en"]
    result = subprocess.run(command, input=make(), capture_output=True, check=False)
    assert (result.returncode, b"the limit is" in result.stderr) == (2, True)
