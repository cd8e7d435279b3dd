"""The keys of a regulations file on prizes, categories, clubs and a series."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from tiewise.model import limits
from tiewise.model.awards import (
    Category,
    ClubRules,
    ClubScore,
    ClubTies,
    EqualPoints,
    Person,
    Preference,
    Prize,
    PrizeRules,
    SeriesRules,
    SeriesTie,
    Sharing,
)
from tiewise.model.errors import refusal
from tiewise.model.key_errors import KeyProblem
from tiewise.model.participant import Sex
from tiewise.model.regulations import HIGHEST_RATING, Regulations
from tiewise.readers.regulations.checks import (
    Check,
    Checker,
    WrongValueError,
    as_list,
    boolean,
    one_of,
    players,
    points,
    whole_between,
    words,
)
from tiewise.readers.regulations.money import looks_like_money
from tiewise.readers.text import name_key, number
from tiewise.readers.vocabulary.values import sex_in
from tiewise.wording import Message

_MONEY = re.compile(r"[0-9]{1,12}(?:[.,][0-9]{1,2})?")
_SHARING_SPELLINGS = dict.fromkeys(("us", "pool", "pooled", "us-chess"), Sharing.US_CHESS)


def award_checks(checker: Checker) -> dict[str, Check]:
    """The checks of `[prizes]`, `[[category]]`, `[clubs]`, `[series]` and `[[person]]`."""
    prize_list = partial(_prizes, checker)
    year, rating = whole_between(1850, 2200), whole_between(0, HIGHEST_RATING)
    prizes: dict[str, Check] = {
        "places": prize_list,
        "sharing": one_of(list(Sharing), _SHARING_SPELLINGS),
        "currency": words,
        "smallest_share": _money,
        "round_to": _rounding_step,
        "together": boolean,
        "prefer": one_of(list(Preference)),
        "must_finish": boolean,
    }
    category: dict[str, Check] = {
        "name": words,
        "sex": _sex,
        "born_from": year,
        "born_to": year,
        "rating_from": rating,
        "rating_below": rating,
        "unrated": boolean,
        "points_from": points,
        "column": _cells_by_heading,
        "players": players,
        "also": players,
        "prizes": prize_list,
        "sharing": one_of((Sharing.NONE, Sharing.EQUAL, Sharing.HORT)),
        "together": boolean,
        "recount": boolean,
    }
    clubs: dict[str, Check] = {
        "by": words,
        "best": whole_between(1, limits.PARTICIPANTS.most),
        "at_least": _quota,
        "score": one_of(list(ClubScore)),
        "ties": one_of(list(ClubTies)),
        "minimum": whole_between(1, limits.PARTICIPANTS.most),
        "prizes": prize_list,
        "weights": _amounts,
    }
    series: dict[str, Check] = {
        "table": _amounts,
        "rest": _amount,
        "game_points": boolean,
        "best": whole_between(1, limits.TABLES.most),
        "bonus": _amount,
        "weights": _amounts,
        "equal_points": one_of(list(EqualPoints)),
        "ties": lambda value: list(map(one_of(list(SeriesTie)), as_list(value))),
    }
    person: dict[str, Check] = {
        "names": lambda value: list(map(words, as_list(value))),
        "adjustment": partial(_amount, may_be_negative=True),
        "reason": words,
    }
    return {
        "series": checker.section("series", series, SeriesRules),
        "person": checker.sections("person", person, Person, required=["names"]),
        "sex": _sex,
        "prizes": checker.section("prizes", prizes, PrizeRules),
        "category": checker.sections("category", category, Category, required=["name"]),
        "clubs": checker.section("clubs", clubs, ClubRules),
    }


def award_contradictions(regulations: Regulations, positions: Sequence[int]) -> Iterator[Message]:
    """The problems of keys that are each right alone, such as two categories of one name.

    `positions` are those of the categories in the file.
    """
    limits.CATEGORIES.check(len(regulations.categories))
    prizes, names = regulations.prizes or PrizeRules(), set()
    for position, category in zip(positions, regulations.categories, strict=True):
        path, name = ("category", position), category.name
        if name_key(name) in names:
            yield KeyProblem(
                (*path, "name"), refusal("error.name_taken"), "problem.category_twice", name=name
            )
        names.add(name_key(name))
        if limit := _limit_that_admits_nobody(category):
            yield KeyProblem(
                (*path, limit), refusal("error.empty_range"), "problem.category_empty", name=name
            )
        if category.sharing is not Sharing.NONE and not (category.together or prizes.together):
            alone = refusal("error.sharing_needs_together")
            yield KeyProblem((*path, "sharing"), alone, "problem.category_sharing", name=name)
        if category.recount and category.prizes and not (category.together or prizes.together):
            alone = refusal("error.recount_needs_together")
            yield KeyProblem((*path, "recount"), alone, "problem.category_recount", name=name)
    series = regulations.series
    if series and not (series.table or series.rest or series.adds_game_points or series.bonus):
        yield KeyProblem(("series", "table"), refusal("error.series_worthless"), "problem.series_worthless")
    if prizes.smallest_share and prizes.sharing is Sharing.US_CHESS:
        yield KeyProblem(
            ("prizes", "smallest_share"), refusal("error.smallest_pooled"), "problem.smallest_pooled"
        )


def _limit_that_admits_nobody(category: Category) -> str | None:
    """The key of the upper limit, if the category's range of years or of ratings is empty."""
    if category.born_from and category.born_to and category.born_from > category.born_to:
        return "born_to"
    if category.rating_below is not None and (category.rating_from or 0) >= category.rating_below:
        return "rating_below"
    return None


