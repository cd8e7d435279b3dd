"""Tables are published by gacrux, or by the few lines of arithmetic that make each known mistake."""

import random
from fractions import Fraction

import pytest

import tiewise
from tests.support import events, fide
from tests.support.events import from_cells
from tests.support.files import keys, read
from tests.support.peer import gacrux, published_columns
from tiewise.render.audit.note import note_for

DATED = ["Date : 2026/04/10"]


def audit(event, columns, ranks=None, below=(), **options):
    return tiewise.audit(read(event.crosstable(columns, ranks, above=DATED, below=below)), **options)


def found(result):
    return [(column.code, column.rules) for column in result.columns]


def opponents(event, number, codes="1=0"):
    return [event.points(other) for other, _, code in event.rounds[number] if other and code in codes]


@pytest.mark.parametrize(
    "codes", [["BH/C1", "BH", "SB"], ["DE", "BH/M1", "WIN"], ["PS", "ARO/C1", "BPG"], ["APRO", "AOB"]]
)
def test_an_unlabelled_list_is_found(codes):
    event = events.swiss(1, 40, 7)
    result = audit(event, *published_columns(event, codes))
    assert (result.verdict, found(result)) == ("confirmed", [(code, "2026-03") for code in codes])
    assert tiewise.rank(result.standings.tournament).tiebreaks == codes


def test_another_edition_is_named_with_those_who_would_move():
    event = events.swiss(2, 40, 7, 0.1, date="2025/01/10")
    columns, ranks = published_columns(event, ["BH", "SB"])
    event.date = "2026/04/10"
    due = gacrux(event.trf(), ["BH", "SB"])[0]
    result = audit(event, columns, ranks)
    assert (result.verdict, found(result)) == ("other-rules", [("BH", "2024-08"), ("SB", "2024-08")])
    moved = {move.number: move.after.place for move in result.moves if move.before.place != move.after.place}
    assert moved == {number: place for number, place in due.items() if place != ranks[number]} != {}
    assert "The place would then be" in note_for(result, next(iter(moved))).label.text("en")


@pytest.mark.parametrize("tiebreaks", ["BH/C1", "BH/C1 SB WIN"])
def test_cut_2_set_by_mistake_is_named(tiebreaks):
    event = events.swiss(3, 30, 7)
    result = audit(event, *published_columns(event, ["BH/C2"]), tiebreaks=tiebreaks)
    assert (result.verdict, found(result)) == ("other-rules", [("BH/C2", "2026-03")])
    assert result.moves


@pytest.mark.parametrize("seed", range(40))
def test_one_altered_value_is_never_explained_away(seed):
    chance = random.Random(seed)
    event = events.swiss(
        seed, chance.randint(12, 40), chance.randint(5, 8), date=chance.choice(["2026/04/10", "2025/01/10"])
    )
    columns, ranks = published_columns(
        event, chance.sample(["BH/C1", "BH", "SB", "BH/M1", "PS", "WIN", "ARO"], 3)
    )
    header, number = chance.choice(list(columns)), chance.choice(list(event.rounds))
    columns[header][number] = (columns[header][number] or 0) + chance.choice([Fraction(1, 2), 1, 2, -1, 5])
    result = audit(event, columns, ranks)
    assert result.verdict == "discrepancy"
    assert [(finding.number, finding.column) for finding in result.findings] == [(number, header)]


def test_one_value_that_another_edition_would_give_is_still_a_discrepancy():
    event = from_cells("U 2w1 3b1\n3w1 1b0 4w=\n2b0 4w= 1w0\nZ 3b= 2b=")
    columns, _ = published_columns(event, ["BH"])
    columns["TB1"][1] += Fraction(3, 2)  # the dummy without its cap
    (finding,) = audit(event, {"BH": columns["TB1"]}).findings
    assert (finding.number, finding.cause.key) == (1, "cause.other_rules")


def test_a_plain_sum_is_recognised():
    event = events.swiss(4, 30, 7, 0.1)
    result = audit(event, {"TB1": {number: sum(opponents(event, number)) for number in event.rounds}})
    assert (result.verdict, found(result)) == ("other-rules", [("BH", "plain")])


