"""The long comparison with gacrux: python -m benchmarks.differential [EVENTS [FIRST SEED]]"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.support.differential import individual_differences, team_differences


def main():
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 2000
    first = int(sys.argv[2]) if len(sys.argv) > 2 else 0
    seeds, total = range(first, first + count), 0
    for compare in (individual_differences, team_differences):
        with ProcessPoolExecutor() as pool:
            found = [each for event in pool.map(compare, seeds, chunksize=10) for each in event]
        print(f"{compare.__name__}: {count} events, {len(found)} differences")
        for code, times in Counter(str(each[2]) for each in found).most_common(20):
            print(f"  {code}: {times}, first at", next(each for each in found if str(each[2]) == code))
        total += len(found)
    return int(total > 0)


if __name__ == "__main__":
    sys.exit(main())