def _money(value: Any) -> Fraction:
    text = str(value).replace(" ", "")
    if not _MONEY.fullmatch(text):
        raise WrongValueError(Message("expected.money"))
    return Fraction(text.replace(",", "."))


def _amount(value: Any, *, may_be_negative: bool = False) -> Fraction:
    """Check a weight, or points of a series."""
    found = None if isinstance(value, bool) else number(str(value))
    if found is None or (found < 0 and not may_be_negative):
        raise WrongValueError(Message("expected.number" if may_be_negative else "expected.rating"))
    return found


def _amounts(value: Any) -> list[Fraction]:
    return list(map(_amount, as_list(value)))


def _rounding_step(value: Any) -> Fraction:
    step = _money(value)
    if not step:
        raise WrongValueError(Message("expected.money_step"))
    return step


def _prizes(checker: Checker, value: Any) -> list[Prize]:
    return [_prize(checker, each) for each in as_list(value)]


def _prize(checker: Checker, value: Any) -> Prize:
    """Check `100`, `"a book"`, `[100, "a cup"]` or `{ amount = 100, item = "a clock", value = 40 }`."""
    if isinstance(value, dict):
        parts = checker.values(value, {"amount": _money, "item": words, "value": _money}, "prize.")
        return Prize(parts.get("amount", Fraction(0)), parts.get("item", ""), parts.get("value", Fraction(0)))
    amounts, items = [], []
    for part in as_list(value):
        if isinstance(part, str) and not looks_like_money(words(part)):
            items.append(words(part))
        else:
            amounts.append(_money(part))
    if len(amounts) > 1:
        raise WrongValueError(Message("expected.prize"))
    return Prize(sum(amounts, Fraction(0)), ", ".join(items))


def _sex(value: Any) -> Sex:
    sex = sex_in(str(value).strip())
    if sex is None:
        raise WrongValueError(Message("expected.one_of", choices=['"f"', '"m"']))
    return sex


def _cells_by_heading(value: Any) -> dict[str, list[str]]:
    """Check a category's `column`: for each heading of the source, the cells that admit a player."""
    if not isinstance(value, dict):
        raise WrongValueError(Message("expected.column"))
    return {words(heading): list(map(words, as_list(cells))) for heading, cells in value.items()}


def _quota(value: Any) -> dict[Sex, int]:
    """Check a club's `at_least`: how many of each sex must be among those who count."""
    if not isinstance(value, dict) or not all(map(sex_in, value)):
        raise WrongValueError(Message("expected.quota"))
    count = whole_between(0, limits.PARTICIPANTS.most)
    return {_sex(sex): count(least) for sex, least in value.items()}
