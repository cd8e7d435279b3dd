"""Reads the words of one entry, striking out each word as it is understood. None may be left."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tiewise.model.choices import AdjustedScore, Choice, DummyRule, Switch
from tiewise.model.errors import TiewiseError
from tiewise.model.source import RatingKind
from tiewise.rules.codes import looks_like_code, parse_code, spell
from tiewise.rules.definition import Needs, Rule, ValueRule
from tiewise.rules.modifiers import Option
from tiewise.rules.registry import REGISTRY
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.words.names import SUM_OF_BUCHHOLZ, NamePattern, name_in, us_name
from tiewise.rules.words.vocabulary import WORDS, compiled, has, spelled, struck_out
from tiewise.wording import Message

_COUNTS = {1: f"1|{WORDS.one}", 2: f"2|{WORDS.two}", 3: f"3|{WORDS.three}"} | {
    n: str(n) for n in range(4, 10)
}
_COUNT = f"(?:{WORDS.one}|{WORDS.two}|{WORDS.three}|[1-9])"
_WHAT_IS_CUT = rf"(?: (?:{WORDS.what_is_cut}|{WORDS.opponents}(?: s)?)){{0,3}}"
_BEST, _WORST = (rf"(?:{_COUNT} )?{end}(?: {_COUNT})?{_WHAT_IS_CUT}" for end in (WORDS.best, WORDS.worst))
_AND = rf"{WORDS.conjunction}(?: {WORDS.links})?(?: {WORDS.without})?"
_BOTH = f"(?:{_BEST} {_AND} {_WORST}|{_WORST} {_AND} {_BEST})"
_LEAVING_OUT = f"(?:{WORDS.without}|{WORDS.dropped})"
_IS_DROPPED = rf"(?: (?!{WORDS.negation} )\w+){{0,2}} {WORDS.dropped}$"
_NOT_PLAYED = f"(?:{WORDS.forfeits}|{WORDS.unplayed}|{WORDS.byes})"
_ALL_NOT_PLAYED = rf"{_NOT_PLAYED}(?: (?:{WORDS.conjunction}|{WORDS.alternative}) {_NOT_PLAYED}){{0,3}}"
# A cut that is written as in `Buchholz-1`.
_HYPHEN_AND_COUNT = r"\w ?[-–−(]-? ?[1-9]\b"


class PhraseError(TiewiseError):
    """Words that are not one known entry. `codes` are the entries that they may mean."""

    def __init__(self, message: Message, codes: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.codes = codes


@dataclass
class ParsedPhrase:
    """What the words of one entry say."""

    words: str
    code: str
    # What they mean in a US list, if that is something else.
    us_code: str = ""
    # Whether they are a name that shows a list to be a US one.
    is_us_name: bool = False
    # Whether the words are the code itself.
    is_a_code: bool = False
    # The key of a caution, where the words allow another reading.
    caution_key: str | None = None
    choices: Mapping[str, Choice] = field(default_factory=dict)
    rating: RatingKind | None = None
    # Whether it has a cut or a median whose size the words leave open.
    lacks_a_count: bool = False

    @property
    def name(self) -> str:
        """The code without its modifiers. That of either team score is `PTS`."""
        return parse_code(self.code).name


class UnreadWords:
    """The words of a phrase that are not yet understood, in the spelling of `vocabulary`."""

    def __init__(self, phrase: str) -> None:
        self.left = spelled(phrase)

    def has(self, pattern: str) -> bool:
        return has(pattern, self.left)

    def take(self, pattern: str) -> str:
        """Strike out the first match and give it, or give an empty string."""
        match = compiled(pattern).search(self.left)
        if match is None:
            return ""
        self.left = " ".join(f"{self.left[: match.start()]} {self.left[match.end() :]}".split())
        return match[0]

    def take_all(self, *patterns: str) -> None:
        self.left = struck_out(self.left, *patterns)


def parse_phrase(phrase: str) -> ParsedPhrase:
    """Read a tie-break's name with its modifiers and conditions. Refuses a word that is left over."""
    if looks_like_code(phrase) and not re.search(r"[\s(]", phrase):
        return ParsedPhrase(phrase, spell(parse_code(phrase)), is_a_code=True)
    in_us = us_name(spelled(phrase))
    try:
        parsed = _parse_fide_name(phrase)
    except TiewiseError:
        if in_us is None:
            raise
        return ParsedPhrase(phrase, in_us, is_us_name=True)
    parsed.us_code, parsed.is_us_name = in_us or _us_meaning(parsed), in_us is not None
    return parsed


