"""gacrux, FIDE's reference checker, as the source of expected values."""

from fractions import Fraction

from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json


def gacrux(trf, codes, *, round_robin=False, after=-1):
    """Each participant's rank, and their values for the points and then for `codes`."""
    reader = trf2json()
    reader.parse_file(trf, 0)
    assert reader.get_status() == 0, reader.chessjson["status"]
    tournament = reader.get_tournament(1)
    options = {
        "tiebreak": ["PTS", *codes],
        "check": False,
        "pre_determined": round_robin,
        "swiss": not round_robin,
        "unrated": None,
    }
    rows = tiebreak(tournament, after, options).compute_tiebreaks(tournament, options)["competitors"]
    ranks = {row["cid"]: row["rank"] for row in rows}
    return ranks, {
        row["cid"]: [None if v is None else Fraction(v) for v in row["tiebreakScore"]] for row in rows
    }


def published_columns(event, codes):
    """The columns TB1, TB2… and the ranks that a correct table would publish."""
    ranks, values = gacrux(event.trf(), codes, round_robin=event.round_robin)
    columns = {
        f"TB{at}": {number: row[at] for number, row in values.items()} for at in range(1, len(codes) + 1)
    }
    return columns, ranks
