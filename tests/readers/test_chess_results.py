"""Fetching, against a mock transport that serves invented pages. No test reaches a network."""

import sys

import httpx
import pytest

import tiewise
from tests.support import fide
from tests.support.files import real, refused
from tests.support.pages import page, rows_of
from tiewise.model import limits
from tiewise.readers.chess_results import fetch
from tiewise.readers.links import link_in

LINK = "https://s2.chess-results.com/tnr1234.aspx?lan=11&art=9&snr=4"
ROWS = rows_of(fide.swiss().crosstable())
PAGES = {"5": page([row[:2] + row[3:] for row in ROWS]), "0": page([row[:3] for row in ROWS])}


class Site:
    def __init__(self, folder):
        self.folder, self.asked, self.pauses, self.script, self.pages = folder, [], [], [], PAGES
        self.bodies = []

    def __call__(self, request):
        self.asked.append(request.url)
        self.bodies.append(request.content)
        return (
            self.script.pop(0)
            if self.script
            else httpx.Response(200, text=self.pages.get(request.url.params["art"], "<html>"))
        )

    def fetch(self, link=LINK):
        return fetch(link, transport=httpx.MockTransport(self), cache=self.folder, sleep=self.pauses.append)


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


def test_the_full_crosstable_and_the_companions_it_needs(site):
    main, *companions = site.fetch().pages
    assert [(url.params["art"], url.params["zeilen"]) for url in site.asked] == [
        (view, "99999") for view in ("5", "0", "40")
    ]
    assert site.pauses == [0, 1, 1]
    assert tiewise.read(main, companions=companions).by_number[1].rating == 2200


def test_saved_real_pages(site):
    site.pages = {"5": real("cr-html/*ussa*art5*").read_text(), "2": real("cr-html/*ussa*art2*").read_text()}
    main, *companions = site.fetch().pages
    assert tiewise.read(main, companions=companions).paired_rounds == 9


def test_a_team_swiss_has_a_view_of_its_own(site):
    site.pages = {"63": page(rows_of("Rk.;Team;1.Rd\n1;A;2w3\n2;B;1b1"))}
    assert tiewise.read(site.fetch().pages[0]).teams.boards == 4


def test_the_cache_spares_the_site(site):
    first, count = site.fetch(), len(site.asked)
    assert (site.fetch().pages, len(site.asked)) == (first.pages, count)


@pytest.mark.parametrize(
    "link",
    [
        "https://example.org/tnr1.aspx",
        "https://chess-results.com.example.org/tnr1.aspx",
        "https://chess-results.com@example.org/tnr1.aspx",
        "https://chess-results.com:8443/tnr1.aspx",
        "ftp://chess-results.com/tnr1.aspx",
    ],
)
def test_other_hosts_are_refused_before_any_request(site, link):
    assert (refused(site.fetch, link).key, site.asked) == ("error.link_host", [])


def test_each_redirect_is_checked(site):
    site.script = [
        httpx.Response(302, headers={"location": f"https://{host}/tnr1234.aspx?art=5"})
        for host in ("s3.chess-results.com", "example.org")
    ]
    assert refused(site.fetch).key == "error.link_host"
    assert [url.host for url in site.asked] == ["chess-results.com", "s3.chess-results.com"]


def test_a_busy_site_is_retried_politely(site):
    site.script = [httpx.Response(429, headers={"retry-after": "7"}), httpx.Response(503)]
    assert site.fetch().pages
    assert site.pauses[:3] == [0, 7, 2]


@pytest.mark.parametrize(
    ("script", "key"),
    [
        ([httpx.Response(503)] * 3, "error.link_unreachable"),
        ([httpx.Response(429, headers={"retry-after": "3600"})], "error.link_unreachable"),
        ([httpx.Response(403)], "error.link_status"),
        (
            [httpx.Response(200, text="<html><title>Tournament-Database</title></html>")],
            "error.link_no_table",
        ),
        ([httpx.Response(200, content=b" " * (limits.FILE_BYTES.most + 1))], "limit.file"),
    ],
)
def test_failures(site, script, key):
    site.script = list(script)
    assert (refused(site.fetch).key, len(site.asked)) == (key, len(script))


@pytest.mark.parametrize(
    "text",
    [
        "https://chess-results.com/tnrWZ.aspx?lan=1&art=1&tno=1234",
        "archive.chess-results.com/tnr1234.aspx",
        "Итоги тут: https://s1.chess-results.com/tnr1234.aspx?lan=11, смотри!",
    ],
)
def test_other_forms_of_link(site, text):
    assert site.fetch(link_in(text)).link == "https://chess-results.com/tnr1234.aspx"


def test_a_table_that_names_its_page_is_no_link():
    assert link_in(fide.swiss().crosstable(below=[LINK])) is None


@pytest.mark.parametrize(("status", "start"), [(200, "2025-09-14"), (403, "None")])
def test_the_details_behind_the_button(site, status, start):
    form = '<input type="hidden" name="__VIEWSTATE" value="a+b">'
    form += '<input type="submit" name="cb_alleDetails" value="Show">'
    detailed = PAGES["5"].replace("<table>", "<p>Date : 2025/09/14 to 2026/04/12</p><table>", 1)
    site.script = [httpx.Response(200, text=PAGES["5"] + form), httpx.Response(status, text=detailed)]
    assert str(tiewise.read(site.fetch().pages[0]).start_date) == start
    assert site.bodies[:2] == [b"", b"__VIEWSTATE=a%2Bb&cb_alleDetails=Show"]


@pytest.mark.parametrize("scheme", ["socks5", "socks4"])
def test_a_socks_proxy_in_the_environment_gets_a_message(monkeypatch, tmp_path, scheme):
    # Without this module no client can be made, so nothing is ever connected to.
    monkeypatch.setitem(sys.modules, "socksio", None)
    for name in ("all_proxy", "https_proxy"):
        monkeypatch.setenv(name, f"{scheme}://127.0.0.1:1")
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setattr(httpx.Client, "send", lambda *_, **__: pytest.fail("a request was made"))
    assert refused(fetch, "https://chess-results.com/tnr1234.aspx", cache=tmp_path).key == "error.proxy"
