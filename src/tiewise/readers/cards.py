"""Reads a player's card that is typed for the calculator, as one word a round.

A word is a bye's letter, or the opponent's score. That may have the result before it, and after it the
number of last rounds that the opponent missed: `H`, `4.5`, `1:4.5`, `FW:3W2`.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction

from tiewise.model import limits
from tiewise.model.errors import refusal, refuse_if_any
from tiewise.model.player_card import CardRound, PlayerCard
from tiewise.model.results import BYES, Outcome
from tiewise.readers.text import number
from tiewise.wording import Message

_RESULTS = {
    **{"1": Outcome.WIN, "0": Outcome.LOSS, "FW": Outcome.FORFEIT_WIN, "FL": Outcome.FORFEIT_LOSS},
    **dict.fromkeys(("=", "½", "0.5", "0,5", "1/2"), Outcome.DRAW),
}
_BYES = {outcome.value: outcome for outcome in BYES} | {"Н": Outcome.HALF_BYE}  # the Cyrillic look-alike
_GAME = re.compile(r"(?:(?P<result>[^:]+):)?(?P<score>[^:W+-]+?) ?(?:W(?P<missed>[1-9][0-9]{0,2}))?")


def typed_card(words: Sequence[str]) -> PlayerCard:
    """The card of these words. Those that are not understood are refused together."""
    limits.ROUNDS.check(len(words))
    if not words:
        raise refusal("error.calc_empty")
    rounds, problems = [], []
    for round_number, word in enumerate(words, 1):
        if parsed := typed_round(word):
            rounds.append(parsed)
        else:
            problems.append(Message("problem.calc_word", round=round_number, word=word))
    refuse_if_any(problems, Message("advice.card"))
    return PlayerCard(rounds)


def typed_round(word: str) -> CardRound | None:
    """The round that one word stands for, or None if it is not understood."""
    word = word.strip().rstrip(",;").upper()
    if word in _BYES:
        return CardRound(_BYES[word], None)
    match = _GAME.fullmatch(word)
    score = amount(match["score"]) if match else None
    if match is None or score is None or (match["result"] and match["result"] not in _RESULTS):
        return None
    return CardRound(_RESULTS.get(match["result"]), score, int(match["missed"] or 0))


def amount(text: str) -> Fraction | None:
    """A number of points, as a person types it or as a program's `Fraction` prints."""
    if halves := re.fullmatch(r"([0-9]{1,4})/2", text):
        return Fraction(int(halves[1]), 2)
    return number(text)
