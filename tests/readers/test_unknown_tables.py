"""Tables of programs that have no description, and of those whose descriptions add to what is learnt."""

import sqlite3
from pathlib import Path

import pytest

import tiewise
from tests.support.files import column, games, keys, read, refused, words
from tests.support.pages import pgn

CASES = Path(__file__).parent / "cases"
# The sums of the same games, which several cases have in different spellings.
TEN = {
    **{"Himiko Bob": 3.5, "Fomiko Cleo": 3, "Rumiko Dan": 2, "Barako Eva": 2.5, "Korako Finn": 2.5},
    **{"Mirako Gus": 1, "Rarako Ann": 2.5, "Turako Bob": 1.5, "Lerako Cleo": 1, "Norako Dan": 0.5},
}
EIGHT = {
    **{"Ada Brisk": 3, "Ben Corvo": 2, "Cy Dunmor": 1.5, "Di Elvey": 2},
    **{"Ed Fallow": 1.5, "Flo Garn": 0.5, "Gus Holt": 1.5, "Hal Imber": 0},
}
SIX = {
    **{"Himiko Bob": 1.5, "Fomiko Cleo": 0, "Rumiko Dan": 3.5},
    **{"Barako Eva": 3.5, "Korako Finn": 3, "Mirako Gus": 3.5},
}
WITHOUT_TOTALS = "No;Name;1;2;3\n1;Ada;2w1;3b1;vrij\n2;Ben;1b0;vrij;3w=\n3;Cy;ziek;1w0;2b="


def case(name, **options):
    return tiewise.read(CASES / name, **options)


def points(tournament):
    return {row.name: row.points for row in tiewise.rank(tournament)}


@pytest.mark.parametrize(
    ("name", "expected", "rounds"),
    [
        *(
            (name, TEN, 4)
            for name in (
                *("round-one.txt", "1st-round.txt", "vs-colon.txt", "lines-rating.csv", "list-it.csv"),
                *("result-first.csv", "rating-thousands.csv"),
            )
        ),
        *(
            (name, EIGHT, 3)
            for name in (
                *("shifted-headings.tsv", "games-no-heading.csv", "zero-padded.html", "rating-glued.txt"),
                *("prize-table-first.html", "swisssys-places.html"),
            )
        ),
        ("school42.txt", {"Ashby": 4, "School 42": 3, "Dahl": 1, "Costa": 0}, 2),
        ("schools-no.txt", {"СОШ №1": 4, "Гимназия №42": 3, "СОШ №7": 1, "Лицей №2": 0}, 2),
        ("unknown-headings.csv", {"Ashby": 3, "Brandt": 2, "Costa": 1, "Dahl": 0}, 3),
        ("walkover.html", {"Ada Brisk": 3, "Ben Corvo": 2, "Cy Dunmor": 0}, 3),
        ("sevilla-words.html", {"Ada Brisk": 3, "Ben Corvo": 0.5, "Cy Dunmor": 1, "Di Elvey": 1}, 3),
        ("vega-2017-bye.html", {"Ada": 1, "Ben": 0, "Cy": 0}, 1),
        ("declared-shift-jis.html", {"青空 太郎": 1, "若葉 花子": 0}, 1),
    ],
)
def test_the_participants_their_points_and_the_rounds(name, expected, rounds):
    tournament = case(name)
    assert points(tournament) == expected
    assert {len(each.rounds) for each in tournament.participants} == {rounds}
    assert len(tournament.source.reading.tables) == 1


@pytest.mark.parametrize("name", ["grid-letters.csv", "grid-upper.csv"])
def test_a_grid_with_letters_or_with_one_half(name):
    assert (points(case(name)), tiewise.rank(case(name)).system) == (SIX, "round-robin")


def test_a_swiss_grid_with_repeated_forfeits_has_no_open_games():
    standings = tiewise.rank(case("grid-repeated-forfeits.html"))
    assert {row.name: row.points for row in standings} == EIGHT
    assert not standings.tournament.open_games


@pytest.mark.parametrize("footer", ["", "2026;Season"])
def test_spare_rows_and_a_footer_under_unknown_headings_are_nobody(footer):
    standings = tiewise.rank(read((CASES / "unknown-headings.csv").read_text() + footer))
    assert (len(standings), standings.system) == (4, "round-robin")


def test_one_rounds_games_do_not_become_the_standings():
    standings = tiewise.rank(case("one-round-page.html"))
    assert (standings.recomputed, standings.rows[0].points) == (False, 3)
    assert "notice.one_rounds_games" in keys(standings)


