"""What the options, the regulations and the source state, before any published value is consulted."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypedDict

from tiewise.model.editions import EDITIONS, LATEST, Rules, edition_on
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.regulations import Regulations
from tiewise.model.results import Number, Scoring
from tiewise.model.tournament import SYSTEMS, Tournament
from tiewise.rules.field import Event, Field
from tiewise.rules.lists import parse_list
from tiewise.rules.tiebreak import POINTS, TieBreak
from tiewise.wording import Message


class Options(TypedDict, total=False):
    """Each overrides the regulations, which are a path or what `read_regulations` returned."""

    tiebreaks: str | Sequence[str] | None
    rules: str | None
    system: str | None
    round: int | None
    unrated: int | None
    regulations: Regulations | str | os.PathLike[str] | None


class Origin(NamedTuple):
    """Where a setting came from; the kinds are the catalogue's `origin.` entries."""

    kind: str
    date: str = ""

    @property
    def label(self) -> Message:
        return Message(f"origin.{self.kind}", date=self.date)

    @property
    def is_users(self) -> bool:
        return self.kind in ("option", "regulations")


class Basis(NamedTuple):
    """`field` is under the due rules; `tiebreaks` is None where nobody states a list."""

    field: Field
    regulations: Regulations
    tiebreaks: list[TieBreak] | None
    origins: dict[str, Origin]
    notices: list[Message]


def establish(tournament: Tournament, options: Options) -> Basis:
    regulations, origins = _merged(options)
    tournament = _rescored(tournament, regulations)
    notices = list(tournament.provenance.notices)
    system = _system(tournament, regulations, origins)
    event = Event(
        tournament, _round(tournament, regulations, notices), system == "round-robin", regulations.unrated
    )
    rules = _rules(tournament, regulations, origins)
    tiebreaks = None
    if regulations.tiebreaks is not None or tournament.tiebreaks:
        origin = origins.setdefault("tiebreaks", Origin("source"))
        try:
            tiebreaks, echoes = parse_list(
                (regulations.tiebreaks or "") if origin.is_users else tournament.tiebreaks
            )
        except TiewiseError as error:
            if origin.kind == "option":
                raise
            raise TiewiseError(Message(f"error.list_in_{origin.kind}"), [error.message]) from None
        notices += echoes
        if tournament.teams and tiebreaks and tiebreaks[0].name == "PTS" and tiebreaks[0].score:
            # A list that opens with match points or game points names the primary score.
            teams = tournament.teams._replace(primary=tiebreaks[0].score)
            event, tiebreaks[0] = event._replace(tournament=replace(tournament, teams=teams)), POINTS
    return Basis(Field.of(event, rules), regulations, tiebreaks, origins, notices)


def _merged(options: Options) -> tuple[Regulations, dict[str, Origin]]:
    if unknown := options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {unknown.pop()!r}")
    regulations = options.get("regulations") or Regulations()
    if not isinstance(regulations, Regulations):
        from tiewise.readers.regulations import read_regulations

        regulations = read_regulations(regulations)
    origins = {}
    for name in ("tiebreaks", "rules", "system", "round", "unrated"):
        if (value := options.get(name)) is not None:
            regulations, origins[name] = replace(regulations, **{name: value}), Origin("option")  # type: ignore[arg-type]
        elif getattr(regulations, name) is not None:
            origins[name] = Origin("regulations")
    if regulations.unrated is not None and not 1 <= regulations.unrated <= 4000:
        raise refusal("error.unrated", value=regulations.unrated)
    return regulations, origins


def _rescored(tournament: Tournament, regulations: Regulations) -> Tournament:
    if not (regulations.scoring or regulations.match_scoring or regulations.primary):
        return tournament
    teams = tournament.teams
    if teams:
        stated = dict(regulations.match_scoring)
        if stated.keys() & {"win", "draw"}:
            draw = stated.setdefault("draw", teams.match_scoring.draw)
            stated = {"win": teams.match_scoring.win, "pairing_bye": draw, **stated}
        teams = teams._replace(
            match_scoring=_scoring(teams.match_scoring, stated),
            primary="GP" if (regulations.primary or teams.primary) == "GP" else "MP",
        )
    return replace(tournament, scoring=_scoring(tournament.scoring, regulations.scoring), teams=teams)


def _scoring(source: Scoring, stated: Mapping[str, Number]) -> Scoring:
    """A new value for a win or a draw starts a new scale, which byes and forfeits then follow."""
    return replace(Scoring() if stated.keys() & {"win", "draw"} else source, **stated)


def _system(tournament: Tournament, regulations: Regulations, origins: dict[str, Origin]) -> str:
    if regulations.system is not None:
        if regulations.system not in SYSTEMS:
            raise refusal("error.choice", name="system", value=regulations.system, choices=SYSTEMS)
        return regulations.system
    if tournament.system:
        origins["system"] = Origin("source")
        return tournament.system
    origins["system"] = Origin("games")
    others = len(tournament.participants) - 1
    for participant in tournament.participants:
        meetings = Counter(result.opponent for result in participant.rounds if result.opponent)
        if len(meetings) != others or len(set(meetings.values())) != 1:
            return "swiss"
    return "round-robin"


def _round(tournament: Tournament, regulations: Regulations, notices: list[Message]) -> int:
    paired, started = tournament.paired_rounds, tournament.started_rounds
    if not tournament.provenance.rounds_known:
        if regulations.round not in (None, paired):
            raise refusal("error.round_unknown")
        return paired
    if regulations.round is None:
        if started < paired:
            notices.append(Message("notice.round_not_started", round=started + 1))
        return started
    last = max(paired, tournament.scheduled_rounds or 0)
    if not 1 <= regulations.round <= last:
        raise refusal("error.round", round=regulations.round, last=last)
    if regulations.round > paired:
        notices.append(Message("notice.round_not_paired", round=paired + 1))
    return regulations.round


def _rules(tournament: Tournament, regulations: Regulations, origins: dict[str, Origin]) -> Rules:
    edition = regulations.rules
    if edition is None:
        day = tournament.start_date or tournament.provenance.updated
        kind = "date" if tournament.start_date else "updated"
        origins["rules"] = Origin(kind, day.isoformat()) if day else Origin("default")
        edition = edition_on(day) if day else LATEST
    if edition not in EDITIONS:
        raise refusal("error.choice", name="rules", value=edition, choices=list(EDITIONS))
    return EDITIONS[edition]._replace(**regulations.choices)  # type: ignore[arg-type]
