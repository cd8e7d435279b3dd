"""An answer is short unless `--full` is given, and keeps its cautions either way."""

import pytest

from tests.support import events
from tests.support.files import LAST_ROUND, RIVERSIDE, SPRING_CUP, SPRING_RULES

EXPLAIN = ("explain", RIVERSIDE, "Orlova")
WHATIF = ("whatif", LAST_ROUND, "Orlova", "--target", 3)
PRIZES = ("prizes", SPRING_CUP, "--regulations", SPRING_RULES)


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("command", [EXPLAIN, WHATIF])
def test_the_readmes_examples_fit_45_lines(run, command, lang):
    assert len(run(*command, "--lang", lang).out.splitlines()) <= 45


@pytest.mark.parametrize(
    ("command", "answer", "detail"),
    [
        (EXPLAIN, "Total after the cut: 14.5 − 2.5 = 12.", "Games and points"),
        (EXPLAIN, "Sonneborn-Berger: 7.25 (not reached)", "2.5 × ½ = 1.25"),
        (WHATIF, "A win is enough.", "One way to the worst place"),
        (PRIZES, "Dahl Emma 4.5 200 EUR and a cup", "One prize each"),
        (PRIZES, "Left out of U10", "The prize passes down"),
        (("audit", RIVERSIDE), "Yes, the published table is right.", "Read as: TRF"),
    ],
)
def test_the_answer_is_always_there_and_the_details_with_full(run, command, answer, detail):
    short, full = run(*command).words, run(*command, "--full").words
    assert (answer in short, detail in short, "--full" in short) == (True, False, True)
    assert (answer in full, detail in full, "--full" in full) == (True, True, False)


@pytest.mark.parametrize("command", [EXPLAIN, WHATIF, PRIZES])
def test_json_is_always_whole(run, command):
    assert run(*command, "--format", "json").json == run(*command, "--format", "json", "--full").json


@pytest.mark.parametrize("command", ["explain", "whatif"])
@pytest.mark.parametrize("options", [[], ["--full"]])
def test_an_assumed_list_is_said_once_and_beside_the_answer(run, command, options):
    table = events.swiss(1, 10, 4).crosstable().encode()
    text = run(command, "-", 3, *options, stdin=table).words
    assert text.count("assumed list") == 1
    assert "assumed list" in text.partition("----")[0]