def test_games_without_rounds_are_taken_in_their_order():
    standings = tiewise.rank(case("games-no-rounds.txt"), tiebreaks="BH", rules="plain")
    assert {len(each.rounds) for each in standings.tournament.participants} == {3}
    # Adler met Dunne (2), Baran (2½) and Cerny (2).
    assert standings.row(1).values == {"BH": 6.5}


def test_a_default_is_a_forfeit_and_tbc_an_open_game():
    assert games(case("games-default-pending.csv"))[4] == [("+", 3, "b"), ("*", 1, "w")]


@pytest.mark.parametrize("name", ["prize-table-first.html", "swisssys-places.html"])
def test_swisssys_keeps_its_shared_places_and_its_ratings(name):
    tournament = case(name)
    assert [tournament.source.published.places[number] for number in range(1, 7)] == [1, 2, 2, 4, 4, 4]
    assert tournament.by_number[1].rating == 1960


@pytest.mark.parametrize(
    ("name", "rating"),
    [("rating-glued.txt", 1960), ("rating-thousands.csv", 2375), ("lines-rating.csv", 2375)],
)
def test_a_rating_in_any_spelling(name, rating):
    assert case(name).by_number[1].rating == rating


@pytest.mark.parametrize(("female", "male"), [("M", "H"), ("M", "J"), ("F", "M"), ("w", "m")])
def test_m_is_whichever_sex_the_other_letter_leaves(female, male):
    text = (CASES / "sexo.csv").read_text().replace(",M,", f",{female},").replace(",H,", f",{male},")
    assert [each.sex for each in read(text).participants] == ["f", "m", "f", "m"]


def test_a_pgn_with_spaces_inside_its_tags():
    assert points(read(pgn(("1", "Ada", "Ben", "1-0")).replace("[", "[ "))) == {"Ada": 1, "Ben": 0}


def test_a_line_that_looks_like_a_game_is_never_lost():
    text = (CASES / "school42.txt").read_text() + "Lyceum 9 - Gym 7 4-0 (adjudicated by the jury)"
    assert "Lyceum 9" in str(refused(read, text))


def test_a_learnt_notation_is_said_with_examples():
    assert "“1w8” is a win against no. 8" in words(tiewise.rank(case("result-first.csv")))


def test_the_totals_give_a_words_worth_and_that_is_said():
    text = "No;Name;1;2;3;Pts\n1;Ada;2w1;3b1;vrij;3\n2;Ben;1b0;vrij;3w=;1.5\n3;Cy;ziek;1w0;2b=;1"
    standings = tiewise.rank(read(text), system="swiss")
    assert column(standings, "points") == [3, 1.5, 1]
    assert "“vrij” as a win, “ziek” as a draw" in words(standings)


def test_without_totals_each_word_is_asked_about_once():
    error = refused(read, WITHOUT_TOTALS)
    assert (error.key, [cell.word for cell in error.cells]) == ("error.unknown_cells", ["vrij", "ziek"])
    assert (str(error).count("vrij"), "--cell" in str(error)) == (1, True)


def test_the_answers_are_used_and_named():
    tournament = tiewise.read(WITHOUT_TOTALS.encode(), cells={"Vrij": "u", "ziek": "H", "nomem": "Z"})
    standings = tiewise.rank(tournament, system="swiss")
    assert column(standings, "points") == [3, 1.5, 1]
    assert "Vrij=u, ziek=H" in words(standings)
    assert "so their meanings are not used: nomem" in words(standings)


@pytest.mark.parametrize("command", ["standings", "audit", "explain"])
def test_the_option_of_a_command(run, command):
    text = WITHOUT_TOTALS.replace("ziek", "-/ziek").encode()
    player = ["Ada"] if command == "explain" else []
    assert run(command, "-", *player, stdin=text).status == 2
    result = run(command, "-", *player, "--cell", "vrij=U", "--cell", "-/ziek=H", stdin=text)
    assert "vrij=U, -/ziek=H" in result.words


@pytest.mark.parametrize(
    ("given", "cause"), [("vrij", "Write it as nomem=Z"), ("vrij=free", "“vrij” cannot mean “free”")]
)
def test_a_meaning_that_is_none(run, given, cause):
    assert cause in " ".join(
        run("standings", "-", "--cell", given, stdin=WITHOUT_TOTALS.encode()).err.split()
    )


def test_unknown_results_are_asked_about_where_no_totals_tell():
    text = "No;Name;1;2;3\n1;A;4wG;2bG;3wR\n2;B;3bP;1wP;4wG\n3;C;2wG;4bG;1bR\n4;D;1bP;3wP;2bP"
    assert [cell.word for cell in refused(read, text).cells] == ["g", "p"]
    assert points(tiewise.read(text.encode(), cells={"G": "1"})) == {"A": 2.5, "B": 1, "C": 2.5, "D": 0}


