import re

import pytest

import tiewise
from tests.support import events, fide
from tests.support.files import EXAMPLES, column, games, keys, rank, read, refused
from tests.support.pages import page, rows_of, workbook
from tiewise.readers.vocabulary.legends import legend_of

CLEAN = """No.;Name;Rtg;1.Rd;2.Rd;3.Rd;Pts.;Rk.;TB1
1;Ashby Nora;2105;3w1;2b½;5w+;2,5;2;4
2;Brandt Theo;1980;4b1;1w½;3w1;2,5;1;5
3;Costa Omar;1875;1b0;5w1;2b0;1;3;5,5
4;Dahl Ines;1710;2w0;-1;-0;1;4;4,5
5;Eklund Piet;0;-½;3b0;1b-;0,5;5;2
"""
RUSSIAN = CLEAN.replace(
    "No.;Name;Rtg;1.Rd;2.Rd;3.Rd;Pts.;Rk.;TB1", "№;Фамилия, имя;Рейтинг;1 тур;2 тур;3 тур;Очки;Место;Доп1"
)
BODY = CLEAN.partition("\n")[2]
GRID = """No.;Name;1;2;3;4;Pts.
1;Ashby;*;1;½;+;2,5
2;Brandt;0;*;1;1;2
3;Costa;½;0;*;;0,5
4;Dahl;-;0;;*;0
"""


def facts(tournament):
    published = tournament.source.published
    return (
        {number: [game[:2] for game in rounds] for number, rounds in games(tournament).items()},
        [(player.name.title(), player.rating) for player in tournament.participants],
        published.points,
        published.places,
        [each.values for each in published.columns],
    )


def test_a_clean_table():
    rounds, people, points, places, columns = facts(read(CLEAN))
    assert rounds[5] == [("H", None), ("0", 3), ("-", 1)]
    assert (people[0], points[1], places[1], columns) == (
        ("Ashby Nora", 2105),
        2.5,
        2,
        [{1: 4, 2: 5, 3: 5.5, 4: 4.5, 5: 2}],
    )


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(";", "\t"),
        CLEAN.replace(";", " | "),
        CLEAN.replace(",", ".").replace(";", ","),
        re.sub(r"(\d,5)", r'"\1"', CLEAN).replace(";", ","),
        CLEAN.upper(),
        CLEAN.replace("½", "="),
        CLEAN.replace("½", "0,5"),
        CLEAN.replace("2,5;", "2½;"),
        "Harbour Open;;;\n\n;;;\n" + CLEAN.replace("\n", "\r\n;;;;\r\n") + "Chief arbiter: A. Quill",
        re.sub(r"(\d)w", r"\1б", re.sub(r"(\d)b", r"\1Ч", RUSSIAN)),
        re.sub(r"(\d)[wb]", r"\1:", CLEAN),
        re.sub(r"(\d)[wb]", r"\1 ", CLEAN),
        CLEAN.replace("-1", "U").replace("-0", "").replace("-½", "h"),
        CLEAN.replace("1.Rd;2.Rd;3.Rd", "1;2;3"),
        BODY.replace(";", "\t"),
        BODY.replace(";", "\t").replace("Omar\t", "Omar\t\t\t").replace("Ines\t", "Ines "),
        BODY.replace(";", " "),
        CLEAN.replace(";", "  "),
        RUSSIAN.replace("Фамилия, имя", "ФИО").replace(";", " "),
        "\n".join(";".join(row[:3] + row[6:] + row[3:6]) for row in rows_of(CLEAN)),
        page(rows_of(CLEAN)),
        page(rows_of(RUSSIAN), "Стартовая таблица участников"),
    ],
)
def test_tables_as_people_save_type_and_paste_them(text):
    assert facts(read(text)) == facts(read(CLEAN))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_half_survives_every_encoding(encoding):
    text = CLEAN.replace("Dahl Ines", "Dählström Inès")
    assert facts(tiewise.read(text.encode(encoding))) == facts(read(text))


@pytest.mark.parametrize("encoding", ["cp1251", "cp866"])
def test_russian_encodings(encoding):
    text = RUSSIAN.replace("½", "=").replace("Ashby Nora", "Орлова Вера")
    assert tiewise.read(text.encode(encoding)).by_number[1].name == "Орлова Вера"


