"""Article 14 on the tie-breaks beyond the mandatory forms, and the articles that are cited for a cut."""

from fractions import Fraction
from math import floor

import pytest

import tiewise
from tests.support import events, fide
from tests.support.files import rank, words
from tests.support.peer import gacrux


@pytest.mark.parametrize("seed", range(6))
def test_a_median_of_sonneborn_berger_equals_gacrux(seed):
    event, codes = events.swiss(seed, 16, 7, 0.1), ["SB/M1", "SB/M2"]
    _, expected = gacrux(event.trf(), codes)
    assert {row.number: [row.points, *row.values.values()] for row in rank(event, codes)} == expected


def test_a_median_of_sonneborn_berger_goes_by_the_opponents_scores():
    # The products are 1, 0, 2 and 1.5; the weakest opponent's and the strongest's go.
    (account,) = tiewise.calc("1:1 0:2.5 1:2 =:3", tiebreaks="SB/M1").tiebreaks
    assert ([term.cut for term in account.terms], account.value) == ([True, False, False, True], 2)


@pytest.mark.parametrize(("code", "averaged"), [("AOB", "BH"), ("APRO", "TPR"), ("APPO", "PTP")])
@pytest.mark.parametrize(("option", "kept"), [("C1", slice(1, None)), ("M1", slice(1, -1))])
def test_a_cut_of_a_mean_leaves_out_the_opponents_lowest_value(code, averaged, option, kept):
    event = events.swiss(3, 14, 6, 0.1)
    _, theirs = gacrux(event.trf(), [averaged])
    for row in rank(event, f"{code}/{option}"):
        values = sorted(theirs[other][1] for other, _, result in event.rounds[row.number] if result in "1=0")[
            kept
        ]
        expected = Fraction(sum(values), len(values)) if values else None
        if values and code != "AOB":
            expected = floor(expected + Fraction(1, 2))
        assert row.values[f"{code}/{option}"] == expected


def text(event, tiebreaks, **options):
    standings = rank(event, tiebreaks, **options)
    return " ".join(words(tiewise.explain(standings, row.number)) for row in standings)


def test_the_cut_of_a_teams_sonneborn_berger_cites_its_own_article():
    teams, players = text(fide.team_swiss(), "EMGSB/C1"), text(fide.swiss(), "SB/C1")
    assert ("(Art. 14.1.2)" in teams, "14.1.1" in teams) == (True, False)
    assert ("(Art. 14.1.1)" in players, "14.1.2" in players) == (True, False)


@pytest.mark.parametrize(
    ("event", "tiebreaks"),
    [
        (fide.swiss(), "DE BH/C1 SB/M1 PS/C1 WIN WON KS FB ARO/C1"),
        (fide.round_robin(), "DE SB"),
        (fide.team_swiss(), "EDEBT BC TBR BBE EMGSB/C1"),
    ],
)
def test_the_rules_before_2023_cite_none_of_todays_articles(event, tiebreaks):
    assert "Art." not in text(event, tiebreaks, rules="pre-2023")
    accounts = tiewise.explain(rank(event, tiebreaks, rules="pre-2023"), 4).tiebreaks
    assert {term.articles for account in accounts for term in account.terms} == {()}
