"""Checks one player's printed tie-breaks in a ranking, which has the score of every opponent whom they name.

The opponents make a card, and `calc` works on that. A ranking does not show who withdrew, nor always which
rules were used, so a difference is explained where it can be, and is never called an error.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from tiewise.analysis.breakdown import Account
from tiewise.analysis.calc import calculate
from tiewise.analysis.players import find_player
from tiewise.analysis.settings.options import Options
from tiewise.analysis.standings.as_published import PublishedStandings
from tiewise.analysis.standings.printed_columns import PrintedColumn
from tiewise.analysis.standings.printed_values import could_be
from tiewise.model import arguments, limits
from tiewise.model.choices import AdjustedScore
from tiewise.model.editions import Edition
from tiewise.model.enums import Word
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.notices import Notice, NoticeKind, caution
from tiewise.model.player_card import CardRound, PlayerCard
from tiewise.model.regulations import Regulations
from tiewise.model.results import exact
from tiewise.readers.cards import typed_round
from tiewise.rules.codes import parse_codes
from tiewise.rules.definition import TermKind
from tiewise.rules.fide.buchholz import BH
from tiewise.rules.tiebreak import TieBreak
from tiewise.wording import Message

# What a column may be that is called Buchholz and no more, or that has no name.
_KINDS_OF_BUCHHOLZ = parse_codes("BH BH/C1 BH/C2 BH/M1")
_PLAIN_KINDS = _KINDS_OF_BUCHHOLZ[:2]
_OTHER_SUMS = parse_codes("SB")
# They differ in what a bye or a forfeit adds.
_OTHER_EDITIONS = (Edition.MARCH_2026, Edition.AUGUST_2024, Edition.BEFORE_2023, Edition.PLAIN)
# A result, the opponent, and the number of last rounds that the opponent missed.
_ROUND = re.compile(r"(?P<result>[^:]{1,3}:)? ?(?P<who>.+?)(?P<missed>(?<=[0-9 ])[wW][0-9]{1,3})?")
# Not the one in the result `0,5:`.
_COMMA = re.compile(r",(?!5:)")


class Agreement(Word):
    """How a value from the opponents' scores stands to the printed one. The better come first."""

    EQUAL = "equal"
    # The printed one is higher by just what opponents who withdrew would add (Art. 16.3.2).
    WITHDRAWAL = "withdrawal"
    DIFFERENT = "different"
    NOT_PRINTED = "not-printed"


class ValueCheck(NamedTuple):
    """One value with its working, beside the column that it is compared with."""

    account: Account
    agreement: Agreement
    column: PrintedColumn | None = None
    printed: Fraction | None = None
    # For a withdrawal: how many rounds the opponents would have missed in all, where the difference tells.
    missed_rounds: int | None = None


class OwnNumber(NamedTuple):
    """The checks of one player's values, and what a reader has to know beside them."""

    checks: list[ValueCheck]
    notices: list[Notice]


def words_of(opponents: str | Sequence[str | int]) -> list[str]:
    """One entry for each round. Names of several words need commas or semicolons between the rounds."""
    if not isinstance(opponents, str):
        words = [str(each) for each in arguments.items("opponents", opponents)]
    elif ";" in opponents:
        words = opponents.strip("; ").split(";")
    else:
        words = _COMMA.split(opponents.strip(", ")) if _COMMA.search(opponents) else opponents.split()
    limits.ROUNDS.check(len(words))
    return [" ".join(word.split()) for word in words]


def card_of(standings: PublishedStandings, number: int, words: Sequence[str]) -> PlayerCard:
    """The card of a player whose opponents are named by place or by name, with their published scores."""
    rounds: list[CardRound] = []
    met = [number]
    for round_number, word in enumerate(words, 1):
        try:
            rounds.append(_card_round(standings, word, met))
        except TiewiseError as error:
            in_round = Message("error.in_round", round=round_number, problem=error.message)
            raise TiewiseError(in_round, error.problems) from None
    if standings.round and len(rounds) != standings.round:
        raise refusal("error.opponents_count", rounds=standings.round, given=len(rounds))
    if not rounds:
        raise refusal("error.calc_empty")
    if max(standings.tournament.source.published.points.values()) > len(rounds) * exact(
        standings.tournament.scoring.win
    ):
        raise refusal("error.opponents_scoring")
    return PlayerCard(rounds, name=standings.tournament.by_number[number].name)


