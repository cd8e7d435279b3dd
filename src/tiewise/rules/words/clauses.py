"""Tells what one passage is: an entry with the prose around it, a lead-in, or something else."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from tiewise.model.errors import TiewiseError
from tiewise.model.event_kinds import System
from tiewise.model.regulations import Ending
from tiewise.rules.codes import looks_like_code
from tiewise.rules.words.breaks import Break
from tiewise.rules.words.gloss import with_gloss
from tiewise.rules.words.names import SCORES, code_named, is_unmistakable
from tiewise.rules.words.phrase import ParsedPhrase, PhraseError, parse_phrase
from tiewise.rules.words.splitting import LONGEST_ENTRY, Passage, brackets_in
from tiewise.rules.words.vocabulary import (
    BROKEN_WORD,
    WORD,
    WORDS,
    compiled,
    has,
    spelled,
    starts_with,
    struck_out,
)
from tiewise.wording import Message

_GOES_ON = f"{WORDS.still_tied}|{WORDS.then}|{WORDS.otherwise}"
_AROUND_AN_ENTRY = (
    *(WORDS.still_tied, WORDS.tie, WORDS.then, WORDS.otherwise, WORDS.decides_places, WORDS.leads_to),
    *(WORDS.swiss, WORDS.round_robin, WORDS.prose, WORDS.follows, WORDS.filler),
)
_LEADS = "|".join(
    (WORDS.tie, WORDS.still_tied, WORDS.leads_to, WORDS.follows, WORDS.swiss, WORDS.round_robin)
)
_TOPICS = f"{WORDS.prizes}|{WORDS.pairing}|{WORDS.other_topic}|{WORDS.shared}"
# What the prose beside an entry may not say, whatever else it says.
_NEVER_PASSED_OVER = (
    f"{WORDS.restricting}|{WORDS.not_computed}|{WORDS.worst}|{WORDS.dropped}|{WORDS.cut}|{WORDS.negation}"
)
# Any verb between its subject and the article of its object. "Half the" and "of the" say what is computed.
_NO_VERB = f"{WORDS.links}|{WORDS.half}|{WORDS.without}|{WORDS.including}|{WORDS.of_berger}|{WORDS.of_koya}"
_BEFORE_AN_OBJECT = rf"(?!(?:{WORDS.then}) )\w+ (?!(?:{_NO_VERB}) )\w{{4,}}(?= {WORDS.article} )"
# The rules of a play-off may speak of wins, colours and points, but of no other tie-break.
_IN_A_PLAYOFF = (None, "WIN", "WON", "BWG", "BPG", "DE", *SCORES)
# Codes that a text in capitals has as ordinary words.
_ALSO_WORDS = ("DE", "WIN", "WON")
_MOST_QUOTED = 200
# These bound the work on one clause: its length times the tries to read it, and its lead-ins.
_MOST_WORDS_TRIED, _MOST_LEAD_INS = 1_500, 5
_LONGEST_NAME = 6


class Entry(NamedTuple):
    """The words from `start` to `end` that name a tie-break: what they say, or why they are not read."""

    start: int
    end: int
    phrase: ParsedPhrase | None
    problem: TiewiseError | None = None


def quoted(text: str) -> str:
    """A passage on one line, without its quotation marks, and shortened if it is long."""
    line = " ".join(text.split()).strip(" «»\"'“”*")
    return line if len(line) <= _MOST_QUOTED else f"{line[:_MOST_QUOTED]}…"


class Clause:
    """A passage, with what its words show. Most of a document's are asked little, so each answer is lazy."""

    def __init__(self, source: str, passage: Passage) -> None:
        self.start, self.end, self.after, self.marker = passage
        self.source, self.passage = source, passage
        self.text = source[self.start : self.end]
        self.words = spelled(self.text)

    def has(self, pattern: str) -> bool:
        return has(pattern, self.words)

    @property
    def length(self) -> int:
        return self.words.count(" ") + 1

    @cached_property
    def is_a_code(self) -> bool:
        return " " not in self.text and "(" not in self.text and looks_like_code(self.text)

    @cached_property
    def code(self) -> str | None:
        """The tie-break that it mentions outside its words on a tie, however it goes on."""
        if self.is_a_code:
            return self.text.upper()
        if self.has(WORDS.encounter) and not self.has(WORDS.still_tied):
            return code_named(self.words)
        return code_named(struck_out(self.words, WORDS.still_tied, WORDS.tie)) or next(
            iter(self._codes), None
        )

    @cached_property
    def _codes(self) -> list[str]:
        """The codes among its words. They show themselves by their capitals."""
        words = re.findall(r"\b[A-Z]{2}[\w/:+-]{0,12}", self.text[:LONGEST_ENTRY])
        if self.has(rf"{WORDS.then} \w+$"):
            words.append(self.text.split()[-1].upper())
        if self.text.isupper():
            words = [word for word in words if word not in _ALSO_WORDS]
        return list(filter(looks_like_code, words))

    @cached_property
    def is_unmistakable(self) -> bool:
        """Whether it has a name that means a tie-break in any sentence."""
        if self.is_a_code:
            return True
        return is_unmistakable(self.words) and is_unmistakable(struck_out(self.words, WORDS.still_tied))

    @cached_property
    def is_of_the_score(self) -> bool:
        return self.code in SCORES

    @cached_property
    def ending(self) -> Ending | None:
        """The play-off or the lots that it speaks of, if it names no tie-break beside them."""
        if self.has(WORDS.playoff) and self.code in _IN_A_PLAYOFF and not self.is_unmistakable:
            return Ending.PLAYOFF
        if self.code is not None and not self.is_of_the_score:
            return None
        if self.has(WORDS.lots) and not self.has(WORDS.pairing):
            return Ending.LOTS
        return Ending.PLAYOFF if self.has(WORDS.fast_game) and self._is_prose(WORDS.fast_game) else None

    @cached_property
    def lead(self) -> str:
        """The words before its entry, or all of them if it has none that is read."""
        entry = self.entry
        return spelled(self.source[self.start : entry.start]) if entry else self.words

    @cached_property
    def speaks_of_a_tie(self) -> bool:
        return self.has(WORDS.tie) and has(WORDS.tie, self.lead + self._tail)

    @cached_property
    def goes_on(self) -> bool:
        """Whether it says that something has been tried before, as "if still tied" and "then" do."""
        return self.has(_GOES_ON) and has(_GOES_ON, self.lead + self._tail)

    @property
    def has_a_lead_in(self) -> bool:
        return has(f"{WORDS.leads_to}|{WORDS.tie}|{WORDS.decides_places}", self.lead)

    @cached_property
    def system(self) -> System | None:
        """The system that it is said to be for."""
        is_swiss, is_round_robin = self.has(WORDS.swiss), self.has(WORDS.round_robin)
        if is_swiss == is_round_robin:
            return None
        return "swiss" if is_swiss != has(WORDS.negation, self.lead) else "round-robin"

    @property
    def leads_with_a_system(self) -> bool:
        """Whether it names a system before its entry, or has no entry."""
        return self.system is not None and has(f"{WORDS.swiss}|{WORDS.round_robin}", self.lead)

    @cached_property
    def is_for_a_part(self) -> bool:
        """Whether it names a part of the event, such as an age group, that what follows is for."""
        # "Blitz" alone is a play-off between commas, and otherwise a heading.
        if (
            self.ending
            and self.after in (Break.COMMA, Break.WORD)
            and self.source[self.end : self.end + 1] != ":"
        ):
            return False
        return self.has(WORDS.part_of_event) and has(WORDS.part_of_event, self.lead)

    @cached_property
    def is_prose(self) -> bool:
        """Whether all its words are those of a lead-in, and together name no tie-break."""
        if self.code is not None and not self.is_of_the_score:
            return False
        # "Number of games" is made of such words too, and only a verb or a colon makes it a lead-in.
        is_like_an_item = self.has(WORDS.item) or (self.marker is not None and self.has(WORDS.links))
        leads = self.has(_LEADS) or self.source[self.end : self.end + 1] == ":"
        return (leads or not is_like_an_item) and self._is_prose(WORDS.more)

    @cached_property
    def is_on_the_scale(self) -> bool:
        """Whether it gives the points for a win or a draw."""
        return self.has(f"{WORDS.for_a_win}|{WORDS.for_a_draw}")

    @cached_property
    def is_on_another_topic(self) -> bool:
        return self.has(_TOPICS)

    @cached_property
    def is_a_statement_apart(self) -> bool:
        """Whether it is a statement or a heading on another topic, and not an item with such a word in it."""
        if not self.is_on_another_topic or self.has(WORDS.not_computed):
            return False
        has_a_verb = self.has(f"{WORDS.leads_to}|{WORDS.follows}|{WORDS.shared}")
        return has_a_verb or not struck_out(self.words, _TOPICS, *_AROUND_AN_ENTRY)

    @cached_property
    def is_only_a_condition(self) -> bool:
        """Whether it says when there is a tie, and leaves what decides it to the clause after its comma."""
        parts = compiled(f"{WORDS.still_tied}|{WORDS.tie}").split(self.words)
        if (
            len(parts) == 1
            or not starts_with(WORDS.when, self.words)
            or not self.source.startswith(",", self.end)
        ):
            return False
        decides = f"{WORDS.leads_to}|{WORDS.follows}|{WORDS.by}|{WORDS.item}|{WORDS.more}|{WORDS.conjunction}"
        return not has(f"{decides}|{_NEVER_PASSED_OVER}|{WORDS.part_of_event}", parts[-1])

    @cached_property
    def is_a_further_tie(self) -> bool:
        """Whether it is a short condition on what was just named, in whatever words: "should those match"."""
        is_short = self.length <= _LONGEST_NAME and self.source.startswith(",", self.end)
        refers_back = starts_with(rf"{WORDS.when}(?: \w+)? {WORDS.those}", self.words)
        says_more = self.has(rf"{WORDS.restricting}|{WORDS.item}|{WORDS.fast_game}|\d+")
        return is_short and refers_back and not (self.code or self.system or says_more)

    @cached_property
    def says_more_than_a_tie(self) -> bool:
        """Whether it goes on, after its words on a tie, with something that is not known."""
        if self.is_only_a_condition:
            return False
        rest = compiled(f"{WORDS.still_tied}|{WORDS.tie}").split(self.words)[-1]
        unknown = struck_out(rest, *_AROUND_AN_ENTRY, WORDS.more, WORDS.reference).split()
        has_a_verb = has(f"{WORDS.leads_to}|{WORDS.follows}|{WORDS.by}", rest)
        is_restricted = has(WORDS.restricting, rest) or self.has(WORDS.not_computed)
        return is_restricted or len(unknown) > (0 if has_a_verb else 1)

    @cached_property
    def announces_the_unknown(self) -> bool:
        """Whether it says that ties are decided by something, in words that name nothing known."""
        is_unknown = self.leads_to_unknown_words(f"{WORDS.leads_to}|{WORDS.then}")
        is_explained = self.is_prose or self.is_on_another_topic or self.is_only_a_condition
        return self.has(WORDS.not_computed) or (is_unknown and not is_explained)

    def leads_to_unknown_words(self, lead_in: str) -> bool:
        parts = compiled(lead_in).split(self.words)
        return len(parts) > 1 and _has_unknown_words(parts[-1])

    @cached_property
    def entry(self) -> Entry | None:
        """The entry in it, if it names a tie-break: the longest run of words that is read strictly."""
        if self.code is None or self.ending:
            return None
        if len(self.text) > LONGEST_ENTRY:
            return Entry(
                self.start, self.end, None, PhraseError(Message("error.words_item", words=quoted(self.text)))
            )
        failed: Entry | None = None
        for tries, (start, end) in enumerate(self._places_for_an_entry()):
            entry = _read_entry(self.source, start, end)
            if entry.phrase:
                return entry
            # The shortest that still has the name is the one to ask about.
            if failed is None or (
                end == failed.end and code_named(spelled(self.source[start:end])) == self.code
            ):
                failed = entry
            if tries * self.length > _MOST_WORDS_TRIED:
                break
        return (self._entry_with_its_definition() if self.marker else None) or failed

    @property
    def is_read(self) -> bool:
        return self.entry is not None and self.entry.phrase is not None

    @property
    def _tail(self) -> str:
        return " " + spelled(self.source[self.entry.end : self.end]) if self.entry else ""

    def _entry_with_its_definition(self) -> Entry | None:
        """An item that runs on into its gloss: "1. Buchholz is the sum of…"."""
        for word in list(WORD.finditer(self.text))[1:_LONGEST_NAME]:
            if starts_with(WORDS.is_defined_as, spelled(self.text[word.start() :])):
                name = self.text[: word.start()].rstrip()
                with suppress(TiewiseError):
                    phrase = with_gloss(parse_phrase(name), self.text[word.end() :].strip())
                    return Entry(self.start, self.start + len(name), phrase)
        return None

    def _is_prose(self, also: str) -> bool:
        return len(self.text) <= LONGEST_ENTRY and all(self._prose_words(also))

    def _prose_words(self, also: str = "") -> list[bool]:
        """For each word, whether it may stand outside an entry."""
        flags = [False] * self.length
        for pattern in filter(None, (*_AROUND_AN_ENTRY, also)):
            for found in compiled(pattern).finditer(self.words):
                first, count = self.words.count(" ", 0, found.start()), found[0].count(" ") + 1
                flags[first : first + count] = [True] * count
        codes = {spelled(code) for code in self._codes}
        return [flag and word not in codes for flag, word in zip(flags, self.words.split(" "), strict=True)]

    def _places_for_an_entry(self) -> Iterator[tuple[int, int]]:
        """Where the entry may start and end, the longest first. What is left outside is prose."""
        if self.is_a_code:
            yield self.start, self.end
            return
        written, words, is_prose = list(WORD.finditer(self.text)), self.words.split(), self._prose_words()
        in_brackets = {at for each in brackets_in(self.text) for at in range(each.start() + 1, each.end())}
        ends = [len(self.text)]
        for at in range(len(words) - 1, 0, -1):
            gap = range(written[at - 1].end(), written[at].start())
            end = next((place for place in gap if place not in in_brackets), None)
            if end is not None and _may_follow(words[at:], is_prose[at:]):
                if not (self._codes or code_named(" ".join(words[:at]))):
                    break
                ends.append(end)
        for start in (written[at].start() for at in self._starts(words, is_prose)):
            if start not in in_brackets:
                yield from ((self.start + start, self.start + end) for end in ends if end > start)

    def _starts(self, words: list[str], is_prose: list[bool]) -> list[int]:
        """The words at which an entry may start: the first or after a lead-in, and after any prose there."""
        # The points that are level are no entry.
        earliest = self._after_the_tie()
        lead_ins = {0, *self._ends_of_lead_ins()}
        starts = set()
        for at in lead_ins:
            starts.add(at)
            while at < len(words) and is_prose[at]:
                at += 1
                # "Result" is filler to most names, but a result with Black is no count of games.
                if not has(WORDS.what_is_cut, " ".join(words[max(at - 2, earliest) : at])):
                    starts.add(at)
        usable = sorted(at for at in starts if earliest <= at < len(words))
        return [at for at in usable if at == usable[-1] or not has(WORDS.links, words[at])] or [0]

    def _ends_of_lead_ins(self) -> Iterator[int]:
        """The number of words in each opening that may be passed over."""
        for pattern in (WORDS.leads_to, WORDS.tie, WORDS.still_tied, WORDS.by, _BEFORE_AN_OBJECT):
            for found in list(compiled(pattern).finditer(self.words))[-_MOST_LEAD_INS:]:
                opening = self.words[: found.end()]
                is_weak = pattern in (WORDS.by, _BEFORE_AN_OBJECT)
                is_like_an_item = is_weak and has(WORDS.item, struck_out(opening, WORDS.tie))
                if _may_lead(opening) and not is_like_an_item:
                    yield opening.count(" ") + 1

    def _after_the_tie(self) -> int:
        """The number of words up to the end of those on a tie, if the name follows them, or else 0."""
        on_a_tie = compiled(f"{WORDS.still_tied}|{WORDS.tie}").finditer(self.words)
        end = max((each.end() for each in on_a_tie if not code_named(self.words[: each.start()])), default=0)
        is_before_the_name = code_named(self.words[end:].strip()) or self._codes
        return self.words.count(" ", 0, end) + 1 if end and is_before_the_name else 0


