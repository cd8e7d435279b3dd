"""The guess of the system, a Swiss in a grid, and when a table is called final."""

import random

import pytest

import tiewise
from tests.support import events
from tests.support.files import ROOT, keys, rank
from tiewise.analysis.settings.setting import Origin
from tiewise.render.standings.heading import rules_lines, state_of

CASES = ROOT / "tests/analysis/cases"
MARKS = {"1": "1", "=": "½", "0": "0", "+": "+", "-": "-"}
RESULTS = {"1": "1-0", "=": "1/2-1/2", "0": "0-1"}


def games_of(event):
    return [
        (at, number, other, RESULTS[code])
        for number, cells in event.rounds.items()
        for at, (other, colour, code) in enumerate(cells, 1)
        if colour == "w"
    ]


def as_trf(event):
    return "\n".join(line for line in event.trf().splitlines() if line[:3] not in ("092", "142"))


def as_table(event):
    return event.crosstable()


def as_list(event):
    lines = [f"{at};{event.name(a)};{event.name(b)};{result}" for at, a, b, result in sorted(games_of(event))]
    return "\n".join(["Round;White;Black;Result", *lines])


def as_pgn(event):
    return "\n".join(
        f'[Round "{at}"]\n[White "{event.name(a)}"]\n[Black "{event.name(b)}"]\n'
        f'[Result "{result}"]\n\n{result}\n'
        for at, a, b, result in games_of(event)
    )


def as_team_pgn(event):
    return "\n".join(
        f'[Round "{at}"]\n[White "W{a} {board}"]\n[Black "B{b} {board}"]\n[WhiteTeam "Club {a}"]\n'
        f'[BlackTeam "Club {b}"]\n[Result "{result}"]\n\n{result}\n'
        for at, a, b, result in games_of(event)
        for board in "ab"
    )


def as_grid(event, by_rank=True):
    order = sorted(event.rounds, key=lambda number: -event.points(number) if by_rank else number)
    rows = [["No", "Name", *map(str, range(1, len(order) + 1)), "Pts"]]
    for line, number in enumerate(order, 1):
        marks = {other: MARKS[code] for other, _, code in event.rounds[number] if other} | {number: "X"}
        cells = [marks.get(other, "") for other in order]
        rows.append([str(line), event.name(number), *cells, f"{event.points(number):g}"])
    return "\n".join(";".join(row) for row in rows)


WITH_ROUNDS = [as_trf, as_table, as_list, as_pgn, as_team_pgn]


def cut(event, rounds):
    event.rounds = {number: cells[:rounds] for number, cells in event.rounds.items()}
    return event


def swisses(players, rounds, count):
    """Those without a rematch, which no pairing program allows."""
    for seed in range(10 * count):
        event = events.swiss(seed, players, rounds, unplayed=0)
        pairs = [frozenset(game[1:3]) for game in games_of(event)]
        if len(set(pairs)) == len(pairs) and count:
            count -= 1
            yield event


@pytest.mark.parametrize("name", ["swiss-as-grid.html", "swiss-as-grid.csv"])
def test_a_swiss_in_a_grid_has_no_unfinished_games(name):
    tournament = tiewise.read(CASES / name)
    standings = tiewise.rank(tournament)
    assert (standings.system, standings.open_games) == ("swiss", [])
    assert not standings.provisional
    assert not standings.final
    assert tiewise.rank(tournament, system="round-robin").open_games


def test_a_round_robin_that_is_a_game_short():
    tournament = tiewise.read(CASES / "one-game-short.html")
    standings = tiewise.rank(tournament, tiebreaks="SB")
    assert (standings.system, standings.settings.system.origin) == ("round-robin", Origin.GAMES)
    assert [row.values["SB"] for row in standings] == [8, 6, 2, 2, 2, 0]
    assert not tiewise.audit(tournament).findings


def test_an_unfinished_double_round_robin_is_provisional():
    standings = tiewise.rank(tiewise.read(CASES / "double-round-robin-unfinished.pgn"))
    assert (standings.system, standings.provisional) == ("round-robin", True)


