"""The shapes of the commands' JSON, which `/openapi.json` publishes. The tests hold every answer to them.

`render` writes the answers, and none passes through these classes. Later releases may add keys.
"""

from __future__ import annotations

from typing import Generic, Literal, TypeVar

from pydantic import BaseModel, Field

_One = TypeVar("_One")
OwnResult = Literal["win", "draw", "loss"]
Verdict = Literal["confirmed", "discrepancy", "other-rules", "nothing-to-check"]
Status = Literal["certain", "impossible", "conditional", "shared", "possible", "unknown"]
RuleChanges = dict[str, bool | str]


# What every answer has


class Notice(BaseModel):
    key: str = Field(description="Stable, and the same in every language")
    message: str


class Versioned(BaseModel):
    version: int = Field(alias="schema")


class Reading(BaseModel):
    program: str | None
    table: int
    set_aside: list[str] = Field(description="The headings of the columns that play no part")
    ratings: list[str]
    encoding: str | None
    message: str


class Settings(Versioned):
    tournament: str
    recomputed: bool = Field(description="False for a ranking without games")
    rules: str | None
    rule_changes: RuleChanges
    system: Literal["swiss", "round-robin", "arena"] | None
    round: int | None
    provisional: bool
    final: bool
    corrected: bool
    category: str | None
    premises: list[str] = Field(description="What the answer rests on beside its source")
    origins: dict[str, str] = Field(description="Where each setting comes from")
    tables: list[str] = Field(description="The names of the file's tournaments")
    reading: Reading | None


class EventAnswer(Settings):
    notices: list[Notice]


class Move(BaseModel):
    number: int
    before: int | None = Field(alias="from")
    to: int | None


class Game(BaseModel):
    white: int
    black: int


class Sections(Versioned, Generic[_One]):
    """With `table=all`: the usual answer for each tournament."""

    sections: list[_One]
    notices: list[Notice] = []


# standings


class Round(BaseModel):
    round: int | None
    opponent: int | None
    colour: Literal["w", "b"] | None
    result: str = Field(description="As in TRF")
    game_points: float | None


class Standing(BaseModel):
    place: int | None = Field(description="Null for the excluded, and for those whose games are annulled")
    last_place: int | None
    number: int
    name: str
    points: float
    values: dict[str, float | None]
    decided_by: str | None = Field(description="A code, PTS, PLAYOFF or LOTS; null while tied")
    overall_place: int | None
    published_place: int | None
    withdrawn: bool
    excluded: bool
    rating: int | None = Field(None, description="With `crosstable`")
    games: list[Round] = Field([], description="With `crosstable`")
    born: int | None = Field(None, description="With `birth_years`")


class Standings(EventAnswer):
    tiebreaks: list[str]
    standings: list[Standing]
    moves: list[Move]


# explain and calc


class Term(BaseModel):
    round: int | None
    opponent: int | None
    value: float
    cut: bool
    articles: list[str]
    official: float | None
    adjusted: float | None
    dummy: bool


class Account(BaseModel):
    code: str
    value: float | None
    terms: list[Term]


class StepLine(BaseModel):
    number: int
    points: float


class Step(BaseModel):
    kind: str
    score: Literal["MP", "GP"] | None
    table: list[StepLine]
    order: list[list[int]]


class ExplainedTieBreak(Account):
    reached: bool
    steps: list[Step]


class CategoryPlace(BaseModel):
    name: str
    place: int
    last_place: int
    members: int


class Versus(BaseModel):
    number: int
    decided_by: str | None


class Explained(BaseModel):
    number: int
    name: str
    place: int
    last_place: int
    published_place: int | None
    overall_place: int
    categories: list[CategoryPlace]
    points: float
    tiebreaks: list[ExplainedTieBreak]
    versus: list[Versus]
    open_games: list[Game]


class OwnCheck(Account):
    rules: str
    column: str | None
    published: float | None
    agreement: str
    message: str


class OwnNumber(BaseModel):
    checks: list[OwnCheck]
    notices: list[Notice]


class Explanation(Explained, EventAnswer):
    own_number: OwnNumber | None = Field(None, description="In a ranking, with `opponents` or a card")
    against: Explained | None
    moves: list[Move]


class Calculation(Versioned):
    rules: str
    points: float | None
    tiebreaks: list[Account]
    notices: list[Notice]


# audit


class OtherFit(BaseModel):
    code: str
    rules: str


class ColumnCheck(BaseModel):
    header: str
    code: str | None
    rules: str | None
    matched: int
    total: int
    checked: bool
    rule_changes: RuleChanges
    also_fits: list[OtherFit]


class Finding(BaseModel):
    number: int | None = Field(description="Null where a whole column is at fault")
    column: str
    published: float | None
    computed: float | None
    message: str
    cause: str | None


class NoteEffect(BaseModel):
    kind: Literal["up", "down", "none"]
    message: str | None


class Audit(EventAnswer):
    verdict: Verdict
    message: str
    complete: bool
    unchecked: list[str]
    changed: list[int] = Field(description="Those whose place would change")
    tiebreaks: list[str]
    columns: list[ColumnCheck]
    findings: list[Finding]
    moves: list[Move]
    note: str | None
    note_effect: NoteEffect | None


# whatif and contenders


class GameResult(Game):
    result: str = Field(description="White's")


