"""Paragraphs of regulations as people paste them. All are invented, and model-written."""

import json
import textwrap
import tomllib
from contextlib import suppress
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
    assert read_as(case["text"].replace("\n", "\r\n"), case["event"]) == case["list"]
    # What a page applies means the same as the paragraph.
    whole = stated(case["text"], case["event"])
    short_text = whole.parsed_list.short_text or case["text"]
    short = stated(short_text, case["event"])
    assert read_as(short_text, case["event"]) == case["list"]
    assert (short.rules.value, short.event.primary) == (whole.rules.value, whole.event.primary)


@pytest.mark.parametrize("width", [45, 75])
def test_line_breaks_never_make_another_list(width):
    for case in CASES:
        lines = [textwrap.fill(line, width, break_on_hyphens=False) for line in case["text"].split("\n")]
        with suppress(tiewise.TiewiseError):
            assert read_as("\n".join(lines), case["event"]) == case["list"], lines


@pytest.mark.parametrize("unknown", ["коэффициент Лунина", "the Hartley number"])
def test_an_unknown_item_in_place_of_a_later_entry_is_never_lost(unknown):
    tried = 0
    for case in CASES[::5]:
        if case["event"] != "swiss" or len(case["list"] or ()) < 3:
            continue
        second = next(mark for mark in parsed(case["text"]).marks if mark.entry == 1)
        refused(read_as, case["text"][: second.start] + unknown + case["text"][second.end :])
        tried += 1
    assert tried > 20


def test_a_page_number_inside_a_list_is_no_item():
    assert read_as("При равенстве очков:\n1. Бухгольц\n\nСтр. 3 из 5\n\n2. Бергер") == ["BH", "SB"]
    assert read_as("Ties are broken by Buchholz,\n\n4\n\nKoya and most wins.") == ["BH", "KS", "WIN"]


def test_games_won_are_those_over_the_board_with_a_caution():
    found = parsed("При равенстве очков: число выигранных партий.")
    assert (found.short_text, keys(found)) == ("WON", ["notice.words", "notice.words_games_won"])


def test_each_entry_is_marked_where_it_stands():
    text = "Итоги. При равенстве очков: 1) по коэффициенту Бухгольца; 2) личная встреча; 3) жребий. Призы."
    marks = [(text[mark.start : mark.end], mark.entry) for mark in parsed(text).marks]
    assert marks == [("коэффициенту Бухгольца", 0), ("личная встреча", 1), ("жребий", None)]


@pytest.mark.parametrize(
    ("text", "quoted", "lists"),
    [
        ("Ties: Buchholz or Berger, then Koya.", "Buchholz or Berger", ["BH KS", "SB KS", "KS"]),
        ("При равенстве: Бухгольц; Коэффициент Лунина; прогресс.", "Коэффициент Лунина", ["BH PS"]),
        ("Бергер, усреднённый Бухгольц", "усреднённый Бухгольц", ["SB BH/M1", "SB AOB", "SB"]),
        ("Group A: Buchholz, Koya. Group B: Berger.", "Group B: Berger", ["BH KS", "SB"]),
        ("Buchholz, shoe size, hat size", "shoe size", ["BH; hat size"]),
    ],
)
def test_a_doubt_quotes_its_passage_and_offers_lists(text, quoted, lists):
    doubt = refused(parsed, text)
    assert f"“{quoted}”" in doubt.text()
    assert lists_offered(text) == lists
    assert all(f'"{each}"' in doubt.text() for each in lists)


def test_a_doubt_in_a_regulations_file_keeps_its_choices():
    regulations = tiewise.read_regulations(b'tiebreaks = "Buchholz or Berger"\n')
    doubt = refused(tiewise.rank, PLAYERS, regulations=regulations)
    assert [choice.tiebreaks for choice in doubt.choices] == ["BH", "SB"]


def test_what_is_not_known_of_the_event_is_asked():
    by_system = "If Swiss, ties go by Buchholz; if round robin, by Berger."
    assert lists_offered(by_system, ListContext()) == ["BH", "SB"]
    assert lists_offered("Buchholz tronqué", ListContext()) == ["BH/C1", "BH/C2", "BH/C3"]


def test_without_games_the_system_is_not_guessed():
    ranking = tiewise.Tournament([tiewise.Participant(1, "Ashby", []), tiewise.Participant(2, "Brandt", [])])
    text = "If Swiss, ties go by Buchholz; if round robin, by Berger."
    assert refused(state, ranking, {"tiebreaks": text}).key == "error.words_which"
    assert state(ranking, {"tiebreaks": text, "system": "swiss"}).parsed_list.short_text == "BH"


@pytest.mark.parametrize(("rounds", "count"), [(7, 1), (8, 2), (12, 2), (13, 3)])
def test_a_french_cut_goes_by_the_rounds(rounds, count):
    context = ListContext("swiss", rounds)
    assert parsed("Buchholz tronqué, Buchholz médian", context).short_text == f"BH/C{count} BH/M{count}"
    assert parsed("Median Buchholz", context).short_text == "BH/M1"


def test_a_condition_survives_in_the_short_text():
    whole = parsed("Ties: 1. Direct encounter. This only applies if all have played each other. 2. Buchholz.")
    assert whole.choices == parsed(whole.short_text).choices == {"encounter_only_if_all_met": True}


def test_a_playoff_and_lots_are_noticed():
    found = parsed("Ties: Buchholz, then a play-off for first place, then lots.")
    assert (found.playoff[:3], found.has_lots) == ((1, 1, 1), True)
    assert keys(found) == ["notice.words", "notice.words_playoff", "notice.words_lots"]
    assert keys(parsed("Жеребьёвка компьютерная. При равенстве очков: Бухгольц.")) == ["notice.words"]


@pytest.mark.parametrize(("win", "is_noticed"), [(2, False), (3, True)])
def test_another_match_scale_is_pointed_out(win, is_noticed):
    text = f"Команда получает {win} очка за победу и 1 за ничью. При равенстве очков: личная встреча."
    assert ("notice.words_scale" in keys(stated(text, "teams"))) == is_noticed


def test_a_match_scale_may_be_spelled_out():
    text = "Three match points for a win, one for a tie. Level teams are split by direct encounter."
    assert "notice.words_scale" in keys(stated(text, "teams"))


def test_the_score_that_ranks_the_teams_is_taken_from_the_lead_in():
    text = "Места определяются по сумме очков в партиях. При равенстве очков: командные очки, личная встреча."
    assert stated(text, "teams").event.primary == "GP"


@pytest.mark.parametrize(
    "heading", ["Prize", "Rating prize", "Final rating", "Winner", "Buchholz. Prizes follow."]
)
def test_a_heading_gets_no_leniency(heading):
    refused(parse_list, heading, RULE_SETS[LATEST])


def test_the_paragraph_is_found_in_a_whole_document():
    page = "Участники с рейтингом ниже 1400 играют чёрными в первом туре. Победа даёт 1 очко.\n" * 550
    assert parsed(f"{page}При равенстве очков: Бухгольц, личная встреча.\n{page}").short_text == "BH DE"
    assert refused(parsed, page * 3).key == "limit.list_text"


def test_a_list_for_one_system_is_kept_when_the_audit_tries_the_other():
    swiss = state(PLAYERS, {"tiebreaks": "In a Swiss, ties are broken by Buchholz."})
    assert swiss.under_system(swiss.system._replace(value="round-robin")).tiebreaks == swiss.tiebreaks
