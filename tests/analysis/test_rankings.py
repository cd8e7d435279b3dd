"""A ranking without games: it is shown as published, explained by its columns, and checked against itself."""

import json
import random
from fractions import Fraction

import pytest

import tiewise
from tests.support import events, published
from tests.support.files import ROOT, keys, rank, read, refused, regulations, words
from tests.support.pages import page, rows_of
from tests.support.rankings import ranking_of, ranking_text
from tiewise.render.audit.note import note_for
from tiewise.render.report import report_html

CASES = ROOT / "tests" / "readers" / "cases"
SCHOOL = """Rk.;Name;Sex;School;Pts.;TB1;TB2
1;Ash;m;Hill;4;11;13
2;Bay;f;Lake;3;12;14
3;Cox;m;Hill;3;12;13.5
4;Dee;f;Lake;3;10;15
5;Eve;f;Hill;1;9;10
5;Fay;f;Lake;1;9;10
"""


def case(name):
    return tiewise.read(CASES / f"ranking-{name}")


def data_of(result):
    return json.loads(tiewise.to_json(result))


def audit(text, **options):
    return tiewise.audit(read(text), **options)


def test_it_is_shown_as_published_and_says_so():
    standings = tiewise.rank(case("ru.txt"))
    assert [(row.place, row.number, row.points) for row in standings] == [
        (1, 5, 6),
        (2, 2, 4.5),
        (3, 19, 4.5),
        (4, 12, 4.5),
    ]
    assert (standings.tiebreaks, standings.round, standings.final) == (["BH/C1", "BH", "WIN"], 7, True)
    assert "nothing was recomputed" in words(standings)
    data = data_of(standings)
    assert (data["recomputed"], data["rules"], data["system"]) == (False, None, None)
    assert data_of(rank(events.swiss(1, 8, 3)))["recomputed"] is True


def test_the_column_that_decided_is_named_with_the_ones_before_it():
    why = tiewise.explain(case("ru.txt"), "Юдин")
    assert [(each.number, each.decided_by) for each in why.versus] == [(2, "BH"), (12, "BH/C1")]
    assert (
        "Носов Пётр is above Юдин Марк on Buchholz: 26 against 25. They are level on Buchholz Cut-1."
        in words(why)
    )
    assert "The sum of the opponents' scores" in words(why)


def test_a_column_without_a_name_goes_by_its_heading_and_is_only_guessed_at():
    why = tiewise.explain(read(SCHOOL), "Cox")
    assert data_of(why)["versus"] == [{"number": 2, "decided_by": "TB2"}, {"number": 4, "decided_by": "TB1"}]
    assert (
        "The table does not say what is in TB1 and TB2. Numbers like these are usually a Buchholz"
        in words(why)
    )
    assert "only a likelihood" in words(why)
    assert tiewise.rank(case("lichess.csv")).tiebreaks == ["Tie Break"]


@pytest.mark.parametrize(
    ("listed", "codes"),
    [
        ("BH/C1 BH", ["BH/C1", "BH"]),
        ("DE BH/C1 BH WIN", ["BH/C1", "BH"]),
        ("BH/C1", ["BH/C1", "TB2"]),
        # A Cut-1 is not the larger, and nobody has 11 wins or a rating of 11.
        ("BH BH/C1", ["TB1", "TB2"]),
        ("WIN BH", ["TB1", "TB2"]),
        ("ARO BH", ["TB1", "TB2"]),
    ],
)
def test_a_list_names_the_columns_only_where_their_values_fit_it(listed, codes):
    standings = rank(SCHOOL, listed)
    assert (standings.tiebreaks, [row.name for row in standings][:4]) == (codes, ["Ash", "Bay", "Cox", "Dee"])
    assert ("notice.list_does_not_fit" in keys(standings)) == (codes[0] == "TB1")


def test_a_legend_outranks_the_list():
    assert tiewise.rank(case("ru.txt"), tiebreaks="SB PS").tiebreaks == ["BH/C1", "BH", "WIN"]


def test_an_order_that_the_columns_do_not_explain_is_a_question():
    tournament = case("order-unexplained.txt")
    why, checked = tiewise.explain(tournament, "Cerny"), tiewise.audit(tournament)
    assert (why.place, why.versus[0].decided_by) == (6, None)
    assert "The printed columns would put Cerny above Baran" in words(why)
    assert "Ask the arbiter what" in words(why)
    assert (checked.verdict, checked.findings) == ("nothing-to-check", [])
    assert "what decided the place" in note_for(checked, "Cerny").label.text()
    assert note_for(checked, "Baran").lines == []


