"""Follows a list from its first entry to its end.

It goes on through its sentence, its numbering, and sentences such as "if still tied". Whatever stands in it
and is not read is a doubt. A later sentence on one of its entries is that entry's gloss.
"""

from __future__ import annotations

from collections.abc import Sequence

from tiewise.rules.words.breaks import Break
from tiewise.rules.words.clauses import Clause, quoted
from tiewise.rules.words.gloss import is_a_reference
from tiewise.rules.words.items import FoundList, Item, item_of
from tiewise.rules.words.phrase import PhraseError
from tiewise.rules.words.sentences import SHORT_LINE, Sentence, is_a_short_line, opening_of, text_of
from tiewise.rules.words.splitting import Marker
from tiewise.rules.words.vocabulary import WORDS, has, starts_with, struck_out
from tiewise.wording import Message

# A list may go on after so many sentences on something else.
LONGEST_DIGRESSION = 2
# Its numbering may go on after so many.
_LONGEST_DEFINITION = 8


class OpenList:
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
        opening = opening_of(sentence)
        if self._starts_another(sentence, opening):
            return sentence
        is_numbered = first.marker is not None and first.marker.follows(self.marker)
        if is_numbered and not self._is_a_section(sentence):
            self.marker = first.marker
            return self.take(sentence)
        if self._take_as_remark(sentence):
            self.digression = min(self.digression + 1, LONGEST_DIGRESSION)
            return ()
        if self._goes_on_in(sentence, opening, following):
            self.marker = first.marker or self.marker
            return self.take(sentence)
        if any(each.is_unmistakable or (each.speaks_of_a_tie and each.is_read) for each in sentence):
            return sentence
        self._pass_over(sentence)
        longest = _LONGEST_DEFINITION if self.marker and not first.marker else LONGEST_DIGRESSION
        return sentence if self.digression > longest else ()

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
            if has_ended and not (
                clause.is_unmistakable or clause.ending or clause.goes_on or _is_bare_entry([clause])
            ):
                continue
            if item := self._item_in(clause):
                gloss = _gloss_after(item, clauses[at:])
                at += len(gloss)
                self._add(item, gloss)
            has_ended = bool(clause.ending) or (
                not item and clause.is_on_another_topic and not clause.goes_on
            )
        self.awaits_an_item = not clauses[-1].code and (clauses[-1].goes_on or clauses[-1].speaks_of_a_tie)
        self.awaits_an_item &= clauses[-1].is_prose and not self._counts_boards(clauses[-1])
        return ()

    @property
    def _has_entries(self) -> bool:
        return any(not item.ending and not item.clause.is_of_the_score for item in self.found.items)

    @property
    def _last_code(self) -> str | None:
        last = self.found.items[-1].phrase if self.found.items else None
        return last.code if last else None

    def _counts_boards(self, clause: Clause) -> bool:
        """Whether a clause only goes on from the top board to the next."""
        rest = struck_out(clause.words, WORDS.next_boards, WORDS.then, WORDS.filler)
        return self._last_code == "TBR" and not rest

    def _item_in(self, clause: Clause) -> Item | None:
        """The item that a clause of the list is, or None for prose."""
        if self._counts_boards(clause) or (not clause.code and is_a_reference(clause.words)):
            return None
        if clause.is_read or clause.ending or clause.is_unmistakable:
            return item_of(clause)
        if clause.is_prose or clause.is_a_further_tie or clause.is_on_the_scale:
            return None
        if clause.is_a_statement_apart and (not clause.code or clause.is_of_the_score):
            self.passed_over += [] if clause.speaks_of_a_tie or clause.has(WORDS.shared) else [clause]
            return None
        if not clause.code and clause.after is Break.COMMA and starts_with(WORDS.follows, clause.words):
            return (
                item_of(clause)
                if clause.has(f"{WORDS.restricting}|{WORDS.negation}") or clause.is_for_a_part
                else None
            )
        is_a_lead_in = clause.speaks_of_a_tie or clause.has(WORDS.still_tied) or clause.system
        if is_a_lead_in and not clause.code and not clause.says_more_than_a_tie:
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
        # A code may be followed by its name.
        is_a_name = item.clause.after is Break.COMMA and not item.clause.is_a_code
        is_repeated = item.phrase is not None and item.phrase.code == self._last_code
        if not (is_a_name and is_repeated and self.found.items[-1].clause.is_a_code):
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
        is_for_a_system = any(each.leads_with_a_system for each in opening)
        is_same_sentence = sentence[0].after is Break.COLON or self.awaits_an_item
        return is_for_a_system and not (is_an_item and opening[-1].code) and not is_same_sentence

    def _is_a_section(self, sentence: Sentence) -> bool:
        """Whether a numbered sentence is the next of the regulations, and not of the list."""
        opening = opening_of(sentence)
        if (
            sentence[0].is_read
            or sentence[0].is_unmistakable
            or any(each.goes_on or each.ending for each in opening)
        ):
            return False
        marker = sentence[0].marker
        if marker and marker.number and self.marker and marker.number - 1 != self.marker.number:
            return True
        return any(each.is_a_statement_apart for each in sentence)

    def _goes_on_in(self, sentence: Sentence, opening: Sentence, following: Sentence) -> bool:
        """Whether a sentence that the numbering does not tie to the list is a part of it."""
        first = sentence[0]
        if any(each.goes_on for each in opening):
            return self.digression <= LONGEST_DIGRESSION
        if self.digression or first.has(WORDS.for_a_win):
            return False
        if self.awaits_an_item or first.after in (Break.COMMA, Break.SEMICOLON, Break.COLON, Break.WORD):
            return not self._is_a_section(sentence)
        says_something = any(
            each.code or each.ending or each.is_prose or each.announces_the_unknown for each in opening
        )
        if first.is_a_further_tie:
            return True
        if says_something and any(each.speaks_of_a_tie for each in opening):
            # A tie on points starts anew, and any other is what the list has left.
            is_on_points = any(each.has(WORDS.points) for each in opening if each.speaks_of_a_tie)
            is_apart = (
                is_on_points or first.has(WORDS.tiebreaks) or any(each.has(WORDS.prizes) for each in opening)
            )
            return not self._has_entries or not (is_apart or first.has(WORDS.teams))
        is_next_line = first.after is Break.LINE and not self.marker
        if _is_bare_entry(sentence):
            return first.is_unmistakable or is_next_line or not following or _is_bare_entry(following)
        if first.ending:
            return first.length <= SHORT_LINE and (is_next_line or not following)
        is_like_an_item = first.has(f"{WORDS.item}|{WORDS.not_computed}") or first.code is not None
        if is_next_line and first.is_unmistakable:
            return True
        return is_a_short_line(sentence) and (is_next_line or (is_like_an_item and not first.has_a_lead_in))

    def _take_as_remark(self, sentence: Sentence) -> bool:
        """Take a sentence as the gloss of an entry that it defines or qualifies, if there is one."""
        named = next((each for each in sentence if each.is_unmistakable), None)
        if named is None or any(each.goes_on for each in opening_of(sentence)):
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
        elif not meant or (named.after is Break.LINE and named.length <= SHORT_LINE):
            return False
        _add_remark(meant, sentence)
        return True

    def _may_be_an_item(self, sentence: Sentence) -> bool:
        """Whether a sentence has the look of this list's items: its next mark, or a short line among such."""
        marker = sentence[0].marker
        return marker.follows(self.marker) if marker else is_a_short_line(sentence) and not self.marker

    def _pass_over(self, sentence: Sentence) -> None:
        """Set a sentence aside, unless it ends a tie off the board or bears on the last entry."""
        items, words = self.found.items, " ".join(each.words for each in sentence)
        is_on_a_tie = any(each.speaks_of_a_tie for each in sentence)
        ending = next((each for each in sentence if each.ending), None)
        if ending and (is_on_a_tie or ending.has(WORDS.playoff)):
            items.append(item_of(ending))
        elif _is_on_a_cut(words):
            of_buchholz = [each for each in items if each.is_a_tiebreak and each.clause.has(WORDS.buchholz)]
            _add_remark(of_buchholz or items[-1:], sentence)
        elif has(WORDS.only_if_all_met, words):
            _add_remark([each for each in items if each.clause.code == "DE"], sentence)
        elif not self.digression and _qualifies_the_last(words):
            _add_remark(items[-1:], sentence)
        elif not self.digression and (weak := _unannounced_entry(sentence)):
            items.append(weak)
        elif is_on_a_tie and any(each.has(WORDS.not_computed) for each in sentence):
            items.append(item_of(next(each for each in sentence if each.has(WORDS.not_computed))))
        elif self._may_be_an_item(sentence):
            self.passed_over.append(sentence[0])
        self.digression += 1