def _us_meaning(parsed: ParsedPhrase) -> str:
    """The US tie-break that has the same name as this FIDE one, if any."""
    words = spelled(parsed.words)
    if parsed.code == "DE" and not parsed.choices:
        return "H2H"
    if parsed.code == "PS" and has(WORDS.cumulative, words):
        return "CUM"
    return "MED" if parsed.code == "BH/M1" and not has(WORDS.buchholz, words) else ""


def _parse_fide_name(phrase: str) -> ParsedPhrase:
    outside, code = _without_its_code(phrase)
    words, parsed = UnreadWords(outside), ParsedPhrase(phrase, "")
    if words.take(WORDS.only_if_all_met):
        parsed.choices = {Switch.ENCOUNTER_ONLY_IF_ALL_MET.value: True}
    name_pattern = _name_in(words)
    if name_pattern is None:
        raise PhraseError(Message("error.code_unknown", code=phrase))
    _read_name(words, name_pattern, parsed)
    _refuse_what_is_left(words, name_pattern, parsed, outside)
    if code:
        _prefer_written_code(parsed, code)
    return parsed


def _without_its_code(phrase: str) -> tuple[str, str | None]:
    """Part a phrase from a code that stands before its name or after it: `Buchholz Cut-1 (BH-C1)`."""
    for match in re.finditer(r"[(\[]([\w/:+-]+)[)\]]|^([A-Z][A-Z0-9/:+-]+) ", phrase):
        code, rest = match[1] or match[2], phrase.replace(match[0], " ")
        if looks_like_code(code) and _name_in(UnreadWords(rest)):
            return rest, code
    return phrase, None


def _name_in(words: UnreadWords) -> NamePattern | None:
    """The first name that the words fit, if any. Nothing is struck out."""
    named = name_in(words.left)
    first = words.left.partition(" ")[0]
    # A code may be followed by its cut in words: `BH cut 1`.
    has_a_cut = words.has(f"{WORDS.cut}|{WORDS.median}|{WORDS.without}")
    if first.upper() in REGISTRY and has_a_cut and (named is None or named.code == "BH"):
        return NamePattern(first.upper(), (first,))
    return named


def _read_name(words: UnreadWords, name_pattern: NamePattern, parsed: ParsedPhrase) -> None:
    """Strike out the tie-break's name and what modifies it, and put the code into `parsed`."""
    parsed.code = name_pattern.code
    if name_pattern.code == "AOB" and not words.has(WORDS.opponents):
        _read_averaged_buchholz(words, parsed)
    rule = REGISTRY.get(parsed.code)
    suffix = _read_cut(words, rule, parsed) if rule else ""
    if parsed.code == "WIN":
        _read_wins(words, parsed)
    elif parsed.code == "WON" and not words.has(f"{WORDS.over_the_board}|{_NOT_PLAYED}"):
        parsed.caution_key = "notice.words_games_won"
    for pattern in name_pattern.words:
        words.take(pattern)
    if parsed.code == "RTNG" and words.take(WORDS.less):
        suffix += "/R"
    elif rule:
        suffix += read_unplayed_games(words, rule, parsed)
    # Direct encounter speaks of the points that are level, and the others of those that they count.
    if parsed.code == "DE":
        words.take_all(rf"(?=\S+ \S+ \S+)(?:{WORDS.tie})")
    score = _read_team_score(words) if rule and rule.scores and name_pattern.code != "PTS" else ""
    words.take_all(name_pattern.paraphrase)
    if rule and Needs.RATINGS in rule.needs:
        kinds = {RatingKind.NATIONAL: WORDS.national, RatingKind.FIDE: WORDS.fide}
        parsed.rating = next((kind for kind, pattern in kinds.items() if words.take(pattern)), None)
    parsed.code += score + suffix


