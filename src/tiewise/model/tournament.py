"""A tournament: who took part and what happened in each round."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import KW_ONLY, InitVar, dataclass, field, replace
from datetime import date
from fractions import Fraction
from functools import cached_property

from tiewise.model import arguments
from tiewise.model.errors import UnknownNumberError, refusal, refuse_if_any
from tiewise.model.event_kinds import SYSTEMS, System, TeamFormat
from tiewise.model.evidence import Evidence
from tiewise.model.games import Changes, Game, GameResult, Slot, answering_position, written_result
from tiewise.model.meetings import Meetings
from tiewise.model.notices import Notice
from tiewise.model.participant import Participant
from tiewise.model.results import ABSENT, PLAYED, Outcome, RoundResult, Scoring, exact, match_outcome
from tiewise.model.source import Record, Source
from tiewise.model.validation import check_size, checked_participants, checked_teams, contradictions
from tiewise.wording import Message

_MATCH_SCORE = r"([0-9]{1,3}(?:[.,][0-9]{1,2})?) ?[-–:] ?([0-9]{1,3}(?:[.,][0-9]{1,2})?)"


@dataclass(frozen=True, repr=False)
class Tournament:
    """Who took part in an event, and what happened in each round. `read` gives one, or a program builds it.

    It is never changed: `with_result` makes a copy. Each argument is also an attribute.

    Args:
        participants: Each `Participant`. Both sides of every game are given.
        name: The event's name.
        system: `"swiss"` or `"round-robin"`; if left out, it is guessed from who met whom.
        scheduled_rounds: How many rounds the event has. Without it, a Swiss is never called final.
        start_date: The first day, which chooses the edition of the rules.
        scoring: The `Scoring` of a game.
        tiebreaks: The event's own list, in codes or words.
        teams: A `TeamFormat`, if the participants are teams.

    Attributes:
        games: Every `Game`, in the order of the rounds.
        open_games: Those that have no result yet.
        is_ranking: Whether the source is a ranking without games. Its participants have no rounds, and
            it is shown as published.

    Raises:
        TiewiseError: An argument cannot be used, the two sides of a game contradict each other, or the event
            is past a limit.

    Example:
        >>> from tiewise import Outcome, Participant, RoundResult
        >>> ashby = Participant(1, "Ashby", [RoundResult(Outcome.LOSS, 2, "w")])
        >>> brandt = Participant(2, "Brandt", [RoundResult(Outcome.WIN, 1, "b")])
        >>> [row.name for row in tiewise.rank(tiewise.Tournament([ashby, brandt]))]
        ['Brandt', 'Ashby']
    """

    participants: Sequence[Participant]
    _: KW_ONLY
    name: str = ""
    system: System | None = None
    scheduled_rounds: int | None = None
    start_date: date | None = None
    scoring: Scoring = field(default_factory=Scoring)
    tiebreaks: Sequence[str] = ()
    teams: TeamFormat | None = None
    # False where the rounds are only each participant's games, in no particular order.
    rounds_known: bool = True
    # False where the numbers are row positions and not pairing numbers.
    numbers_known: bool = True
    record: Record = Record.GAMES
    source: Source = field(default_factory=Source)
    # Once a result is replaced: the tournament as it was, to which the published table belongs.
    original: Tournament | None = None
    # A reader's arguments have their declared types already, and checking a large event's is slow.
    from_a_reader: InitVar[bool] = False

    def __post_init__(self, from_a_reader: bool) -> None:
        if not from_a_reader:
            for name, value in self._checked_arguments().items():
                object.__setattr__(self, name, value)
        check_size(self.participants, self.scheduled_rounds or 0)
        refuse_if_any(
            contradictions(self.participants, rounds_known=self.rounds_known), Message("advice.two_sides")
        )
        if not self.participants:
            raise refusal("error.no_participants")

    def __repr__(self) -> str:
        return f"<Tournament {self.name!r}: {len(self.participants)} participants>"

    @property
    def table_name(self) -> str:
        """What its file calls it among several, such as the name of a sheet; or else its own name."""
        reading = self.source.reading
        return (reading and len(reading.tables) > 1 and reading.tables[reading.table - 1]) or self.name

    @property
    def is_ranking(self) -> bool:
        return self.record is Record.RANKING

    @property
    def has_results(self) -> bool:
        """Whether there is anything to rank by: a finished game, or a published ranking."""
        return self.is_ranking or bool(self.started_rounds)

    def require_games(self, purpose: str) -> None:
        """Refuse a ranking, and say how to get its games. `purpose` is the key of what needs them."""
        if self.is_ranking:
            raise refusal("error.needs_games", purpose=Message(purpose), advice=self.source.advice or "")

    @property
    def is_team_event(self) -> bool:
        """Whether the participants are teams, and so have no rating, sex or club of their own."""
        return self.teams is not None

    @property
    def match_format(self) -> TeamFormat | None:
        """How a round is scored where it is a match of several games, or None where it is one game."""
        return self.teams

    @property
    def as_read(self) -> Tournament:
        """The tournament that the published table is of: this one, unless a result has been replaced."""
        return self.original or self

    @property
    def stated_rounds(self) -> int | None:
        """The number of rounds, if the source says it. A count of columns does not."""
        return self.scheduled_rounds if self.source.rounds_evidence is Evidence.STATED else None

    @property
    def is_grid(self) -> bool:
        """Whether the games are as a grid has them: a cell for every pair, without rounds or colours.

        A blank is an unfinished game here, though in a Swiss it is no game at all.
        """
        if self.rounds_known or self.is_ranking:
            return False
        if any(result.colour for each in self.participants for result in each.rounds):
            return False
        meetings = Meetings(self.participants)
        # A cell may have several games, where a club's Swiss pairs the same two again.
        return meetings.are_all_play_all or (bool(self.open_games) and not meetings.unmet_pairs)

    @cached_property
    def by_number(self) -> dict[int, Participant]:
        return {participant.number: participant for participant in self.participants}

    def participant(self, number: int) -> Participant:
        """The participant with this number.

        Raises:
            TiewiseError: Nobody has it. The error is a `KeyError` too.
        """
        number = arguments.whole_number("number", number)
        if number not in self.by_number:
            raise UnknownNumberError(Message("error.player_number", number=number))
        return self.by_number[number]

    @cached_property
    def paired_rounds(self) -> int:
        """The last round in which anybody has an opponent; later byes are only announcements."""
        return last_round(self.participants, finished=False)

    @cached_property
    def started_rounds(self) -> int:
        """The last round in which some pairing has a result."""
        return last_round(self.participants, finished=True)

    @cached_property
    def games(self) -> tuple[Game, ...]:
        return self._games_with(frozenset(Outcome))

    @cached_property
    def open_games(self) -> tuple[Game, ...]:
        return self._games_with(frozenset({Outcome.UNFINISHED}))

    def game(self, one: int, other: int, round: int | None = None) -> Game:
        """The game between two participants, named in either order; of several, that of `round`.

        Raises:
            TiewiseError: They did not meet, or met more than once and no round is given.
        """
        games = self.games_between(one, other)
        if round is not None:
            games = [game for game in games if game.round == arguments.whole_number("round", round)]
        names = {"white": self.participant(one), "black": self.participant(other)}
        if not games:
            raise refusal("error.assume_game", **names)
        if len(games) > 1:
            raise refusal("error.which_game", **names)
        return games[0]

    def games_between(self, one: int, other: int) -> list[Game]:
        """Every game between two participants, in the order of the first one's rounds."""
        first, second = self.participant(one), self.participant(other)
        return [
            self.game_at(Slot(first.number, position))
            for position, opponent in enumerate(first.opponents)
            if opponent == second.number
        ]

    def game_at(self, slot: Slot) -> Game:
        """The game that one side's slot belongs to."""
        answer = self.opposite(slot)
        own, theirs = self.result(slot), self.result(answer)
        is_white = own.colour == "w" if own.colour and theirs.colour else slot.number < answer.number
        white, black = (slot, answer) if is_white else (answer, slot)
        return Game(
            white=white.number,
            black=black.number,
            white_position=white.position,
            black_position=black.position,
            round=self.round_at(slot.position),
        )

    def round_at(self, position: int) -> int | None:
        """The number of the round that a position among someone's rounds stands for, if it is known."""
        return position + 1 if self.rounds_known else None

    def result(self, slot: Slot) -> RoundResult:
        """What is in a slot. A round past the end of someone's rounds is a zero-point bye."""
        rounds = self.by_number[slot.number].rounds
        return rounds[slot.position] if slot.position < len(rounds) else ABSENT

    def result_of(self, game: Game) -> GameResult:
        white, black = self.result(game.white_slot), self.result(game.black_slot)
        return GameResult(white.outcome, black.outcome, self.game_points(white), self.game_points(black))

    def game_points(self, result: RoundResult) -> Fraction | None:
        """What a team made on the boards in one round, where the source says."""
        if result.game_points is not None:
            return exact(result.game_points)
        worth = self.scoring.table()
        return sum((worth[board.outcome] for board in result.boards), Fraction(0)) if result.boards else None

    def name_of(self, game: Game) -> Message:
        """A game in words: its two sides, and its round unless that is the last."""
        white, black = self.by_number[game.white], self.by_number[game.black]
        if game.round and game.round < self.paired_rounds:
            return Message("game.in_round", white=white, black=black, round=game.round)
        return Message("game.pair", white=white, black=black)

    def opposite(self, slot: Slot) -> Slot:
        """The other side of the same game."""
        opponent = self.by_number[self.result(slot).opponent or 0]
        if self.rounds_known:
            return Slot(opponent.number, slot.position)
        position = answering_position(slot, self.by_number[slot.number].opponents, opponent.opponents)
        assert position is not None  # a one-sided game is refused on construction
        return Slot(opponent.number, position)

    def with_result(self, game: Game, result: str) -> Tournament:
        """A copy in which one game has another result.

        Args:
            game: One of this tournament's games.
            result: White's first: `1-0`, `1/2`, `0-1`, `+/-`, `-/+`, `0-0` or `*`, or White's `Outcome`.
                A match takes its score, as in `2.5-1.5`.

        Raises:
            TiewiseError: The game is not of this tournament, or the result cannot be read.

        Example:
            >>> tournament = tiewise.read("examples/riverside.trf")
            >>> print(tiewise.rank(tournament.with_result(tournament.game(7, 1), "1-0")).row(7).points)
            4
        """
        if arguments.instance("game", game, Game) not in self.games_between(game.white, game.black):
            names = self.by_number
            raise refusal("error.assume_game", white=names[game.white], black=names[game.black])
        return self.with_results({game: self.result_written_as(arguments.instance("result", result, str))})

    def with_results(self, results: Mapping[Game, GameResult]) -> Tournament:
        """A copy with other results. The published table no longer follows, so it stays with `original`."""
        if not results:
            return self
        return replace(
            self,
            participants=self._participants_with(self.changes_for(results)),
            source=self.source.without_results(),
            original=self.as_read,
        )

    def with_source(self, source: Source) -> Tournament:
        """A copy with another source, whose games need no second check."""
        tournament = copy(self)
        object.__setattr__(tournament, "source", source)
        return tournament

    def with_notices(self, *notices: Notice) -> Tournament:
        """A copy whose source has these notices after its own."""
        return self.with_source(self.source._replace(notices=(*self.source.notices, *notices)))

    def with_byes(self, byes: Changes) -> Tournament:
        """A copy with the same results, and another reading of some byes."""
        return replace(self, participants=self._participants_with(byes)) if byes else self

    def changes_for(self, results: Mapping[Game, GameResult]) -> Changes:
        """What other results put into both slots of each game, whose pairing and colours stay."""
        changes = {}
        for game, result in results.items():
            sides = (
                (game.white_slot, result.white, result.white_points),
                (game.black_slot, result.black, result.black_points),
            )
            for slot, outcome, game_points in sides:
                before = self.result(slot)
                changes[slot] = RoundResult(outcome, before.opponent, before.colour, game_points=game_points)
        return changes

    def _participants_with(self, changes: Changes) -> list[Participant]:
        rounds = {slot.number: list(self.by_number[slot.number].rounds) for slot in changes}
        for slot, result in changes.items():
            own = rounds[slot.number]
            own += [ABSENT] * (slot.position + 1 - len(own))
            own[slot.position] = result
        return [each._replace(rounds=rounds.get(each.number, each.rounds)) for each in self.participants]

    def result_written_as(self, text: str) -> GameResult:
        """Read a game's result, or a match's score, as a person writes it."""
        result = written_result(text)
        if self.source.rounds_are_matches:
            raise refusal("error.result_of_totals")
        if not self.match_format:
            if result is None:
                raise refusal("error.result", text=text)
            return result
        if result and result.white not in PLAYED:
            return result
        if score := re.fullmatch(_MATCH_SCORE, text.strip()):
            white, black = (arguments.amount("result", points) for points in score.groups())
            scoring = self.scoring
            at_stake = (exact(scoring.win) + exact(scoring.loss), 2 * exact(scoring.draw))
            # Otherwise `1-0` could be meant as a win, and would be read as one game point.
            if min(at_stake) <= (white + black) / self.match_format.boards <= max(at_stake):
                return GameResult(match_outcome(white, black), match_outcome(black, white), white, black)
        raise refusal("error.match_result", text=text, boards=self.match_format.boards)

    def _games_with(self, outcomes: frozenset[Outcome]) -> tuple[Game, ...]:
        games = {
            self.game_at(Slot(participant.number, position))
            for participant in self.participants
            for position, result in enumerate(participant.rounds)
            if result.outcome in outcomes and result.opponent
        }
        return tuple(sorted(games, key=lambda game: (game.white_position, min(game.white, game.black), game)))

    def _checked_arguments(self) -> dict[str, object]:
        checked: dict[str, object] = {
            "participants": checked_participants(self.participants),
            "name": "" if self.name is None else str(self.name),
            "scoring": arguments.instance("scoring", self.scoring, Scoring),
            "tiebreaks": tuple(arguments.texts("tiebreaks", self.tiebreaks or ())),
        }
        if self.system:
            checked["system"] = arguments.one_of("system", self.system, SYSTEMS)
        if self.scheduled_rounds is not None:
            checked["scheduled_rounds"] = arguments.whole_number("scheduled_rounds", self.scheduled_rounds)
        if self.start_date is not None:
            checked["start_date"] = arguments.day("start_date", self.start_date)
        if self.teams is not None:
            checked["teams"] = checked_teams(self.teams)
        return checked


def last_round(participants: Sequence[Participant], *, finished: bool) -> int:
    """The last round with a pairing, or with a pairing that has a result."""
    longest = max((len(participant.rounds) for participant in participants), default=0)
    for position in reversed(range(longest)):
        results = (each.rounds[position] for each in participants if position < len(each.rounds))
        if any(result.opponent and (not finished or _has_a_result(result)) for result in results):
            return position + 1
    return 0


def _has_a_result(result: RoundResult) -> bool:
    """A match that is still open may have one on some board."""
    return result.outcome != Outcome.UNFINISHED or any(board.outcome in PLAYED for board in result.boards)
