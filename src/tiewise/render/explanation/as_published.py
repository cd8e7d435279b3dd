"""A participant's explanation in a ranking without games: which column decided, and what that column is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tiewise.analysis.audit.as_published import question
from tiewise.analysis.explain import Explanation
from tiewise.analysis.standings.as_published import Comparison, Ground, PublishedStandings
from tiewise.analysis.standings.printed_columns import Naming, PrintedColumn
from tiewise.render.explanation.opening import category_sentences, first_sentences
from tiewise.render.explanation.own_number import own_number_section
from tiewise.render.explanation.working import glossary_term
from tiewise.render.media.blocks import (
    Block,
    Cell,
    Column,
    Holds,
    Items,
    Paragraph,
    Row,
    Section,
    Table,
    Text,
    Tone,
    cells,
    column,
)
from tiewise.render.standings.document import name_title, points_title
from tiewise.rules.ranking import OffBoard
from tiewise.rules.tiebreak import TieBreak
from tiewise.wording import Message

# How many rows on each side of the participant's own the table of the tie has.
_ROWS_AROUND = 3
_OFF_BOARD: dict[str | None, str] = {OffBoard.PLAYOFF: "answer.by_PLAYOFF", OffBoard.LOTS: "answer.by_LOTS"}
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
    remarks = [message for each in nearest for message in _remarks(standings, each)]
    blocks: list[Block] = [
        Paragraph([*lead, *category_sentences(explanation)], Tone.LEAD),
        Items(list({str(each): each for each in remarks}.values())),
        Paragraph(Message("ranking.not_recomputed"), Tone.NOTE),
    ]
    if explanation.own_number:
        blocks.append(own_number_section(explanation.own_number))
    if explanation.versus:
        blocks.append(Section(Message("ranking.rows"), [_rows_table(explanation, standings, nearest)]))
    columns = standings.ranked.columns
    deciding = {each.position for each in nearest if each.ground is Ground.VALUE}
    for position, each in enumerate(columns, 1):
        if each.meaning and position in deciding:
            blocks.append(_meaning_section(each, each.meaning, explanation.number))
    blocks.append(_columns_section(columns))
    if not (brief or explanation.own_number or standings.tournament.is_team_event):
        blocks.append(Paragraph(Message("ranking.check_own")))
    return blocks


def _nearest(explanation: Explanation, standings: PublishedStandings) -> list[Comparison]:
    """The comparisons with the rival just above and the one just below."""
    compared = [standings.ranked.compare(explanation.number, rival.number) for rival in explanation.versus]
    above = [each for each in compared if each.lower == explanation.number]
    return [*above[-1:], *compared[len(above) : len(above) + 1]]


def printed_comparison(standings: PublishedStandings, comparison: Comparison) -> Message:
    """The sentence that says why one of two is above the other, as far as the ranking shows."""
    people, ranked, position = standings.tournament.by_number, standings.ranked, comparison.position
    names = {"higher": people[comparison.upper], "lower": people[comparison.lower]}
    if comparison.ground is Ground.OFF_BOARD:
        return Message(_OFF_BOARD[comparison.decided_by], **names)
    if position is None:
        is_shared = comparison.ground is Ground.SHARED
        return Message("ranking.shared" if is_shared else "ranking.nothing_printed", **names)
    tiebreak = ranked.order[position]
    own, theirs = ranked.values_at(position, [comparison.upper, comparison.lower])
    words = {"tiebreak": tiebreak, "own": own, "theirs": theirs, **names}
    if comparison.ground is Ground.SHARED:
        return Message("ranking.shared_in_spite", **words)
    if comparison.ground is Ground.AGAINST_VALUE:
        asked = question(standings, comparison) if position else Message("ranking.against_points", **words)
        return Message("ranking.ask", question=asked)
    if position == 0:
        return Message("answer.by_points", **words)
    decided = Message("answer.by_lowest" if tiebreak.lowest_first else "answer.by_value", **words)
    return (
        Message("ranking.after_level", decided=decided, level=ranked.order[1:position])
        if position > 1
        else decided
    )


def _remarks(standings: PublishedStandings, comparison: Comparison) -> Iterator[Message]:
    """What the deciding column is if nothing names it, and a later one that seems to speak for the lower."""
    ranked, position = standings.ranked, comparison.position
    if not position or comparison.ground is not Ground.VALUE:
        return
    deciding = ranked.columns[position - 1]
    if deciding.naming is not Naming.TABLE:
        yield _who_names(deciding)
    upper, lower, people = comparison.upper, comparison.lower, standings.tournament.by_number
    later = next(
        (at for at in range(position + 1, len(ranked.order)) if ranked.is_better(at, lower, upper)), None
    )
    if later:
        own, theirs = ranked.values_at(later, [upper, lower])
        yield Message(
            "surprise.later",
            tiebreak=ranked.order[later],
            own=own,
            theirs=theirs,
            decider=deciding.entry,
            higher=people[upper],
            lower=people[lower],
        )


def _who_names(printed: PrintedColumn) -> Message:
    """Say on whose word a column is what it is; or that nobody says, and what such a column usually is."""
    if printed.meaning and printed.naming is Naming.LIST:
        return Message("ranking.named_by_list", header=printed.header, tiebreak=printed.meaning)
    if printed.meaning:
        key = "ranking.named_by_table" if printed.is_exact else "ranking.named_vaguely"
        return Message(key, header=printed.header, tiebreak=printed.meaning)
    legend = printed.column.legend
    if legend and legend.text != printed.header:
        return Message("ranking.legend_unknown", header=printed.header, text=legend.text)
    guess = (
        Message("ranking.usually", what=Message(_USUALLY[printed.usually.name])) if printed.usually else ""
    )
    return Message("ranking.unnamed", header=printed.header, guess=guess)


def _meaning_section(printed: PrintedColumn, meaning: TieBreak, number: int) -> Section:
    """What a deciding column measures."""
    sentences, cut = [meaning.meaning], meaning.modifiers.cut
    if cut.low:
        sentences.append(Message("ranking.median" if cut.high else "ranking.cut", count=cut.low))
    if printed.naming is Naming.TABLE:
        sentences.append(_who_names(printed))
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
    explanation: Explanation, standings: PublishedStandings, nearest: Sequence[Comparison]
) -> Table:
    """The participant's row among those who are compared with them, with the deciding values marked."""
    compared = {explanation.number, *(rival.number for rival in explanation.versus)}
    numbers = [number for number in standings.places.spans if number in compared]
    line = numbers.index(explanation.number)
    decided = {(number, each.decided_by) for each in nearest for number in (each.upper, each.lower)}
    rows = []
    for number in numbers[max(0, line - _ROWS_AROUND) : line + _ROWS_AROUND + 1]:
        row = standings.row(number)
        values = [Cell(value, decided=(number, key) in decided) for key, value in row.values.items()]
        name = Cell(standings.tournament.by_number[number], player=number)
        rows.append(Row(cells(row.places, name, row.points, *values), own=number == explanation.number))
    columns = [
        column("column.place"),
        Column(name_title(standings), Holds.NAME),
        Column(points_title(standings)),
    ]
    return Table([*columns, *(Column(each.header) for each in standings.ranked.columns)], rows)
