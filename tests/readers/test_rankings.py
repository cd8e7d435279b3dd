"""Reading a ranking without games, and joining it to the event's other pages."""

from dataclasses import replace
from itertools import permutations

import pytest

import tiewise
from tests.laws.test_set_aside import MEDIA
from tests.support import events, team_events
from tests.support.files import games, keys, rank, read, refused, words
from tests.support.pages import page, rows_of
from tests.support.peer import published_columns
from tests.support.rankings import pairings_rows, ranking_of, ranking_rows, ranking_text

CODES = ["BH/C1", "BH", "SB"]
EVENT = events.swiss(5, 15, 5, date="2026/04/10")


def table_of(standings):
    return [(row.places, row.name, row.points, list(row.values.values())) for row in standings]


@pytest.mark.parametrize("medium", MEDIA)
def test_it_is_read_from_any_medium(medium):
    event = replace(
        EVENT, names={number: f"Li{'n' * number}, Ann" + " Mae" * (number % 2) for number in EVENT.rounds}
    )
    rows = ranking_rows(event, *published_columns(event, CODES))
    tournament = tiewise.read(MEDIA[medium](rows), encoding="utf-8")
    assert tournament.is_ranking and not tournament.games
    assert table_of(tiewise.rank(tournament)) == table_of(rank(event, CODES))


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("Rk.;Name;Pts.\n1;A;3\n2;B;2\n;C;2\n4;D;1", ["1", "2–3", "2–3", "4"]),
        ("Место;ФИО;Очки\nI;A;3\n2-3;B;2\n2-3;C;2\n4;D;1", ["1", "2–3", "2–3", "4"]),
        ("Rank;Name;Score\n1;A;3\n2;B;2\n=;C;2\n4;D;1\n;Total;8", ["1", "2–3", "2–3", "4"]),
        ("№;Имя;Очки;Бухгольц\n1;A;3;5\n2;B;2;6\n3;C;2;5\n4;D;1;7", ["1", "2", "3", "4"]),
        ("Name;Points;TB1\nA;3;5\nB;2;6\nC;2;5\nD;1;7", ["1", "2", "3", "4"]),
        ("Name;Points\nD;1\nB;2\nA;3\nC;2", ["1", "2–3", "2–3", "4"]),
        ("No.;Name;Points;Place\n1;D;1;4\n2;B;2;2\n3;A;3;1\n4;C;2;3", ["1", "2", "3", "4"]),
        ("Место;Имя;Очки;Бухгольц\n1;A;3;5\n2;B;2;6\n;C;2;5\n;D;1;7", ["1", "2", "3", "4"]),
        ("Место Имя Очки Бухгольц\nI A 3 5\nII B 2 6\nIII C 2 5\n4 D 1 7", ["1", "2", "3", "4"]),
        ("№ Имя Очки Бухгольц Место\n1 A 3 5 I\n2 B 2 6 II\n3 C 2 5 III\n4 D 1 7 4", ["1", "2", "3", "4"]),
        ("Rank;Name;Score;1;2;3\n1;A;3;1;1;1\n2;B;2;1;0;+\n3;C;2;1;1;0\n4;D;1;0;1;0", ["1", "2", "3", "4"]),
    ],
)
def test_places_are_read_as_people_write_them(text, places):
    standings = rank(text)
    assert [(row.name, row.places) for row in standings] == list(zip("ABCD", places, strict=True))
    assert not any(notice.kind == "unread" for notice in standings.notices)


SPACED = """Итоговое положение после 7 туров
Место Ст.ном Фамилия Имя Фед. Рейт. Клуб Очки Доп 1 Доп 2
1 5 Белкин Марк RUS 1333 Школа 42 6 26,5 29,5
2 2 FM де ла Круз Пётр RUS 0 4,5 24 26
19 Юдин Марк RUS 1048 Ладья 4,5 24 26
4 12 Мухин Пётр RUS 1221 Ладья 4,5 23 27
"""


