"""Reads a tournament from a list of games, with the ranking that may stand beside it.

1. `rows` finds the columns of each list, and reads a round, two names and a result from each row.
2. `grouping` tells apart the events of a file that has several, and finds rounds that are not numbered.
3. `checks` refuses what may be a game and was not read as one, and gives notice of what is odd.
4. The participants are those of a ranking or a start list that has every name, or else those of the games.
5. The games are entered into the cells of a crosstable, which the parent package's `games` and
   `tournament` read as they do any other.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from tiewise.model import limits
from tiewise.model.errors import UnknownCell, at_line, refusal, refuse_if_any
from tiewise.model.notices import Notice, NoticeKind, caution, info
from tiewise.model.results import Outcome
from tiewise.model.tournament import Tournament
from tiewise.readers.choice import FoundTournament
from tiewise.readers.sheets.sheet import SheetRow
from tiewise.readers.tables.blocks import Block
from tiewise.readers.tables.captions import Captions, SharedWithOthers
from tiewise.readers.tables.cells import WrittenCell
from tiewise.readers.tables.game_lists.checks import (
    blocks_of_list,
    list_notices,
    lost_games,
    unread_game,
    unread_game_problems,
)
from tiewise.readers.tables.game_lists.grouping import (
    in_evident_rounds,
    separate_events,
    with_a_round_for_each_game,
)
from tiewise.readers.tables.game_lists.rows import ListedGame, ListedPlayer, list_columns, listed_games
from tiewise.readers.tables.games import OTHER_WIN_POINTS, TableGames, has_match_scores, unread_cell_problem
from tiewise.readers.tables.meanings import MOST_QUESTIONS, OF_A_LISTED_GAME, question_about
from tiewise.readers.tables.other_pages import PageKind, page_kind_of
from tiewise.readers.tables.participants import ParticipantList
from tiewise.readers.tables.structure import table_without_games
from tiewise.readers.tables.table import ParticipantTable
from tiewise.readers.tables.tournament import Numbering, tournament_of
from tiewise.readers.text import name_key
from tiewise.readers.vocabulary.headings import Role
from tiewise.readers.vocabulary.notations import RoundCell
from tiewise.readers.vocabulary.values import has_a_word
from tiewise.wording import Message

# The round of a participant who is in none of its games.
_MISSED = WrittenCell("", RoundCell(score=Fraction(0)))

# The position of each name's row, by the name's key.
_Positions = Mapping[str, int]


class _FirstMention(NamedTuple):
    """A player as their first game names them, and the line of that game."""

    player: ListedPlayer
    line: int


def tournaments_in_lists(blocks: Sequence[Block], *, is_strict: bool) -> list[FoundTournament]:
    """Find the tournaments whose games the blocks list, without reading them."""
    lists = [block for block in blocks if block.lists_games]
    if not all(block.program.lists_all_games for block in lists) and not _has_every_round(lists):
        lists = [block for block in lists if block.program.lists_all_games]
    rankings = [block for block in blocks if page_kind_of(block) in (PageKind.RANKING, PageKind.START_LIST)]
    rankings.sort(key=lambda block: page_kind_of(block) is PageKind.START_LIST)
    return _tournaments(blocks, lists, rankings, is_strict)


def _has_every_round(lists: Sequence[Block]) -> bool:
    """Whether pages of pairings have several rounds from the first on, and so are not one round's page."""
    rounds = {game.round for block in lists for game in listed_games(block)}
    return len(rounds) > 1 and rounds == set(range(1, len(rounds) + 1))


def tournaments_in_pairings(blocks: Sequence[Block]) -> list[FoundTournament]:
    """The same for pages of pairings that may be only a part of their event, as its ranking will show."""
    lists = [block for block in blocks if block.lists_games]
    return _tournaments(blocks, lists, rankings=[], is_strict=False)


