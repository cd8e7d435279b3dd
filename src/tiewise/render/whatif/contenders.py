"""Who can still reach a place: in words, with a table that is also a chart, and as JSON."""

from __future__ import annotations

from collections.abc import Sequence

from tiewise.analysis.whatif.answer import RESULTS, NeedStatus
from tiewise.analysis.whatif.contenders import Contender, Contenders, LeadersNeed
from tiewise.model.notices import first_of
from tiewise.render.media.blocks import (
    Block,
    Cell,
    FilledColumn,
    Holds,
    Paragraph,
    Row,
    Section,
    Table,
    TableColumn,
    Text,
    Tone,
    cells,
    column,
    in_view_and_folded,
    table_of,
)
from tiewise.render.media.json import Data, notices_data
from tiewise.render.standings.basis import basis_section
from tiewise.render.standings.data import settings_data
from tiewise.render.standings.document import name_title, points_title
from tiewise.render.standings.heading import top_blocks
from tiewise.render.whatif.details import ending_of_a_tie, notes_beside, remarks_among
from tiewise.render.whatif.phrases import (
    OWN_RESULTS,
    chance_as_figure,
    method_lines,
    odds_line,
    own_result_name,
)
from tiewise.rules.ranking import Span
from tiewise.wording import Message

# So many rows are in view. The others are folded away.
_IN_VIEW = 15
_VERDICTS = {
    NeedStatus.CERTAIN: "contenders.enough",
    NeedStatus.IMPOSSIBLE: "contenders.not_enough",
    NeedStatus.SHARED: "contenders.only_shared",
}


def contenders_document(race: Contenders) -> list[Block]:
    return [*top_blocks(race.standings), *contenders_body(race)]


def contenders_body(race: Contenders) -> list[Block]:
    """The answer, the table, what the leaders need, and the basis."""
    blocks: list[Block] = [
        Paragraph(_opening(race), Tone.LEAD),
        *notes_beside(race.standings, race.notices),
        *in_view_and_folded(_table(race), _IN_VIEW),
        Paragraph(_legend(race), Tone.NOTE),
    ]
    if leaders := [each for each in race if _has_a_telling_game(each)]:
        blocks.append(Section(Message("contenders.needs"), [_needs_table(race, leaders)]))
    return [*blocks, basis_section(race.standings, remarks_among(race.notices))]


def contenders_data(race: Contenders) -> Data:
    """The JSON. Scripts depend on these keys: add, but never rename or remove."""
    return {
        **settings_data(race.standings),
        "target": race.target,
        "by_points": race.by_points,
        "odds": race.weights.odds if race.weights else None,
        "samples": race.samples,
        "contenders": [
            {
                "number": each.number,
                "name": each.name,
                "points": each.points,
                "best": each.best,
                "worst": each.worst,
                "exact": each.exact,
                "bounds": each.bounds,
                "p": each.p,
                "p_shared": each.p_shared,
                "by_result": [
                    {"own": OWN_RESULTS[need.own], "status": need.status, "p": p} for need, p in each.needs
                ],
            }
            for each in race
        ],
        "notices": notices_data(race.notices),
    }


def _opening(race: Contenders) -> list[Message]:
    """How many are in the running, and who is already sure of the place."""
    aim = "first" if race.target == 1 else "top"
    people = race.standings.tournament.by_number
    if not (race.standings.open_games or race.later_rounds):
        return _as_it_ended(race)
    sure = [people[each.number] for each in race if each.bounds[1] <= race.target]
    lines = [Message(f"contenders.{aim}_sure", names=sure, target=race.target)] if sure else []
    if len(sure) < len(race):
        state = "by_points" if race.by_points else "open"
        unit = "contenders.teams" if race.standings.tournament.is_team_event else "contenders.players"
        counted = Message(unit, count=len(race))
        lines.insert(0, Message(f"contenders.{aim}_{state}", who=counted, target=race.target))
    return lines


def _as_it_ended(race: Contenders) -> list[Message]:
    """That the games are over, and what becomes of a tie across the line."""
    people, lines = race.standings.tournament.by_number, [Message("contenders.over")]
    if tied := [each for each in race if each.p_shared]:
        places = Span(*tied[0].bounds).label
        names = first_of([people[each.number] for each in tied])
        lines.append(Message("contenders.tied", places=places, names=names))
        lines += ending_of_a_tie(race.standings, [each.number for each in tied])
    return lines


def _table(race: Contenders) -> Table:
    standings = race.standings
    people = standings.tournament.by_number
    columns = [
        FilledColumn(
            TableColumn(name_title(standings), Holds.NAME),
            [Cell(people[each.number], player=each.number) for each in race],
        ),
        FilledColumn(TableColumn(points_title(standings)), [each.points for each in race]),
        FilledColumn(column("column.places"), [_places(race, each) for each in race]),
    ]
    if race.by_points:
        most = [each.most_points or 0 for each in race]
        bars = [Cell(points, bar=round(100 * points / (max(most) or 1))) for points in most]
        columns.append(FilledColumn(column("column.most_points", Holds.BAR), bars))
    elif race.weights:
        # It is the answer, so it stays in view where a table has to be scrolled.
        columns.insert(1, FilledColumn(column("column.chance", Holds.BAR), list(map(_chance, race))))
        if _has_shares(race):
            shares = [chance_as_figure(each.p_shared) if each.p_shared else None for each in race]
            columns.append(FilledColumn(column("column.shared_chance"), shares))
    return table_of(columns)


def _places(race: Contenders, contender: Contender) -> str:
    """The range of places. One that is not proven is the widest that it can be, and is marked."""
    places = Span(*contender.bounds).label
    return places if contender.exact or race.by_points else f"{places}?"


def _chance(contender: Contender) -> Cell:
    p = contender.p
    if not p:
        return Cell("?" if p is None else None, bar=0)
    return Cell("100%" if p == 1 else chance_as_figure(p), bar=round(100 * p))


def _has_shares(race: Contenders) -> bool:
    """Whether a shared place is likely enough for a column, or is all that somebody can reach."""
    return any(each.p_shared and (not each.p or round(each.p_shared, 2)) for each in race)


def _legend(race: Contenders) -> list[Message]:
    """How the table is to be read."""
    if race.by_points:
        return [Message("contenders.by_points", rounds=race.later_rounds)]
    if race.weights is None or all(each.p == 1 for each in race):
        return []
    lines = [odds_line(race.weights.odds)]
    lines += method_lines(race.standings.tournament, race.weights.unrated, race.samples)
    if _has_shares(race):
        lines.append(Message("contenders.shares"))
    if not all(each.exact for each in race):
        lines.append(Message("contenders.unproven"))
    return lines


def _has_a_telling_game(contender: Contender) -> bool:
    """Whether the three results of their next game are not all the same for the target."""
    return len({(need.status, p) for need, p in contender.needs}) > 1


def _needs_table(race: Contenders, leaders: Sequence[Contender]) -> Table:
    people = race.standings.tournament.by_number
    columns = [TableColumn(name_title(race.standings), Holds.NAME)]
    columns += [TableColumn(own_result_name(own)) for own in RESULTS]
    rows = [
        Row(cells(Cell(people[each.number], player=each.number), *map(_need_text, each.needs)))
        for each in leaders
    ]
    return Table(columns, rows)


def _need_text(after: LeadersNeed) -> Text:
    if after.need.status in _VERDICTS:
        return Message(_VERDICTS[after.need.status])
    return Message("contenders.open") if after.p is None else chance_as_figure(after.p)
