"""What to hope for, and what a target means while rounds remain. Law 6 is in `check_against_brute_force`."""

import json
import re

import pytest

import tiewise
from tests.support import events
from tests.support.events import from_cells
from tests.support.files import LAST_ROUND, read, real, words

BRITISH = "cr-html/*british*art5*"


@pytest.mark.parametrize(
    ("source", "player", "target", "options"),
    [
        (BRITISH, "Czopor", 3, {}),
        (BRITISH, "Ghasi", 3, {}),
        ("*/*armstrong*", "Rathmines B", 10, {"replay": True}),
    ],
)
def test_no_result_that_is_hoped_for_ends_the_chance(source, player, target, options, solver):
    tournament = tiewise.read(real(source))
    answer = json.loads(tiewise.to_json(tiewise.whatif(tournament, player, target=target, **options)))
    assert answer["hopes"]
    for hope in answer["hopes"][:2]:
        assert hope["p"] > answer["chances"]["p"]
        for result in hope["results"][:2]:
            assume = f"{hope['white']}-{hope['black']}={result}"
            assert tiewise.whatif(tournament, player, assume=assume, **options).best <= target


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("seed", range(8))
def test_the_hopes_for_a_long_shot_raise_its_exact_chance(seed, monkeypatch, solver):
    tournament = read(events.swiss(seed, 24, 7, 0).reopen())
    number = tiewise.rank(tournament).rows[9].number
    target = tiewise.whatif(tournament, number).best

    def exact_chance(*assume):
        return tiewise.whatif(tournament, number, target=target, assume=assume).chances.p

    with monkeypatch.context() as sampled:
        sampled.setattr("tiewise.analysis.whatif.scenarios.MOST_ENUMERATED", 1)
        hopes = json.loads(tiewise.to_json(tiewise.whatif(tournament, number, target=target)))["hopes"]
    overall = exact_chance()
    assert hopes or not overall
    for hope in hopes if overall else ():
        assert all(
            exact_chance(f"{hope['white']}-{hope['black']}={each}") > overall for each in hope["results"]
        )


@pytest.mark.parametrize("player", ["Bazakutsa", "Williams"])
def test_the_game_that_decides_the_british_is_listed(run, player):
    assert "Banerjee Supratit – Adams Michael" in run("whatif", real(BRITISH), player, "--target", 3).words


def test_a_game_gets_one_piece_of_advice_written_as_a_result():
    text = tiewise.to_text(tiewise.whatif(tiewise.read(LAST_ROUND), "Orlova", target=3), "ru")
    assert "- Belov Igor — Weber Jonas 0–1: шанс растёт с 27% до 46%" in text
    assert text.count("Weber") == 1


@pytest.mark.parametrize("target", range(1, 12))
def test_a_band_of_the_chart_ends_at_the_target(target):
    tournament = read(events.swiss(3, 60, 5, 0).reopen())
    number = tiewise.rank(tournament).rows[9].number
    answer = tiewise.whatif(tournament, number, target=target, time_limit=0)
    chart = tiewise.to_text(answer, full=True).partition("How likely each place is")[2].partition("\n\n")[0]
    ends = [int(last) for last in re.findall(r"^ *(?:\d+–)?(\d+) ", chart, re.MULTILINE)]
    assert target in ends or not answer.bounds[0] <= target < answer.bounds[1]


def test_first_place_is_not_reached_after_round_4_of_9():
    tournament = read(events.swiss(1, 30, 9, 0))
    leader = tiewise.rank(tournament, round=4).rows[0].number
    answer = tiewise.whatif(tournament, leader, target=1, round=4)
    assert [need.status for need in answer.needs] == ["possible"]
    assert "It is still open" in words(answer)
    assert "reached" not in words(answer)


def test_with_a_round_to_come_the_points_alone_can_prove_a_target():
    # After three rounds of four, No. 1 has 3 points, No. 6 none, No. 4 has 1 and the others 1.5.
    table = "2w1 3b1 6w1\n1b0 6w1 4b=\n6b1 1w0 5w=\n5w= Z 2w=\n4b= H 3b=\n3w0 2b0 1b0"
    tournament = read(from_cells(table, scheduled=4))
    assert tiewise.whatif(tournament, 1, target=1).needs[0].status == "certain"
    assert tiewise.whatif(tournament, 6, target=3).needs[0].status == "impossible"
    assert tiewise.whatif(tournament, 2, target=2).needs[0].status == "possible"
