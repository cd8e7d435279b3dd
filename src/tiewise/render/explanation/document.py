"""A participant's explanation, section by section: alone, or side by side with one rival."""

from __future__ import annotations

from collections.abc import Iterator

from tiewise.analysis.breakdown import Account
from tiewise.analysis.explain import Explanation, Versus
from tiewise.analysis.standings import Standings
from tiewise.analysis.standings.as_published import PublishedStandings
from tiewise.model.notices import NoticeKind, Severity, without
from tiewise.model.results import PLAYED, Outcome
from tiewise.render.explanation.as_published import printed_body
from tiewise.render.explanation.opening import (
    answer,
    compares_numbers,
    decider,
    first_sentences,
    rivals_above,
    value_at,
)
from tiewise.render.explanation.working import glossary_term, working, workings
from tiewise.render.media.blocks import (
    Block,
    Cell,
    Funnel,
    FunnelGroup,
    FunnelStep,
    Holds,
    Items,
    Paragraph,
    Row,
    Section,
    SideBySide,
    Table,
    TableColumn,
    Text,
    Tone,
    cells,
    column,
)
from tiewise.render.rounds import colour_text, mark_of, opponent_cell, result_text
from tiewise.render.standings.basis import DISCLAIMER, basis_section, caution_blocks
from tiewise.render.standings.document import name_title, points_title, shown_row, shown_value
from tiewise.render.standings.heading import top_blocks
from tiewise.rules.definition import ValueRule
from tiewise.rules.groups import Group, members_of, places_within
from tiewise.rules.points import POINTS
from tiewise.rules.ranking import Split
from tiewise.wording import Message, Name, ordinal

# How many rivals on each side a brief explanation names.
_NEIGHBOURS = 3
# How many groups a funnel draws on each side of the participant's own. The rest are drawn as one.
_GROUPS_DRAWN = 2
# The answer says what concerns a shared or disputed place, where it is the participant's own.
_SAID_OF_ONESELF = (NoticeKind.SHARED, NoticeKind.DISPUTED)
# The answer has a sentence for these, or they do not bear on a place. Their details are in the basis.
_OF_OTHERS = (NoticeKind.RANKING, NoticeKind.MOVES, NoticeKind.UNCLASSED, NoticeKind.PUBLISHED)


def explanation_document(explanation: Explanation) -> list[Block]:
    """The whole explanation: the body, the card, and what it was computed with."""
    standings, cards = explanation.standings, card_sections(explanation)
    answer, working = answer_and_working(explanation)
    return [*top_blocks(standings), *answer, *working, *cards, context_section(standings)]


def answer_and_working(explanation: Explanation, *, brief: bool = False) -> tuple[list[Block], list[Block]]:
    """The body in two parts: the answer in words with the event's cautions, and the tables under it."""
    body, standings = explanation_body(explanation, brief=brief), explanation.standings
    cut = next((at for at, block in enumerate(body) if isinstance(block, Section | Table)), len(body))
    notices = without(standings.notices, *_SAID_OF_ONESELF, *_OF_OTHERS)
    cautions = caution_blocks(standings, notices, said=first_sentences(explanation))
    return [*body[:cut], *cautions], body[cut:]


def explanation_body(explanation: Explanation, *, brief: bool = False) -> list[Block]:
    """The answer, the workings, and the open games that could change them.

    `brief` names only the nearest of those level on points, for a report that holds everybody.
    """
    standings = explanation.standings
    if isinstance(standings, PublishedStandings):
        return printed_body(explanation, standings, brief=brief)
    blocks = answer(explanation)
    if standings.corrected:
        blocks.append(Paragraph(_correction(explanation), Tone.CAUTION))
    if standings.provisional:
        blocks.append(Paragraph(Message("explain.provisional"), Tone.NOTE))
    games = list(explanation.open_games)
    if explanation.against:
        blocks += _side_by_side(explanation, explanation.against)
        games += explanation.against.open_games
    else:
        blocks += _own_sections(explanation, brief=brief)
    if games:
        listed = Items([standings.tournament.name_of(game) for game in dict.fromkeys(games)])
        title = "explain.open_matches" if standings.tournament.match_format else "explain.open_games"
        why = Paragraph(Message("explain.open_why"))
        blocks.append(Section(Message(title), [why, listed], important=False))
    return blocks


def _correction(explanation: Explanation) -> Message:
    """The caution that the table is a corrected one, with the place that the participant had before."""
    move = next((move for move in explanation.standings.moves if move.number == explanation.number), None)
    if move is None:
        return Message("explain.corrected")
    return Message("explain.corrected_move", place=move.before.places)


def context_section(standings: Standings) -> Section:
    """What the explanation was computed with, and the notices that do not stand beside the answer."""
    notices = without(standings.notices, *_SAID_OF_ONESELF)
    remarks = [each for each in notices if each.severity is Severity.INFO or each.kind in _OF_OTHERS]
    basis = basis_section(standings, remarks)
    return basis._replace(gist=[*basis.gist, DISCLAIMER])