def _may_lead(words: str) -> bool:
    """Whether words may be passed over before an entry: they hold no other entry, and nothing against it."""
    rest = struck_out(words, WORDS.still_tied, WORDS.tie, WORDS.part_of_event)
    after_a_verb = "".join(compiled(f"{WORDS.leads_to}|{WORDS.by}").split(rest)[1:])
    sides = compiled(WORDS.conjunction).split(rest)
    names_another = code_named(rest) not in (None, *SCORES) and not has(WORDS.prizes, rest)
    return not (
        names_another
        or is_unmistakable(rest)
        or has(_NEVER_PASSED_OVER, rest)
        or has(WORDS.conjunction, after_a_verb)
        or (len(sides) > 1 and has(WORDS.game_points, sides[0]))
        or (len(sides) > 1 and not has(WORDS.tie, words) and _has_unknown_words(sides[0]))
    )


def _has_unknown_words(words: str) -> bool:
    return bool(struck_out(words, *_AROUND_AN_ENTRY, WORDS.more, WORDS.reference))


def _may_follow(words: list[str], is_prose: list[bool]) -> bool:
    """Whether words may be passed over after an entry."""
    tail = " ".join(words)
    if all(is_prose):
        return code_named(tail) != "DE"
    if not starts_with(WORDS.follows, tail):
        return False
    return not (code_named(tail) or has(f"{_NEVER_PASSED_OVER}|{WORDS.part_of_event}|{WORDS.without}", tail))


