"""Which entries of a list an event can use, and why the others are dropped."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tiewise.model.choices import AdjustedScore, Switch
from tiewise.model.enums import Word
from tiewise.model.errors import refusal
from tiewise.model.notices import Notice, NoticeKind, caution, info
from tiewise.model.results import UNPLAYED, RoundResult
from tiewise.rules.citations import Provision
from tiewise.rules.definition import Needs
from tiewise.rules.event import Event
from tiewise.rules.fide.berger import EGGSB, EMMSB, SB
from tiewise.rules.fide.own_record import MPVGP, SECONDARY_SCORES
from tiewise.rules.points import POINTS, PTS
from tiewise.rules.registry import home_of, is_foreign, is_local, rules_for
from tiewise.rules.rule_set import Rules
from tiewise.rules.tiebreak import TieBreak
from tiewise.wording import Message


class Lack(Word):
    """What a source lacks for a tie-break."""

    BOARDS = "boards"
    COLOURS = "colours"
    GAMES = "games"
    GAME_POINTS = "game_points"
    NUMBERS = "numbers"
    RATINGS = "ratings"
    ROUNDS = "rounds"
    TEAM_RATINGS = "team_ratings"
    UNPLAYED = "unplayed"
    UNRATED = "unrated"

    @property
    def reason(self) -> Message:
        return Message(f"lack.{self}")

    @property
    def dropped_key(self) -> str:
        return f"dropped.{self}"


def usable(
    event: Event, rules: Rules, tiebreaks: Sequence[TieBreak], *, fide_rated: bool
) -> tuple[list[TieBreak], list[Notice]]:
    """The entries of a list that an event can use, and a notice for those dropped or used unusually."""
    kept = []
    dropped: dict[str, list[TieBreak]] = {}
    for listed in tiebreaks:
        tiebreak = for_event(event, listed)
        # Art. 1 binds rated events only.
        if fide_rated and is_barred(event, rules, tiebreak):
            dropped.setdefault("dropped.round_robin", []).append(tiebreak)
        elif missing := lack(event, rules, tiebreak):
            dropped.setdefault(missing.dropped_key, []).append(tiebreak)
        else:
            kept.append(tiebreak)
    unrated = sum(not participant.rating for participant in event.tournament.participants)
    cite = rules.cite(Provision.RATINGS)
    notices = [
        caution(NoticeKind.DROPPED, key, codes=[each.code for each in entries], count=unrated, cite=cite)
        for key, entries in dropped.items()
    ]
    return kept, [*notices, *_notices(event, rules, kept)]


def for_event(event: Event, tiebreak: TieBreak) -> TieBreak:
    """An entry as this kind of event means it, with a team's code by its Article 13 name; or a refusal."""
    rule, score = tiebreak.rule, tiebreak.modifiers.score
    if event.primary is None:
        if score or Needs.TEAMS in rule.needs:
            raise refusal("error.code_teams", code=tiebreak.code)
        return tiebreak
    if Needs.PLAYERS in rule.needs:
        raise refusal("error.code_players", code=tiebreak.code)
    if rule is SB:
        return tiebreak._replace(rule=EMMSB if event.primary == "MP" else EGGSB)
    if rule is PTS and score:
        return POINTS if score == event.primary else TieBreak(SECONDARY_SCORES[event.primary])
    if rule is MPVGP:
        return tiebreak._replace(rule=SECONDARY_SCORES[event.primary])
    return tiebreak


def lack(event: Event, rules: Rules, tiebreak: TieBreak) -> Lack | None:
    """What the source lacks for a tie-break, if anything."""
    tournament, needs = event.tournament, tiebreak.rule.needs
    if tiebreak.as_published:
        return None
    if Needs.SINGLE_GAMES in needs and tournament.source.rounds_are_matches:
        return Lack.GAMES
    if Needs.RATINGS in needs:
        return _rating_lack(event, tiebreak)
    if not tournament.rounds_known:
        if Needs.ROUNDS in needs or tiebreak.modifiers.fore:
            return Lack.ROUNDS
        if tiebreak.follows_unplayed_rules and _misses_unknown_rounds(event, rules_for(tiebreak, rules)):
            return Lack.UNPLAYED
    if Needs.NUMBERS in needs and not tournament.numbers_known:
        return Lack.NUMBERS
    if Needs.COLOURS in needs and any(game.colour is None for game in _games(event)):
        return Lack.COLOURS
    if Needs.BOARDS in needs and any(not game.boards for game in _games(event)):
        return Lack.BOARDS
    if not tournament.source.game_points_known and (
        Needs.GAME_POINTS in needs or tiebreak.modifiers.score == "GP"
    ):
        return Lack.GAME_POINTS
    return None