class Demand(Game):
    results: list[str] = Field(description="White's")


class Hope(Demand):
    p: float | None = Field(description="The chance of the target if the hope comes true")


class Extremes(BaseModel):
    best: int
    worst: int
    bounds: list[int] = Field(description="The two places outside which nothing is possible")
    best_if: list[GameResult]
    worst_if: list[GameResult]


class Case(Extremes):
    own: OwnResult


class ValueRange(BaseModel):
    code: str
    min: float | None
    max: float | None


class TieBreakGame(Game):
    hope_for: int | None
    tiebreaks: list[str]


class Combination(BaseModel):
    at_least: int
    of: list[Demand]


class Guarantee(BaseModel):
    unless: bool
    any_of: list[Combination]
    complete: bool


class Need(BaseModel):
    own: OwnResult | None
    status: Status
    playoff: str | None
    conditions: list[list[Demand]] = Field(description="Any one of them is enough")
    guarantee: Guarantee | None
    message: str


class Target(BaseModel):
    place: int
    by_result: list[Need]


class PlaceChance(BaseModel):
    place: int
    p: float


class CaseChances(BaseModel):
    own: OwnResult
    weight: float
    p: float | None
    places: list[PlaceChance]


class Chances(BaseModel):
    odds: str
    samples: int | None = Field(description="Null where every scenario was counted")
    p: float | None
    by_result: list[CaseChances]
    places: list[PlaceChance]


class OtherResult(GameResult):
    round: int | None
    own: OwnResult | None
    place: int
    last_place: int


class WhatIf(Extremes, EventAnswer):
    number: int
    exact: bool
    by_result: list[Case]
    tiebreaks: list[str]
    ranges: list[ValueRange]
    games_that_matter: list[Game]
    hopes: list[Hope]
    tiebreak_games: list[TieBreakGame]
    target: Target | None
    chances: Chances | None = Field(description="Null with no open game")
    later_rounds: int
    other_results: list[OtherResult]
    moves: list[Move]


class ContenderNeed(BaseModel):
    own: OwnResult | None
    status: Status
    p: float | None


class Contender(BaseModel):
    number: int
    name: str
    points: float
    best: int
    worst: int
    exact: bool
    bounds: list[int]
    p: float | None
    p_shared: float | None
    by_result: list[ContenderNeed] = Field(description="For the leaders")


class Contenders(EventAnswer):
    target: int
    by_points: bool
    odds: str | None
    samples: int | None
    contenders: list[Contender]


# prizes, clubs, series and boards


class Prize(BaseModel):
    category: str | None = Field(description="Null in the main list")
    place: int
    amount: float = Field(description="0 for an item alone")
    item: str | None


class Award(Prize):
    number: int
    name: str
    last_place: int
    overall_place: int
    reason: str


class Undecided(BaseModel):
    number: int
    name: str
    least: float | None
    most: float | None
    message: str


class Prizes(EventAnswer):
    tiebreaks: list[str]
    sharing: str
    currency: str | None
    prizes: list[Award]
    total: float
    fund: float
    withheld: float
    undecided: list[Undecided]
    unawarded: list[Prize]
    unclassed: dict[str, list[int]] = Field(
        description="By category, those whom the source says too little of"
    )
    moves: list[Move]


class Club(BaseModel):
    place: int
    last_place: int
    name: str
    points: float
    members: list[int]
    reserves: list[int]
    unfilled: dict[str, int]
    values: dict[str, float]
    member_sections: list[int] = Field(description="The section of each member, from 1")
    reserve_sections: list[int]
    amount: float
    item: str | None
    decided_by: str | None
    reason: str


class Clubs(EventAnswer):
    by: str
    best: int
    at_least: dict[str, int]
    score: str
    ties: str
    minimum: int
    section_names: list[str]
    clubs: list[Club]
    moves: list[Move]


class Stage(Settings):
    tiebreaks: list[str]
    weight: float


class StageResult(BaseModel):
    value: float
    counted: bool
    place: int
    last_place: int
    points: float


class SeriesRow(BaseModel):
    place: int
    last_place: int
    number: int
    name: str
    points: float
    stages: list[StageResult | None] = Field(description="Null where the player was absent")
    adjustment: float
    decided_by: str | None


class Series(Versioned):
    name: str
    category: str | None
    premises: list[str]
    stages: list[Stage]
    series: list[SeriesRow]
    categories: dict[str, list[SeriesRow]]
    prizes: list[Award]
    similar: list[list[str]] = Field(description="Pairs of names that may be one person")
    notices: list[Notice]


class BoardPlayer(BaseModel):
    place: int | None = Field(description="Null for too few games")
    last_place: int | None
    name: str
    team: int
    team_name: str
    points: float
    games: int
    percentage: float
    performance: int | None


class Board(BaseModel):
    board: int
    players: list[BoardPlayer]


class Boards(EventAnswer):
    by: str
    minimum: int
    boards: list[Board]


# tiebreaks


class GlossaryTerm(BaseModel):
    key: str
    name: str
    description: str


class GlossaryEntry(BaseModel):
    code: str
    name: str
    rules: str | None = Field(description="Null for a local tie-break")
    article: str
    description: str
    options: list[str]
    example: Account


class Glossary(Versioned):
    terms: list[GlossaryTerm]
    tiebreaks: list[GlossaryEntry]
