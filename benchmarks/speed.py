"""tiewise beside gacrux and tiebreak-core on generated 11-round Swiss events: python -m benchmarks.speed

Each figure is the median of several runs, with the two sides of a comparison taking turns.
"""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import gacrux
from tiebreak_core import GameRecord, PlayerTiebreakData
from tiebreak_core.strict import rank_standings_strict

import tiewise
from tests.support import events
from tests.support.peer import published_columns
from tiewise import Outcome, Participant, RoundResult, Tournament
from tiewise.render.report import report_files

CODES = ["BH/C1", "BH", "SB", "DE", "WIN", "ARO"]
CORE_NAMES = ["buchholz_cut1", "buchholz", "sonneborn_berger", "direct_encounter", "wins", "aro"]
TIEWISE = [sys.executable, "-m", "tiewise"]
KINDS = {"+": "forfeit_win", "-": "forfeit_loss", "U": "pairing_bye", "F": "pairing_bye"}
KINDS |= dict.fromkeys("HZ", "requested_bye")


def race(*actions, runs=9):
    times = [[] for _ in actions]
    for _ in range(runs):
        for action, own in zip(actions, times, strict=True):
            start = time.perf_counter()
            action()
            own.append(time.perf_counter() - start)
    return [median(own) for own in times]


def process(*command):
    return lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def standings(path):
    return [*TIEWISE, "standings", path, "-t", " ".join(CODES), "--format", "json"]


def peak_megabytes(command):
    """Measured from a small parent, as a child's peak starts from its parent's."""
    code = "import os,sys;print(os.wait4(os.spawnv(os.P_NOWAIT,sys.argv[1],sys.argv[1:]),0)[2].ru_maxrss)"
    output = subprocess.run(
        [sys.executable, "-c", code, *command, "-o", os.devnull], capture_output=True, check=True
    )
    return int(output.stdout) / 1024


def for_tiebreak_core(event):
    def record(at, other, colour, code):
        score = 1.0 if code in "1+UF" else 0.5 if code in "=H" else 0.0
        side = "black" if colour == "b" else "white"
        return GameRecord(
            other or -1, event.ratings.get(other, 0), score, side, at, KINDS.get(code, "played")
        )

    return {
        n: PlayerTiebreakData(
            n, event.ratings[n], float(event.points(n)), [record(at, *c) for at, c in enumerate(cells, 1)]
        )
        for n, cells in event.rounds.items()
    }


def one_tied_group(count):
    """Everybody draws eleven games."""
    pairs = list(zip(range(11), events.circle(count, 1), strict=False))
    rounds = {number: [] for number in range(1, count + 1)}
    for one, other in (pair for _, games in pairs for pair in games):
        rounds[one].append(RoundResult(Outcome.DRAW, other))
        rounds[other].append(RoundResult(Outcome.DRAW, one))
    tournament = Tournament([Participant(number, "", own) for number, own in rounds.items()])
    return lambda: tiewise.rank(tournament, tiebreaks="DE")


def report_of(count):
    tournament = tiewise.read(events.swiss(count, count, 11, 0.02).trf().encode())
    return lambda: report_files(tiewise.rank(tournament, tiebreaks=CODES), "en", "report.html")


def twenty_categories():
    """Rating bands that overlap, with five prizes each, beside thirty main prizes."""
    sections = [f'[prizes]\nsharing = "hort"\nplaces = {list(range(3000, 0, -100))}']
    for limit in range(1450, 2450, 50):
        sections.append(
            f'[[category]]\nname = "U{limit}"\nrating_below = {limit}\nprizes = [500, 300, 200, 100, 50]'
        )
    return "\n".join(sections)


def report(measure, ours, other_name, other):
    ratio = max(ours, other) / min(ours, other)
    print(f"{measure:44} {ours * 1000:7.0f} ms   {other_name} {other * 1000:.0f} ms   ratio {ratio:.1f}")


def main():
    # An installed package has its bytecode; a checkout may not.
    for package in (tiewise, gacrux):
        compileall.compile_dir(Path(package.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        made = {count: events.swiss(count, count, 11, 0.02) for count in (100, 1000, 9999)}
        paths = {count: Path(folder, f"{count}.trf") for count in made}
        for count, event in made.items():
            paths[count].write_text(event.trf())
        for count, runs in ((1000, 5), (100, 21)):
            peer = process(
                sys.executable, "-m", "gacrux.tiebreakchecker", "-i", paths[count], "-s", "-t", "PTS", *CODES
            )
            ours, theirs = race(process(*standings(paths[count])), peer, runs=runs)
            report(f"standings, whole process, {count} players", ours, "gacrux", theirs)

        tournament, players = tiewise.read(paths[1000]), for_tiebreak_core(made[1000])
        places, rows, theirs = race(
            lambda: tiewise.rank(tournament, tiebreaks=CODES),
            lambda: tiewise.rank(tournament, tiebreaks=CODES).rows,
            lambda: rank_standings_strict(players, CORE_NAMES, 11, ruleset="fide-2026"),
            runs=25,
        )
        report("rank() in process, 1000 players", places, "tiebreak-core", theirs)
        report("the same, and every value of every row", rows, "tiebreak-core", theirs)

        large, small = race(process(*standings(paths[9999])), process(*standings(paths[1000])), runs=5)
        report("standings, whole process, 9999 players", large, "1000 players", small)
        print(f"{'its peak memory':44} {peak_megabytes(standings(paths[9999])):7.0f} MB")

        large, small = race(one_tied_group(2000), one_tied_group(1000))
        report("one tied group of 2000 under DE", large, "of 1000", small)

        table = Path(folder, "table.csv")
        table.write_text(made[1000].crosstable(*published_columns(made[1000], CODES)))
        audit, plain = race(
            process(*TIEWISE, "audit", table, "--format", "json"), process(*standings(paths[1000])), runs=5
        )
        report("audit with an unknown list, 1000 players", audit, "standings of the TRF", plain)

        path, rules = Path(folder, "2000.trf"), Path(folder, "prizes.toml")
        path.write_text(events.swiss(2000, 2000, 11, 0.02).trf())
        rules.write_text(twenty_categories())
        asked = [*TIEWISE, "prizes", path, "-t", " ".join(CODES), "--regulations", rules, "--format", "json"]
        prizes, plain = race(process(*asked), process(*standings(path)))
        report("prizes in 20 categories, 2000 players", prizes, "standings", plain)

    large, small = race(report_of(2000), report_of(200), runs=1)
    report("the report in process, 2000 players", large, "200 players", small)


if __name__ == "__main__":
    main()
