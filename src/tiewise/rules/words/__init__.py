"""Reads a tie-break list from the words of regulations: a few names, a paragraph or a whole document.

Prose is set aside, but every word of an entry is used or is asked about. So nothing is guessed in silence.

1. `splitting` cuts the text into passages, at its punctuation, lines and numbering. `breaks` tells a line
   that ends an item from one that was only too long.
2. `clauses` tells what each is, and parts an entry from the prose around it. `phrase` reads the entry, and
   `gloss` checks a definition that goes with it.
3. `sentences` groups the clauses. `finding` looks for where a list opens, and `following` for where it ends;
   what they gather is in `items`.
4. `choosing` keeps the list, and the items, that are for this event.
5. `listing` settles what the items mean here, and gives the list or the question.

The words are data, in `languages`. `vocabulary` joins the languages, and `names` says which words name what.

`rules.lists` imports this package only for a list that is not all codes, as most of a short run is start-up.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from tiewise.model import limits
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.event_kinds import SYSTEMS
from tiewise.model.notices import Notice, NoticeKind, caution
from tiewise.rules.parsed import Answer, ListContext, ListDoubtError, Mark, ParsedList
from tiewise.rules.rule_set import RuleSet
from tiewise.rules.words.breaks import Break
from tiewise.rules.words.choosing import is_for_others, items_for, likeliest, mark_systems, systems_of
from tiewise.rules.words.clauses import Clause, quoted
from tiewise.rules.words.finding import find_lists
from tiewise.rules.words.items import FoundList, Item, item_of
from tiewise.rules.words.listing import ChosenList
from tiewise.rules.words.phrase import counts_in, parse_phrase
from tiewise.rules.words.sentences import Sentence, near_ties, sentences_of, text_of
from tiewise.rules.words.splitting import Passage, passages_in
from tiewise.rules.words.vocabulary import WORDS, compiled, has, struck_out
from tiewise.wording import Message

_NAMES_ALONE = ListContext(may_choose_rulebook=False)
# What stands within so many characters of a list may bear on it.
_NEAR = 500
_MOST_LISTS = 8


def parse_words(text: str, rule_set: RuleSet, context: ListContext | None) -> ParsedList:
    """Read the list in a text. Without an event's context, nothing but a plain lead-in is set aside."""
    if context is None and (name := _one_name(text)):
        return ChosenList(name, name.items, rule_set, _NAMES_ALONE).parsed()
    sentences = near_ties(sentences_of([Clause(text, passage) for passage in passages_in(text)]))
    clauses = [clause for sentence in sentences for clause in sentence]
    lists = find_lists(sentences) or [_all_as_items(text, sentences)]
    if context is None:
        _refuse_prose(clauses, lists)
    for found in lists:
        mark_systems(found)
    chosen = _list_for_the_event(lists, rule_set, context or _NAMES_ALONE, is_of_an_event=context is not None)
    parsed = chosen.parsed()
    start, end = chosen.items[0].start - _NEAR, chosen.items[-1].end + _NEAR
    near = [sentence for sentence in sentences if start <= sentence[0].start <= end]
    _ask_about_another_order(parsed, near)
    return parsed._replace(notices=[*parsed.notices, *_cautions_beside(chosen, near)])


def _one_name(text: str) -> FoundList | None:
    """A text that is one word, as most headings are. This spares compiling the patterns for prose."""
    if re.fullmatch(r"\w+(?:-\w+)?", text):
        with suppress(TiewiseError):
            clause = Clause(text, Passage(0, len(text), Break.FULL_STOP, None))
            return FoundList([Item(clause, 0, len(text), parse_phrase(text))], [clause])
    return None


def _all_as_items(text: str, sentences: Sequence[Sentence]) -> FoundList:
    """Take a text that has no lead-in and no unmistakable name for a bare list, or refuse it."""
    clauses = [clause for sentence in sentences for clause in sentence]
    if len(clauses) <= limits.LIST_LENGTH.most:
        named = [clause for clause in clauses if clause.code or not clause.is_prose or clause.ending]
        is_all_read = all(clause.is_read or clause.ending for clause in named)
        is_on_ties = any(clause.speaks_of_a_tie for clause in clauses)
        is_bare = not is_on_ties and not any(
            each.has_a_lead_in or each.is_on_another_topic for each in clauses
        )
        is_only_the_score = is_on_ties and all(clause.is_of_the_score for clause in named)
        if named and (is_all_read or is_bare) and not is_only_the_score:
            return FoundList(list(map(item_of, named)), clauses)
    on_ties = next((each for each in sentences if any(clause.has(WORDS.tie) for clause in each)), None)
    if on_ties:
        raise refusal("error.words_none_named", words=quoted(text_of(on_ties)))
    if len(clauses) <= 1:
        raise refusal("error.code_unknown", code=quoted(text))
    raise refusal("error.words_no_list")


