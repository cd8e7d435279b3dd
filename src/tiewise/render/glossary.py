"""The glossary: what each tie-break and each term is, with examples worked on invented events.

`search` finds an entry by any code, spelling or language that the list reader or a catalogue has.
"""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from tiewise.analysis.breakdown import Account
from tiewise.analysis.explain import explain
from tiewise.analysis.settings.options import edition_named
from tiewise.analysis.standings import rank
from tiewise.model.editions import LATEST, Edition
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.event_kinds import EventKind
from tiewise.model.results import PLAYED
from tiewise.model.tournament import Tournament
from tiewise.readers import read
from tiewise.render.explanation.data import account_data
from tiewise.render.explanation.keywords import Keyword
from tiewise.render.explanation.working import closing_line, glossary_term, working
from tiewise.render.media.blocks import Block, Items, Paragraph, Section, Tone
from tiewise.render.media.json import SCHEMA, Data
from tiewise.render.sample_events import open_sample, sample_bytes
from tiewise.rules.citations import Rulebook
from tiewise.rules.definition import Needs
from tiewise.rules.lists import parse_list
from tiewise.rules.modifiers import Option
from tiewise.rules.points import PTS
from tiewise.rules.registry import REGISTRY, RULE_SETS, home_of, is_local
from tiewise.rules.rule_set import RuleSet
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.words.vocabulary import spelled
from tiewise.wording import LANGUAGES, Message

# A shorter word has to begin a word of the entry, and is not looked for inside one.
_SHORTEST_INSIDE = 4
_SHORTEST_DECLINED = 6
_LONGEST_QUERY = 200
# Letters that look alike, for a code that is typed on the other keyboard.
_CYRILLIC, _LATIN = "АВСЕНКМОРТХ", "ABCEHKMOPTX"
_AS_LATIN = str.maketrans(_CYRILLIC + _CYRILLIC.lower(), _LATIN + _LATIN.lower())
# The tie-breaks that people also call by a word which is not in their names.
_OTHER_NAMES = {"BH": "glossary.also_BH", "SB": "glossary.also_SB"}


class OptionEntry(NamedTuple):
    """A modifier that a tie-break takes: how it is written, and what it does."""

    written: str
    meaning: Message


# The rating of the unrated is a setting of the event, so the glossary leaves that option out.
_OPTIONS = {
    Option.CUT: OptionEntry("/C1 /C2", Message("option.C")),
    Option.MEDIAN: OptionEntry("/M1 /M2", Message("option.M")),
    Option.LIMIT: OptionEntry("/L+n /L-n", Message("option.L")),
    Option.FORE: OptionEntry("/F", Message("option.F")),
    Option.FORFEITS: OptionEntry("/P", Message("option.P")),
    Option.DIVISOR: OptionEntry("/Kn", Message("option.K")),
    Option.REVERSE: OptionEntry("/R", Message("option.R")),
}


class GlossaryEntry(NamedTuple):
    """A tie-break, with the working that serves as its example."""

    tiebreak: TieBreak
    example: Account

    @property
    def options(self) -> list[OptionEntry]:
        rule = self.tiebreak.rule
        options = [_OPTIONS[option] for option in rule.options if option in _OPTIONS]
        if rule.scores:
            options.insert(
                0, OptionEntry(" ".join(f":{score}" for score in rule.scores), Message("option.score"))
            )
        return options


def glossary_document(found: list[GlossaryEntry], terms: list[Keyword], *, full: bool) -> list[Block]:
    sections: list[Block] = [entry_section(entry, full=full) for entry in found]
    more = [] if full else [Paragraph(Message("glossary.more"), Tone.NOTE)]
    return [*map(term_section, terms), *sections, *more]


def glossary_data(found: list[GlossaryEntry], terms: Iterable[Keyword]) -> Data:
    return {
        "schema": SCHEMA,
        "terms": [{"key": term, "name": term.heading, "description": term.meaning} for term in terms],
        "tiebreaks": [
            {
                "code": entry.tiebreak.code,
                "name": entry.tiebreak.label,
                "rules": None if is_local(entry.tiebreak.name) else entry.example.rules.edition,
                "article": entry.example.article.number,
                "description": entry.tiebreak.meaning,
                "options": [written for option in entry.options for written in option.written.split()],
                "example": account_data(entry.example),
            }
            for entry in found
        ],
    }


# Tie-breaks


def entries(lang: str, code: str | None = None, rules: str | None = None) -> list[GlossaryEntry]:
    """The entries of the tie-breaks named in `code`; or else of those of the `rules`, or of all."""
    tiebreaks = parse_list(code, _rule_set(rules)).tiebreaks if code else _tiebreaks_of(rules)
    if found := _entries_of(tiebreaks, lang, rules):
        return found
    raise refusal("error.code_unknown", code=code)


def _tiebreaks_of(rules: str | None) -> list[TieBreak]:
    """The tie-breaks that a rule set has, or all of them."""
    return [TieBreak(REGISTRY[name]) for name in (_rule_set(rules).articles if rules else REGISTRY)]


def _entries_of(tiebreaks: Iterable[TieBreak], lang: str, rules: str | None) -> list[GlossaryEntry]:
    return [
        _entry(tiebreak, home_of(tiebreak.name, _rule_set(rules)).edition, lang)
        for tiebreak in tiebreaks
        if tiebreak.rule is not PTS
    ]


def _rule_set(rules: str | None) -> RuleSet:
    return RULE_SETS[edition_named(rules) if rules else LATEST]


