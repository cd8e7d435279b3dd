import pytest

import tiewise
from tests.support.files import column, games, keys, rank, read, refused

LIST = "Round;White;Black;Result\n1;Ash;Cox;1-0\n1;Bay;Dee;1-0\n2;Bay;Ash;0-1\n2;Cox;Dee;1/2\n"
TYPED = "Round 1\nAsh - Cox 1 - 0\nBay - Dee 1-0\nRound 2\nBay 0-1 Ash\nCox vs Dee draw\n"


@pytest.mark.parametrize(
    "text",
    [
        "White;Black;Result\nRound 1\nAsh;Cox;1-0\nBay;Dee;1-0\nRound 2\nBay;Ash;0-1\nCox;Dee;½-½",
        "1 тур\nAsh - Cox 1-0\nBay - Dee 1-0\n2 тур\nBay - Ash 0-1\nCox - Dee 0,5-0,5",
        "Round;White;Result;;Black\n1;Ash;1;0;Cox\n;Bay;1;0;Dee\n2;Bay;0;1;Ash\n;Cox;0.5;0.5;Dee",
        TYPED,
        "Round;White;Score;Black;Score\n1;Ash;1;Cox;0\n1;Bay;1;Dee;0\n2;Bay;0;Ash;1\n2;Cox;½;Dee;½",
        "Round;Black;Result;White;Result\n1;Cox;0;Ash;1\n1;Dee;0;Bay;1\n2;Ash;1;Bay;0\n2;Dee;½;Cox;½",
        LIST + "Chief arbiter;A. Quill;B. Ink",
    ],
)
def test_lists_of_games_as_they_are_typed(text):
    assert games(read(text)) == games(read(LIST))


def test_a_list_with_a_column_of_sections():
    lines = LIST.splitlines()
    text = "\n".join([f"{lines[0]};Section", *(f"{line};{name}" for line in lines[1:] for name in "AB")])
    assert read(text).source.reading.tables == ("A", "B")


def test_a_list_of_matches():
    standings = rank("Тур;Хозяева;Гости;Счёт\n1;А;Б;2,5:1,5\n2;Б;В;2:2\n3;В;А;0:4", "MPvGP")
    assert (column(standings, "points"), column(standings, "MPvGP")) == ([4, 1, 1], [6.5, 3.5, 2])


def test_two_spellings_of_a_name_are_pointed_out():
    assert "notice.similar_names" in keys(rank(LIST.replace("2;Cox;Dee", "2;Coxx;Dee")))


@pytest.mark.parametrize("word", ["bye", "(BYE)", "выходной", "Freilos", "---", ""])
def test_words_for_a_bye(word):
    assert games(read(f"{LIST}2;Elm;{word};1-0"))[5] == [("Z", None, None), ("U", None, None)]


def test_a_word_that_only_looks_like_a_bye():
    assert read(LIST.replace("Dee", "Free")).by_number[4].name == "Free"


def test_an_unknown_word_for_a_bye_is_pointed_out():
    assert "notice.maybe_bye" in keys(rank(f"{LIST}1;Elm;fri;1-0\n2;Fir;fri;1-0"))


@pytest.mark.parametrize("result", ["+/-", "+", "1F-0F", "1-0 (forfeit)", "1-0;forfeit"])
def test_forfeits(result):
    assert games(read(LIST.replace("Cox;1-0", f"Cox;{result}")))[1][0] == ("+", 2, "w")


def test_a_list_of_each_players_games():
    text = "Round;Name;Opponent;Result\n1;Ash;Cox;1\n1;Cox;Ash;0\n2;Ash;Cox;0.5\n2;Cox;Ash;0.5"
    assert column(rank(text), "points") == [1.5, 0.5]


def test_sections_without_rounds_stay_apart_though_they_share_a_name():
    text = "Boys\nWhite;Black;Result\nKim;Ash;1-0\nGirls\nWhite;Black;Result\nKim;Ann;1-0"
    assert tiewise.read(text.encode(), table="girls").by_number[2].name == "Ann"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TYPED.replace("Bay - Dee", "Bay-Dee"), "line 3: “Bay-Dee 1-0” looks like a game"),
        (f"{LIST}Final;Ash;Bay;0-1", "“Final” is not the number of a round"),
        ("Round;White;Black;Game 1;Game 2\n1;Ash;Cox;1-0;1-0\n1;Bay;Dee;0-1;1-0", "column 5 has results too"),
        (LIST.replace(";", ",").replace("1/2", "0,5-0,5"), "“5-0” stands beyond the last heading"),
    ],
)
def test_nothing_that_may_be_a_game_is_passed_over(text, cause):
    assert cause in refused(read, text).text()


def test_an_accent_that_is_a_sign_of_its_own_makes_no_second_player():
    text = LIST.replace("Dee", "Jos\u00e9", 1).replace("Dee", "Jose\u0301")
    assert games(read(text)) == games(read(LIST))


def test_ratings_with_a_space_in_their_thousands_are_no_games():
    tournament = read(
        "Round;White;Rating;Result;Black;Rating\n1;Ash;2 126;1-0;Cox;2 015\n1;Bay;1 980;0-1;Dee;1 105"
    )
    assert [each.rating for each in tournament.participants] == [2126, 2015, 1980, 1105]
    assert column(tiewise.rank(tournament), "points") == [1, 0, 0, 1]
