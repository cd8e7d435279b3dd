"""Cuts a text into passages at its punctuation, line breaks and numbering. Each knows where it stands."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from tiewise.rules.codes import looks_like_code
from tiewise.rules.words.breaks import ENDING, Break, is_abbreviation, is_named, line_break, parts_a_name
from tiewise.rules.words.names import code_named
from tiewise.rules.words.vocabulary import (
    WORD,
    WORDS,
    compiled,
    ends_with,
    has,
    spelled,
    starts_with,
    struck_out,
)


class Marker(NamedTuple):
    """The mark of an item, such as `2.`, `б)` or a bullet. The marks of one list have one `style`."""

    style: str
    number: int | None = None

    def follows(self, other: Marker | None) -> bool:
        if other is None or other.style != self.style:
            return False
        return self.number is None or other.number is None or self.number > other.number


class Passage(NamedTuple):
    """The characters from `start` to `end`, with what stands before them."""

    start: int
    end: int
    after: Break
    marker: Marker | None


class _Separator(NamedTuple):
    """Characters that belong to no passage."""

    start: int
    end: int
    kind: Break
    marker: Marker | None = None


# How many characters around a sign are looked at to tell what it is.
_NEAR = 60
# A passage that is longer is no entry, and is not cut at its words.
LONGEST_ENTRY = 600
_BULLET = Marker("bullet")
_ALPHABETS = ("abcdefghijkl", "абвгдежзиклм")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii")
_BRACKET = re.compile(r"\((?:[^()]|\([^()]{0,80}\)){2,500}+\)|\[[^\[\]]{2,300}+\]")
_SIGN = re.compile(
    r"(?P<marker>(?<![^\s,;:])(?:"
    rf"(?:{WORDS.item_label} ?[#№]?(?P<column>\d)(?: ?[:.)=–—-]|(?= )))|"
    r"[#№] ?(?P<numero>\d)(?: ?[:.)–—-]|(?= ))|"
    r"(?P<section>(?:(?:\d{1,2}|(?-i:[A-Z]))\.){1,3})(?P<last>\d{1,2})(?:[.)]|(?=\s))|"
    r"\(?(?P<digits>\d{1,2})(?P<sign>\.?[)º°ª]\.?-?|\.-?|"
    r"(?:st|nd|rd|th)[:.)]|-[йе] [-–—]| ?[-–—:|](?=\s)|(?=[ \t]))|"
    r"\(?(?P<letter>[a-zа-я]|[iv]{2,3})(?P<close>\.?\)|\.(?=\s))"
    r")(?=\s{0,9}(?:[-–—] )?[«\"“]?[^\W\d]))|"
    r"(?P<bullet>(?<![^\n])o(?=\t|  )|[•·▪●◦■►✓\uf0b7\uf02d]|(?<![^\s:;,])[-–—−*]+(?!>))|"
    r"(?P<line>\n)|(?P<stop>[.!?]+[»”]?"
    r"(?=\s|$|(?-i:[А-ЯA-Z][а-яa-z])|(?<=[^\W\d]{3}\.)\d{1,2}\.))|(?P<semicolon>;)|"
    r"(?P<colon>:(?!\s?[MG][PMG]\b|//|\d))|(?P<comma>(?<!\d),|,(?!\d)|-?>|→)|"
    r"(?P<capital>(?-i:(?<=[a-zа-я)]) (?=[A-ZА-Я][a-zа-я ])))",
    re.IGNORECASE,
)
# A line of its own. A bare number is one only between empty lines.
_PAGE_NUMBER = re.compile(
    rf"^(?:[^\n]{{0,80}}  )?{WORDS.page} ?\d{{1,3}}(?: ?(?:/|\w{{2,3}}) ?\d{{1,3}})? ?(?=\r?$)|"
    r"(?:(?<=\n\n)|(?<=\n\r\n)) {0,80}(?:- )?\d{1,3}(?: -)? ?(?=(?:\r?\n){2})",
    re.IGNORECASE | re.MULTILINE,
)
_SYSTEM = f"{WORDS.swiss}|{WORDS.round_robin}"
_JOINING = f"{WORDS.conjunction}|{WORDS.alternative}|{WORDS.then}|{WORDS.otherwise}"


def passages_in(text: str) -> Iterator[Passage]:
    """The passages of a text that have words in them."""
    text = _PAGE_NUMBER.sub(lambda found: " " * len(found[0]), text)
    start, after, marker = 0, Break.FULL_STOP, None
    for separator in [*_separators(text), _Separator(len(text), len(text), Break.FULL_STOP)]:
        if WORD.search(text, start, separator.start):
            for begin, end in _between_words(text, start, separator.start):
                yield Passage(*_trimmed(text, begin, end), after, marker)
                after, marker = Break.WORD, None
        start, after, marker = separator.end, max(after, separator.kind), separator.marker or marker


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    piece = text[start:end]
    return start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())


def brackets_in(text: str) -> list[re.Match[str]]:
    """The brackets of a text, but for those that number an item."""
    return [found for found in _BRACKET.finditer(text) if not re.fullmatch(r"\([iv]+\)", found[0])]


def _separators(text: str) -> Iterator[_Separator]:
    """The signs that separate. Inside brackets none does, unless they hold a list."""
    opened = [found for found in brackets_in(text) if _holds_a_list(text, found)]
    signs = list(text.replace("\r", " ").replace("\u00a0", " "))
    for found in brackets_in(text):
        signs[found.start() + 1 : found.end() - 1] = "_" * (len(found[0]) - 2)
    for found in opened:
        signs[found.start() : found.end()] = f":{found[0][1:-1]},"
    visible = "".join(signs)
    last: dict[str, Marker] = {}
    for found in _SIGN.finditer(visible):
        before = visible[max(found.start() - _NEAR, 0) : found.start()]
        if not found["marker"]:
            separator = _separator_at_sign(found, before, visible[found.end() : found.end() + _NEAR], last)
        elif marker := _marker(found, before, last):
            separator = _Separator(*found.span(), Break.WORD, marker)
        else:
            separator = _separator_after_a_number(found)
        if separator and separator.marker:
            last[separator.marker.style] = last[""] = separator.marker
        elif separator and separator.kind is Break.FULL_STOP:
            last.pop("", None)
        if separator:
            yield separator


def _separator_after_a_number(found: re.Match[str]) -> _Separator | None:
    """The sign after a number that marks no item, as in `Cut 1: …`."""
    sign = (found["sign"] or "").strip()
    if sign == "." and found.string[found.end() : found.end() + _NEAR].lstrip()[:1].isupper():
        return _Separator(found.end() - 1, found.end(), Break.FULL_STOP)
    if sign in (":", "-", "–", "—"):
        return _Separator(found.end() - 1, found.end(), Break.COLON if sign == ":" else Break.DASH)
    return None


def _holds_a_list(text: str, bracket: re.Match[str]) -> bool:
    """Whether brackets follow a lead-in, as in "by tie-breaks (Buchholz, Berger)"."""
    before = spelled(text[max(bracket.start() - _NEAR, 0) : bracket.start()])
    is_announced = ends_with(
        rf"{WORDS.tie}(?: {WORDS.prose}| {WORDS.filler}){{0,3}}|{WORDS.leads_to}", before
    )
    opens_a_list = rf"(?:{WORDS.when} )?{WORDS.tie}(?! {WORDS.points})|1 \w+(?: \w+){{0,6}} 2 \w+"
    is_announced = is_announced or starts_with(opens_a_list, spelled(bracket[0]))
    last_words = " ".join(before.split()[-4:])
    return is_announced and code_named(last_words) in (None, "PTS") and bool(code_named(spelled(bracket[0])))


def _marker(found: re.Match[str], before: str, last: dict[str, Marker]) -> Marker | None:
    """The mark of an item, unless the number or the letter belongs to the words around it."""
    starts_a_line = not before.rpartition("\n")[2].strip()
    follows_a_sign = starts_a_line or before.rstrip()[-1] in ",;:."
    if found["column"]:
        return Marker("column", int(found["column"]))
    if found["numero"]:
        return Marker("numero", int(found["numero"])) if follows_a_sign else None
    if found["section"]:
        return Marker(found["section"], int(found["last"])) if follows_a_sign else None
    if found["letter"]:
        return _letter(found, starts_a_line or before.rstrip()[-1] in ":;", last)
    marker = Marker("digits", int(found["digits"]))
    is_next = last.get("digits") == Marker("digits", int(found["digits"]) - 1)
    if not found["sign"].strip(" -–—:|"):
        is_first = marker.number == 1 and (starts_a_line or before.rstrip().endswith(":"))
        after = spelled(found.string[found.end() : found.end() + _NEAR])
        is_a_count = not found["sign"] and starts_with(WORDS.points, after)
        return marker if follows_a_sign and (is_first or is_next) and not is_a_count else None
    if follows_a_sign or is_next or found["sign"] != ".":
        return marker
    has_a_second = re.search(r"\s2\.", found.string[found.end() : found.end() + 3 * _NEAR])
    is_a_count = ends_with(f"{WORDS.cut}|{WORDS.median}", spelled(before))
    return marker if marker.number == 1 and has_a_second and not is_a_count else None


def _letter(found: re.Match[str], follows_a_sign: bool, last: dict[str, Marker]) -> Marker | None:
    letter = found["letter"].lower()
    if letter in _ROMAN and last.get("letters") != Marker("letters", 8):
        is_next = last.get("roman") == Marker("roman", _ROMAN.index(letter))
        is_sure = follows_a_sign or is_next or ")" in found["close"]
        return Marker("roman", _ROMAN.index(letter) + 1) if is_sure else None
    number = max(alphabet.find(letter) for alphabet in _ALPHABETS) + 1
    previous = last.get("letters")
    if letter == "с" and previous == Marker("letters", 2):
        number = 3  # a Cyrillic letter for the Latin one
    is_next = previous == Marker("letters", number - 1)
    is_sure = (
        ")" in found["close"] or is_next or (number == 1 and (follows_a_sign or letter == found["letter"]))
    )
    return Marker("letters", number) if number and is_sure else None


def _separator_at_sign(
    found: re.Match[str], before: str, after: str, last: dict[str, Marker]
) -> _Separator | None:
    """What a sign of punctuation separates, if anything."""
    kind: Break | None
    if found["bullet"]:
        return _separator_at_dash(found, before, after, is_among_bullets=last.get("") == _BULLET)
    if found["line"]:
        kind = line_break(before, after, is_in_an_item="" in last)
    elif found["stop"]:
        kind = None if is_abbreviation(before, after) else Break.FULL_STOP
    elif found["capital"]:
        kind = Break.FULL_STOP if starts_with(WORDS.opens_a_sentence, spelled(after[:20])) else None
    elif found["comma"] and (word := _or_before_a_condition(before, after)):
        return _Separator(found.start() - len(word), found.end(), Break.COMMA)
    elif found["comma"]:
        counts_boards = re.search(r"\d(-?\w{1,2})?$", before) and re.match(r" ?\d(?![.)º°])", after)
        goes_on = starts_with(WORDS.after_a_comma, spelled(after.lstrip().partition("\n")[0]))
        kind = None if counts_boards or goes_on else Break.COMMA
    else:
        kind = Break.COLON if found["colon"] else Break.SEMICOLON
    return _Separator(*found.span(), kind) if kind else None


def _or_before_a_condition(before: str, after: str) -> str:
    """The "or" of "or, if still tied,", which means "then". Otherwise an empty string."""
    word = before.rpartition(" ")[2]
    is_a_condition = starts_with(f"{WORDS.still_tied}|{WORDS.tie}", spelled(after))
    return word if is_a_condition and compiled(WORDS.alternative).fullmatch(spelled(word)) else ""


def _separator_at_dash(
    found: re.Match[str], before: str, after: str, is_among_bullets: bool
) -> _Separator | None:
    """A dash is a bullet, or leads to an entry or a gloss, or stands inside a name."""
    line = before.rpartition("\n")[2].strip()
    is_a_dash = found[0][0] in "-–—−"
    is_next_bullet = is_among_bullets and (line[-1:] in ",." or after[:1].isalpha())
    if not is_a_dash or not line or line[-1] in ":;" or is_next_bullet:
        return _Separator(*found.span(), Break.WORD, _BULLET)
    if parts_a_name(spelled(before), spelled(after)) or re.match(r" ?\d", after):
        return None
    return _Separator(*found.span(), Break.DASH)


def _between_words(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Cut before "then", between codes, and at "and" or "or" where each side stands by itself."""
    piece = text[start:end]
    codes = list(re.finditer(r"\S+", piece))
    if _is_codes([code[0] for code in codes]):
        yield from ((start + code.start(), start + code.end()) for code in codes)
        return
    begin = 0
    if len(piece) <= LONGEST_ENTRY and ("/" in piece or has(_JOINING, spelled(piece))):
        for found in _joining_words(piece):
            left, right = piece[begin : found.start()], piece[found.end() :]
            if _separates(found[0], left, right) or _is_among_slashes(found, piece):
                yield start + begin, start + found.start()
                begin = (
                    found.start() if starts_with(WORDS.then, spelled(piece[found.start() :])) else found.end()
                )
    yield start + begin, end


