"""The section "What to hope for": the few games of others that matter most, each with one result to want."""

from __future__ import annotations

from tiewise.analysis.whatif.answer import Hope, WhatIf
from tiewise.render.media.blocks import Items, Section
from tiewise.render.whatif.chance import chance_as_figure
from tiewise.render.whatif.demands import demand_in_words
from tiewise.wording import Message

GAMES_SHOWN = 5


def chief_hopes(whatif: WhatIf) -> list[Hope]:
    """The hopes whose games make the greatest difference, in the answer's order."""
    chief = sorted(whatif.hopes, key=lambda hope: hope.effect, reverse=True)[:GAMES_SHOWN]
    return [hope for hope in whatif.hopes if hope in chief]


def hopes_section(whatif: WhatIf) -> Section:
    lines = [_line(whatif, hope) for hope in chief_hopes(whatif)]
    return Section(Message("whatif.hopes"), [Items(lines)] if lines else [])


def _line(whatif: WhatIf, hope: Hope) -> Message:
    result = demand_in_words(whatif, hope.game, hope.wanted)
    if hope.p == 1:
        return Message("whatif.hope_certain", result=result)
    before = whatif.chances.p if whatif.chances else None
    if not (hope.p and before) or chance_as_figure(before) == chance_as_figure(hope.p):
        return result
    return Message(
        "whatif.hope", result=result, before=chance_as_figure(before), after=chance_as_figure(hope.p)
    )
