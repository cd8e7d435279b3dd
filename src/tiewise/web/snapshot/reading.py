"""Reads a snapshot. Anybody can make a link, so every value is checked, under the limits that a file has."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from fractions import Fraction
from functools import partial
from typing import Any, TypeVar

from tiewise.model import limits
from tiewise.model.editions import Edition
from tiewise.model.errors import ArgumentError, TiewiseError, refusal
from tiewise.model.event_kinds import TeamFormat
from tiewise.model.evidence import Evidence
from tiewise.model.notices import Notice, NoticeKind, Severity, caution, info
from tiewise.model.participant import Adjustment, Participant
from tiewise.model.results import Board, Outcome, RoundResult, Scoring
from tiewise.model.source import (
    Legend,
    Published,
    PublishedColumn,
    RatingColumn,
    RatingKind,
    Reading,
    Record,
    Source,
)
from tiewise.model.tournament import Tournament
from tiewise.model.validation import check_size, checked_participants
from tiewise.readers.carried import carried_in
from tiewise.readers.choice import FoundTournament, read_chosen, read_first_readable
from tiewise.readers.text import number, tidy
from tiewise.readers.vocabulary.programs import program_named
from tiewise.web.snapshot.writing import FORMAT, SIGNATURE
from tiewise.wording import LANGUAGES, Message

_T = TypeVar("_T")
_HIGHEST_WHOLE, _HIGHEST_RATING, _MOST_DECIMALS, _MOST_NOTICES = 10**9, 9_999, 300, 200
# What JSON of another shape raises, on its way through the functions below.
_WRONG_SHAPE = (LookupError, TypeError, ValueError, AttributeError, RecursionError)
# The notices that say where a snapshot came from.
_FROM_A_LINK = info(NoticeKind.READING, "notice.from_a_link")
_FROM_A_COPY = info(NoticeKind.READING, "notice.from_a_copy")


def is_snapshot(page: bytes) -> bool:
    """Whether a stored page is a snapshot, and not a file that was uploaded."""
    return page.startswith(SIGNATURE)


def tournament_in(page: bytes, table: int | str | None = None) -> Tournament:
    """Build the tournament of a stored snapshot. Refuses a damaged one, and one of a later format.

    A link has one tournament. A copy has every table of its file, of which `table` chooses one.
    """
    with refusing_damage():
        content = json.loads(page.removeprefix(SIGNATURE))
        if _whole(content["format"]) > FORMAT:
            raise refusal("device.link_newer")
        if "tables" not in content:
            return _tournament(content["tournament"], _FROM_A_LINK)
        found = [
            FoundTournament(_text(name), partial(_table_of_a_copy, data)) for name, data in content["tables"]
        ]
        return read_first_readable(found) if table is None else read_chosen(found, table)


@contextmanager
def refusing_damage() -> Iterator[None]:
    """Refuse JSON of the wrong shape as a damaged address.

    A limit, or games that contradict each other, keep the message that they have for a file.
    """
    try:
        yield
    except _WRONG_SHAPE as error:
        if isinstance(error, TiewiseError) and not isinstance(error, ArgumentError):
            raise
        raise refusal("error.address_damaged") from None


def _table_of_a_copy(data: Any) -> Tournament:
    if data is None:
        raise refusal("error.unread_for_a_visitor")
    return _tournament(data, _FROM_A_COPY)


def _tournament(data: Any, origin: Notice) -> Tournament:
    playing, annulled = _list(data["participants"]), _list(data["annulled"])
    limits.PARTICIPANTS.check(len(playing) + len(annulled))
    limits.RESULTS.check(sum(map(len, data["rounds"])))
    everybody = checked_participants(
        [_participant(*each) for each in zip([*playing, *annulled], data["rounds"], strict=True)]
    )
    check_size(everybody)
    source = _source(data, [each.number for each in everybody], origin)
    record = Record(data.get("record", Record.GAMES))
    if record is Record.RANKING:
        source = _source_of_a_ranking(data, source, everybody)
    return Tournament(
        everybody[: len(playing)],
        name=_text(data["name"]),
        system=data["system"] or None,
        scheduled_rounds=_optional(_whole, data["scheduled_rounds"]),
        start_date=_optional(date.fromisoformat, data["start_date"]),
        scoring=_scoring(data["scoring"]),
        tiebreaks=list(map(_text, _list(data["tiebreaks"]))),
        teams=_optional(_teams, data["teams"]),
        rounds_known=bool(data["rounds_known"]),
        numbers_known=bool(data["numbers_known"]),
        record=record,
        source=source._replace(annulled=tuple(everybody[len(playing) :])),
    )


def _source_of_a_ranking(data: Any, source: Source, everybody: Sequence[Participant]) -> Source:
    """Add what only a ranking has. It must have no games, points for everybody, and some places."""
    published, program = source.published, program_named(_text(data["program"]))
    has_values = published.places and all(column.values for column in published.columns)
    has_games = data["rounds_known"] or data["annulled"] or any(each.rounds for each in everybody)
    if has_games or len(published.points) < len(everybody) or not has_values:
        raise refusal("error.address_damaged")
    return source._replace(
        after_round=_optional(partial(_whole, most=limits.ROUNDS.most), data["after_round"]),
        advice=program.advice_for_a_ranking(is_of_teams=bool(data["teams"]), event_id=source.event_id),
    )


def _teams(data: Any) -> TeamFormat:
    boards, primary, match_scoring = data
    return TeamFormat(_whole(boards), primary, _scoring(match_scoring))


def _participant(data: Any, rounds: Any) -> Participant:
    adjustments = [
        Adjustment(_amount(points), _optional(_whole, round_number), _amount(game_points))
        for points, round_number, game_points in data.get("adjustments", ())
    ]
    return Participant(
        number=_whole(data["number"]),
        name=_text(data.get("name", "")),
        rounds=[_round(*each) for each in _list(rounds)],
        rating=_optional(_rating, data.get("rating")),
        title=_text(data.get("title", "")),
        federation=_text(data.get("federation", "")),
        adjustments=adjustments or (),
        sex=data.get("sex"),
        columns={_text(heading): _text(cell) for heading, cell in data.get("columns", {}).items()},
    )


def _round(opponent: Any, result: Any, rare: Any = None) -> RoundResult:
    """Read one round. `rare` has whatever the usual round lacks, such as a match's boards."""
    rare = rare or {}
    boards = tuple(Board(Outcome(outcome), _text(player)) for outcome, player in rare.get("boards", ()))
    limits.BOARDS.check(len(boards))
    return RoundResult(
        Outcome(result[0]),
        _optional(_whole, opponent),
        colour=result[1:] or None,
        points=_optional(_amount, rare.get("points")),
        game_points=_optional(_amount, rare.get("game_points")),
        boards=boards,
        assumed=bool(rare.get("assumed")),
    )


