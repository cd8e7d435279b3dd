"""Reads the games of a PGN file from their tags, and tells the events to which they belong."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from tiewise.model import limits
from tiewise.model.errors import at_line, refusal, refuse_if_any
from tiewise.model.games import GameResult
from tiewise.model.notices import Notice, NoticeKind, info
from tiewise.model.results import AS_FORFEIT, AS_PLAYED, Outcome
from tiewise.readers.text import name_key, tidy, whole
from tiewise.readers.vocabulary.values import is_a_bye_name
from tiewise.wording import Message

SIDES = ("white", "black")

_TAG_START = r'\[[ \t]*+\w{1,40}+[ \t]*+"'
# A brace that is never closed must not hide the games after it.
_COMMENT = r"\{[^{}]*+\}|;[^\n]*+|^%[^\n]*+"
_MOVES = re.compile(rf"(?:[^\[{{;%]++|{_COMMENT}|(?!{_TAG_START}).)*+", re.MULTILINE)
_COMMENTS = re.compile(_COMMENT, re.MULTILINE)
_TAG = re.compile(r'\[[ \t]*(\w+)[ \t]*"([^\n]{0,400}?)"[ \t]*\]')
_ENDINGS = ("1-0", "0-1", "1/2-1/2")
# Of the moves only the end is read.
_TAIL_CHARACTERS = 200
_SPELLINGS = {
    GameResult.for_white(Outcome.WIN): ("1-0", "1:0"),
    GameResult.for_white(Outcome.LOSS): ("0-1", "0:1"),
    GameResult.for_white(Outcome.DRAW): ("1/2-1/2", "½-½", "1/2", "0.5-0.5", "0,5-0,5", "=-="),
    GameResult.for_white(Outcome.FORFEIT_WIN): ("+/-", "+--", "+:-", "+-", "1-0f", "1f-0f"),
    GameResult.for_white(Outcome.FORFEIT_LOSS): ("-/+", "--+", "-:+", "-+", "0-1f", "0f-1f"),
    GameResult(Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS): ("0-0", "-/-", "---", "-:-", "0f-0f"),
    GameResult(Outcome.DRAW, Outcome.LOSS): ("1/2-0",),
    GameResult(Outcome.LOSS, Outcome.DRAW): ("0-1/2",),
    GameResult.for_white(Outcome.UNFINISHED): ("*", ""),
}
_RESULTS = {text: result for result, spellings in _SPELLINGS.items() for text in spellings}
_FORFEIT_TERMINATIONS = ("unplayed", "forfeit", "default")


class TagSection(NamedTuple):
    """A game's tags by their names in lower case, and the result that closes its moves."""

    line: int
    tags: dict[str, str]
    ending: str | None


class PgnGame(NamedTuple):
    """A game whose round and result have been read from its tags."""

    line: int
    round: int | None
    result: GameResult
    tags: dict[str, str]
    ending: str | None  # the result that closes the moves

    def outcome(self, side: str) -> Outcome:
        """The outcome of one of the `SIDES`."""
        return self.result.white if side == "white" else self.result.black

    @property
    def ends_otherwise(self) -> bool:
        """Whether the moves end in another result than the tag gives. A forfeit's moves end as a game's."""
        return self.ending is not None and _RESULTS[self.ending] != _recast(self.result, AS_PLAYED)


def _recast(result: GameResult, outcomes: Mapping[Outcome, Outcome]) -> GameResult:
    return GameResult(outcomes.get(result.white, result.white), outcomes.get(result.black, result.black))


