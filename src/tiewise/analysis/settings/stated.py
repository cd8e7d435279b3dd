"""What the options, the regulations and the source state, before any published value is consulted."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, replace
from typing import NamedTuple, TypeVar

from tiewise.analysis.settings.options import Options, assumed_in, chosen_by, regulations_for
from tiewise.analysis.settings.setting import Origin, Setting
from tiewise.analysis.settings.system import settle_system
from tiewise.analysis.settings.withdrawals import Withdrawals, withdrawals_from
from tiewise.model import arguments
from tiewise.model.editions import LATEST, edition_on
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.event_kinds import Score, System
from tiewise.model.key_errors import KeyProblem, about
from tiewise.model.notices import Notice, NoticeKind, caution, info, without
from tiewise.model.regulations import Regulations
from tiewise.model.results import Number, Scoring
from tiewise.model.source import RatingKind
from tiewise.model.tournament import Tournament
from tiewise.rules.event import Event
from tiewise.rules.lists import implied_rule_set, parse_list
from tiewise.rules.parsed import ListContext, ListDoubtError, ParsedList
from tiewise.rules.points import POINTS, PTS
from tiewise.rules.registry import RULE_SETS
from tiewise.rules.rule_set import Rules, RuleSet
from tiewise.rules.tiebreak import TieBreak
from tiewise.wording import Message

_T = TypeVar("_T")
_Written = Setting[str | Sequence[str]]
_UNUSABLE_LIST = {Origin.REGULATIONS: "error.list_in_regulations", Origin.SOURCE: "error.list_in_source"}


class Request(NamedTuple):
    """The arguments of `state`, kept so that it can be asked again with one thing changed."""

    tournament: Tournament
    options: Options
    with_rulings: bool


class Stated(NamedTuple):
    """The settings as they are stated. One is None where nobody states it.

    `rules` and `system` are never None: failing any statement, they go by the date and by who met whom.
    """

    event: Event
    rules: Setting[Rules]
    tiebreaks: Setting[list[TieBreak]] | None
    system: Setting[System]
    round: Setting[int] | None
    unrated: Setting[int] | None
    regulations: Regulations
    notices: Sequence[Notice]
    withdrawals: Withdrawals | None
    excluded: frozenset[int]
    request: Request
    # How the list was read from its codes or words.
    parsed_list: ParsedList | None = None

    def under_system(self, system: Setting[System]) -> "Stated":
        """The same statements, of an event of another system."""
        tournament, options, with_rulings = self.request
        options = {**options, "system": system.value}
        try:
            other = state(tournament, options, with_rulings=with_rulings)
        except ListDoubtError:
            # Words that give no sure list for that system keep the one that they gave for this.
            codes = self.parsed_list.short_text if self.parsed_list else None
            other = state(tournament, {**options, "tiebreaks": codes}, with_rulings=with_rulings)
            other = other._replace(tiebreaks=self.tiebreaks)
        return other._replace(system=system, regulations=self.regulations, request=self.request)

    def with_scheduled_rounds(self, rounds: int) -> "Stated":
        """The same statements, of an event that is to have so many rounds."""
        tournament, options, with_rulings = self.request
        original = tournament.original and replace(tournament.original, scheduled_rounds=rounds)
        longer = replace(tournament, scheduled_rounds=rounds, original=original)
        return state(longer, options, with_rulings=with_rulings)

    def without_users_list_and_system(self) -> "Stated":
        """What is stated if the list and the system are left to the source."""
        tournament, options, with_rulings = self.request
        regulations = replace(regulations_for(tournament, options), tiebreaks=None, system=None)
        others: Options = {**options, "tiebreaks": None, "system": None, "regulations": regulations}
        return state(tournament, others, with_rulings=with_rulings)

    @property
    def published_event(self) -> Event:
        """The event that the source's table is of: with its own results, after its own last round."""
        asked = self.event.tournament
        tournament = asked
        if asked.original:
            tournament = replace(asked.original, scoring=asked.scoring, teams=asked.teams)
        rounds = tournament.started_rounds if tournament.rounds_known else self.event.rounds
        if tournament.source.regulations and tournament.source.regulations.round:
            rounds = tournament.source.regulations.round
        if tournament is asked and rounds == self.event.rounds:
            return self.event
        return replace(self.event, tournament=tournament, rounds=rounds)


