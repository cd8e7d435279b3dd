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


class _RoundInput(NamedTuple):
    """One round as it is typed into the form, whose fields have these names.

    `score` is the opponent's, and `missed` the number of last rounds that the opponent did not play.
    """

    result: str = ""
    score: str = ""
    missed: str = ""

    @property
    def word(self) -> str:
        """The round as `tiewise calc` takes it."""
        if self.result in BYES:
            return self.result
        return f"{self.result}:{self.score}".lstrip(":") + (f"w{self.missed}" if self.missed else "")

    @property
    def problem(self) -> TiewiseError | None:
        """Why the round cannot be read, if it cannot."""
        if typed_round(self.word):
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
    if visit.get("more") or not rows:
        blanks = [_RoundInput()] * (_MORE_ROWS if rows else _FIRST_ROWS)
        return _page(visit, [*rows, *blanks], [], {})
    last_filled = max((at for at, row in enumerate(rows, 1) if any(row)), default=0)
    errors = {f"round{at}": row.problem for at, row in enumerate(rows[:last_filled], 1) if row.problem}
    if errors:
        return _page(visit, rows, [], errors)
    asked = {name: visit.get(name) or None for name in ("points", "tiebreaks", "rules", "system")}
    try:
        calculation = calc([row.word for row in rows[:last_filled]], **asked)
        return _page(visit, rows, calculation_document(calculation), {})
    except TiewiseError as error:
        return _page(visit, rows, [], {_field_of(error): error})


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
    missed = [(str(count), Message("page.calc_missed", count=count)) for count in range(1, len(rows))]
    return visit.page(
        "calc.html",
        400 if errors else 200,
        rows=rows,
        results=result_choices(),
        missed=[("", Message("page.calc_stayed")), *missed],
        document=document,
        errors=errors,
    )
