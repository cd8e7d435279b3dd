"""Settles the words that stand for a round without an opponent, such as `nomem` or `+WO`.

Such a word's worth is what the printed totals have beyond the games. Its kind of bye stays unstated, so
the audit tries each kind that it could be.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product

from tiewise.model.errors import UnknownCell
from tiewise.model.games import Slot
from tiewise.model.notices import NoticeKind, caution
from tiewise.model.participant import Participant
from tiewise.model.results import Outcome, RoundResult, Scoring
from tiewise.model.tournament import last_round
from tiewise.readers import totals
from tiewise.readers.tables.games import BYE_BY_SCORE, TableGames
from tiewise.readers.tables.meanings import OF_A_BYE, question_about
from tiewise.readers.tables.published import mostly_agree, result_columns
from tiewise.readers.tables.table import ParticipantTable
from tiewise.readers.vocabulary.headings import Role
from tiewise.readers.vocabulary.notations import HALF, normalised
from tiewise.wording import Message

# Every way of giving worths to the words is tried, so more are asked about.
_MOST_WORDS_TRIED = 7
# A column without a known heading does not fit so many rows unless it has the totals.
_ROWS_BEYOND_CHANCE = 6
# A word may show its points: by a score at its end, as `abs½` does, or by a result's sign, as `+WO` does.
_SHOWN = {
    re.compile(r"[^\W\d]+ ?1|\+ ?[^\W\d]+"): Outcome.PAIRING_BYE,
    re.compile(r"[^\W\d]+ ?(?:½|0[.,]5)|= ?[^\W\d]+"): Outcome.HALF_BYE,
    re.compile(r"[^\W\d½]+ ?0|- ?[^\W\d]+"): Outcome.ZERO_BYE,
}

_Byes = dict[str, Outcome]


def settle_words(table: ParticipantTable, games: TableGames) -> None:
    """Give each word's rounds their bye, and say how. Raises the question about the words that stay open."""
    if not games.words:
        return
    spellings = {normalised(word): word for word in reversed(games.words.values())}
    # A team's bye has game points too, which no total would show.
    by_totals = {} if games.boards else _by_totals(table, games)
    by_spelling = {
        word: bye
        for word in spellings.keys() - by_totals.keys()
        if not games.boards and (bye := games.notation.usual_byes.get(word) or _shown_by(word))
    }
    byes = by_totals | by_spelling
    if unsettled := [spellings[word] for word in reversed(spellings) if word not in byes]:
        raise question_about([UnknownCell(word, word, OF_A_BYE) for word in unsettled])
    games.participants = [_with_byes(player, games, byes) for player in games.participants]

    def worths(settled: _Byes) -> list[Message]:
        return [
            Message(f"worth.{bye.name.lower()}", cell=spellings[word])
            for word, bye in sorted(settled.items())
        ]

    if by_totals:
        games.notices.append(caution(NoticeKind.WORDS, "notice.words_by_totals", words=worths(by_totals)))
    if by_spelling:
        games.notices.append(
            caution(NoticeKind.READING, "notice.words_by_spelling", words=worths(by_spelling))
        )


def _shown_by(word: str) -> Outcome | None:
    return next((bye for pattern, bye in _SHOWN.items() if pattern.fullmatch(word)), None)


def _with_byes(player: Participant, games: TableGames, byes: _Byes) -> Participant:
    rounds = list(player.rounds)
    for position in range(len(rounds)):
        if word := games.words.get(Slot(player.number, position)):
            rounds[position] = RoundResult(byes[normalised(word)], assumed=True)
    return player._replace(rounds=rounds)


def _by_totals(table: ParticipantTable, games: TableGames) -> _Byes:
    """The words that have just one worth under which every total of their rows is right."""
    finished = last_round(games.participants, finished=True)
    # A word in a later round only announces an absence, and is in no total yet.
    words_of: dict[int, Counter[str]] = {}
    for (number, position), word in games.words.items():
        if position < finished:
            words_of.setdefault(number, Counter())[normalised(word)] += 1
    others = [player for player in games.participants if player.number not in words_of]
    for printed, scoring in _possible_totals(table, games, others, finished):
        if byes := _fitting_byes(games, words_of, printed, scoring, finished):
            return byes
    return {}


def _fitting_byes(
    games: TableGames,
    words_of: Mapping[int, Counter[str]],
    printed: Mapping[int, Fraction],
    scoring: Scoring,
    finished: int,
) -> _Byes:
    """The words that have the same worth in every way of making these totals right."""
    sums, worth = totals.scores(games.participants, scoring, finished), scoring.table()
    gaps = {
        (frozenset(words.items()), printed[number] - sums[number])
        for number, words in words_of.items()
        if number in printed
    }
    words = sorted({word for counts, _ in gaps for word, _ in counts})
    if len(words) > _MOST_WORDS_TRIED:
        return {}
    fitting = []
    for choice in product(BYE_BY_SCORE.values(), repeat=len(words)):
        byes = dict(zip(words, choice, strict=True))
        if all(sum(count * worth[byes[word]] for word, count in counts) == gap for counts, gap in gaps):
            fitting.append(byes)
    return {word: fitting[0][word] for word in words if len({byes[word] for byes in fitting}) == 1}


def _possible_totals(
    table: ParticipantTable, games: TableGames, others: Sequence[Participant], finished: int
) -> Iterator[tuple[Mapping[int, Fraction], Scoring]]:
    """Each column, with its scoring, that is right for the `others`, whose rows have no such words."""
    columns = result_columns(table, [player.number for player in games.participants])
    headed = [column for column in columns if table.roles.get(column) is Role.POINTS]
    is_telling = len(others) > 1 or len(games.participants) >= _ROWS_BEYOND_CHANCE
    for column in headed or (columns if is_telling else ()):
        printed = {player.number: columns[column].get(player.number, -HALF) for player in others}
        scoring = games.scale or totals.scoring_from_totals(others, printed, [finished], [])
        if not others or mostly_agree(printed, totals.scores(others, scoring, finished)):
            # What these words bring is to be found, so no scoring may give a bye other points.
            yield columns[column], Scoring(scoring.win, scoring.draw, scoring.loss)
