"""Whatever is registered is tested here, so a new tie-break needs no list to be kept by hand."""

import random
from dataclasses import replace

import pytest

import tiewise
from tests.support import differential, events, fide
from tests.support.files import read
from tests.support.whatif import check_against_brute_force
from tiewise.model.editions import Edition
from tiewise.model.results import PLAYED
from tiewise.rules import uschess
from tiewise.rules.definition import ON_OPPONENTS, Depends, GroupRule, Needs, TermKind, ValueRule
from tiewise.rules.groups import Ordering, split_by
from tiewise.rules.modifiers import Option
from tiewise.rules.registry import REGISTRY, RULE_SETS
from tiewise.rules.working import Term, sum_of
from tiewise.wording import LANGUAGES

_WRITTEN = {
    Option.CUT: ["/C1", "/C2"],
    Option.MEDIAN: ["/M1", "/M2"],
    Option.LIMIT: ["/L+1"],
    Option.DIVISOR: ["/K3"],
    Option.UNRATED: [],
}


def forms(rule):
    """The code alone and with each of its options."""
    endings = [ending for option in rule.options for ending in _WRITTEN.get(option, [f"/{option.value}"])]
    return [rule.name + ending for ending in ("", *endings)]


FOR_PLAYERS = [rule for rule in REGISTRY.values() if Needs.TEAMS not in rule.needs]
PLAYERS_CODES = sorted({code for rule in FOR_PLAYERS for code in forms(rule)} | set(differential.INDIVIDUAL))


def open_event(code, chance):
    seed = chance.randrange(1000)
    barred = code.partition("/")[0] in RULE_SETS[Edition.MARCH_2026].barred_in_round_robin
    if barred or seed % 3:
        event = events.swiss(
            seed, 7, chance.randint(4, 6), 0.12, **chance.choice([{}, {"win": 3, "draw": 1}])
        )
    else:
        event = events.round_robin(seed, chance.randint(4, 5), chance.randint(1, 2))
    return event.reopen(4, seed)


@pytest.mark.sampled(every=11)
@pytest.mark.parametrize("code", PLAYERS_CODES)
def test_whatif_equals_brute_force(code, by_either_method):
    chance = random.Random(code)
    # Ahead of the points a tie-break compares everybody, and after them only those who end level.
    for listed in ([code, "DE"], [code, "PTS"]):
        check_against_brute_force(
            open_event(code, chance), chance, tiebreaks=listed, rules=chance.choice(list(Edition))
        )


@pytest.mark.parametrize(
    "rule", [each for each in FOR_PLAYERS if isinstance(each, ValueRule)], ids=lambda r: r.name
)
def test_a_value_depends_on_no_more_than_its_definition_says(rule):
    tournament = read(events.swiss(4, 24, 3, 0))

    def value(of):
        row = tiewise.rank(of, tiebreaks=rule.name, rules="2026-03").row(1)
        return row.values.get(rule.name, row.points)

    def opponents(numbers):
        return {opponent for number in numbers for opponent in tournament.by_number[number].opponents}

    involved = {1} if rule.depends & ~Depends.UNPLAYED_RULES else set()
    if rule.depends & ON_OPPONENTS:
        involved |= opponents(involved)
    if Depends.OPPONENTS_OF_OPPONENTS in rule.depends:
        involved |= opponents(involved)
    others = [game for game in tournament.games if not {game.white, game.black} & involved]
    assert others
    for result in ("1-0", "0-1"):
        changed = tournament
        for game in others:
            changed = changed.with_result(game, result)
        assert value(changed) == value(tournament)


@pytest.mark.parametrize("rule", REGISTRY.values(), ids=lambda rule: rule.name)
def test_every_form_is_explained_in_both_languages(rule):
    event = fide.team_swiss() if Needs.TEAMS in rule.needs else fide.swiss()
    standings = tiewise.rank(read(event), tiebreaks=[*forms(rule), "WIN"])
    for row in standings.rows[::4]:
        explanation = tiewise.explain(standings, row.number)
        assert [account.value for account in explanation.tiebreaks] == list(row.values.values())
        for lang in LANGUAGES:
            text = tiewise.to_text(explanation, lang, width=200).lower()
            assert all(account.tiebreak.label.text(lang).lower() in text for account in explanation.tiebreaks)


def test_a_rule_set_lists_only_registered_codes_and_its_default_lists_only_its_own():
    for rule_set in RULE_SETS.values():
        assert rule_set.articles.keys() <= REGISTRY.keys()
        listed = " ".join([*rule_set.default_lists.values(), rule_set.card_list]).split()
        assert {code.partition("/")[0] for code in listed} <= rule_set.articles.keys()


def opponents_wins(field, card, modifiers):
    games = [position for position, outcome in enumerate(card.outcomes) if outcome in PLAYED]
    return sum_of([Term(at, field.cards[card.opponents[at]].outcomes.count("1") ** 2) for at in games], 1)


def by_fewest_draws(field, group, modifiers):
    draws = {number: field.cards[number].outcomes.count("=") % len(group) for number in group}
    return Ordering(split_by(group, draws, lowest_first=True))


WITHOUT_A_FORMULA = [
    ValueRule(
        name="NEW",
        article="",
        compute=opponents_wins,
        depends=Depends.OPPONENTS_RESULTS,
        layout=TermKind.AMOUNTS,
    ),
    GroupRule(name="NEW", article="", order=by_fewest_draws),
    replace(uschess.OCUM, name="NEW", formula=None),
    replace(uschess.H2H, name="NEW", formula=None),
]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("rule", WITHOUT_A_FORMULA, ids=["value", "group", "OCUM", "H2H"])
def test_a_tiebreak_that_is_merely_registered_is_learnt_from_the_engine(rule, seed, monkeypatch):
    monkeypatch.setitem(REGISTRY, rule.name, rule)
    event = events.swiss(seed, 9, 4, 0.1).reopen(4, seed)
    check_against_brute_force(event, random.Random(seed), tiebreaks=["NEW", "BH"])


def test_what_is_not_modelled_is_not_called_exact_when_time_runs_out(monkeypatch):
    monkeypatch.setitem(REGISTRY, "NEW", WITHOUT_A_FORMULA[0])
    tournament = read(events.swiss(2, 20, 5, 0).reopen())
    answer = tiewise.whatif(tournament, 8, tiebreaks="NEW", time_limit=0)
    assert not answer.exact
    assert [each.tiebreak.code for each in answer.ranges] == ["PTS"]
