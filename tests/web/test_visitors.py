"""What a visitor sees of an event, their copy of it, and what a snapshot carries."""

import json
from dataclasses import fields, replace
from datetime import date

import pytest

import tiewise
from tests.support import events
from tests.support.crawl import Browser
from tests.support.device import Device
from tests.support.files import EXAMPLES, RIVERSIDE, SPRING_CUP, SPRING_RULES
from tests.support.peer import published_columns
from tests.support.server import words_of
from tiewise.model.evidence import Evidence
from tiewise.model.source import Source
from tiewise.readers.chess_results import Fetched
from tiewise.web.snapshot.reading import tournament_in
from tiewise.web.snapshot.writing import snapshot_of
from tiewise.web.store import NewUpload

CHILDREN = tiewise.read(SPRING_CUP).participants
NAMES = "No.;Name;Rtg\n" + "\n".join(f"{each.number};{each.name};1500" for each in CHILDREN)
BOYS = "Boys\nNo;Name;R1\n1;Al;2w1\n2;Bob;1b0"
GIRLS = "Girls\nNo;Name;Born;R1\n1;Cara;2013;2w1\n2;Dana;2017;1b0"
BOYS_LIST = "No.;Name;Rtg;Born\n1;Al;1500;2011\n2;Bob;1400;2018"
JUNIORS = '[[category]]\nname = "Juniors"\nborn_from = 2016'
# The fields that a snapshot does not write under their own names, and what becomes of each.
NOT_WRITTEN = {
    "advice": "it is made again from the program and the event's number",
    "cards": "a card is one family's own check",
    "source": "its fields are written beside the tournament's",
    "published": "written as points, game_points, places and columns",
    "regulations_text": "written as regulations",
    "reading": "written as program and set_aside",
    "original": "only a tournament as it was read is written",
    "trf_text": "the file's own lines are private",
    "encoding": "there is no file to encode",
}


@pytest.fixture
def uploader(tmp_path):
    return Browser(tmp_path, "uploader")


@pytest.fixture
def visitor(tmp_path):
    return Browser(tmp_path, "visitor")


@pytest.fixture
def cup(uploader):
    return uploader.upload(SPRING_CUP.read_bytes(), SPRING_RULES.read_text())


def names_at(browser, address):
    return [row["name"] for row in browser.get(address).json()["standings"]]


def test_a_copy_has_the_prizes_and_clubs_but_not_the_years_and_outlives_the_upload(uploader, visitor, cup):
    seen = {part: visitor.get(f"{cup}/{part}.json").json()[part] for part in ("prizes", "clubs")}
    copy = visitor.post(f"{cup}/add", text=NAMES).address
    uploader.post(f"{cup}/delete")
    assert {part: visitor.get(f"{copy}/{part}.json").json()[part] for part in seen} == seen
    assert "2014" not in words_of(visitor.get(f"{copy}/crosstable?birth_years=1"))
    assert b"2014" not in b"".join(visitor.store.pages(copy.removeprefix("/t/")))
    assert "This is a copy" in words_of(visitor.get(copy))


def test_a_copy_has_the_other_tables_and_the_years_of_the_visitors_own_list(uploader, visitor):
    event = uploader.upload(f"{BOYS}\n\n{GIRLS}", JUNIORS)
    uploader.store.set_regulations(event.removeprefix("/t/"), 2, JUNIORS)
    copy = visitor.post(f"{event}/add", text=BOYS_LIST).address
    assert names_at(visitor, f"{copy}/standings.json?category=Juniors") == ["Bob"]
    assert names_at(visitor, f"{copy}/standings.json?category=Juniors&table=2") == ["Dana"]
    assert "2011" in words_of(visitor.get(f"{copy}/crosstable?birth_years=1"))
    assert "2011" not in words_of(uploader.get(f"{copy}/crosstable?birth_years=1"))
    assert "2013" not in words_of(visitor.get(f"{copy}/crosstable?birth_years=1&table=2"))


def test_a_copy_that_holds_the_file_itself_still_opens(visitor):
    stored = visitor.store.add(NewUpload([SPRING_CUP.read_bytes(), NAMES.encode()]), visitor.token)
    assert len(names_at(visitor, f"/t/{stored}/standings.json")) == len(CHILDREN)


