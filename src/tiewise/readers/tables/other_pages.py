"""Recognises the pages that have no crosstable, and says which page to get instead.

A ranking is read by `ranking`. One more page is read here: a player's card on Chess-Results, which has a
row for each round with the opponent's score. The refusal carries it, for the calculator.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import Enum
from fractions import Fraction

from tiewise.model import limits
from tiewise.model.errors import NoGamesError
from tiewise.model.player_card import CardError, CardRound, PlayerCard
from tiewise.model.results import ABSENT, Outcome
from tiewise.readers.sheets.sheet import Sheet, SheetRow
from tiewise.readers.tables.blocks import Block
from tiewise.readers.tables.captions import Captions
from tiewise.readers.vocabulary.headings import Role, numbered_columns, role_of
from tiewise.readers.vocabulary.notations import GAME_BY_SCORE, HALF, score_of
from tiewise.readers.vocabulary.programs import NO_PROGRAM, names_a_team_view
from tiewise.readers.vocabulary.round_cells import is_a_round
from tiewise.readers.vocabulary.values import bye_points, rating_in, whole_in
from tiewise.wording import Message

# The menu stands within so many rows of the page's top.
_MENU_ROWS = 150
# The cells of a not-paired list.
_ABSENCES = ("*", "bye", "0F")
# `w 1`, `s ½`, `- 1K`: a colour, the points, and a K for a forfeit.
_CARD_RESULT = re.compile(r"(?:[wsb-] )?(?P<points>[01½]|0[.,]5|[+-])?(?P<forfeit>[KF])?")
_REQUESTED_BYES = {Fraction(1): Outcome.FULL_BYE, HALF: Outcome.HALF_BYE, Fraction(0): Outcome.ZERO_BYE}


class PageKind(Enum):
    """What a page without a crosstable shows.

    The values are the catalogue's keys. The more telling kinds come first.
    """

    PAIRINGS = "error.page_pairings"
    CARD = "error.page_card"
    NOT_PAIRED = "error.page_not_paired"
    NO_OPPONENTS = "error.page_no_opponents"
    TEAM_PLAYERS = "error.page_team_players"
    RANKING = "error.page_ranking"
    START_LIST = "error.page_start_list"
    UNKNOWN = "error.page_unknown"


def no_games_error(blocks: Sequence[Block], sheets: Sequence[Sheet]) -> NoGamesError:
    """The refusal of a file without games, after the most telling of its tables."""
    block = _most_telling(blocks)
    if block is None:
        program = next((sheet.program for sheet in sheets if sheet.program), NO_PROGRAM)
        return NoGamesError(Message(PageKind.UNKNOWN.value, advice=Message(program.advice)))
    is_of_teams, page = _is_of_a_team_event(block.sheet) or lists_teams(block), page_kind_of(block)
    # Where a team event has its matches depends on its system, which such a page does not show.
    event_id = None if is_of_teams else Captions(block).event_id
    advice = block.program.where_to_get_games(is_of_teams=is_of_teams, event_id=event_id)
    if is_of_teams and page in (PageKind.PAIRINGS, PageKind.START_LIST):
        # Such a page is no companion either.
        return NoGamesError(Message("error.page_of_teams", advice=advice))
    if page is PageKind.CARD and (card := card_in(block)):
        return CardError(Message(page.value, advice=advice), card)
    return NoGamesError(Message(page.value, advice=advice))


def _most_telling(blocks: Sequence[Block]) -> Block | None:
    """The table that says most of what kind of page a file is."""
    order = list(PageKind)
    return min(blocks, key=lambda each: order.index(page_kind_of(each)), default=None)


def lists_teams(block: Block) -> bool:
    return Role.TEAM in block.roles and Role.NAME not in block.roles


def page_kind_of(block: Block) -> PageKind:
    roles = set(block.roles)
    rounds = numbered_columns(block.headings)
    cells = {row.cell(column) for row in block.rows for column in rounds} - {""}
    if block.header and block.lists_games:
        return PageKind.PAIRINGS
    if Role.RESULT in roles and Role.ROUND_NUMBER in roles:
        return PageKind.CARD
    if Role.ROUND in roles and cells and cells.issubset(_ABSENCES):
        return PageKind.NOT_PAIRED
    if _is_of_a_team_event(block.sheet) and Role.NAME in roles:
        return PageKind.TEAM_PLAYERS
    if cells and all(map(is_a_round, cells)):
        return PageKind.NO_OPPONENTS
    if cells:
        return PageKind.UNKNOWN
    if roles & {Role.POINTS, Role.TIEBREAK} and not rounds:
        return PageKind.RANKING
    return PageKind.START_LIST if roles & {Role.NAME, Role.TEAM} else PageKind.UNKNOWN


def _is_of_a_team_event(sheet: Sheet) -> bool:
    return any(names_a_team_view(row.text) for row in sheet.rows[:_MENU_ROWS])


def card_in(block: Block) -> PlayerCard | None:
    """The player's card. None if a row is not understood, or the card lacks the opponents' scores."""
    columns = {role: column for column, role in reversed(list(enumerate(block.roles))) if role}
    if not {Role.ROUND_NUMBER, Role.NAME, Role.POINTS, Role.RESULT} <= columns.keys():
        return None
    by_round: dict[int, CardRound] = {}
    for row in block.rows:
        if round_number := whole_in(row.cell(columns[Role.ROUND_NUMBER])):
            limits.ROUNDS.check(round_number)
            found = _card_round(row, columns)
            if found is None or by_round.setdefault(round_number, found) is not found:
                return None
    absent = CardRound(ABSENT.outcome, None)
    rounds = [by_round.get(number, absent) for number in range(1, max(by_round, default=0) + 1)]
    finished = max((at for at, each in enumerate(rounds, 1) if each.outcome), default=0)
    if not finished or not all(each.outcome for each in rounds[:finished]):
        return None
    captions = Captions(block)
    facts = {role_of(row.cells[0]): row.cell(1) for row in reversed(captions.earlier) if len(row.cells) == 2}
    return PlayerCard(
        rounds[:finished],
        is_from_a_page=True,
        name=facts.get(Role.NAME, ""),
        points=score_of(facts.get(Role.POINTS, "")),
        start_date=captions.start_date([]),
        updated=captions.updated,
        open_rounds=len(rounds) - finished,
    )


def _card_round(row: SheetRow, columns: dict[Role, int]) -> CardRound | None:
    name, text = row.cell(columns[Role.NAME]), row.cell(columns[Role.RESULT])
    result = _CARD_RESULT.fullmatch(text if len(text) > 1 or text not in "wsb" else "")
    if result is None:
        return None
    written = result["points"] or ""
    points = {"+": Fraction(1), "-": Fraction(0)}.get(written, score_of(written))
    if (usual := bye_points(name)) is not None:
        worth = score_of(usual) if points is None else points
        is_allocated = usual == "1" and worth == 1
        return CardRound(Outcome.PAIRING_BYE if is_allocated else _REQUESTED_BYES[worth or Fraction(0)], None)
    score = score_of(row.cell(columns[Role.POINTS]))
    if score is None:
        return None
    outcome = None if points is None else GAME_BY_SCORE[points]
    if outcome and (result["forfeit"] or written in ("+", "-")):
        outcome = Outcome.FORFEIT_WIN if points else Outcome.FORFEIT_LOSS
    rating = rating_in(row.cell(columns.get(Role.RATING))) or None
    return CardRound(outcome, score, opponent_name=name, opponent_rating=rating)
