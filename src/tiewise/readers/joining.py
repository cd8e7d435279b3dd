"""Joins the pages of one event: above all a ranking, which has the published table, with the games."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from fractions import Fraction
from typing import TypeVar

from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.notices import NoticeKind, caution, first_of, info, without
from tiewise.model.results import BYES
from tiewise.model.source import Published
from tiewise.model.tournament import Tournament
from tiewise.readers import totals
from tiewise.readers.formats import ReadOptions, RecognisedFile, read_file
from tiewise.readers.tables import has_a_crosstable
from tiewise.readers.tables.blocks import Block, blocks_of
from tiewise.readers.tables.companions import PlayerFinder, with_card, with_companion, with_details_of
from tiewise.readers.tables.game_lists import tournaments_in_pairings
from tiewise.readers.tables.learning import with_learnt_notations
from tiewise.readers.tables.other_pages import PageKind, page_kind_of
from tiewise.readers.tables.published import mostly_agree
from tiewise.readers.tables.ranking import rankings_in

_T = TypeVar("_T")


class _Contents(Enum):
    """What a file has of its event."""

    ALL_GAMES = auto()
    PAIRINGS = auto()  # the games of one round, or of several
    RANKING = auto()
    CARD = auto()
    OTHER = auto()


def with_main_first(files: Sequence[RecognisedFile]) -> list[RecognisedFile]:
    """The files with a ranking first, where the first one is only a part of what goes with that."""
    main, *companions = files
    kinds = list(map(_contents_of, companions))
    if _Contents.RANKING not in kinds or _contents_of(main) in (_Contents.ALL_GAMES, _Contents.RANKING):
        return list(files)
    if (
        _contents_of(main) is _Contents.PAIRINGS
        and _Contents.PAIRINGS not in kinds
        and _lists_all_games(main)
    ):
        return list(files)
    ranking = companions.pop(kinds.index(_Contents.RANKING))
    return [ranking, main, *companions]


def joined(tournament: Tournament, companions: Sequence[RecognisedFile], options: ReadOptions) -> Tournament:
    """The tournament with all that its companions add. A page of another event is refused."""
    # The choice of a table is for the main file.
    alone = options._replace(companions=(), table=None)
    if tournament.is_ranking:
        return _ranking_with(tournament, companions, alone)
    for file in companions:
        tournament = _games_with(tournament, file, alone)
    return tournament


def _blocks(file: RecognisedFile) -> list[Block]:
    return [block for sheet in file.sheets for block in blocks_of(with_learnt_notations(sheet))]


def _contents_of(file: RecognisedFile) -> _Contents:
    blocks = _blocks(file)
    kinds = set(map(page_kind_of, blocks))
    if not file.has_tables or (PageKind.NOT_PAIRED not in kinds and has_a_crosstable(blocks)):
        return _Contents.ALL_GAMES
    if PageKind.CARD in kinds:
        return _Contents.CARD
    if any(block.lists_games for block in blocks):
        return _Contents.PAIRINGS
    return _Contents.RANKING if any(map(rankings_in, blocks)) else _Contents.OTHER


def _lists_all_games(file: RecognisedFile) -> bool:
    return all(block.program.lists_all_games for block in _blocks(file))


def _games_with(games: Tournament, file: RecognisedFile, options: ReadOptions) -> Tournament:
    """Add one companion to a tournament that has its games."""
    try:
        if _contents_of(file) is _Contents.RANKING:
            return _with_ranking(games, read_file(file, options))
    except TiewiseError:
        # A stored upload may have been accepted when a ranking served only as a start list.
        if not (options.accepted_before and _takes_companions(games)):
            raise
    if not _takes_companions(games):
        raise refusal("error.companion_source")
    return with_companion(games, file.sheets)


def _takes_companions(games: Tournament) -> bool:
    """Whether other pages than a ranking can add to it. A TRF or a PGN has no use for them."""
    return games.source.reading is None or games.source.reading.program not in ("TRF", "PGN")


def _ranking_with(ranking: Tournament, files: Sequence[RecognisedFile], options: ReadOptions) -> Tournament:
    """Add its companions to a ranking, which makes it a tournament with games if they have them all."""
    by_kind: dict[_Contents, list[RecognisedFile]] = {kind: [] for kind in _Contents}
    for file in files:
        by_kind[_contents_of(file)].append(file)
    if by_kind[_Contents.RANKING] or len(by_kind[_Contents.ALL_GAMES]) > 1:
        raise refusal("error.companion_twice")
    if by_kind[_Contents.ALL_GAMES]:
        games = read_file(by_kind[_Contents.ALL_GAMES][0], options)
        others = [*by_kind[_Contents.PAIRINGS], *by_kind[_Contents.OTHER]] if _takes_companions(games) else []
        return _with_ranking(joined(games, others, options), ranking)
    if by_kind[_Contents.PAIRINGS]:
        ranking = _with_pairings(
            ranking, [block for file in by_kind[_Contents.PAIRINGS] for block in _blocks(file)]
        )
    for file in by_kind[_Contents.OTHER]:
        ranking = with_companion(ranking, file.sheets)
    for file in by_kind[_Contents.CARD] if ranking.is_ranking else ():
        ranking = with_card(ranking, _blocks(file))
    return ranking


# A ranking with the pairings


def _with_pairings(ranking: Tournament, blocks: Sequence[Block]) -> Tournament:
    """The tournament of the pairings if they give the ranking's points, or else the ranking with a notice."""
    found = tournaments_in_pairings(blocks)
    if len(found) != 1:
        raise refusal("error.companion_events")
    listed = found[0].read()
    _refuse_another_event(listed, ranking)
    finder = PlayerFinder(ranking)
    numbers = {each.number: finder.find(each.name) for each in listed.participants}
    if stranger := next((each for each in listed.participants if not numbers[each.number]), None):
        return ranking.with_notices(caution(NoticeKind.UNREAD, "notice.pairings_stranger", name=stranger))
    games = _renumbered(listed, {old: new for old, new in numbers.items() if new}, ranking)
    rounds = sorted({game.round for game in games.games if game.round and game not in games.open_games})
    if not _has_all_games(games, ranking):
        return ranking.with_notices(
            caution(NoticeKind.UNREAD, "notice.pairings_incomplete", rounds=rounds or None)
        )
    return _with_ranking(games, ranking)


