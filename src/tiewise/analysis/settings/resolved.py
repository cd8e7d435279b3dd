"""The settings that a ranking uses: the stated ones, with what a published table shows, or else a default."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from tiewise.analysis.settings.setting import Origin, Setting
from tiewise.analysis.settings.stated import Stated
from tiewise.analysis.settings.withdrawals import Withdrawals
from tiewise.model.event_kinds import System
from tiewise.model.games import Changes
from tiewise.model.notices import Notice, NoticeKind, info
from tiewise.model.regulations import Regulations
from tiewise.model.results import Outcome
from tiewise.rules.applicability import usable
from tiewise.rules.citations import Provision
from tiewise.rules.codes import parse_codes
from tiewise.rules.event import Event
from tiewise.rules.points import POINTS
from tiewise.rules.rule_set import Rules
from tiewise.rules.tiebreak import TieBreak

if TYPE_CHECKING:
    from tiewise.model.awards import Category


class Settings(NamedTuple):
    """Everything that a ranking depends on.

    `order` is the whole list, the score included. `round` and `unrated` are None unless they are stated.
    """

    event: Event
    rules: Setting[Rules]
    order: Setting[list[TieBreak]]
    system: Setting[System]
    round: Setting[int] | None
    unrated: Setting[int] | None
    regulations: Regulations
    notices: Sequence[Notice]
    withdrawals: Withdrawals | None
    excluded: frozenset[int] = frozenset()
    # The event as the source has it, where rulings have changed a result or a total.
    uncorrected: Event | None = None
    category: Category | None = None

    @property
    def list_is_assumed(self) -> bool:
        # A site's event can have no other list than the site's.
        return self.order.is_assumed and self.order.origin is not Origin.PROGRAM

    @property
    def has_users_choices(self) -> bool:
        """Whether an option or the regulations file, and not only the source, says how to rank."""
        carried = self.event.tournament.source.regulations or Regulations()
        stated = replace(self.regulations.for_places(), tiebreaks=None, system=None)
        return stated != replace(carried.for_places(), tiebreaks=None, system=None) or self.system.is_users

    @property
    def is_corrected(self) -> bool:
        """Whether a ruling makes this another table than the source's."""
        placed = self.event.tournament.as_read.source.published.places
        is_excluded_there = bool(placed) and self.excluded.isdisjoint(placed)
        return self.uncorrected is not None or (bool(self.excluded) and not is_excluded_there)

    @property
    def event_with_all_games(self) -> Event:
        """The event with its annulled games, which stay in a crosstable as they count for rating."""
        return self.withdrawals.counted if self.withdrawals else self.event

    def ordered_by(self, order: list[TieBreak]) -> Settings:
        """The same settings with another list."""
        return self._replace(order=Setting(order, self.order.origin))


def resolve(stated: Stated, inferred: Inferred) -> Settings:
    """Lay what is inferred over what is stated, and fill in the defaults.

    What is inferred wins here, since `fit.inference.infer` never overrides the user.
    """
    event, rules = stated.event, inferred.rules or stated.rules
    if inferred.byes:
        event = replace(event, tournament=event.tournament.with_byes(inferred.byes))
    notices = [*stated.notices, *inferred.notices]
    tiebreaks = inferred.tiebreaks or stated.tiebreaks
    if tiebreaks is None:
        is_the_sites = rules.value.rule_set.is_of_one_site and rules.origin is Origin.PROGRAM
        usual = parse_codes(rules.value.rule_set.default_lists[event.kind])
        tiebreaks = Setting(usual, Origin.PROGRAM if is_the_sites else Origin.DEFAULT)
        notices.append(_default_list_notice(rules.value))
    order, dropped = ranking_order(event, rules.value, tiebreaks.value, stated.regulations)
    notices += _listed_rules_notices(stated, order, rules.value)
    return Settings(
        event=event,
        rules=rules,
        order=Setting(order, tiebreaks.origin),
        system=stated.system,
        round=stated.round,
        unrated=stated.unrated,
        regulations=stated.regulations,
        notices=[*notices, *dropped, *_round_robin_notices(event, stated.system)],
        withdrawals=stated.withdrawals,
        excluded=stated.excluded,
        uncorrected=_uncorrected(stated, inferred),
    )


def _uncorrected(stated: Stated, inferred: Inferred) -> Event | None:
    """The event before the rulings, if they changed a result or a total."""
    if not stated.event.tournament.original:
        return None
    event = stated.published_event
    rounds = stated.event.rounds if stated.round else event.rounds
    return replace(event, tournament=event.tournament.with_byes(inferred.byes), rounds=rounds)


def ranking_order(
    event: Event, rules: Rules, tiebreaks: list[TieBreak], regulations: Regulations
) -> tuple[list[TieBreak], list[Notice]]:
    """The entries that the event can use, with the score among them once."""
    kept, notices = usable(event, rules, tiebreaks, fide_rated=regulations.fide_rated)
    # A team list that names the primary score further down still starts from it.
    if POINTS not in tiebreaks:
        kept.insert(0, POINTS)
    first = kept.index(POINTS)
    return [tiebreak for at, tiebreak in enumerate(kept) if tiebreak != POINTS or at == first], notices


def _listed_rules_notices(stated: Stated, order: list[TieBreak], rules: Rules) -> list[Notice]:
    """Name each entry to which the stated list gives other rules than the event's, as `BH/V2024` does."""
    listed = stated.tiebreaks.value if stated.tiebreaks else []
    return [
        info(NoticeKind.COLUMN, "notice.entry_rules", tiebreak=each, rules=each.rules)
        for each in order
        if each in listed and each.rules and each.rules.choices != rules.choices
    ]


def _default_list_notice(rules: Rules) -> Notice:
    if rules.rule_set.is_of_one_site:
        return info(NoticeKind.DEFAULT_LIST, "notice.sites_list")
    if rules.rule_set.prescribes_a_list:
        return info(NoticeKind.DEFAULT_LIST, "notice.rulebook_list", cite=rules.cite(Provision.DEFAULT_LIST))
    return info(NoticeKind.DEFAULT_LIST, "notice.default_list")


def _round_robin_notices(event: Event, system: Setting[System]) -> list[Notice]:
    tournament = event.tournament
    players = len(tournament.participants)
    is_too_short = tournament.rounds_known and event.scheduled < players - 1
    # A guess has a notice of its own.
    if event.round_robin and is_too_short and not system.is_guessed:
        return [info(NoticeKind.RULES, "notice.not_all_play_all", rounds=event.scheduled, players=players)]
    if any(tournament.result(slot).outcome != Outcome.ZERO_BYE for slot in event.free_rounds):
        return [info(NoticeKind.RULES, "notice.free_round")]
    return []


class Inferred(NamedTuple):
    """What `analysis.fit` found in a published table. It may replace an assumption or the source's word.

    `byes` holds the other readings of byes whose kind the table does not give.
    """

    rules: Setting[Rules] | None = None
    tiebreaks: Setting[list[TieBreak]] | None = None
    byes: Changes = MappingProxyType({})
    notices: Sequence[Notice] = ()


def leaves_anything_to_infer(stated: Stated) -> bool:
    """Whether the source prints values, or places that no stated list is for, and so is worth a search."""
    published = stated.event.tournament.as_read.source.published
    return bool(published.columns or (published.places and stated.tiebreaks is None))
