"""A list as it is found in a text, and its items."""

from __future__ import annotations

from dataclasses import dataclass, field

from tiewise.model.errors import TiewiseError
from tiewise.model.event_kinds import System
from tiewise.model.regulations import Ending
from tiewise.rules.words.clauses import Clause, quoted
from tiewise.rules.words.gloss import with_gloss
from tiewise.rules.words.phrase import ParsedPhrase, PhraseError
from tiewise.wording import Message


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
