"""The worked examples that US Chess clubs publish, and a second, plain reading of rule 34E."""

import pytest

import tiewise
from tests.support import events, fide, uschess
from tests.support.events import from_cells
from tests.support.files import LEAGUE, RIVERSIDE, SAMPLES, column, keys, rank, read, refused

DEFAULT_LIST = ["MMED", "SOLK", "CUM", "OCUM"]


def card(rounds, tiebreaks, points=None):
    result = tiewise.calc(rounds, points=points, tiebreaks=tiebreaks, rules="uschess")
    return [account.value for account in result.tiebreaks]


@pytest.mark.parametrize(("opponents", "expected"), [("0 3 3 4 5", [15, 15, 10]), ("3 2 5 3 3", [16, 14, 9])])
def test_four_points_of_five(opponents, expected):
    assert card(opponents, "SOLK MMED MED", points=4) == expected


@pytest.mark.parametrize(("rounds", "expected"), [("1:2 0:2 1:2 =:2 0:2", 9), ("F 1:2 0:2 =:2 1:2", 10)])
def test_cumulative(rounds, expected):
    assert card(rounds, "CUM") == [expected]


def test_cumulative_takes_off_a_forfeit_win_and_half_for_a_half_point_bye():
    assert card("FW:1 H 1:2 FL:2", "CUM") == [1 + 1.5 + 2.5 + 2.5 - 1 - 0.5]


@pytest.mark.parametrize(("points", "expected"), [(2.5, 2 + 3 + 4), (2, 2 + 3), (1.5, 1 + 2 + 3)])
def test_the_modified_median_goes_by_a_plus_an_even_or_a_minus_score(points, expected):
    assert card("1 2 3 4", "MMED", points) == [expected]


@pytest.mark.parametrize(
    ("points", "expected"), [(5, 45 - 1 - 2), (4.5, 45 - 1 - 2 - 8 - 9), (4, 45 - 8 - 9)]
)
def test_nine_rounds_drop_two_at_an_end(points, expected):
    assert card("1 2 3 4 5 6 7 8 9", "MMED MED", points) == [expected, 45 - 1 - 2 - 8 - 9]


def test_a_byes_zero_is_the_value_dropped():
    assert card("U 1:3 1:2 0:4 1:3", "MMED SOLK") == [12, 12]


def test_kashdan_and_sonneborn_berger_give_nothing_for_an_unplayed_round():
    assert card("1:3 =:2 0:4 FW:4 H", "KASH SB") == [4 + 2 + 1, 3 + 1]


def test_an_opponent_who_won_twice_lost_and_left_counts_as_3():
    event = from_cells("2w1 3b1 4w0 Z Z\n1b0 4w= 3w= 3b= 4b=\n4w= 1w0 2b= 2w= U\n3b= 2b= 1b1 U 2w=")
    (solkoff,) = tiewise.explain(rank(event, "SOLK", rules="uschess"), 2).tiebreaks
    assert (solkoff.terms[0].value, solkoff.terms[0].articles) == (3, ("34E1",))


def test_between_tied_players_3_to_1_beats_1_to_0():
    # All have 3 points. Number 1 has won three games and lost one, and number 2 has won its only one.
    event = from_cells(
        """3w1 Z 4w1 4b0 3b1
        4w1 Z U U Z
        1b0 U U U 1w0
        2b0 U 1b0 1w1 U"""
    )
    standings = rank(event, "H2H", rules="uschess")
    assert column(standings, "points") == [3, 3, 3, 3]
    assert column(standings, "place") == [1, 2, 4, 3]


def test_a_round_robin_goes_by_official_scores_and_a_forfeit_adds_nothing():
    event = from_cells("4w+ 3b1 2w0\n3w= 4b1 1b1\n2b= 1w0 4w1\n1b- 2w0 3b0", round_robin=True)
    standings = rank(event, rules="uschess")
    assert standings.tiebreaks == ["SB", "H2H"]
    assert column(standings, "SB") == [1.5, 0.75 + 0 + 2, 1.25 + 0, 0]


@pytest.mark.parametrize("seed", range(25))
def test_every_value_equals_a_plain_reading_of_the_rules(seed):
    event = events.swiss(seed, 10 + seed, 4 + seed % 7, 0.12)
    standings = rank(event, list(uschess.values(event, 1)), rules="uschess")
    assert {row.number: row.values for row in standings} == {
        n: uschess.values(event, n) for n in event.rounds
    }


def test_the_default_list_replaces_a_files_fide_list_and_says_so():
    standings = tiewise.rank(tiewise.read(RIVERSIDE), rules="uschess")
    assert standings.tiebreaks == DEFAULT_LIST
    assert keys(standings)[:2] == ["notice.list_set_aside", "notice.rulebook_list"]


@pytest.mark.parametrize("listed", ["MMED SOLK CUM OCUM", "Modified Median, Solkoff, Cumulative, Opp. Cum"])
def test_a_us_list_implies_the_us_rules(listed):
    standings = tiewise.rank(tiewise.read(RIVERSIDE), tiebreaks=listed)
    assert (standings.rules, standings.tiebreaks) == ("uschess", DEFAULT_LIST)