def _tournaments(
    blocks: Sequence[Block], lists: Sequence[Block], rankings: Sequence[Block], is_strict: bool
) -> list[FoundTournament]:
    events = separate_events([game for block in lists for game in listed_games(block)])
    found = []
    for games in events:
        first = games[0]
        on_its_sheet = sum(other[0].block.sheet is first.block.sheet for other in events)
        own_name = (first.section or first.title) if len(events) > 1 else ""
        # Where a ranking stands above the games, the title and the date stand above the ranking.
        opening = next(block for block in blocks if block.sheet is first.block.sheet)
        captions = Captions(
            opening if on_its_sheet == 1 else first.block,
            shares=SharedWithOthers.of(on_its_sheet, len(events)),
            own_name=own_name,
        )
        found.append(FoundTournament(captions.label, partial(_read, games, rankings, captions, is_strict)))
    return found


def _read(
    games: Sequence[ListedGame], rankings: Sequence[Block], captions: Captions, is_strict: bool
) -> Tournament:
    mentions = _first_mentions(games)
    limits.PARTICIPANTS.check(len(mentions))
    refuse_if_any(list(unread_game_problems(games)), Message("advice.game_list"))
    if is_strict:
        refuse_if_any(list(map(unread_game, lost_games(games))), Message("advice.game_list"))
    _ask_about_results(games)
    participant_list, positions = _participants(games, mentions, rankings)
    in_rounds = in_evident_rounds(games, len(mentions))
    games = in_rounds or with_a_round_for_each_game(games)
    rounds_known = all(game.round for game in games)
    rows = _as_crosstable_rows(games, positions, rounds_known)
    is_team_event = _is_of_teams(games[0].block, rows)
    read = TableGames(
        participant_list.participants, rows, rounds_known=rounds_known, is_team_event=is_team_event
    )
    refuse_if_any(read.problems, Message("advice.cells"))
    read.notices += list_notices(games)
    if in_rounds:
        read.notices.append(info(NoticeKind.READING, "notice.rounds_by_order"))
    if missed := sum(written is _MISSED for row in rows for written in row):
        read.notices.append(caution(NoticeKind.READING, "notice.list_missed", count=missed))
    numbering = Numbering(list(range(1, len(rows) + 1)), None)
    return tournament_of(participant_list, read, numbering, captions, is_strict=is_strict)


def _ask_about_results(games: Sequence[ListedGame]) -> None:
    """Ask once about each word that stands for a result, if there are only a few."""
    words = dict.fromkeys(game.result_text for game in games if game.result is None)
    if 0 < len(words) <= MOST_QUESTIONS and all(map(has_a_word, words)):
        raise question_about([UnknownCell(word, word, OF_A_LISTED_GAME) for word in words])


def single_round_in(blocks: Sequence[Block]) -> list[ListedGame]:
    """The games of a file that lists those of just one round, in which nobody plays twice."""
    games = [game for block in blocks if block.lists_games for game in listed_games(block)]
    names = [player.key for game in games for player in game.players]
    return games if len(set(names)) == len(names) else []


def _first_mentions(games: Sequence[ListedGame]) -> dict[str, _FirstMention]:
    """Everybody named, by the name's key."""
    mentions: dict[str, _FirstMention] = {}
    for game in games:
        for player in game.players:
            if (key := player.key) not in mentions:
                mentions[key] = _FirstMention(player, game.row.line)
    return mentions


def _is_of_teams(block: Block, rows: Sequence[Sequence[WrittenCell]]) -> bool:
    if Role.WHITE not in block.roles:
        return (Role.TEAM in block.roles and Role.NAME not in block.roles) or has_match_scores(rows)
    # Under White and Black, `2:0` and `1:1` are a game's points on another scale.
    scores = {
        (cell.score, cell.conceded) for row in rows for _, cell in row if cell and cell.conceded is not None
    }
    are_games = any(scores <= {(win, 0), (0, win), (1, 1)} for win in OTHER_WIN_POINTS)
    # Or they are the totals of a double Swiss.
    are_totals = all((own or 0) + (theirs or 0) in (0, 2) for own, theirs in scores)
    return has_match_scores(rows) and not (are_games or (scores and are_totals))


