"""The note to the arbiter. Tables are published by gacrux, under the rules of 2024 for an event of 2026."""

import re

import pytest

import tiewise
from tests.support import events
from tests.support.files import read
from tests.support.peer import gacrux, published_columns
from tiewise.render.audit.note import note_for

LIST = ["BH", "SB"]


@pytest.fixture(scope="module")
def table():
    event = events.swiss(2, 40, 7, 0.1, date="2025/01/10")
    columns, published = published_columns(event, LIST)
    event.date = "2026/04/10"
    due, values = gacrux(event.trf(), LIST)
    tournament = read(event.crosstable(columns, published, above=["Date : 2026/04/10"]))
    changed = {n for n in due if [columns["TB1"][n], columns["TB2"][n]] != list(values[n][1:])}
    return tournament, published, due, changed


def test_the_sender_is_first_told_up_down_or_no_change(table):
    tournament, published, due, _ = table
    audit = tiewise.audit(tournament)
    expected = {
        n: "up" if due[n] < published[n] else "down" if due[n] > published[n] else "none" for n in due
    }
    notes = {number: note_for(audit, number) for number in due}
    assert {number: note.effect for number, note in notes.items()} == expected
    assert set(expected.values()) == {"up", "down", "none"}
    for note in notes.values():
        assert bool(note.lines) == (note.effect != "none")
        assert note.warning.text().startswith("Think before sending") == (note.effect == "down")


def test_a_note_states_the_complaint_computes_by_one_edition_and_has_a_line_to_sign(table):
    tournament, published, due, _ = table
    audit = tiewise.audit(tournament)
    for number in (n for n in due if due[n] != published[n]):
        letter = note_for(audit, number).label.text()
        complaint, calculation = letter.split("The calculation follows")
        assert re.findall(r"\b20\d\d-\d\d\b", complaint) == ["2024-08", "2026-03"]
        assert set(re.findall(r"\b20\d\d-\d\d\b", calculation)) == {"2026-03"}
        assert "signature" in letter.splitlines()[-1]


def test_a_note_shows_the_rivals_calculation_where_that_is_what_changes(table):
    tournament, published, due, changed = table
    audit = tiewise.audit(tournament)
    innocent = [n for n in due if due[n] != published[n] and n not in changed]
    assert innocent
    for number in innocent:
        shown = [
            line.args["name"].number
            for line in note_for(audit, number).lines
            if getattr(line, "key", "") == "note.calculation"
        ]
        assert shown
        assert set(shown) <= changed


def test_a_note_says_where_the_list_is_the_senders_own(table):
    tournament, published, due, _ = table
    number = next(n for n in due if due[n] < published[n])
    assert "my own reading" not in note_for(tiewise.audit(tournament), number).label.text()
    assert "my own reading" in note_for(tiewise.audit(tournament, tiebreaks=LIST), number).label.text()


def test_the_command_prints_the_warning_before_the_note(run, table, tmp_path):
    event = events.swiss(2, 40, 7, 0.1, date="2025/01/10")
    (path := tmp_path / "t.csv").write_text(
        event.crosstable(*published_columns(event, LIST), above=["Date : 2026/04/10"])
    )
    _, published, due, _ = table
    number = next(n for n in due if due[n] > published[n])
    assert run("audit", path, "--note", number).out.startswith("Think before sending")
    assert run("audit", path, "--note", number, "--format", "json").json["note_effect"]["kind"] == "down"
