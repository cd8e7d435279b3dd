"""One HTML file with the standings and every explanation, for a club's site."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tiewise.analysis.clubs import clubs
from tiewise.analysis.explain import explain
from tiewise.analysis.prizes.ask import prizes
from tiewise.analysis.remarks import unclassed_notices
from tiewise.analysis.standings import Standings
from tiewise.model.notices import Severity
from tiewise.render import prizes as render_prizes
from tiewise.render.clubs import clubs_body
from tiewise.render.document import Block, Items, Paragraph, Section, Tone
from tiewise.render.explanation import card_section, explanation_body
from tiewise.render.html import Links, environment, stylesheet
from tiewise.render.standings import settings_lines
from tiewise.render.table import category_table, standings_layout
from tiewise.wording import Message

# A participant's share of 5 MB for 300. Past it, tie-breaks that decided nothing lose their tables.
_BYTES_PER_PARTICIPANT = 15_000


def report_html(standings: Standings, lang: str) -> str:
    jinja = environment(lang)
    macros = jinja.get_template("blocks.html").module

    link = Links(lambda number: f"#p{number}")

    def html_of(blocks: list[Block], level: int = 3) -> str:
        return re.sub(r">\n\s*", ">", str(macros.blocks(blocks, link, level)))  # type: ignore[attr-defined]

    def body_of(number: int) -> list[Block]:
        explanation = explain(standings, number)
        return [
            *explanation_body(explanation, brief=True),
            card_section(explanation)._replace(important=False),
        ]

    bodies = {row.number: body_of(row.number) for row in standings}
    pages = {number: html_of(blocks) for number, blocks in bodies.items()}
    if sum(len(page.encode()) for page in pages.values()) > max(300, len(pages)) * _BYTES_PER_PARTICIPANT:
        pages = {number: html_of(list(map(_deciding_only, blocks))) for number, blocks in bodies.items()}
    return jinja.get_template("report.html").render(
        standings=standings,
        layout=standings_layout(standings, moves=standings.moves),
        cautions=[notice for notice in standings.notices if notice.severity is Severity.CAUTION],
        basis=[
            *settings_lines(standings),
            *(each for each in standings.notices if each.severity is Severity.INFO),
        ],
        pages=pages,
        sections=html_of(list(_after_the_places(standings)), level=2),
        link=link,
        css=stylesheet(),
    )


def _after_the_places(standings: Standings) -> Iterator[Block]:
    regulations = standings.settings.regulations
    if regulations.has_prizes and standings.tournament.started_rounds:
        prize_list = prizes(standings)
        body = [
            *render_prizes.prizes_body(prize_list),
            Items(render_prizes.rule_lines(prize_list), Tone.NOTE),
        ]
        yield Section(Message("sheet.prizes"), body, important=False)
    for name, spans in standings.spans_by_category.items():
        notices = Items(unclassed_notices(standings, [name]), Tone.NOTE)
        yield Section(name, [notices, category_table(standings, name)], value=len(spans), important=False)
    if regulations.clubs:
        yield Section(Message("sheet.clubs"), clubs_body(clubs(standings)), important=False)


def _deciding_only(block: Block) -> Block:
    """A folded tie-break keeps its value and its total."""
    if isinstance(block, Section) and block.status and not block.important:
        totals = [
            inner for inner in block.blocks if isinstance(inner, Paragraph) and inner.tone is Tone.TOTAL
        ]
        return block._replace(blocks=totals)
    return block
