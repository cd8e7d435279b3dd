"""Law 8: what a visitor may not see, no sequence of the product's own pages gives them."""

import re
from dataclasses import replace
from urllib.parse import urlencode

import pytest

from tests.laws.corpus import every_upload
from tests.support import events, layouts
from tests.support.crawl import Browser, all_text_of, crawl
from tests.support.pages import page, rows_of, workbook
from tiewise.web import event_cache
from tiewise.web.addresses import packed

EVENT = events.swiss(3, 6, 3, 0)
HEADER, *ROWS = rows_of(EVENT.crosstable())
START_LIST = layouts.separated([row[:3] for row in [HEADER, *ROWS]]).decode()
# No rating, date or tie-break of the event has these years. They are odd, and the age limit is even.
YEARS = [1931, 1905, 1927, 1913, 1909, 1935]
PRIVATE = re.compile(rf"(?<![\w-])({'|'.join(map(str, YEARS))})(?![\w-])|5550\d\d\d|Elm Street")
REGULATIONS = '[[category]]\nname = "Young"\nborn_from = 1920\nprizes = [10]'
DETAILS = {
    "Born": [f"17.03.{year}" for year in YEARS],
    "Phone": [f"+44 20 555012{at}" for at in range(6)],
    "Mum": [f"555013{at}" for at in range(6)],
    "Home": [f"{at} Elm Street" for at in range(1, 7)],
    "Club": ["Rooks", "Pawns"] * 3,
}


def with_details(before, after=None):
    """The event's rows, with columns before the games and after the points."""
    after = after or {}
    rows = [[*HEADER[:3], *before, *HEADER[3:], *after]]
    for at, row in enumerate(ROWS):
        left, right = ([str(cells[at]) for cells in part.values()] for part in (before, after))
        rows.append([*row[:3], *left, *row[3:], *right])
    return rows


def trf():
    years = iter(YEARS)
    lines = [
        f"{line[:69]}{next(years)}/03/17{line[79:]}" if line.startswith("001") else line
        for line in EVENT.trf().splitlines()
    ]
    return "\n".join([*lines, "102 Arbiter, 5550123"])


def with_unread_parts():
    """A cell and a row that are not understood, and a second table that is refused."""
    rows = with_details({"Born": YEARS})
    rows[2][2] = "born 1905"
    refused = "Girls\nNo;Name;R1;R2\n1;Cara;2w1;2b1\n2;Dana;1b0;call 5550123"
    return f"Boys\n{layouts.separated(rows).decode()}\n\n{refused}"


def births_among_names():
    names = ["Иванов Пётр", "Сидорова Анна", "Орлова Вера", "Белов Игорь", "Соколов Артём", "Зайцева Ольга"]
    rows = [["No.", "Фамилия, имя, дата рождения", *HEADER[2:]]]
    rows += [[row[0], f"{names[at]} 17.03.{YEARS[at]}", *row[2:]] for at, row in enumerate(ROWS)]
    return layouts.separated(rows).decode().replace("½", "=").encode("cp1251")


PLANTED = {
    "csv": lambda: layouts.separated(with_details(DETAILS)),
    "html": lambda: page(with_details(DETAILS)),
    "xlsx": lambda: workbook(with_details(DETAILS)),
    "xls": lambda: layouts.xls(with_details(DETAILS)),
    "ods": lambda: layouts.ods(with_details(DETAILS)),
    "trf": trf,
    "unknown-headings": lambda: layouts.separated(
        with_details({"Syntynyt": YEARS}, {"Geboortejaar": YEARS, "Tlf": DETAILS["Mum"]})
    ),
    "unread-parts": with_unread_parts,
    "births-among-names": births_among_names,
}
# What a visitor could type, though no page offers it to them.
TYPED = [
    urlencode({"birth_years": 1}),
    *(urlencode({"by": heading}) for heading in ("Mum", "Home", "Syntynyt")),
    urlencode({"regulations": packed('tiebreaks = "BH SB"\n[clubs]\nby = "Home"')}),
]


