"""How one round of a participant is named and its result shown."""

from __future__ import annotations

from fractions import Fraction

from tiewise.analysis.breakdown import Played
from tiewise.model.results import PLAYED, REQUESTED_BYES, SIGNS, UNPLAYED, Outcome, RoundResult
from tiewise.render.media.blocks import Cell, Text
from tiewise.wording import Message

_COLOURS = {"w": Message("colour.w"), "b": Message("colour.b")}
_UNPLAYED_KINDS = {
    Outcome.FORFEIT_WIN: "kind.forfeit_win",
    Outcome.FORFEIT_LOSS: "kind.forfeit_loss",
    Outcome.PAIRING_BYE: "kind.pairing_bye",
    Outcome.FULL_BYE: "kind.full_bye",
    Outcome.HALF_BYE: "kind.half_bye",
    Outcome.ZERO_BYE: "kind.zero_bye",
}


def mark_of(outcome: Outcome) -> str:
    """An outcome's sign, or an ellipsis for a game that is not over."""
    return "…" if outcome is Outcome.UNFINISHED else SIGNS[outcome]


def points_text(points: Fraction) -> Text:
    """What one round brought, with half a point as a crosstable has it."""
    return "½" if 2 * points == 1 else points


def kind_of(result: RoundResult) -> Message:
    """What kind of unplayed round it was."""
    revalued = result.outcome in REQUESTED_BYES and result.points
    return Message("kind.requested" if revalued else _UNPLAYED_KINDS[result.outcome])


def result_text(played: Played) -> Text:
    """A game's result, a bye's points, or a match's game points."""
    if not played.result_known:
        return ""
    if not played.result.opponent:
        return points_text(played.scored)
    if played.conceded is not None and played.result.outcome in PLAYED:
        return Message("match.score", own=played.scored, theirs=played.conceded)
    return mark_of(played.result.outcome)


def colour_text(played: Played) -> Text:
    return _COLOURS.get(played.result.colour or "", "")


def opponent_cell(played: Played) -> Cell:
    """The opponent's name with a link, or the kind of bye."""
    if not played.result.opponent:
        return Cell(kind_of(played.result))
    name: Text = played.opponent or Message("kind.opponent")
    if played.result.outcome in UNPLAYED:
        has_come = played.result.outcome is Outcome.FORFEIT_WIN
        name = Message("kind.opponent_absent" if has_come else "kind.oneself_absent", opponent=name)
    return Cell(name, player=played.opponent.number if played.opponent else None)
