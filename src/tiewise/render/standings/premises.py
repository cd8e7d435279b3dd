"""What an answer says at its top if it rests on entered results, a user's own settings or a category.

Every medium takes its words from `premise_lines`. JSON has the same as its key `premises`.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from tiewise.model.regulations import Premise
from tiewise.wording import Message

if TYPE_CHECKING:
    from tiewise.analysis.standings import Standings

_WORDS = {
    Premise.ENTERED: "premise.entered",
    Premise.REPLAYED: "premise.replayed",
    Premise.LIST: "premise.list",
    Premise.SETTINGS: "premise.settings",
    Premise.REGULATIONS: "premise.regulations",
    Premise.VISITORS_REGULATIONS: "premise.visitors_regulations",
    Premise.CATEGORY: "premise.category",
}


def premise_lines(premises: Collection[Premise], category: str | None = None) -> list[Message]:
    """A sentence for each premise, the most misleading first."""
    return [Message(_WORDS[premise], category=category) for premise in Premise if premise in premises]


def premises_of(standings: Standings) -> list[Premise]:
    """What a table rests on, beside its source."""
    premises = set(standings.settings.regulations.premises)
    if not standings.category:
        # The whole field's table may have been made from a category's.
        premises.discard(Premise.CATEGORY)
    return [premise for premise in Premise if premise in premises]


def top_lines(standings: Standings) -> list[Message]:
    """The sentences that head any answer that is made from these standings. Most have none."""
    return premise_lines(premises_of(standings), standings.category)
