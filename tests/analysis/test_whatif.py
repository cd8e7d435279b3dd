import json
import random
import subprocess
import sys

import pytest

import tiewise
from tests.support import events, team_events
from tests.support.events import from_cells
from tests.support.files import LAST_ROUND, LEAGUE, RIVERSIDE, read, real, refused, regulations, words
from tests.support.whatif import brute_force, check_against_brute_force
from tiewise.analysis.whatif.chances import DrawModel
from tiewise.model.editions import Edition

LISTS = ["BH/C1 BH SB", "DE BH/C1 WIN", "BH/C2 DE SB", "WIN DE", "SB/C1 BH/M1", "DE SB/C2 DE", "SB PTS"]


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("seed", range(28))
def test_usual_lists_agree_with_brute_force(seed, by_either_method):
    chance = random.Random(seed)
    event = events.swiss(seed, chance.randint(7, 11), chance.randint(3, 5), 0.1).reopen(
        chance.randint(3, 5), seed
    )
    check_against_brute_force(
        event, chance, tiebreaks=LISTS[seed % len(LISTS)], rules=chance.choice(list(Edition))
    )


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize("seed", range(12))
def test_the_us_lists_agree_with_brute_force(seed, by_either_method):
    chance = random.Random(seed)
    rounds = 9 if seed % 4 == 0 else chance.randint(4, 6)
    event = events.swiss(seed, rounds + 4, rounds, 0.1).reopen(5, seed)
    check_against_brute_force(event, chance, tiebreaks=chance.choice([None, "H2H MMED"]), rules="uschess")


def test_out_of_time_nothing_is_claimed_that_is_not_proven(solver):
    tournament = read(events.swiss(1, 60, 7).reopen())
    leader = tiewise.rank(tournament).rows[5].number
    full, cut_short = (
        tiewise.whatif(tournament, leader, target=3, time_limit=seconds) for seconds in (60, 0)
    )
    assert full.exact
    assert not cut_short.exact
    assert (
        cut_short.bounds[0]
        <= full.best
        <= cut_short.best
        <= cut_short.worst
        <= full.worst
        <= cut_short.bounds[1]
    )
    for need, proven in zip(cut_short.needs, full.needs, strict=True):
        assert need.status in ("unknown", "possible", proven.status)
        assert not need.conditions


def test_twelve_open_games_are_exact_whatever_the_time_limit():
    assert tiewise.whatif(read(events.swiss(2, 24, 5, 0).reopen()), 3, time_limit=0).exact


def test_replaying_the_last_round_is_asking_before_it():
    replayed, live = (
        tiewise.whatif(tiewise.read(RIVERSIDE), 7, replay=True),
        tiewise.whatif(tiewise.read(LAST_ROUND), 7),
    )
    assert (replayed.exact, replayed.bounds) == (live.exact, live.bounds)
    assert tiewise.whatif(tiewise.read(RIVERSIDE), 7).bounds == (5, 5)


def test_an_assumption_fixes_or_changes_a_result():
    tournament = read(
        from_cells("2w1 3b1\n1b0 4w\n4w= 1w0\n3b= 2b", names={2: "Lee-Smith, Ann", 4: "Roy, Max"})
    )
    assert tiewise.whatif(tournament, 2, assume=["Lee-Smith-Roy=1-0"]).bounds == (2, 2)
    changed = tiewise.whatif(tournament, 3, assume=["3-1=1-0", "4-2=0-1"])
    assert (changed.best, changed.moves[0].number) == (1, 3)
    assert refused(tiewise.whatif, tournament, 1, assume=["1-4=1-0"]).key == "error.assume_game"
    assert refused(tiewise.whatif, tournament, 1, assume=["1-2=2-0"]).key == "error.assume"


def test_a_round_robins_remaining_games_are_known_before_they_are_paired():
    answer = tiewise.whatif(read(from_cells("4w1\n3w1\n2b0\n1b0", round_robin=True, scheduled=3)), 4)
    assert (len(answer.best_if), answer.best) == (4, 1)


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("seed", range(8))
def test_places_within_a_category_agree_with_brute_force(seed, by_either_method):
    rules = regulations('excluded = [11]\n[[category]]\nname = "Odd"\nplayers = [1, 3, 5, 7, 9, 11]')
    event = events.swiss(seed, 11, 4, 0.05).reopen(4, seed)
    check_against_brute_force(
        event, random.Random(seed), tiebreaks=LISTS[seed % 4], regulations=rules, category="odd"
    )


