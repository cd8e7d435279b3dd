"""Every event that the laws are tried on. Files are found by their folders, so a new one needs no entry."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pytest

import tiewise
from tests.support import events, published, rankings, team_events
from tests.support.double_swiss import double_swiss
from tests.support.files import EXAMPLES, REAL, ROOT, SAMPLES

_FOLDERS = [EXAMPLES, SAMPLES, *sorted((ROOT / "tests").glob("*/cases")), *sorted(REAL.glob("*/"))]
_SEEDS = range(1, 7)


class Upload(NamedTuple):
    """A source as a user has it. `regulations` is the TOML file of the same name, if there is one."""

    name: str
    content: Callable[[], bytes]
    regulations: Path | None = None

    def tournaments(self):
        """Each tournament in it that can be read. There are none in a file that is refused."""
        content = self.content()
        first = _read(content, None)
        names = first.source.reading.tables if first and first.source.reading else ()
        others = [_read(content, table) for table in range(2, len(names) + 1)]
        return [tournament for tournament in (first, *others) if tournament]


def _read(content, table):
    try:
        return tiewise.read(content, table=table)
    except tiewise.TiewiseError:
        return None


def _files():
    for folder in _FOLDERS:
        for path in sorted(folder.iterdir()):
            if path.is_file() and path.suffix != ".toml":
                regulations = path.with_suffix(".toml")
                name = f"{folder.name}/{path.name}"
                yield Upload(name, path.read_bytes, regulations if regulations.exists() else None)


_GENERATORS = {
    "right-table": lambda seed: published.right_table(seed).text(),
    "altered-value": lambda seed: published.with_altered_value(seed).text(),
    "swapped-places": lambda seed: published.with_swapped_places(seed).text(),
    "last-round-open": lambda seed: events.swiss(seed, 12, 5).reopen(3).trf(),
    "ranking": lambda seed: rankings.ranking_of(
        events.swiss(seed, 14, 5), ["DE", "BH/C1", "SB"], named=seed % 2
    ),
    "double-swiss": lambda seed: double_swiss(seed).crosstable() if seed % 2 else double_swiss(seed).trf(),
    "lichess": lambda seed: events.swiss(seed, 13, 5, extra=["032 Lichess"]).trf(),
    "local-list": lambda seed: events.swiss(
        seed, 13, 5, extra=["202 OTHER_TIEWISE_BHS,OTHER_TIEWISE_ARRANZ"]
    ).trf(),
    "team-swiss": lambda seed: team_events.team_swiss(seed).trf(),
}


def _generated():
    for name, make in _GENERATORS.items():
        for seed in _SEEDS:
            yield Upload(f"{name}/{seed}", lambda make=make, seed=seed: make(seed).encode())


UPLOADS = [*_files(), *_generated()]
every_upload = pytest.mark.parametrize("upload", UPLOADS, ids=[upload.name for upload in UPLOADS])
