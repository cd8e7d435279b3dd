"""What each program writes, and what the same letters mean in another."""

from datetime import date

import pytest

import tiewise
from tests.support import events, layouts
from tests.support.files import column, games, keys, rank, read, refused, words
from tests.support.pages import page, rows_of
from tests.support.peer import published_columns

EVENT = events.from_cells(
    "3w1 2b= 4w+\n4b1 1w= H\n1b0 5w1 5b0\n2w0 U 1b-\nU 3b0 3w1",
    ratings={1: 2100, 2: 1900, 3: 1800, 4: 1700, 5: 1600},
)
PAPI = """Pl;;Nom;Rapide;Cat.;Fede;Ligue;R 1;R 2;Pts;Tr.;Perf
1;m;AUBRY Luc;2380 R;SenM;FRA;LAN;+ 3B;+ 2N;2;1;2744
2;;BLANC Zoé;1730 F;BenF;FRA;MPY;EXE;- 1B;1;2;1300
3;;CARON Noé;1190 E;PouM;FRA;MPY;- 1N;EXE;1;2;1000
"""
SWISSSYS = """SwissSys Standings. Spring Scholastic: {}
#;Name;Rtng;Rd 1;Rd 2;Tot;TBrk[M];TBrk[S]
1;{};1200;W3;W2;2.0;1;1
2;Bell;1100;B---;L1;1.0;2;2
3;Cole;unr.;L1;U---;0.0;2;2
"""


def test_papi_has_b_for_white_and_the_sex_in_the_category():
    tournament = read(PAPI)
    assert games(tournament)[2] == [("U", None, None), ("0", 1, "w")]
    zoe = tournament.by_number[2]
    assert (zoe.rating, zoe.sex, zoe.columns["Cat."]) == (1730, "f", "BenF")


def test_papis_own_performance_is_not_called_wrong():
    result = tiewise.audit(read(PAPI), rules="plain")
    assert "computes it in a way of its own" in words(result)
    assert not [finding for finding in result.findings if finding.column == "Perf"]


def test_a_us_report_has_u_for_unplayed_and_the_us_rules():
    event = events.from_cells("2w1 Z 3b1\n1b0 3w+ U\nH 2b- 1w0", ratings={1: 1500, 2: 1400, 3: 1300})
    standings = rank(layouts.us_report(event), system="swiss")
    assert (column(standings, "points"), standings.rules) == ([2, 2, 0.5], "uschess")
    assert standings.tournament.by_number[1].columns == {"ID": "12000001"}
    assert rank(layouts.us_report(event), rules="2026-03").rules == "2026-03"


def test_swisssys_sections_and_tiebreak_headings():
    text = SWISSSYS.format("K-5", "Abbot") + "\n" + SWISSSYS.format("K-8", "Archer")
    second = tiewise.read(text.encode(), table="K-8")
    assert (second.by_number[1].name, column(tiewise.rank(second), "points")) == ("Archer", [2, 1, 0])
    assert [each.legend.codes for each in second.source.published.columns] == [("MMED",), ("SOLK",)]


@pytest.mark.parametrize(("total", "outcome"), [("1", "Z"), ("2", "U")])
def test_the_totals_tell_what_u_is_worth(total, outcome):
    tournament = read(f"No;Name;R1;R2;Pts\n1;A;W2;U;{total}\n2;B;L1;W3;1\n3;C;H;L2;0.5")
    assert games(tournament)[1][1][0] == outcome


def test_without_totals_the_doubt_about_u_is_said():
    assert "notice.two_readings" in keys(rank("No;Name;R1;R2\n1;A;W2;U\n2;B;L1;W3\n3;C;H;L2"))


def test_a_vega_page_gives_forfeits_dates_and_tiebreaks():
    event = events.swiss(3, 12, 5, 0.1, date="2025/04/03")
    columns, _ = published_columns(event, ["BH", "SB"])
    tournament = read(layouts.vega_page(event, {"BH": columns["TB1"], "SB": columns["TB2"]}))
    assert (tournament.name, tournament.start_date) == ("Harbour Open", date(2025, 4, 3))
    assert tournament.by_number[1].sex == "f"
    checks = tiewise.audit(tournament).columns
    assert [(check.code, check.matched) for check in checks] == [("BH", 12), ("SB", 12)]


def vega_teams(table):
    return page(rows_of(table), "Team Cross Table at round 3").replace("CRs1", "table")


def test_vega_teams_with_game_points():
    standings = rank(
        vega_teams("N;Team;Pts;1;2\n1;A;4.5;2.5 2;2 3\n2;B;5.5;1.5 1;4 4\n3;C;5;3 4;2 1\n4;D;1;1 3;0 2")
    )
    assert (column(standings, "points"), column(standings, "place")) == ([4.5, 5.5, 5, 1], [3, 1, 2, 4])


