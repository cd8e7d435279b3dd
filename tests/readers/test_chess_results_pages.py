"""Which of an event's pages a link leads to, and what names the event. No test reaches a network."""

from datetime import date

import httpx
import pytest

import tiewise
from tests.readers.test_chess_results import PAGES, Site
from tests.support.files import read, real
from tests.support.pages import page, rows_of

MENU = "<a href='AktuelleTurniere.aspx'>Tournament-Database</a>"
TEAM_MENU = f"{MENU}<a>Team-Starting rank</a>"
WITHOUT_A_TABLE = f"<html><title>Chess-Results Server - Harbour Open</title>{MENU}</html>"
TEAM_SWISS = page(rows_of("Rk.;Team;1.Rd\n1;A;2w3\n2;B;1b1"))
TEAM_GRID = page(rows_of("Rk.;Team;1;2\n1;A;*;3\n2;B;1;*"))
TABLE = "No.\tName\t1.Rd\tPts.\n1\tAsh\t2w1\t1\n2\tBay\t1b0\t0\n"


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


@pytest.mark.parametrize("teams", [{"63": TEAM_SWISS}, {"63": WITHOUT_A_TABLE, "0": TEAM_GRID}])
@pytest.mark.parametrize(
    "players",
    [WITHOUT_A_TABLE, TEAM_MENU + PAGES["0"], TEAM_MENU + PAGES["5"]],
    ids=["none", "list", "games"],
)
def test_a_team_events_link_reaches_the_teams(site, players, teams):
    site.pages = {"5": players, **teams}
    assert tiewise.read(site.fetch().pages[0]).is_team_event


def test_a_real_list_of_a_team_events_players_is_passed_over(site):
    players = real("other/chess-results-team-best-players.html").read_text(errors="replace")
    league = real("other/chess-results-league-3-1-0.html").read_text(errors="replace")
    site.pages = {"5": players, "63": WITHOUT_A_TABLE, "0": league}
    assert tiewise.read(site.fetch().pages[0]).teams.match_scoring.win == 3


def test_an_individual_event_that_also_ranks_teams(site):
    site.pages = {view: TEAM_MENU + text for view, text in PAGES.items()}
    assert not tiewise.read(site.fetch().pages[0]).is_team_event


def test_the_details_replace_a_guess_and_are_asked_of_the_server_in_the_footer(site):
    titled = PAGES["5"].replace("Open</h2>", "Open, 1 May 2020</h2>")
    form = '<input type="submit" name="cb_alleDetails" value="Show"><p>CMS-Version 1, Node S2</p>'
    detailed = titled.replace("<table>", "<p>Date : 2025/09/14</p><table>", 1)
    site.script = [httpx.Response(200, text=titled + form), httpx.Response(200, text=detailed)]
    assert tiewise.read(site.fetch().pages[0]).start_date == date(2025, 9, 14)
    assert (site.asked[1].host, site.bodies[1]) == ("s2.chess-results.com", b"cb_alleDetails=Show&SNode=S2")


def test_an_announcement_is_neither_the_name_nor_the_date():
    announcement = '<h3 Class="CRmsg">Prizes on 1 May 2020!<br/>Do come!</h3><h2>'
    tournament = read(PAGES["5"].replace("<h2>", announcement, 1))
    assert (tournament.name, tournament.start_date) == ("Harbour Open", None)


def test_arad_has_its_own_name():
    assert tiewise.read(real("cr-html/*arad*art5*")).name.startswith("19th Arad Open")


@pytest.mark.parametrize("announcement", ["", "Prizes at four!\nDo come!\n"])
def test_the_name_in_a_copied_page(announcement):
    top = "Logged on: Gast\nTournament-Database\nÖSB\nFIDE\n"
    details = "Organizer(s)\tHarbour Club\nFederation\tNorway ( NOR )\n"
    assert read(f"{top}{announcement}Harbour Open\n{details}{TABLE}").name == "Harbour Open"


def test_the_greeting_is_no_name():
    assert read(f"Logged on: Gast\n{TABLE}").name == ""
