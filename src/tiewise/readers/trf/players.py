"""Record 001: the players and their rounds."""

from __future__ import annotations

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache
from operator import itemgetter
from typing import NamedTuple

from tiewise.model import limits
from tiewise.model.games import Slot
from tiewise.model.notices import Notice, NoticeKind, info
from tiewise.model.participant import Columns, Participant, Sex
from tiewise.model.results import ABSENT, OPPOSITE, PLAYED, Colour, Outcome, RoundResult, Scoring, exact
from tiewise.model.source import RatingColumn
from tiewise.model.validation import outcome_in_words, problem_of
from tiewise.readers.text import tidy, whole, year_in
from tiewise.readers.trf.header import ByColour
from tiewise.readers.trf.records import Line, Records
from tiewise.wording import Message

FIRST_ROUND, ROUND_WIDTH, _NAME_END = 91, 10, 47
_GAMES = {
    **{outcome.value: outcome for outcome in OPPOSITE},
    **{"W": Outcome.WIN, "D": Outcome.DRAW, "L": Outcome.LOSS, "½": Outcome.DRAW},
    **dict.fromkeys(" X?", Outcome.UNFINISHED),
}
_BYES = {
    **dict.fromkeys("U+", Outcome.PAIRING_BYE),
    "F": Outcome.FULL_BYE,
    "H": Outcome.HALF_BYE,
    **dict.fromkeys("Z-A ", Outcome.ZERO_BYE),
}
_RESULTS_AS_BYES = {"1": Outcome.PAIRING_BYE, "=": Outcome.HALF_BYE, "0": Outcome.ZERO_BYE}
_COLOURS: dict[str, Colour | None] = {"W": "w", "B": "b", "-": None, " ": None}
# What may follow the opponent's number in a game's cell, in either letter case.
_GAME_ENDINGS = {
    f" {letter} {code}  ": (_GAMES[code.upper()], _COLOURS[letter.upper()])
    for letter in {*_COLOURS, *map(str.lower, _COLOURS)}
    for code in {*_GAMES, *map(str.lower, _GAMES)}
}
_OLD_TITLES = {"G": "GM", "M": "IM", "F": "FM", "C": "CM", "WG": "WGM", "WM": "WIM", "WF": "WFM", "WC": "WCM"}
_SEXES: dict[str, Sex] = {"m": "m", "M": "m", "w": "f", "W": "f", "f": "f", "F": "f"}
_NO_COLUMNS = Columns()
# The first and the last column of each field of record 001, counted from 1 as in the specification.
_PLAYER_COLUMNS = {
    "start number": (5, 8),
    "sex": (10, 10),
    "title": (11, 13),
    "name": (15, 47),
    "rating": (49, 52),
    "federation": (54, 56),
    "FIDE number": (58, 68),
    "date of birth": (70, 79),
    "points": (81, 84),
    "rank": (86, 89),
}
_PLAYER_FIELDS = itemgetter(*(slice(first - 1, last) for first, last in _PLAYER_COLUMNS.values()))
# An event has few different titles and federations.
_tidy_code = lru_cache(maxsize=256)(tidy)
_LINED_UP = r".{47} [ 0-9]{4} .{26} ([ 0-9.,-]{3}[0-9]| {4}) [ 0-9]{4}  [ 0-9]{4} [-wbWB ] "
_ROUND = re.compile("." * ROUND_WIDTH)
_CELL = re.compile(r"([ 0-9]{4}) (.) (.)  ")


class _OddCell(NamedTuple):
    """A round's cell that only the opponent's line can settle, with the positions of its player and round."""

    row: int
    position: int
    text: str


class _CellParts(NamedTuple):
    """The fields of a round's cell. The code is empty if the cell does not have that form."""

    opponent: int = 0
    colour: Colour | None = None
    code: str = ""