def test_unknown_colours_are_left_out_until_white_is_named():
    text = "No;Name;1;2;3\n1;A;4f1;2k1;3f=\n2;B;3k0;1f0;4f1\n3;C;2f1;4k1;1k=\n4;D;1k0;3f0;2k0"
    assert "notice.colours_unknown" in keys(tiewise.rank(read(text)))
    assert games(read(text))[1][0] == ("1", 4, None)
    assert games(tiewise.read(text.encode(), cells={"f": "w"}))[1][:2] == [("1", 4, "w"), ("1", 2, "b")]


def test_points_under_an_unknown_heading_before_the_games_are_checked():
    text = "Nro;Pelaaja;Pisteet;1;2;3\n1;A;3;4w1;2b1;3w1\n2;B;2;3b1;1w0;4w1\n"
    text += "3;C;1;2w0;4b1;1b0\n4;D;0;1b0;3w0;2b0"
    assert read(text).source.published.points == {1: 3, 2: 2, 3: 1, 4: 0}


TURNERINGSSERVICE = """<table><tr><th>Pl<th>Navn<th>n-Rtg<th>1<th>2<th>3<th>Poeng<th>Buchholz
<tr><td>1<td>Ada<td>1500<td><b>+03</b><td>+02<td>W04<td>3.0<td>3.0
<tr><td>2<td>Ben<td>1400<td>+04<td><b>-01</b><td>=03<td>1.5<td>4.5
<tr><td>3<td>Cy<td>1300<td>-01<td><b>+04</b><td><b>=02</b><td>1.5<td>4.5
<tr><td>4<td>Di<td>1200<td><b>-02</b><td>-03<td>w01<td>0.0<td>6.0
</table>TurneringsService 6.8"""


def test_turneringsservice_has_bold_for_white_and_a_letter_for_a_forfeit():
    first, second, third = games(read(TURNERINGSSERVICE))[1]
    assert (first, second, third[:2]) == (("1", 3, "w"), ("1", 2, "b"), ("+", 4))
    assert tiewise.audit(read(TURNERINGSSERVICE)).findings == []


def sharly_chess_file():
    database = sqlite3.connect(":memory:")
    database.execute("create table tournament (name)")
    return database.serialize()


@pytest.mark.parametrize(
    ("content", "program"),
    [
        (b"\x93\xff\x89\x44" + bytes(500), "Swiss-Manager"),
        (b"\0\1\0\0Standard Jet DB" + bytes(500), "Papi"),
        (sharly_chess_file(), "Sharly Chess"),
    ],
    ids=["tunx", "papi", "sce"],
)
def test_a_programs_own_file_is_named(content, program):
    message = str(refused(tiewise.read, content))
    assert program in message
    assert "TRF" in message


@pytest.mark.parametrize(
    "text",
    [
        "Rk. Name Rtg 1.Rd 2.Rd Pts.\n1 Ada Brisk 1960 3w1 2b1 2\n2 Ben Corvo 1920 4b1 1w0 1\n"
        "3 Cy Dunmor 1880 1b0 4w1 1\n4 Di Elvey 1840 2w0 3b0 0",
        "No. Name 1.Rd 2.Rd Pts.\n\n1 Ada Brisk 3w1 2b1 2,0\n\n2 Ben Corvo 4b1 1w0 1,0\n\n"
        "3 Cy Dunmor 1b0 4w1 1,0\n\n4 Di Elvey 2w0 3b0 0,0\n",
    ],
)
def test_text_that_a_phone_has_copied_from_a_photo(text):
    assert points(read(text)) == {"Ada Brisk": 2, "Ben Corvo": 1, "Cy Dunmor": 1, "Di Elvey": 0}
    assert refused(read, text.replace("1w0 ", ""))


def test_a_remark_makes_no_player_of_a_spare_row_where_the_heading_of_the_names_is_unknown():
    tournament = read(
        "Nro;Pelaaja;1. kierros;2. kierros;Pisteet;Maksu\n"
        "1;Ashby;4w1;2b1;2;ok\n2;Brandt;3b1;1w0;1;ok\n3;Costa;2w0;4b1;1;ok\n4;Dahl;1b0;3w0;0;ok\n"
        "5;Eklund;;;0;ok\n6;;;;0;ei\n7;;;;0;ei\n"
    )
    assert [each.name for each in tournament.participants] == ["Ashby", "Brandt", "Costa", "Dahl", "Eklund"]
