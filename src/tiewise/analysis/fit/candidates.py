"""The codes and rules that a published column might come from, the simplest first."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache

from tiewise.model.editions import EDITIONS, Rules
from tiewise.rules.applicability import lack
from tiewise.rules.codes import parse_code
from tiewise.rules.field import Field
from tiewise.rules.registry import ARTICLE_16, REGISTRY
from tiewise.rules.tiebreak import TieBreak

_PLAYERS = """
    BH BH/C1 SB WIN DE PS BH/C2 BH/M1 WON BPG BWG ARO ARO/C1 KS SB/C1 BH/M2 TPR APRO AOB PS/C1 PS/C2 SB/C2
    ARO/C2 ARO/M1 ARO/M2 PTP APPO REP RTNG FB FB/C1 FB/C2 FB/M1 FB/M2 AOB/F STD KS/L+1 KS/L-1 KS/L+2 KS/L-2
"""
_TEAMS = """
    MPvGP EMGSB/C1 EMMSB EMGSB EGMSB EGGSB BH:MP BH:GP BH:MP/C1 BH:GP/C1 EDE DE WIN BC TBR BBE SSSC EMMSB/C1
    EGMSB/C1 EGGSB/C1 BH:MP/C2 BH:MP/M1 BH:GP/C2 BH:GP/M1 PS:MP PS:GP KS:MP KS:GP EDEBT EDEBB EDET EDEB
"""
_USUAL_UNRATED = (1400, 1000)
# The three editions of 2023 and 2024 compute alike, so one stands for them.
DISTINCT_EDITIONS = tuple(EDITIONS[name] for name in ("2026-03", "2024-08", "pre-2023", "plain"))
_CAPPED, _UNCAPPED, _VIRTUAL, _PLAIN = DISTINCT_EDITIONS


def codes_for(field: Field) -> list[TieBreak]:
    """Every plain code that the source has the data for."""
    codes = []
    for tiebreak in _parsed(_TEAMS if field.score else _PLAYERS):
        missing = lack(field, tiebreak)
        if missing == "unrated":
            codes += [tiebreak._replace(unrated=rating) for rating in _USUAL_UNRATED]
        elif not missing:
            codes.append(tiebreak)
    return codes


def candidates(field: Field, codes: list[TieBreak], due: Rules) -> Iterator[TieBreak]:
    """Each code under the due rules, then other editions, then other readings and known mistakes."""
    yield from (code._replace(rules=due) for code in codes)
    swiss = not field.event.round_robin
    for edition in DISTINCT_EDITIONS:
        if swiss and edition[1:] != due[1:]:
            yield from (code._replace(rules=edition) for code in codes if code.name in ARTICLE_16)
    for code in codes:
        yield from (code._replace(rules=rules) for rules in _readings(field, code, due))
    for rules in dict.fromkeys((due, *DISTINCT_EDITIONS) if swiss else ()):
        for code in codes:
            if (
                "P" in REGISTRY[code.name].options
                and not code.forfeits
                and (code.name in ARTICLE_16 or rules == due)
            ):
                yield code._replace(rules=rules, forfeits=True)


def editions_at_hand(due: Rules) -> list[Rules]:
    """Places alone are thin evidence, so an edition that came after the event is not tried on them."""
    names = list(EDITIONS)
    return [
        due,
        *(rules for rules in DISTINCT_EDITIONS if names.index(rules.edition) > names.index(due.edition)),
    ]


def is_mistake(tiebreak: TieBreak) -> bool:
    """No regulations could ask for this."""
    return bool(tiebreak.rules and tiebreak.rules.round_robin_as_swiss)


def _readings(field: Field, code: TieBreak, due: Rules) -> Iterable[Rules]:
    if code.name in ARTICLE_16:
        return _round_robin_mistakes(due) if field.event.round_robin else _swiss_readings(field, code, due)
    if code.name.startswith("EDE"):
        return _flipped(due, "ede_restarts_at_once", "ede_boards_of_tournament")
    if code.name == "DE":
        return _flipped(due, "encounter_only_if_all_met")
    if code.name == "STD":
        return _flipped(due, "double_forfeit_is_half")
    if field.event.round_robin and code.name in ("WON", "BPG", "BWG"):
        return _flipped(due, "round_robin_forfeit_wins_as_games")
    if field.event.round_robin and "ratings" in REGISTRY[code.name].needs:
        return _flipped(due, "round_robin_forfeits_in_ratings")
    return _flipped(due, "unplayed_rounds_use_rating_cut") if code.name == "ARO" and code.low else ()


def _flipped(rules: Rules, *switches: str) -> list[Rules]:
    return [rules._replace(**{switch: not getattr(rules, switch)}) for switch in switches]  # type: ignore[arg-type]


def _round_robin_mistakes(due: Rules) -> list[Rules]:
    return [
        due._replace(round_robin_as_swiss=True, dummy=kind)
        for kind in dict.fromkeys((due.dummy, "own-score", "zero"))
    ]


def _swiss_readings(field: Field, code: TieBreak, due: Rules) -> Iterator[Rules]:
    uncapped = due if due.dummy == "own-score" else _UNCAPPED
    if field.event.rounds < field.event.scheduled:
        yield _CAPPED._replace(cap_by_scheduled_rounds=True)
    if code.low:
        yield from (rules._replace(cut="smallest") for rules in dict.fromkeys((due, _CAPPED, uncapped)))
        yield _PLAIN._replace(dummy="none")
    # The text that the edition of September 2023 replaced also drew the forfeits of those who left.
    yield EDITIONS["2023-09"]._replace(adjusted_score="late-forfeits")
    yield _VIRTUAL._replace(dummy="own-adjusted")
    if REGISTRY[code.name].family == "berger":
        yield _VIRTUAL._replace(unplayed_as_draws=True)
        if code.low:
            yield from (rules._replace(cut="weakest-opponent") for rules in (_CAPPED, uncapped, _VIRTUAL))


@cache
def _parsed(codes: str) -> list[TieBreak]:
    return [parse_code(code) for code in codes.split()]
