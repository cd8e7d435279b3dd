"""The opening of an explanation: the place, and why it is above one neighbour and below another."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from tiewise.analysis.explain import Explanation
from tiewise.analysis.standings import Standing, Standings
from tiewise.model.participant import Participant
from tiewise.model.results import Outcome
from tiewise.render.media.blocks import Block, Items, Paragraph, Text, Tone
from tiewise.render.standings.document import OFF_BOARD_NAMES, shown_row
from tiewise.rules.citations import Provision
from tiewise.rules.definition import GroupRule
from tiewise.rules.points import POINTS
from tiewise.rules.ranking import OffBoard, Span, Split
from tiewise.wording import Message

# More than this many are counted, and not named.
_MOST_NAMED = 3
_POINTS = {None: "answer.points_own", "MP": "answer.points_MP", "GP": "answer.points_GP"}
OFF_BOARD_SENTENCES: dict[str | None, str] = {
    OffBoard.PLAYOFF: "answer.by_PLAYOFF",
    OffBoard.LOTS: "answer.by_LOTS",
}
# Down to this place of a category, it is said who is above.
_NEAR_THE_TOP = 4


class Pair(NamedTuple):
    """Two rows in their order, and the step that separated them."""

    higher: Standing
    lower: Standing
    split: Split


def answer(explanation: Explanation) -> list[Block]:
    """The lead paragraph, and under it what may surprise: a disputed place, or what favours the lower."""
    standings, own = explanation.standings, explanation.standings.row(explanation.number)
    sharing = [rival.number for rival in explanation.versus if rival.split is None]
    nearest = _nearest(explanation, own)
    lead = first_sentences(explanation)
    comparisons = [comparison(standings, pair) for pair in nearest]
    if not sharing:
        lead += comparisons
    elif standings.published.shows_published_place(own.number):
        lead += [_level_with(standings, sharing, "answer.shared"), Message("ending.published"), *comparisons]
    else:
        ending = standings.ranked.ending_in_words(own.number)
        lead += [*comparisons, _level_with(standings, sharing, "answer.shared"), ending]
    lead += category_sentences(explanation)
    surprises = [message for pair in nearest for message in _surprises(standings, pair)]
    disputed = [
        Message("answer.disputed", reading=dispute.reading, place=dispute.places[own.number].label)
        for dispute in standings.disputes
        if own.number in dispute.places
    ]
    return [
        Paragraph(lead, Tone.LEAD),
        Items([*disputed, *surprises, *_above_in_categories(explanation, nearest)]),
    ]


def first_sentences(explanation: Explanation) -> list[Message]:
    """The published place where that is another, and then the place, the points and who else has them."""
    standings, differing = explanation.standings, _not_as_published(explanation)
    own, rivals = standings.row(explanation.number), [rival.number for rival in explanation.versus]
    sentences = [*_published(standings, differing), _standing(standings, own, _whose_table(explanation))]
    if explanation.against:
        return [*sentences, _standing(standings, standings.row(rivals[0]))]
    if not rivals:
        return [*sentences, Message("answer.alone_within" if standings.category else "answer.alone")]
    return [*sentences, _level_with(standings, rivals, "answer.level")]


def _whose_table(explanation: Explanation) -> str:
    """The end of the first sentence's key, where that has to say which table the place is in."""
    standings = explanation.standings
    if standings.category:
        return "_within"
    if _not_as_published(explanation):
        return "_here"
    is_as_published = any(map(standings.published.shows_published_place, _asked(explanation)))
    return "_as_published" if is_as_published else ""


def _standing(standings: Standings, row: Standing, table: str = "") -> Message:
    """A participant's name, place and points."""
    row = shown_row(standings, row.number)
    return Message(
        ("answer.places" if row.is_shared else "answer.place") + table,
        name=standings.tournament.by_number[row.number],
        place=row.places,
        points=Message(_POINTS[standings.settings.event.primary], points=row.points),
        category=standings.category,
    )


