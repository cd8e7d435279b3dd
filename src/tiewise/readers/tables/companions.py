"""Adds to a crosstable or a ranking what its companion pages know.

A start list has ratings and personal details, the not-paired list has the kinds of bye, and the pairings
have those, the colours, and the rounds of a grid's games. A player's card has their opponents.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from tiewise.model import limits
from tiewise.model.errors import refusal
from tiewise.model.evidence import Evidence
from tiewise.model.notices import NoticeKind, info
from tiewise.model.participant import Columns, Participant
from tiewise.model.results import ABSENT, BYES, Colour, Outcome, RoundResult
from tiewise.model.source import RatingColumn
from tiewise.model.tournament import Tournament
from tiewise.readers.sheets.sheet import Sheet, SheetRow
from tiewise.readers.tables.blocks import Block, blocks_of
from tiewise.readers.tables.captions import Captions
from tiewise.readers.tables.game_lists.rows import listed_games
from tiewise.readers.tables.other_pages import PageKind, card_in, page_kind_of
from tiewise.readers.tables.participants import ParticipantList
from tiewise.readers.tables.structure import table_without_games
from tiewise.readers.tables.table import ParticipantTable
from tiewise.readers.text import name_key, name_words
from tiewise.readers.vocabulary.headings import Role, column_number
from tiewise.readers.vocabulary.notations import score_of
from tiewise.readers.vocabulary.values import whole_in

_USABLE = (PageKind.PAIRINGS, PageKind.NOT_PAIRED, PageKind.RANKING, PageKind.START_LIST)
_PAIRINGS_USED = info(NoticeKind.READING, "notice.companion_pairings")
_NOT_PAIRED_USED = info(NoticeKind.READING, "notice.companion_not_paired")
_START_LIST_USED = info(NoticeKind.READING, "notice.companion_start_list")
# No program cuts a name to fewer characters.
_SHORTEST_CUT_NAME = 15
# Each participant's rounds, by number.
_Rounds = dict[int, list[RoundResult]]


class _CompanionRound(NamedTuple):
    """A game or a bye on a companion page, by the crosstable's numbers."""

    round: int
    white: int
    black: int | None
    allocated: bool  # a row without an opponent says "bye" or "not paired"


def with_companion(tournament: Tournament, sheets: Sequence[Sheet]) -> Tournament:
    """The tournament with what one companion adds. A page of another event or kind is refused."""
    blocks = [block for sheet in sheets for block in blocks_of(sheet) if page_kind_of(block) in _USABLE]
    if not blocks or tournament.is_team_event:
        raise refusal("error.companion_kind")
    block = max(blocks, key=lambda each: len(each.rows))
    kind, captions, own_id = page_kind_of(block), Captions(blocks[0]), tournament.source.event_id
    if captions.event_id and own_id and captions.event_id != own_id:
        raise refusal("error.companion_event", own=own_id, other=captions.event_id)
    finder = PlayerFinder(tournament)
    if kind is PageKind.PAIRINGS:
        rounds = [each for each in blocks if page_kind_of(each) is kind]
        tournament = _with_pairings(tournament, [pair for each in rounds for pair in _pairings(each, finder)])
        used = _PAIRINGS_USED
    elif kind is PageKind.NOT_PAIRED:
        tournament = _with_rounds(
            tournament, _bye_kinds(tournament, _absences(table_without_games(block), finder))
        )
        used = _NOT_PAIRED_USED
    else:
        tournament = _with_start_list(tournament, table_without_games(block), finder)
        used = _START_LIST_USED
    if used not in tournament.source.notices:
        tournament = tournament.with_notices(used)
    return _with_dates(tournament, captions)


def _with_dates(tournament: Tournament, captions: Captions) -> Tournament:
    start = captions.start_date([])
    return _with_start(tournament, start, captions.start_date_evidence, captions.end_date(start))


def _with_start(
    tournament: Tournament, start: date | None, evidence: Evidence, end: date | None
) -> Tournament:
    """Take a companion's dates if the crosstable has none, or only guesses what the companion states."""
    is_surer = tournament.source.guesses_start_date and evidence is Evidence.STATED
    if start is None or (tournament.start_date and not is_surer):
        return tournament
    source = tournament.source._replace(start_date_evidence=evidence, end_date=end)
    return replace(tournament, start_date=start, source=source)


