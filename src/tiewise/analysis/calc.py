"""One player's tie-breaks from their card alone.

The card is made into a field, in which the player's opponents are nothing but final scores, and the usual
engine works on that. A value that would rest on anything that the card does not give is left out and named.
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tiewise.analysis.breakdown import Account, Term, account_of
from tiewise.analysis.settings.options import Options, regulations_in
from tiewise.analysis.settings.setting import Setting
from tiewise.analysis.settings.stated import Stated, state
from tiewise.model import arguments
from tiewise.model.choices import AdjustedScore
from tiewise.model.editions import Edition
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.notices import Notice, NoticeKind, caution
from tiewise.model.participant import Participant
from tiewise.model.player_card import CardRound, PlayerCard
from tiewise.model.regulations import Regulations
from tiewise.model.results import ABSENT, OPPOSITE, Number, Outcome, RoundResult
from tiewise.model.source import Source
from tiewise.model.tournament import Tournament
from tiewise.readers import read_card
from tiewise.readers.cards import amount, typed_card
from tiewise.rules.applicability import usable
from tiewise.rules.applying import Applied
from tiewise.rules.cards import Card, Scale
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

_A_CARD_GIVES = Needs.PLAYERS | Needs.ROUNDS | Needs.SINGLE_GAMES
_BEYOND_A_CARD = Depends.OPPONENTS_RESULTS | Depends.OPPONENTS_OF_OPPONENTS
_DUMMIES_FROM_RESULTS = {DummyKind.VIRTUAL, DummyKind.OWN_ADJUSTED}
# The player's number in the tournament that is made from the card.
_PLAYER = 1
# No tie-break of a card uses the player's own rating, but one without a rating would rule the others out.
_ANY_RATING = 1


@dataclass(frozen=True, kw_only=True)
class Calculation:
    """The tie-breaks of one card, as `calc` returns them.

    Attributes:
        points: The player's points, or None where neither they nor every result were given.
        rules: The rule set, such as `"2026-03"`.
        tiebreaks: An `Account` of each tie-break that the card is enough for.
        notices: Each `Notice` of what a card cannot show, and of the tie-breaks left out.

    Example:
        >>> card = tiewise.calc("1:4.5 =:4 0:3.5 1:3 0:2", tiebreaks="SB")
        >>> print(card.points, card.rules, card.tiebreaks[0].value)
        5/2 2026-03 19/2
    """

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
    """Work out one player's tie-breaks from their own rounds, with no crosstable.

    Args:
        rounds: A word for each round, as text or a list: the opponent's final score (`4.5`), a result with it
            (`1:4.5`), or a bye (`H`). `1.5w2` is an opponent who missed the last 2 rounds. A `Path` or bytes
            are a player's page from Chess-Results.
        points: The player's own points, which a bye's dummy needs unless every result is given.
        tiebreaks: As for `rank`. By default, those of the usual ones that the card is enough for.
        rules: As for `rank`.
        system: As for `rank`; a Swiss by default.
        regulations: As for `rank`.

    Returns:
        The `Calculation`.

    Raises:
        TiewiseError: A round cannot be read, the scores are impossible, or the card is enough for none of the
            tie-breaks.

    Example:
        >>> card = tiewise.calc("6 5 H 4.5 4 3 2", points=5, tiebreaks="BH BH/C1")
        >>> [float(account.value) for account in card.tiebreaks]
        [28.0, 24.5]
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
    """Compute whatever a card can give, and name the rest. If it can give nothing, refuse it."""
    # A card has none of the players whom rulings, play-offs and lots name.
    general = replace(regulations_in(options).without_rulings(), playoffs=(), lots=())
    stated = state(
        _tournament_of(card),
        {**options, "regulations": general if options.get("regulations") else None},
        with_rulings=False,
    )
    if points is None and card.points is not None:
        points = str(card.points)
    field, total = _field_of(stated, card, points)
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
        account = _on_a_card(account_of(Applied(field, tiebreak), _PLAYER), card)
        if guesswork := _guesswork(account, results_known=results_known, points_known=total is not None):
            obstacles.append(guesswork)
        else:
            accounts.append(account)
    if obstacles and not accounts:
        raise TiewiseError(obstacles[0])
    # A page's scores are the site's own, and may be of a later round.
    doubts = [] if card.is_from_a_page else list(_check_scores(field, card, total))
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
    """The stated list, or else the usual tie-breaks that this much of a card can give."""
    if stated.tiebreaks and stated.tiebreaks.value:
        return [tiebreak for tiebreak in stated.tiebreaks.value if tiebreak != POINTS]
    usual = parse_codes(stated.rules.value.rule_set.card_list)
    return [tiebreak for tiebreak in usual if results_known or not _depends_on(tiebreak, Depends.OWN_RESULTS)]


def _beyond_a_card(tiebreaks: Sequence[TieBreak], field: Field) -> Message:
    """Why some tie-breaks need a crosstable, with the codes that do not."""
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
    """An account without what only stood in for the card's gaps: opponents' numbers, and results."""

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


def _opponent_number(position: int) -> int:
    return _PLAYER + 1 + position