def test_a_ranking_with_single_spaces():
    standings = rank(SPACED)
    assert [(row.places, row.number, row.name, *row.values.values()) for row in standings] == [
        ("1", 5, "Белкин Марк", 26.5, 29.5),
        ("2–3", 2, "де ла Круз Пётр", 24, 26),
        ("2–3", 19, "Юдин Марк", 24, 26),
        ("4", 12, "Мухин Пётр", 23, 27),
    ]
    first = standings.tournament.participant(5)
    assert (first.rating, first.federation, first.columns["Клуб"]) == (1333, "RUS", "Школа 42")


@pytest.mark.parametrize(
    "row", ["4 12 Мухин Пётр RUS 1221 4,5 23", "4 12 Мухин Пётр RUS 1221 Школа 42 4,5 23"]
)
def test_with_single_spaces_a_missing_value_is_refused_by_its_line(row):
    error = refused(read, SPACED.replace(SPACED.splitlines()[-1], row))
    assert (error.key, error.message.args["line"]) == ("error.spaced_ranking", 6)


@pytest.mark.parametrize(
    ("header", "details"),
    [
        ("Место Фамилия Имя Год рождения Очки Коэффициент Бухгольца", "{year}"),
        ("Место Фамилия Имя г. р. Рейтинг Кол-во очков Бухгольц", "{year} 1100"),
        ("Rank Name Rating Born Points Buchholz Cut-1", "1100 {year}"),
    ],
)
def test_with_single_spaces_headings_of_several_words_shift_nothing(header, details):
    rows = [("Ash Ann", 2013, 6, 23), ("Bay Bob", 2016, 5, 26), ("Cox Cy", 2014, 5, 22)]
    lines = [
        f"{place} {name} {details.format(year=year)} {points} {value}"
        for place, (name, year, points, value) in enumerate(rows, 1)
    ]
    standings = rank("\n".join([header, *lines]))
    assert [
        (row.name, standings.tournament.participant(row.number).born, row.points, *row.values.values())
        for row in standings
    ] == rows


def test_with_single_spaces_a_number_without_a_heading_is_refused():
    text = "Место Фамилия Имя Очки Бухгольц\n1 Власов Илья 2013 6 23\n2 Громов Иван 2016 5 26"
    assert refused(read, text).key == "error.spaced_ranking"


def test_two_halves_side_by_side_are_refused():
    text = "Rk.;Name;Pts.;Rk.;Name;Pts.\n1;A;4;3;C;2\n2;B;3;4;D;1"
    assert refused(read, text).key == "error.ranking_side_by_side"


def test_places_that_start_again_begin_another_section():
    text = b"Rk.;Name;Pts.\n1;A;3\n2;B;2\n1;C;5\n2;D;4"
    assert [[each.name for each in tiewise.read(text, table=at).participants] for at in (1, 2)] == [
        ["A", "B"],
        ["C", "D"],
    ]


def test_a_list_by_the_alphabet_is_one_section():
    text = "Name;Pts.;Place\nA;4;3\nB;3;4\nC;6;1\nD;5;2"
    assert [row.name for row in rank(text)] == ["C", "D", "A", "B"]


def test_places_within_boys_and_girls_are_not_those_of_the_event():
    text = "Имя;Пол;Очки;Бухгольц;Место\nA;м;6;23;1\nB;м;5;22;2\nC;ж;4;26;1\nD;м;3;18;3\nE;ж;2;18;2"
    checked = tiewise.audit(read(text))
    assert [row.place for row in rank(text)] == [1, 2, 3, 4, 5]
    assert not checked.findings and "notice.places_of_groups" in keys(checked)


@pytest.mark.parametrize("row", ["в/к;X;5", ";X (вне конкурса);5", "4;X (disqualified);5"])
def test_whoever_is_out_of_the_competition_has_no_place_and_is_no_fault(row):
    text = f"Место;Имя;Очки\n1;A;6\n2;B;4\n3;C;3\n{row}"
    assert [row.name for row in rank(text)] == ["A", "B", "C"]
    assert not tiewise.audit(read(text)).findings


def test_a_page_that_is_copied_with_its_flags_keeps_a_shared_place():
    text = "Rk.\tSNo\t\t\tName\tPts.\tTB1\n1\t4\t\n\tAsh\t3\t5\n2\t1\t\n\tBay\t2\t6\n\t9\t\n\tCox\t2\t6\n"
    assert [(row.places, row.number) for row in rank(text)] == [("1", 4), ("2–3", 1), ("2–3", 9)]


