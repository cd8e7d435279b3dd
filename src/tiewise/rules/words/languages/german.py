"""The usual words of German regulations."""

from tiewise.rules.words.languages.words import Words

WORDS = Words(
    buchholz=r"buch+olz(?:wertung|zahl|punkte\w?)",
    sum_of_buchholz=r"buch+olz ?summe\w*|fein ?buch+olz\w*|verfeinerte\w? buch+olz\w*|summe der buch+olz\w*",
    berger=r"sonneborn berger(?:wertung|zahl)|sobe",
    encounter=r"direkte\w? (?:vergleich\w*|begegnung\w*)",
    progressive=r"fortschritts?(?:wertung)?|summenwertung",
    performance=r"turnierleistung",
    rating=r"dwz|twz|wertungszahl",
    wins=r"siegen?|siegwertung|gewinnpartien|gewonnene[nr]?|schwarzsiege",
    black=r"schwarz(?:en)?|schwarzpartien|schwarzsiege",
    points=r"punkten?|punktzahl",
    match_points=r"mannschaftspunkten?",
    game_points=r"brettpunkten?",
    berlin=r"berliner",
    average=r"durchschnitt\w*|schnitt",
    opponents=r"gegner\w*",
    total=r"summe",
    unmistakable=r"fortschrittswertung|summenwertung|direkte\w? vergleich|anzahl der siege",
    not_computed=r"alter|jungere\w?",
    uncut=r"volle\w?|ohne streich\w+",
    of_colour=r"gespielten?|steinen|figuren",
    of_points=r"erzielten?|erreichten?",
    filler=r"der|die|das|dem|den|des|nach|mit|und|wertung|feinwertung|anzahl|zahl|partien|spieler\w?",
    more=r"hohere\w?|bessere\w?|grossere\w?|mehr|meisten",
    less=r"niedrigere\w?",
    without=r"ohne(?: das| den| die)?",
    dropped=r"gestrichen\w*",
    cut=r"(?<!ohne )streich(?:ergebnis|wertung|resultat)\w*|streicher",
    median=r"mittlere\w?|gemittelte\w?",
    best=r"beste\w?",
    worst=r"schlechteste\w?|schwachste\w?",
    one_worst=r"schlechteste",
    what_is_cut=r"ergebnis\w*",
    one=r"eine[mrn]?",
    two=r"zwei",
    three=r"drei",
    unplayed=r"kampflose\w?(?: partien)?",
    restricting=r"ausser|nur|statt|weiss",
    negation=r"nicht|keine?",
    that_is=r"d h",
    playoff=r"(?:blitz)?stichkampf\w*|blitzpartie\w*|entscheidungspartie\w*|blitzentscheid\w*",
    lots=r"das los|^los$|losentscheid\w*",
    shared=r"geteilt",
    tie=(
        r"punkt(?:e)?gleich\w*|gleichstand|gleichheit|gleiche[rn] (?:anzahl (?:an|von|der) )?\w*punkt\w+|"
        r"(?:sind|ist) (?:\w+ ){0,4}gleich(?:auf)?|gleich viele \w*punkte|feinwertungen|zweitwertung"
    ),
    still_tied=(
        r"(?:erneute\w|weitere\w) (?:gleichstand|gleichheit)|(?:(?:ist|sind) )?auch (?:\w+ ){1,2}gleich|"
        r"(?:dritt|viert)wertung|(?:bringt|ergibt) (?:\w+ ){0,3}keine entscheidung|notfalls|"
        r"(?:zweite|dritte|vierte)[sr]? (?:feinwertung|wertung|kriterium)"
    ),
    then=r"danach|dann|zuletzt|anschliessend|schliesslich|sodann",
    decides_places=r"(?:platzierung|rangfolge) (?:\w+ ){0,3}nach",
    leads_to=r"gibt|entscheide[nt]|gilt|gelten|zahl(?:t|en)|erfolgt|ermittelt|wird|werden",
    follows=(
        r"den ausschlag|ge\w+t|ermittelt|berechnet|bestimmt|entscheide[nt]|herangezogen|angewendet|uber die"
    ),
    by=r"nach|durch",
    article=r"die|das|den",
    when=r"bei|wenn|falls|sind|ist|haben",
    prose=(
        r"der reihe nach|in dieser|erste[sr]?|kriterium|erst|gewertet|dabei|hierbei|zwischen|zur|sich|bei|"
        r"zuerst|zunachst|als|ist|sind|es|"
        r"folgende\w?|reihenfolge|kriterien|wertungen|platzierung|im|fur|uber"
    ),
    links=r"mit|der|die|das|dem|den|nach|und",
    item=r"\w*wertung|anzahl",
    prizes=r"\w*preis\w*|pokal\w*|urkunde\w*",
    pairing=r"auslosung|paarung\w*",
    other_topic=r"schiedsrichter\w*|turnierleit\w+|bedenkzeit|startgeld|anmeldung|siegerehrung|ausgewertet",
    swiss=r"schweizer",
    round_robin=r"rundenturnier\w*|rundensystem|vollrundig\w*",
    teams=r"mannschaft(?:en)?",
    part_of_event=r"gruppe [a-e]",
    page=r"seite",
    conjunction=r"und|sowie",
    alternative=r"oder|bzw",
    after_a_comma=r"ohne|oder|mit (?:einem|einer|zwei)",
    after_a_line=r"mit",
    abbreviations=r"bzw|ggf",
)
