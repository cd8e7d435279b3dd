"""Leaving a round robin before half of the games: FIDE's General Regulations, 6.6."""

import json
import zipfile
from pathlib import Path

import pytest

import tiewise
from tests.support import events
from tests.support.events import from_cells
from tests.support.files import keys, rank, refused, words
from tiewise.model.regulations import Withdrawn

CASES = Path(__file__).parent / "cases"
COUNTED, ANNULLED = CASES / "withdrawn-counted.csv", CASES / "withdrawn-annulled.csv"


def leaders(standings):
    return [(row.name, row.points) for row in standings.rows[:2]]


def test_a_table_without_those_games_is_confirmed():
    audit = tiewise.audit(tiewise.read(ANNULLED))
    assert (audit.verdict, audit.findings) == ("confirmed", [])
    assert "6.6" in words(audit)


def test_where_the_games_count_a_notice_says_what_the_rule_would_change():
    standings = tiewise.rank(tiewise.read(COUNTED))
    assert leaders(standings) == [("Алов", 4), ("Белов", 3.5)]
    (notice,) = [notice for notice in standings.notices if notice.key == "notice.would_annul"]
    assert [
        (move.args["name"].name, move.args["place"], move.args["points"]) for move in notice.args["moves"]
    ] == [
        ("Белов", "1", 3.5),
        ("Алов", "2", 3),
    ]
    assert standings.withdrawn == {6}


def test_the_regulations_outrank_the_table(run, tmp_path):
    (regulations := tmp_path / "r.toml").write_text('withdrawn = "annul"')
    rows = run("standings", COUNTED, "--regulations", regulations, "--format", "json").json["standings"]
    assert [(row["name"], row["place"], row["points"]) for row in rows[:2]] == [
        ("Белов", 1, 3.5),
        ("Алов", 2, 3),
    ]
    assert (rows[-1]["name"], rows[-1]["place"], rows[-1]["withdrawn"]) == ("Ежов", None, True)
    regulations.write_text('withdrawn = "count"')
    standings = tiewise.rank(tiewise.read(ANNULLED), regulations=regulations)
    assert (standings.annulled, "notice.would_annul" in keys(standings)) == ([], False)


def test_half_of_the_games_is_enough_to_stay():
    event = from_cells(
        "2w1 3b1 4w1 5b1 Z\n1b0 5w1 3w1 Z 4b1\nZ 1w0 2b0 4w1 5b+\n5w1 Z 1b0 3b0 2w0\n4b0 2b0 Z 1w0 3w-"
    )
    event.round_robin = True
    annul = tiewise.Regulations(withdrawn=Withdrawn.ANNUL)
    assert rank(event, regulations=annul).annulled == []


@pytest.mark.parametrize("form", ["text", "json", "csv", "xlsx"])
def test_every_export_lists_the_annulled(run, tmp_path, form):
    out = tmp_path / "out"
    assert run("standings", ANNULLED, "--format", form, "-o", out).status == 0
    content = zipfile.Path(out, "xl/sharedStrings.xml") if form == "xlsx" else out
    assert "Ежов" in content.read_text(encoding="utf-8")


def test_the_annulled_have_no_place_to_explain():
    standings = tiewise.rank(tiewise.read(ANNULLED))
    assert "Ежов" in refused(tiewise.explain, standings, "Ежов").text()


def test_those_who_left_a_swiss_are_marked():
    event = events.swiss(1, 30, 7, 0.1)
    left = {number for number, cells in event.rounds.items() if cells[-1] == events.ABSENT}
    rows = json.loads(tiewise.to_json(rank(event)))["standings"]
    assert {row["number"] for row in rows if row["withdrawn"]} == left != set()
    assert "†" in words(rank(event))
