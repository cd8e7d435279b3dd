"""Invented double Swiss events, and their tie-breaks by match in plain arithmetic."""

import random
from fractions import Fraction

from tests.support import events

WORTH = dict.fromkeys("1+UF", Fraction(1)) | dict.fromkeys("=H", Fraction(1, 2))


def double_swiss(seed, players=11, matches=4, unplayed=0.1):
    """Each game of a Swiss is followed by its return game, and each bye by another."""
    chance, event = random.Random(seed), events.swiss(seed, players, matches, unplayed)
    returns = {}
    for number, cells in event.rounds.items():
        for at, (opponent, colour, code) in enumerate(cells):
            if not opponent:
                returns[number, at] = cells[at]
            elif colour == "w":
                is_absent_again = code in "+-" and chance.random() < 0.6
                own = code if is_absent_again else chance.choice("1111===0000+-")
                theirs = event.rounds[opponent][at][2] if is_absent_again else events.OPPOSITE[own]
                returns[number, at], returns[opponent, at] = (opponent, "b", own), (number, "w", theirs)
    event.rounds = {
        number: [game for at, cell in enumerate(cells) for game in (cell, returns[number, at])]
        for number, cells in event.rounds.items()
    }
    event.extra = ["192 FIDE_DOUBLESWISS"]
    return event


def matches_of(event, number):
    """Each match as its opponent, its two result codes and its points."""
    cells = event.rounds[number]
    return [
        (first[0], first[2] + second[2], WORTH.get(first[2], 0) + WORTH.get(second[2], 0))
        for first, second in zip(cells[::2], cells[1::2], strict=True)
    ]


def by_match(event, number):
    """Buchholz, its Cut-1, Sonneborn-Berger and the progressive score, by Article 16 of 2026."""

    def is_voluntary(codes):
        return codes in ("HH", "ZZ", "--")

    def adjusted(other):
        own = matches_of(event, other)
        return sum(
            1 if codes in ("HH", "ZZ") and all(is_voluntary(later) for _, later, _ in own[at:]) else points
            for at, (_, codes, points) in enumerate(own)
        )

    own = matches_of(event, number)
    score, scores = sum(points for _, _, points in own), []
    for opponent, codes, _ in own:
        if not opponent:
            scores.append(min(score, len(own)))
        elif codes in ("++", "--") or "--" in matches_of(event, opponent)[len(scores)]:
            scores.append(min(score, adjusted(opponent)))
        else:
            scores.append(adjusted(opponent))
    voluntary = [value for value, (_, codes, _) in zip(scores, own, strict=True) if is_voluntary(codes)]
    return {
        "BH": sum(scores),
        "BH/C1": sum(scores) - min(voluntary or scores),
        "SB": sum(value * points for value, (_, _, points) in zip(scores, own, strict=True)),
        "PS": sum(points * (len(own) - at) for at, (_, _, points) in enumerate(own)),
    }
