"""What a column's heading says that it holds, in the languages that tables come in."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from tiewise.model.source import RatingKind
from tiewise.readers.vocabulary.languages import ORDINALS, WORDS, has_word, is_word
from tiewise.readers.vocabulary.values import place_in

# The headings of a column that is likely to name clubs.
CLUB_HEADING = re.compile(r"club|school|team|verein|клуб|школ|команд", re.IGNORECASE)


class Role(Enum):
    """What a column holds."""

    RANK = auto()
    NUMBER = auto()  # the number by which opponents are named
    POSITION = auto()  # a count of the rows, which may be their places too
    NAME = auto()
    TEAM = auto()
    RATING = auto()
    FEDERATION = auto()
    TITLE = auto()
    SEX = auto()
    AGE_AND_SEX = auto()  # `SenM`
    BORN = auto()
    CONTACT = auto()  # never kept
    SECTION = auto()
    DETAIL = auto()  # kept, and known to be no tie-break
    POINTS = auto()
    TIEBREAK = auto()  # `TB1`, which does not say which
    ROUND = auto()  # the games of one round
    # The parts of a round that has several columns, and the columns of a list of games.
    OPPONENT = auto()
    COLOUR = auto()
    RESULT = auto()
    ROUND_NUMBER = auto()
    WHITE = auto()
    BLACK = auto()


# A number in one of these tells a participant from the others.
COUNTING_ROLES = (Role.NUMBER, Role.POSITION, Role.RANK)
PARTS_OF_A_ROUND = frozenset({Role.OPPONENT, Role.COLOUR, Role.RESULT})

# The first pattern that matches the whole heading gives the role.
_ROLES = {
    Role.CONTACT: rf".*{WORDS.contact}.*",
    Role.BORN: rf"{WORDS.born}|(?!{WORDS.start_of_a_name}).*{WORDS.birth}.*",
    Role.RANK: WORDS.rank,
    Role.NUMBER: WORDS.number,
    Role.TEAM: WORDS.team,
    Role.NAME: WORDS.name,
    Role.DETAIL: WORDS.detail,
    Role.RATING: rf"(?!.*{WORDS.not_a_rating}).*(?<![^\W\d]){WORDS.rating}\b.*|{WORDS.rating_body}",
    Role.FEDERATION: WORDS.federation,
    Role.TITLE: WORDS.title,
    Role.SEX: WORDS.sex,
    Role.SECTION: WORDS.section,
    Role.POINTS: f"{WORDS.points}|{WORDS.match_points}|{WORDS.game_points}",
    Role.TIEBREAK: rf"{WORDS.tiebreak}\.? ?[0-9]{{1,2}}|tie.?break(?:er)?",
    Role.WHITE: WORDS.white,
    Role.BLACK: WORDS.black,
    Role.OPPONENT: WORDS.opponent,
    Role.COLOUR: WORDS.colour,
    Role.RESULT: WORDS.result,
    Role.ROUND_NUMBER: rf"{WORDS.round}\.?",
}
_ROLE = re.compile("|".join(f"(?P<{role.name}>{pattern})" for role, pattern in _ROLES.items()))
_PART = f"(?:{WORDS.opponent}|{WORDS.colour}|{WORDS.result})"
_NUMBER_FIRST = rf"([0-9]{{1,3}}|[ivx]{{1,4}}(?= ))(?:\.|{WORDS.ordinal_ending})? ?{WORDS.round}"
_ROUND = re.compile(
    rf"(?:{_NUMBER_FIRST}\.?|(?:{WORDS.round}|{WORDS.round_letter}|{_PART})[.#№ ]{{0,3}}([0-9]{{1,3}}))"
    rf"(?:[ ,:_-]*{_PART}| \(?[0-9./]{{3,10}}\)?)?"
)
_ROUND_IN_A_LINE = re.compile(rf"\b{_NUMBER_FIRST}\b|\b{WORDS.round}[.#№ ]{{0,3}}([0-9]{{1,3}})\b")
# A line that starts as `Round one` or `First round` does.
_ROUND_IN_WORDS = re.compile(rf"\W*(?:{WORDS.round} (\w+)|(\w+) {WORDS.round})\b")
# As in `3a` and `3b`, the two games of a round of a double Swiss.
_GAME_OF_A_MATCH = re.compile(r"(?<=[0-9])[abаб]$")
_NUMBERED = re.compile(r"([1-9][0-9]{0,2})(?:\.0?)?")
_RATING_KINDS = {RatingKind.FIDE: WORDS.fide_rating, RatingKind.NATIONAL: WORDS.national_rating}
_LONGEST_HEADING = 40


@lru_cache(maxsize=1 << 14)
def role_of(heading: str) -> Role | None:
    """The role that a heading has in any program's table, or None if it is not understood."""
    if len(heading) > _LONGEST_HEADING:
        return None
    if _ROUND.fullmatch(heading.lower()):
        return Role.ROUND
    match = _ROLE.fullmatch(heading.lower().rstrip(":"))
    return Role[match.lastgroup] if match and match.lastgroup else None


def column_number(heading: str) -> int | None:
    """The number of a round, from `3.Rd` or `R3`; a bare `3` may be that of an opponent in a grid."""
    heading = _GAME_OF_A_MATCH.sub("", heading)
    if match := _NUMBERED.fullmatch(heading):
        return int(match[1])
    match = _ROUND.fullmatch(heading.lower()) if len(heading) <= _LONGEST_HEADING else None
    return place_in(match[1] or match[2]) if match else None


def numbered_columns(headings: Sequence[str]) -> list[int]:
    """The columns that have a `column_number`."""
    return [column for column, heading in enumerate(headings) if column_number(heading)]


def counts_games(heading: str) -> bool:
    """Whether the heading is like `Game 3`: a participant's third game, in whichever round that was."""
    return is_word(rf"{WORDS.game} [0-9]{{1,3}}", heading)


def round_named_in(line: str) -> int | None:
    """The round in a line such as `Round 3 on 2026/08/08`, `Round three` or `Paarungen der 3. Runde`."""
    if match := _ROUND_IN_A_LINE.search(line.lower()):
        return place_in(match[1] or match[2])
    match = _ROUND_IN_WORDS.match(line.lower())
    return ORDINALS.get(match[1] or match[2]) if match else None


def rating_kind(heading: str) -> RatingKind | None:
    return next((kind for kind, pattern in _RATING_KINDS.items() if has_word(pattern, heading)), None)


@lru_cache(maxsize=1 << 10)
def names_a_tiebreak(heading: str) -> bool:
    """Whether the heading is one of the commonest tie-breaks, which count wherever they stand."""
    return has_word(WORDS.common_tiebreak, heading)


def is_an_id(heading: str) -> bool:
    return has_word(WORDS.id, heading)
