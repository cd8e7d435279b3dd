"""The pages of an upload with several tables: the overview, the clubs and the series."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.device import Device
from tests.support.files import EXAMPLES
from tests.support.server import upload, words_of
from tests.support.stages import FESTIVAL, FESTIVAL_RULES, SEASON, SEASON_RULES, ranking_text

MAY = ranking_text(
    ["Orlova Vera;1991;24100001;3", "Hadden Peter;1992;;2"], "Name;Born;FIDE ID;Pts", "Cup, May"
)
JUNE = ranking_text(["Haden Peter;4", "Orlova Vera;2"], title="Cup, June")


def with_common_rules(source, rules):
    device = Device()
    event = device.upload(source.read_text())
    assert device.post(f"{event}/all/regulations", action="save", rest=rules.read_text()).status == 200
    return device, event


def totals(client, event):
    return {row["name"]: row["points"] for row in client.get(f"{event}/all/series.json").json()["series"]}


def test_the_overview_has_each_section_and_finds_a_child():
    device = Device()
    event = device.upload(FESTIVAL.read_text())
    assert f"{event}/all" in device.get(event).text
    assert device.get(f"{event}/all").text.count('<section class="section">') == 3
    assert "Yilmaz Sam" in device.get(f"{event}/all").text
    assert re.match(f"{event}/p/2\\b", device.get(f"{event}/all?find=juhl+nils").address)


@pytest.mark.parametrize(
    ("source", "rules", "command", "key"),
    [
        (FESTIVAL, FESTIVAL_RULES, "clubs", "clubs"),
        (SEASON, SEASON_RULES, "series", "series"),
    ],
)
def test_the_pages_and_the_api_answer_as_the_command_does(run, client, source, rules, command, key):
    expected = run(command, source, "--table", "all", "--regulations", rules, "--format", "json").json[key]
    device, event = with_common_rules(source, rules)
    assert device.get(f"{event}/all/{command}.json").json()[key] == expected
    files = {"file": source.read_bytes(), "regulations": rules.read_bytes()}
    assert client.post(f"/api/v1/{command}", files=files, data={"table": "all"}).json()[key] == expected


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize(("source", "rules"), [(FESTIVAL, FESTIVAL_RULES), (SEASON, SEASON_RULES)])
def test_every_page_and_download_opens(source, rules, lang):
    device, event = with_common_rules(source, rules)
    device.lang = lang
    pages = [
        device.get(event + path) for path in ("/all", "/all/clubs", "/series?player=1", "/all/regulations")
    ]
    assert {page.status for page in pages} == {200}
    downloads = {link for page in pages for link in re.findall(r'href="#?(/t/[^"]+)" download', page.text)}
    assert len(downloads) >= 9
    assert {link: device.get(link).status for link in downloads} == dict.fromkeys(downloads, 200)


def test_a_section_takes_the_common_regulations_with_its_own():
    device, event = with_common_rules(FESTIVAL, FESTIVAL_RULES)
    assert [device.get(f"{event}/prizes.json?table={table}").json()["total"] for table in (1, 3)] == [0, 60]


def test_a_stage_is_added_joined_and_taken_away():
    device = Device()
    event = device.upload(MAY)
    device.post(f"{event}/all", text=JUNE)
    assert totals(device, event) == {"Orlova Vera": 5, "Haden Peter": 4, "Hadden Peter": 2}
    assert device.post(f"{event}/all", text=JUNE).status == 400
    device.post(f"{event}/series", one="Hadden Peter", other="Haden Peter")
    assert totals(device, event) == {"Hadden Peter": 6, "Orlova Vera": 5}
    device.post(f"{event}/all", remove="1")
    assert totals(device, event) == {"Orlova Vera": 3, "Hadden Peter": 2}


def test_a_stage_has_its_own_table_of_places():
    device = Device()
    event = device.upload(MAY)
    device.post(f"{event}/all", text=JUNE)
    device.post(f"{event}/all/regulations", action="save", rest="[series]\ntable = [2]\nrest = 1")
    device.post(f"{event}/regulations?table=2", action="save", rest="[series]\ntable = [20]")
    assert totals(device, event) == {"Haden Peter": 20, "Orlova Vera": 3, "Hadden Peter": 1}


def test_a_sections_own_rules_for_clubs_do_not_decide_the_table_of_all():
    device = Device()
    event = device.upload(FESTIVAL.read_text(), "[clubs]\nbest = 1")
    device.post(f"{event}/all/regulations", action="save", rest="[clubs]\nbest = 2")
    assert device.get(f"{event}/all/clubs.json").json()["best"] == 2


def test_one_of_two_namesakes_is_joined_by_a_tap_until_the_stage_is_taken_away():
    device = Device()
    event = device.upload(ranking_text(["Ivanov Ivan;3", "Ivanov Ivan;2"], title="May"))
    device.post(f"{event}/all", text=ranking_text(["Ivanov Ivan;4", "Zed Last;0"], title="June"))
    pairs = re.findall('name="one" value="(.*?)".*?value="(.*?)"', device.get(f"{event}/series").text)
    assert sorted(map(sorted, pairs)) == [["1:1", "2:1"], ["1:2", "2:1"]]
    device.post(f"{event}/series", one="1:2", other="2:1")
    assert [row["points"] for row in device.get(f"{event}/all/series.json").json()["series"]] == [6, 3, 0]
    device.post(f"{event}/all", remove="1")
    device.post(f"{event}/all", text=ranking_text(["Titova Nina;5", "Zed Last;0"], title="July"))
    assert totals(device, event)["Titova Nina"] == 5


def test_a_stage_without_a_weight_is_refused_on_the_page_of_the_series():
    device = Device()
    event = device.upload(MAY)
    device.post(f"{event}/all/regulations", action="save", rest="[series]\nweights = [1]")
    page = device.post(f"{event}/all", text=JUNE)
    assert ("Weights given: 1" in page.text, "Set up the series" in page.text) == (True, True)


def test_a_visitor_reads_the_series_but_cannot_change_it(client, stranger):
    event = upload(client, MAY)
    client.post(f"{event}/all", data={"text": JUNE})
    before = totals(stranger, event)
    assert before["Orlova Vera"] == 5
    for path, fields in (
        ("/all", {"remove": "1"}),
        ("/series", {"one": "Hadden Peter", "other": "Haden Peter"}),
        ("/all/regulations", {"action": "save", "rest": "[series]\nbest = 1"}),
    ):
        assert stranger.post(event + path, data=fields).status_code == 403
    assert totals(stranger, event) == before
    for path in ("/all", "/series?player=3", "/all/series.json", "/all/series.csv", "/all/report.html"):
        assert not re.search("1991|24100001", words_of(stranger.get(event + path)))


def test_a_team_event_has_a_page_of_boards_which_its_link_keeps():
    device = Device()
    event = device.upload((EXAMPLES / "league.trf").read_text())
    assert f"{event}/boards" in device.get(event).text
    address = f"{event}/boards?by=performance"
    pages = [device.get(address), Device().get(device.link_to(address).removeprefix("#"))]
    own, shared = (re.findall('<td class="(?:t name|value)">(.*?)<', page.text) for page in pages)
    assert own == shared != []


def test_an_organiser_adds_a_stage_and_joins_two_names(phone):
    page = phone(MAY, "/all")
    page.locator("#text").fill(JUNE)
    page.locator("#add .primary").click()
    expect(page.locator("section.section")).to_have_count(2)
    page.locator(".tabs").get_by_role("link", name="Series").click()
    page.locator(".banner form button").click()
    expect(page.locator(".series tbody tr")).to_have_count(2)
    page.reload()
    expect(page.locator(".series tbody tr").first).to_contain_text("Hadden Peter")