TEAM_LISTS = [
    "MPvGP EDE EMMSB",
    "EMGSB/C1 MPvGP",
    "EDE EGGSB",
    "GPTS MPTS EGMSB/C1",
    "BH:GP/C1 DE:GP",
    "SSSC",
    "DE KS:GP AOB",
    "FB PS:GP WIN",
]


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize("seed", range(16))
def test_teams_agree_with_brute_force(seed, by_either_method):
    boards = 2 + seed % 3 // 2
    event = (
        team_events.team_swiss(seed, 6, 3, boards)
        if seed < 8
        else team_events.team_round_robin(seed, 6, 1, boards)
    )
    tournament = read(event)
    for match in [game for game in tournament.games if game.round == tournament.paired_rounds]:
        tournament = tournament.with_result(match, "*")
    check_against_brute_force(tournament, random.Random(seed), tiebreaks=TEAM_LISTS[seed % 8])


def test_boards_that_have_ended_limit_a_matchs_score():
    won, unfinished = tiewise.Board(tiewise.Outcome.WIN), tiewise.Board(tiewise.Outcome.UNFINISHED)
    lost = tiewise.Board(tiewise.Outcome.LOSS)
    teams = [
        tiewise.Participant(1, "A", [tiewise.RoundResult("*", 2, boards=(won, won, unfinished, unfinished))]),
        tiewise.Participant(
            2, "B", [tiewise.RoundResult("*", 1, boards=(lost, lost, unfinished, unfinished))]
        ),
    ]
    answer = tiewise.whatif(tiewise.Tournament(teams, teams=tiewise.TeamFormat(4)), 1, target=1)
    assert [case.own.name for case in answer.cases] == ["WIN", "DRAW"]
    assert answer.chances.p == pytest.approx(8 / 9)


def test_a_list_that_needs_single_boards_is_said_to():
    answer = tiewise.whatif(tiewise.read(LEAGUE), 1, replay=True, tiebreaks="MPvGP EDET BC", target=1)
    assert answer.standings.tiebreaks == ["MPvGP", "EDE"]
    assert "does not say who won on which board" in words(answer)


def test_chances_by_rating_weigh_each_scenario():
    tournament = tiewise.read(LAST_ROUND)
    for game in tournament.open_games[3:]:
        tournament = tournament.with_result(game, "1/2")
    model, expected = DrawModel.of(tournament), 0
    for scenario, row, _ in brute_force(tournament, 7):
        weight = 1
        for game, outcome in scenario.items():
            white, black = (tournament.by_number[number].rating for number in game[:2])
            weight *= model.weights(white - black)[outcome]
        expected += weight * (row.last_place <= 3)
    chances = tiewise.whatif(tournament, 7, target=3).chances
    assert (chances.odds, chances.samples, chances.p) == ("rating", None, pytest.approx(expected))


@pytest.mark.parametrize("advantage", [0, 150, -400, 2500])
def test_the_draw_model_keeps_the_expected_score_and_every_result_possible(advantage):
    win, draw, loss = DrawModel(draws=0.95).weights(advantage).values()
    assert min(win, draw, loss) > 0
    assert (win + draw + loss, win + draw / 2) == pytest.approx(
        (1, 1 / (1 + 10 ** (-min(advantage, 400) / 550)))
    )


def test_without_ratings_the_odds_are_equal():
    answer = tiewise.whatif(read(from_cells("2w\n1b")), 1, target=1)
    assert (answer.chances.odds, answer.chances.p) == ("equal", pytest.approx(1 / 3))


def test_a_sample_never_claims_what_is_not_proven():
    tournament = read(events.swiss(1, 60, 7).reopen())
    number = tiewise.rank(tournament).rows[12].number
    worst = tiewise.whatif(tournament, number).worst
    answer = tiewise.whatif(tournament, number, target=worst - 1)
    assert 0.999 < answer.chances.by_result[-1].p < 1
    assert "over 99%" in words(answer)


