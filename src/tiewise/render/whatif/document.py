"""A what-if answer in words: the order of its parts, the opening sentence, and the cautions."""

from __future__ import annotations

from collections.abc import Iterator

from tiewise.analysis.whatif.answer import (
    WhatIf,
)
from tiewise.model.notices import NoticeKind, Severity
from tiewise.render.media.blocks import (
    Block,
    Paragraph,
    Tone,
)
from tiewise.render.standings.heading import list_line, top_blocks
from tiewise.render.whatif.details import whatif_details
from tiewise.render.whatif.places import other_results_section, places_section
from tiewise.render.whatif.target import target_section, verdict_of
from tiewise.rules.ranking import Span
from tiewise.wording import Message


def whatif_document(whatif: WhatIf) -> list[Block]:
    return [*top_blocks(whatif.standings), *whatif_answer(whatif), *whatif_details(whatif)]


def in_brief(whatif: WhatIf) -> list[Message]:
    """The answer in a line or two, for a page to keep in view."""
    if whatif.target and whatif.standings.open_games:
        return [verdict_of(whatif, need) for need in whatif.needs]
    return [_opening(whatif)]


def whatif_answer(whatif: WhatIf) -> list[Block]:
    """The answer itself, which a page shows above its controls. `whatif_details` is the rest."""
    blocks: list[Block] = [Paragraph(_opening(whatif), Tone.LEAD), *_cautions(whatif)]
    if whatif.target:
        blocks.append(target_section(whatif, whatif.target))
    if whatif.other_results:
        blocks.append(other_results_section(whatif))
    if whatif.standings.open_games and (places := places_section(whatif)):
        blocks.append(places)
    return blocks


def _opening(whatif: WhatIf) -> Message:
    """The first sentence: the range of places, or the one place where no game is open."""
    standings = whatif.standings
    name, best, worst = standings.tournament.by_number[whatif.number], whatif.best, whatif.worst
    if not whatif.exact:
        high, low = whatif.bounds
        return Message("whatif.inexact", name=name, best=best, worst=worst, high=high, low=low)
    if standings.open_games:
        return Message("whatif.fixed" if best == worst else "whatif.range", name=name, best=best, worst=worst)
    place = standings.row(whatif.number).places
    if not whatif.results:
        return Message("whatif.finished", name=name, place=place)
    if whatif.place_before and whatif.place_before != Span(best, worst):
        return Message("whatif.instead", name=name, place=place, before=whatif.place_before.label)
    return Message("whatif.entered", name=name, place=place)


def _cautions(whatif: WhatIf) -> Iterator[Paragraph]:
    """What changes the meaning of the answer. The other notices are among the details."""
    standings = whatif.standings
    if standings.settings.list_is_assumed:
        yield Paragraph(list_line(standings), Tone.CAUTION)
    for notice in whatif.notices:
        if notice.kind is NoticeKind.PROVISIONAL or notice.severity is Severity.CAUTION:
            yield Paragraph(notice, Tone.NOTE if notice.severity is Severity.INFO else Tone.CAUTION)
