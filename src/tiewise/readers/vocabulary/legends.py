"""What the lines under a Chess-Results table say of its tie-break columns, and which are national ones."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tiewise.model.editions import Edition
from tiewise.model.results import Scoring
from tiewise.model.source import Legend


class _Wording(NamedTuple):
    """A pattern of a legend's line, and the codes that it may stand for. A group in it is the code itself."""

    pattern: str
    codes: tuple[str, ...] = ()
    # Whether the wording hides the options.
    vague: bool = False


_SCALE = re.compile(r"\(([1-9])\b[^0-9()]*([0-9])\b[^0-9()]*([0-9])\b[^0-9()]*\)")
# In order of trial.
_WORDINGS = (
    _Wording(r"^points|^game ?points|^(?:spiele?|brett)punkte", ("GPTS",)),
    _Wording(r"^match ?p(?:oints|unkte)|^mannschaftspunkte", ("MPTS",)),
    _Wording(
        r"\((APRO|APPO|TPR|PTP|ARO|AOB|WIN|WON|BWG|BPG|REP|STD|PS|KS|EDE|DE|BC|TBR|BBE|SSSC|E[MG][MG]SB)\)"
    ),
    _Wording(r"buchholz tie-break variable", ("BH",)),
    _Wording(r"sonneborn berger tie-break variable", ("SB",)),
    _Wording(r"direct encounter|same point group|gegeneinander", ("DE",), vague=True),
    _Wording(r"sum of buchholz", vague=True),
    _Wording(r"buchholz", ("BH",), vague=True),
    _Wording(r"sonneborn", ("SB",), vague=True),
    _Wording(r"victories", ("WIN", "WON", "BWG", "BPG"), vague=True),
    _Wording(r"rating average", ("ARO",), vague=True),
    _Wording(r"most black", ("BPG",), vague=True),
    _Wording(r"koya", ("KS",), vague=True),
    _Wording(r"progressive|fide tie-break", ("PS",), vague=True),
)
# The legend's "(2023)" is the rule set that FIDE kept until February 2026.
_EDITIONS = {"2023": Edition.AUGUST_2024, "2024": Edition.AUGUST_2024, "2026": Edition.MARCH_2026}

# By pattern, in order of trial, the codes that a Nordic, French or Dutch tie-break is like.
_NATIONAL = {
    r"(monrad|kval|korr)\w*\.? ?-? ?[12]": "BH/C1 BH/C2",
    r"(mid(del)?|mellem)[ .-]*korr\w*\.?": "BH/M1",
    r"monrad.*|korr(\.|ektion)?|wp|weerstand\w*": "BH",
    r"kval(\.|itet\w*)?": "BH SB",
    r"tr\.|(buchholz )?tronqué": "BH/C1",
    r"seire|sejre|vinster": "WON WIN",
    # Results between those who are level, which count as they are printed.
    r"in[nd]b(\.|yrdes)?|inb(\.|ördes)": "",
}
# These are FIDE's in most tables, and national only in one that has other national headings.
_NATIONAL_BESIDE_OTHERS = {r"berger|sb\.": "SB", r"me\.": "BH/M1"}
_NORDIC_POINTS = ("poeng", "poäng")


def legend_of(text: str) -> Legend:
    """The tie-break that one line describes, with its modifiers and its edition where the line has them."""
    if national := national_legend(text):
        return national
    for pattern, codes, vague in _WORDINGS:
        if match := re.search(pattern, text, re.IGNORECASE):
            names = (match[1].upper(),) if match.groups() else codes
            year = re.search(r"\((202[346])\)", text)
            coded = tuple(name + _modifiers(name, text) for name in names)
            return Legend(text, coded, _EDITIONS[year[1]] if year else None, vague)
    return Legend(text, vague=True)


def national_legend(text: str, headings: Sequence[str] = ()) -> Legend | None:
    """The national tie-break that a heading or a legend's line names. `headings` are all of its table's."""
    if legend := _national(text, _NATIONAL):
        return legend
    legend = _national(text, _NATIONAL_BESIDE_OTHERS)
    if legend and any(other.lower() in _NORDIC_POINTS or _national(other, _NATIONAL) for other in headings):
        return legend
    return None


def _national(text: str, codes_by_pattern: Mapping[str, str]) -> Legend | None:
    for pattern, codes in codes_by_pattern.items():
        if re.fullmatch(pattern, text.lower()):
            return Legend(text, tuple(codes.split()), vague=True, national=True)
    return None


def match_scale(legend: Legend) -> Scoring | None:
    """The scale in a line such as `Matchpoints (3 for wins, 1 for Draws, 0 for Losses)`."""
    match = _SCALE.search(legend.text)
    if match is None:
        return None
    win, draw, loss = map(int, match.groups())
    return Scoring(win, draw, loss, pairing_bye=draw) if win > draw >= loss else None


def _modifiers(name: str, text: str) -> str:
    """The modifiers that the line gives the tie-break, such as `/C1`."""
    options = ""
    if cut := re.search(r"\b(C)ut ?([1-9])|\b(M)edian ?([1-9])", text, re.IGNORECASE):
        options += f"/{(cut[1] or cut[3]).upper()}{cut[2] or cut[4]}"
    if name in ("DE", "BH", "SB") and "forfeited games count" in text.lower():
        options += "/P"
    if name in ("ARO", "TPR", "PTP", "APRO", "APPO") and (
        rating := re.search(r"\(([1-9][0-9]{2,3})[,)]", text)
    ):
        options += f"/U{rating[1]}"
    return options
