"""Finds the lists among a text's clauses, each with the clauses that lead to it.

A list opens at an unmistakable name, or at any name after words on a tie. It goes on through its sentence,
its numbering, and sentences such as "if still tied". Whatever stands in it and is not read is a doubt.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from tiewise.model import limits
from tiewise.model.errors import TiewiseError
from tiewise.model.event_kinds import System
from tiewise.model.regulations import Ending
from tiewise.rules.words.clauses import Clause, quoted
from tiewise.rules.words.gloss import with_gloss
from tiewise.rules.words.phrase import ParsedPhrase, PhraseError
from tiewise.rules.words.splitting import Break, Marker
from tiewise.rules.words.vocabulary import WORDS, has, starts_with
from tiewise.wording import Message

# A line of so few words may be an item, though nothing marks it as one.
_SHORT_LINE = 5
# A list may go on after so many sentences on something else.
_LONGEST_DIGRESSION = 2
# Its numbering may go on after so many.
_LONGEST_DEFINITION = 8
# A text that names tie-breaks more often than this is no event's regulations.
_MOST_NAMES = 5 * limits.LIST_LENGTH.most

Sentence = Sequence[Clause]


@dataclass(eq=False)
class Item:
    """One item of a list: an entry, a way to end a tie, or a doubt."""

    clause: Clause
    start: int
    end: int
    phrase: ParsedPhrase | None = None
    ending: Ending | None = None
    problem: TiewiseError | None = None
    # The system that it is for, and whether it might be for the other too.
    system: System | None = None
    may_be_for_both: bool = False
    has_a_gloss: bool = False

    @property
    def words(self) -> str:
        return quoted(self.clause.source[self.start : self.end])

    @property
    def is_a_tiebreak(self) -> bool:
        return self.phrase is not None and self.phrase.name != "PTS"

    def add_gloss(self, gloss: str, *, is_a_sentence: bool = False) -> None:
        self.has_a_gloss = True
        try:
            if self.phrase:
                self.phrase = with_gloss(self.phrase, " ".join(gloss.split()), is_a_sentence=is_a_sentence)
        except TiewiseError as error:
            self.phrase, self.problem = None, error


@dataclass(eq=False)
class FoundList:
    """A list's items, and all its clauses from the lead-in on."""

    items: list[Item] = field(default_factory=list)
    clauses: list[Clause] = field(default_factory=list)
    # The clause before it that says which score decides the places.
    score: Clause | None = None

    @property
    def lead_in(self) -> list[Clause]:
        """Its clauses up to the first that has an entry."""
        first = next((item for item in self.items if not item.clause.is_of_the_score), self.items[0])
        return [clause for clause in self.clauses if clause.start <= first.clause.start]

    @property
    def is_announced(self) -> bool:
        return any(clause.speaks_of_a_tie for clause in self.clauses)


def sentences_of(clauses: Sequence[Clause]) -> list[Sentence]:
    """Group clauses into sentences. A marked item is a sentence of its own."""
    sentences: list[list[Clause]] = []
    for clause in clauses:
        if not sentences or clause.after.starts_a_sentence or clause.marker:
            sentences.append([])
        sentences[-1].append(clause)
    return list(sentences)


def text_of(clauses: Sentence) -> str:
    return clauses[0].source[clauses[0].start : clauses[-1].end]


def item_of(clause: Clause) -> Item:
    """A clause that stands in a list, whatever it turns out to be."""
    if clause.ending:
        return Item(clause, clause.start, clause.end, ending=clause.ending)
    if entry := clause.entry:
        return Item(clause, entry.start, entry.end, entry.phrase, problem=entry.problem)
    words = quoted(clause.text)
    is_like_a_code = clause.text.isupper() and clause.length <= 2
    message = (
        Message("error.code_unknown", code=words)
        if is_like_a_code
        else Message("error.words_item", words=words)
    )
    return Item(clause, clause.start, clause.end, problem=PhraseError(message))