class Entrants:
    """The players as they are read, with what their lines print beside the games."""

    def __init__(self) -> None:
        self.players: list[Participant] = []
        self.totals: dict[int, Fraction] = {}
        self.ranks: dict[int, int] = {}
        self.unreadable: set[Slot] = set()
        # Rounds with neither an opponent nor a result, but a dash: byes of unstated worth.
        self.bare_byes: dict[int, list[int]] = {}
        self.ratings: tuple[RatingColumn, ...] = ()

    def score_by_colour(self, worth: ByColour) -> None:
        """Give the results that are worth other points with Black those points."""
        self.players = [
            player._replace(
                rounds=[r._replace(points=worth.get((r.colour, r.outcome))) for r in player.rounds]
            )
            for player in self.players
        ]

    def fill_bare_byes(self, sums: Mapping[int, Fraction], scoring: Scoring, notices: list[Notice]) -> None:
        """Value the bare byes of a player whose total exceeds the games by a draw or a win for each."""
        worth = {exact(scoring.draw): Outcome.HALF_BYE, exact(scoring.win): Outcome.PAIRING_BYE}
        for at, player in enumerate(self.players):
            indexes = self.bare_byes.get(player.number)
            if not indexes or player.number not in sums:
                continue
            each = (self.totals[player.number] - sums[player.number]) / len(indexes)
            if each in worth:
                bye = RoundResult(worth[each], assumed=True)
                rounds = [bye if index in indexes else result for index, result in enumerate(player.rounds)]
                self.players[at] = player._replace(rounds=rounds)
                where = Message("where.rounds", rounds=[index + 1 for index in indexes])
                what = Message("problem.bare_bye", points=each, total=self.totals[player.number])
                notices.append(
                    info(NoticeKind.READING, "notice.bare_bye", problem=problem_of(player, where, what))
                )


