"""The parts of the form, and the key of the regulations that each field stands for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tiewise.model.awards import ClubScore, ClubTies, Sharing
from tiewise.model.editions import Edition
from tiewise.model.formats import SCORES, SYSTEMS
from tiewise.model.regulations import Ending, Masthead, Withdrawn
from tiewise.rules.tiebreak import SCORE_NAMES
from tiewise.web.form.notation import COLUMNS, FLAG, NUMBER, ORDER, PLAYER, PLAYERS, PRIZES, TEXT, Notation
from tiewise.wording import Message


class Field(NamedTuple):
    """`path` leads to its key, as in `scoring.win`; within an entry it starts with the entry's own key."""

    path: str
    notation: Notation = TEXT
    choices: Sequence[tuple[str, Message]] = ()
    has_help: bool = False
    is_long: bool = False

    @property
    def label(self) -> Message:
        return Message(f"field.{self._worded_as}")

    @property
    def help(self) -> Message | None:
        return Message(f"field.{self._worded_as}_help") if self.has_help else None

    @property
    def is_flag(self) -> bool:
        return self.notation is FLAG

    @property
    def is_number(self) -> bool:
        return self.notation is NUMBER

    @property
    def is_for_teams(self) -> bool:
        return self.path.startswith(("primary", "match_scoring"))

    @property
    def _worded_as(self) -> str:
        return self.path.replace("bonus.", "penalty.")


class Entries(NamedTuple):
    """A section that may be repeated, as `[[category]]`."""

    key: str
    fields: Sequence[Field]

    @property
    def label(self) -> Message:
        return Message(f"entry.{self.key}")


class Part(NamedTuple):
    id: str
    fields: Sequence[Field] = ()
    entries: Sequence[Entries] = ()

    @property
    def label(self) -> Message:
        return Message(f"part.{self.id}")


def _choice(path: str, values: Sequence[str], worded_as: str = "") -> Field:
    return Field(path, choices=[(value, Message(f"value.{worded_as or path}.{value}")) for value in values])


def _numbers(section: str, *keys: str) -> list[Field]:
    return [Field(f"{section}.{key}", NUMBER) for key in keys]


def _adjustments(key: str) -> Entries:
    return Entries(
        key, [Field(f"{key}.player", PLAYER), *_numbers(key, "points", "round"), Field(f"{key}.reason")]
    )


_CATEGORY = [
    Field("category.name"),
    _choice("category.sex", ("f", "m")),
    *_numbers("category", "born_from", "born_to", "rating_from", "rating_below"),
    Field("category.column", COLUMNS, has_help=True),
    Field("category.players", PLAYERS),
    Field("category.also", PLAYERS),
    Field("category.prizes", PRIZES, is_long=True),
    Field("category.together", FLAG),
    _choice("category.sharing", (Sharing.NONE, Sharing.EQUAL, Sharing.HORT), "prizes.sharing"),
]
PARTS = (
    Part(
        "list",
        [
            Field("tiebreaks", has_help=True, is_long=True),
            Field("rules", choices=[(edition, edition.short_name) for edition in Edition]),
            Field("system", choices=[(system, Message(f"system.{system}")) for system in SYSTEMS]),
            Field("unrated", NUMBER),
            _choice("withdrawn", list(Withdrawn)),
        ],
    ),
    Part(
        "scoring",
        [
            *_numbers("scoring", "win", "draw", "loss", "pairing_bye"),
            Field("primary", choices=[(score, SCORE_NAMES[score]) for score in SCORES]),
            *_numbers("match_scoring", "win", "draw"),
        ],
    ),
    Part(
        "ties",
        [_choice("ties.end", (Ending.LOTS, Ending.SHARED)), Field("ties.lots", ORDER, has_help=True)],
        [
            Entries(
                "playoff",
                [
                    Field("playoff.places"),
                    Field("playoff.after", NUMBER),
                    Field("playoff.result", ORDER, has_help=True),
                ],
            )
        ],
    ),
    Part(
        "rulings",
        [Field("excluded", PLAYERS, has_help=True)],
        [
            Entries(
                "correction",
                [
                    Field("correction.game", has_help=True),
                    Field("correction.result", has_help=True),
                    Field("correction.round", NUMBER),
                    Field("correction.reason"),
                ],
            ),
            _adjustments("penalty"),
            _adjustments("bonus"),
        ],
    ),
    Part("categories", entries=[Entries("category", _CATEGORY)]),
    Part(
        "prizes",
        [
            Field("prizes.places", PRIZES, has_help=True, is_long=True),
            _choice("prizes.sharing", list(Sharing)),
            Field("prizes.currency"),
            *_numbers("prizes", "smallest_share", "round_to"),
            Field("prizes.together", FLAG),
        ],
    ),
    Part(
        "clubs",
        [
            Field("clubs.by"),
            *_numbers("clubs", "best", "at_least.f", "at_least.m"),
            _choice("clubs.score", list(ClubScore)),
            _choice("clubs.ties", list(ClubTies)),
        ],
    ),
    Part("event", [Field(f"event.{key}") for key in Masthead._fields]),
)
FIELDS = [field for part in PARTS for field in part.fields]
ENTRIES = [entries for part in PARTS for entries in part.entries]
