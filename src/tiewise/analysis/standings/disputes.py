"""The places that depend on a point which C.07 leaves open to two readings."""

from collections.abc import Iterator
from typing import NamedTuple

from tiewise.analysis.settings.setting import Setting
from tiewise.analysis.standings.ranked import RankedEvent
from tiewise.model.choices import Switch, in_words
from tiewise.model.notices import Notice, NoticeKind, first_of, info
from tiewise.rules.applicability import switches_of
from tiewise.rules.applying import Applied
from tiewise.rules.citations import Rulebook
from tiewise.rules.ranking import Span
from tiewise.rules.tiebreak import TieBreak
from tiewise.wording import Message

_PLAYERS_NAMED = 8


class Dispute(NamedTuple):
    """A disputed point that matters here: its other `reading`, and the `places` of those whom that moves."""

    switch: Switch
    reading: Message
    places: dict[int, Span]


def disputes_in(ranked: RankedEvent) -> Iterator[Dispute]:
    """Rank again under the other reading of each point that the list uses and the regulations leave open."""
    settings = ranked.settings
    rules = settings.rules.value
    if rules.rulebook is not Rulebook.FIDE:
        return
    switches = (switch for tiebreak in ranked.order for switch in switches_of(settings.event, tiebreak))
    for switch in dict.fromkeys(switches):
        if switch in settings.regulations.choices:
            continue
        in_use = next(
            (
                entry.field.rules
                for entry in ranked.entries
                if switch in switches_of(settings.event, entry.tiebreak)
            ),
            rules,
        )
        other = {switch.value: not getattr(in_use.choices, switch)}
        order = [each.under(each.rules.choosing(**other)) if each.rules else each for each in ranked.order]
        other_rules = Setting(rules.choosing(**other), settings.rules.origin)
        if not _parts_a_group_otherwise(
            ranked, switch, [each.under(each.rules or other_rules.value) for each in order]
        ):
            continue
        spans = RankedEvent(settings.ordered_by(order)._replace(rules=other_rules)).places.spans
        if moved := {number: span for number, span in spans.items() if span != ranked.places.spans[number]}:
            yield Dispute(switch, in_words(switch, other[switch]), moved)


def _parts_a_group_otherwise(ranked: RankedEvent, switch: Switch, order: list[TieBreak]) -> bool:
    """A quick look at the groups that were tied, which spares most tables a second ranking."""
    event = ranked.settings.event
    entries = {
        at: Applied(ranked.field, each) for at, each in enumerate(order) if switch in switches_of(event, each)
    }
    return any(
        entries[split.by].order(split.members).parts != split.parts
        for split in ranked.ranking.splits
        if isinstance(split.by, int) and split.by in entries
    )


def dispute_notice(ranked: RankedEvent, dispute: Dispute) -> Notice:
    names = ranked.tournament.by_number
    moves = [
        Message("dispute.move", name=names[number], place=span.label, now=ranked.places.spans[number].label)
        for number, span in dispute.places.items()
    ]
    return info(
        NoticeKind.DISPUTED,
        "notice.disputed",
        reading=dispute.reading,
        moves=first_of(moves, _PLAYERS_NAMED),
        switch=dispute.switch,
    )
