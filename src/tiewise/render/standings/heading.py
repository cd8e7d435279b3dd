"""The lines that head an answer: which event it is, how far it has come, and what it was computed with."""

from __future__ import annotations

from tiewise.analysis.settings.setting import Setting
from tiewise.analysis.standings import Standings
from tiewise.model.results import Scoring, exact
from tiewise.render.media.blocks import Block, Paragraph, Tone
from tiewise.render.standings.premises import top_lines
from tiewise.render.standings.reading import reading_lines
from tiewise.rules.rule_set import Rules
from tiewise.rules.tiebreak import SCORE_NAMES
from tiewise.wording import Message


def heading(standings: Standings) -> Message:
    """The event's name and the state of its table."""
    return titled(standings, state_of(standings))


def top_blocks(standings: Standings, tone: Tone = Tone.CAUTION) -> list[Block]:
    """The paragraph on what an answer rests on, for the top of its document, if there is any to say."""
    lines = top_lines(standings)
    return [Paragraph(lines, tone)] if lines else []


def titled(standings: Standings, subject: Message) -> Message:
    """A subject after the event's name, if it has one."""
    name = event_name(standings)
    return Message("standings.named", name=name, state=subject) if name else subject


def event_name(standings: Standings) -> str:
    """The name that the regulations give, or else the source's. It may be empty."""
    stated = standings.settings.regulations.event
    return (stated and stated.name) or standings.tournament.name


def state_of(standings: Standings) -> Message:
    """Which table this is: final or after some round, of a category, corrected."""
    state = _progress(standings)
    if standings.category:
        state = Message("standings.of_category", state=state, category=standings.category)
    return Message("standings.corrected", state=state) if standings.corrected else state


def settings_lines(standings: Standings) -> list[Message]:
    """All that a table was computed with: the list, the rules, and how the file was read."""
    return [list_line(standings), *rules_lines(standings), *reading_lines(standings.tournament)]


def list_line(standings: Standings) -> Message:
    """The tie-break list, and where it comes from."""
    if not standings.recomputed:
        return _columns_line(standings)
    named = [
        Message("settings.entry", tiebreak=each, code=each.short_code) for each in standings.columns.values()
    ]
    origin = standings.settings.order.reason
    return Message("settings.list", tiebreaks=named or Message("settings.no_list"), origin=origin)


def rules_lines(standings: Standings) -> list[Message]:
    """The rule set and the system, and any team scoring, unusual scoring or unrated players' rating."""
    settings, tournament = standings.settings, standings.tournament
    if not standings.recomputed:
        return []
    system = Message(f"system.{standings.system}")
    lines = [
        rules_line(settings.rules),
        Message("settings.system", system=system, origin=settings.system.reason),
    ]
    if teams := tournament.match_format:
        lines.append(
            Message("settings.teams", primary=SCORE_NAMES[teams.primary], **_scale(teams.match_scoring))
        )
    if _scale(tournament.scoring) != _scale(Scoring()):
        lines.append(Message("settings.scoring", **_scale(tournament.scoring)))
    if settings.unrated:
        lines.append(
            Message("settings.unrated", rating=settings.unrated.value, origin=settings.unrated.reason)
        )
    return lines


def rules_line(rules: Setting[Rules]) -> Message:
    """The rule set, and where it comes from."""
    return Message("settings.rules", rules=rules.value, origin=rules.reason)


def _columns_line(standings: Standings) -> Message:
    """The columns of a ranking without games, each with its heading, and who names them."""
    from tiewise.analysis.standings.as_published import PublishedStandings

    assert isinstance(standings, PublishedStandings)
    columns = [
        Message("settings.entry", tiebreak=each.meaning, code=each.header) if each.meaning else each.header
        for each in standings.ranked.columns
    ]
    if not columns:
        return Message("settings.no_columns")
    return Message(
        "settings.columns_by_list" if standings.settings.order.is_users else "settings.columns",
        columns=columns,
    )


def _progress(standings: Standings) -> Message:
    if not standings.recomputed:
        kind = "standings.ranking_final" if standings.final else "standings.ranking"
        return Message(f"{kind}_after", rounds=standings.round) if standings.round else Message(kind)
    if not standings.tournament.paired_rounds:
        return Message("standings.not_started")
    if standings.provisional:
        with_round, without_round = "standings.provisional", "standings.provisional_games"
    elif standings.final:
        with_round, without_round = "standings.final", "standings.final_games"
    else:
        with_round, without_round = "standings.so_far", "standings.so_far_games"
    if standings.tournament.rounds_known:
        return Message(with_round, round=standings.round)
    return Message(without_round)


def _scale(scoring: Scoring) -> dict[str, object]:
    return {"win": exact(scoring.win), "draw": exact(scoring.draw), "loss": exact(scoring.loss)}
