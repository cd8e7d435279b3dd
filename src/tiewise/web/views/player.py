"""A participant's page: why they have their place, alone or beside a rival."""

from __future__ import annotations

from dataclasses import replace
from itertools import zip_longest
from math import ceil
from typing import NamedTuple

from tiewise.analysis.audit.appeal import Effect, appeal_of
from tiewise.analysis.audit.check import Audit
from tiewise.analysis.explain import Explanation, explain
from tiewise.analysis.prizes.prize_list import prizes
from tiewise.analysis.standings import Standings
from tiewise.analysis.whatif.position import require_other_results
from tiewise.model import limits
from tiewise.model.errors import TiewiseError
from tiewise.model.results import BYES
from tiewise.render.explanation.document import answer_and_working, card_sections, context_section
from tiewise.render.explanation.own_number import own_number_section
from tiewise.render.prizes.document import options_line
from tiewise.render.prizes.reasons import Reasons
from tiewise.render.standings.document import rows_around
from tiewise.web.event_cache import published_audit, standings_of, with_everybody_in, without_own_settings
from tiewise.web.views.calculator import result_choices
from tiewise.web.views.search import PlayerSearch, search_players
from tiewise.web.visit import Reply, Visit
from tiewise.wording import Message

_EFFECTS = {Effect.UP: "page.would_rise", Effect.DOWN: "page.would_fall", Effect.NONE: "page.disputed"}

# Where the number of rounds is not stated, there are so many rows more than the winner has points.
_SPARE_ROWS = 3


class _AppealBanner(NamedTuple):
    """The banner that leads to a note, and its class in the style sheet."""

    words: Message
    tone: str


def player_page(visit: Visit, number: int) -> Reply:
    """The explanation of one participant's place. `against` in the address names a rival."""
    visit = with_everybody_in(visit, number)
    standings, audit = standings_of(visit), published_audit(visit)
    search = _search_for_rival(standings, number, visit.get("against"))
    form = _opponents_form(visit, standings, number)
    explanation, errors = _explained(standings, number, search.number if search else None, form)
    names, rival = standings.tournament.by_number, explanation.against
    # The page has the check beside its form, and no need to say where that is.
    answer, working = answer_and_working(replace(explanation, own_number=None), brief=form is not None)
    cards = [] if rival else card_sections(explanation)
    neighbours = [
        names[row.number]
        for row in rows_around(standings, number, 1)
        if row.number != number and row.points == explanation.points
    ]
    is_audited = audit is not None and number in audit.standings.places.spans
    return visit.page(
        "player.html",
        400 if errors else 200,
        standings=standings,
        number=number,
        heading=Message("page.pair", one=names[number], other=names[rival.number])
        if rival
        else names[number],
        answer=answer,
        prizes=_prizes_of(standings, number),
        cards=cards,
        is_pair=rival is not None,
        form=None if rival else form,
        errors=errors,
        own_number=explanation.own_number and own_number_section(explanation.own_number),
        working=working,
        context=context_section(standings),
        found=None if rival else search,
        neighbours=[] if rival else neighbours,
        is_audited=is_audited,
        dispute=_appeal_banner(audit, number) if audit and is_audited and standings.recomputed else None,
        published=without_own_settings(visit),
        no_whatif=_why_no_whatif(standings),
        categories=standings.categories.names_of(number),
    )


def _explained(
    standings: Standings, number: int, against: int | None, form: _OpponentsForm | None
) -> tuple[Explanation, dict[str, TiewiseError]]:
    """The explanation, and by its field the error in the form of opponents, which it then goes without."""
    try:
        return explain(standings, number, against=against, opponents=form.words if form else None), {}
    except TiewiseError as error:
        # If the opponents were not the cause, this fails again.
        explanation = explain(standings, number, against=against)
        return explanation, {f"round{error.message.args.get('round', '')}": error}


def _why_no_whatif(standings: Standings) -> TiewiseError | None:
    try:
        require_other_results(standings.settings)
    except TiewiseError as error:
        return error
    return None


def _appeal_banner(audit: Audit, number: int) -> _AppealBanner | None:
    """What the audit has against the published table for this participant, if anything."""
    appeal = appeal_of(audit, number)
    if not appeal.has_ground:
        return None
    places = {"place": appeal.place.label, "due": appeal.basis.places.spans[number].label}
    # Whoever would lose by a protest is told, but not alarmed into one.
    tone = "" if appeal.effect is Effect.DOWN else audit.verdict
    return _AppealBanner(Message(_EFFECTS[appeal.effect], **places), tone)


def _search_for_rival(standings: Standings, number: int, query: str) -> PlayerSearch | None:
    """Find whom to compare the participant with. In an address a bare number is a start number."""
    if not query:
        return None
    search = search_players(standings, f"#{query}" if query.isdecimal() else query)
    if search.number == number:
        return PlayerSearch(None, Message("error.against_self"), {})
    search.candidates.pop(number, None)
    return search


def _prizes_of(standings: Standings, number: int) -> list[Message]:
    """A sentence for each prize that the participant wins or would win, or on why there is none."""
    if not (standings.settings.regulations.has_prizes and standings.tournament.has_results):
        return []
    reasons = Reasons(prizes(standings))
    key = "page.prize_so_far" if standings.provisional else "page.prize"
    waiting = [options_line(reasons, each) for each in reasons.prizes.undecided if each.number == number]
    won = [
        Message(key, prize=reasons.prize(award.amount, award.item), reasons=reasons.of(award))
        for award in reasons.awards_of.get(number, ())
    ]
    return [*won, *waiting] or [reasons.why_none(number)]


# The form by which a player's own values in a ranking are checked


class _RoundRow(NamedTuple):
    """One round as it is entered, under the names of its fields. The opponent is a name or a place."""

    opponent: str = ""
    result: str = ""

    @property
    def word(self) -> str:
        """The round as `opponents` takes it, or an empty text if nothing is entered."""
        if self.result in BYES:
            return self.result
        return f"{self.result}:{self.opponent}" if self.result and self.opponent else self.opponent


class _OpponentsForm(NamedTuple):
    """What the template needs to draw the form."""

    rows: list[_RoundRow]
    results: list[tuple[str, Message]]
    # What the search by name offers.
    names: list[str]

    @property
    def words(self) -> list[str] | None:
        """The rounds up to the last that is filled in, or None if there is none."""
        words = [row.word for row in self.rows]
        last = max((at for at, word in enumerate(words, 1) if word), default=0)
        return words[:last] or None


def _opponents_form(visit: Visit, standings: Standings, number: int) -> _OpponentsForm | None:
    """The form with what the address has entered, or None where there is nothing to check by it."""
    if standings.recomputed or standings.tournament.is_team_event:
        return None
    entered = zip_longest(*map(visit.all, _RoundRow._fields), fillvalue="")
    rows = [_RoundRow(opponent.strip(), result) for opponent, result in entered]
    rounds = standings.round or ceil(max(row.points for row in standings.whole_field)) + _SPARE_ROWS
    rows += [_RoundRow()] * (min(rounds, limits.ROUNDS.most) - len(rows))
    names = sorted(each.label for each in standings.tournament.participants if each.number != number)
    return _OpponentsForm(rows[: limits.ROUNDS.most], result_choices(), names)