def test_a_ranking_that_follows_its_columns_is_confirmed_and_not_complete():
    checked = audit(SCHOOL)
    assert (checked.verdict, checked.complete) == ("confirmed", False)
    assert words(checked).startswith(
        "The order follows the ranking's own columns. The numbers themselves were not"
    )


def test_one_place_for_two_scores_is_a_discrepancy():
    checked = tiewise.audit(case("wrong-place.txt"))
    assert [(each.number, each.column, each.published, each.computed) for each in checked.findings] == [
        (3, "place", 2, 3)
    ]
    assert "Place 2 is given for both 5 and 4 points" in words(checked)


def test_more_points_in_a_lower_place_is_one_finding_and_leaves_the_rest_explained():
    text = SCHOOL.replace("1;Ash;m;Hill;4;", "1;Ash;m;Hill;0.5;")
    assert [each.number for each in audit(text).findings] == [2]
    assert tiewise.explain(read(text), "Cox").versus[0].decided_by == "TB2"


def test_a_ranking_by_something_else_than_its_points_is_not_accused():
    checked = audit("Rk.;Name;Pts.\n1;A;3\n2;B;5\n3;C;2\n4;D;4\n5;E;1\n6;F;2")
    assert (checked.verdict, checked.findings) == ("nothing-to-check", [])


def test_a_value_that_cannot_be_is_a_finding_only_on_the_tables_own_word():
    wrong = SCHOOL.replace("3;10;15", "3;10;9.5")
    (finding,) = audit(wrong.replace("TB1;TB2", "BH/C1;BH")).findings
    assert (finding.number, finding.column, finding.published) == (4, "BH/C1", 10)
    assert audit(wrong, tiebreaks="BH/C1 BH").findings == []
    # With the headings the wrong way round, it is they that are in doubt.
    assert audit(SCHOOL.replace("TB1;TB2", "BH;BH/C1")).findings == []
    wins = "Rk.;Name;Pts.;WIN\n1;A;4;4\n2;B;3;4\n3;C;2;2\n4;D;1;0"
    assert [each.number for each in audit(wins).findings] == [2]


@pytest.mark.parametrize(("upper", "lower"), [("1", "0"), ("1", "2"), ("1.5", "0.5")])
@pytest.mark.parametrize("heading", ["TB1", "DE"])
def test_direct_encounter_is_printed_as_points_or_as_places(heading, upper, lower):
    text = f"Rk.;Name;Pts.;{heading};BH\n1;A;4;0;9\n2;B;3;{upper};8\n3;C;3;{lower};11\n4;D;1;0;7"
    assert tiewise.explain(read(text), "C").versus[0].decided_by == heading


def test_a_loser_of_the_direct_encounter_above_the_winner_is_a_question():
    text = "Rk.;Name;Pts.;DE;BH\n1;A;4;0;9\n2;B;3;0;8\n3;C;3;1;11\n4;D;1;0;7"
    assert tiewise.explain(read(text), "C").versus[0].decided_by is None


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("seed", range(1, 91))
def test_without_its_games_an_event_is_explained_by_the_same_columns(seed):
    chance = random.Random(seed)
    if seed % 4:
        event = events.swiss(seed, chance.randint(10, 40), chance.randint(4, 7), date="2026/04/10")
        codes = chance.sample(
            ["BH/C1", "BH", "SB", "DE", "WIN", "BPG", "PS", "ARO", "BH/M1"], chance.randint(1, 4)
        )
    else:
        event = events.round_robin(seed, chance.randint(6, 10), date="2026/04/10")
        codes = chance.sample(["SB", "DE", "WIN", "KS", "BPG"], chance.randint(1, 3))
    with_games = rank(event, codes)
    without = rank(ranking_of(event, codes, named=seed % 2))
    code_of = {f"TB{at}": code for at, code in enumerate(codes, 1)} | {code: code for code in codes}
    for row in with_games:
        expected = {each.number: each.decided_by for each in tiewise.explain(with_games, row.number).versus}
        found = {
            each.number: code_of.get(each.decided_by) for each in tiewise.explain(without, row.number).versus
        }
        assert found == expected
        assert without.row(row.number)[:2] == row[:2]


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("seed", range(1, 61))
def test_a_right_ranking_is_never_accused_though_a_tiebreak_is_not_printed(seed):
    table = published.right_table(seed)
    checked = audit(ranking_text(table.event, table.columns, table.places))
    assert not published.is_accused(checked)
    assert not checked.complete