def tag_sections(text: str) -> Iterator[TagSection]:
    """Cut the text into games. A new one starts after moves, or where a tag comes again."""
    limits.TABLE_CELLS.check(text.count('"') // 2)
    tags: dict[str, str] = {}
    line, counted, position = 1, 0, 0
    while True:
        between = _MOVES.match(text, position)
        assert between is not None  # the pattern matches an empty text too
        moves = between[0].rstrip()[-_TAIL_CHARACTERS:]
        words = _COMMENTS.sub(" ", moves).split() if moves else []
        if between.end() == len(text):
            break
        tag = _TAG.match(text, between.end())
        position = tag.end() if tag else between.end() + 1
        if tag is None:
            continue
        name = tag[1].lower()
        if not tags or words or name in tags:
            if tags:
                yield TagSection(line, tags, _ending(words))
            line += text.count("\n", counted, tag.start())
            tags, counted = {}, tag.start()
        tags[name] = tidy(tag[2].replace('\\"', '"').replace("\\\\", "\\"))
    if tags:
        yield TagSection(line, tags, _ending(words))


def _ending(words: Sequence[str]) -> str | None:
    return words[-1] if words and words[-1] in _ENDINGS else None


def separate_events(sections: list[TagSection]) -> list[list[TagSection]]:
    """Group the games by event. Those with different Event tags belong together if they share a player."""
    players: dict[str, set[str]] = {}
    for section in sections:
        names = (section.tags.get(side, "") for side in SIDES)
        keys = {name_key(name) for name in names if not is_a_bye_name(name)}
        players.setdefault(section.tags.get("event", ""), set()).update(keys)
    if not are_several_events(len(players), len(sections)) or len(players) > limits.TABLES.most:
        return [sections]
    group_of = {event: event for event in players}
    first_event_of: dict[str, str] = {}
    for event, keys in players.items():
        for other in {first_event_of.setdefault(key, event) for key in keys}:
            joined, kept = group_of[event], group_of[other]
            group_of = {each: kept if group == joined else group for each, group in group_of.items()}
    groups: dict[str, list[TagSection]] = {}
    for section in sections:
        groups.setdefault(group_of[section.tags.get("event", "")], []).append(section)
    return list(groups.values())


def are_several_events(event_tags: int, games: int) -> bool:
    """Whether so many different Event tags name events. Some sites give every game an Event of its own."""
    return 1 < event_tags <= (games + 1) // 2


def event_name(sections: Sequence[TagSection]) -> str:
    """The commonest Event tag, unless each game has its own."""
    events = event_counts(section.tags for section in sections)
    name, count = next(iter(events.most_common(1)), ("", 0))
    return name if count > 1 or len(sections) == 1 else ""


def event_counts(tags_of_games: Iterable[Mapping[str, str]]) -> Counter[str]:
    """How many games have each Event tag that says something."""
    return Counter(tags["event"] for tags in tags_of_games if tags.get("event", "?") != "?")


def games_in(sections: list[TagSection], notices: list[Notice]) -> list[PgnGame]:
    """The games of one event, each once. Games without names or with an unknown result are refused."""
    games, problems, seen, repeated = [], [], set(), 0
    for line, tags, ending in sections:
        written = tags.get("result", ending or "")
        result = _RESULTS.get(written.lower().replace(" ", "").replace("–", "-"))
        if any(tags.get(side, "") in ("", "?") for side in SIDES):
            problems.append(at_line(line, Message("problem.pgn_names")))
        elif result is None:
            problems.append(at_line(line, Message("problem.pgn_result", result=written)))
        else:
            if tags.get("termination", "").lower() in _FORFEIT_TERMINATIONS:
                result = _recast(result, AS_FORFEIT)
            round_number = whole(re.split(r"[.,\-/ ]", tags.get("round", ""))[0])
            game = PgnGame(line=line, round=round_number, result=result, tags=tags, ending=ending)
            identity = (game.round or line, tags.get("round"), tags["white"], tags["black"], result)
            if identity in seen:
                repeated += 1
            else:
                games.append(game)
                seen.add(identity)
            limits.RESULTS.check(2 * len(games))
    refuse_if_any(problems, Message("advice.pgn"))
    if not games:
        raise refusal("error.no_participants")
    if repeated:
        notices.append(info(NoticeKind.READING, "notice.pgn_repeated", count=repeated))
    return games
