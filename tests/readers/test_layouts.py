"""A generated event in every layout, with ordinary damage, is read as itself or is refused."""

import random

import pytest

import tiewise
from tests.support import events, layouts, notations

# What no layout can tell apart: the two kinds of bye that bring a whole point.
_SAME_WORTH = {"F": "U"}
_WITHOUT_COLOURS = ("swiss-perfect", "swisssys", "grid")
_SEEDS = range(40)


def invented(layout, seed):
    if layout == "grid":
        return events.round_robin(seed, players=4 + seed % 7)
    return events.swiss(seed, players=6 + seed % 17, rounds=3 + seed % 4, unplayed=0.08)


def expected(event, layout):
    def game(opponent, colour, code):
        has_colour = opponent and layout not in _WITHOUT_COLOURS and code in "1=0"
        return (
            event.name(opponent) if opponent else "",
            colour if has_colour else "",
            _SAME_WORTH.get(code, code),
        )

    rounds = {event.name(player): [game(*each) for each in games] for player, games in event.rounds.items()}
    if layout == "grid":
        return {name: sorted(game for game in games if game[0]) for name, games in rounds.items()}
    return rounds


def found(tournament):
    def game(result):
        opponent = tournament.by_number[result.opponent].name if result.opponent else ""
        colour = result.colour if result.outcome in "1=0" else None
        return opponent, colour or "", _SAME_WORTH.get(result.outcome, result.outcome.value)

    order = list if tournament.rounds_known else sorted
    return {player.name: order(map(game, player.rounds)) for player in tournament.participants}


def with_titles(rows, chance):
    titles = [
        ["Harbour Open 2025"],
        ["Venue", "Town hall"],
        [],
        ["Group A, 7 rounds"],
        ["", "", "Final table"],
    ]
    return chance.sample(titles, 3) + rows


def with_footers(rows, chance):
    footers = [
        ["Chief arbiter", "A. Quill"],
        [],
        ["", "Average", "1850"],
        ["1 - a win, ½ - a draw"],
        ["Page 1"],
    ]
    return rows + chance.sample(footers, 3)


def with_spare_rows(rows, chance):
    numbers = [int(row[0]) for row in rows[1:] if row and row[0].isdigit()]
    spare = [
        [str(max(numbers, default=0) + at), *[""] * (len(rows[0]) - 2), chance.choice(["", "0"])]
        for at in (1, 2)
    ]
    return rows + spare


def with_empty_rows(rows, chance):
    return [each for row in rows for each in ([row, [""] * len(row)] if chance.random() < 0.2 else [row])]


def with_extra_column(rows, chance):
    heading, cells = chance.choice(
        [
            ("Team", ["Rooks", "Pawns"]),
            ("Класс", ["5б", "3в", "1"]),
            ("Born", ["2014", "2016"]),
            ("Sex", ["w", "m"]),
            ("+/-", ["+12", "-3", "0"]),
            ("Remarks", ["late", "", "paid"]),
            ("", ["", ""]),
        ]
    )
    at = chance.choice([2, 3, len(rows[0])])
    added = [heading, *(chance.choice(cells) if row[1] else "" for row in rows[1:])]
    return [[*row[:at], cell, *row[at:]] for row, cell in zip(rows, added, strict=True)]


def with_points_first(rows, _):
    return [[*row[:2], row[-1], *row[2:-1]] for row in rows]


def with_columns_reversed(rows, _):
    return [row[::-1] for row in rows]


def with_margin(rows, _):
    return [["", "", *row] for row in rows]


def with_decimals(rows, _):
    return rows[:1] + [[f"{cell}.0" if cell.isdigit() else cell for cell in row] for row in rows[1:]]


def with_repeated_header(rows, chance):
    at = chance.randrange(3, len(rows), 2)
    return [*rows[:at], rows[0], *rows[at:]]


# In the order in which they can be applied.
DAMAGE = (
    with_spare_rows,
    with_points_first,
    with_extra_column,
    with_decimals,
    with_columns_reversed,
    with_repeated_header,
    with_empty_rows,
    with_footers,
    with_titles,
    with_margin,
)


def damaged(layout, seed):
    chance = random.Random(f"{layout} {seed}")
    event = invented(layout, seed)
    rows = layouts.TABLES[layout](event)
    for damage in DAMAGE:
        # Reversed, a heading would stand over the second column of its round.
        if chance.random() < 0.3 and (layout, damage) != ("two-columns", with_columns_reversed):
            rows = damage(rows, chance)
    return event, layouts.MEDIA[chance.choice(sorted(layouts.MEDIA))](rows)


@pytest.mark.parametrize("medium", layouts.MEDIA)
@pytest.mark.parametrize("layout", layouts.TABLES)
def test_every_layout_is_read_from_every_medium(layout, medium):
    event = invented(layout, 5)
    assert found(tiewise.read(layouts.MEDIA[medium](layouts.TABLES[layout](event)))) == expected(
        event, layout
    )


@pytest.mark.parametrize("write", [layouts.vega_page, layouts.us_report])
@pytest.mark.parametrize("seed", range(8))
def test_the_programs_that_have_a_medium_of_their_own(write, seed):
    event = invented("swiss", seed)
    assert found(tiewise.read(write(event).encode())) == expected(event, "swiss")


@pytest.mark.parametrize("layout", layouts.TABLES)
def test_damage_never_gives_another_tournament(layout):
    refused = 0
    for seed in _SEEDS:
        event, content = damaged(layout, seed)
        try:
            tournament = tiewise.read(content)
        except tiewise.TiewiseError:
            refused += 1
        else:
            assert found(tournament) == expected(event, layout), f"seed {seed}"
            ratings = {player.name: player.rating for player in tournament.participants}
            assert layout == "game-list" or ratings == {
                event.name(n): each for n, each in event.ratings.items()
            }
    # A reader that refused everything would pass otherwise.
    assert refused <= len(_SEEDS) // 10


def in_an_invented_notation(seed):
    chance = random.Random(seed)
    event = events.swiss(seed, players=7 + seed % 20, rounds=3 + seed % 5, unplayed=0.08)
    # A forfeit would need a sign that no total can tell from a game's.
    for games in event.rounds.values():
        games[:] = [(0, "-", "U" if game[2] == "+" else "Z") if game[2] in "+-" else game for game in games]
    notation = notations.invented(chance)
    rows = layouts.table(event, notation.cell, *notation.headings)
    for damage in (with_spare_rows, with_points_first, with_empty_rows, with_footers, with_titles):
        if chance.random() < 0.2:
            rows = damage(rows, chance)
    medium = chance.choice(sorted(layouts.MEDIA))
    return event, notation, layouts.MEDIA[medium](rows)


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize("first_seed", range(0, 600, 60))
def test_an_invented_notation_never_gives_another_tournament(first_seed):
    seeds, refused = range(first_seed, first_seed + 60), 0
    for seed in seeds:
        event, notation, content = in_an_invented_notation(seed)
        try:
            tournament = tiewise.read(content)
        except tiewise.TiewiseError:
            refused += 1
            continue
        # Nothing in a table shows which of two unknown signs is White.
        has_colours = any(result.colour for player in tournament.participants for result in player.rounds)
        wanted = expected(event, "invented" if has_colours else "swisssys")
        assert found(tournament) == wanted, f"seed {seed}: {notation}"
    assert refused <= len(seeds) // 10
