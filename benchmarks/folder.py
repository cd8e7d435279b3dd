"""`audit` of a folder against gacrux on each of its files: python -m benchmarks.folder"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support import events
from tests.support.peer import gacrux

CODES = ["BH/C1", "BH", "SB", "DE", "WIN"]
FILES = 200


def write_events(folder, count):
    """Swiss events of 20 to 120 players, with their list and gacrux's places."""
    for seed in range(count):
        players, rounds = random.Random(seed).randint(20, 120), random.Random(seed).choice([7, 9])
        event = events.swiss(seed, players, rounds, extra=[f"202 {','.join(CODES)}"])
        (folder / f"{seed}.trf").write_text(event.trf(gacrux(event.trf(), CODES)[0]))


def audit(folder):
    """The seconds, and the megabytes of the largest process."""
    start = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "tiewise", "audit", folder], stdout=subprocess.DEVNULL
    ) as run:
        _, status, usage = os.wait4(run.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def gacrux_on_each(folder):
    start = time.perf_counter()
    for path in folder.iterdir():
        command = [
            sys.executable,
            "-m",
            "gacrux.tiebreakchecker",
            "-i",
            path,
            "-c",
            "-s",
            "-t",
            "PTS",
            *CODES,
        ]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main():
    with tempfile.TemporaryDirectory() as few, tempfile.TemporaryDirectory() as many:
        write_events(Path(few), FILES)
        for path in Path(few).iterdir():
            for copy in range(4):
                Path(many, f"{copy}-{path.name}").hardlink_to(path)
        (ours, memory), theirs = audit(few), gacrux_on_each(Path(few))
        print(
            f"{FILES} files: {ours:.1f} s, {memory:.0f} MB; gacrux {theirs:.1f} s: {theirs / ours:.1f} times"
        )
        print("{} files: {:.1f} s, {:.0f} MB".format(4 * FILES, *audit(many)))


if __name__ == "__main__":
    main()