def test_a_last_row_with_more_points_is_a_question():
    checked = audit("Rk.;Name;Pts.\n1;A;6\n2;B;4\n3;C;3\n4;D;2\n5;X;5")
    assert (checked.verdict, checked.findings) == ("nothing-to-check", [])


def test_no_prizes_are_given_by_one_place_for_two_scores():
    rules = regulations("[prizes]\nplaces = [30, 20]")
    standings = rank("Rk.;Name;Pts.\n1;A;7\n2;B;6\n2;C;5.5\n4;D;3", regulations=rules)
    assert refused(tiewise.prizes, standings).key == "error.ranking_one_place"


def test_categories_prizes_clubs_and_the_report_need_only_places_and_points():
    rules = regulations('[prizes]\nplaces = [30, 20]\n[[category]]\nname = "Girls"\nsex = "f"\nprizes = [10]')
    standings = rank(SCHOOL, regulations=rules)
    awards = tiewise.prizes(standings)
    assert [(each.name, each.amount) for each in awards.prizes] == [("Ash", 30), ("Bay", 20), ("Dee", 10)]
    assert "Bay is above Cox on column TB2: 14 against 13.5" in words(awards)
    girls = rank(SCHOOL, regulations=rules, category="Girls")
    assert [(row.name, row.places) for row in girls] == [
        ("Bay", "1"),
        ("Dee", "2"),
        ("Eve", "3–4"),
        ("Fay", "3–4"),
    ]
    assert [(club.name, club.points) for club in tiewise.clubs(standings, best=2).clubs] == [
        ("Hill", 7),
        ("Lake", 6),
    ]
    assert "Bay is above Cox" in report_html(standings, "en", audit=audit(SCHOOL))
    for format in ("csv", "xlsx", "html"):
        assert tiewise.to_bytes(standings, format)


def test_lots_and_an_exclusion_apply_to_the_published_places():
    standings = rank(SCHOOL, regulations=regulations('excluded = ["Ash"]\n[ties]\nlots = [6, 5]'))
    assert [(row.name, row.places) for row in standings] == [
        ("Bay", "1"),
        ("Cox", "2"),
        ("Dee", "3"),
        ("Fay", "4"),
        ("Eve", "5"),
    ]
    assert tiewise.explain(standings, "Eve").versus[0].decided_by == "LOTS"


def test_a_part_of_a_ranking_keeps_its_places_and_gives_no_prizes():
    part = case("order-unexplained.txt")
    assert [row.place for row in tiewise.rank(part)] == [4, 5, 6]
    assert (
        refused(tiewise.prizes, part, regulations=regulations("[prizes]\nplaces = [30]")).key
        == "error.ranking_part"
    )
    assert refused(tiewise.clubs, part, by="Name").key == "error.ranking_part"


@pytest.mark.parametrize(
    "ask",
    [
        lambda event: tiewise.whatif(event, "A"),
        lambda event: tiewise.rank(event, round=1),
        lambda event: tiewise.rank(event, assume="1-2=1-0"),
        lambda event: tiewise.to_bytes(tiewise.rank(event), "trf"),
        lambda event: tiewise.to_text(tiewise.rank(event), crosstable=True),
        lambda event: tiewise.to_json(tiewise.rank(event), crosstable=True),
    ],
)
def test_what_needs_games_says_so_with_the_page_that_has_them(ask):
    error = refused(ask, read(page(rows_of("Rk.;SNo;Name;Pts.;TB1\n1;2;A;3;5\n2;1;B;2;4"), "Final Ranking")))
    assert error.key == "error.needs_games"
    assert "https://chess-results.com/tnr1234.aspx?lan=1&art=5&" in error.text()


# Checking one's own number


def with_my_values(cut, whole, heading="BH/C1;BH", rounds=7):
    """A player on 5 points, whose six opponents have 6, 5, 4.5, 4, 3 and 2."""
    others = zip(("Orlova", "Belov", "Kim", "Lind", "Moss", "Nash"), (6, 5, 4.5, 4, 3, 2), strict=True)
    rows = [f"{name};{points};20;23" for name, points in others]
    rows.insert(1, f"Me;5;{cut};{whole}")
    lines = (f"{place};{row}" for place, row in enumerate(rows, 1))
    return read(f"Final Ranking after {rounds} Rounds\nRk.;Name;Pts.;{heading}\n" + "\n".join(lines))