def test_a_row_without_points_or_a_place_is_named():
    standings = rank("Rk.;Name;Pts.\n1;A;3\n2;B;2\n3;C;?\nв/к;Guest;1")
    assert ([row.name for row in standings], [each.name for each in standings.excluded]) == (
        ["A", "B"],
        ["Guest"],
    )
    assert {"notice.unread_rows", "notice.ranking_unplaced"} <= set(keys(standings))


def test_a_column_that_only_follows_the_order_by_chance_is_no_tiebreak():
    standings = rank("Rk.;Name;Pts.;TB1;Jahr;Perf\n1;A;3;5;2014;1500\n2;B;2;6;2016;1400\n3;C;2;6;2015;1450")
    assert standings.tiebreaks == ["TB1"]


def test_one_coincidence_does_not_make_an_unknown_column_decide():
    standings = rank("Rk.;Name;Pts.;Klasse\n1;A;3;2\n2;B;2;4\n3;C;2;3")
    assert standings.tiebreaks == []


def test_teams_whose_points_are_headed_as_a_tiebreak():
    rows = rows_of(
        "Rk.;SNo;Team;Games;+;=;-;TB1;TB2\n1;2;Rooks;3;2;0;1;4;8\n2;1;Pawns;3;2;0;1;4;6,5\n3;3;Kings;3;0;0;3;0;2"
    )
    legend = [
        "Tie Break1: Matchpoints (2 for wins, 1 for Draws, 0 for Losses)",
        "Tie Break2: points (game-points)",
    ]
    why = tiewise.explain(read(page(rows, "Final Ranking after 3 Rounds", legend=legend)), "Pawns")
    assert (why.points, why.versus[0].decided_by) == (4, "MPvGP")
    assert "4 match points" in words(why)


def test_several_rankings_in_a_file_are_its_tournaments():
    text = "Under 8\nRk.;Name;Pts.\n1;A;3\n2;B;2\nUnder 10\nRk.;Name;Pts.\n1;C;3\n2;D;2"
    assert [each.name for each in tiewise.read(text.encode(), table="Under 10").participants] == ["C", "D"]


# With the other pages


def pairings(event, *rounds):
    return [page(pairings_rows(event, number), f"Round {number}") for number in rounds]


@pytest.mark.parametrize("source", [EVENT.trf(), EVENT.crosstable()], ids=["trf", "crosstable"])
def test_a_ranking_with_the_games_is_a_full_audit_in_either_order(source):
    for pages in permutations([source, ranking_of(EVENT, CODES)]):
        checked = tiewise.audit(read(*pages))
        assert (checked.verdict, checked.complete) == ("confirmed", True)
        assert [(each.code, each.matched) for each in checked.columns] == [(code, 15) for code in CODES]


def test_the_top_of_a_ranking_with_the_games_is_no_complete_audit():
    rows = ranking_rows(EVENT, *published_columns(EVENT, CODES))[:9]
    checked = tiewise.audit(read(EVENT.trf(), page(rows, "Final Ranking after 5 Rounds")))
    assert not checked.findings and not checked.complete and "notice.ranking_lacks" in keys(checked)


def test_a_programmers_wrong_value_is_found_against_a_trf():
    columns, places = published_columns(EVENT, CODES)
    columns["TB2"][7] += 1
    (finding,) = tiewise.audit(read(EVENT.trf(), ranking_text(EVENT, columns, places))).findings
    assert (finding.number, finding.column, finding.published - finding.computed) == (7, "TB2", 1)


@pytest.mark.parametrize("at", [0, 2, 5])
def test_a_ranking_with_the_pairings_of_every_round_is_a_full_audit(at):
    pages = pairings(EVENT, 1, 2, 3, 4, 5)
    pages.insert(at, ranking_of(EVENT, CODES))
    tournament = read(*pages)
    checked = tiewise.audit(tournament)
    assert [each.opponents for each in sorted(tournament.participants)] == [
        each.opponents for each in read(EVENT).participants
    ]
    assert (checked.verdict, [each.matched for each in checked.columns]) == ("confirmed", [15] * 3)


