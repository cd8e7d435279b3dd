"""A table is faulted by what is stated of it, and never by a guess or by a list that is only the user's."""

import re
from fractions import Fraction
from math import floor
from pathlib import Path

import pytest

import tiewise
from tests.support import events, published
from tests.support.device import Device
from tests.support.files import RIVERSIDE, keys, read, real, words
from tests.support.peer import gacrux, published_columns
from tests.support.server import words_of
from tiewise.render.audit.note import note_for

CASES = Path(__file__).parent / "cases"
DATED = ["Date: 2026/04/10"]


def audit_of(name, **options):
    return tiewise.audit(tiewise.read(CASES / name, **options))


@pytest.mark.parametrize("name", ["age-limit-title.csv", "aob-truncated.csv", "one-game-short.html"])
def test_a_right_table_is_confirmed(name):
    result = audit_of(name)
    assert (result.verdict, result.complete) == ("confirmed", True)


@pytest.mark.parametrize("seed", range(1, 9))
@pytest.mark.parametrize("title", ["Under 10 (01.01.2016)", "Club Cup 12.05.2024", "Open, 10 April 2026"])
def test_a_date_without_a_label_faults_no_table(seed, title):
    assert not published.is_accused(tiewise.audit(read(published.right_table(seed).text(above=[title]))))


def test_a_labelled_date_is_the_standard_that_one_in_a_title_is_not():
    event = events.swiss(24, 30, 7, 0.1, date="2025/01/10")
    columns, ranks = published_columns(event, ["BH/C1", "BH"])
    labelled = tiewise.audit(read(event.crosstable(columns, ranks, above=DATED)))
    in_a_title = tiewise.audit(read(event.crosstable(columns, ranks, above=["Spring Open 10.04.2026"])))
    assert (labelled.verdict, in_a_title.verdict) == ("other-rules", "confirmed")
    assert "It follows FIDE C.07 of August 2024" in words(in_a_title)


def test_a_column_is_cut_off_throughout_or_rounded_throughout():
    event = events.swiss(3, 30, 7, 0)
    exact = {number: row[1] for number, row in gacrux(event.trf(), ["AOB"])[1].items()}
    cut_off = {number: Fraction(floor(10 * value), 10) for number, value in exact.items()}
    assert tiewise.audit(read(event.crosstable({"AOB": cut_off}, above=DATED))).verdict == "confirmed"
    raised = next(number for number, value in exact.items() if value - cut_off[number] > Fraction(6, 100))
    spoilt = event.crosstable({"AOB": cut_off | {raised: cut_off[raised] + Fraction(1, 10)}}, above=DATED)
    assert [finding.number for finding in tiewise.audit(read(spoilt)).findings] == [raised]


def test_the_verdict_on_one_of_two_events_says_which():
    first, second = audit_of("two-joined.trf"), audit_of("two-joined.trf", table=2)
    assert (first.verdict, first.complete, second.verdict) == ("confirmed", False, "discrepancy")
    assert "This is tournament 1 of 2 in the file." in words(first)


def test_values_that_need_more_rounds_are_no_fault_unless_the_event_is_stated_to_be_over():
    event = events.from_cells("2w1 3b1 F\n1b0 4w1 3w1\n4w1 1w0 2b0\n3b0 2b0 5w1\nZ Z 4b0")
    # Art. 16.4: the dummy for no. 1's bye has at most a draw for each round, so 1½ of three or 2½ of five.
    columns = {"BH": {1: Fraction(11, 2), 2: 5, 3: 6, 4: 3, 5: 1}}
    unstated = tiewise.audit(read(event.crosstable(columns, above=DATED)), system="swiss")
    assert (unstated.verdict, unstated.complete) == ("confirmed", False)
    assert "only if more rounds are to come. It is taken to have 5" in words(unstated)
    stated = read(event.crosstable(columns, above=[*DATED, "Number of rounds: 3"]))
    assert tiewise.audit(stated, system="swiss").verdict == "discrepancy"


@pytest.mark.parametrize("headings", [("BH", "SB", "PS"), ("TB1", "TB2", "TB3")])
@pytest.mark.parametrize("listed", ["PS BH SB", "WIN BPG ARO", "BH/C1 DE WON"])
def test_a_table_ranked_by_another_list_has_no_errors(headings, listed):
    event = events.swiss(24, 30, 7)
    columns, ranks = published_columns(event, ["BH", "SB", "PS"])
    table = event.crosstable(dict(zip(headings, columns.values(), strict=True)), ranks, above=DATED)
    result = tiewise.audit(read(table), tiebreaks=listed)
    assert (result.verdict, result.findings) == ("other-rules", [])
    assert [column.code for column in result.columns] == ["BH", "SB", "PS"]
    assert "It is ranked by: Buchholz, Sonneborn-Berger, progressive score. Your list is:" in words(result)


def test_a_wrong_value_is_the_only_finding_under_another_list():
    event = events.swiss(24, 30, 7)
    columns, ranks = published_columns(event, ["BH", "SB", "PS"])
    columns["TB3"][5] += 1
    result = tiewise.audit(read(event.crosstable(columns, ranks, above=DATED)), tiebreaks="WIN BPG ARO")
    assert [(finding.number, finding.column) for finding in result.findings] == [(5, "TB3")]


