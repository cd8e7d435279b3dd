"""Ranks several tournaments under common regulations: a festival's sections, or the stages of a series."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile

from tiewise.analysis.audit.check import Audit, audit
from tiewise.analysis.prizes.prize_list import PrizeList, prizes
from tiewise.analysis.settings.options import Options, regulations_for, regulations_in, section_named
from tiewise.analysis.standings import Standings, rank, standings_of
from tiewise.model import arguments, limits
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.key_errors import KeyPath, about
from tiewise.model.notices import Notice, NoticeKind, caution, first_of
from tiewise.model.regulations import Regulations
from tiewise.model.tournament import Tournament
from tiewise.wording import Message

# The sections of an event or the stages of a series, ranked or not.
Events = Sequence[Tournament | Standings]
_OF_THE_SOURCE = (NoticeKind.UNREAD, NoticeKind.TOTAL)


def standings_of_each(events: Events, options: Options, *, are_stages: bool = False) -> list[Standings]:
    """Rank each tournament, or pass ready standings on. The categories of stages are the series' own."""
    events = arguments.items("tournaments", events)
    if not events:
        raise refusal("error.no_tournaments")
    limits.TABLES.check(len(events))
    if all(isinstance(each, Standings) for each in events):
        # Regulations are then about the whole.
        for_each: Options = {} if are_stages else {**options}
        for_each.pop("regulations", None)
        return [standings_of(each, for_each) for each in events]
    tournaments = [arguments.instance("tournaments", each, Tournament) for each in events]
    ranked = []
    for position, (tournament, own) in enumerate(
        zip(tournaments, options_of_each(tournaments, options, are_stages=are_stages), strict=True)
    ):
        try:
            ranked.append(rank(tournament, **own))
        except TiewiseError as error:
            error.postscript = Message("sections.in", name=name_of(tournament, position))
            raise
    return ranked


def audits_of_each(tournaments: Sequence[Tournament], options: Options) -> list[Audit]:
    each_with_options = zip(tournaments, options_of_each(tournaments, options), strict=True)
    return [audit(tournament, **own) for tournament, own in each_with_options]


def prizes_of_each(sections: Sequence[Standings]) -> list[PrizeList]:
    """The prize list of each section that has prizes. If none has, that is refused."""
    return list(map(prizes, [each for each in sections if each.settings.regulations.has_prizes] or sections))


def options_of_each(
    tournaments: Sequence[Tournament], options: Options, *, are_stages: bool = False
) -> Iterator[Options]:
    """Each tournament's options. Refuses a ruling outside a `[[section]]`, and an unused section."""
    common = regulations_in(options)
    options = {**options, "regulations": common}
    are_several = len(tournaments) > 1
    if are_several:
        refuse_rulings_in_common(common, options, are_stages=are_stages)
        # A series may have rules for stages that are still to come.
        if not are_stages and (unused := unused_sections(common, tournaments)):
            names = first_of([each.table_name for each in tournaments])
            raise about(("section",), refusal("error.section_unused", name=unused[0], names=names))
    for tournament in tournaments:
        own = replace(regulations_for(tournament, options), sections={})
        if are_several and own.event and common.event and own.event.name == common.event.name != "":
            own = replace(own, event=own.event._replace(name=f"{own.event.name}. {tournament.table_name}"))
        if common.series:
            # The common categories and prizes are then those of the totals.
            own = replace(
                own,
                categories=() if own.categories == common.categories else own.categories,
                prizes=None if own.prizes == common.prizes else own.prizes,
            )
        yield {**options, "regulations": own}


def unused_sections(common: Regulations, tournaments: Iterable[Tournament]) -> list[str]:
    """The names of the `[[section]]`s that are for none of the tournaments."""
    used = {section_named(common, each) for each in tournaments}
    return [name for name in common.sections if name not in used]


def refuse_rulings_in_common(common: Regulations, options: Options, *, are_stages: bool) -> None:
    """Refuse rulings that stand for several tournaments: a number or a name means somebody else in each."""
    named = [each for each in common.categories if not are_stages and (each.players or each.also)]
    has_results = any(playoff.result for playoff in common.playoffs)
    if named or has_results or common.lots or common != common.without_rulings():
        raise refusal("error.rulings_in_common")
    if options.get("assume"):
        raise refusal("error.assume_in_several")


def name_of(tournament: Tournament, position: int) -> Message | str:
    """What to call one of several, whose `position` counts from 0."""
    return tournament.table_name or Message("sections.unnamed", number=position + 1)


def common_name(sections: Sequence[Standings], stated: Regulations) -> str:
    """The name of the whole: that of the regulations, or else the words that all the names begin with."""
    if stated.event and stated.event.name:
        return stated.event.name
    names = [each.tournament.name.split() for each in sections]
    return " ".join(names[0][: _words_in_common(names)]).rstrip(" ,.:;-–—(")


def short_names(sections: Sequence[Standings]) -> list[Message | str]:
    """The sections' names without the words that they all begin with, if those leave something of each."""
    names = [each.tournament.table_name.split() for each in sections]
    common = _words_in_common(names) if len(names) > 1 else 0
    # "Stage 1" must not become "1".
    while common and any(not " ".join(words[common:]).strip("0123456789№#.() ") for words in names):
        common -= 1
    are_distinct = len(set(map(tuple, names))) == len(names)
    return [
        " ".join(words[common:])
        if words and are_distinct
        else Message("sections.unnamed", number=position + 1)
        for position, words in enumerate(names)
    ]


def _words_in_common(names: Sequence[Sequence[str]]) -> int:
    """How many words they all begin with."""
    return sum(1 for _ in takewhile(lambda words: len(set(words)) == 1, zip(*names, strict=False)))


def weights_of(stated: Sequence[Fraction], count: int, path: KeyPath, *, may_be_more: bool) -> list[Fraction]:
    """The weight of each of `count` tournaments. With `may_be_more`, a series states those to come too."""
    if stated and (len(stated) < count or (len(stated) > count and not may_be_more)):
        raise about(path, refusal("error.weights", weights=len(stated), count=count))
    return list(stated[:count]) or [Fraction(1)] * count


def section_cautions(sections: Sequence[Standings]) -> Iterator[Notice]:
    """Name the sections whose places cannot be relied on. A section's own table has the details."""
    names = short_names(sections)
    doubts: dict[str, Callable[[Standings], bool]] = {
        "sections.provisional": lambda each: each.provisional,
        "sections.assumed_list": lambda each: each.settings.list_is_assumed and len(each.places.splits) > 1,
        "sections.other_order": lambda each: each.recomputed and bool(each.published.misplaced),
        "sections.unread": lambda each: any(own.kind in _OF_THE_SOURCE for own in each.settings.notices),
    }
    for key, holds in doubts.items():
        if named := [name for name, each in zip(names, sections, strict=True) if holds(each)]:
            yield caution(NoticeKind.PROVISIONAL, key, names=first_of(named))
    results = [
        ([(own.name, own.rounds) for own in each.tournament.participants], each.tournament.source.published)
        for each in sections
    ]
    if any(own in results[:at] for at, own in enumerate(results)):
        yield caution(NoticeKind.READING, "sections.twice")
