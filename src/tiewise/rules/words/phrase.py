"""Reads one phrase of a list, striking out each word as it is understood."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from tiewise.model.choices import AdjustedScore, Choice, DummyRule, Switch, in_words
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.source import RatingKind
from tiewise.rules.codes import looks_like_code, parse_code
from tiewise.rules.definition import Needs, Rule, ValueRule
from tiewise.rules.modifiers import Option
from tiewise.rules.registry import REGISTRY
from tiewise.rules.rule_set import RuleSet
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.words import vocabulary
from tiewise.rules.words.vocabulary import NAME_PATTERNS, NamePattern
from tiewise.wording import Message

_COUNT = "|".join(vocabulary.COUNTS.values())
# The rules of a play-off may speak of wins, colours and points, but of no other tie-break.
_IN_A_PLAYOFF = ("WIN", "BWG", "BPG", "DE", "PTS")
_WHAT_IS_CUT = rf"( (results?|scores?|результат\w*|показател\w+|{vocabulary.OPPONENTS}))*"
# A cut that is written as in `Buchholz-1`.
_HYPHEN_AND_COUNT = r"\w ?- ?[1-9]\b"
# "The lowest" in the singular, which says that one result is cut.
_SINGULAR = r"(ого|его|ей)\b|(worst|lowest|weakest)(?! \w+s\b)"


@dataclass
class ParsedPhrase:
    """What one phrase says. `code` is empty for words that name nothing to compute, such as lots."""

    words: str
    code: str = ""
    # Whether the words are the code itself.
    is_a_code: bool = False
    # The key of a caution, where the words allow another reading or are left to the arbiter.
    caution_key: str | None = None
    choices: Mapping[str, Choice] = field(default_factory=dict)
    rating: RatingKind | None = None
    # Whether the words say that the places go by this, and not only the ties.
    decides_places: bool = False

    @property
    def read_as(self) -> Message:
        """The words beside what they were taken for, so that the user can check it."""
        code = parse_code(self.code).code
        details = [in_words(name, choice) for name, choice in self.choices.items()]
        if self.rating:
            details.append(Message(f"rating.{self.rating}"))
        meaning = Message("name.detailed", name=code, details=details) if details else code
        return Message("notice.words_item", words=self.words, code=meaning)


class _UnreadWords:
    """The words of a phrase that are not yet understood, in the spelling of `vocabulary`."""

    def __init__(self, phrase: str) -> None:
        self.left = " ".join(re.findall(r"[^\W_]+|%", phrase.lower().replace("ё", "е")))

    def has(self, pattern: str) -> bool:
        return self._find(pattern) is not None

    def take(self, pattern: str) -> str:
        """Strike out the first match and give it, or give an empty string."""
        match = self._find(pattern)
        if match is None:
            return ""
        self.left = f"{self.left[: match.start()]} {self.left[match.end() :]}"
        self.left = " ".join(self.left.split())
        return match[0]

    def take_all(self, pattern: str) -> None:
        while pattern and self.take(pattern).strip():
            pass

    def _find(self, pattern: str) -> re.Match[str] | None:
        return re.search(rf"(?<!\w)(?:{pattern})(?!\w)", self.left)


def parse_phrase(phrase: str, rule_set: RuleSet) -> ParsedPhrase:
    """Read a phrase: any conditions, the tie-break's name, and its modifiers. Refuses a word left over."""
    if named := _code_by_full_name(phrase, rule_set):
        return ParsedPhrase(phrase, named)
    outside, code = _without_its_code(phrase)
    words, parsed = _UnreadWords(outside), ParsedPhrase(phrase)
    if words.take(vocabulary.ONLY_IF_ALL_MET):
        parsed.choices = {Switch.ENCOUNTER_ONLY_IF_ALL_MET.value: True}
    parsed.decides_places = bool(words.take(vocabulary.DECIDES_PLACES))
    if words.take(vocabulary.IF_LEVEL):
        parsed.decides_places = False
        words.take_all(f"{vocabulary.IF_LEVEL}|{vocabulary.DECIDES_PLACES}")
    name_pattern = _name_in(words)
    if ending := _lots_or_playoff(words, name_pattern, phrase):
        return ending
    if name_pattern is None:
        words.take_all(vocabulary.FILLER)
        if words.left or code or parsed.choices:
            raise refusal("error.code_unknown", code=phrase)
        return parsed
    _read_name(words, name_pattern, parsed)
    _refuse_what_is_left(words, name_pattern, parsed)
    if code:
        _prefer_written_code(parsed, code)
    return parsed


def names_a_tiebreak(phrase: str, rule_set: RuleSet) -> bool:
    return bool(_code_by_full_name(phrase, rule_set) or _name_in(_UnreadWords(phrase)))


