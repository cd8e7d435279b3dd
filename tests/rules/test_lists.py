import pytest

from tests.support.files import rank, refused
from tiewise.model.editions import Edition
from tiewise.rules import uschess
from tiewise.rules.lists import parse_list
from tiewise.rules.registry import RULE_SETS
from tiewise.rules.tiebreak import TieBreak


def parsed(text, rules=Edition.MARCH_2026):
    return parse_list(text, RULE_SETS[rules])


def codes(text, rules=Edition.MARCH_2026):
    return " ".join(tiebreak.code for tiebreak in parsed(text, rules).tiebreaks)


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
        ("sb-m1 aob/c1 APRO/C1 APPO/M1 EMGSB/M1 PS/M1", "SB/M1 AOB/C1 APRO/C1 APPO/M1 EMGSB/M1 PS/M1"),
        ("average Buchholz of opponents without the lowest, median", "AOB/C1 BH/M1"),
        ("усреднённый коэффициент Бухгольца (без лучшего и худшего результатов)", "BH/M1"),
        ("cumulative, head-to-head, Solkoff, opponents' cumulative", "PS DE SOLK OCUM"),
        ("выигранные партии", "WON"),
        ("WON, выигранные партии", "WON"),
        ("количество партий чёрными, выигранные партии", "BPG WON"),
        ("по набранным очкам, Бухгольцу, выигранным партиям, сыгранным чёрными партиям", "PTS BH WON BPG"),
        ("число партий, выигранных чёрными\nпобеды за доской", "BWG WON"),
        ("Median Buchholz; BH cut 1; Buchholz without the two lowest scores", "BH/M1 BH/C1 BH/C2"),
        ("a. Number of points b. Buchholz Cut-1 (BH-C1) c. Koya system (50%)", "PTS BH/C1 KS"),
        ("Места определяются суммой набранных очков, а при их равенстве — последовательно: Бергер", "PTS SB"),
        ("In case of a tie, the following tie-breaks will be used in order: 1. Direct Encounter", "DE"),
        ("число партий чёрными (несыгранные партии считаются как игранные белыми)", "BPG"),
        ("результат встречи между командами, набравшими одинаковую сумму командных очков", "DE"),
        ("сумма очков, набранных всеми участниками команды; по лучшему результату на 1 доске", "PTS:GP TBR"),
        ("Buchholz Cut-2, average rating of opponents cut 1, Koya", "BH/C2 ARO/C1 KS"),
    ],
)
def test_lists_as_people_write_them(text, expected):
    assert codes(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1. Modified Median 2. Solkoff 3. Cumulative 4. Cumulative of Opposition", "MMED SOLK CUM OCUM"),
        ("Median system, head-to-head, most blacks, Kashdan, Sonneborn-Berger", "MED H2H BPG KASH SB"),
        ("result between tied players; cumulative scores of opposition; Harkness", "H2H OCUM MED"),
        ("Mod. Med, Solkoff and Cum. Opp", "MMED SOLK OCUM"),
        ("по модифицированной медиане, коэффициенту Солкоффа, личной встрече", "MMED SOLK H2H"),
    ],
)
def test_lists_in_the_words_of_us_events(text, expected):
    assert codes(text, Edition.US_CHESS) == expected


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("rule", uschess.CODES, ids=lambda rule: rule.name)
def test_a_us_tiebreak_is_read_by_the_name_that_is_printed_for_it(rule, lang):
    assert codes(TieBreak(rule).label.text(lang), Edition.US_CHESS) == rule.name


