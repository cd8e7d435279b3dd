"""A right table is never accused, and a spoilt one is never cleared."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import tiewise
from tests.support import events, published
from tests.support.events import from_cells
from tests.support.files import keys, read, words
from tests.support.peer import gacrux, published_columns
from tests.support.published import is_accused, is_cleared

CASES = Path(__file__).parent / "cases"
# With the seeds that have shown a fault.
SEEDS = [*range(100, 150), 23, 357, 412, 586, 771, 1677, 1727]


def audit_of(name, **options):
    return tiewise.audit(tiewise.read(CASES / name), **options)


def doubts(audit):
    return [doubt.key for doubt in audit.doubts]


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_right_table_is_never_accused(seed):
    assert not is_accused(published.right_table(seed).audit())


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_column_is_never_identified_and_is_nobodys_fault(seed):
    table, position = published.with_random_column(seed)
    audit = table.audit()
    assert (audit.columns[position].code, is_accused(audit), audit.complete) == (None, False, False)


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("seed", SEEDS)
def test_an_altered_value_is_never_cleared(seed):
    assert not published.is_wrongly_cleared(published.with_altered_value(seed))


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("seed", SEEDS)
def test_swapped_places_are_never_cleared(seed):
    assert not published.is_wrongly_cleared(published.with_swapped_places(seed))


def test_random_numbers_are_not_direct_encounter():
    audit = audit_of("random-column.csv")
    assert [column.code is None for column in audit.columns] == [False] * 4 + [True]
    assert (audit.verdict, audit.complete, doubts(audit)) == ("confirmed", False, ["doubt.column"])


def test_one_wrong_count_is_not_explained_as_direct_encounter():
    audit = audit_of("wrong-black-wins.csv")
    assert (is_cleared(audit), audit.columns[2].code) == (False, None)
    stated = audit_of("wrong-black-wins.csv", tiebreaks=[audit.columns[0].code, audit.columns[1].code, "BWG"])
    assert [finding[:4] for finding in stated.findings] == [(1, "TB3", 3, 1)]


def test_koya_is_not_taken_for_direct_encounter():
    audit = audit_of("right-koya.csv")
    assert (is_cleared(audit), [column.code for column in audit.columns]) == (True, ["SB", "KS"])


def test_an_unprinted_tiebreak_that_explains_every_place_is_left_to_the_regulations():
    audit = audit_of("encounter-unprinted.csv")
    assert (audit.verdict, audit.findings, doubts(audit)) == ("confirmed", [], ["doubt.unprinted"])
    assert "a list that also has direct encounter" in words(audit)
    assert is_cleared(audit_of("encounter-unprinted.csv", tiebreaks=["DE", audit.columns[0].code]))


def test_a_stated_list_is_not_lengthened_to_excuse_a_place():
    printed = audit_of("encounter-unprinted.csv").columns[0].code
    assert is_accused(audit_of("encounter-unprinted.csv", tiebreaks=printed))


def test_a_heading_outranks_a_guess():
    event = events.round_robin(3, 8, unplayed=0)
    columns, ranks = published_columns(event, ["DE"])
    (column,) = tiewise.audit(read(event.crosstable({"SB": columns["TB1"]}, ranks))).columns
    assert column.code == "SB"


def test_a_column_that_is_set_aside_cannot_make_places_wrong():
    event = events.swiss(21, 30, 7)
    columns, _ = published_columns(event, ["BH"])
    performance = {number: 2000 + 37 * number % 101 for number in event.rounds}
    order = sorted(event.rounds, key=lambda n: (-event.points(n), -performance[n]))
    ranks = {number: place for place, number in enumerate(order, 1)}
    table = event.crosstable({"Perf.": performance, "BH": columns["TB1"]}, ranks)
    assert not is_accused(tiewise.audit(read(table)))


def table_of_2025(*above):
    event = events.swiss(2, 40, 7, 0.1, date="2025/01/10")
    return read(event.crosstable(*published_columns(event, ["BH", "SB"]), above=above))


def test_with_no_date_any_edition_is_right_and_is_named():
    audit = tiewise.audit(table_of_2025())
    assert (audit.verdict, audit.due.rules) == ("confirmed", "2024-08")
    assert "It follows FIDE C.07 of August 2024" in words(audit)
    assert tiewise.audit(table_of_2025(), rules="2026-03").verdict == "other-rules"
    assert tiewise.audit(table_of_2025("Date: 2026/04/10")).verdict == "other-rules"


@pytest.mark.parametrize(
    ("date", "verdict"),
    [
        ("2023/08/01", "confirmed"),
        ("2023/10/01", "confirmed"),
        ("2024/03/31", "confirmed"),
        ("2024/04/01", "other-rules"),
    ],
)
def test_the_older_rules_are_no_fault_until_april_2024(date, verdict):
    # Before 2023, an opponent's unplayed round is a draw, and one's own has a virtual opponent.
    event = from_cells("2w1 3b1 U\n1b0 4w1 5b1\n4w1 1w0 4b=\n3b0 2b0 3w=\nU Z 2w0")
    buchholz = {1: 2 + 1.5 + 2, 2: 2.5 + 0.5 + 1, 3: 0.5 + 2.5 + 0.5, 4: 1.5 + 2 + 1.5, 5: 1 + 2.5 + 2}
    table = event.crosstable({"BH": buchholz}, above=[f"Date: {date}"])
    assert tiewise.audit(read(table)).verdict == verdict


def causes(event, columns):
    audit = tiewise.audit(read(event.crosstable(columns, above=["Date: 2025/01/10"])))
    return audit.verdict, {finding.cause.key for finding in audit.findings}


def test_vega_does_not_draw_a_missed_round_before_a_forfeit_loss():
    event = events.swiss(22, 20, 5, 0, date="2025/01/10")
    # No. 21 loses to no. 22, misses three rounds and forfeits the last.
    event.rounds[21] = [(22, "w", "0"), *[events.ABSENT] * 3, (22, "b", "-")]
    event.rounds[22] = [(21, "b", "1"), *[(0, "-", "H")] * 3, (21, "w", "+")]
    event.ratings |= {21: 1500, 22: 1500}
    buchholz = published_columns(event, ["BH"])[0]["TB1"]
    buchholz[22] -= Fraction(3, 2)
    assert causes(event, {"BH": buchholz}) == ("discrepancy", {"cause.forfeit_ends_absence"})


def test_vega_leaves_a_full_point_bye_out_of_berger():
    event = events.swiss(23, 31, 5, 0, date="2025/01/10")
    berger = published_columns(event, ["SB"])[0]["TB1"]
    number = next(n for n, cells in event.rounds.items() if cells[1][2] == "U")
    berger[number] -= Fraction(event.points(number))  # the dummy has the player's own score
    assert causes(event, {"SB": berger}) == ("discrepancy", {"cause.bye_left_out"})


def test_a_disputed_reading_is_named_at_the_places_that_it_decides():
    standings = tiewise.rank(tiewise.read(CASES / "forfeit-win-in-round-robin.csv"), tiebreaks="WON BPG")
    (dispute,) = standings.disputes
    assert [row.name for row in standings.rows[1:3]] == ["Alder", "Birch"]
    assert {number: span.first for number, span in dispute.places.items()} == {1: 3, 2: 2}
    assert "notice.disputed" in keys(standings)
    assert "count as games won, it would be 2" in words(tiewise.explain(standings, "Birch"))


def test_a_reading_that_the_regulations_settle_is_no_dispute(tmp_path):
    (rules := tmp_path / "r.toml").write_text("[switches]\nround_robin_forfeit_wins_as_games = false")
    tournament = tiewise.read(CASES / "forfeit-win-in-round-robin.csv")
    assert tiewise.rank(tournament, tiebreaks="WON BPG", regulations=rules).disputes == []


def test_a_condition_on_direct_encounter_is_obeyed():
    listed = "личная встреча (если все участники с равными очками играли между собой); прогресс"
    standings = tiewise.rank(tiewise.read(CASES / "encounter-if-all-met.csv"), tiebreaks=listed)
    assert [row.name for row in standings.rows[:3]] == ["Волков", "Белов", "Алов"]


def test_the_headline_says_if_it_is_right_if_places_change_and_what_is_unchecked():
    event = events.swiss(24, 30, 7)
    columns, ranks = published_columns(event, ["BH/C1", "SB", "PS"])
    right = tiewise.audit(read(event.crosstable(columns, ranks)))
    assert words(right).startswith("Yes, the published table is right.")
    assert "No place changes." in words(right)
    first, second = sorted(ranks, key=ranks.get)[:2]
    wrong = tiewise.audit(
        read(event.crosstable(columns, ranks | {first: 2, second: 1})), tiebreaks="BH/C1 SB PS"
    )
    assert words(wrong).startswith(
        "With your list of tie-breaks. "
        "No, the published table does not follow from the results: 2 differences. "
        "2 participants would change place."
    )
    assert "name it from the regulations (-t)" in words(audit_of("random-column.csv"))


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"tiebreaks": "BPG"}, "your"), ({"round": 3}, "after round 3")],
)
def test_a_place_that_is_not_the_published_one_is_shown_with_both_and_the_reason(options, reason):
    event = events.swiss(25, 30, 7)
    columns, ranks = published_columns(event, ["BH/C1", "SB"])
    standings = tiewise.rank(read(event.crosstable(columns, ranks)), **options)
    row = next(row for row in standings if not row.place <= ranks[row.number] <= row.last_place)
    explanation = tiewise.explain(standings, row.number)
    assert json.loads(tiewise.to_json(explanation))["published_place"] == ranks[row.number]
    lead = words(explanation)[:300]
    assert f"place {ranks[row.number]}" in lead
    assert reason in lead


def test_places_that_no_list_explains_are_not_held_to_an_assumed_one():
    event = events.swiss(26, 40, 7)
    order = sorted(event.rounds, key=lambda n: (-event.points(n), 7 * n % 41))
    ranks = {number: place for place, number in enumerate(order, 1)}
    assert ranks != gacrux(event.trf(), ["BH/C1", "BH", "SB", "DE", "WIN"])[0]
    tournament = read(event.trf(ranks))
    assert (tiewise.audit(tournament).verdict, tiewise.audit(tournament).findings) == ("nothing-to-check", [])
    assert "the audit shows" not in words(tiewise.rank(tournament))