def test_cutting_the_smallest_number_is_recognised():
    event = events.swiss(5, 40, 7, 0.1)
    standings = tiewise.rank(read(event), tiebreaks="BH")
    terms = {
        row.number: [t.value for t in tiewise.explain(standings, row.number).tiebreaks[0].terms]
        for row in standings
    }
    result = audit(event, {"TB1": {number: sum(values) - min(values) for number, values in terms.items()}})
    assert (result.verdict, result.columns[0].fit.tiebreak.rules.departures()) == (
        "other-rules",
        {"cut": "smallest"},
    )


def test_forfeits_counted_as_games_are_recognised():
    event = events.swiss(6, 40, 7, 0.1)
    result = audit(event, *published_columns(event, ["BH/P"]))
    assert (result.verdict, found(result)) == ("other-rules", [("BH/P", "2026-03")])


def test_swiss_treatment_in_a_round_robin_is_a_mistake():
    event = from_cells("4w+ 3b1 2w1\n3w1 4b1 1b0\n2b0 1w0 4w0\n1b- 2w0 3b1", round_robin=True)
    # Player 1's forfeit win is valued at their own 3 points, where the opponent has 1.
    legend = ["Tie Break1: Sonneborn Berger Tie-Break Variable (2023) (Gamepoints)"]
    columns = {"TB1": {1: 5, 2: 1, 3: 0, 4: 0}}
    stated = event.crosstable(columns, above=[*DATED, "Tournament type : Round robin"], below=legend)
    (finding,) = tiewise.audit(read(stated)).findings
    assert (finding[:4], finding.cause.key) == ((1, "TB1", 5, 3), "cause.round_robin_as_swiss")
    # Four players who all meet may also be a Swiss of three rounds.
    guessed = audit(event, columns, below=legend)
    assert (guessed.verdict, guessed.complete, guessed.standings.system) == ("confirmed", False, "swiss")
    assert audit(event, columns, below=legend, system="round-robin").verdict == "other-rules"


def test_values_from_the_round_before_are_recognised():
    event = events.swiss(7, 30, 7)
    earlier = {number: values[1] for number, values in gacrux(event.trf(), ["BH"], after=6)[1].items()}
    result = audit(event, {"TB1": earlier})
    assert (result.verdict, result.findings[0].cause.key) == ("discrepancy", "cause.earlier_round")


def test_values_from_before_the_last_game_ended_are_recognised():
    event, earlier = events.swiss(8, 40, 7, 0), events.swiss(8, 40, 7, 0).reopen(1)
    values = {n: sum(opponents(earlier, n, "1=0 ")) for n in event.rounds}
    result = audit(event, {"TB1": values})
    assert (result.verdict, result.findings[0].cause.key) == ("discrepancy", "cause.late_results")


def test_a_weak_fit_is_not_presented_as_found():
    event = events.swiss(9, 30, 7)
    columns, _ = published_columns(event, ["BH"])
    for number in range(1, 31, 2):
        columns["TB1"][number] += Fraction(number, 4)
    result = audit(event, columns)
    assert (result.verdict, found(result)) == ("nothing-to-check", [(None, None)])


def test_a_typed_column_that_is_no_tiebreak_is_set_aside():
    event = fide.swiss()
    columns, ranks = published_columns(event, ["BH"])
    result = audit(event, {"Purse": {number: 100 * number for number in ranks}, **columns}, ranks)
    assert (result.verdict, found(result), keys(result)) == (
        "confirmed",
        [("BH", "2026-03")],
        ["notice.other_columns"],
    )


@pytest.mark.parametrize("heading", ["Усеч. Бухгольц", "Бергер", "BH/C1"])
def test_a_heading_is_a_claim(heading):
    columns, _ = published_columns(fide.swiss(), ["BH"])
    assert audit(fide.swiss(), {heading: columns["TB1"]}).verdict == "other-rules"


def test_a_table_that_does_not_use_the_stated_list_is_not_confirmed():
    assert (
        audit(fide.swiss(), published_columns(fide.swiss(), ["BH"])[0], tiebreaks="WIN SB").verdict
        == "other-rules"
    )


def test_equal_fits_are_reported():
    event = events.swiss(10, 20, 5, 0)
    (column,) = audit(event, *published_columns(event, ["WON"])).columns
    assert column.code == "WIN"
    assert "WON" in [other.code for other in column.fit.equal]


