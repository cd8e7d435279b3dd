"""The players of a team event, board by board."""

import pytest

import tiewise
from tests.support.files import EXAMPLES, RIVERSIDE, rank, read, real, refused, regulations

RATINGS = {"Ash": 2000, "Ames": 1800, "Axel": 1500, "Bell": 1900, "Boyd": 1700, "Cole": 1800, "Cruz": 1600}
TEAMS = {"A": "Alpha", "B": "Beta", "C": "Gamma"}
GAMES = [
    (1, "Ash", "Bell", "1-0"),
    (1, "Boyd", "Ames", "1/2-1/2"),
    (2, "Cole", "Ash", "1/2-1/2"),
    (2, "Axel", "Cruz", "1-0"),
    (3, "Bell", "Cole", "1-0"),
    (3, "Cruz", "Boyd", "0-1"),
]
PGN = "\n".join(
    f'[Event "League"]\n[Round "{round_number}"]\n[Board "{at % 2 + 1}"]\n[Result "{result}"]\n'
    + "".join(
        f'[{side} "{name}"]\n[{side}Team "{TEAMS[name[0]]}"]\n[{side}Elo "{RATINGS[name]}"]\n'
        for side, name in (("White", white), ("Black", black))
    )
    + f"\n{result}\n"
    for at, (round_number, white, black, result) in enumerate(GAMES)
)


def board(number, key, **options):
    players = tiewise.boards(read(PGN), **options).boards[number]
    return [(each.place, each.name, getattr(each, key)) for each in players]


def test_by_points():
    assert board(1, "points") == [(1, "Ash", 1.5), (2, "Bell", 1), (3, "Cole", 0.5)]


def test_by_percentage():
    assert board(2, "percentage", by="percentage")[:3] == [(1, "Axel", 100), (2, "Boyd", 75), (3, "Ames", 50)]


@pytest.mark.parametrize("minimum", [2, "60%"])
def test_too_few_games_give_no_place(minimum):
    places = {name: place for place, name, _ in board(2, "games", by="percentage", minimum=minimum)}
    assert places == {"Boyd": 1, "Cruz": 2, "Axel": None, "Ames": None}


def test_by_performance():
    # FIDE's table gives 193 for 75%.
    assert board(1, "performance", by="performance") == [
        (1, "Ash", 1850 + 193),
        (2, "Bell", 1900),
        (3, "Cole", 1950 - 193),
    ]


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_the_command_names_every_player(run, lang):
    players = tiewise.boards(tiewise.read(EXAMPLES / "league.trf")).boards[1]
    words = run("boards", EXAMPLES / "league.trf", "--full", "--lang", lang).words
    assert all(each.name in words for each in players)


WITHDRAWAL = """No;Team;1;2;3;4
1;North;*;1;3;4
2;South;3;*;2.5;+
3;East;1;1.5;*;+
4;West;0;-;-;*
"""


@pytest.mark.parametrize(
    ("source", "key"),
    [(RIVERSIDE.read_text(), "error.boards_individual"), (WITHDRAWAL, "error.no_boards")],
    ids=["individual", "matches alone"],
)
def test_a_source_without_boards_is_refused(source, key):
    assert refused(tiewise.boards, read(source)).key == key


def test_the_matches_of_a_team_that_left_early_are_annulled():
    standings = rank(WITHDRAWAL, "MPvGP", regulations=regulations("withdrawn = 'annul'"))
    assert [(row.name, row.points, row.values["MPvGP"]) for row in standings] == [
        ("South", 4, 5.5),
        ("North", 2, 4),
        ("East", 0, 2.5),
    ]
    assert [each.name for each in standings.annulled] == ["West"]


def test_rosters_by_the_alphabet_give_no_boards():
    with pytest.raises(tiewise.TiewiseError, match="by the alphabet"):
        tiewise.boards(tiewise.read(real("trf/2010-armstrong-cup-teams.trf")))