def _card_round(standings: PublishedStandings, word: str, met: list[int]) -> CardRound:
    """Read one round, and add its opponent to `met`, which starts with the player."""
    bye, parts = typed_round(word), _ROUND.fullmatch(word[:200])
    if bye and bye.opponent_score is None:
        return bye
    if parts is None:
        raise refusal("error.opponent_missing")
    opponent = standings.tournament.by_number[_opponent(standings, parts["who"].strip(), met)]
    if opponent.number == met[0]:
        raise refusal("error.opponent_self", name=opponent)
    game = typed_round(f"{parts['result'] or ''}0{parts['missed'] or ''}")
    if game is None:
        raise refusal("error.opponent_result", text=parts["result"])
    met.append(opponent.number)
    score = standings.ranked.points_of(opponent.number)
    return game._replace(opponent_score=score, opponent_name=opponent.name, opponent_rating=opponent.rating)


def _opponent(standings: PublishedStandings, who: str, met: Sequence[int]) -> int:
    """The participant whom a name or a published place means. Of a shared place, it is one not yet `met`."""
    if not who.isdecimal():
        return find_player(standings.tournament, who).number
    wanted = int(who[:9])
    spans = standings.whole_field.places.spans if not standings.corrected else None
    places = standings.published.places
    sharing = [
        number
        for number, place in places.items()
        if place == wanted or (spans and spans[number].first <= wanted <= spans[number].last)
    ]
    if not sharing:
        raise refusal("error.opponent_place", place=wanted)
    return next((number for number in sharing if number not in met), sharing[0])


def check_own_number(standings: PublishedStandings, number: int, card: PlayerCard) -> OwnNumber:
    """Work out what a card can give of the ranking's columns, and compare each with the printed value."""
    calculator = _Calculator(standings, number, card)
    # A card that no event can have is refused here.
    plain = [calculator.account(each, standings.rules) for each in _PLAIN_KINDS]
    columns = [column for column in standings.ranked.columns if number in column.values]
    editions = [standings.rules, *(_OTHER_EDITIONS if standings.settings.rules.is_assumed else ())]
    # One table follows one edition: the first of those that come nearest.
    by_edition = ([calculator.check(column, each) for column in columns] for each in dict.fromkeys(editions))
    nearest = min(by_edition, key=lambda checks: sum(map(_distance, checks)))
    checks = [check for check in nearest if check]
    notices = [
        caution(NoticeKind.DROPPED, "notice.own_needs_results", tiebreak=column.meaning)
        for column, check in zip(columns, nearest, strict=True)
        if check is None and column.meaning and calculator.needs_results(column.meaning)
    ]
    if not any(each.account.layout is TermKind.OPPONENTS_SCORES for each in checks):
        checks += [ValueCheck(account, Agreement.NOT_PRINTED) for account in plain]
    names = [each.opponent_name for each in card.rounds if each.opponent_name]
    if repeated := sorted({name for name in names if names.count(name) > 1}):
        notices.append(caution(NoticeKind.READING, "notice.own_repeated", names=repeated))
    return OwnNumber(checks, notices)


def _distance(check: ValueCheck | None) -> int:
    """How far a check is from explaining its column. One that could not be made is as far as any."""
    return list(Agreement).index(check.agreement if check else Agreement.DIFFERENT)


