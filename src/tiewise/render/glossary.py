"""What each tie-break is, with an example worked on an invented event."""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from typing import NamedTuple

from tiewise.analysis.accounts import Account
from tiewise.analysis.explain import explain
from tiewise.analysis.standings import rank
from tiewise.model.errors import refusal
from tiewise.model.tournament import Tournament
from tiewise.readers import read
from tiewise.render.document import Block, Items, Paragraph, Section
from tiewise.render.encounters import group_total
from tiewise.render.explanation import account_blocks
from tiewise.render.working import total_line
from tiewise.rules.lists import parse_list
from tiewise.rules.registry import REGISTRY, definition
from tiewise.rules.tiebreak import TieBreak
from tiewise.wording import Message

_OPTIONS = {
    ":": ":MP :GP",
    "C": "/C1 /C2",
    "M": "/M1 /M2",
    "L": "/L+n /L-n",
    "F": "/F",
    "P": "/P",
    "K": "/Kn",
    "R": "/R",
}


class Entry(NamedTuple):
    tiebreak: TieBreak
    example: Account

    @property
    def article(self) -> str:
        return definition(self.tiebreak).article

    @property
    def meaning(self) -> Message:
        return Message(f"about.{self.tiebreak.name}")

    @property
    def options(self) -> dict[str, Message]:
        letters = [letter for letter in definition(self.tiebreak).options if letter in _OPTIONS]
        written = _OPTIONS | ({":": ":MP"} if self.tiebreak.name in ("WIN", "WON") else {})
        return {written[letter]: Message(f"option.{letter.replace(':', 'score')}") for letter in letters}

    @property
    def summary(self) -> Message:
        name = self.example.field.event.tournament.by_number[self.example.number]
        total = group_total if definition(self.tiebreak).order else total_line
        return Message("glossary.short_example", name=name, total=total(self.example))


def sample_bytes(name: str) -> bytes:
    return (files("tiewise.render") / "samples" / name).read_bytes()


@cache
def _sample(name: str) -> Tournament:
    return read(sample_bytes(name), encoding="utf-8")


def entries(lang: str, code: str | None = None) -> list[Entry]:
    tiebreaks = parse_list(code)[0] if code else [TieBreak(name) for name in REGISTRY]
    found = [_entry(tiebreak, lang) for tiebreak in tiebreaks if tiebreak.name != "PTS"]
    if not found:
        raise refusal("error.code_unknown", code=code)
    return found


def _entry(tiebreak: TieBreak, lang: str) -> Entry:
    for_teams = tiebreak.score or "teams" in definition(tiebreak).needs
    sample = _sample("league.trf" if for_teams else f"open.{lang}.csv")
    standings = rank(sample, tiebreaks=[tiebreak.code], rules="2026-03")
    accounts = [explain(standings, row.number).tiebreaks[0] for row in standings]

    def interest(account: Account) -> tuple[bool, bool, int]:
        steps = account.split.steps if account.split else ()
        separated = account.split is not None and len(account.split.parts) > 1
        return separated, any(term.dummy for term in account.terms), len({step.kind for step in steps})

    return Entry(tiebreak, max(accounts, key=interest))


def entry_section(entry: Entry, *, full: bool) -> Section:
    blocks: list[Block] = [Paragraph(entry.meaning)]
    if full:
        options = [
            Message("glossary.option", written=written, meaning=meaning)
            for written, meaning in entry.options.items()
        ]
        name = entry.example.field.event.tournament.by_number[entry.example.number]
        blocks += [
            Items(options, "note"),
            Paragraph(Message("glossary.example", name=name)),
            *account_blocks(entry.example),
        ]
    else:
        blocks.append(Paragraph(entry.summary))
    return Section(
        entry.tiebreak, blocks, entry.tiebreak.code, Message("glossary.article", article=entry.article), False
    )


def glossary_document(found: list[Entry], *, full: bool) -> list[Block]:
    sections: list[Block] = [entry_section(entry, full=full) for entry in found]
    return sections if full else [*sections, Paragraph(Message("glossary.more"), "note")]
