"""Why a participant has the place that they have."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple, Unpack

from tiewise.analysis.accounts import Account, Term, account_of
from tiewise.analysis.basis import Options
from tiewise.analysis.players import find_player
from tiewise.analysis.standings import Standings, rank
from tiewise.model.errors import refusal
from tiewise.model.results import Outcome
from tiewise.model.tournament import Game, Tournament
from tiewise.rules.encounter import meetings
from tiewise.rules.field import Field
from tiewise.rules.ranking import Split
from tiewise.rules.registry import definition, field_for
from tiewise.rules.tiebreak import TieBreak


class Versus(NamedTuple):
    """`decided_by` is a code, `PTS`, `PLAYOFF`, `LOTS`, or None while the two are tied."""

    number: int
    decided_by: str | None
    split: Split | None


class Explanation(NamedTuple):
    """`versus` has everyone on the same points, or the one asked for, whose own explanation is `against`."""

    number: int
    place: int
    last_place: int
    points: Fraction
    tiebreaks: tuple[Account, ...]
    versus: tuple[Versus, ...]
    open_games: tuple[Game, ...]
    standings: Standings
    against: Explanation | None = None


def explain(
    tournament: Tournament | Standings,
    player: int | str,
    *,
    against: int | str | None = None,
    **options: Unpack[Options],
) -> Explanation:
    """A player is a number or part of a name. Standings may be passed in to explain many players."""
    if isinstance(tournament, Standings) and options:
        raise TypeError("standings already have their options")
    standings = tournament if isinstance(tournament, Standings) else rank(tournament, **options)
    number = find_player(standings.tournament, player).number
    if against is None:
        points = standings.row(number).points
        return _explanation(standings, number, [row.number for row in standings if row.points == points])
    rival = find_player(standings.tournament, against).number
    if rival == number:
        raise refusal("error.against_self")
    return _explanation(standings, number, [rival])._replace(against=_explanation(standings, rival, [number]))


def _explanation(standings: Standings, number: int, rivals: list[int]) -> Explanation:
    row = standings.row(number)
    splits = {standings.key_of(split): split for split in standings.splits_of[number]}
    accounts = []
    for key, tiebreak in standings.columns.items():
        if definition(tiebreak).order:
            scored = field_for(standings.field, tiebreak)
            terms = tuple(_encounters(scored, tiebreak, number, splits.get(key)))
            account = Account(tiebreak.code, row.values[key], terms, tiebreak, scored, number)
        else:
            account = account_of(standings.field, tiebreak, number)
        accounts.append(account._replace(split=splits.get(key)))
    versus = []
    for rival in rivals:
        if rival != number:
            split = standings.separation(number, rival)
            versus.append(Versus(rival, standings.key_of(split).partition("#")[0] if split else None, split))
    involved = {number}.union(*map(_depends_on, accounts))
    open_games = tuple(game for game in standings.open_games if {game.white, game.black} & involved)
    return Explanation(
        number, row.place, row.last_place, row.points, tuple(accounts), tuple(versus), open_games, standings
    )


def _encounters(field: Field, tiebreak: TieBreak, number: int, split: Split | None) -> Iterable[Term]:
    """The games against the rest of the tied group. They give an order, so they add up to no value."""
    if split is None or tiebreak.name in ("TBR", "BBE"):
        return
    card, known = field.cards[number], field.event.tournament.provenance.rounds_known
    met = meetings(field, number, frozenset(n for part in split.parts for n in part), tiebreak)
    for index in sorted(index for indexes in met.values() for index in indexes):
        points = Fraction(card.points[index], field.scale.unit)
        yield Term(
            index + 1 if known else None,
            card.opponents[index],
            points,
            False,
            ("6.1",),
            index,
            card.results[index],
        )


def _depends_on(account: Account) -> set[int]:
    """The others whose unfinished games can still move this value."""
    tiebreak, family = account.tiebreak, definition(account.tiebreak).family
    cards, rules = account.field.cards, account.field.rules
    if family == "group":
        return {number for part in account.split.parts for number in part} if account.split else set()
    if (family == "berger" and not tiebreak.low) or family == "koya":
        # An opponent against whom nothing was scored counts for nothing, whatever their score.
        scored = cards[account.number].points
        return {term.opponent for term in account.terms if term.opponent and scored[term.position]}
    opponents = {
        term.opponent
        for term in account.terms
        if term.opponent and (not term.dummy or rules.dummy == "capped")
    }
    if tiebreak.name == "AOB":
        return opponents.union(*(cards[opponent].opponents for opponent in opponents))
    if family in ("buchholz", "berger") or tiebreak.name in ("APRO", "APPO"):
        return {opponent for opponent in opponents if Outcome.UNFINISHED in cards[opponent].outcomes}
    return set()
