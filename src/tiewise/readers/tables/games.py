"""Turns the parsed cells into each participant's rounds, for players or teams.

What a cell means can depend on the whole table: which letter is White, whether `+` is a forfeit, and
whether a number is a game's result, points on another scale, or the score of a match.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from tiewise.model import limits
from tiewise.model.errors import refusal
from tiewise.model.games import Slot, answering_position
from tiewise.model.notices import Notice, NoticeKind, info
from tiewise.model.participant import Participant
from tiewise.model.results import ABSENT, AS_PLAYED, FORFEITS, Outcome, RoundResult, Scoring, match_outcome
from tiewise.model.validation import check_size, contradictions, problem_of
from tiewise.readers.links import FIRST_PAGE_ROWS
from tiewise.readers.tables.cells import WrittenCell
from tiewise.readers.tables.meanings import MOST_QUESTIONS
from tiewise.readers.vocabulary.notations import (
    GAME_BY_SCORE,
    HALF,
    OPPONENT_FIRST,
    Notation,
    RoundCell,
    colours_of,
    normalised,
)
from tiewise.wording import Message

BYE_BY_SCORE = {Fraction(1): Outcome.PAIRING_BYE, HALF: Outcome.HALF_BYE, Fraction(0): Outcome.ZERO_BYE}
# So few opponents without a row are slips of the pen. More mean that rows are lacking.
_MOST_UNKNOWN_OPPONENTS = 2
_MISSING_NUMBERS_NAMED = 8
# So many games that all end by forfeit, or matches without a half point, are no chance.
_TELLING_GAMES, _TELLING_MATCHES = 3, 6
# A single number above 1 is a typing error, and is named as one. This many show another scale.
_TELLING_HIGH_SCORES = 2
# What a win brings under 2-1-0 and 3-1-0.
OTHER_WIN_POINTS = (2, 3)
# Players' cells are worth 1 at most. In a team event about half of them, or more, are worth more.
_SHARE_OF_MATCH_SCORES = Fraction(1, 4)
# Enough rows to tell matches from games.
MATCH_SAMPLE_ROWS = 50
_MATCH_WON_NARROWLY = Fraction(3, 2)
# The totals of two games that 2-1-0 does not have, each as a match and as a bye.
_UNEVEN_TOTALS = {
    _MATCH_WON_NARROWLY: (Outcome.WIN, Outcome.PAIRING_BYE),
    HALF: (Outcome.LOSS, Outcome.HALF_BYE),
}
_DATE = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")


class TableGames:
    """One reading of a table's games: the `participants` with their rounds, and its `problems`.

    A reading without problems has every cell understood, and both sides of every game in agreement.
    `boards` is set for teams. A round whose cell is one of the `words` brings nothing, until
    `unplayed_words` has settled it.
    """

    def __init__(
        self,
        participants: Sequence[Participant],
        rows: Sequence[Sequence[WrittenCell]],
        *,
        rounds_known: bool,
        is_team_event: bool,
        notation: Notation = OPPONENT_FIRST,
    ) -> None:
        self.rounds_known, self.notation = rounds_known, notation
        self.written = {participant.number: row for participant, row in zip(participants, rows, strict=True)}
        self.notices: list[Notice] = []
        self.problems: list[Message] = []
        # The cells that are not understood.
        self.unreadable: set[Slot] = set()
        self.words = self._unknown_words() if rounds_known else {}
        self._games = Counter(cell for row in rows for _, cell in row if cell and cell.opponent)
        self._refuse_partial_field()
        self._colours = colours_of({cell.colour for cell in self._games})
        self._signs = self._meaning_of_signs()
        self.are_match_totals = rounds_known and not is_team_event and self._has_totals_of_two_games()
        # The scale of the cells themselves, where they hold the points of 3-1-0 or 2-1-0.
        self.scale = self._match_points_in_cells() if is_team_event else self._points_in_cells()
        self.boards = self._count_boards() if is_team_event else None
        self.participants = [
            participant._replace(
                rounds=[self._result(participant, position, written) for position, written in enumerate(row)]
            )
            for participant, row in zip(participants, rows, strict=True)
        ]
        check_size(self.participants)
        # In a grid an unreadable cell shifts the games after it, so contradictions would mislead.
        if rounds_known or not self.problems:
            self.problems += contradictions(
                self.participants, rounds_known=rounds_known, unreadable=self.unreadable
            )

    def _unknown_words(self) -> dict[Slot, str]:
        """The words in rounds where nobody has this participant as their opponent."""
        words = {
            Slot(number, position): written.text
            for number, row in self.written.items()
            for position, written in enumerate(row)
            if written.may_be_a_word
        }
        if not words or len(set(map(normalised, words.values()))) > MOST_QUESTIONS:
            return {}
        rows = self.written.values()
        paired = {(cell.opponent, at) for row in rows for at, (_, cell) in enumerate(row) if cell}
        return {slot: word for slot, word in words.items() if slot not in paired}

    def _refuse_partial_field(self) -> None:
        """Refuse a table whose games name opponents that it has no rows for."""
        outside = {cell: count for cell, count in self._games.items() if cell.opponent not in self.written}
        missing = sorted({cell.opponent or 0 for cell in outside})
        if missing and len(self.written) == FIRST_PAGE_ROWS:
            raise refusal("error.first_150", highest=missing[-1])
        if sum(outside.values()) > _MOST_UNKNOWN_OPPONENTS:
            raise refusal(
                "error.partial_table", rows=len(self.written), missing=missing[:_MISSING_NUMBERS_NAMED]
            )

    def _meaning_of_signs(self) -> dict[Outcome, Outcome]:
        """The outcomes to read as others.

        `12+` is a forfeit, unless the table has no other way to write a win.
        """
        forfeits = sum(count for cell, count in self._games.items() if cell.outcome is Outcome.FORFEIT_WIN)
        has_other_wins = any(
            cell.outcome is Outcome.WIN or cell.score not in (None, HALF) for cell in self._games
        )
        if has_other_wins or forfeits < _TELLING_GAMES:
            return {}
        self.notices.append(info(NoticeKind.READING, "notice.signs_as_games"))
        return AS_PLAYED

    def _scores(self) -> Counter[Fraction]:
        """How often each number stands as a result."""
        scores: Counter[Fraction] = Counter()
        for cell, count in self._games.items():
            if cell.score is not None and not cell.outcome:
                scores[cell.score] += count
        return scores

    def _has_totals_of_two_games(self) -> bool:
        """Whether each two opponents share 2 points, as in a double Swiss. Without a 1½ that is 2-1-0."""
        if _MATCH_WON_NARROWLY not in self._scores():
            return False
        shared = self._points_shared()
        return max(shared, default=0) == 2 and 2 * shared.count(Fraction(2)) > len(shared)

    def _points_in_cells(self) -> Scoring | None:
        """The scale of a players' table whose cells hold points other than 1, ½ and 0."""
        if self.are_match_totals:
            return Scoring(2, 1)
        scores = self._scores()
        if sum(count for score, count in scores.items() if score > 1) < _TELLING_HIGH_SCORES:
            return None
        top = max(scores)
        if top in OTHER_WIN_POINTS and scores.keys() <= {0, 1, top}:
            return Scoring(top, 1)
        raise refusal("error.summed_cells")

    def _match_points_in_cells(self) -> Scoring | None:
        """The scale of a teams' table whose cells hold match points, and no game points."""
        scores = self._scores()
        top = max(scores, default=Fraction(0))
        fits_a_scale = top in OTHER_WIN_POINTS and scores.keys() <= {0, 1, top}
        if not fits_a_scale or scores.total() < 2 * _TELLING_MATCHES:
            return None
        # 3:1 is a match's score, and 3 against 0 or 1 against 1 are its match points.
        are_match_points = scores[top] == scores[Fraction(0)] and not any(
            cell.conceded is not None for cell in self._games
        )
        return Scoring(top, 1, pairing_bye=top) if are_match_points else None

    def _count_boards(self) -> int:
        """The number of boards, as the most game points that two teams shared in a match."""
        if self.scale:
            return 1
        boards = max(1, ceil(max(self._points_shared(), default=1)))
        limits.BOARDS.check(boards)
        return boards

    def _points_shared(self) -> list[Fraction]:
        """For each cell with a score, that and the opponent's together."""
        return [
            cell.score + answer.score
            for number, row in self.written.items()
            for position, (_, cell) in enumerate(row)
            if cell and cell.score is not None
            if (answer := self._answer(Slot(number, position), cell)) and answer.score is not None
        ]

    def _answer(self, slot: Slot, cell: RoundCell) -> RoundCell | None:
        """The opponent's side of the same match."""
        row = self.written.get(cell.opponent or 0, [])
        position: int | None = slot.position
        if not self.rounds_known:
            position = answering_position(slot, _opponents(self.written[slot.number]), _opponents(row))
        return row[position].cell if position is not None and position < len(row) else None

    def _result(self, participant: Participant, position: int, written: WrittenCell) -> RoundResult:
        """The round that a cell stands for. One that makes no sense is recorded as a problem."""
        slot, cell, result = Slot(participant.number, position), written.cell, None
        if slot in self.words:
            return ABSENT
        if cell and cell.opponent and self.notation.marks_only_white:
            cell = self._with_colour(slot, cell)
        if cell and self.boards and not self.scale and cell.score is not None:
            result = self._match(slot, cell, cell.score)
        elif cell:
            result = self._game(cell)
        if result:
            return result
        if self.rounds_known:
            where, key = Message("where.round", round=position + 1), "problem.table_cell"
        else:
            where, key = Message("where.games"), "problem.grid_cell"
        if cell and cell.conceded is not None and self.boards:
            key = "problem.match_score"
        self.problems.append(problem_of(participant, where, unread_cell_problem(written.text, key)))
        self.unreadable.add(slot)
        return ABSENT

    def _with_colour(self, slot: Slot, cell: RoundCell) -> RoundCell:
        """The cell with its colour, where only White is marked. It has none if both sides are alike."""
        answer = self._answer(slot, cell)
        is_told = answer is not None and answer.colour != cell.colour
        return cell._replace(colour=(cell.colour or "b") if is_told else "")

    def _game(self, cell: RoundCell) -> RoundResult | None:
        colour = self._colours.get(cell.colour)
        if cell.outcome:
            return RoundResult(self._signs.get(cell.outcome, cell.outcome), cell.opponent, colour)
        score = cell.score
        if self.are_match_totals and score in _UNEVEN_TOTALS:
            game, bye = _UNEVEN_TOTALS[score]
            return RoundResult(game if cell.opponent else bye, cell.opponent, colour, points=score)
        if self.scale:
            score = {self.scale.win: Fraction(1), 1: HALF, 0: Fraction(0)}.get(score or 0)
        outcome = None if score is None else (GAME_BY_SCORE if cell.opponent else BYE_BY_SCORE).get(score)
        exceeds_one_point = not self.scale and cell.conceded and cell.conceded + (score or 0) > 1
        if outcome is None or exceeds_one_point:
            return None
        return RoundResult(outcome, cell.opponent, colour, assumed=not cell.opponent)

    def _match(self, slot: Slot, cell: RoundCell, score: Fraction) -> RoundResult | None:
        if score > (self.boards or 0):
            return None
        if cell.opponent is None:
            bye = Outcome.PAIRING_BYE if score else Outcome.ZERO_BYE
            return RoundResult(Outcome.FULL_BYE if score == self.boards else bye, game_points=score)
        answer = self._answer(slot, cell)
        conceded = answer.score if answer and answer.score is not None else cell.conceded
        if cell.conceded is not None and cell.conceded != conceded:
            return None
        outcome = cell.outcome if cell.outcome in FORFEITS else match_outcome(score, conceded or Fraction(0))
        return RoundResult(outcome, cell.opponent, self._colours.get(cell.colour), game_points=score)


def has_match_scores(rows: Sequence[Sequence[WrittenCell]]) -> bool:
    """Whether the cells have the scores of matches, and so the participants are teams."""
    sample = rows[:MATCH_SAMPLE_ROWS]
    scores = [cell.score or 0 for row in sample for _, cell in row if cell and cell.opponent]
    return sum(score > 1 for score in scores) > _SHARE_OF_MATCH_SCORES * len(scores)


def unread_cell_problem(text: str, key: str) -> Message:
    """The message `key` about a cell, unless a spreadsheet has evidently turned that cell into a date."""
    return Message("problem.became_a_date" if _DATE.fullmatch(text) else key, cell=text)


def _opponents(row: Sequence[WrittenCell]) -> list[int | None]:
    return [cell.opponent if cell else None for _, cell in row]
