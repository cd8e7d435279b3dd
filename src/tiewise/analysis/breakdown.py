"""Breaks one tie-break of one participant down into its terms: an `Account`, ready to be shown.

The engine's `Working` has whole numbers and positions. An account has the same terms in real points and with
names, and is made from the very working and steps that ranked the participant, so the two cannot disagree.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tiewise.model.choices import AdjustedScore
from tiewise.model.event_kinds import Score
from tiewise.model.games import Slot
from tiewise.model.participant import Participant
from tiewise.model.results import RoundResult
from tiewise.rules import working as engine
from tiewise.rules.applying import Applied
from tiewise.rules.cards import Card
from tiewise.rules.citations import Citation, Provision
from tiewise.rules.cuts import provision_of
from tiewise.rules.definition import GroupFormula, GroupRule, TermKind, ValueRule
from tiewise.rules.field import Field, with_last_round_drawn
from tiewise.rules.groups import Group, Step, places_within
from tiewise.rules.modifiers import NO_CUT, CutSizes
from tiewise.rules.ranking import Split
from tiewise.rules.registry import home_of
from tiewise.rules.rule_set import Rules
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.unplayed import adjusted_scores, capping_rounds, category, rounds_counted_as_draws
from tiewise.rules.working import CutReason, Dummy, DummyKind, Working
from tiewise.wording import Message

_DUMMY_PROVISIONS = {
    DummyKind.FORFEIT: Provision.DUMMY_OF_FORFEIT,
    DummyKind.BYE: Provision.DUMMY_OF_BYE,
    DummyKind.OWN_SCORE: Provision.DUMMY,
    DummyKind.ZERO: Provision.DUMMY_OF_ZERO,
}
_ON_ADJUSTED_SCORES = (TermKind.OPPONENTS_SCORES, TermKind.PRODUCTS)


class Played(NamedTuple):
    """The round that a term is of. A team's `scored` and `conceded` are game points."""

    result: RoundResult
    # None for a bye, and in `calc` where the opponents have no names.
    opponent: Participant | None
    scored: Fraction
    conceded: Fraction | None
    score_so_far: Fraction
    # False for a round of a card whose result was left out.
    result_known: bool = True


class AdjustedOpponent(NamedTuple):
    """Why an opponent counts at `score`: these `rounds` of theirs are draws for others."""

    score: Fraction
    rounds: tuple[int, ...]
    provision: Provision


class DummyWorking(NamedTuple):
    """The engine's `Dummy` in real points, with the figures that gave its score and the articles for it."""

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
    """One round's part in the value of a tie-break; for Board Count, one board's.

    Attributes:
        round: The round, or None where the source does not say.
        opponent: The opponent's number, or None for a bye and on a card.
        value: What the round adds.
        cut: Whether a Cut or a Median leaves it out.
        articles: The numbers of the articles that it follows from.

    Example:
        >>> why = tiewise.explain(tiewise.read("examples/riverside.trf"), "Orlova", tiebreaks="BH/C1")
        >>> bye = why.tiebreaks[0].terms[2]
        >>> print(bye.round, bye.opponent, bye.value, bye.cut, bye.articles)
        3 None 5/2 True ('16.4.2', '16.5.1')
    """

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
    adjustment: AdjustedOpponent | None = None
    dummy: DummyWorking | None = None
    cut_reason: CutReason | None = None


class TableLine(NamedTuple):
    """One member's line of a `MiniTable`. `best` is the total with every missing game won (Art. 6.3)."""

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
    """The breakdown of one tie-break of one participant, in an `Explanation` or a `Calculation`.

    Attributes:
        code: The tie-break's code, such as `"BH/C1"`.
        value: The value, or None where it is undefined. Direct encounter and its like give the place within
            the tied group, or 0 if they part nobody.
        reached: Whether the participant was still tied when the list came to it.
        terms: A `Term` for each round that has a part in it.

    Example:
        >>> why = tiewise.explain(tiewise.read("examples/riverside.trf"), "Orlova", tiebreaks="BH/C1")
        >>> account = why.tiebreaks[0]
        >>> print(account.code, account.value, account.reached, *(term.value for term in account.terms))
        BH/C1 12 True 5/2 2 5/2 3 9/2
    """

    tiebreak: TieBreak
    participant: Participant
    value: Fraction | None
    terms: tuple[Term, ...]
    rules: Rules
    article: Citation
    for_teams: bool
    round_robin: bool
    # None if no tie was left for it to break.
    split: Split | None = None
    # Of a tie-break that has a value
    layout: TermKind | None = None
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
        """The values of the terms that are not cut."""
        return [term.value for term in self.terms if not term.cut]


