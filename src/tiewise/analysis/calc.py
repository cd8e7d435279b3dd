"""One player's tie-breaks from their card alone."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from tiewise.analysis.accounts import Account, account_of
from tiewise.analysis.basis import Basis, Options, establish
from tiewise.model import limits
from tiewise.model.errors import refusal, refuse_if_any
from tiewise.model.participant import Participant
from tiewise.model.results import ABSENT, BYES, OPPOSITE, Outcome, RoundResult
from tiewise.model.tournament import Tournament
from tiewise.readers.text import number
from tiewise.rules.applicability import usable
from tiewise.rules.cards import Card
from tiewise.rules.field import Field
from tiewise.rules.tiebreak import POINTS, TieBreak
from tiewise.wording import Message

_RESULTS = {
    **{"1": Outcome.WIN, "0": Outcome.LOSS, "FW": Outcome.FORFEIT_WIN, "FL": Outcome.FORFEIT_LOSS},
    **dict.fromkeys(("=", "½", "0.5", "0,5", "1/2"), Outcome.DRAW),
}
_BYES = {outcome.value: outcome for outcome in BYES} | {"Н": Outcome.HALF_BYE}  # the Cyrillic look-alike
_FROM_A_CARD = ("BH", "SB", "KS", "WIN", "WON", "PS", "REP", "STD")


class Calculation(NamedTuple):
    """`guessed` holds the rounds whose result was left out."""

    points: Fraction | None
    tiebreaks: list[Account]
    rounds: int
    guessed: frozenset[int]
    basis: Basis
    notices: list[Message]


class _Round(NamedTuple):
    outcome: Outcome | None
    opponent_score: Fraction | None


def calc(words: Sequence[str], points: str | None, options: Options) -> Calculation:
    limits.ROUNDS.check(len(words))
    if not words:
        raise refusal("error.calc_empty")
    refuse_if_any(
        [
            Message("problem.calc_word", round=at, word=word)
            for at, word in enumerate(words, 1)
            if not _round(word)
        ]
    )
    rounds = [parsed for parsed in map(_round, words) if parsed]
    guessed = frozenset(index for index, parsed in enumerate(rounds) if parsed.outcome is None)
    basis = establish(_tournament(rounds), {**options, "round": None})
    field, total = _field(basis.field, rounds, guessed, points)
    default = [TieBreak("BH", low=1), TieBreak("BH")] + [TieBreak("SB")] * (not guessed)
    listed = [tiebreak for tiebreak in basis.tiebreaks or default if tiebreak != POINTS]
    for tiebreak in listed:
        if tiebreak.name not in _FROM_A_CARD:
            raise refusal("error.calc_code", code=tiebreak.code, codes=_FROM_A_CARD)
    tiebreaks, dropped = usable(field, listed, fide_rated=basis.regulations.fide_rated)
    accounts = [account_of(field, tiebreak, 1) for tiebreak in tiebreaks]
    for account in accounts:
        dummies = {term.dummy.kind for term in account.terms if term.dummy}
        if guessed and (account.tiebreak.name not in ("BH", "REP") or "virtual" in dummies):
            raise refusal("error.calc_results", code=account.code)
        if total is None and dummies - {"zero"}:
            raise refusal("error.calc_points")
    return Calculation(total, accounts, len(rounds), guessed, basis, basis.notices + dropped)


def _round(word: str) -> _Round | None:
    word = word.strip().rstrip(",;").upper()
    if word in _BYES:
        return _Round(_BYES[word], None)
    result, colon, text = word.rpartition(":")
    score = number(text)
    if score is None or score < 0 or (colon and result not in _RESULTS) or re.match("[+-]", text):
        return None
    return _Round(_RESULTS.get(result), score)


def _tournament(rounds: list[_Round]) -> Tournament:
    """The player is number 1; a game without a result stands in as a draw, which no shown value uses."""
    own, opponents = [], []
    for index, (stated, score) in enumerate(rounds):
        outcome = stated or Outcome.DRAW
        own.append(RoundResult(outcome, None if score is None else index + 2))
        if score is not None:
            opponents.append(
                Participant(index + 2, "", [*[ABSENT] * index, RoundResult(OPPOSITE[outcome], 1)])
            )
    return Tournament([Participant(1, "", own), *opponents], system="swiss")


def _field(
    base: Field, rounds: list[_Round], guessed: frozenset[int], points: str | None
) -> tuple[Field, Fraction | None]:
    """The player's real card among opponents who are nothing but their final scores."""
    scale, event = base.scale, base.event._replace(rounds=len(rounds))
    player = event.tournament.by_number[1]
    card = scale.card(player, player.rounds)
    cards = {}
    for index, (_, score) in enumerate(rounds):
        if score is not None:
            if score * scale.unit > scale.win * (len(rounds) + 1) * 3 or (score * scale.unit).denominator > 1:
                raise refusal("error.calc_score", round=index + 1, score=score)
            final = int(score * scale.unit)
            # Their side of this game, which STD compares with; the rest of the score follows it.
            theirs = scale.points[OPPOSITE[card.outcomes[index]]]
            cards[index + 2] = Card(
                index + 2, (), (), (), [*[0] * index, theirs, final - theirs], (), final, final
            )
    total = None if guessed else Fraction(card.score, scale.unit)
    if points is not None:
        total = number(points)
        known = card.score - len(guessed) * scale.draw
        least, most = (Fraction(known + len(guessed) * each, scale.unit) for each in (scale.loss, scale.win))
        if total is None or not least <= total <= most or (total * scale.unit).denominator > 1:
            raise refusal(
                "error.calc_total" if guessed else "error.calc_sum", points=points, least=least, most=most
            )
        card.score = card.total = int(total * scale.unit)
    return Field(event, base.rules, None, scale, {1: card, **cards}), total
