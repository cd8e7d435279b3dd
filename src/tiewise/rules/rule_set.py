"""A rule set, and the rules of one event: a rule set with the event's own choices."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from tiewise.model.choices import Choice, Choices, in_words
from tiewise.model.editions import Edition
from tiewise.model.event_kinds import EventKind
from tiewise.rules.citations import Citation, Provision, Rulebook
from tiewise.wording import Message


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class RuleSet:
    """One edition of a rulebook: its codes, choices, default lists and citations."""

    edition: Edition
    rulebook: Rulebook
    choices: Choices
    # Its codes, each with the article that defines it.
    articles: Mapping[str, str]
    citations: Mapping[Provision, str]
    # The list to assume where none is stated. It has no rules for a kind of event that is missing here.
    default_lists: Mapping[EventKind, str]
    # What the calculator works out from a card unless it is given a list.
    card_list: str
    barred_in_round_robin: frozenset[str] = frozenset()
    # A site's rules are its list and nothing more. They are for its own events, and no table is tried on
    # them.
    is_of_one_site: bool = False

    def __repr__(self) -> str:
        return f"<RuleSet {self.edition}>"

    @property
    def rules(self) -> Rules:
        return Rules(self, self.choices)

    @property
    def prescribes_a_list(self) -> bool:
        """Whether the default list is the rulebook's own, and not merely a usual one."""
        return self.is_of_one_site or Provision.DEFAULT_LIST in self.citations


class Rules(NamedTuple):
    """The rules that one event is computed under: a rule set, with the event's own choices."""

    rule_set: RuleSet
    choices: Choices

    @property
    def edition(self) -> Edition:
        return self.rule_set.edition

    @property
    def rulebook(self) -> Rulebook:
        return self.rule_set.rulebook

    @property
    def label(self) -> Message:
        name = self.edition.full_name
        changes = [in_words(key, choice) for key, choice in self.departures().items()]
        return Message("rules.changed", rules=name, changes=changes) if changes else name

    def departures(self) -> dict[str, Choice]:
        """The choices that are not the rule set's own."""
        return self.choices.differences_from(self.rule_set.choices)

    def choosing(self, **changes: Any) -> Rules:
        """The same rules, with some fields of `Choices` changed."""
        return Rules(self.rule_set, self.choices.changed(changes))

    def carried_to(self, rule_set: RuleSet) -> Rules:
        """Another rule set, with what the event's regulations have changed in this one."""
        return rule_set.rules.choosing(**self.departures())

    def cite(self, provision: Provision) -> Citation:
        return Citation(self.rulebook, self.rule_set.citations.get(provision, ""))

    def cite_code(self, name: str) -> Citation:
        """The article that defines a tie-break."""
        return Citation(self.rulebook, self.rule_set.articles.get(name, ""))
