"""The full working of one tie-break for one participant, as plain data in real points."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tiewise.model.formats import Score
from tiewise.model.participant import Participant
from tiewise.model.results import RoundResult
from tiewise.rules.citations import Citation, Provision
from tiewise.rules.definition import Layout
from tiewise.rules.groups import Group
from tiewise.rules.ranking import Split
from tiewise.rules.rule_set import Rules
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.working import CutReason, DummyKind
from tiewise.wording import Message


class Played(NamedTuple):
    """The round that a term is of. A team's `scored` and `conceded` are game points."""

    result: RoundResult
    # None for a bye, and on a card, which names nobody.
    opponent: Participant | None
    scored: Fraction
    conceded: Fraction | None
    score_so_far: Fraction
    # False for a round of a card whose result was left out.
    result_known: bool = True


class Adjustment(NamedTuple):
    """Why an opponent counts at `score`: these `rounds` of theirs are draws for others."""

    score: Fraction
    rounds: tuple[int, ...]
    provision: Provision


class StandIn(NamedTuple):
    """A dummy, with the figures that gave its score."""

    kind: DummyKind
    category: Provision
    provision: Provision | None
    start: Fraction
    cap: Fraction | None
    capping_rounds: int
    later_rounds: int
    draw: Fraction


@dataclass(frozen=True, kw_only=True)
class Term:
    """One round's (for Board Count, one board's) part in a value. `round` is None where unknown."""

    round: int | None
    opponent: int | None
    value: Fraction
    cut: bool = False
    articles: tuple[str, ...]
    played: Played | None = None
    board: int | None = None
    # The opponent's score in the table, the score that the term rests on, and the points that weight it.
    official: Fraction | None = None
    basis: Fraction | None = None
    weight: Fraction = Fraction(1)
    adjustment: Adjustment | None = None
    dummy: StandIn | None = None
    cut_reason: CutReason | None = None


class TableLine(NamedTuple):
    participant: Participant
    total: Fraction
    best: Fraction | None
    # By opponent, for a table of mutual games: what each game brought.
    against: Mapping[int, Sequence[Fraction]] | None


@dataclass(frozen=True, kw_only=True)
class MiniTable:
    """One step of a group tie-break; the lines are in the order that it gives."""

    kind: str
    score: Score | None
    parts: list[Group]
    lines: Sequence[TableLine]
    opening: Message | None
    conclusion: Message | None
    remarks: Sequence[Message]


class NaiveSum(NamedTuple):
    """What one gets from the crosstable's own scores of real opponents, and what makes up the gap."""

    total: Fraction
    adjustments: Fraction
    dummies: Fraction


class NaiveCut(NamedTuple):
    """The smallest numbers, and the total without them, where the rules cut something else."""

    values: list[Fraction]
    total: Fraction


@dataclass(frozen=True, kw_only=True)
class Account:
    """One tie-break of one participant. `split` is None if no tie was left for it to break."""

    tiebreak: TieBreak
    participant: Participant
    value: Fraction | None
    terms: tuple[Term, ...]
    rules: Rules
    article: Citation
    for_teams: bool
    round_robin: bool
    split: Split | None = None
    # Of a tie-break that has a value
    layout: Layout | None = None
    heading: str = ""
    remarks: Sequence[Message] = ()
    summary: Message | None = None
    naive_sum: NaiveSum | None = None
    naive_cut: NaiveCut | None = None
    # Of a tie-break that orders a group
    tables: Sequence[MiniTable] = ()

    def __repr__(self) -> str:
        return f"<Account {self.code} of no. {self.participant.number}: {self.value}>"

    @property
    def code(self) -> str:
        return self.tiebreak.code

    @property
    def reached(self) -> bool:
        return self.split is not None

    @property
    def separates(self) -> bool:
        return self.split is not None and self.split.separates

    @property
    def kept(self) -> list[Fraction]:
        return [term.value for term in self.terms if not term.cut]