def entry_section(entry: GlossaryEntry, *, full: bool) -> Section:
    """An entry with its whole example and its modifiers if `full`, or else with the total alone."""
    example = entry.example
    blocks: list[Block] = [Paragraph(entry.tiebreak.meaning)]
    if full:
        options = [
            Message("glossary.option", written=each.written, meaning=each.meaning) for each in entry.options
        ]
        blocks.append(Paragraph(Message("glossary.example", name=example.participant)))
        blocks += [*working(example), Items(options, Tone.NOTE)]
    else:
        summary = Message("glossary.short_example", name=example.participant, total=closing_line(example))
        blocks.append(Paragraph(summary))
    return Section(
        entry.tiebreak, blocks, value=entry.tiebreak.code, status=example.article.name, important=False
    )


@cache
def _entry(tiebreak: TieBreak, edition: Edition, lang: str) -> GlossaryEntry:
    """Rank a sample event by a tie-break, and choose the simplest of its workings as the example."""
    for_teams = tiebreak.modifiers.score or Needs.TEAMS in tiebreak.rule.needs
    sample = _sample("league.trf" if for_teams else open_sample(lang))
    lists = [[tiebreak.code]]
    if tiebreak.orders_groups and not for_teams:
        # A game decides only in a small group, such as another tie-break leaves.
        usual = RULE_SETS[edition].default_lists[EventKind.SWISS].split()
        lists += [[code, tiebreak.code] for code in usual if code != tiebreak.name]
    tables = [rank(sample, tiebreaks=codes, rules=edition) for codes in lists]
    accounts = [explain(standings, row.number).tiebreaks[-1] for standings in tables for row in standings]
    return GlossaryEntry(tiebreak, min(accounts, key=_difficulty))


def _difficulty(account: Account) -> tuple[bool, int, int]:
    """A sort key. The simplest example decides a place, has nothing unplayed, and is of a small group."""
    unusual = sum(bool(term.dummy or term.adjustment) for term in account.terms)
    unusual += sum(term.played.result.outcome not in PLAYED for term in account.terms if term.played)
    return not account.separates, unusual, len(account.split.members) if account.split else 0


@cache
def _sample(name: str) -> Tournament:
    return read(sample_bytes(name), encoding="utf-8")


# Other terms


def terms_of(rules: str | None) -> list[Keyword]:
    """The terms that hold under a rule set, or all of them."""
    if _rule_set(rules).rulebook is not Rulebook.FIDE:
        return [term for term in Keyword if not term.is_of_fide]
    return list(Keyword)


def term_section(term: Keyword) -> Section:
    return Section(term.heading, [Paragraph(term.meaning)], important=False)


# The search


class Found(NamedTuple):
    """What a search finds. `named` is what the list reader takes the words for; `similar` has those words."""

    terms: list[Keyword]
    named: list[GlossaryEntry]
    similar: list[GlossaryEntry]


def search(query: str, lang: str, rules: str | None = None) -> Found:
    """Search the names in every language and, only if they give nothing, the meanings in this one."""
    named = _named(query, lang, rules)
    words, terms = _plain(query[:_LONGEST_QUERY]).split(), terms_of(rules)
    exact = [each.tiebreak for each in named]
    others = [each for each in _tiebreaks_of(rules) if each not in exact and each.rule is not PTS]
    of_named = set(map(glossary_term, exact))
    found_terms = [term for term in terms if term in of_named or _has(words, _names_of_term(term))]
    similar = [each for each in others if _has(words, _names_of(each))]
    if not (named or found_terms or similar):
        found_terms = [term for term in terms if _has(words, [term.meaning.text(lang)])]
        similar = [each for each in others if _has(words, [each.meaning.text(lang)])]
    return Found(found_terms, named, _entries_of(similar, lang, rules))


def looked_up(query: str, lang: str, rules: str | None) -> tuple[list[GlossaryEntry], list[Keyword]]:
    """The tie-breaks and terms that a query finds, or all without one. One that finds nothing is refused."""
    if not query:
        return entries(lang, rules=rules), terms_of(rules)
    terms, named, similar = search(query, lang, rules)
    if not (named or similar or terms):
        raise refusal("error.code_unknown", code=query)
    return named or similar, terms


def _named(query: str, lang: str, rules: str | None) -> list[GlossaryEntry]:
    for written in (query, query.translate(_AS_LATIN)):
        with suppress(TiewiseError):
            return entries(lang, written, rules)
    return []


def _names_of_term(term: Keyword) -> list[str]:
    return [name.text(lang) for name in (term.heading, term.other_names) for lang in LANGUAGES]


def _names_of(tiebreak: TieBreak) -> list[str]:
    names: list[Message] = [tiebreak.label]
    if tiebreak.name in _OTHER_NAMES:
        names.append(Message(_OTHER_NAMES[tiebreak.name]))
    return [tiebreak.code, *(name.text(lang) for name in names for lang in LANGUAGES)]


def _has(words: list[str], texts: Iterable[str]) -> bool:
    """Whether the texts have each of the words, whatever their case, accents, hyphens and alphabet."""
    own = _plain(" ".join(texts)).split()
    joined = "".join(own)
    # A long word may be in another case or number, so its last letter is not held to.
    stems = [word[:-1] if len(word) >= _SHORTEST_DECLINED else word for word in words]
    return bool(stems) and all(
        stem in joined if len(stem) >= _SHORTEST_INSIDE else any(each.startswith(stem) for each in own)
        for stem in stems
    )


def _plain(text: str) -> str:
    return spelled(text).translate(_AS_LATIN)
