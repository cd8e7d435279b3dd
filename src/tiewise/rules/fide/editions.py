"""The editions of C.07: their codes, their choices and the numbers of their articles."""

from __future__ import annotations

from dataclasses import replace

from tiewise.model.choices import AdjustedScore, Choices, CutRule, DummyRule
from tiewise.model.editions import Edition
from tiewise.model.event_kinds import EventKind
from tiewise.rules.citations import Provision, Rulebook
from tiewise.rules.definition import Rule
from tiewise.rules.fide.berger import EGGSB, EGMSB, EMGSB, EMMSB, KS, SB
from tiewise.rules.fide.boards import BBE, BC, TBR
from tiewise.rules.fide.buchholz import AOB, BH, FB, SSSC
from tiewise.rules.fide.encounter import DE
from tiewise.rules.fide.own_record import BPG, BWG, MPVGP, PS, REP, STD, TPN, WIN, WON
from tiewise.rules.fide.ratings import APPO, APRO, ARO, PTP, RTNG, TPR
from tiewise.rules.fide.team_encounter import EDE, EDEB, EDEBB, EDEBT, EDET
from tiewise.rules.points import PTS
from tiewise.rules.rule_set import RuleSet

# Article 5, in the order of the articles that define them.
# fmt: off
CODES: tuple[Rule, ...] = (
    PTS, DE,
    WIN, WON, BPG, BWG, PS, REP, STD, TPN,
    BH, AOB, FB,
    SB, KS,
    ARO, TPR, PTP, APRO, APPO, RTNG,
    BC, TBR, BBE,
    MPVGP, EMMSB, EMGSB, EGMSB, EGGSB, EDE, EDEBT, EDEBB, EDET, EDEB, SSSC,
)
# fmt: on
_CODES_BEFORE_2026 = [rule for rule in CODES if rule not in (STD, TPN, RTNG)]

MARCH_2026 = RuleSet(
    edition=Edition.MARCH_2026,
    rulebook=Rulebook.FIDE,
    choices=Choices(),
    articles={rule.name: rule.article for rule in CODES},
    citations={
        Provision.UNBROKEN_TIE: "4.2",
        Provision.DIRECT_ENCOUNTER: "6",
        Provision.MINI_TABLE: "6.1",
        Provision.FORFEITS_IN_MINI_TABLE: "6.1.1",
        Provision.REPEATED_GAMES: "6.1.2",
        Provision.ALL_HAVE_MET: "6.2",
        Provision.NOT_ALL_HAVE_MET: "6.3",
        Provision.RATINGS: "10",
        Provision.MODIFIERS: "14",
        Provision.CUT_1: "14.1",
        Provision.LEAST_SIGNIFICANT: "14.1.1",
        Provision.LEAST_SIGNIFICANT_FOR_TEAMS: "14.1.2",
        Provision.CUT_2: "14.2",
        Provision.MEDIAN_1: "14.3",
        Provision.MEDIAN_2: "14.4",
        Provision.ROUND_ROBIN_FORFEITS: "15.2",
        Provision.ALLOCATED_BYE: "16.2.1",
        Provision.FORFEIT_WIN: "16.2.2",
        Provision.BYE_BEFORE_A_GAME: "16.2.3",
        Provision.FORFEIT_LOSS: "16.2.4",
        Provision.FINAL_BYE: "16.2.5",
        Provision.FINAL_BYES_ARE_DRAWS: "16.3.2",
        Provision.DUMMY: "16.4",
        Provision.DUMMY_OF_FORFEIT: "16.4.1",
        Provision.DUMMY_OF_BYE: "16.4.2",
        Provision.VOLUNTARY_ROUND_IS_CUT: "16.5.1",
        Provision.ALTERNATIVES: "16.6",
    },
    # C.07 has no default list (Art. 4.1.1); these are merely usual.
    default_lists={
        EventKind.SWISS: "BH/C1 BH SB DE WIN",
        EventKind.ROUND_ROBIN: "DE WIN SB KS",
        EventKind.TEAM_SWISS: "EMGSB/C1 MPvGP EDE",
        EventKind.TEAM_ROUND_ROBIN: "MPvGP EDE EMMSB",
    },
    card_list="BH/C1 BH SB",
    barred_in_round_robin=frozenset({BH.name, AOB.name, FB.name}),  # Art. 8
)

AUGUST_2024 = replace(
    MARCH_2026,
    edition=Edition.AUGUST_2024,
    choices=Choices(dummy=DummyRule.OWN_SCORE, round_robin_forfeits_in_ratings=True),
    articles={rule.name: rule.article for rule in _CODES_BEFORE_2026},
    barred_in_round_robin=frozenset(),
)
APRIL_2024 = replace(AUGUST_2024, edition=Edition.APRIL_2024)
SEPTEMBER_2023 = replace(AUGUST_2024, edition=Edition.SEPTEMBER_2023)

# The older texts had other numbers, which changed over the years, so none is cited.
BEFORE_2023 = replace(
    AUGUST_2024,
    edition=Edition.BEFORE_2023,
    choices=Choices(
        adjusted_score=AdjustedScore.DRAWS,
        dummy=DummyRule.VIRTUAL,
        cut=CutRule.SMALLEST,
        unplayed_rounds_use_rating_cut=True,
        teams_cut_weakest_opponent=True,  # as the Olympiad's rules did
    ),
    articles={rule.name: "" for rule in _CODES_BEFORE_2026},
    citations={},
)

# Today's text with an alternative to Article 16 (Art. 16.6) that many clubs use.
PLAIN = replace(
    MARCH_2026,
    edition=Edition.PLAIN,
    choices=Choices(adjusted_score=AdjustedScore.OFFICIAL, dummy=DummyRule.ZERO, cut=CutRule.SMALLEST),
    barred_in_round_robin=frozenset(),
)

RULE_SETS = (MARCH_2026, AUGUST_2024, APRIL_2024, SEPTEMBER_2023, BEFORE_2023, PLAIN)
