"""The tie-breaks and the rules that a published table might come from, the simplest first.

Order matters throughout: of two candidates that fit equally well, the earlier is taken.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import timedelta
from functools import cache

from tiewise.analysis.settings.setting import Origin
from tiewise.analysis.settings.stated import Stated
from tiewise.model.choices import AdjustedScore, CutRule, DummyRule, Switch
from tiewise.model.editions import IN_FORCE_FROM, Edition, edition_on
from tiewise.rules.applicability import Lack, is_barred, lack, switches_of
from tiewise.rules.citations import Rulebook
from tiewise.rules.codes import parse_codes
from tiewise.rules.definition import Needs, TermKind, ValueRule
from tiewise.rules.fide import editions as fide
from tiewise.rules.field import Field
from tiewise.rules.modifiers import Option
from tiewise.rules.points import PTS
from tiewise.rules.registry import REGISTRY, RULE_SETS, is_foreign, rules_for
from tiewise.rules.rule_set import Rules, RuleSet
from tiewise.rules.tiebreak import TieBreak

# The forms of C.07's tie-breaks that tables have, the commonest first, and then the local ones.
_FOR_PLAYERS = """
    BH BH/C1 SB WIN DE PS BH/C2 BH/M1 WON BPG BWG ARO ARO/C1 KS SB/C1 BH/M2 TPR APRO AOB PS/C1 PS/C2 SB/C2
    ARO/C2 ARO/M1 ARO/M2 PTP APPO REP RTNG FB FB/C1 FB/C2 FB/M1 FB/M2 AOB/F STD KS/L+1 KS/L-1 KS/L+2 KS/L-2
    BHS ARRANZ
"""
_FOR_TEAMS = """
    MPvGP EMGSB/C1 EMMSB EMGSB EGMSB EGGSB BH:MP BH:GP BH:MP/C1 BH:GP/C1 EDE DE WIN BC TBR BBE SSSC EMMSB/C1
    EGMSB/C1 EGGSB/C1 BH:MP/C2 BH:MP/M1 BH:GP/C2 BH:GP/M1 PS:MP PS:GP KS:MP KS:GP EDEBT EDEBB EDET EDEB
    BERLIN
"""
# Those that lists most often have. A table may rank by one of them without printing it.
_USUAL_FOR_PLAYERS = "DE WIN SB BH BH/C1 WON BPG BWG PS KS ARO ARO/C1 BH/M1"
_USUAL_FOR_TEAMS = "MPvGP DE EDE WIN EMMSB EMGSB EMGSB/C1 BH:MP TBR BC"
# The ratings that regulations most often give to unrated players.
_USUAL_UNRATED = (1400, 1000)

# The editions that compute differently, each named after the dummy that it gives an unplayed round.
_CAPPED = fide.MARCH_2026.rules
# The three editions of 2023 and 2024 compute alike, so one stands for them.
_UNCAPPED = fide.AUGUST_2024.rules
_VIRTUAL = fide.BEFORE_2023.rules
_PLAIN = fide.PLAIN.rules
_DISTINCT_EDITIONS = (_CAPPED, _UNCAPPED, _VIRTUAL, _PLAIN)

_LONGEST_EVENT = timedelta(days=365)


def candidates(field: Field, codes: list[TieBreak], due: Rules) -> Iterator[TieBreak]:
    """Each code under the due rules, then other editions, variants and known mistakes, and with `/P`."""
    under_due = [code.under(rules_for(code.under(None), due)) for code in codes]
    in_c07 = [code for code in codes if not is_foreign(code.name, fide.MARCH_2026)]
    is_swiss = not field.event.round_robin
    yield from under_due
    if is_swiss:
        yield from _under_other_editions(in_c07, due)
    for code in under_due:
        yield from (code.under(rules) for rules in _variants(field, code, code.rules or due))
    if is_swiss:
        yield from _counting_forfeits(in_c07, due)


def editions_of(field: Field, code: TieBreak, due: Rules) -> Iterator[TieBreak]:
    """One code under its own or the due rules, then under each edition that may give it other values."""
    yield code.under(rules_for(code, due))
    if not field.event.round_robin and not is_foreign(code.name, fide.MARCH_2026):
        yield from _under_other_editions([code], due)


def foreign_candidates(field: Field, due: Rules) -> Iterator[TieBreak]:
    """The tie-breaks of other rulebooks that have a value. An order alone is too thin to show one."""
    for rules in other_rulebooks(field, due):
        for code in codes_for(field, rules):
            is_theirs = is_foreign(code.name, due.rule_set) or code.follows_unplayed_rules
            if is_theirs and not code.orders_groups:
                yield code.under(rules)


def is_mistake(tiebreak: TieBreak) -> bool:
    """Whether a candidate is a known mistake of programs, which no regulations could ask for."""
    departures = tiebreak.rules.departures() if tiebreak.rules else {}
    return bool(departures.get("round_robin_as_swiss") or departures.get("forfeit_ends_an_absence"))


def codes_for(field: Field, rules: Rules) -> list[TieBreak]:
    """Every code of these rules' own book that the source has the data for."""
    codes = []
    for tiebreak in _codes_of(rules.rule_set, for_teams=field.score is not None):
        missing = lack(field.event, rules, tiebreak)
        if missing is Lack.UNRATED:
            codes += [tiebreak.rating_unrated_as(rating) for rating in _USUAL_UNRATED]
        elif missing is None:
            codes.append(tiebreak)
    return codes