def assert_nothing_private(responses, private=PRIVATE):
    addresses = []
    for response in responses:
        text = all_text_of(response)
        found = private.search(text)
        assert not found, (response.address, text[max(found.start() - 80, 0) : found.end() + 40])
        addresses.append(response.address)
    return addresses


@pytest.mark.parametrize(
    ("kind", "is_thorough"),
    [("csv", False), *(pytest.param(kind, True, marks=pytest.mark.exhaustive) for kind in PLANTED)],
)
def test_no_page_gives_a_visitor_a_planted_value(tmp_path, kind, is_thorough):
    event = Browser(tmp_path, "uploader").upload(PLANTED[kind](), REGULATIONS)
    visitor = Browser(tmp_path, "visitor")
    responses = crawl(visitor, event, START_LIST, TYPED if is_thorough else (), try_choices=is_thorough)
    addresses = assert_nothing_private(responses)
    downloads = {address.partition("/crosstable.xlsx")[0] for address in addresses if "e.xlsx" in address}
    assert len(downloads) > 1, "the crawl has to reach the events that the visitor makes"


def test_the_crawl_finds_the_values_for_the_uploader(tmp_path):
    uploader = Browser(tmp_path, "uploader")
    event = uploader.upload(PLANTED["trf"]())
    responses = crawl(uploader, event, START_LIST, try_choices=False)
    assert any(PRIVATE.search(all_text_of(each)) for each in responses if ".xlsx" in each.address)


def test_a_visitor_cannot_tell_two_years_on_one_side_of_the_uploaders_limit(tmp_path):
    """Whatever age limit a visitor tries, they get the same answer for other years in the same category."""
    uploader, visitor = Browser(tmp_path, "uploader"), Browser(tmp_path, "visitor")
    exchanged = [YEARS[at] for at in (2, 3, 5, 4, 1, 0)]
    pair = [
        uploader.upload(layouts.separated(with_details({"Born": years})), REGULATIONS)
        for years in (YEARS, exchanged)
    ]
    for limit in ("born_from = 1920", "born_to = 1919", "born_from = 1930", "born_to = 1910"):
        query = urlencode({"regulations": packed(f'[[category]]\nname = "X"\n{limit}'), "category": "X"})
        copies = [visitor.post(f"{event}/add?{query}", text=START_LIST) for event in pair]
        tables = [visitor.get(f"{event}/standings.csv?{query}") for event in pair]
        for responses in (copies, tables):
            one, other = (re.sub(r"/t/[\w-]+", "", each.text) for each in responses)
            assert one == other, limit


@pytest.mark.exhaustive
@every_upload
def test_no_page_gives_a_visitor_the_years_of_birth_of_an_upload(tmp_path, monkeypatch, upload):
    """Real years look like ratings, so each is moved by 7,000 years as it is read."""
    tournaments = upload.tournaments()
    people = tournaments[0].participants if tournaments else ()
    if not any(each.born for each in people) or len(people) > 60:
        pytest.skip("no years of birth, or too large to crawl")
    read_content = event_cache.read_content

    def with_moved_years(content, options):
        read = read_content(content, options)
        moved = [each._replace(born=each.born and each.born + 7000) for each in read.participants]
        return replace(read, participants=moved)

    monkeypatch.setattr(event_cache, "read_content", with_moved_years)
    years = {str(each.born + 7000) for each in people if each.born}
    start_list = "No.;Name;Rtg\n" + "\n".join(f"{each.number};{each.name};1500" for each in people)
    event = Browser(tmp_path, "uploader").upload(upload.content())
    responses = crawl(Browser(tmp_path, "visitor"), event, start_list, TYPED[:1], try_choices=False)
    assert_nothing_private(responses, re.compile(rf"(?<![\w.,/-])({'|'.join(years)})(?![\w/-])"))
