"""The codes and rules that a published column might come from, the simplest first."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from tiewise.model.choices import AdjustedScore, CutRule, DummyRule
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

# The forms of C.07's tie-breaks that tables have, the commonest first.
_FOR_PLAYERS = """
    BH BH/C1 SB WIN DE PS BH/C2 BH/M1 WON BPG BWG ARO ARO/C1 KS SB/C1 BH/M2 TPR APRO AOB PS/C1 PS/C2 SB/C2
    ARO/C2 ARO/M1 ARO/M2 PTP APPO REP RTNG FB FB/C1 FB/C2 FB/M1 FB/M2 AOB/F STD KS/L+1 KS/L-1 KS/L+2 KS/L-2
"""
_FOR_TEAMS = """
    MPvGP EMGSB/C1 EMMSB EMGSB EGMSB EGGSB BH:MP BH:GP BH:MP/C1 BH:GP/C1 EDE DE WIN BC TBR BBE SSSC EMMSB/C1
    EGMSB/C1 EGGSB/C1 BH:MP/C2 BH:MP/M1 BH:GP/C2 BH:GP/M1 PS:MP PS:GP KS:MP KS:GP EDEBT EDEBB EDET EDEB
"""
# Those that lists most often have. A table may rank by one of them without printing it.
_USUAL_FOR_PLAYERS = "DE WIN SB BH BH/C1 WON BPG BWG PS KS ARO ARO/C1 BH/M1"
_USUAL_FOR_TEAMS = "MPvGP DE EDE WIN EMMSB EMGSB EMGSB/C1 BH:MP TBR BC"
_USUAL_UNRATED = (1400, 1000)
_CAPPED = fide.MARCH_2026.rules
# The three editions of 2023 and 2024 compute alike, so one stands for them.
_UNCAPPED = fide.AUGUST_2024.rules
_VIRTUAL = fide.BEFORE_2023.rules
_PLAIN = fide.PLAIN.rules
_DISTINCT_EDITIONS = (_CAPPED, _UNCAPPED, _VIRTUAL, _PLAIN)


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


def candidates(field: Field, codes: list[TieBreak], due: Rules) -> Iterator[TieBreak]:
    """Each code under the due rules, then other editions, then other readings and known mistakes."""
    as_due = [code.under(rules_for(code.under(None), due)) for code in codes]
    yield from as_due
    in_c07 = [code for code in codes if not is_foreign(code.name, fide.MARCH_2026)]
    is_swiss = not field.event.round_robin
    for edition in _DISTINCT_EDITIONS:
        if is_swiss and edition.choices != due.choices:
            yield from (code.under(edition) for code in in_c07 if code.follows_unplayed_rules)
    for code in as_due:
        yield from (code.under(rules) for rules in _readings(field, code, code.rules or due))
    if is_swiss:
        for rules in dict.fromkeys((due, *_DISTINCT_EDITIONS)):
            for code in in_c07:
                may_count_forfeits = Option.FORFEITS in code.rule.options and not code.modifiers.forfeits
                if may_count_forfeits and (code.follows_unplayed_rules or rules == due):
                    yield code.under(rules).counting_forfeits()


def foreign_candidates(field: Field, due: Rules) -> Iterator[TieBreak]:
    """The tie-breaks of other rulebooks that have a value. An order alone is too thin to show one."""
    for rules in other_rulebooks(field, due):
        for code in codes_for(field, rules):
            is_theirs = is_foreign(code.name, due.rule_set) or code.follows_unplayed_rules
            if is_theirs and not code.orders_groups:
                yield code.under(rules)


def other_rulebooks(field: Field, due: Rules) -> list[Rules]:
    """The latest rule set of each other rulebook that has rules for this kind of event."""
    latest: dict[Rulebook, RuleSet] = {}
    for rule_set in RULE_SETS.values():
        if rule_set.rulebook is not due.rulebook and field.event.kind in rule_set.default_lists:
            latest.setdefault(rule_set.rulebook, rule_set)
    return [due.carried_to(rule_set) for rule_set in latest.values()]


def editions_at_hand(due: Rules) -> list[Rules]:
    """Places alone are thin evidence, so an edition that came after the event is not tried on them."""
    if due.rulebook is not Rulebook.FIDE:
        return [due]
    earlier = fide.RULE_SETS[fide.RULE_SETS.index(due.rule_set) + 1 :]
    return [due, *(rules for rules in _DISTINCT_EDITIONS if rules.rule_set in earlier)]


def is_mistake(tiebreak: TieBreak) -> bool:
    """No regulations could ask for this."""
    departures = tiebreak.rules.departures() if tiebreak.rules else {}
    return bool(departures.get("round_robin_as_swiss") or departures.get("forfeit_ends_an_absence"))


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


def _readings(field: Field, code: TieBreak, due: Rules) -> Iterator[Rules]:
    if code.follows_unplayed_rules and field.event.round_robin:
        yield from _round_robin_readings(due)
    elif code.follows_unplayed_rules and due.rulebook is Rulebook.FIDE:
        yield from _swiss_readings(field, code, due)
    for switch in switches_of(field.event, code):
        yield due.choosing(**{switch: not getattr(due.choices, switch)})


def _round_robin_readings(due: Rules) -> list[Rules]:
    """The other treatment of a forfeit. Under C.07 it is a mistake, which programs make with any dummy."""
    if due.choices.round_robin_as_swiss:
        return [due.choosing(round_robin_as_swiss=False)]
    dummies = dict.fromkeys((due.choices.dummy, DummyRule.OWN_SCORE, DummyRule.ZERO))
    return [due.choosing(round_robin_as_swiss=True, dummy=dummy) for dummy in dummies]


def _swiss_readings(field: Field, code: TieBreak, due: Rules) -> Iterator[Rules]:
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


@cache
def _parsed(codes: str) -> list[TieBreak]:
    return parse_codes(codes)
