"""The standings and every explanation as HTML files with no script, for a club's site."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import PurePath
from typing import NamedTuple
from urllib.parse import quote

from tiewise.analysis.audit.check import Audit
from tiewise.analysis.audit.verdict import Verdict
from tiewise.analysis.combined.clubs import ClubTable, clubs
from tiewise.analysis.combined.sections import common_name, short_names
from tiewise.analysis.explain import explain
from tiewise.analysis.prizes.prize_list import prizes
from tiewise.analysis.standings import Standings
from tiewise.model.notices import cautions_among, infos_among
from tiewise.model.regulations import Regulations
from tiewise.render.audit.verdict import short_verdict
from tiewise.render.clubs import clubs_body
from tiewise.render.explanation.document import card_sections, explanation_body
from tiewise.render.media.blocks import Block, Items, Paragraph, Section, Text, Tone
from tiewise.render.media.html import Links, environment, stylesheet
from tiewise.render.prizes.document import prizes_body, sharing_lines
from tiewise.render.standings.document import category_table, standings_layout
from tiewise.render.standings.heading import event_name, settings_lines, state_of
from tiewise.render.standings.premises import top_lines
from tiewise.wording import Message

# A participant's share of 5 MB for 300. Past it, tie-breaks that decided nothing lose their tables.
_BYTES_PER_PARTICIPANT, _FEWEST_SHARES = 15_000, 300
_PARTICIPANTS_PER_FILE = 100
# Goes through the participants' numbers, and may show how far it has come.
ProgressBar = Callable[[Sequence[int]], Iterable[int]]


def report_html(
    standings: Standings, lang: str, progress: ProgressBar = iter, *, audit: Audit | None = None
) -> str:
    """The report as one file: the `audit`'s verdict, the table, and the explanation of each place."""
    part = _whole_part(_Report(standings, lang, Links(lambda number: f"#p{number}"), audit), progress)
    return _file(lang, event_name(standings), [part])


def report_of_sections(
    sections: Sequence[Standings],
    audits: Sequence[Audit | None],
    table_of_clubs: ClubTable | None,
    lang: str,
    progress: ProgressBar = iter,
) -> str:
    """One file with the report of each section, and the table of clubs over them all."""
    parts, contents = [], []
    for at, (standings, audit, name) in enumerate(
        zip(sections, audits, short_names(sections), strict=True), 1
    ):
        links = Links(partial("#s{}-p{}".format, at))
        report = _Report(standings, lang, links, audit, prefix=f"s{at}-")
        parts.append(_whole_part(report, progress))
        contents.append((f"s{at}-table", name))
    if table_of_clubs:
        section = Section(Message("sheet.clubs"), clubs_body(table_of_clubs))
        parts.append(f'<div class="overview" id="clubs">{report.html_of([section], level=2)}</div>')
        contents.append(("clubs", Message("sheet.clubs")))
    return _file(lang, common_name(sections, Regulations()), parts, contents=contents)


def _whole_part(report: _Report, progress: ProgressBar) -> str:
    """One tournament's table with every explanation."""
    numbers = [row.number for row in report.standings]
    blocks = {
        number: list(map(report.block_html, report.explanation(number))) for number in progress(numbers)
    }
    room = max(_FEWEST_SHARES, len(numbers)) * _BYTES_PER_PARTICIPANT
    fits = sum(len(block.whole.encode()) for own in blocks.values() for block in own) <= room
    # The blocks are let go as the pages are made, so that the text is never held twice.
    pages = {
        number: "".join(block.whole if fits else block.short for block in blocks.pop(number))
        for number in numbers
    }
    return report.part(pages, has_table=True)


def _file(
    lang: str,
    title: str,
    parts: Sequence[str],
    *,
    has_table: bool = True,
    contents: Sequence[tuple[str, Text]] = (),
) -> str:
    template = environment(lang).get_template("report.html")
    return template.render(title=title, parts=parts, has_table=has_table, contents=contents, css=stylesheet())


