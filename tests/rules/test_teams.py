"""FIDE's team exercises, and the points of Articles 11 to 13 that they leave open."""

from fractions import Fraction

import pytest

import tiewise
from tests.support import fide
from tests.support.files import column, keys, numbers, rank, read, refused
from tests.support.team_events import TeamEvent
from tiewise.model.regulations import Regulations

PUBLISHED = {
    "BH:MP": "64 57 58 56 55 46 44 41 50 44 41 41 52 36",
    "BH:MP/C1": "57 52 53 52 53 39 38 39 48 42 39 39 48 32",
    "BH:GP": "114 107.5 109.5 106 99 92 94.5 90 97.5 92 88 92 101 87",
    "BH:GP/C1": "100.5 96 97 94.5 91.5 79.5 83 82.5 90 84.5 80.5 84.5 89.5 75.5",
    "EMMSB": "88 74 76 72 70 32 33 30 26 19 16 6 30 19",
    "EMMSB/C1": "74 64 66 64 66",
    "EGMSB": "158 144 150 146 132 79.5 78.5 79 66.5 53 45 19 72 48",
    "EMGSB": "158.5 131 128 130 125 73 68.5 77 83 72.5 61 33.5 73 58",
    "EGGSB": "283 249.75 247.5 253.5 236 157.5 155 181.5 180 161.75 138.5 83.75 152.5 140.75",
    "SSSC": "38.8 36 35.3 35.7 36.3 27.8 26.2 28.7 31.2 27.7 25.2 21.2 28.8 23.5",
}
TEAM_1_UNDER_2026 = dict(zip(PUBLISHED, numbers("61 54 109 96.5 82 68 148 146.5 263 37.8"), strict=True))


def order(tiebreaks, *teams, primary="MP", **choices):
    standings = rank(fide.team_swiss(primary=primary), tiebreaks, regulations=Regulations(choices=choices))
    return [standings.row(team).place for team in teams]


@pytest.mark.parametrize("rules", ["2024-08", "2026-03"])
@pytest.mark.parametrize("code", PUBLISHED)
def test_value_tables(code, rules):
    expected = numbers(PUBLISHED[code])
    if rules == "2026-03":
        expected[0] = TEAM_1_UNDER_2026[code]
    values = column(rank(fide.team_swiss(), code, rules=rules), code)
    assert [round(value, 1 if code == "SSSC" else 2) for value in values[: len(expected)]] == expected


def test_the_weakest_opponent_is_cut_before_2023_too():
    # Team 2 lost 0–4 to team 5, the smallest product; team 10 has the fewest match points.
    (account,) = tiewise.explain(rank(fide.team_swiss(), "EMGSB/C1", rules="pre-2023"), 2).tiebreaks
    assert [term.opponent for term in account.terms if term.cut] == [10]


def test_match_points_then_game_points_and_the_reverse():
    assert order("MPvGP", 5, 1, 2, 4, 3, 8, 6, 9, 7, 13, 10, 11, 14, 12) == numbers(
        "1 2 3 3 5 6 7 8 9 9 11 12 12 14"
    )
    by_game_points = order("MPvGP", 5, 1, 2, 4, 3, 8, 9, 10, 6, 7, 13, 11, 14, 12, primary="GP")
    assert by_game_points == numbers("1 2 3 3 5 6 7 8 9 10 10 12 12 14")


def test_extended_direct_encounter():
    assert order("EDE", 11, 14) == [12, 12]
    assert order("EDE", 6, 8) == [6, 7]
    assert order("EDE", 7, 9, 13) == [8, 8, 8]
    assert order("EDE", 4, 2, 1, 3, 5) == [1, 2, 3, 4, 5]


def test_returning_to_match_points_at_once_is_a_switch():
    assert order("EDE", 4, 1, 2, 3, 5, ede_restarts_at_once=True) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("code", "scores"), [("EDEBT", [3.5, 6.5]), ("EDEBB", [3.5, 6.5]), ("EDET", [1, 0]), ("EDEB", [2, 1])]
)
def test_board_steps_use_the_mutual_match(code, scores):
    explanation = tiewise.explain(rank(fide.team_swiss(), code), 11)
    step = explanation.tiebreaks[0].split.steps[-1]
    assert explanation.place == 12
    assert [Fraction(step.scores[team], step.unit) for team in (11, 14)] == scores


def test_board_count_over_the_whole_event():
    standings = rank(fide.team_swiss(), "BC")
    assert [standings.row(team).values["BC"] for team in (11, 14)] == [30, 39.5]
    assert order("BC", 11, 14) == [12, 13]
    step = (
        tiewise.explain(
            read(fide.team_swiss()),
            11,
            tiebreaks="EDEBT",
            regulations=Regulations(choices={"ede_boards_of_tournament": True}),
        )
        .tiebreaks[0]
        .split.steps[-1]
    )
    assert Fraction(step.scores[14], step.unit) == 39.5


def test_board_count_needs_equal_game_points():
    assert order("BC", 6, 8) == [6, 6]
    assert "notice.board_count_skipped" in keys(rank(fide.team_swiss(), "BC"))
    assert len(set(order("BC", 6, 8, board_count_with_unequal_gp=True))) == 2


def test_regulations_set_the_scale_and_the_primary_score():
    # Team 8 won two matches and drew three.
    assert (
        rank(fide.team_swiss(), "PTS", regulations=Regulations(match_scoring={"win": 3})).row(8).points == 9
    )
    assert rank(fide.team_swiss(), "PTS", regulations=Regulations(primary="GP")).row(8).points == 15


def test_sssc_asks_for_a_divisor_where_there_is_none():
    event = TeamEvent(2, 6)
    event.play(1, 2, "111000")
    assert refused(rank, event, "SSSC").key == "error.sssc_divisor"
    assert column(rank(event, "SSSC/K2"), "SSSC/K2") == [3.5, 3.5]


def test_codes_of_the_wrong_kind_of_event():
    assert refused(rank, fide.swiss(), "EMGSB").key == "error.code_teams"
    assert "dropped.team_ratings" in keys(rank(fide.team_swiss(), "ARO"))
