"""Links that carry an event from one device to another."""

import json
import re
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tiewise
from tests.support import events, fide, team_events
from tests.support.device import Device, content_of, link_with
from tests.support.files import (
    LAST_ROUND,
    LEAGUE,
    RIVERSIDE,
    ROOT,
    SPRING_CUP,
    SPRING_RULES,
    rank,
    real,
    regulations,
)
from tests.support.pages import page, rows_of
from tests.support.peer import published_columns
from tests.support.server import link_in, words_of
from tiewise.model import limits
from tiewise.web.addresses import packed
from tiewise.web.snapshot.privacy import public_part
from tiewise.web.snapshot.reading import tournament_in
from tiewise.web.snapshot.writing import snapshot_of

PRIVATE = """Club Cup
No;Name;Born;Age;Phone;Home;Mother;Club;R1;Pts
1;Alan;17.03.2015;11;+44 7700 900123;Elm Street;Doris;Rooks;2w1;1
2;Bob;29.11.2013;13;bob@example.org;Oak Lane;Edith;Pawns;1b0;0
3;Cara;;;;;;Rooks;4w=;0.5
4;Dana;05.06.2017;9;;;;Pawns;3b=;0.5
"""
JUNIORS = '[[category]]\nname = "Juniors"\nborn_from = 2014\nprizes = [10]'
OF_THE_FILE = ("notice.from_a_link", "notice.first_table", "notice.link_left_out", "notice.other_columns")


def passed_on(content, regulations=""):
    """The recipient's device, and the event's address on it."""
    sender, recipient = Device(), Device()
    event = sender.upload(content, regulations)
    opened = recipient.get(sender.link_to(event))
    assert opened.address.startswith("/t/"), words_of(opened)
    return recipient, re.match("/t/[^/?]+", opened.address)[0]


def carried(tournament):
    """The tournament after its way through a link."""
    public = public_part(tournament, tiewise.audit(tournament), []).tournament
    content = {"format": 1, "tournament": snapshot_of(public)}
    return tournament_in(json.dumps(content).encode())


def findings(tournament):
    """All that is worked out, without what is said of the file itself."""
    found = []
    for result in (tiewise.rank(tournament), tiewise.audit(tournament)):
        data = json.loads(tiewise.to_json(result))
        keys = [each["key"] for each in data["notices"] if each["key"] not in OF_THE_FILE]
        # A link leaves out what a message quotes of the file.
        message = re.sub("“[^”]*”", "", data.get("message", ""))
        found.append(data | {"notices": keys, "message": message, "reading": None, "tables": None})
    return found


def alone_in_its_file(tournament):
    """A link holds one tournament, so the file's others are no doubt of its audit."""
    source = tournament.source
    notices = tuple(notice for notice in source.notices if notice.kind != "tables")
    reading = source.reading and source.reading._replace(tables=())
    return tournament.with_source(source._replace(notices=notices, reading=reading))


def readable(paths):
    for path in sorted(paths):
        with suppress(tiewise.TiewiseError):
            tournament = tiewise.read(path)
            tiewise.rank(tournament)
            yield path.name, tournament


def test_every_sample_gives_the_same_table_and_audit_after_a_link():
    samples = dict(readable([*ROOT.glob("tests/*/cases/*"), RIVERSIDE, LAST_ROUND, LEAGUE, SPRING_CUP]))
    ruled = rank(RIVERSIDE.read_text(), rules="2024-08", regulations=regulations("[ties]\nend = 'shared'"))
    for format in ("trf", "csv"):
        samples[format] = tiewise.read(tiewise.to_bytes(ruled, format, crosstable=format == "csv"))
    assert len(samples) > 30
    for name, tournament in samples.items():
        assert findings(carried(tournament)) == findings(alone_in_its_file(tournament)), name


