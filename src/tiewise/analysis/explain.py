"""Why a participant has the place that they have."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple, Unpack

from tiewise.analysis.breakdown import Account, account_of
from tiewise.analysis.own_number import OwnNumber, card_of, check_own_number, words_of
from tiewise.analysis.players import find_player
from tiewise.analysis.settings.options import Options
from tiewise.analysis.standings import Standings, standings_of
from tiewise.analysis.standings.as_published import PublishedStandings
from tiewise.model.errors import refusal
from tiewise.model.games import Game
from tiewise.model.results import Outcome
from tiewise.model.tournament import Tournament
from tiewise.rules.applying import Applied
from tiewise.rules.citations import Provision
from tiewise.rules.definition import ON_OPPONENTS, Depends, GroupRule
from tiewise.rules.field import with_last_round_drawn
from tiewise.rules.points import POINTS
from tiewise.rules.ranking import Split


class Versus(NamedTuple):
    """How a participant stands to one rival, in an `Explanation`.

    Attributes:
        number: The rival's number.
        decided_by: What put one above the other: a tie-break's code, `PTS`, `PLAYOFF` or `LOTS`.
            It is None while the two share a place, and where a ranking's columns do not explain their order.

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
    # The points, round by round. A team's are its match points. A ranking without games has none.
    card: Account | None
    overall_place: int
    categories: tuple[CategoryPlace, ...]
    against: Explanation | None = None
    own_number: OwnNumber | None = None


def explain(
    tournament: Tournament | Standings,
    player: int | str,
    *,
    against: int | str | None = None,
    opponents: str | Sequence[str | int] | None = None,
    **options: Unpack[Options],
) -> Explanation:
    """Explain a participant's place: the working of each tie-break, and what decided against each rival.

    In a ranking without games, it is the printed columns that are compared.

    Args:
        tournament: A `Tournament`, or its `Standings`, which saves ranking it again for each player.
        player: A number, or part of a name in any letter case and either alphabet.
        against: One rival to compare with, named in the same way. By default, all who have the same points.
        opponents: For a ranking without games: the player's opponents by place or name, such as
            `"5 12 H FW:7 3"`, with results and byes as in `calc`. The player's own values are then checked.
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
    own_number = _own_number(standings, number, opponents)
    if against is None:
        return replace(
            _explanation(standings, number, standings.ranked.level_with(number)), own_number=own_number
        )
    rival = find_player(standings.tournament, against).number
    if rival == number:
        raise refusal("error.against_self")
    other = _explanation(standings, rival, [number])
    return replace(_explanation(standings, number, [rival]), against=other, own_number=own_number)


def _own_number(
    standings: Standings, number: int, opponents: str | Sequence[str | int] | None
) -> OwnNumber | None:
    """The check of a player's printed values, by the opponents who are named, or else by their card."""
    if not isinstance(standings, PublishedStandings) or standings.tournament.is_team_event:
        if opponents is not None:
            raise refusal("error.opponents_known" if standings.recomputed else "error.opponents_teams")
        return None
    if opponents is not None:
        return check_own_number(standings, number, card_of(standings, number, words_of(opponents)))
    card = standings.tournament.source.cards.get(number)
    return check_own_number(standings, number, card) if card else None


def _printed_explanation(standings: PublishedStandings, number: int, rivals: list[int]) -> Explanation:
    """The explanation in a ranking without games, where a value has no working."""
    row, ranked = standings.row(number), standings.ranked
    comparisons = [ranked.compare(number, rival) for rival in rivals]
    accounts = []
    for position, (key, entry) in enumerate(standings.columns.items(), 1):
        level = [
            rival
            for rival, each in zip(rivals, comparisons, strict=True)
            if each.position is None or each.position >= position
        ]
        account = Account(
            tiebreak=entry,
            participant=standings.tournament.by_number[number],
            value=row.values[key],
            terms=(),
            rules=standings.settings.rules.value,
            article=standings.settings.rules.value.cite(Provision.UNBROKEN_TIE),
            for_teams=standings.tournament.is_team_event,
            round_robin=standings.settings.event.round_robin,
            split=Split(position, row.place, [[number, *level]]) if level else None,
        )
        accounts.append(account)
    return Explanation(
        number=number,
        place=row.place,
        last_place=row.last_place,
        points=row.points,
        tiebreaks=tuple(accounts),
        versus=tuple(
            Versus(rival, each.decided_by, None) for rival, each in zip(rivals, comparisons, strict=True)
        ),
        open_games=(),
        standings=standings,
        card=None,
        overall_place=ranked.overall.spans[number].first,
        categories=tuple(_category_places(standings, number)),
    )


def _explanation(standings: Standings, number: int, rivals: list[int]) -> Explanation:
    if isinstance(standings, PublishedStandings):
        return _printed_explanation(standings, number, rivals)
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