# One participant


def _own_sections(explanation: Explanation, *, brief: bool) -> list[Section]:
    """A section for each tie-break; where there is a tie, between its funnel and the rivals."""
    accounts = explanation.tiebreaks
    sections = list(map(_account_section, accounts, workings(accounts)))
    if explanation.versus:
        sections.insert(0, Section(Message("explain.split"), [_funnel(explanation)]))
        sections.append(_rivals_section(explanation, brief=brief))
    return sections


def _account_section(account: Account, blocks: list[Block]) -> Section:
    value, status = shown_value(account.tiebreak, account.value), _status(account)
    key = "explain.line" if value in (None, "") else "explain.line_with_value"
    return Section(
        account.tiebreak,
        blocks,
        value="" if value is None else value,
        status=status,
        important=account.separates,
        term=glossary_term(account.tiebreak),
        gist=[Items([Name(key, tiebreak=account.tiebreak, value=value, status=status)])],
    )


def _status(account: Account) -> Message:
    """What part a tie-break played: it was not reached, was skipped, separated, or left all level."""
    rule = account.tiebreak.rule
    if account.split is None:
        return Message("status.not_reached")
    if account.split.skipped and isinstance(rule, ValueRule) and rule.proviso:
        return Message(rule.proviso.status, cite=account.article.clause)
    return Message("status.separated" if account.separates else "status.level")


def _rivals_section(explanation: Explanation, *, brief: bool) -> Section:
    """The others on the same points, each with what put them above or below."""
    standings = explanation.standings
    shown = explanation.versus
    if brief:
        above = rivals_above(explanation)
        shown = shown[max(0, above - _NEIGHBOURS) : above + _NEIGHBOURS]
    rows = []
    for rival in sorted(shown, key=lambda rival: shown_row(standings, rival.number).place):
        name = Cell(standings.tournament.by_number[rival.number], player=rival.number)
        place = shown_row(standings, rival.number).places
        rows.append(Row(cells(place, name, _how_they_stand(explanation, rival))))
    columns = [
        column("column.place"),
        TableColumn(name_title(standings), Holds.NAME),
        column("column.decided", Holds.TEXT),
    ]
    title = Message("explain.rivals" if len(shown) == len(explanation.versus) else "explain.nearest")
    return Section(title, [Table(columns, rows)], value=len(explanation.versus), important=False)


def _how_they_stand(explanation: Explanation, rival: Versus) -> Message:
    standings, split = explanation.standings, rival.split
    if split is None:
        is_ordered = standings.published.shows_published_place(rival.number)
        return Message("line.as_published" if is_ordered else "versus.tied")
    own, theirs = standings.row(explanation.number), standings.row(rival.number)
    is_higher = theirs.place < own.place
    if not compares_numbers(standings, split):
        return Message(
            "versus.higher_by" if is_higher else "versus.lower_by", tiebreak=decider(standings, split)
        )
    return Message(
        "versus.higher" if is_higher else "versus.lower",
        tiebreak=decider(standings, split),
        theirs=value_at(standings, split, theirs),
        own=value_at(standings, split, own),
    )


def _funnel(explanation: Explanation) -> Funnel:
    """The picture of how the participant's tied group split, step by step."""
    return Funnel(
        [
            _funnel_step(explanation, split)
            for split in explanation.standings.places.splits_of[explanation.number]
        ]
    )


def _funnel_step(explanation: Explanation, split: Split) -> FunnelStep:
    standings = explanation.standings
    own = next(position for position, part in enumerate(split.parts) if explanation.number in part)
    if standings.ranked.tiebreak_of(split) == POINTS:
        return FunnelStep(
            points_title(standings), [FunnelGroup(explanation.points, len(split.parts[own]), own=True)]
        )
    start, stop = max(0, own - _GROUPS_DRAWN), own + _GROUPS_DRAWN + 1
    groups = []
    if higher := members_of(split.parts[:start]):
        groups.append(FunnelGroup(Message("funnel.higher"), len(higher)))
    for part in split.parts[start:stop]:
        groups.append(
            FunnelGroup(_caption(standings, split, part), len(part), own=explanation.number in part)
        )
    if lower := members_of(split.parts[stop:]):
        groups.append(FunnelGroup(Message("funnel.lower"), len(lower)))
    return FunnelStep(decider(standings, split), groups)


def _caption(standings: Standings, split: Split, part: Group) -> Text:
    """What a group has in common after a step: its value, or its order within the tie."""
    if compares_numbers(standings, split):
        return value_at(standings, split, standings.row(part[0]))
    if split.separates:
        return ordinal(places_within(split.parts)[part[0]])
    return "="


# Two participants