def _lots_or_playoff(
    words: _UnreadWords, name_pattern: NamePattern | None, phrase: str
) -> ParsedPhrase | None:
    """The phrase as a drawing of lots or a play-off, if it is one. Neither is computed."""
    if words.has(vocabulary.LOTS) and name_pattern:
        raise refusal("error.words_together", words=phrase)
    if words.has(vocabulary.LOTS):
        return ParsedPhrase(phrase, caution_key="notice.words_lots")
    if words.has(vocabulary.PLAYOFF) and (name_pattern is None or name_pattern.code in _IN_A_PLAYOFF):
        return ParsedPhrase(phrase, caution_key="notice.words_playoff")
    return None


def _without_its_code(phrase: str) -> tuple[str, str | None]:
    """Part a phrase from a code that stands before its name or after it: `Buchholz Cut-1 (BH-C1)`."""
    for match in re.finditer(r"[(\[]([\w/:+-]+)[)\]]|^([A-Z][A-Z0-9/:+-]+) ", phrase):
        code, rest = match[1] or match[2], phrase.replace(match[0], " ")
        if looks_like_code(code) and _name_in(_UnreadWords(rest)):
            return rest, code
    return phrase, None


def _code_by_full_name(phrase: str, rule_set: RuleSet) -> str | None:
    """The code of the definition that has this whole phrase, less filler, among its `names`."""
    filler = r"\b(the|system|scores?|tie.?breaks?|tiebreakers?|по|систем\w+|коэффициент\w*|показател\w+)\b"
    words = " ".join(re.sub(filler, " ", phrase.lower().replace("ё", "е").strip(" .:")).split())
    for rule in REGISTRY.values():
        patterns = [rule.names.anywhere]
        if rule.name in rule_set.articles:
            patterns.append(rule.names.at_home)
        if words and any(re.fullmatch(pattern, words) for pattern in patterns):
            return rule.name
    return None


def _name_in(words: _UnreadWords) -> NamePattern | None:
    """The first name that the words fit, if any. Nothing is struck out."""
    named = next((pattern for pattern in NAME_PATTERNS if all(map(words.has, pattern.words))), None)
    first = words.left.partition(" ")[0]
    # A code may be followed by its cut in words: `BH cut 1`.
    cuts = f"{vocabulary.CUT}|{vocabulary.MEDIAN}|{vocabulary.WITHOUT}"
    if first.upper() in REGISTRY and words.has(cuts) and (named is None or named.code == "BH"):
        return NamePattern(first.upper(), (first,))
    return named


def _read_name(words: _UnreadWords, name_pattern: NamePattern, parsed: ParsedPhrase) -> None:
    """Strike out the tie-break's name and what modifies it, and put the code into `parsed`."""
    parsed.code = name_pattern.code
    if name_pattern.code == "AOB" and not words.has(vocabulary.OPPONENTS):
        _read_averaged_buchholz(words, parsed)
    rule = REGISTRY.get(parsed.code)
    suffix = _read_cut(words, rule, parsed) if rule else ""
    for pattern in name_pattern.words:
        words.take(pattern)
    if parsed.code == "WIN":
        _read_wins(words, parsed)
    elif parsed.code == "RTNG" and words.take(vocabulary.LESS):
        suffix += "/R"
    elif rule:
        suffix += _read_unplayed_games(words, rule, parsed)
    words.take_all(name_pattern.paraphrase)
    if rule and Needs.RATINGS in rule.needs:
        kinds = {RatingKind.NATIONAL: vocabulary.NATIONAL, RatingKind.FIDE: vocabulary.FIDE}
        parsed.rating = next((kind for kind, pattern in kinds.items() if words.take(pattern)), None)
    if rule and rule.scores and name_pattern.code != "PTS":
        parsed.code += _read_team_score(words)
    parsed.code += suffix


def _read_averaged_buchholz(words: _UnreadWords, parsed: ParsedPhrase) -> None:
    """Settle an "averaged Buchholz", which to an arbiter is as often the median as the opponents' mean."""
    if words.has(vocabulary.BEST) and words.has(vocabulary.WORST):
        parsed.code = "BH"
    elif words.has(r"усредн\w*"):
        raise refusal("error.words_average", words=parsed.words)
    else:
        parsed.caution_key = "notice.words_average"


def _read_cut(words: _UnreadWords, rule: Rule, parsed: ParsedPhrase) -> str:
    """Read a cut, and give its modifier, such as `/C2`, or an empty string.

    It is written as `Cut-2`, `without the two lowest`, `median` or `without the best and the worst`.
    """
    if Option.CUT not in rule.options:
        return ""
    best, worst = (
        rf"(?:(?:{_COUNT}) )?(?:{ends}){_WHAT_IS_CUT}" for ends in (vocabulary.BEST, vocabulary.WORST)
    )
    both = words.take(
        rf"{vocabulary.WITHOUT} (?:{best} (?:and|и)(?: the)? {worst}|{worst} (?:and|и)(?: the)? {best})"
    )
    lowest = "" if both else words.take(rf"{vocabulary.WITHOUT} {worst}")
    is_median = words.has(vocabulary.MEDIAN) and not lowest
    named = words.take(rf"(?:{vocabulary.MEDIAN if is_median else vocabulary.CUT})(?: ?(?:{_COUNT}))?|c[1-9]")
    if not (both or lowest or named or re.search(_HYPHEN_AND_COUNT, parsed.words)):
        return ""
    named_apart = re.sub("(?<=[a-zа-я])(?=[0-9])", " ", named)  # `cut2` as `cut 2`
    stated = " ".join([both, lowest, named_apart, words.take("[1-9]")])
    counts = {
        count for count, pattern in vocabulary.COUNTS.items() if re.search(rf"\b(?:{pattern})\b", stated)
    }
    if len(counts) > 1:
        raise refusal(
            "error.words_qualifier", words=parsed.words, code=rule.name, unused=" ".join(stated.split())
        )
    if not (counts or both or is_median or re.search(_SINGULAR, lowest)):
        parsed.caution_key = "notice.words_cut"
    return f"/{'M' if both or is_median else 'C'}{min(counts, default=1)}"


