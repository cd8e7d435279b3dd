"""One player's tie-breaks from their card alone."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tiewise.analysis.accounting import account_of
from tiewise.analysis.accounts import Account, Term
from tiewise.analysis.card_field import PLAYER, check_scores, field_of, tournament_of
from tiewise.analysis.settings.options import Options
from tiewise.analysis.settings.setting import Setting
from tiewise.analysis.settings.stated import Stated, state
from tiewise.model import arguments
from tiewise.model.card import PlayerCard
from tiewise.model.choices import AdjustedScore
from tiewise.model.editions import Edition
from tiewise.model.errors import TiewiseError
from tiewise.model.notices import Notice, NoticeKind, caution
from tiewise.model.regulations import Regulations
from tiewise.model.results import Number
from tiewise.readers import read_card
from tiewise.readers.cards import typed_card
from tiewise.rules.applicability import usable
from tiewise.rules.applying import Applied
from tiewise.rules.codes import parse_codes
from tiewise.rules.definition import Depends, Needs, Rule, ValueRule
from tiewise.rules.fide.ratings import RTNG
from tiewise.rules.field import Field
from tiewise.rules.points import POINTS, PTS
from tiewise.rules.registry import REGISTRY, is_foreign
from tiewise.rules.rule_set import Rules
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.working import DummyKind
from tiewise.wording import Message

_A_CARD_GIVES = Needs.PLAYERS | Needs.ROUNDS
_BEYOND_A_CARD = Depends.OPPONENTS_RESULTS | Depends.OPPONENTS_OF_OPPONENTS
_DUMMIES_FROM_RESULTS = {DummyKind.VIRTUAL, DummyKind.OWN_ADJUSTED}


@dataclass(frozen=True, kw_only=True)
class Calculation:
    """`points` is None where neither they nor every result were given."""

    points: Fraction | None
    tiebreaks: list[Account]
    rounds: int
    # The player's name, if the card is a page that has it.
    name: str
    notices: list[Notice]
    rules_used: Setting[Rules]

    @property
    def rules(self) -> Edition:
        return self.rules_used.value.edition


def calc(
    rounds: str | Sequence[str | Number] | os.PathLike[str] | bytes,
    *,
    points: Number | str | None = None,
    tiebreaks: str | Sequence[str] | None = None,
    rules: str | None = None,
    system: str | None = None,
    regulations: Regulations | str | os.PathLike[str] | None = None,
) -> Calculation:
    """One word a round: the opponent's score (`4.5`), a result with it (`1:4.5`), or a bye (`H`).

    `1.5w2` is an opponent who missed the last 2 rounds. A `Path` or bytes are a Chess-Results player's card.
    """
    if isinstance(rounds, os.PathLike | bytes):
        card = read_card(rounds)
    else:
        card = typed_card(
            rounds.split() if isinstance(rounds, str) else list(map(str, arguments.items("rounds", rounds)))
        )
    options = Options(tiebreaks=tiebreaks, rules=rules, system=system, regulations=regulations)
    return calculate(card, options, None if points is None else str(points))


def calculate(card: PlayerCard, options: Options, points: str | None = None) -> Calculation:
    """Whatever the card can give is computed, and the rest is named. If that is nothing, it is refused."""
    stated = state(tournament_of(card), options, with_rulings=False)
    if points is None and card.points is not None:
        points = str(card.points)
    field, total = field_of(stated, card, points)
    results_known = all(each.outcome for each in card.rounds)
    listed = _listed(stated, results_known=results_known)
    has_ratings = any(each.opponent_rating for each in card.rounds)
    possible = [each for each in listed if _a_card_is_enough(each.rule, has_ratings=has_ratings)]
    obstacles = (
        [_beyond_a_card([each for each in listed if each not in possible], field)]
        if possible != listed
        else []
    )
    kept, dropped = usable(field.event, field.rules, possible, fide_rated=stated.regulations.fide_rated)
    accounts = []
    for tiebreak in kept:
        account = _on_a_card(account_of(Applied(field, tiebreak), PLAYER), card)
        if guesswork := _guesswork(account, results_known=results_known, points_known=total is not None):
            obstacles.append(guesswork)
        else:
            accounts.append(account)
    if obstacles and not accounts:
        raise TiewiseError(obstacles[0])
    # A page's scores are the site's own, and may be of a later round.
    doubts = [] if card.is_from_a_page else list(check_scores(field, card, total))
    left_out = [caution(NoticeKind.DROPPED, "notice.calc_left_out", why=why) for why in obstacles]
    return Calculation(
        points=total,
        tiebreaks=accounts,
        rounds=len(card.rounds),
        name=card.name,
        notices=[*_limits(card, field, accounts), *doubts, *left_out, *stated.notices, *dropped],
        rules_used=stated.rules,
    )


def _limits(card: PlayerCard, field: Field, accounts: Sequence[Account]) -> Iterator[Notice]:
    """What a card cannot show."""
    if card.is_from_a_page:
        yield caution(NoticeKind.READING, "notice.calc_page")
    if card.open_rounds:
        yield caution(NoticeKind.PROVISIONAL, "notice.calc_open_round")
    adjusts = field.choices.adjusted_score is not AdjustedScore.OFFICIAL and not field.event.round_robin
    affected = [account.tiebreak for account in accounts if account.tiebreak.follows_unplayed_rules]
    if adjusts and affected and not any(each.opponent_missed for each in card.rounds):
        draw = field.scale.in_points(field.scale.draw)
        every_round = field.choices.adjusted_score is AdjustedScore.DRAWS
        key = "notice.calc_unplayed" if every_round else "notice.calc_withdrawal"
        yield caution(NoticeKind.READING, key, tiebreaks=affected, draw=draw)


def _listed(stated: Stated, *, results_known: bool) -> list[TieBreak]:
    if stated.tiebreaks and stated.tiebreaks.value:
        return [tiebreak for tiebreak in stated.tiebreaks.value if tiebreak != POINTS]
    usual = parse_codes(stated.rules.value.rule_set.card_list)
    return [tiebreak for tiebreak in usual if results_known or not _depends_on(tiebreak, Depends.OWN_RESULTS)]


def _beyond_a_card(tiebreaks: Sequence[TieBreak], field: Field) -> Message:
    codes = [
        name
        for name, rule in REGISTRY.items()
        if _a_card_is_enough(rule, has_ratings=False) and not is_foreign(name, field.rules.rule_set)
    ]
    return Message("error.calc_code", code=[tiebreak.code for tiebreak in tiebreaks], codes=codes)


def _a_card_is_enough(rule: Rule, *, has_ratings: bool) -> bool:
    if not isinstance(rule, ValueRule) or rule in (PTS, RTNG):
        return False
    given = _A_CARD_GIVES | Needs.RATINGS if has_ratings else _A_CARD_GIVES
    return rule.needs in given and not rule.depends & _BEYOND_A_CARD


def _depends_on(tiebreak: TieBreak, what: Depends) -> bool:
    return isinstance(tiebreak.rule, ValueRule) and what in tiebreak.rule.depends


def _guesswork(account: Account, *, results_known: bool, points_known: bool) -> Message | None:
    """What the value would have to be guessed from, if anything."""
    dummies = {term.dummy.kind for term in account.terms if term.dummy}
    if not results_known and (
        _depends_on(account.tiebreak, Depends.OWN_RESULTS) or dummies & _DUMMIES_FROM_RESULTS
    ):
        return Message("error.calc_results", code=account.code)
    if not points_known and dummies - {DummyKind.ZERO}:
        return Message("error.calc_points", code=account.code)
    if not points_known and _depends_on(account.tiebreak, Depends.OWN_SCORE):
        return Message("error.calc_own_points", code=account.code)
    return None


def _on_a_card(account: Account, card: PlayerCard) -> Account:
    """A card has no numbers for its opponents, and does not show the results that only stood in."""

    def as_given(term: Term) -> Term:
        if term.played is None or term.round is None:
            return term
        given = card.rounds[term.round - 1]
        opponent = term.played.opponent if given.opponent_name else None
        return replace(
            term,
            opponent=None,
            played=term.played._replace(opponent=opponent, result_known=bool(given.outcome)),
        )

    return replace(account, terms=tuple(map(as_given, account.terms)))