@pytest.mark.exhaustive
@pytest.mark.parametrize("folder", ["trf", "cr-html", "cr-xlsx", "cr-text", "other"])
def test_real_events_give_the_same_table_and_audit_after_a_link(folder):
    samples = dict(readable(path for path in real(folder).rglob("*") if path.is_file()))
    assert samples
    for name, tournament in samples.items():
        assert findings(carried(tournament)) == findings(alone_in_its_file(tournament)), name


def test_a_link_of_format_1_still_opens():
    device = Device()
    opened = device.get((Path(__file__).parent / "link-format-1.txt").read_text().strip())
    assert "Buchholz" in words_of(opened)
    event = opened.address.partition("/p/")[0]
    prize_list = tiewise.prizes(tiewise.read(SPRING_CUP), regulations=SPRING_RULES)
    assert (
        device.get(f"{event}/prizes.json").json()["prizes"]
        == json.loads(tiewise.to_json(prize_list))["prizes"]
    )


def test_a_link_has_no_birth_dates_ages_contacts_or_unknown_columns():
    sender = Device()
    text = json.dumps(content_of(sender.link_to(sender.upload(PRIVATE, JUNIORS))))
    assert "Rooks" in text
    for private in ("2015", "2013", "2017", "17.03", '"13"', "7700", "example.org", "Elm", "Doris"):
        assert private not in text


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Geboortejaar", "201{}"),
        ("Alter", "1{}"),
        ("Тренер", "Petrov 8916123400{}"),
        ("Team captain tlf", "9123450{}"),
        ("National ID", "1234567890{}"),
    ],
)
def test_a_private_column_after_the_points_is_left_out_and_named_to_both_sides(heading, cell):
    header, *rows = rows_of(events.swiss(3, 8, 3, 0).crosstable())
    cells = [cell.format(position * 3 % 8) for position in range(len(rows))]
    table = [[*header, heading], *([*row, own] for row, own in zip(rows, cells, strict=True))]
    sender = Device()
    event = sender.upload("\n".join(map(";".join, table)))
    link = sender.link_to(event)
    assert [own for own in cells if f'"{own}"' in json.dumps(content_of(link))] == []
    for response in (sender.get(f"{event}/share"), Device().get(link)):
        assert f"Columns left out of the link: {heading}" in words_of(response)


def test_a_link_quotes_no_row_or_cell_that_was_not_understood():
    sender = Device()
    event = sender.upload(
        "No;Name;Rating;R1\n1;Alan;1500;2w1\n2;Bob;born 17.03.2015;1b0\n3;Cy;1400;4w1\n4;Di;1300;3b0"
    )
    assert "17.03.2015" in words_of(sender.get(event))
    assert "2015" not in json.dumps(content_of(sender.link_to(event)))


def test_a_column_that_the_regulations_name_goes_too():
    recipient, event = passed_on(PRIVATE, regulations='[clubs]\nby = "home"\nbest = 1')
    assert recipient.get(f"{event}/clubs.json").json()["clubs"][0]["name"] == "Elm Street"


def test_an_age_category_keeps_its_members_and_those_who_cannot_be_classed():
    recipient, event = passed_on(PRIVATE, regulations=JUNIORS)
    table = recipient.get(f"{event}/standings.json?category=Juniors").json()
    assert [row["name"] for row in table["standings"]] == ["Alan", "Dana"]
    assert any("Cara" in each["message"] and "birth" in each["message"] for each in table["notices"])


def test_a_recipients_own_age_limit_is_not_passed_over_in_silence():
    recipient, event = passed_on(PRIVATE, regulations=JUNIORS)
    assert 'value="2014"' not in recipient.get(f"{event}/regulations").text
    fields = {"category.0.name": "Juniors", "category.0.players": "1, 4", "category.0.born_from": "2016"}
    own = recipient.post(f"{event}/regulations", action="save", **fields).address.partition("?")[2]
    assert "no year of birth: Alan" in words_of(recipient.get(f"{event}/categories?{own}"))


