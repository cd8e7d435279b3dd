"""The misunderstandings that an explanation has to clear up."""

import pytest

import tiewise
from tests.support import differential, events, fide
from tests.support.events import from_cells
from tests.support.files import rank, read, words
from tiewise.model.editions import Edition
from tiewise.render.report import report_html


def explained(event, tiebreaks, player, lang="en", **options):
    explanation = tiewise.explain(read(event), player, tiebreaks=tiebreaks, **options)
    return words(explanation, lang).replace(" Test", "").replace("Player00", "P")


def test_the_answer_comes_first():
    assert explained(fide.swiss(), "BH SB", 1).startswith(
        "With your list of tie-breaks. P01 is in place 4 with 3.5 points. "
        "That is level with P03, P04 and P16. "
        "P04 is above P01 on Buchholz: 14 against 12.5. P01 is above P16 on Sonneborn-Berger: 8 against 7.25."
    )


@pytest.mark.parametrize(
    ("event", "tiebreaks", "player", "expected"),
    [
        (fide.swiss(), "WIN BH", 3, "P03 is better on Buchholz (15.5 against 12.5), but that never counted"),
        (fide.swiss(), "WIN BH", 16, "Buchholz: 12.5 (not reached)"),
        (fide.swiss(), "BH", 4, "P12 has 2 in the table but counts as 3"),
        (
            fide.swiss(),
            "BH",
            4,
            "give 10.5; with +1 from adjusted scores and +2.5 from unplayed rounds it is 14",
        ),
        (fide.swiss(), "BH/C1", 4, "Before the cut, the real opponents' scores in the table give 10.5"),
        (fide.swiss(), "BH/C1", 4, "Cutting the smallest instead (1.5) would give 12.5"),
        (fide.swiss(), "BH", 11, "no more than the scheduled opponent's adjusted score, 1.5 (Art. 16.4.1)"),
        (fide.swiss(), "WIN", 6, "Games won (WON) would leave those out"),
        (fide.swiss(), "PTP", 3, "0.93 + 0.71 + 0.82 + 0.59 + 0.45 = 3.5"),
        (fide.swiss(), "TPR", 4, "3 of 4, or 75%, which FIDE's table values at +193"),
        (fide.round_robin(), "SB", 5, "with no dummy (Art. 15.2)"),
        (fide.round_robin(), "SB", 6, "P06 beat P04 (1:0), but direct encounter is not on this event's list"),
        (fide.round_robin(), "SB DE", 6, "comes later in the list"),
        (
            fide.nine_round_swiss(),
            "DE",
            1,
            "All have met, so this table gives the order (Art. 6.2). Those still level (2)",
        ),
        (fide.nine_round_swiss(), "DE", 8, "They did not all meet, and the games that they did play leave"),
        (from_cells("2w1 3b1\n1b0 4w\n4w= 1w0\n3b= 2b"), "BH", 1, "own game has ended. - P02 – P04"),
    ],
)
def test_what_is_explained(event, tiebreaks, player, expected):
    assert expected in explained(event, tiebreaks, player)


def test_side_by_side_in_russian():
    text = explained(fide.swiss(), "BH/C1 SB", 4, "ru", against=3)
    assert "P03 выше, чем P04, по усечённому Бухгольцу-1: 13 против 11,5." in text
    assert "Бергер 9,25 10,5 не дошло" in text


@pytest.mark.parametrize("rules", [edition for edition in Edition if edition not in ("uschess", "lichess")])
def test_every_code_has_its_working_in_both_languages(rules):
    for event, codes in (
        (events.swiss(5, 9, 5, 0.2), differential.INDIVIDUAL),
        (fide.team_swiss(), differential.TEAM[::2]),
    ):
        standings = rank(event, codes[::-1], rules=rules)
        for row in standings.rows[::3]:
            explanation = tiewise.explain(standings, row.number)
            for lang, total in (("en", "Total"), ("ru", "Итого")):
                text = tiewise.to_text(explanation, lang, full=True)
                assert total in text
                assert max(map(len, text.splitlines())) <= 80


def test_the_report_is_whole_offline_and_small():
    event = events.swiss(1, 300, 9, names=dict.fromkeys(range(1, 301), "Константинопольская Александра"))
    html = report_html(rank(event, "BH/C1 BH SB DE WIN ARO"), "ru")
    assert html.count("<article") == 300
    assert len(html.encode()) < 5_000_000
    assert "http" not in html.replace("http-equiv", "")
    assert "<script" not in html
