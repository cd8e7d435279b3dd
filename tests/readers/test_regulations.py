import pytest

import tiewise
from tests.support.files import EXAMPLES, RIVERSIDE, refused, regulations


def test_the_commented_example():
    standings = tiewise.rank(tiewise.read(RIVERSIDE), regulations=EXAMPLES / "regulations.toml")
    decided = {row.number: (row.place, row.decided_by) for row in standings}
    assert [decided[number] for number in (4, 2, 9, 14)] == [
        (2, "PLAYOFF"),
        (3, "PLAYOFF"),
        (12, "LOTS"),
        (13, "LOTS"),
    ]


def test_a_file_of_format_1_keeps_its_meaning():
    regulations = tiewise.read_regulations(
        b"""format = 1
        tiebreaks = ["BH/C1", "SB"]
        rules = "2024-08"
        system = "swiss"
        round = 4
        unrated = 1400
        fide_rated = false
        primary = "GP"
        scoring = { win = 3, draw = 1, half_bye = "0,5" }
        match_scoring = { win = 3 }
        unplayed = { dummy = "virtual" }
        switches = { double_forfeit_is_half = true }
        ties = { end = "lots", lots = [[3, 1], [9, 8]] }
        playoff = [{ places = 1, after = 2, result = [4, [2, 5]] }]"""
    )
    assert vars(regulations) == vars(tiewise.Regulations()) | {
        "tiebreaks": ["BH/C1", "SB"],
        "rules": "2024-08",
        "system": "swiss",
        "round": 4,
        "unrated": 1400,
        "fide_rated": False,
        "primary": "GP",
        "scoring": {"win": 3, "draw": 1, "half_bye": 0.5},
        "match_scoring": {"win": 3},
        "choices": {"dummy": "virtual", "double_forfeit_is_half": True},
        "ties": "lots",
        "lots": [3, 1, 9, 8],
        "playoffs": [(1, 1, 2, [[4], [2, 5]])],
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_as_notepad_saves_it(encoding):
    text = '# Положение о турнире\r\nTiebreaks = "личная встреча, Бухгольц"\r\nSYSTEM = "Swiss"\r\n'
    regulations = tiewise.read_regulations(text.encode(encoding))
    assert (regulations.tiebreaks, regulations.system) == ("личная встреча, Бухгольц", "swiss")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("format = 2", "“format” must be 1; a higher number needs a newer tiewise"),
        ('tiebraks = "BH"', "“tiebraks” is unknown"),
        ('rules = "2019"', '“rules” must be "2026-03"'),
        ('[unplayed]\ndummy = "x"', "“unplayed.dummy”"),
        ("[scoring]\ndraw = -1", "“scoring.draw”"),
        ('[ties]\nend = "shared"\nlots = [1]', "“ties.lots”"),
        ("scoring = 3", "“scoring” must be a section"),
        ("[[playoff]]\nafter = 1", "“playoff.places”"),
        ("[ties]\nlots = [1, 1]", "“ties.lots”"),
        ("\n[scoring]\ndraw = 0,5", "line 3: draw = 0,5"),
        ('tiebreaks = "BH XY"', "(“tiebreaks”) of the regulations"),
    ],
)
def test_errors_name_the_key(text, words):
    def use():
        tiewise.rank(tiewise.read(RIVERSIDE), regulations=tiewise.read_regulations(text.encode()))

    assert words in str(refused(use))


def test_the_format_may_be_in_quotation_marks_as_any_number_may():
    assert regulations('format = "1"\nround = "3"').round == 3