def find_lists(sentences: Sequence[Sentence]) -> list[FoundList]:
    """Every list of a text, in its order."""
    names = sum(clause.is_unmistakable for sentence in sentences for clause in sentence)
    if names > _MOST_NAMES:
        raise limits.LIST_LENGTH.refusal()
    finder = _Finder()
    for at, sentence in enumerate(sentences):
        finder.read(sentence, sentences[at + 1] if at + 1 < len(sentences) else ())
    return [found for found in finder.lists if found.items]


def _opening_of(sentence: Sentence) -> list[Clause]:
    """A sentence's clauses up to the first that names a tie-break."""
    named = (at for at, clause in enumerate(sentence) if clause.code and not clause.is_of_the_score)
    return list(sentence[: next(named, len(sentence)) + 1])


def _is_a_short_line(sentence: Sentence) -> bool:
    first = sentence[0]
    is_short = len(sentence) == 1 and first.length <= _SHORT_LINE and first.has(r"[^\W\d]{3,}")
    return is_short and not (first.is_on_another_topic or first.is_prose)


def _is_bare_entry(sentence: Sentence) -> bool:
    """Whether a sentence starts with an entry, with no lead-in of its own."""
    return bool(sentence) and sentence[0].is_read and not sentence[0].has_a_lead_in


