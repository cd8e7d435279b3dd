"""The programs that publish tables: how each is recognised, and what its tables cannot teach.

A table teaches its own notation and the worth of its words. A `Program` adds the rest: what its tie-breaks
are, how it writes dates, and its kinds of bye. `program` says what a description may have, and
`descriptions` has them all. Whatever the other modules know of programs is gathered from there.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from tiewise.readers.vocabulary.notations import LETTER_FIRST, OPPONENT_FIRST, SIGN_FIRST, Notation
from tiewise.readers.vocabulary.programs.descriptions import PROGRAMS as PROGRAMS
from tiewise.readers.vocabulary.programs.program import Program as Program

# For a table that was typed, or that comes from a program not described here.
NO_PROGRAM = Program(name="")
# tiewise's own table starts with its title, or else with this.
OWN_TABLE_WITHOUT_A_TITLE = (
    "(Final|Provisional) standings|(Итоговая|Предварительная) таблица|"
    "Standings (after round|by the games)|Положение (после тура|по сыгранным)"
)
# Enough of a header to recognise a program by.
_HEADER_CHARACTERS = 2000
_HEADERS = {program: re.compile(program.header) for program in PROGRAMS if program.header}


def _with_those_of(programs: Sequence[Program]) -> tuple[Notation, ...]:
    """The common notations and these programs', in order of preference where several read a whole table."""
    own = [notation for program in programs for notation in program.notations]
    return tuple(dict.fromkeys([OPPONENT_FIRST, SIGN_FIRST, *own, LETTER_FIRST]))


NOTATIONS = _with_those_of(PROGRAMS)
_OF_A_TYPED_TABLE = _with_those_of([program for program in PROGRAMS if program.shares_notations])


def notations_of(program: Program) -> tuple[Notation, ...]:
    """The notations to try on a program's cells."""
    return program.notations or _OF_A_TYPED_TABLE


def program_named(name: str) -> Program:
    return next((program for program in PROGRAMS if program.name == name), NO_PROGRAM)


def program_by_signs(text: str) -> Program | None:
    """The program that has left its name or its markup in the text."""
    return next((program for program in PROGRAMS if any(sign in text for sign in program.signs)), None)


def program_by_headings(headings: Sequence[str]) -> Program | None:
    header = "|".join(headings).lower()[:_HEADER_CHARACTERS]
    return next((program for program, pattern in _HEADERS.items() if pattern.search(header)), None)


def program_by_own_file(data: bytes) -> Program | None:
    """The program whose own file this is."""
    return next((each for each in PROGRAMS if each.own_file and re.match(each.own_file, data)), None)


def names_a_team_view(text: str) -> bool:
    """Whether the text has an entry that a program puts into the menu of an event with teams."""
    return any(each.team_menu and re.search(each.team_menu, text, re.IGNORECASE) for each in PROGRAMS)