def switches_of(event: Event, tiebreak: TieBreak) -> list[Switch]:
    """The disputed points that can change this tie-break in this event."""
    switches = (*tiebreak.rule.switches, Switch.CAP_BY_SCHEDULED_ROUNDS, Switch.DOUBLE_SWISS_BY_MATCH)
    return [switch for switch in switches if _can_matter(switch, event, tiebreak)]


def is_by_match(event: Event, rules: Rules, tiebreak: TieBreak) -> bool:
    """Whether an entry is computed with each two rounds of a double Swiss as one."""
    is_chosen = rules_for(tiebreak, rules).choices.double_swiss_by_match
    return is_chosen and _can_matter(Switch.DOUBLE_SWISS_BY_MATCH, event, tiebreak)


def _can_matter(switch: Switch, event: Event, tiebreak: TieBreak) -> bool:
    match switch:
        case Switch.UNPLAYED_ROUNDS_USE_RATING_CUT:
            return bool(tiebreak.modifiers.cut.low) and not event.round_robin
        case Switch.ROUND_ROBIN_FORFEIT_WINS_AS_GAMES | Switch.ROUND_ROBIN_FORFEITS_IN_RATINGS:
            return event.round_robin
        case Switch.ENCOUNTER_ONLY_IF_ALL_MET:
            return not event.round_robin
        case Switch.DOUBLE_SWISS_BY_MATCH:
            is_the_same = (
                tiebreak.rule is PTS or tiebreak.as_published or Needs.SINGLE_GAMES in tiebreak.rule.needs
            )
            return event.has_double_rounds and not is_the_same
        case Switch.CAP_BY_SCHEDULED_ROUNDS:
            return (
                tiebreak.follows_unplayed_rules and event.rounds < event.scheduled and not event.round_robin
            )
    return True


def is_barred(event: Event, rules: Rules, tiebreak: TieBreak) -> bool:
    """Whether the rules forbid a tie-break here, as Art. 8 does the Buchholz family in a round robin."""
    return event.round_robin and tiebreak.name in (tiebreak.rules or rules).rule_set.barred_in_round_robin


def _games(event: Event) -> Iterator[RoundResult]:
    return (
        result for results in event.results.values() for result in results if result.outcome not in UNPLAYED
    )


def _rating_lack(event: Event, tiebreak: TieBreak) -> Lack | None:
    ratings = [participant.rating for participant in event.tournament.participants]
    if event.primary:
        return Lack.TEAM_RATINGS
    if not any(ratings):
        return Lack.RATINGS
    # Art. 10: with unrated players these tie-breaks go, unless there is a rule for them.
    return None if all(ratings) or event.unrated or tiebreak.modifiers.unrated else Lack.UNRATED


def _misses_unknown_rounds(event: Event, rules: Rules) -> bool:
    """Whether anybody missed a round, in a source that cannot say which, as Article 16 needs."""
    if event.round_robin or rules.choices.adjusted_score == AdjustedScore.OFFICIAL:
        return False
    return any(
        len(results) < event.rounds or any(result.outcome in UNPLAYED for result in results)
        for results in event.results.values()
    )


def _notices(event: Event, rules: Rules, kept: Sequence[TieBreak]) -> Iterator[Notice]:
    """A notice for the entries that are used outside the events or the rules that they were made for."""
    recomputed = [tiebreak for tiebreak in kept if not tiebreak.as_published]
    for rule in dict.fromkeys(tiebreak.rule for tiebreak in recomputed):
        if rule.swiss_notice and not event.round_robin:
            yield info(NoticeKind.LIST, rule.swiss_notice, cite=rules.cite_code(rule.name))
    if local := [tiebreak.code for tiebreak in recomputed if is_local(tiebreak.name)]:
        yield info(NoticeKind.LIST, "notice.local_codes", codes=local)
    if event.tournament.source.rounds_are_matches:
        yield caution(NoticeKind.RULES, "notice.double_swiss_totals")
    elif event.has_double_rounds:
        are_by_match = any(is_by_match(event, rules, tiebreak) for tiebreak in recomputed)
        yield caution(
            NoticeKind.RULES,
            "notice.double_swiss_by_match" if are_by_match else "notice.double_swiss_by_game",
        )
        if are_by_match and event.rounds % 2:
            yield caution(NoticeKind.PROVISIONAL, "notice.half_a_match")
    borrowed = [
        tiebreak for tiebreak in recomputed if home_of(tiebreak.name, rules.rule_set) is not rules.rule_set
    ]
    foreign = [tiebreak for tiebreak in borrowed if is_foreign(tiebreak.name, rules.rule_set)]
    if newer := [tiebreak.code for tiebreak in borrowed if tiebreak not in foreign]:
        yield info(NoticeKind.LIST, "notice.newer_codes", codes=newer)
    if foreign:
        codes = [tiebreak.code for tiebreak in foreign]
        yield caution(
            NoticeKind.LIST, "notice.foreign_codes", codes=codes, rules=rules_for(foreign[0], rules)
        )
