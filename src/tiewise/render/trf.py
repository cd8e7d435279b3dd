"""Standings as a TRF with the ranks filled in."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from tiewise.analysis.standings import Standings
from tiewise.model.errors import refusal
from tiewise.model.results import Outcome, RoundResult, Scoring, exact
from tiewise.readers.text import whole
from tiewise.readers.trf.players import lined_up
from tiewise.rules.codes import spell
from tiewise.wording import decimal

# By record: where the participant's number and the rank stand.
_FIELDS = {"001": (slice(4, 8), slice(85, 89)), "310": (slice(4, 7), slice(68, 71))}
_SCORING_KEYS = ("WW", "WD", "WL", "FW", "FL", "PAB", "FPB", "HPB", "ZPB")
_KINDS = {Outcome.WIN: "W", Outcome.DRAW: "D", Outcome.LOSS: "L"}


def standings_trf(standings: Standings) -> bytes:
    """A TRF keeps every line but its list; any other source, or an earlier round, is written afresh."""
    tournament = standings.tournament
    source, regulations = tournament.provenance.trf_text, standings.settings.regulations
    kept = source and standings.round == tournament.started_rounds and not regulations.scoring
    if tournament.teams and not (kept and tournament.provenance.numbers_known):
        raise refusal("error.trf_teams")
    if not tournament.provenance.rounds_known:
        raise refusal("error.trf_rounds")
    lines = source.rstrip("\n").split("\n") if source and kept else list(_new_lines(standings))
    record = "310" if tournament.teams else "001"
    if standings.settings.origins["tiebreaks"].kind != "source" or not kept:
        lines = [line for line in lines if line[:3] not in ("202", "212")]
        first = next(at for at, line in enumerate(lines) if line[:3] in _FIELDS)
        lines.insert(first, "212 " + ",".join(map(spell, standings.settings.order)))
    number, rank = _FIELDS[record]
    for at, line in enumerate(lines):
        if line.startswith(record) and (own := whole(line[number])):
            padded = (lined_up(line) if record == "001" else line).ljust(rank.stop)
            lines[at] = (
                padded[: rank.start]
                + str(standings.row(own).place).rjust(rank.stop - rank.start)
                + padded[rank.stop :]
            )
    return ("\n".join(lines) + "\n").encode()


def _new_lines(standings: Standings) -> Iterator[str]:
    tournament = standings.tournament
    yield f"012 {tournament.name}"
    if tournament.start_date:
        yield f"042 {tournament.start_date:%Y/%m/%d}"
    yield f"062 {len(standings)}"
    yield f"092 Individual: {'Round Robin' if standings.field.event.round_robin else 'Swiss-System'}"
    yield f"142 {standings.field.event.scheduled}"
    worth = tournament.scoring.table()
    if worth != Scoring().table():
        values = dict(zip(_SCORING_KEYS, (worth[outcome] for outcome in Outcome), strict=False))
        values |= {"BW": values["WW"], "BD": values["WD"], "BL": values["WL"]}
        yield "XXS " + " ".join(f"{key}={decimal(value)}" for key, value in values.items())
    abnormal = []
    for player in sorted(tournament.participants):
        card = standings.field.cards[player.number]
        number, rating = f"{player.number:4}", str(player.rating or "")
        who = f"{player.title[:3]:>3} {player.name[:33]:33} {rating:4.4} {player.federation[:3]:3}"
        total = _points(standings.row(player.number).points)
        yield f"001 {number}  {who} {'':22} {total} {'':4}" + "".join(map(_cell, card.results))
        for index, (result, points) in enumerate(zip(card.results, card.points, strict=True), 1):
            if (scored := Fraction(points, standings.field.scale.unit)) != worth[result.outcome]:
                kind = _KINDS.get(result.outcome, result.outcome)
                abnormal.append(f"299 {kind}        {_points(scored)}  {index:03} {number}")
        for change in player.adjustments:
            if (change.round or 0) <= standings.round:
                since = 999 if change.round is None else change.round
                abnormal.append(f"299          {_points(exact(change.points))}  {since:03} {number}")
    yield from abnormal


def _points(points: Fraction) -> str:
    return f"{float(points):4.1f}"[:4].rstrip(".").rjust(4)


def _cell(result: RoundResult) -> str:
    code = " " if result.outcome == Outcome.UNFINISHED else result.outcome
    return f"  {result.opponent or '0000':>4} {result.colour or '-'} {code}"
