"""What arbiters type around and beside the games."""

from datetime import date

import pytest

import tiewise
from tests.support import events
from tests.support.files import column, games, keys, rank, read, refused
from tests.support.pages import page, rows_of

TABLE = "No;Name;R1;R2;Pts\n1;A;3w1;2b1;2\n2;B;4w1;1w0;1\n3;C;1b0;4w=;0.5\n4;D;2b0;3b=;0.5\n"


def with_column(heading, *cells):
    lines = zip(TABLE.splitlines(), [heading, *cells], strict=True)
    return "\n".join(f"{line};{cell}" for line, cell in lines)


def with_totals(*totals):
    rows = zip(rows_of(TABLE)[1:], totals, strict=True)
    return "No;Name;R1;R2;Pts\n" + "\n".join(";".join([*row[:-1], str(total)]) for row, total in rows)


@pytest.mark.parametrize(
    "line",
    [
        "Date: 2025/04/10",
        "Дата начала: 10.04.2025",
        "Сроки проведения: 10-12.04.2025",
        "Сроки проведения: с 10 по 12 апреля 2025 года",
        "Дата;10.04.2025",
        "г. Озёрск, 10 апреля – 2 мая 2025 г.",
        "April 10-12, 2025",
        "10th April 2025",
        "«10» апреля 2025 г.",
        "Date: 10.04.25",
        "Thursday 10 April to Sunday 4 May 2025",
        "10. bis 12. April 2025",
    ],
)
def test_a_date_line_gives_the_date_and_never_the_title(line):
    assert read(f"{line}\nHarbour Open\n{TABLE}").start_date == date(2025, 4, 10)
    assert read(f"Harbour Open\n{line}\n{TABLE}").name == "Harbour Open"


@pytest.mark.parametrize("line", ["Date: 2025/04/10", "Дата начала: 10.04.2025", "10.04.2025"])
def test_a_table_with_only_a_date_has_no_title(line):
    assert read(f"{line}\n{TABLE}").name == ""


@pytest.mark.parametrize(
    "line",
    [
        "Printed 10.04.2025",
        "Дата окончания: 12.04.2025",
        "Open 2025",
        "Under 12 Junior 2025",
        "В честь 9 мая 1945 года",
        "Posted 3 March 2026",
        "1 May 2020\n1 May 2026",
    ],
)
def test_other_dates_are_no_start(line):
    assert read(f"{line}\n{TABLE}").start_date is None


@pytest.mark.parametrize(
    "places",
    [("I", "II", "III-IV", "III-IV"), ("1st", "2nd", "3rd", "=3"), ("1.", "2.", "3-4", "3–4"), (1, 2, 3, "")],
)
def test_places(places):
    assert read(with_column("Place", *places)).source.published.places == {1: 1, 2: 2, 3: 3, 4: 3}


def test_a_blank_place_is_not_shared_across_different_points():
    assert read(with_column("Место", "I", "", "", "")).source.published.places == {1: 1}


def test_the_year_of_birth_is_kept_and_the_day_is_not():
    player = read(with_column("Дата рождения", *["14.03.2016"] * 4)).by_number[1]
    assert (player.born, player.columns) == (2016, {})


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Phone", "555"),
        ("Мама", "+7 900 123-45-67"),
        ("Note", "a@example.org"),
        ("ДР*", "14.03.2016"),
        ("Date", "14-Mar-16"),
        ("Lichess ID", "a@example.org"),
        ("Other", "555.123.4567"),
    ],
)
def test_contacts_and_dates_are_not_kept_under_any_heading(heading, cell):
    assert read(with_column(heading, *[cell] * 4)).by_number[1].columns == {}


def test_a_start_list_adds_its_columns():
    start_list = page(
        rows_of("No.;Name;sex;FideID;Club/City\n1;A;w;4100018;Rooks\n2;B;;7;X\n3;C;;8;X\n4;D;;9;X")
    )
    player = read(TABLE, start_list).by_number[1]
    assert (player.sex, player.columns["FideID"], player.columns["Club/City"]) == ("f", "4100018", "Rooks")


def test_a_rating_that_is_not_understood_is_said():
    assert "notice.unread_ratings" in keys(rank(with_column("Rating", 1500, "15OO5", "unr", "")))


def test_totals_that_mostly_disagree_are_refused_with_five_examples_at_most():
    event = events.swiss(2, 20, 5)
    without_a_round = [row[:-2] + row[-1:] for row in rows_of(event.crosstable())]
    error = refused(read, "\n".join(map(";".join, without_a_round)))
    assert (error.key, len(error.text().splitlines())) == ("error.totals", 7)


