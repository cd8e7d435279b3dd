"""Published tables of real events. These tests skip where the files are absent."""

import re
from fractions import Fraction

import pytest

import tiewise
from tests.support.files import games, keys, real, refused, words
from tiewise.render.audit.note import note_for


def columns(pattern, *companions):
    result = tiewise.audit(tiewise.read(real(pattern), companions=[real(page) for page in companions]))
    return result, [(c.code, c.rules, c.matched == c.total) for c in result.columns]


@pytest.mark.parametrize(
    ("name", "players"),
    [
        ("2005*", 284),
        ("2010-gros*", 52),
        ("2011*", 34),
        ("2020*", 13),
        ("2026-lichess*", 206),
        ("2026-prague*", 357),
    ],
)
def test_every_individual_trf_gives_its_own_totals(name, players):
    tournament = tiewise.read(real(f"trf/{name}"))
    standings = tiewise.rank(tournament)
    assert len(standings) == players
    assert {row.number: row.points for row in standings} == tournament.source.published.points


def test_world_blitz():
    _, found = columns("cr-text/2021-world-blitz*")
    assert found[:2] == [("BH/C1", "pre-2023", True), ("BH", "pre-2023", True)]


@pytest.mark.parametrize(
    ("name", "third"),
    [("2024-07*", "BH"), ("2024-08*", "BH"), ("2025-05*", "BH"), ("*winter-rapid*", "BH/C2")],
)
def test_keshmat_kept_the_virtual_opponent(name, third):
    result, found = columns(f"cr-xlsx/{name}")
    assert (result.verdict, found[0][0], found[1:]) == (
        "other-rules",
        "DE",
        [("BH/C1", "pre-2023", True), (third, "pre-2023", True)],
    )


def test_arad_mixes_two_editions_and_is_right():
    result, found = columns("cr-html/*arad*art5*")
    assert found[3:] == [("BH/C1", "2026-03", True), ("BH/M1", "2024-08", True)]
    assert "no. 140" in result.notices[0].text()
    result, found = columns("cr-html/*arad*art5*", "cr-html/*arad*startlist*")
    assert (result.verdict, result.complete) == ("confirmed", True)
    assert [(code, matches) for code, _, matches in found[:3]] == [
        ("APRO", True),
        ("DE", True),
        ("ARO/C1", True),
    ]


@pytest.mark.parametrize("companions", [(), ("cr-html/*ussa*art2*",)])
def test_ussa_has_one_wrong_value(companions):
    result, _ = columns("cr-html/*ussa*art5*", *companions)
    (finding,) = result.findings
    assert (finding[:4], finding.cause.key) == ((2, "TB3", 20, 17.5), "cause.round_robin_as_swiss")
    assert all(
        text in note_for(result, 2).label.text("en") for text in ("1471902", "place 3", "15.2", "= 17.5")
    )


def test_zero_point_byes_that_were_allocated():
    result, found = columns("cr-text/*tnr1477698*")
    assert found[1:] == [("BH", "2026-03", True), ("SB", "2026-03", True)]
    assert [(n.args["number"], n.args["round"]) for n in result.notices] == [
        (25, 7),
        (26, 6),
        (27, 5),
        (28, 2),
        (31, 1),
    ]


def test_a_paste_is_explained_from_standard_input(run):
    result = run(
        "explain", "-", "Lagerborg", "--format", "json", stdin=real("cr-text/*swedish*").read_bytes()
    ).json
    assert (result["place"], result["tiebreaks"][0]["value"], result["versus"]) == (
        4,
        35,
        [{"number": 3, "decided_by": "BH"}],
    )


@pytest.mark.parametrize(
    ("name", "tiebreaks"),
    [("2025-uzchess-cup", "DE SB WON BWG KS"), ("2024-world-rapid-women", "BH/C1 BH ARO/C1")],
)
def test_pgn_values_match_scalachess(name, tiebreaks):
    path = real(f"pgn/{name}.pgn")
    ids = dict(re.findall(r'\[White "([^"]+)"\](?:\n\[.*)*?\n\[WhiteFideId "(\d+)"', path.read_text()))
    rows = re.findall(
        r"Player\((\d+),.*\),([\d.]+),List\((.*?)\)", real(f"pgn/{name}.expected.txt").read_text()
    )
    expected = {
        fide_id: [Fraction(value) for value in (score, *values.split(", "))]
        for fide_id, score, values in rows
    }
    ours = {
        ids[row.name]: [row.points, *row.values.values()]
        for row in tiewise.rank(tiewise.read(path), tiebreaks=tiebreaks)
    }
    assert ours == expected