def account_of(entry: Applied, number: int, split: Split | None = None) -> Account:
    """Break an entry of the list down for one participant. `split` is what it did to their tied group."""
    rule = entry.tiebreak.rule
    if isinstance(rule, GroupRule):
        return _group_account(entry, rule, number, split)
    return _value_account(entry, rule, number, split)


def _value_account(entry: Applied, rule: ValueRule, number: int, split: Split | None) -> Account:
    working = entry.working(number)
    field = with_last_round_drawn(entry.field) if working.last_round_drawn else entry.field
    if rule.layout is TermKind.BOARDS:
        terms = tuple(_board_term(entry, working, term) for term in working.terms)
    else:
        terms = tuple(_round_term(entry, field, field.cards[number], working, term) for term in working.terms)
    on_adjusted_scores = rule.layout in _ON_ADJUSTED_SCORES
    return Account(
        tiebreak=entry.tiebreak,
        participant=field.event.tournament.by_number[number],
        value=working.exact,
        terms=terms,
        rules=field.rules,
        article=_article(entry),
        for_teams=field.score is not None,
        round_robin=field.event.round_robin,
        split=split,
        layout=rule.layout,
        heading=rule.heading,
        remarks=working.remarks,
        summary=working.summary,
        naive_sum=_naive_sum(terms) if on_adjusted_scores else None,
        naive_cut=_naive_cut(terms, entry.tiebreak.modifiers.cut) if on_adjusted_scores else None,
    )


def _article(entry: Applied) -> Citation:
    """The article that defines a tie-break, in the rule set that it comes from."""
    name = entry.tiebreak.name
    return home_of(name, entry.field.rules.rule_set).rules.cite_code(name)


def _numbers(citations: Sequence[Citation]) -> tuple[str, ...]:
    """The numbers of some articles, each once."""
    return tuple(dict.fromkeys(citation.number for citation in citations if citation.number))


def _board_term(entry: Applied, working: Working, term: engine.Term) -> Term:
    value, board = Fraction(term.amount, working.unit), term.position + 1
    articles, points = _numbers([_article(entry)]), Fraction(term.score or 0, working.unit)
    return Term(round=None, opponent=None, value=value, articles=articles, board=board, basis=points)


def _round_term(entry: Applied, field: Field, card: Card, working: Working, term: engine.Term) -> Term:
    scale, opponent = field.scale, card.opponents[term.position]
    reason = next((cut.reason for cut in working.cuts if cut.term.position == term.position), None)
    dummy = _dummy_working(field, card, term.position, term.dummy) if term.dummy else None
    official = adjustment = None
    if opponent and term.score is not None:
        official = scale.in_points(field.cards[opponent].total)
        # A forfeit's capped dummy rests on the opponent's adjusted score as well.
        if entry.tiebreak.follows_unplayed_rules and (dummy is None or dummy.kind is DummyKind.FORFEIT):
            adjustment = _adjustment(field, field.cards[opponent])
    # The special rules that touched the term, or else the tie-break's own article.
    provisions = [adjustment.provision if adjustment else None, dummy.provision if dummy else None]
    if reason is CutReason.VOLUNTARY:
        provisions.append(Provision.VOLUNTARY_ROUND_IS_CUT)
    elif reason:
        provisions.append(provision_of(entry.tiebreak.modifiers.cut))
    articles = _numbers([field.rules.cite(provision) for provision in provisions if provision])
    is_product = isinstance(rule := entry.tiebreak.rule, ValueRule) and rule.layout is TermKind.PRODUCTS
    return Term(
        round=field.event.tournament.round_at(term.position),
        opponent=opponent or None,
        value=Fraction(term.amount, working.unit),
        cut=reason is not None,
        articles=articles or _numbers([_article(entry)]),
        played=_played(field, card, term.position),
        official=official,
        basis=None if term.score is None else scale.in_points(term.score),
        weight=Fraction(term.weight * scale.unit, working.unit) if is_product else Fraction(1),
        adjustment=adjustment,
        dummy=dummy,
        cut_reason=reason,
    )


def _played(field: Field, card: Card, position: int) -> Played:
    opponent = card.opponents[position]
    shown = field.on("GP") if field.score else field
    conceded = None
    source = field.event.tournament.source
    if opponent and (source.rounds_are_matches or (field.score and source.game_points_known)):
        conceded = shown.scale.in_points(shown.points_of_opponent(Slot(card.number, position)))
    return Played(
        result=card.results[position],
        opponent=field.event.tournament.by_number.get(opponent),
        scored=shown.scale.in_points(shown.cards[card.number].points[position]),
        conceded=conceded,
        score_so_far=field.scale.in_points(sum(card.points[: position + 1])),
    )


