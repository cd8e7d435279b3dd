"""Every message exists in both languages, with the same arguments."""

import ast
import re
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from hatch_build import compile_to_json
from tests.support.files import RIVERSIDE, ROOT
from tiewise.analysis.settings.setting import Origin
from tiewise.model.choices import UNPLAYED_CHOICES, Switch, in_words
from tiewise.model.editions import Edition
from tiewise.render.explanation.keywords import Keyword
from tiewise.render.media.blocks import Tag
from tiewise.rules.applicability import Lack
from tiewise.rules.registry import REGISTRY, RULE_SETS
from tiewise.rules.tiebreak import TieBreak
from tiewise.web.form.fields import FIELDS, PARTS, REPEATED_SECTIONS
from tiewise.wording import LANGUAGES, LOCALE_FOLDER, Front, Message
from tiewise.wording.hints import COMMAND_HINTS


def catalogue(lang):
    with Path(LOCALE_FOLDER, lang, "LC_MESSAGES", "tiewise.po").open("rb") as file:
        return {
            entry.id[0] if entry.pluralizable else entry.id: entry.string
            for entry in read_po(file)
            if entry.id
        }


CATALOGUES = {lang: catalogue(lang) for lang in LANGUAGES}
ENGLISH = CATALOGUES["en"]
FORM_FIELDS = [*FIELDS, *(field for entries in REPEATED_SECTIONS for field in entries.fields)]
GROUPS = {key.partition(".")[0] for key in ENGLISH}


def fields(text):
    return [
        (name, style)
        for _, name, style, _ in Formatter().parse(text)
        if name and name not in ("hint", "command")
    ]