class _Statements:
    """Those who state settings, the strongest first."""

    def __init__(self, tournament: Tournament, options: Options) -> None:
        carried = tournament.source.regulations or Regulations()
        self.by_origin = {
            Origin.OPTION: chosen_by(options),
            Origin.REGULATIONS: regulations_for(tournament, options),
            Origin.SOURCE: replace(carried, tiebreaks=tournament.tiebreaks or None, system=tournament.system),
        }

    def first(self, setting: Callable[[Regulations], _T | None]) -> Setting[_T] | None:
        """One setting, from the strongest who states it."""
        for origin, regulations in self.by_origin.items():
            if (value := setting(regulations)) is not None:
                return Setting(value, origin)
        return None

    def merged(self) -> Regulations:
        """One set of regulations, with every key from the strongest who states it."""
        unstated, merged = Regulations(), Regulations()
        for regulations in reversed(self.by_origin.values()):
            values = {key.name: getattr(regulations, key.name) for key in fields(regulations)}
            values["choices"] = {**merged.choices, **regulations.choices}
            merged = replace(
                merged, **{key: own for key, own in values.items() if own != getattr(unstated, key)}
            )
        return merged


def state(tournament: Tournament, options: Options, *, with_rulings: bool = True) -> Stated:
    """Gather what is stated, and make the event that is to be ranked.

    Without the rulings, the event is the one that the source publishes.
    """
    statements = _Statements(arguments.instance("tournament", tournament, Tournament), options)
    request = Request(tournament, options, with_rulings)
    regulations = statements.merged()
    if regulations.has_lots_or_playoff_results:
        from tiewise.analysis.settings.rulings import with_numbers

        regulations = with_numbers(tournament, regulations)
    system = settle_system(tournament, statements.first(lambda stated: stated.system))
    tournament = system.tournament
    notices = []
    if tournament.original:
        notices.append(caution(NoticeKind.RULING, "notice.results_replaced"))
    tournament, excluded, rulings = _after_rulings(tournament, regulations, options, with_rulings)
    notices = [*system.notices, *tournament.source.notices, *notices, *rulings]
    asked_round = statements.first(lambda stated: stated.round)
    rounds = _rounds(tournament, regulations.round, notices)
    written = statements.first(lambda stated: stated.tiebreaks)
    context = _list_context(tournament, system.setting, regulations)
    rule_set = _rule_set(tournament, statements, written, context)
    parsed = _usable_list(written, rule_set, context, notices) if written else None
    tiebreaks = Setting(parsed.tiebreaks, written.origin) if parsed and written else None
    if parsed and parsed.choices:
        regulations = replace(regulations, choices={**regulations.choices, **parsed.choices})
    if regulations.rating:
        tournament = _with_rating(tournament, regulations.rating)
    elif parsed and parsed.rating:
        tournament = _with_rating_of_kind(tournament, parsed.rating, notices)
    primary = regulations.primary
    if tournament.match_format and parsed and tiebreaks and (named := _leading_score(parsed)):
        primary, tiebreaks = named, Setting([POINTS, *tiebreaks.value[1:]], tiebreaks.origin)
    event = Event(
        tournament=_rescored(tournament, regulations, primary),
        rounds=rounds,
        round_robin=system.setting.value == "round-robin",
        is_arena=system.is_arena,
        unrated=regulations.unrated,
    )
    if event.kind not in rule_set.value.default_lists:
        raise about(("rules",), refusal("error.rules_teams", rules=rule_set.value.rules))
    withdrawals = withdrawals_from(event, statements.first(lambda stated: stated.withdrawn))
    if withdrawals and withdrawals.are_annulled:
        # The reader added up all the games.
        event, notices = withdrawals.event, without(notices, NoticeKind.TOTAL)
    return Stated(
        event=event,
        rules=Setting(rule_set.value.rules.choosing(**regulations.choices), rule_set.origin, rule_set.day),
        tiebreaks=tiebreaks,
        system=system.setting,
        round=asked_round,
        unrated=statements.first(lambda stated: stated.unrated),
        regulations=regulations,
        notices=notices,
        withdrawals=withdrawals,
        excluded=excluded,
        request=request,
        parsed_list=parsed,
    )