def _level_with(standings: Standings, numbers: list[int], key: str) -> Message:
    """The sentence that names a few others, or its fellow that counts many."""
    if len(numbers) <= _MOST_NAMED:
        return Message(key, names=[standings.tournament.by_number[number] for number in numbers])
    return Message(key + ("_teams" if standings.tournament.is_team_event else "_players"), count=len(numbers))


def _asked(explanation: Explanation) -> list[int]:
    return [each.number for each in (explanation, explanation.against) if each]


def _not_as_published(explanation: Explanation) -> list[int]:
    """Those asked about whose place is not the published one."""
    return [number for number in _asked(explanation) if number in explanation.standings.published.misplaced]


def _published(standings: Standings, numbers: list[int]) -> list[Message]:
    """The published places, which come first, so that nobody takes a computed place for one of them."""
    places = [
        Message(
            "answer.published",
            name=standings.tournament.by_number[number],
            place=standings.published.places[number],
        )
        for number in numbers
    ]
    return [*places, standings.published.why_different] if places else []


def _above_in_categories(explanation: Explanation, compared: Sequence[Pair]) -> Iterator[Message]:
    """For a place near the top of a category: who is just above there, and by what."""
    standings, own = explanation.standings, explanation.standings.row(explanation.number)
    said = {pair.higher.number for pair in compared}
    for each in explanation.categories if not standings.category else ():
        if 1 < each.place <= _NEAR_THE_TOP:
            spans = standings.categories.by_name[each.name].places.spans
            above = [number for number in spans if spans[number].first < each.place][-1]
            split = standings.places.separation(above, own.number)
            if split and above not in said:
                said.add(above)
                reason = comparison(standings, Pair(standings.row(above), own, split))
                yield Message("answer.in_category_because", category=each.name, reason=reason)


def category_sentences(explanation: Explanation) -> Iterator[Message]:
    """The participant's places in other categories and overall, and where they cannot be classed."""
    standings, number = explanation.standings, explanation.number
    places = [
        Message(
            "answer.in_category",
            category=each.name,
            place=Span(each.place, each.last_place).label,
            members=each.members,
        )
        for each in explanation.categories
        if each.name != standings.category
    ]
    if standings.category:
        overall = standings.published.shown[number].label
        places.insert(
            0, Message("answer.overall", place=overall, members=len(standings.ranked.overall.spans))
        )
    yield from places
    for name, membership in standings.categories.by_name.items():
        if lack := membership.unclassed.get(number):
            yield Message(
                "category.unclassed", name=standings.tournament.by_number[number], category=name, lack=lack
            )


# Comparing two neighbours


def _nearest(explanation: Explanation, own: Standing) -> list[Pair]:
    """The rival just above and the one just below."""
    standings, above = explanation.standings, rivals_above(explanation)
    higher = explanation.versus[above - 1] if above else None
    lower = next((rival for rival in explanation.versus[above:] if rival.split), None)
    pairs = []
    if higher and higher.split:
        pairs.append(Pair(standings.row(higher.number), own, higher.split))
    if lower and lower.split:
        pairs.append(Pair(own, standings.row(lower.number), lower.split))
    return pairs


def rivals_above(explanation: Explanation) -> int:
    """How many of `explanation.versus` have a higher place. They come first, in the table's order."""
    spans = explanation.standings.places.spans
    return bisect_left(explanation.versus, explanation.place, key=lambda rival: spans[rival.number].first)


def comparison(standings: Standings, pair: Pair) -> Message:
    """The sentence that says by what one of two is above the other."""
    split, names = pair.split, _both(standings, pair)
    if isinstance(split.by, OffBoard):
        return Message(OFF_BOARD_SENTENCES[split.by], **names)
    tiebreak = standings.ranked.order[split.by]
    if tiebreak.orders_groups:
        return Message("answer.by_group", tiebreak=tiebreak, **names)
    key = "answer.by_value"
    if tiebreak == POINTS:
        key = "answer.by_points"
    elif tiebreak.lowest_first:
        key = "answer.by_lowest"
    own, theirs = value_at(standings, split, pair.higher), value_at(standings, split, pair.lower)
    return Message(key, tiebreak=tiebreak, own=own, theirs=theirs, **names)


