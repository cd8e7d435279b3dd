"""An exported TRF ranks as its source did, and gacrux reads it."""

import json
import random
import subprocess
import sys

import pytest

import tiewise
from tests.support import differential, events, fide
from tests.support.events import from_cells
from tests.support.files import RIVERSIDE, games, keys, read, refused
from tests.support.peer import gacrux, published_columns
from tiewise.model.editions import Edition
from tiewise.render.trf.export import standings_trf

US_CODES = ["MMED", "SOLK", "CUM", "OCUM", "MED", "KASH", "H2H"]
REGULATIONS = [
    "[scoring]\nwin = 3\ndraw = 1\npairing_bye = 1",
    "[scoring]\nforfeit_win = 0.5\nhalf_bye = 0\nzero_bye = 0.5",
    'fide_rated = false\n[unplayed]\ndummy = "none"\n[switches]\nencounter_only_if_all_met = true',
    '[[playoff]]\nplaces = "1-4"\nresult = [4, [3, 2], 1]\n[ties]\nlots = [4, 3, 2, 1]',
    'system = "swiss"\n[ties]\nend = "shared"',
]


def exported(tournament, **options):
    return standings_trf(tiewise.rank(tournament, **options)).content


def table(standings):
    return [
        (row.place, row.last_place, row.number, row.points, list(row.values.values())) for row in standings
    ]


def places(standings):
    return {row.number: row.place for row in standings}


def by_gacrux(content, folder, *arguments):
    """The ranks that the checker itself gives the file, by the file's own list."""
    path = folder / "export.trf"
    path.write_bytes(content)
    command = [sys.executable, "-m", "gacrux.tiebreakchecker", "-i", path, *arguments]
    answer = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert answer["status"]["code"] == 0, answer["status"]
    return {row["cid"]: row["rank"] for row in answer["tiebreakResult"]["competitors"]}


def check_round_trip(tournament, **options):
    standings = tiewise.rank(tournament, **options)
    content = standings_trf(standings).content
    again = tiewise.read(content)
    assert table(tiewise.rank(again)) == table(standings)
    assert again.source.published.places in (places(standings), {})
    assert tiewise.audit(again).findings == []
    assert exported(again) == content
    ranks, _ = gacrux(content.decode("latin-1"), [])
    assert ranks.keys() == tournament.by_number.keys()


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize("seed", range(60))
def test_an_individual_event_ranks_alike_under_any_settings(seed):
    chance, event = random.Random(seed), differential.individual_event(seed)
    options = {"tiebreaks": chance.sample(differential.INDIVIDUAL + US_CODES, 4)}
    options["rules"] = chance.choice([None, None, *Edition])
    options["round"] = chance.choice([None, None, 2, 3])
    if chance.random() < 0.4:
        options["regulations"] = tiewise.read_regulations(chance.choice(REGULATIONS).encode())
    if chance.random() < 0.3:
        del event.ratings[2]
        options["unrated"] = 1400
    if chance.random() < 0.2:
        event.extra = ["299          -0.5  002    1", "299 W         0.5  001    2"]
    as_table = chance.random() < 0.4 and event.win == 1
    check_round_trip(read(event.crosstable() if as_table else event), **options)


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize("seed", range(24))
def test_a_team_event_ranks_alike_under_any_settings(seed):
    chance = random.Random(seed)
    listed = [*chance.choice([[], ["GPTS"], ["MPTS"]]), *chance.sample(differential.TEAM, 3)]
    regulations = chance.choice(["", "", 'primary = "GP"', "[match_scoring]\nwin = 3"])
    check_round_trip(
        read(differential.team_event(seed)),
        tiebreaks=[code for code in listed if not code.startswith("SSSC")],
        rules=chance.choice([None, "pre-2023"]),
        regulations=tiewise.read_regulations(f"format = 1\n{regulations}".encode()),
    )


@pytest.mark.parametrize("round_robin", [False, True])
def test_a_list_led_by_game_points_ranks_by_them_in_gacrux_too(round_robin, tmp_path):
    tournament = read(differential.team_event(3) if round_robin else fide.team_swiss())
    standings = tiewise.rank(tournament, tiebreaks="GPTS MPvGP EGGSB")
    content = standings_trf(standings).content
    assert (b"192 FIDE_TEAM_GP\n" in content) != round_robin
    assert by_gacrux(content, tmp_path) == places(standings) != places(tiewise.rank(tournament))


def test_the_rating_of_the_unrated_goes_with_the_list(tmp_path):
    event = events.swiss(1, 20, 5)
    del event.ratings[3]
    standings = tiewise.rank(read(event), tiebreaks="ARO", unrated=1400)
    content = standings_trf(standings).content
    assert b"212 PTS,ARO/U1400\n" in content
    assert by_gacrux(content, tmp_path) == places(standings)


