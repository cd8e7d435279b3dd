"""Twenty clients read players' pages of a 1,000-player event for 30 seconds: python -m benchmarks.load

The benchmark starts its own server on loopback. The first, cold requests are counted too.
"""

import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

import httpx

from benchmarks.speed import CODES
from tests.support import events
from tests.support.server import serving, upload

CLIENTS, SECONDS, PLAYERS = 20, 30, 1000


def main():
    with tempfile.TemporaryDirectory() as folder, serving(folder) as (client, _):
        address = upload(client, events.swiss(PLAYERS, PLAYERS, 11, 0.02).trf())
        end = time.monotonic() + SECONDS

        def browse(seed):
            chance, results = random.Random(seed), []
            while (start := time.monotonic()) < end:
                try:
                    page = client.get(
                        f"{address}/p/{chance.randint(1, PLAYERS)}", params={"tiebreaks": " ".join(CODES)}
                    )
                    results.append((time.monotonic() - start, page.status_code == 200))
                except httpx.HTTPError:
                    results.append((time.monotonic() - start, False))
            return results

        with ThreadPoolExecutor(CLIENTS) as pool:
            results = [result for own in pool.map(browse, range(CLIENTS)) for result in own]
    times = [seconds * 1000 for seconds, _ in results]
    print(f"{len(results)} pages, {sum(not ok for _, ok in results)} errors")
    print(f"median {median(times):.0f} ms, 95th percentile {quantiles(times, n=20)[-1]:.0f} ms")


if __name__ == "__main__":
    main()