def _refuse_prose(clauses: Sequence[Clause], lists: Sequence[FoundList]) -> None:
    """Refuse what is more than names and a plain lead-in, so that a heading is not taken for a tie-break."""
    items = [item.clause for found in lists for item in found.items]
    for clause in clauses:
        entry = clause.entry
        if entry and entry.phrase and any(clause in found.clauses for found in lists):
            outside = Clause(clause.source, clause.passage._replace(end=entry.start)).words
            outside += " " + Clause(clause.source, clause.passage._replace(start=entry.end)).words
            is_a_lead_in = has(f"{WORDS.tie}|{WORDS.decides_places}|{WORDS.then}", outside)
            is_plain = is_a_lead_in or not struck_out(outside, WORDS.filler)
        else:
            is_plain = clause in items or clause.is_prose
        if not is_plain:
            raise refusal("error.code_unknown", code=quoted(clause.text))


def _list_for_the_event(
    lists: Sequence[FoundList], rule_set: RuleSet, context: ListContext, is_of_an_event: bool
) -> ChosenList:
    """The one list that is this event's. Raises the question where there are several, or none is sure."""
    offers: dict[str, tuple[Message, ChosenList]] = {}
    is_sure = True
    for found in likeliest(lists, context)[:_MOST_LISTS]:
        named = systems_of(found)
        own = items_for(found, context.system)
        is_for_this = context.system is not None and any(not each.clause.is_of_the_score for each in own)
        if named and not is_for_this:
            is_sure = False
            readings = [(Message(f"words.for_{each}"), items_for(found, each)) for each in SYSTEMS]
            readings = [
                (caption, items) for caption, items in readings if any(each.is_a_tiebreak for each in items)
            ]
        else:
            wider = [item for item in found.items if item in own or item.may_be_for_both]
            readings = [(_caption(found, items), items) for items in (own, wider)]
        is_sure &= not (is_of_an_event and is_for_others(found, context))
        for caption, items in readings or [(_caption(found, found.items), found.items)]:
            chosen = ChosenList(found, items, rule_set, context)
            offers.setdefault(chosen.short_text(), (caption, chosen))
    candidates = [chosen for _, chosen in offers.values()]
    if len(candidates) == 1 and (is_sure or candidates[0].doubts):
        return candidates[0]
    passages = dict.fromkeys(quoted(text_of(each.found.clauses)) for each in candidates)
    key = "error.words_which" if len(candidates) > 1 else "error.words_for_another"
    marks = {mark._replace(entry=None, is_doubtful=True) for each in candidates for mark in each.marks()}
    raise ListDoubtError(
        Message(key, passages=[Message("words.quoted", words=each) for each in passages]),
        choices=[Answer(caption, text) for text, (caption, _) in offers.items()],
        marks=sorted(marks, key=lambda mark: mark.start),
    )


def _caption(found: FoundList, items: Sequence[Item]) -> Message:
    """A list by its own words."""
    lead_in = [clause.text for clause in found.lead_in if clause.is_for_a_part and not clause.entry]
    words = ", ".join(item.words for item in items)
    return Message("words.quoted", words=quoted(f"{lead_in[-1]}: {words}" if lead_in else words))


def _ask_about_another_order(parsed: ParsedList, near: Sequence[Sentence]) -> None:
    for sentence in near:
        if has(WORDS.other_order, " ".join(clause.words for clause in sentence)):
            doubt = Mark(sentence[0].start, sentence[-1].end, is_doubtful=True)
            raise ListDoubtError(
                Message("error.words_order", words=quoted(text_of(sentence))),
                choices=[Answer(Message("words.as_written"), parsed.short_text)],
                marks=[*parsed.marks, doubt],
            )


def _cautions_beside(chosen: ChosenList, near: Sequence[Sentence]) -> Iterator[Notice]:
    """Point out what is said around a list of the scoring or of unplayed games, and is not applied."""
    match_format = chosen.context.match_format
    words = " ".join(clause.words for sentence in near for clause in sentence)
    win, draw = (_points_for(pattern, words) for pattern in (WORDS.for_a_win, WORDS.for_a_draw))
    if match_format and win and draw and win > 1:
        used = match_format.match_scoring
        if (win, draw) != (used.win, used.draw):
            yield caution(
                NoticeKind.LIST,
                "notice.words_scale",
                win=win,
                draw=draw,
                used_win=used.win,
                used_draw=used.draw,
            )
    for sentence in near:
        is_in_the_list = any(clause in chosen.found.clauses or clause.is_unmistakable for clause in sentence)
        if not is_in_the_list and any(clause.has(WORDS.unplayed) for clause in sentence):
            yield caution(NoticeKind.LIST, "notice.words_unplayed", words=quoted(text_of(sentence)))


def _points_for(pattern: str, words: str) -> int | None:
    found = compiled(pattern).search(words)
    if not found:
        return None
    number = next(filter(None, found.groups()))
    return min(counts_in(number), default=0)
