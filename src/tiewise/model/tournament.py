"""A tournament: who took part and what happened in each round."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Literal, NamedTuple

from tiewise.model.consistency import check_size, contradictions
from tiewise.model.errors import refusal, refuse_if_any
from tiewise.model.participant import Participant
from tiewise.model.published import Published
from tiewise.model.results import ABSENT, PLAYED, Outcome, RoundResult, Scoring
from tiewise.wording import Message

System = Literal["swiss", "round-robin"]
Score = Literal["MP", "GP"]
Changes = Mapping[tuple[int, int], RoundResult]  # by (number, round index)
SYSTEMS: tuple[System, ...] = ("swiss", "round-robin")
# A bye by pairing is a drawn match unless the event says otherwise (FIDE C.04.6, 1.4).
MATCH_SCORING = Scoring(win=2, draw=1, pairing_bye=1)


class TeamFormat(NamedTuple):
    """What makes an event a team event. The tournament's own scoring is then that of one board."""

    boards: int
    primary: Score = "MP"
    match_scoring: Scoring = MATCH_SCORING


class Provenance(NamedTuple):
    """What a reader learnt about the event, or could not learn, beyond its games."""

    published: Published = Published()
    notices: tuple[Message, ...] = ()
    event_id: str | None = None
    updated: date | None = None
    # False where the rounds are only each participant's games, in no particular order.
    rounds_known: bool = True
    # False where the numbers are row positions and not pairing numbers.
    numbers_known: bool = True
    trf_text: str | None = None


class Game(NamedTuple):
    """A pairing, with its position among each side's rounds. Without colours, the lower number is first."""

    white: int
    black: int
    white_index: int
    black_index: int


@dataclass(frozen=True, repr=False)
class Tournament:
    """Contradictory games are refused on construction. Missing rounds are zero-point byes."""

    participants: Sequence[Participant]
    _: KW_ONLY
    name: str = ""
    system: System | None = None
    scheduled_rounds: int | None = None
    start_date: date | None = None
    scoring: Scoring = field(default_factory=Scoring)
    tiebreaks: Sequence[str] = ()
    teams: TeamFormat | None = None
    provenance: Provenance = field(default_factory=Provenance)

    def __post_init__(self) -> None:
        check_size(self.participants, self.scheduled_rounds or 0)
        refuse_if_any(contradictions(self.participants, rounds_known=self.provenance.rounds_known))
        if not self.participants:
            raise refusal("error.no_participants")

    def __repr__(self) -> str:
        return f"<Tournament {self.name!r}: {len(self.participants)} participants>"

    @cached_property
    def by_number(self) -> dict[int, Participant]:
        return {participant.number: participant for participant in self.participants}

    @cached_property
    def paired_rounds(self) -> int:
        """The last round in which anybody has an opponent; later byes are only announcements."""
        return last_round(self.participants, finished=False)

    @cached_property
    def started_rounds(self) -> int:
        """The last round in which some pairing has a result."""
        return last_round(self.participants, finished=True)

    @cached_property
    def open_games(self) -> tuple[Game, ...]:
        unfinished = Outcome.UNFINISHED
        games = {
            self.game(participant.number, index)
            for participant in self.participants
            for index, result in enumerate(participant.rounds)
            if result.outcome == unfinished
        }
        return tuple(sorted(games, key=lambda game: (game.white_index, min(game.white, game.black), game)))

    def result(self, number: int, index: int) -> RoundResult:
        rounds = self.by_number[number].rounds
        return rounds[index] if index < len(rounds) else ABSENT

    def mirror(self, number: int, index: int) -> int:
        """Where the same game stands among the opponent's rounds."""
        if self.provenance.rounds_known:
            return index
        rounds = self.by_number[number].rounds
        opponent = rounds[index].opponent or 0
        earlier = sum(result.opponent == opponent for result in rounds[:index])
        theirs = self.by_number[opponent].rounds
        return [at for at, result in enumerate(theirs) if result.opponent == number][earlier]

    def game(self, number: int, index: int) -> Game:
        own = self.result(number, index)
        opponent, mirror = own.opponent or 0, self.mirror(number, index)
        colours = own.colour and self.result(opponent, mirror).colour
        if own.colour == "w" if colours else number < opponent:
            return Game(number, opponent, index, mirror)
        return Game(opponent, number, mirror, index)

    def changed(self, changes: Changes) -> Tournament:
        """The same event with other results in some cells."""
        rounds = {number: list(self.by_number[number].rounds) for number, _ in changes}
        for (number, index), result in changes.items():
            rounds[number] += [ABSENT] * (index + 1 - len(rounds[number]))
            rounds[number][index] = result
        participants = [p._replace(rounds=rounds.get(p.number, p.rounds)) for p in self.participants]
        return replace(self, participants=participants) if changes else self


def last_round(participants: Sequence[Participant], *, finished: bool) -> int:
    """The last round with a pairing, or with a pairing that has a result."""
    last = 0
    for participant in participants:
        for index in range(len(participant.rounds) - 1, last - 1, -1):
            result = participant.rounds[index]
            is_open = result.outcome == Outcome.UNFINISHED and not any(
                board.outcome in PLAYED for board in result.boards
            )
            if result.opponent and not (finished and is_open):
                last = index + 1
                break
    return last
