"""Whatever the input, the outcome is a result or a tiewise error, and both can be put into words.

The long run: pytest tests/readers/test_fuzz.py --hypothesis-profile long
"""

import io
import re
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tiewise
from tests.support import events, layouts, pdfs, team_events
from tests.support.files import EXAMPLES, RIVERSIDE, SPRING_CUP, SPRING_RULES, rank
from tests.support.pages import page, pgn, rows_of, workbook
from tiewise import calc
from tiewise.render.audit.document import audit_document
from tiewise.render.audit.note import note_document, note_for
from tiewise.render.clubs import clubs_document
from tiewise.render.explanation.calculation import calculation_document
from tiewise.render.explanation.document import explanation_document
from tiewise.render.media.terminal import Terminal
from tiewise.render.prizes.document import prizes_document
from tiewise.render.standings.document import standings_document
from tiewise.render.trf.export import standings_trf

SMALL = events.swiss(3, 6, 3, 0.2)
TABLE = SMALL.crosstable(
    {"TB1": dict.fromkeys(SMALL.rounds, 2)}, {n: n for n in SMALL.rounds}, above=["Date : 1.2.2026"]
)
GRID = "No.;Name;1;2;3;Pts.;TB1\n1;A;*;1;½;1,5;1\n2;B;0;*;+;1;0\n3;C;½;-;*;0,5;0,75\n"
TEAMS = {"WhiteTeam": "X", "BlackTeam": "Y"}
PROGRAMS = (
    "russian",
    "swiss-chess",
    "papi",
    "swiss-perfect",
    "swisssys",
    "two-columns",
    "two-rows",
    "game-list",
)
SAMPLES = {
    "trf": SMALL.trf({1: 2, 2: 1})
    + "299 H         0.0  002    1\n162  W 1.0\nXXS W=1\n212 PTS,DE,FB/C1,TPR,KS,STD\n172 NZL NRO\n",
    "team-trf": team_events.team_swiss(2, 5, 3, 2, 0.2).trf()
    + "300   1   1   2    2    1\n299 +   2.0   1.0\n202 EDEBT,BC,SSSC\n",
    "csv": TABLE,
    "paste": TABLE.replace(";", "\t").split("\n", 2)[2],
    "grid": GRID,
    "team-csv": "Rk.;Team;1.Rd;2.Rd;TB1\n1;A;2w3;3b2½;4\n2;B;1b1;-2;1\n3;C;-0;1w1½;0\n",
    "html": page(rows_of(TABLE), legend=["Tie Break1: Direct Encounter (DE)"]),
    "pgn": pgn(
        ("1", "A", "B", "1-0", {"Date": "2026.01.02", "WhiteElo": 1500}),
        ("2", "B", "C", "*"),
        ("2", "A", "BYE", "1-0"),
    ),
    "team-pgn": pgn(
        ("1", "A", "B", "1-0", TEAMS), ("1", "C", "D", "0-0", TEAMS), ("2", "A", "B", "*", TEAMS)
    ),
    **{name: layouts.separated(layouts.TABLES[name](SMALL)).decode() for name in PROGRAMS},
    "markdown": layouts.markdown(rows_of(GRID)).decode(),
    "vega": layouts.vega_page(SMALL),
    "us-report": layouts.us_report(SMALL),
    "two-tables": f"Boys\n{GRID}\nGirls\n{TABLE}",
    "printout": tiewise.to_bytes(rank(SMALL.trf()), "csv", crosstable=True).decode(),
}
PAIRINGS = "Round 1\nBo.;No.;White;Result;Black;No.\n1;1;A;1 - 0;B;2\n2;3;C;0;bye;\n"
PRINTED = "0 0 500 9 re S\n" + "\n".join(
    pdfs.text_at(40 + 50 * column, 700 - 14 * line, cell)
    for line, row in enumerate(rows_of(GRID))
    for column, cell in enumerate(row)
)
PIECES = st.sampled_from(
    [*'0123456789 \n\t;,.-+=*½wbUZHF?"<>[]/:²٣\0é', "", "9999", "0000", "-1", "99w1", "1e9"]
) | st.text(max_size=3)


@st.composite
def damaged(draw, text):
    for _ in range(draw(st.integers(1, 4))):
        tokens = list(re.finditer(r"[^\s;\"<>]+", text)) or [re.match("", text)]
        start, end = draw(st.sampled_from(tokens)).span()
        kind = draw(st.integers(0, 4))
        if kind == 0:
            lines = text.split("\n")
            at = text.count("\n", 0, start)
            text = "\n".join(
                lines[:at] + lines[at : at + 1] * draw(st.sampled_from([0, 2])) + lines[at + 1 :]
            )
        elif kind == 1:
            text = text[:end]
        else:
            piece = draw(PIECES)
            text = (
                text[:start]
                + (piece.rjust(end - start) if kind > 2 else piece + text[start:end])
                + text[end:]
            )
    return text