def keys_in_source():
    """Whole keys, and the fixed beginnings of those that are put together."""
    whole, beginnings = set(), set()
    for path in [*(ROOT / "src").rglob("*.py"), *(ROOT / "tools").rglob("*.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Constant) and re.fullmatch(r"[a-z]+\.[\w.-]*", str(node.value)):
                (beginnings if node.value.endswith((".", "_")) else whole).add(node.value)
    for path in (ROOT / "src").rglob("*.html"):
        for key in re.findall(r"""["']([a-z]+\.[\w-]*)["']""", path.read_text(encoding="utf-8")):
            (beginnings if key.endswith(".") else whole).add(key)
    return {
        key for key in whole if key.partition(".")[0] in GROUPS and not key.endswith((".html", ".csv", ".js"))
    }, beginnings


def test_both_languages_have_every_message():
    assert CATALOGUES["ru"].keys() == ENGLISH.keys()
    assert all(
        all(text) if isinstance(text, tuple) else text
        for each in (ENGLISH, CATALOGUES["ru"])
        for text in each.values()
    )


@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_translations_take_the_same_arguments_and_known_units(lang):
    for key, english in ENGLISH.items():
        if isinstance(english, str):
            both = fields(english), fields(CATALOGUES[lang].get(key) or english)
            assert {name for name, _ in both[0]} == {name for name, _ in both[1]}, key
            styles = {style for found in both for _, style in found} - {
                "",
                "+",
                "money",
                "and",
                "or",
                "plus",
                "clauses",
                "lines",
                "space",
            }
            assert all(f"unit.{style}" in ENGLISH for style in styles), key


def test_russian_is_not_left_in_english():
    for key, text in CATALOGUES["ru"].items():
        words = re.sub(r"\{.*?\}", "", "".join(text))
        assert re.search("[а-я]", words, re.IGNORECASE) or not re.search("[a-z]{3}", words), key
        assert "тай-брейк" not in words


def test_every_key_in_the_source_is_translated_and_every_translation_is_used():
    whole, beginnings = keys_in_source()
    # The form's fields are named by the keys of the regulations.
    assert whole - ENGLISH.keys() - {field.path for field in FORM_FIELDS} == set()
    unused = {key for key in ENGLISH if not key.startswith((*whole, *beginnings))}
    assert unused == set()


def test_keys_that_are_put_together():
    messages = [each for edition in Edition for each in (edition.short_name, edition.full_name)]
    messages += [TieBreak(rule).label for rule in REGISTRY.values()]
    messages += [TieBreak(rule).meaning for name, rule in REGISTRY.items() if name != "PTS"]
    messages += [origin.reason() for origin in Origin]
    messages += [lack.reason for lack in Lack] + [Message(lack.dropped_key) for lack in Lack]
    messages += [tag.caption for tag in Tag]
    messages += [each for term in Keyword for each in (term.heading, term.meaning)]
    messages += [each.label for each in (*PARTS, *REPEATED_SECTIONS)]
    for field in FORM_FIELDS:
        messages += [field.label, field.help or field.label, *(label for _, label in field.choices)]
    usual = [rule_set.choices for rule_set in RULE_SETS.values()]
    for name, values in (
        UNPLAYED_CHOICES | dict.fromkeys([*Switch, "round_robin_as_swiss"], (False, True))
    ).items():
        messages += [
            in_words(name, value) for value in values if any(getattr(each, name) != value for each in usual)
        ]
    assert {message.key for message in messages} - ENGLISH.keys() == set()


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_group_of_entries_has_a_comment_for_translators(lang):
    text = Path(LOCALE_FOLDER, lang, "LC_MESSAGES", "tiewise.po").read_text(encoding="utf-8")
    assert set(re.findall(r"^#\. (\w+)\.\*: ", text, re.MULTILINE)) == GROUPS


def test_a_new_catalogue_is_a_new_language_and_english_fills_its_gaps(tmp_path):
    package = shutil.copytree(ROOT / "src" / "tiewise", tmp_path / "tiewise")
    folder = package / "wording" / "locale" / "de" / "LC_MESSAGES"
    folder.mkdir(parents=True, exist_ok=True)
    german = Catalog(locale="de", fuzzy=False)
    german.add("column.points", "Punkte")
    german.add("number.decimal_mark", ",")
    german.add("column.place", "")
    german.add(("unit.round", "unit.round"), ("", ""))
    with (folder / "tiewise.po").open("wb") as file:
        write_po(file, german)
    compile_to_json(folder / "tiewise.po")
    command = [sys.executable, "-X", "utf8", "-m", "tiewise", "standings", RIVERSIDE, "--lang", "de"]
    table = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    assert all(word in table for word in ("Punkte", "4,5", "Place", "5 rounds"))


def test_a_hint_is_for_the_command_alone_and_leaves_users_text_whole():
    for catalogue in CATALOGUES.values():
        assert not re.search("{(hint|command)}", str(catalogue))  # no argument may have these names
        assert set(re.findall(r"{hint:(\w+)}", str(catalogue))) <= COMMAND_HINTS.keys()
    message = Message("error.whatif_given", tiebreaks=["Prize (-t)"])
    assert message.text().endswith(
        "Prize (-t). Add the start list (--with) if ratings are missing, or give another list (-t)."
    )
    assert message.text("en", Front.PAGE).endswith(
        "Prize (-t). Add the start list if ratings are missing, or give another list."
    )


def test_a_sentence_leaves_the_number_of_an_article_to_the_rule_set():
    # These speak of Article 16 by name, or of the edition of 2026 alone.
    naming = {"cite.fide", "choice.adjusted_score.article-16", "choice.dummy.capped", "dropped.round_robin"}
    for catalogue in CATALOGUES.values():
        assert {
            key for key, text in catalogue.items() if re.search(r"\b(Art|[Сс]т)\. [0-9{]", str(text))
        } == naming


@pytest.mark.parametrize(
    ("points", "english", "russian"),
    [
        (1, "1 point", "1 очко"),
        (3, "3 points", "3 очка"),
        (11, "11 points", "11 очков"),
        (21, "21 points", "21 очко"),
        (Fraction(11, 2), "5.5 points", "5,5 очка"),
    ],
)
def test_plurals_and_the_decimal_comma(points, english, russian):
    assert [Message("answer.points_own", points=points).text(lang) for lang in ("en", "ru")] == [
        english,
        russian,
    ]
