"""The words of regulations, as patterns of whole words in lower case, with е for ё."""

from __future__ import annotations

from typing import NamedTuple

BUCHHOLZ = r"buc?hh?ol[tz]+e?s?|бухгол\w*"
OPPONENTS = r"opponents?|opposition|соперник\w*|противник\w*"
GAME_POINTS = (
    r"(game|board|individual) ?points|(игров|партийн|индивидуальн)\w+ очк\w*|"
    r"очк\w+ (набранн\w+ )?(в партиях|на (всех )?досках)|"
    r"очк\w+ набранн\w+ (всеми )?(участник|игрок|член)\w+ команды"
)
MATCH_POINTS = r"match ?points|(матчев|командн)\w+ очк\w*"
_AVERAGE = r"average[d]?|mean|(у)?средн\w*|усредн\w*"
_BLACK = r"blacks?|черн\w+"
_WINS = r"wins?|won|victor\w+|побед\w*|выигр\w+"
_PERFECT = r"perfect|идеальн\w+"
_PERFORMANCE = r"performances?|перф[оа]р?манс\w*"
_RATING = r"ratings?|elo|рейтинг\w*|эло"
_ENCOUNTER = (
    r"direct encounters?|head to head|mutual (games?|results?|match(es)?)|individual encounters?|"
    r"(results?|games?|match(es)?) (between|among)|(личн|очн)\w+ встреч\w*|(встреч|парти|матч|"
    r"игр)\w* между( собой)?|между собой"
)

# What the definitions of several tie-breaks spell out.
_SUM_OF_SCORES = (
    r"(sum|сумм\w+) (of )?(all |the |всех |набранных )*(opponents? s? ?)?(final )?(scores?|points|очк\w+)"
    rf"( of)?( набранн\w+)?( всеми| всех| all| the| each of)*( ({OPPONENTS}))?"
)
_UNPLAYED_AS_WHITE = r"(unplayed games|несыгранн\w+ парти\w+) (\w+ ){1,7}?(white|белыми)"
_PIECES = r"played|pieces|colou?r|сыгранн\w+|одержанн\w+|фигур\w+|цвет\w*"
_THE_TIED = (
    rf"(одинаков|равн)\w+ (сумм\w+ |количеств\w+ |числ\w+ )?({MATCH_POINTS}|очк\w+)|(same|"
    rf"equal) (number of )?({MATCH_POINTS}|points?|score)|"
    r"tied|between|among|them|involved|concerned|group|who|have|teams?|match(es)?|"
    r"между|собой|ними|команд(ами|ы)?|набравш\w+|имеющ\w+|делящ\w+ мест\w*|спорящ\w+|матч\w*"
)
_ONLY_PLAYED = (
    r"(excluding|without|not counting|без учета|без|не считая) (forfeits|byes|unplayed|несыгранн\w+|неяв\w+)"
)


class NamePattern(NamedTuple):
    """The words by which a phrase names the tie-break with this `code`.

    Each of the `words` must occur. `paraphrase` may occur too: it only says again what the name means.
    """

    code: str
    words: tuple[str, ...]
    paraphrase: str = ""


