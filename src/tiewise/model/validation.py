"""Checks a tournament as it is made: the types that a program gave, its size, and each game's sides."""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from fractions import Fraction
from math import floor, isnan

from tiewise.model import arguments, limits
from tiewise.model.errors import at_line
from tiewise.model.event_kinds import SCORES, TeamFormat
from tiewise.model.games import Slot, answering_position
from tiewise.model.participant import Adjustment, Columns, Participant, Sex
from tiewise.model.results import BYES, POSSIBLE_PAIRS, Board, Colour, Number, Outcome, RoundResult, Scoring
from tiewise.wording import Message

_COLOURS: dict[str, Colour] = {"white": "w", "black": "b"}
_SEXES: dict[str, Sex] = {"male": "m", "female": "f"}
_OUTCOME_NAMES = {outcome.name: outcome for outcome in Outcome}


def checked_participants(value: object) -> list[Participant]:
    """Participants that a program has built, with every field in its usual type."""
    return list(map(_participant, arguments.items("participants", value)))


def _participant(value: object) -> Participant:
    participant = arguments.instance("participants", value, Participant)
    if participant.adjustments:
        for each in arguments.items("adjustments", participant.adjustments):
            arguments.instance("adjustments", each, Adjustment)
    if _is_plain(participant):
        return participant
    return participant._replace(
        number=arguments.whole_number("number", participant.number),
        name=_text(participant.name),
        rounds=[_round(result) for result in arguments.items("rounds", participant.rounds)],
        rating=_rating(participant.rating),
        title=_text(participant.title),
        federation=_text(participant.federation),
        sex=None
        if _is_missing(participant.sex)
        else arguments.one_of("sex", participant.sex, _SEXES.values(), _SEXES),
        born=None if _is_missing(participant.born) else arguments.whole_number("born", participant.born),
        columns=_columns(participant.columns),
    )


def checked_teams(value: object) -> TeamFormat:
    teams = arguments.instance("teams", value, TeamFormat)
    boards = arguments.whole_number("boards", teams.boards)
    if boards < 1:
        expected = Message("expected.whole", least=1, most=limits.BOARDS.most)
        raise arguments.unexpected("boards", boards, expected)
    limits.BOARDS.check(boards)
    return TeamFormat(
        boards=boards,
        primary=arguments.one_of("primary", teams.primary, SCORES),
        match_scoring=arguments.instance("match_scoring", teams.match_scoring, Scoring),
    )


def _is_plain(participant: Participant) -> bool:
    """Whether there is nothing to convert, as is usual."""
    rating = participant.rating
    return (
        type(participant.number) is int
        and type(participant.name) is type(participant.title) is type(participant.federation) is str
        and (rating is None or (type(rating) is int and rating >= 0))
        and participant.sex in ("m", "f", None)
        and (type(participant.born) is int or participant.born is None)
        and type(participant.columns) is Columns
        and type(participant.rounds) in (list, tuple)
        and all(map(_is_plain_round, participant.rounds))
    )


def _is_plain_round(result: RoundResult) -> bool:
    return (
        type(result) is RoundResult
        and type(result.outcome) is Outcome
        and (type(result.opponent) is int or result.opponent is None)
        and result.colour in ("w", "b", None)
        and result.points is result.game_points is None
        and result.boards == ()
    )


def _round(value: object) -> RoundResult:
    result = arguments.instance("rounds", value, RoundResult)
    if _is_plain_round(result):
        return result
    opponent = colour = None
    if not _is_missing(result.opponent):
        opponent = arguments.whole_number("opponent", result.opponent)
    if not _is_missing(result.colour) and str(result.colour) != "-":
        colour = arguments.one_of("colour", result.colour, _COLOURS.values(), _COLOURS)
    return result._replace(
        outcome=_outcome(result.outcome),
        opponent=opponent,
        colour=colour,
        points=_points("points", result.points),
        game_points=_points("game_points", result.game_points),
        boards=tuple(map(_board, arguments.items("boards", result.boards or ()))),
    )


def _board(value: object) -> Board:
    board = arguments.instance("boards", value, Board)
    return Board(_outcome(board.outcome), _text(board.player))


def _outcome(value: object) -> Outcome:
    if isinstance(value, Outcome):
        return value
    # A bare number is refused: 1 may be a win, or the points of a draw under 3-1-0.
    if not isinstance(value, str):
        raise arguments.unexpected("outcome", value, Message("expected.type", type=Outcome.__name__))
    return arguments.one_of("outcome", value, Outcome, _OUTCOME_NAMES)


def _points(name: str, value: object) -> Number | None:
    if _is_missing(value):
        return None
    points = arguments.amount(name, value)
    return value if isinstance(value, Number) else points


