import pytest

from tests.support.files import refused
from tiewise.rules.lists import parse_list


def codes(text):
    return " ".join(tiebreak.code for tiebreak in parse_list(text)[0])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("bh-c1, BH;sb", "BH/C1 BH SB"),
        ("BH/P/C1 SSSC/K4/P/F BH:gp/p/m1", "BH/C1/P SSSC/F/P/K4 BH:GP/M1/P"),
        (
            "KS/L1 KS/L-2 KS-L-1 GE AROC ESB:MG SB:GP mpvgp",
            "KS/L+1 KS/L-2 KS/L-1 REP ARO/C1 EMGSB EGGSB MPvGP",
        ),
        ("усечённый Бухгольц, личная встреча, количество побед", "BH/C1 DE WIN"),
        ("по коэффициенту Бухгольца, личной встрече и количеству побед", "BH DE WIN"),
        (
            "При равенстве очков: а) Бухгольц (без двух худших результатов); б) Бергер; в) прогресс.",
            "BH/C2 SB PS",
        ),
        ("1. медианный Бухгольц\n2. число партий чёрными\n3. победы за доской", "BH/M1 BPG WON"),
        ("Бухгольц без лучшего и худшего результата, система Койя", "BH/M1 KS"),
        ("количество побед, одержанных черными фигурами, количество партий, сыгранных черными", "BWG BPG"),
        ("Бухгольц, без худшего результата, Бухгольц (без трёх худших)", "BH/C1 BH/C3"),
        ("количество побед (без учета технических), меньший рейтинг", "WON RTNG/R"),
        ("Direct encounter (including forfeits), Armageddon game (Black wins on a draw)", "DE/P"),
        ("средний рейтинг соперников, число побед чёрными", "ARO BWG"),
        ("Buchholz Cut 1, then Sonneborn-Berger, DE, number of wins with Black", "BH/C1 SB DE BWG"),
        ("Buchholz Cut-2, average rating of opponents cut 1, Koya", "BH/C2 ARO/C1 KS"),
    ],
)
def test_lists_as_people_write_them(text, expected):
    assert codes(text) == expected


def test_words_are_echoed_and_doubts_flagged():
    echo, *doubts = parse_list("усечённый Бухгольц, личная встреча, количество побед")[1]
    assert "«личная встреча» = DE" in echo.text("ru")
    assert [doubt.key for doubt in doubts] == ["notice.words_cut", "notice.words_wins"]
    assert parse_list("BH/C1 DE")[1] == []


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("BH XYZ", "error.code_unknown"),
        ("OTHER_ARRANZ", "error.code_other"),
        ("ESB", "error.code_esb"),
        ("SB/M1", "error.code_option"),
        ("WIN:GP", "error.code_option"),
        ("BH/C0", "error.code_option"),
        ("BH/C1/M1", "error.code_repeated"),
        ("BH/P/P", "error.code_repeated"),
        ("Бухгольц Бергер", "error.words_together"),
        ("система Койя (60%)", "error.words_qualifier"),
        ("fewest games with black", "error.words_qualifier"),
        ("Бухгольц без лучшего результата", "error.words_qualifier"),
        ("сумма Бухгольцев соперников", "error.words_qualifier"),
        ("Buchholz SB", "error.words_together"),
        ("BH " * 61, "limit.list"),
    ],
)
def test_what_cannot_be_read_is_refused(text, key):
    assert refused(parse_list, text).key == key
