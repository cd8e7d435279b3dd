"""What-if before the last round, as whole processes: python -m benchmarks.whatif [OTHER]

OTHER is the `tiewise` command of another release, which is then timed in turn with this one.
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
from tests.support.files import LAST_ROUND

LIST = "BH/C1 BH SB"
COMMANDS = [[sys.executable, "-m", "tiewise"], *([path] for path in sys.argv[1:2])]


def ask(command, *arguments, name="whatif"):
    start = time.perf_counter()
    output = subprocess.run(
        [*command, name, *map(str, arguments), "--format", "json"], capture_output=True, check=True
    )
    return time.perf_counter() - start, json.loads(output.stdout)


def compare(title, questions):
    answers = [[ask(command, *question) for command in COMMANDS] for question in questions]
    for turn, name in enumerate(("this", "other")[: len(COMMANDS)]):
        times = [each[turn][0] for each in answers]
        exact = sum(each[turn][1]["exact"] for each in answers)
        print(
            f"{title:34} {name:6} median {median(times):5.2f} s, slowest {max(times):5.2f} s, "
            f"{exact} of {len(times)} exact"
        )
    if len(COMMANDS) > 1:
        print(f"{'':34} the largest ratio is {max(own[0] / other[0] for own, other in answers):.2f}")
    return answers


def questions_on(folder, players, seed, places):
    path = Path(folder, f"{players}-{seed}.trf")
    path.write_text(events.swiss(seed, players, 9, 0.02).reopen().trf())
    rows = tiewise.rank(tiewise.read(path), tiebreaks=LIST).rows
    return [[path, rows[place - 1].number, "-t", LIST] for place in places]


def contenders(folder):
    """The top three of 200, against the what-ifs of the three leaders for the same target."""
    for seed in range(3):
        questions = [[*each, "--target", 3] for each in questions_on(folder, 200, seed, [1, 2, 3])]
        singles = sum(ask(COMMANDS[0], *question)[0] for question in questions)
        path, _, *options = questions[0]
        seconds, answer = ask(COMMANDS[0], path, *options, name="contenders")
        found = answer["contenders"]
        print(
            f"the top three of 200: {seconds:.2f} s, {3 * seconds / singles:.1f} single what-ifs, "
            f"{sum(each['exact'] for each in found)} of {len(found)} exact"
        )


def main():
    compare("the last-round example", [[LAST_ROUND, "Orlova", "--target", 3]] * 9)
    with tempfile.TemporaryDirectory() as folder:
        contenders(folder)
        places = [1, 2, 5, 10, *range(20, 201, 20)]
        questions = questions_on(folder, 200, 0, places)
        compare("14 players of 200", questions)
        compare(
            "the same, aiming at their place",
            [[*each, "--target", place] for each, place in zip(questions, places, strict=True)],
        )
        compare(
            "mid-table of 1,000",
            [each for seed in range(3) for each in questions_on(folder, 1000, seed, [500])],
        )
        (((_, answer), *_),) = compare("mid-table of 2,000", questions_on(folder, 2000, 0, [1000]))
        print(f"found {answer['best']} to {answer['worst']}, proven within {answer['bounds']}")


if __name__ == "__main__":
    main()
