"""The library as a program uses it: its results, and what it makes of its arguments."""

import io
import json
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction

import pytest

import tiewise
from tests.support import fide
from tests.support.files import EXAMPLES, LAST_ROUND, RIVERSIDE, refused
from tiewise import Board, Outcome, Participant, RoundResult, Scoring, TeamFormat, Tournament

RIVERSIDE_OPEN = tiewise.read(RIVERSIDE)
BEFORE_LAST_ROUND = tiewise.read(LAST_ROUND)
STANDINGS = tiewise.rank(RIVERSIDE_OPEN)
WON, LOST = RoundResult(Outcome.WIN, 2, "w"), RoundResult(Outcome.LOSS, 1, "b")


def pair(won=WON, lost=LOST, rating=1800, **details):
    return Tournament([Participant(1, "A", [won], rating), Participant(2, "B", [lost], 1500)], **details)


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize(
    ("kind", "ask", "command"),
    [
        (tiewise.Standings, lambda: STANDINGS, ["standings", RIVERSIDE]),
        (tiewise.Explanation, lambda: tiewise.explain(STANDINGS, 7), ["explain", RIVERSIDE, 7]),
        (tiewise.Audit, lambda: tiewise.audit(RIVERSIDE_OPEN), ["audit", RIVERSIDE]),
        (tiewise.Calculation, lambda: tiewise.calc("2 H 1", points=2), ["calc", 2, "H", 1, "--points", 2]),
        (
            tiewise.WhatIf,
            lambda: tiewise.whatif(BEFORE_LAST_ROUND, 7, target=3),
            ["whatif", LAST_ROUND, 7, "--target", 3],
        ),
    ],
)
def test_any_result_is_the_commands_json_and_text(run, kind, ask, command, lang):
    result = ask()
    assert isinstance(result, kind)
    assert json.loads(tiewise.to_json(result, lang)) == run(*command, "--format", "json", "--lang", lang).json
    assert tiewise.to_text(result, lang) == run(*command, "--lang", lang).out


def test_the_parts_of_results_have_exported_types():
    explanation, audit = (
        tiewise.explain(STANDINGS, 7),
        tiewise.audit(tiewise.read(fide.swiss().crosstable({"BH": dict.fromkeys(range(1, 17), 1)}).encode())),
    )
    parts = {
        tiewise.Standing: STANDINGS.row(7),
        tiewise.Account: explanation.tiebreaks[0],
        tiewise.Term: explanation.tiebreaks[0].terms[0],
        tiewise.Versus: explanation.versus[0],
        tiewise.Game: RIVERSIDE_OPEN.games[0],
        tiewise.Verdict: audit.verdict,
        tiewise.ColumnCheck: audit.columns[0],
        tiewise.Finding: audit.findings[0],
        tiewise.Message: audit.findings[0].message,
        tiewise.Notice: tiewise.rank(BEFORE_LAST_ROUND).notices[0],
        tiewise.Move: tiewise.whatif(RIVERSIDE_OPEN, 7, assume="7-1=1-0").moves[0],
        tiewise.Regulations: tiewise.read_regulations(EXAMPLES / "regulations.toml"),
    }
    assert [kind for kind, part in parts.items() if not isinstance(part, kind)] == []


def test_the_answer_to_a_target():
    answer = tiewise.whatif(BEFORE_LAST_ROUND, "Orlova", target=3)
    win, draw, _ = answer.needs
    assert (answer.target, win.own, win.status, draw.status) == (3, Outcome.WIN, "certain", "conditional")
    for condition in draw.conditions:
        tournament = BEFORE_LAST_ROUND.with_result(BEFORE_LAST_ROUND.game(7, 1), "1/2")
        for game, allowed in condition.items():
            tournament = tournament.with_result(game, min(allowed))
        assert tiewise.whatif(tournament, 7).worst <= 3