def test_words_are_echoed_and_doubts_flagged():
    echo, *doubts = parsed("усечённый Бухгольц, личная встреча, количество побед").notices
    assert "«личная встреча» = DE" in echo.text("ru")
    assert [doubt.key for doubt in doubts] == ["notice.words_cut", "notice.words_wins"]
    assert parsed("BH/C1 DE").notices == []


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("BH XYZ", "error.code_unknown"),
        ("OTHER_ARRANZ", "error.code_other"),
        ("ESB", "error.code_esb"),
        ("KS/C1", "error.code_option"),
        ("MMED/C1", "error.code_option"),
        ("SOLK/V2024", "error.code_option"),
        ("Solkoff cut 1", "error.code_unknown"),
        ("cumulative scores of all the opponents", "error.words_qualifier"),
        ("по наименьшему среднему рейтингу соперников", "error.words_qualifier"),
        ("lowest average performance of opponents", "error.words_qualifier"),
        ("WIN:GP", "error.code_option"),
        ("BH/C0", "error.code_option"),
        ("BH/C1/M1", "error.code_repeated"),
        ("BH/P/P", "error.code_repeated"),
        ("Бухгольц Бергер", "error.words_together"),
        ("система Койя (60%)", "error.words_qualifier"),
        ("fewest games with black", "error.words_qualifier"),
        ("Бухгольц без лучшего результата", "error.words_qualifier"),
        ("усреднённый коэффициент Бухгольца", "error.words_average"),
        ("Бухгольц или жребий", "error.words_together"),
        ("Buchholz SB", "error.words_together"),
        ("BH " * 61, "limit.list"),
    ],
)
def test_what_cannot_be_read_is_refused(text, key):
    assert refused(parsed, text).key == key


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("Direct encounter, only if all the tied have met", {"encounter_only_if_all_met": True}),
        (
            "личная встреча (если все участники с равными очками играли между собой)",
            {"encounter_only_if_all_met": True},
        ),
        ("Бухгольц (несыгранные партии считаются ничьими)", {"adjusted_score": "draws"}),
        ("Бухгольц без учёта несыгранных партий", {"dummy": "none"}),
    ],
)
def test_a_condition_is_obeyed(text, choices):
    assert (parsed(text).choices, "/P" in codes(text)) == (choices, False)


@pytest.mark.parametrize(
    ("text", "lost"),
    [
        ("усечённый Бухгольц (без одного лучшего результата)", "без одного лучшего"),
        ("количество побед белыми", "белыми"),
        ("wins against women", "against women"),
        ("Buchholz of the first three rounds", "first three rounds"),
    ],
)
def test_words_that_would_be_lost_are_quoted(text, lost):
    assert f"“{lost}”" in refused(parsed, text).text()


@pytest.mark.parametrize(
    "name", ["Бухгольц", "личная встреча", "number of wins", "Koya", "средний рейтинг соперников"]
)
@pytest.mark.parametrize("word", ["zebra", "девочек", "не", "twice", "без"])
def test_no_unknown_word_is_dropped(name, word):
    assert word in refused(parsed, f"{name} {word}").text()


def test_all_problems_are_told_at_once():
    assert len(refused(parsed, "победы белыми, Бергер, Gelbfuhs, KS/C1").problems) == 3
    assert len(refused(parsed, "KS/C1 BH BH/C0").problems) == 2


LEAGUE = "Team;R1;R2\nA;2w2.5;3w2.5\nB;1b1.5;4w4\nC;4w2;1b1.5\nD;3b2;2b0"


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("по количеству очков в партиях; личная встреча", 4),
        ("индивидуальные очки", 4),
        ("Места определяются по очкам в партиях, затем личная встреча", 5),
        ("game points, match points", 5),
        ("GPTS DE", 5),
    ],
)
def test_game_points_are_the_first_tiebreak_unless_they_are_said_to_rank(text, points):
    assert rank(LEAGUE, text).row(1).points == points


def test_a_list_may_ask_for_the_national_rating():
    table = "No;Name;Рейтинг ФИДЕ;Рейтинг ФШР;R1\n1;A;1500;1200;2w1\n2;B;1600;1100;1b0"
    assert rank(table, "средний российский рейтинг соперников").row(1).values == {"ARO": 1100}
    assert (
        refused(rank, table.replace("Рейтинг ФШР", "Класс"), "средний рейтинг ФШР соперников").key
        == "error.rating_kind"
    )
