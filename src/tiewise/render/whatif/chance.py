"""A chance as it is printed. Only a proof makes it nothing or 100%."""

from __future__ import annotations

from tiewise.analysis.whatif.answer import Odds
from tiewise.model.tournament import Tournament
from tiewise.wording import Message

# A chance outside these is not given as a figure, as it could round to 0% or 100%.
_LEAST_PRINTED, _MOST_PRINTED = 0.01, 0.99


def chance_in_words(p: float) -> Message:
    """An estimate for a sentence, such as "about 7%"."""
    if not _LEAST_PRINTED <= p <= _MOST_PRINTED:
        return Message("chance.tiny" if p < _LEAST_PRINTED else "chance.huge")
    return Message("chance.about", percent=round(100 * p))


def chance_as_figure(p: float) -> str:
    """An estimate for a table, such as "7%"."""
    if not _LEAST_PRINTED <= p <= _MOST_PRINTED:
        return "<1%" if p < _LEAST_PRINTED else ">99%"
    return f"{round(100 * p)}%"


def odds_line(odds: Odds) -> Message:
    """That the chances are estimates, and how the games are weighted."""
    return Message("chance.by_rating" if odds is Odds.RATING else "chance.equal")


def method_lines(tournament: Tournament, unrated: int, samples: int | None) -> list[Message]:
    """The rest of how the chances were estimated."""
    lines = [Message("chance.unrated", count=unrated)] if unrated else []
    if tournament.match_format:
        lines.append(Message("chance.boards"))
    return [*lines, Message("chance.sampled", count=samples) if samples else Message("chance.counted")]