@pytest.mark.parametrize(
    ("totals", "notice"), [((1, 1, 0, 0), "notice.totals_stale"), ((0, 0, 0, 0), "notice.totals_zero")]
)
def test_totals_with_a_plain_cause_are_set_aside(totals, notice):
    result = tiewise.audit(read(with_totals(*totals)))
    assert (result.findings, result.complete, notice in keys(result)) == ([], False, True)


def test_totals_on_a_rare_scale():
    assert column(rank(with_totals(10, 5, 2, 2)), "points") == [10, 5, 2, 2]


def test_signs_are_games_where_no_win_is_written_otherwise():
    tournament = read("No;Name;R1;R2\n1;A;3+;2+\n2;B;4+;1-\n3;C;1-;4=\n4;D;2-;3=")
    assert [game[:2] for game in games(tournament)[2]] == [("1", 4), ("0", 1)]


def test_a_grid_sorted_by_place_keeps_its_columns_by_number():
    grid = "No;Name;1;2;3\n3;C;1;1;X\n1;A;X;1;0\n2;B;0;X;0"
    assert column(rank(grid), "points") == column(rank(grid.replace("X", "")), "points") == [1, 0, 2]


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("No;Name;R1;No;Name;R1\n1;A;2w1;1;C;2w0\n2;B;1b0;2;D;1b1", "error.side_by_side"),
        ("1 Ash 3w1 2b1 2\n2 Bay 4w1 1w0 1\n3 Cox 1b0 0\n4 Dee 2b0 0\n5 Eve U U 2", "error.short_row"),
        ("№;Команда;1;2\n1;А;X;3:1\n2;Б;2:2;X", "error.problems"),
    ],
)
def test_what_cannot_be_accounted_for_is_refused(text, key):
    assert refused(read, text).key == key


def test_sections_under_one_header():
    girls = TABLE.partition("\n")[2].replace(";A;", ";Ann;")
    text = f"Spring Cup, 10 April 2025\nBoys\n{TABLE}Girls\n{girls}"
    tournament = tiewise.read(text.encode(), table=2)
    assert (tournament.source.reading.tables, tournament.by_number[1].name) == (("Boys", "Girls"), "Ann")
    assert tournament.start_date == date(2025, 4, 10)


def test_a_refusal_names_the_other_tables():
    error = refused(read, f"Boys\n{TABLE.replace('1b0', '1b1')}Girls\n{TABLE}")
    assert error.text().endswith("(--table): 1 – “Boys”; 2 – “Girls”.")


@pytest.mark.parametrize("mark", ["---", "===", "•", "n/a", "-", "0"])
def test_any_mark_may_stand_on_the_diagonal(mark):
    assert column(rank("No;Name;1;2;3\n1;A;X;1;½\n2;B;0;X;1\n3;C;½;0;X".replace("X", mark)), "points") == [
        1.5,
        1,
        0.5,
    ]


@pytest.mark.parametrize("heading", ["FIDE", "Rating (Rapid)", "Рейтинг ФШР (рапид)", "Pre-Rating", "Rate"])
def test_headings_of_ratings(heading):
    assert read(f"No;Name;{heading};R1\n1;A;1900;2w1\n2;B;1400;1b0").by_number[1].rating == 1900


def test_a_coach_is_no_part_of_the_name():
    assert read(with_column("ФИО тренера", *["Орлов"] * 4)).by_number[1].name == "A"


def test_teams_may_be_headed_as_clubs():
    tournament = read("No;Club;1;2;3\n1;Rooks;X;3;2\n2;Kings;1;X;4\n3;Pawns;2;0;X")
    assert (tournament.by_number[1].name, tournament.teams.boards) == ("Rooks", 4)


def test_a_play_off_column_is_no_round():
    standings = rank("No;Name;R1;Play-off\n1;A;2w=;2b1\n2;B;1b=;1w0")
    assert (column(standings, "points"), "notice.games_set_aside" in keys(standings)) == ([0.5, 0.5], True)


def test_a_quotation_that_is_never_closed():
    assert refused(read, TABLE.replace(";B;", ';"B;')).key == "error.open_quote"


def test_a_name_may_have_both_a_sign_of_sex_and_a_year_of_birth():
    table = TABLE.replace("Name", "Name and year of birth").replace("1;A;", "1;Ashby ♀ 2014;")
    first = read(table).participant(1)
    assert (first.name, first.sex, first.born) == ("Ashby", "f", 2014)
