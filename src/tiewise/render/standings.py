"""The table, and the statement of what it was computed with."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction

from tiewise.analysis.standings import Move, Standing, Standings, places
from tiewise.model.results import Outcome
from tiewise.model.tournament import Game, Tournament
from tiewise.render.document import Block, Cell, Column, Items, Paragraph, Row, Table, Text, cells
from tiewise.rules.registry import definition
from tiewise.rules.tiebreak import UNIDENTIFIED, TieBreak
from tiewise.wording import Message


def standings_document(standings: Standings) -> list[Block]:
    return [
        Paragraph(heading(standings), "lead"),
        Items(settings_lines(standings)),
        standings_table(standings, standings.rows),
        Paragraph(Message("standings.mark"), "note"),
        Items(standings.notices, "note"),
    ]


def heading(standings: Standings) -> Message:
    state = state_of(standings)
    name = standings.tournament.name
    return Message("standings.named", name=name, state=state) if name else state


def state_of(standings: Standings) -> Message:
    key = "standings.provisional" if standings.provisional else "standings.final"
    return Message(
        key if standings.tournament.provenance.rounds_known else f"{key}_games", round=standings.round
    )


def settings_lines(standings: Standings) -> list[Message]:
    origins, field = standings.settings.origins, standings.field
    named = [Message("settings.entry", tiebreak=t, code=short_code(t)) for t in standings.columns.values()]
    lines = [
        Message("settings.list", tiebreaks=named or Message("settings.no_list"), origin=origins["tiebreaks"]),
        Message("settings.rules", rules=field.rules, origin=origins["rules"]),
        Message("settings.system", system=Message(f"system.{standings.system}"), origin=origins["system"]),
    ]
    if teams := standings.tournament.teams:
        scoring = teams.match_scoring
        primary = Message(f"name.on_{teams.primary}")
        lines.append(
            Message("settings.teams", primary=primary, win=scoring.win, draw=scoring.draw, loss=scoring.loss)
        )
    scale = field.on("GP" if teams else None).scale
    board = [
        Fraction(scale.board[outcome], scale.unit) for outcome in (Outcome.WIN, Outcome.DRAW, Outcome.LOSS)
    ]
    if board != [1, Fraction(1, 2), 0]:
        lines.append(Message("settings.scoring", win=board[0], draw=board[1], loss=board[2]))
    if field.event.unrated:
        lines.append(Message("settings.unrated", rating=field.event.unrated, origin=origins["unrated"]))
    return lines


def short_code(tiebreak: TieBreak) -> str:
    return tiebreak.code.removeprefix(UNIDENTIFIED)


def points_title(standings: Standings) -> Message:
    return Message(f"column.{standings.field.score}" if standings.field.score else "column.points")


def name_title(standings: Standings) -> Message:
    return Message("column.team" if standings.field.score else "column.name")


def shown_value(tiebreak: TieBreak, value: Fraction | None) -> Text:
    """A group tie-break that separated nobody shows a dash, as 0 would read as a score."""
    return None if definition(tiebreak).order and not value else value


def value_cells(standings: Standings, row: Standing) -> list[Cell]:
    return [
        Cell(shown_value(t, row.values[key]), row.decided_by == key) for key, t in standings.columns.items()
    ]


def standings_table(standings: Standings, rows: Sequence[Standing], own: int | None = None) -> Table:
    by_number = standings.tournament.by_number
    rated = any(participant.rating for participant in by_number.values())
    off_board = any(row.decided_by in ("PLAYOFF", "LOTS") for row in rows)
    columns = [
        Column(Message("column.place")),
        Column(Message("column.number")),
        Column(name_title(standings), "name"),
    ]
    columns += [Column(Message("column.rating"), "extra")] * rated
    columns += [Column(points_title(standings)), *(Column(short_code(t)) for t in standings.columns.values())]
    columns += [Column(Message("column.decided"), "text")] * off_board
    lines = []
    for row in rows:
        line = cells(
            places(row), row.number, Cell(row.name or by_number[row.number].label, player=row.number)
        )
        line += [Cell(by_number[row.number].rating)] * rated
        line += [Cell(row.points), *value_cells(standings, row)]
        line += [
            Cell(Message(f"name.{row.decided_by}") if row.decided_by in ("PLAYOFF", "LOTS") else "")
        ] * off_board
        lines.append(Row(line, own=row.number == own))
    return Table(columns, lines)


def moves_table(standings: Standings, moves: Iterable[Move], before: Message, after: Message) -> Table:
    by_number = standings.tournament.by_number
    return Table(
        [
            Column(name_title(standings), "name"),
            Column(points_title(standings)),
            Column(before),
            Column(after),
        ],
        [
            Row(cells(Cell(by_number[number], player=number), now.points, places(was), places(now)))
            for number, was, now in moves
        ],
    )


def game_name(tournament: Tournament, game: Game) -> Message:
    white, black = tournament.by_number[game.white], tournament.by_number[game.black]
    if tournament.provenance.rounds_known and game.white_index + 1 < tournament.paired_rounds:
        return Message("game.in_round", white=white, black=black, round=game.white_index + 1)
    return Message("game.pair", white=white, black=black)
