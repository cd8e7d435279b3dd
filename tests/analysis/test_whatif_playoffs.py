"""What-if agrees with `rank` where the regulations put a play-off before or among the tie-breaks."""

import random

import pytest

import tiewise
from tests.support import events
from tests.support.files import ROOT, keys, read, regulations, words
from tests.support.whatif import brute_force, check_against_brute_force

CASES = ROOT / "tests/analysis/cases"
LISTS = ["BH/C1 BH SB TPN", "DE BH/C1 TPN", "WIN DE TPN", "SB PTS TPN", "TPN"]
PLAYOFFS = [
    '[[playoff]]\nplaces = "1"',
    '[[playoff]]\nplaces = "1-4"\nafter = 1',
    '[[playoff]]\nplaces = "3-6"',
    '[[playoff]]\nplaces = "1-2"\n[[playoff]]\nplaces = "5-8"\nafter = 1',
]
ODD = '\n[[category]]\nname = "Odd"\nplayers = [1, 3, 5, 7, 9]'


def ashby(**options):
    options.setdefault("regulations", CASES / "playoff.toml")
    return tiewise.whatif(tiewise.read(CASES / "last-round.csv"), "Ashby", target=1, **options)


def test_a_win_brings_a_playoff_for_first_place():
    answer = ashby()
    assert [need.status for need in answer.needs] == ["shared", "impossible", "impossible"]
    assert answer.chances.p == 0
    assert "A win brings a play-off for first place." in words(answer)
    assert "Победа даёт дополнительные партии за первое место." in words(answer, "ru")
    assert "There is a play-off for first place." in words(ashby(assume="1-4=1-0"))


def test_a_playoffs_result_counts_only_once_the_games_are_over():
    rules = regulations('tiebreaks = "TPN"\n[[playoff]]\nplaces = "1"\nresult = [1, 2]')
    answer = ashby(regulations=rules)
    assert answer.needs[0].status == "shared"
    assert "notice.whatif_endings" in keys(answer)
    assert ashby(regulations=rules, assume="1-4=1-0").needs[0].status == "certain"


@pytest.mark.sampled(every=7)
@pytest.mark.parametrize("seed", range(60))
def test_playoffs_agree_with_brute_force(seed, by_either_method):
    chance = random.Random(seed)
    tournament = read(events.swiss(seed, chance.randint(9, 11), chance.randint(3, 4), 0.05).reopen(4, seed))
    excluded = "excluded = [2]\n" if chance.random() < 0.4 else ""
    options = {
        "tiebreaks": LISTS[seed % len(LISTS)],
        "regulations": regulations(excluded + PLAYOFFS[seed % len(PLAYOFFS)] + ODD),
        "category": "Odd" if seed % 3 == 0 else None,
    }
    check_against_brute_force(tournament, chance, **options)

    # The list ends in start numbers, so only a play-off leaves a place shared.
    number = tiewise.rank(tournament, **options).rows[1].number
    rows = [row for _, row, _ in brute_force(tournament, number, **options)]
    answer = tiewise.whatif(tournament, number, target=1, **options)
    assert answer.bounds == (min(row.place for row in rows), max(row.last_place for row in rows))
    assert any(need.playoff for need in answer.needs) == any(row.place == 1 < row.last_place for row in rows)