def outcome(work):
    try:
        return all(Terminal(lang).text(document) for document in work() for lang in ("en", "ru"))
    except tiewise.TiewiseError as error:
        return error.text("en") and error.text("ru")


def everything(source, *companions, **options):
    tournament = tiewise.read(source, companions=companions)
    standings, audit = tiewise.rank(tournament, **options), tiewise.audit(tournament, **options)
    first, last = standings.rows[0].number, standings.rows[-1].number
    explanation = tiewise.explain(standings, last)
    assert tiewise.to_json(explanation) and tiewise.to_json(audit)
    yield from (standings_document(standings), explanation_document(explanation), audit_document(audit))
    yield note_document(audit, note_for(audit, first))
    yield explanation_document(tiewise.explain(standings, first, against=last))
    assert standings_trf(standings)


def survives(*arguments, **options):
    return outcome(lambda: everything(*arguments, **options))


@pytest.mark.parametrize("kind", SAMPLES)
def test_each_sample_is_read_before_it_is_damaged(kind):
    assert len(tiewise.rank(tiewise.read(SAMPLES[kind].encode()))) > 1


@pytest.mark.sampled(every=7)
@pytest.mark.parametrize("kind", SAMPLES)
@given(choices=st.data())
def test_damaged_files(kind, choices):
    assert survives(choices.draw(damaged(SAMPLES[kind])).encode(errors="replace"))


@given(damaged(PAIRINGS))
def test_damaged_companions(text):
    assert survives(GRID.encode(), text.encode(errors="replace"))


@pytest.mark.parametrize(
    ("write", "parts"),
    [
        (workbook, ["xl/worksheets/sheet1.xml", "xl/sharedStrings.xml", "xl/workbook.xml"]),
        (layouts.ods, ["content.xml"]),
    ],
)
@given(choices=st.data())
def test_damaged_workbooks(write, parts, choices):
    changed, victim = io.BytesIO(), choices.draw(st.sampled_from(parts))
    with zipfile.ZipFile(io.BytesIO(write(rows_of(GRID)))) as source, zipfile.ZipFile(changed, "w") as target:
        for name in source.namelist():
            text = source.read(name).decode()
            target.writestr(
                name, (choices.draw(damaged(text)) if name == victim else text).encode(errors="replace")
            )
    assert survives(changed.getvalue())


@given(st.data())
def test_damaged_old_workbooks(choices):
    content = bytearray(layouts.xls(rows_of(GRID)))
    in_use = [position for position, byte in enumerate(content) if byte not in (0, 0x20, 0xFF)]
    for position in choices.draw(st.lists(st.sampled_from(in_use), min_size=1, max_size=3)):
        content[position] = choices.draw(st.integers(0, 255))
    assert survives(bytes(content))


@given(st.data())
def test_damaged_pdfs(choices):
    content = bytearray(pdfs.of_table(rows_of(TABLE), ruled=True))
    for position in choices.draw(st.lists(st.integers(4, len(content) - 1), min_size=1, max_size=3)):
        content[position] = choices.draw(st.sampled_from(b"0129 /<>[]()R-\0"))
    assert survives(bytes(content))


@given(damaged(PRINTED))
def test_damaged_pages_of_a_pdf(instructions):
    assert survives(pdfs.document([instructions.encode(errors="replace")], GRID))


@given(st.binary(max_size=300))
def test_arbitrary_bytes(content):
    assert survives(content)


@given(
    damaged("BH/C1 KS/L+1 SB-C2/P, ARO/M1/U1400; усечённый Бухгольц (без 2 худших) и личная встреча")
    | st.text(max_size=30)
)
def test_damaged_lists(text):
    assert survives(SAMPLES["trf"].encode(), tiebreaks=text)


@given(damaged(re.sub("#.*\n", "", (EXAMPLES / "regulations.toml").read_text())))
def test_damaged_regulations(text):
    assert outcome(
        lambda: [
            standings_document(
                tiewise.rank(
                    tiewise.read(RIVERSIDE),
                    regulations=tiewise.read_regulations(text.encode(errors="replace")),
                )
            )
        ]
    )


@given(damaged(re.sub("#.*\n", "", SPRING_RULES.read_text())))
def test_damaged_prizes_and_clubs(text):
    def documents():
        standings = tiewise.rank(
            tiewise.read(SPRING_CUP), regulations=tiewise.read_regulations(text.encode(errors="replace"))
        )
        return [prizes_document(tiewise.prizes(standings)), clubs_document(tiewise.clubs(standings))]

    assert outcome(documents)


@given(damaged("1:4.5 =:4 H FW:3 0:2 Z"), st.none() | PIECES)
def test_damaged_cards(card, points):
    assert outcome(
        lambda: [calculation_document(calc(card.split(), points=points, tiebreaks="BH/M1 SB/C1 STD KS"))]
    )
