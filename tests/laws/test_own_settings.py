"""An output that rests on assumed results, a user's own settings or a category says so at its top.

The pages come from the routes, and the commands and formats from the command line, so a new one is held too.
"""

import io
import json
import re
from html import unescape
from itertools import cycle, product
from typing import NamedTuple
from urllib.parse import unquote, urlencode

import pytest
from python_calamine import CalamineWorkbook

import tiewise
from tests.laws.corpus import UPLOADS
from tests.support.device import Device
from tiewise.cli.arguments import COMMANDS, parse
from tiewise.cli.output import formats_of
from tiewise.web.addresses import packed
from tiewise.web.device import host
from tiewise.web.routes import ROUTES
from tiewise.web.views.downloads import SUBJECTS
from tiewise.web.views.sharing import share_page

# A larger event has the same pages, and its reports would take minutes.
MOST_PARTICIPANTS = 30
# In characters. It has room for a long name, and for a page's menu and tabs.
TOP = 450
OWN_REGULATIONS = 'tiebreaks = "WIN TPN"\n'
OPTIONS = ("assume", "tiebreaks", "rules", "system", "regulations", "category", "replay")
# One event is tried with every option, and the whole corpus with each in turn.
CASES = [
    *product([each for each in UPLOADS if each.name == "examples/riverside.trf"], OPTIONS),
    *zip(UPLOADS, cycle(OPTIONS)),
]
every_case = pytest.mark.parametrize(
    ("upload", "option"), CASES, ids=[f"{upload.name}-{option}" for upload, option in CASES]
)


class Own(NamedTuple):
    """One option, the words that must then be at the top, and the entry of the JSON's `premises`."""

    name: str
    value: str
    words: str
    premise: str


class Event(NamedTuple):
    player: int
    regulations: str
    settings: list[Own]


def another_result(tournament):
    """The last game with another winner. A ranking has none, and refuses any."""
    if not tournament.games:
        return "1-2=1-0"
    game, teams = tournament.games[-1], tournament.teams
    win = f"{teams.boards * float(tournament.scoring.win):g}" if teams else "1"
    result = f"0-{win}" if tournament.result_of(game).white is tiewise.Outcome.WIN else f"{win}-0"
    return f"{game.white}-{game.black}@{game.white_position + 1}={result}"


def event_of(upload):
    tournament = next(iter(upload.tournaments()), None)
    if tournament is None or len(tournament.participants) > MOST_PARTICIPANTS or not tournament.has_results:
        pytest.skip("no small event with results")
    try:
        plain = tiewise.rank(tournament)
        plain.ranked.require_every_place()
    except tiewise.TiewiseError:
        pytest.skip("it cannot be ranked as it is")
    members = [row.number for row in plain][1::2]
    settings = [
        Own("assume", another_result(plain.tournament), "entered res", "entered"),
        Own("tiebreaks", "WIN TPN", "your list", "list"),
        Own("rules", "pre-2023" if plain.rules != "pre-2023" else "2026-03", "your settings", "settings"),
        Own("system", "swiss" if plain.system != "swiss" else "round-robin", "your settings", "settings"),
        Own("category", "Evens", "within “Evens”", "category"),
    ]
    regulations = f'[prizes]\nplaces = [30, 20]\n[[category]]\nname = "Evens"\nplayers = {members}\n'
    return Event(members[0], regulations, settings)


def text_of(content, kind):
    """What a reader sees, from the top."""
    if kind == "xlsx":
        rows = CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_index(0).to_python()
        return " ".join(str(cell) for row in rows for cell in row if cell != "")
    text = content.decode(errors="replace")
    if kind == "html":
        text = unescape(re.sub(r"(?s)<head>.*?</head>|<header>.*?<main|<style.*?</style>|<[^>]*>", " ", text))
    return " ".join(text.split())


def says_so(text, kind, own):
    return own.premise in json.loads(text)["premises"] if kind == "json" else own.words in text[:TOP]