def test_chennai_olympiad():
    standings = tiewise.rank(tiewise.read(real("pgn/*olympiad*")), tiebreaks="EMGSB/C1 MPvGP")
    assert [(row.name, row.points) for row in standings.rows[:3]] == [
        ("Uzbekistan", 19),
        ("Armenia", 19),
        ("India 2", 18),
    ]
    assert tiewise.explain(standings, "Uzbekistan").versus[0].decided_by == "EMGSB/C1"


@pytest.mark.parametrize(
    ("name", "teams", "notice"),
    [
        ("trf/fide-sample*", 50, "notice.total"),
        ("trf/*armstrong*", 12, "notice.teams_from_013"),
        ("cr-text/*batumi*", 185, "notice.no_boards"),
    ],
)
def test_team_files_are_ranked_with_notices(name, teams, notice):
    standings = tiewise.rank(tiewise.read(real(name)))
    assert (len(standings), notice in keys(standings)) == (teams, True)


@pytest.mark.parametrize(
    ("name", "players"),
    [
        ("cr-text/*messy*", 43),
        ("cr-text/*stockholm-km*", 40),
        ("cr-html/*naantali*", 44),
        ("cr-html/*jeddah*", 32),
        ("pgn/*moscow*", 33),
        ("pgn/*vega*", 11),
        ("pgn/*candidates*", 8),
    ],
)
def test_other_files_are_read(name, players):
    assert len(games(tiewise.read(real(name)))) == players


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("cr-xlsx/*first150*", "error.first_150"),
        ("cr-html/*first150*", "error.page_start_list"),
        ("cr-html/*card*", "error.page_card"),
        ("cr-html/*borovik*art2*", "error.page_pairings"),
        ("cr-html/*notpaired*", "error.page_not_paired"),
    ],
)
def test_other_pages_are_refused_with_the_page_to_get(name, key):
    assert refused(tiewise.read, real(name)).key == key


@pytest.mark.parametrize(
    ("lang", "text"), [("en", "as high as place 1"), ("ru", "в лучшем случае 1-е место")]
)
def test_the_british_leader_before_the_last_round(run, lang, text):
    assert text in run("whatif", real("cr-html/*british*art5*"), "Royal", "--target", 1, "--lang", lang).words


@pytest.mark.parametrize(
    ("name", "table", "count"),
    [
        ("chess-results-league-de*", 1, 11),
        ("chess-results-league-3-1-0*", 1, 12),
        ("typed-dutch*", 1, 6),
        ("papi*", 1, 52),
        ("papi*", 2, 7),
        ("swiss-chess-ranking*", 1, 6),
        ("swiss-chess-several*", 3, 14),
        ("swiss-chess-undated*", 1, 15),
        ("swiss-perfect*", 1, 18),
        ("us-chess*", 1, 64),
        ("vega-2025-purdy-start*", 1, 33),
        ("vega-2026-round-robin*", 1, 6),
        ("vega-2025-teams*", 1, 6),
        ("vega-2026-teams*", 1, 10),
    ],
)
def test_other_programs_give_their_printed_points(name, table, count):
    tournament = tiewise.read(real(f"other/{name}"), table=table)
    published = tournament.source.published
    assert len(tournament.participants) == count
    assert {row.number: row.points for row in tiewise.rank(tournament)} == (
        published.points or published.game_points
    )


@pytest.mark.parametrize(
    ("name", "rules", "misses"),
    [
        ("papi*", "pre-2023", {"Tr.": 0}),
        ("swiss-chess-undated*", "pre-2023", {"Buchh": 0, "SoBerg": 0}),
        ("vega-2025-purdy.html", "2024-08", {"BH": 0, "BH-C1": 0, "SB": 0}),
        ("vega-2026-purdy.html", "2024-08", {"BH": 0, "BH/C1": 0}),
        ("vega-2025-reserves*", "2024-08", {"BH": 1}),
        ("vega-2024-purdy*", "2023-09", {"BH": 3}),
        ("vega-2026-juniors*", "2024-08", {"BH": 0, "SB": 2}),
        ("vega-old*", None, {"BucM": 0}),
    ],
)
def test_their_columns_are_reproduced(name, rules, misses):
    checks = tiewise.audit(tiewise.read(real(f"other/{name}")), rules=rules).columns
    assert {check.header: check.total - check.matched for check in checks if check.header in misses} == misses


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("*start-list.xls", "error.page_start_list"),
        ("*team-pairings*", "error.page_of_teams"),
        ("*team-best-players*", "error.page_team_players"),
        ("swiss-master-top*", "error.partial_grid"),
        # One of its draws stands in the wrong column.
        ("club-markdown*", "error.problems"),
    ],
)
def test_their_other_pages_are_refused_with_the_true_cause(name, key):
    assert refused(tiewise.read, real(f"other/{name}")).key == key


