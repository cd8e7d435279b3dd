"""Checks that both sides of every game tell the same story."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence

from tiewise.model import limits
from tiewise.model.errors import at_line
from tiewise.model.participant import Participant
from tiewise.model.results import BYES, OPPOSITE, OTHER_COLOUR, Outcome, RoundResult
from tiewise.wording import Message

# An arbiter may give a game less than a whole point, but never more.
_SHORT_GAMES = {
    (Outcome.DRAW, Outcome.LOSS),
    (Outcome.LOSS, Outcome.DRAW),
    (Outcome.LOSS, Outcome.LOSS),
    (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS),
}
_POSSIBLE = frozenset(OPPOSITE.items()) | _SHORT_GAMES


def check_size(participants: Sequence[Participant], scheduled_rounds: int = 0) -> None:
    longest = max((len(participant.rounds) for participant in participants), default=0)
    limits.PARTICIPANTS.check(len(participants))
    limits.ROUNDS.check(max(longest, scheduled_rounds))
    limits.RESULTS.check(len(participants) * longest)


def contradictions(
    participants: Sequence[Participant],
    *,
    rounds_known: bool = True,
    unreadable: Container[tuple[int, int]] = (),
) -> list[Message]:
    """Every problem at once. `unreadable` holds the (number, round index) cells already reported."""
    problems = []
    by_number: dict[int, Participant] = {}
    for participant in participants:
        if participant.number in by_number or participant.number < 1:
            problem = Message("problem.number", number=participant.number, name=participant)
            problems.append(at_line(participant.line, problem))
        by_number.setdefault(participant.number, participant)
    for participant in by_number.values():
        number = participant.number
        mirrors = None if rounds_known else _mirrors(participant, by_number)
        for index, own in enumerate(participant.rounds):
            if own.opponent is None and own.outcome in BYES:
                continue
            other = by_number.get(own.opponent or 0)
            at = index if mirrors is None else mirrors.get(index, limits.ROUNDS.most)
            theirs = other.rounds[at] if other is not None and at < len(other.rounds) else None
            if (
                theirs
                and theirs[:3] == (OPPOSITE.get(own.outcome), number, OTHER_COLOUR.get(own.colour))
                and other is not participant
            ):
                continue  # the usual case, tested at once because there are so many
            key = _fault(number, own, other, theirs)
            if key and (own.opponent, at) not in unreadable:
                where = Message("where.round", round=index + 1) if rounds_known else Message("where.games")
                problems.extend(_describe(key, participant, where, own, other, theirs))
    return problems


def _fault(number: int, own: RoundResult, other: Participant | None, theirs: RoundResult | None) -> str:
    if own.opponent is None:
        return "problem.no_opponent"
    if other is None or own.opponent == number:
        return "problem.unknown_opponent"
    if theirs is None or theirs.opponent != number:
        return "problem.one_sided"
    if (own.outcome, theirs.outcome) not in _POSSIBLE:
        return "problem.results"
    return "problem.colours" if own.colour and own.colour == theirs.colour else ""


def _describe(
    key: str,
    participant: Participant,
    where: Message,
    own: RoundResult,
    other: Participant | None,
    theirs: RoundResult | None,
) -> Iterator[Message]:
    if key in ("problem.results", "problem.colours") and participant.number > (own.opponent or 0):
        return  # reported from the other side
    what = Message(
        key,
        opponent=own.opponent,
        other=other,
        own=str(own.outcome),
        theirs=str(theirs.outcome) if theirs else "",
    )
    yield problem_of(participant, where, what)


def problem_of(participant: Participant, where: Message, what: Message) -> Message:
    problem = Message("problem.of", number=participant.number, name=participant, where=where, what=what)
    return at_line(participant.line, problem)


def _mirrors(participant: Participant, by_number: dict[int, Participant]) -> dict[int, int]:
    """Without rounds, the nth game against someone answers their nth game in return."""
    meetings = defaultdict(list)
    for index, result in enumerate(participant.rounds):
        if result.opponent in by_number:
            meetings[result.opponent].append(index)
    mirrors: dict[int, int] = {}
    for opponent, indexes in meetings.items():
        theirs = enumerate(by_number[opponent].rounds)
        answers = (at for at, result in theirs if result.opponent == participant.number)
        mirrors.update(zip(indexes, answers, strict=False))
    return mirrors
