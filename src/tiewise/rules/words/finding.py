"""Finds where the lists of a text open: at an unmistakable name, or at any name after words on a tie.

What stands between a lead-in and that name is an item too, so that an unknown first one is not lost.
"""

from __future__ import annotations

from collections.abc import Sequence

from tiewise.rules.words.breaks import Break
from tiewise.rules.words.clauses import Clause
from tiewise.rules.words.following import LONGEST_DIGRESSION, OpenList
from tiewise.rules.words.items import FoundList, item_of
from tiewise.rules.words.sentences import Sentence, is_a_short_line, opening_of
from tiewise.rules.words.vocabulary import WORDS, has, starts_with


def find_lists(sentences: Sequence[Sentence]) -> list[FoundList]:
    """Every list of a text, in its order."""
    finder = _Finder()
    for at, sentence in enumerate(sentences):
        finder.read(sentence, sentences[at + 1] if at + 1 < len(sentences) else ())
    for found in finder.lists:
        _drop_lead_in(found)
        _doubt_what_came_first(found)
    return [found for found in finder.lists if found.items]


def _doubt_what_came_first(found: FoundList) -> None:
    """Ask about words before the first tie-break that restrict the list, or may be an unknown first item."""
    first = next((item for item in found.items if not item.clause.is_of_the_score), None)
    if first is None or first.problem:
        return
    listed = [item.clause for item in found.items]
    lead_in = [clause for clause in found.clauses if clause.start < first.clause.start]
    doubtful = _unknown_after_a_tie(lead_in, first.clause) or _unknown_in_series(lead_in, first.clause)
    if doubtful and doubtful not in listed:
        found.items = sorted([item_of(doubtful), *found.items], key=lambda item: item.start)


def _unknown_after_a_tie(lead_in: Sequence[Clause], first: Clause) -> Clause | None:
    """What is said after the words on a tie, if it restricts the list or a further step follows it."""
    for at, clause in enumerate(lead_in):
        if clause.speaks_of_a_tie and not clause.is_read and not clause.system:
            later = [*lead_in[at + 1 :], first]
            is_restricted = starts_with(WORDS.when, clause.words) and clause.has(WORDS.restricting)
            went_on = max((each.start for each in later if _goes_on(each)), default=0)
            unknown = [clause] if clause.says_more_than_a_tie else []
            unknown += [each for each in later if each.start < went_on and _may_name_something(each)]
            if unknown and (is_restricted or went_on):
                return unknown[-1]
    return None


def _unknown_in_series(lead_in: Sequence[Clause], first: Clause) -> Clause | None:
    """The clause before the first entry in "ordered by X, Buchholz and wins"."""
    is_in_series = first.after in (Break.COMMA, Break.WORD) and not first.marker
    if not lead_in or not is_in_series or (first.has_a_lead_in and not first.goes_on):
        return None
    last = lead_in[-1]
    is_a_lead_in = last.is_of_the_score or last.is_only_a_condition or starts_with(WORDS.when, last.words)
    leads = last.leads_to_unknown_words(f"{WORDS.leads_to}|{WORDS.by}")
    return last if leads and not (is_a_lead_in or last.is_prose or last.system) else None


def _goes_on(clause: Clause) -> bool:
    """Whether a clause is a further step, by "then" or by a condition of its own: "and if it was drawn"."""
    is_a_condition = starts_with(rf"{WORDS.links} {WORDS.when}|{WORDS.when} {WORDS.those}", clause.words)
    return clause.goes_on or is_a_condition


def _may_name_something(clause: Clause) -> bool:
    is_a_lead_in = clause.is_prose or clause.speaks_of_a_tie or clause.system or _goes_on(clause)
    return not (is_a_lead_in or clause.is_read or clause.is_a_statement_apart)


def _drop_lead_in(found: FoundList) -> None:
    """Set aside the unknown words before the first tie-break, if a colon or a verb parts them from it."""
    first = next((item for item in found.items if item.clause.code and not item.clause.is_of_the_score), None)
    if (
        first is None
        or first.clause.goes_on
        or (first.clause.marker and (first.clause.marker.number or 1) > 1)
    ):
        return
    if first.clause.after is not Break.COLON and not has(WORDS.leads_to, first.clause.lead):
        return
    looks_like_an_item = f"{WORDS.item}|{WORDS.not_computed}|{WORDS.restricting}|{WORDS.more}"
    before = [item for item in found.items if item.start < first.start and item.problem]
    if not any(
        item.clause.code or item.clause.marker or item.clause.has(looks_like_an_item) for item in before
    ):
        has_a_verb = first.clause.after is not Break.COLON
        if not (has_a_verb and any(item.clause.announces_the_unknown for item in before)):
            found.items = [item for item in found.items if item not in before]


