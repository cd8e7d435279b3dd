"""The calculator's form."""

import re

import pytest

from tests.support.server import words_of


def calculate(client, *rounds, **others):
    results, scores, missed = zip(*(each.split(";") for each in rounds), strict=True)
    return client.get("/calc", params={"result": results, "score": scores, "missed": missed, **others})


def test_the_rounds_that_an_opponent_missed_count_as_draws(client):
    words = words_of(calculate(client, "0;1;2", "0;3;", "=;2;", tiebreaks="BH"))
    assert "2 + 3 + 2 = 7" in words  # Art. 16.3: 1 + ½ + ½


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ("FW;;", "the dummy who stands in cannot count for more than that opponent"),
        ("1;;", "Enter this opponent's final score"),
        ("1;many;", "“many” is not a score"),
        ("1;40;", "40"),
    ],
)
def test_an_error_stands_by_its_round_in_the_forms_words(client, second, message):
    refused = calculate(client, "1;2;", second, "0;3;")
    assert (refused.status_code, 'id="round2-error"' in refused.text) == (400, True)
    assert message in words_of(refused)
    assert not any(word in words_of(refused) for word in ("FW:", "--"))


def test_a_withdrawal_is_the_round_after_which_the_opponent_left(client):
    card = {"result": ["0", "0", "="], "score": ["1", "3", "2"], "left": ["1", "", ""], "tiebreaks": "BH"}
    page = client.get("/calc", params=card)
    assert "2 + 3 + 2 = 7" in words_of(page)
    assert "selected>Left after round 1<" in page.text
    assert "selected>Left after round 1<" in calculate(client, "0;1;2", "0;3;", "=;2;").text


def test_every_typo_is_marked_at_once(client):
    rounds = ["1;45;", "1;2;", "=;x;", "0;35;", "0;3;"]
    refused = calculate(client, *rounds, tiebreaks="Bukholts Zz")
    marked = re.findall(r'id="(\w+)-error"', refused.text)
    assert marked == ["round1", "round3", "round4", "tiebreaks"]
