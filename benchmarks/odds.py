"""The draw model against real events: python -m benchmarks.odds FOLDER

Each event's last two rounds are predicted from the rounds before them, as they would be in play.
"""

import sys
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import tiewise
from tiewise import Outcome
from tiewise.analysis.whatif.chances import DrawModel

BANDS = (100, 200, 400, 4000)


def predictions(tournament):
    """For each rated game: the gap, the favourite's chances, and the favourite's result."""
    for last in (tournament.paired_rounds - 1, tournament.paired_rounds):
        earlier = [each._replace(rounds=each.rounds[: last - 1]) for each in tournament.participants]
        model = DrawModel.of(replace(tournament, participants=earlier))
        for game in tournament.games:
            sides = sorted(
                (game.white_slot, game.black_slot),
                key=lambda slot: -(tournament.by_number[slot.number].rating or 0),
            )
            high, low = (tournament.by_number[slot.number].rating for slot in sides)
            outcome = tournament.result(sides[0]).outcome
            if game.round == last and low and outcome in "1=0":
                yield high - low, model.weights(high - low), outcome


def main():
    by_band, events = defaultdict(list), set()
    for path in sorted(Path(sys.argv[1]).rglob("*.*")):
        with suppress(tiewise.TiewiseError):
            tournament = tiewise.read(path)
            size = len(tournament.participants), tournament.paired_rounds, len(tournament.games)
            if (
                tournament.rounds_known
                and not tournament.teams
                and tournament.paired_rounds > 3
                and size not in events
            ):
                for gap, weights, outcome in predictions(tournament):
                    events.add(size)
                    by_band[next(band for band in BANDS if gap < band)].append((weights, outcome))
    by_band["all"] = [game for band in BANDS for game in by_band[band]]
    print(f"{len(events)} events\ngap under  games  draws: model, real  upsets: model, real")
    for band in (*BANDS, "all"):
        games = by_band[band]
        shares = [
            f"{100 * sum(each) / len(games):9.1f}"
            for result in (Outcome.DRAW, Outcome.LOSS)
            for each in (
                [weights[result] for weights, _ in games],
                [outcome == result for _, outcome in games],
            )
        ]
        print(f"{band:>9}  {len(games):5}", *shares)


if __name__ == "__main__":
    main()
