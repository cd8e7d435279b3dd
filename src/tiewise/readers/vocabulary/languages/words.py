"""The kinds of word that a language gives to the readers of tables."""

from typing import NamedTuple


class Words(NamedTuple):
    """One language's words. Each field is a pattern in lower case, unless its comment says otherwise."""

    # Whole headings, by the role that they give a column.
    rank: str = ""
    number: str = ""
    team: str = ""
    name: str = ""
    born: str = ""
    detail: str = ""
    federation: str = ""
    title: str = ""
    sex: str = ""
    section: str = ""
    points: str = ""
    match_points: str = ""
    game_points: str = ""
    white: str = ""
    black: str = ""
    opponent: str = ""
    colour: str = ""
    result: str = ""
    rating_body: str = ""
    # Before a number or after it.
    round: str = ""
    round_letter: str = ""
    game: str = ""
    tiebreak: str = ""

    # Parts of headings.
    contact: str = ""
    birth: str = ""
    # A heading that starts so is of names, though it goes on to ask for the birth.
    start_of_a_name: str = ""
    rating: str = ""
    not_a_rating: str = ""
    fide_rating: str = ""
    national_rating: str = ""
    id: str = ""
    common_tiebreak: str = ""
    # Of a column of any number of words, such as a club's.
    free_text: str = ""
    # Where only spaces part the headings: words that are never a heading's last, and never its first.
    opens_a_heading: str = ""
    ends_a_heading: str = ""

    # Whole headings that are short for a tie-break.
    buchholz: str = ""
    buchholz_cut: str = ""
    median_buchholz: str = ""
    berger: str = ""
    progressive: str = ""
    wins: str = ""

    # Cells. The letters of the colours are plain strings, and `b` is left out, as it is either.
    white_letters: str = ""
    black_letters: str = ""
    white_word: str = ""
    black_word: str = ""
    male: str = ""
    female: str = ""
    unrated: str = ""
    # After a place's number or a round's.
    ordinal_ending: str = ""
    place_word: str = ""
    # In a crosstable's cell: the pairing-allocated bye.
    bye_cell: str = ""
    # In a list of games, where the opponent would be: byes by their usual points.
    bye: str = ""
    half_bye: str = ""
    zero_bye: str = ""
    # In a list of games, where the result stands.
    win: str = ""
    draw: str = ""
    loss: str = ""
    forfeit: str = ""
    pending: str = ""
    versus: str = ""
    # Anywhere in a row.
    sum: str = ""
    out_of_competition: str = ""

    # The lines around a table.
    view: str = ""
    final_table: str = ""
    not_before_final: str = ""
    after: str = ""
    number_of_rounds: str = ""
    # The labels of the start, and those that may also stand beside a signature.
    start_label: str = ""
    date_label: str = ""
    until: str = ""
    day_ending: str = ""
    # A line with these has another date than the start: of printing, an age limit, a rating list, a
    # deadline, a document or an anniversary.
    other_date: str = ""
    # Labels of the system, and those of one word, which need a colon.
    system_label: str = ""
    system_word: str = ""
    swiss: str = ""
    round_robin: str = ""

    # Words in their order, with a space between them and `|` between the forms of one.
    months: str = ""
    ordinals: str = ""
