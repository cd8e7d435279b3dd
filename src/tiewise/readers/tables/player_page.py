"""A player's card on Chess-Results: a row for each round, with the opponent's score."""

from __future__ import annotations

import re
from fractions import Fraction

from tiewise.model import limits
from tiewise.model.player_card import CardRound, PlayerCard
from tiewise.model.results import ABSENT, Outcome
from tiewise.readers.sheets.rows import Row
from tiewise.readers.tables.blocks import Block
from tiewise.readers.tables.details import Details
from tiewise.readers.vocabulary.headings import Role, role_of
from tiewise.readers.vocabulary.notations import GAME_BY_SCORE, HALF, score_of
from tiewise.readers.vocabulary.values import bye_points, rating_in, whole_in

# `w 1`, `s ½`, `- 1K`: a colour, the points, and a K for a forfeit.
_RESULT = re.compile(r"(?:[wsb-] )?(?P<points>[01½]|0[.,]5|[+-])?(?P<forfeit>[KF])?")
_REQUESTED = {Fraction(1): Outcome.FULL_BYE, HALF: Outcome.HALF_BYE, Fraction(0): Outcome.ZERO_BYE}


def card_in(block: Block) -> PlayerCard | None:
    """None if a row is not understood, or the card lacks the opponents' scores."""
    columns = {role: column for column, role in reversed(list(enumerate(block.roles))) if role}
    if not {Role.ROUND_NUMBER, Role.NAME, Role.POINTS, Role.RESULT} <= columns.keys():
        return None
    by_round: dict[int, CardRound] = {}
    for row in block.rows:
        if round_number := whole_in(row.cell(columns[Role.ROUND_NUMBER])):
            limits.ROUNDS.check(round_number)
            found = _round(row, columns)
            if found is None or by_round.setdefault(round_number, found) is not found:
                return None
    absent = CardRound(ABSENT.outcome, None)
    rounds = [by_round.get(number, absent) for number in range(1, max(by_round, default=0) + 1)]
    finished = max((at for at, each in enumerate(rounds, 1) if each.outcome), default=0)
    if not finished or not all(each.outcome for each in rounds[:finished]):
        return None
    details = Details(block)
    facts = {role_of(row.cells[0]): row.cell(1) for row in reversed(details.earlier) if len(row.cells) == 2}
    return PlayerCard(
        rounds[:finished],
        is_from_a_page=True,
        name=facts.get(Role.NAME, ""),
        points=score_of(facts.get(Role.POINTS, "")),
        start_date=details.start_date([]),
        updated=details.updated,
        open_rounds=len(rounds) - finished,
    )


def _round(row: Row, columns: dict[Role, int]) -> CardRound | None:
    name, text = row.cell(columns[Role.NAME]), row.cell(columns[Role.RESULT])
    result = _RESULT.fullmatch(text if len(text) > 1 or text not in "wsb" else "")
    if result is None:
        return None
    written = result["points"] or ""
    points = {"+": Fraction(1), "-": Fraction(0)}.get(written, score_of(written))
    if (usual := bye_points(name)) is not None:
        worth = score_of(usual) if points is None else points
        is_allocated = usual == "1" and worth == 1
        return CardRound(Outcome.PAIRING_BYE if is_allocated else _REQUESTED[worth or Fraction(0)], None)
    score = score_of(row.cell(columns[Role.POINTS]))
    if score is None:
        return None
    outcome = None if points is None else GAME_BY_SCORE[points]
    if outcome and (result["forfeit"] or written in ("+", "-")):
        outcome = Outcome.FORFEIT_WIN if points else Outcome.FORFEIT_LOSS
    rating = rating_in(row.cell(columns.get(Role.RATING))) or None
    return CardRound(outcome, score, opponent_name=name, opponent_rating=rating)