# The first that fits names the phrase. Any other tie-break has its `names` in full, in its definition.
NAME_PATTERNS = (
    NamePattern("AOB", (_AVERAGE, BUCHHOLZ), OPPONENTS),
    NamePattern("FB", (r"fore|предварит\w+|форе", BUCHHOLZ)),
    NamePattern("BH", (BUCHHOLZ,), rf"{_SUM_OF_SCORES}|total|full|полн\w+|общ\w+"),
    NamePattern(
        "SB",
        (r"(sonne?born )?berger|sonne?born|(зоннеборн\w* )?бергер\w*|зоннеборн\w*",),
        rf"{_SUM_OF_SCORES}|{OPPONENTS}|defeated|beaten|drawn|half|plus|побежденн\w+|половин\w+|вничью|"
        rf"плюс|очк\w+",
    ),
    NamePattern("EDE", (r"extended|расширен\w+", _ENCOUNTER), _THE_TIED),
    NamePattern("DE", (_ENCOUNTER,), _THE_TIED),
    NamePattern(
        "KS",
        (r"koya|кой[яиею]",),
        rf"50 ?%|or more|at least|и более|не менее|points|scored|achieved|against|who|have|{OPPONENTS}|"
        rf"очк\w+|набра\w+|против",
    ),
    NamePattern(
        "PS", (r"progressi\w+|progress|cumulative|прогресс\w*|нарастающ\w+",), r"sum|сумм\w+|итог\w*|очк\w+"
    ),
    NamePattern("APPO", (_AVERAGE, _PERFECT, _PERFORMANCE), OPPONENTS),
    NamePattern("APRO", (_AVERAGE, _PERFORMANCE), f"{OPPONENTS}|{_RATING}"),
    NamePattern("PTP", (_PERFECT, _PERFORMANCE), _RATING),
    NamePattern("TPR", (_PERFORMANCE,), _RATING),
    NamePattern("ARO", (_RATING, _AVERAGE), f"{OPPONENTS}|{_ONLY_PLAYED}"),
    NamePattern("ARO", (_RATING, OPPONENTS), _ONLY_PLAYED),
    NamePattern("RTNG", (_RATING,), r"own|собственн\w+"),
    NamePattern("BWG", (_WINS, _BLACK), rf"{_PIECES}|over the board|за доской|{_ONLY_PLAYED}"),
    NamePattern("BPG", (_BLACK,), rf"{_UNPLAYED_AS_WHITE}|{_PIECES}|over the board|за доской|{_ONLY_PLAYED}"),
    NamePattern(
        "WON", (r"games won|won games|выигранн\w+ парти\w*",), rf"over the board|за доской|{_ONLY_PLAYED}"
    ),
    NamePattern("WON", (_WINS, r"over the board|за доской"), _PIECES),
    NamePattern("WIN", (_WINS,), r"одержанн\w+|matches|матч\w+"),
    NamePattern("REP", (r"elected to play|(выбран|заявлен|сыгран)\w+ тур\w+",), r"rounds|one"),
    NamePattern("STD", (r"standard points|стандартн\w+ очк\w+",), r"счет\w*"),
    NamePattern(
        "TPN",
        (r"pairing number|start\w* (number|rank)|стартов\w+ номер\w*",),
        r"lowe(r|st)|smaller|(наи)?меньш\w+",
    ),
    NamePattern("BC", (r"board count|berlin|берлин\w*|подсчет\w* по доскам",), r"lowe(r|st)|(наи)?меньш\w+"),
    NamePattern("TBR", (r"(top|first) boards?|board (1|one)|(перв\w+|верхн\w+|1( о?й)?) дос(к\w+|ок)",)),
    NamePattern(
        "BBE",
        (r"bottom boards?|(нижн|последн)\w+ дос(к\w+|ок)",),
        r"elimination|excluding|исключени\w+|без( учета)?",
    ),
    NamePattern("MPTS", (MATCH_POINTS,), r"sum|total|scored|сумм\w+|набранн\w+"),
    NamePattern("GPTS", (GAME_POINTS,), r"sum|total|scored|сумм\w+|набранн\w+"),
    NamePattern("MPvGP", (r"secondary score|втор\w+ зачет\w*",)),
    NamePattern("BH", (r"median|медиана",)),
    NamePattern("BH", (r"sum|сумм\w+", OPPONENTS), r"points|очк\w+|набранн\w+"),
    NamePattern(
        "PTS",
        (r"points|^\s*(total )?score\s*$|очк\w+",),
        r"sum|total|scored|achieved|obtained|сумм\w+|набранн\w+|общ\w+",
    ),
)

