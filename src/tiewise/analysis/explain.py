"""Why a participant has the place that they have."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple, Unpack

from tiewise.analysis.breakdown import Account, account_of
from tiewise.analysis.players import find_player
from tiewise.analysis.settings.options import Options
from tiewise.analysis.standings import Standings, standings_of
from tiewise.model.errors import refusal
from tiewise.model.games import Game
from tiewise.model.results import Outcome
from tiewise.model.tournament import Tournament
from tiewise.rules.applying import Applied
from tiewise.rules.definition import ON_OPPONENTS, Depends, GroupRule
from tiewise.rules.field import with_last_round_drawn
from tiewise.rules.points import POINTS
from tiewise.rules.ranking import Split


class Versus(NamedTuple):
    """`decided_by` is a code, `PTS`, `PLAYOFF`, `LOTS`, or None while the two are tied."""

    number: int
    decided_by: str | None
    split: Split | None


class CategoryPlace(NamedTuple):
    name: str
    place: int
    last_place: int
    members: int


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """`versus` has everyone on the same points, or the one asked for, whose own explanation is `against`."""

    number: int
    place: int
    last_place: int
    points: Fraction
    tiebreaks: tuple[Account, ...]
    versus: tuple[Versus, ...]
    open_games: tuple[Game, ...]
    standings: Standings
    # The points, round by round. A team's are its match points.
    card: Account
    overall_place: int
    categories: tuple[CategoryPlace, ...]
    against: Explanation | None = None


def explain(
    tournament: Tournament | Standings,
    player: int | str,
    *,
    against: int | str | None = None,
    **options: Unpack[Options],
) -> Explanation:
    """A player is a number or part of a name. Standings may be passed in to explain many players."""
    standings = standings_of(tournament, options)
    number = find_player(standings.tournament, player).number
    if against is None:
        return _explanation(standings, number, standings.ranked.level_with(number))
    rival = find_player(standings.tournament, against).number
    if rival == number:
        raise refusal("error.against_self")
    return replace(_explanation(standings, number, [rival]), against=_explanation(standings, rival, [number]))


def _explanation(standings: Standings, number: int, rivals: list[int]) -> Explanation:
    row = standings.row(number)
    splits = {split.by: split for split in standings.places.splits_of[number]}
    accounts, involved = [], {number}
    for position, entry in enumerate(standings.ranked.entries):
        if entry.tiebreak != POINTS:
            split = splits.get(position)
            if entry.tiebreak.orders_groups:
                split = standings.places.split_in_whole_field(number, position)
            accounts.append(account_of(entry, number, split))
            if standings.open_games:
                involved |= _can_move(entry, number, split)
    scored = standings.ranked.field.on("MP") if standings.tournament.match_format else standings.ranked.field
    return Explanation(
        number=number,
        place=row.place,
        last_place=row.last_place,
        points=row.points,
        tiebreaks=tuple(accounts),
        versus=_versus(standings, number, rivals),
        open_games=tuple(game for game in standings.open_games if {game.white, game.black} & involved),
        standings=standings,
        card=account_of(Applied(scored, POINTS), number),
        overall_place=standings.ranked.overall.spans[number].first,
        categories=tuple(_category_places(standings, number)),
    )


def _category_places(standings: Standings, number: int) -> Iterator[CategoryPlace]:
    for name, view in standings.categories.by_name.items():
        spans = view.places.spans
        if number in spans:
            yield CategoryPlace(name, spans[number].first, spans[number].last, members=len(spans))


def _versus(standings: Standings, number: int, rivals: list[int]) -> tuple[Versus, ...]:
    """Step by step for all rivals at once, as a large event has hundreds on one score."""
    decided: dict[int, Versus] = {}
    level = set(rivals)
    for split in standings.places.splits_of[number]:
        tiebreak = standings.ranked.tiebreak_of(split)
        code = tiebreak.code if tiebreak else standings.ranked.key_of(split)
        parted = level.difference(next(part for part in split.parts if number in part))
        decided |= {rival: Versus(rival, code, split) for rival in parted}
        level -= parted
    return tuple(decided.get(rival) or Versus(rival, decided_by=None, split=None) for rival in rivals)


def _can_move(entry: Applied, number: int, split: Split | None) -> set[int]:
    """The others whose unfinished games can still move this value."""
    rule = entry.tiebreak.rule
    if isinstance(rule, GroupRule):
        return set(split.members) if split else set()
    if not rule.depends & ON_OPPONENTS:
        return set()
    working = entry.working(number)
    cards = (with_last_round_drawn(entry.field) if working.last_round_drawn else entry.field).cards
    opponents = set()
    for term in working.terms:
        # A dummy follows the opponent only through its cap, and a weight of nothing only through a cut.
        if (term.dummy is None or term.dummy.cap is not None) and (term.weight or working.cuts):
            opponents.add(cards[number].opponents[term.position])
    opponents.discard(0)
    if Depends.OPPONENTS_OF_OPPONENTS in rule.depends:
        return opponents.union(*(cards[opponent].opponents for opponent in opponents))
    return {opponent for opponent in opponents if Outcome.UNFINISHED in cards[opponent].outcomes}