class _Finder:
    """Goes through the sentences once, being either before a list or in one."""

    def __init__(self) -> None:
        self.lists: list[FoundList] = []
        self.current: _OpenList | None = None
        # Before a list: its lead-in so far, and the clauses that are items if a list follows.
        self.lead_in: list[Clause] = []
        self.waiting: list[Clause] = []
        self.score: Clause | None = None
        self.sentences_since_score = 0
        self.previous: Sentence = ()

    def read(self, sentence: Sentence, following: Sentence) -> None:
        rest = self.current.read(sentence, following) if self.current else sentence
        if rest:
            self._start_sentence(rest)
        while rest:
            self.current = None
            rest = self._look_for_a_list(rest)
        self.previous = sentence

    def _start_sentence(self, sentence: Sentence) -> None:
        """Forget what cannot lead to a list in this sentence."""
        first = sentence[0]
        self.sentences_since_score += 1
        if self.sentences_since_score > _LONGEST_DIGRESSION + 2:
            self.score = None
        if self.current:
            # The sentence that the last list passed over may be the heading of the next.
            was_passed_over = self.current.digression and not any(each.code for each in self.previous)
            self.lead_in, self.waiting = list(self.previous) if was_passed_over else [], []
        goes_on = any(clause.goes_on for clause in _opening_of(sentence))
        is_next = first.marker is not None and any(first.marker.follows(each.marker) for each in self.waiting)
        if goes_on or is_next:
            return
        last_line = (
            self.previous[-1:] if self.previous and self.previous[-1].after is Break.COLON else self.previous
        )
        is_short = bool(last_line) and _is_a_short_line(last_line)
        if first.marker or not (is_short or (self.previous and self.previous[-1].is_read)):
            self.waiting = [each for each in self.waiting if first.marker and each.is_read and each.marker]
        if not is_short:
            self.lead_in = [each for each in self.lead_in if each in self.previous]

    def _look_for_a_list(self, sentence: Sentence) -> Sentence:
        """Read up to the end of a sentence or of a list in it, and give the clauses that are left."""
        for at, clause in enumerate(sentence):
            if clause.after is Break.COLON and self.lead_in and _may_end_a_lead_in(self.lead_in[-1]):
                self.waiting = [each for each in self.waiting if each.is_of_the_score and each.is_read]
            if self._opens_a_list(clause, sentence):
                return self._open(sentence[at:])
            self._note(clause, is_announced=self._is_announced(sentence))
        return ()

    def _is_announced(self, sentence: Sentence) -> bool:
        """Whether this sentence speaks of a tie, or the one before it does and this is an item."""
        is_an_item = not sentence[0].has_a_lead_in or sentence[0].goes_on
        clauses = [*sentence, *(self.lead_in if is_an_item else ())]
        return any(each.speaks_of_a_tie or (each.is_of_the_score and each.is_read) for each in clauses)

    def _opens_a_list(self, clause: Clause, sentence: Sentence) -> bool:
        if clause.is_unmistakable:
            return not clause.ending
        if not self._is_announced(sentence) or any(each.has(WORDS.pairing) for each in sentence):
            return False
        if any(each.ending for each in sentence if each.start < clause.start) and not clause.goes_on:
            return False
        is_after_a_tie = any(each.speaks_of_a_tie for each in (*self.lead_in, clause))
        return clause.is_read and (is_after_a_tie or not clause.is_of_the_score)

    def _note(self, clause: Clause, is_announced: bool) -> None:
        """Keep a clause before a list, as a possible item if it is no lead-in."""
        self.lead_in.append(clause)
        if clause.is_of_the_score and has(f"{WORDS.decides_places}|{WORDS.leads_to}", clause.words):
            self.score, self.sentences_since_score = clause, 0
        if clause.speaks_of_a_tie and not clause.goes_on:
            self.waiting = [each for each in self.waiting if each.is_read and each.is_of_the_score]
        if clause.ending:
            self.waiting += [clause] if is_announced or clause.marker else []
        elif clause.is_read:
            self.waiting.append(clause)
        elif clause.is_on_another_topic and not clause.has(WORDS.item):
            self.waiting = [each for each in self.waiting if each.ending]
        elif clause.speaks_of_a_tie or clause.has_a_lead_in or clause.system or clause.is_for_a_part:
            is_the_score = clause.is_of_the_score and not any(each.speaks_of_a_tie for each in self.lead_in)
            is_an_item = is_announced and clause.announces_the_unknown and not is_the_score
            self.waiting += [clause] if is_an_item and not clause.system else []
        elif not clause.is_prose and not clause.has(f"{WORDS.for_a_win}|{WORDS.for_a_draw}"):
            self.waiting.append(clause)

    def _open(self, clauses: Sentence) -> Sentence:
        first = clauses[0]
        if first.has_a_lead_in and not first.goes_on and not (first.marker and first.marker.number != 1):
            self.waiting = [each for each in self.waiting if each.is_read or each.ending]
        found = FoundList(list(map(item_of, self.waiting)), list(self.lead_in), self.score)
        markers = [each.marker for each in self.waiting if each.marker]
        self.lists.append(found)
        self.current = _OpenList(found, markers[-1] if markers else None)
        self.lead_in, self.waiting, self.score = [], [], None
        if first.marker and not any(each.speaks_of_a_tie for each in _opening_of(clauses)):
            self.current.marker = first.marker
        return self.current.take(clauses)


def _may_end_a_lead_in(clause: Clause) -> bool:
    """Whether all before the colon after this clause is a lead-in, and not an item with its gloss."""
    is_an_item = clause.is_read or (clause.marker is not None and not clause.speaks_of_a_tie)
    return not (clause.goes_on or (is_an_item and not clause.is_of_the_score))