def _read_entry(source: str, start: int, end: int) -> Entry:
    """Read some words as one entry, whose brackets are a part of its name or else glosses."""
    text = " ".join(re.sub(BROKEN_WORD, "", source[start:end]).split()).strip(" »\"'”*")
    try:
        return Entry(start, end, parse_phrase(text))
    except TiewiseError as error:
        problem = error
    if phrase := _name_and_definition(text):
        return Entry(start, end, phrase)
    glosses = brackets_in(text)
    outside = text
    for gloss in glosses:
        outside = outside.replace(gloss[0], " ")
    try:
        phrase = parse_phrase(" ".join(outside.split())) if glosses else None
    except TiewiseError:
        phrase = None
    if phrase is None:
        return Entry(start, end, None, problem)
    try:
        for gloss in glosses:
            phrase = with_gloss(phrase, gloss[0][1:-1])
    except TiewiseError as error:
        is_a_definition = len(text) - len(outside) > len(outside) + 20 or problem.key == "error.code_unknown"
        return Entry(start, end, None, error if is_a_definition else problem)
    return Entry(start, end, phrase)


def _name_and_definition(text: str) -> ParsedPhrase | None:
    """An entry that is written "Buchholz, which adds up…", or "…add up to more (Buchholz)"."""
    with suppress(TiewiseError):
        if found := re.fullmatch(rf"([^(]+), {WORDS.which} (.+)", text):
            return with_gloss(parse_phrase(found[1]), found[2])
        if (found := re.fullmatch(r"([^(]+) \(([^()]+)\)", text)) and not is_unmistakable(spelled(found[1])):
            return (
                with_gloss(parse_phrase(found[2]), found[1]) if is_unmistakable(spelled(found[2])) else None
            )
    return None
