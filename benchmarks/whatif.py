"""What-if for the top ten before the last round of 200-player events: python -m benchmarks.whatif [EVENTS]

Each answer is a whole process, so the time includes loading the solver.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import tiewise
from tests.support import events

LIST = "BH/C1 BH SB"


def main():
    times, inexact = [], 0
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(int(sys.argv[1]) if len(sys.argv) > 1 else 5):
            path = Path(folder, "event.trf")
            event = events.swiss(seed, 200, 9, 0.02)
            for cells in event.rounds.values():
                if cells[-1][0]:
                    cells[-1] = (*cells[-1][:2], " ")
            path.write_text(event.trf())
            for row in tiewise.rank(tiewise.read(path), tiebreaks=LIST).rows[:10]:
                command = [
                    sys.executable,
                    "-m",
                    "tiewise",
                    "whatif",
                    path,
                    str(row.number),
                    "-t",
                    LIST,
                    "--format",
                    "json",
                ]
                start = time.perf_counter()
                answer = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
                times.append(time.perf_counter() - start)
                inexact += not answer["exact"]
            print(f"event {seed}:", " ".join(f"{seconds:.1f}" for seconds in times[-10:]))
    print(
        f"{len(times)} answers, {inexact} not exact; median {median(times):.1f} s, slowest {max(times):.1f} s"
    )


if __name__ == "__main__":
    main()
