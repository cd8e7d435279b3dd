"""Rankings without games, as the stages of a series or the sections of an event."""

import tiewise
from tests.support.files import EXAMPLES, read, regulations

FESTIVAL, FESTIVAL_RULES = EXAMPLES / "festival.csv", EXAMPLES / "festival.toml"
SEASON, SEASON_RULES = EXAMPLES / "season.csv", EXAMPLES / "season.toml"


def ranking_text(rows, headings="Name;Pts", title=""):
    """`rows` are in order of place, each with its cells under the headings."""
    return "\n".join([title, f"Place;{headings}", *(f"{at};{row}" for at, row in enumerate(rows, 1)), ""])


def ranking(rows, headings="Name;Pts", title=""):
    return read(ranking_text(rows.split(", ") if isinstance(rows, str) else rows, headings, title))


def series(stages, rules, **options):
    stages = [ranking(each) if isinstance(each, str) else each for each in stages]
    return tiewise.series(stages, regulations=regulations(rules), **options)


def totals(result):
    return {row.name: row.points for row in result}
