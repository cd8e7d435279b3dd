"""How often the audit is unfair on generated tables: python -m benchmarks.verdicts [TABLES [FIRST SEED]]"""

import sys
from concurrent.futures import ProcessPoolExecutor

import tiewise
from tests.support import published
from tests.support.files import read
from tests.support.published import is_accused, is_cleared

# The code was corrected against lower seeds. Move this on after correcting it against any of these.
FIRST_UNTRIED_SEED = 100_001


def outcomes(seed):
    right = published.right_table(seed).audit()
    titled = read(published.right_table(seed).text(above=["Under 10 (01.01.2016)"]))
    with_a_list = tiewise.audit(titled, tiebreaks="SB DE WIN")
    table, at = published.with_random_column(seed)
    random = table.audit()
    found = {
        "right table accused": is_accused(right),
        "right table completely confirmed": is_cleared(right),
        "right table faulted by a title's date and a list": bool(with_a_list.findings),
        "random column identified": random.columns[at].code is not None,
        "table with a random column accused": is_accused(random),
    }
    for name, spoilt in (
        ("altered value", published.with_altered_value(seed)),
        ("swapped places", published.with_swapped_places(seed)),
    ):
        audit = spoilt.audit()
        is_right = is_cleared(audit) and published.is_right_all_the_same(spoilt, audit)
        found[f"{name}: found"] = bool(audit.findings)
        found[f"{name}: a right table by another list"] = is_right
        found[f"{name}: wrongly cleared"] = is_cleared(audit) and not is_right
    return found


def main():
    count = int(sys.argv[1]) if sys.argv[1:] else 2000
    first = int(sys.argv[2]) if sys.argv[2:] else FIRST_UNTRIED_SEED
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(outcomes, range(first, first + count), chunksize=20))
    for name in results[0]:
        seeds = [seed for seed, result in enumerate(results, first) if result[name]]
        print(f"{name:48} {len(seeds):5} of {count}", f"  seeds {seeds}" if 0 < len(seeds) < 40 else "")


if __name__ == "__main__":
    main()
