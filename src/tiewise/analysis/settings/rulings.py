"""The arbiter's decisions: corrected or assumed results, penalties and bonuses, and who has no place."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tiewise.analysis.players import find_among_all, find_player
from tiewise.model.awards import Who
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.games import Game, GameResult
from tiewise.model.key_errors import KeyErrors, about
from tiewise.model.notices import Notice, NoticeKind, caution, info, without
from tiewise.model.participant import Adjustment
from tiewise.model.regulations import Correction, Penalty, Regulations
from tiewise.model.tournament import Tournament
from tiewise.readers import totals
from tiewise.wording import Message

_GAME = re.compile(r"(?P<players>[^=]{1,200}?)(?:@(?P<round>[0-9]{1,3}))?")
_LONGEST_RESULT = 16


class Ruled(NamedTuple):
    """A tournament after the rulings, and a notice for each of them."""

    tournament: Tournament
    excluded: frozenset[int]
    notices: list[Notice]


def ruled(tournament: Tournament, regulations: Regulations, assumed: Sequence[str]) -> Ruled:
    """Apply every ruling. A penalty that the source's own totals have already is no correction to them."""
    _check(tournament, regulations)
    notices: list[Notice] = []
    tournament, new_penalties = _with_printed_penalties(tournament, regulations.penalties, notices)
    notices += [_penalty_notice(tournament, penalty) for penalty in new_penalties]
    tournament = _with_results(
        tournament, regulations.corrections, list(map(as_correction, assumed)), notices
    )
    if new_penalties:
        tournament = replace(
            _with_penalties(tournament, new_penalties),
            source=tournament.source.without_results(),
            original=tournament.as_read,
        )
    excluded = [find_among_all(tournament, who) for who in regulations.excluded]
    numbers = frozenset(participant.number for participant in excluded)
    if len(numbers) == len(tournament.participants):
        raise about(("excluded",), refusal("error.all_excluded"))
    if excluded:
        notices.append(caution(NoticeKind.RULING, "ruling.excluded", names=excluded))
    return Ruled(tournament, numbers, notices)


def ruled_as_published(tournament: Tournament, regulations: Regulations, assumed: Sequence[str]) -> Ruled:
    """Apply only the rulings that the source's own table shows, as an audit of that table needs."""
    _check(tournament, replace(regulations, corrections=()))
    notices: list[Notice] = []
    tournament, new_penalties = _with_printed_penalties(tournament, regulations.penalties, notices)
    excluded = {find_among_all(tournament, who).number for who in regulations.excluded}
    is_placed = not excluded.isdisjoint(tournament.source.published.places)
    if assumed or regulations.corrections or new_penalties or is_placed:
        notices.append(caution(NoticeKind.PUBLISHED, "notice.audit_without_rulings"))
    return Ruled(tournament, frozenset(), notices)


def with_numbers(tournament: Tournament, regulations: Regulations) -> Regulations:
    """The regulations with a number for each name in the lots and in the results of play-offs."""
    errors = KeyErrors()

    def numbers(named: Sequence[Who], *path: str | int) -> list[int]:
        found = []
        for who in named:
            with errors.of(*path):
                found.append(who if isinstance(who, int) else find_player(tournament, who).number)
        return found

    def once_each(found: Sequence[int], *path: str | int) -> None:
        with errors.of(*path):
            if len(set(found)) < len(found):
                raise refusal("error.named_twice")

    lots, playoffs = numbers(regulations.lots, "ties", "lots"), []
    once_each(lots, "ties", "lots")
    for at, playoff in enumerate(regulations.playoffs):
        playoffs.append(
            playoff._replace(result=[numbers(part, "playoff", at, "result") for part in playoff.result])
        )
        once_each(playoffs[-1].players, "playoff", at, "result")
    errors.refuse_if_any()
    return replace(regulations, lots=lots, playoffs=playoffs)


