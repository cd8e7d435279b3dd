"""A participant's explanation in a ranking without games: which column decided, and what that column is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tiewise.analysis.audit.as_published import order_against_column
from tiewise.analysis.explain import Explanation
from tiewise.analysis.standings.as_published import Ground, PublishedStandings, RowComparison
from tiewise.analysis.standings.printed_columns import Naming, PrintedColumn
from tiewise.render.explanation.opening import OFF_BOARD_SENTENCES, category_sentences, first_sentences
from tiewise.render.explanation.own_number import own_number_section
from tiewise.render.explanation.working import glossary_term
from tiewise.render.media.blocks import (
    Block,
    Cell,
    Holds,
    Items,
    Paragraph,
    Row,
    Section,
    Table,
    TableColumn,
    Text,
    Tone,
    cells,
    column,
)
from tiewise.render.standings.document import name_title, points_title
from tiewise.rules.tiebreak import TieBreak
from tiewise.wording import Message

# How many rows on each side of the participant's own the table of the tie has.
_ROWS_AROUND = 3
# By the name of what a column is guessed to be.
_USUALLY = {
    "ARO": "usually.ARO",
    "DE": "usually.DE",
    "WIN": "usually.WIN",
    "BH": "usually.BH",
    "SB": "usually.SB",
}


def printed_body(explanation: Explanation, standings: PublishedStandings, *, brief: bool) -> list[Block]:
    """The answer, the check of the player's own values, the rows of the tie, and what the columns are.

    `brief` leaves out the advice on how to learn more, for a report that holds everybody.
    """
    nearest = _nearest(explanation, standings)
    lead = [*first_sentences(explanation), *(printed_comparison(standings, each) for each in nearest)]
    deciding = sorted({each.position for each in nearest if each.position and each.ground is Ground.VALUE})
    columns = [standings.ranked.columns[position - 1] for position in deciding]
    surprises = [message for each in nearest if (message := _better_later(standings, each))]
    blocks: list[Block] = [
        Paragraph([*lead, *category_sentences(explanation)], Tone.LEAD),
        Items([*_names_of(columns), *surprises]),
        Paragraph(Message("ranking.not_recomputed"), Tone.NOTE),
    ]
    if explanation.own_number:
        blocks.append(own_number_section(explanation.own_number))
    if explanation.versus:
        blocks.append(Section(Message("ranking.rows"), [_rows_table(explanation, standings, nearest)]))
    blocks += [_meaning_section(each, each.meaning, explanation.number) for each in columns if each.meaning]
    blocks.append(_columns_section(standings.ranked.columns))
    if not (brief or explanation.own_number or standings.tournament.is_team_event):
        blocks.append(Paragraph(Message("ranking.check_own")))
    return blocks


def _nearest(explanation: Explanation, standings: PublishedStandings) -> list[RowComparison]:
    """The comparisons with the rival just above and the one just below."""
    compared = [standings.ranked.compare(explanation.number, rival.number) for rival in explanation.versus]
    above = [each for each in compared if each.lower == explanation.number]
    return [*above[-1:], *compared[len(above) : len(above) + 1]]


def printed_comparison(standings: PublishedStandings, comparison: RowComparison) -> Message:
    """The sentence that says why one of two is above the other, as far as the ranking shows."""
    people, ranked, position = standings.tournament.by_number, standings.ranked, comparison.position
    names = {"higher": people[comparison.upper], "lower": people[comparison.lower]}
    if comparison.ground is Ground.OFF_BOARD:
        return Message(OFF_BOARD_SENTENCES[comparison.decided_by], **names)
    if position is None:
        is_shared = comparison.ground is Ground.SHARED
        return Message("ranking.shared" if is_shared else "ranking.nothing_printed", **names)
    tiebreak = ranked.order[position]
    own, theirs = ranked.values_at(position, [comparison.upper, comparison.lower])
    words = {"tiebreak": tiebreak, "own": own, "theirs": theirs, **names}
    if comparison.ground is Ground.SHARED:
        return Message("ranking.shared_in_spite", **words)
    if comparison.ground is Ground.AGAINST_VALUE:
        asked = (
            order_against_column(standings, comparison)
            if position
            else Message("ranking.against_points", **words)
        )
        return Message("verdict.line", parts=[asked, Message("ranking.ask")])
    if position == 0:
        return Message("answer.by_points", **words)
    decided = Message("answer.by_lowest" if tiebreak.lowest_first else "answer.by_value", **words)
    if position == 1:
        return decided
    return Message(
        "verdict.line", parts=[decided, Message("ranking.after_level", level=ranked.order[1:position])]
    )


def _better_later(standings: PublishedStandings, comparison: RowComparison) -> Message | None:
    """The first column after the deciding one that seems to speak for the lower of two."""
    ranked, position, upper, lower = standings.ranked, comparison.position, comparison.upper, comparison.lower
    if not position or comparison.ground is not Ground.VALUE:
        return None
    for later in range(position + 1, len(ranked.order)):
        if ranked.is_better(later, lower, upper):
            own, theirs = ranked.values_at(later, [upper, lower])
            return Message(
                "surprise.later",
                tiebreak=ranked.order[later],
                own=own,
                theirs=theirs,
                decider=ranked.order[position],
                lower=standings.tournament.by_number[lower],
            )
    return None


def _names_of(deciding: Sequence[PrintedColumn]) -> Iterator[Message]:
    """Of the deciding columns that the table does not name: who does, or else what such ones usually are."""
    unnamed: dict[TieBreak | None, list[str]] = {}
    for each in deciding:
        legend = each.column.legend
        if each.naming is Naming.LIST:
            yield Message("ranking.named_by_list", header=each.header, tiebreak=each.meaning)
        elif each.naming is Naming.NOBODY and legend and each.column.is_numbered:
            yield Message("ranking.legend_unknown", header=each.header, text=legend.text)
        elif each.naming is Naming.NOBODY:
            unnamed.setdefault(each.usually, []).append(each.header)
    for usually, headers in unnamed.items():
        if usually:
            yield Message("ranking.usually", headers=headers, what=Message(_USUALLY[usually.name]))
        else:
            yield Message("ranking.unnamed", headers=headers)


def _meaning_section(printed: PrintedColumn, meaning: TieBreak, number: int) -> Section:
    """What a deciding column measures."""
    sentences, cut = [meaning.meaning], meaning.modifiers.cut
    if cut.low:
        sentences.append(Message("ranking.median" if cut.high else "ranking.cut", count=cut.low))
    if printed.naming is Naming.TABLE:
        key = "ranking.named_by_table" if printed.is_exact else "ranking.named_vaguely"
        sentences.append(Message(key, header=printed.header, tiebreak=meaning))
    return Section(
        meaning,
        [Paragraph(sentences)],
        value=printed.values.get(number, ""),
        status=Message("status.decides"),
        term=glossary_term(meaning),
    )


def _columns_section(columns: Sequence[PrintedColumn]) -> Section:
    """A line for each column, with its name or what it may be."""
    rows = []
    for each in columns:
        what: Text = each.meaning or Message("ranking.short_unnamed")
        if each.naming is Naming.LIST:
            what = Message("ranking.short_by_list", tiebreak=each.meaning)
        elif each.usually:
            what = Message("ranking.short_usually", tiebreak=each.usually)
        rows.append(Row(cells(each.header, what)))
    table = Table([column("column.column", Holds.TEXT), column("column.tiebreak", Holds.NAME)], rows)
    return Section(Message("ranking.columns"), [table] if rows else [], important=False)


def _rows_table(
    explanation: Explanation, standings: PublishedStandings, nearest: Sequence[RowComparison]
) -> Table:
    """The participant's row among those who are compared with them, with the deciding values marked."""
    compared = {explanation.number, *(rival.number for rival in explanation.versus)}
    numbers = [number for number in standings.places.spans if number in compared]
    line = numbers.index(explanation.number)
    shown = list(map(standings.row, numbers[max(0, line - _ROWS_AROUND) : line + _ROWS_AROUND + 1]))
    decided = {(number, each.decided_by) for each in nearest for number in (each.upper, each.lower)}
    # A phone has no room for points that are all the same.
    has_points = any(row.points != explanation.points for row in shown)
    columns = [column("column.place"), TableColumn(name_title(standings), Holds.NAME)]
    columns += [TableColumn(points_title(standings))] if has_points else []
    columns += [TableColumn(each.header) for each in standings.ranked.columns]
    rows = []
    for row in shown:
        name = Cell(standings.tournament.by_number[row.number], player=row.number)
        values = [Cell(row.points)] if has_points else []
        values += [Cell(value, decided=(row.number, key) in decided) for key, value in row.values.items()]
        rows.append(Row(cells(row.places, name, *values), own=row.number == explanation.number))
    return Table(columns, rows)