class _OpenList:
    """A list that may still go on."""

    def __init__(self, found: FoundList, marker: Marker | None) -> None:
        self.found = found
        self.marker = marker
        # How many sentences have been passed over since the last of its own.
        self.digression = 0
        # Clauses that were passed over, and that are items after all if the list goes on straight after.
        self.passed_over: list[Clause] = []
        self.awaits_an_item = False

    def read(self, sentence: Sentence, following: Sentence) -> Sentence:
        """Take a sentence or pass over it, and give what belongs to another list."""
        first = sentence[0]
        opening = _opening_of(sentence)
        if self._starts_another(sentence, opening):
            return sentence
        is_numbered = first.marker is not None and first.marker.follows(self.marker)
        if is_numbered and not self._is_a_section(sentence):
            self.marker = first.marker
            return self.take(sentence)
        if self._take_as_remark(sentence):
            self.digression = min(self.digression + 1, _LONGEST_DIGRESSION)
            return ()
        if self._goes_on_in(sentence, opening, following):
            self.marker = first.marker or self.marker
            return self.take(sentence)
        if any(each.is_unmistakable or (each.speaks_of_a_tie and each.is_read) for each in sentence):
            return sentence
        self._pass_over(sentence)
        is_numbered = self.marker is not None and not first.marker
        return (
            sentence
            if self.digression > (_LONGEST_DEFINITION if is_numbered else _LONGEST_DIGRESSION)
            else ()
        )

    def take(self, clauses: Sentence) -> Sentence:
        """Take the clauses of one of its own sentences, and give those that belong to another list."""
        self.digression, at = 0, 0
        has_ended = False
        while at < len(clauses):
            clause = clauses[at]
            if at and clause.is_for_a_part and self._has_entries and any(each.code for each in clauses[at:]):
                return clauses[at:]
            self.found.clauses.append(clause)
            at += 1
            if has_ended and not (clause.is_unmistakable or clause.ending or clause.goes_on):
                continue
            if item := self._item_in(clause):
                gloss = _gloss_after(item, clauses[at:])
                at += len(gloss)
                self._add(item, gloss)
            has_ended = bool(clause.ending) or (not item and clause.is_on_another_topic)
        self.awaits_an_item = not clauses[-1].code and (clauses[-1].goes_on or clauses[-1].speaks_of_a_tie)
        self.awaits_an_item &= clauses[-1].is_prose
        return ()

    @property
    def _has_entries(self) -> bool:
        return any(not item.ending and not item.clause.is_of_the_score for item in self.found.items)

    def _item_in(self, clause: Clause) -> Item | None:
        """The item that a clause of the list is, or None for prose."""
        if clause.is_read or clause.ending or clause.is_unmistakable:
            return item_of(clause)
        if clause.is_prose or clause.has(f"{WORDS.for_a_win}|{WORDS.for_a_draw}"):
            return None
        if clause.is_on_another_topic and not clause.has(WORDS.not_computed):
            if not clause.code or clause.is_of_the_score:
                self.passed_over += [] if clause.speaks_of_a_tie or clause.has(WORDS.shared) else [clause]
                return None
        is_a_lead_in = clause.speaks_of_a_tie or clause.has(WORDS.still_tied) or clause.system
        if is_a_lead_in and not clause.code and not clause.announces_the_unknown:
            return None
        return item_of(clause)

    def _add(self, item: Item, gloss: Sentence) -> None:
        if not item.ending:
            self.found.items += map(item_of, self.passed_over)
        self.passed_over = []
        if gloss:
            item.add_gloss(text_of(gloss))
            item.end = gloss[-1].end if item.problem or gloss[0].has(WORDS.worst) else item.end
            self.found.clauses += [clause for clause in gloss if clause.system]
        last = self.found.items[-1].phrase if self.found.items else None
        # A code may be followed by its name.
        if not (
            last
            and last.is_a_code
            and item.phrase
            and not item.phrase.is_a_code
            and item.phrase.code == last.code
        ):
            self.found.items.append(item)

    def _starts_another(self, sentence: Sentence, opening: Sentence) -> bool:
        """Whether a sentence is for another part of the event, or starts the numbering again."""
        if not self._has_entries:
            return False
        marker = sentence[0].marker
        is_renumbered = marker and self.marker and marker.style == self.marker.style and marker.number == 1
        if is_renumbered:
            return True
        if any(each.is_for_a_part or each.has(WORDS.individuals) for each in opening):
            return not (marker and marker.follows(self.marker) and sentence[0].is_read)
        # A heading for one system, or a sentence with a lead-in of its own.
        is_an_item = (marker and marker.follows(self.marker)) or any(each.goes_on for each in opening)
        is_for_a_system = any(each.system and has(_SYSTEMS, each.lead) for each in opening)
        is_same_sentence = sentence[0].after is Break.COLON or self.awaits_an_item
        return is_for_a_system and not (is_an_item and opening[-1].code) and not is_same_sentence

    def _is_a_section(self, sentence: Sentence) -> bool:
        """Whether a numbered sentence is the next of the regulations, and not of the list."""
        opening = _opening_of(sentence)
        if sentence[0].is_read or any(each.goes_on or each.ending for each in opening):
            return False
        return any(each.is_on_another_topic for each in sentence) or sentence[0].length > 3 * _SHORT_LINE

    def _goes_on_in(self, sentence: Sentence, opening: Sentence, following: Sentence) -> bool:
        """Whether a sentence that the numbering does not tie to the list is a part of it."""
        first = sentence[0]
        if any(each.goes_on for each in opening):
            return self.digression <= _LONGEST_DIGRESSION
        if self.digression:
            return False
        if self.awaits_an_item or first.after in (Break.COMMA, Break.SEMICOLON, Break.COLON, Break.WORD):
            return not self._is_a_section(sentence)
        if any(each.speaks_of_a_tie for each in opening):
            # A tie on points starts anew, and any other is what the list has left.
            is_on_points = any(each.has(WORDS.points) for each in opening if each.speaks_of_a_tie)
            is_apart = (
                is_on_points or first.has(r"tie ?break\w*") or any(each.has(WORDS.prizes) for each in opening)
            )
            return not self._has_entries or not (is_apart or first.has(WORDS.teams))
        is_next_line = first.after is Break.LINE and not self.marker
        if _is_bare_entry(sentence):
            return first.is_unmistakable or is_next_line or not following or _is_bare_entry(following)
        if first.ending:
            return first.length <= _SHORT_LINE and (is_next_line or not following)
        is_like_an_item = first.has(f"{WORDS.item}|{WORDS.not_computed}") or first.code is not None
        if is_next_line and first.is_unmistakable:
            return True
        return _is_a_short_line(sentence) and (is_next_line or (is_like_an_item and not first.has_a_lead_in))

    def _take_as_remark(self, sentence: Sentence) -> bool:
        """Hold a sentence that defines or qualifies an entry to that entry. False if it is no such sentence."""
        named = next((each for each in sentence if each.is_unmistakable), None)
        if named is None or any(each.goes_on for each in _opening_of(sentence)):
            return False
        code = named.entry.phrase.code if named.entry and named.entry.phrase else named.code or ""
        meant = [each for each in self.found.items if each.phrase and each.phrase.name == code.split("/")[0]]
        is_on_its_cut = named.after is Break.FULL_STOP and named.has(
            rf"{WORDS.worst}(?: \w+){{1,2}} {WORDS.dropped}"
        )
        if named.is_read and not (meant and is_on_its_cut):
            same = [each for each in meant if each.phrase and each.phrase.code == code]
            gloss = _gloss_after(item_of(named), sentence[1:]) if named is sentence[0] else ()
            is_defined_later = bool(meant) and named.after is not Break.LINE and not meant[0].has_a_gloss
            if not gloss or len(gloss) + 1 < len(sentence) or not (same or is_defined_later):
                return False
            meant = same or meant
        elif not meant or (named.after is Break.LINE and named.length <= _SHORT_LINE):
            return False
        _add_remark(meant, sentence)
        return True

    def _pass_over(self, sentence: Sentence) -> None:
        """Set a sentence aside, unless it ends a tie off the board or bears on the last entry."""
        items, words = self.found.items, " ".join(each.words for each in sentence)
        is_on_a_tie = any(each.speaks_of_a_tie for each in sentence)
        ending = next((each for each in sentence if each.ending), None)
        if ending and (is_on_a_tie or ending.has(WORDS.playoff)):
            items.append(item_of(ending))
        elif has(f"{WORDS.without}|{WORDS.dropped}", words) and has(WORDS.worst, words):
            _add_remark(
                [each for each in items if each.is_a_tiebreak and each.clause.has(WORDS.buchholz)]
                or items[-1:],
                sentence,
            )
        elif has(WORDS.only_if_all_met, words):
            _add_remark([each for each in items if each.clause.code == "DE"], sentence)
        elif not self.digression and starts_with(WORDS.refers_back, words) and has(WORDS.restricting, words):
            _add_remark(items[-1:], sentence)
        elif not self.digression and (weak := _unannounced_entry(sentence)):
            items.append(weak)
        elif is_on_a_tie and any(each.has(WORDS.not_computed) for each in sentence):
            items.append(item_of(next(each for each in sentence if each.has(WORDS.not_computed))))
        elif _is_a_short_line(sentence) and not self.marker:
            self.passed_over.append(sentence[0])
        self.digression += 1


