"""The report of a large event: shortened, or in several files."""

import re
import sys
from urllib.parse import unquote

import tiewise
from tests.support import events
from tests.support.files import RIVERSIDE
from tiewise.render.report import report_html


def test_a_split_report_has_everybody_once_and_every_link_arrives(run, tmp_path):
    table = events.swiss(1, 130, 3).trf().encode()
    assert run("report", "-", "--split", "-o", tmp_path / "open #1.html", stdin=table).status == 0
    files = {path.name: path.read_text(encoding="utf-8") for path in tmp_path.iterdir()}
    counts = {name: html.count("<article") for name, html in files.items()}
    assert counts == {"open #1.html": 0, "open #1-1.html": 100, "open #1-2.html": 30}
    links = {link for html in files.values() for link in re.findall(r'href="([^"#]*)#(\w+)"', html)}
    assert len(links) == 2 * 130  # to each explanation, and back to each row
    assert all(f'id="{anchor}"' in files[unquote(name)] for name, anchor in links)


def test_past_its_size_a_report_loses_the_tables_that_decided_nothing_in_one_pass(monkeypatch):
    standings, passes = tiewise.rank(tiewise.read(RIVERSIDE)), []
    whole = report_html(standings, "en")
    monkeypatch.setattr("tiewise.render.report._BYTES_PER_PARTICIPANT", 1)
    short = report_html(standings, "en", lambda numbers: passes.append(numbers) or numbers)
    assert len(passes) == 1
    assert short.count("<table") < whole.count("<table")
    assert short.count('class="total"') == whole.count('class="total"')


def test_a_split_report_cannot_go_to_a_pipe(run):
    assert "must name one" in run("report", RIVERSIDE, "--split", "-o", "-").err


def test_progress_is_shown_in_a_terminal_only(run, tmp_path, monkeypatch):
    assert run("report", RIVERSIDE, "-o", tmp_path / "a.html").err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    assert "Explaining places" in run("report", RIVERSIDE, "-o", tmp_path / "b.html").err