def _tournament_of(card: PlayerCard) -> Tournament:
    """A card as a tournament. An unknown result stands in as a draw, which no value shown depends on."""
    own, opponents = [], []
    for position, each in enumerate(card.rounds):
        outcome, number = each.outcome or Outcome.DRAW, _opponent_number(position)
        if each.opponent_score is None:
            own.append(RoundResult(outcome))
        else:
            own.append(RoundResult(outcome, number))
            theirs = [*[ABSENT] * position, RoundResult(OPPOSITE[outcome], _PLAYER)]
            opponents.append(Participant(number, each.opponent_name, theirs, each.opponent_rating))
    rating = _ANY_RATING if any(opponent.rating for opponent in opponents) else None
    return Tournament(
        [Participant(_PLAYER, card.name, own, rating), *opponents],
        system="swiss",
        scheduled_rounds=len(card.rounds),
        start_date=card.start_date,
        source=Source(updated=card.updated),
    )


def _field_of(stated: Stated, card: PlayerCard, points: str | None) -> tuple[Field, Fraction | None]:
    """A card as a field, and the player's points if they or all the results are given."""
    event = replace(stated.event, rounds=len(card.rounds))
    scale, player = Scale(event.tournament, None), event.tournament.by_number[_PLAYER]
    own = scale.card(player, player.rounds)
    cards = {_PLAYER: own}
    for position, each in enumerate(card.rounds):
        if each.opponent_score is not None:
            cards[_opponent_number(position)] = _opponents_card(scale, own, position, each)
    guessed = sum(each.outcome is None for each in card.rounds)
    total = None if guessed else scale.in_points(own.score)
    if points is not None:
        total = amount(points)
        known = own.score - guessed * scale.draw
        least, most = (scale.in_points(known + guessed * each) for each in (scale.loss, scale.win))
        if total is None or not least <= total <= most or (total * scale.unit).denominator > 1:
            raise refusal(
                "error.calc_total" if guessed else "error.calc_sum", points=points, least=least, most=most
            )
        own.score = own.total = int(total * scale.unit)
    return Field(event=event, rules=stated.rules.value, score=None, scale=scale, cards=cards), total


def _opponents_card(scale: Scale, own: Card, position: int, known: CardRound) -> Card:
    """An opponent's card: the one known game, the rounds that they missed, and the rest of their score."""
    rounds, score = len(own.points), known.opponent_score or Fraction(0)
    final, present = score * scale.unit, len(own.points) - known.opponent_missed
    if final.denominator > 1:
        raise refusal("error.calc_score", round=position + 1, score=score)
    if present <= position:
        raise refusal("error.calc_missed", round=position + 1, missed=known.opponent_missed, rounds=rounds)
    points = [0] * rounds
    points[position] = scale.points[OPPOSITE[own.outcomes[position]]]
    elsewhere = next((other for other in range(present) if other != position), position)
    points[elsewhere] += int(final) - points[position]
    return Card(
        number=own.opponents[position],
        rating=known.opponent_rating,
        results=(),
        outcomes=[Outcome.DRAW] * present + [Outcome.ZERO_BYE] * known.opponent_missed,
        opponents=[0] * rounds,
        points=points,
        unplayed=range(present, rounds),
        score=int(final),
        total=int(final),
    )


def _check_scores(field: Field, card: PlayerCard, total: Fraction | None) -> Iterator[Notice]:
    """Refuses what no event of so many rounds can have.

    A score that is only a little too high is let through with a notice: a card may leave a round out.
    """
    scale, own = field.scale, field.cards[_PLAYER]
    least = most = 0
    for position, each in enumerate(card.rounds):
        taken = (own.points[position],) * 2 if each.outcome else (scale.loss, scale.win)
        if each.opponent_score is not None:
            rounds, theirs = (
                len(card.rounds) - each.opponent_missed,
                field.cards[own.opponents[position]].score,
            )
            about = {"round": position + 1, "score": each.opponent_score, "rounds": rounds}
            if theirs > rounds * scale.win:
                raise refusal("error.calc_too_high", **about)
            # Whoever won every round has won this one, and whoever scored nothing has lost it.
            if theirs == rounds * scale.win:
                taken = _only(scale.loss, taken, "error.calc_unbeaten", about)
            elif theirs < scale.draw and each.outcome is not Outcome.FORFEIT_LOSS:
                taken = _only(scale.win, taken, "error.calc_no_points", about)
            elif each.outcome and theirs > (rounds - 1) * scale.win + scale.points[OPPOSITE[each.outcome]]:
                yield caution(NoticeKind.READING, "notice.calc_high", **about)
        least, most = least + taken[0], most + taken[-1]
    if total is not None and not least <= total * scale.unit <= most:
        raise refusal(
            "error.calc_total", points=total, least=scale.in_points(least), most=scale.in_points(most)
        )


def _only(points: int, taken: tuple[int, ...], key: str, about: dict[str, object]) -> tuple[int, int]:
    """Narrow the least and most points that a round can have brought to one value, or refuse the card."""
    if not taken[0] <= points <= taken[-1]:
        raise refusal(key, **about)
    return points, points
