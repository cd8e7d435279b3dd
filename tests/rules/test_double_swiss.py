"""The double Swiss: its two readings, and the ways in which it is written."""

import pytest

import tiewise
from tests.support.device import Device
from tests.support.double_swiss import by_match, double_swiss, matches_of
from tests.support.files import keys, rank, read, refused, regulations
from tests.support.peer import gacrux

BY_MATCH = "[switches]\ndouble_swiss_by_match = true"
CODES = ["BH", "BH/C1", "SB", "PS"]
PLAYED = double_swiss(3, players=12, unplayed=0)
# With no forfeit, which a PGN or a total would not show.
PLAYED.rounds = {
    number: [(opponent, colour, {"+": "1", "-": "0"}.get(code, code)) for opponent, colour, code in cells]
    for number, cells in PLAYED.rounds.items()
}


def values(standings):
    return {row.name.replace(",", ""): (row.points, row.values) for row in standings}


@pytest.mark.parametrize("seed", range(25))
def test_by_game_equals_gacrux(seed):
    event = double_swiss(seed)
    codes = [*CODES, "WIN", "BWG", "ARO"]
    _, expected = gacrux(event.trf().replace("192 FIDE_DOUBLESWISS\n", ""), codes)
    standings = rank(event, codes)
    assert {row.number: [row.points, *row.values.values()] for row in standings} == expected
    assert "notice.double_swiss_by_game" in keys(standings)


@pytest.mark.parametrize("seed", range(40))
def test_by_match_equals_plain_arithmetic(seed):
    event = double_swiss(seed)
    standings = rank(event, CODES, regulations=regulations(BY_MATCH))
    assert {row.number: row.values for row in standings} == {
        each: by_match(event, each) for each in event.rounds
    }
    assert "notice.double_swiss_by_match" in keys(standings)


def test_wins_count_games_under_either_reading():
    assert values(rank(PLAYED, "WIN BWG", regulations=regulations(BY_MATCH))) == values(
        rank(PLAYED, "WIN BWG")
    )


def test_a_place_that_the_other_reading_changes_is_marked():
    for seed in range(10):
        event = double_swiss(seed)
        usual, other = rank(event, "BH/C1 PS"), rank(event, "BH/C1 PS", regulations=regulations(BY_MATCH))
        differ = any(row.places != other.row(row.number).places for row in usual)
        assert ("notice.disputed" in keys(usual)) == differ


@pytest.mark.parametrize("reading", ["game", "match"])
def test_the_audit_accepts_either_reading(reading):
    if reading == "match":
        found = {number: list(by_match(PLAYED, number).values())[:2] for number in PLAYED.rounds}
    else:
        found = {
            number: row[1:]
            for number, row in gacrux(PLAYED.trf().replace("192 FIDE_DOUBLESWISS\n", ""), CODES[:2])[
                1
            ].items()
        }
    order = sorted(found, key=lambda number: (PLAYED.points(number), found[number]), reverse=True)
    columns = {f"TB{at + 1}": {number: row[at] for number, row in found.items()} for at in range(2)}
    table = read(PLAYED.crosstable(columns, {number: place for place, number in enumerate(order, 1)}))
    assert tiewise.audit(table).verdict == "confirmed"
    assert "double Swiss" in " ".join(tiewise.to_text(tiewise.explain(table, 1)).split())
    assert f"notice.double_swiss_by_{reading}" in keys(tiewise.rank(table))


def crosstable(headings, cell_of_match):
    rows = [f"No;Name;{';'.join(map(headings.format, range(1, 5), range(1, 5)))};Pts"]
    for number, cells in PLAYED.rounds.items():
        games = [f"{opponent}{colour}{code.replace('=', '½')}" for opponent, colour, code in cells]
        matches = map(cell_of_match, games[::2], games[1::2], matches_of(PLAYED, number))
        rows.append(f"{number};{PLAYED.name(number)};{';'.join(matches)};{PLAYED.points(number)}")
    return "\n".join(rows)


def listed(form, round_of):
    results = {"1": "1-0", "=": "1/2-1/2", "0": "0-1"}
    return "".join(
        form.format(round_of(at), PLAYED.name(number), PLAYED.name(cells[at][0]), results[cells[at][2]])
        for at in range(8)
        for number, cells in PLAYED.rounds.items()
        if cells[at][1] == "w"
    )


PGN = '[Event "Blitz"]\n[Round "{0}"]\n[White "{1}"]\n[Black "{2}"]\n[Result "{3}"]\n\n{3}\n\n'
ROUNDS = {
    "games": lambda at: at + 1,
    "matches": lambda at: at // 2 + 1,
    "both": lambda at: f"{at // 2 + 1}.{at % 2 + 1}",
}
WRITTEN = {
    "two in a cell": crosstable("R{}", lambda one, other, _: f"{one} {other}"),
    "with a slash": crosstable("{}.Rd", lambda one, other, _: f"{one} / {other}"),
    **{
        headings: crosstable(headings, lambda one, other, _: f"{one};{other}")
        for headings in ("R{};", "R{};R{}", "{}a;{}b", "R{}a;R{}b")
    },
    **{f"pgn by {name}": listed(PGN, round_of) for name, round_of in ROUNDS.items()},
    **{
        f"list by {name}": "Round;White;Black;Result\n" + listed("{};{};{};{}\n", round_of)
        for name, round_of in ROUNDS.items()
    },
}
TOTALS = crosstable("R{}", lambda one, _, match: f"{one[:-1]}{['0', '½', '1', '1½', '2'][int(2 * match[2])]}")