def _rating(value: object) -> int | None:
    """A whole rating, as Article 10 needs: one with decimals is rounded, halves upward."""
    if _is_missing(value):
        return None
    rating = arguments.amount("rating", value)
    if rating < 0:
        raise arguments.unexpected("rating", value, Message("expected.rating"))
    return floor(rating + Fraction(1, 2))


def _columns(value: object) -> Columns:
    if not isinstance(value, Mapping):
        raise arguments.unexpected("columns", value, Message("expected.type", type=Mapping.__name__))
    return Columns({str(heading): str(cell) for heading, cell in value.items() if not _is_missing(cell)})


def _text(value: object) -> str:
    return "" if _is_missing(value) else str(value)


def _is_missing(value: object) -> bool:
    """Whether a cell is empty. A data frame marks that with NaN, and a CSV reader with empty text."""
    if isinstance(value, str):
        return not value.strip()
    return value is None or (isinstance(value, float) and isnan(value))


def check_size(participants: Sequence[Participant], scheduled_rounds: int = 0) -> None:
    """Refuse an event that is past the limits."""
    longest = max((len(participant.rounds) for participant in participants), default=0)
    limits.PARTICIPANTS.check(len(participants))
    limits.ROUNDS.check(max(longest, scheduled_rounds))
    limits.RESULTS.check(len(participants) * longest)


def contradictions(
    participants: Sequence[Participant],
    *,
    rounds_known: bool = True,
    unreadable: Container[Slot] = (),
) -> list[Message]:
    """Every way in which the participants' rounds contradict one another, all at once.

    `unreadable` holds the slots that a reader has reported already, which are not blamed again.
    """
    by_number, problems = _by_number(participants)
    opponents = {} if rounds_known else {number: each.opponents for number, each in by_number.items()}
    # For each participant, the positions of the games that were checked from the other side.
    checked: dict[int, set[int]] = {number: set() for number in by_number}
    for number, participant in by_number.items():
        own_checked = checked[number]
        for position, own in enumerate(participant.rounds):
            if position in own_checked:
                continue
            opponent = own.opponent or 0
            other = by_number.get(opponent)
            answer: int | None = position
            if other and not rounds_known:
                answer = answering_position(Slot(number, position), opponents[number], opponents[opponent])
            theirs = None
            if other and answer is not None and answer < len(other.rounds):
                theirs = other.rounds[answer]
            if other and theirs and answer is not None and theirs.opponent == number != opponent:
                checked[opponent].add(answer)
                fault = _disagreement(own, theirs, other)
            else:
                fault = _unanswered(participant, own, other)
            if fault and (answer is None or Slot(opponent, answer) not in unreadable):
                where = Message("where.round", round=position + 1) if rounds_known else Message("where.games")
                problems.append(problem_of(participant, where, fault))
    return problems


def problem_of(participant: Participant, where: Message, what: Message) -> Message:
    """A problem in words, with the participant, the round and the source's line."""
    problem = Message("problem.of", number=participant.number, name=participant, where=where, what=what)
    return at_line(participant.line, problem)


def _by_number(participants: Sequence[Participant]) -> tuple[dict[int, Participant], list[Message]]:
    """The participants by number, and a problem for each number that is repeated or below 1."""
    by_number: dict[int, Participant] = {}
    problems = []
    for participant in participants:
        if participant.number in by_number or participant.number < 1:
            problem = Message("problem.number", number=participant.number, name=participant)
            problems.append(at_line(participant.line, problem))
        by_number.setdefault(participant.number, participant)
    return by_number, problems


def _unanswered(participant: Participant, own: RoundResult, other: Participant | None) -> Message | None:
    """What is wrong with a round that nobody's line answers. Nothing is, if it is a bye."""
    if own.opponent is None:
        if own.outcome in BYES:
            return None
        return Message("problem.no_opponent", own=outcome_in_words(own.outcome))
    if other is None or other is participant:
        return Message("problem.unknown_opponent", opponent=own.opponent)
    return Message("problem.one_sided", opponent=other.number, other=other)


def _disagreement(own: RoundResult, theirs: RoundResult, other: Participant) -> Message | None:
    """What is wrong between the two sides of one game, if anything."""
    if (own.outcome, theirs.outcome) not in POSSIBLE_PAIRS:
        return Message(
            "problem.results",
            opponent=other.number,
            other=other,
            own=outcome_in_words(own.outcome),
            theirs=outcome_in_words(theirs.outcome),
        )
    if own.colour and own.colour == theirs.colour:
        return Message("problem.colours", opponent=other.number, other=other)
    return None


def outcome_in_words(outcome: Outcome) -> Message:
    """An outcome by name, since a code would not be the one in the user's file."""
    return Message(f"outcome.{outcome.name.lower()}")