def _source(data: Any, numbers: list[int], origin: Notice) -> Source:
    """Read what the source said beside the games. `numbers` are the participants', in their order."""

    def by_number(values: Any, read: Callable[[Any], _T]) -> dict[int, _T]:
        pairs = zip(numbers, _list(values), strict=True) if values else ()
        return {number: read(value) for number, value in pairs if value is not None}

    limits.LIST_LENGTH.check(max(len(data["columns"]), len(data["ratings"])))
    columns = tuple(
        PublishedColumn(
            _text(each["header"]),
            by_number(each["values"], _amount),
            _whole(each["decimals"], _MOST_DECIMALS),
            None if each["legend"] is None else _legend(each["legend"], bool(each.get("national"))),
        )
        for each in data["columns"]
    )
    ratings = tuple(
        RatingColumn(
            _text(heading), _optional(RatingKind, kind), by_number(values, lambda text: _rating(int(text)))
        )
        for heading, kind, values in data["ratings"]
    )
    notices = map(_notice, _list(data["notices"])[:_MOST_NOTICES])
    return Source(
        published=Published(
            points=by_number(data["points"], _amount),
            places=by_number(data["places"], lambda text: _whole(int(text))),
            columns=columns,
            game_points=by_number(data["game_points"], _amount),
        ),
        notices=(origin, *filter(None, notices)),
        event_id=_optional(_text, data["event_id"]),
        updated=_optional(date.fromisoformat, data["updated"]),
        end_date=_optional(date.fromisoformat, data["end_date"]),
        # The first links did not have these three. Only a TRF was sure to state its number of rounds.
        rounds_evidence=Evidence(
            data.get("rounds_evidence", Evidence.STATED if data["program"] == "TRF" else Evidence.GUESSED)
        ),
        is_headed_final=bool(data.get("is_headed_final")),
        start_date_evidence=Evidence(data.get("start_date_evidence", Evidence.STATED)),
        regulations=carried_in(data["regulations"]),
        regulations_text=data["regulations"] or "",
        reading=Reading(
            _text(data["program"]),
            set_aside=tuple(map(_text, _list(data["set_aside"]))),
            grades=_text(data.get("grades", "")),
        ),
        ratings=ratings,
        rosters={
            _text(team): {_text(name): _optional(_whole, rating) for name, rating in roster}
            for team, roster in _list(data.get("rosters", []))
        },
        are_rosters_in_order=bool(data.get("are_rosters_in_order")),
        usual_rules=_optional(Edition, data["usual_rules"]),
        forfeits_known=bool(data["forfeits_known"]),
        rounds_are_matches=bool(data.get("rounds_are_matches")),
        game_points_known=bool(data["game_points_known"]),
    )


