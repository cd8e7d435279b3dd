"""What a visitor is told of entered results, categories and their own regulations."""

import pytest

from tests.support import published
from tests.support.device import Device
from tests.support.files import LAST_ROUND, RIVERSIDE, SPRING_CUP, SPRING_RULES
from tests.support.server import link_in, words_of
from tiewise.web.addresses import packed


@pytest.fixture
def device():
    return Device()


@pytest.mark.parametrize(
    ("source", "query", "notice", "proviso"),
    [
        (LAST_ROUND, "assume=5-4%3D1-0", "This is with entered results", "That is with the entered results"),
        (RIVERSIDE, "replay=1", "The last round is replayed", "That is as things stood before the last"),
    ],
)
def test_a_whatif_link_says_what_it_supposes_before_its_answer(device, source, query, notice, proviso):
    page = words_of(device.get(f"{device.upload(source.read_bytes())}/whatif/7?target=8&{query}"))
    assert page.index(notice) < page.index("can finish")
    assert f"It is already certain, whatever the remaining results. {proviso}" in page


def test_an_entered_result_is_the_reason_for_another_place(device):
    page = words_of(device.get(f"{device.upload(RIVERSIDE.read_bytes())}/p/7?assume=7-1%3D1-0"))
    assert "has entered results, which the published table lacks" in page
    assert "says why they differ" not in page


@pytest.mark.parametrize("view", ["clubs", "crosstable", "clubs.html", "crosstable.html", "prizes.html"])
def test_clubs_prizes_and_the_table_to_print_are_of_the_whole_event(device, view):
    event = device.upload(SPRING_CUP.read_bytes(), SPRING_RULES.read_text())
    assert "within “Girls”" in words_of(device.get(f"{event}?category=Girls"))
    after_a_category = device.get(f"{event}/{view}?category=Girls")
    assert after_a_category.status == 200
    assert after_a_category.body == device.get(f"{event}/{view}").body


@pytest.mark.parametrize(
    ("table", "verdict"), [(published.right_table, "is right"), (published.with_altered_value, "differ")]
)
def test_the_report_has_the_verdict_on_the_published_table(device, run, tmp_path, table, verdict):
    text = table(1).text()
    event = device.upload(text)
    (tmp_path / "table").write_text(text)
    for report in (
        device.get(f"{event}/report.html").text,
        device.get(f"{event}/report.html?tiebreaks=WIN").text,
        run("report", tmp_path / "table", "-t", "WIN", "-o", "-").out,
    ):
        assert verdict in report.partition("<table")[0].partition("The check of the published table.")[2]


def test_a_visitors_regulations_are_marked_and_the_uploaders_are_not(device):
    event = device.upload(SPRING_CUP.read_bytes(), SPRING_RULES.read_text())
    own = packed(SPRING_RULES.read_text() + "\n")
    assert "visitor" in device.get(f"{event}/crosstable.html?regulations={own}").text.partition("<table")[0]
    assert "With your" not in device.get(f"{event}/crosstable.html").text


def test_a_girls_page_and_her_whatif_offer_her_categories(device):
    event = device.upload(SPRING_CUP.read_bytes(), SPRING_RULES.read_text())
    for view in ("p/4", "whatif/4"):
        page = device.get(f"{event}/{view}")
        assert link_in(page, ">Girls") == f"{event}/{view}?category=Girls"
        assert "within “Girls”" in words_of(device.get(link_in(page, ">Girls")))


def test_a_page_without_whatif_says_why(device):
    event = device.upload(RIVERSIDE.with_name("riverside-ranking.txt").read_bytes())
    assert "A question about other results needs the games" in words_of(device.get(f"{event}/p/5"))