def test_the_other_reading_of_a_bye_is_tried_and_reported():
    event = events.swiss(11, 21, 5, 0)
    number = next(n for n, cells in event.rounds.items() if cells[0][2] == "U")
    columns, _ = published_columns(event, ["BH/C1"])
    columns["TB1"][number] = sum(opponents(event, number))  # the bye is cut, as a requested one would be
    result = audit(event, columns)
    assert (result.findings, keys(result)) == ([], ["notice.bye_requested"])


def test_direct_encounter_may_be_printed_as_places_or_as_points():
    event, legend = fide.round_robin(), ["Tie Break1: Direct Encounter (DE)"]
    for shown in ([1, 2, 2, 3, 1, 2], [2, 0.5, 0.5, 0.5, 1.5, 1]):
        assert audit(event, {"TB1": dict(enumerate(shown, 1))}, below=legend).verdict == "confirmed"
    result = audit(event, {"TB1": dict(enumerate([3, 2, 2, 3, 1, 2], 1))}, below=legend)
    assert [finding.number for finding in result.findings] == [1]


def test_a_mean_is_compared_at_its_printed_precision():
    columns, ranks = published_columns(fide.swiss(), ["AOB"])
    rounded = {number: round(value + Fraction(1, 1000), 1) for number, value in columns["TB1"].items()}
    assert audit(fide.swiss(), {"TB1": rounded}, ranks).verdict == "confirmed"


def test_the_ranks_of_a_trf():
    event = events.swiss(12, 60, 7)
    ranks = gacrux(event.trf(), ["BH/C1", "SB"])[0]
    assert tiewise.audit(read(event.trf(ranks)), tiebreaks="BH/C1 SB").verdict == "confirmed"
    assert tiewise.audit(read(event.trf(ranks))).standings.tiebreaks[0] == "BH/C1"
    one, other = sorted(ranks, key=ranks.get)[20:22]
    ranks[one], ranks[other] = ranks[other], ranks[one]
    findings = tiewise.audit(read(event.trf(ranks)), tiebreaks="BH/C1 SB").findings
    assert {(finding.number, finding.column) for finding in findings} == {(one, "place"), (other, "place")}


def test_start_numbers_in_the_rank_column_are_no_ranks():
    event = fide.swiss()
    assert (
        tiewise.audit(read(event.trf({number: number for number in event.rounds}))).verdict
        == "nothing-to-check"
    )


def test_wrong_points_are_a_finding():
    table = fide.swiss().crosstable().replace("3b½;4\n", "3b½;4.5\n")
    assert [finding[:4] for finding in tiewise.audit(read(table)).findings] == [(2, "points", 4.5, 4)]


def test_a_column_that_lacks_its_data_is_taken_as_published():
    event = events.swiss(13, 30, 7)
    columns, ranks = published_columns(event, ["ARO", "BH"])
    event.ratings = {}
    result = audit(event, columns, ranks)
    assert (result.verdict, result.complete, result.columns[0].fit.obstacle) == (
        "confirmed",
        False,
        "ratings",
    )
    assert {row.number: row.place for row in tiewise.rank(result.standings.tournament)} == ranks


def match_cell(result):
    score = sum({"1": 1, "=": 0.5}.get(board.outcome, 0) for board in result.boards)
    written = result.outcome if result.outcome in "+-" else score
    return f"{result.opponent}{result.colour}{written}" if result.opponent else result.outcome


def test_a_team_table_is_audited():
    rows = tiewise.read(fide.team_swiss().trf().encode())
    ranks, values = gacrux(fide.team_swiss().trf(), ["MPvGP", "EMGSB/C1"])
    lines = ["No.;Team;" + ";".join(f"{at}.Rd" for at in range(1, 8)) + ";Rk.;TB1;TB2;TB3"]
    for team in rows.participants:
        cells = [match_cell(result) for result in team.rounds]
        lines.append(
            ";".join(
                [
                    str(team.number),
                    team.name,
                    *cells,
                    str(ranks[team.number]),
                    *(f"{float(v):g}" for v in values[team.number]),
                ]
            )
        )
    result = tiewise.audit(read("\n".join(lines)))
    assert (result.verdict, [column.code for column in result.columns]) == (
        "confirmed",
        ["MPvGP", "EMGSB/C1"],
    )
