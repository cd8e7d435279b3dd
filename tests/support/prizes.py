"""What the tests of prizes share."""

from collections import Counter

import tiewise
from tests.support.files import regulations

GIRLS = '[[category]]\nname = "Girls"\nsex = "f"\n'
UNDER_1800 = '[[category]]\nname = "U1800"\nrating_below = 1800\n'


def prize_list(tournament, text, **options):
    return tiewise.prizes(tournament, regulations=regulations(text), **options)


def amounts(result):
    paid = Counter()
    for award in result.prizes:
        paid[award.number] += award.amount
    return [paid[number] for number in sorted(result.standings.tournament.by_number)]


def won(result):
    return [
        (award.number, award.category, award.place, award.item or award.amount) for award in result.prizes
    ]