def _check(tournament: Tournament, regulations: Regulations) -> None:
    """Refuse, all at once, the rulings that name a player, a game, a result or a round that cannot be."""
    errors = KeyErrors()
    results: dict[Game, GameResult] = {}
    for at, correction in enumerate(regulations.corrections):
        _check_correction(tournament, correction, results, errors, at)
    for key, is_bonus in (("penalty", False), ("bonus", True)):
        for at, penalty in enumerate(each for each in regulations.penalties if each.is_bonus == is_bonus):
            with errors.of(key, at, "player"):
                _penalised(tournament, penalty)
            if penalty.round and not (tournament.rounds_known and penalty.round <= tournament.paired_rounds):
                error = refusal("error.penalty_round", key=key, round=penalty.round)
                errors.errors.append(
                    about((key, at, "round"), error, refusal("error.no_such_round", round=penalty.round))
                )
    for who in regulations.excluded:
        with errors.of("excluded"):
            find_among_all(tournament, who)
    errors.refuse_if_any()


def _check_correction(
    tournament: Tournament,
    correction: Correction,
    results: dict[Game, GameResult],
    errors: KeyErrors,
    at: int,
) -> None:
    """Check one correction key by key, and enter it among the `results` of the earlier ones."""
    errors_before = len(errors.errors)
    with errors.of("correction", at, "result"):
        tournament.result_written_as(correction.result)
    with errors.of("correction", at, "game"):
        one, other = pair_in(tournament, correction.game)
        if not tournament.games_between(one, other):
            raise refusal(
                "error.assume_game", white=tournament.by_number[one], black=tournament.by_number[other]
            )
    if len(errors.errors) > errors_before:
        return
    with errors.of("correction", at, "round"):
        game, result = _game_and_result(tournament, correction)
        with errors.of("correction", at, "result"):
            if results.setdefault(game, result) != result:
                raise refusal("error.corrected_twice")


def _with_printed_penalties(
    tournament: Tournament, penalties: Sequence[Penalty], notices: list[Notice]
) -> tuple[Tournament, list[Penalty]]:
    """The tournament with those penalties that its printed totals show, and the other penalties."""
    if not penalties:
        return tournament, []
    numbers = [_penalised(tournament, penalty) for penalty in penalties]
    printed = tournament.source.published.points
    scoring = tournament.match_format.match_scoring if tournament.match_format else tournament.scoring
    wrong_before = totals.disagreements(tournament.participants, printed, scoring).keys()
    wrong_after = totals.disagreements(
        _with_penalties(tournament, penalties).participants, printed, scoring
    ).keys()
    explained = wrong_before - wrong_after
    shown = [penalty for penalty, number in zip(penalties, numbers, strict=True) if number in explained]
    notices += [_penalty_notice(tournament, penalty) for penalty in shown]
    if shown and wrong_before == explained:
        source = tournament.source
        tournament = tournament.with_source(
            source._replace(notices=tuple(without(source.notices, NoticeKind.TOTAL)))
        )
    return _with_penalties(tournament, shown), [penalty for penalty in penalties if penalty not in shown]


def _penalised(tournament: Tournament, penalty: Penalty) -> int:
    """The number of the participant whom a penalty names."""
    return find_among_all(tournament, penalty.player).number


def _with_penalties(tournament: Tournament, penalties: Sequence[Penalty]) -> Tournament:
    if not penalties:
        return tournament
    participants = dict(tournament.by_number)
    for penalty in penalties:
        own = participants[_penalised(tournament, penalty)]
        change = Adjustment(penalty.points, penalty.round, penalty.game_points)
        participants[own.number] = own._replace(adjustments=[*own.adjustments, change])
    return replace(tournament, participants=list(participants.values()))


def _penalty_notice(tournament: Tournament, penalty: Penalty) -> Notice:
    amount = Message("answer.points_own", points=abs(penalty.points))
    if tournament.match_format:
        amount = Message("ruling.both_scores", match=abs(penalty.points), game=abs(penalty.game_points))
    return caution(
        NoticeKind.RULING,
        "ruling.bonus" if penalty.is_bonus else "ruling.penalty",
        name=tournament.by_number[_penalised(tournament, penalty)],
        amount=amount,
        reason=_reason(penalty.reason),
        since=Message("ruling.from_round", round=penalty.round) if penalty.round else "",
    )