def test_the_excel_export():
    rows = [
        ["From the Tournament-Database of Chess-Results"],
        ["Harbour Open"],
        ["Date : 2025/05/31 to 2025/06/01"],
    ]
    rows += [
        *rows_of(CLEAN.replace(",", ".")),
        [],
        ["Details under https://chess-results.com/tnr77.aspx"] * 9,
    ]
    tournament = tiewise.read(workbook(rows))
    assert facts(tournament) == facts(read(CLEAN))
    assert (tournament.name, str(tournament.start_date), tournament.source.event_id) == (
        "Harbour Open",
        "2025-05-31",
        "77",
    )


def test_the_template():
    assert column(tiewise.rank(tiewise.read(EXAMPLES / "crosstable-template.csv")), "points") == [
        2.5,
        2.5,
        1.5,
        1,
        0,
    ]


def test_results_written_before_the_opponent():
    assert column(rank("No;Name;R1;R2\n1;A;+2;=3\n2;B;-1;+4\n3;C;+4;=1\n4;D;-3;-2"), "points") == [
        1.5,
        1,
        1.5,
        0,
    ]


def test_in_rank_order_a_blank_rank_is_shared_and_opponents_are_row_positions():
    tournament = read("Rk.;Name;1.Rd;Pts.\n1;A;3w1;1\n;B;4w1;1\n3;C;1b0;0\n;D;2b0;0")
    assert tournament.source.published.places == {1: 1, 2: 1, 3: 3, 4: 3}
    assert "dropped.numbers" in keys(tiewise.rank(tournament, tiebreaks="TPN"))


def test_the_score_may_be_the_first_tiebreak_column():
    text = page(
        rows_of(CLEAN.replace("Pts.;Rk.;TB1", "TB1;Rk.;TB2")), legend=["Tie Break1: points (game-points)"]
    )
    assert facts(read(text)) == facts(read(CLEAN))


def test_a_round_robin_grid():
    standings = rank(GRID, "SB PS BPG")
    assert (standings.system, standings.provisional, standings.row(1).values) == (
        "round-robin",
        True,
        {"SB": 2.25},
    )
    assert {"dropped.rounds", "dropped.colours"} <= set(keys(standings))
    assert (
        games(read(GRID.replace("*", "X").partition("\n")[2]))
        == games(read(GRID.replace("*", "")))
        == games(read(GRID))
    )


@pytest.mark.parametrize(
    "text",
    [
        "No.;Name;1;2;3\n1;A;* *;1 ½;1 0\n2;B;0 ½;* *;½ ½\n3;C;0 1;½ ½;* *",
        "No.;Name;1;2;3\n1;A;**;1½;10\n2;B;0½;**;½½\n3;C;01;½½;**",
        "No.;Name;1;1;2;2;3;3\n1;A;*;*;1;½;1;0\n2;B;0;½;*;*;½;½\n3;C;0;1;½;½;*;*",
    ],
)
def test_double_round_robin_grids(text):
    standings = rank(text, "SB")
    assert (column(standings, "points"), standings.row(1).values["SB"]) == ([2.5, 1.5, 2], 1.5 * 1.5 + 2)


@pytest.mark.parametrize(
    "text",
    [
        "Rk.;Team;1.Rd;2.Rd;3.Rd\n1;A;4w3½;3b2;2w2½\n2;B;3w3;4b4;1b1½\n3;C;2b1;1w2;4w2\n4;D;1b½;2w0;3b2",
        "No.;Команда;1;2;3;4\n1;A;*;2½;2;3½\n2;B;1½;*;3;4\n3;C;2;1;*;2\n4;D;½;0;2;*",
    ],
)
def test_team_crosstables_have_no_boards(text):
    standings = rank(text, "MPvGP BC")
    assert (column(standings, "points"), column(standings, "MPvGP")) == ([5, 4, 2, 1], [8, 8.5, 5, 2.5])
    assert {"notice.no_boards", "dropped.boards"} <= set(keys(standings))


def test_cells_may_hold_the_points_of_3_1_0():
    standings = rank("No,Player,1,2,3,Pts\n1,A,X,3,1,4\n2,B,0,X,3,3\n3,C,1,0,X,1", "WIN")
    assert (column(standings, "points"), column(standings, "WIN")) == ([4, 3, 1], [1, 1, 0])
    assert refused(read, "No;Name;1;2;3\n1;A;X;1,5;2\n2;B;0,5;X;1\n3;C;0;1;X").key == "error.summed_cells"


def test_teams_ranked_by_game_points():
    grid = "№;Команда;1;2;3;Очки;Место\n1;А;х;2,5;2,5;5;2\n2;Б;1,5;х;4;5,5;1\n3;В;1,5;0;х;1,5;3"
    assert column(rank(grid), "place") == [2, 1, 3]
    assert column(rank(grid, "MPTS GPTS"), "points") == [4, 2, 0]


