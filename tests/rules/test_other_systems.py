"""Lichess's rules, and the local tie-breaks."""

from fractions import Fraction

import pytest

import tiewise
from tests.support import events, fide
from tests.support.events import from_cells
from tests.support.files import column, keys, numbers, rank, read, real

CELLS = """
2w1 U 3b=
1b0 3w= U
H 2b= 1w=
"""


def from_lichess(**details):
    return from_cells(CELLS, ratings={1: 2000, 2: 1800, 3: 1500}, extra=["032 Lichess"], **details)


def test_an_export_of_lichess_is_ranked_by_its_rules():
    standings = rank(from_lichess())
    assert (standings.rules, standings.tiebreaks) == ("lichess", ["LSB", "LPERF"])
    # The points are 2½, 1½ and 1½. A bye counts the points before it, and ½ for each later round.
    assert column(standings, "LSB") == [1.5 + (1 + 0.5) + 0.75, 0.75 + 0.5, 0.75 + 1.25]
    assert column(standings, "LPERF") == [(2300 + 1500) / 2, (1500 + 1500) / 2, (1800 + 2000) / 2]


def test_the_real_export():
    standings = tiewise.rank(tiewise.read(real("trf/2026-lichess*")))
    assert [row.values["LSB"] for row in standings.rows[:4]] == numbers("90.75 78 70 67.25")
    names = [row.name for row in standings]
    assert names.index("andpalchuk") < names.index("zendatran")


def test_a_users_list_wins_and_goes_by_the_date():
    standings = rank(from_lichess(date="2020/05/29"), "BH SB")
    assert (standings.rules, standings.tiebreaks) == ("pre-2023", ["BH", "SB"])


@pytest.mark.parametrize("tiebreaks", [None, "BH SB"])
def test_an_export_ranks_as_it_was_ranked(tiebreaks):
    standings = rank(from_lichess(), tiebreaks)
    again = tiewise.rank(tiewise.read(tiewise.to_bytes(standings, "trf")))
    assert (again.rules, again.rows) == (standings.rules, standings.rows)


@pytest.mark.parametrize(
    ("lang", "said"), [("en", "Lichess counts it as a win"), ("ru", "Lichess считает это победой")]
)
def test_a_bye_is_explained_and_nothing_is_cited(lang, said):
    text = " ".join(tiewise.to_text(tiewise.explain(rank(from_lichess()), 2), lang, full=True).split())
    assert said in text
    assert not any(word in text for word in ("Art.", "ст. 1", "C.07", "lots", "жреби"))


def test_the_sum_of_buchholz_is_that_of_swiss_chess():
    audit = tiewise.audit(tiewise.read(real("more/swiss-chess-progress.pdf")))
    assert [(each.code, each.matched, each.total) for each in audit.columns if each.header == "BuSum"] == [
        ("BHS", 24, 24)
    ]


def test_the_sum_of_buchholz():
    standings = rank(from_cells("2w1 3b1\n1b0 4w=\n4w1 1w0\n3b0 2b="), "BHS", system="swiss")
    # The points are 2, ½, 1 and ½, and so the Buchholz 1½, 2½, 2½ and 1½.
    assert column(standings, "BHS") == [5, 3, 3, 5]


def test_arranz():
    assert column(rank(from_lichess(), "Arranz"), "ARRANZ") == numbers("1.6 0.4 1")


def test_berlin():
    def team(number, results):
        boards = tuple(tiewise.Board(tiewise.Outcome(each)) for each in results)
        return tiewise.Participant(
            number, f"Team {number}", [tiewise.RoundResult(tiewise.Outcome.DRAW, 3 - number, boards=boards)]
        )

    match = tiewise.Tournament([team(1, "1=0="), team(2, "0=1=")], teams=tiewise.TeamFormat(4))
    assert column(tiewise.rank(match, tiebreaks="BERLIN"), "BERLIN") == [
        4 + Fraction(3, 2) + Fraction(1, 2),
        4,
    ]


def test_a_local_tiebreak_is_never_given_as_fides():
    standings = rank(fide.swiss(), "BHS ARRANZ")
    assert "notice.local_codes" in keys(standings)
    assert b"PTS,OTHER_TIEWISE_BHS,OTHER_TIEWISE_ARRANZ" in tiewise.to_bytes(standings, "trf")
    assert [account.article.number for account in tiewise.explain(standings, 1).tiebreaks] == ["", ""]


def test_whatif_says_why_a_tiebreak_has_no_range():
    answer = tiewise.whatif(read(events.swiss(2, 8, 4, 0).reopen(2)), 1, rules="lichess")
    assert [each.tiebreak.code for each in answer.ranges] == ["PTS"]
    assert "whatif.no_range" in keys(answer)


def test_a_card_is_enough_for_the_sites_tiebreak():
    # The bye counts 1½ before it, and ½ for each of two later rounds.
    assert tiewise.calc("1:3.5 =:4 U 1:3 0:2", rules="lichess").tiebreaks[0].value == 3.5 + 2 + 2.5 + 3