def _participants(
    games: Sequence[ListedGame], mentions: Mapping[str, _FirstMention], rankings: Sequence[Block]
) -> tuple[ParticipantList, _Positions]:
    """Those of a ranking or a start list that has every name, or else the names as the games bring them."""
    unused = [
        block.headings[column]
        for block in blocks_of_list(games)
        for column in list_columns(block).unused
        if any(block.headings[column : column + 1])
    ]
    for ranking in rankings:
        participant_list = ParticipantList(replace(table_without_games(ranking), unused_headings=unused))
        if positions := _positions_in(participant_list, list(mentions)):
            return participant_list, positions
    table = ParticipantTable(
        sheet=games[0].block.sheet,
        program=games[0].block.program,
        headings=["Name", "Rtg"],
        rows=[SheetRow(line, [player.name, player.rating]) for player, line in mentions.values()],
        roles=dict(enumerate((Role.NAME, Role.RATING))),
        unused_headings=unused,
        notices=_unused_ranking_notices(rankings),
    )
    return ParticipantList(table), {key: position for position, key in enumerate(mentions)}


def _unused_ranking_notices(rankings: Sequence[Block]) -> list[Notice]:
    """The notice that no list of participants is used. Only a ranking has results that go unchecked."""
    if any(page_kind_of(block) is PageKind.RANKING for block in rankings):
        return [caution(NoticeKind.UNREAD, "notice.ranking_unused")]
    return [info(NoticeKind.READING, "notice.ranking_unused")] if rankings else []


def _positions_in(participant_list: ParticipantList, keys: Sequence[str]) -> _Positions | None:
    """Each name's row in a ranking, or None unless the two have just the same people.

    Programs cut names at different lengths, so one may be the beginning of the other.
    """
    ranked = {
        name_key(person.name): position for position, person in enumerate(participant_list.participants)
    }
    if len(ranked) != len(keys) or len(ranked) != len(participant_list.participants):
        return None
    listed = set(keys)
    left = {name: position for name, position in ranked.items() if name not in listed}
    positions = {}
    for key in keys:
        if key in ranked:
            near = [ranked[key]]
        else:
            near = [at for name, at in left.items() if name.startswith(key) or key.startswith(name)]
        if len(near) != 1:
            return None
        positions[key] = near[0]
    return positions if len(set(positions.values())) == len(keys) else None


def _as_crosstable_rows(
    games: Sequence[ListedGame], positions: _Positions, rounds_known: bool
) -> list[list[WrittenCell]]:
    """Each participant's games, as the cells of their row in a crosstable."""
    last = max(game.round or 0 for game in games) if rounds_known else 0
    limits.ROUNDS.check(last)
    limits.RESULTS.check(len(positions) * last)
    rows = [[_MISSED] * last for _ in positions]
    # A list of each player's games has every game twice.
    has_both_sides = Role.OPPONENT in games[0].block.roles
    problems = []
    for game in games:
        if game.result is None:
            problems.append(
                at_line(game.row.line, unread_cell_problem(game.result_text, "problem.listed_result"))
            )
        for player, cell in _cells(game, positions):
            row, written = rows[positions[player.key]], WrittenCell(game.result_text, cell)
            if not rounds_known or not game.round:
                row.append(written)
            elif row[game.round - 1] is _MISSED:
                row[game.round - 1] = written
            elif not (has_both_sides and row[game.round - 1].cell == cell):
                problem = Message("problem.pgn_twice", name=player.name, round=game.round)
                problems.append(at_line(game.row.line, problem))
    refuse_if_any(problems, Message("advice.game_list"))
    if not any(game.black and game.result and not game.result.is_open for game in games):
        raise refusal("error.list_without_results")
    return rows


def _cells(game: ListedGame, positions: _Positions) -> list[tuple[ListedPlayer, RoundCell]]:
    """The game as each of its players would have it in a crosstable."""
    if game.result is None:
        return []
    white, black = game.result
    if game.black is None:
        unscored = Fraction(white.outcome is not Outcome.FORFEIT_LOSS)
        return [(game.white, RoundCell(score=unscored if white.outcome else white.score))]
    colours = ("w", "b") if game.colours_known else ("", "")
    return [
        (game.white, white._replace(opponent=positions[game.black.key] + 1, colour=colours[0])),
        (game.black, black._replace(opponent=positions[game.white.key] + 1, colour=colours[1])),
    ]
