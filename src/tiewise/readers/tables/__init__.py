"""Reads the tournaments in sheets of cells: crosstables, or else lists of games, or else rankings.

Each row, column and cell of a table is read, or reported as ignored, or has the table refused. What is
ignored and could bear on the places gets a notice of the kind `UNREAD`, and an audit is then not complete.
A crosstable says everything twice and then adds it up, so it can confirm the way in which it was read.

The tables of a file are found first:

1. `learning` works out a notation that no program describes, and writes its games again in the usual one.
2. `blocks` cuts each sheet into tables and the lines between them.
3. `structure` has `alignment` put each cell under its heading, and `game_parts` give each game one cell. It
   then finds the games' columns and the participants' rows, and `roles` tells what the other columns hold.
   The result is a `table.ParticipantTable`.
4. `captions` reads the lines around the table: the event's name, its dates and the legend.

Only the table that is chosen is then read:

5. `participants` reads the names, the ratings and whatever else is said of each person or team.
6. `crosstable` tries each numbering of the opponents and each notation, until both sides of every game
   agree. In each try `cells` parses the text, or `grids` that of a grid, and `games` makes every
   participant's rounds of it.
7. `unplayed_words` has the totals say what a word such as `nomem` brings. What stays open is asked about,
   and `meanings` has the questions and the answers.
8. `published` finds the printed points, places and tie-breaks, and `scores` checks the points by the games.
9. `tournament` puts it all together.

Where a file has no crosstable with results, `game_lists` looks for a list of games, and makes of it the
cells that `games` reads. If there is none either, `ranking` reads a table of places and points, which
`spaced_ranking` first cuts into cells if it has only spaces, and whose places `ranking_places` settles.
Failing that, `other_pages` says what the page is and which one to get instead. Afterwards
`readers.joining` has `companions` add a start list, the pairings, the not-paired list or a player's card.

What a crosstable's headings and cells mean is in `tiewise.readers.vocabulary`. The words of a list's results
are in `game_lists.rows`, and those of a player's card and the not-paired list in `other_pages`.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from tiewise.model import limits
from tiewise.model.errors import TiewiseError
from tiewise.model.notices import Notice, NoticeKind, caution
from tiewise.model.tournament import Tournament
from tiewise.readers.choice import FoundTournament
from tiewise.readers.sheets.sheet import Sheet, SheetRow
from tiewise.readers.tables.blocks import Block, blocks_of
from tiewise.readers.tables.captions import Captions, SharedWithOthers
from tiewise.readers.tables.crosstable import read_crosstable
from tiewise.readers.tables.learning import with_learnt_notations
from tiewise.readers.tables.other_pages import PageKind, no_games_error, page_kind_of
from tiewise.readers.tables.participants import ParticipantList
from tiewise.readers.tables.published import values_in
from tiewise.readers.tables.ranking import FoundRanking, rankings_in, read_ranking
from tiewise.readers.tables.structure import crosstable_in, table_without_games
from tiewise.readers.tables.table import ParticipantTable, mostly
from tiewise.readers.text import name_words


class _Crosstable(NamedTuple):
    """A block that is a crosstable. If its structure is faulty, the refusal waits until it is chosen."""

    block: Block
    table: ParticipantTable | TiewiseError

    @property
    def is_blank(self) -> bool:
        return isinstance(self.table, ParticipantTable) and not self.table.has_results

    @property
    def other_rows(self) -> list[SheetRow]:
        return self.table.other_rows if isinstance(self.table, ParticipantTable) else []

    def read(self, captions: Captions, rankings: Sequence[Block], is_strict: bool) -> Tournament:
        if isinstance(self.table, TiewiseError):
            raise self.table
        tournament = read_crosstable(self.table, captions, is_strict=is_strict)
        return tournament.with_notices(*_unread_ranking_notices(tournament, rankings))


def tournaments_in_sheets(sheets: Sequence[Sheet], *, is_strict: bool) -> list[FoundTournament]:
    """Find the tournaments, without reading them. Those on visible sheets come first, and blank forms last.

    With `is_strict`, a table is refused if most of its totals disagree with its games, and a list if a line
    that looks like a game is not read. An upload that was accepted before is read without it.
    """
    blocks = [block for sheet in sheets for block in blocks_of(with_learnt_notations(sheet))]
    blocks.sort(key=lambda block: block.sheet.is_hidden)
    crosstables = [each for each in map(_as_crosstable, blocks) if each]
    limits.TABLES.check(len(crosstables))
    if all(each.is_blank for each in crosstables):
        from tiewise.readers.tables.game_lists import tournaments_in_lists

        if not crosstables and (ranked := _rankings_beside_one_round(blocks)):
            return ranked
        if listed := tournaments_in_lists(blocks, is_strict=is_strict):
            return listed
    if not crosstables:
        return _found_rankings(blocks, sheets)
    crosstables.sort(key=lambda each: (each.block.sheet.is_hidden, each.is_blank))
    with_games = {each.block for each in crosstables}
    rankings = [
        block for block in blocks if block not in with_games and page_kind_of(block) is PageKind.RANKING
    ]
    found = []
    for each in crosstables:
        captions = _captions(each.block, each.other_rows, with_games)
        read = partial(each.read, captions, rankings, is_strict)
        found.append(FoundTournament(captions.label, read))
    return found


def has_a_crosstable(blocks: Sequence[Block]) -> bool:
    """Whether one of the tables has everybody's games."""
    return any(each and not each.is_blank for each in map(_as_crosstable, blocks))