def test_without_the_solver_the_chances_and_the_bounds_by_points_remain(tmp_path):
    path = tmp_path / "event.trf"
    path.write_text(events.swiss(1, 60, 7).reopen().trf())
    code = "import sys; sys.modules['ortools'] = None; import tiewise.cli; tiewise.cli.main(sys.argv[1:])"
    command = [sys.executable, "-c", code, "whatif", path, "9", "--target", "10", "--format", "json"]
    answer, proven = (
        json.loads(subprocess.check_output(command)),
        tiewise.whatif(tiewise.read(path), 9, target=10),
    )
    assert not answer["exact"]
    assert answer["notices"][0]["key"] == "whatif.no_solver"
    assert (
        answer["bounds"][0]
        <= proven.best
        <= answer["best"]
        <= answer["worst"]
        <= proven.worst
        <= answer["bounds"][1]
        < 60
    )
    assert answer["chances"]["p"] == pytest.approx(proven.chances.p, abs=0.001)


def test_few_games_do_not_load_the_solver():
    code = f"import sys, tiewise; tiewise.whatif(tiewise.read({str(LAST_ROUND)!r}), 7, target=3)"
    code += "; print('ortools' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_the_games_that_move_a_tie_break_and_whom_to_hope_for():
    # No. 1 has finished, having met 2 and 3. No. 3 is still playing 5.
    event = from_cells("2w1 3b1\n1b0 4w1\n4w1 1w0 5w\n3b0 2b0\n6w1 U 3b\n5b0 Z")
    answer = tiewise.whatif(read(event), 1, tiebreaks="BH", rules="plain")
    assert [(each.game[:2], each.hope_for) for each in answer.tiebreak_games] == [((3, 5), 3)]
    assert "Player0003 Test – Player0005 Test 1–0 would help (Buchholz)" in words(answer)


@pytest.mark.parametrize("source", [RIVERSIDE, LEAGUE])
def test_one_changed_result_of_a_finished_event_has_one_answer(source):
    tournament = tiewise.read(source)
    answer = tiewise.whatif(tournament, 3, tiebreaks="SB DE")
    assert len(answer.other_results) >= 2 * sum(map(bool, tournament.by_number[3].opponents))
    for game, result, _, places in answer.other_results:
        changed = tiewise.rank(
            tournament.with_result(game, getattr(result, "written", result)), tiebreaks="SB DE"
        ).row(3)
        assert places == (changed.place, changed.last_place)
    assert answer.chances is None


def test_a_forfeit_may_be_assumed():
    answer = tiewise.whatif(tiewise.read(LAST_ROUND), 7, assume=["7-1=0-0"])
    assert (answer.own_game, answer.standings.row(1).points) == (
        None,
        tiewise.rank(tiewise.read(LAST_ROUND)).row(1).points,
    )


@pytest.mark.parametrize("target", ["top 3", "Топ-3", "3rd", "3 место", 3.0, "1-3", "места 1–3"])
def test_a_target_as_people_type_it(target):
    assert tiewise.whatif(tiewise.read(RIVERSIDE), 7, target=target).target == 3


def test_bchara_would_be_19th_with_one_more_win():
    answer = tiewise.whatif(tiewise.read(real("cr-xlsx/2024-08*")), "Bchara Eugenie")
    wins = {other.game.round: other.places.first for other in answer.other_results if other.own == "1"}
    assert (answer.best, wins[1], wins[answer.standings.round]) == (38, 19, 19)


@pytest.mark.parametrize(
    ("lang", "verdict", "hope"),
    [
        ("en", "After a draw the chance is about 97%.", "- Banerjee Supratit – Adams Michael ½–½"),
        ("ru", "При ничьей шанс около 97%.", "- Banerjee Supratit — Adams Michael ½–½"),
    ],
)
def test_grieve_is_told_that_a_draw_is_almost_surely_enough(run, lang, verdict, hope):
    text = run(
        "whatif", real("cr-html/*british*art5*"), "Grieve", "--target", 3, "--odds", "equal", "--lang", lang
    ).words
    assert text.index(verdict) < text.index(hope)
