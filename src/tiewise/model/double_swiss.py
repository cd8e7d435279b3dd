"""The double Swiss (FIDE C.04.5), in which a pairing is a match of two games.

A `Tournament` has each game as a round of its own, as a TRF does, so two rounds are a match. Where a source
has only the matches' totals, each round is a match, and `Source.rounds_are_matches` says so.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from tiewise.model.results import (
    ABSENT,
    BYES,
    SCORING_KEYS,
    UNPLAYED,
    Outcome,
    RoundResult,
    Scoring,
    exact,
    match_outcome,
)
from tiewise.model.tournament import Tournament

# Of two kinds of bye in one match, the earlier here names it.
_BYES_IN_ORDER = (Outcome.PAIRING_BYE, Outcome.FULL_BYE, Outcome.HALF_BYE, Outcome.ZERO_BYE)


def pairs_rounds_as_matches(tournament: Tournament) -> bool:
    """Whether in each even round everybody has the opponent of the round before. A few may be missing."""
    if tournament.is_team_event or not tournament.rounds_known or tournament.paired_rounds < 2:
        return False
    last, whole, halves = tournament.paired_rounds, 0, 0
    for participant in tournament.participants:
        opponents = [*participant.opponents[:last], *[None] * (last - len(participant.rounds))]
        for first, second in zip(opponents[::2], opponents[1::2], strict=False):
            if first and second and first != second:
                return False
            whole += bool(first and second)
            halves += bool(first) != bool(second)
    return whole > halves


def in_matches(tournament: Tournament, results: Mapping[int, Sequence[RoundResult]]) -> Tournament:
    """The tournament with each two of these rounds as one."""
    worth = tournament.scoring.table()
    games = {number: _in_twos(rounds) for number, rounds in results.items()}
    participants = []
    for participant in tournament.participants:
        matches = []
        for position, own in enumerate(games[participant.number]):
            opponent = own[0].opponent or own[-1].opponent
            theirs = games[opponent][position] if opponent else ()
            matches.append(_match(own, _points(own, worth), _points(theirs, worth)))
        adjustments = [
            each._replace(round=each.round and match_of(each.round)) for each in participant.adjustments
        ]
        participants.append(participant._replace(rounds=matches, adjustments=adjustments))
    return replace(
        tournament,
        participants=participants,
        scoring=Scoring(**{key: 2 * worth[Outcome[key.upper()]] for key in SCORING_KEYS}),
        scheduled_rounds=match_of(max(tournament.scheduled_rounds or 0, tournament.paired_rounds)),
        source=tournament.source._replace(rounds_are_matches=True),
        original=None,
        from_a_reader=True,
    )


def match_of(round: int) -> int:
    """The number of the match that a round is in."""
    return (round + 1) // 2


def _in_twos(rounds: Sequence[RoundResult]) -> list[Sequence[RoundResult]]:
    return [rounds[position : position + 2] for position in range(0, len(rounds), 2)]


def _points(games: Sequence[RoundResult], worth: Mapping[Outcome, Fraction]) -> Fraction:
    return sum(
        (worth[each.outcome] if each.points is None else exact(each.points) for each in games), Fraction(0)
    )


def _match(games: Sequence[RoundResult], own: Fraction, theirs: Fraction) -> RoundResult:
    """A match is forfeited only if one side forfeits both games. Otherwise it counts as played."""
    outcomes, first = {each.outcome for each in games}, games[0] if games[0].opponent else games[-1]
    if outcomes <= BYES:
        return ABSENT._replace(outcome=next(bye for bye in _BYES_IN_ORDER if bye in outcomes), points=own)
    if Outcome.UNFINISHED in outcomes:
        outcome = Outcome.UNFINISHED
    elif outcomes <= UNPLAYED and not (own and theirs):
        outcome = match_outcome(own, theirs, played=False)
    else:
        outcome = match_outcome(own, theirs)
    return RoundResult(outcome, first.opponent, first.colour, points=own)