def _found_rankings(blocks: Sequence[Block], sheets: Sequence[Sheet]) -> list[FoundTournament]:
    """Find the rankings of a file that has no games, or else refuse it for what it is."""
    is_a_card = any(page_kind_of(block) is PageKind.CARD for block in blocks)
    rankings = [] if is_a_card else [each for block in blocks for each in rankings_in(block)]
    if not rankings:
        raise no_games_error(blocks, sheets)
    return _as_found(rankings)


def _rankings_beside_one_round(blocks: Sequence[Block]) -> list[FoundTournament]:
    """The ranking of a page that has one round's games, and the standings after several."""
    from tiewise.readers.tables.game_lists import single_round_in

    with_points = [block for block in blocks if page_kind_of(block) is PageKind.RANKING]
    games = single_round_in(blocks) if with_points else []
    rankings = [each for block in with_points for each in rankings_in(block)] if games else []
    if not rankings:
        return []
    # After one round there are no more different totals than results, and none is above a win's.
    scores = [side.score or 0 for game in games for side in game.result or ()]
    points = values_in(rankings[0].table, rankings[0].points_column, range(len(rankings[0].table.rows)))
    if len(set(points.values())) <= len({0, *scores}) and max(points.values()) <= max(3, *scores, 0):
        return []
    for each in rankings:
        each.table.notices.append(caution(NoticeKind.UNREAD, "notice.one_rounds_games", count=len(games)))
    return _as_found(rankings)


def _as_found(rankings: Sequence[FoundRanking]) -> list[FoundTournament]:
    found = []
    for each in rankings:
        captions = _captions(each.block, each.table.other_rows, [other.block for other in rankings])
        found.append(FoundTournament(captions.label, partial(read_ranking, each, captions)))
    return found


def _captions(block: Block, other_rows: Sequence[SheetRow], tournaments: Collection[Block]) -> Captions:
    on_its_sheet = sum(other.sheet is block.sheet for other in tournaments)
    return Captions(block, other_rows, shares=SharedWithOthers.of(on_its_sheet, len(tournaments)))


def _unread_ranking_notices(tournament: Tournament, rankings: Sequence[Block]) -> list[Notice]:
    """The notice that the file has tie-breaks of these participants in a ranking, which is not read."""
    if not rankings:
        return []
    names = {name_words(participant.name) for participant in tournament.participants}
    for block in rankings:
        table = table_without_games(block)
        has_tiebreaks = any(map(table.is_headed_as_a_tiebreak, table.other_columns))
        listed = ParticipantList(table).participants if has_tiebreaks else []
        if mostly([person.name for person in listed], lambda name: name_words(name) in names):
            return [caution(NoticeKind.UNREAD, "notice.unread_ranking", line=block.rows[0].line)]
    return []


def _as_crosstable(block: Block) -> _Crosstable | None:
    try:
        table = crosstable_in(block)
    except TiewiseError as error:
        return _Crosstable(block, error)
    return _Crosstable(block, table) if table else None