def usual_codes(field: Field) -> list[TieBreak]:
    """The rulebook's own list, or else the commonest tie-breaks, as far as the source has their data."""
    rule_set, event = field.rules.rule_set, field.event
    usual = _USUAL_FOR_TEAMS if field.score else _USUAL_FOR_PLAYERS
    codes = _parsed(rule_set.default_lists[event.kind] if rule_set.prescribes_a_list else usual)
    return [
        code for code in codes if not (is_barred(event, field.rules, code) or lack(event, field.rules, code))
    ]


def other_rulebooks(field: Field, due: Rules) -> list[Rules]:
    """The latest rule set of each other rulebook that has rules for this kind of event."""
    latest: dict[Rulebook, RuleSet] = {}
    for rule_set in RULE_SETS.values():
        is_another = rule_set.rulebook is not due.rulebook and not rule_set.is_of_one_site
        if is_another and field.event.kind in rule_set.default_lists:
            latest.setdefault(rule_set.rulebook, rule_set)
    return [due.carried_to(rule_set) for rule_set in latest.values()]


def editions_up_to(due: Rules) -> list[Rules]:
    """The due rules, then the earlier editions that compute differently.

    These are tried on places alone, which are too thin evidence for an edition that came after the event.
    """
    if due.rulebook is not Rulebook.FIDE:
        return [due]
    earlier = fide.RULE_SETS[fide.RULE_SETS.index(due.rule_set) + 1 :]
    return [due, *(rules for rules in _DISTINCT_EDITIONS if rules.rule_set in earlier)]


def other_permitted_editions(stated: Stated) -> list[Rules]:
    """The editions that the event may have been played under, beside one that is only assumed.

    The latest comes first, and only those that compute differently are given.
    """
    assumed = stated.rules.value
    by_choices = {assumed.choices: assumed}
    editions = _editions_by_date(stated)
    for edition in editions:
        rules = assumed.carried_to(RULE_SETS[edition])
        by_choices.setdefault(rules.choices, rules)
    if Edition.SEPTEMBER_2023 in editions and "adjusted_score" not in assumed.departures():
        # Its first text also drew the forfeits of those who left.
        rules = assumed.carried_to(RULE_SETS[Edition.SEPTEMBER_2023])
        rules = rules.choosing(adjusted_score=AdjustedScore.LATE_FORFEITS)
        by_choices.setdefault(rules.choices, rules)
    return list(by_choices.values())[1:]


def with_an_open_switch_turned(stated: Stated, tiebreaks: Sequence[TieBreak]) -> list[Rules]:
    """The due rules with the other reading of one disputed point that the regulations leave open."""
    rules, event = stated.rules.value, stated.published_event
    switches = dict.fromkeys(switch for tiebreak in tiebreaks for switch in switches_of(event, tiebreak))
    return [_turned(rules, switch) for switch in switches if switch not in stated.regulations.choices]


def _editions_by_date(stated: Stated) -> list[Edition]:
    """The editions that what is known of the event's date permits, the latest first, unless one is stated."""
    setting, event = stated.rules, stated.published_event
    if not setting.is_assumed:
        return []
    editions = list(IN_FORCE_FROM)
    if setting.day is None or setting.origin is Origin.GUESSED_DATE:
        return editions
    latest = editions.index(edition_on(setting.day))
    if setting.origin is not Origin.UPDATED:
        earliest = latest
    elif event.open_games or event.rounds < event.scheduled:
        earliest = editions.index(edition_on(setting.day - _LONGEST_EVENT))
    else:
        # A finished event may have been uploaded again at any time.
        earliest = len(editions) - 1
    if editions[earliest] is Edition.SEPTEMBER_2023:
        # By secondary sources, that edition bound only FIDE's own events until April 2024.
        earliest += 1
    return editions[latest : earliest + 1]


