"""How an event was read, adding a start list, and fetching it again."""

import pytest

from tests.support import fide
from tests.support.files import LAST_ROUND, RIVERSIDE
from tests.support.pages import page, rows_of
from tests.support.server import link_in, upload, words_of
from tiewise.model.errors import refusal
from tiewise.readers.chess_results import Fetched
from tiewise.web.event_cache import tournament_of
from tiewise.web.server.store import SqliteStore
from tiewise.web.views import reading, standings, uploads
from tiewise.web.visit import Form, Visit

LINK = "https://chess-results.com/tnr1234.aspx"
ROWS = rows_of(fide.swiss().crosstable())
START_LIST, WITHOUT_RATINGS = page([row[:3] for row in ROWS]), page([row[:2] + row[3:] for row in ROWS])
WINNERS_ARO = {"ARO": 1880}


def winners_values(client, address):
    return client.get(f"{address}/standings.json?tiebreaks=ARO+WIN").json()["standings"][0]["values"]


@pytest.fixture
def fetched(tmp_path, monkeypatch):
    """Uploads a link at which the site has these versions in turn. Returns a way to visit the event."""

    def upload_link(*versions):
        waiting = list(versions)

        def fetch(link):
            if not waiting:
                raise refusal("error.timeout", seconds=9)
            pages = waiting.pop(0)
            return Fetched([each.encode() for each in pages], link, 3600 * (len(versions) - len(waiting)))

        monkeypatch.setattr("tiewise.readers.chess_results.fetch", fetch)
        start = Visit("en", "/", (), SqliteStore(tmp_path), token="token")
        start.store.prepare()
        address = uploads.accept(start, Form({"text": LINK})).headers["Location"]
        return lambda path="": start._replace(upload=start.store.find(address.removeprefix("/t/"))).on(path)

    return upload_link


def test_a_fetched_event_shows_its_time_and_can_be_refreshed(fetched):
    visit = fetched([LAST_ROUND.read_text()], [RIVERSIDE.read_text()])
    assert "round 4 · fetched 1970-01-01 01:00" in standings.standings_page(visit()).body.decode()
    reading.refresh(visit(), Form({}))
    assert "round 5 · fetched 1970-01-01 02:00" in standings.standings_page(visit()).body.decode()


def test_a_start_list_that_the_site_withholds_on_a_refresh_stays(fetched):
    visit = fetched([WITHOUT_RATINGS, START_LIST], [WITHOUT_RATINGS])
    assert reading.refresh(visit(), Form({})).status == 303
    assert [each.rating for each in tournament_of(visit()).participants] == [int(row[2]) for row in ROWS[1:]]


def test_a_failed_refresh_shows_the_table_and_its_links_lead_to_it(fetched):
    visit = fetched([RIVERSIDE.read_text()])
    html = reading.refresh(visit("/refresh"), Form({})).body.decode()
    assert all(text in html for text in ('role="alert"', "Orlova Vera"))
    assert f'href="{visit().event_path}?lang=ru&amp;remember=1"' in html


def test_a_start_list_is_added_where_the_page_asks_for_one(client):
    address = upload(client, WITHOUT_RATINGS)
    asking = client.get(address, params={"tiebreaks": "ARO WIN"})
    assert link_in(asking, "Add a start list").startswith(f"{address}/reading")
    assert client.post(f"{address}/add", data={"text": START_LIST}).headers["location"] == address
    assert winners_values(client, address).items() >= WINNERS_ARO.items()


def test_a_visitor_who_adds_a_start_list_gets_a_copy(client, stranger):
    address = upload(client, WITHOUT_RATINGS)
    copy = stranger.post(f"{address}/add", files={"file": START_LIST.encode()}).headers["location"]
    assert ("ARO" in winners_values(client, address), "ARO" in winners_values(client, copy)) == (False, True)


def test_a_list_of_another_event_is_refused_and_kept_in_the_form(client):
    address = upload(client, WITHOUT_RATINGS)
    refused = client.post(f"{address}/add", data={"text": "No.;Name;Rtg\n1;Alan;1500\n2;Bob;1400"})
    assert (refused.status_code, "1;Alan;1500" in refused.text) == (400, True)
    assert client.get(address).status_code == 200


def test_a_paste_and_a_file_are_used_together_where_they_fit(client):
    sent = client.post("/", data={"text": WITHOUT_RATINGS}, files={"file": START_LIST.encode()})
    assert winners_values(client, sent.headers["location"]).items() >= WINNERS_ARO.items()


def test_a_paste_comes_before_a_file_of_another_event(client):
    sent = client.post("/", data={"text": WITHOUT_RATINGS}, files={"file": RIVERSIDE.read_bytes()})
    assert "Harbour Open" in client.get(sent.headers["location"]).text


def test_the_encoding_is_chosen_where_the_names_are_shown(client):
    table = "No;Name;R1\n1;Иванов Пётр;2w1\n2;Сидорова Анна;1b0".encode("koi8-r")
    address = client.post("/", files={"file": table}).headers["location"]
    chosen = client.get(f"{address}/reading", params={"encoding": "koi8-r"})
    assert "The first names, as read: Иванов Пётр, Сидорова Анна" in words_of(chosen)
    assert link_in(chosen, "Standings") == f"{address}?encoding=koi8-r"
    assert 'id="encoding-error"' in client.get(f"{address}/reading", params={"encoding": "utf-8"}).text


def test_a_photo_is_refused_with_the_form_kept(client):
    heic = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(range(256))
    words = words_of(refused := client.post("/", files={"file": heic}))
    assert (refused.status_code, "photo" in words, "encoding" in words.lower()) == (400, True, False)