def _read_averaged_buchholz(words: UnreadWords, parsed: ParsedPhrase) -> None:
    """Settle an "averaged Buchholz", which to an arbiter is as often the median as the opponents' mean."""
    if words.has(WORDS.best) and words.has(WORDS.worst):
        parsed.code = "BH"
    elif words.has(WORDS.averaged):
        raise PhraseError(Message("error.words_average", words=parsed.words), ["BH/M1", "AOB"])
    else:
        parsed.caution_key = "notice.words_average"


def _read_cut(words: UnreadWords, rule: Rule, parsed: ParsedPhrase) -> str:
    """Read a cut, and give its modifier, such as `/C2`, or an empty string.

    It is written as `Cut-2`, `without the two lowest`, `median` or `without the best and the worst`.
    """
    if Option.CUT not in rule.options:
        return ""
    is_uncut = words.has(WORDS.uncut) and not words.has(WORDS.total)
    if is_uncut and rule.name == "BH":
        words.take(WORDS.uncut)
    both = words.take(rf"{_LEAVING_OUT} {_BOTH}|{_BOTH}{_IS_DROPPED}")
    lowest = "" if both else words.take(rf"{_LEAVING_OUT} {_WORST}|{_WORST}{_IS_DROPPED}")
    is_median = words.has(WORDS.median) and not lowest
    named = words.take(rf"(?:{_COUNT} )?{WORDS.median if is_median else WORDS.cut}(?: ?{_COUNT})?|[cс][1-9]")
    # It may be said in two languages.
    if named and not is_median:
        named += " " + words.take(rf"{WORDS.cut} ?{_COUNT}")
    if not (both or lowest or named or re.search(_HYPHEN_AND_COUNT, parsed.words)):
        return ""
    named_apart = re.sub("(?<=[a-zа-я])(?=[0-9])", " ", named)  # `cut2` as `cut 2`
    stated = " ".join(f"{both} {lowest} {named_apart} {words.take('[1-9]')}".split())
    counts = counts_in(stated)
    if has(WORDS.one_worst, lowest) and not counts_in(lowest):
        counts.add(1)
    if len(counts) > 1 or is_uncut:
        message = Message("error.words_qualifier", words=parsed.words, code=rule.name, unused=stated)
        raise PhraseError(message, [*(f"{rule.name}/C{count}" for count in sorted(counts or {1})), rule.name])
    parsed.lacks_a_count = not (counts or both)
    if parsed.lacks_a_count and not is_median:
        parsed.caution_key = "notice.words_cut"
    return f"/{'M' if both or is_median else 'C'}{min(counts, default=1)}"


def counts_in(words: str) -> set[int]:
    """The small numbers that the words have, in figures or spelled out."""
    return {count for count, pattern in _COUNTS.items() if has(pattern, words)}


def _read_wins(words: UnreadWords, parsed: ParsedPhrase) -> None:
    """Tell WON from WIN by what is said of forfeits and byes, and caution if nothing is."""
    if words.take(rf"{WORDS.without} {_ALL_NOT_PLAYED}|{_ALL_NOT_PLAYED} {WORDS.not_counted}"):
        parsed.code = "WON"
    elif not words.take(rf"{WORDS.including} {_ALL_NOT_PLAYED}|{_ALL_NOT_PLAYED} {WORDS.counted}"):
        parsed.caution_key = "notice.words_wins"


def read_unplayed_games(words: UnreadWords, rule: Rule, parsed: ParsedPhrase) -> str:
    """Read how unplayed games count into the choices, and give `/P` if forfeits count as games."""
    if isinstance(rule, ValueRule) and TieBreak(rule).follows_unplayed_rules:
        if words.take(rf"{WORDS.unplayed} {WORDS.as_draws}"):
            parsed.choices = {**parsed.choices, "adjusted_score": AdjustedScore.DRAWS}
        elif words.take(rf"{WORDS.without} {WORDS.unplayed}"):
            parsed.choices = {**parsed.choices, "dummy": DummyRule.NONE}
    as_games = rf"{WORDS.including} {WORDS.forfeits}|{WORDS.forfeits} {WORDS.counted}"
    return "/P" if Option.FORFEITS in rule.options and words.take(as_games) else ""


