"""Those who left a round robin with under half of their games done (FIDE's General Regulations, 6.6)."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, pairwise
from typing import NamedTuple, TypeVar

from tiewise.analysis.settings.setting import Origin, Setting
from tiewise.model.participant import Participant
from tiewise.model.regulations import Withdrawn
from tiewise.model.results import PLAYED, Outcome, RoundResult
from tiewise.model.source import Published
from tiewise.model.tournament import Tournament
from tiewise.rules.cards import Scale
from tiewise.rules.event import FREE_ROUND, Event

_T = TypeVar("_T")


class Withdrawals(NamedTuple):
    """Who left, whether their games count, and the event either way."""

    players: list[Participant]
    treatment: Setting[Withdrawn]
    counted: Event
    annulled: Event

    @property
    def are_annulled(self) -> bool:
        return self.treatment.value is Withdrawn.ANNUL

    @property
    def event(self) -> Event:
        return self.annulled if self.are_annulled else self.counted


def withdrawals_from(event: Event, stated: Setting[Withdrawn] | None) -> Withdrawals | None:
    """Who left a round robin early, if anybody did, and whether their games count.

    The regulations decide, or else the published totals or places. Failing both, the games count.
    """
    if not event.round_robin:
        return None
    players = _early_leavers(event)
    if not players or len(event.tournament.participants) - len(players) < 2:
        return None
    annulled = replace(event, tournament=_without(event.tournament, players))
    return Withdrawals(players, stated or _shown_by_the_table(event, annulled), event, annulled)


def _early_leavers(event: Event) -> list[Participant]:
    """Those who completed fewer than half of their games, and will play no more."""
    tournament = event.tournament
    others, cycles = event.meetings.others, event.meetings.cycles
    completed = {
        each.number: sum(
            result.outcome in PLAYED or result.outcome is Outcome.FORFEIT_WIN for result in each.rounds
        )
        for each in tournament.participants
    }
    few = {number for number, games in completed.items() if 2 * games < others * cycles}
    # Once all the others have finished, a blank is a game that will not be played.
    rest = [number for number in completed if number not in few]
    have_all_met = all(event.meetings.opponents[one][other] for one, other in combinations(rest, 2))
    is_over = (
        2 * len(few) <= others
        and all(few & {game.white, game.black} for game in tournament.open_games)
        and (have_all_met or not event.lacks_round_robin_rounds)
    )
    leavers = []
    for each in tournament.participants:
        forfeits = sum(result.outcome is Outcome.FORFEIT_LOSS for result in each.rounds)
        last = next((result for result in reversed(each.rounds) if result.opponent), None)
        came_back = tournament.rounds_known and last is not None and last.outcome in PLAYED and not is_over
        if each.number in few and (is_over or 2 * forfeits > others * cycles) and not came_back:
            leavers.append(each)
    return leavers


def _without(tournament: Tournament, players: list[Participant]) -> Tournament:
    """The tournament without some players. Their opponents have a free round in place of each game."""
    gone = {player.number for player in players}

    def rounds_of(participant: Participant) -> list[RoundResult]:
        if not tournament.rounds_known:
            return [result for result in participant.rounds if result.opponent not in gone]
        return [
            result if result.opponent and result.opponent not in gone else FREE_ROUND
            for result in participant.rounds
        ]

    staying = [
        each._replace(rounds=rounds_of(each)) for each in tournament.participants if each.number not in gone
    ]
    source = tournament.source._replace(
        published=_published_without(tournament.source.published, gone), annulled=tuple(players)
    )
    original = tournament.original and _without(tournament.original, players)
    return replace(tournament, participants=staying, source=source, original=original)


def _published_without(published: Published, gone: Collection[int]) -> Published:
    def staying(values: Mapping[int, _T]) -> dict[int, _T]:
        return {number: value for number, value in values.items() if number not in gone}

    columns = tuple(column._replace(values=staying(column.values)) for column in published.columns)
    return published._replace(
        points=staying(published.points),
        places=staying(published.places),
        columns=columns,
        game_points=staying(published.game_points),
    )


def _shown_by_the_table(counted: Event, annulled: Event) -> Setting[Withdrawn]:
    """The treatment that gives the published totals, or else the published order."""
    tables = {Withdrawn.COUNT: counted.tournament, Withdrawn.ANNUL: annulled.tournament}
    scores = {treatment: _points_in(each.as_read) for treatment, each in tables.items()}
    published = annulled.tournament.as_read.source.published
    wrong = {
        treatment: sum(points[number] != printed for number, printed in published.points.items())
        for treatment, points in scores.items()
    }
    if wrong[Withdrawn.COUNT] != wrong[Withdrawn.ANNUL]:
        return Setting(min(wrong, key=wrong.__getitem__), Origin.FIT)
    order = sorted(published.places, key=published.places.__getitem__)
    followed = [
        treatment
        for treatment, points in scores.items()
        if all(points[higher] >= points[lower] for higher, lower in pairwise(order))
    ]
    return (
        Setting(followed[0], Origin.PLACES)
        if len(followed) == 1
        else Setting(Withdrawn.COUNT, Origin.DEFAULT)
    )


def _points_in(tournament: Tournament) -> dict[int, Fraction]:
    """Everybody's points in a round robin."""
    event = Event(tournament=tournament, rounds=tournament.paired_rounds, round_robin=True)
    scale = Scale(tournament, tournament.match_format.primary if tournament.match_format else None)
    return {
        each.number: scale.in_points(scale.card(each, event.results[each.number]).total)
        for each in tournament.participants
    }
