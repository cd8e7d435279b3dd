import pytest

import tiewise
from tests.support import fide
from tests.support.events import from_cells
from tests.support.files import column, games, keys, rank, read, refused

TABLE = "3w1 2b= 5w+\n4b1 1w= 3w1\n1b0 5w1 2b0\n2w0 U Z\nH 3b0 1b-"
CLEAN = from_cells(TABLE, names={1: "Müller, Jörg", 2: "Ёлкина, Анна"}, ratings={1: 2105, 2: 1980}).trf()


def edited(*pairs):
    text = CLEAN
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def test_the_specifications_example():
    standings = rank(CLEAN, "BH/C1 BH")
    assert column(standings, "BH/C1") == [3.5, 4, 5, 3.5, 1.5]
    assert column(standings, "place") == [2, 1, 3, 4, 5]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN.replace("\n", "  \n\n"),
        "\n".join(reversed(CLEAN.splitlines())),
        CLEAN.lower(),
        "### a comment\nDDD SSSS sTTT NNNN\nDAT someone@example.org\nXXC white1\n" + CLEAN,
        edited("0000 - U", "0000 - +", "0000 - Z", "0000 - -"),
        edited("0000 - U", "       U", "  0000 - Z", ""),
        edited("3 w 1     2", "3 w W     2", "1 b 0     5", "1 b L     5"),
        edited("Müller, Jörg  ", "Müller, Jörg", "Ёлкина, Анна" + " " * 10, "Ёлкина, Анна"),
        edited(" 2.5", " 2,5"),
    ],
)
def test_habits_of_exporters_change_nothing(text):
    expected = {number: [game[:2] for game in rounds] for number, rounds in games(read(CLEAN)).items()}
    standings = rank(text)
    assert {
        number: [game[:2] for game in card.results] for number, card in standings.ranked.field.cards.items()
    } == expected
    assert standings.tournament.by_number[2].rating == 1980
    assert standings.tournament.source.notices == ()


def test_all_problems_are_told_at_once():
    error = refused(read, edited("4 b 1", "4 b Q", "1 b 0     5", "1 b 1     5", "1980", "19x0"))
    assert [problem.text() for problem in error.problems] == [
        "line 6: found “19x0” in place of a rating (columns 49–52)",
        "line 6: no. 2 Ёлкина Анна, round 1: “4 b Q” is not understood; "
        "expected an opponent's number, a colour "
        "(w, b or -) and a result (1, =, 0, +, -, W, D, L) or a bye (U, F, H, Z), in their fixed columns",
        "line 5: no. 1 Müller Jörg, round 1: this line has a win, "
        "but the opponent, no. 3 Player0003 Test, has a win",
        "line 7: no. 3 Player0003 Test, points: the total is given as 1, but the results add up to 2",
    ]


def test_a_wrong_total_is_reported_and_not_used():
    standings = rank(edited(" 0.5", " 3.0"))
    assert standings.row(5).points == 0.5
    assert "line 9: no. 5" in standings.notices[0].text()


@pytest.mark.parametrize(
    ("text", "notice", "points"),
    [
        (edited("0000 - H", "     -  "), "notice.bare_bye", 0.5),
        (edited("0000 - H", "0000 - ="), "notice.result_as_bye", 0.5),
        (edited("0000 - H", "   4 w H"), "notice.opponent_in_bye", 0.5),
        (edited("1 b -", "1 b Z"), "notice.bye_as_forfeit", 0.5),
        (edited("1 b -", "1 b -  0000 - F"), "notice.announced_byes", 0.5),
        (CLEAN + "777 something\n", "notice.unknown_records", 0.5),
        (edited("142 3", "142 2"), "notice.extra_rounds", 0.5),
        (CLEAN + "299          -0.5  002    5\n", "notice.abnormal_points", 0),
        (CLEAN + "299 H         0.0\n", "notice.abnormal_points", 0),
    ],
)
def test_what_is_meant_is_read_and_said(text, notice, points):
    standings = rank(text)
    assert (keys(standings)[0], standings.row(5).points, standings.round) == (notice, points, 3)


def test_a_penalty_does_not_reach_the_opponents():
    assert rank(CLEAN + "299          -0.5  002    1\n", "BH").row(2).values["BH"] == 5


@pytest.mark.parametrize("code", [" ", "Z", "X"])
def test_a_game_in_progress(code):
    tournament = read(edited("3 w 1\n", f"3 w {code}\n", "2 b 0\n", f"2 b {code}\n"))
    assert [game[:2] for game in tournament.open_games] == [(2, 3)]