def test_a_visitors_own_age_category_goes_on_as_their_own():
    sender, recipient = Device(), Device()
    link = sender.link_to(f"{sender.upload(PRIVATE)}?regulations={packed(JUNIORS)}&category=Juniors")
    text = words_of(recipient.get(link))
    assert ("your own changes" in text, "Dana" in text, "Bob" in text) == (True, True, False)


def test_a_link_opens_its_view_with_its_settings_and_all_views_are_of_one_event():
    sender, recipient = Device(), Device("ru")
    event = sender.upload(LAST_ROUND.read_text())
    view = "/whatif/7?tiebreaks=SB&target=3"
    assert recipient.get(sender.link_to(f"{event}{view}&lang=en")).address.endswith(view)
    recipient.get(sender.link_to(event))
    assert len(recipient.records) == 1


def test_a_link_is_of_the_table_that_was_chosen():
    two = "Boys\nNo;Name;R1\n1;Al;2w1\n2;Bob;1b0\n\nGirls\nNo;Name;R1\n1;Cara;2w1\n2;Dana;1b0"
    sender = Device()
    link = sender.link_to(f"{sender.upload(two)}?table=2")
    assert "Cara" in words_of(Device().get(link))
    assert "Bob" not in json.dumps(content_of(link))


def test_a_recipient_is_a_visitor_who_can_delete_pass_on_and_add_a_start_list():
    rows = rows_of(fide.swiss().crosstable())
    recipient, event = passed_on(page([row[:2] + row[3:] for row in rows]))
    assert "regulations=" in recipient.post(f"{event}/regulations", action="save", tiebreaks="SB").address
    assert words_of(Device().get(recipient.link_to(event))).count("These results came in a link") == 1
    copy = recipient.post(f"{event}/add", text=page([row[:3] for row in rows])).address
    assert recipient.get(f"{copy}/standings.json?tiebreaks=ARO").json()["standings"][0]["values"] == {
        "ARO": 1880
    }
    recipient.post(f"{event}/delete")
    assert list(recipient.records) == [copy.removeprefix("/t/")]


def test_a_link_can_be_pasted_into_the_start_page():
    sender = Device()
    link = sender.link_to(sender.upload(RIVERSIDE.read_text()))
    assert "Orlova" in words_of(Device().post("/", text=f"Look: https://club.example/tiewise/#{link}"))


@pytest.mark.parametrize("stuck", [")", ").", "%C2%BB", ",", "!"])
def test_a_link_opens_with_the_sentences_punctuation_stuck_to_it(stuck):
    sender = Device()
    link = sender.link_to(sender.upload(RIVERSIDE.read_text()))
    for address in (link, link.rstrip("/"), "/t/example-en/p/7"):
        assert "Orlova" in words_of(Device().get(address + stuck))


def test_a_link_is_found_in_a_long_message_but_does_not_replace_a_table():
    sender = Device()
    link = f"https://club.example/#{sender.link_to(sender.upload(RIVERSIDE.read_text()))}"
    message = f"Dear parents,\n\nthank you for coming.\nThe table is here ({link}).\n\nSee you\nThe club"
    assert "Orlova" in words_of(Device().post("/", text=message))
    assert "Spring Cup" in words_of(Device().post("/", text=f"{SPRING_CUP.read_text()}\nLast year: {link}"))


def test_the_examples_link_is_its_address():
    address = "/t/example-en/p/3?tiebreaks=SB"
    assert Device().link_to(address) == address
    assert Device().post("/", text=f"https://club.example/#{address}").address == address


@pytest.mark.parametrize(
    ("players", "words", "has_link"), [(300, "will cut it", True), (1500, "too large", False)]
)
def test_a_long_link_comes_with_the_report_and_a_longer_one_gives_way_to_it(players, words, has_link):
    sender = Device()
    event = sender.upload(events.swiss(1, players, 9).trf())
    response = sender.get(f"{event}/share")
    assert (words in words_of(response), bool(sender.link_to(event))) == (True, has_link)
    assert link_in(response, "Download") == f"{event}/report.html"


