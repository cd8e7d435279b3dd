"""The notices that follow from a ranking: withdrawals, rounds and games to come, ties, published places."""

from __future__ import annotations

from collections.abc import Iterator

from tiewise.analysis.settings.setting import Origin
from tiewise.analysis.standings.published import PublishedComparison
from tiewise.analysis.standings.ranked import RankedEvent
from tiewise.model.notices import Notice, NoticeKind, caution, info
from tiewise.model.regulations import Ending, Regulations
from tiewise.rules.definition import ValueRule
from tiewise.rules.event import Event
from tiewise.rules.ranking import OffBoard, groups_among
from tiewise.wording import Message

_SHARED_PLACES_NAMED, _MOVES_NAMED = 12, 4


def withdrawal_notices(ranked: RankedEvent) -> Iterator[Notice]:
    """Whose games of a round robin are annulled, or who would move if they were and nobody says."""
    withdrawals = ranked.settings.withdrawals
    if withdrawals is None:
        return
    names, treatment = withdrawals.players, withdrawals.treatment
    if withdrawals.are_annulled:
        yield caution(NoticeKind.WITHDRAWAL, "notice.annulled", names=names, origin=treatment.reason)
        return
    if treatment.origin in (Origin.REGULATIONS, Origin.SOURCE):
        return
    # Printed values belong to the games as counted, and lots or a play-off to these places.
    settings = ranked.settings.ordered_by([each for each in ranked.order if not each.as_published])
    settings = settings._replace(
        withdrawals=None, regulations=Regulations(), excluded=frozenset(), category=None
    )
    counted = RankedEvent(settings)
    annulled = RankedEvent(settings._replace(event=withdrawals.annulled))
    staying = groups_among(counted.places.groups, annulled.places.spans)
    if staying == annulled.places.groups:
        return
    before = {number: at for at, group in enumerate(staying) for number in group}
    moved = [
        number for at, group in enumerate(annulled.places.groups) for number in group if before[number] != at
    ]
    moves = [
        Message(
            "withdrawal.move",
            name=annulled.tournament.by_number[number],
            place=annulled.places.spans[number].label,
            points=annulled.points_of(number),
        )
        for number in moved[:_MOVES_NAMED]
    ]
    yield caution(NoticeKind.WITHDRAWAL, "notice.would_annul", names=names, moves=moves)


def provisional_notices(event: Event) -> Iterator[Notice]:
    """The rounds and the games that are still to come."""
    has_matches = event.tournament.match_format is not None
    if event.rounds < event.scheduled:
        yield info(
            NoticeKind.PROVISIONAL, "notice.provisional_round", round=event.rounds, scheduled=event.scheduled
        )
    elif event.lacks_round_robin_rounds:
        yield info(
            NoticeKind.PROVISIONAL,
            "notice.provisional_team_pairs" if has_matches else "notice.provisional_pairs",
            count=event.meetings.missing_games,
        )
    if event.open_games:
        yield info(
            NoticeKind.PROVISIONAL,
            "notice.provisional_matches" if has_matches else "notice.provisional_games",
            count=len(event.open_games),
        )


def tie_notices(ranked: RankedEvent, published: PublishedComparison) -> Iterator[Notice]:
    """The places that stay shared, play-offs that were not needed, and tie-breaks that could not apply."""
    shared: dict[Ending, list[int]] = {}
    as_published = []
    for first, *others in ranked.places.groups:
        if published.shows_published_place(first):
            as_published.append(first)
        elif others:
            shared.setdefault(ranked.ending_of(first), []).append(first)
    for numbers in shared.values():
        ending = ranked.ending_in_words(numbers[0])
        yield info(NoticeKind.SHARED, "notice.shared", places=_places_of(ranked, numbers), ending=ending)
    if as_published:
        places, ending = _places_of(ranked, as_published), Message("ending.published")
        yield info(NoticeKind.SHARED, "notice.published_order", places=places, ending=ending)

    splits = ranked.ranking.splits
    held = [split for split in splits if split.by is OffBoard.PLAYOFF and split.separates]
    played = {number for split in held for number in split.members}
    for playoff in ranked.settings.regulations.playoffs:
        if unused := [number for number in playoff.players if number not in played]:
            yield info(NoticeKind.OFF_BOARD, "notice.playoff_unused", numbers=unused)

    skipped = [ranked.tiebreak_of(split) for split in splits if split.skipped]
    for rule in dict.fromkeys(tiebreak.rule for tiebreak in skipped if tiebreak):
        if isinstance(rule, ValueRule) and rule.proviso:
            cite = ranked.settings.rules.value.cite_code(rule.name)
            yield info(NoticeKind.LIST, rule.proviso.notice, cite=cite)


def _places_of(ranked: RankedEvent, numbers: list[int]) -> list[str]:
    """The places of the first few of these participants."""
    places = [ranked.places.spans[number].label for number in numbers[:_SHARED_PLACES_NAMED]]
    return [*places, "…"] if len(numbers) > len(places) else places


def published_notices(published: PublishedComparison) -> Iterator[Notice]:
    """How many places differ from the source's own, and why."""
    if published.should_agree and published.misplaced:
        count = len(published.misplaced)
        yield info(NoticeKind.PUBLISHED, "notice.places_differ", count=count, why=published.why_different)
