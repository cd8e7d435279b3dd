"""The players of each board: to read, to sign, and as data."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tiewise.analysis.boards import BoardMeasure, BoardPlayer, BoardTable
from tiewise.model.notices import cautions_among
from tiewise.render.media.blocks import (
    Block,
    Cell,
    FilledColumn,
    Holds,
    Paragraph,
    Section,
    Table,
    Text,
    Tone,
    column,
    in_view_and_folded,
    table_of,
)
from tiewise.render.media.json import Data, notices_data
from tiewise.render.standings.data import settings_data
from tiewise.render.standings.document import place_text
from tiewise.render.standings.heading import state_of, titled, top_blocks
from tiewise.render.standings.paper import paper_to_sign
from tiewise.wording import Message

# So many of each board are in view. The others are folded away.
_IN_VIEW = 6
_CSV_KEYS = (
    "board",
    "place",
    "last_place",
    "name",
    "team",
    "team_name",
    "points",
    "games",
    "percentage",
    "performance",
)


def boards_document(table: BoardTable) -> list[Block]:
    title = Paragraph(titled(table.standings, _subject(table)), Tone.LEAD)
    return [title, *top_blocks(table.standings), *boards_body(table)]


def boards_body(table: BoardTable) -> list[Block]:
    """The cautions, the rules, and a section for each board. Pages show this too."""
    return [
        *(Paragraph(notice, Tone.CAUTION) for notice in cautions_among(table.notices)),
        Paragraph(_rule_lines(table)),
        *(
            Section(
                Message("boards.board", board=board), in_view_and_folded(_table(table, players), _IN_VIEW)
            )
            for board, players in table.boards.items()
        ),
    ]


def boards_printout(table: BoardTable) -> list[Block]:
    """The table to sign, of everybody who has a place."""
    placed = [(board, each) for board, players in table.boards.items() for each in players if each.place]
    boards = FilledColumn(column("column.board"), [board for board, _ in placed])
    whole = table_of([boards, *_columns(table, [each for _, each in placed])])
    return paper_to_sign(
        table.standings, _subject(table), [whole], [*_rule_lines(table), *cautions_among(table.notices)]
    )


def boards_data(table: BoardTable) -> Data:
    """The JSON. Scripts depend on these keys: add, but never rename or remove."""
    return {
        **settings_data(table.standings),
        "by": table.by,
        "minimum": table.minimum,
        "boards": [
            {"board": board, "players": [_player_data(table, each) for each in players]}
            for board, players in table.boards.items()
        ],
        "notices": notices_data(table.notices),
    }


def boards_csv_rows(table: BoardTable) -> Iterator[Sequence[Text]]:
    yield _CSV_KEYS
    for board, players in table.boards.items():
        for player in players:
            data = {"board": board, **_player_data(table, player)}
            yield [data[key] for key in _CSV_KEYS]


def boards_remarks(table: BoardTable) -> list[Message]:
    """The lines that are said beside a CSV, which has no room for them."""
    return [*_rule_lines(table), *cautions_among(table.notices)]


def _player_data(table: BoardTable, player: BoardPlayer) -> Data:
    return {**player._asdict(), "team_name": table.standings.tournament.by_number[player.team].name}


def _subject(table: BoardTable) -> Message:
    return Message("boards.title", state=state_of(table.standings))


def _rule_lines(table: BoardTable) -> list[Message]:
    lines = [Message(f"boards.by_{table.by}"), Message("boards.forfeits")]
    return [*lines, Message("boards.minimum", count=table.minimum)] if table.minimum > 1 else lines


def _table(table: BoardTable, players: Sequence[BoardPlayer]) -> Table:
    return table_of(_columns(table, players))


def _columns(table: BoardTable, players: Sequence[BoardPlayer]) -> list[FilledColumn]:
    teams = table.standings.tournament.by_number
    places = [
        place_text(each.place, each.last_place or each.place) if each.place else None for each in players
    ]
    columns = [
        FilledColumn(column("column.place"), places),
        FilledColumn(column("column.name", Holds.NAME), [each.name for each in players]),
        FilledColumn(
            column("column.team", Holds.TEXT), [Cell(teams[each.team], player=each.team) for each in players]
        ),
        FilledColumn(
            column("column.points"),
            [Message("boards.score", points=each.points, games=each.games) for each in players],
        ),
    ]
    if table.by is BoardMeasure.PERCENTAGE:
        columns.append(
            FilledColumn(column("column.percentage"), [round(each.percentage, 1) for each in players])
        )
    elif table.by is BoardMeasure.PERFORMANCE:
        columns.append(
            FilledColumn(column("column.performance", Holds.VALUE), [each.performance for each in players])
        )
    return columns