def _with_results(
    tournament: Tournament,
    corrections: Sequence[Correction],
    assumed: Sequence[Correction],
    notices: list[Notice],
) -> Tournament:
    """The tournament with the corrected and the assumed results. An assumed one, like any option, wins."""
    results = results_of(tournament, corrections)
    reasons = {_game_and_result(tournament, each)[0]: each.reason for each in (*corrections, *assumed)}
    changes = {}
    for game, result in (results | results_of(tournament, assumed)).items():
        before = tournament.result_of(game)
        words = {"game": tournament.name_of(game), "result": result, "reason": _reason(reasons[game])}
        has_same_outcomes = (before.white, before.black) == (result.white, result.black)
        if before == result or (result.white_points is None and has_same_outcomes):
            notices.append(info(NoticeKind.REQUEST, "ruling.no_change", **words))
        else:
            changes[game] = result
            notices.append(caution(NoticeKind.RULING, "ruling.result", before=before, **words))
    return tournament.with_results(changes)


def _reason(reason: str) -> Message | str:
    return Message("ruling.reason", reason=reason) if reason else ""


def as_correction(assumption: str) -> Correction:
    """An assumed result, such as `4-9=1-0`, in the form that regulations give it."""
    game, _, result = assumption.strip().partition("=")
    if not 0 < len(result) <= _LONGEST_RESULT:
        raise refusal("error.assume", text=assumption)
    return Correction(game, result)


def results_of(tournament: Tournament, corrections: Iterable[Correction]) -> dict[Game, GameResult]:
    """The new result of each game that the corrections name."""
    results: dict[Game, GameResult] = {}
    for correction in corrections:
        game, result = _game_and_result(tournament, correction)
        if results.setdefault(game, result) != result:
            raise refusal("error.assume_twice", text=correction.as_assumption)
    return results


def _game_and_result(tournament: Tournament, correction: Correction) -> tuple[Game, GameResult]:
    """The game that a correction names, and its result with White first.

    The result is written from the side of the first one named. `4-9@3` picks one of two meetings.
    """
    match = _match_game(correction.game)
    if not match:
        raise refusal("error.assume", text=correction.as_assumption)
    try:
        result = tournament.result_written_as(correction.result)
    except TiewiseError:
        if tournament.match_format:
            raise
        raise refusal("error.assume", text=correction.as_assumption) from None
    one, other = _pair(tournament, match["players"])
    # The first one's side of each of their games.
    sides = {
        game: game.white_slot if game.white == one else game.black_slot
        for game in tournament.games_between(one, other)
    }
    if round_number := correction.round or int(match["round"] or 0):
        sides = {game: slot for game, slot in sides.items() if slot.position + 1 == round_number}
    if not sides:
        key = "error.game_in_round" if correction.round else "error.assume_game"
        raise refusal(
            key, white=tournament.by_number[one], black=tournament.by_number[other], round=round_number
        )
    as_white = [game for game, slot in sides.items() if tournament.result(slot).colour == "w"]
    still_open = [game for game in sides if game in tournament.open_games]
    if len(sides) > 1 and not still_open and len(as_white) != 1:
        choices = [f"{one}-{other}@{slot.position + 1}={correction.result}" for slot in sides.values()]
        raise refusal("error.assume_which", choices=choices)
    game = max(sides, key=lambda game: (game in as_white, game in still_open, sides[game].position))
    return game, result if game.white == one else result.reversed()


def pair_in(tournament: Tournament, game: str) -> tuple[int, int]:
    """The two whom a game such as `4-9` or `4-9@3` names."""
    match = _match_game(game)
    if not match:
        raise refusal("error.not_a_pair", text=game[:60])
    return _pair(tournament, match["players"])


def _match_game(text: str) -> re.Match[str] | None:
    """The `players` and the `round` of a game as it is written, with any kind of dash."""
    match = _GAME.fullmatch(re.sub("[–—]", "-", text.strip()))
    return match if match and "-" in match["players"] else None


def _pair(tournament: Tournament, text: str) -> tuple[int, int]:
    """The two whom `one-other` names. A name may have a hyphen of its own, so each hyphen is tried."""
    *earlier, last = [at for at, character in enumerate(text) if character == "-"][:6]
    for at in earlier:
        with suppress(TiewiseError):
            one, other = (find_player(tournament, side).number for side in (text[:at], text[at + 1 :]))
            if one != other:
                return one, other
    return find_player(tournament, text[:last]).number, find_player(tournament, text[last + 1 :]).number