def test_a_refreshed_copy_has_the_new_results_and_no_years(uploader, visitor, monkeypatch):
    link = "https://chess-results.com/tnr1234.aspx"
    versions = [GIRLS, GIRLS.replace("2w1", "2w0").replace("1b0", "1b1")]
    monkeypatch.setattr(
        "tiewise.readers.chess_results.fetch", lambda _: Fetched([versions.pop(0).encode()], link, 1)
    )
    event = uploader.post("/", text=link).address
    copy = visitor.post(f"{event}/add", text="No.;Name;Rtg\n1;Cara;1555\n2;Dana;1400").address
    visitor.post(f"{copy}/refresh")
    assert names_at(visitor, f"{copy}/standings.json") == ["Dana", "Cara"]
    printed = words_of(visitor.get(f"{copy}/crosstable?birth_years=1"))
    assert ("1555" in printed, "2013" in printed) == (True, False)


@pytest.mark.parametrize(("year", "is_refused"), [("2016", False), ("2015", True)])
def test_a_visitor_keeps_to_the_uploaders_age_limits(visitor, cup, year, is_refused):
    category = {"category.0.name": "Young", "category.0.born_from": year}
    response = visitor.post(f"{cup}/regulations", action="save", **category)
    assert ("Only the uploader can set a new age limit" in words_of(response)) == is_refused


def test_the_page_for_deletion_says_what_stays(uploader, cup):
    assert "the copies that visitors made" in words_of(uploader.get(f"{cup}/delete"))
    assert "Останутся и копии" in words_of(uploader.get(f"{cup}/delete?lang=ru"))
    device = Device()
    words = words_of(device.get(f"{device.upload(BOYS)}/delete"))
    assert all(each in words for each in ("Links that were copied", "Files that were downloaded", "copies"))


def banner_at(browser, address):
    return browser.get(address).text.partition('<a class="banner ')[2].partition('"')[0]


@pytest.mark.parametrize("setting", ["system=round-robin", "unrated=1000", "tiebreaks=WIN"])
def test_a_visitors_setting_leaves_the_verdict(uploader, visitor, setting):
    swiss = events.swiss(3, 12, 5, 0.2)
    event = uploader.upload(swiss.crosstable(*published_columns(swiss, ["BH/C1", "SB"])))
    assert banner_at(visitor, f"{event}?{setting}") == banner_at(visitor, event) == "confirmed"
    assert f'confirmed" href="{event}/audit"' in visitor.get(f"{event}?{setting}").text


def test_a_visitors_rating_may_clear_a_table_and_never_faults_one(uploader, visitor):
    games = ["4w1;2b1;3w1;3", "3w1;1w0;4b1;2", "2b0;4w1;1b0;1", "1b0;3b0;2w0;0"]
    fide, national, averages = [2000, 1900, 1800, 1700], [1500, 1800, 1200, 2100], [1700, 1600, 1800, 1500]
    rows = [f"{at + 1};P{'abcd'[at]};{fide[at]};{national[at]};{games[at]};{averages[at]}" for at in range(4)]
    event = uploader.upload("\n".join(["No;Name;RtgI;RtgN;R1;R2;R3;Pts;ARO", *rows]))
    assert banner_at(visitor, f"{event}?rating=RtgN") == "confirmed"
    assert banner_at(visitor, f"{event}?rating=RtgI") == banner_at(visitor, event)


def read_back(data):
    return tournament_in(json.dumps({"format": 1, "tournament": data}).encode())


def test_a_snapshot_carries_the_evidence_for_its_date_and_an_older_one_states_it():
    tournament = tiewise.read(RIVERSIDE)
    source = tournament.source._replace(start_date_evidence=Evidence.GUESSED)
    data = snapshot_of(replace(tournament, start_date=date(2016, 1, 1), source=source))
    assert read_back(data).source.start_date_evidence is Evidence.GUESSED
    del data["start_date_evidence"]
    assert read_back(data).source.start_date_evidence is Evidence.STATED


def test_every_field_of_a_tournament_is_written_to_a_snapshot_or_known_to_be_left_out():
    names = {*(each.name for each in fields(tiewise.Tournament)), *Source._fields}
    assert names - snapshot_of(tiewise.read(EXAMPLES / "riverside-ranking.txt")).keys() == NOT_WRITTEN.keys()
