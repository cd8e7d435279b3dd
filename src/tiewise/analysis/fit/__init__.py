"""Finds the list, the rules and the readings that reproduce a published table."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tiewise.analysis.basis import Basis, Origin
from tiewise.analysis.fit.byes import reread_byes
from tiewise.analysis.fit.columns import Attempt, Claim, claim_of, missing_data, search
from tiewise.analysis.fit.judgement import ColumnFit, best_of, judge
from tiewise.analysis.fit.order import fit_order
from tiewise.model.editions import Rules
from tiewise.model.published import Column
from tiewise.model.results import REQUESTED_BYES
from tiewise.model.tournament import Changes
from tiewise.rules.field import Field
from tiewise.rules.registry import ARTICLE_16
from tiewise.rules.tiebreak import POINTS, TieBreak
from tiewise.wording import Message


class TableFit(NamedTuple):
    """`field` is after the round asked for, `table_field` as published; both have `byes` reread."""

    field: Field
    table_field: Field
    columns: list[ColumnFit]
    byes: Changes
    by_places: tuple[list[TieBreak], Rules] | None = None

    def reading_notices(self) -> list[Message]:
        by_number, judged = self.field.event.tournament.by_number, [fit.claim.column for fit in self.columns]
        ignored = [
            c.header for c in self.field.event.tournament.provenance.published.columns if c not in judged
        ]
        return [Message("notice.other_columns", headers=ignored)] * bool(ignored) + [
            Message(
                "notice.bye_requested" if bye.outcome in REQUESTED_BYES else "notice.bye_allocated",
                number=number,
                name=by_number[number],
                round=index + 1,
            )
            for (number, index), bye in sorted(self.byes.items())
        ]

    def ranking_rules(self) -> tuple[Rules, Origin] | None:
        """The rules of the first column that depends on them, unless they are simply the due ones."""
        if self.by_places:
            return (self.by_places[1], Origin("fit")) if self.by_places[1] != self.field.rules else None
        for fit in self.columns:
            if fit.tiebreak and fit.tiebreak.rules and fit.tiebreak.name in ARTICLE_16:
                if fit.claim.names_edition:
                    return fit.claim.rules, Origin("source")
                if fit.tiebreak.rules != self.field.rules:
                    return fit.tiebreak.rules, Origin("fit")
        return None

    def ranking_list(
        self, rules: Rules, *, keep_rules: bool
    ) -> tuple[list[TieBreak], Origin, list[Message]] | None:
        if self.by_places:
            return self.by_places[0], Origin("places"), []
        tiebreaks, notices = [], []
        current = self.field.event.rounds == self.table_field.event.rounds
        for fit in self.columns:
            tiebreak = (fit.claim.stated if fit.tiebreak else None) or fit.for_ranking()
            header = fit.claim.column.header
            if tiebreak.given is not None:
                why = Message(f"lack.{fit.unchecked or 'unknown'}")
                notices.append(
                    Message(
                        "notice.as_published" if current else "notice.not_at_round", header=header, why=why
                    )
                )
                if not current:
                    continue
            own = (
                tiebreak.rules if keep_rules and tiebreak.rules and tiebreak.rules[1:] != rules[1:] else None
            )
            if own and tiebreak.name not in ARTICLE_16 and not own.departures():
                own = None
            if own:
                notices.append(Message("notice.column_rules", header=header, tiebreak=tiebreak, rules=own))
            tiebreaks.append(tiebreak._replace(rules=own))
        if not tiebreaks:
            return None
        return tiebreaks, Origin("source" if all(fit.claim.exact for fit in self.columns) else "fit"), notices


def fit_table(basis: Basis) -> TableFit:
    tournament, field = basis.field.event.tournament, basis.field
    published = tournament.provenance.published
    if field.event.rounds != tournament.started_rounds and tournament.provenance.rounds_known:
        field = Field.of(field.event._replace(rounds=tournament.started_rounds), field.rules)
    if not published.columns:
        by_places = (
            fit_order(field, published.places) if published.places and basis.tiebreaks is None else None
        )
        return TableFit(basis.field, field, [], {}, by_places)
    per_column = _listed_by_column(field, published.columns, basis.tiebreaks or ())
    claims = [
        claim_of(field, column, tiebreak, rules_fixed=basis.origins["rules"].is_users)
        for column, tiebreak in zip(published.columns, per_column, strict=True)
    ]
    searched = _search_values(field, claims)
    byes = _byes(field, claims, searched)
    asked = basis.field
    if byes:
        tournament = tournament.changed(byes)
        field, asked = (Field.of(f.event._replace(tournament=tournament), f.rules) for f in (field, asked))
        searched = _search_values(field, claims)
    return TableFit(asked, field, judge(field, claims, searched), byes)


def _listed_by_column(
    field: Field, columns: Sequence[Column], tiebreaks: Sequence[TieBreak]
) -> Sequence[TieBreak | None]:
    """The user's tie-break for each column, where the list says more than the captions."""
    listed = [tiebreak for tiebreak in tiebreaks if tiebreak != POINTS]
    if len(listed) != len(columns):
        return [None] * len(columns)  # a list of another length does not say which column is which
    own = [claim_of(field, column, None, rules_fixed=False).stated for column in columns]
    if sorted(tiebreak.code for tiebreak in own if tiebreak) == sorted(tiebreak.code for tiebreak in listed):
        return [None] * len(columns)  # the same tie-breaks, which the captions already place
    return listed


def _search_values(field: Field, claims: list[Claim]) -> list[list[Attempt]]:
    return [[] if missing_data(field, claim) else search(field, claim, None) for claim in claims]


def _byes(field: Field, claims: list[Claim], searched: list[list[Attempt]]) -> Changes:
    """Reread byes under the claimed and the best-fitting rules; keep a reading only if it convinces."""
    pairs = [(claim, attempts) for claim, attempts in zip(claims, searched, strict=True) if attempts]
    pairs = [
        (c, found) for c, found in pairs if (best := best_of(found)) and best.tiebreak.name in ARTICLE_16
    ]
    before = sum(min(len(attempt.misses) for attempt in attempts) for _, attempts in pairs)
    if not before or field.event.round_robin:
        return {}
    total = sum(len(claim.column.values) for claim, _ in pairs)
    outcomes = []
    for claimed_first in (True, False):
        fitted = []
        for claim, attempts in pairs:
            best = best_of(attempts) or attempts[0]
            fitted.append(
                (claim.column, best.tiebreak._replace(rules=claim.rules) if claimed_first else best.tiebreak)
            )
        outcomes.append(reread_byes(field, fitted))
    changes, left = min(outcomes, key=lambda outcome: outcome[1])
    return changes if left < before and left <= max(1, total // 10) else {}