def checks_of(tournament, opponents="1 3 H 4 5 6 7", **options):
    return tiewise.explain(tournament, "Me", opponents=opponents, **options).own_number.checks


@pytest.mark.parametrize(
    "opponents",
    [
        "1 3 H 4 5 6 7",
        "Orlova Belov H Kim Lind Moss Nash",
        "0:1, =:Belov, H, 1:kim, 1:#5, 1:6, 1:7",
        [1, 3, "H", 4, 5, 6, 7],
    ],
)
def test_the_opponents_scores_give_the_printed_values(opponents):
    checks = checks_of(with_my_values(24.5, 28), opponents)
    assert [(each.account.code, each.account.value, each.agreement) for each in checks] == [
        ("BH/C1", Fraction(49, 2), "equal"),
        ("BH", 28, "equal"),
    ]


def test_a_difference_that_a_withdrawal_would_add_is_called_that():
    why = tiewise.explain(with_my_values(25.5, 29), "Me", opponents="1 3 H 4 5 6 7")
    assert "just what a withdrawal would add. That would be 2 rounds missed in all" in words(why)
    assert [each["agreement"] for each in data_of(why)["own_number"]["checks"]] == ["withdrawal"] * 2
    assert [each.agreement for each in checks_of(with_my_values(25.5, 29), "6w2 3 H 4 5 1 7")] == [
        "equal"
    ] * 2


def test_one_withdrawal_explains_every_column_under_one_edition():
    # Marino missed the last two rounds of five.
    ranking = tiewise.read(ROOT / "examples" / "riverside-ranking.txt")
    checks = tiewise.explain(ranking, "Orlova", opponents="Marino Titova H Sokolov 1").own_number.checks
    assert [(each.column.header, each.account.code, each.missed_rounds) for each in checks] == [
        ("TB1", "BH/C1", 2),
        ("TB2", "BH", 2),
    ]


def test_any_other_difference_is_no_accusation():
    why = tiewise.explain(with_my_values(20, 22), "Me", opponents="1 3 H 4 5 6 7")
    assert "Buchholz is 28, and the table has 22. That is no proof of an error." in words(why)


def test_the_dummy_of_the_earlier_rules_is_tried_where_nobody_states_the_rules():
    # Before March 2026 the dummy had the player's own 5 points.
    (_, whole) = checks_of(with_my_values(24.5, 29.5))
    assert (whole.agreement, whole.account.rules.edition) == ("equal", "2024-08")
    assert checks_of(with_my_values(24.5, 29.5), rules="2026-03")[1].agreement == "withdrawal"


def test_a_column_without_a_name_is_only_probably_the_one_that_it_equals():
    why = tiewise.explain(with_my_values(24.5, 28, "TB1;TB2"), "Me", opponents="1 3 H 4 5 6 7")
    assert "Buchholz is 28. Column TB2 has that very number, so that is probably what it is." in words(why)


@pytest.mark.parametrize(
    ("opponents", "cause"),
    [
        ("1 3 H 4", "after 7 rounds"),
        ("1 3 H 4 5 6 70", "Round 7: Nobody in the ranking has place 70"),
        ("1 2 H 4 5 6 7", "Round 2: Me is the player"),
        ("1 X:3 H 4 5 6 7", "Round 2: “X:” is no result"),
        ("1,,H,4,5,6,7", "Round 2: Name the opponent"),
    ],
)
def test_opponents_that_cannot_be_are_refused_by_their_round(opponents, cause):
    assert cause in refused(checks_of, with_my_values(24.5, 28), opponents).text()


def test_opponents_are_not_taken_where_the_games_are_known():
    assert (
        refused(tiewise.explain, read(events.swiss(1, 8, 3)), 1, opponents="2 3 4").key
        == "error.opponents_known"
    )


@pytest.mark.parametrize("seed", range(1, 7))
def test_every_players_own_buchholz_is_gacruxs_or_differs_by_a_withdrawal(seed):
    event = events.swiss(seed, 20, 7, date="2026/04/10")
    standings = rank(ranking_of(event, ["BH"], named=True), rules="2026-03")
    marks = {"+": "FW", "-": "FL"}
    for number, rounds in event.rounds.items():
        opponents = [f"{marks.get(code, code)}:#{other}" if other else code for other, _, code in rounds]
        (check,) = tiewise.explain(standings, number, opponents=opponents).own_number.checks
        met_a_leaver = any(other and event.rounds[other][-1][2] in "ZH-" for other, _, _ in rounds)
        assert check.agreement == "equal" or (met_a_leaver and check.agreement == "withdrawal")
