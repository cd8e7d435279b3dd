"""Undated tables with TBn headings, ranked by gacrux under some edition, and ways to spoil them."""

import random
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

import tiewise
from tests.support import events
from tests.support.files import read
from tests.support.peer import gacrux

_FOR_SWISS = [
    "BH/C1",
    "BH",
    "SB",
    "DE",
    "WIN",
    "WON",
    "BPG",
    "BWG",
    "PS",
    "BH/M1",
    "ARO",
    "ARO/C1",
    "BH/C2",
    "AOB",
]
_FOR_ROUND_ROBIN = ["SB", "DE", "WIN", "WON", "KS", "BPG", "BWG"]
_DATES = ["2026/04/10", "2025/01/10"]
_OFTEN_HIDDEN = ["DE", "DE", "WIN", "BPG"]


@dataclass(frozen=True)
class Table:
    event: events.Event
    columns: dict
    places: dict

    def text(self, above=()):
        columns = {f"TB{at}": values for at, values in enumerate(self.columns.values(), 1)}
        return self.event.crosstable(columns, self.places, above=above)

    def audit(self):
        return tiewise.audit(read(self.text()))


def right_table(seed):
    """In one table of three, a tie-break before or between the printed ones is not printed."""
    chance = random.Random(seed)
    date = chance.choice(_DATES)
    if chance.random() < 0.3:
        event, codes = events.round_robin(seed, chance.randint(4, 10), date=date), _FOR_ROUND_ROBIN
    else:
        event, codes = events.swiss(seed, chance.randint(10, 40), chance.randint(4, 7), date=date), _FOR_SWISS
    printed = chance.sample(codes, chance.randint(1, 4))
    listed, hidden = list(printed), chance.choice(_OFTEN_HIDDEN)
    if chance.random() < 1 / 3 and hidden not in listed:
        listed.insert(chance.randrange(len(printed)), hidden)
    places, values = gacrux(event.trf(), listed, round_robin=event.round_robin)
    columns = {code: {n: row[1 + listed.index(code)] or 0 for n, row in values.items()} for code in printed}
    return Table(event, columns, places)


def with_random_column(seed):
    """The new column, and its position."""
    chance, table = random.Random(-seed), right_table(seed)
    most, step = chance.choice([(4, 1), (9, 1), (40, 2)])
    values = {number: Fraction(chance.randint(0, most), step) for number in table.places}
    columns = list(table.columns.items())
    at = chance.randint(0, len(columns))
    columns.insert(at, ("random", values))
    return replace(table, columns=dict(columns)), at


def with_altered_value(seed):
    chance, table = random.Random(-seed), right_table(seed)
    code, number = chance.choice(list(table.columns)), chance.choice(list(table.places))
    altered = table.columns[code] | {
        number: table.columns[code][number] + chance.choice([1, 2, Fraction(1, 2), 3])
    }
    return replace(table, columns=table.columns | {code: altered})


def with_swapped_places(seed):
    """Two neighbours, on equal points where there are any."""
    chance, table = random.Random(-seed), right_table(seed)
    order = sorted(table.places, key=table.places.get)
    pairs = [pair for pair in pairwise(order) if table.places[pair[0]] != table.places[pair[1]]]
    level = [pair for pair in pairs if table.event.points(pair[0]) == table.event.points(pair[1])]
    one, other = chance.choice(level or pairs)
    return replace(table, places=table.places | {one: table.places[other], other: table.places[one]})


def is_accused(audit):
    return bool(audit.findings) or audit.verdict in ("discrepancy", "other-rules")


def is_cleared(audit):
    return audit.verdict == "confirmed" and audit.complete


def is_right_all_the_same(table, audit):
    """Whether gacrux, given the list that the audit found, publishes this very table under some edition.

    A swap may undo just what an unprinted tie-break did, and one more win may turn WON into WIN.
    """
    codes = [column.code for column in audit.columns]
    for date in _DATES:
        event = replace(table.event, date=date)
        ranks, values = gacrux(event.trf(), codes, round_robin=event.round_robin)
        columns = [{n: row[at] or 0 for n, row in values.items()} for at in range(1, len(codes) + 1)]
        in_order = sorted(ranks, key=lambda n: (table.places[n], n)) == sorted(
            ranks, key=lambda n: (ranks[n], n)
        )
        if in_order and columns == list(table.columns.values()):
            return True
    return False


def is_wrongly_cleared(table):
    audit = table.audit()
    return is_cleared(audit) and not is_right_all_the_same(table, audit)
