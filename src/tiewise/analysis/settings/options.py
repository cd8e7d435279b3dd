"""The keyword options that every function of the library takes."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypedDict

from tiewise.model import arguments, limits
from tiewise.model.editions import Edition
from tiewise.model.errors import ArgumentError, refusal
from tiewise.model.event_kinds import SYSTEMS
from tiewise.model.regulations import HIGHEST_RATING, Premise, Regulations
from tiewise.model.tournament import Tournament
from tiewise.wording import Message


class Options(TypedDict, total=False):
    """The options that `rank` documents. Each overrides the regulations."""

    tiebreaks: str | Sequence[str] | None
    rules: str | None
    system: str | None
    round: int | None
    unrated: int | None
    rating: str | None
    regulations: Regulations | str | os.PathLike[str] | None
    assume: str | Sequence[str] | None
    category: str | None


# Those that are one value each, and so can be a field of a form or part of an address.
SETTING_NAMES = ("tiebreaks", "rules", "system", "round", "unrated", "rating")


def chosen_by(options: Options) -> Regulations:
    """The options themselves, checked, in the form that a regulations file has."""
    if unknown := sorted(options.keys() - Options.__optional_keys__):
        known = [*SETTING_NAMES, "regulations", "assume", "category"]
        raise ArgumentError(Message("error.option_unknown", name=unknown[0], known=known))
    tiebreaks, rules, system = options.get("tiebreaks"), options.get("rules"), options.get("system")
    round_number, unrated, rating = options.get("round"), options.get("unrated"), options.get("rating")
    return Regulations(
        tiebreaks=None if tiebreaks is None else arguments.texts("tiebreaks", tiebreaks),
        rules=None if rules is None else edition_named(rules),
        system=None if system is None else arguments.one_of("system", system, SYSTEMS),
        round=None if round_number is None else arguments.whole_number("round", round_number),
        unrated=None if unrated is None else _rating(unrated),
        rating=None if rating is None else arguments.instance("rating", rating, str),
        premises=frozenset(premises_in(options)),
    )


def premises_in(options: Mapping[str, object]) -> Iterator[Premise]:
    """What of the user's own these options bring to an answer."""
    given = {name for name, value in options.items() if value is not None}
    if options.get("assume"):
        yield Premise.ENTERED
    if "tiebreaks" in given:
        yield Premise.LIST
    if given.intersection(SETTING_NAMES) - {"tiebreaks"}:
        yield Premise.SETTINGS
    if "category" in given:
        yield Premise.CATEGORY
    regulations = options.get("regulations") or Regulations()
    if isinstance(regulations, Regulations) and (regulations.premises or regulations.are_saved):
        yield from regulations.premises
    elif regulations != Regulations():
        yield Premise.REGULATIONS


def regulations_in(options: Options) -> Regulations:
    """The regulations that the options give, read if they are a path; empty ones if there are none."""
    regulations = options.get("regulations") or Regulations()
    if isinstance(regulations, Regulations):
        return regulations
    from tiewise.readers.regulations import read_regulations

    return read_regulations(regulations)


def regulations_for(tournament: Tournament, options: Options) -> Regulations:
    """The options' regulations, or those that they have for this section."""
    common = regulations_in(options)
    name = section_named(common, tournament) if common.sections else None
    if name is None:
        return common
    return replace(common.sections[name], premises=common.premises, are_saved=common.are_saved)


def section_named(regulations: Regulations, tournament: Tournament) -> str | None:
    """The `[[section]]` that is for a tournament: its name has those words, and of several the most."""
    from tiewise.readers.text import name_words

    own = name_words(f"{tournament.name} {tournament.table_name}")
    fitting = [name for name in regulations.sections if name_words(name) <= own]
    return max(fitting, key=lambda name: len(name_words(name)), default=None)


def assumed_in(options: Options) -> list[str]:
    """The results that the options assume, as they are written."""
    assumptions = arguments.texts("assume", options.get("assume") or ())
    limits.PARTICIPANTS.check(len(assumptions))
    return assumptions


def edition_named(name: object) -> Edition:
    return arguments.one_of("rules", name, Edition)


def _rating(value: object) -> int:
    rating = arguments.whole_number("unrated", value)
    if not 1 <= rating <= HIGHEST_RATING:
        raise refusal("error.unrated", value=rating)
    return rating
