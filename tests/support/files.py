"""Where the tests find files, and short ways to read and rank them."""

from fractions import Fraction
from pathlib import Path

import pytest

import tiewise

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
RIVERSIDE = EXAMPLES / "riverside.trf"
LAST_ROUND = EXAMPLES / "riverside-last-round.trf"
SPRING_CUP, SPRING_RULES = EXAMPLES / "spring-cup.csv", EXAMPLES / "spring-cup.toml"
SAMPLES = ROOT / "src/tiewise/render/samples"
LEAGUE = SAMPLES / "league.trf"
REAL = ROOT.parent / "shared" / "real"


def real(pattern):
    """A real tournament. These belong to other people and are not part of the project."""
    if not REAL.is_dir():
        pytest.skip("the folder of real tournaments is absent")
    (path,) = REAL.glob(pattern)
    return path


def read(text, *companions):
    text = text if isinstance(text, str) else text.trf()
    return tiewise.read(text.encode(), companions=[page.encode() for page in companions], encoding="utf-8")


def rank(text, tiebreaks=None, **options):
    return tiewise.rank(read(text), tiebreaks=tiebreaks, **options)


def regulations(text):
    return tiewise.read_regulations(f"{text}\n# end".encode())


def column(standings, key):
    """One value, or `place` or `points`, for everybody in order of number."""
    rows = sorted(standings, key=lambda row: row.number)
    return [getattr(row, key) if key in ("place", "points") else row.values[key] for row in rows]


def numbers(text):
    return [None if word == "none" else Fraction(word) for word in text.split()]


def keys(result):
    return [notice.key for notice in result.notices]


def games(tournament):
    return {player.number: [result[:3] for result in player.rounds] for player in tournament.participants}


def refused(action, *arguments, **options):
    with pytest.raises(tiewise.TiewiseError) as caught:
        action(*arguments, **options)
    assert caught.value.text("ru") != caught.value.text("en")
    return caught.value


def words(result, lang="en"):
    """A result as the command prints it in full, without its line breaks."""
    return " ".join(tiewise.to_text(result, lang, full=True).split())
