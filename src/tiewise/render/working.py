"""The working of one value: its terms in a table, and the reason for each that is not obvious."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction

from tiewise.analysis.accounts import Account, Term, cut_article, multiplier, naive_cut, naive_sum
from tiewise.model.results import PLAYED, REQUESTED_BYES, UNPLAYED, Outcome, RoundResult
from tiewise.render.document import Block, Cell, Column, Items, Paragraph, Row, Table, Text, cells
from tiewise.rules import ratings
from tiewise.rules.opponents import koya_threshold, strength_divisor
from tiewise.rules.registry import definition
from tiewise.rules.unplayed import capping_rounds, category
from tiewise.wording import Message

MARKS = {Outcome.DRAW: "½", Outcome.FORFEIT_LOSS: "−", Outcome.UNFINISHED: "…"}


def working(account: Account, *, results_known: Callable[[int], bool] = lambda index: True) -> list[Block]:
    """The table, the reasons, the total, and what a simpler calculation would have given."""
    family = definition(account.tiebreak).family
    blocks: list[Block] = [_table(account, family, results_known)] if account.terms else []
    blocks.append(Items(list(reasons(account))))
    blocks.append(Paragraph(total_line(account), "total"))
    if family in ("buchholz", "berger"):
        blocks.append(Items(list(_simpler_sums(account)), "note"))
    return blocks


def kind_of(result: RoundResult) -> Message:
    revalued = result.outcome in REQUESTED_BYES and result.points
    return Message("kind.requested" if revalued else f"kind.{result.outcome.name.lower()}")


def result_text(account: Account, index: int) -> Text:
    """A game's result, a bye's points, or a match's game points."""
    field = account.field.on("GP" if account.field.score else None)
    card = field.cards[account.number]
    outcome = card.outcomes[index]
    points = Fraction(card.points[index], field.scale.unit)
    if not card.opponents[index]:
        return "½" if 2 * points == 1 else points
    if field.score and outcome in PLAYED:
        theirs = field.cards[card.opponents[index]].points[
            field.event.tournament.mirror(account.number, index)
        ]
        return Message("match.score", own=points, theirs=Fraction(theirs, field.scale.unit))
    return MARKS.get(outcome, outcome.value)


def opponent_cell(account: Account, result: RoundResult) -> Cell:
    if not result.opponent:
        return Cell(kind_of(result))
    opponent = account.field.event.tournament.by_number[result.opponent]
    # A card typed into the calculator has no names.
    named = (
        opponent
        if opponent.name or account.field.cards[opponent.number].results
        else Message("kind.opponent")
    )
    text = Message("kind.forfeit", opponent=named) if result.outcome in UNPLAYED else named
    return Cell(text, player=opponent.number if named is opponent else None)


def _table(account: Account, family: str, results_known: Callable[[int], bool]) -> Table:
    terms = account.terms
    largest = max(term.value for term in terms)
    if family == "boards":
        columns = [
            Column(Message("column.board"), "name"),
            Column(Message("column.points")),
            Column(Message("column.counts")),
        ]
        return Table(columns, [Row(cells(term.position + 1, term.basis, term.value)) for term in terms])
    extra: dict[str, Callable[[Term], Text]] = {}
    if family in ("buchholz", "berger", "koya"):
        extra["score"] = lambda term: term.official
    if family == "berger" and any(term.basis != term.official for term in terms):
        extra["adjusted"] = lambda term: term.basis
    if account.tiebreak.name in ("BPG", "BWG"):
        extra["colour"] = lambda term: (
            Message(f"colour.{term.result.colour}") if term.result and term.result.colour else ""
        )
    last = {"progressive": "running", "average": account.tiebreak.name, "performance": "ARO"}.get(
        family, "counts"
    )
    columns = [
        Column(Message("column.round")),
        Column(Message("column.opponent"), "name"),
        Column(Message("column.result")),
    ]
    columns += [Column(Message(f"column.{key}")) for key in (*extra, last)]
    rows = []
    for term in terms:
        assert term.result is not None
        result = result_text(account, term.position) if results_known(term.position) else ""
        line = cells(
            term.round,
            opponent_cell(account, term.result),
            result,
            *(f(term) for f in extra.values()),
            term.value,
        )
        drawn = family not in ("count", "points") and largest > 0
        rows.append(Row(line, _tags(term), max(0, int(100 * term.value / largest)) if drawn else None))
    return Table(columns, rows)


def _tags(term: Term) -> list[str]:
    applies = {
        "dummy": term.dummy is not None,
        "adjusted": not term.dummy and term.basis != term.official,
        "open": term.result is not None and term.result.outcome == Outcome.UNFINISHED,
        "cut": term.cut,
    }
    return [tag for tag, present in applies.items() if present]


def _where(term: Term) -> Message:
    return Message("term.round", round=term.round) if term.round else Message("term.game")


