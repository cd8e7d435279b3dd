"""Looks for signs that a list of games was misread or mistyped.

A list has no totals and no second player to confirm it, so a line that has a result and was not read is
reported, and so is anything odd in the games.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import partial

from tiewise.model.errors import at_line
from tiewise.model.notices import Notice, NoticeKind, caution, first_of, info
from tiewise.readers.sheets.sheet import SheetRow
from tiewise.readers.tables.blocks import Block
from tiewise.readers.tables.game_lists.rows import (
    ListColumns,
    ListedGame,
    is_a_whole_result,
    list_columns,
    rows_without_games,
)
from tiewise.readers.tables.table import mostly, set_aside_notices
from tiewise.readers.text import name_words
from tiewise.readers.vocabulary.headings import round_named_in
from tiewise.readers.vocabulary.languages import WORDS
from tiewise.readers.vocabulary.values import has_a_word
from tiewise.wording import Message

_RESULT_IN_A_LINE = re.compile(
    r"(?<![\w.,:/-])(?:1 ?[-:–] ?0|0 ?[-:–] ?1|½ ?[-:–] ?½|1/2-1/2|\+/-|-/\+)(?![\w/-])"
)
# A score has one digit on a side, and the time of day has two for its minutes.
_SIDES_AND_A_SCORE = re.compile(
    rf".*[^\W\d]{{2}}.*?(?:[-–—]| {WORDS.versus} ).*[^\W\d]{{2}}.*?"
    r"(?<![\w.,:/-])(?:[0-9]?½|[0-9](?:[.,]5)?) ?[-:–] ?(?:[0-9]?½|[0-9](?:[.,]5)?)(?![\w/:-]|[.,][0-9])"
)
# Comparing every name with every other is slow, and a slip of the pen makes a name with few games.
_NAMES_COMPARED = 20
# How alike two spellings of one name are at least, by difflib's measure.
_LEAST_SIMILARITY = 0.75
# A line of a list that was not understood stands among its games, or next to them.
_LINES_BESIDE = 3
# With fewer games each, the players of any event fall into separate groups, and anybody may have lost
# them all with Black.
_TELLING_GAMES = 3
_QUOTED_CHARACTERS = 60


def unread_game_problems(games: Sequence[ListedGame]) -> Iterator[Message]:
    """A problem for whatever may be a game or a part of one, and has not been read as such."""
    for block in blocks_of_list(games):
        columns = list_columns(block)
        for column in columns.unused:
            cells = block.column(column)
            if mostly(cells, lambda cell: is_a_whole_result(cell) and bool(_RESULT_IN_A_LINE.search(cell))):
                yield Message("problem.second_results", column=column + 1)
            elif block.header and column >= len(block.headings):
                rows = (row for row in block.rows if row.cell(column) and not has_a_word(row.cell(column)))
                yield from (
                    at_line(row.line, Message("problem.extra_cell", cell=row.cell(column))) for row in rows
                )
        for row in _lines_naming_a_player(block, games):
            if _RESULT_IN_A_LINE.search(row.text):
                yield unread_game(row)
        if columns.round is not None and any(game.round for game in games):
            for game in games:
                if game.block is block and not game.round and game.row.cell(columns.round):
                    yield at_line(game.row.line, Message("problem.round", text=game.row.cell(columns.round)))


def lost_games(games: Sequence[ListedGame]) -> list[SheetRow]:
    """The lines in the list and beside it that have two sides and a score, and were not read as games."""
    return [row for block in blocks_of_list(games) for row in _lines_beside(block) if _looks_like_a_game(row)]


def unread_game(row: SheetRow) -> Message:
    return at_line(row.line, Message("problem.unread_game", text=row.text[:_QUOTED_CHARACTERS]))


def list_notices(games: Sequence[ListedGame]) -> list[Notice]:
    """The notices about what was set aside or assumed, and about what looks like a slip."""
    notices = []
    for block in blocks_of_list(games):
        columns = list_columns(block)
        others = [row for row in rows_without_games(block) if not round_named_in(row.text)]
        notices += set_aside_notices(others, partial(_could_be_a_game, columns))
        remarks = _lines_naming_a_player(block, games) or list(
            filter(_looks_like_a_game, _lines_beside(block))
        )
        if remarks:
            line, text = remarks[0].line, remarks[0].text[:_QUOTED_CHARACTERS]
            notices.append(
                caution(NoticeKind.UNREAD, "notice.list_remarks", count=len(remarks), line=line, text=text)
            )
        if columns.black < columns.white and len(columns.results) == 1:
            notices.append(caution(NoticeKind.READING, "notice.white_first"))
    rounds = {game.round or 0 for game in games}
    if 0 in rounds:
        notices.append(info(NoticeKind.READING, "notice.pgn_no_rounds"))
    elif missing := sorted(set(range(1, max(rounds))) - rounds):
        notices.append(caution(NoticeKind.UNREAD, "notice.list_lacks_rounds", rounds=first_of(missing)))
    if unscored := [game.row.line for game in games if game.black is None and not game.result_text]:
        notices.append(caution(NoticeKind.READING, "notice.list_byes", count=len(unscored), line=unscored[0]))
    if _has_separate_groups(games):
        notices.append(caution(NoticeKind.READING, "notice.separate_groups"))
    return [*notices, *_similar_names(games), *_byes_taken_for_players(games)]


def _could_be_a_game(columns: ListColumns, row: SheetRow) -> bool:
    """Whether a row that is set aside has two names, and something where the result stands."""
    names = (row.cell(columns.white), row.cell(columns.black))
    return all(map(has_a_word, names)) and any(map(row.cell, columns.results))


def blocks_of_list(games: Sequence[ListedGame]) -> list[Block]:
    return list(dict.fromkeys(game.block for game in games))


def _lines_beside(block: Block) -> list[SheetRow]:
    """The lines in the list and beside it that are no games."""
    return [
        *block.above[-_LINES_BESIDE:],
        *block.within,
        *rows_without_games(block),
        *block.below[:_LINES_BESIDE],
    ]


def _looks_like_a_game(row: SheetRow) -> bool:
    """Whether a line has two sides and then a score, whoever they are."""
    return bool(_SIDES_AND_A_SCORE.match(row.text)) and not round_named_in(row.text)


def _lines_naming_a_player(block: Block, games: Sequence[ListedGame]) -> list[SheetRow]:
    """Those of the lines beside the games that have all the words of a player's name."""
    # Each name is filed under one of its words, so that a line is compared with few names.
    by_word = defaultdict(list)
    for name in {player.name for game in games for player in game.players}:
        if has_a_word(name):
            words = name_words(name)
            by_word[max(words)].append(words)

    def names_a_player(row: SheetRow) -> bool:
        words = name_words(row.text)
        return any(name <= words for word in words for name in by_word.get(word, ()))

    return list(filter(names_a_player, _lines_beside(block)))