# Words that change no tie-break, wherever they stand.
FILLER = (
    r"the|a|an|of|by|in|on|to|for|with|and|s|is|are|their|all|according|using|used|system|method|score[s]?|"
    r"tie ?break\w*|coefficient|number|results?|games?|players?|participants?|tournament|"
    r"following|order|criteria|"
    r"по|в|во|на|с|у|и|а|их|всех|систем\w+|метод\w*|коэф\w*|к т|показател\w+|дополнительн\w+|"
    r"количеств\w+|кол во|числ\w+|"
    r"результат\w*|парти\w+|игр|участник\w*|игрок\w*|шахматист\w*|турнир\w*|следующ\w+|порядке|"
    r"приоритет\w*|критери\w+|"
    r"последовательно|значени\w+|убывания|значимости|priority|descending"
)
# That more is better goes without saying, for all but the few tie-breaks in which it is not.
MORE = r"greate(r|st)|highe(r|st)|large(r|st)|most|more|better|best|(наи)?больш\w+|лучш\w+|высш\w+"
LESS = r"lowe(r|st)|smalle(r|st)|(наи)?меньш\w+"
DECIDES_PLACES = (
    r"(places?|ranking|standings|winners?) (\w+ ){0,2}(determined|decided)|ranked|"
    r"(мест\w+|победител\w+)( \w+){0,3} (определя|распределя)\w+|преимущество получает"
)
IF_LEVEL = (
    r"(при|в случае) (их |дальнейшем |полном )?равенств\w+( набранных| суммы|"
    r" количества)*( командных| матчевых)?( очков| показателей)?"
    r"( у (двух|2) (и|или) более)?|(if|when) (\w+ ){0,4}(tied|level|equal)( on points)?|"
    r"in (the )?(case|event) of (a tie|ties|equal points)|"
    r"ties (\w+ ){0,2}(broken|resolved)|(will|shall) be (used|applied)|применя\w+|учитыва\w+ся"
)

# The words that do change one.
WITHOUT = (
    r"(without|excluding|minus|less|dropping|discarding|ignoring|not counting|без учета|без|кроме|"
    r"исключая|за вычетом|не считая)( the)?"
)
COUNTS = {
    1: r"1|one|одного|одной|один",
    2: r"2|two|двух|два",
    3: r"3|three|трех|три",
    **{count: str(count) for count in range(4, 10)},
}
BEST = r"best|highest|strongest|лучш\w+|наибольш\w+|наивысш\w+"
WORST = r"worst|lowest|weakest|(наи)?худш\w+|наименьш\w+|слабейш\w+"
MEDIAN = r"median|медиан\w*"
CUT = r"cut|truncated|усеч\w*|ус"
FORFEITS = r"forfeit(s|ed)?( wins| games)?|defaults?|техническ\w+( побед\w*)?|неяв\w+"
UNPLAYED = r"unplayed( games| rounds)?|несыгранн\w+( парти\w+| тур\w+)?"
BYES = r"byes?|пропуск\w*|плюс\w+"
NOT_COUNTED = r"(are |do )?not count(ed)?|(are )?excluded|не (учитыва|счита)\w+"
INCLUDING = r"including|counting|с учетом|включая"
ONLY_IF_ALL_MET = (
    r"(only |только )?(if|when|provided( that)?|если|когда|при условии( что)?) (\w+ ){0,2}(all|"
    r"все) (\w+ ){0,7}?"
    r"(met|played|(сы|и)грали|встречались|встретились)( each other| one another| друг с другом)?"
)
NATIONAL = r"national|uscf|российск\w+|национальн\w+|фшр|ршф"
FIDE = r"fide|international|фиде|международн\w+"
PLAYOFF = (
    r"play ?offs?|armageddon|blitz|rapid|плей\w*|армагеддон\w*|блиц\w*|дополнительн\w+ (матч|"
    r"парти)\w*|перебо\w+"
)
LOTS = r"lots?|toss|жреби\w+|жеребь\w+"