class _Calculator:
    """Works out values of one card."""

    def __init__(self, standings: PublishedStandings, number: int, card: PlayerCard) -> None:
        self.standings, self.number, self.card = standings, number, card

    def account(self, tiebreak: TieBreak, edition: Edition) -> Account:
        settings = self.standings.settings
        stated = settings.regulations
        options = Options(
            tiebreaks=tiebreak.code,
            rules=edition,
            system=settings.system.value,
            regulations=Regulations(scoring=stated.scoring, choices=stated.choices, fide_rated=False),
        )
        points = str(self.standings.ranked.points_of(self.number))
        accounts = calculate(self.card, options, points).tiebreaks
        if not accounts:
            raise refusal("error.calc_results", code=tiebreak.code)
        return accounts[0]

    def needs_results(self, tiebreak: TieBreak) -> bool:
        """Whether the value could be checked, if only the card had the results."""
        try:
            self.account(tiebreak, self.standings.rules)
        except TiewiseError as error:
            return error.key == "error.calc_results" and not all(each.outcome for each in self.card.rounds)
        return False

    def check(self, column: PrintedColumn, edition: Edition) -> ValueCheck | None:
        """The nearest that the card comes to a column. One without a name must be explained by it."""
        printed = column.values[self.number]
        checks = [self._compared(account, column, printed) for account in self._accounts(column, edition)]
        if column.meaning is None:
            checks = [
                each
                for each in checks
                if each.agreement is Agreement.EQUAL
                or (each.agreement is Agreement.WITHDRAWAL and each.account.tiebreak in _PLAIN_KINDS)
            ]
        return min(checks, key=lambda each: (_distance(each), each.missed_rounds or 0), default=None)

    def _accounts(self, column: PrintedColumn, edition: Edition) -> Iterator[Account]:
        """The value of each tie-break that the column may be. Its legend's edition outranks this one."""
        published, legend = self.standings.tournament.source.published, column.column.legend
        if column.meaning is None:
            sums = (*_KINDS_OF_BUCHHOLZ, *_OTHER_SUMS)
            tiebreaks = [each for each in sums if could_be(each, column.column, published)]
        elif column.meaning.rule is BH and not column.is_exact:
            tiebreaks = [column.meaning, *_KINDS_OF_BUCHHOLZ]
        else:
            tiebreaks = [column.meaning]
        if legend and legend.edition and not self.standings.settings.rules.is_users:
            edition = legend.edition
        for tiebreak in dict.fromkeys(tiebreaks):
            with suppress(TiewiseError):  # the card is not enough for it
                yield self.account(tiebreak, edition)

    def _compared(self, account: Account, column: PrintedColumn, printed: Fraction) -> ValueCheck:
        if account.value is None:
            return ValueCheck(account, Agreement.DIFFERENT, column, printed)
        excess = printed - account.value
        # A printed value may be rounded, where the exact one has more decimals.
        is_rounded = (
            account.value * 10**column.column.decimals
        ).denominator > 1 and account.value.denominator > 2
        if not excess or (is_rounded and abs(excess) < Fraction(1, 10**column.column.decimals)):
            return ValueCheck(account, Agreement.EQUAL, column, printed)
        draws = excess / exact(self.standings.tournament.scoring.draw or 1)
        if not 0 < draws <= self._most_missed_rounds(account):
            return ValueCheck(account, Agreement.DIFFERENT, column, printed)
        if account.layout is TermKind.OPPONENTS_SCORES and draws.denominator == 1:
            return ValueCheck(account, Agreement.WITHDRAWAL, column, printed, int(draws))
        if account.layout is TermKind.PRODUCTS and draws.denominator <= 2:
            return ValueCheck(account, Agreement.WITHDRAWAL, column, printed)
        return ValueCheck(account, Agreement.DIFFERENT, column, printed)

    def _most_missed_rounds(self, account: Account) -> int:
        """How many rounds the opponents can have missed, by their scores and as far as is likely."""
        if account.round_robin or account.rules.choices.adjusted_score is AdjustedScore.OFFICIAL:
            return 0
        rounds, win = len(self.card.rounds), exact(self.standings.tournament.scoring.win)
        scores = [each.opponent_score for each in self.card.rounds if each.opponent_score is not None]
        return min(rounds, sum(rounds - max(1, ceil(score / win)) for score in scores))
