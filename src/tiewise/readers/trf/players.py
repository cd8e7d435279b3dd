"""Record 001: the players and their rounds."""

from __future__ import annotations

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import cache

from tiewise.model import limits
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
_GAME_ENDINGS = {
    f" {letter} {code}  ": (game, colour)
    for letter, colour in _COLOURS.items()
    for code, game in _GAMES.items()
}
_OLD_TITLES = {"G": "GM", "M": "IM", "F": "FM", "C": "CM", "WG": "WGM", "WM": "WIM", "WF": "WFM", "WC": "WCM"}
_SEXES: dict[str, Sex] = {"m": "m", "M": "m", "w": "f", "W": "f", "f": "f", "F": "f"}
_NO_COLUMNS = Columns()
_LINED_UP = re.compile(r".{47} [ 0-9]{4} .{26} ([ 0-9.,-]{3}[0-9]| {4}) [ 0-9]{4}  [ 0-9]{4} [-wbWB ] ")
_ROUND = re.compile("." * ROUND_WIDTH)
_CELL = re.compile(r"([ 0-9]{4}) (.) (.)  ")


class Roster:
    def __init__(self) -> None:
        self.players: list[Participant] = []
        self.totals: dict[int, Fraction] = {}
        self.ranks: dict[int, int] = {}
        self.unreadable: set[tuple[int, int]] = set()
        # Rounds with neither an opponent nor a result, but a dash: byes of unstated worth.
        self.bare: dict[int, list[int]] = {}
        self.ratings: tuple[RatingColumn, ...] = ()

    def score_by_colour(self, worth: ByColour) -> None:
        self.players = [
            player._replace(
                rounds=[r._replace(points=worth.get((r.colour, r.outcome))) for r in player.rounds]
            )
            for player in self.players
        ]

    def fill_bare_byes(self, sums: Mapping[int, Fraction], scoring: Scoring, notices: list[Notice]) -> None:
        """Where a total exceeds the games by a draw or a win for each bare bye, the byes were worth that."""
        worth = {exact(scoring.draw): Outcome.HALF_BYE, exact(scoring.win): Outcome.PAIRING_BYE}
        for at, player in enumerate(self.players):
            indexes = self.bare.get(player.number)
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


def read_players(records: Records) -> Roster:
    limits.PARTICIPANTS.check(len(records.lines("001")))
    limits.RESULTS.check(sum(len(line.text) - FIRST_ROUND for line in records.lines("001")) // ROUND_WIDTH)
    roster = Roster()
    read_cell = cache(regular_cell)  # half of a large event's cells are repeats
    odd_cells = []
    for raw in records.lines("001"):
        line = Line(raw.number, lined_up(raw.text))
        limits.ROUNDS.check((len(line.text) - FIRST_ROUND) // ROUND_WIDTH)
        cells = _ROUND.findall(line.text + " " * (ROUND_WIDTH - 1), FIRST_ROUND)
        regular = list(map(read_cell, cells))
        if not all(regular):
            odd_cells += [(len(roster.players), at, cell) for at, cell in enumerate(cells) if not regular[at]]
        rounds = [result or ABSENT for result in regular]
        roster.players.append(_player(records, roster, line, rounds))
    _read_odd_cells(records, roster, odd_cells)
    return roster


def lined_up(text: str) -> str:
    """Some programs pad a name by its bytes, which leaves the line short in characters."""
    if text.isascii() or _LINED_UP.match(text.ljust(100)):
        return text
    end = len(text.encode()[:_NAME_END].decode(errors="ignore"))
    padded = text[:end].ljust(_NAME_END) + text[end:]
    return padded if _LINED_UP.match(padded.ljust(100)) else text


def _player(records: Records, roster: Roster, line: Line, rounds: list[RoundResult]) -> Participant:
    number = records.whole(line, line.columns(5, 8), "number")
    if (total := records.amount(line, line.columns(81, 84))) is not None:
        roster.totals[number] = total
    if rank := records.whole(line, line.columns(86, 89), "rank"):
        roster.ranks[number] = rank
    title = line.columns(11, 13).upper()
    fide_id, born = line.columns(58, 68).lstrip("0"), line.columns(70, 79)
    return Participant(
        number,
        tidy(line.columns(15, 47)),
        rounds,
        records.whole(line, line.columns(49, 52), "rating") or None,
        _OLD_TITLES.get(title) or tidy(title),
        tidy(line.columns(54, 56)),
        line=line.number,
        sex=_SEXES.get(line.columns(10, 10)),
        born=year_in(born) if born else None,
        columns=Columns({"FIDE ID": tidy(fide_id)}) if fide_id else _NO_COLUMNS,
    )


def _fields(cell: str) -> tuple[int, Colour | None, str] | None:
    match = _CELL.fullmatch(cell.upper())
    if not match or match[2] not in _COLOURS or (opponent := whole(match[1].strip() or "0")) is None:
        return None
    return opponent, _COLOURS[match[2]], match[3]


def regular_cell(cell: str) -> RoundResult | None:
    """A cell that means the same whatever the rest of the file says."""
    if (game := _GAME_ENDINGS.get(cell[4:].upper())) and (opponent := whole(cell[:4])):
        return RoundResult(game[0], opponent, game[1])
    opponent, _, code = _fields(cell) or (0, None, "")
    if opponent:
        return None
    return RoundResult(_BYES[code]) if (code in _BYES and cell.split() != ["-"]) or code == "-" else None


def _read_odd_cells(records: Records, roster: Roster, cells: list[tuple[int, int, str]]) -> None:
    by_number = {player.number: player for player in roster.players}
    named = {(roster.players[at].number, index): (_fields(cell) or (0,))[0] for at, index, cell in cells}
    remarks: dict[str, list[Message]] = {}
    for at, index, cell in cells:
        player = roster.players[at]
        opponent, colour, code = _fields(cell) or (0, None, "")
        theirs = next(iter(by_number[opponent].rounds[index:]), ABSENT) if opponent in by_number else ABSENT
        where = Message("where.round", round=index + 1)
        result, remark = ABSENT, ""
        if code == " ":
            roster.bare.setdefault(player.number, []).append(index)
        elif not opponent and code in _RESULTS_AS_BYES:
            result, remark = RoundResult(_RESULTS_AS_BYES[code]), "notice.result_as_bye"
        elif code in _BYES and theirs.opponent == player.number and theirs.outcome in PLAYED:
            roster.unreadable.add((player.number, index))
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
            roster.unreadable.add((player.number, index))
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
    meant = OPPOSITE[theirs.outcome]
    return Message(
        "problem.bye_in_game",
        code=code,
        opponent=other.number,
        other=other,
        theirs=outcome_in_words(theirs),
        meant=outcome_in_words(RoundResult(meant)),
        meant_code=meant.value,
    )


def _paired_outcome(code: str, theirs: Outcome) -> Outcome:
    if code in "UF":
        return Outcome.FORFEIT_WIN
    forfeited = theirs in (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS)
    return Outcome.FORFEIT_LOSS if forfeited else Outcome.UNFINISHED
