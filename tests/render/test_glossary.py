"""The glossary's search, which the command, the page and typing all use."""

import pytest

from tiewise.render.glossary import search


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("BH-C1", "BH/C1"),
        ("bh/c1", "BH/C1"),
        ("Cut1", "cut"),
        ("коэффициент Бухгольца", "BH"),
        ("Bucholz", "BH"),
        ("ВН", "BH"),
        ("бай", "bye"),
        ("ТВ2", "TB"),
        ("усеченный", "cut"),
        ("усечённый", "cut"),
        ("Berger", "SB"),
        ("direkter Vergleich", "DE"),
        ("walkover", "forfeit"),
    ],
)
def test_a_term_is_found_by_any_code_spelling_or_language(query, first, lang):
    assert found(query, lang)[0] == first


def found(query, lang):
    terms, named, similar = search(query, lang)
    return [*(each.tiebreak.code for each in named), *terms, *(each.tiebreak.code for each in similar)]


def test_a_word_with_several_meanings_finds_each():
    assert {"BH", "SB", "TB"} <= set(found("коэффициент", "ru"))
    assert found("плюс", "ru") == ["bye", "forfeit"]


def test_the_command_finds_the_same_and_refuses_what_nothing_has(run):
    assert "Усечённый Бухгольц" in run("tiebreaks", "Cut1", "--lang", "ru").out
    assert run("tiebreaks", "zugzwang").status == 2
