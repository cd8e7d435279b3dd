import sys

import tiewise
from tests.support.events import from_cells
from tests.support.files import column, rank
from tiewise import Outcome, Participant, RoundResult, Tournament
from tiewise.model.participant import Adjustment
from tiewise.model.results import OPPOSITE


def level(count, *games, system="swiss", code="DE"):
    """The places of players who are level on points and met only in these (one, other, result) games."""
    rounds = {number: [RoundResult(Outcome.ZERO_BYE)] * len(games) for number in range(1, count + 1)}
    for index, (one, other, result) in enumerate(games):
        rounds[one][index] = RoundResult(Outcome(result), other)
        rounds[other][index] = RoundResult(OPPOSITE[Outcome(result)], one)
    worth = {"1": 1, "+": 1, "=": 0.5}
    players = [
        Participant(
            number, str(number), own, adjustments=[Adjustment(20 - sum(worth.get(r.outcome, 0) for r in own))]
        )
        for number, own in rounds.items()
    ]
    return column(tiewise.rank(Tournament(players, system=system), tiebreaks=code), "place")


def test_a_pair_who_split_two_games_stays_tied():
    assert level(2, (1, 2, "1"), (1, 2, "0")) == [1, 1]


def test_repeated_games_enter_as_their_average():
    # Summed, 1 would have 2 and lead. Averaged, all three have 1.
    assert level(3, (1, 2, "1"), (1, 2, "1"), (2, 3, "1"), (3, 1, "1")) == [1, 1, 1]


def test_article_6_is_applied_afresh_to_those_left_level():
    games = [(1, 2, "1"), (1, 3, "1"), (1, 4, "0"), (2, 3, "1"), (2, 4, "1"), (3, 4, "1")]
    assert level(4, *games) == [1, 2, 3, 4]


def test_fides_illustration_of_an_incomplete_group():
    assert level(4, (1, 2, "1"), (1, 3, "1"), (1, 4, "1"), (2, 3, "1"), (2, 4, "1")) == [1, 2, 3, 3]


def test_a_leader_who_could_be_equalled_is_not_placed():
    assert level(3, (1, 2, "1"), (1, 3, "=")) == [1, 1, 1]


def test_being_sure_of_last_place_decides_nothing():
    assert level(3, (1, 3, "1"), (2, 3, "1")) == [1, 1, 1]


def test_forfeits_count_in_a_swiss_only_on_request():
    assert level(2, (2, 1, "+")) == [1, 1]
    assert level(2, (2, 1, "+"), code="DE/P") == [2, 1]
    assert level(2, (2, 1, "+"), system="round-robin") == [2, 1]


def test_the_group_is_those_still_tied_at_that_point():
    # 1, 2 and 3 beat one another in a ring; once ratings have taken 1 out, 2's win over 3 decides.
    ring = from_cells("2w1 3b0 Z\n1b0 Z 3w1\nZ 1w1 2b0", ratings={1: 2000, 2: 1500, 3: 1500})
    assert column(rank(ring, "DE"), "place") == [1, 1, 1]
    assert column(rank(ring, "DE RTNG DE"), "place") == [1, 2, 3]
    assert column(rank(ring, "DE RTNG DE"), "DE#2") == [0, 1, 2]


def test_a_group_larger_than_the_recursion_limit():
    count = 2 * sys.getrecursionlimit()
    players = [
        Participant(n, "", [RoundResult(Outcome.DRAW, n + 1 if n % 2 else n - 1)])
        for n in range(1, count + 1)
    ]
    assert {row[:2] for row in tiewise.rank(Tournament(players), tiebreaks="DE")} == {(1, count)}
