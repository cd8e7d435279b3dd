import pytest

import tiewise
from tests.support import events
from tests.support.fields import with_scores
from tests.support.files import LEAGUE, SPRING_CUP, SPRING_RULES, keys, read, refused, regulations, words
from tiewise.model import limits


def event(scores, schools, **details):
    return with_scores(*scores, columns=[{"School": name.strip(".")} for name in schools], **details)


def table(tournament, rules="", **options):
    return tiewise.clubs(tournament, regulations=regulations(f"[clubs]\n{rules}"), **options)


def summary(result):
    return [(club.place, club.name, club.points, club.members) for club in result.clubs]


def test_the_best_count_and_those_without_a_club_are_named():
    result = table(event([6, 5, 4, 3, 2, 1], "ABb.BA"), best=2)
    assert summary(result) == [(1, "B", 9, [2, 3]), (2, "A", 7, [1, 6])]
    assert "count for nobody: Player 4" in words(result)


def test_two_men_and_a_woman_as_in_the_russian_regulation():
    tournament = event([8, 7, 6, 5, 4, 3, 2], "AAABBBA", sex="mmmmffm")
    result = table(tournament, "best = 3\nat_least = { m = 2, f = 1 }")
    assert summary(result) == [(1, "A", 15, [1, 2]), (2, "B", 9, [4, 5])]
    assert [club.unfilled for club in result.clubs] == [{"f": 1}, {"m": 1}]


@pytest.mark.parametrize(
    ("scores", "schools", "order", "reason"),
    [
        ([6, 5, 4, 3.5, 3], "BAACB", "ABC", "on the sum of places, where less is better: 5 against 6"),
        ([6, 5, 4, 3], "BAAB", "BA", "on the best place, where less is better: 1 against 2"),
    ],
)
def test_a_russian_tie_goes_to_the_smaller_sum_of_places_then_to_the_best_place(
    scores, schools, order, reason
):
    result = table(event(scores, schools), best=2)
    assert "".join(club.name for club in result.clubs) == order
    assert reason in words(result)


def test_a_tie_may_stand():
    result = table(event([6, 5, 4, 3], "BAAB"), 'ties = "shared"', best=2)
    assert [(club.place, club.last_place) for club in result.clubs] == [(1, 2), (1, 2)]


def test_by_places_a_club_with_too_few_members_comes_last():
    result = table(event([6, 5, 4, 3, 2], "CABBA"), 'score = "places"\nbest = 2')
    assert [(club.name, club.values["places"]) for club in result.clubs] == [("A", 7), ("B", 7), ("C", 1)]


def test_us_scholastic_events_take_four_and_add_their_tie_breaks():
    played = read(events.swiss(3, players=24, rounds=5))
    people = [each._replace(columns={"Team": "ABCD"[each.number % 4]}) for each in played.participants]
    result = tiewise.clubs(tiewise.Tournament(people), rules="uschess")
    assert [measure.key for measure in result.measures] == ["points", "MMED", "SOLK", "CUM", "OCUM"]
    for club in result.clubs:
        best = [row for row in result.standings if "ABCD"[row.number % 4] == club.name][:4]
        assert club.values["SOLK"] == sum(row.values["SOLK"] for row in best)
    assert "clubs.assumed_best" in keys(result)


def test_refusals():
    assert "Its columns: School" in str(refused(table, event([2, 1], "AB"), by="Club"))
    assert refused(table, with_scores(2, 1)).key == "error.which_club_column"
    assert refused(table, event([2, 1], "AB"), "at_least = { f = 3 }", best=2).key == "error.quota"
    assert refused(table, event([2, 1], "AB"), best=0).key == "error.argument"
    assert refused(tiewise.clubs, tiewise.read(LEAGUE)).key == "error.clubs_teams"


def test_no_members_are_refused_with_the_range_that_the_regulations_allow():
    """More may count than the event has players, so their number is no limit."""
    tournament, allowed = event([2, 1], "AB"), f"from 1 to {limits.PARTICIPANTS.most}"
    assert table(tournament, best=5).clubs
    assert allowed in str(refused(table, tournament, "best = 0"))
    assert allowed in str(refused(table, tournament, best=0))


def test_the_example(run):
    command = ("clubs", SPRING_CUP, "--regulations", SPRING_RULES)
    first, *_, last = run(*command, "--format", "json").json["clubs"]
    assert (first["name"], first["points"], first["members"]) == ("Hill", 4.5 + 3.5 + 3, [4, 10, 1])
    assert (last["place"], last["last_place"], last["decided_by"]) == (4, 4, "places")
    assert "Mill выше, чем Park, по сумме мест" in run(*command, "--lang", "ru").words
    assert "1,1,Hill,11,3,11,1,4 10 1" in run(*command, "--format", "csv").out