def _games_by_name(games: Sequence[ListedGame]) -> dict[str, list[ListedGame]]:
    by_name = defaultdict(list)
    for game in games:
        for player in game.players:
            by_name[player.key].append(game)
    return by_name


def _has_separate_groups(games: Sequence[ListedGame]) -> bool:
    """Whether the players fall into groups that never meet, and so may be of different events."""
    by_name = _games_by_name([game for game in games if game.black])
    if max(map(len, by_name.values()), default=0) < _TELLING_GAMES:
        return False
    waiting = list(by_name)[:1]
    reached = set(waiting)
    while waiting:
        new = {player.key for game in by_name[waiting.pop()] for player in game.players} - reached
        reached |= new
        waiting += new
    return len(reached) < len(by_name)


def _similar_names(games: Sequence[ListedGame]) -> Iterator[Notice]:
    """A notice of two names that may be one.

    Two spellings of one name would make two players, who never play in the same round.
    """
    spelt = {player.key: player.name for game in games for player in game.players}
    rounds = {
        key: {game.round or game.row.line for game in own} for key, own in _games_by_name(games).items()
    }
    most = max(map(len, rounds.values()))
    few = sorted((key for key in rounds if len(rounds[key]) < most), key=lambda key: len(rounds[key]))
    for key in few[:_NAMES_COMPARED]:
        others = [other for other in rounds if rounds[key].isdisjoint(rounds[other])]
        longer = [other for other in others if set(other.split()) >= set(key.split())]
        if close := longer or get_close_matches(key, others, n=1, cutoff=_LEAST_SIMILARITY):
            yield caution(NoticeKind.READING, "notice.similar_names", one=spelt[key], other=spelt[close[0]])
            return


def _byes_taken_for_players(games: Sequence[ListedGame]) -> Iterator[Notice]:
    """A notice of a name that may be an unknown word for a bye.

    Nobody has Black in every round and loses every game, except a word for a bye.
    """
    for key, own in _games_by_name(games).items():
        losses = [game.black for game in own if game.black and game.result and game.result.second.score == 0]
        is_telling = len(own) >= _TELLING_GAMES or (bool(losses) and losses[0].name.islower())
        if is_telling and len(losses) == len(own) and all(player.key == key for player in losses):
            yield caution(NoticeKind.READING, "notice.maybe_bye", name=losses[0].name)
            return
