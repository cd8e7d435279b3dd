"""What a column's heading says that it holds, in the languages that tables come in."""

from __future__ import annotations

import re
from enum import Enum, auto
from functools import lru_cache

from tiewise.model.source import RatingKind
from tiewise.readers.vocabulary.values import place_in


class Role(Enum):
    """What a column holds."""

    RANK = auto()
    NUMBER = auto()  # the number by which opponents are named
    POSITION = auto()  # a count of the rows, which may be their places too
    NAME = auto()
    TEAM = auto()
    RATING = auto()
    FEDERATION = auto()
    TITLE = auto()
    SEX = auto()
    AGE_AND_SEX = auto()  # `SenM`
    BORN = auto()
    CONTACT = auto()  # never kept
    SECTION = auto()
    DETAIL = auto()  # kept, and known to be no tie-break
    POINTS = auto()
    TIEBREAK = auto()  # `TB1`, which does not say which
    ROUND = auto()  # the games of one round
    # The parts of a round that has several columns, and the columns of a list of games.
    OPPONENT = auto()
    COLOUR = auto()
    RESULT = auto()
    ROUND_NUMBER = auto()
    WHITE = auto()
    BLACK = auto()


PARTS_OF_A_ROUND = frozenset({Role.OPPONENT, Role.COLOUR, Role.RESULT})

_ROUND_WORD = r"rounds?|rnd|rd|runde|rde|ronde|ronda|rodada|runda|kolo|krs|turno|туры?"
_OPPONENT = r"opp\.?|opponent|vs\.?|соп\.?|соперник|прот\.?|противник|gegner|adv\.?"
_COLOUR = r"colou?r|col\.?|цвет|цв\.?|farbe"
_RESULT = r"results?|res\.?|результат|рез\.?|рез-т|сч[её]т|ergebnis|erg\.?|resultado|résultat|uitslag"
_RATING = r"(rtng|rtg|rating|elo|рейт|эло|[dnt]wz)"
# The first pattern that matches the whole heading gives the role.
_ROLES = {
    Role.CONTACT: r".*(phone|\btel\b|mobile|тел[е.]|\bтел$|mail|почта|address|адрес|contact|контакт|"
    r"паспорт|passport|снилс|parent|родител|\bcell\b|\bмоб|telegram|whatsapp|wohnort|street).*",
    Role.BORN: r"год|[гд][./]? ?р\.?|year|born|yob|dob|d\.o\.b\.?|b-?day|b-?year|geb(\..*)?|jg\.?|jahrgang|"
    r"(?!фи|ф\.|фамилия|name).*(birth|рожд|geburt|naiss|nacim).*",
    # The dot matters: in Russian it alone tells the start number from the rank.
    Role.RANK: r"rk\.?|rg\.?|ran[kg]|place|pl\.?|platz|pos\.?|position|clas\.?|место|м\.?|ст\.ном|sija|"
    r"final (rank|place)|(итоговое|занятое) место",
    Role.NUMBER: r"s?no\.?|s?nr\.?|tl?n?nr\.?|n[º°]\.?|№( ?п/п)?|п/п|#|num(ber)?|pair( num)?|"
    r"start ?(no\.?|number)|ном\.?|номер|ст\. ?ном\.|ст\. ?№",
    Role.TEAM: r"teams?|team name|mannschaft|equipo|equipe|équipe|команд[аы]|название команды|lag|"
    r"(team|команда) ?[12]|home( team)?|away( team)?|хозяева|гости",
    Role.NAME: r"((full|first|last|given|family|player'?s?) ?)?name|surname|players?|participant|pupil|"
    r"student|имя|отчество|(фио?\b|ф\. ?и\.|фамилия)(?!.*(трен|руков|предст|учит)).*|участники?|"
    r"игрок|ученик|nimi|nombre|nome|nom|namn|navn|naam|ім'я|teilnehmer|spieler|vorname|nachname|"
    r"joueur|jugador|giocatore|speler|jméno|zawodnik|prénom",
    Role.DETAIL: r"rp|n|w|we|w-we|k|rtg ?\+/-|bo\.|.*\bid|id\b.*|fideid|код( \w+)?|typ|games|%|[+=-]|\+/-|"
    r"age|возраст|лет|alter|стол|club(/city)?|клуб(/город)?|"
    r"city|город|school|школа|class|grade|класс|verein(/ort)?|klasse|kl\.?|form|кл\.|.*(coach|трен).*|"
    r"(new|post|нов\w+|итог\w+|изм\w*\.?) (rating|рейтинг\w*)|rating change|post|prize|приз|"
    r"([ni]-)?prestasjon",
    Role.RATING: rf"(?!.*(av|mean|opp|perf|сред|ср\.|соп|after|после|\+))"
    rf".*(?<![^\W\d]){_RATING}(инг|i|n)?\b.*|"
    r"(fide|uscf|ecf|фиде|фшр|ршф)",
    Role.FEDERATION: r"fede?\.?|фед\.?|land|federation|федерация|country|страна",
    Role.TITLE: r"title|tit\.?|tite?l?|звание|разряд|разр\.?",
    Role.SEX: r"sex|gender|пол|m/f(/x)?|geschlecht|sexe|sexo",
    Role.SECTION: r"section|group|gr|группа|турнир|gruppe",
    Role.POINTS: r"pts\.?|points?|score|tot(al)?( pts| points)?|pkt\.?|punkte|punten|punti|pontos|p\.|"
    r"очки|сумма( очков)?|итого|(всего|кол-?во|количество) очков|всего|puntos|poäng|poeng|[mg]p|"
    r"(match|game|board) ?points|(командные|матчевые) очки",
    Role.TIEBREAK: r"(tb|t-?brk|tie.?break(er)?|доп|дп|т[бв]|коэфф?|wtg|wertung|desp?|dép)\.? ?[0-9]{1,2}|"
    r"tie.?break(er)?",
    Role.WHITE: r"white( player)?|player ?1|игрок ?1|белые|wei(ß|ss)|blancas|brancas|blancs|wit",
    Role.BLACK: r"black( player)?|player ?2|игрок ?2|ч[её]рные|schwarz|negras|pretas|noirs|zwart",
    Role.OPPONENT: _OPPONENT,
    Role.COLOUR: _COLOUR,
    Role.RESULT: _RESULT,
    Role.ROUND_NUMBER: rf"({_ROUND_WORD})\.?|№ тура",
}
_ROLE = re.compile("|".join(f"(?P<{role.name}>{pattern})" for role, pattern in _ROLES.items()))
_PART = rf"(?:{_OPPONENT}|{_COLOUR}|{_RESULT})"
_ROUND = re.compile(
    rf"(?:([0-9]{{1,3}}|[ivx]{{1,4}}(?= ))(?:\.|-?й|st|nd|rd|th)? ?(?:{_ROUND_WORD})\.?|"
    rf"(?:{_ROUND_WORD}|r|т|{_PART})[.#№ ]{{0,3}}([0-9]{{1,3}}))(?:[ ,:_-]*{_PART}| \(?[0-9./]{{3,10}}\)?)?"
)
_ROUND_IN_A_LINE = re.compile(
    rf"\b([0-9]{{1,3}}|[ivx]{{1,4}}(?= ))(?:\.|-?й|st|nd|rd|th)? ?(?:{_ROUND_WORD})\b|"
    rf"\b(?:{_ROUND_WORD})[.#№ ]{{0,3}}([0-9]{{1,3}})\b"
)
_NUMBERED = re.compile(r"([1-9][0-9]{0,2})(?:\.0?)?")
_RATING_KINDS = {
    RatingKind.FIDE: re.compile(r"fide|фиде|междун|^(rtgi|eloi?)$"),
    RatingKind.NATIONAL: re.compile(r"nat|uscf|ecf|local|фшр|ршф|нац|[dn]wz|^(rtgn|elon)$"),
}
_TIEBREAK = re.compile(r"^(BH|FB|SB|DE|WIN|WON|BPG|BWG|PS|KS|ARO)\b|buchh|berger|бухг|бергер", re.IGNORECASE)
_LONGEST_HEADING = 40