@pytest.mark.parametrize("rounds", [(1,), (1, 2, 3, 4), (1, 2, 4, 5)])
def test_with_a_round_lacking_it_stays_a_ranking_and_accuses_nobody(rounds):
    tournament = read(ranking_of(EVENT, CODES), *pairings(EVENT, *rounds))
    assert tournament.is_ranking and not tiewise.audit(tournament).findings
    assert "notice.pairings_incomplete" in keys(tiewise.rank(tournament))


def test_with_one_game_lacking_it_stays_a_ranking():
    last = pairings_rows(EVENT, 5)
    last.remove(next(row for row in last if row[3] == "1-0"))
    assert read(ranking_of(EVENT, CODES), *pairings(EVENT, 1, 2, 3, 4), page(last, "Round 5")).is_ranking


def test_a_ranking_of_another_round_is_not_held_to_the_games():
    earlier = events.swiss(5, 15, 3, date="2026/04/10")
    tournament = read(EVENT.trf(), ranking_of(earlier, CODES))
    checked = tiewise.audit(tournament)
    assert games(tournament) == games(read(EVENT))
    assert not checked.findings and not checked.complete and "notice.ranking_of_other_games" in keys(checked)


def test_the_ranking_of_another_event_is_refused():
    assert refused(read, EVENT.trf(), "Rk.;Name;Pts.\n1;Ash;3\n2;Bay;2").key == "error.companion_player"


def test_a_ranking_of_teams_joins_their_trf():
    trf = team_events.team_swiss(3).trf()
    standings = rank(trf, "MPvGP")
    rows = [
        f"{row.place};{row.name};{float(row.points):g};{float(row.values['MPvGP']):g}" for row in standings
    ]
    checked = tiewise.audit(read("\n".join(["Rank;Team;MP;GP", *rows]), trf))
    assert (checked.findings, [each.matched for each in checked.columns]) == ([], [10])


def test_a_start_list_gives_a_ranking_what_categories_need():
    start_list = "No.;Name;Born;Club\n1;Ash;2015;Hill\n2;Bay;2013;Lake\n3;Cox;2016;Hill"
    for pages in permutations([start_list, "Rk.;Name;Pts.\n1;Bay;3\n2;Ash;2"]):
        assert [(each.name, each.born) for each in read(*pages).participants] == [
            ("Bay", 2013),
            ("Ash", 2015),
        ]


def test_a_players_card_checks_their_values():
    ranking = "Rk.;Name;Pts.;BH\n1;Ash;2;2.5\n2;Bay;1.5;3\n3;Cox;1;3.5"
    card = "Name;Ash\nPoints;2\n\nRd.;Bo.;Name;Pts.;Res.\n1;1;Bay;1,5;w 1\n2;1;Cox;1;s 1"
    for pages in permutations([ranking, card]):
        assert "Buchholz comes to 2.5, just as the table has it." in words(
            tiewise.explain(read(*pages), "Ash")
        )
    assert refused(read, ranking, card.replace("Points;2", "Points;1")).key == "error.companion_card"


@pytest.mark.parametrize("cells", [("2 200", "2 050", "1 980"), ("1 200", "1 105", "950")])
@pytest.mark.parametrize("heading", ["Performance", "Preisgeld"])
def test_numbers_with_a_space_in_their_thousands_are_no_games(heading, cells):
    rows = zip(("1;Ashby;4;11,5", "2;Brandt;4;10", "3;Costa;3;12"), cells, strict=True)
    tournament = read(f"Rank;Name;Points;TB1;{heading}\n" + "\n".join(map(";".join, rows)))
    assert [(row.name, row.points) for row in tiewise.rank(tournament)] == [
        ("Ashby", 4),
        ("Brandt", 4),
        ("Costa", 3),
    ]


def test_a_tiebreaks_number_is_its_order_wherever_its_column_stands():
    standings = tiewise.rank(
        read("Rank;Name;Points;TB2;TB1\n1;Ashby;4;9;12\n2;Brandt;4;10;11\n3;Costa;3;8;13")
    )
    assert (standings.tiebreaks, standings.row(2).decided_by) == (["TB1", "TB2"], "TB1")