def _is_codes(words: list[str]) -> bool:
    """Whether words are a run of codes: all of them look so, or some do among others in capitals."""
    if len(words) < 2 or not looks_like_code(words[0]):
        return False
    piece = " ".join(words)
    return all(map(looks_like_code, words)) or (
        piece.isupper() and words[0] != "DE" and not code_named(spelled(piece))
    )


def _joining_words(piece: str) -> Iterator[re.Match[str]]:
    """The words and slashes outside brackets at which a piece may be cut."""
    brackets = [range(*found.span()) for found in brackets_in(piece)]
    words = list(re.finditer(r"[^\W_]+|/", piece))
    for at, found in enumerate(words[1:], 1):
        # With the word before it, as "then" is none in «и так далее».
        previous = spelled(words[at - 1][0])
        context = f"{previous} {spelled(piece[found.start() : found.start() + 20])}"
        is_joining = found[0] == "/" or compiled(_JOINING).match(context, len(previous) + 1)
        if is_joining and not any(found.start() in bracket for bracket in brackets):
            yield found


def _is_among_slashes(found: re.Match[str], piece: str) -> bool:
    """Whether it is one of several slashes between names. A single one may mean "or"."""
    parts = piece.split(" / ")
    is_spaced = piece.startswith(" / ", found.start() - 1)
    return is_spaced and len(parts) > 2 and all(is_named(part.strip(), spelled(part)) for part in parts)