def _after_rulings(
    tournament: Tournament, regulations: Regulations, options: Options, with_rulings: bool
) -> tuple[Tournament, frozenset[int], list[Notice]]:
    """The tournament after the rulings, those whom they exclude, and a notice for each ruling."""
    assumed = assumed_in(options)
    if not assumed and regulations == regulations.without_rulings():
        return tournament, frozenset(), []
    from tiewise.analysis.settings import rulings

    # A penalty shows in the printed totals only on the scale of the event.
    tournament = _rescored(tournament, regulations, None)
    if with_rulings:
        return rulings.ruled(tournament, regulations, assumed)
    return rulings.ruled_as_published(tournament, regulations, assumed)


def _list_context(tournament: Tournament, system: Setting[System], regulations: Regulations) -> ListContext:
    """What the words of a list may depend on. Without games, only what is stated is known."""
    has_games = any(participant.rounds for participant in tournament.participants)
    paired = tournament.paired_rounds if has_games else 0
    return ListContext(
        system=system.value if has_games or not system.is_guessed else None,
        rounds=max(tournament.scheduled_rounds or 0, paired) or None,
        is_team_event=tournament.is_team_event,
        match_format=tournament.teams
        and _rescored(tournament, regulations, regulations.primary).match_format,
        may_choose_rulebook=regulations.rules is None,
    )


def _rule_set(
    tournament: Tournament, statements: _Statements, written: _Written | None, context: ListContext
) -> Setting[RuleSet]:
    """The rule set that is named; or else that of the list's own rulebook, of the program, or of the date."""
    if named := statements.first(lambda stated: stated.rules):
        return Setting(RULE_SETS[named.value], named.origin)
    usual = tournament.source.usual_rules
    assumed = Setting(RULE_SETS[usual], Origin.PROGRAM) if usual else _edition_by_date(tournament)
    if written:
        if assumed.value.is_of_one_site:
            assumed = _edition_by_date(tournament)
        implied = implied_rule_set(_parsed(written, assumed.value, context).tiebreaks, assumed.value)
        if implied is not assumed.value:
            return Setting(implied, Origin.LIST)
    return assumed


def _edition_by_date(tournament: Tournament) -> Setting[RuleSet]:
    if day := tournament.start_date:
        origin = Origin.GUESSED_DATE if tournament.source.guesses_start_date else Origin.DATE
        return Setting(RULE_SETS[edition_on(day)], origin, day)
    if day := tournament.source.updated:
        return Setting(RULE_SETS[edition_on(day)], Origin.UPDATED, day)
    return Setting(RULE_SETS[LATEST], Origin.DEFAULT)


def _usable_list(
    written: _Written, rule_set: Setting[RuleSet], context: ListContext, notices: list[Notice]
) -> ParsedList | None:
    """The written list, unless it is the source's and the user has asked for another rulebook."""
    parsed = _parsed(written, rule_set.value, context)
    if rule_set.is_users and not written.is_users and belongs_elsewhere(parsed.tiebreaks, rule_set.value):
        notices.append(list_set_aside(parsed.tiebreaks))
        return None
    notices += parsed.notices
    return parsed


def belongs_elsewhere(tiebreaks: Sequence[TieBreak], rule_set: RuleSet) -> bool:
    """Whether a list is another rulebook's. Asking for US rules on a FIDE file means the US list."""
    return implied_rule_set(tiebreaks, rule_set) is not rule_set


def list_set_aside(tiebreaks: Sequence[TieBreak]) -> Notice:
    codes = [tiebreak.short_code for tiebreak in tiebreaks if tiebreak != POINTS]
    return caution(NoticeKind.LIST, "notice.list_set_aside", codes=codes)