class PlayerFinder:
    """Finds the participant whom another page of the event names."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.by_name: dict[frozenset[str], list[int]] = defaultdict(list)
        for participant in tournament.participants:
            self.by_name[name_words(participant.name)].append(participant.number)

    def find(self, name: str, start_number: int | None = None) -> int | None:
        """The only one with this name; or the one with this start number and a part of the name.

        Failing those, it is the only one whose name begins alike, as programs cut names at different lengths.
        """
        namesakes = self.by_name[name_words(name)]
        if len(namesakes) == 1:
            return namesakes[0]
        stated = self.tournament.by_number.get(start_number or 0)
        if stated and self.tournament.numbers_known and name_words(stated.name) & name_words(name):
            return stated.number
        alike = [each.number for each in self.tournament.participants if _is_cut_short(each.name, name)]
        return alike[0] if len(alike) == 1 and not namesakes else None

    def number(self, name: str, row: SheetRow, number_column: int | None) -> int:
        """The participant of one row, who must be there."""
        if number := self.find(name, whole_in(row.cell(number_column))):
            return number
        raise refusal("error.companion_player", name=name, line=row.line)

    def numbers(self, participant_list: ParticipantList) -> list[int]:
        table = participant_list.table
        listed = zip(participant_list.participants, table.rows, strict=True)
        return [self.number(person.name, row, table.first_column_of(Role.NUMBER)) for person, row in listed]

    def found(self, participant_list: ParticipantList) -> list[int]:
        """As `numbers`, but with 0 for whoever is not here."""
        return [self.find(person.name) or 0 for person in participant_list.participants]

    def numbers_of(self, other: Tournament) -> dict[int, int]:
        """For each participant of another page of the event, their number here."""
        numbers: dict[int, int] = {}
        taken = set()
        for each in other.participants:
            number = self.find(each.name, each.number if other.numbers_known else None)
            if number is None or number in taken:
                raise refusal("error.companion_player", name=each.name, line=each.line or each.number)
            numbers[each.number] = number
            taken.add(number)
        return numbers


def _is_cut_short(one: str, other: str) -> bool:
    shorter, longer = sorted((name_key(one), name_key(other)), key=len)
    return len(shorter) >= _SHORTEST_CUT_NAME and longer.startswith(shorter)


def with_card(ranking: Tournament, blocks: Sequence[Block]) -> Tournament:
    """The ranking with a player's card, by which that player's values can be checked."""
    card = next(
        filter(None, (card_in(block) for block in blocks if page_kind_of(block) is PageKind.CARD)), None
    )
    number = PlayerFinder(ranking).find(card.name) if card else None
    if card is None or number is None or card.points not in (None, ranking.source.published.points[number]):
        raise refusal("error.companion_card")
    return ranking.with_source(ranking.source._replace(cards={**ranking.source.cards, number: card}))


def with_details_of(tournament: Tournament, other: Tournament, numbers: Mapping[int, int]) -> Tournament:
    """Add the details and dates of another page. `numbers` gives the number here for each of its own."""
    ratings = [
        column._replace(ratings={numbers[number]: rating for number, rating in column.ratings.items()})
        for column in other.source.ratings
    ]
    tournament = _with_details(
        tournament, {numbers[each.number]: each for each in other.participants}, ratings
    )
    return _with_start(tournament, other.start_date, other.source.start_date_evidence, other.source.end_date)


def _absences(table: ParticipantTable, finder: PlayerFinder) -> Iterator[_CompanionRound]:
    """The rounds without a game on a not-paired list."""
    for number, row in zip(finder.numbers(ParticipantList(table)), table.rows, strict=True):
        for column in table.columns_of(Role.ROUND):
            if row.cell(column) in ("*", "bye"):
                round_number = column_number(table.heading(column)) or 0
                yield _CompanionRound(round_number, number, None, allocated=row.cell(column) == "bye")


def _pairings(block: Block, finder: PlayerFinder) -> Iterator[_CompanionRound]:
    roles = block.roles
    if Role.WHITE not in roles or Role.BLACK not in roles:
        raise refusal("error.companion_kind")
    numbers = [column for column, role in enumerate(roles) if role is Role.NUMBER]
    white_number, black_number = (numbers[0], numbers[-1]) if len(numbers) > 1 else (None, None)
    for game in listed_games(block):
        if not game.round:
            raise refusal("error.companion_round")
        limits.ROUNDS.check(game.round)
        black = game.row.cell(roles.index(Role.BLACK))
        is_alone = game.black is None or score_of(game.result_text) is not None
        opponent = None if is_alone else finder.number(black, game.row, black_number)
        white = finder.number(game.white.name, game.row, white_number)
        yield _CompanionRound(game.round, white, opponent, black.lower() == "bye")


def _with_start_list(tournament: Tournament, table: ParticipantTable, finder: PlayerFinder) -> Tournament:
    if len(table.rows) < len(tournament.participants):
        raise refusal("error.companion_short", rows=len(table.rows), players=len(tournament.participants))
    participant_list = ParticipantList(table)
    # A ranking may be only the top of the table, and its start list then has more names.
    numbers = finder.found(participant_list) if tournament.is_ranking else finder.numbers(participant_list)
    listed = dict(zip(numbers, participant_list.participants, strict=True))
    if tournament.is_ranking and len(listed.keys() - {0}) < len(tournament.participants):
        numbers = finder.numbers(participant_list)
    return _with_details(tournament, listed, participant_list.rating_columns(numbers))


def _with_details(
    tournament: Tournament, listed: Mapping[int, Participant], ratings: Sequence[RatingColumn]
) -> Tournament:
    """Add the ratings and personal details that the tournament lacks. Its own facts stay."""
    players = []
    for player in tournament.participants:
        entry = listed.get(player.number, player)
        listed_rating = next(filter(None, (column.ratings.get(player.number) for column in ratings)), None)
        players.append(
            player._replace(
                rating=player.rating or listed_rating,
                sex=player.sex or entry.sex,
                born=player.born or entry.born,
                columns=Columns({**entry.columns, **player.columns}),
            )
        )
    known = tournament.source.ratings
    added = tuple(column for column in ratings if column.heading not in {each.heading for each in known})
    return replace(tournament, participants=players, source=tournament.source._replace(ratings=known + added))


def _with_rounds(tournament: Tournament, rounds: _Rounds) -> Tournament:
    return replace(
        tournament, participants=[p._replace(rounds=rounds[p.number]) for p in tournament.participants]
    )


def _bye_kinds(tournament: Tournament, pairings: Iterable[_CompanionRound]) -> _Rounds:
    """Everybody's rounds, with each bye allocated or requested as the companion says."""
    rounds = {participant.number: list(participant.rounds) for participant in tournament.participants}
    worth = tournament.scoring.table()
    for pairing in pairings:
        own = rounds[pairing.white]
        if pairing.black or pairing.round > len(own) or not tournament.rounds_known:
            continue
        bye = own[pairing.round - 1]
        if bye.outcome not in BYES:
            raise _mismatch_error(tournament.by_number[pairing.white], pairing.round)
        if pairing.allocated:
            usual = worth[bye.outcome] == worth[Outcome.PAIRING_BYE]
            bye = RoundResult(Outcome.PAIRING_BYE, points=None if usual else worth[bye.outcome])
        else:
            # A whole point without a pairing may still have been scored as a requested bye.
            whole_point = bye.outcome == Outcome.PAIRING_BYE
            bye = RoundResult(Outcome.FULL_BYE, assumed=True) if whole_point else bye._replace(assumed=False)
        own[pairing.round - 1] = bye
    return rounds


