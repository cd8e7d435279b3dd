"""Reads tie-breaks named in the English or Russian words of a regulation."""

from __future__ import annotations

import re

from tiewise.model.errors import refusal
from tiewise.rules.codes import looks_like_code, parse_code
from tiewise.rules.registry import REGISTRY
from tiewise.rules.tiebreak import TieBreak
from tiewise.wording import Message

_BUCHHOLZ = r"(buc?hh?ol[tz]+|бухгол)"
_OPPONENTS = r"(opponent|соперник|противник)"
_AVERAGE = r"(average|mean|средн)"
_BLACK = r"(black|черн)"
_WINS = r"(\bwins?\b|\bwon\b|victor|побед|выигр)"
_PERFECT = r"(perfect|идеальн)"
_PERFORMANCE = r"(performance|перф[оа]р?манс)"
# Every pattern of a row must occur in the phrase; the first such row names it.
_PHRASES: tuple[tuple[str, ...], ...] = (
    ("AOB", _AVERAGE, _BUCHHOLZ),
    ("FB", r"(\bfore\b|предварит|форе)", _BUCHHOLZ),
    ("BH", _BUCHHOLZ),
    ("SB", r"(sonneborn|berger|зоннеборн|бергер)"),
    ("EDE", r"(extended|расширен)", r"(encounter|встреч)"),
    ("DE", r"(direct encounter|head.to.head|mutual|личн\w+ встреч|между собой)"),
    ("KS", r"(koya|\bкой[яиею])"),
    ("PS", r"(progressi|cumulative|прогресс|нарастающ)"),
    ("APPO", _AVERAGE, _PERFECT),
    ("APRO", _AVERAGE, _PERFORMANCE),
    ("PTP", _PERFECT, _PERFORMANCE),
    ("TPR", _PERFORMANCE),
    ("ARO", r"(rating|рейтинг)", f"({_AVERAGE}|{_OPPONENTS})"),
    ("RTNG", r"(rating|рейтинг)"),
    ("BWG", _WINS, _BLACK),
    ("BPG", _BLACK),
    ("WON", _WINS, r"(over.the.board|games won|за доской)"),
    ("WIN", _WINS),
    ("REP", r"(elected|(выбран|заявлен|сыгран)\w+ тур)"),
    ("STD", r"(standard points|стандартн\w+ очк)"),
    ("TPN", r"(pairing number|start\w* (number|rank)|стартов\w+ номер)"),
    ("BC", r"(board count|berlin|берлин|подсчет\w* по доскам)"),
    ("TBR", r"(top board|перв\w+ доск|верхн\w+ доск)"),
    ("BBE", r"(bottom board|нижн\w+ доск|последн\w+ доск)"),
    ("MPTS", r"(match ?points|(матчев|командн)\w+ очк)"),
    ("GPTS", r"(game ?points|board points|(игров|партийн)\w+ очк|очк\w+ в партиях)"),
    ("PTS", r"^(\w+ ){0,4}(points|score|очк\w+)$"),
)
_MEDIAN = re.compile(r"median|медиан|(best|highest) and|and (the )?(best|highest)|лучш\w+ и|и (\w+ )?лучш")
_CUT = re.compile(r"\bcut|truncated|worst|lowest|weakest|усеч|худш|наименьш|\bc[12]\b|-\s?[12]\b")
_COUNTS = {
    **{count: rf"(?<!\d){count}\b" for count in range(4, 10)},
    3: r"(?<!\d)3\b|\bthree\b|\bтр(и|ех)\b",
    2: r"(?<!\d)2\b|\btwo\b|\bдв(ух|а|е|умя)\b",
    1: r"(?<!\d)1\b|\bone\b|\bодн|худшего|наименьшего|(worst|lowest|weakest)(?! \w+s\b)",
}
_PLAYOFF = re.compile(
    r"play.?off|armageddon|blitz|rapid|плей|армагеддон|блиц|дополнительн\w+ (матч|парти)|перебо"
)
_FORFEITS = r"(forfeit|bye|default|unplayed|техничес|неявк|несыгран)"
_EXCLUDING = re.compile(
    rf"(без|не считая|кроме|without|exclud|not count).*{_FORFEITS}|{_FORFEITS}.*(exclud|not|не )"
)
_FEWER = re.compile(r"\b(lower|lowest|fewe|least|less|(наи)?меньш)")
# Words that change a tie-break into something that C.07 does not have.
_BEYOND_C07 = re.compile(
    r"(?<!50)(?<!50 )%|sum of .*buchh|сумм\w+ (коэффициентов|бухг)|of opposition|без лучш(?!.*худш)"
)
# A comma before a participle or a preposition continues the same name.
_CONTINUATION = re.compile(
    r",(?=\s*(без |с учет|с учёт|включая|сыгранн|выигранн|одержанн|набранн|without|excluding|including))",
    re.IGNORECASE,
)
_LOTS = re.compile(r"\blots?\b|жреби|жеребь")
# A full stop separates unless it follows an abbreviation.
_BREAK = re.compile(r"[,;\n>→]|\bthen\b|\bзатем\b|\bдалее\b|(?<=\w{6})\.\s", re.IGNORECASE)
_NUMBERING = re.compile(r"(?:^|(?<=[\s,;]))(?:[0-9]{1,2}[.)]|[a-zа-я]\))(?=\s*[^\W\d])", re.IGNORECASE)
_AND = re.compile(r"\s(?:and|и)\s", re.IGNORECASE)
# Inside brackets nothing separates, so these characters are put out of sight while splitting.
_HIDDEN = {ord(character): 0xE000 + at for at, character in enumerate(",; \n")}
_SHOWN = {hidden: character for character, hidden in _HIDDEN.items()}
_HEADING = re.compile(r"^[^,;]*?:(?!\s?[MG][PMG]\b)", re.IGNORECASE)