def test_released_strings_compare_and_print_as_strings():
    audit = tiewise.audit(RIVERSIDE_OPEN)
    values = [audit.verdict, STANDINGS.rules, STANDINGS.system, STANDINGS.row(7).decided_by]
    expected = ["confirmed", "2026-03", "swiss", "BH/C1"]
    assert (values, repr(values), json.dumps(values)) == (expected, repr(expected), json.dumps(expected))
    assert f"{audit.verdict} {audit.verdict!s:>10}" == "confirmed  confirmed"
    assert {"confirmed": 1}[audit.verdict] == 1
    assert type(STANDINGS.row(7).values) is dict


def test_what_is_plain_is_accepted():
    tournament = pair(
        RoundResult("win", 2.0, "White", points=Decimal("1.5")),
        RoundResult("0", "1", "black"),
        rating="1800",
        system="round_robin",
        start_date=datetime(2025, 5, 1, 10, 30),
        scheduled_rounds="1",
        scoring=Scoring(win="1", draw="0,5"),
    )
    assert [participant.rounds for participant in tournament.participants] == [
        [WON._replace(points=1.5)],
        [LOST],
    ]
    standings = tiewise.rank(tournament, tiebreaks=("BPG", "ARO"), round="1")
    assert (standings.system, standings.rules, tournament.start_date) == (
        "round-robin",
        "2024-08",
        date(2025, 5, 1),
    )
    assert standings.row("2").values == {"BPG": 1, "ARO": 1800}
    assert tiewise.rank(tournament, rules="US Chess", system="Swiss").rules == "uschess"
    assert STANDINGS.notices == [] and tiewise.to_text(STANDINGS, "ru_RU") == tiewise.to_text(STANDINGS, "ru")


def test_a_rating_of_nan_is_no_rating_and_one_with_decimals_is_rounded():
    standings = tiewise.rank(pair(rating=float("nan")), tiebreaks="ARO", unrated=1400)
    assert standings.row(2).values["ARO"] == 1400
    assert pair(rating=1850.5).participants[0].rating == 1851


def test_a_file_may_be_open_in_either_mode():
    with RIVERSIDE.open(encoding="utf-8") as text, RIVERSIDE.open("rb") as binary:
        assert (
            tiewise.read(text).participants
            == tiewise.read(binary).participants
            == RIVERSIDE_OPEN.participants
        )
    assert tiewise.read_regulations(io.StringIO("round = 3")).round == 3


def test_a_card_may_be_numbers():
    (account,) = tiewise.calc([3, 1.5, "H", Fraction(5, 2)], points=Fraction(5, 2), tiebreaks="BH").tiebreaks
    assert account.value == 3 + 1.5 + 2 + 2.5


def closed_file():
    with RIVERSIDE.open("rb") as file:
        return file