def _with_pairings(tournament: Tournament, pairings: list[_CompanionRound]) -> Tournament:
    """Add colours and kinds of bye. A grid also gets its rounds, once the page has placed every game."""
    rounds = _bye_kinds(tournament, pairings)
    known = tournament.rounds_known
    placed: dict[tuple[int, int], int] = {}
    for pairing in pairings:
        sides: list[tuple[int, int, Colour]] = []
        if pairing.black and not (known and pairing.round > tournament.paired_rounds):
            sides = [(pairing.white, pairing.black, "w"), (pairing.black, pairing.white, "b")]
        for number, opponent, colour in sides:
            games = (at for at, result in enumerate(rounds[number]) if result.opponent == opponent)
            index = next(
                (at for at in games if (at + 1 == pairing.round if known else (number, at) not in placed)),
                None,
            )
            if index is None:
                raise _mismatch_error(tournament.by_number[number], pairing.round)
            rounds[number][index] = rounds[number][index]._replace(colour=colour)
            placed[number, index] = pairing.round
    if known or len(placed) < sum(map(len, rounds.values())):
        return _with_rounds(tournament, rounds)
    ordered = {number: [ABSENT] * max(placed.values()) for number in rounds}
    for (number, index), round_number in placed.items():
        ordered[number][round_number - 1] = rounds[number][index]
    players = [
        participant._replace(rounds=ordered[participant.number]) for participant in tournament.participants
    ]
    return replace(tournament, participants=players, rounds_known=True)


def _mismatch_error(participant: Participant, round_number: int) -> Exception:
    return refusal("error.companion_game", name=participant, round=round_number)