def views_of(player):
    """Every address under an event, with the kind of its answer. A link to share only leads to one."""
    for route in ROUTES:
        if route.method == "GET" and route.path.startswith("/t/{upload}") and route.view is not share_page:
            path = route.path.removeprefix("/t/{upload}").replace("{number:int}", str(player))
            if "{subject}" in path:
                for subject, kind in product(SUBJECTS, formats_of("prizes")):
                    yield path.format(subject=subject, kind=kind), kind
            else:
                yield path, "html"


@pytest.mark.sampled(every=101)
@every_case
def test_a_page_or_download_that_differs_says_why_at_its_top(upload, option):
    event, device = event_of(upload), Device()
    address = device.upload(upload.content(), event.regulations)
    regulations = packed(OWN_REGULATIONS + event.regulations)
    settings = [
        *event.settings,
        Own("replay", "1", "last round is replayed", "replayed"),
        Own("regulations", regulations, "a visitor's", "visitors-regulations"),
    ]
    (own,) = (each for each in settings if each.name == option)
    records, silent = list(device.records.values()), []

    def get(address):
        request = {"method": "GET", "address": address, "lang": "en", "fields": {}, "files": []}
        return host.answer(request, records, device.pages)

    for view, kind in views_of(event.player):
        plain = get(address + view)
        plain_text = text_of(plain["body"], kind) if plain["status"] == 200 else None
        reply = get(f"{address}{view}?{urlencode({own.name: own.value})}")
        if reply["status"] != 200 or (text := text_of(reply["body"], kind)) == plain_text:
            continue
        # Scripts read a CSV from its first line, so its name has to say it.
        name = unquote(reply["headers"].get("Content-Disposition", ""))
        if not (re.search("unofficial|Evens", name) if kind == "csv" else says_so(text, kind, own)):
            silent.append(view)
    assert silent == []


def commands_on_events(source, player):
    """Each command that takes a source, in each of its formats, and the table to sign too."""
    for command in COMMANDS:
        for arguments in ([source], [source, player], [source, "--crosstable"]):
            try:
                options = parse([command, *arguments, "-o", "file"], "en")
            except tiewise.TiewiseError:
                continue
            if hasattr(options, "source"):
                for kind in formats_of(command):
                    chosen = ["--format", kind] if hasattr(options, "format") else []
                    chosen += ["--time-limit", "1"] if hasattr(options, "time_limit") else []
                    yield [command, *arguments, *chosen], kind


@pytest.mark.sampled(every=101)
@every_case
def test_a_commands_output_that_differs_says_why_at_its_top(upload, option, run, tmp_path):
    event = event_of(upload)
    source, rules, output = tmp_path / "source", tmp_path / "rules.toml", tmp_path / "output"
    source.write_bytes(upload.content())
    rules.write_text(event.regulations)
    settings = [*event.settings, Own("regulations", rules, "your regulations", "regulations")]
    settings.append(Own("replay", "", "last round is replayed", "replayed"))
    (own,) = (each for each in settings if each.name == option)
    given = [f"--{own.name}", own.value] if own.value else [f"--{own.name}"]

    def written(words, kind):
        output.unlink(missing_ok=True)
        remarks = run(*words, "-o", output).err
        return (text_of(output.read_bytes(), kind) if output.exists() else None), remarks

    silent = []
    for words, kind in commands_on_events(str(source), str(event.player)):
        plain, _ = written(words, kind)
        # Prizes and categories come only with regulations.
        needed = ["--regulations", rules] if plain is None or own.name == "category" else []
        text, remarks = written([*words, *needed, *given], kind)
        # Programs read CSV and TRF, so the words go to standard error.
        is_said_beside = kind in ("csv", "trf") and own.words in remarks[:TOP]
        if text not in (None, plain) and not (is_said_beside or says_so(text, kind, own)):
            silent.append(words)
    assert silent == []
