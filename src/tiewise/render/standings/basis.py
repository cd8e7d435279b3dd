"""What an answer rests on: the cautions that stand beside it, and the section with all the rest."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tiewise.analysis.standings import Standings
from tiewise.model.notices import Notice, NoticeKind, cautions_among, without
from tiewise.render.media.blocks import Block, Items, Paragraph, Section, Tone
from tiewise.render.standings.heading import heading, list_line, rules_lines, settings_lines
from tiewise.wording import Message

DISCLAIMER = Paragraph(Message("explain.disclaimer"), Tone.NOTE)


def caution_blocks(
    standings: Standings, notices: Iterable[Notice], said: Sequence[Message] = ()
) -> list[Block]:
    """A paragraph for an assumed list and each notice that must stay in view, unless it is `said` above."""
    cautions: list[Message] = [*cautions_among(notices)]
    if standings.settings.list_is_assumed and standings.recomputed:
        cautions.insert(0, Message("published.assumed_list"))
    return [Paragraph(each, Tone.CAUTION) for each in cautions if repr(each) not in map(repr, said)]


def basis_section(standings: Standings, remarks: Sequence[Notice]) -> Section:
    """The event, its settings and the remarks. In short it is the event and its rules."""
    blocks: list[Block] = [
        Paragraph(heading(standings)),
        Items(settings_lines(standings)),
        # `caution_blocks` has said that.
        Items(without(remarks, NoticeKind.DEFAULT_LIST), Tone.NOTE),
        DISCLAIMER,
    ]
    lines = [Message("text.sentence", words=heading(standings)), *rules_lines(standings)[:1]]
    if standings.settings.list_is_assumed:
        lines.append(list_line(standings))
    return Section(Message("explain.basis"), blocks, important=False, gist=[Paragraph(lines, Tone.NOTE)])
