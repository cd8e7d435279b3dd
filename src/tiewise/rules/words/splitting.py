"""Cuts a regulation's sentence into the phrases that each name one thing."""

from __future__ import annotations

import re
from collections.abc import Callable

from tiewise.rules.codes import looks_like_code

# With a noun of its own, as in «выигранные партии», a participle starts another name.
_PARTICIPLE = r"(сыгранн|выигранн|одержанн|набран)\w*+(?! +(ч[её]рными +)?(парти|побед|очк))|набрав"
# A comma before a participle, a condition or a preposition continues the same name.
_CONTINUATION = re.compile(
    rf",(?=\s*(без |с уч[её]т|включая|исключая|не считая|{_PARTICIPLE}|котор|только |если вс|"
    r"при условии|without|excluding|including|not counting|only |if all|provided|who |which ))"
    r"|(?<=\bWON),(?=\s*выигранн)",  # the code, and then its name
    re.IGNORECASE,
)
# A full stop separates unless it follows an abbreviation, and a colon unless it is part of a code.
_BREAK = re.compile(
    r"[,;\n>→]|\bthen\b|\bзатем\b|\bдалее\b|(?<=\w{6})\.\s|:(?!\s?[MG][PMG]\b)", re.IGNORECASE
)
# The mark of an item in a list, such as `2.` or `б)`.
_NUMBERING = re.compile(
    r"(?:^|(?<=[\s,;:]))(?:[0-9]{1,2}[.)]|[a-zа-я]\)|[a-hа-е]\.(?=\s))(?=\s*[^\W\d])", re.IGNORECASE
)
_AND = re.compile(r"\s(?:and|и)\s", re.IGNORECASE)
# Inside brackets nothing separates, so these characters are put out of sight while splitting.
_HIDDEN = {ord(character): 0xE000 + at for at, character in enumerate(",;: \n")}
_SHOWN = {hidden: character for character, hidden in _HIDDEN.items()}


def phrases_in(text: str, names_a_tiebreak: Callable[[str], bool]) -> list[str]:
    """Split a text at its punctuation and numbering, and at "and" where each side names a tie-break."""
    text = re.sub(r"\([^()]{2,}\)", lambda bracket: bracket[0].translate(_HIDDEN), text)
    text = re.sub(r"\((\w)\)", r"\1)", text)  # `(a)` numbers an item, as `a)` does
    text = _NUMBERING.sub(";", _CONTINUATION.sub("", text))
    phrases = []
    for piece in _BREAK.split(text):
        sides = [side.translate(_SHOWN) for side in _AND.split(piece)]
        each_is_one = all(names_a_tiebreak(side) or looks_like_code(side) for side in sides)
        for phrase in sides if each_is_one else [piece.translate(_SHOWN)]:
            phrases.append(" ".join(phrase.split()).strip(" .«»\"'-–—•*"))
    return [phrase for phrase in phrases if phrase]
