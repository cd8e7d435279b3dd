"""PGN: a tournament from the tags of its games, individual or team."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from functools import partial
from typing import NamedTuple

from tiewise.model import limits
from tiewise.model.errors import at_line, refusal, refuse_if_any
from tiewise.model.event_kinds import TeamFormat
from tiewise.model.notices import Notice, NoticeKind, caution, info
from tiewise.model.participant import Columns, Participant
from tiewise.model.results import Board, Outcome, RoundResult, Scoring
from tiewise.model.source import Reading, Source
from tiewise.model.tournament import Tournament
from tiewise.readers.choice import Found
from tiewise.readers.dates import start_date
from tiewise.readers.matches import match_result
from tiewise.readers.pgn_tags import Section, event_name, separate_events, tag_sections
from tiewise.readers.text import name_key, whole
from tiewise.readers.vocabulary.values import is_a_bye_name
from tiewise.wording import Message

_RESULTS = {
    **dict.fromkeys(("1-0", "1:0"), "10"),
    **dict.fromkeys(("0-1", "0:1"), "01"),
    **dict.fromkeys(("1/2-1/2", "½-½", "1/2", "0.5-0.5", "0,5-0,5", "=-="), "=="),
    **dict.fromkeys(("+/-", "+--", "+:-", "+-", "1-0f", "1f-0f"), "+-"),
    **dict.fromkeys(("-/+", "--+", "-:+", "-+", "0-1f", "0f-1f"), "-+"),
    **dict.fromkeys(("0-0", "-/-", "---", "-:-", "0f-0f"), "--"),
    **{"1/2-0": "=0", "0-1/2": "0=", "*": "**", "": "**"},
}
_BYES = {"1": Outcome.PAIRING_BYE, "+": Outcome.PAIRING_BYE, "=": Outcome.HALF_BYE}
_MISSED = RoundResult(Outcome.ZERO_BYE, assumed=True)
_SIDES = ("white", "black")


class _Game(NamedTuple):
    line: int
    round: int | None
    codes: str  # each side's outcome
    tags: dict[str, str]
    ending: str | None  # the result that closes the moves

    @property
    def ends_otherwise(self) -> bool:
        """Whether the moves end in another result than the tag gives. A forfeit's moves end as a game's."""
        as_played = self.codes.replace("+", "1").replace("-", "0")
        return self.ending is not None and _RESULTS[self.ending] != as_played


class _Entry(NamedTuple):
    """One side of a game or match; the opponent is still a key, as numbers come last."""

    round: int | None
    line: int
    opponent: str | None
    result: RoundResult


def tournaments_in_pgn(text: str) -> list[Found]:
    events = separate_events(list(tag_sections(text)))
    return [Found(event_name(sections), partial(_read, sections)) for sections in events]


def _read(sections: list[Section]) -> Tournament:
    notices: list[Notice] = []
    games = _games(sections, notices)
    rounds_known = all(game.round for game in games)
    limits.ROUNDS.check(max(game.round or 0 for game in games))
    team_format = None
    if _is_team_event(games):
        if not rounds_known:
            raise refusal("error.pgn_team_rounds")
        people, entries, team_format = _teams(games, notices)
    else:
        people, entries = _players(games)
    limits.PARTICIPANTS.check(len(people))
    participants = _numbered(people, entries, rounds_known)
    missed = sum(result is _MISSED for participant in participants for result in participant.rounds)
    if not rounds_known:
        notices.append(info(NoticeKind.READING, "notice.pgn_no_rounds"))
    if missed:
        notices.append(caution(NoticeKind.READING, "notice.pgn_missed", count=missed))
    else:
        notices.append(info(NoticeKind.READING, "notice.pgn_all_played"))
    events = Counter(game.tags["event"] for game in games if game.tags.get("event", "?") != "?")
    # Some sites give every game an Event of its own.
    if 1 < len(events) <= (len(games) + 1) // 2:
        notices.append(
            caution(
                NoticeKind.READING,
                "notice.pgn_events",
                events=[f"“{event}”" for event, _ in events.most_common(5)],
            )
        )
    if odd := [game.line for game in games if game.ends_otherwise]:
        notices.append(info(NoticeKind.READING, "notice.pgn_endings", count=len(odd), line=odd[0]))
    days = [game.tags[tag] for tag in ("eventdate", "date", "utcdate") for game in games if tag in game.tags]
    known_days = [day for day in days if not day.startswith("?")]
    return Tournament(
        participants,
        name=event_name(sections),
        start_date=start_date(min(known_days, default=""), notices),
        teams=team_format,
        rounds_known=rounds_known,
        numbers_known=False,
        from_a_reader=True,
        source=Source(notices=tuple(notices), reading=Reading(program="PGN")),
    )


def _games(sections: list[Section], notices: list[Notice]) -> list[_Game]:
    games, problems, seen, repeated = [], [], set(), 0
    for line, tags, ending in sections:
        result = tags.get("result", ending or "")
        codes = _RESULTS.get(result.lower().replace(" ", "").replace("–", "-"))
        if any(tags.get(side, "") in ("", "?") for side in _SIDES):
            problems.append(at_line(line, Message("problem.pgn_names")))
        elif codes is None:
            problems.append(at_line(line, Message("problem.pgn_result", result=result)))
        else:
            if tags.get("termination", "").lower() in ("unplayed", "forfeit", "default"):
                codes = codes.replace("1", "+").replace("0", "-")
            round_number = whole(re.split(r"[.,\-/ ]", tags.get("round", ""))[0])
            game = _Game(line=line, round=round_number, codes=codes, tags=tags, ending=ending)
            identity = (game.round or line, tags.get("round"), tags["white"], tags["black"], codes)
            repeated += identity in seen
            games += [] if identity in seen else [game]
            seen.add(identity)
            limits.RESULTS.check(2 * len(games))
    refuse_if_any(problems, Message("advice.pgn"))
    if not games:
        raise refusal("error.no_participants")
    if repeated:
        notices.append(info(NoticeKind.READING, "notice.pgn_repeated", count=repeated))
    return games


def _is_team_event(games: list[_Game]) -> bool:
    """Individual events also carry clubs in team tags; in a team event a club meets one club a round."""
    if not all(game.tags.get(f"{side}team") for game in games for side in _SIDES):
        return False
    matches = {(game.round, frozenset(game.tags[f"{side}team"] for side in _SIDES)) for game in games}
    appearances = Counter((round_number, team) for round_number, pair in matches for team in pair)
    if not all(game.round for game in games):
        return 3 * len(matches) <= len(games) and all(len(pair) == 2 for _, pair in matches)
    return len(matches) < len(games) and 10 * sum(count > 1 for count in appearances.values()) < len(
        appearances
    )


def _players(games: list[_Game]) -> tuple[dict[str, Participant], dict[str, list[_Entry]]]:
    """A FIDE id joins different spellings of a name, and tells namesakes apart."""
    ids = {
        name_key(game.tags[side]): fide_id
        for game in games
        for side in _SIDES
        if (fide_id := whole(game.tags.get(f"{side}fideid", "")))
    }
    people: dict[str, Participant] = {}
    entries = defaultdict(list)
    for game in sorted(games, key=lambda game: game.round or 0):
        names = [name_key(game.tags[side]) for side in _SIDES]
        keys = [
            None
            if is_a_bye_name(name)
            else str(whole(game.tags.get(f"{side}fideid", "")) or ids.get(name) or name)
            for side, name in zip(_SIDES, names, strict=True)
        ]
        for side, key, opponent, code in zip(_SIDES, keys, keys[::-1], game.codes, strict=True):
            if key is None:
                continue
            title = game.tags.get(f"{side}title", "").strip("-?")
            if key not in people:
                people[key] = Participant(
                    0, game.tags[side], title=title, line=game.line, columns=_columns(game, side)
                )
            person = people[key]
            # Art. 10: of several ratings, the first applies.
            people[key] = person._replace(
                rating=person.rating or whole(game.tags.get(f"{side}elo", "")) or None
            )
            played = RoundResult(Outcome(code), colour="w" if side == "white" else "b")
            result = played if opponent else RoundResult(_BYES.get(code, Outcome.ZERO_BYE))
            entries[key].append(_Entry(game.round, game.line, opponent, result))
    return people, entries


def _columns(game: _Game, side: str) -> Columns:
    cells = {"FIDE ID": game.tags.get(f"{side}fideid", ""), "Team": game.tags.get(f"{side}team", "")}
    return Columns({heading: cell for heading, cell in cells.items() if cell.strip("0?")})


def _teams(
    games: list[_Game], notices: list[Notice]
) -> tuple[dict[str, Participant], dict[str, list[_Entry]], TeamFormat]:
    matches: dict[tuple[int | None, tuple[str, ...]], list[_Game]] = defaultdict(list)
    people: dict[str, Participant] = {}
    for game in games:
        names = [game.tags[f"{side}team"] for side in _SIDES]
        for name in names:
            people.setdefault(name_key(name), Participant(0, name, line=game.line))
        matches[game.round, tuple(sorted(map(name_key, names)))].append(game)
    boards = max(map(len, matches.values()))
    limits.BOARDS.check(boards)
    entries, worth, short = defaultdict(list), Scoring().table(), []
    for (round_number, pair), played in matches.items():
        seats = _seated(played, boards)
        sides = {team: [_board(game, team) for game in seats] for team in pair}
        first = next(game for game in seats if game)
        for team, opponent in (pair, pair[::-1]):
            is_white = (name_key(first.tags["whiteteam"]) == team) == (seats.index(first) % 2 == 0)
            result = match_result(0, "w" if is_white else "b", sides[team], sides[opponent], worth)
            entries[team].append(_Entry(round_number, first.line, opponent, result))
        if len(played) < boards:
            short.append(
                Message("game.in_round", white=people[pair[0]], black=people[pair[1]], round=round_number)
            )
    if short:
        notices.append(info(NoticeKind.READING, "notice.short_matches", count=len(short), first=short[0]))
    return people, entries, TeamFormat(boards)


def _seated(games: list[_Game], boards: int) -> list[_Game | None]:
    """By the Board tag, which may run on through the matches of a round; otherwise in file order."""
    stated = {((whole(game.tags.get("board", "")) or 1) - 1) % boards: game for game in games}
    by_board = stated if len(stated) == len(games) else dict(enumerate(games))
    return [by_board.get(board) for board in range(boards)]


def _board(game: _Game | None, team: str) -> Board:
    if game is None:
        return Board(Outcome.ZERO_BYE)
    side = int(name_key(game.tags["whiteteam"]) != team)
    return Board(Outcome(game.codes[side]), Participant(0, game.tags[_SIDES[side]]).label)


def _numbered(
    people: dict[str, Participant], entries: dict[str, list[_Entry]], rounds_known: bool
) -> list[Participant]:
    order = sorted(people, key=lambda key: (-(people[key].rating or 0), people[key].name.casefold()))
    numbers = {key: number for number, key in enumerate(order, 1)}
    last = max((entry.round or 0 for own in entries.values() for entry in own), default=0)
    participants, problems = [], []
    for key in order:
        by_round: dict[int | None, RoundResult] = {}
        for position, entry in enumerate(entries[key], 1):
            if rounds_known and entry.round in by_round:
                problems.append(
                    at_line(entry.line, Message("problem.pgn_twice", name=people[key], round=entry.round))
                )
            result = entry.result._replace(opponent=numbers.get(entry.opponent or ""))
            by_round[entry.round if rounds_known else position] = result
        rounds = [by_round.get(at, _MISSED) for at in range(1, (last if rounds_known else len(by_round)) + 1)]
        participants.append(people[key]._replace(number=numbers[key], rounds=rounds))
    refuse_if_any(problems, Message("advice.game_list"))
    return participants