def test_an_arena_is_named_with_a_caution():
    tournament = tiewise.read(CASES / "arena.pgn")
    standings = tiewise.rank(tournament)
    assert (standings.system, standings.notices[0].key) == ("arena", "notice.arena")
    assert "Swiss" not in " ".join(line.text("en") for line in rules_lines(standings))
    assert tiewise.rank(tournament, system="swiss").system == "swiss"


@pytest.mark.sampled(every=7)
@pytest.mark.parametrize("write", WITH_ROUNDS)
@pytest.mark.parametrize("players", [5, 6, 7, 8, 11, 12])
def test_a_round_robin_cut_off_at_any_round(write, players):
    cycle = players - 1 + players % 2
    for rounds in range(2, 2 * cycle + 1):
        standings = rank(write(cut(events.round_robin(rounds, players, 2, unplayed=0), rounds)))
        if standings.system == "swiss":
            # Only where the games cannot tell.
            assert rounds < 4 or (players <= 6 and rounds < cycle)
            assert "notice.guessed_swiss" in keys(standings)
            assert not standings.final
        else:
            assert standings.provisional == bool(rounds % cycle) != standings.final
            assert not standings.settings.withdrawals


@pytest.mark.sampled(every=7)
@pytest.mark.parametrize("write", [*WITH_ROUNDS, as_grid])
@pytest.mark.parametrize("players", [5, 6, 7, 10])
def test_a_round_robin_with_a_game_or_two_missing(write, players):
    for seed in range(8):
        event = events.round_robin(seed, players, 1 if write is as_grid else 1 + seed % 2, unplayed=0)
        chance = random.Random(seed)
        for at in chance.sample(range(1, 6), 1 + seed // 4):
            _, white, black, _ = chance.choice([game for game in games_of(event) if game[0] == at])
            event.rounds[white][at - 1] = event.rounds[black][at - 1] = events.ABSENT
        standings = rank(write(event))
        assert (standings.system, standings.final) == ("round-robin", False)


@pytest.mark.sampled(every=7)
@pytest.mark.parametrize("write", WITH_ROUNDS)
@pytest.mark.parametrize(("players", "rounds"), [(6, 3), (6, 4), (7, 4), (8, 3), (8, 5), (10, 7), (30, 5)])
def test_a_swiss_is_seldom_mistaken_and_never_final(write, players, rounds):
    tables = [rank(write(event)) for event in swisses(players, rounds, 20)]
    mistaken = [standings for standings in tables if standings.system != "swiss"]
    assert len(mistaken) <= (1 if players <= 8 else 0)
    assert all("notice.guessed_round_robin" in keys(standings) for standings in mistaken)
    assert not any(standings.final for standings in tables)


@pytest.mark.parametrize("players", [7, 8, 12])
def test_a_round_robin_in_progress_in_a_grid(players):
    for rounds in range(1, players - 1):
        event = cut(events.round_robin(rounds, players, unplayed=0), rounds)
        standings = rank(as_grid(event, by_rank=False))
        assert (standings.system, standings.provisional) == ("round-robin", True)


@pytest.mark.parametrize("event", [*swisses(7, 4, 2), events.swiss(0, 27, 5), events.swiss(1, 27, 5)])
def test_byes_in_a_grid_are_nobodys_fault(event):
    tournament = tiewise.read(as_grid(event).encode())
    standings = tiewise.rank(tournament)
    assert {row.name: row.points for row in standings} == {
        event.name(n): event.points(n) for n in event.rounds
    }
    assert "notice.grid_byes" in keys(standings)
    assert not tiewise.audit(tournament).findings


@pytest.mark.parametrize(
    ("line", "heading"),
    [
        ("Spring Open", "Standings after round 5"),
        ("Number of rounds: 5", "Final standings after round 5"),
        ("Number of rounds: 7", "Provisional standings, round 5"),
        ("Final Ranking crosstable after 5 Rounds", "Final standings after round 5"),
        ("Final Ranking after 9 Rounds", "Standings after round 5"),
        ("Semi-final standings", "Standings after round 5"),
        ("Итоговая таблица", "Final standings after round 5"),
    ],
)
def test_only_a_statement_makes_a_swiss_final(line, heading):
    assert state_of(rank(events.swiss(1, 16, 5).crosstable(above=[line]))).text("en") == heading
