"""A further catalogue is a further language, with no change of code. It is tried with invented ones."""

import re
import shutil
import subprocess
import sys
from decimal import Decimal

import pytest
from babel import Locale
from babel.messages.pofile import read_po, write_po

from hatch_build import CatalogueError, compile_to_json, entries_in
from tests.support.files import LAST_ROUND, RIVERSIDE, ROOT, SPRING_CUP, SPRING_RULES
from tiewise.wording.plurals import category_of
from tools.catalogue import write_template


@pytest.fixture
def folder(tmp_path):
    """The catalogues of a copy of the package."""
    package = shutil.copytree(ROOT / "src" / "tiewise", tmp_path / "tiewise")
    return package / "wording" / "locale"


def translate(folder, code, text_for):
    """Fill in a template as a translator would, from the English in its comments, and build it."""
    path = write_template(folder, code)
    with path.open("rb") as file:
        catalogue = read_po(file)
    english = entries_in(folder / "en" / "LC_MESSAGES" / "tiewise.po")
    for entry in catalogue:
        if entry.id:
            source = english.get(entry.id) or english[entry.id.rpartition(".")[0] + ".other"]
            assert source.split()[0] in " ".join(entry.auto_comments)
            entry.string = text_for(entry.id, source) or ""
    with path.open("wb") as file:
        write_po(file, catalogue)
    compile_to_json(path)


def pseudo(key, english):
    """English with other letters, and with its plural category beside each unit."""
    if key == "number.decimal_mark":
        return None
    parts = re.split(r"(\{[^}]*\})", english)
    text = "".join(part if part.startswith("{") else part.replace("e", "ë") for part in parts)
    return f"{text}[{key.rpartition('.')[2]}]" if key.startswith("unit.") else text


def python(folder, *arguments):
    command = [sys.executable, "-X", "utf8", *map(str, arguments)]
    return " ".join(subprocess.check_output(command, cwd=folder.parents[2], encoding="utf-8").split())


def test_every_answer_is_given_in_a_language_of_a_country(folder):
    translate(folder, "pt_BR", pseudo)
    for command in (
        ["explain", RIVERSIDE, "Orlova", "--full"],
        ["whatif", LAST_ROUND, "Orlova", "--target", 3, "--full"],
        ["prizes", SPRING_CUP, "--regulations", SPRING_RULES, "--full"],
    ):
        text = python(folder, "-m", "tiewise", *command, "--lang", "pt_BR")
        assert ("thë" in text, " the " in text, "unit." in text) == (True, False, False)


def test_a_browser_that_asks_for_it_gets_its_pages(folder):
    translate(folder, "pt_BR", pseudo)
    code = "from tiewise.web.device.host import answer; from tiewise.web.dispatch import language_among;"
    code += "request = dict(method='GET', address='/t/example-pt-BR', lang=language_among(['pt-PT']));"
    page = python(folder, "-c", code + "print(answer(request, [], {})['body'].decode())")
    assert ('<html lang="pt-BR">' in page, "Placë" in page, "4,5" in page) == (True, True, True)


def test_the_categories_are_those_of_the_language_and_gaps_are_filled(folder):
    def but_for_some(key, english):
        is_left_out = key.startswith(("unit.round", "column.place")) or key == "unit.player.many"
        return None if is_left_out else pseudo(key, english)

    translate(folder, "pl", but_for_some)
    code = "from fractions import Fraction; from tiewise.wording import Message, say;"
    code += "print([say(n, 'pl', 'point') for n in (1, 22, 25, Fraction(3, 2))]);"
    code += "print(say(5, 'pl', 'player'), say(1, 'pl', 'round'), Message('column.place').text('pl'))"
    assert python(folder, "-c", code) == (
        "['1 point[one]', '22 points[few]', '25 points[many]', '1,5 points[other]'] "
        "5 playërs[other] 1 round Place"
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ninguém tem o número {numero}.", "{numero} is not among"),
        ("Ninguém tem esse número.", "{number} is missing"),
        ("Ninguém tem o número {number.", "braces are wrong"),
        ("Ninguém tem {number:jogador}.", "names no style"),
        ("Ninguém tem {number:@dativo}.", "names no style"),
        ("Ninguém tem {number}{hint:dica}.", "names no style"),
    ],
)
def test_a_bad_placeholder_stops_the_build(folder, text, cause):
    with pytest.raises(CatalogueError, match=f"error.player_number: .*{re.escape(cause)}"):
        translate(folder, "pt_BR", lambda key, _: text if key == "error.player_number" else None)


def test_a_template_is_empty_and_keeps_what_is_translated(folder):
    assert entries_in(write_template(folder, "de")) == {}
    translate(folder, "de", lambda key, _: "Punkte" if key == "column.points" else None)
    assert entries_in(write_template(folder, "de")) == {"column.points": "Punkte"}


@pytest.mark.parametrize("code", ["en", "ru", "pl", "fr", "lv", "lt", "ar", "sl", "cy", "is", "zh"])
def test_the_categories_are_babels(code):
    numbers = [*map(str, range(130)), "1000000", "0.5", "1.5", "2.25", "21.1", "11.75"]
    for rule in (Locale(code).plural_form, Locale(code).ordinal_form):
        assert [category_of(each, rule.abstract) for each in numbers] == [
            rule(Decimal(each)) for each in numbers
        ]
