"""Values on which other programs have gone wrong, and the readings that can be switched."""

import pytest

import tiewise
from tests.support import events, fide
from tests.support.events import from_cells
from tests.support.files import column, keys, rank
from tiewise import calc
from tiewise.model.regulations import Regulations
from tiewise.rules.fide.ratings import expected, rating_difference
from tiewise.rules.working import rounded

# Player 4 loses, takes a zero-point bye and forfeits the last round.
BYE_THEN_FORFEIT = from_cells("2w1 3w1 4w+\n1b0 U 3w1\n4w1 1b0 2b0\n3b0 Z 1b-")
ODD_ROUND_ROBIN = """
    Z 2w1 3b1 4w1 5b1
    5w1 1b0 Z 3w1 4b1
    4w1 5b1 1w0 2b0 Z
    3b0 Z 5w1 1b0 2w0
    2b0 3w0 4b0 Z 1w0
"""


def choosing(**choices):
    return Regulations(choices=choices)


def test_fore_buchholz_leaves_later_tiebreaks_alone():
    assert rank(BYE_THEN_FORFEIT, "BH").row(3).values["BH"] == 5.5
    assert rank(BYE_THEN_FORFEIT, "FB BH").row(3).values["BH"] == 5.5


def test_fore_buchholz_draws_only_the_last_scheduled_round():
    event = fide.swiss()
    event.scheduled = 7
    standings = rank(event, "FB BH")
    assert column(standings, "FB") == column(standings, "BH")
    assert standings.provisional


def test_adjusted_scores_never_alter_official_points():
    standings = rank(fide.swiss(), "BH")
    term = tiewise.explain(standings, 4).tiebreaks[0].terms[0]
    assert (term.opponent, term.official, term.value, standings.row(12).points) == (12, 2, 3, 2)


def test_a_bye_followed_by_a_pairing_allocated_bye_is_not_a_draw():
    event = from_cells("2w1 3w1 3b1\n1b0 Z U\nU 1b0 1w0")
    assert tiewise.explain(rank(event, "BH"), 1).tiebreaks[0].terms[0].value == 1


def test_sonneborn_berger_cut_compares_the_smallest_voluntary_product():
    # Products: the bye 2.25, the forfeit loss 0, and 1.5 against the weakest opponent, which is cut.
    card = "H FL:6 =:3 1:5 1:5 1:5 1:5 0:6 0:7"
    (account,) = calc(card.split(), tiebreaks="SB/C1").tiebreaks
    assert [term.value for term in account.terms if term.cut] == [1.5]


def test_koya_threshold_goes_by_games_not_rounds():
    # Four games each make the threshold 2, so player 3 counts.
    assert column(rank(from_cells(ODD_ROUND_ROBIN, round_robin=True), "KS"), "KS") == [2, 1, 0, 0, 0]


def test_koya_threshold_includes_the_last_round_and_survives_a_withdrawal():
    event = from_cells("4w1 3b1 2w1\n3w1 4b+ 1b0\n2b0 1w0 4w+\n1b0 2w- 3b-", round_robin=True)
    assert column(rank(event, "KS"), "KS") == [1, 0, 0, 0]
    assert column(rank(event, "KS/L-1"), "KS/L-1") == [2, 1, 0, 0]


def test_points_for_the_free_round_are_left_out():
    standings = rank(from_cells(ODD_ROUND_ROBIN.replace("Z", "U"), round_robin=True), "SB/C1")
    assert column(standings, "points") == [4, 3, 2, 1, 0]
    assert standings.row(1).values["SB/C1"] == 3 + 2 + 1
    assert "notice.free_round" in keys(standings)


def test_halves_are_rounded_up_before_comparing():
    event = from_cells(
        "3w1 4b1\n4w1 5b1\n1b0 U\n2b0 1w0\nU 2w0", ratings={1: 2000, 2: 2000, 3: 1500, 4: 1501, 5: 1501}
    )
    standings = rank(event, "ARO")
    assert [(row.place, row.values["ARO"]) for row in standings.rows[:2]] == [(1, 1501), (1, 1501)]