def _read_team_score(words: UnreadWords) -> str:
    """Read which of a team's scores the tie-break counts, and give its modifier."""
    if words.take(WORDS.game_points):
        return ":GP"
    if words.take(WORDS.match_points):
        return ":MP"
    return ""


def _refuse_what_is_left(
    words: UnreadWords, name_pattern: NamePattern, parsed: ParsedPhrase, outside: str
) -> None:
    """Refuse a phrase that has more than filler left, or a condition that its tie-break cannot have."""
    tiebreak = parse_code(parsed.code)
    # The result with Black is no count of games, and the Spanish "de" is filler only inside a name.
    is_a_result = parsed.code == "BPG" and words.has(WORDS.what_is_cut)
    if outside.upper().endswith(" DE") or (not outside.isupper() and has("DE", outside)):
        raise PhraseError(Message("error.words_together", words=parsed.words), [parsed.code, "DE"])
    words.take_all(WORDS.filler)
    unused = words.left
    if not tiebreak.lowest_first:
        words.take_all(WORDS.more)
    has_a_stray_condition = Switch.ENCOUNTER_ONLY_IF_ALL_MET in parsed.choices and not tiebreak.orders_groups
    if words.left or has_a_stray_condition or is_a_result:
        raise _refusal(words, name_pattern, parsed, unused)


def _refusal(words: UnreadWords, name_pattern: NamePattern, parsed: ParsedPhrase, unused: str) -> PhraseError:
    """Say why words are left: they ask for a sum of Buchholz, name another tie-break, or are unknown."""
    phrase = parsed.words
    if name_pattern.code == "BH" and words.left and not struck_out(words.left, WORDS.total, WORDS.opponents):
        return PhraseError(Message("error.words_sum_of_buchholz", words=phrase), [SUM_OF_BUCHHOLZ, "BH"])
    other = _name_in(words)
    others = [other.code] if other and other.code not in ("PTS", "RTNG", SUM_OF_BUCHHOLZ) else []
    others += [
        word.upper() for word in words.left.split() if looks_like_code(word) and word.upper() in phrase
    ]
    if others or words.has(WORDS.lots):
        return PhraseError(Message("error.words_together", words=phrase), [parsed.code, *others])
    unused = as_written(unused, phrase)
    message = Message("error.words_qualifier", words=phrase, code=name_pattern.code, unused=unused)
    may_be_cut = words.has(f"{WORDS.worst}|{WORDS.dropped}|{WORDS.without}") and parsed.code == "BH"
    return PhraseError(message, ["BH/C1", "BH/C2", "BH/M1", "BH"] if may_be_cut else [parsed.code])


def as_written(unused: str, phrase: str) -> str:
    """The part of a phrase from the first of some spelled words to the last, or else all of it."""
    wanted = unused.split()
    found = [word for word in re.finditer(r"[^\W_]+%?", phrase) if spelled(word[0]).split()[0] in wanted]
    return phrase[found[0].start() : found[-1].end()] if found else phrase


def _prefer_written_code(parsed: ParsedPhrase, code: str) -> None:
    """Go by a code that stands beside the name, unless the words clearly say something else."""
    by_words, by_code = parse_code(parsed.code), parse_code(code)
    # The code says exactly what the words leave open.
    is_left_open = parsed.caution_key and (by_code.rule is by_words.rule or not parsed.lacks_a_count)
    if by_code.code != by_words.code and not is_left_open:
        codes = [by_words.code, by_code.code]
        if by_code.rule is not by_words.rule:
            raise PhraseError(Message("error.words_together", words=parsed.words), codes)
        if by_words.modifiers != TieBreak(by_words.rule).modifiers:
            message = Message("error.words_qualifier", words=parsed.words, code=by_words.code, unused=code)
            raise PhraseError(message, codes)
    parsed.code, parsed.caution_key, parsed.lacks_a_count = spell(by_code), None, False