def report_files(
    standings: Standings, lang: str, name: str, progress: ProgressBar = iter, *, audit: Audit | None = None
) -> dict[str, str]:
    """The report as several files, by name, for a large event.

    The table is under `name`, and beside it are the explanations, in the table's order.
    """
    path = PurePath(name)
    files = {
        row.number: f"{path.stem}-{position // _PARTICIPANTS_PER_FILE + 1}{path.suffix}"
        for position, row in enumerate(standings)
    }
    links = Links(lambda number: f"{_address(files.get(number, name))}#p{number}")
    report = _Report(standings, lang, links, audit)
    pages: dict[str, dict[int, str]] = {}
    for number in progress(list(files)):
        pages.setdefault(files[number], {})[number] = report.html_of(report.explanation(number))
    title = event_name(standings)
    others = {
        file: _file(
            lang, title, [report.part(own, has_table=False, table_address=_address(name))], has_table=False
        )
        for file, own in pages.items()
    }
    return {**others, name: _file(lang, title, [report.part({}, has_table=True)])}


class _Report(NamedTuple):
    """Writes the parts of one report. `links` says where each participant's explanation is."""

    standings: Standings
    lang: str
    links: Links
    # Of the published table, whatever the standings rest on.
    audit: Audit | None
    # What its ids start with, where it is one of several sections.
    prefix: str = ""

    def explanation(self, number: int) -> list[Block]:
        explanation = explain(self.standings, number)
        return [*explanation_body(explanation, brief=True), *card_sections(explanation)]

    def block_html(self, block: Block) -> _BlockHtml:
        whole, short = self.html_of([block]), _shortened(block)
        return _BlockHtml(whole, whole if short is block else self.html_of([short]))

    def html_of(self, blocks: list[Block], level: int = 3) -> str:
        macros = environment(self.lang).get_template("blocks.html").module
        return re.sub(r">\n\s*", ">", str(macros.blocks(blocks, self.links, level)))  # type: ignore[attr-defined]

    def part(self, pages: dict[int, str], *, has_table: bool, table_address: str = "") -> str:
        """The tournament's part of one file, with these participants' `pages`.

        A file without the table links back to it at `table_address`.
        """
        template = environment(self.lang).get_template("report_of_one.html")
        return template.render(
            prefix=self.prefix,
            standings=self.standings,
            title=event_name(self.standings),
            state=state_of(self.standings),
            premises=top_lines(self.standings),
            pages=pages,
            has_table=has_table,
            table_address=table_address,
            link=self.links,
            **(self._overview() if has_table else {}),
        )

    def _overview(self) -> dict[str, object]:
        """What the template needs for the table and the sections under it."""
        standings, notices = self.standings, self.standings.notices
        return {
            "verdict": _verdict(self.audit),
            "layout": standings_layout(standings, moves=standings.moves),
            "cautions": cautions_among(notices),
            "basis": [
                *settings_lines(standings),
                *infos_among(notices),
            ],
            "sections": self.html_of(list(_after_the_places(standings, has_clubs=not self.prefix)), level=2),
        }


class _BlockHtml(NamedTuple):
    """One block of an explanation, and its shorter form for a file that would be too large."""

    whole: str
    short: str


def _verdict(audit: Audit | None) -> Message | None:
    """What the audit found, unless the source publishes no table."""
    if audit is None or (audit.verdict is Verdict.NOTHING_TO_CHECK and not audit.standings.published.places):
        return None
    return Message("report.verdict", verdict=short_verdict(audit))


def _after_the_places(standings: Standings, *, has_clubs: bool) -> Iterator[Block]:
    """The sections under the table: the prizes, each category, and the clubs."""
    regulations = standings.settings.regulations
    if regulations.has_prizes and standings.tournament.has_results:
        prize_list = prizes(standings)
        body = [
            *prizes_body(prize_list),
            Items(sharing_lines(prize_list), Tone.NOTE),
        ]
        yield Section(Message("sheet.prizes"), body, important=False)
    for name, view in standings.categories.by_name.items():
        notices = Items(standings.categories.unclassed_notices([name]), Tone.NOTE)
        yield Section(
            name, [notices, category_table(standings, name)], value=len(view.places.spans), important=False
        )
    if regulations.clubs and has_clubs:
        yield Section(Message("sheet.clubs"), clubs_body(clubs(standings)), important=False)


def _shortened(block: Block) -> Block:
    """Cut the section of a tie-break that decided nothing down to its value and its total."""
    # Only the section of a tie-break has a status.
    if isinstance(block, Section) and block.status and not block.important:
        totals = [
            inner for inner in block.blocks if isinstance(inner, Paragraph) and inner.tone is Tone.TOTAL
        ]
        return block._replace(blocks=totals)
    return block


def _address(name: str) -> str:
    return quote(name, safe="")