def _renumbered(listed: Tournament, numbers: Mapping[int, int], ranking: Tournament) -> Tournament:
    """The listed games among the ranking's own participants. `numbers` gives their number for the list's."""
    by_number = {numbers[each.number]: each for each in listed.participants}
    if len(by_number) < len(listed.participants):
        raise refusal("error.companion_events")
    participants = []
    for each in ranking.participants:
        own = by_number.get(each.number, each)
        rounds = [result._replace(opponent=numbers.get(result.opponent or 0)) for result in own.rounds]
        participants.append(each._replace(rounds=rounds, rating=each.rating or own.rating))
    scoring = totals.scoring_from_totals(participants, ranking.source.published.points, [None], [])
    return replace(
        listed,
        participants=participants,
        scoring=listed.scoring if listed.is_team_event else scoring,
        scheduled_rounds=listed.stated_rounds,
        numbers_known=ranking.numbers_known,
        source=listed.source._replace(published=Published(), ratings=()),
    )


def _has_all_games(games: Tournament, ranking: Tournament) -> bool:
    """Whether no round is lacking, and no game that could account for a difference in somebody's points."""
    printed, sums = ranking.source.published.points, _scores_like(games, ranking)
    if games.started_rounds < (ranking.source.after_round or 0) or not mostly_agree(printed, sums):
        return False
    differing = [games.by_number[number] for number in printed if printed[number] != sums[number]]
    return all(
        len(each.rounds) >= games.started_rounds and not any(result.outcome in BYES for result in each.rounds)
        for each in differing
    )


