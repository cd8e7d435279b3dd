"""Seeded invented events, written as TRF without any of the product's code."""

import random
from dataclasses import dataclass, field

OPPOSITE = {"1": "0", "=": "=", "0": "1", "+": "-", "-": "+", " ": " "}
ABSENT = (0, "-", "Z")


@dataclass
class Event:
    """`rounds[n]` holds player n's (opponent, colour, TRF result code) for each round."""

    rounds: dict
    ratings: dict = field(default_factory=dict)
    names: dict = field(default_factory=dict)
    scheduled: int = 0
    round_robin: bool = False
    date: str = "2026/04/10"
    win: float = 1
    draw: float = 0.5
    extra: list = field(default_factory=list)

    def points(self, number):
        worth = dict.fromkeys("1+UF", self.win) | dict.fromkeys("=H", self.draw)
        return sum(worth.get(code, 0) for _, _, code in self.rounds[number])

    def name(self, number):
        return self.names.get(number, f"Player{number:04}, Test")

    def trf(self, ranks=None, title="Invented Open"):
        lines = [
            f"012 {title}",
            f"042 {self.date}",
            f"092 {'Round Robin' if self.round_robin else 'Swiss-System'}",
        ]
        lines.append(f"142 {self.scheduled or max(map(len, self.rounds.values()))}")
        if (self.win, self.draw) != (1, 0.5):
            lines.append(f"162  W{self.win:4.1f}    D{self.draw:4.1f}    L 0.0")
        for number, cells in self.rounds.items():
            rating, rank = self.ratings.get(number, ""), (ranks or {}).get(number, "")
            line = f"001 {number:4}      {self.name(number):33} {rating:>4} {'':26} "
            line += f"{self.points(number):4.1f} {rank:>4}"
            lines.append(
                line + "".join(f"  {other or '0000':>4} {colour} {code}" for other, colour, code in cells)
            )
        return "\n".join([*lines, *self.extra]) + "\n"

    def crosstable(self, columns=None, ranks=None, separator=";", above=(), below=()):
        """In start order, as Chess-Results writes it. `columns` maps a heading to values by player."""
        columns = ({"Rk.": ranks} if ranks else {}) | (columns or {})
        count = max(map(len, self.rounds.values()))
        rows = [["No.", "Name", "Rtg", *(f"{at}.Rd" for at in range(1, count + 1)), "Pts.", *columns]]
        byes = {"U": "-1", "F": "F", "H": "-½", "Z": "-0"}
        for number, cells in self.rounds.items():
            games = [
                f"{o}{colour}{code.replace('=', '½')}".strip() if o else byes[code]
                for o, colour, code in cells
            ]
            values = [f"{float(values[number] or 0):g}" for values in columns.values()]
            name = self.name(number).replace(",", "")
            rows.append(
                [
                    str(number),
                    name,
                    str(self.ratings.get(number, 0)),
                    *games,
                    f"{self.points(number):g}",
                    *values,
                ]
            )
        return "\n".join([*above, *(separator.join(row) for row in rows), *below]) + "\n"

    def reopen(self, count=None, seed=0):
        """Take the results off the last round's games, or off so many of the latest games."""
        last = len(self.rounds[1]) - 1
        games = [
            (at, n)
            for n, cells in self.rounds.items()
            for at, c in enumerate(cells)
            if c[1] == "w" and c[2] in "1=0"
        ]
        random.Random(seed).shuffle(games)
        games.sort(key=lambda game: -game[0])
        for at, white in games[:count] if count else [game for game in games if game[0] == last]:
            black = self.rounds[white][at][0]
            self.rounds[white][at], self.rounds[black][at] = (black, "w", " "), (white, "b", " ")
        return self


def from_cells(table, **details):
    """From lines such as `3w1 H 2b+`, one for each player; `3w` is a game in progress."""

    def cell(word):
        if word in "UFHZ":
            return 0, "-", word
        word = word if word[-1] in "10=+-" and not word[:-1].isdigit() else word + " "
        return int(word[:-2]), word[-2], word[-1]

    lines = table.strip().splitlines()
    return Event(
        {number: [cell(word) for word in line.split()] for number, line in enumerate(lines, 1)}, **details
    )


def _play(chance, event, white, black, unplayed):
    if chance.random() < unplayed:
        codes = chance.choice(["+-", "-+", "+-", "-+", "--"])
    else:
        expected = 1 / (1 + 10 ** ((event.ratings[black] - event.ratings[white]) / 400))
        code = "=" if chance.random() < 0.25 else "1" if chance.random() < expected else "0"
        codes = code + OPPOSITE[code]
    event.rounds[white].append((black, "w", codes[0]))
    event.rounds[black].append((white, "b", codes[1]))


def _field(chance, players, **details):
    ratings = sorted((chance.randint(1400, 2400) for _ in range(players)), reverse=True)
    return Event({n: [] for n in range(1, players + 1)}, dict(enumerate(ratings, 1)), **details)


def swiss_pairs(chance, waiting, met):
    """Neighbours in the given order meet, avoiding a rematch where they can."""
    while len(waiting) > 1:
        one = waiting.pop(0)
        other = next((other for other in waiting if other not in met(one)), waiting[0])
        waiting.remove(other)
        yield (one, other) if chance.random() < 0.5 else (other, one)


def swiss(seed, players=16, rounds=7, unplayed=0.06, **details):
    """With byes of every kind, forfeits, late entries and withdrawals, each about `unplayed` likely."""
    chance = random.Random(seed)
    event = _field(chance, players, **details)
    joins = {n: chance.randint(1, 2) if n > 4 and chance.random() < unplayed else 0 for n in event.rounds}
    leaves = {
        n: chance.randint(1, rounds) if n > 4 and chance.random() < 2 * unplayed else rounds
        for n in event.rounds
    }
    for at in range(rounds):
        waiting = []
        for number, cells in event.rounds.items():
            if not joins[number] <= at < leaves[number]:
                cells.append(ABSENT)
            elif number > 4 and chance.random() < unplayed:
                cells.append((0, "-", chance.choice("HHHZZF")))
            else:
                waiting.append(number)
        waiting.sort(key=lambda number: (-event.points(number), chance.random()))
        if len(waiting) % 2:
            event.rounds[waiting.pop()].append((0, "-", "U"))
        for white, black in swiss_pairs(chance, waiting, lambda n: {cell[0] for cell in event.rounds[n]}):
            _play(chance, event, white, black, unplayed)
    return event


def circle(count, cycles):
    """The pairs of each round of a round robin; 0 stands for the free round."""
    seats = [*range(1, count + 1), *[0] * (count % 2)]
    for at in range(cycles * (len(seats) - 1)):
        pairs = [(seats[i], seats[-1 - i]) for i in range(len(seats) // 2)]
        yield [pair[::-1] if at % 2 else pair for pair in pairs]
        seats.insert(1, seats.pop())


def round_robin(seed, players=6, cycles=1, unplayed=0.06, **details):
    chance = random.Random(seed)
    event = _field(chance, players, round_robin=True, **details)
    for pairs in circle(players, cycles):
        for white, black in pairs:
            if white and black:
                _play(chance, event, white, black, unplayed)
            else:
                event.rounds[white or black].append(ABSENT)
    return event
