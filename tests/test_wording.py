"""Every message exists in both languages, with the same arguments."""

import ast
import re
from fractions import Fraction
from pathlib import Path

import pytest

from hatch_build import COUNTED, entries_in
from tests.support.files import ROOT
from tiewise.analysis.settings.setting import Origin
from tiewise.model.choices import UNPLAYED_CHOICES, Switch, in_words
from tiewise.model.editions import Edition
from tiewise.render.explanation.keywords import Keyword
from tiewise.render.media.blocks import Tag
from tiewise.rules.applicability import Lack
from tiewise.rules.lists import parse_list
from tiewise.rules.registry import REGISTRY, RULE_SETS
from tiewise.rules.tiebreak import TieBreak
from tiewise.web.form.fields import FIELDS, PARTS, REPEATED_SECTIONS
from tiewise.wording import LOCALE_FOLDER, Front, Message
from tiewise.wording.hints import COMMAND_HINTS


def catalogue(lang):
    return entries_in(Path(LOCALE_FOLDER, lang, "LC_MESSAGES", "tiewise.po"))


# These two are kept whole. Any other catalogue is checked when it is built.
CATALOGUES = {lang: catalogue(lang) for lang in ("en", "ru")}
ENGLISH = CATALOGUES["en"]
FORM_FIELDS = [*FIELDS, *(field for entries in REPEATED_SECTIONS for field in entries.fields)]
GROUPS = {key.partition(".")[0] for key in ENGLISH}


def stems(catalogue):
    """The keys, without their forms and their plural categories."""
    return {key.rpartition(".")[0] if key.startswith(COUNTED) else key.partition("@")[0] for key in catalogue}


def keys_in_source():
    """Whole keys, and the fixed beginnings of those that are put together."""
    whole, beginnings = set(), set()
    for path in [*(ROOT / "src").rglob("*.py"), *(ROOT / "tools").rglob("*.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Constant) and re.fullmatch(r"[a-z]+\.[\w.-]*", str(node.value)):
                (beginnings if node.value.endswith((".", "_")) else whole).add(node.value)
    for path in [*(ROOT / "src").rglob("*.html"), *(ROOT / "tools").rglob("*.html")]:
        for key in re.findall(r"""["']([a-z]+\.[\w-]*)["']""", path.read_text(encoding="utf-8")):
            (beginnings if key.endswith(".") else whole).add(key)
    return {
        key for key in whole if key.partition(".")[0] in GROUPS and not key.endswith((".html", ".csv", ".js"))
    }, beginnings


def test_both_languages_have_every_message():
    assert stems(CATALOGUES["ru"]) == stems(ENGLISH)


def test_russian_has_every_plural_form_and_declines_every_name_that_a_sentence_can_get():
    russian = CATALOGUES["ru"]
    units = {key for key in stems(ENGLISH) if key.startswith("unit.")}
    assert {
        f"{unit}.{category}" for unit in units for category in ("one", "few", "many", "other")
    } <= russian.keys()
    names = {TieBreak(rule).label.key for rule in REGISTRY.values()}
    assert {f"{name}@{form}" for name in names for form in ("dative", "genitive")} <= russian.keys()


def test_russian_is_not_left_in_english():
    for key, text in CATALOGUES["ru"].items():
        words = re.sub(r"\{.*?\}", "", text)
        assert re.search("[а-я]", words, re.IGNORECASE) or not re.search("[a-z]{3}", words), key
        assert "тай-брейк" not in words


def test_every_key_in_the_source_is_translated_and_every_translation_is_used():
    whole, beginnings = keys_in_source()
    # The form's fields are named by the keys of the regulations.
    assert whole - ENGLISH.keys() - {field.path for field in FORM_FIELDS} == set()
    unused = {key for key in ENGLISH if not key.startswith((*whole, *beginnings, *COUNTED))}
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


@pytest.mark.parametrize("lang", CATALOGUES)
def test_each_group_of_entries_has_a_comment_for_translators(lang):
    text = Path(LOCALE_FOLDER, lang, "LC_MESSAGES", "tiewise.po").read_text(encoding="utf-8")
    assert set(re.findall(r"^#\. (\w+)\.\*: ", text, re.MULTILINE)) == GROUPS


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


def test_a_tiebreak_is_declined_with_its_modifiers():
    (tiebreak,) = parse_list("ARO/C1", RULE_SETS[Edition.MARCH_2026]).tiebreaks
    sentence = Message("answer.by_group", higher="А", lower="Б", tiebreak=tiebreak)
    assert sentence.text("ru") == "А выше, чем Б, по усечённому среднему рейтингу соперников-1."


def test_an_abbreviation_and_its_sentence_share_one_full_stop():
    assert Message("prizes.withheld", amount="600 руб.").text("ru").endswith(" 600 руб.")
    assert "../cup..csv" in Message("error.no_file", path="../cup..csv").text()
