"""Makes a list of the chosen items, as this event and its rulebook mean them, or asks about a doubt."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tiewise.model.choices import in_words
from tiewise.model.editions import Edition
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.event_kinds import SCORE_CODES, Score
from tiewise.model.notices import Notice, NoticeKind, caution, info
from tiewise.model.regulations import Ending, Playoff
from tiewise.rules.codes import parse_code
from tiewise.rules.parsed import Answer, ListContext, ListDoubtError, Mark, ParsedList, summary_of
from tiewise.rules.registry import RULE_SETS, is_foreign
from tiewise.rules.rule_set import RuleSet
from tiewise.rules.words.clauses import quoted
from tiewise.rules.words.items import FoundList, Item
from tiewise.rules.words.phrase import ParsedPhrase, PhraseError, parse_phrase
from tiewise.rules.words.vocabulary import WORDS, compiled, has, spelled
from tiewise.wording import Message

_US_CHESS = RULE_SETS[Edition.US_CHESS]
# The French federation cuts one result up to so many rounds, two up to the next number, and then three.
_FRENCH_CUTS = (7, 12)
_PRIZE_PLACES = 3


class ChosenList:
    """The items of a list that are for this event, with each one's meaning settled."""

    def __init__(
        self, found: FoundList, items: Sequence[Item], rule_set: RuleSet, context: ListContext
    ) -> None:
        self.found, self.context = found, context
        self.items = [replace(item, phrase=item.phrase and replace(item.phrase)) for item in items]
        # The score that ranks the teams, where the prose around the list says so.
        self.primary: str | None = None
        self._doubt_repeats()
        self._read_by_rulebook(rule_set)
        text = " ".join(clause.text for clause in found.clauses)
        if has(WORDS.french_usage, f"{spelled(text)} {text.lower()}"):
            self._read_as_french()
        if context.match_format:
            self._read_team_scores(context.match_format.primary)
        elif self.phrases and self.phrases[0].code == "GPTS" and context.system and not context.is_team_event:
            self.phrases[0].code = "PTS"
        # What breaks a tie on points comes after them, wherever the words name them again.
        is_score_later = any(each.code == "PTS" and not each.is_a_code for each in self.phrases[1:])
        if is_score_later and (found.is_announced or found.score) and self.phrases[0].code != "PTS":
            self.primary = "PTS"

    @property
    def phrases(self) -> list[ParsedPhrase]:
        return [item.phrase for item in self.items if item.phrase]

    @property
    def doubts(self) -> list[Item]:
        return [item for item in self.items if item.problem]

    def short_text(self, instead: dict[int, str] | None = None) -> str:
        """The list in codes, or in words where no code says it. `instead` answers doubts, by their start."""
        parts = [self.primary] if self.primary else []
        for item in self.items:
            if instead and item.start in instead:
                parts.append(instead[item.start])
            elif item.problem:
                parts.append(item.words)
            elif item.phrase:
                parts.append(
                    item.phrase.words if item.phrase.choices or item.phrase.rating else item.phrase.code
                )
        parts = list(filter(None, parts))
        parts = parts[1:] if parts[:1] == ["PTS"] and "PTS" not in parts[1:] else parts
        return ("; " if any(" " in part or not part.isascii() for part in parts) else " ").join(
            parts
        ) or "PTS"

    def parsed(self) -> ParsedList:
        """The list as it is read. Raises the question, if there is a doubt."""
        if self.doubts:
            raise self._question()
        phrases = self.phrases
        ratings = {phrase.rating for phrase in phrases if phrase.rating}
        if len(ratings) > 1:
            raise refusal("error.words_ratings")
        codes = [*filter(None, [self.primary]), *(phrase.code for phrase in phrases)]
        return ParsedList(
            tiebreaks=list(map(parse_code, codes)),
            notices=list(self._notices()),
            choices={name: choice for phrase in phrases for name, choice in phrase.choices.items()},
            rating=next(iter(ratings), None),
            marks=self.marks(),
            short_text=self.short_text(),
            playoff=self._playoff(),
            has_lots=any(item.ending is Ending.LOTS for item in self.items),
        )

    def marks(self) -> list[Mark]:
        marks, entry = [], 1 if self.primary else 0
        for item in self.items:
            marks.append(Mark(item.start, item.end, entry if item.phrase else None, item.problem is not None))
            entry += item.phrase is not None
        return marks

    def _doubt_repeats(self) -> None:
        """An entry that comes again after a lead-in shows that two lists have run together."""
        seen = set()
        for item in self.items:
            if item.phrase and item.is_a_tiebreak:
                code = item.phrase.code
                if code in seen and code != "DE" and item.clause.has_a_lead_in:
                    item.phrase, item.problem = (
                        None,
                        PhraseError(Message("error.words_twice", words=item.words)),
                    )
                seen.add(code)

    def _read_by_rulebook(self, rule_set: RuleSet) -> None:
        """Give the names that both rulebooks have their US meaning, if the list is a US one."""
        phrases = self.phrases
        is_all_us = not any(
            is_foreign(parse_code(each.us_code or each.code).name, _US_CHESS) for each in phrases
        )
        has_a_us_name = any(
            is_foreign(each.name, RULE_SETS[Edition.MARCH_2026]) or (each.is_us_name and is_all_us)
            for each in phrases
        )
        has_buchholz = any(each.name == "BH" and not each.us_code for each in phrases)
        is_us_list = self.context.may_choose_rulebook and has_a_us_name and not has_buchholz
        if is_us_list or rule_set.rulebook is _US_CHESS.rulebook:
            for phrase in phrases:
                phrase.code = phrase.us_code or phrase.code

    def _read_as_french(self) -> None:
        """Size a cut by the number of rounds, and say that the French performance is another."""
        for item in self.items:
            phrase, rounds = item.phrase, self.context.rounds
            if phrase and phrase.code == "TPR":
                phrase.caution_key = "notice.words_french_performance"
            if not (phrase and phrase.lacks_a_count):
                continue
            sized = [phrase.code.replace("1", str(count)) for count in range(1, len(_FRENCH_CUTS) + 2)]
            if rounds is None:
                item.phrase, item.problem = (
                    None,
                    PhraseError(Message("error.words_rounds", words=item.words), sized),
                )
            else:
                phrase.code = sized[sum(rounds > most for most in _FRENCH_CUTS)]
                phrase.caution_key = "notice.words_french_cut"

    def _read_team_scores(self, primary: Score) -> None:
        """Tell the score that ranks the teams from the one that breaks their ties."""
        items = [item for item in self.items if item.phrase]
        ranking = self._ranking_score(items, primary)
        for item in items:
            phrase = item.phrase
            if phrase and phrase.code == "PTS" and not phrase.is_a_code and item is not ranking:
                phrase.code = "GPTS"
        named = list(map(_score_code, self.phrases))
        if ranking and ranking.phrase:
            # Plain points beside match points are the points of the games.
            if ranking.phrase.code == "PTS" and "MPTS" in named:
                ranking.phrase.code = "GPTS"
            return
        stated = self.found.score.code if self.found.score else None
        if stated in SCORE_CODES.values():
            self.primary = stated
        elif named and named[0] in SCORE_CODES.values():
            is_after_a_tie = any(clause.speaks_of_a_tie for clause in self.found.lead_in)
            other = "MPTS" if named[0] == "GPTS" else "GPTS"
            self.primary = other if is_after_a_tie else SCORE_CODES[primary]

    def _ranking_score(self, items: Sequence[Item], primary: Score) -> Item | None:
        """The first item, if it is the score that decides the places."""
        first = items[0] if items else None
        if first is None or first.phrase is None or first.phrase.name != "PTS":
            return None
        phrase, others = first.phrase, [_score_code(item.phrase) for item in items[1:] if item.phrase]
        lead_in = [clause for clause in self.found.clauses if clause.start <= first.clause.start]
        is_after_a_tie = any(clause.speaks_of_a_tie for clause in lead_in)
        is_said_to_rank = (
            any(has(WORDS.decides_places, clause.lead) for clause in lead_in) and not is_after_a_tie
        )
        if phrase.is_a_code or is_said_to_rank or (first.clause is self.found.score and not is_after_a_tie):
            return first
        if phrase.code == "MPTS":
            # Under a mere heading, a list often opens with the score itself.
            is_on_points = any(has(WORDS.points, each.lead) for each in lead_in if each.speaks_of_a_tie)
            breaks_ties = is_after_a_tie and (is_on_points or primary == "GP" or self.found.score is not None)
            return first if not breaks_ties or {"GPTS", "PTS"} & set(others) else None
        if phrase.code == "PTS" and not is_after_a_tie and not has(WORDS.total, spelled(phrase.words)):
            return first
        return first if "MPTS" in others or (phrase.code == "PTS" and "GPTS" in others) else None

    def _notices(self) -> Iterator[Notice]:
        """Say how the words were read, and then caution where they allow another reading."""
        if read_as := [_read_as(phrase) for phrase in self.phrases if not phrase.is_a_code]:
            yield info(NoticeKind.LIST, "notice.words", items=read_as)
        for item in self.items:
            if item.ending:
                key = "notice.words_lots" if item.ending is Ending.LOTS else "notice.words_playoff"
                yield caution(NoticeKind.LIST, key, words=item.words)
            elif item.phrase and item.phrase.caution_key:
                yield caution(
                    NoticeKind.LIST, item.phrase.caution_key, words=item.phrase.words, code=item.phrase.code
                )

    def _playoff(self) -> Playoff | None:
        """The play-off that the words speak of, after the tie-breaks that stand before it in the list."""
        for at, item in enumerate(self.items):
            if item.ending is Ending.PLAYOFF:
                around = spelled(item.clause.source[max(item.start - 80, 0) : item.end])
                before = sum(each.is_a_tiebreak for each in self.items[:at])
                last = 1 if has(WORDS.first_place, around) else _PRIZE_PLACES
                return Playoff(1, last, before if item.clause in self.found.clauses else 0)
        return None

    def _question(self) -> ListDoubtError:
        """All the doubts, with the answers to the first."""
        first, problems = self.doubts[0], [item.problem.message for item in self.doubts if item.problem]
        codes = _alternatives(first) or (
            first.problem.codes if isinstance(first.problem, PhraseError) else ()
        )
        answers = [
            Answer(Message("words.read_as", name=parse_code(code)), self.short_text({first.start: code}))
            for code in dict.fromkeys(codes)
        ]
        if len(self.items) > 1:
            answers.append(
                Answer(Message("words.leave_out", words=first.words), self.short_text({first.start: ""}))
            )
        if len(problems) > 1:
            return ListDoubtError(summary_of(len(problems)), problems, answers, self.marks())
        if _alternatives(first):
            problems = [Message("error.words_either", words=first.words)]
        return ListDoubtError(problems[0], (), answers, self.marks())


def _score_code(phrase: ParsedPhrase) -> str:
    """A phrase's code, in one spelling for a team's score."""
    return {"PTS:MP": "MPTS", "PTS:GP": "GPTS"}.get(phrase.code, phrase.code)


def _alternatives(item: Item) -> list[str]:
    """The tie-breaks on either side of an "or"."""
    sides = compiled(WORDS.alternative).split(spelled(item.words))
    try:
        return [parse_phrase(side.strip()).code for side in sides] if len(sides) > 1 else []
    except TiewiseError:
        return []


def _read_as(phrase: ParsedPhrase) -> Message:
    """The words beside what they were taken for, so that the user can check it."""
    code = parse_code(phrase.code).code
    details = [in_words(name, choice) for name, choice in phrase.choices.items()]
    if phrase.rating:
        details.append(Message(f"rating.{phrase.rating}"))
    meaning = Message("name.detailed", name=code, details=details) if details else code
    return Message("notice.words_item", words=quoted(phrase.words), code=meaning)
