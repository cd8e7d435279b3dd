"""An individual event: each player's record 001, and the records that say what the results are worth."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tiewise.analysis.standings import Standings
from tiewise.model.games import Slot
from tiewise.model.participant import Adjustment, Participant
from tiewise.model.results import OTHER_COLOUR, Colour, Outcome, RoundResult, Scoring, exact
from tiewise.model.tournament import Tournament
from tiewise.readers.text import whole
from tiewise.readers.trf.abnormal import FINAL_STANDINGS
from tiewise.readers.trf.comments import PLACEHOLDER_MARK
from tiewise.readers.trf.players import FIRST_ROUND, ROUND_WIDTH, lined_up, regular_cell
from tiewise.render.trf.lines import TrfLines, points_field

_NUMBER = slice(4, 8)
# The columns before the points, which say who the player is.
_PERSON_WIDTH = 80
_OTHER_SCORING_RECORDS = ("299", "XXS", "BBW", "BBD", "BBL", "BBZ", "BBF", "BBU")
_GAME_LETTERS = {Outcome.WIN: "W", Outcome.DRAW: "D", Outcome.LOSS: "L"}


def write_players(lines: TrfLines, standings: Standings) -> None:
    """Write every player's results, points and rank, and the records that give the scoring."""
    tournament, event = standings.tournament, standings.settings.event
    rounds = dict(event.results)
    if event.rounds == tournament.started_rounds and tournament.as_read.source.trf_text:
        # What the file says of later rounds, their pairings or announced byes, stays.
        for player in tournament.participants:
            rounds[player.number] = [*rounds[player.number], *player.rounds[event.rounds :]]
    else:
        lines.remove("240")
        # A mere count of the rounds would be read as a statement that the event is over.
        if standings.final or tournament.stated_rounds or event.rounds < event.scheduled or event.open_games:
            lines.set("142", str(event.scheduled))
    worth = tournament.scoring.table()
    placeholders = _placeholder_comments(rounds)
    rounds = {number: _with_colours(tournament, number, results) for number, results in rounds.items()}

    def with_results(line: str) -> str:
        player = tournament.by_number[whole(line[_NUMBER]) or 0]
        total = sum((_points(result, worth) for result in rounds[player.number]), Fraction(0))
        total += sum(exact(change.points) for change in _adjustments(player, event.rounds))
        return _player_line(line, rounds[player.number], total, rank_of(standings, player.number))

    lines.rewrite("001", with_results)
    lines.remove(*_OTHER_SCORING_RECORDS)
    usual = _as_record_162_has_it(tournament.scoring)
    if usual == Scoring().table():
        lines.remove("162")
    else:
        lines.set("162", _record_162(usual))
    lines.lines += _revalued_lines(rounds, worth, usual)
    for player in tournament.participants:
        for change in _adjustments(player, event.rounds):
            since = FINAL_STANDINGS if change.round is None else change.round
            lines.lines.append(_record_299(" ", exact(change.points), since, [player.number]))
    lines.set_comments(PLACEHOLDER_MARK, placeholders)


def person_line(player: Participant) -> str:
    """The start of a record 001, which says who the player is."""
    rating = str(player.rating or "")
    who = f"{player.title[:3]:>3} {player.name[:33]:33} {rating:4.4} {player.federation[:3]}"
    return f"001 {player.number:4}  {who}"


def rank_of(standings: Standings, number: int) -> str:
    """The text of the field for the rank, which is blank for one who has no place."""
    return str(standings.places.spans[number].first) if number in standings.places.spans else ""


# Record 001


def _player_line(line: str, results: Sequence[RoundResult], total: Fraction, place: str) -> str:
    """A record 001 with the points, the rank and the results written anew."""
    aligned = lined_up(line)
    # A name that its program padded by bytes stays padded so.
    width = _PERSON_WIDTH - (len(aligned) - len(line))
    cells = []
    for position, result in enumerate(results):
        start = FIRST_ROUND + position * ROUND_WIDTH
        cells.append(_cell(result, aligned[start : start + ROUND_WIDTH].ljust(ROUND_WIDTH)))
    return f"{line[:width].ljust(width)}{points_field(total)} {place:>4}  {''.join(cells)}".removesuffix("  ")