def _parsed(written: _Written, rule_set: RuleSet, context: ListContext) -> ParsedList:
    try:
        return parse_list(written.value, rule_set, context)
    except TiewiseError as error:
        if written.origin is Origin.OPTION:
            raise
        cause, problems = Message(_UNUSABLE_LIST[written.origin]), error.problems or [error.message]
        if written.origin is Origin.REGULATIONS:
            cause = KeyProblem(
                ("tiebreaks",), TiewiseError(Message("error.list_unusable"), problems), cause.key
            )
        if isinstance(error, ListDoubtError):
            raise ListDoubtError(cause, problems, error.choices) from None
        raise TiewiseError(cause, problems) from None


def _leading_score(parsed: ParsedList) -> Score | None:
    """The primary score of a team event, if the list names it by opening with match or game points."""
    if not parsed.tiebreaks or parsed.tiebreaks[0].rule is not PTS:
        return None
    return parsed.tiebreaks[0].modifiers.score


def _rescored(tournament: Tournament, regulations: Regulations, primary: Score | None) -> Tournament:
    """The tournament with the regulations' scoring and primary score."""
    teams = tournament.teams
    if teams:
        stated = dict(regulations.match_scoring)
        if stated.keys() & {"win", "draw"}:
            draw = stated.setdefault("draw", teams.match_scoring.draw)
            stated = {"win": teams.match_scoring.win, "pairing_bye": draw, **stated}
        teams = teams._replace(
            match_scoring=_scoring(teams.match_scoring, stated), primary=primary or teams.primary
        )
    scoring = _scoring(tournament.scoring, regulations.scoring)
    if (scoring, teams) == (tournament.scoring, tournament.teams):
        return tournament
    return replace(tournament, scoring=scoring, teams=teams)


def _scoring(source: Scoring, stated: Mapping[str, Number]) -> Scoring:
    """A scoring with some values stated. A new win or draw starts a new scale, which byes then follow."""
    return replace(Scoring() if stated.keys() & {"win", "draw"} else source, **stated)


def _rounds(tournament: Tournament, asked: int | None, notices: list[Notice]) -> int:
    """How many rounds count: those asked for, or else up to the last that has a result."""
    paired, started = tournament.paired_rounds, tournament.started_rounds
    if not tournament.rounds_known:
        if asked not in (None, paired):
            raise refusal("error.round_unknown")
        return paired
    if asked is None:
        if started < paired:
            notices.append(info(NoticeKind.ROUND, "notice.round_not_started", round=started + 1))
        return started
    last = max(paired, tournament.scheduled_rounds or 0)
    if not 1 <= asked <= last:
        raise refusal("error.round", round=asked, last=last)
    if asked > paired:
        notices.append(caution(NoticeKind.ROUND, "notice.round_not_paired", round=paired + 1))
    return asked


def _with_rating(tournament: Tournament, name: str) -> Tournament:
    """The tournament with another of its source's ratings: a column's heading, `fide` or `national`."""
    columns, wanted = tournament.source.ratings, name.strip().casefold()
    named = [column for column in columns if column.heading.casefold() == wanted]
    named += [column for column in columns if column.kind == wanted]
    if not named:
        headings = [column.heading for column in columns]
        key = "error.rating_column" if headings else "error.no_rating_column"
        raise refusal(key, name=name[:40], headings=headings)
    chosen = named[0]
    others = [column for column in columns if column is not chosen]
    return replace(
        tournament,
        participants=[
            each._replace(rating=chosen.ratings.get(each.number)) for each in tournament.participants
        ],
        source=tournament.source._replace(ratings=(chosen, *others)),
        original=tournament.original and _with_rating(tournament.original, name),
    )


def _with_rating_of_kind(tournament: Tournament, kind: RatingKind, notices: list[Notice]) -> Tournament:
    """The tournament with the kind of rating that a list names. A column of no stated kind may be it."""
    columns = tournament.source.ratings
    if any(column.kind is kind for column in columns):
        return _with_rating(tournament, kind)
    unnamed = next((column for column in columns if column.kind is None), None)
    if unnamed is None and any(column.ratings for column in columns):
        raise refusal(
            "error.rating_kind", kind=Message(f"rating.{kind}"), headings=[each.heading for each in columns]
        )
    notices.append(caution(NoticeKind.LIST, "notice.rating_kind", kind=Message(f"rating.{kind}")))
    return _with_rating(tournament, unnamed.heading) if unnamed else tournament
