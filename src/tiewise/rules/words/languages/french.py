"""The usual words of French regulations."""

from tiewise.rules.words.languages.words import Words

WORDS = Words(
    sum_of_buchholz=r"somme des buc?h+ol\w+",
    encounter=r"(?:confrontations?|rencontres?) directes?",
    progressive=r"cumulatif|progressif",
    wins=r"victoires|gagnees",
    black=r"noirs|noires",
    match_points=r"points de match",
    game_points=r"points de parties?",
    average=r"moyenne|moyen",
    opponents=r"adversaires?",
    total=r"somme",
    unmistakable=r"cumulatif|confrontation directe|nombre de victoires",
    of_colour=r"jouees|pieces",
    filler=r"le|la|les|l|de|des|du|d|au|aux|par|avec|et|systeme|nombre|parties|joueurs?|resultat",
    more=r"plus grand|meilleure?",
    without=r"(?:sans|moins|on (?:retire|enleve)|en (?:retirant|enlevant))(?: le| les)?",
    cut=r"tronque",
    worst=r"plus (?:faibles?|mauvais|bas)|moins bons?|pires?",
    one_worst=r"plus faible|moins bon|pire|plus (?:mauvais|bas)(?! \w+s\b)",
    what_is_cut=r"resultats?|adverses?",
    best=r"meilleurs?",
    two=r"deux",
    three=r"trois",
    restricting=r"sauf|seulement|blancs",
    negation=r"pas",
    that_is=r"c est a dire",
    playoff=r"barrages?|match de departage",
    lots=r"tirage au sort",
    shared=r"partages?",
    tie=r"departag\w+|ex ?aequo|egalite(?: de points)?|(?:en ont )?autant|meme nombre de points",
    still_tied=(
        r"nouvelle egalite|egalite (?:persist|subsist)\w+|si (?:necessaire|besoin)|a defaut|"
        r"en dernier (?:recours|lieu|ressort)|(?:deuxieme|troisieme|quatrieme)(?: departage| critere)?"
    ),
    then=r"puis|ensuite|enfin|suivi d[eu]",
    leads_to=r"sont|seront|sera|est|utilises?|separes|classes|etabli|fait|fera",
    by=r"par|au|selon|(?:compte|fonction) d(?:es?|u)",
    article=r"le|la|les",
    when=r"si|en cas|lorsqu\w*|quand",
    prose=(
        r"en|cas|a|dans|cet|ordre|suivants?|selon|abord|successivement|classement|se|pour|tournoi|criteres?|"
        r"premier|si"
    ),
    links=r"le|la|les|l|de|des|du|au|aux|par|et",
    item=r"systeme|nombre de|somme de",
    prizes=r"prix|coupes?|medailles?",
    pairing=r"appariements?",
    other_topic=r"arbitr\w+|cadence|inscriptions?",
    swiss=r"suisse",
    round_robin=r"toutes rondes",
    teams=r"equipes",
    conjunction=r"et",
    alternative=r"ou",
    after_a_comma=r"sans|ou",
    french_usage=r"tronque|departag\w+|cumulatif|puis|confrontation directe|nombre de victoires|médian",
)
