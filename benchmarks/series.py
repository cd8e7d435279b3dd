"""What a series costs beside the standings of its stages: python -m benchmarks.series

Doubling the names multiplies the time of matching by 2 if that is linear, and by 4 if it grows as the square.
"""

import random
import time
from statistics import median

import tiewise
from tests.support import events
from tiewise.analysis.combined.people import players_of

STAGES, PLAYERS, CIRCUIT = 12, 500, 1500
RULES = b"""tiebreaks = "BH/C1 BH SB DE WIN"
[series]
table = [25, 18, 15, 12, 10, 8, 6, 4, 2]
rest = 1
best = 8
equal_points = "split"
ties = ["dropped", "best"]
"""
FIRST_NAMES = [
    "Adam",
    "Anna",
    "Boris",
    "Clara",
    "Denis",
    "Emma",
    "Farid",
    "Galya",
    "Hugo",
    "Ines",
    "Jonas",
    "Kira",
    "Lev",
    "Maria",
    "Nils",
    "Olga",
]


def names(count, chance):
    found = set()
    while len(found) < count:
        syllables = [chance.choice("bdgklmnprstvz") + chance.choice("aeiou") for _ in range(3)]
        found.add(
            f"{''.join(syllables).title()}{chance.choice(['v', 'n', 'sky'])} {chance.choice(FIRST_NAMES)}"
        )
    return sorted(found)


def stage_files(seed):
    chance = random.Random(seed)
    circuit = names(CIRCUIT, chance)
    for stage in range(STAGES):
        named = dict(enumerate(chance.sample(circuit, PLAYERS), 1))
        yield events.swiss(seed + stage, players=PLAYERS, rounds=9, names=named).trf().encode()


def seconds_for(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def each_alone(files, regulations):
    return [tiewise.to_json(tiewise.rank(tiewise.read(each), regulations=regulations)) for each in files]


def together(files, regulations):
    return tiewise.to_json(tiewise.series(list(map(tiewise.read, files)), regulations=regulations))


def main():
    regulations = tiewise.read_regulations(RULES)
    # Each run has other names, so that none finds them remembered.
    runs = [
        [seconds_for(work, files, regulations) for work in (each_alone, together)]
        for files in (list(stage_files(100 * run)) for run in range(3))
    ]
    alone, series = map(median, zip(*runs, strict=True))
    print(f"{STAGES} standings: {alone:.2f} s; their series: {series:.2f} s; {series / alone:.2f} times")
    for count in (2000, 4000, 8000):
        everybody = [
            tiewise.Participant(at, name) for at, name in enumerate(names(count, random.Random(count)), 1)
        ]
        print(
            f"matching {count} names: {seconds_for(players_of, [everybody[::2], everybody[1::2]], []):.2f} s"
        )


if __name__ == "__main__":
    main()