def sample(content=None):
    sender = Device()
    return sender.link_to(sender.upload(content or RIVERSIDE.read_text()))


def refusal_of(link):
    device = Device()
    response = device.get(link)
    assert (response.status in (400, 413), device.records) == (True, {})
    return words_of(response)


def test_a_link_that_was_cut_or_is_of_something_else_is_called_damaged():
    link = sample()
    others = [[], "text", {"format": 1}, {"format": "1"}, content_of(link) | {"view": "/../../s/x"}]
    for damaged in (
        link[:-20],
        link[:200],
        "/s/привет",
        f"/s/{packed('[' * 100_000)}",
        *map(link_with, others),
    ):
        assert "This link is damaged" in refusal_of(damaged)


def test_a_link_from_a_later_release_says_so():
    assert "a newer tiewise" in refusal_of(link_with({"format": 2}))


def test_a_link_is_under_the_limits_and_checks_of_a_file():
    assert limits.FILE_BYTES.refusal().text() in refusal_of(
        f"/s/{packed(' ' * (limits.FILE_BYTES.most + 1))}"
    )
    content = content_of(sample())
    content["tournament"]["rounds"][0] += [[None, "Z"]] * 200
    assert limits.ROUNDS.refusal().text() in refusal_of(link_with(content))
    content = content_of(sample())
    content["tournament"]["rounds"][0][0][0] = 99
    assert "99" in refusal_of(link_with(content))


@pytest.mark.parametrize("notice", [{"key": "notice.gone", "args": {}}, {"key": "page.saved", "args": {}}])
def test_a_notice_that_cannot_be_shown_is_said_to_be_there(notice):
    content = content_of(sample())
    content["tournament"]["notices"] = [{"kind": "reading", "severity": "info", **notice}]
    assert "this version cannot show" in words_of(Device().get(link_with(content)))


def places_in(data):
    """Every container in some JSON, with each of its keys."""
    for key in range(len(data)) if isinstance(data, list) else data if isinstance(data, dict) else ():
        yield data, key
        yield from places_in(data[key])


@pytest.fixture(scope="module")
def contents():
    event = events.swiss(3, 6, 3, 0.2)
    table = event.crosstable(*published_columns(event, ["BH/C1", "SB"]))
    described = page(
        rows_of(table), legend=["Tie Break1: Buchholz Cut1", "Tie Break2: Direct Encounter (DE)"]
    )
    sources = (described, team_events.team_swiss(2, 4, 2, 2, 0.2).trf(), event.reopen().trf())
    return [content_of(sample(source)) for source in sources]


ODD_VALUES = st.sampled_from(
    [
        *(None, True, 0, 1, 3, -1, 120, 10**9, 10**30, 1.5, "", "0", "-1", "999999", "0.001", "1w", "*", "U"),
        *("GP", "round-robin", "BH", "DE/P", "uschess", "0001-01-01", "\ud800", [], [1], ["x"], [None, "H"]),
        *({}, {"x": 1}),
    ]
)


@given(st.data())
def test_whatever_a_link_holds_it_gives_pages_or_a_refusal(contents, data):
    content = deepcopy(data.draw(st.sampled_from(contents)))
    for _ in range(data.draw(st.integers(1, 2))):
        # A part first, or nearly every change would be to a round.
        part = data.draw(
            st.sampled_from(
                [(content, "regulations"), *((content["tournament"], key) for key in content["tournament"])]
            )
        )
        container, key = data.draw(st.sampled_from([part, *places_in(part[0][part[1]])]))
        container[key] = deepcopy(data.draw(ODD_VALUES))
    device = Device(data.draw(st.sampled_from(["en", "ru"])))
    opened = device.get(link_with(content))
    views = ["/audit", "/p/1", "/note/1", "/whatif/1", "/reading", "/clubs", "/crosstable.xlsx", "/share"]
    responses = [opened, *(device.get(opened.address + view) for view in views if device.records)]
    assert all(response.status in (200, 400) for response in responses)