def parse_words(text: str) -> tuple[list[TieBreak], list[Message]]:
    """Codes may stand among the words."""
    tiebreaks: list[TieBreak] = []
    echoes, doubts = [], []
    for phrase in _phrases(text):
        words = phrase.split()
        if all(map(looks_like_code, words)) or (not _name(phrase) and any(map(looks_like_code, words))):
            tiebreaks += map(parse_code, words)
        elif _PLAYOFF.search(phrase.lower()):
            doubts.append(Message("notice.words_playoff", words=phrase))
        elif _LOTS.search(phrase.lower()):
            doubts.append(Message("notice.words_lots", words=phrase))
        else:
            tiebreak, doubt = _from_words(phrase)
            tiebreaks.append(tiebreak)
            echoes.append(Message("notice.words_item", words=phrase, code=tiebreak.code))
            doubts += [Message(doubt, words=phrase, code=tiebreak.code)] if doubt else []
    return tiebreaks, ([Message("notice.words", items=echoes)] if echoes else []) + doubts


def _phrases(text: str) -> list[str]:
    heading = _HEADING.match(text)
    if heading and _name(heading[0]) in (None, "PTS") and not looks_like_code(heading[0].split()[0]):
        text = text[heading.end() :]
    text = re.sub(r"\([^()]*\)", lambda bracket: bracket[0].translate(_HIDDEN), text)
    phrases = []
    for piece in _BREAK.split(_NUMBERING.sub(";", _CONTINUATION.sub("", text))):
        sides = _AND.split(piece)
        for phrase in sides if all(_name(side) or looks_like_code(side) for side in sides) else [piece]:
            phrases.append(" ".join(phrase.translate(_SHOWN).split()).strip(" .«»\"'-–—•*"))
    return [phrase for phrase in phrases if phrase]


def _normal(phrase: str) -> str:
    return phrase.lower().replace("ё", "е").strip(" .:")


def _name(phrase: str) -> str | None:
    words = _normal(phrase)
    return next((name for name, *patterns in _PHRASES if all(re.search(p, words) for p in patterns)), None)


def _from_words(phrase: str) -> tuple[TieBreak, str | None]:
    """The tie-break, and the key of a notice if the words allow another reading."""
    name, words = _name(phrase), _normal(phrase)
    if name is None:
        raise refusal("error.code_unknown", code=phrase)
    if _runs_together(phrase, name):
        raise refusal("error.words_together", words=phrase)
    cuts = "C" in REGISTRY[name].options if name in REGISTRY else False
    if _BEYOND_C07.search(words) or (
        _FEWER.search(words) and not cuts and name not in ("RTNG", "TPN", "BC", "BBE")
    ):
        raise refusal("error.words_qualifier", words=phrase, code=name)
    forfeits = re.search(_FORFEITS, words)
    if name == "WIN":
        return parse_code(
            "WON" if _EXCLUDING.search(words) else name
        ), None if forfeits else "notice.words_wins"
    if name == "RTNG":
        return parse_code(name + "/R" * bool(_FEWER.search(words))), None
    if name == "AOB":
        return parse_code(name), None if re.search(_OPPONENTS, words) else "notice.words_average"
    counted = "/P" * bool(
        forfeits and name in ("DE", "EDE", "BH", "FB", "SB") and not _EXCLUDING.search(words)
    )
    letter = "M" if _MEDIAN.search(words) else "C" if _CUT.search(words) else ""
    if not letter or name == "BBE":
        return parse_code(name + counted), None
    count = next((count for count, pattern in _COUNTS.items() if re.search(pattern, words)), None)
    return parse_code(
        f"{name}/{letter}{count or 1}{counted}"
    ), None if count or letter == "M" else "notice.words_cut"


def _runs_together(phrase: str, name: str) -> bool:
    """Whether a phrase holds a second tie-break, which reading it as one would silently lose."""
    distinct = (_BUCHHOLZ, "berger|бергер", "encounter|встреч", "koya|койя", "progressi|прогресс", _WINS)
    outside = re.sub(r"\([^)]*\)", "", phrase)
    named = sum(len(re.findall(pattern, _normal(outside))) for pattern in distinct)
    coded = [word for word in outside.split() if word.isupper() and looks_like_code(word)]
    return named > 1 or any(not word.startswith(name) for word in coded)
