"""Which words, together, name each tie-break."""

from __future__ import annotations

from typing import NamedTuple

from tiewise.rules.words.vocabulary import WORDS, compiled, has, struck_out

SUM_OF_BUCHHOLZ = "BHS"
SCORES = ("PTS", "MPTS", "GPTS")
_ONLY_PLAYED = rf"{WORDS.without} (?:{WORDS.forfeits}|{WORDS.byes}|{WORDS.unplayed})"
_AT_THE_BOARD = f"{WORDS.of_colour}|{WORDS.over_the_board}|{_ONLY_PLAYED}"
_OF_BERGER = rf"{WORDS.sum_of_scores}|{WORDS.of_berger}(?: {WORDS.opponents})?|{WORDS.points}"
_UNMISTAKABLE = f"{WORDS.buchholz}|{WORDS.sum_of_buchholz}|{WORDS.berger}|{WORDS.koya}|{WORDS.unmistakable}"


class NamePattern(NamedTuple):
    """The words by which a phrase names the tie-break with this `code`.

    Each of the `words` must occur. `paraphrase` may occur too: it only says again what the name means.
    """

    code: str
    words: tuple[str, ...]
    paraphrase: str = ""


# The first that fits names the phrase.
_NAME_PATTERNS = (
    NamePattern("AOB", (WORDS.average, WORDS.buchholz), WORDS.opponents),
    NamePattern(SUM_OF_BUCHHOLZ, (WORDS.sum_of_buchholz,), WORDS.opponents),
    NamePattern("FB", (WORDS.fore, WORDS.buchholz)),
    NamePattern("BH", (WORDS.buchholz,), f"{WORDS.sum_of_scores}|{WORDS.uncut}|{WORDS.points}|{WORDS.fide}"),
    NamePattern("SB", (WORDS.berger,), f"{WORDS.berger}|{_OF_BERGER}"),
    NamePattern("EDE", (WORDS.extended, WORDS.encounter), WORDS.of_encounter),
    NamePattern("DE", (WORDS.encounter,), f"{WORDS.of_encounter}|{WORDS.encounter}"),
    NamePattern("KS", (WORDS.koya,), f"{WORDS.of_koya}|{WORDS.opponents}"),
    NamePattern("PS", (WORDS.progressive,), f"{WORDS.of_progressive}|{WORDS.progressive}"),
    NamePattern("APPO", (WORDS.average, WORDS.perfect, WORDS.performance), WORDS.opponents),
    NamePattern("APRO", (WORDS.average, WORDS.performance), f"{WORDS.opponents}|{WORDS.rating}"),
    NamePattern("PTP", (WORDS.perfect, WORDS.performance), WORDS.rating),
    NamePattern("TPR", (WORDS.performance,), WORDS.rating),
    NamePattern("ARO", (WORDS.rating, WORDS.average), f"{WORDS.opponents}|{WORDS.rating}|{_ONLY_PLAYED}"),
    NamePattern("ARO", (WORDS.rating, WORDS.opponents), _ONLY_PLAYED),
    NamePattern("RTNG", (WORDS.rating,), f"{WORDS.own}|{WORDS.rating}"),
    NamePattern("BWG", (WORDS.wins, WORDS.black), _AT_THE_BOARD),
    NamePattern("BPG", (WORDS.black,), f"{WORDS.unplayed_as_white}|{_AT_THE_BOARD}"),
    NamePattern("WON", (WORDS.games_won,), f"{WORDS.over_the_board}|{_ONLY_PLAYED}"),
    NamePattern("WON", (WORDS.wins, WORDS.over_the_board), WORDS.of_colour),
    NamePattern("WIN", (WORDS.wins,), WORDS.of_wins),
    NamePattern("REP", (WORDS.rounds_elected,), WORDS.of_rounds_elected),
    NamePattern("STD", (WORDS.standard_points,)),
    NamePattern("TPN", (WORDS.pairing_number,), WORDS.less),
    NamePattern("BERLIN", (WORDS.berlin,)),
    NamePattern("ARRANZ", (WORDS.arranz,)),
    NamePattern("BC", (WORDS.board_count,), WORDS.less),
    NamePattern("TBR", (WORDS.top_board,), WORDS.of_boards),
    NamePattern("BBE", (WORDS.bottom_board,), WORDS.of_bottom_board),
    NamePattern("MPTS", (WORDS.match_points,), WORDS.of_points),
    NamePattern("GPTS", (WORDS.game_points,), WORDS.of_points),
    NamePattern("MPvGP", (WORDS.secondary_score,)),
    NamePattern("BH", (WORDS.median,)),
    NamePattern("BH", (WORDS.total, WORDS.opponents), f"{WORDS.points}|{WORDS.of_points}"),
    NamePattern("PTS", (WORDS.points,), WORDS.of_points),
)
_US_NAMES = {
    "MMED": WORDS.modified_median,
    "SOLK": WORDS.solkoff,
    "CUM": WORDS.us_cumulative,
    "OCUM": WORDS.opponents_cumulative,
    "MED": WORDS.us_median,
    "KASH": WORDS.kashdan,
    "H2H": WORDS.us_encounter,
}


def name_in(words: str) -> NamePattern | None:
    """The first FIDE name that the words fit, if any."""
    fitting = (name for name in _NAME_PATTERNS if all(has(pattern, words) for pattern in name.words))
    return next(fitting, None)


def us_name(words: str) -> str | None:
    """The code of the US tie-break whose whole name these words are."""
    bare = struck_out(words, WORDS.around_a_name)
    return next((code for code, pattern in _US_NAMES.items() if compiled(pattern).fullmatch(bare)), None)


def code_named(words: str) -> str | None:
    """The tie-break that some of these words name, whatever the others are."""
    words = struck_out(words, WORDS.not_a_name)
    if in_us := next((code for code, pattern in _US_NAMES.items() if has(pattern, words)), None):
        return in_us
    name = name_in(words)
    return name.code if name else None


def is_unmistakable(words: str) -> bool:
    """Whether the words have a name that is a tie-break's in any sentence, as "Buchholz" is."""
    return has(_UNMISTAKABLE, words) and has(_UNMISTAKABLE, struck_out(words, WORDS.not_a_name))
