"""Compares every mandatory code with gacrux on one seeded event."""

import random
import re
from fractions import Fraction

import tiewise
from tests.support import events, team_events
from tests.support.peer import gacrux
from tiewise.model.regulations import Regulations


def _forms(names, *option_groups):
    codes = names.split()
    for options in option_groups:
        codes = [code + option for code in codes for option in ("", *options.split())]
    return codes


_CUTS, _MEDIANS = "/C1 /C2", "/C1 /C2 /M1 /M2"
INDIVIDUAL = [
    *_forms("WIN WON BPG BWG REP STD TPN TPN/R AOB AOB/F KS KS/L+1 TPR PTP APRO APPO RTNG RTNG/R DE DE/P"),
    *_forms("PS", _CUTS),
    *_forms("BH FB", _MEDIANS, "/P"),
    *_forms("SB", _CUTS, "/P"),
    *_forms("ARO", _MEDIANS),
]
TEAM = [
    *_forms("WIN:MP WON:MP BC TBR BBE MPvGP"),
    *_forms("PS:MP PS:GP", _CUTS),
    *_forms("BH:MP BH:GP FB:MP FB:GP", _MEDIANS, "/P"),
    *_forms("AOB:MP AOB:GP", "/F"),
    *_forms("KS:MP KS:GP", "/L-1"),
    *_forms("EMMSB EMGSB EGMSB EGGSB", _CUTS, "/P"),
    *_forms("EDE EDEBT EDEBB EDET EDEB", "/P"),
    *_forms("SSSC", "/F", "/P", "/K3"),
]
# The points on which gacrux has another reading by default; docs/tiebreaks.md lists them.
AS_GACRUX = Regulations(
    fide_rated=False,
    choices={"round_robin_forfeits_in_ratings": False, "board_count_with_unequal_gp": True},
)
_ORDERS = ("DE", "EDE", "TBR", "BBE")


def individual_event(seed):
    chance = random.Random(seed)
    details = {"date": chance.choice(["2026/04/10", "2026/04/10", "2025/01/10"])}
    if chance.random() < 0.2:
        details |= {"win": 3, "draw": 1}
    if seed % 4 == 3:
        return events.round_robin(seed, chance.randint(4, 9), chance.choice([1, 1, 2]), **details)
    return events.swiss(
        seed, chance.randint(8, 24), chance.randint(4, 9), chance.choice([0.04, 0.12]), **details
    )


def team_event(seed):
    chance = random.Random(seed)
    details = {
        "date": chance.choice(["2026/04/10", "2025/01/10"]),
        "match": chance.choice([(2, 1), (2, 1), (3, 1)]),
    }
    details["boards"] = chance.choice([2, 4, 4, 5])
    if seed % 4 == 3:
        return team_events.team_round_robin(seed, chance.randint(4, 8), **details)
    return team_events.team_swiss(
        seed,
        chance.randint(8, 14),
        chance.randint(4, 7),
        primary=chance.choice(["MP", "MP", "GP"]),
        **details,
    )


def individual_differences(seed):
    event = individual_event(seed)
    after = (
        random.Random(seed).randint(2, len(event.rounds[1]))
        if seed % 5 == 0 and not event.round_robin
        else None
    )
    return _differences(event.trf(), INDIVIDUAL, seed, event.round_robin, after)


def team_differences(seed):
    event = team_event(seed)
    codes = TEAM
    if event.players.round_robin and len(event.teams) % 2:
        # gacrux counts the free round in the divisor of SSSC, though nobody can score in it.
        codes = [code for code in TEAM if not code.startswith("SSSC") or "/K" in code]
    if _has_bye_then_last_round_forfeit(event):
        # With that round drawn the bye is no longer final, which gacrux applies to match points only.
        on_game_points = ("FB:GP", "AOB:GP/F", *["SSSC/F"] * (event.primary == "GP"))
        codes = [code for code in codes if not code.startswith(on_game_points)]
    return _differences(event.trf(), codes, seed, event.players.round_robin, None)


def _has_bye_then_last_round_forfeit(event):
    cards = (
        "".join(code for _, _, code in event.players.rounds[event.roster(team)[0]]) for team in event.teams
    )
    return not event.players.round_robin and any(re.search("Z-+$", card) for card in cards)


def _differences(trf, codes, seed, round_robin, after):
    tournament = tiewise.read(trf.encode(), encoding="ascii")
    chance = random.Random(seed)
    # In gacrux, Fore Buchholz disturbs what follows it. A group tie-break depends on what precedes it.
    fore = [code for code in codes if code.startswith("FB") or "/F" in code]
    orders = [code for code in codes if code.startswith(_ORDERS)]
    plain = [code for code in codes if code not in fore + orders]
    exact = [code for code in plain if not code.startswith(("AOB", "SSSC", "TPN"))]
    mixed = [*chance.sample(exact, 2), chance.choice(orders), chance.choice(exact)]
    differences = []
    for listed in (plain[:40], plain[40:], fore, *([code] for code in orders), list(dict.fromkeys(mixed))):
        if not listed:
            continue
        ranks, values = gacrux(trf, listed, round_robin=round_robin, after=after or -1)
        standings = tiewise.rank(tournament, tiebreaks=listed, round=after, regulations=AS_GACRUX)
        for row in standings:
            own = zip(["PTS", *listed], [row.points, *row.values.values()], values[row.number], strict=True)
            differences += [(seed, row.number, *triple) for triple in own if not _same(*triple)]
            if len(listed) < 5 and row.place != ranks[row.number]:
                differences.append((seed, row.number, listed, row.place, ranks[row.number]))
    return differences


def _same(code, ours, theirs):
    # gacrux rounds these two, for which C.07 prescribes no rounding.
    if code.startswith(("AOB", "SSSC")) and None not in (ours, theirs):
        return abs(ours - theirs) <= Fraction(1, 200)
    return ours == theirs
