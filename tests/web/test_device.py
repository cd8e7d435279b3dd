"""The browser's host of the views, without a browser."""

import pytest

from tests.support.device import Device
from tests.support.files import RIVERSIDE, SPRING_CUP, SPRING_RULES
from tests.support.server import link_in, upload, words_of
from tiewise.model import limits
from tiewise.web.routes import ROUTES

LINK = "https://s2.chess-results.com/tnr1234.aspx?lan=11&art=1"


@pytest.fixture
def device():
    return Device()


def test_every_page_of_an_event_says_what_the_servers_does(device, client):
    here, there = device.upload(SPRING_CUP.read_text()), upload(client, SPRING_CUP.read_text())
    device.post(f"{here}/regulations", action="save", rest=SPRING_RULES.read_text())
    client.post(f"{there}/regulations", data={"action": "save", "rest": SPRING_RULES.read_text()})
    # These speak of who else sees the event, or offer to fetch a link.
    own = ("/regulations", "/all", "/all/regulations", "/delete")
    paths = [
        route.path.removeprefix("/t/{upload}")
        for route in ROUTES
        if route.method == "GET" and "{upload}" in route.path and not route.is_for_a_device
    ]
    for path in set(paths) - set(own):
        view = path.replace("{number:int}", "3").format(subject="prizes", kind="csv")
        expected = words_of(client.get(there + view)).partition("Working it out")[0].partition("Русский")
        assert (expected[2] or expected[0]) in words_of(device.get(here + view)), view


@pytest.mark.parametrize(
    "address", ["/nothing", "/t/gone", "/t/example-en/p/x", "/api/v1/audit", "/s/", "/t//p/1"]
)
def test_an_address_that_leads_nowhere(device, address):
    assert device.get(address).status == 404


def test_another_devices_address_says_how_to_send_an_event(device):
    assert "use the “Copy the link” button" in words_of(Device().get(device.upload(RIVERSIDE.read_text())))


def test_the_server_opens_no_links_of_the_site(client, device):
    assert client.get(device.link_to(device.upload(RIVERSIDE.read_text()))).status_code == 404


@pytest.mark.parametrize(
    ("lang", "words"), [("en", "Select the whole page"), ("ru", "Выделите всю страницу")]
)
def test_a_chess_results_link_gets_the_way_to_copy_its_crosstable(lang, words):
    response = Device(lang).post("/", text=LINK)
    assert (response.status, words in words_of(response)) == (400, True)
    assert link_in(response, "Chess-Results").startswith(
        "https://chess-results.com/tnr1234.aspx?lan=1&art=5&"
    )
    assert LINK not in words_of(response)  # the field is ready for the paste


def test_a_file_beside_a_link_is_used(device):
    assert "Riverside" in words_of(device.post("/", [RIVERSIDE.read_bytes()], text=LINK))


def test_events_are_listed_until_they_are_deleted(device):
    first, _ = device.upload(RIVERSIDE.read_text()), device.upload(SPRING_CUP.read_text())
    assert all(name in words_of(device.get("/")) for name in ("Riverside", "Spring Cup"))
    assert "Riverside" not in words_of(device.post(f"{first}/delete"))
    assert (len(device.records), len(device.pages), device.get(first).status) == (1, 1, 404)
    assert device.post("/t/example-en/delete").status == 403


def test_a_form_past_the_limit_is_refused_and_nothing_is_kept(device):
    half = b"x" * (limits.FILE_BYTES.most // 2 + 1)
    assert (device.post("/", [half, half]).status, device.records) == (413, {})
