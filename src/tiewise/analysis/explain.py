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
    """How a participant stands to one rival, in an `Explanation`.

    Attributes:
        number: The rival's number.
        decided_by: What put one above the other: a tie-break's code, `PTS`, `PLAYOFF` or `LOTS`.
            It is None while the two share a place.

    Example:
        >>> why = tiewise.explain(tiewise.read("examples/riverside.trf"), "Orlova", against="Sokolov")
        >>> why.versus[0].decided_by
        'BH/C1'
    """

    number: int
    decided_by: str | None
    split: Split | None


class CategoryPlace(NamedTuple):
    """A participant's place among the `members` of one category."""

    name: str
    place: int
    last_place: int
    members: int


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """Why one participant has the place that they have, as `explain` returns it.

    Attributes:
        number: The participant's number.
        place: Their place, or the first of those that they share.
        last_place: The last of those that they share; otherwise the same as `place`.
        points: Their score.
        tiebreaks: An `Account` of each tie-break of the list.
        versus: A `Versus` for everybody on the same points, or for the one rival who was asked for.
        against: That rival's own `Explanation`, or None.
        open_games: Each unfinished `Game` that can still move a value.
        overall_place: Their place in the whole field, where `place` is within a category.
        categories: Their categories, each with `name`, `place`, `last_place` and the number of `members`.
        standings: The `Standings` that all this is of.

    Example:
        >>> why = tiewise.explain(tiewise.read("examples/riverside.trf"), "Orlova")
        >>> print(why.place, why.points, [why.standings.row(each.number).name for each in why.versus])
        5 3 ['Sokolov, Artem', 'Haddad, Omar']
    """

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
    """Explain a participant's place: the working of each tie-break, and what decided against each rival.

    Args:
        tournament: A `Tournament`, or its `Standings`, which saves ranking it again for each player.
        player: A number, or part of a name in any letter case and either alphabet.
        against: One rival to compare with, named in the same way. By default, all who have the same points.
        options: As for `rank`. None may be given with `Standings`.

    Returns:
        The `Explanation`.

    Raises:
        TiewiseError: A name fits nobody or several, the player has no place, or `rank` refuses an option.

    Example:
        >>> why = tiewise.explain(tiewise.read("examples/riverside.trf"), "Orlova", tiebreaks="BH/C1 BH")
        >>> print(why.place, why.versus[0].decided_by, why.tiebreaks[0].value)
        5 BH/C1 12
    """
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
    """What decided against each rival. All go through each step together, as there may be hundreds."""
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
