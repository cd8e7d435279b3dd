"""The parts of the form, and the key of the regulations that each field stands for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tiewise.model.awards import ClubScore, ClubTies, EqualPoints, Preference, Sharing
from tiewise.model.editions import Edition
from tiewise.model.event_kinds import SCORES, SYSTEMS
from tiewise.model.regulations import Ending, Masthead, Withdrawn
from tiewise.rules.tiebreak import SCORE_NAMES
from tiewise.web.form.syntax import (
    COLUMNS,
    FLAG,
    GAME,
    LINES,
    NUMBER,
    NUMBERS,
    ORDER,
    PLAYER,
    PLAYERS,
    PRIZES,
    TEXT,
    WORDS,
    FieldSyntax,
)
from tiewise.wording import Message

_OF_SEVERAL = ("series.", "person.", "clubs.weights", "category.recount")
_OF_ONE_TABLE = ("correction.", "penalty.", "bonus.", "excluded", "ties.lots", "playoff.result", "sex")


class FormField(NamedTuple):
    """One field of the form, which stands for one key of the regulations.

    `path` leads to the key, as in `scoring.win`; in a repeated section it starts with the section's key.
    The label is the message `field.PATH`, and with `has_help` there is `field.PATH_help` too. A field with
    `choices` is a menu, and one that `is_long` has several lines.
    """

    path: str
    syntax: FieldSyntax = TEXT
    choices: Sequence[tuple[str, Message]] = ()
    has_help: bool = False
    is_long: bool = False

    @property
    def key(self) -> str:
        """The last key of the path."""
        return self.path.rpartition(".")[2]

    @property
    def label(self) -> Message:
        return Message(f"field.{self._worded_as}")

    @property
    def help(self) -> Message | None:
        return Message(f"field.{self._worded_as}_help") if self.has_help else None

    @property
    def is_flag(self) -> bool:
        return self.syntax is FLAG

    @property
    def is_number(self) -> bool:
        return self.syntax is NUMBER

    @property
    def names_players(self) -> bool:
        """Whether it may hold several names, which need more than a line."""
        return self.syntax in (GAME, ORDER, PLAYERS)

    @property
    def is_for_teams(self) -> bool:
        """Whether the field means something only where a round is a match."""
        return self.path.startswith(("primary", "match_scoring"))

    def is_offered(self, *, is_common: bool) -> bool:
        """Whether an empty one is shown in the regulations of several tables, or in those of one."""
        return not self.path.startswith(_OF_ONE_TABLE if is_common else _OF_SEVERAL)

    @property
    def _worded_as(self) -> str:
        """The path in the keys of its messages. A bonus shares those of a penalty."""
        return self.path.replace("bonus.", "penalty.")


class RepeatedSection(NamedTuple):
    """A section that the regulations may have many entries of, such as `[[category]]`."""

    key: str
    fields: Sequence[FormField]

    @property
    def label(self) -> Message:
        return Message(f"entry.{self.key}")


class FormPart(NamedTuple):
    """A part of the form that folds under one heading."""

    id: str
    fields: Sequence[FormField] = ()
    sections: Sequence[RepeatedSection] = ()

    @property
    def label(self) -> Message:
        return Message(f"part.{self.id}")


def _choice(path: str, values: Sequence[str], worded_as: str = "") -> FormField:
    """A menu of values, labelled by the messages `value.PATH.VALUE` or those of the path `worded_as`."""
    return FormField(
        path, choices=[(value, Message(f"value.{worded_as or path}.{value}")) for value in values]
    )


def _numbers(section: str, *keys: str) -> list[FormField]:
    return [FormField(f"{section}.{key}", NUMBER) for key in keys]


def _adjustments(key: str) -> RepeatedSection:
    """The section of penalties, or that of bonuses."""
    return RepeatedSection(
        key,
        [FormField(f"{key}.player", PLAYER), *_numbers(key, "points", "round"), FormField(f"{key}.reason")],
    )


def _in_turn(ties: str) -> Message:
    return Message("value.series.ties", ties=[Message(f"series.tie_{tie}") for tie in ties.split()])


# The usual tie-breaks of a series. Any other order stays as TOML.
_SERIES_TIES = (
    "dropped",
    "best",
    "events",
    "places",
    "dropped best",
    "best events",
    "events best",
    "events places",
)
_CATEGORY = [
    FormField("category.name"),
    _choice("category.sex", ("f", "m")),
    *_numbers("category", "born_from", "born_to", "rating_from", "rating_below"),
    FormField("category.unrated", FLAG),
    FormField("category.points_from", NUMBER),
    FormField("category.column", COLUMNS, has_help=True),
    FormField("category.players", PLAYERS),
    FormField("category.also", PLAYERS),
    FormField("category.prizes", PRIZES, is_long=True),
    FormField("category.together", FLAG),
    FormField("category.recount", FLAG),
    _choice("category.sharing", (Sharing.NONE, Sharing.EQUAL, Sharing.HORT), "prizes.sharing"),
]
PARTS = (
    FormPart(
        "list",
        [
            FormField("tiebreaks", has_help=True, is_long=True),
            FormField("rules", choices=[(edition, edition.short_name) for edition in Edition]),
            FormField("system", choices=[(system, Message(f"system.{system}")) for system in SYSTEMS]),
            FormField("unrated", NUMBER),
            _choice("withdrawn", list(Withdrawn)),
            _choice("sex", ("f", "m"), "category.sex"),
        ],
    ),
    FormPart(
        "scoring",
        [
            *_numbers("scoring", "win", "draw", "loss", "pairing_bye"),
            FormField("primary", choices=[(score, SCORE_NAMES[score]) for score in SCORES]),
            *_numbers("match_scoring", "win", "draw"),
        ],
    ),
    FormPart(
        "ties",
        [_choice("ties.end", (Ending.LOTS, Ending.SHARED)), FormField("ties.lots", ORDER, has_help=True)],
        [
            RepeatedSection(
                "playoff",
                [
                    FormField("playoff.places"),
                    FormField("playoff.after", NUMBER),
                    FormField("playoff.result", ORDER, has_help=True),
                ],
            )
        ],
    ),
    FormPart(
        "rulings",
        [FormField("excluded", PLAYERS, has_help=True)],
        [
            RepeatedSection(
                "correction",
                [
                    FormField("correction.game", GAME, has_help=True),
                    FormField("correction.result", has_help=True),
                    FormField("correction.round", NUMBER),
                    FormField("correction.reason"),
                ],
            ),
            _adjustments("penalty"),
            _adjustments("bonus"),
        ],
    ),
    FormPart("categories", sections=[RepeatedSection("category", _CATEGORY)]),
    FormPart(
        "prizes",
        [
            FormField("prizes.places", PRIZES, has_help=True, is_long=True),
            _choice("prizes.sharing", list(Sharing)),
            FormField("prizes.currency"),
            *_numbers("prizes", "smallest_share", "round_to"),
            FormField("prizes.together", FLAG),
            _choice("prizes.prefer", list(Preference)),
            FormField("prizes.must_finish", FLAG),
        ],
    ),
    FormPart(
        "clubs",
        [
            FormField("clubs.by"),
            *_numbers("clubs", "best", "at_least.f", "at_least.m"),
            _choice("clubs.score", list(ClubScore)),
            _choice("clubs.ties", list(ClubTies)),
            FormField("clubs.minimum", NUMBER),
            FormField("clubs.weights", NUMBERS),
            FormField("clubs.prizes", PRIZES, is_long=True),
        ],
    ),
    FormPart(
        "series",
        [
            FormField("series.table", NUMBERS, has_help=True),
            *_numbers("series", "rest", "bonus"),
            _choice("series.game_points", ("true", "false")),
            _choice("series.equal_points", list(EqualPoints)),
            FormField("series.best", NUMBER),
            FormField("series.weights", NUMBERS),
            FormField("series.ties", WORDS, [(ties, _in_turn(ties)) for ties in _SERIES_TIES]),
        ],
        [
            RepeatedSection(
                "person",
                [
                    FormField("person.names", LINES, is_long=True),
                    FormField("person.adjustment"),
                    FormField("person.reason"),
                ],
            )
        ],
    ),
    FormPart("event", [FormField(f"event.{key}") for key in Masthead._fields]),
)
# The fields that stand alone, and the repeated sections.
FIELDS = [field for part in PARTS for field in part.fields]
REPEATED_SECTIONS = [section for part in PARTS for section in part.sections]