@pytest.mark.parametrize("rules", [None, "2026-03", "uschess"])
def test_in_a_mixed_list_each_code_keeps_its_own_meaning(rules):
    event = fide.swiss()
    standings = rank(event, "BH SOLK", rules=rules)
    assert column(standings, "BH") == column(rank(event, "BH"), "BH")
    assert column(standings, "SOLK") == [
        uschess.values(event, number)["SOLK"] for number in sorted(event.rounds)
    ]
    assert "notice.foreign_codes" in keys(standings)


def test_teams_are_refused():
    league = tiewise.read(LEAGUE)
    assert refused(tiewise.rank, league, rules="uschess").key == "error.rules_teams"
    assert refused(tiewise.rank, league, tiebreaks="SOLK", rules="2026-03").key == "error.code_players"


def test_a_card_gets_the_us_tiebreaks_that_it_is_enough_for():
    assert [account.code for account in tiewise.calc("1:1 0:2", rules="uschess").tiebreaks] == DEFAULT_LIST[
        :3
    ]
    assert refused(card, "1 2", "MMED").key == "error.calc_own_points"
    assert refused(card, "1:1 0:2", "OCUM").key == "error.calc_code"


@pytest.mark.parametrize(
    ("lang", "expected"),
    [
        (
            "en",
            [
                "above Orlova Vera on Modified Median: 13 against 11.5",
                "3 of 5 is more than half",
                "rule 34E1",
            ],
        ),
        ("ru", ["по модифицированной медиане: 13 против 11,5", "больше половины", "US Chess 34E1"]),
    ],
)
def test_the_modified_median_is_explained(run, lang, expected):
    # Her opponents count 2.5, 1.5, 3 and 4.5, and her bye's 0 is dropped. His count 3, 2, 1.5, 4.5 and 3.5.
    words = run("explain", RIVERSIDE, "Orlova", "--rules", "uschess", "--lang", lang).words
    assert [part for part in expected if part not in words] == []
    assert "Art." not in words
    assert "ст." not in words


def test_the_glossary_of_the_us_rules(run):
    entries = run("tiebreaks", "--rules", "uschess", "--format", "json").json["tiebreaks"]
    assert [entry["code"] for entry in entries] == [*DEFAULT_LIST, "MED", "KASH", "H2H", "SB", "BPG"]
    assert [entry["article"] for entry in entries[:4]] == ["34E1", "34E2", "34E3", "34E9"]


def table(seed, codes=DEFAULT_LIST):
    event = events.swiss(seed, 30, 5, 0.08)
    return event, *uschess.published_columns(event, codes)


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize("rules", [None, "uschess"])
@pytest.mark.parametrize("codes", [DEFAULT_LIST, ["MED", "SB", "KASH"]])
@pytest.mark.parametrize("seed", range(4))
def test_the_audit_finds_the_columns_of_a_us_table(seed, codes, rules):
    event, columns, ranks = table(seed, codes)
    tournament = read(event.crosstable(columns, ranks, above=["Date : 2026/04/10"]))
    result = tiewise.audit(tournament, rules=rules)
    assert (result.verdict, result.complete) == ("confirmed", True)
    assert [(each.code, each.rules) for each in result.columns] == [(code, "uschess") for code in codes]
    assert ("notice.other_rulebook" in keys(result)) == (rules is None)
    assert (tiewise.rank(tournament).rules, tiewise.rank(tournament).tiebreaks) == ("uschess", codes)


def test_the_audit_reads_us_headings_and_finds_a_wrong_value():
    event, columns, ranks = table(5)
    columns = dict(zip(["Mod. Med", "Solkoff", "Cumulative", "Opp. Cum"], columns.values(), strict=True))
    columns["Solkoff"][7] += 1
    findings = tiewise.audit(read(event.crosstable(columns, ranks))).findings
    assert [(finding.number, finding.column) for finding in findings] == [(7, "Solkoff")]


def test_a_us_table_is_not_confirmed_against_fides_rules_nor_the_reverse():
    event, columns, ranks = table(6)
    assert tiewise.audit(read(event.crosstable(columns, ranks)), rules="2026-03").verdict == "other-rules"
    fide_table = tiewise.read(SAMPLES / "open.en.csv")
    assert tiewise.audit(fide_table, rules="uschess").verdict == "other-rules"


@pytest.mark.parametrize("rules", [None, "uschess"])
def test_places_alone_show_the_default_list(rules):
    event, _, ranks = table(7)
    result = tiewise.audit(read(event.trf(ranks)), rules=rules)
    assert (result.verdict, result.standings.rules, result.standings.tiebreaks) == (
        "confirmed",
        "uschess",
        DEFAULT_LIST,
    )


def test_an_opponent_is_not_played_until_the_game_has_a_result():
    standings = rank(from_cells("2w1 3b\n1b0 4w=\n4w1 1w\n3b0 2b="), "CUM OCUM", system="swiss")
    assert column(standings, "CUM") == [1 + 1, 0 + 0.5, 1 + 1, 0 + 0.5]
    assert column(standings, "OCUM") == [0.5, 2 + 0.5, 0.5, 2 + 0.5]
