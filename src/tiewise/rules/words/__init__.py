"""Reads a tie-break list that is written in the English or Russian words of regulations.

Every word is used, is known filler, or causes a refusal that quotes it. So nothing is guessed in silence.

1. `splitting` cuts the text into phrases that each name one thing.
2. `phrase` finds a phrase's tie-break and then its modifiers, striking out each word as it is understood.
   The words that it knows are the patterns in `vocabulary`, and the `names` of each definition.
3. `parse_words` makes one list of the phrases, with a notice of how they were read, and a caution for each
   that allows another reading.

`rules.lists` imports this package only for a list that is not all codes, as most of a short run is start-up.
"""

from __future__ import annotations

from tiewise.model.errors import TiewiseError
from tiewise.model.notices import Notice, NoticeKind, caution, info
from tiewise.rules.codes import looks_like_code, parse_code
from tiewise.rules.parsed import ParsedList, refuse_all
from tiewise.rules.points import PTS
from tiewise.rules.rule_set import RuleSet
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.words.phrase import ParsedPhrase, names_a_tiebreak, parse_phrase
from tiewise.rules.words.splitting import phrases_in
from tiewise.wording import Message


def parse_words(text: str, rule_set: RuleSet) -> ParsedList:
    """Read a list that is written in words, among which codes may stand. All errors are refused at once."""
    tiebreaks: list[TieBreak] = []
    phrases: list[ParsedPhrase] = []
    errors = []
    for piece in phrases_in(text, lambda part: names_a_tiebreak(part, rule_set)):
        is_codes = _is_codes(piece, rule_set)
        for part in piece.split() if is_codes else [piece]:
            try:
                phrase = (
                    ParsedPhrase(part, part, is_a_code=True) if is_codes else parse_phrase(part, rule_set)
                )
                if phrase.code:
                    tiebreaks.append(parse_code(phrase.code))
                phrases.append(phrase)
            except TiewiseError as error:
                errors.append(error)
    ratings = {phrase.rating for phrase in phrases if phrase.rating}
    if len(ratings) > 1:
        errors.append(TiewiseError(Message("error.words_ratings")))
    if phrases and not tiebreaks and not any(phrase.caution_key for phrase in phrases):
        errors.append(TiewiseError(Message("error.code_unknown", code=text.strip()[:80])))
    refuse_all(errors)
    return ParsedList(
        tiebreaks=tiebreaks,
        notices=_notices(phrases),
        choices={name: choice for phrase in phrases for name, choice in phrase.choices.items()},
        rating=next(iter(ratings), None),
        opens_with_the_score=_opens_with_the_score(phrases, tiebreaks),
    )


def _is_codes(phrase: str, rule_set: RuleSet) -> bool:
    """Whether a phrase is a run of codes: all of its words look so, or some do and it names nothing."""
    are_codes = list(map(looks_like_code, phrase.split()))
    return all(are_codes) or (any(are_codes) and not names_a_tiebreak(phrase, rule_set))


def _notices(phrases: list[ParsedPhrase]) -> list[Notice]:
    """Say how the words were read, and then caution where they allow another reading."""
    read_as = [phrase.read_as for phrase in phrases if phrase.code and not phrase.is_a_code]
    cautions = [
        caution(NoticeKind.LIST, phrase.caution_key, words=phrase.words, code=phrase.code)
        for phrase in phrases
        if phrase.caution_key
    ]
    return [info(NoticeKind.LIST, "notice.words", items=read_as), *cautions] if read_as else cautions


def _opens_with_the_score(phrases: list[ParsedPhrase], tiebreaks: list[TieBreak]) -> bool:
    """Whether a team score at the head of the list is the primary one.

    Regulations often list only what follows the match points, and game points are then a tie-break.
    """
    first = next((phrase for phrase in phrases if phrase.code), None)
    if first is None or first.is_a_code or first.decides_places or first.code != "GPTS":
        return True
    return any(tiebreak.rule is PTS and tiebreak.modifiers.score == "MP" for tiebreak in tiebreaks)
