"""A new user's mistakes in the regulations form, on both hosts: nothing is lost, and saved means applied."""

import json
import re
from html import unescape

import pytest

import tiewise
from tests.support.device import Device
from tests.support.files import RIVERSIDE, SPRING_CUP, SPRING_RULES, refused, regulations
from tests.support.server import upload, words_of

LAST_WEEK = """
tiebreaks = "BH SB"
[event]
name = "Last week's Open"
venue = "Town hall"
[prizes]
places = [70]
[[playoff]]
places = "1"
result = [4, 2]
[[penalty]]
player = 5
points = 1
"""


class OnTheServer:
    """The server, behind the same two calls as a `Device`."""

    def __init__(self, client):
        self.client = client

    def upload(self, content):
        return upload(self.client, content.decode())

    def get(self, address):
        return self.client.get(address, follow_redirects=True)

    def post(self, address, files=(), **fields):
        sent = [("file", each) for each in files]
        return self.client.post(address, data=fields, files=sent or None, follow_redirects=True)


@pytest.fixture(params=["server", "device"])
def pages(request, client):
    return OnTheServer(client) if request.param == "server" else Device()


def fields_of(page):
    """What a browser would send of the form."""
    form = page.text.partition('id="regulations"')[2]
    inputs = re.findall(r'<input (?![^>]*type="(?:checkbox|file)")[^>]*name="([^"]+)" value="([^"]*)"', form)
    inputs += re.findall(r'<input type="checkbox" name="([^"]+)" value="(1)" checked', form)
    inputs += re.findall(r'<textarea [^>]*name="([^"]+)"[^>]*>([^<]*)<', form)
    for name, options in re.findall(r'<select [^>]*name="([^"]+)"(.*?)</select>', form, re.DOTALL):
        inputs += [(name, value) for value in re.findall(r'value="([^"]*)" selected', options)]
    return {name: unescape(text) for name, text in inputs if text}


def errors_of(page):
    return {name: unescape(text) for name, text in re.findall(r'id="([^"]+)-error"[^>]*>([^<]*)', page.text)}


def send(pages, event, fields, action="save", files=()):
    return pages.post(f"{event}/regulations", files, **fields, action=action)


def form(pages, event, query=""):
    return fields_of(pages.get(f"{event}/regulations{query}"))


def test_every_error_is_shown_at_once_by_its_field_and_in_the_forms_words(pages):
    wrong = {
        "correction.0.game": "Nobody-Dahl",
        "correction.0.result": "2-0",
        "correction.1.game": "4-11",
        "correction.1.result": "0-1",
        "correction.1.round": "3",
        "penalty.0.player": "Zzz",
        "penalty.0.points": "1",
        "penalty.1.player": "Dahl",
        "penalty.1.points": "1",
        "penalty.1.round": "9",
        "category.0.name": "Girls",
        "category.1.name": "girls",
        "category.2.name": "U10",
        "category.2.sharing": "hort",
        "clubs.by": "Skool",
        "clubs.best": "2",
        "clubs.at_least.f": "3",
        "scoring.win": "three",
    }
    page = send(pages, pages.upload(SPRING_CUP.read_bytes()), wrong)
    errors = errors_of(page)
    assert errors.keys() == {
        *("correction.0.game", "correction.0.result", "correction.1.round", "penalty.0.player"),
        *("penalty.1.round", "category.1.name", "category.2.sharing", "clubs.by", "clubs.at_least.f"),
        "scoring.win",
    }
    assert not re.search(r"\bkey\b|= true|In the regulations|--[a-z]", " ".join(errors.values()))
    assert "Its columns: School." in errors["clubs.by"]
    for name in ("correction.1.round", "category.2.sharing"):
        assert (
            page.text.partition(f'id="{name}"')[0].rpartition("<details")[2].startswith(' class="part" open')
        )