@pytest.mark.parametrize(
    ("pattern", "players", "codes", "winners_points", "second_by"),
    [
        ("cr-html/*art1*", 33, ["BH/C1", "BH", "SB", "PS", "DE"], 7, "BH/C1"),
        ("more/chess-results-ranking.csv", 150, ["TB1", "TB2", "TB3"], 8, "TB2"),
        ("other/swiss-master-ranking*", 59, ["DE", "BH", "SB"], 5, "BH"),
        ("other/vega-2026-purdy-ranking*", 35, ["BH", "BH/C1"], 4.5, "PTS"),
    ],
)
def test_a_ranking_is_answered_as_published(pattern, players, codes, winners_points, second_by):
    tournament = tiewise.read(real(pattern))
    standings, audit = tiewise.rank(tournament), tiewise.audit(tournament)
    first, second = standings.rows[:2]
    assert (len(tournament.participants), standings.tiebreaks, first.points) == (
        players,
        codes,
        winners_points,
    )
    assert tiewise.explain(standings, second.number, against=first.number).versus[0].decided_by == second_by
    assert (audit.verdict, audit.complete) == ("confirmed", False)


def test_everybody_in_vegas_ranking_gets_their_printed_buchholz():
    ranking = tiewise.rank(tiewise.read(real("other/vega-2026-purdy-ranking*")), rules="2024-08")
    crosstable = tiewise.read(real("other/vega-2026-purdy.html"))
    marks = {"+": "FW", "-": "FL"}
    agreements = []
    for player in crosstable.participants:
        rounds = [
            f"{marks.get(each.outcome, each.outcome)}:{crosstable.by_number[each.opponent].label}"
            if each.opponent
            else str(each.outcome)
            for each in player.rounds
        ]
        checks = tiewise.explain(ranking, player.label, opponents=rounds).own_number.checks
        agreements.append(checks[0].agreement)
    assert set(agreements) == {"equal"}


def test_a_short_date_is_settled_by_the_end_date():
    assert str(tiewise.read(real("trf/*armstrong*")).start_date) == "2010-09-13"


def test_every_card_of_arad_gives_the_tables_value_once_withdrawals_are_marked():
    standings = tiewise.rank(tiewise.read(real("cr-html/*arad*art5*")))
    players, rounds = standings.tournament.by_number, standings.round
    published = standings.tournament.source.published.columns[3].values

    def word(result):
        if not result.opponent:
            return str(result.outcome)
        theirs = players[result.opponent].rounds
        last = max(at for at, each in enumerate(theirs, 1) if each.opponent or each.outcome == "U")
        missed = sum(each.outcome == "Z" for each in theirs[last:rounds])
        own = {"+": "FW", "-": "FL"}.get(result.outcome, result.outcome)
        return f"{own}:{float(standings.row(result.opponent).points)}" + (f"w{missed}" if missed else "")

    for number, player in players.items():
        (account,) = tiewise.calc([word(result) for result in player.rounds], tiebreaks="BH/C1").tiebreaks
        assert account.value == published[number], number


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("vega-2025-reserves*", "cause.forfeit_ends_absence"),
        ("vega-2024-purdy*", "cause.forfeit_ends_absence"),
        ("vega-2026-juniors*", "cause.bye_left_out"),
    ],
)
def test_vegas_departures_are_named(name, cause):
    result, _ = columns(f"other/{name}")
    assert {finding.cause.key for finding in result.findings if finding.column != "place"} == {cause}


def test_collins_is_told_his_published_place():
    standings = tiewise.rank(tiewise.read(real("trf/2011-bunratty*")))
    lead = words(tiewise.explain(standings, "Collins"))[:300]
    assert 0 < lead.index("place 8") < lead.index("place 9")
    assert "the audit shows" not in words(standings)


def test_no_note_of_keshmat_asks_for_the_same_place_or_for_a_lower_one_unwarned():
    result, _ = columns("cr-xlsx/2024-08*")
    for number, published in result.standings.published.places.items():
        note, due = note_for(result, number), result.due.row(number)
        assert bool(note.lines) == (not due.place <= published <= due.last_place)
        assert (note.warning.key == "note.would_fall") == (due.place > published)


