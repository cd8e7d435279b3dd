"""Every answer has just the shape that the OpenAPI document gives it, and the manual's samples are real."""

import json
import re
import shlex
from functools import partial

import pytest

import tiewise
from tests.laws.corpus import every_upload
from tests.support import events
from tests.support.files import RIVERSIDE, ROOT, read
from tests.support.peer import gacrux
from tests.support.server import serving
from tiewise.web.server import answers

MODELS = {
    "standings": answers.Standings,
    "explain": answers.Explanation,
    "audit": answers.Audit,
    "whatif": answers.WhatIf,
    "contenders": answers.Contenders,
    "prizes": answers.Prizes,
    "clubs": answers.Clubs,
    "series": answers.Series,
    "boards": answers.Boards,
    "calc": answers.Calculation,
    "tiebreaks": answers.Glossary,
}
SAMPLES = re.findall(
    r"```sh\ntiewise ([^\n]*)\n```\n\n```json\n(.*?)```",
    (ROOT / "docs/json.md").read_text("utf-8"),
    re.DOTALL,
)


def check_shape(model, text):
    """No key is missing, of another type, or undeclared."""
    parsed = model.model_validate_json(text, strict=True)
    assert parsed.model_dump(by_alias=True, exclude_unset=True) == json.loads(text)


def is_part_of(sample, whole):
    if isinstance(sample, dict):
        return all(key in whole and is_part_of(value, whole[key]) for key, value in sample.items())
    if isinstance(sample, list):
        return len(sample) <= len(whole) and all(map(is_part_of, sample, whole))
    return sample == (round(whole, 2) if isinstance(whole, float) else whole)


@pytest.mark.parametrize(("command", "sample"), SAMPLES, ids=[command for command, _ in SAMPLES])
def test_a_sample_is_the_start_of_the_real_answer(run, monkeypatch, command, sample):
    monkeypatch.chdir(ROOT)
    result = run(*shlex.split(command))
    assert is_part_of(json.loads(sample), result.json)
    model = MODELS[command.split()[0]]
    if "audits" not in result.json:
        check_shape(answers.Sections[model] if "sections" in result.json else model, result.out)


def test_every_command_has_a_sample_and_a_typed_route(client):
    assert {command.split()[0] for command, _ in SAMPLES} == MODELS.keys()
    paths = client.get("/openapi.json").json()["paths"]
    for name, model in MODELS.items():
        (route,) = paths[f"/api/v1/{name}"].values()
        assert f'/{model.__name__}"' in json.dumps(route["responses"]["200"])


@pytest.mark.sampled(every=10)
@every_upload
def test_the_answers_on_every_event(upload):
    for event in upload.tournaments()[:1]:
        stated, player = upload.regulations, event.participants[0].number
        asked = {
            "standings": partial(tiewise.rank, event, regulations=stated),
            "explain": partial(tiewise.explain, event, player, regulations=stated),
            "audit": partial(tiewise.audit, event, regulations=stated),
            "prizes": partial(tiewise.prizes, event, regulations=stated),
            "clubs": partial(tiewise.clubs, event, regulations=stated),
            "series": partial(tiewise.series, [event], regulations=stated),
            "boards": partial(tiewise.boards, event),
        }
        if len(event.participants) < 15:
            asked["whatif"] = partial(tiewise.whatif, event, player, target=3, time_limit=1)
            asked["contenders"] = partial(tiewise.contenders, event, time_limit=1)
        for name, answer in asked.items():
            try:
                text = tiewise.to_json(answer())
            except tiewise.TiewiseError:
                continue
            check_shape(MODELS[name], text)


@pytest.mark.parametrize(
    "command",
    [
        "standings examples/spring-cup.csv --crosstable --birth-years",
        "explain examples/riverside.trf 7 --against 5 -t DE",
        "explain examples/riverside-ranking.txt Orlova --opponents 'Marino Titova H Sokolov 1'",
        "audit examples/riverside.trf --note 7 -t SB",
        "whatif examples/riverside.trf 7",
        "tiebreaks",
    ],
)
def test_the_keys_that_options_add(run, monkeypatch, command):
    monkeypatch.chdir(ROOT)
    check_shape(MODELS[command.split()[0]], run(*shlex.split(command), "--format", "json").out)


def test_a_finding_about_a_whole_column_has_no_number():
    event = events.swiss(7, 30, 7)
    after_round_6 = {number: values[1] for number, values in gacrux(event.trf(), ["BH"], after=6)[1].items()}
    text = tiewise.to_json(tiewise.audit(read(event.crosstable({"TB1": after_round_6}))))
    assert [finding["number"] for finding in json.loads(text)["findings"]] == [None]
    check_shape(answers.Audit, text)


def test_the_calculator_and_the_glossary_answer_as_their_commands(client, run):
    card = "1:4.5 =:4 0:3.5 1:3 0:2"
    sent = client.post("/api/v1/calc", files={"rounds": (None, card), "tiebreaks": (None, "SB")})
    assert sent.json() == run("calc", card, "-t", "SB", "--format", "json").json
    assert client.post("/api/v1/calc", files={"points": (None, "3")}).status_code == 400
    assert client.get("/api/v1/tiebreaks?code=BH").json() == run("tiebreaks", "BH", "--format", "json").json


def test_what_is_sent_and_not_used_gets_a_notice(client):
    files = [("file", RIVERSIDE.read_bytes())] * 2 + [("stage", b"")]
    notices = client.post("/api/v1/standings", files=files, data={"colour": "red"}).json()["notices"]
    assert [each["key"] for each in notices] == ["notice.unknown_fields", "notice.several_files"]
    assert ("colour" in notices[0]["message"], "stage" in notices[0]["message"]) == (True, True)


def test_only_an_allowed_site_may_call_the_api_and_none_the_pages(client, tmp_path):
    def allowed(server, path, origin):
        return server.get(path, headers={"Origin": origin}).headers.get("Access-Control-Allow-Origin")

    club, glossary = "https://club.example", "/api/v1/tiebreaks?code=BH"
    assert allowed(client, glossary, club) is None
    with serving(tmp_path, "--allow-origin", f"{club}/") as (server, _):
        assert allowed(server, glossary, club) == club
        assert allowed(server, glossary, "https://other.example") is None
        assert allowed(server, "/", club) is None
