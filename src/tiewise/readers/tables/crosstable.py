"""Reads a crosstable, by trying the ways in which it can be read until the table itself confirms one.

A table says neither what its opponents' numbers refer to nor which notation it uses. Under the right
numbering and notation both sides of every game agree. If several readings do, the printed totals choose.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from tiewise.model.errors import TiewiseError, UnknownCell, refuse_if_any
from tiewise.model.notices import NoticeKind, caution
from tiewise.model.participant import Participant
from tiewise.model.results import Scoring
from tiewise.model.tournament import Tournament
from tiewise.model.validation import outcome_in_words, problem_of
from tiewise.readers import totals
from tiewise.readers.tables.captions import Captions
from tiewise.readers.tables.cells import WrittenCell, likely_notations, written_rounds
from tiewise.readers.tables.games import MATCH_SAMPLE_ROWS, TableGames, has_match_scores
from tiewise.readers.tables.grids import written_grid
from tiewise.readers.tables.meanings import MOST_QUESTIONS, OF_A_RESULT, question_about
from tiewise.readers.tables.participants import ParticipantList
from tiewise.readers.tables.published import values_in
from tiewise.readers.tables.table import ParticipantTable
from tiewise.readers.tables.tournament import Numbering, tournament_of
from tiewise.readers.tables.unplayed_words import settle_words
from tiewise.readers.text import number
from tiewise.readers.vocabulary.headings import Role, counts_games, role_of
from tiewise.readers.vocabulary.notations import Notation, match_score
from tiewise.readers.vocabulary.programs import NO_PROGRAM
from tiewise.readers.vocabulary.values import place_in, whole_in
from tiewise.wording import Message

# A table may count its lines and also give the start numbers.
_MOST_NUMBER_COLUMNS = 2
# In a double round robin no cell is worth more than 2, and `10` is a win and a loss. Between is a match.
_MOST_FROM_TWO_GAMES, _TWO_RESULTS_AS_A_NUMBER = 2, 10
# A grid is of teams if more than this share of its cells are such, the empty ones included.
_SHARE_OF_MATCHES_IN_A_GRID = Fraction(1, 8)
# Up to so many faults, or such a share of the cells, are slips of the pen in a table that was read rightly.
_MOST_SLIPS, _SHARE_OF_SLIPS = 4, Fraction(1, 10)
# With more of its cells unread than this, a table is in a notation that tiewise lacks.
_SHARE_OF_UNREAD_CELLS = Fraction(1, 4)


def read_crosstable(table: ParticipantTable, captions: Captions, *, is_strict: bool) -> Tournament:
    """Read the participants and their games, and make the tournament of them."""
    if table.learnt and table.learnt.questions:
        raise question_about(table.learnt.questions)
    table.notices += table.learnt.notices if table.learnt else ()
    participant_list = ParticipantList(table)
    games, numbering = _best_reading(table, participant_list.participants)
    settle_words(table, games)
    if captions.regulations:
        numbering = _renumber_by_start_numbers(table, games, numbering)
    return tournament_of(participant_list, games, numbering, captions, is_strict=is_strict)


def _best_reading(
    table: ParticipantTable, participants: Sequence[Participant]
) -> tuple[TableGames, Numbering]:
    """The games under the first numbering that leaves no problems.

    If there is none, the table is refused with the problems of the reading that has the fewest.
    """
    failures: list[TableGames | TiewiseError] = []
    for numbering in _numberings(table):
        numbered = [
            participant._replace(number=n)
            for participant, n in zip(participants, numbering.numbers, strict=True)
        ]
        readings = _readings(table, numbered)
        if sound := [each for each in readings if isinstance(each, TableGames) and not each.problems]:
            return _confirmed_by_totals(table, sound), numbering
        failures += readings
    if isinstance(failures[0], TiewiseError):
        raise failures[0]
    nearest = min(
        (each for each in failures if isinstance(each, TableGames)), key=lambda each: len(each.problems)
    )
    if table.is_grid and (unknown := _unknown_results(nearest)):
        raise question_about(unknown)
    refuse_if_any(nearest.problems, _likely_cause(table, nearest))
    raise AssertionError("a failed reading has problems")


def _unknown_results(games: TableGames) -> list[UnknownCell]:
    """The few words that are all that is not understood in a grid."""
    unread = [games.written[number][position] for number, position in sorted(games.unreadable)]
    words = dict.fromkeys(each.text for each in unread)
    if len(words) > MOST_QUESTIONS or not all(each.may_be_a_word for each in unread):
        return []
    return [UnknownCell(word, word, OF_A_RESULT) for word in words]


def _numberings(table: ParticipantTable) -> list[Numbering]:
    """What the opponents may be, in order of trial: start numbers, the rows' positions, or places."""
    positions = Numbering(list(range(1, len(table.rows) + 1)), None)
    places = [
        Numbering([place_in(cell) or 0 for cell in table.column(column)], column)
        for column in table.columns_of(Role.RANK)[:1]
    ]
    usable: list[Numbering] = []
    for each in [*_stated_numberings(table), positions, *places]:
        is_new = all(each.numbers != other.numbers for other in usable)
        if is_new and each.is_usable:
            usable.append(each)
    return usable[:1] if table.is_grid else usable


def _stated_numberings(table: ParticipantTable) -> list[Numbering]:
    return [
        Numbering([whole_in(cell) or 0 for cell in table.column(column)], column)
        for column in table.columns_of(Role.NUMBER, Role.POSITION)[:_MOST_NUMBER_COLUMNS]
    ]


