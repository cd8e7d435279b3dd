"""One row per tie-break, for the parser, the ranking, the explanations and the glossary."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from tiewise.rules import boards, encounter, opponents, own_record, ratings
from tiewise.rules.cards import Card
from tiewise.rules.field import Field
from tiewise.rules.groups import Group, Step
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.working import Amount, Working

Compute = Callable[[Field, Card, TieBreak], Working]
Order = Callable[[Field, Group, TieBreak], tuple[list[Group], list[Step]]]


class Definition(NamedTuple):
    """A tie-break either computes a value for each participant or orders a tied group.

    `family` says how its working is laid out. `options` holds the letters it takes, with `:` for
    a team score. `needs` holds any of `teams`, `boards`, `ratings`, `colours`, `rounds`, `numbers`.
    """

    article: str
    family: str
    options: str = ""
    needs: tuple[str, ...] = ()
    compute: Compute | None = None
    order: Order | None = None
    lowest_first: bool = False


_TEAMS, _BOARDS, _RATINGS = ("teams",), ("teams", "boards"), ("ratings",)

REGISTRY: dict[str, Definition] = {
    "PTS": Definition("", "points", ":", (), own_record.points),
    "DE": Definition("6", "group", ":P", order=encounter.direct_encounter),
    "WIN": Definition("7.1", "count", ":", (), own_record.wins),
    "WON": Definition("7.2", "count", ":", (), own_record.games_won),
    "BPG": Definition("7.3", "count", "", ("colours",), own_record.black_games),
    "BWG": Definition("7.4", "count", "", ("colours",), own_record.black_wins),
    "PS": Definition("7.5", "progressive", ":C", ("rounds",), own_record.progressive_score),
    "REP": Definition("7.6", "count", "", (), own_record.rounds_elected),
    "STD": Definition("7.7", "count", "", (), own_record.standard_points),
    "TPN": Definition("7.8", "own", "R", ("numbers",), own_record.pairing_number, lowest_first=True),
    "BH": Definition("8.1", "buchholz", ":CMP", (), opponents.buchholz),
    "AOB": Definition("8.2", "average", ":F", (), opponents.average_buchholz),
    "FB": Definition("8.3", "buchholz", ":CMP", ("rounds",), opponents.fore_buchholz),
    "SB": Definition("9.1", "berger", ":CP", (), opponents.sonneborn_berger),
    "KS": Definition("9.2", "koya", ":L", (), opponents.koya),
    "ARO": Definition("10.1", "average", "CMU", _RATINGS, ratings.average_rating),
    "TPR": Definition("10.2", "performance", "U", _RATINGS, ratings.performance),
    "PTP": Definition("10.3", "performance", "U", _RATINGS, ratings.perfect_performance),
    "APRO": Definition("10.4", "average", "U", _RATINGS, ratings.average_performance),
    "APPO": Definition("10.5", "average", "U", _RATINGS, ratings.average_performance),
    "RTNG": Definition("10.6", "own", "RU", _RATINGS, ratings.own_rating),
    "BC": Definition("12.1", "boards", "", _BOARDS, boards.board_count, lowest_first=True),
    "TBR": Definition("12.2", "group", "", _BOARDS, order=boards.board_by_board),
    "BBE": Definition("12.3", "group", "", _BOARDS, order=boards.board_by_board),
    "MPvGP": Definition("13.1", "points", "", _TEAMS, own_record.points),
    **{
        name: Definition(f"13.2.{form}", "berger", "CP", _TEAMS, opponents.sonneborn_berger)
        for form, name in enumerate(opponents.EXTENDED_FORMS, 1)
    },
    **{
        name: Definition(
            "13.3", "group", "P", _BOARDS if then else _TEAMS, order=encounter.extended_encounter
        )
        for name, then in encounter.BOARD_SEQUENCES.items()
    },
    "SSSC": Definition("13.4", "buchholz", "FPK", _TEAMS, opponents.schedule_strength),
}
BUCHHOLZ_FAMILY = frozenset({"BH", "AOB", "FB"})
# Those whose value depends on how unplayed rounds are treated.
ARTICLE_16 = BUCHHOLZ_FAMILY | {"SB", "SSSC", *opponents.EXTENDED_FORMS}


def _as_published(field: Field, card: Card, tiebreak: TieBreak) -> Working:
    return Working((tiebreak.given or {}).get(card.number), 1)


_GIVEN = Definition("", "given", compute=_as_published)


def definition(tiebreak: TieBreak) -> Definition:
    return REGISTRY[tiebreak.name] if tiebreak.given is None else _GIVEN


def field_for(field: Field, tiebreak: TieBreak) -> Field:
    """The score and the rules that a tie-break works on, from the field on the primary score."""
    field = field.under(tiebreak.rules)
    if tiebreak.name == "MPvGP":
        return field.other
    if tiebreak.name in opponents.EXTENDED_FORMS:
        return field.on(opponents.EXTENDED_FORMS[tiebreak.name][0])
    if field.score and definition(tiebreak).family == "count":
        return field.on("MP")  # these count matches, whichever score is primary
    return field.on(tiebreak.score)


def everybodys_values(field: Field, tiebreak: TieBreak) -> tuple[dict[int, Amount | None], int]:
    """The values by number, and their unit."""
    compute, scored = definition(tiebreak).compute, field_for(field, tiebreak)
    assert compute is not None
    values = {number: compute(scored, card, tiebreak).value for number, card in scored.cards.items()}
    return values, compute(scored, next(iter(scored.cards.values())), tiebreak).unit


def calculator(field: Field, tiebreak: TieBreak) -> Callable[[int], Working]:
    """A function from a participant's number to the working of a value tie-break."""
    compute, scored = definition(tiebreak).compute, field_for(field, tiebreak)
    assert compute is not None
    cards = scored.cards
    return lambda number: compute(scored, cards[number], tiebreak)