def test_empty_round_columns_are_rounds_to_come():
    assert rank("No;Name;R1;R2\n1;A;2w1;\n2;B;1b0;").provisional


def test_family_and_given_names_in_two_columns():
    assert read("№;Фамилия;Имя;1 тур\n1;Ким;Юля;2б1\n2;Ким;Лев;1ч0").by_number[2].name == "Ким Лев"


def test_a_published_number_that_is_none_leaves_the_audit_incomplete():
    audit = tiewise.audit(read(CLEAN.replace("5w+;2,5", "5w+;2.май")))
    assert (audit.complete, keys(audit)) == (False, ["notice.unread_cells"])


def test_unreadable_numbers_in_two_unheaded_columns():
    assert "notice.unread_cells" in keys(rank(BODY.replace("2b0;1;3", "2b0;?;3").replace("4;4,5", "?;4,5")))


def test_a_mistyped_cell_is_named():
    assert "line 4: no. 3 Costa Omar, round 2: “5w2”" in str(refused(read, CLEAN.replace("5w1", "5w2")))


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("\n".join(events.swiss(1, 200, 5).crosstable().splitlines()[:151]), "error.first_150"),
        ("\n".join(fide.swiss().crosstable().splitlines()[:9]), "error.partial_table"),
        ("\n".join(GRID.splitlines()[:4]), "error.grid_shape"),
        (page(rows_of("Тур;Bo.;Ст.ном.;Имя;Очки;Рез.\n1;1;27;Б;4;0")), "error.page_card"),
        (page(rows_of("No.;Name;Rtg\n1;A;1500\n2;B;1400")), "error.page_start_list"),
        ("Dear arbiter, here is my question.", "error.page_unknown"),
    ],
)
def test_a_partial_field_is_never_ranked(text, key):
    assert refused(read, text).key == key


@pytest.mark.parametrize(
    ("wording", "codes", "edition"),
    [
        ("Buchholz Tie-Break Variable (2026) (Gamepoints, Cut1)", ("BH/C1",), "2026-03"),
        ("Buchholz Tie-Break Variable (2023) (Gamepoints, Median1)", ("BH/M1",), "2024-08"),
        ("Direct Encounter (DE) (Forfeited games count)", ("DE/P",), None),
        (
            "Average Rating of Opponents (ARO) (1400, Cut1, Forfeits And Byes are ignored)",
            ("ARO/C1/U1400",),
            None,
        ),
        ("Number of wins including byes (WIN) (Gamepoints, Forfeited games count)", ("WIN",), None),
        ("The greater number of victories (variable)", ("WIN", "WON", "BWG", "BPG"), None),
        ("Arranz System", (), None),
    ],
)
def test_legends(wording, codes, edition):
    assert legend_of(wording)[1:3] == (codes, edition)


def test_a_start_list_supplies_ratings():
    start_list = page(
        rows_of(
            "No.;Name;RtgI;RtgN\n"
            + "\n".join(f"{r[0]};{r[1].replace(' ', ', ')};{r[2]};9" for r in rows_of(BODY))
        )
    )
    unrated = page([row[:2] + row[3:] for row in rows_of(CLEAN)])
    assert read(unrated, start_list).by_number[2].rating == 1980
    assert refused(read, unrated, start_list.replace("tnr1234", "tnr9")).key == "error.companion_event"
    assert (
        refused(read, unrated, start_list.replace("Costa, Omar", "Else, One")).key == "error.companion_player"
    )


def test_the_not_paired_list_tells_the_kind_of_a_bye():
    absences = page(rows_of("SNo;Name;1.Rd;2.Rd;3.Rd\n4;Dahl, Ines;;*;bye\n5;Eklund, Piet;*;;0F"))
    assert [result[::3] for result in read(CLEAN, absences).by_number[4].rounds[1:]] == [
        ("F", None, True),
        ("U", 0, False),
    ]


def test_pairings_give_a_grid_its_rounds_and_colours():
    names, rows = dict(enumerate(["Ashby", "Brandt", "Costa", "Dahl"], 1)), []
    for at, pairs in enumerate([[(1, 4), (2, 3)], [(4, 3), (1, 2)], [(2, 4), (3, 1)]], 1):
        rows += [[f"Round {at} on 2026/08/08"], ["Bo.", "No.", "White", "Result", "Black", "No."]]
        rows += [[1, white, names[white], "1 - 0", names[black], black] for white, black in pairs]
    assert games(read(GRID, page(rows)))[1] == [("+", 4, "w"), ("1", 2, "w"), ("=", 3, "b")]
