"""A what-if answer in words: the order of its parts, the opening sentence, and what to hope for."""

from __future__ import annotations

from tiewise.analysis.whatif.answer import Hope, WhatIf
from tiewise.render.media.blocks import Block, Items, Paragraph, Section, Tone
from tiewise.render.standings.heading import top_blocks
from tiewise.render.whatif.details import ending_of_a_tie, notes_beside, whatif_details
from tiewise.render.whatif.phrases import chance_as_figure, demand_in_words
from tiewise.render.whatif.places import chart_section, other_results_section, own_game_section
from tiewise.render.whatif.target import target_section, verdicts
from tiewise.rules.ranking import Span
from tiewise.wording import Message

GAMES_SHOWN = 5


def whatif_document(whatif: WhatIf) -> list[Block]:
    return [*top_blocks(whatif.standings), *whatif_answer(whatif), *whatif_details(whatif)]


def in_brief(whatif: WhatIf) -> list[Message]:
    """The answer in a line or two, for a page to keep in view."""
    return verdicts(whatif) if whatif.target and whatif.standings.open_games else [_opening(whatif)]


def whatif_answer(whatif: WhatIf) -> list[Block]:
    """The answer itself, which a page shows above its controls. `whatif_details` is the rest."""
    blocks = [Paragraph(_opening(whatif), Tone.LEAD), *notes_beside(whatif.standings, whatif.notices)]
    standings = whatif.standings
    if not (standings.open_games or whatif.later_rounds) and standings.row(whatif.number).is_shared:
        blocks.insert(1, Paragraph(ending_of_a_tie(standings, [whatif.number])))
    if whatif.target:
        blocks.append(target_section(whatif, whatif.target))
    if whatif.other_results:
        blocks.append(other_results_section(whatif))
    if whatif.own_game:
        blocks.append(own_game_section(whatif, whatif.own_game))
    blocks.append(_hopes_section(whatif))
    highest, lowest = whatif.bounds
    if whatif.chances and highest < lowest:
        blocks.append(chart_section(whatif, whatif.chances))
    return blocks


def _opening(whatif: WhatIf) -> Message:
    """The first sentence: the range of places, or the one place where no game is open."""
    standings = whatif.standings
    name, best, worst = standings.tournament.by_number[whatif.number], whatif.best, whatif.worst
    # While rounds are still to be paired, a place is one after this round, and no finish.
    when = "_for_now" if whatif.later_rounds else ""
    if not whatif.exact:
        high, low = whatif.bounds
        return Message(f"whatif.inexact{when}", name=name, best=best, worst=worst, high=high, low=low)
    if standings.open_games:
        key = f"whatif.fixed{when}" if best == worst else f"whatif.range{when}"
        return Message(key, name=name, best=best, worst=worst)
    place = standings.row(whatif.number).places
    if not whatif.results:
        return Message(
            f"whatif.finished{when}" if best == worst or when else "whatif.finished_shared",
            name=name,
            place=place,
        )
    if whatif.place_before and whatif.place_before != Span(best, worst):
        return Message("whatif.instead", name=name, place=place, before=whatif.place_before.label)
    return Message("whatif.entered", name=name, place=place)


# What to hope for


def chief_hopes(whatif: WhatIf) -> list[Hope]:
    """The hopes whose games make the greatest difference, in the answer's order."""
    chief = sorted(whatif.hopes, key=lambda hope: hope.effect, reverse=True)[:GAMES_SHOWN]
    return [hope for hope in whatif.hopes if hope in chief]


def _hopes_section(whatif: WhatIf) -> Section:
    """The few games of others that matter most, each with one result to want."""
    lines = [_hope_line(whatif, hope) for hope in chief_hopes(whatif)]
    return Section(Message("whatif.hopes"), [Items(lines)] if lines else [])


def _hope_line(whatif: WhatIf, hope: Hope) -> Message:
    result = demand_in_words(whatif, hope.game, hope.wanted)
    if hope.p == 1:
        return Message("whatif.hope_certain", result=result)
    before = whatif.chances.p if whatif.chances else None
    if not (hope.p and before) or chance_as_figure(before) == chance_as_figure(hope.p):
        return result
    return Message(
        "whatif.hope", result=result, before=chance_as_figure(before), after=chance_as_figure(hope.p)
    )
