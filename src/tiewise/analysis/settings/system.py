"""Guesses the system from who met whom, and reads a grid as that of a Swiss.

`guess_system` asks in this order:

1. Is it named an arena, and without rounds?
2. Has nearly everybody met? Then it is a round robin, perhaps a game short or in a later cycle, unless its
   totals count walkovers, as those of a small Swiss do.
3. Are there rematches all the same? Then it is an arena or a Swiss.
4. Otherwise it is a Swiss or the start of a round robin. A Swiss pairs by score, and a round robin by a
   table that is fixed beforehand.

Some small events fit both systems, so the answer is always a guess.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from tiewise.analysis.settings.setting import Origin, Setting
from tiewise.model.event_kinds import System
from tiewise.model.games import Slot
from tiewise.model.meetings import Meetings
from tiewise.model.notices import Notice, NoticeKind, caution, info, without
from tiewise.model.participant import Participant
from tiewise.model.results import Outcome, RoundResult, Scoring
from tiewise.model.source import Published
from tiewise.model.tournament import Tournament

_ARENA = r"(?i)\b(arena|арена|team battle)\b"
# In a round robin, at most this share of the pairs has not met, or has met too often.
_SHARE_OF_EXCEPTIONS = Fraction(1, 4)
# A larger field is not taken for a round robin until nearly everybody has met.
_LARGEST_ROUND_ROBIN = 24
# Fewer rounds fit a table of pairings by chance, if the participants may stand in it in any order.
_TELLING_ROUNDS = 3
# In a larger field, so many rounds that fit such a table are no chance, whatever the scores.
_LARGEST_FIELD_THAT_FITS_BY_CHANCE, _ROUNDS_BEYOND_CHANCE = 6, 4
# A Swiss does not pair two games so that an exchange of opponents would save this much in gaps of score.
_NEEDLESS_GAP = 1
# The last participant of an odd field, against whom a round is free.
_NOBODY = 0
_PAID_BYES = (Outcome.PAIRING_BYE, Outcome.FULL_BYE, Outcome.HALF_BYE)
# It shows only round robins as grids.
_CHESS_RESULTS = "Chess-Results"


class Guess(NamedTuple):
    """The likelier system. An arena is computed as a Swiss is, since C.07 has nothing for it."""

    system: System
    is_arena: bool = False
    # Whether a small event could as well be the other system.
    is_doubtful: bool = False


class SettledSystem(NamedTuple):
    """The system, and the tournament as that system has it, with the notices of a guess."""

    setting: Setting[System]
    is_arena: bool
    tournament: Tournament
    notices: list[Notice]


def settle_system(tournament: Tournament, stated: Setting[System] | None) -> SettledSystem:
    """Take the stated system or else guess it. Either system can be stated for any event."""
    guess = Guess(stated.value) if stated else guess_system(tournament.as_read)
    if guess.system == "swiss" and tournament.is_grid:
        tournament = _as_a_swiss(tournament)
    notices = []
    if guess.is_arena:
        notices.append(caution(NoticeKind.SYSTEM, "notice.arena"))
    elif guess.is_doubtful:
        key = "notice.guessed_swiss" if guess.system == "swiss" else "notice.guessed_round_robin"
        notices.append(info(NoticeKind.RULES, key))
    return SettledSystem(stated or Setting(guess.system, Origin.GAMES), guess.is_arena, tournament, notices)


def guess_system(tournament: Tournament) -> Guess:
    """The likelier system, by who met whom."""
    is_grid = tournament.is_grid
    players = _without_blanks(tournament) if is_grid else tournament.participants
    meetings = Meetings(players)
    may_be_an_arena = not (tournament.rounds_known or is_grid or tournament.is_team_event)
    if may_be_an_arena and re.search(_ARENA, tournament.name):
        return Guess("swiss", is_arena=True)
    if meetings.are_all_play_all or _has_nearly_everybody_met(tournament, meetings):
        return Guess("swiss", is_doubtful=True) if _scores_walkovers(tournament) else Guess("round-robin")
    if is_grid and _is_made_for_a_round_robin(tournament):
        return Guess("round-robin")
    if meetings.cycles > 1 or meetings.surplus_games:
        # In an arena the quick play far more games than the others.
        is_uneven = meetings.game_counts[-1] >= 2 * meetings.usual_games
        return Guess("swiss", is_arena=may_be_an_arena and is_uneven)
    if len(players) > _LARGEST_ROUND_ROBIN:
        return Guess("swiss")
    if tournament.rounds_known:
        return _guess_from_rounds(tournament, meetings)
    if is_grid and _totals_show_byes(tournament, players):
        return Guess("swiss")
    is_round_robin = _follows_berger_tables(players) or (
        is_grid and not _look_like_a_swiss(players, meetings)
    )
    return Guess("round-robin" if is_round_robin else "swiss", is_doubtful=True)


def _has_nearly_everybody_met(tournament: Tournament, meetings: Meetings) -> bool:
    """Whether somebody has met the whole field, or could have, and few pairs are exceptions."""
    if meetings.unmet_pairs + meetings.surplus_games > _SHARE_OF_EXCEPTIONS * meetings.pairs:
        return False
    if tournament.rounds_known:
        # Only an odd round robin has free rounds, for which a table may give points.
        has_swiss_byes = len(tournament.participants) % 2 == 0 and _has_paid_byes(tournament)
        return tournament.paired_rounds >= meetings.rounds_per_cycle and not has_swiss_byes
    return any(len(met) == meetings.others for met in meetings.opponents.values())


def _has_paid_byes(tournament: Tournament) -> bool:
    return any(result.outcome in _PAID_BYES for each in tournament.participants for result in each.rounds)


def _scores_walkovers(tournament: Tournament) -> bool:
    """Whether the totals count a word such as `+WO` as a win. A round robin would leave those points out."""
    are_words_counted = any(each.kind is NoticeKind.WORDS for each in tournament.source.notices)
    return are_words_counted and len(tournament.participants) % 2 == 1 and _has_paid_byes(tournament)


def _is_made_for_a_round_robin(grid: Tournament) -> bool:
    """Whether a grid has room for two games of each pair, or is from a program that has no Swiss grids."""
    reading = grid.source.reading
    return Meetings(grid.participants).cycles > 1 or bool(reading and reading.program == _CHESS_RESULTS)


def _guess_from_rounds(tournament: Tournament, meetings: Meetings) -> Guess:
    """Tell a Swiss from the first rounds of a round robin."""
    players, rounds = tournament.participants, tournament.paired_rounds
    scheduled = tournament.stated_rounds
    if not rounds or (scheduled and scheduled % meetings.rounds_per_cycle):
        return Guess("swiss")
    if _has_paid_byes(tournament):
        return Guess("swiss", is_doubtful=rounds >= meetings.others)
    has_a_round_robins_length = tournament.scheduled_rounds == meetings.rounds_per_cycle > rounds
    if has_a_round_robins_length or (_opens_as_berger_tables(tournament) and _follows_berger_tables(players)):
        return Guess("round-robin", is_doubtful=True)
    if rounds < _TELLING_ROUNDS:
        return Guess("swiss", is_doubtful=not scheduled)
    if not _rotates(tournament):
        return Guess("swiss", is_doubtful=rounds >= meetings.others - 1)
    is_no_chance = len(players) > _LARGEST_FIELD_THAT_FITS_BY_CHANCE and rounds >= _ROUNDS_BEYOND_CHANCE
    is_round_robin = is_no_chance or not _is_paired_by_score(tournament)
    return Guess("round-robin" if is_round_robin else "swiss", is_doubtful=True)


def _opens_as_berger_tables(tournament: Tournament) -> bool:
    """Whether in round 1 the first number met the last, the second the last but one, and so on."""
    numbers = sorted(tournament.by_number)
    if len(numbers) % 2:
        numbers.append(_NOBODY)
    opponents = _opponents_in(tournament, 0)
    return [opponents.get(number) for number in numbers] == numbers[::-1]


def _follows_berger_tables(players: Sequence[Participant]) -> bool:
    """Whether the games are two or more rounds of a round robin that is paired by the players' numbers.

    In each round of such tables the seats of all pairs have one sum, counted round the circle of seats.
    The first or the last player has no seat, and meets whoever is left over.
    """
    numbers = sorted(each.number for each in players)
    pairs = {(each.number, other) for each in players for other in each.opponents if other}
    rounds = max(len(set(filter(None, each.opponents))) for each in players)
    # With fewer rounds, or with nearly all, any pairings have few sums.
    if not 2 <= rounds < len(players) - 2:
        return False
    if len(numbers) % 2:
        numbers.append(_NOBODY)
    for seated in (numbers[:-1], numbers[1:]):
        seat = {number: position for position, number in enumerate(seated)}
        sums = {(seat[one] + seat.get(other, seat[one])) % len(seated) for one, other in pairs if one in seat}
        if len(sums) <= rounds:
            return True
    return False


def _rotates(tournament: Tournament) -> bool:
    """Whether the rounds are those of Berger tables, in whatever order the participants stand in them."""
    pairings = [_opponents_in(tournament, position) for position in range(tournament.paired_rounds)]
    # All seats but one turn from round to round. Whoever meets the fixed one is taken as their own partner.
    for fixed in {number for opponents in pairings for number in opponents}:
        rounds = [
            {one: one if other == fixed else other for one, other in opponents.items() if one != fixed}
            for opponents in pairings
        ]
        checks = list(_mirror_checks(rounds))
        if len(checks) >= len(tournament.participants) // 2 and all(checks):
            return True
    return False


def _opponents_in(tournament: Tournament, position: int) -> dict[int, int]:
    """Who meets whom in a round. One who alone is free meets `_NOBODY`."""
    opponents = {}
    for number in tournament.by_number:
        if opponent := tournament.result(Slot(number, position)).opponent:
            opponents[number] = opponent
    idle = [number for number in tournament.by_number if number not in opponents]
    if len(idle) == 1:
        opponents |= {idle[0]: _NOBODY, _NOBODY: idle[0]}
    return opponents


def _mirror_checks(rounds: Sequence[Mapping[int, int]]) -> Iterator[bool]:
    """For each pair of a round, whether their partners in the next round meet in the one after it.

    Berger tables always have that, because the circle of seats turns equally from round to round.
    """
    for first, second, third in zip(rounds, rounds[1:], rounds[2:], strict=False):
        for one, other in first.items():
            if one in second and other in second and second[one] in third:
                yield third[second[one]] == second[other]


def _is_paired_by_score(tournament: Tournament) -> bool:
    """Whether no two games of a round would have been much more even with their opponents exchanged."""
    worth = Scoring().table()
    for position in range(1, tournament.paired_rounds):
        scores = {each.number: _points(each.rounds[:position], worth) for each in tournament.participants}
        met = {each.number: each.opponents[:position] for each in tournament.participants}
        games = [pair for pair in _opponents_in(tournament, position).items() if _NOBODY not in pair]
        for (one, opponent), (other, others_opponent) in combinations(games, 2):
            if one == others_opponent or other in met[one] or others_opponent in met[opponent]:
                continue
            gaps = abs(scores[one] - scores[opponent]) + abs(scores[other] - scores[others_opponent])
            exchanged = abs(scores[one] - scores[other]) + abs(scores[opponent] - scores[others_opponent])
            if gaps - exchanged >= _NEEDLESS_GAP:
                return False
    return True


def _totals_show_byes(grid: Tournament, players: Sequence[Participant]) -> bool:
    """Whether byes would explain several totals of a grid. A single one may be a slip."""
    rounds = max(len(each.rounds) for each in players)
    byes = [_byes_of(grid, each, rounds) or () for each in players]
    return sum(any(bye.outcome in _PAID_BYES for bye in own) for own in byes) > 1


def _look_like_a_swiss(players: Sequence[Participant], meetings: Meetings) -> bool:
    """Whether games without rounds are about equally many for all, and between those of like scores."""
    most_games = meetings.game_counts[-1]
    if most_games < _TELLING_ROUNDS or meetings.usual_games < most_games - 1:
        return False
    worth = Scoring().table()
    scores = {each.number: _points(each.rounds, worth) for each in players}
    met: list[Fraction] = []
    unmet: list[Fraction] = []
    for one, other in combinations(scores, 2):
        gaps = met if other in meetings.opponents[one] else unmet
        gaps.append(abs(scores[one] - scores[other]))
    return _mean(met) < _mean(unmet)


def _mean(gaps: Sequence[Fraction]) -> float:
    return float(sum(gaps)) / max(1, len(gaps))


def _points(results: Sequence[RoundResult], worth: Mapping[Outcome, Fraction]) -> Fraction:
    return sum((worth[result.outcome] for result in results), Fraction(0))


def _without_blanks(grid: Tournament) -> list[Participant]:
    return [
        each._replace(rounds=[result for result in each.rounds if result.outcome is not Outcome.UNFINISHED])
        for each in grid.participants
    ]


def _as_a_swiss(grid: Tournament) -> Tournament:
    """A grid as that of a Swiss: a blank is no game, and what a total has beyond the games is from byes.

    Where the totals do not tell what the byes brought, the published table cannot be checked.
    """
    players = _without_blanks(grid)
    rounds = max(len(each.rounds) for each in players)
    published = grid.as_read.source.published
    byes = {each.number: _byes_of(grid.as_read, each, rounds) for each in _without_blanks(grid.as_read)}
    notices = list(grid.source.notices)
    source = grid.source
    if None in byes.values():
        kind = NoticeKind.READING if published == Published() else NoticeKind.UNREAD
        notices = [*without(notices, NoticeKind.TOTAL), caution(kind, "notice.grid_byes_unknown")]
        source = source._replace(published=Published())
    elif any(byes.values()):
        notices = [*without(notices, NoticeKind.TOTAL), caution(NoticeKind.READING, "notice.grid_byes")]
    else:
        notices.append(info(NoticeKind.READING, "notice.grid_swiss"))
    return replace(
        grid,
        participants=[each._replace(rounds=[*each.rounds, *(byes[each.number] or ())]) for each in players],
        source=source._replace(notices=tuple(notices)),
        original=grid.original and _as_a_swiss(grid.original),
    )


def _byes_of(grid: Tournament, player: Participant, rounds: int) -> list[RoundResult] | None:
    """A bye for each round without a game, to make up the printed total. None if that cannot be done."""
    missed = max(0, rounds - len(player.rounds))
    total = grid.source.published.points.get(player.number)
    # A team's bye also brings game points, which its match points do not tell.
    if missed and (total is None or grid.match_format):
        return None
    if total is None:
        return []
    worth = (grid.match_format.match_scoring if grid.match_format else grid.scoring).table()
    unexplained = total - _points(player.rounds, worth)
    byes = []
    for _ in range(missed):
        fitting = (bye for bye in _PAID_BYES if worth[bye] <= unexplained)
        outcome = next(fitting, Outcome.ZERO_BYE)
        byes.append(RoundResult(outcome, assumed=True))
        unexplained -= worth[outcome]
    return None if unexplained > 0 else byes
