"""Opens, adds and assumes games before a what-if question is asked."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from tiewise.analysis.players import find_player
from tiewise.analysis.settings import Settings, ranking_order
from tiewise.model import limits
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.results import OPPOSITE, PLAYED, Outcome, RoundResult
from tiewise.model.tournament import Game, Tournament
from tiewise.rules.field import Field
from tiewise.wording import Message

_RESULTS = {
    **dict.fromkeys(("1-0", "1:0", "1"), Outcome.WIN),
    **dict.fromkeys(("1/2", "1/2-1/2", "½", "½-½", "0.5", "0,5", "0.5-0.5", "0,5-0,5", "="), Outcome.DRAW),
    **dict.fromkeys(("0-1", "0:1", "0"), Outcome.LOSS),
}
_ASSUMPTION = re.compile(r"([^=]{1,200}?)(?:@([0-9]{1,3}))?=(.{1,12})")


def reopened(settings: Settings, *, replay: bool) -> Settings:
    """The settings for every paired round, with the games that are still to be decided open."""
    event = settings.field.event
    tournament = event.tournament
    rounds = min(settings.regulations.round or tournament.paired_rounds, tournament.paired_rounds)
    if rounds < tournament.paired_rounds:
        participants = [p._replace(rounds=p.rounds[:rounds]) for p in tournament.participants]
        tournament = replace(tournament, participants=participants, scheduled_rounds=event.scheduled)
    if replay:
        if not tournament.provenance.rounds_known:
            raise refusal("error.replay_rounds")
        last = {
            (p.number, rounds - 1): tournament.result(p.number, rounds - 1) for p in tournament.participants
        }
        played = {cell: result for cell, result in last.items() if result.outcome in PLAYED}
        tournament = tournament.changed(
            {cell: RoundResult(Outcome.UNFINISHED, *r[1:3]) for cell, r in played.items()}
        )
    if event.round_robin and not settings.regulations.round:
        tournament = _with_remaining_games(tournament)
    # A published value that cannot be recomputed cannot follow other results either.
    if given := [tiebreak for tiebreak in settings.order if tiebreak.given is not None]:
        raise refusal("error.whatif_given", tiebreaks=given)
    field = _field(settings, tournament)
    order, dropped = ranking_order(field, settings.order, settings.regulations)
    notices = [n for n in settings.notices if not n.key.startswith("notice.round_not_")]
    notices += [notice for notice in dropped if notice.key.startswith("dropped.")]
    if settings.regulations.playoffs or settings.regulations.lots:
        notices.append(Message("notice.whatif_endings"))
    regulations = replace(settings.regulations, playoffs=(), lots=())
    return Settings(field, order, regulations, settings.origins, notices)


def assumed(settings: Settings, assumptions: Sequence[str]) -> tuple[Settings, dict[Game, Outcome]]:
    limits.PARTICIPANTS.check(len(assumptions))
    tournament = settings.field.event.tournament
    results: dict[Game, Outcome] = {}
    changes = {}
    for text in assumptions:
        game, outcome = _assumption(tournament, text)
        if results.setdefault(game, outcome) != outcome:
            raise refusal("error.assume_twice", text=text)
        for number, index, own in (
            (game.white, game.white_index, outcome),
            (game.black, game.black_index, OPPOSITE[outcome]),
        ):
            changes[number, index] = RoundResult(own, *tournament.result(number, index)[1:3])
    return settings._replace(field=_field(settings, tournament.changed(changes))), results


def _field(settings: Settings, tournament: Tournament) -> Field:
    event = settings.field.event._replace(tournament=tournament, rounds=tournament.paired_rounds)
    return Field.of(event, settings.field.rules)


def _with_remaining_games(tournament: Tournament) -> Tournament:
    """In a round robin the games not yet paired are known, though their rounds and colours are not."""
    count = len(tournament.participants)
    cycle = max(1, count - 1 + count % 2)
    cycles = -(-max(tournament.scheduled_rounds or 0, tournament.paired_rounds) // cycle)
    if not tournament.provenance.rounds_known or tournament.paired_rounds >= cycles * cycle:
        return tournament
    limits.ROUNDS.check(cycles * cycle)
    participants = []
    for participant in tournament.participants:
        rounds = [result for result in participant.rounds if result.opponent]
        met = Counter(result.opponent for result in rounds)
        for other in tournament.by_number:
            if other != participant.number:
                rounds += [RoundResult(Outcome.UNFINISHED, other)] * (cycles - met[other])
        participants.append(participant._replace(rounds=rounds))
    provenance = tournament.provenance._replace(rounds_known=False)
    return replace(tournament, participants=participants, scheduled_rounds=None, provenance=provenance)


def _assumption(tournament: Tournament, text: str) -> tuple[Game, Outcome]:
    """`4-9=1-0`, where the result is the first-named player's; `4-9@3=1-0` picks one of two meetings."""
    match = _ASSUMPTION.fullmatch(text.strip().replace("–", "-"))
    if not match or match[3].replace(" ", "") not in _RESULTS or "-" not in match[1]:
        raise refusal("error.assume", text=text)
    one, other = _pair(tournament, match[1])
    rounds = tournament.by_number[one].rounds
    indexes = [
        at for at, result in enumerate(rounds) if result.opponent == other and match[2] in (None, str(at + 1))
    ]
    if not indexes:
        raise refusal("error.assume_game", white=tournament.by_number[one], black=tournament.by_number[other])
    finished = [at for at in indexes if rounds[at].outcome != Outcome.UNFINISHED]
    if len(finished) == len(indexes) > 1 and sum(rounds[at].colour == "w" for at in finished) != 1:
        raise refusal("error.assume_which", choices=[f"{one}-{other}@{at + 1}={match[3]}" for at in finished])
    index = max(
        indexes, key=lambda at: (rounds[at].colour == "w", rounds[at].outcome == Outcome.UNFINISHED, at)
    )
    game, outcome = tournament.game(one, index), _RESULTS[match[3].replace(" ", "")]
    return game, outcome if game.white == one else OPPOSITE[outcome]


def _pair(tournament: Tournament, text: str) -> tuple[int, int]:
    """A name may have a hyphen of its own, so each one is tried as the divider."""
    *earlier, last = [at for at, character in enumerate(text) if character == "-"][:6]
    for at in earlier:
        with suppress(TiewiseError):
            one, other = (find_player(tournament, side).number for side in (text[:at], text[at + 1 :]))
            if one != other:
                return one, other
    return find_player(tournament, text[:last]).number, find_player(tournament, text[last + 1 :]).number