@pytest.mark.parametrize(
    ("call", "key"),
    [
        (lambda: STANDINGS.row(999), "error.player_number"),
        (lambda: STANDINGS.row("Orlova"), "error.argument"),
        (lambda: tiewise.rank(BEFORE_LAST_ROUND).notices[0].text("xx"), "error.choice"),
        (lambda: refused(STANDINGS.row, 999).text("xx"), "error.choice"),
        (lambda: tiewise.to_json(STANDINGS, "xx"), "error.choice"),
        (lambda: tiewise.to_text(RIVERSIDE_OPEN), "error.argument"),
        (lambda: tiewise.read(None), "error.argument"),
        (lambda: tiewise.read(closed_file()), "error.unreadable_file"),
        (lambda: tiewise.read(io.TextIOWrapper(io.BytesIO(b"\xff"), "utf-8")), "error.text_mode"),
        (lambda: tiewise.read(RIVERSIDE, encoding=1251), "error.argument"),
        (lambda: tiewise.read(RIVERSIDE, companions=[5]), "error.argument"),
        (lambda: tiewise.read_regulations({"round": 3}), "error.argument"),
        (lambda: tiewise.rank(str(RIVERSIDE)), "error.argument"),
        (lambda: tiewise.audit(STANDINGS), "error.argument"),
        (lambda: tiewise.rank(RIVERSIDE_OPEN, round="three"), "error.argument"),
        (lambda: tiewise.rank(RIVERSIDE_OPEN, round=2.5), "error.argument"),
        (lambda: tiewise.rank(RIVERSIDE_OPEN, round=True), "error.argument"),
        (lambda: tiewise.rank(RIVERSIDE_OPEN, round="1e999999999"), "error.argument"),
        (lambda: tiewise.rank(RIVERSIDE_OPEN, unrated=0), "error.unrated"),
        (lambda: tiewise.rank(RIVERSIDE_OPEN, system="knockout"), "error.choice"),
        (lambda: tiewise.rank(RIVERSIDE_OPEN, rules=2026), "error.choice"),
        (lambda: tiewise.rank(RIVERSIDE_OPEN, tiebreaks=["BH", 1]), "error.argument"),
        (lambda: tiewise.rank(RIVERSIDE_OPEN, regulations=3), "error.argument"),
        (lambda: tiewise.rank(RIVERSIDE_OPEN, tiebreak="BH"), "error.option_unknown"),
        (lambda: tiewise.explain(STANDINGS, 7, rules="plain"), "error.standings_options"),
        (lambda: tiewise.explain(STANDINGS, None), "error.argument"),
        (lambda: tiewise.whatif(BEFORE_LAST_ROUND, 7, target="first"), "error.target"),
        (lambda: tiewise.whatif(BEFORE_LAST_ROUND, 7, time_limit="soon"), "error.time_limit"),
        (lambda: tiewise.whatif(BEFORE_LAST_ROUND, 7, assume=[(5, 4)]), "error.argument"),
        (lambda: tiewise.whatif(BEFORE_LAST_ROUND, 7, progress=True), "error.argument"),
        (lambda: tiewise.calc(5), "error.argument"),
        (lambda: tiewise.calc("1:2", points="one"), "error.calc_sum"),
        (lambda: Tournament([(1, "A")]), "error.argument"),
        (lambda: Tournament([Participant(1, "A", ["2w1"])]), "error.argument"),
        (lambda: Tournament([Participant(1, "A", [], 2000, "GM", "ENG", "f")]), "error.argument"),
        (lambda: pair(RoundResult(1, 2)), "error.argument"),
        (lambda: pair(RoundResult("won", 2)), "error.choice"),
        (lambda: pair(WON._replace(colour="red")), "error.choice"),
        (lambda: pair(WON._replace(points=float("inf"))), "error.argument"),
        (lambda: pair(WON._replace(boards=["1"])), "error.argument"),
        (lambda: pair(WON._replace(boards=[Board("x")])), "error.choice"),
        (lambda: pair(rating=-1), "error.argument"),
        (lambda: pair(rating="high"), "error.argument"),
        (lambda: pair(system="arena"), "error.choice"),
        (lambda: pair(start_date="03/02/2026"), "error.argument"),
        (lambda: pair(scoring=(3, 1, 0)), "error.argument"),
        (lambda: pair(teams=4), "error.argument"),
        (lambda: pair(teams=TeamFormat(0)), "error.argument"),
        (lambda: pair(teams=TeamFormat(4, "points")), "error.choice"),
        (lambda: Scoring(win=float("nan")), "error.argument"),
    ],
)
def test_the_rest_is_refused(call, key):
    assert refused(call).key == key


def test_errors_are_still_what_released_programs_catch():
    assert isinstance(refused(STANDINGS.row, 999), KeyError)
    assert isinstance(refused(tiewise.rank, RIVERSIDE_OPEN, tiebreak="BH"), TypeError)
    assert str(refused(STANDINGS.row, 999)) == "Nobody has the number 999."
