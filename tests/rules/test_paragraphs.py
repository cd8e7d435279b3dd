"""Paragraphs of regulations as people paste them. All are invented, and model-written."""

import json
import tomllib
from pathlib import Path

import pytest

import tiewise
from tests.support.files import LEAGUE, RIVERSIDE, keys, refused
from tiewise.analysis.settings.stated import state
from tiewise.model.editions import LATEST
from tiewise.rules.applicability import for_event
from tiewise.rules.lists import parse_list
from tiewise.rules.parsed import ListContext
from tiewise.rules.points import POINTS
from tiewise.rules.registry import RULE_SETS

FOLDER = Path(__file__).parent / "cases"
PLAYERS, TEAMS = tiewise.read(RIVERSIDE), tiewise.read(LEAGUE)
SWISS = ListContext(system="swiss", rounds=7)


def cases():
    """Each has an `event`, a `text` and its `list`, which is None where only a question is right."""
    yield from map(json.loads, (FOLDER / "paragraphs.jsonl").read_text(encoding="utf-8").splitlines())
    for event, rows in tomllib.loads((FOLDER / "paragraphs.toml").read_text(encoding="utf-8")).items():
        for codes, text in rows:
            yield {"event": event, "text": text, "list": None if codes == "?" else codes.split()}


CASES = list(cases())


def stated(text, event):
    if event == "teams":
        return state(TEAMS, {"tiebreaks": text})
    return state(PLAYERS, {"tiebreaks": text, "system": event})


def read_as(text, event="swiss"):
    """The codes after the score."""
    settings = stated(text, event)
    tiebreaks = [for_event(settings.event, tiebreak) for tiebreak in settings.tiebreaks.value]
    return [tiebreak.code for tiebreak in tiebreaks if tiebreak != POINTS]


def parsed(text, context=SWISS):
    return parse_list(text, RULE_SETS[LATEST], context)


def lists_offered(text, context=SWISS):
    return [choice.tiebreaks for choice in refused(parsed, text, context).choices]


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_a_paragraph_is_read_or_asked_about(case):
    if case["list"] is None:
        refused(read_as, case["text"], case["event"])
        return
    assert read_as(case["text"], case["event"]) == case["list"]
    # What a page applies means the same as the paragraph.
    whole = stated(case["text"], case["event"])
    short = stated(whole.parsed_list.short_text or case["text"], case["event"])
    assert read_as(short.request.options["tiebreaks"][:], case["event"]) == case["list"]
    assert (short.rules.value, short.event.primary) == (whole.rules.value, whole.event.primary)