@pytest.mark.parametrize("text", WRITTEN.values(), ids=WRITTEN)
def test_every_way_of_writing_it_gives_the_same(text):
    standings = rank(text, [*CODES, "BWG"])
    assert values(standings) == values(rank(PLAYED, [*CODES, "BWG"]))
    assert "notice.double_swiss_by_game" in keys(standings)


def test_a_bye_that_is_written_once_is_for_both_games():
    table = "No;Name;R1;R2;Pts\n1;Ash;2w1 2b½;3b0 3w1;2.5\n2;Bell;1b0 1w½;1.5;2\n3;Cole;U;1w1 1b0;3"
    assert [row.points for row in rank(table, "PS", system="swiss")] == [3, 2.5, 2]


def test_totals_are_read_by_match_without_what_needs_games():
    standings = rank(TOTALS, [*CODES, "WIN", "BPG"])
    assert {row.number: row.values for row in standings} == {
        each: by_match(PLAYED, each) for each in PLAYED.rounds
    }
    assert {"dropped.games", "notice.double_swiss_totals"} <= set(keys(standings))


def test_totals_survive_the_table_to_sign_and_a_link():
    standings, device = rank(TOTALS, CODES), Device()
    assert values(tiewise.rank(tiewise.read(tiewise.to_bytes(standings, "xlsx", crosstable=True)))) == values(
        standings
    )
    shared = Device().get(device.link_to(device.upload(TOTALS)).removeprefix("#"))
    assert "only their totals" in shared.text


def test_an_export_keeps_the_system_and_the_reading():
    standings = rank(WRITTEN["two in a cell"], CODES, regulations=regulations(BY_MATCH))
    exported = tiewise.to_bytes(standings, "trf")
    assert b"DOUBLESWISS" in exported
    assert values(tiewise.rank(tiewise.read(exported))) == values(standings)
    assert refused(tiewise.to_bytes, rank(TOTALS), "trf").key == "error.trf_totals"


def test_the_explanation_shows_a_match_as_a_match():
    opponent, codes, points = matches_of(PLAYED, 1)[0]
    explanation = tiewise.explain(rank(PLAYED, "BH", regulations=regulations(BY_MATCH)), 1)
    assert [term.opponent for term in explanation.tiebreaks[0].terms] == [
        each[0] for each in matches_of(PLAYED, 1)
    ]
    text = " ".join(tiewise.to_text(explanation, full=True).split())
    assert f"{PLAYED.name(opponent).replace(',', '')} {float(points):g}:{float(2 - points):g}" in text
    assert " + ".join(codes.replace("=", "½")) in text


def test_whatif_works_by_game_and_says_that_it_does_not_by_match():
    tournament = read(double_swiss(1, unplayed=0).reopen(2))
    assert tiewise.whatif(tournament, 1).exact
    assert (
        refused(tiewise.whatif, tournament, 1, regulations=regulations(BY_MATCH)).key
        == "error.whatif_by_match"
    )
    assert refused(tiewise.contenders, read(TOTALS)).key == "error.whatif_by_match"


LIST = (
    "Round;White;Black;Result\n1;Ash;Bell;1-0\n1;Bell;Ash;1/2\n1;Cole;bye;1.5\n"
    "2;Cole;Ash;1-0\n2;Ash;Cole;1-0\n2;Bell;bye;2"
)
LIST_OF_TOTALS = "Round;White;Black;Result\n1;Ash;Bell;1.5-0.5\n1;Cole;bye;1.5\n2;Cole;Ash;1-1\n2;Bell;bye;2"


@pytest.mark.parametrize("text", [LIST, LIST_OF_TOTALS])
def test_a_listed_bye_brings_the_points_of_a_match(text):
    standings = rank(text, "PS", system="swiss")
    assert not standings.tournament.is_team_event
    assert [row.points for row in standings] == [2.5, 2.5, 2.5]


def test_a_match_may_lack_a_game():
    games = WRITTEN["pgn by matches"].split('[Event "Blitz"]')
    standings = rank('[Event "Blitz"]'.join(games[:-1]), "BH", regulations=regulations(BY_MATCH))
    assert len(tiewise.explain(standings, 1).tiebreaks[0].terms) == 4


def test_totals_do_not_fault_a_column_that_goes_by_game():
    header, *rows = TOTALS.splitlines()
    by_game = [f"{row};{2 * by_match(PLAYED, number)['BH']}" for number, row in enumerate(rows, 1)]
    audit = tiewise.audit(read("\n".join([f"{header};BH", *by_game])))
    assert (audit.findings, audit.complete) == ([], False)
