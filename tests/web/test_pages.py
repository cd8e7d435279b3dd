import re
import socket

import pytest

from tests.support import events, fide
from tests.support.files import LAST_ROUND, LEAGUE, RIVERSIDE
from tests.support.pages import PLAYERS_CARD, page, rows_of
from tests.support.peer import published_columns
from tests.support.server import serving, upload
from tiewise.model import limits
from tiewise.web.server.store import SqliteStore
from tiewise.web.store import NewUpload

VIEWS = [
    "",
    "/p/3",
    "/p/3?against=2",
    "/audit",
    "/note/3",
    "/categories",
    "/prizes",
    "/clubs",
    "/crosstable",
    "/regulations",
    "/reading",
    "?tiebreaks=DE+WIN&rules=plain&round=3",
    "/standings.xlsx",
]


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("source", [RIVERSIDE, LAST_ROUND, LEAGUE])
def test_every_view_opens(client, source, lang):
    address = upload(client, source.read_text())
    for view in VIEWS:
        response = client.get(address + view, headers={"accept-language": f"de, {lang};q=0.8"})
        assert response.status_code == 200
        assert "default-src 'none'" in response.headers["content-security-policy"]
        assert view.endswith("xlsx") or f'<html lang="{lang}">' in response.text


def test_the_us_rules_on_every_page(client):
    address = upload(client, LAST_ROUND.read_text())
    for view in (address, f"{address}/p/7", f"{address}/whatif/7", "/glossary"):
        text = client.get(view, params={"rules": "uschess", "lang": "en"}).text
        text = re.sub('placeholder="[^"]*"', "", text)
        assert ("Modified Median" in text, "Buchholz" in text) == (True, False)
    card = {"rules": "uschess", "lang": "en", "points": "4", "score": list("32533")}
    assert "16 − 2 = 14" in client.get("/calc", params=card).text


def test_the_whatif_table_is_in_order_of_place_where_points_are_not_first(client):
    address = upload(client, LAST_ROUND.read_text())
    text = client.get(f"{address}/whatif/7", params={"tiebreaks": "BH PTS"}).text
    places = [int(place) for place in re.findall(r'<tr id="r\d+".*?>\s*<td>(\d+)', text)]
    assert len(places) > 5
    assert places == sorted(places)


def test_a_refusal_keeps_what_was_typed(client):
    response = client.post("/", data={"text": "No.;Name;Rtg\n1;<b>A;1500\n2;B;1400"})
    assert response.status_code == 400
    assert "1;&lt;b&gt;A;1500" in response.text
    assert "Starting rank crosstable" in response.text


def test_companions_are_chosen_with_the_table_in_any_order(client):
    rows = rows_of(fide.swiss().crosstable())
    files = [
        ("file", page([row[:3] for row in rows]).encode()),
        ("file", page([row[:2] + row[3:] for row in rows]).encode()),
    ]
    address = client.post("/", files=files).headers["location"]
    assert client.get(f"{address}/standings.json?tiebreaks=ARO").json()["standings"][0]["values"] == {
        "ARO": 1880
    }


def test_settings_are_in_the_address_and_the_page_shows_who_moves(client):
    text = client.get("/t/example-en", params={"tiebreaks": "number of wins", "lang": "en"}).text
    assert "the place changes for" in text
    assert "/t/example-en/p/7?tiebreaks=number+of+wins&amp;lang=en" in text
    refused = client.get("/t/example-en", params={"tiebreaks": "nonsense"})
    assert (refused.status_code, ">nonsense</textarea>" in refused.text) == (400, True)


def test_finding_a_name_in_the_other_alphabet(client):
    assert client.get("/t/example-ru", params={"find": "orlova"}).headers["location"] == "/t/example-ru/p/7"


def test_the_calculator_and_the_glossary(client):
    card = {
        "result": ["", "", "H", "", "", "", "", ""],
        "score": ["6", "5", "", "4,5", "4", "3", "2", ""],
        "points": 5,
    }
    assert "28 − 3.5 = 24.5" in client.get("/calc", params=card).text
    assert "Зоннеборна-Бергера" in client.get("/glossary?lang=ru").text