def _read_wins(words: _UnreadWords, parsed: ParsedPhrase) -> None:
    """Tell WON from WIN by what is said of forfeits and byes, and caution if nothing is."""
    kind = f"(?:{vocabulary.FORFEITS}|{vocabulary.UNPLAYED}|{vocabulary.BYES})"
    kinds = rf"{kind}(?: (?:and|or|и) {kind})*"
    if words.take(rf"{vocabulary.WITHOUT} {kinds}|{kinds} (?:{vocabulary.NOT_COUNTED})"):
        parsed.code = "WON"
    elif not words.take(rf"(?:{vocabulary.INCLUDING}) {kinds}|{kinds} (?:count|(?:are )?included)"):
        parsed.caution_key = "notice.words_wins"


def _read_unplayed_games(words: _UnreadWords, rule: Rule, parsed: ParsedPhrase) -> str:
    """Read how unplayed games count into the choices, and give `/P` if forfeits count as games."""
    if isinstance(rule, ValueRule) and TieBreak(rule).follows_unplayed_rules:
        as_draws = r"(?:(?:count|counted|are|as|treated|счита\w+|засчитыва\w+|как|за) )+(?:draws?|ничь\w+)"
        if words.take(rf"(?:{vocabulary.UNPLAYED}) {as_draws}"):
            parsed.choices = {**parsed.choices, "adjusted_score": AdjustedScore.DRAWS}
        elif words.take(rf"{vocabulary.WITHOUT} (?:{vocabulary.UNPLAYED})"):
            parsed.choices = {**parsed.choices, "dummy": DummyRule.NONE}
    forfeits = f"(?:{vocabulary.FORFEITS})"
    as_games = rf"(?:{vocabulary.INCLUDING}) {forfeits}|{forfeits} (?:count|included|as games|как партии)"
    return "/P" if Option.FORFEITS in rule.options and words.take(as_games) else ""


def _read_team_score(words: _UnreadWords) -> str:
    """Read which of a team's scores the tie-break counts, and give its modifier."""
    if words.take(vocabulary.GAME_POINTS):
        return ":GP"
    if words.take(vocabulary.MATCH_POINTS):
        return ":MP"
    return ""


def _refuse_what_is_left(words: _UnreadWords, name_pattern: NamePattern, parsed: ParsedPhrase) -> None:
    """Refuse a phrase that has more than filler left, or a condition that its tie-break cannot have."""
    tiebreak = parse_code(parsed.code)
    words.take_all(vocabulary.FILLER)
    unused = words.left
    if not tiebreak.lowest_first:
        words.take_all(vocabulary.MORE)
    has_a_stray_condition = Switch.ENCOUNTER_ONLY_IF_ALL_MET in parsed.choices and not tiebreak.orders_groups
    if words.left or has_a_stray_condition:
        raise _refusal(words, name_pattern, parsed.words, unused or parsed.words)


def _refusal(words: _UnreadWords, name_pattern: NamePattern, phrase: str, unused: str) -> TiewiseError:
    """Say why words are left: they ask for a sum of Buchholz, name another tie-break, or are unknown."""
    if name_pattern.code == "BH" and words.has(rf"sum|сумм\w+|{vocabulary.OPPONENTS}"):
        return refusal("error.words_sum_of_buchholz", words=phrase)
    other = _name_in(words)
    is_another = other is not None and other.code not in ("PTS", "RTNG")
    if is_another or any(looks_like_code(word) and word.upper() in phrase for word in words.left.split()):
        return refusal("error.words_together", words=phrase)
    return refusal("error.words_qualifier", words=phrase, code=name_pattern.code, unused=unused)


def _prefer_written_code(parsed: ParsedPhrase, code: str) -> None:
    """Go by a code that stands beside the name, unless the words clearly say something else."""
    by_words, by_code = parse_code(parsed.code), parse_code(code)
    # The code says exactly what the words leave open.
    if by_code.code != by_words.code and not parsed.caution_key:
        if by_code.rule is not by_words.rule:
            raise refusal("error.words_together", words=parsed.words)
        if by_words.modifiers != TieBreak(by_words.rule).modifiers:
            raise refusal("error.words_qualifier", words=parsed.words, code=by_words.code, unused=code)
    parsed.code, parsed.caution_key = code, None