def test_a_rating_tiebreak_is_not_exported_without_the_ratings():
    event = events.swiss(13, 30, 7)
    columns, ranks = published_columns(event, ["ARO", "BH"])
    event.ratings = {}
    legend = ["Tie Break1: Average Rating of Opponents (ARO)"]
    tournament = read(event.crosstable(columns, ranks, below=legend))
    assert refused(exported, tournament).key == "error.trf_published"
    assert b"212 PTS,BH\n" in exported(tournament, tiebreaks="BH ARO")


def test_scoring_and_system_are_in_the_records_of_2026(tmp_path):
    event = events.swiss(2, 9, 4)
    event.win, event.draw = 3, 1
    source = event.trf().replace("162  W 3.0    D 1.0    L 0.0", "XXS W=3 D=1 PAB=3")
    standings = tiewise.rank(read(source), tiebreaks="BH SB")
    content = standings_trf(standings).content
    assert b"XXS" not in content
    assert b"162  W 3.0    D 1.0    L 0.0    A 0.0    P 3.0\n" in content
    assert b"192 CUSTOM_SWISS\n" in content
    assert by_gacrux(content, tmp_path) == places(standings)


@pytest.mark.parametrize(("encoding", "name"), [("latin-1", "Müller, Jörg"), ("cp1251", "Щербакова, Юлия")])
@pytest.mark.parametrize("as_table", [False, True])
def test_a_code_page_is_kept(encoding, name, as_table, tmp_path):
    event = events.swiss(5, 8, 3, 0, names={1: name})
    source = event.crosstable().replace("½", "=") if as_table else event.trf()
    standings = tiewise.rank(tiewise.read(source.encode(encoding), encoding=encoding), tiebreaks="BH")
    export = standings_trf(standings)
    assert name.partition(",")[0].encode(encoding) in export.content
    assert (by_gacrux(export.content, tmp_path), export.notices) == (places(standings), [])


def test_utf_8_is_announced_unless_the_names_are_padded_by_bytes(tmp_path):
    source = events.swiss(5, 8, 3, 0, names={1: "Müller, Jörg"}).trf()
    by_letters = standings_trf(tiewise.rank(read(source), tiebreaks="BH"))
    by_bytes = standings_trf(tiewise.rank(read(source.replace("Jörg  ", "Jörg")), tiebreaks="BH"))
    assert (keys(by_letters), keys(by_bytes)) == (["notice.trf_utf8"], [])
    assert by_gacrux(by_letters.content, tmp_path, "-b", "utf-8") == by_gacrux(by_bytes.content, tmp_path)


def test_a_trf_keeps_what_tiewise_has_no_use_for():
    lines = from_cells("2w1\n1b0").trf().splitlines()
    player = lines[-2][:57] + "   99000011 1999/03/14" + lines[-2][79:-1] + "W"
    source = "\n".join(
        [*lines[:-2], "102 Quill, Ada", player, lines[-1][:-1] + "L", "013 Club" + " " * 31 + "1"]
    )
    written = exported(read(source.replace("092 ", "092 Individual ")), tiebreaks="WIN").decode()
    assert all(part in written for part in ("102 Quill, Ada\n", "99000011 1999/03/14  1.0    1     2 w W\n"))
    assert tiewise.read(written.encode()).teams is None


def test_games_without_colours_stay_so(tmp_path):
    tournament = read("No.;Name;1.Rd;2.Rd\n1;A;2:1;3=\n2;B;1:0;4:1\n3;C;4:1;1=\n4;D;3:0;2:0\n")
    standings = tiewise.rank(tournament, tiebreaks="BH SB")
    content = standings_trf(standings).content
    assert games(tiewise.read(content)) == games(tournament)
    assert keys(standings_trf(standings)) == ["notice.trf_colours"]
    assert tiewise.rank(tiewise.read(content), tiebreaks="BPG BH").tiebreaks == ["BH"]
    check_round_trip(tournament)
    assert by_gacrux(content, tmp_path) == places(standings)


def test_what_a_trf_has_no_record_for_is_stated_as_the_sources_and_can_be_overridden():
    export = standings_trf(tiewise.rank(tiewise.read(RIVERSIDE), rules="uschess"))
    assert keys(export) == ["notice.trf_export"]
    assert b"212 PTS,OTHER_TIEWISE_MMED," in export.content
    again = tiewise.read(export.content)
    assert json.loads(tiewise.to_json(tiewise.rank(again)))["origins"]["rules"] == "source"
    assert tiewise.rank(again, rules="plain").rules == "plain"
    assert refused(tiewise.read, export.content.replace(b'"uschess"', b'"ecf"')).key == "error.trf_comments"


def test_a_round_that_is_not_paired_yet_is_carried():
    event = events.swiss(1, 12, 4, scheduled=5)
    check_round_trip(read(event), tiebreaks="BH/C1 SB", round=5)
