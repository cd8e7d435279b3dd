import pytest

import tiewise
from tests.support import differential
from tests.support.files import real
from tests.support.peer import gacrux


def test_every_mandatory_code_is_compared():
    assert (len(set(differential.INDIVIDUAL)), len(set(differential.TEAM))) == (54, 102)


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("seed", range(32))
def test_individual_events_agree_with_gacrux(seed):
    assert differential.individual_differences(seed) == []


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("seed", range(20))
def test_team_events_agree_with_gacrux(seed):
    assert differential.team_differences(seed) == []


# Left to itself, gacrux counts the scheduled but unpaired round 9 as missed by everybody.
@pytest.mark.parametrize(("ours", "theirs", "higher"), [(None, 8, 8), (9, -1, 5)])
def test_prague_open_agrees_with_gacrux(ours, theirs, higher):
    path = real("trf/2026-prague*")
    ranks, values = gacrux(path.read_text(), ["BH/C1", "BH", "SB"], after=theirs)
    standings = tiewise.rank(tiewise.read(path), tiebreaks="BH/C1 BH SB", round=ours)
    assert min(standings.row(5), standings.row(8)).number == higher
    assert standings.provisional
    assert len(standings) == 357
    assert {row.number: row.place for row in standings} == ranks
    assert {row.number: [row.points, *row.values.values()] for row in standings} == values
