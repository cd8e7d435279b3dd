"""The usual words of Spanish regulations."""

from tiewise.rules.words.languages.words import Words

WORDS = Words(
    sum_of_buchholz=r"suma de (?:los )?buc?h+ol\w+",
    encounter=(
        r"resultados? (?:particular(?:es)?|individual(?:es)?|entre)|"
        r"(?:encuentros?|enfrentamientos?|resultados?) directos?"
    ),
    progressive=r"progresivos?|acumulativos?",
    rating=r"elo",
    wins=r"victorias|ganadas",
    black=r"negras",
    points=r"puntos|puntuacion",
    match_points=r"puntos (?:de|por) (?:match|encuentro|equipo)",
    game_points=r"puntos (?:de|por) (?:partida|tablero)s?|puntos olimpicos",
    average=r"promedio|(?<=elo )medio|media(?= de)",
    opponents=r"rivales|oponentes|adversarios|contrarios|rival|oponente",
    total=r"suma",
    unmistakable=r"progresivo|acumulativo|resultado particular|encuentro directo|numero de victorias",
    not_computed=r"edad|brasileno|recursiv\w+",
    uncut=r"total(?:es)?|completo",
    of_encounter=r"equipos|entre|empatados|implicados|ellos|si procede",
    of_colour=r"jugadas|piezas",
    of_points=r"obtenid\w+|total",
    filler=r"el|la|los|las|de|del|por|con|en|y|sistemas?|numero|partidas|jugador(?:es)?|resultados?",
    more=r"mayor|mejor|mas",
    less=r"menor",
    without=r"(?:menos|sin|quitando|eliminando|descartando|excluyendo)(?: el| la| los)?",
    dropped=r"elimin\w+|descart\w+|quit\w+|exclu\w+",
    cut=r"corte|cortado|truncado|menos(?= [1-9]\b(?! peor))",
    median=r"mediano|(?<!elo )medio",
    best=r"(?:el )?mejor(?:es)?",
    worst=r"(?:el )?peor(?:es)?",
    one_worst=r"peor",
    what_is_cut=r"resultados?",
    one=r"uno",
    two=r"dos",
    three=r"tres",
    unplayed=r"partidas no jugadas",
    restricting=r"excepto|salvo|solo|blancas|virtual|ajust\w+",
    negation=r"no se",
    that_is=r"es decir",
    playoff=r"partidas? (?:rapidas?|relampago|de desempate)|match de desempate|muerte subita",
    lots=r"sorteo",
    other_order=r"orden (?:\w+ ){0,9}?(?:sortear\w+|por sorteo)|sortear\w* (?:\w+ ){0,6}?(?:orden|sistemas)",
    shared=r"repart\w+|compart\w+",
    tie=(
        r"desempat\w+|empat\w+(?: a puntos)?|iguald?ad\w*(?: (?:de|a) puntos)?|"
        r"(?:mismos puntos|misma puntuacion)"
    ),
    still_tied=(
        r"(?:persist\w+|contin\w+|mant\w+) (?:el empate|la igualdad)|(?:si|de) persist\w+|si es necesario|"
        r"en (?:segundo|tercer|cuarto|ultimo) (?:lugar|caso|termino)|"
        r"(?:segundo|tercer|cuarto) (?:criterio|desempate)"
    ),
    then=r"luego|despues|a continuacion|por ultimo|finalmente|seguido del?",
    leads_to=(
        r"(?:aplica|utiliza|usa|emplea|resolve|decidi|deshace|deshara|"
        r"determina|prevalece)(?:n|ra|ran)?|resuelven?|seran?|son"
    ),
    by=r"atend\w+ al?|por|mediante|segun",
    article=r"el|la|los|las",
    when=r"si|cuando|en caso",
    prose=(
        r"es|primer|ese|dicho|si|se|a|al|para|caso|siguientes?|orden|este|asi|criterios?|primero|"
        r"lugar|mediante|segun|clasificacion|torneo"
    ),
    links=r"el|la|los|las|de|del|por|con|en|y",
    item=r"sistema|numero de|suma de",
    prizes=r"premios?|trofeos?|medallas?",
    pairing=r"emparejamientos?",
    other_topic=r"arbitr\w+|organiza\w+|inscripci\w+|ritmo|reclamaci\w+",
    swiss=r"suizo",
    round_robin=r"(?:sistema (?:de )?|una |por |es )liga|liga a \w+ vueltas?|todos contra todos",
    teams=r"equipos",
    part_of_event=r"sub ?\d+|grupo [a-e]",
    page=r"p[aá]gina|pág\.",
    conjunction=r"y",
    alternative=r"o",
    after_a_comma=r"o|menos|sin|quitando|eliminando|descartando|excluyendo",
)