@lru_cache(maxsize=1 << 14)
def role_of(heading: str) -> Role | None:
    """The role that a heading has in any program's table, or None if it is not understood."""
    if len(heading) > _LONGEST_HEADING:
        return None
    if _ROUND.fullmatch(heading.lower()):
        return Role.ROUND
    match = _ROLE.fullmatch(heading.lower().rstrip(":"))
    return Role[match.lastgroup] if match and match.lastgroup else None


def column_number(heading: str) -> int | None:
    """The number of a round, from `3.Rd` or `R3`; a bare `3` may be that of an opponent in a grid."""
    if match := _NUMBERED.fullmatch(heading):
        return int(match[1])
    match = _ROUND.fullmatch(heading.lower()) if len(heading) <= _LONGEST_HEADING else None
    return place_in(match[1] or match[2]) if match else None


def counts_games(heading: str) -> bool:
    """Whether the heading is like `Game 3`: a participant's third game, in whichever round that was."""
    return bool(re.fullmatch(r"(game|партия) [0-9]{1,3}", heading.lower()))


def round_named_in(line: str) -> int | None:
    """The round in a line such as `Round 3 on 2026/08/08` or `Paarungen der 3. Runde`."""
    match = _ROUND_IN_A_LINE.search(line.lower())
    return place_in(match[1] or match[2]) if match else None


def rating_kind(heading: str) -> RatingKind | None:
    return next((kind for kind, pattern in _RATING_KINDS.items() if pattern.search(heading.lower())), None)


def names_a_tiebreak(heading: str) -> bool:
    """Whether the heading is one of the commonest tie-breaks, which count wherever they stand."""
    return bool(_TIEBREAK.search(heading))