def read_players(records: Records) -> Entrants:
    """Read every record 001. The cells that need another player's line are settled last."""
    lines = records.lines("001")
    limits.PARTICIPANTS.check(len(lines))
    limits.RESULTS.check(sum(len(line.text) - FIRST_ROUND for line in lines) // ROUND_WIDTH)
    entrants = Entrants()
    read_cell = cache(regular_cell)  # half of a large event's cells are repeats
    odd_cells = []
    for line in lines:
        text = lined_up(line.text)
        limits.ROUNDS.check((len(text) - FIRST_ROUND) // ROUND_WIDTH)
        cells = _ROUND.findall(text + " " * (ROUND_WIDTH - 1), FIRST_ROUND)
        rounds = list(map(read_cell, cells))
        if not all(rounds):
            odd_cells += [
                _OddCell(len(entrants.players), at, cell) for at, cell in enumerate(cells) if not rounds[at]
            ]
        entrants.players.append(_player(records, entrants, line, text, [each or ABSENT for each in rounds]))
    _read_odd_cells(records, entrants, odd_cells)
    return entrants


def lined_up(text: str) -> str:
    """A line with its fields in their columns. Some programs pad a name by bytes, and leave it short."""
    if text.isascii() or re.match(_LINED_UP, text.ljust(100)):
        return text
    end = len(text.encode()[:_NAME_END].decode(errors="ignore"))
    padded = text[:end].ljust(_NAME_END) + text[end:]
    return padded if re.match(_LINED_UP, padded.ljust(100)) else text


def _player(
    records: Records, entrants: Entrants, line: Line, text: str, rounds: list[RoundResult]
) -> Participant:
    """The player of one line, whose total and rank go into the entrants. `text` is the line, lined up."""
    start_number, sex, title, name, rating, federation, fide_id, born, points, rank = map(
        str.strip, _PLAYER_FIELDS(text)
    )
    number = records.whole(line, start_number, "number")
    if (total := records.amount(line, points)) is not None:
        entrants.totals[number] = total
    if place := records.whole(line, rank, "rank"):
        entrants.ranks[number] = place
    title, fide_id = title.upper(), fide_id.lstrip("0")
    return Participant(
        number=number,
        name=tidy(name),
        rounds=rounds,
        rating=records.whole(line, rating, "rating") or None,
        title=_OLD_TITLES.get(title) or _tidy_code(title),
        federation=_tidy_code(federation),
        line=line.number,
        sex=_SEXES.get(sex),
        born=year_in(born) if born else None,
        columns=Columns({"FIDE ID": tidy(fide_id)}) if fide_id else _NO_COLUMNS,
    )


def _parts_of(cell: str) -> _CellParts:
    match = _CELL.fullmatch(cell.upper())
    if not match or match[2] not in _COLOURS or (opponent := whole(match[1].strip() or "0")) is None:
        return _CellParts()
    return _CellParts(opponent, _COLOURS[match[2]], match[3])


def regular_cell(cell: str) -> RoundResult | None:
    """The result in a cell, if it means the same whatever the rest of the file says."""
    if (game := _GAME_ENDINGS.get(cell[4:])) and (opponent := whole(cell[:4])):
        outcome, colour = game
        return RoundResult(outcome, opponent, colour)
    opponent, _, code = _parts_of(cell)
    is_a_bare_dash = code == " " and cell.split() == ["-"]
    if opponent or code not in _BYES or is_a_bare_dash:
        return None
    return RoundResult(_BYES[code])


def _read_odd_cells(records: Records, entrants: Entrants, cells: list[_OddCell]) -> None:
    """Settle, by the opponent's line, the cells that are not regular."""
    by_number = {player.number: player for player in entrants.players}
    named = {(entrants.players[at].number, index): _parts_of(cell).opponent for at, index, cell in cells}
    remarks: dict[str, list[Message]] = {}
    for at, index, cell in cells:
        player = entrants.players[at]
        opponent, colour, code = _parts_of(cell)
        theirs = next(iter(by_number[opponent].rounds[index:]), ABSENT) if opponent in by_number else ABSENT
        where = Message("where.round", round=index + 1)
        result, remark = ABSENT, ""
        if code == " ":
            entrants.bare_byes.setdefault(player.number, []).append(index)
        elif not opponent and code in _RESULTS_AS_BYES:
            result, remark = RoundResult(_RESULTS_AS_BYES[code]), "notice.result_as_bye"
        elif code in _BYES and theirs.opponent == player.number and theirs.outcome in PLAYED:
            entrants.unreadable.add(Slot(player.number, index))
            records.problems.append(
                problem_of(player, where, _bye_in_a_game(code, theirs, by_number[opponent]))
            )
        elif opponent and code in _BYES and player.number in (theirs.opponent, named.get((opponent, index))):
            # The game is on both lines: in progress, or a forfeit written with a bye's letter.
            outcome = _paired_outcome(code, theirs.outcome)
            result = RoundResult(outcome, opponent, colour)
            remark = "" if outcome == Outcome.UNFINISHED else "notice.bye_as_forfeit"
        elif opponent and code in _BYES:
            result, remark = RoundResult(_BYES[code]), "notice.opponent_in_bye"
        else:
            entrants.unreadable.add(Slot(player.number, index))
            records.problems.append(problem_of(player, where, Message("problem.trf_cell", cell=tidy(cell))))
        assert isinstance(player.rounds, list)
        player.rounds[index] = result
        if remark:
            remarks.setdefault(remark, []).append(
                problem_of(player, where, Message("problem.quote", cell=tidy(cell)))
            )
    for key, found in remarks.items():
        records.notices.append(info(NoticeKind.READING, key, first=found[0], count=len(found)))


def _bye_in_a_game(code: str, theirs: RoundResult, other: Participant) -> Message:
    """The problem of a bye's letter in a game that the opponent's line has as played."""
    meant = OPPOSITE[theirs.outcome]
    return Message(
        "problem.bye_in_game",
        code=code,
        opponent=other.number,
        other=other,
        theirs=outcome_in_words(theirs.outcome),
        meant=outcome_in_words(meant),
        meant_code=meant.value,
    )


def _paired_outcome(code: str, theirs: Outcome) -> Outcome:
    """What a bye's letter means in a cell that has an opponent."""
    if code in "UF":
        return Outcome.FORFEIT_WIN
    forfeited = theirs in (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS)
    return Outcome.FORFEIT_LOSS if forfeited else Outcome.UNFINISHED
