"""The opening of an explanation: the place, and why it is above one neighbour and below another."""

from __future__ import annotations

from collections.abc import Iterator

from tiewise.analysis.explain import Explanation
from tiewise.analysis.standings import Standing, Standings, places
from tiewise.model.results import Outcome
from tiewise.render.document import Block, Items, Paragraph, Text
from tiewise.rules.ranking import Split
from tiewise.rules.registry import definition
from tiewise.rules.tiebreak import TieBreak
from tiewise.wording import Message

_NAMED = 3


def answer(explanation: Explanation) -> list[Block]:
    standings, own = explanation.standings, explanation.standings.row(explanation.number)
    rivals = [standings.row(rival.number) for rival in explanation.versus]
    above = [row for row in rivals if row.place < own.place][-1:]
    below = [row for row in rivals if row.place > own.place][:1]
    sharing = [row for row in rivals if row.place == own.place]
    pairs = [(row, own) for row in above] + [(own, row) for row in below]
    lead = [_opening(explanation, own, rivals)]
    lead += [comparison(standings, higher, lower) for higher, lower in pairs]
    if sharing:
        ending = Message(f"ending.{standings.ending(own.number)}")
        lead.append(
            Message(
                "answer.shared" if len(sharing) <= _NAMED else "answer.shared_many",
                names=_names(standings, sharing),
                ending=ending,
            )
        )
    surprises = [message for higher, lower in pairs for message in _surprises(standings, higher, lower)]
    return [Paragraph(lead, "lead"), Items(surprises)]


def _opening(explanation: Explanation, own: Standing, rivals: list[Standing]) -> Message:
    standings = explanation.standings
    who = _standing(standings, own)
    if explanation.against:
        return Message("answer.pair", one=who, other=_standing(standings, rivals[0]))
    if rivals:
        return Message(
            "answer.level" if len(rivals) <= _NAMED else "answer.level_many",
            who=who,
            names=_names(standings, rivals),
        )
    return Message("answer.alone", who=who)


def _standing(standings: Standings, row: Standing) -> Message:
    return Message(
        "answer.place" if row.place == row.last_place else "answer.places",
        name=standings.tournament.by_number[row.number],
        place=places(row),
        points=Message(f"answer.points_{standings.field.score or 'own'}", points=row.points),
    )


def _names(standings: Standings, rows: list[Standing]) -> Text:
    if len(rows) > _NAMED:
        return Message("answer.teams" if standings.field.score else "answer.players", count=len(rows))
    return Message("list.names", names=[standings.tournament.by_number[row.number] for row in rows])


def decider(standings: Standings, split: Split) -> TieBreak | Message:
    return Message(f"name.{split.by}") if isinstance(split.by, str) else standings.settings.order[split.by]


def value_at(standings: Standings, split: Split, row: Standing) -> Text:
    """The number that a step compared, where it compared numbers."""
    tiebreak = decider(standings, split)
    if not isinstance(tiebreak, TieBreak) or definition(tiebreak).order:
        return ""
    return row.values.get(standings.key_of(split), row.points)


def comparison(standings: Standings, higher: Standing, lower: Standing) -> Message:
    split = standings.separation(higher.number, lower.number)
    assert split is not None
    tiebreak, names = decider(standings, split), standings.tournament.by_number
    if not isinstance(tiebreak, TieBreak):
        key = f"answer.by_{split.by}"
    elif definition(tiebreak).order:
        key = "answer.by_group"
    else:
        key = (
            "answer.by_points"
            if tiebreak.name == "PTS"
            else "answer.by_lowest"
            if _lowest_first(tiebreak)
            else "answer.by_value"
        )
    values = {"own": value_at(standings, split, higher), "theirs": value_at(standings, split, lower)}
    return Message(key, higher=names[higher.number], lower=names[lower.number], tiebreak=tiebreak, **values)


def _lowest_first(tiebreak: TieBreak) -> bool:
    return definition(tiebreak).lowest_first != tiebreak.reverse


def _surprises(standings: Standings, higher: Standing, lower: Standing) -> Iterator[Message]:
    """What seems to speak for the lower of two, and why it does not count."""
    split, order = standings.separation(higher.number, lower.number), standings.settings.order
    if split is None or isinstance(split.by, str) or order[split.by].name == "PTS":
        return
    names = {
        "higher": standings.tournament.by_number[higher.number],
        "lower": standings.tournament.by_number[lower.number],
    }
    for key, tiebreak in list(zip(standings.keys, order, strict=True))[split.by + 1 :]:
        own, theirs = higher.values.get(key), lower.values.get(key)
        comparable = (
            own is not None and theirs is not None and not definition(tiebreak).order and own != theirs
        )
        if comparable and ((theirs or 0) > (own or 0)) != _lowest_first(tiebreak):
            yield Message(
                "surprise.later", tiebreak=tiebreak, own=own, theirs=theirs, decider=order[split.by], **names
            )
            break
    games = [
        result.outcome
        for result in standings.field.cards[lower.number].results
        if result.opponent == higher.number
    ]
    if games.count(Outcome.WIN) > games.count(Outcome.LOSS):
        encounters = [
            at
            for at, tiebreak in enumerate(order)
            if tiebreak.name == "DE" or tiebreak.name.startswith("EDE")
        ]
        reason = "unlisted" if not encounters else "later" if encounters[0] > split.by else "group"
        yield Message(f"surprise.won_{reason}", **names)
