"""Tells whether a line's end or a full stop parts two passages, and lists the signs that can."""

from __future__ import annotations

import re
from enum import IntEnum, auto

from tiewise.model.errors import TiewiseError
from tiewise.rules.codes import looks_like_code
from tiewise.rules.words.names import code_named
from tiewise.rules.words.phrase import parse_phrase
from tiewise.rules.words.vocabulary import WORDS, compiled, ends_with, has, spelled, starts_with, struck_out

ENDING = f"{WORDS.lots}|{WORDS.playoff}"
# A line so long is running text, and no item of a bare list.
_LONG_LINE = 35
_INNER_SIGN = r"[,;:]|\. "
# At the start of a line, where a number is otherwise an item's.
_COUNT_OF_A_CUT = r"[1-3](?: ?[,;(]|\.?$)"
# A name has up to so many words on one side of a line break.
_WORDS_OF_A_NAME = 6


class Break(IntEnum):
    """What stands before a passage. Where several do, the strongest counts."""

    WORD = auto()  # such as "and" or "then"
    COMMA = auto()
    LINE = auto()
    PARAGRAPH = auto()
    DASH = auto()
    SEMICOLON = auto()
    COLON = auto()
    FULL_STOP = auto()

    @property
    def starts_a_sentence(self) -> bool:
        return self in (Break.LINE, Break.PARAGRAPH, Break.FULL_STOP)


def line_break(before: str, after: str, is_in_an_item: bool) -> Break | None:
    """The end of a line separates, unless the line was only too long for its page."""
    line, following = before.rpartition("\n")[2].rstrip(), after.lstrip().partition("\n")[0].rstrip()
    if not line:
        is_unfinished = following[:1].islower() and ends_with(WORDS.links, spelled(before))
        return None if is_unfinished or before.rstrip().endswith(",") else Break.PARAGRAPH
    if line.endswith(",") or (line.endswith(".") and is_abbreviation(line[:-1], "\n")):
        return None
    if ends_with(f"{WORDS.cut}|{WORDS.median}", spelled(line)) and re.match(_COUNT_OF_A_CUT, following):
        return None
    if line[-1] in ".;:" or not re.match(r"[^\W\d]|[(«]", following):
        return Break.LINE
    return None if _is_wrapped(line, following, is_in_an_item) else Break.LINE


def _is_wrapped(line: str, following: str, is_in_an_item: bool) -> bool:
    """Whether the words at the end of a line go on in the next."""
    sides = re.split(_INNER_SIGN, line)[-1], re.split(_INNER_SIGN, following)[0]
    ended, begun = map(spelled, sides)
    is_an_item = is_a_written_code(line.split()[-1]) or compiled(WORDS.lots).fullmatch(ended)
    ends_with_a_link = ends_with(f"{WORDS.links}|{WORDS.alternative}", ended) and not is_an_item
    if ends_with_a_link or re.search(r"[^\W\d]-$", line) or following[0] == "(" or parts_a_name(ended, begun):
        return True
    ends_with_a_cut = ends_with(
        rf"(?:{WORDS.links}|{WORDS.then}|{WORDS.leads_to}) (?:{WORDS.cut}|{WORDS.median})", ended
    )
    if ends_with_a_cut and starts_with(WORDS.buchholz, begun):
        return True
    may_run_on = following[0].islower() or re.search(_INNER_SIGN, following) or is_in_an_item
    if may_run_on and (is_in_an_item or len(line.split()) > 2) and _is_one_name(*sides):
        return True
    are_two_names = all(is_named(side.strip(), spelled(side)) or has(ENDING, spelled(side)) for side in sides)
    if ends_with(WORDS.unfinished, ended) and not are_two_names:
        return True
    is_prose = bool(re.search(_INNER_SIGN, line) or re.search("[,;.:]", following)) or len(line) >= _LONG_LINE
    is_a_verb = is_prose and starts_with(WORDS.leads_to, begun)
    goes_on = is_a_verb or starts_with(f"{WORDS.after_a_line}|{WORDS.after_a_comma}", begun)
    if goes_on and f"{line}{following}".isupper():
        return True
    if not following.lstrip("«")[:1].islower():
        return is_prose and not struck_out(ended, WORDS.cut, WORDS.median, WORDS.filler) and bool(ended)
    return goes_on or ((is_prose or is_in_an_item) and not are_two_names and not line.endswith(")"))


def _is_one_name(ended: str, begun: str) -> bool:
    """Whether the last words of a line and the first of the next are read together as one entry."""
    before = ended.split()[-_WORDS_OF_A_NAME:]
    after = re.split(r"[(.]", begun)[0].split()[:_WORDS_OF_A_NAME]
    # The fewest words on each side that name something.
    tails = (" ".join(before[at:]) for at in reversed(range(len(before))))
    heads = (" ".join(after[:at]) for at in range(1, len(after) + 1))
    tail = next((each for each in tails if code_named(spelled(each))), None)
    head = next((each for each in heads if code_named(spelled(each))), None)
    if tail is None or head is None:
        return False
    if has(WORDS.wins, spelled(ended)) and has(WORDS.wins, spelled(head)):
        return False
    try:
        parse_phrase(f"{tail} {head}")
        # "Buchholz" and "Median Buchholz" are two, though their nearest words would make one.
        return not (has(WORDS.buchholz, spelled(tail)) and has(WORDS.buchholz, spelled(" ".join(after))))
    except TiewiseError:
        return False


def parts_a_name(before: str, after: str) -> bool:
    """Whether the two halves of Sonneborn-Berger stand on either side."""
    both = f"{before.rpartition(' ')[2]} {after.partition(' ')[0]}"
    return compiled(WORDS.berger).fullmatch(both) is not None


def is_abbreviation(before: str, after: str) -> bool:
    """Whether a full stop between these is that of a short word, and ends no sentence."""
    if not before[-1:].isalpha():
        return False
    if after.lstrip(" ").startswith("\n"):
        return ends_with(WORDS.abbreviations, spelled(before[-9:])) and ends_with(
            WORDS.unfinished, spelled(before[-9:])
        )
    is_a_letter = re.search(r"(?<![\w-])[^\W\d]$", before) and not after.lstrip()[:2].istitle()
    return bool(is_a_letter) or ends_with(WORDS.abbreviations, spelled(before[-9:]))


def is_named(written: str, words: str) -> bool:
    """Whether a text, given as written and as spelled, has the name or the code of a tie-break."""
    ends = written.split()[:1] + written.split()[-1:]
    return bool(code_named(words)) or looks_like_code(written) or any(map(is_a_written_code, ends))


def is_a_written_code(word: str) -> bool:
    """Whether a word among others is a code, which it shows by its capitals."""
    return word[:2].isupper() and looks_like_code(word)
