"""The form on a player's page by which their own values in a ranking are checked: a row for each round."""

from __future__ import annotations

from itertools import zip_longest
from math import ceil
from typing import NamedTuple

from tiewise.analysis.standings import Standings
from tiewise.model import limits
from tiewise.model.results import BYES
from tiewise.web.views.calculator import result_choices
from tiewise.web.visit import Visit
from tiewise.wording import Message

# Where the number of rounds is not stated, there are so many rows more than the winner has points.
_SPARE_ROWS = 3


class RoundRow(NamedTuple):
    """One round as it is entered, under the names of its fields. The opponent is a name or a place."""

    opponent: str = ""
    result: str = ""

    @property
    def word(self) -> str:
        """The round as `opponents` takes it, or an empty text if nothing is entered."""
        if self.result in BYES:
            return self.result
        return f"{self.result}:{self.opponent}" if self.result and self.opponent else self.opponent


class OpponentsForm(NamedTuple):
    """What the template needs to draw the form."""

    rows: list[RoundRow]
    results: list[tuple[str, Message]]
    # What the search by name offers.
    names: list[str]

    @property
    def words(self) -> list[str] | None:
        """The rounds up to the last that is filled in, or None if there is none."""
        words = [row.word for row in self.rows]
        last = max((at for at, word in enumerate(words, 1) if word), default=0)
        return words[:last] or None


def opponents_form(visit: Visit, standings: Standings, number: int) -> OpponentsForm | None:
    """The form with what the address has entered, or None where there is nothing to check by it."""
    if standings.recomputed or standings.tournament.is_team_event:
        return None
    entered = zip_longest(*map(visit.all, RoundRow._fields), fillvalue="")
    rows = [RoundRow(opponent.strip(), result) for opponent, result in entered]
    rounds = standings.round or ceil(max(row.points for row in standings.whole_field)) + _SPARE_ROWS
    rows += [RoundRow()] * (min(rounds, limits.ROUNDS.most) - len(rows))
    names = sorted(each.label for each in standings.tournament.participants if each.number != number)
    return OpponentsForm(rows[: limits.ROUNDS.most], result_choices(), names)
