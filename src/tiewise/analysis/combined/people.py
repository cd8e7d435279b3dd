"""Finds who is who across the stages of a series. Nothing is guessed.

1. An id joins for certain: FIDE's, or a national one. A column of each event's own numbers is no id.
2. The organiser's `[[person]]` joins the names that it lists.
3. The same name joins, in any letter case, order or alphabet, if nothing is against it: another id, year of
   birth or sex, or a namesake who could as well be meant. Two in one stage are always two people.

Names that are only near, and namesakes who could not be told apart, are listed for the organiser.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from tiewise.analysis.combined.spellings import near_pairs
from tiewise.analysis.players import sounds_of_each
from tiewise.model.awards import Person
from tiewise.model.errors import refusal
from tiewise.model.key_errors import KeyErrors
from tiewise.model.participant import Participant
from tiewise.readers.text import name_key
from tiewise.readers.vocabulary.headings import Role, is_an_id, role_of

# A shorter number is a row's, and no person's.
_ID = re.compile(r"[A-Za-z]{0,3}[0-9]{4,}[A-Za-z]?")
# How `[[person]]` names one of two namesakes: the stage, and the start number there.
_STAGE_AND_NUMBER = re.compile(r"([0-9]{1,3}) ?: ?([0-9]{1,4})")
# Vega's mark after the name of one who has withdrawn.
_WITHDRAWN = re.compile(r" ?\(W\)$")
_WORD = re.compile(r"[^\W_]+")
_CYRILLIC = re.compile("[а-я]")
# More people of one name than this are not compared.
_MOST_NAMESAKES = 200


class StageEntry(NamedTuple):
    """One participant of one stage. `stage` counts from 0."""

    stage: int
    number: int


class Player:
    """One person, with their participant in each stage that they played, and what the sources say of them."""

    def __init__(self, stage: int, participant: Participant) -> None:
        self.stages = {stage: participant}
        # What would tell them from a namesake.
        self.facts: dict[str, Hashable] = {**_ids_of(participant)}
        if participant.born:
            self.facts["born"] = participant.born
        if participant.sex:
            self.facts["sex"] = participant.sex
        self.stated: Person | None = None
        self.has_a_namesake = False

    @property
    def latest(self) -> Participant:
        return self.stages[max(self.stages)]

    @property
    def name(self) -> str:
        """The commonest spelling, and of equally common ones the fullest."""
        names = [each.name for each in self.stages.values()]
        return max(sorted(set(names)), key=lambda name: (names.count(name), len(name)))

    @property
    def first_entry(self) -> StageEntry:
        return StageEntry(min(self.stages), self.stages[min(self.stages)].number)

    @property
    def reference(self) -> str:
        """What `[[person]]` takes for them and for nobody else."""
        stage, number = self.first_entry
        return f"{stage + 1}:{number}" if self.has_a_namesake else self.name

    def could_be(self, other: Player) -> bool:
        agree = all(self.facts.get(kind, fact) == fact for kind, fact in other.facts.items())
        return agree and self.stages.keys().isdisjoint(other.stages)


class Players(NamedTuple):
    """Everybody of a series, and what the organiser should look at."""

    everybody: list[Player]
    # Each two may be one person.
    similar: list[tuple[Player, Player]]
    # The organiser's names that no stage has.
    unknown: list[str]
    # Names with no word in common that an id has joined.
    unlike: list[str]


def _ids_of(participant: Participant) -> dict[str, str]:
    """The FIDE id and the national id, as far as the source gives them."""
    return {
        kind: cell.lstrip("0")
        for heading, cell in participant.columns.items()
        if (kind := _kind_of_id(heading)) and _ID.fullmatch(cell) and cell.strip("0")
    }


@lru_cache(maxsize=256)
def _kind_of_id(heading: str) -> str | None:
    if not is_an_id(heading) or role_of(heading) in (Role.RATING, Role.FEDERATION):
        return None
    return "fide" if re.search("fide|фиде", heading.casefold()) else "national"


def players_of(stages: Sequence[Sequence[Participant]], people: Sequence[Person]) -> Players:
    """Join the participants of the stages into people."""
    joining = _Joining(stages)
    unlike = joining.by_ids()
    unknown = joining.as_stated(people)
    joining.by_names()
    everybody = list(dict.fromkeys(joining.player_of.values()))
    joining.mark_namesakes()
    return Players(everybody, _similar(everybody), unknown, unlike)


def stage_named_by(name: str) -> int | None:
    """The stage, from 1, in a name such as `2:14`, by which `[[person]]` tells namesakes apart."""
    numbered = _STAGE_AND_NUMBER.fullmatch(name)
    return int(numbered[1]) if numbered else None


class _Joining:
    """Everybody starts as a player of their own, and each step makes some of them one."""

    def __init__(self, stages: Sequence[Sequence[Participant]]) -> None:
        self.player_of: dict[StageEntry, Player] = {}
        self.named: dict[tuple[str, ...], list[StageEntry]] = defaultdict(list)
        for stage, participants in enumerate(stages):
            for participant in participants:
                entry = StageEntry(stage, participant.number)
                self.player_of[entry] = Player(stage, participant)
                self.named[_key_of(participant.name)].append(entry)
        self.named.pop((), None)

    def by_ids(self) -> list[str]:
        """Join those who have an id in common. Gives the unlike names among them."""
        unlike = []
        for kind in ("fide", "national"):
            groups = self._with_one_id(kind)
            names = [sorted({each.latest.name for each in group}) for group in groups]
            are_unlike = list(map(_have_no_word_in_common, names))
            if kind != "fide" and 2 * sum(are_unlike) > len(groups):
                # Each event has numbered its own players.
                for player in self.player_of.values():
                    player.facts.pop(kind, None)
                continue
            for group, own, is_unlike in zip(groups, names, are_unlike, strict=True):
                if len({each.facts["fide"] for each in group if "fide" in each.facts}) < 2:
                    self._join(group)
                    unlike += [" = ".join(own)] if is_unlike else []
        return unlike

    def mark_namesakes(self) -> None:
        for entries in self.named.values():
            if len(players := self._players_at(entries)) > 1:
                for player in players:
                    player.has_a_namesake = True

    def as_stated(self, people: Sequence[Person]) -> list[str]:
        """Join whom the organiser says are one. Gives the names that no stage has."""
        errors, unknown = KeyErrors(), []
        for at, person in enumerate(people):
            found = {name: self._entries_named(name) for name in person.names}
            unknown += [name for name, entries in found.items() if not entries]
            players = self._players_at(entry for entries in found.values() for entry in entries)
            with errors.of("person", at, "names"):
                if not _have_no_stage_in_common(players):
                    raise refusal("error.person_in_one_stage", names=list(person.names))
                if any(each.stated for each in players):
                    raise refusal("error.person_twice", names=list(person.names))
                if players:
                    self._join(players).stated = person
        errors.refuse_if_any()
        return unknown

    def by_names(self) -> None:
        for entries in (*self.named.values(), *self._across_alphabets()):
            namesakes = self._players_at(entries)
            if 1 < len(namesakes) <= _MOST_NAMESAKES:
                for group in _beyond_doubt(namesakes):
                    self._join(group)

    def _with_one_id(self, kind: str) -> list[list[Player]]:
        with_id: dict[Hashable, list[Player]] = defaultdict(list)
        for player in dict.fromkeys(self.player_of.values()):
            if kind in player.facts:
                with_id[player.facts[kind]].append(player)
        # An id that two in one stage have is a filler or a slip.
        return [group for group in with_id.values() if group[1:] and _have_no_stage_in_common(group)]

    def _across_alphabets(self) -> Iterator[list[StageEntry]]:
        """The entries of each name in Cyrillic with those of its Latin spellings."""
        keys = list(self.named)
        is_cyrillic = {key: bool(_CYRILLIC.search("".join(key))) for key in keys}
        if len(set(is_cyrillic.values())) == 1:
            return
        by_sound: dict[tuple[str, ...], list[tuple[str, ...]]] = defaultdict(list)
        for key, sounds in zip(keys, sounds_of_each([" ".join(key) for key in keys]), strict=True):
            by_sound[tuple(sorted(sounds))].append(key)
        for _, alike in sorted(by_sound.items()):
            if len(alike) > 1 and sum(is_cyrillic[key] for key in alike) == 1:
                yield [entry for key in alike for entry in self.named[key]]

    def _entries_named(self, name: str) -> list[StageEntry]:
        if numbered := _STAGE_AND_NUMBER.fullmatch(name):
            entry = StageEntry(int(numbered[1]) - 1, int(numbered[2]))
            return [entry] if entry in self.player_of else []
        return self.named.get(_key_of(name), [])

    def _players_at(self, entries: Iterable[StageEntry]) -> list[Player]:
        return list(dict.fromkeys(self.player_of[entry] for entry in entries))

    def _join(self, players: Sequence[Player]) -> Player:
        first, *others = players
        for other in others:
            first.stages |= other.stages
            first.facts = other.facts | first.facts
            first.stated = first.stated or other.stated
            for stage, participant in other.stages.items():
                self.player_of[StageEntry(stage, participant.number)] = first
        return first


def _have_no_stage_in_common(players: Sequence[Player]) -> bool:
    stages = [stage for each in players for stage in each.stages]
    return len(set(stages)) == len(stages)


def _have_no_word_in_common(names: Sequence[str]) -> bool:
    if len(set(map(_key_of, names))) == 1:
        return False
    return not set.intersection(*({word for word in words if word[1:]} for words in sounds_of_each(names)))


def _beyond_doubt(namesakes: Sequence[Player]) -> list[list[Player]]:
    """The groups in which each could be every other, and nobody else."""
    facts: dict[str, Hashable] = {}
    all_agree = all(
        facts.setdefault(kind, fact) == fact for each in namesakes for kind, fact in each.facts.items()
    )
    if all_agree and _have_no_stage_in_common(namesakes) and sum(bool(each.stated) for each in namesakes) < 2:
        return [list(namesakes)]
    could_be = {each: {each} for each in namesakes}
    for one, other in combinations(namesakes, 2):
        if one.could_be(other) and not (one.stated and other.stated):
            could_be[one].add(other)
            could_be[other].add(one)
    groups = {
        frozenset(group) for group in could_be.values() if all(could_be[each] == group for each in group)
    }
    return [[each for each in namesakes if each in group] for group in groups]


@lru_cache(maxsize=16_384)
def _key_of(name: str) -> tuple[str, ...]:
    """What the spellings of one name have in common, whatever their case, order and accents."""
    words = name_key(_WITHDRAWN.sub("", name))
    if not (words.isascii() or _CYRILLIC.search(words)):
        from anyascii import anyascii

        words = anyascii(words).lower()
    return tuple(sorted(_WORD.findall(words)))


def _similar(everybody: Sequence[Player]) -> list[tuple[Player, Player]]:
    spellings = [
        (player, name) for player in everybody for name in {each.name for each in player.stages.values()}
    ]
    near = near_pairs(sounds_of_each([name for _, name in spellings]))
    pairs = dict.fromkeys((spellings[one][0], spellings[other][0]) for one, other in sorted(near))
    return [pair for pair in pairs if _is_worth_asking(*pair)]


def _is_worth_asking(one: Player, other: Player) -> bool:
    if one.stated and other.stated:
        return False
    # Under the very same name, another year or id may be a slip.
    are_namesakes = _key_of(one.name) == _key_of(other.name)
    return one.could_be(other) or (are_namesakes and _have_no_stage_in_common([one, other]))