def _adjustment(field: Field, opponent: Card) -> AdjustedOpponent | None:
    """Why an opponent counts at another score than their own, if they do."""
    drawn = rounds_counted_as_draws(field, opponent)
    rounds = tuple(position + 1 for position in drawn if opponent.points[position] != field.scale.draw)
    if not rounds:
        return None
    provision = Provision.UNPLAYED_ROUNDS_ARE_DRAWS
    if field.choices.adjusted_score == AdjustedScore.ARTICLE_16:
        provision = Provision.FINAL_BYES_ARE_DRAWS
    return AdjustedOpponent(field.scale.in_points(adjusted_scores(field)[opponent.number]), rounds, provision)


def _dummy_working(field: Field, card: Card, position: int, dummy: Dummy) -> DummyWorking:
    return DummyWorking(
        kind=dummy.kind,
        category=category(card, position),
        provision=_DUMMY_PROVISIONS.get(dummy.kind),
        start=field.scale.in_points(dummy.start),
        cap=None if dummy.cap is None else field.scale.in_points(dummy.cap),
        capping_rounds=capping_rounds(field),
        later_rounds=len(card.points) - position - 1,
        draw=field.scale.in_points(field.scale.draw),
    )


def _naive_sum(terms: Sequence[Term]) -> NaiveSum | None:
    """The sum of the table's own scores before any cut, or None where that is the true sum."""
    real = [term for term in terms if not term.dummy]
    total = sum(((term.official or 0) * term.weight for term in real), Fraction(0))
    adjustments = sum((term.value for term in real), Fraction(0)) - total
    dummies = sum((term.value for term in terms if term.dummy), Fraction(0))
    return NaiveSum(total, adjustments, dummies) if adjustments or dummies else None


def _naive_cut(terms: Sequence[Term], sizes: CutSizes) -> NaiveCut | None:
    """What cutting the smallest numbers would give, or None where that is the true value."""
    if sizes == NO_CUT:
        return None
    values = sorted(term.value for term in terms)
    total = sum(values[sizes.low : max(len(values) - sizes.high, 0)], Fraction(0))
    if total == sum(term.value for term in terms if not term.cut):
        return None
    return NaiveCut(values[: sizes.low], total)


def _group_account(entry: Applied, rule: GroupRule, number: int, split: Split | None) -> Account:
    field = entry.field
    steps = [step for step in split.steps if number in step.scores] if split else []
    return Account(
        tiebreak=entry.tiebreak,
        participant=field.event.tournament.by_number[number],
        value=Fraction(places_within(split.parts)[number] if split else 0),
        terms=tuple(_mutual_games(entry, rule, number, split)) if split else (),
        rules=field.rules,
        article=_article(entry),
        for_teams=field.score is not None,
        round_robin=field.event.round_robin,
        split=split,
        tables=[_mini_table(entry, rule, step) for step in steps],
    )


def _mutual_games(entry: Applied, rule: GroupRule, number: int, split: Split) -> Iterator[Term]:
    """The games against the rest of the tied group. They give an order, so they add up to no value."""
    if rule.meetings is None:
        return
    field, card = entry.field, entry.field.cards[number]
    met = rule.meetings(field, number, frozenset(split.members), entry.tiebreak.modifiers)
    articles = _numbers([field.rules.cite(Provision.MINI_TABLE)]) or _numbers([_article(entry)])
    for position in sorted(position for games in met.values() for position in games):
        yield Term(
            round=field.event.tournament.round_at(position),
            opponent=card.opponents[position],
            value=field.scale.in_points(card.points[position]),
            articles=articles,
            played=_played(field, card, position),
        )


def _mini_table(entry: Applied, rule: GroupRule, step: Step) -> MiniTable:
    field, modifiers = entry.field, entry.tiebreak.modifiers

    def line(number: int) -> TableLine:
        against = None
        if step.against is not None:
            against = {other: [Fraction(taken, step.unit)] for other, taken in step.against[number].items()}
        if against and rule.meetings and rule.formula is not GroupFormula.MINI_TABLE:
            scored = field.on(step.score)
            met, points = rule.meetings(scored, number, against, modifiers), scored.cards[number].points
            against = {other: [scored.scale.in_points(points[at]) for at in met[other]] for other in against}
        return TableLine(
            participant=field.event.tournament.by_number[number],
            total=Fraction(step.scores[number], step.unit),
            best=Fraction(step.best[number], step.unit) if step.best else None,
            against=against,
        )

    return MiniTable(
        kind=step.kind,
        score=step.score,
        parts=step.parts,
        lines=[
            line(number)
            for part in step.parts
            for number in sorted(part, key=lambda member: step.scores[member], reverse=True)
        ],
        opening=step.opening,
        conclusion=step.conclusion,
        remarks=step.remarks,
    )
