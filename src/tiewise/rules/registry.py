"""Every rule set and every tie-break, and the rules under which an entry of a list is computed."""

from __future__ import annotations

from tiewise.model.editions import Edition
from tiewise.rules import lichess, local, uschess
from tiewise.rules.definition import Rule
from tiewise.rules.fide import editions as fide
from tiewise.rules.rule_set import Rules, RuleSet
from tiewise.rules.tiebreak import TieBreak

RULE_SETS: dict[Edition, RuleSet] = {
    each.edition: each for each in (*fide.RULE_SETS, uschess.US_CHESS, lichess.LICHESS)
}
REGISTRY: dict[str, Rule] = {
    rule.name: rule for rule in (*fide.CODES, *uschess.CODES, *lichess.CODES, *local.CODES)
}


def home_of(name: str, rule_set: RuleSet) -> RuleSet:
    """The rule set that defines a code: this one if it can, or else the latest that does."""
    if name in rule_set.articles:
        return rule_set
    return next((other for other in RULE_SETS.values() if name in other.articles), rule_set)


def is_local(name: str) -> bool:
    """Whether a code belongs to no rulebook. Any rules may then have it."""
    return any(rule.name == name for rule in local.CODES)


def is_foreign(name: str, rule_set: RuleSet) -> bool:
    """Whether a code belongs to another rulebook altogether."""
    return home_of(name, rule_set).rulebook is not rule_set.rulebook


def rules_for(tiebreak: TieBreak, rules: Rules) -> Rules:
    """The entry's own rules, or the event's. A code of another rulebook keeps that book's meaning."""
    if tiebreak.rules:
        return tiebreak.rules
    if is_foreign(tiebreak.name, rules.rule_set):
        return rules.carried_to(home_of(tiebreak.name, rules.rule_set))
    return rules