def _both(standings: Standings, pair: Pair) -> dict[str, Participant]:
    """The two participants, as the arguments `higher` and `lower` of a message."""
    names = standings.tournament.by_number
    return {"higher": names[pair.higher.number], "lower": names[pair.lower.number]}


def decider(standings: Standings, split: Split) -> Text:
    """The name of what a step went by."""
    return standings.ranked.tiebreak_of(split) or OFF_BOARD_NAMES[standings.ranked.key_of(split)]


def compares_numbers(standings: Standings, split: Split) -> bool:
    tiebreak = standings.ranked.tiebreak_of(split)
    return tiebreak is not None and not tiebreak.orders_groups


def value_at(standings: Standings, split: Split, row: Standing) -> Text:
    """The number that a step compared, if it compared numbers."""
    return row.values.get(standings.ranked.key_of(split), row.points)


# What seems to speak for the lower of them


def _surprises(standings: Standings, pair: Pair) -> Iterator[Message]:
    """What seems to speak for the lower of two, and why it does not count."""
    position = pair.split.by
    if isinstance(position, OffBoard) or standings.ranked.order[position] == POINTS:
        return
    if later := _better_later(standings, pair, position):
        yield later
    if _lower_beat_higher(standings, pair):
        yield _why_the_game_did_not_count(standings, pair, position)


def _better_later(standings: Standings, pair: Pair, decided_at: int) -> Message | None:
    """The first tie-break after the deciding one on which the lower of two is the better."""
    for position in range(decided_at + 1, len(standings.ranked.order)):
        tiebreak, key = standings.ranked.order[position], standings.ranked.keys[position]
        own, theirs = pair.higher.values.get(key), pair.lower.values.get(key)
        if own is None or theirs is None or tiebreak.orders_groups:
            continue
        lower_is_better = theirs < own if tiebreak.lowest_first else theirs > own
        if lower_is_better:
            return Message(
                "surprise.later",
                tiebreak=tiebreak,
                own=own,
                theirs=theirs,
                decider=standings.ranked.order[decided_at],
                **_both(standings, pair),
            )
    return None


def _lower_beat_higher(standings: Standings, pair: Pair) -> bool:
    results = standings.settings.event.results[pair.lower.number]
    outcomes = [result.outcome for result in results if result.opponent == pair.higher.number]
    return outcomes.count(Outcome.WIN) > outcomes.count(Outcome.LOSS)


def _why_the_game_did_not_count(standings: Standings, pair: Pair, decided_at: int) -> Message:
    """Why a win did not decide: direct encounter is unlisted, comes later, or took the whole group."""
    encounters = [
        position
        for position, tiebreak in enumerate(standings.ranked.order)
        if isinstance(tiebreak.rule, GroupRule) and tiebreak.rule.meetings
    ]
    key = "surprise.won_group"
    if not encounters:
        key = "surprise.won_unlisted"
    elif encounters[0] > decided_at:
        key = "surprise.won_later"
    cite = standings.settings.rules.value.cite(Provision.DIRECT_ENCOUNTER)
    tournament, rounds = standings.tournament, standings.settings.event.results
    scored = standings.ranked.field.on("GP") if tournament.match_format else standings.ranked.field

    def scored_by(by: Standing, against: Standing) -> Fraction:
        games = zip(rounds[by.number], scored.cards[by.number].points, strict=True)
        return scored.scale.in_points(
            sum(points for each, points in games if each.opponent == against.number)
        )

    score = Message(
        "match.score", own=scored_by(pair.lower, pair.higher), theirs=scored_by(pair.higher, pair.lower)
    )
    return Message(key, cite=cite, score=score, **_both(standings, pair))