def test_a_file_names_all_of_its_wrong_rulings_by_their_keys():
    rules = regulations('excluded = ["Nobody"]\n[[penalty]]\nplayer = 99\npoints = 1\nround = 9')
    text = str(refused(tiewise.rank, tiewise.read(RIVERSIDE), regulations=rules))
    assert re.findall("“(.*?)”", text) == ["penalty.player", "penalty", "excluded", "Nobody"]


def test_a_file_that_is_chosen_is_loaded_by_save_too_and_nothing_claims_to_be_saved(pages):
    event = pages.upload(SPRING_CUP.read_bytes())
    page = send(pages, event, form(pages, event), files=[SPRING_RULES.read_bytes()])
    assert ("The file is in the form" in page.text, "are saved" in page.text) == (True, False)
    assert fields_of(page)["category.1.name"] == "Girls U10"


def test_last_weeks_rulings_are_asked_about_and_this_weeks_stay(pages):
    event = pages.upload(RIVERSIDE.read_bytes())
    send(pages, event, {"bonus.0.player": "Orlova", "bonus.0.points": "1"})
    question = send(pages, event, form(pages, event), "load", [LAST_WEEK.encode()])
    assert all(
        line in words_of(question)
        for line in ("Title: Last week's Open", "start number: 5; Points: 1", "played: 4, 2")
    )
    left = fields_of(send(pages, event, fields_of(question), "leave"))
    general = {"prizes.places": "70", "event.venue": "Town hall", "playoff.0.places": "1"}
    assert left.items() >= {**general, "bonus.0.player": "#7 Orlova Vera"}.items()
    assert not left.keys() & {"event.name", "playoff.0.result", "penalty.0.player"}
    carried = fields_of(send(pages, event, fields_of(question), "carry"))
    assert carried.items() >= {**general, "playoff.0.result": "#4 Novak Petra, #2 Belov Igor"}.items()
    assert carried.keys() >= {"event.name", "penalty.0.player", "bonus.0.player"}


def test_a_ruling_keeps_name_and_number_and_is_refused_where_they_disagree(pages):
    event = pages.upload(RIVERSIDE.read_bytes())
    ruling = {
        "penalty.0.player": "7",
        "penalty.0.points": "1",
        "correction.0.game": "7-1",
        "correction.0.result": "1-0",
    }
    text = send(pages, event, ruling, "download").text
    assert '"#7 Orlova Vera"' in text
    assert '"#7 Orlova Vera - #1 Zaitseva Anna"' in text
    assert tiewise.rank(tiewise.read(RIVERSIDE), regulations=regulations(text)).row(7).points == 3
    assert "and not Orlova Vera" in str(
        refused(tiewise.rank, tiewise.read(SPRING_CUP), regulations=regulations(text))
    )


def test_a_form_that_is_out_of_date_erases_nothing_unasked(pages):
    event = pages.upload(RIVERSIDE.read_bytes())
    older_tab = form(pages, event) | {"event.venue": "Town hall"}
    assert "are saved" in send(pages, event, form(pages, event) | {"prizes.places": "100"}).text
    warning = send(pages, event, older_tab)
    assert "saving would replace what they have under: Prizes." in words_of(warning)
    assert form(pages, event)["prizes.places"] == "100"
    assert "are saved" in send(pages, event, fields_of(warning), "overwrite").text
    assert "prizes.places" not in form(pages, event)


def test_a_list_that_is_only_tried_does_not_replace_the_saved_one_unasked(pages):
    event = pages.upload(RIVERSIDE.read_bytes())
    send(pages, event, {"tiebreaks": "SB WIN"})
    warning = send(pages, event, form(pages, event, "?tiebreaks=BH") | {"prizes.places": "100"})
    assert "under: Tie-breaks and rules." in words_of(warning)
    assert form(pages, event)["tiebreaks"] == "SB WIN"


