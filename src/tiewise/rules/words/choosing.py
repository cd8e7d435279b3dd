"""Chooses, among the lists of a text and the items of a list, those that are for this event."""

from __future__ import annotations

from collections.abc import Sequence

from tiewise.model.event_kinds import System
from tiewise.rules.parsed import ListContext
from tiewise.rules.words.breaks import Break
from tiewise.rules.words.clauses import Clause
from tiewise.rules.words.items import FoundList, Item
from tiewise.rules.words.vocabulary import WORDS, has

_OTHER: dict[System, System] = {"swiss": "round-robin", "round-robin": "swiss"}
# A name that is not read is asked about if it stands within so many characters of the list.
_NEAR = 400


def mark_systems(found: FoundList) -> None:
    """Give each item the system that it is said to be for, before it or after it."""
    lead_in = found.lead_in
    conditions = [clause for clause in found.clauses if clause.system]
    entries = [item for item in found.items if not item.clause.is_of_the_score]
    if not conditions or not entries:
        return
    is_after = conditions[0] not in lead_in or not conditions[0].leads_with_a_system
    if is_after and not any(_stands_before(conditions[-1], item) for item in entries):
        _mark_backwards(entries, conditions)
    else:
        _mark_forwards(found, entries)


def _stands_before(condition: Clause, item: Item) -> bool:
    """Whether a condition leads to this item, with no other entry in its own clause."""
    if condition.entry:
        return condition is item.clause and condition.leads_with_a_system
    is_same_part = not any(sign in condition.source[condition.end : item.clause.start] for sign in ";.")
    is_another_item = item.clause.marker is not None and item.clause.after not in (Break.COLON, Break.DASH)
    return condition.start < item.start and is_same_part and not (is_another_item or item.clause.goes_on)


def _mark_forwards(found: FoundList, entries: Sequence[Item]) -> None:
    """A condition holds up to the next one, or to the end of the numbered item that it stands in."""
    system: System | None = None
    item_marker = own_marker = None
    seen: set[System] = set()
    is_later = False
    for clause in found.clauses:
        if clause.marker and clause.marker.follows(own_marker):
            system = None
        item_marker = clause.marker or (None if clause.after.starts_a_sentence else item_marker)
        is_later |= clause.after is Break.FULL_STOP and not clause.marker
        if clause.system or (system and has(WORDS.otherwise, clause.lead)):
            system, own_marker, is_later = clause.system or (system and _OTHER[system]), item_marker, False
            seen |= {system} if system else set()
        for item in entries:
            if item.clause is clause:
                item.system, item.may_be_for_both = system, is_later and len(seen) > 1
    # "Buchholz, but in a round robin Berger": what comes before the only condition is for the other system.
    head = entries[: next((at for at, each in enumerate(entries) if each.system), 0)]
    if len(seen) == 1 and head and own_marker is None:
        is_added = any(
            clause.goes_on for clause in found.clauses if clause.start > head[-1].start and clause.system
        )
        for item in head if not is_added else ():
            item.system = _OTHER[next(iter(seen))]


def _mark_backwards(entries: Sequence[Item], conditions: Sequence[Clause]) -> None:
    """A condition holds for its own item, or back to the one before where two whole lists are given."""
    groups: list[tuple[System | None, list[Item]]] = []
    rest = list(entries)
    for condition in conditions:
        group = [item for item in rest if item.clause.start <= condition.start]
        groups.append((condition.system, group))
        rest = rest[len(group) :]
    are_two_lists = len(groups) == 2 and not rest and len(groups[1][1]) > 1
    for system, group in groups:
        is_numbered = bool(group) and group[-1].clause.marker is not None
        is_its_own = is_numbered or (bool(rest) and all(len(each) == 1 for _, each in groups[1:]))
        for item in group[-1:] if is_its_own else group:
            item.system = system
            item.may_be_for_both = not (is_its_own or are_two_lists or item is group[-1])


