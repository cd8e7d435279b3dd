"""What a page without games is, and which page to get instead."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import Enum

from tiewise.model.errors import NoGamesError
from tiewise.model.player_card import CardError
from tiewise.readers.sheets.rows import Sheet
from tiewise.readers.tables.blocks import Block
from tiewise.readers.tables.player_page import card_in
from tiewise.readers.vocabulary.headings import Role, column_number
from tiewise.readers.vocabulary.notations import is_a_round
from tiewise.readers.vocabulary.programs import TYPED
from tiewise.wording import Message

# The menu of a Chess-Results team event.
_TEAM_EVENT = re.compile(
    r"team-starting rank|team pairings|team-composition|teamauslosung|пары команд", re.IGNORECASE
)
_ABSENCES = ("*", "bye", "0F")


class Page(Enum):
    """The values are the catalogue's keys. The more telling kinds come first."""

    PAIRINGS = "error.page_pairings"
    CARD = "error.page_card"
    NOT_PAIRED = "error.page_not_paired"
    NO_OPPONENTS = "error.page_no_opponents"
    TEAM_PLAYERS = "error.page_team_players"
    RANKING = "error.page_ranking"
    START_LIST = "error.page_start_list"
    UNKNOWN = "error.page_unknown"


def page_of(block: Block) -> Page:
    roles = set(block.roles)
    rounds = [column for column, heading in enumerate(block.headings) if column_number(heading)]
    cells = {row.cell(column) for row in block.rows for column in rounds} - {""}
    if block.header and block.lists_games:
        return Page.PAIRINGS
    if Role.RESULT in roles and Role.ROUND_NUMBER in roles:
        return Page.CARD
    if Role.ROUND in roles and cells and cells.issubset(_ABSENCES):
        return Page.NOT_PAIRED
    if _is_of_a_team_event(block.sheet) and Role.NAME in roles:
        return Page.TEAM_PLAYERS
    if cells and all(map(is_a_round, cells)):
        return Page.NO_OPPONENTS
    if cells:
        return Page.UNKNOWN
    if roles & {Role.POINTS, Role.TIEBREAK} and not rounds:
        return Page.RANKING
    return Page.START_LIST if roles & {Role.NAME, Role.TEAM} else Page.UNKNOWN


def no_games_in(blocks: Sequence[Block], sheets: Sequence[Sheet]) -> NoGamesError:
    order = list(Page)
    block = min(blocks, key=lambda each: order.index(page_of(each)), default=None)
    if block is None:
        program = next((sheet.program for sheet in sheets if sheet.program), TYPED)
        return NoGamesError(Message(Page.UNKNOWN.value, advice=Message(program.advice)))
    is_of_teams = _is_of_a_team_event(block.sheet) or (
        Role.TEAM in block.roles and Role.NAME not in block.roles
    )
    page = page_of(block)
    advice = Message(block.program.team_advice if is_of_teams else block.program.advice)
    if is_of_teams and page in (Page.PAIRINGS, Page.START_LIST):
        # Such a page is no companion either.
        return NoGamesError(Message("error.page_of_teams", advice=advice))
    if page is Page.CARD and (card := card_in(block)):
        return CardError(Message(page.value, advice=advice), card)
    return NoGamesError(Message(page.value, advice=advice))


def _is_of_a_team_event(sheet: Sheet) -> bool:
    return any(_TEAM_EVENT.search(row.text) for row in sheet.rows[:150])