@pytest.mark.parametrize(
    ("fields", "field", "names"),
    [
        (
            {"playoff.0.places": "4-6", "playoff.0.result": "Orlova, Sokolov"},
            "playoff.0.result",
            "lacks Haddad Omar",
        ),
        (
            {"playoff.0.places": "1", "playoff.0.result": "Orlova, Sokolov"},
            "playoff.0.result",
            "Orlova Vera and",
        ),
        ({"ties.lots": "Orlova, Sokolov"}, "ties.lots", "already place these"),
    ],
)
def test_an_order_that_cannot_be_applied_is_not_saved(pages, fields, field, names):
    assert names in errors_of(send(pages, pages.upload(RIVERSIDE.read_bytes()), fields))[field]


def test_new_regulations_prefer_the_higher_place_and_old_ones_keep_their_meaning(pages):
    event = pages.upload(RIVERSIDE.read_bytes())
    assert "prefer" not in send(pages, event, form(pages, event), "download").text
    assert (
        'prefer = "higher-place"'
        in send(pages, event, form(pages, event) | {"prizes.places": "9"}, "download").text
    )
    send(pages, event, {"prizes.places": "9"})
    assert "prizes.prefer" not in form(pages, event)


def test_a_category_can_be_moved_up(pages):
    event = pages.upload(SPRING_CUP.read_bytes())
    two = {
        "category.0.name": "Girls",
        "category.0.sex": "f",
        "category.1.name": "U10",
        "category.1.born_from": "2016",
    }
    moved = fields_of(send(pages, event, two | {"raise": "category.1"}, ""))
    assert moved == {
        "category.0.name": "U10",
        "category.0.born_from": "2016",
        "category.1.name": "Girls",
        "category.1.sex": "f",
    }


def test_a_column_of_clubs_that_was_applied_is_kept_with_a_quota(pages):
    event = pages.upload(SPRING_CUP.read_bytes())
    page = pages.get(f"{event}/clubs?by=School&best=2")
    assert re.findall(r"<option[^>]*>([^<]*)", page.text) == ["School"]
    address = re.search(r'href="([^"]*)#clubs"', page.text)[1]
    send(pages, event, fields_of(pages.get(unescape(address))) | {"clubs.at_least.f": "1"})
    assert (
        form(pages, event).items()
        >= {"clubs.by": "School", "clubs.best": "2", "clubs.at_least.f": "1"}.items()
    )


def test_a_child_without_a_prize_is_told_so_and_the_second_girl_who_is_first():
    device = Device()
    event = device.upload(SPRING_CUP.read_bytes(), SPRING_RULES.read_text())
    rows = {row["name"]: row["number"] for row in device.get(f"{event}/standings.json").json()["standings"]}
    omar, sofia = (words_of(device.get(f"{event}/p/{rows[name]}")) for name in ("Farah Omar", "Belova Sofia"))
    assert "No prize. The last main prize goes to Horvat Ivan, in place 5." in omar
    assert "In “Girls”: Dahl Emma is above Belova Sofia on points: 4.5 against 3.5." in sofia


def test_regulations_that_were_saved_with_a_sum_for_an_item_still_open():
    device = Device()
    event = device.upload(RIVERSIDE.read_bytes(), '[prizes]\nplaces = ["a saved thing", 20]')
    (record,) = device.records.values()
    record.update(json.loads(json.dumps(record).replace("a saved thing", "500 Kč")))
    assert device.get(event).status == device.get(f"{event}/regulations").status == 200
    assert "Taken for items, and so neither shared nor added up: 500 Kč" in words_of(
        device.get(f"{event}/prizes")
    )


def test_a_file_with_start_numbers_in_a_category_is_asked_about(pages):
    event = pages.upload(RIVERSIDE.read_bytes())
    loaded = pages.post(
        f"{event}/regulations", [b"[[category]]\nname = 'Last week'\nplayers = [4, 2]"], action="load"
    )
    assert "Last week" in words_of(loaded)
    assert "Last week" not in fields_of(loaded).values()


def test_players_may_be_typed_as_numbers_with_their_signs(pages):
    event = pages.upload(RIVERSIDE.read_bytes())
    pages.post(f"{event}/regulations", action="save", excluded="#1 #2")
    rows = pages.get(f"{event}/standings.json").json()["standings"]
    assert {row["number"] for row in rows if row["excluded"]} == {1, 2}
