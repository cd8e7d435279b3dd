"""The kinds of word that a language gives to the reader of lists."""

from typing import NamedTuple


class Words(NamedTuple):
    """One language's words. Each field is a pattern of whole words, with one space between them.

    They are in lower case, without punctuation or Latin accents, and with е for ё. Every repetition of
    words is bounded, so that a long text is read in linear time.
    """

    # The names of tie-breaks, and the parts that `names` puts them together from.
    buchholz: str = ""
    sum_of_buchholz: str = ""
    berger: str = ""
    koya: str = ""
    encounter: str = ""
    progressive: str = ""
    performance: str = ""
    rating: str = ""
    wins: str = ""
    games_won: str = ""
    black: str = ""
    points: str = ""
    match_points: str = ""
    game_points: str = ""
    secondary_score: str = ""
    standard_points: str = ""
    rounds_elected: str = ""
    pairing_number: str = ""
    board_count: str = ""
    berlin: str = ""
    arranz: str = ""
    top_board: str = ""
    bottom_board: str = ""
    average: str = ""
    averaged: str = ""  # said of Buchholz, it is as often the median as the mean
    fore: str = ""
    extended: str = ""
    perfect: str = ""
    opponents: str = ""
    total: str = ""
    over_the_board: str = ""
    # Names that mean a tie-break wherever they stand, unlike "wins" or "rating".
    unmistakable: str = ""
    # Words that only look like a name, such as "Berger tables".
    not_a_name: str = ""
    # Tie-breaks that are not computed.
    not_computed: str = ""

    # The whole names of US tie-breaks, less `around_a_name`.
    modified_median: str = ""
    solkoff: str = ""
    us_cumulative: str = ""
    opponents_cumulative: str = ""
    us_median: str = ""
    kashdan: str = ""
    us_encounter: str = ""
    around_a_name: str = ""
    # It is the US tie-break in a US list, and the progressive score in any other.
    cumulative: str = ""

    # What may stand beside a name, as it only says again what the name means.
    sum_of_scores: str = ""
    uncut: str = ""
    of_berger: str = ""
    of_encounter: str = ""
    of_koya: str = ""
    of_progressive: str = ""
    of_wins: str = ""
    of_colour: str = ""
    of_points: str = ""
    of_boards: str = ""
    next_boards: str = ""
    of_bottom_board: str = ""
    of_rounds_elected: str = ""
    own: str = ""
    unplayed_as_white: str = ""
    # Words that change no tie-break, wherever they stand.
    filler: str = ""
    more: str = ""

    # The words that do change one.
    less: str = ""
    without: str = ""
    dropped: str = ""
    cut: str = ""
    median: str = ""
    best: str = ""
    worst: str = ""
    one_worst: str = ""
    what_is_cut: str = ""
    one: str = ""
    two: str = ""
    three: str = ""
    forfeits: str = ""
    unplayed: str = ""
    byes: str = ""
    including: str = ""
    counted: str = ""
    not_counted: str = ""
    as_draws: str = ""
    only_if_all_met: str = ""
    national: str = ""
    fide: str = ""
    # Words that may change one in a way that is not read, and so are never passed over.
    restricting: str = ""
    negation: str = ""

    # What a definition speaks of.
    that_is: str = ""
    is_defined_as: str = ""
    which: str = ""
    for_example: str = ""
    # The first words of a sentence that is about the entry before it.
    refers_back: str = ""
    beaten: str = ""
    each_round: str = ""
    each_other: str = ""
    half: str = ""
    # Where a tie-break is defined or computed: a rulebook, an article or a program.
    reference: str = ""

    # What ends a tie off the board.
    playoff: str = ""
    fast_game: str = ""
    lots: str = ""
    shared: str = ""
    first_place: str = ""
    # The tie-breaks are not applied in the order of the text, but as drawn by lot, say.
    other_order: str = ""

    # The prose around a list.
    tie: str = ""
    still_tied: str = ""
    tiebreaks: str = ""
    then: str = ""
    otherwise: str = ""
    decides_places: str = ""
    # The last words of a lead-in, after which an entry is due, and the first words that follow an entry.
    leads_to: str = ""
    follows: str = ""
    # It ends a lead-in too, unless the words before it look like a tie-break.
    by: str = ""
    # So does the article of a verb's object, as in "we compare the Buchholz".
    article: str = ""
    # The first word of a condition.
    when: str = ""
    # In a condition, it stands for the values of the entry before.
    those: str = ""
    # Words that may stand before an entry or after it, but not inside it.
    prose: str = ""
    # Articles and prepositions.
    links: str = ""
    # Words by which an unknown passage looks like a tie-break.
    item: str = ""
    prizes: str = ""
    pairing: str = ""
    other_topic: str = ""
    # A win's and a draw's points, with the number as the first group that matches.
    for_a_win: str = ""
    for_a_draw: str = ""

    # Whom a list is for.
    swiss: str = ""
    round_robin: str = ""
    teams: str = ""
    individuals: str = ""
    part_of_event: str = ""

    # How a text is cut up.
    # Before a number, it marks an item: `TB1`. It is matched against the text as written, in any case.
    item_label: str = ""
    # Before a page's number, as written.
    page: str = ""
    conjunction: str = ""
    alternative: str = ""
    # After a comma these go on with the same entry; and after a line break, these too.
    after_a_comma: str = ""
    after_a_line: str = ""
    # A line that ends so goes on in the next.
    unfinished: str = ""
    # With a capital, these start a sentence though the full stop before it is missing.
    opens_a_sentence: str = ""
    abbreviations: str = ""
    # Words that show a text to follow the French federation's usage.
    french_usage: str = ""