def _cell(result: RoundResult, as_written: str) -> str:
    """One round of a record 001.

    The file's own cell is kept if it says the same, since it may also mark the game as unrated.
    """
    if result.opponent and regular_cell(as_written) == RoundResult(
        result.outcome, result.opponent, result.colour
    ):
        return as_written
    code = " " if result.outcome == Outcome.UNFINISHED else result.outcome
    return f"{result.opponent or '0000':>4} {result.colour or '-'} {code}  "


def _with_colours(tournament: Tournament, number: int, results: Sequence[RoundResult]) -> list[RoundResult]:
    """Give each pairing a colour, as gacrux refuses one without: the lower number stands in as White."""
    coloured = []
    for position, result in enumerate(results):
        if result.opponent and not result.colour:
            theirs = tournament.result(Slot(result.opponent, position)).colour
            by_number: Colour = "w" if number < result.opponent else "b"
            result = result._replace(colour=OTHER_COLOUR[theirs] or by_number)
        coloured.append(result)
    return coloured


def _placeholder_comments(rounds: Mapping[int, Sequence[RoundResult]]) -> list[str]:
    """For each round, the players whose colours are only stand-ins, so that a reader can drop them."""
    without_colour: dict[int, list[str]] = defaultdict(list)
    for number, results in sorted(rounds.items()):
        for round_number, result in enumerate(results, 1):
            if result.opponent and not result.colour:
                without_colour[round_number].append(str(number))
    return [
        f"{round_number}: {' '.join(numbers)}" for round_number, numbers in sorted(without_colour.items())
    ]


def _points(result: RoundResult, worth: Mapping[Outcome, Fraction]) -> Fraction:
    return worth[result.outcome] if result.points is None else exact(result.points)


def _adjustments(player: Participant, rounds: int) -> list[Adjustment]:
    return [change for change in player.adjustments if (change.round or 0) <= rounds]


# What the results are worth: records 162 and 299


def _as_record_162_has_it(scoring: Scoring) -> dict[Outcome, Fraction]:
    """The scoring as far as record 162 can say it: five values, which the other kinds of round follow."""
    absent = scoring.zero_bye
    return Scoring(
        win=scoring.win,
        draw=scoring.draw,
        loss=scoring.loss,
        pairing_bye=scoring.pairing_bye,
        forfeit_loss=absent,
        zero_bye=absent,
    ).table()


def _record_162(worth: Mapping[Outcome, Fraction]) -> str:
    letters = {**_GAME_LETTERS, Outcome.ZERO_BYE: "A", Outcome.PAIRING_BYE: "P"}
    return " " + "    ".join(letter + points_field(worth[outcome]) for outcome, letter in letters.items())


class _Revalued(NamedTuple):
    """A kind of result that, in one round, is worth other points than record 162 says."""

    round: int
    outcome: Outcome
    points: Fraction


def _revalued_lines(
    rounds: Mapping[int, Sequence[RoundResult]],
    worth: Mapping[Outcome, Fraction],
    usual: Mapping[Outcome, Fraction],
) -> Iterator[str]:
    """Record 299 for each result that is worth something other than record 162 says."""
    revalued: dict[_Revalued, list[int]] = defaultdict(list)
    for number, results in rounds.items():
        for round_number, result in enumerate(results, 1):
            if _points(result, worth) != usual[result.outcome]:
                revalued[_Revalued(round_number, result.outcome, _points(result, worth))].append(number)
    for each, numbers in sorted(revalued.items()):
        yield _record_299(_GAME_LETTERS.get(each.outcome, each.outcome), each.points, each.round, numbers)


def _record_299(kind: str, points: Fraction, round_number: int, numbers: Sequence[int]) -> str:
    players = "".join(f" {number:4}" for number in numbers)
    return f"299 {kind}        {points_field(points)}  {round_number:03}{players}"