@pytest.mark.parametrize(
    ("records", "points"),
    [
        ("162  W 3.0    D 1.0", [7, 7, 3, 3, 1]),
        ("XXS W=3 D=1", [7, 7, 3, 1, 1]),
        ("BBW  3.0\nBBD  1.0\nBBU  2.0", [7, 7, 3, 2, 1]),
        ("XXS BW=2 PAB=.5", [2.5, 3.5, 1, 0.5, 0.5]),
    ],
)
def test_stated_scoring(records, points):
    assert column(rank(CLEAN + records), "points") == points


def test_scoring_is_inferred_from_the_totals_and_said():
    standings = rank(from_cells(TABLE, win=3, draw=1).trf().replace("162 ", "### "))
    assert (column(standings, "points"), keys(standings)[0]) == ([7, 7, 3, 3, 1], "notice.scoring_inferred")


def test_the_files_own_list_and_system():
    assert rank(CLEAN + "202 SB,WIN").tiebreaks == ["SB", "WIN"]
    assert "notice.list_conflict" in keys(rank(CLEAN + "202 SB\n212 PTS,BH"))
    assert rank(CLEAN + "192 BERGER_ROUNDROBIN").system == "round-robin"
    assert rank(fide.round_robin().trf().replace("092 Round Robin", "092")).system == "round-robin"
    assert "OTHER_X" in str(refused(rank, CLEAN + "212 PTS,OTHER_X"))
    assert rank(CLEAN + "212 PTS,OTHER_X", "BH").tiebreaks == ["BH"]


def test_national_ratings():
    national = f"172 NZL FIDON\nNZL    5{'':40}1544\nNZL    1{'':40}1000\n"
    assert [player.rating for player in read(CLEAN + national).participants] == [2105, 1980, None, None, 1544]


def test_teams_from_013_lines():
    lines = [
        line for line in fide.team_swiss().trf().splitlines() if line[:3] in ("001", "042", "240", "320")
    ]
    lines += [
        f"013 {f'Team {team}':32}" + " ".join(f"{4 * team - at:4}" for at in (3, 2, 1, 0))
        for team in range(1, 15)
    ]
    standings = rank("\n".join(lines), "MPvGP")
    assert column(standings, "points") == [10, 10, 10, 10, 10, 7, 6, 7, 6, 5, 4, 2, 6, 4]
    assert "notice.teams_from_013" in keys(standings)


def test_record_300_sets_the_order_of_the_boards():
    text = fide.team_swiss().trf() + "300   1   1   8    3    2    1    4\n"
    first = read(text).by_number[1].rounds[0]
    assert [board.player[6:10] for board in first.boards] == ["0003", "0002", "0001", "0004"]


def test_a_team_bye_shown_only_by_its_players_is_a_drawn_match():
    event = fide.team_swiss()
    event.allocated.pop(5)
    for player in event.roster(12):
        event.players.rounds[player][4] = (0, "-", "U")
    row = tiewise.rank(read(event), tiebreaks="MPvGP").row(12)
    assert (row.points, row.values["MPvGP"]) == (2, 7.5)


def test_record_240_fills_a_blank_round_and_overrules_nothing():
    text = from_cells("2w1 3w1\n1b0 Z\nZ 1b0", extra=["240 H   1    3", "240 H   2    2"]).trf()
    blank = text.replace("0000 - Z     1 b 0", "             1 b 0")
    standings = tiewise.rank(read(blank))
    assert ([standings.row(number).points for number in (2, 3)], "notice.byes_240" in keys(standings)) == (
        [0, 0.5],
        True,
    )


def test_sex_year_id_and_club_are_kept():
    lines = (
        from_cells("2w1\n1b0", extra=[f"013 {'Harbour Rooks':32}   1", "192 FIDE_DUTCH_2026"])
        .trf()
        .split("\n")
    )
    line = lines[4]
    lines[4] = f"{line[:9]}w{line[10:57]}{4100018:11} 2016/03/14{line[79:]}"
    player = read("\n".join(lines)).by_number[1]
    assert (player.sex, player.born, player.columns) == (
        "f",
        2016,
        {"FIDE ID": "4100018", "Club": "Harbour Rooks"},
    )


def test_files_joined_end_to_end():
    text = from_cells("2w1\n1b0").trf(title="A") + from_cells("2w0\n1b1").trf(title="B")
    second = tiewise.read(text.encode(), table=2)
    assert (second.name, second.by_number[1].line, tiewise.rank(second).rows[0].number) == ("B", 11, 2)


def test_the_end_date_settles_a_short_start_date():
    assert (
        str(read(from_cells("2w1\n1b0", date="10.09.13", extra=["052 11.03.13"])).start_date) == "2010-09-13"
    )