def _readings(
    table: ParticipantTable, participants: Sequence[Participant]
) -> list[TableGames | TiewiseError]:
    """The games in each likely notation, or that notation's refusal. A grid has one reading."""
    if table.is_grid:
        is_team_event = _is_headed_as_teams(table)
        if is_team_event is None:
            is_team_event = _grid_has_matches(table)
        numbers = [participant.number for participant in participants]
        rows = written_grid(table, numbers, is_team_event=is_team_event)
        return [TableGames(participants, rows, rounds_known=False, is_team_event=is_team_event)]
    readings: list[TableGames | TiewiseError] = []
    for notation in likely_notations(table):
        rows = written_rounds(table, notation)
        is_team_event = _is_headed_as_teams(table)
        if is_team_event is None:
            is_team_event = has_match_scores(rows)
        try:
            readings.append(
                _games_by_rounds(table, participants, rows, notation, is_team_event=is_team_event)
            )
        except TiewiseError as error:
            readings.append(error)
    return readings


def _games_by_rounds(
    table: ParticipantTable,
    participants: Sequence[Participant],
    rows: list[list[WrittenCell]],
    notation: Notation,
    *,
    is_team_event: bool,
) -> TableGames:
    """The games with a column for each round, or failing that in the order of `Game 1`, `Game 2`."""
    games = TableGames(participants, rows, rounds_known=True, is_team_event=is_team_event, notation=notation)
    if games.problems and all(counts_games(table.heading(column)) for column in table.game_columns):
        filled = [[written for written in row if written.text] for row in rows]
        return TableGames(participants, filled, rounds_known=False, is_team_event=is_team_event)
    return games


def _is_headed_as_teams(table: ParticipantTable) -> bool | None:
    """Whether the headings say that the participants are teams. None if they do not tell."""
    name = table.first_column_of(Role.NAME)
    if name is None:
        return True if table.first_column_of(Role.TEAM) is not None else None
    is_headed = table.program.role(table.heading(name)) is Role.NAME
    return False if is_headed or any(map(_is_a_club, table.headings)) else None


def _is_a_club(heading: str) -> bool:
    return role_of(heading) is Role.TEAM


def _grid_has_matches(table: ParticipantTable) -> bool:
    if table.program.grid_result:
        return False
    amounts = [number(text) or sum(match_score(text) or ()) for text in table.game_texts(MATCH_SAMPLE_ROWS)]
    matches = sum(_MOST_FROM_TWO_GAMES < amount < _TWO_RESULTS_AS_A_NUMBER for amount in amounts)
    return matches > _SHARE_OF_MATCHES_IN_A_GRID * len(amounts)


def _confirmed_by_totals(table: ParticipantTable, readings: Sequence[TableGames]) -> TableGames:
    """The reading that fits the printed totals best, with a notice if a different one fits as well."""
    if len(readings) == 1:
        return readings[0]
    numbers = [participant.number for participant in readings[0].participants]
    printed = values_in(table, table.first_column_of(Role.POINTS), numbers)
    # A reading that knows every word goes before one that would have to learn some.
    misses = [
        (len(each.words), len(totals.disagreements(each.participants, printed, each.scale or Scoring())))
        for each in readings
    ]
    best, *as_good = [each for each, count in zip(readings, misses, strict=True) if count == min(misses)]
    for other in as_good:
        if difference := _first_difference(best, other):
            best.notices.append(caution(NoticeKind.READING, "notice.two_readings", first=difference))
            break
    return best


def _first_difference(one: TableGames, other: TableGames) -> Message | None:
    for participant, twin in zip(one.participants, other.participants, strict=True):
        for position, (result, alternative) in enumerate(zip(participant.rounds, twin.rounds, strict=True)):
            if (result.outcome, result.opponent) != (alternative.outcome, alternative.opponent):
                text = one.written[participant.number][position].text
                what = Message("problem.read_as", cell=text, outcome=outcome_in_words(result.outcome))
                return problem_of(participant, Message("where.round", round=position + 1), what)
    return None


def _likely_cause(table: ParticipantTable, games: TableGames) -> Message:
    """The advice for a refused table.

    A few faults are slips of the pen. Many mean that the table is not what it was taken for.
    """
    cells = sum(map(len, games.written.values()))
    if len(games.problems) <= max(_MOST_SLIPS, int(_SHARE_OF_SLIPS * cells)):
        return Message("advice.cells" if games.unreadable else "advice.two_sides")
    if len(games.unreadable) > _SHARE_OF_UNREAD_CELLS * cells:
        return Message("advice.notation")
    return Message("advice.moved" if table.program is NO_PROGRAM else "advice.save_page")


def _renumber_by_start_numbers(table: ParticipantTable, games: TableGames, numbering: Numbering) -> Numbering:
    """Give the participants of tiewise's own table their start numbers back.

    That table names opponents by their lines, and has the start numbers in a second column.
    """
    stated = _stated_numberings(table)
    if len(stated) < 2 or stated[0] != numbering or not stated[1].is_usable:
        return numbering
    own = dict(zip(numbering.numbers, stated[1].numbers, strict=True))
    games.participants = [
        each._replace(
            number=own[each.number],
            rounds=[result._replace(opponent=own.get(result.opponent or 0)) for result in each.rounds],
        )
        for each in games.participants
    ]
    return stated[1]