def _codes_of(rule_set: RuleSet, *, for_teams: bool) -> list[TieBreak]:
    """The usual forms, and after them any other code of the rulebook, so that a new one is found too."""
    usual: list[TieBreak] = []
    # The score is no tie-break, and an order by start number is no evidence of one.
    left_out = {PTS.name} | {name for name, rule in REGISTRY.items() if Needs.NUMBERS in rule.needs}
    if rule_set.rulebook is Rulebook.FIDE:
        usual = _parsed(_FOR_TEAMS if for_teams else _FOR_PLAYERS)
        left_out |= {code.name for code in _parsed(_FOR_PLAYERS + _FOR_TEAMS)}
    unsuitable = Needs.PLAYERS if for_teams else Needs.TEAMS
    others = [REGISTRY[name] for name in rule_set.articles if name not in left_out]
    return [*usual, *(TieBreak(rule) for rule in others if unsuitable not in rule.needs)]


def _under_other_editions(codes: list[TieBreak], due: Rules) -> Iterator[TieBreak]:
    for edition in _DISTINCT_EDITIONS:
        if edition.choices != due.choices:
            yield from (code.under(edition) for code in codes if code.follows_unplayed_rules)


def _counting_forfeits(codes: list[TieBreak], due: Rules) -> Iterator[TieBreak]:
    """Each code with `/P`, which counts forfeits as games, under each edition that matters to it."""
    for rules in dict.fromkeys((due, *_DISTINCT_EDITIONS)):
        for code in codes:
            may_count_forfeits = Option.FORFEITS in code.rule.options and not code.modifiers.forfeits
            if may_count_forfeits and (code.follows_unplayed_rules or rules == due):
                yield code.under(rules).counting_forfeits()


def _variants(field: Field, code: TieBreak, due: Rules) -> Iterator[Rules]:
    """Rules that depart from an edition in a point that matters to this code."""
    if code.follows_unplayed_rules and field.event.round_robin:
        yield from _round_robin_variants(due)
    elif code.follows_unplayed_rules and due.rulebook is Rulebook.FIDE:
        yield from _swiss_variants(field, code, due)
    for switch in switches_of(field.event, code):
        yield _turned(due, switch)


def _round_robin_variants(due: Rules) -> list[Rules]:
    """The other treatment of a forfeit. Under C.07 it is a mistake, which programs make with any dummy."""
    if due.choices.round_robin_as_swiss:
        return [due.choosing(round_robin_as_swiss=False)]
    dummies = dict.fromkeys((due.choices.dummy, DummyRule.OWN_SCORE, DummyRule.ZERO))
    return [due.choosing(round_robin_as_swiss=True, dummy=dummy) for dummy in dummies]


def _swiss_variants(field: Field, code: TieBreak, due: Rules) -> Iterator[Rules]:
    """The other ways in which regulations and programs treat unplayed rounds and cuts."""
    uncapped = due if due.choices.dummy == DummyRule.OWN_SCORE else _UNCAPPED
    is_cut = code.modifiers.cut.low > 0
    if field.event.rounds < field.event.scheduled:
        yield _CAPPED.choosing(cap_by_scheduled_rounds=True)
    if is_cut:
        for rules in dict.fromkeys((due, _CAPPED, uncapped)):
            yield rules.choosing(cut=CutRule.SMALLEST)
        yield _PLAIN.choosing(dummy=DummyRule.NONE)
    for rules in (_CAPPED, uncapped):
        yield rules.choosing(forfeit_ends_an_absence=True)
    # The text that the edition of September 2023 replaced also drew the forfeits of those who left.
    yield fide.SEPTEMBER_2023.rules.choosing(adjusted_score=AdjustedScore.LATE_FORFEITS)
    yield _VIRTUAL.choosing(dummy=DummyRule.OWN_ADJUSTED)
    if isinstance(code.rule, ValueRule) and code.rule.layout is TermKind.PRODUCTS:
        yield _VIRTUAL.choosing(unplayed_as_draws=True)
        if is_cut:
            for rules in (_CAPPED, uncapped, _VIRTUAL):
                yield rules.choosing(cut=CutRule.WEAKEST_OPPONENT)


def _turned(rules: Rules, switch: Switch) -> Rules:
    return rules.choosing(**{switch: not getattr(rules.choices, switch)})


@cache
def _parsed(codes: str) -> list[TieBreak]:
    return parse_codes(codes)
