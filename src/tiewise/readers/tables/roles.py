"""Tells what each column beside the games holds: by its heading if that is understood, or by its cells."""

from __future__ import annotations

from collections.abc import Sequence

from tiewise.model.notices import NoticeKind, info
from tiewise.model.results import Scoring
from tiewise.readers.sheets.sheet import SheetRow
from tiewise.readers.tables.table import ParticipantTable, mostly
from tiewise.readers.vocabulary.headings import Role
from tiewise.readers.vocabulary.notations import grid_cells, round_cell
from tiewise.readers.vocabulary.programs import notations_of
from tiewise.readers.vocabulary.values import TITLES, has_a_word, is_federation, place_in, value_in, whole_in

# Enough rows to add up the games, and to tell matches from games.
_SAMPLE_ROWS = 50
USUAL_RATINGS = range(400, 3501)
_YEARS_OF_BIRTH = range(1920, 2041)


def roles_by_heading(table: ParticipantTable) -> dict[int, Role]:
    """By column, the role of each that has a known heading and no games."""
    roles = {column: table.program.role(heading) for column, heading in enumerate(table.headings)}
    return {column: role for column, role in roles.items() if role and column not in table.game_columns}


def add_roles_by_content(table: ParticipantTable) -> None:
    """Give roles to the columns before the games whose headings are lacking or not understood."""
    _tell_classes_from_ranks(table)
    first_game = min(table.game_columns, default=len(table.headings))
    unknown = [
        column
        for column in table.other_columns
        if column < first_game and column not in table.roles and not table.is_headed_as_a_tiebreak(column)
    ]
    if table.first_column_of(Role.NAME) is None:
        after = [at for at in table.other_columns if at > first_game and at not in table.roles]
        _find_names(table, [*unknown, *after])
    name = table.first_column_of(Role.NAME, Role.TEAM)
    for column in unknown:
        if column not in table.roles:
            role = _role_of_cells(table, column, is_before_name=name is None or column < name)
            if role and table.first_column_of(role) is None:
                table.roles[column] = role
    if name is not None and table.game_columns and not (table.is_grid or table.columns_of(Role.POINTS)):
        sums = [column for column in unknown if column > name and _adds_up_the_games(table, column)]
        table.roles |= dict.fromkeys(sums[:1], Role.POINTS)
    if table.first_column_of(Role.NAME) is not None:
        # Beside a player's name, a team is their club.
        table.roles |= dict.fromkeys(table.columns_of(Role.TEAM), Role.DETAIL)


def _adds_up_the_games(table: ParticipantTable, column: int) -> bool:
    """Whether a column has the sums of most rows' games. A round that shows no points may bring a win's."""
    notation, rows = notations_of(table.program)[0], table.rows[:_SAMPLE_ROWS]
    worths = Scoring().table()

    def is_the_sum(row: SheetRow) -> bool:
        cells = [round_cell(row.cell(at), notation) for at in table.game_columns]
        points = [worths.get(cell.outcome, 0) if cell.outcome else cell.score or 0 for cell in cells if cell]
        value = value_in(row.cell(column))
        return value is not None and 0 <= value - sum(points) <= cells.count(None)

    # With only two different values it could as well be a class or a group.
    return len(set(table.column(column))) > 2 and 4 * sum(map(is_the_sum, rows)) > 3 * len(rows)


def _tell_classes_from_ranks(table: ParticipantTable) -> None:
    """Take the role from a column headed Rank that holds players' classes, such as `1 юн`."""
    for column in table.columns_of(Role.RANK):
        cells = [cell for cell in table.column(column) if cell]
        if mostly(cells, has_a_word) and not mostly(cells, place_in):
            table.roles[column] = Role.DETAIL


def _find_names(table: ParticipantTable, unknown: Sequence[int]) -> None:
    """Choose the column of names, where no heading says Name.

    A column headed Team has the participants, unless there are other names and it is a club's.
    """
    team = table.first_column_of(Role.TEAM)
    # With no other names, those under Club or School are the participants'.
    candidates = [*unknown, *(table.columns_of(Role.DETAIL) if team is None else ())]
    guess = next((column for column in candidates if could_be_names(table.column(column))), None)
    if team is not None:
        teams = [cell for cell in table.column(team) if cell]
        are_clubs = (
            len(set(teams)) < len(teams)
            or (guess is not None and guess < team)
            or not _may_have_matches(table)
        )
        if guess is None or not are_clubs:
            return
    if guess is not None:
        table.roles[guess] = Role.NAME
        if heading := table.heading(guess):
            table.notices.append(info(NoticeKind.READING, "notice.names_guessed", heading=heading))


def _may_have_matches(table: ParticipantTable) -> bool:
    """Whether a cell is worth more than a game can be, or there are no games to tell by."""
    texts = set(table.game_texts(_SAMPLE_ROWS))
    if table.is_grid:
        cells = [cell for text in texts for cell in grid_cells(text, 1) or ()]
    else:
        cells = [cell for text in texts if (cell := round_cell(text, notations_of(table.program)[0]))]
    return not table.game_columns or any((cell.score or 0) > 1 for cell in cells)


def could_be_names(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    most_differ = len(set(filled)) > len(cells) / 2
    return most_differ and mostly(cells, has_a_word) and not mostly(cells, TITLES.__contains__)


def _role_of_cells(table: ParticipantTable, column: int, *, is_before_name: bool) -> Role | None:
    """What a column's cells look like: titles, a count of the rows, ratings or federations."""
    cells = table.column(column)
    if mostly(cells, TITLES.__contains__):
        return Role.TITLE
    if mostly(cells, lambda cell: whole_in(cell) is not None):
        if is_before_name:
            is_counted = table.first_column_of(Role.RANK, Role.NUMBER) is not None
            return None if is_counted and column else Role.POSITION
        are_ratings = mostly(cells, lambda cell: cell == "0" or whole_in(cell) in USUAL_RATINGS)
        # Under a heading of their own, 2014 and 2016 are as likely years.
        could_be_years = table.heading(column) and all(
            whole_in(cell) in _YEARS_OF_BIRTH for cell in cells if cell
        )
        return Role.RATING if are_ratings and not could_be_years else None
    return Role.FEDERATION if not is_before_name and mostly(cells, is_federation) else None