def _side_by_side(one: Explanation, other: Explanation) -> Iterator[Block]:
    """A table of two participants' values, and then both workings of each tie-break."""
    standings = one.standings
    split = standings.places.separation(one.number, other.number)
    deciding = standings.ranked.key_of(split) if split else None
    yield _values_table(standings, one.number, other.number, deciding)
    for key, ours, theirs in zip(standings.columns, one.tiebreaks, other.tiebreaks, strict=True):
        blocks: list[Block]
        if ours.tiebreak.orders_groups and ours.split is theirs.split:
            blocks = working(ours)  # one table has them both
        else:
            both = [
                Section(each.participant, working(each), shown_value(each.tiebreak, each.value) or "")
                for each in (ours, theirs)
            ]
            blocks = [SideBySide(both)]
        decides = key == deciding
        yield Section(
            ours.tiebreak,
            blocks,
            status=Message("status.decides") if decides else "",
            important=decides,
            term=glossary_term(ours.tiebreak),
        )


def _values_table(standings: Standings, one: int, other: int, deciding: str | None) -> Table:
    """A row for each entry of the list, with both values and whether it decided."""
    both = [standings.row(one), standings.row(other)]
    best = min(row.place for row in both)
    equal = _equal_on(standings, one, other)
    rows = []
    for key, tiebreak in zip(standings.ranked.keys, standings.ranked.order, strict=True):
        status = "status.not_needed"
        if key == deciding:
            status = "status.decides"
        elif key in equal:
            status = "status.no_decision" if tiebreak.orders_groups else "status.equal"
        values = [
            Cell(
                shown_value(tiebreak, row.values.get(key, row.points)),
                decided=key == deciding and row.place == best,
            )
            for row in both
        ]
        rows.append(
            Row(cells(points_title(standings) if tiebreak == POINTS else tiebreak, *values, Message(status)))
        )
    names = [TableColumn(standings.tournament.by_number[row.number], Holds.VALUE) for row in both]
    return Table([TableColumn("", Holds.NAME), *names, TableColumn("", Holds.TEXT)], rows)


def _equal_on(standings: Standings, one: int, other: int) -> set[str]:
    """The keys of the steps that were applied to both and left them together."""
    return {
        standings.ranked.key_of(split)
        for split in standings.places.splits_of[one]
        if any(one in part and other in part for part in split.parts)
    }


# The card


def card_sections(explanation: Explanation) -> list[Section]:
    """The section with the participant's own rounds, to check against their card. A ranking has none."""
    if explanation.card is None:
        return []
    if explanation.standings.tournament.match_format:
        return [_matches_section(explanation, explanation.card)]
    if explanation.standings.settings.event.has_double_rounds:
        return [_double_rounds_section(explanation.card)]
    return [_games_section(explanation.card)]


def _games_section(card: Account) -> Section:
    columns = [
        column("column.round"),
        column("column.opponent", Holds.NAME),
        column("column.colour"),
        column("column.result"),
        column("column.running"),
    ]
    rows = []
    for term in card.terms:
        if played := term.played:
            colour, result = colour_text(played), result_text(played)
            rows.append(Row(cells(term.round, opponent_cell(played), colour, result, played.score_so_far)))
    return _card_section(Message("explain.games"), card, Table(columns, rows), _games_total(card))


def _double_rounds_section(card: Account) -> Section:
    """A row for each match of a double Swiss, with both its games."""
    columns = [
        column("column.match"),
        column("column.opponent", Holds.NAME),
        column("column.games"),
        column("column.running"),
    ]
    games, rows = [term.played for term in card.terms if term.played], []
    for number, first in enumerate(range(0, len(games), 2), 1):
        match = games[first : first + 2]
        opponent = opponent_cell(next((each for each in match if each.result.outcome in PLAYED), match[0]))
        results = Message("match.games", results=list(map(result_text, match)))
        rows.append(Row(cells(number, opponent, results, match[-1].score_so_far)))
    return _card_section(Message("explain.double_rounds"), card, Table(columns, rows), _games_total(card))


def _matches_section(explanation: Explanation, card: Account) -> Section:
    columns = [
        column("column.round"),
        column("column.opponent", Holds.NAME),
        column("column.boards", Holds.EXTRA),
        column("column.match_score"),
        column("column.MP"),
    ]
    rows = []
    for term in card.terms:
        if played := term.played:
            outcomes = [board.outcome for board in played.result.boards]
            boards = " ".join("·" if each == Outcome.ZERO_BYE else mark_of(each) for each in outcomes)
            rows.append(
                Row(cells(term.round, opponent_cell(played), boards, result_text(played), term.value))
            )
    field = explanation.standings.ranked.field.on("GP")
    game_points = field.scale.in_points(field.cards[explanation.number].total)
    total = Message("explain.matches_total", match=card.value, game=game_points)
    if not explanation.standings.tournament.source.game_points_known:
        total = Message("explain.match_points_total", match=card.value)
    return _card_section(Message("explain.matches"), card, Table(columns, rows), total)


def _card_section(title: Message, card: Account, table: Table, total: Message) -> Section:
    """A card's table over its total. The card's own summary, as of a penalty, takes the total's place."""
    return Section(title, [table, Paragraph(card.summary or total, Tone.TOTAL)], important=False)


def _games_total(card: Account) -> Message:
    return Message("explain.games_total", points=Message("answer.points_own", points=card.value))