class _Finder:
    """Goes through the sentences once, being either before a list or in one."""

    def __init__(self) -> None:
        self.lists: list[FoundList] = []
        self.current: OpenList | None = None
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
        if self.sentences_since_score > LONGEST_DIGRESSION + 2:
            self.score = None
        if self.current:
            # The sentence that the last list passed over may be the heading of the next.
            was_passed_over = self.current.digression and not any(each.code for each in self.previous)
            self.lead_in, self.waiting = list(self.previous) if was_passed_over else [], []
        goes_on = any(clause.goes_on for clause in opening_of(sentence))
        is_next = first.marker is not None and any(first.marker.follows(each.marker) for each in self.waiting)
        # "Ties are broken by" something that is half known, and this sentence does not start afresh.
        was_on_a_tie = any(each.speaks_of_a_tie for each in self.previous)
        is_half_known = was_on_a_tie and any(
            each.code and not each.is_of_the_score and each in self.previous for each in self.waiting
        )
        if goes_on or is_next or is_half_known:
            return
        last_line = (
            self.previous[-1:] if self.previous and self.previous[-1].after is Break.COLON else self.previous
        )
        is_short = bool(last_line) and is_a_short_line(last_line)
        was_an_entry = (
            bool(self.previous) and self.previous[-1].is_read and not _is_on_the_play(self.previous)
        )
        if first.marker or not (is_short or was_an_entry):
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
        # After a list, the name of another part of the event announces that part's own.
        if self.lists and any(each.is_for_a_part for each in clauses):
            return True
        return any(each.speaks_of_a_tie or (each.is_of_the_score and each.is_read) for each in clauses)

    def _opens_a_list(self, clause: Clause, sentence: Sentence) -> bool:
        if clause.is_unmistakable:
            return not clause.ending
        if clause.is_on_the_scale:
            return False
        if not self._is_announced(sentence) or any(each.has(WORDS.pairing) for each in sentence):
            return False
        if any(each.ending for each in sentence if each.start < clause.start) and not clause.goes_on:
            return False
        is_after_a_tie = any(each.speaks_of_a_tie for each in (*self.lead_in, clause))
        return clause.is_read and (is_after_a_tie or not clause.is_of_the_score)

    def _note(self, clause: Clause, is_announced: bool) -> None:
        """Keep a clause before a list, as a possible item if it is no lead-in."""
        self.lead_in.append(clause)
        if clause.is_on_the_scale and not clause.is_of_the_score:
            return
        if clause.is_of_the_score and has(f"{WORDS.decides_places}|{WORDS.leads_to}", clause.words):
            self.score, self.sentences_since_score = clause, 0
        if clause.speaks_of_a_tie and not clause.goes_on:
            self.waiting = [each for each in self.waiting if each.is_read and each.is_of_the_score]
        if clause.ending:
            self.waiting += [clause] if is_announced or clause.marker else []
        elif clause.is_read:
            self.waiting.append(clause)
        elif clause.is_on_another_topic and not self._is_due_an_item(clause):
            self.waiting = [each for each in self.waiting if each.ending]
        elif clause.speaks_of_a_tie or clause.has_a_lead_in or clause.system or clause.is_for_a_part:
            self.waiting += [clause] if is_announced and self._leads_to_an_item(clause) else []
        elif not (clause.is_prose or clause.is_on_the_scale):
            self.waiting.append(clause)

    def _leads_to_an_item(self, clause: Clause) -> bool:
        """Whether a lead-in goes on to something that breaks ties, though that is not read."""
        is_after_a_tie = any(each.speaks_of_a_tie for each in self.lead_in)
        if clause.is_of_the_score:
            return is_after_a_tie and clause.announces_the_unknown
        if clause.code:
            return is_after_a_tie or clause.announces_the_unknown
        return clause.announces_the_unknown and not clause.system

    def _is_due_an_item(self, clause: Clause) -> bool:
        """Whether a clause with a word of another topic stands where a list's first item would."""
        is_after_a_tie = any(each.speaks_of_a_tie for each in self.lead_in[-2:-1])
        is_in_place = is_after_a_tie and (clause.after is Break.COLON or clause.marker is not None)
        return clause.has(WORDS.item) or (is_in_place and not clause.is_a_statement_apart)

    def _open(self, clauses: Sentence) -> Sentence:
        first = clauses[0]
        if first.has_a_lead_in and not first.goes_on and not (first.marker and first.marker.number != 1):
            # Unknown words before such a lead-in are a part of it, but a name is not.
            self.waiting = [each for each in self.waiting if _is_kept_before(each, first)]
        found = FoundList(list(map(item_of, self.waiting)), list(self.lead_in), self.score)
        markers = [each.marker for each in self.waiting if each.marker]
        self.lists.append(found)
        self.current = OpenList(found, markers[-1] if markers else None)
        self.lead_in, self.waiting, self.score = [], [], None
        if first.marker and not any(each.speaks_of_a_tie for each in opening_of(clauses)):
            self.current.marker = first.marker
        return self.current.take(clauses)


def _is_on_the_play(sentence: Sentence) -> bool:
    """Whether a sentence is on the pairing or the scoring, whose "rating" or "win" breaks no tie."""
    return any(clause.has(WORDS.pairing) or clause.is_on_the_scale for clause in sentence)


def _is_kept_before(clause: Clause, first: Clause) -> bool:
    """Whether a clause stays an item, though the first entry has a lead-in of its own."""
    is_half_read = clause.code is not None and not clause.is_of_the_score and not first.speaks_of_a_tie
    return clause.is_read or is_half_read or bool(clause.ending) or clause.has(WORDS.not_computed)


def _may_end_a_lead_in(clause: Clause) -> bool:
    """Whether all before the colon after this clause is a lead-in, and not an item with its gloss."""
    is_an_item = clause.is_read or (clause.marker is not None and not clause.speaks_of_a_tie)
    return not (clause.goes_on or (is_an_item and not clause.is_of_the_score))
