"""The calculator for one player's card."""

from __future__ import annotations

from itertools import zip_longest
from typing import NamedTuple

from tiewise.analysis.calc import calc, calculate
from tiewise.analysis.settings.options import Options
from tiewise.model import limits
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.player_card import PlayerCard
from tiewise.model.results import BYES, Outcome
from tiewise.readers.cards import typed_round
from tiewise.readers.text import whole
from tiewise.render.explanation.calculation import calculation_document
from tiewise.render.media.blocks import Block
from tiewise.web.visit import Reply, Visit
from tiewise.wording import Message, Name, decimal

# A round's result as `calc` takes it, with the key of its caption.
_RESULTS = {
    "": "page.calc_unstated",
    "1": "own.win",
    "=": "own.draw",
    "0": "own.loss",
    "FW": "page.calc_forfeit_win",
    "FL": "page.calc_forfeit_loss",
    "U": "kind.pairing_bye",
    "F": "page.calc_full_bye",
    "H": "page.calc_half_bye",
    "Z": "page.calc_zero_bye",
}
_FORFEITS: dict[Outcome | None, str] = {Outcome.FORFEIT_WIN: "FW", Outcome.FORFEIT_LOSS: "FL"}
_FIRST_ROWS, _MORE_ROWS = 7, 4
# A draw with an opponent on 1 point, which nearly any card can have.
_ANY_ROUND = "=:1"
_OF_THE_TOTAL = ("error.calc_total", "error.calc_sum")


class _RoundInput(NamedTuple):
    """One round as it is typed into the form, whose fields have these names.

    `score` is the opponent's, and `left` the round after which the opponent withdrew.
    """

    result: str = ""
    score: str = ""
    left: str = ""

    def word(self, rounds: int) -> str:
        """The round as `tiewise calc` takes it, on a card of so many rounds."""
        if self.result in BYES:
            return self.result
        last = whole(self.left)
        missed = f"w{rounds - last}" if last is not None and last < rounds else ""
        return f"{self.result}:{self.score}".lstrip(":") + missed

    def problem(self, rounds: int) -> TiewiseError | None:
        """Why the round cannot be read, if it cannot."""
        if typed_round(self.word(rounds)):
            return None
        if self.score:
            return refusal("page.calc_not_a_score", text=self.score[:20])
        return refusal(
            "page.calc_forfeit_score" if self.result in _FORFEITS.values() else "page.calc_no_score"
        )


def calc_page(visit: Visit) -> Reply:
    """The form for a card, with the tie-breaks of what is filled in. `more` asks for more rows."""
    entered = zip_longest(*map(visit.all, _RoundInput._fields), fillvalue="")
    rows = [_RoundInput(*(text.strip() for text in row)) for row in entered][: limits.ROUNDS.most]
    rounds = max((at for at, row in enumerate(rows, 1) if any(row)), default=0)
    # A link may say how many last rounds each opponent `missed`.
    for at, missed in enumerate(map(whole, visit.all("missed")[:rounds])):
        if missed:
            rows[at] = rows[at]._replace(left=str(max(rounds - missed, 0)))
    if visit.get("more") or not rows:
        blanks = [_RoundInput()] * (_MORE_ROWS if rows else _FIRST_ROWS)
        return _page(visit, [*rows, *blanks], [], {})
    asked = {name: visit.get(name) or None for name in ("points", "tiebreaks", "rules", "system")}
    document, errors = _calculated(rows[:rounds], asked)
    return _page(visit, rows, document, errors)


def _calculated(
    rows: list[_RoundInput], asked: dict[str, str | None]
) -> tuple[list[Block], dict[str, TiewiseError]]:
    """The answer, or else every error by its field. Each faulty field is set aside, to find the next."""
    words = {f"round{at}": row.word(len(rows)) for at, row in enumerate(rows, 1)}
    errors = {name: error for name, row in zip(words, rows, strict=True) if (error := row.problem(len(rows)))}
    while True:
        card = [_ANY_ROUND if name in errors else word for name, word in words.items()]
        try:
            calculation = calc(card, **{name: None if name in errors else asked[name] for name in asked})
        except TiewiseError as error:
            # The total of a card with a round set aside says nothing.
            is_of_the_total = error.message.key in _OF_THE_TOTAL and errors.keys() & words.keys()
            if _field_of(error) in errors or is_of_the_total:
                return [], errors
            errors[_field_of(error)] = error
        else:
            return [] if errors else calculation_document(calculation), errors


def card_page(visit: Visit, card: PlayerCard) -> Reply:
    """A player's card from Chess-Results, worked out and entered in the form. Nothing of it is stored."""
    rows = [
        _RoundInput(
            _FORFEITS.get(each.outcome, each.outcome or ""),
            "" if each.opponent_score is None else decimal(each.opponent_score),
        )
        for each in card.rounds
    ]
    visit = visit._replace(path="/calc")
    try:
        calculation = calculate(card, Options())
    except TiewiseError as error:
        return _page(visit, rows, [], {_field_of(error): error})
    query = [(name, text) for row in rows for name, text in row._asdict().items()]
    visit = visit._replace(query=(*visit.query, *query, ("rules", calculation.rules)))
    return _page(visit, rows, calculation_document(calculation), {})


def result_choices() -> list[tuple[str, Message]]:
    """Each result of a round as `calc` takes it, with its caption."""
    return [(value, Name(key)) for value, key in _RESULTS.items()]


def _field_of(error: TiewiseError) -> str:
    """The name of the field beside which a refusal is shown."""
    about = error.message.args
    if "round" in about:
        return f"round{about['round']}"
    if "points" in error.topics or "points" in about:
        return "points"
    return "tiebreaks" if about else "round1"


def _page(
    visit: Visit, rows: list[_RoundInput], document: list[Block], errors: dict[str, TiewiseError]
) -> Reply:
    left = [(str(last), Message("page.calc_left_after", round=last)) for last in range(1, len(rows))]
    return visit.page(
        "calc.html",
        400 if errors else 200,
        rows=rows,
        results=result_choices(),
        left=[("", Message("page.calc_stayed")), *left],
        document=document,
        errors=errors,
    )
