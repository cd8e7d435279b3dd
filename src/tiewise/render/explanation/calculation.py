"""The calculator's answer: the points of one typed card, and the working of each tie-break."""

from __future__ import annotations

from tiewise.analysis.calc import Calculation
from tiewise.model.notices import cautions_among, infos_among
from tiewise.render.explanation.working import working
from tiewise.render.media.blocks import Block, Items, Paragraph, Section, Tone
from tiewise.render.standings.heading import rules_line
from tiewise.wording import Message


def calculation_document(calculation: Calculation) -> list[Block]:
    blocks: list[Block] = []
    if calculation.points is not None:
        points = Message("calc.points", points=calculation.points, rounds=calculation.rounds)
        named = Message("calc.named", name=calculation.name, points=points)
        blocks.append(Paragraph(named if calculation.name else points, Tone.LEAD))
    blocks.append(Items(cautions_among(calculation.notices)))
    blocks += [
        Section(account.tiebreak, working(account), account.value) for account in calculation.tiebreaks
    ]
    return [
        *blocks,
        Items([rules_line(calculation.rules_used), *infos_among(calculation.notices)], Tone.NOTE),
    ]
