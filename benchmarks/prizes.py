"""How the cost of one large tie grows with its size: python -m benchmarks.prizes

Doubling the tie multiplies the time by 4 if that grows as the square, and by 8 if as the cube.
"""

import time
from math import log2

import tiewise
from tests.support.fields import with_scores
from tests.support.prizes import GIRLS, prize_list

SIZES = (100, 200, 400)


def rules_for(size, sharing, extra, has_category):
    places = list(range(10 * size, 0, -10))
    category = f"{GIRLS}prizes = {places[: size // 2]}" if has_category else ""
    return f'[prizes]\nplaces = {places}\nsharing = "{sharing}"\n{extra}\n{category}'


def seconds_for(size, *settings):
    event, rules = with_scores(*[5] * size, sex="mf" * size), rules_for(size, *settings)
    start = time.perf_counter()
    tiewise.to_json(prize_list(event, rules))
    return time.perf_counter() - start


def main():
    cases = {
        "Hort": ("hort", "", False),
        "Hort, a smallest share": ("hort", "smallest_share = 900", False),
        "Hort and a category": ("hort", "", True),
        "equal and a category": ("equal", "", True),
        "US pool and a category": ("uschess", "", True),
    }
    for name, settings in cases.items():
        times = [seconds_for(size, *settings) for size in SIZES]
        shown = ", ".join(f"{size}: {seconds:.2f} s" for size, seconds in zip(SIZES, times, strict=True))
        print(f"{name:24} {shown}; exponent {log2(times[-1] / times[-2]):.1f}")


if __name__ == "__main__":
    main()
