import json

import pytest

import tiewise
from tests.support import events
from tests.support.fields import with_scores
from tests.support.files import LEAGUE, RIVERSIDE, column, keys, read, refused, regulations, words

GAMES = "2w1 3w1 4b=\n1b0 4w1 3b1\n4w= 1b0 2w0\n3b= 2b0 1w="


def event(games=GAMES):
    return read(events.from_cells(games).crosstable())


def ranked(rules="", tournament=None, **options):
    return tiewise.rank(
        tournament or event(), regulations=regulations(f'tiebreaks = "SB"\n{rules}'), **options
    )


@pytest.mark.parametrize(
    ("written", "one", "other"),
    [
        ("1-2=0-1", "0", "1"),
        ("2-1=1-0", "0", "1"),
        ("1-2=+/-", "+", "-"),
        ("2-1=+/-", "-", "+"),
        ("1-2=0-0", "-", "-"),
    ],
)
def test_a_correction_ranks_as_if_the_source_had_it(written, one, other):
    edited = ranked(tournament=event(GAMES.replace("2w1", f"2w{one}").replace("1b0 4", f"1b{other} 4")))
    game, result = written.split("=")
    for corrected in (
        ranked(assume=[written]),
        ranked(f'[[correction]]\ngame = "{game}"\nresult = "{result}"'),
    ):
        assert corrected.rows == edited.rows
        assert corrected.corrected


def test_the_output_is_marked_and_lists_who_moves():
    standings = ranked('[[correction]]\ngame = "1-2"\nresult = "0-1"\nreason = "appeal upheld"')
    data = json.loads(tiewise.to_json(standings))
    assert data["moves"] == [{"number": 2, "from": 2, "to": 1}, {"number": 1, "from": 1, "to": 2}]
    assert "Final standings after round 3, corrected" in words(standings)
    assert "is 0–1 (appeal upheld), where the source has 1–0" in words(standings)
    assert "Who moves" in words(standings)
    assert "Without the rulings the place is 1" in words(tiewise.explain(standings, 1))


@pytest.mark.parametrize(
    "command",
    [
        ["standings"],
        ["explain", 1],
        ["prizes"],
        ["clubs", "--by", "Fed"],
        ["whatif", 1],
        ["report", "-o", "-"],
    ],
)
def test_every_command_that_ranks_takes_a_ruling(run, tmp_path, command):
    tournament = tiewise.read(RIVERSIDE)
    game = tournament.games[0]
    rules = tmp_path / "rules.toml"
    rules.write_text(
        f'[prizes]\nplaces = [1]\n[[correction]]\ngame = "{game.white}-{game.black}"\nresult = "0-0"'
    )
    source = "\n".join(
        line[:53] + "NOR" + line[56:] if line.startswith("001") else line
        for line in RIVERSIDE.read_text().split("\n")
    )
    name, *arguments = command
    assert "Corrected:" in run(name, "-", *arguments, "--regulations", rules, stdin=source.encode()).out
    rules.write_text("[prizes]\nplaces = [1]")
    assumed = run(
        name,
        "-",
        *arguments,
        "--regulations",
        rules,
        "--assume",
        f"{game.white}-{game.black}=0-0",
        stdin=source.encode(),
    )
    assert "−/−" in assumed.out


def test_an_option_overrides_the_file_and_a_result_that_stands_is_no_correction():
    standings = ranked('[[correction]]\ngame = "1-2"\nresult = "0-1"', assume="1-2=1-0")
    assert not standings.corrected
    assert "ruling.no_change" in keys(standings)
    assert "“correction.game”" in str(refused(ranked, '[[correction]]\ngame = "1-9"\nresult = "0-1"'))


def test_a_match_is_corrected_by_its_score():
    league = tiewise.read(LEAGUE)
    game = league.games[0]
    standings = tiewise.rank(league, assume=[f"{game.black}-{game.white}={league.teams.boards}-0"])
    assert standings.tournament.result(game.black_slot).game_points == league.teams.boards


@pytest.mark.parametrize(
    ("ruling", "points", "after_round_1"),
    [
        ("[[penalty]]\nplayer = 4\npoints = 0.5", 0.5, 0),
        ("[[penalty]]\nplayer = 4\npoints = -0.5\nround = 2", 0.5, 0.5),
        ("[[bonus]]\nplayer = 4\npoints = 1\nround = 1", 2, 1.5),
    ],
)
def test_a_penalty_changes_the_total_and_not_the_opponents_berger(ruling, points, after_round_1):
    standings = ranked(ruling)
    # No. 2 beat 3 and 4, who made 0.5 and 1 over the board.
    assert (standings.row(4).points, standings.row(2).values["SB"]) == (points, 1.5)
    assert ranked(ruling, round=1).row(4).points == after_round_1
    assert standings.corrected


def test_a_penalty_that_the_printed_total_shows_is_no_correction_and_no_fault():
    text = events.from_cells(GAMES).crosstable().replace("4b½;2.5", "4b½;1.5")
    rules = regulations("[[penalty]]\nplayer = 1\npoints = 1")
    assert tiewise.audit(read(text)).verdict == "discrepancy"
    assert tiewise.audit(read(text), regulations=rules).findings == []
    standings = tiewise.rank(read(text), regulations=rules)
    assert (standings.row(1).points, standings.corrected) == (1.5, False)
    assert "notice.total" not in keys(standings)


def test_the_audit_is_of_the_table_as_published():
    rules = regulations("excluded = [1]\n[[penalty]]\nplayer = 2\npoints = 1")
    audit = tiewise.audit(tiewise.read(RIVERSIDE), regulations=rules)
    assert audit.verdict == "confirmed"
    assert "notice.audit_without_rulings" in keys(audit)


def test_the_excluded_have_no_place_and_their_games_count():
    standings = ranked("excluded = [1]")
    assert [(row.number, row.place) for row in standings] == [(2, 1), (4, 2), (3, 3)]
    assert column(standings, "SB") == column(ranked(), "SB")[1:]
    last = json.loads(tiewise.to_json(standings))["standings"][-1]
    assert (last["number"], last["place"], last["points"], last["excluded"]) == (1, None, 2.5, True)
    assert refused(tiewise.explain, standings, 1).key == "error.player_excluded"
    assert refused(ranked, "excluded = [1, 2, 3, 4]").key == "error.all_excluded"
    again = tiewise.rank(tiewise.read(tiewise.to_bytes(standings, "trf")))
    assert (again.places.spans, again.corrected) == (standings.places.spans, False)


def test_a_play_off_is_for_the_places_that_are_left():
    def places(scores, result=""):
        rules = regulations(f'excluded = [1]\n[[playoff]]\nplaces = "1"\n{result}')
        return [(row.number, row.places) for row in tiewise.rank(with_scores(*scores), regulations=rules)]

    assert places([6, 5, 5]) == [(2, "1–2"), (3, "1–2")]
    assert places([5, 5, 5], "result = [3, 2]") == [(3, "1"), (2, "2")]
    assert places([6, 6, 5]) == [(2, "1"), (3, "2")]