def test_rating_tables():
    assert [rating_difference(rounded(50 * half_points, 8)) for half_points in (10, 6, 12, 0)] == [
        95,
        -87,
        193,
        -800,
    ]
    assert [expected(lead) for lead in (3, 4, 400, 735, 736, -38)] == [50, 51, 92, 99, 100, 45]


def test_an_open_game_is_not_a_loss():
    event = from_cells("2w1 3b\n1b0 4w1\n4w1 1w\n3b0 2b0", ratings=dict.fromkeys(range(1, 5), 1600))
    standings = rank(event, "TPR REP")
    assert standings.row(1).values == {"TPR": 2400, "REP": 2}
    assert standings.provisional


def test_unrated_players_strike_article_10_from_the_list():
    event = fide.swiss()
    event.ratings = {number: rating for number, rating in event.ratings.items() if number != 16}
    assert rank(event, "ARO BH RTNG").tiebreaks == ["BH"]
    assert "dropped.unrated" in keys(rank(event, "ARO BH"))
    assert rank(event, "ARO", unrated=1450).row(2).values["ARO"] == 1880


def test_buchholz_in_a_round_robin():
    assert rank(fide.round_robin(), "BH FB AOB SB").tiebreaks == ["SB"]
    assert "Art. 8" in rank(fide.round_robin(), "BH").notices[0].text()
    assert rank(fide.round_robin(), "BH", rules="2024-08").row(1).values["BH"] == 15 - 3.5
    assert rank(fide.round_robin(), "BH", regulations=Regulations(fide_rated=False)).tiebreaks == ["BH"]


def test_round_robin_forfeits_in_ratings_follow_the_edition():
    assert rank(fide.round_robin(), "ARO").row(5).values["ARO"] == 2125
    assert rank(fide.round_robin(), "ARO", rules="2024-08").row(5).values["ARO"] == 2090


def test_three_points_for_a_win():
    event = events.from_cells(
        "2w1 3b=\n1b0 4w1\n4w= 1w=\n3b= 2b0", win=3, draw=1, ratings=dict.fromkeys(range(1, 5), 1600)
    )
    row = rank(event, "SB STD TPR").row(1)
    assert (row.points, row.values) == (4, {"SB": 3 * 3 + 1 * 2, "STD": 1.5, "TPR": 1793})


def test_standard_points_compare_a_game_with_the_opponent():
    assert column(rank(from_cells("2w=\n1b0\n4w0\n3b0"), "STD"), "STD") == [1, 0, 0.5, 0.5]


@pytest.mark.parametrize(
    ("event", "code", "player", "switch", "usual", "switched"),
    [
        (fide.round_robin(), "WON", 5, "round_robin_forfeit_wins_as_games", 0, 1),
        (from_cells("2w-\n1b-"), "STD", 1, "double_forfeit_is_half", 0, 0.5),
        (from_cells("U 2w1\n3w1 1b0\n2b0 U", scheduled=9), "BH", 1, "cap_by_scheduled_rounds", 1 + 1, 2 + 1),
        (fide.swiss(), "ARO/C1", 4, "unplayed_rounds_use_rating_cut", 1983, 1888),
        (fide.swiss(), "BH", 14, "forfeits_as_games", 11, 12),
    ],
)
def test_switches(event, code, player, switch, usual, switched):
    assert rank(event, code).row(player).values[code] == usual
    assert rank(event, code, regulations=choosing(**{switch: True})).row(player).values[code] == switched


def test_article_16_alternatives():
    # Player 4 met players on 2 (adjusted 3), 1.5, 3.5 and 3.5, and had a half-point bye.
    assert rank(fide.swiss(), "BH", rules="plain").row(4).values["BH"] == 10.5
    assert rank(fide.swiss(), "BH", regulations=choosing(dummy="own-score")).row(4).values["BH"] == 15
    assert rank(fide.swiss(), "BH/C1", regulations=choosing(cut="smallest")).row(4).values["BH/C1"] == 12.5
