"""The words of English regulations."""

from tiewise.rules.words.languages.words import Words

_BUCHHOLZ = r"bu[ck]{0,2}h{1,2}[oa]l[tzs]+e?s?|buchol\w*"
_BERGER = r"son{1,2}[ea]?[nr]?b[oe]r[ng]e?(?: ?berge?r)?|berger|neustadtl"
_OPPONENTS = r"opponents?|opposition"
_MATCH_POINTS = r"match ?points?|(?:team|league) points"
_TIE_BREAK = r"tie ?break\w*"
_LEVEL = r"tied?|level|equal|the same|identical|drawn"
_ORDINAL = r"first|second|third|fourth|fifth|1st|2nd|3rd|[4-9]th|next|last|final|primary|main"
_IF = r"if|when|where|should|in case"

WORDS = Words(
    buchholz=_BUCHHOLZ,
    sum_of_buchholz=rf"sum of (?:the |all )?(?:opponents? (?:s )?)?(?:{_BUCHHOLZ})|(?:{_BUCHHOLZ}) sum|bhs",
    berger=rf"{_BERGER}|s b",
    koya=r"ko[yj]a",
    encounter=(
        r"direct (?:encounters?|match(?:es)?|games?|results?|confrontation)|head (?:to|2) head|"
        r"mutual (?:games?|results?|match(?:es)?|encounters?)|"
        r"(?:individual|personal) (?:encounters?|games?(?! points))|"
        r"(?:results?|games?|match(?:es)?) (?:s )?(?:played )?(?:between|among)|"
        r"(?:games?|match(?:es)?|won when) (?:(?:that )?they (?:have )?played |with )(?:against )?each other|"
        r"games? against each other|results? of the (?:tied )?players in the same (?:point|score) group"
    ),
    progressive=r"progressi\w+|progress|cumulative",
    performance=r"performances?",
    rating=r"ratings?|elo|(?<=er )rated|(?<=est )rated",
    wins=r"wins|win|won|victor(?:y|ies)",
    games_won=r"games won|won games",
    black=r"blacks?",
    points=r"points|^(?:total )?score$|(?:(?<=by )|(?<=then ))(?:total )?score$",
    match_points=_MATCH_POINTS,
    game_points=r"(?:game|board|individual) ?points?",
    secondary_score=r"secondary score",
    standard_points=r"standard points",
    rounds_elected=r"elected to play",
    pairing_number=r"pairing number|start\w* (?:number|rank)",
    board_count=r"board count",
    berlin=r"berlin",
    arranz=r"arranz",
    top_board=r"(?:top|first|highest) boards?|boards? (?:1|one)",
    bottom_board=r"bottom boards?",
    average=r"average[d]?|mean|avg",
    fore=r"fore",
    extended=r"extended",
    perfect=r"perfect",
    opponents=(
        rf"{_OPPONENTS}|every(?:one|body) (?:\w+ ){{1,3}}played|players (?:you|they) (?:have )?(?:met|faced)"
    ),
    total=r"sum|total|combined|aggregate",
    over_the_board=r"over the board",
    unmistakable=(
        r"progressive|cumulative|cum ?op\w*|direct encounters?|head (?:to|2) head|median|sol+koff?|kashdan|"
        r"harkness|mod med|common games?|board count|(?:number of|most|more) (?:games )?(?:wins|won|blacks?)|"
        r"(?:average|mean) (?:\w+ )?rating of (?:\w+ )?opponents|sum of (?:\w+ )?opponents? (?:s )?scores?"
    ),
    not_a_name=r"berger (?:pairing )?tables?|(?:work|games?) in progress|progressive (?:prizes?|jackpot)",
    not_computed=r"age|younge\w+|olde(?:r|st)|alphabet\w*|fewe\w+ (?:losses|draws)",
    modified_median=r"mod(?:ified)? ?med(?:ian)?",
    solkoff=r"sol+koff?",
    us_cumulative=r"cum",
    opponents_cumulative=(
        r"cum(?:ulative)?(?: of)? ?op(?:p|ps|position|ponents?)?|"
        r"op(?:p|ps|position|ponents?)?(?: s)? ?cum(?:ulative)?"
    ),
    us_median=r"harkness|median harkness|harkness median",
    kashdan=r"kashdan",
    us_encounter=r"(?:game )?(?:results?|games?) (?:between|among) tied(?: players)?|common games?",
    around_a_name=rf"the|systems?|method|scores?|points|{_TIE_BREAK}",
    cumulative=r"cumulative",
    sum_of_scores=(
        r"(?:sum|total) (?:of )?(?:all |the |your |their ){0,3}(?:opponents? (?:s )?)?(?:final )?"
        rf"(?:scores?|points)(?: of)?(?: all| the| each of){{0,3}}(?: (?:{_OPPONENTS}))?"
    ),
    uncut=r"total|full|uncut|no cut",
    of_berger=r"defeated|beaten|drawn|half|plus|total",
    of_encounter=(
        rf"(?:same|equal) (?:number of )?(?:{_MATCH_POINTS}|points?|score)|"
        r"(?:if|where|when) (?:applicable|any|possible|available|played|they (?:have )?(?:met|played))"
        r"(?: each other)?|tied|tying|between|among|them|involved|concerned|in question|group|who|have|"
        r"teams?|sides|match(?:es)?|winner|won|members|clubs|schools|(?:against )?each other|outcome|"
        r"records?|the two|those|these|level"
    ),
    of_koya=r"50 ?%|or more|at least|points|scored|achieved|against|who|have",
    of_progressive=r"sum|points|round by round",
    of_wins=r"matches|match|total|overall",
    of_colour=r"had|often|played|pieces|colou?r|as|times|playing",
    of_points=(
        r"sum|total|aggregate|combined|individual|scored|achieved|obtained|gained|earned|accumulated|"
        r"overall|(?:across|over) (?:all )?(?:the )?boards"
    ),
    of_boards=(
        r"(?:working )?down(?:wards)?|(?:starting )?from|"
        r"(?:then )?(?:boards? )?2(?: (?:and )?3(?: (?:and )?4)?)?|etc|and so on"
    ),
    next_boards=(
        r"(?:working down|starting) from (?:the top|board one)|"
        r"(?:boards? )?(?:[2-9]|second|third|fourth|two|three|four)(?: boards?)?|etc|and so on(?: down)?"
    ),
    of_bottom_board=r"elimination|excluding",
    of_rounds_elected=r"rounds|one",
    own=r"own",
    unplayed_as_white=r"unplayed games (?:\w+ ){1,7}?white",
    filler=(
        r"the|a|an|of|by|in|on|to|for|with|and|s|is|are|their|his|her|your|all|according|using|used|system|"
        rf"method|scores?|{_TIE_BREAK}|coefficients?|number|no(?= of)|results?|games?|players?|participants?|"
        r"tournament|following|order|criteria|priority|descending|once(?= the)|value|first$|alone$"
    ),
    more=r"greate(?:r|st)|highe(?:r|st)|large(?:r|st)|most|more|better|best|superior",
    less=r"lowe(?:r|st)|smalle(?:r|st)",
    without=(
        r"(?:without|excluding|minus|less|dropping|discarding|ignoring|omitting|not counting|not including|"
        r"leaving out|reduced by|"
        r"except)(?: the)?"
    ),
    dropped=(
        r"drop\w*|discard\w*|remov\w+|exclud\w+|disregard\w*|ignor\w+|omit\w*|left out|not counted|cut|"
        r"deduct\w*"
    ),
    cut=r"cut|truncated|minus(?= [1-9]$)",
    median=r"median",
    best=r"best|highest|strongest",
    worst=r"worst|lowest|weakest",
    one_worst=r"(?:worst|lowest|weakest)(?! \w+s\b)",
    what_is_cut=r"results?|scores?|scoring",
    one=r"one",
    two=r"two",
    three=r"three",
    forfeits=r"forfeit(?:s|ed)?(?: wins| games)?|defaults?",
    unplayed=r"unplayed(?: games| rounds)?",
    byes=r"byes?",
    including=r"including|counting|incl",
    counted=r"count|(?:are )?included|as games",
    not_counted=r"(?:are |do )?not count(?:ed)?|(?:are )?excluded",
    as_draws=r"(?:(?:counts?|counted|are|as|treated|will|shall|be|a) ){1,5}draws?",
    only_if_all_met=(
        r"(?:(?:applies |applied |but )?only )?(?:if|when|provided(?: that)?) (?:\w+ ){0,2}all "
        r"(?:\w+ ){0,7}?(?:met|played)(?: (?:against )?(?:each other|one another))?"
    ),
    national=r"national|uscf",
    fide=r"fide|international",
    restricting=(
        r"except\w*|unless|instead|revers\w+|before|prior|fewe\w+|least|twice|doubled?|white|women|virtual|"
        r"same (?:club|school|team|federation|country|town)|"
        r"modified|adjusted|weighted|(?:first|last|final) (?:\w+ )?rounds?|only (?:if|when|for|in|the)"
    ),
    negation=r"not|never|cannot|\w+n t",
    that_is=r"i e|that is|which is|meaning|also known as|aka|defined as|calculated",
    is_defined_as=r"is|are|means|equals|adds|sums|counts|evaluates|compares",
    which=r"which",
    for_example=r"examples?|e g|for instance|suppose",
    refers_back=r"this|it|only|applies|applied",
    beaten=r"beat\w*|defeat\w+|dr[ae]wn?|draws|half|multipl\w+|won against",
    each_round=r"(?:each|every) round|running|round by round|previous round",
    each_other=r"each other|one another|between|among\w*|against|met|played|beat|won|winner",
    half=r"50|half",
    reference=(
        r"fide|c ?0?[27]|handbook|rule ?book|art(?:icle)?|rules?|regulations|us ?chess|uscf|34e\d*|see|"
        r"below|above|"
        r"swiss ?(?:manager|sys|perfect|master)|vega|program\w*|software|computer|code|tb ?\d?|"
        r"(?:higher|more) is better|calculated|computed|defined"
    ),
    playoff=(
        rf"play ?offs?|armageddon|sudden death|(?:blitz|rapid|speed|extra|additional|{_TIE_BREAK}) "
        r"(?:chess )?(?:games?|match(?:es)?)"
    ),
    fast_game=r"blitz|rapid",
    lots=r"(?<!a )lots?|toss|coin|random(?:ly)?(?: draw)?",
    shared=r"shared?|split(?! them)|divided|joint\w*|co champions?",
    other_order=(
        r"(?:random|reverse|any|no particular|not in (?:\w+ )?) ?order|order is reversed|"
        r"order (?:\w+ ){1,2}drawn|"
        r"(?:order|sequence) (?:\w+ ){0,5}?(?:announced|chosen|posted|discretion|"
        r"(?:decided|determined|set) (?:by the (?:\w+ )?(?:arbiter|director|td|organi[sz]er)s?|later))|"
        rf"order of (?:\w+ ){{0,2}}{_TIE_BREAK} (?:\w+ ){{0,6}}?(?:lots?|drawn|random\w*)"
    ),
    first_place=r"(?:first|1st) place|perfect scores?|title|champion\w*",
    tie=(
        rf"(?:{_IF}) (?:\w+ ){{0,9}}?(?:{_LEVEL})(?: (?:on |number of |"
        rf"in )?(?:{_MATCH_POINTS}|points|scores?))?|"
        rf"{_TIE_BREAK}|ties|a tie|tied|"
        rf"(?:same|equal|identical) (?:number of |final )?(?:{_MATCH_POINTS}|points|scores?)|"
        r"(?:finish\w*|end\w*|are) (?:level|equal)|(?:level|equal) on (?:match )?points|equality|"
        r"dead heat|(?:cannot|can t) be (?:split|separated)(?: that way)?"
    ),
    tiebreaks=_TIE_BREAK,
    still_tied=(
        rf"(?:{_IF}) (?:\w+ ){{0,6}}?(?:still|also|again|remains?|"
        rf"persists?)(?: (?:a |be )?(?:{_LEVEL}|unresolved))?|"
        r"(?:if|when|where|should) (?:this|that|these|those|it|"
        rf"(?:the )?(?:{_BUCHHOLZ}|{_BERGER})) (?:\w+ ){{0,3}}?"
        rf"(?:{_LEVEL}|fails?)(?: to \w+(?: them| the tie)?)?|"
        r"(?:if|when|where|should) (?:\w+ ){1,5}?(?:not|"
        r"\w+n t) (?:\w+ )?(?:met|meet|play(?:ed)?|decid\w+|decisive|"
        r"resolv\w+|separat\w+|break|broken|appl\w+|settle\w*)(?: each other| or drew| or it was drawn)?|"
        r"(?:comes?|is) (?:next|second|third|last)|failing (?:that|this|which)|"
        r"if (?:necessary|needed|required|need be)|^last(?= is| comes)|still (?:tied|level|equal|the same)|"
        r"(?:further|remaining) ties?|(?:second|third|fourth|fifth|2nd|3rd|[4-9]th|next|last|final) "
        rf"(?:{_TIE_BREAK}|criterion)|last (?:of all|resort)|(?:next|then) comes?|"
        r"^(?:second|third|fourth|fifth)$|^the (?:second|third|fourth|fifth|next|last)(?= is)"
    ),
    then=(
        r"(?<=we )also|then|followed by|after that|afterwards|thereafter|finally|lastly|secondly|thirdly|"
        r"^(?:next|second|third|also)"
    ),
    otherwise=r"otherwise|else",
    decides_places=(
        r"(?:places?|placings|rankings?|standings|winners?) (?:\w+ ){0,3}(?:determined|decided)|ranked"
    ),
    leads_to=(
        r"(?:we|you) (?:will )?\w+(?: at)?|(?:be|is|are) \w+ed|split|decided|determined|broken|"
        r"resolved|separated|settled|ranked|awarded|calculated|established|"
        r"uses?|used|using|appl(?:y|ied|ies)|go(?:es)? (?:by|to)|based on|according to|is|are|be|"
        r"(?<!this )(?<!it )(?:(?:look|go)\w* (?:first |next )?(?:at|to)|considers?|compares?|checks?)|"
        r"(?:first|1st) criterion|"
        r"(?:player|team|one) (?:with|having)|(?:who|whoever|that|which) has|namely"
    ),
    follows=(
        r"will|shall|(?:is|are) (?:\w+ed|given|the decid\w+|decisive)|settles?|breaks?|applies|"
        r"counts? (?:first|next|last)|separates?|resolves?|prevails?|serves?|"
        r"comes|goes|decides?|determines?|takes|gets|receives|to (?:break|decide|determine)"
    ),
    by=(
        r"(?:reference|regard|recourse|resort) to|by|on|upon|using|via|through|applying|follows|places from|"
        r"(?:club|school|side|child|competitor|participant|entrant|person)s? (?:with|having)"
    ),
    article=r"the",
    when=_IF,
    those=r"those|these|this|that|it",
    prose=(
        rf"{_ORDINAL}|firstly|will|shall|be|been|being|was|has|have|there|it|this|that|these|those|they|them|"
        r"we|who|whoever|which|as|at|if|when|case|event|events|tournaments|two or more|2 or more|two|several|"
        r"any|one|follows|follow|listed|below|sequence|turn|successively|respectively|precedence|preference|"
        r"importance|systems|methods|rules|procedures?|criterion|standard|usual|official|fide|us ?chess|uscf|"
        r"places?|placings?|positions?|rankings?|standings|winners?|(?:placed|ranked|ranks|finishes) "
        r"(?:higher|ahead|above)|(?:higher|better) (?:place|position|rank)\w*|(?<=\w )wins(?= the|$)|"
        r"teams?|competitors|between|among|basis|means|account|into|taken|considered|given|applicable|"
        r"held|played|run|format|end|finish\w*|decisive|break|breaking|but|so|also|tie|applies|both|cases|"
        r"reference|(?!only|randomly|inversely|reversely)\w{4,}ly|too|whose|"
        r"manner|placed|higher(?= place| rank|$)|"
        r"back ?up|members|instance|closed|groups|one after (?:the other|another)|per|applying|ahead|"
        r"application|what|comes?|goes|way|thus|ordered|"
        r"we|you|normal|default|computer|determination|"
        r"determining|results|individual|troph(?:y|ies)|titles?|purposes?|"
        r"(?:sections?|group)(?! \w\b)"
    ),
    links=r"the|a|an|of|by|in|(?<!so )on|to|for|with|and|is|are|their|using|according",
    item=(
        r"results? (?:of|in|against)|coefficient|system|method|number of|sum of|"
        r"difference|percentage|ratio|average|scores?|criterion|most|fewest|highest|lowest"
    ),
    prizes=r"prizes?|cash|money|troph(?:y|ies)|medals?|awards?|certificates?|cups?",
    pairing=r"pairings?(?! number)|paired|seed\w*|colou?r allocation",
    other_topic=(
        r"arbiters?|directors?|td|organi[sz]ers?|appeals?|protests?|time control|minutes|clocks?|entry|"
        r"entries|fees?|regist\w+|venue|schedule|phones?|rated|ceremony|contacts?|laws|eligib\w+|regulations|"
        r"please|thanks|decisions?|discretion|chief|byes?|default time|qualif\w+"
    ),
    for_a_win=(
        r"(\d|two|three) (?:match )?(?:points? )?(?:for|per) (?:a |each )?(?:match )?(?:win|won)|win (\d)"
    ),
    for_a_draw=(
        r"(\d|one) (?:match )?(?:points? )?(?:for|per) (?:a |each )?(?:match )?(?:drawn?|tie)|draw (\d)"
    ),
    swiss=r"swiss(?:es)?(?! (?:manager|sys|perfect|master|chess))",
    round_robin=r"round ?robins?|all play alls?",
    teams=r"teams?(?! points)",
    individuals=(
        r"individual (?:standings|event|competition|tournament|ranking|ties|places|\w*breaks?)|individuals"
    ),
    part_of_event=(
        r"(?:section|group|division|category|tournament) (?:[a-e]|"
        r"\d+)(?! tie)|(?:u|under) ?\d+|juniors?|seniors?|"
        r"(?:three|3) or more|more than (?:two|2)|(?:two|three|multi) way|girls|boys|women|ladies|"
        r"veterans|(?:open|major|minor|reserve|novice|championship) sections?|"
        r"(?:other|remaining) (?:\w+ )?(?:places|positions|sections|groups|ties)|"
        r"(?:in|for) the (?:blitz|rapid|classical|final|finals|open|major|minor)(?! (?:play|standings|rank))|"
        r"^(?:blitz|rapid|classical|open|major|minor)$"
    ),
    item_label=r"(?:tb|tie[- ]?break(?:er)?|criterion|step)(?: no\.?)?",
    page=r"page|p\.",
    conjunction=r"and",
    alternative=r"or",
    after_a_comma=(
        r"without|excluding|including|not counting|not including|minus|"
        r"added|leaving|dropping|ignoring|discarding|omitting|but only|only|if all|provided|"
        r"who|which|or|etc|and so on|cut(?= ?\d)|if (?:applicable|any)"
    ),
    after_a_line=r"with|of|between|among|cut|opponents|pieces|against|played",
    unfinished=r"number|sum|average|direct|modified|sonneborn|most|greater|higher|without|between|to|be",
    opens_a_sentence=r"prizes|trophies|if|ties",
    abbreviations=r"art|no|op|opp|mod|med|cum|avg|incl|etc|vs|approx",
)