def _separates(word: str, left: str, right: str) -> bool:
    """Whether a joining word stands between two passages, and not inside one."""
    before, after = spelled(left), spelled(right)
    if not before or not after:
        return False
    if word == "/" or has(WORDS.alternative, spelled(word)):
        is_another = has(_SYSTEM, after) or bool(code_named(after))
        return has(_SYSTEM, before) and bool(code_named(before)) and is_another
    if starts_with(f"{WORDS.then}|{WORDS.otherwise}", spelled(f"{word} {right}")):
        return bool(struck_out(before, WORDS.links, WORDS.prose)) or is_named(left.strip(), before)
    following = compiled(WORDS.conjunction).split(after)[0].strip()
    is_another = has(f"{ENDING}|{WORDS.prizes}|{WORDS.shared}|{WORDS.then}|{WORDS.tie}", following)
    stands_alone = is_named(right.strip(), following) or is_another
    return stands_alone and (
        is_named(left.strip(), _after_the_tie(before)) or has(f"{ENDING}|{_SYSTEM}|{WORDS.shared}", before)
    )


def _after_the_tie(words: str) -> str:
    """The words after the last that speak of a tie, whose "points" are no entry."""
    if has(WORDS.encounter, words) or ends_with(WORDS.tiebreaks, words):
        return words
    return compiled(WORDS.tie).split(words)[-1].strip()