# A ranking with all the games


def _with_ranking(games: Tournament, ranking: Tournament) -> Tournament:
    """The games with the ranking's details of the participants, and with its table as the published one."""
    if games.is_team_event != ranking.is_team_event:
        raise refusal("error.companion_kind")
    _refuse_another_event(games, ranking)
    numbers = PlayerFinder(games).numbers_of(ranking)
    games = with_details_of(games, ranking, numbers)
    printed = ranking.source.published
    has_places = all(notice.kind is not NoticeKind.NO_PLACES for notice in ranking.source.notices)
    published = Published(
        points=_by_other_numbers(printed.points, numbers),
        places=_by_other_numbers(printed.places, numbers) if has_places else {},
        columns=tuple(
            each._replace(values=_by_other_numbers(each.values, numbers)) for each in printed.columns
        ),
    )
    sums = _scores_like(games, ranking)
    is_of_another_round = games.rounds_known and ranking.source.after_round not in (
        None,
        games.started_rounds,
    )
    if is_of_another_round or not mostly_agree(sums, published.points):
        return games.with_notices(caution(NoticeKind.UNREAD, "notice.ranking_of_other_games"))
    own = games.source.published
    if own.columns:
        own_values = [each.values for each in own.columns]
        if all(
            any(each.values.items() <= values.items() for values in own_values) for each in published.columns
        ):
            return games
        return games.with_notices(caution(NoticeKind.UNREAD, "notice.ranking_beside_columns"))
    if absent := [
        each for each in games.participants if each.number not in published.points and any(each.opponents)
    ]:
        games = games.with_notices(caution(NoticeKind.UNREAD, "notice.ranking_lacks", names=first_of(absent)))
    return _published_by(games, ranking, published)


def _published_by(games: Tournament, ranking: Tournament, published: Published) -> Tournament:
    """The games with the ranking's table, and with what only the ranking says of the event."""
    teams = games.teams
    if teams and ranking.teams:
        teams = teams._replace(primary=ranking.teams.primary)
        if teams.primary == "GP":
            published = published._replace(points={}, game_points=published.points)
    own, added = games.source, ranking.source
    notices = [
        *own.notices,
        *without(added.notices, NoticeKind.NO_PLACES),
        info(NoticeKind.READING, "notice.ranking_joined"),
    ]
    source = own._replace(
        published=published._replace(places=published.places or own.published.places),
        notices=tuple(notices),
        event_id=own.event_id or added.event_id,
        updated=own.updated or added.updated,
        is_headed_final=own.is_headed_final or added.is_headed_final,
        usual_rules=own.usual_rules or added.usual_rules,
    )
    if ranking.scheduled_rounds and not games.stated_rounds:
        games = replace(games, scheduled_rounds=ranking.scheduled_rounds)
        source = source._replace(rounds_evidence=added.rounds_evidence)
    return replace(
        games,
        name=games.name or ranking.name,
        system=games.system or ranking.system,
        teams=teams,
        source=source,
    )


def _scores_like(games: Tournament, ranking: Tournament) -> dict[int, Fraction]:
    """Everybody's score from the games, of the kind that the ranking's points are."""
    if games.teams and ranking.teams and ranking.teams.primary == "GP":
        return {
            team.number: sum(
                (games.game_points(result) or Fraction(0) for result in team.rounds), Fraction(0)
            )
            for team in games.participants
        }
    return totals.scores(games.participants, games.teams.match_scoring if games.teams else games.scoring)


def _refuse_another_event(one: Tournament, other: Tournament) -> None:
    own_id, other_id = one.source.event_id, other.source.event_id
    if own_id and other_id and own_id != other_id:
        raise refusal("error.companion_event", own=own_id, other=other_id)


def _by_other_numbers(values: Mapping[int, _T], numbers: Mapping[int, int]) -> dict[int, _T]:
    return {numbers[number]: value for number, value in values.items()}