def test_private_details_are_never_shown(client):
    lines = [
        line[:69] + "2013/05/17" + line[79:] if line[:3] == "001" else line
        for line in RIVERSIDE.read_text().splitlines()
    ]
    address = upload(client, "\n".join([*lines, "102 Arbiter, parent@example.org", "DAT parent@example.org"]))
    for view in [*VIEWS[:-1], "/standings.csv", "/standings.json", "/standings.trf"]:
        assert not any(secret in client.get(address + view).text for secret in ("2013", "parent@"))


def test_only_the_uploader_finds_it_again_and_can_delete(client, stranger):
    address = upload(client, RIVERSIDE.read_text())
    assert (address in client.get("/").text, address in stranger.get("/").text) == (True, False)
    assert stranger.get(address).status_code == 200
    assert stranger.post(f"{address}/delete").status_code == 403
    assert client.post(f"{address}/delete").status_code == 303
    assert (client.get(address).status_code, client.get("/t/").status_code) == (404, 404)


def test_the_upload_limit_holds_while_streaming(client):
    def body():
        yield b'--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
        yield from [b"0" * limits.MEGABYTE] * 22

    response = client.post(
        "/api/v1/standings", content=body(), headers={"content-type": "multipart/form-data; boundary=x"}
    )
    assert (response.status_code, response.json()["error"]["key"]) == (413, "limit.file")


def test_links_survive_a_kill_during_an_upload(tmp_path):
    with serving(tmp_path) as (client, process):
        address = upload(client, RIVERSIDE.read_text())
        with socket.create_connection((client.base_url.host, client.base_url.port)) as connection:
            connection.sendall(
                b"POST / HTTP/1.1\r\nHost: x\r\nContent-Type: application/x-www-form-urlencoded\r\n"
            )
            connection.sendall(b"Content-Length: 100000\r\n\r\ntext=001")
            process.kill()
    with serving(tmp_path) as (client, _):
        assert "Orlova Vera" in client.get(address).text


SECTIONS = "Boys\nNo;Name;R1\n1;Alan;2w1\n2;Bob;1b0\nGirls\nNo;Name;R1\n1;Cleo;2w1\n2;Dora;1b0"


def test_another_table_of_the_file_is_a_link_away(client):
    address = upload(client, SECTIONS)
    assert f'href="{address}?table=2">Girls</a>' in client.get(address).text
    girls = client.get(f"{address}?table=2").text
    assert ("Cleo" in girls, "Alan" in girls, f"{address}/p/1?table=2" in girls) == (True, False, True)


def test_a_stored_table_still_opens_though_its_totals_would_be_refused_now(client, data_folder):
    table = b"No;Name;R1;Pts\n1;Alan;2w1;7.5\n2;Bob;1b0;3"
    assert client.post("/", data={"text": table.decode()}).status_code == 400
    upload_id = SqliteStore(data_folder).add(NewUpload([table]), "token")
    assert "Alan" in client.get(f"/t/{upload_id}").text


def test_a_stored_table_still_opens_below_one_that_cannot_be_read(client, data_folder):
    upload_id = SqliteStore(data_folder).add(
        NewUpload([SECTIONS.replace("Bob;1b0", "Bob;1b1").encode()]), "token"
    )
    assert "Cleo" in client.get(f"/t/{upload_id}").text


def test_a_visitors_own_list_accuses_nobody(client):
    event = events.swiss(25, 30, 7)
    address = upload(client, event.crosstable(*published_columns(event, ["BH/C1", "SB"])))
    own = {"tiebreaks": "BPG", "lang": "en"}
    assert 'class="banner confirmed"' in client.get(address, params=own).text
    assert "With your list" in client.get(f"{address}/p/1", params=own).text
    for number in range(1, 31, 3):
        assert "banner discrepancy" not in client.get(f"{address}/p/{number}", params=own).text


def test_a_players_card_opens_in_the_calculator(client):
    response = client.post("/?lang=en", data={"text": PLAYERS_CARD})
    assert response.status_code == 200
    assert all(text in response.text for text in ("Alder, Ann: 2.5 points", 'name="score"'))