def _is_on_a_cut(words: str) -> bool:
    """Whether words say that the best or the worst of something is left out."""
    leaves_out = has(f"{WORDS.without}|{WORDS.dropped}", words)
    return leaves_out and has(f"{WORDS.worst}|{WORDS.best}", words) and not has(WORDS.prizes, words)


def _qualifies_the_last(words: str) -> bool:
    """Whether words that name no entry restrict or cut the one before them."""
    restricts = starts_with(WORDS.refers_back, words) and has(WORDS.restricting, words)
    return restricts or has(f"{WORDS.cut}|{WORDS.median}", words)


def _unannounced_entry(sentence: Sentence) -> Item | None:
    """A doubt over a sentence such as "Rating is used", which may or may not add an entry."""
    if any(clause.is_on_another_topic for clause in sentence):
        return None
    for clause in sentence:
        item = item_of(clause)
        # Alone, "Rating" is a heading.
        if item.phrase and item.is_a_tiebreak and (len(sentence) > 1 or clause.has(WORDS.leads_to)):
            problem = PhraseError(
                Message("error.words_perhaps", words=quoted(clause.text)), [item.phrase.code]
            )
            return Item(clause, item.start, item.end, problem=problem)
    return None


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
            and (clause.is_unmistakable or clause.code != item.clause.code)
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
    """Check a later sentence against the entries that it may be about. It has to agree with one."""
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


def _is_bare_entry(sentence: Sentence) -> bool:
    """Whether a sentence starts with an entry, with no lead-in of its own."""
    if not sentence or not sentence[0].is_read:
        return False
    return not (sentence[0].has_a_lead_in or sentence[0].has(WORDS.prizes))
