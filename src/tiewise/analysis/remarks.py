"""The notices that follow from a ranking: its state, its ties, and how it stands to the published table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from tiewise.analysis.disputes import dispute_notice
from tiewise.analysis.settings.setting import Origin
from tiewise.model.notices import Notice, NoticeKind, caution, first_of, info
from tiewise.model.regulations import Ending, Regulations
from tiewise.rules.definition import ValueRule
from tiewise.rules.ranking import OffBoard, groups_among
from tiewise.wording import Message

if TYPE_CHECKING:
    from tiewise.analysis.standings import Standings

_SHARED_PLACES_NAMED, _MOVES_NAMED = 12, 4


def remarks_on(standings: Standings) -> list[Notice]:
    return [
        *withdrawal_notices(standings),
        *_moves(standings),
        *standings.unclassed_notices,
        *_state(standings),
        *_ties(standings),
        *(dispute_notice(standings, dispute) for dispute in standings.disputes),
        *_published(standings),
    ]


def withdrawal_notices(standings: Standings) -> Iterator[Notice]:
    withdrawals = standings.settings.withdrawals
    if withdrawals is None:
        return
    names, treatment = withdrawals.players, withdrawals.treatment
    if withdrawals.are_annulled:
        yield caution(NoticeKind.WITHDRAWAL, "notice.annulled", names=names, origin=treatment.reason)
        return
    if treatment.origin in (Origin.REGULATIONS, Origin.SOURCE):
        return
    # Printed values belong to the games as counted, and lots or a play-off to these places.
    settings = standings.settings.ordered_by([each for each in standings.order if not each.as_published])
    settings = settings._replace(
        withdrawals=None, regulations=Regulations(), excluded=frozenset(), category=None
    )
    counted, annulled = (
        standings.reranked(settings),
        standings.reranked(settings._replace(event=withdrawals.annulled)),
    )
    staying = groups_among(counted.ranking.groups, annulled.spans)
    if staying == annulled.ranking.groups:
        return
    before = {number: at for at, group in enumerate(staying) for number in group}
    moved = [
        number for at, group in enumerate(annulled.ranking.groups) for number in group if before[number] != at
    ]
    moves = [
        Message(
            "withdrawal.move",
            name=annulled.tournament.by_number[row.number],
            place=row.places,
            points=row.points,
        )
        for row in map(annulled.row, moved[:_MOVES_NAMED])
    ]
    yield caution(NoticeKind.WITHDRAWAL, "notice.would_annul", names=names, moves=moves)


def _moves(standings: Standings) -> Iterator[Notice]:
    if not standings.corrected:
        return
    moves = [
        Message(
            "ruling.move",
            name=standings.tournament.by_number[move.number],
            before=move.before.places,
            after=move.after.places,
        )
        for move in standings.moves
    ]
    yield caution(NoticeKind.MOVES, "ruling.moves" if moves else "ruling.no_moves", moves=first_of(moves))


def unclassed_notices(standings: Standings, categories: Iterable[str]) -> list[Notice]:
    """The highest placed are named first, as they are the likeliest to miss a prize."""
    memberships = [standings.memberships[name] for name in categories]
    people, notices = standings.tournament.by_number, []
    # Categories that lack the same thing about the same people are named together.
    lacking: dict[tuple[str, tuple[int, ...]], tuple[Message, list[str]]] = {}
    for membership in memberships:
        placed = sorted(
            membership.unclassed.keys() & standings.overall.keys(), key=standings.overall.__getitem__
        )
        for lack in dict.fromkeys(membership.unclassed[number] for number in placed):
            numbers = tuple(number for number in placed if membership.unclassed[number] is lack)
            lacking.setdefault((repr(lack), numbers), (lack, []))[1].append(membership.category.name)
    for (_, numbers), (lack, names) in lacking.items():
        named = first_of([people[number] for number in numbers])
        notices.append(
            caution(NoticeKind.UNCLASSED, "notice.unclassed", categories=names, lack=lack, names=named)
        )
    if any(membership.category.sex for membership in memberships):
        notices += unmarked_notices(standings)
    return notices


def unmarked_notices(standings: Standings) -> list[Notice]:
    if not standings.register.marks_only_women:
        return []
    people = (standings.tournament.by_number[number] for number in standings.overall)
    return [
        info(
            NoticeKind.UNCLASSED, "notice.unmarked", names=first_of([each for each in people if not each.sex])
        )
    ]


def why_not_as_published(standings: Standings) -> Message:
    """What this table is, if it is not the published one."""
    settings, tournament = standings.settings, standings.tournament
    if settings.is_corrected:
        return Message("published.other_results")
    if tournament.rounds_known and standings.round != tournament.started_rounds:
        return Message("published.other_round", round=standings.round)
    if settings.order.is_users:
        return Message("published.own_list")
    if settings.list_is_assumed:
        return Message("published.assumed_list")
    if settings.has_users_choices:
        return Message("published.own_settings")
    if any(tiebreak.as_published for tiebreak in standings.order):
        return Message("published.unchecked_column")
    return Message("published.see_audit")


def _published(standings: Standings) -> Iterator[Notice]:
    if standings.is_comparable_with_published and (count := len(standings.misplaced())):
        yield info(
            NoticeKind.PUBLISHED, "notice.places_differ", count=count, why=why_not_as_published(standings)
        )


def _state(standings: Standings) -> Iterator[Notice]:
    scheduled = standings.settings.event.scheduled
    if standings.round < scheduled:
        yield info(
            NoticeKind.PROVISIONAL, "notice.provisional_round", round=standings.round, scheduled=scheduled
        )
    if standings.open_games:
        yield info(NoticeKind.PROVISIONAL, "notice.provisional_games", count=len(standings.open_games))


def _ties(standings: Standings) -> Iterator[Notice]:
    shared: dict[Ending, list[int]] = {}
    for first, *others in standings.groups:
        if others:
            shared.setdefault(standings.kind_of_ending(first), []).append(first)
    for numbers in shared.values():
        places = [standings.spans[number].label for number in numbers[:_SHARED_PLACES_NAMED]]
        if len(numbers) > len(places):
            places.append("…")
        yield info(NoticeKind.SHARED, "notice.shared", places=places, ending=standings.ending(numbers[0]))
    splits = standings.ranking.splits
    held = [split for split in splits if split.by is OffBoard.PLAYOFF and split.separates]
    played = {number for split in held for number in split.members}
    for playoff in standings.settings.regulations.playoffs:
        if unused := [number for number in playoff.players if number not in played]:
            yield info(NoticeKind.OFF_BOARD, "notice.playoff_unused", numbers=unused)
    skipped = [standings.tiebreak_of(split) for split in splits if split.skipped]
    for rule in dict.fromkeys(tiebreak.rule for tiebreak in skipped if tiebreak):
        if isinstance(rule, ValueRule) and rule.proviso:
            yield info(
                NoticeKind.LIST, rule.proviso.notice, cite=standings.settings.rules.value.cite_code(rule.name)
            )