def test_the_sources_own_list_clears_its_places():
    result = tiewise.audit(tiewise.read(RIVERSIDE), tiebreaks="SB")
    assert (result.verdict, result.findings, result.due.tiebreaks) == ("other-rules", [], ["SB"])


def test_a_column_that_is_not_what_its_heading_says_is_shown_as_it_is():
    event = events.swiss(24, 30, 7)
    columns, ranks = published_columns(event, ["BH/C1"])
    tournament = read(event.crosstable({"BH/C2": columns["TB1"]}, ranks, above=DATED))
    standings = tiewise.rank(tournament)
    assert {row.number: row.values["BH/C1"] for row in standings} == columns["TB1"]
    assert "audit.other_code" in keys(standings)
    assert tiewise.audit(tournament).verdict == "other-rules"


def test_a_national_tie_break_may_follow_any_rules_for_unplayed_rounds():
    event = events.swiss(24, 30, 7, 0.1, date="2025/01/10")
    columns, ranks = published_columns(event, ["BH/C1"])
    result = tiewise.audit(read(event.crosstable({"Monrad": columns["TB1"]}, ranks, above=DATED)))
    assert (result.verdict, result.columns[0].matched) == ("confirmed", 30)


def test_the_world_blitz_is_right_whatever_a_visitor_tries():
    device = Device()
    address = device.upload(real("*/2021-world-blitz-open-art4.csv").read_bytes())
    check = words_of(device.get(f"{address}/audit?tiebreaks=BH/C1+BH+PS+WIN"))
    assert "Yes, the published table is right on its own terms" in check
    assert 'class="banner confirmed"' in device.get(f"{address}?system=round-robin").text


@pytest.mark.parametrize("name", ["vega-2026-purdy.html", "vega-2026-juniors.html"])
def test_a_vega_table_shows_its_published_values_under_their_own_edition(name):
    tournament = tiewise.read(real(f"other/{name}"))
    standings, (buchholz, *_) = tiewise.rank(tournament), tournament.source.published.columns
    assert standings.rules == "2024-08"
    assert {row.number: row.values[standings.tiebreaks[0]] for row in standings} == buchholz.values


def test_a_table_under_old_rules_says_who_would_move_and_offers_them_the_note():
    path, device = real("*/2025-05-keshmat-rapid-art4.xlsx"), Device()
    address, result = device.upload(path.read_bytes()), tiewise.audit(tiewise.read(path))
    check = words_of(device.get(f"{address}/audit"))
    assert "Najjar Ahmad 3 2, up Khoder Akram 2 3, down" in check
    assert "Note to the arbiter: Najjar Ahmad" in check and "Note to the arbiter: Khoder" not in check
    rising, falling = (note_for(result, name) for name in ("Najjar Ahmad", "Khoder Akram"))
    letter = rising.label.text()
    assert "seems to be computed with FIDE's rules before 2023" in letter
    assert re.search(r"is published as [\d.]+, and would then be [\d.]+", letter)
    assert 'class="banner other-rules"' in device.get(f"{address}/p/{rising.number}").text
    page = device.get(f"{address}/p/{falling.number}")
    assert "a protest would not help" in words_of(page) and "banner other-rules" not in page.text


def test_places_that_only_an_unprinted_tie_break_would_give_are_not_called_right():
    result = tiewise.audit(tiewise.read(CASES / "encounter-unprinted.csv"))
    printed = [column.code for column in result.columns]
    result = tiewise.audit(tiewise.read(CASES / "encounter-unprinted.csv"), tiebreaks=printed)
    assert result.verdict == "other-rules"
    assert "No, the published places do not follow from your list" in words(result)
    assert "It is ranked by" not in words(result)


def test_another_edition_and_another_list_are_both_named():
    event = events.swiss(24, 30, 7, 0.1, date="2025/01/10")
    columns, ranks = published_columns(event, ["BH/C1", "BH"])
    said = words(tiewise.audit(read(event.crosstable(columns, ranks, above=DATED)), tiebreaks="SB WIN"))
    assert "It is computed with FIDE C.07 of August 2024" in said and "Your list is: Sonneborn" in said


def test_a_wrong_system_does_not_hide_that_the_table_is_right():
    event = events.swiss(24, 16, 5, 0.1)
    columns, ranks = published_columns(event, ["BH/C1", "BH", "SB"])
    result = tiewise.audit(read(event.crosstable(columns, ranks, above=DATED)), system="round-robin")
    assert (result.verdict, [column.matched for column in result.columns]) == ("other-rules", [16] * 3)


def test_a_list_that_the_event_cannot_use_confirms_nothing():
    event = events.round_robin(3, 12, unplayed=0)
    columns, ranks = published_columns(event, ["SB"])
    tournament = read(event.crosstable(columns, ranks))
    assert len(set(tournament.source.published.points.values())) < 12, "there is a tie to break"
    assert tiewise.audit(tournament, tiebreaks="BH").verdict == "other-rules"


def test_an_entry_with_an_edition_of_its_own_is_named_with_it():
    standings = tiewise.rank(read(events.swiss(3, 12, 5)), tiebreaks="BH/V2024 SB", rules="2026-03")
    assert "The list gives Buchholz rules of its own: FIDE C.07 of August 2024" in words(standings)
