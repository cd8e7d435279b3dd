"""The prize list as JSON and as CSV."""

from __future__ import annotations

from collections.abc import Sequence

from tiewise.analysis.prizes.prize_list import Award, PrizeList
from tiewise.render.media.blocks import Text
from tiewise.render.media.json import Data, notices_data
from tiewise.render.prizes.document import options_line, sharing_lines, unawarded_lines, undecided_lines
from tiewise.render.prizes.reasons import Reasons
from tiewise.render.standings.data import moves_data, settings_data
from tiewise.wording import Message

_CSV_KEYS = ("category", "place", "last_place", "number", "name", "amount", "item", "reason")


def prizes_data(prizes: PrizeList) -> Data:
    reasons, standings = Reasons(prizes), prizes.standings
    undecided = [
        {
            "number": each.number,
            "name": reasons.people[each.number].name,
            "least": min(option.amount for option in each.options),
            "most": max(option.amount for option in each.options),
            "message": options_line(reasons, each),
        }
        for each in prizes.undecided
    ]
    return {
        **settings_data(standings),
        "tiebreaks": standings.tiebreaks,
        "sharing": prizes.rules.sharing,
        "currency": prizes.rules.currency or None,
        "prizes": [award_data(reasons, award) for award in prizes.prizes],
        "total": prizes.total,
        "fund": prizes.fund,
        "withheld": prizes.withheld,
        "undecided": undecided,
        "unawarded": [
            {
                "category": listed.category,
                "place": listed.place,
                "amount": listed.prize.amount,
                "item": listed.prize.item or None,
            }
            for listed in prizes.unawarded
        ],
        "unclassed": {
            name: list(each.unclassed)
            for name, each in standings.categories.by_name.items()
            if each.unclassed
        },
        "moves": moves_data(standings.moves),
        "notices": notices_data(prizes.notices),
    }


def prizes_csv_rows(prizes: PrizeList) -> list[Sequence[Text]]:
    """The awards, under headings that are their JSON keys."""
    reasons = Reasons(prizes)
    rows = (award_data(reasons, award) for award in prizes.prizes)
    return [_CSV_KEYS, *([row[key] for key in _CSV_KEYS] for row in rows)]


def prizes_remarks(prizes: PrizeList) -> list[Message]:
    """The lines that are said beside a CSV, which has no room for them."""
    reasons = Reasons(prizes)
    return [*undecided_lines(reasons), *unawarded_lines(reasons), *sharing_lines(prizes), *prizes.notices]


def award_data(reasons: Reasons, award: Award) -> Data:
    return {
        "number": award.number,
        "name": award.name,
        "category": award.category,
        "place": award.place,
        "last_place": award.last_place,
        "overall_place": reasons.standings.places.spans[award.number].first,
        "amount": award.amount,
        "item": award.item or None,
        "reason": Message("verdict.line", parts=reasons.of(award)),
    }