def items_for(found: FoundList, system: System | None) -> list[Item]:
    """The items that hold under a system."""
    return [item for item in found.items if item.system in (None, system)]


def systems_of(found: FoundList) -> set[System]:
    return {item.system for item in found.items if item.system}


def likeliest(lists: Sequence[FoundList], context: ListContext) -> list[FoundList]:
    """The lists that may be this event's. More than one is a question for the user."""
    read = [found for found in lists if any(item.phrase for item in found.items) or found.is_announced]
    if read:
        lists = [found for found in lists if found in read or any(_are_near(found, each) for each in read)]
    lists = [found for found in lists if not any(_only_explains(found, each) for each in lists)]
    lists = _preferring(
        lists, [found for found in lists if not (_is_for_a_prize(found) or _is_a_stray_code(found))]
    )
    lists = _preferring(lists, [found for found in lists if not is_for_others(found, context)])
    if context.is_team_event:
        lists = _preferring(lists, [found for found in lists if _leads_with(found, WORDS.teams)])
    if context.system:
        named = [found for found in lists if context.system in systems_of(found)]
        general = [
            found for found in lists if any(not item.system and not item.ending for item in found.items)
        ]
        for_a_part = [found for found in general if any(clause.is_for_a_part for clause in found.lead_in)]
        # What follows the list for this system may be the rest of it.
        later = [found for found in general if any(_follows(found, each) for each in named)]
        kept = [each for each in lists if each in (*named, *for_a_part, *later)]
        lists = _preferring(lists, kept if named else general)
    return list(lists)


def is_for_others(found: FoundList, context: ListContext) -> bool:
    """Whether a list is said to be for teams and the event is of players, or the other way round."""
    is_for_teams, is_for_players = _leads_with(found, WORDS.teams), _leads_with(found, WORDS.individuals)
    if is_for_teams == is_for_players:
        return False
    return is_for_teams != context.is_team_event


def _leads_with(found: FoundList, pattern: str) -> bool:
    return any(has(pattern, clause.lead) for clause in found.lead_in)


def _is_for_a_prize(found: FoundList) -> bool:
    """Whether it only says who gets a prize, as the lower rated might."""
    if not found.is_announced and all(item.clause.has(WORDS.prizes) for item in found.items):
        return True
    return _leads_with(found, WORDS.prizes) and not any(item.clause.is_unmistakable for item in found.items)


def _is_a_stray_code(found: FoundList) -> bool:
    """Whether it is one abbreviation that nothing announces, such as a "PS" or a province's "BC"."""
    named = [item for item in found.items if item.clause.code]
    return len(named) == 1 and named[0].clause.is_a_code and not found.is_announced


def _only_explains(found: FoundList, other: FoundList) -> bool:
    """Whether it is prose on the US tie-breaks of another list, whose meanings the rulebook fixes."""
    if not any(item.problem for item in found.items) or any(item.problem for item in other.items):
        return False
    named = {item.clause.code for item in found.items if item.clause.is_unmistakable}
    listed = {item.clause.code for item in other.items}
    is_us_list = any(item.phrase and item.phrase.is_us_name for item in other.items)
    return (
        is_us_list
        and named <= listed
        and not any(each.is_for_a_part or each.system for each in found.clauses)
    )


def _are_near(one: FoundList, other: FoundList) -> bool:
    gap = max(one.items[0].start, other.items[0].start) - min(one.items[-1].end, other.items[-1].end)
    return gap <= _NEAR


def _follows(later: FoundList, earlier: FoundList) -> bool:
    is_for_every_system = not systems_of(later) and not later.is_announced
    return (
        is_for_every_system and later.items[0].start > earlier.items[-1].start and _are_near(later, earlier)
    )


def _preferring(lists: Sequence[FoundList], preferred: Sequence[FoundList]) -> Sequence[FoundList]:
    return preferred or lists
