"""The few words that are known of other languages. Beyond them, a table is read by its cells alone."""

from tiewise.readers.vocabulary.languages.words import Words

DUTCH = Words(
    name="naam|speler",
    points="punten",
    white="wit",
    black="zwart",
    result="uitslag|resultaat",
    black_letters="z",
    bye="vrij",
    pending="doorgeschoven",
    final_table="eindstand",
    after="na",
    until="t/m",
    other_date="volgende ronde",
    system_label="pairing systeem",
    system_word="systeem",
    swiss="zwitsers",
    months="januari februari maart|mrt april mei juni juli augustus september oktober november december",
)

# Norwegian, Swedish and Danish.
NORDIC = Words(
    team="lag",
    name="namn|navn",
    detail="klubb|(?:[ni]-)?prestasjon|ny elo",
    points="poäng|poeng",
    fide_rating="^i-",
    national_rating="^n-",
    white_letters="vh",
    final_table="endelig resultatliste",
    view="resultatliste",
    date_label="dato",
)

FINNISH = Words(
    rank="sija",
    name="nimi",
    round="krs",
)

# Polish, Czech and Ukrainian.
SLAVIC = Words(
    name="jméno|zawodnik|ім'я",
    round="runda|kolo",
    black_letters="cčц",
)