def _legend(data: Any, is_national: bool) -> Legend:
    text, codes, edition, vague = data
    limits.LIST_LENGTH.check(len(codes))
    return Legend(
        _text(text), tuple(map(_text, _list(codes))), _optional(Edition, edition), bool(vague), is_national
    )


def _notice(data: Any) -> Notice | None:
    """Read a notice, or put a general one in its place if this release cannot say it.

    Another release may have had other sentences, which is no reason to refuse its results.
    """
    kind, severity = NoticeKind(data["kind"]), Severity(data["severity"])
    if data["key"] in (_FROM_A_LINK.key, _FROM_A_COPY.key):
        return None
    with suppress(*_WRONG_SHAPE):
        message = _message(data)
        if message.key.startswith("notice.") and all(map(message.text, LANGUAGES)):
            return Notice(kind, severity, message.key, **message.args)
    return caution(kind, "notice.not_shown")


def _message(data: Any) -> Message:
    return Message(_text(data["key"]), **{name: _argument(value) for name, value in data["args"].items()})


def _argument(value: Any) -> object:
    if isinstance(value, dict):
        return _amount(value["amount"]) if "amount" in value else _message(value)
    if isinstance(value, list):
        return list(map(_argument, value))
    return _optional(_whole if isinstance(value, int) else _text, value)


def _scoring(data: Any) -> Scoring:
    return Scoring(**{name: _amount(points) for name, points in data.items()})


def _optional(read: Callable[[Any], _T], value: Any) -> _T | None:
    return None if value is None else read(value)


def _list(value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise TypeError(value)
    return value


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return tidy(value)


def _whole(value: Any, most: int = _HIGHEST_WHOLE) -> int:
    if type(value) is not int or not 0 <= value <= most:
        raise ValueError(value)
    return value


def _rating(value: Any) -> int:
    return _whole(value, _HIGHEST_RATING)


def _amount(value: Any) -> Fraction:
    amount = number(_text(value))
    if amount is None:
        raise ValueError(value)
    return amount