_SYSTEMS = f"{WORDS.swiss}|{WORDS.round_robin}"


def _unannounced_entry(sentence: Sentence) -> Item | None:
    """A doubt over a sentence such as "Rating is taken into account", which may or may not add an entry."""
    first = sentence[0]
    item = item_of(first)
    is_a_statement = first.has(WORDS.leads_to) and len(sentence) == 1 and not first.is_on_another_topic
    if not (is_a_statement and item.phrase and item.is_a_tiebreak):
        return None
    problem = PhraseError(Message("error.words_perhaps", words=quoted(first.text)), [item.phrase.code])
    return Item(first, item.start, item.end, problem=problem)


def _gloss_after(item: Item, clauses: Sentence) -> Sentence:
    """Those of the clauses after an entry that are its gloss."""
    if not clauses or item.ending or item.clause.entry is None:
        return ()
    first = clauses[0]
    is_opened = first.after in (Break.COLON, Break.DASH) or starts_with(WORDS.that_is, first.words)
    names_another = first.is_read and first.is_unmistakable and first.code != item.clause.code
    # Dashes may part the items themselves, and a colon after the score opens the list.
    if names_another and sum(each.after is Break.DASH and each.is_read for each in clauses) > 1:
        return ()
    if names_another and item.clause.after is Break.DASH and first.after is Break.DASH:
        return ()
    if not is_opened or (item.clause.is_of_the_score and first.is_read and not first.is_of_the_score):
        return ()
    for at, clause in enumerate(clauses[1:], 1):
        is_an_entry = (
            clause.is_read
            and not clause.is_of_the_score
            and (clause.is_unmistakable or not clause.has_a_lead_in)
        )
        is_named = is_an_entry and not (clause.code == "BH" and not clause.has(WORDS.buchholz))
        is_a_definition = clause.code or clause.length > 2 or clause.is_prose
        if (
            is_named
            or clause.after is Break.SEMICOLON
            or clause.goes_on
            or clause.ending
            or not is_a_definition
        ):
            return clauses[:at]
    return clauses


def _add_remark(items: Sequence[Item], sentence: Sentence) -> None:
    """Hold a later sentence to the entries that it may be about. It is enough that it agrees with one."""
    text = text_of(sentence)
    tried = [Item(each.clause, each.start, each.end, each.phrase) for each in items]
    for trial in tried:
        trial.add_gloss(text, is_a_sentence=True)
    if not items or any(trial.phrase == item.phrase for trial, item in zip(tried, items, strict=True)):
        return
    fitting = [item for trial, item in zip(tried, items, strict=True) if trial.phrase]
    # Of a cut Buchholz and a full one, a sentence on the cut is about the first.
    uncounted = [item for item in fitting if item.phrase and item.phrase.lacks_a_count]
    if len(uncounted or fitting) == 1:
        (uncounted or fitting)[0].add_gloss(text, is_a_sentence=True)
    else:
        first = items[0]
        codes = [first.phrase.code] if first.phrase else []
        message = Message("error.words_gloss", words=first.words, gloss=quoted(text))
        first.phrase, first.problem = None, PhraseError(message, codes)
