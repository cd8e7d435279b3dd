"""Finds a participant by number or by part of a name, in any letter case and either alphabet."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from tiewise.model.errors import TiewiseError
from tiewise.model.participant import Participant
from tiewise.model.source import Source
from tiewise.model.tournament import Tournament
from tiewise.wording import Message

# Spellings that transliterations of one Russian sound differ in.
_SAME_SOUND = (
    ("shch|sch", "sh"),
    ("kh", "h"),
    ("x", "ks"),
    ("w", "v"),
    ("ph", "f"),
    ("tz|ts", "c"),
    ("[yj]", "i"),
    ("i[eo]|oe", "e"),
    ("ue", "u"),
    (r"er\b", "r"),
    (r"([a-z])\1+", r"\1"),
)
_SIMILAR = 75
_WORD = re.compile(r"[^\W_]+")


def find_player(tournament: Tournament, query: int | str) -> Participant:
    """The one participant whom a number or a name means. None, or several, is refused with suggestions."""
    found = find_among_all(tournament, query)
    if found.number not in tournament.by_number:
        raise TiewiseError(Message("error.player_annulled", name=found))
    return tournament.by_number[found.number]


def number_and_name(participant: Participant) -> str:
    """A participant as regulations can name them so that it means nobody else in another event."""
    # These signs part players from each other in a list, an order or a game.
    return " ".join([f"#{participant.number}", *re.sub("[-–—,;=@#]", " ", participant.name).split()])


def find_among_all(tournament: Tournament, query: int | str) -> Participant:
    """As `find_player`, but one whose games are annulled is found too."""
    if annulled := tournament.source.annulled:
        listed = replace(
            tournament,
            participants=[each._replace(rounds=()) for each in (*tournament.participants, *annulled)],
            source=Source(),
        )
        return _find(listed, query)
    return _find(tournament, query)


def _find(tournament: Tournament, query: int | str) -> Participant:
    if not isinstance(query, str):
        return tournament.participant(query)
    text = query.strip()[:200]
    if numbered := re.fullmatch(r"[#№]?\s*([0-9]{1,9})", text):
        return tournament.participant(int(numbered[1]))
    if both := re.fullmatch(r"#([0-9]{1,9})\s+(.+)", text):
        return _by_number_and_name(tournament, int(both[1]), both[2])
    found = matching(tournament, text)
    if len(found) == 1:
        return found[0]
    if found:
        raise TiewiseError(Message("error.player_ambiguous", query=text), map(_candidate, found))
    alike = similar(tournament, text)
    key = "error.player_similar" if alike else "error.player_missing"
    raise TiewiseError(Message(key, query=text), map(_candidate, alike))


def _by_number_and_name(tournament: Tournament, number: int, name: str) -> Participant:
    """The participant whom both mean. If they disagree, one of them is wrong or of another event."""
    own = tournament.by_number.get(number)
    if own and any(_are_parts_of_words(words_of(name), words_of(own.name)) for words_of in (_words, _sounds)):
        return own
    for each in tournament.participants:
        if each.name.startswith("#") and _words(f"{number} {name}") == _words(each.name):
            return each  # such as the team "#1 School"
    raise TiewiseError(
        Message("error.player_disagrees", number=number, name=tournament.participant(number), written=name)
    )


def matching(tournament: Tournament, text: str) -> list[Participant]:
    """Those found by the best kind of match that finds anyone: the whole name, words, or parts of words."""
    for matches in (_is_whole_name, _are_whole_words, _are_parts_of_words):
        for words_of in (_words, _sounds):
            wanted = words_of(text)
            found = [
                each for each in tournament.participants if wanted and matches(wanted, words_of(each.name))
            ]
            if found:
                return found
    return []


def candidates(tournament: Tournament, text: str) -> list[Participant]:
    """Everybody who may be meant, for a user who can be asked: `saad` may be Saad or Saadeddine."""
    best, wanted = matching(tournament, text), _words(text)
    if not wanted or any(_is_whole_name(wanted, _words(each.name)) for each in best):
        return best
    return [
        each
        for each in tournament.participants
        if each in best or _are_parts_of_words(wanted, _words(each.name))
    ]


def _is_whole_name(wanted: list[str], words: list[str]) -> bool:
    return sorted(wanted) == sorted(words)


def _are_whole_words(wanted: list[str], words: list[str]) -> bool:
    return set(wanted) <= set(words)


def _are_parts_of_words(wanted: list[str], words: list[str]) -> bool:
    return all(any(part in word for word in words) for part in wanted)


def _words(name: str) -> list[str]:
    return _WORD.findall(name.casefold())


def _sounds(name: str) -> list[str]:
    return sounds_of_each([name])[0]


def sounds_of_each(names: Sequence[str]) -> list[list[str]]:
    """Each name's words, in a spelling that is the same for their usual transliterations.

    The names are respelt as one text, which is much quicker.
    """
    latin = "\n".join(" ".join(name.split()) for name in names)
    if not latin.isascii():
        from anyascii import anyascii

        latin = anyascii(latin)
    latin = latin.lower().replace("'", "")
    for pattern, replacement in _SAME_SOUND:
        latin = re.sub(pattern, replacement, latin)
    return [_words(line) for line in latin.split("\n")] if names else []


def similar(tournament: Tournament, text: str) -> list[Participant]:
    """Near misses, which are offered and never picked: the wrong player's explanation would look right."""
    from rapidfuzz import fuzz, process

    names = [" ".join(_sounds(participant.name)) for participant in tournament.participants]
    best = process.extract(" ".join(_sounds(text)), names, scorer=fuzz.partial_ratio, score_cutoff=_SIMILAR)
    return [tournament.participants[position] for _, _, position in best]


def _candidate(participant: Participant) -> Message:
    return Message("player.numbered", number=participant.number, name=participant.name)