def test_a_players_card_is_calculated():
    result = tiewise.calc(real("cr-html/*card*"), tiebreaks="BH")
    assert (result.points, result.tiebreaks[0].value) == (7, 4 + 4 + 4.5 + 5 + 6 + 6.5 + 8 + 6 + 6)


# Files of other sites. The figures are those that the files print.


@pytest.mark.parametrize(
    ("name", "players", "rounds", "winner", "points"),
    [
        ("chess-results-crosstable.pdf", 32, 9, "Ålgars Olle", 7),
        ("swiss-chess-progress.pdf", 24, 7, "Hess,Thomas", 5.5),
        ("swiss-chess-pairings.pdf", 75, 7, "Langheinrich, Fere", 6),
        ("word-two-rows.pdf", 14, 13, "Alexander Arns", 12),
        ("sevilla-games.html", 31, 5, "Duncan Wrightson", 5),
        ("swisssys-11.html", 23, 7, "Elliott Winslow", 4),
        ("turneringsservice-2009.html", 9, 5, "Steinar Ormåsen", 5),
        ("turneringsservice-2018.html", 6, 5, "Lars Ystad-Deglum", 4),
        ("turneringsservice-2025.html", 30, 15, "Jørgen Edelsteen", 13),
        ("turneringsservice-2026.html", 19, 5, "Nicolai Frøyshov", 4.5),
    ],
)
def test_other_sites_games_are_read_as_printed_and_not_accused(name, players, rounds, winner, points):
    tournament = tiewise.read(real(f"more/{name}"))
    standings = tiewise.rank(tournament)
    assert (len(standings), {len(each.rounds) for each in tournament.participants}) == (players, {rounds})
    assert (standings.rows[0].name, standings.rows[0].points) == (winner, points)
    assert tournament.source.published.points.items() <= {row.number: row.points for row in standings}.items()
    assert tiewise.audit(tournament).findings == []


@pytest.mark.parametrize(
    ("name", "players"),
    [
        ("swiss-chess-ranking.pdf", 75),
        ("vega-ranking.pdf", 29),
        ("chess-results-ranking.csv", 150),
        ("sevilla-round-5.html", 31),
    ],
)
def test_other_sites_rankings(name, players):
    tournament = tiewise.read(real(f"more/{name}"))
    assert (tournament.is_ranking, len(tournament.participants)) == (True, players)
    assert tiewise.audit(tournament).findings == []


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("chess-results-crosstable.pdf", [("BH/M1", "pre-2023"), ("DE", "pre-2023"), ("WON", "pre-2023")]),
        ("swiss-chess-swiss-as-grid.pdf", [("BH", "2024-08")]),
        ("turneringsservice-2009.html", [("BH/C1", "plain"), ("BH", "plain"), ("SB", "plain")]),
        ("turneringsservice-2018.html", [("SB", "pre-2023")]),
    ],
)
def test_other_sites_tables_that_are_confirmed_in_full(name, found):
    result, checked = columns(f"more/{name}")
    assert (result.verdict, result.complete) == ("confirmed", True)
    assert checked == [(*column, True) for column in found]


def test_a_pdf_that_has_lost_its_last_columns_says_so():
    assert refused(tiewise.read, real("more/swiss-chess-cut-at-the-edge.pdf")).key == "error.pdf_cut_off"


def test_a_ranking_and_pairings_with_names_cut_short_are_one_event():
    result, checked = columns("more/swiss-chess-ranking.pdf", "more/swiss-chess-pairings.pdf")
    assert (len(result.standings), result.standings.recomputed, result.findings) == (75, True, [])
    assert [(code, is_matched) for code, _, is_matched in checked] == [("BH", True), ("SB", True)]


def test_sevillas_three_pages_are_of_one_swiss():
    of_games, grid, ranking = (
        tiewise.rank(tiewise.read(real(f"more/sevilla-{page}.html"))) for page in ("games", "grid", "round-5")
    )
    assert {row.name: row.points for row in of_games} == {row.name: row.points for row in ranking}
    assert (grid.system, "notice.grid_byes_unknown" in keys(grid)) == ("swiss", True)


def test_a_prize_table_is_not_one_of_swisssys_sections():
    assert len(tiewise.read(real("more/swisssys-11.html")).source.reading.tables) == 4