def reasons(account: Account) -> Iterator[Message]:
    name, field = account.tiebreak.name, account.field
    if (name == "FB" or account.tiebreak.fore) and name != "AOB":
        yield Message("why.fore" if field.event.rounds == field.event.scheduled else "why.fore_early")
    for term in account.terms:
        yield from _term_reasons(account, term)
    for term in sorted(
        account.terms, key=lambda term: (term.cut_reason != "voluntary", term.basis or 0, term.value)
    ):
        if term.cut:
            yield Message(
                f"why.cut_{term.cut_reason}",
                where=_where(term),
                value=term.value,
                article=cut_article(account.tiebreak),
            )
    card = field.cards[account.number]
    if definition(account.tiebreak).family in ("average", "performance") and len(account.terms) < len(
        card.results
    ):
        yield Message("why.games_only")
    unplayed_wins = [
        t.round
        for t in account.terms
        if t.result and t.result.outcome in (Outcome.FORFEIT_WIN, Outcome.PAIRING_BYE, Outcome.FULL_BYE)
    ]
    if name in ("WIN", "WON") and unplayed_wins and not field.rules.round_robin_forfeit_wins_as_games:
        yield Message(f"why.{name}")
    if name == "KS":
        threshold = koya_threshold(field, account.tiebreak) / field.scale.unit
        yield Message(
            "why.koya", threshold=threshold, most=Fraction(field.scale.win * field.games, field.scale.unit)
        )


def _term_reasons(account: Account, term: Term) -> Iterator[Message]:
    field, dummy = account.field, term.dummy
    unit = field.scale.unit
    if term.opponent and term.basis is not None and (not dummy or dummy.kind == "forfeit"):
        opponent, adjusted = (
            field.event.tournament.by_number[term.opponent],
            Fraction(field.adjusted[term.opponent], unit),
        )
        if term.drawn_rounds:
            key = "why.adjusted" if field.rules.adjusted_score == "article-16" else "why.adjusted_older"
            rounds = (
                Message("term.rounds", rounds=term.drawn_rounds)
                if term.drawn_rounds[1:]
                else Message("term.rounds_one", round=term.drawn_rounds[0])
            )
            yield Message(key, opponent=opponent, official=term.official, adjusted=adjusted, rounds=rounds)
        elif not dummy and term.basis != term.official:
            yield Message("why.penalty", opponent=opponent, official=term.official, adjusted=term.basis)
    if term.result is None or term.result.outcome not in UNPLAYED or term.basis is None:
        return
    if dummy:
        card = field.cards[account.number]
        yield Message(
            f"why.dummy_{dummy.kind}",
            where=_where(term),
            kind=kind_of(term.result),
            category=category(card, term.position),
            score=term.basis,
            start=Fraction(dummy.start, unit),
            cap=Fraction(dummy.cap or 0, unit),
            rounds=capping_rounds(field),
            later=len(card.points) - term.position - 1,
            draw=Fraction(field.scale.draw, unit),
        )
    elif account.tiebreak.name != "KS":
        yield Message(
            "why.forfeit_round_robin" if field.event.round_robin else "why.forfeit_counts", where=_where(term)
        )


def total_line(account: Account) -> Message:
    tiebreak, field, value = account.tiebreak, account.field, account.value
    family, kept = definition(tiebreak).family, account.kept
    if family in ("given", "own"):
        return Message(f"total.{tiebreak.name if family == 'own' else 'given'}", value=value)
    if value is None:
        return Message("total.undefined")
    if family == "average":
        key = "total.mean" if tiebreak.name == "AOB" else "total.rounded_mean"
        return Message(key, sum=sum(kept), count=len(kept), value=value)
    if family == "performance":
        return _performance_line(account)
    if tiebreak.name == "SSSC":
        secondary = value - Fraction(sum(kept)) / strength_divisor(field, tiebreak)
        return Message(
            "total.SSSC",
            secondary=secondary,
            sum=sum(kept),
            divisor=strength_divisor(field, tiebreak),
            value=value,
        )
    cut = [term.value for term in account.terms if term.cut]
    if cut:
        return Message("total.cut", sum=sum(kept) + sum(cut), cut=sum(cut), value=value)
    if value != sum(kept):
        return Message("total.penalty", sum=sum(kept), penalty=value - sum(kept), value=value)
    addends = [amount for amount in kept if amount or family != "count"]
    return (
        Message("total.sum", terms=addends, value=value)
        if len(addends) > 1
        else Message("total.value", value=value)
    )


def _performance_line(account: Account) -> Message:
    opposition = [int(term.value) for term in account.terms]
    half_points = ratings.half_points_in(
        account.field.cards[account.number], [term.position for term in account.terms]
    )
    score, value = Fraction(half_points, 2), int(account.value or 0)
    if account.tiebreak.name == "TPR":
        percent = ratings.percentage(half_points, len(opposition))
        difference = ratings.rating_difference(percent)
        return Message(
            "total.TPR",
            score=score,
            games=len(opposition),
            percent=percent,
            average=value - difference,
            difference=difference,
            value=value,
        )
    if not half_points:
        return Message("total.PTP_zero", lowest=min(opposition), value=value)
    expected = [Fraction(ratings.expected(value - rating), 100) for rating in opposition]
    return Message("total.PTP", value=value, terms=expected, sum=sum(expected), score=score)


def _simpler_sums(account: Account) -> Iterator[Message]:
    if naive := naive_sum(account):
        gaps = [
            Message(f"gap.{name}", amount=amount)
            for name, amount in (("adjustments", naive.adjustments), ("dummies", naive.dummies))
            if amount
        ]
        is_product = any(multiplier(account, term) != 1 for term in account.terms)
        key = "naive.products" if is_product else "naive.sum"
        yield Message(key, naive=naive.total, gaps=gaps, sum=sum(term.value for term in account.terms))
    if smallest := naive_cut(account):
        yield Message("naive.cut", values=smallest[0], total=smallest[1])