def test_vega_teams_with_match_points_have_no_game_points():
    table = "N;Team;Pts;1;2;3\n1;A;5;2 2;1 3;2 4\n2;B;4;0 1;2 4;2 3\n3;C;3;2 4;1 1;0 2\n4;D;0;0 3;0 2;0 1"
    standings = rank(vega_teams(table), "MPvGP EMMSB")
    assert (column(standings, "points"), standings.row(1).values) == ([5, 4, 3, 0], {"EMMSB": 11})
    assert "dropped.game_points" in keys(standings)


def test_a_swiss_chess_ranking_is_joined_to_its_pairings_by_the_start_of_the_names():
    tables = [
        "Rang;Teilnehmer;NWZ;S;R;V;Punkte;SoBer\n1.;Achterberg,Gerh;1600;2;0;0;2.0;2.00\n"
        "2.;Birk,Udo;1500;1;0;1;1.0;0.00\n2.;Claas,Eva;1400;1;0;1;1.0;0.00\n4.;Dorn,Ute;1300;0;0;2;0.0;0.00",
        "1;2.;Birk,Udo;–;1.;Achterberg,Ger;0 – 1\n2;4.;Dorn,Ute;–;3.;Claas,Eva;0 – 1",
        "1;1.;Achterberg,Ger;–;3.;Claas,Eva;1 – 0\n2;2.;Birk,Udo;–;4.;Dorn,Ute;1 – 0",
    ]
    ranking, *rounds = (layouts.plain_page(rows_of(table)).decode() for table in tables)
    text = ranking + "".join(f"<p>Paarungen der {at}. Runde</p>{each}" for at, each in enumerate(rounds, 1))
    tournament = read(text)
    assert games(tournament)[1] == [("1", 2, "b"), ("1", 3, "w")]
    assert tournament.source.published.places == {1: 1, 2: 2, 3: 2, 4: 4}


@pytest.mark.parametrize("letters", ["wb", "ws", "wz", "BN", "бч", "bc"])
def test_the_colour_letters_of_each_language(letters):
    white, black = letters
    tournament = read(f"No;Name;R1\n1;A;2{white}1\n2;B;1{black}0")
    assert games(tournament) == {1: [("1", 2, "w")], 2: [("0", 1, "b")]}


def test_a_grid_of_the_leaders_of_a_swiss_is_refused():
    grid = "Rank;Name;1;2;3;4;Score\n1;A;x;1;;;3\n2;B;0;x;;;2\n3;C;;;x;1;2\n4;D;;;0;x;2"
    assert refused(read, grid).key == "error.partial_grid"


@pytest.mark.parametrize(
    ("text", "key", "advice"),
    [
        ("Rank;Name;1;2;3\n1;A;1;1;1\n2;B;1;0;-\n3;C;1;0;0\n4;D;0;1;0", "error.page_no_opponents", "12w1"),
        ("Generated by Vega\nPos;Player;Pts;BH\n1;A;2;3", "error.page_ranking", "“Cross table”"),
        (page(rows_of("No.;Name;Rtg\n1;A;1500\n2;B;1400")), "error.page_start_list", "/tnr1234.aspx?"),
        (
            page(rows_of("No.;Name;Team;Pts.\n1;A;X;4\n2;B;X;3"), "Team pairings"),
            "error.page_team_players",
            "“Ranking crosstable”",
        ),
        (
            page(rows_of("No.;Team;Team;Res.;:;Res.\n1;A;B;3;:;1")),
            "error.page_of_teams",
            "“Ranking crosstable”",
        ),
    ],
)
def test_the_advice_fits_the_page(text, key, advice):
    error = refused(read, text)
    assert (error.key, advice in error.text()) == (key, True)


def test_a_page_saved_by_a_phone():
    markup = page(rows_of(EVENT.crosstable())).replace("=", "=3D")
    archive = (
        'From: <Saved by Blink>\r\nContent-Type: multipart/related;\r\n\tboundary="B"\r\n\r\n--B\r\n'
        f"Content-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n{markup}\r\n--B--\r\n"
    )
    assert games(read(archive)) == games(read(EVENT.crosstable()))


def test_the_details_of_a_chess_results_page():
    details = "Rating calculation;Rating national, Rating international\n"
    details += "Date;2026/08/01 to 2026/08/09\nNumber of rounds;9"
    markup = page(rows_of(EVENT.crosstable())).replace(
        "<table>", layouts.plain_page(rows_of(details)).decode() + "<table>", 1
    )
    tournament = read(markup)
    assert (tournament.start_date, tournament.scheduled_rounds) == (date(2026, 8, 1), 9)
