"""Finds every error of the form at once, each by the field that it is about.

The regulations' own reader, the ranking, the categories and the clubs are the judges. Each names the key
of an error, and stops the ones after it. So a field that is at fault is set aside, and they are
asked again.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from tiewise.analysis.combined.clubs import clubs
from tiewise.analysis.combined.sections import standings_of_each
from tiewise.analysis.combined.series import series
from tiewise.analysis.standings import Standings, rank
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.key_errors import KeyErrors, key_problems_of
from tiewise.model.regulations import Regulations
from tiewise.model.tournament import Tournament
from tiewise.rules.ranking import OffBoard
from tiewise.web.form.document import REST, Document, Texts, document_of, field_at, filled_fields
from tiewise.web.form.fields import FormField
from tiewise.web.form.players import players_in

# By the name of their field.
Errors = dict[str, TiewiseError]
# Where an error stands that belongs to no field.
TOP = "form"


def errors_in(tournament: Tournament, texts: Texts, judge: Callable[[Document], object]) -> Errors:
    """Everything that keeps the form from being applied. `judge` tries a document, and refuses what fails."""
    errors = _field_by_field(texts, lambda field, text: field.syntax.read(text))
    usable = {name: text for name, text in texts.items() if name not in errors}
    # An entry keeps its place when a field is taken from it, and is only dropped once that is not enough.
    while faults := list(_faults(usable, judge)):
        before = dict(usable)
        for name, error in faults:
            entry = f"{name.rpartition('.')[0]}." if name in errors and name not in usable else None
            errors.setdefault(name, error)
            usable = {
                own: text
                for own, text in usable.items()
                if own != name and not (entry and own.startswith(entry))
            }
        if usable == before:
            break
    # The players of an entry that was dropped have not been looked for.
    return _field_by_field(texts, partial(players_in, tournament)) | errors


def try_on_one(tournament: Tournament, regulations: Regulations) -> None:
    """Refuse regulations unless the ranking, the categories, the clubs and each entered order apply."""
    standings = rank(tournament, regulations=regulations)
    _try_categories(standings)
    if regulations.clubs:
        clubs(standings)
    _refuse_unapplied_endings(standings)


def try_on_all(tournaments: Sequence[Tournament], regulations: Regulations) -> None:
    """Refuse the regulations that several tables have in common, unless they apply to them all."""
    if regulations.series:
        series(tournaments, regulations=regulations)
        return
    sections = standings_of_each(tournaments, {"regulations": regulations})
    for section in sections:
        _try_categories(section)
    if regulations.clubs:
        clubs(sections, regulations=regulations)
    if regulations.people:
        series(sections, regulations=regulations)


def _try_categories(standings: Standings) -> None:
    """Work out the categories, which refuses one that names somebody who is not in the event."""
    standings.categories.unclassed_notices(standings.categories.by_name)


def _field_by_field(texts: Texts, check: Callable[[FormField, str], object]) -> Errors:
    errors = {}
    for name, field in filled_fields(texts):
        try:
            check(field, texts[name].strip())
        except TiewiseError as error:
            errors[name] = error
    return errors


def _faults(texts: Texts, judge: Callable[[Document], object]) -> Iterator[tuple[str, TiewiseError]]:
    """What the first judge to refuse has against the form, with the name of the field for each."""
    try:
        judge(document_of(texts))
    except TiewiseError as error:
        problems = key_problems_of(error)
        for problem in problems:
            if found := field_at(texts, problem.path):
                name, field = found
                is_of_form = field.syntax.advice and "expected" in problem.args
                yield name, refusal(field.syntax.advice) if is_of_form else problem.by_its_field
            else:
                yield REST if texts.get(REST, "").strip() else TOP, error
        if not problems or (error.key == "error.problems" and len(problems) < len(error.problems)):
            is_of_toml = error.key in ("error.toml", "error.problems") and texts.get(REST, "").strip()
            yield REST if is_of_toml else TOP, error


# Results of play-offs and lots that order nobody


def _refuse_unapplied_endings(standings: Standings) -> None:
    """Refuse each order that lacks somebody of its tie, or has somebody who is in none."""
    regulations, errors = standings.settings.regulations, KeyErrors()
    for at, playoff in enumerate(regulations.playoffs):
        with errors.of("playoff", at, "result"):
            _check_order(standings, playoff.players, OffBoard.PLAYOFF)
    with errors.of("ties", "lots"):
        _check_order(standings, regulations.lots, OffBoard.LOTS)
    errors.refuse_if_any()


def _check_order(standings: Standings, entered: Sequence[int], ending: OffBoard) -> None:
    if not entered:
        return
    standings.tournament.require_games("purpose.endings")
    people, placed = standings.tournament.by_number, standings.places.spans
    ties = [each.members for each in standings.ranked.ranking.splits if each.by is ending]
    theirs = [number for tie in ties if not set(tie).isdisjoint(entered) for number in tie]
    if missing := [people[number] for number in theirs if number in placed and number not in entered]:
        raise refusal("error.order_lacks", names=missing)
    if others := [people[number] for number in entered if number not in theirs]:
        raise refusal(
            "error.not_in_playoff" if ending is OffBoard.PLAYOFF else "error.not_in_lots", names=others
        )
