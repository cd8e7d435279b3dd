"""The table of standings, with the record of what decided each place.

`rank` settles the settings and makes `Standings`, which every other answer starts from. That is in `table`,
and is made of:

- `ranked`: the `RankedEvent`, which runs the engine of `tiewise.rules` once on the whole field.
- `places`: `Places`, that one ranking with some participants left out, and the step that parted any two.
- `categories`: who belongs to each category, and their `Places`.
- `published`: the comparison with the places that the source printed.
- `disputes`: the places that another reading of the rules would change.
- `notices`: what a reader has to know beside the table.

A ranking without games is not ranked again. `as_published` gives its places in the same form, and compares
two rows by the columns that `printed_columns` has found and named, with the help of `printed_values`.
"""

from __future__ import annotations

from typing import Unpack

from tiewise.analysis.settings.options import Options
from tiewise.analysis.settings.resolved import Inferred, leaves_anything_to_infer, resolve
from tiewise.analysis.settings.stated import state
from tiewise.analysis.standings.table import Move, Standing, Standings, in_category
from tiewise.model import arguments
from tiewise.model.errors import ArgumentError
from tiewise.model.tournament import Tournament
from tiewise.wording import Message

__all__ = ["Move", "Standing", "Standings", "rank", "standings_of"]


def rank(tournament: Tournament, **options: Unpack[Options]) -> Standings:
    """Rank a tournament by points and tie-breaks. Ties that outlast the list stay shared.

    An option overrides the regulations, and they override the source. What nobody states is found from
    the source's published table, or else assumed, and the result's `notices` say so.

    A ranking without games keeps its published places and values. A list then only names its columns.

    Args:
        tournament: What `read` returned, or a `Tournament` built by hand.
        tiebreaks: The list, as codes (`"BH/C1 SB"`) or in the English or Russian words of regulations.
        rules: `"2026-03"`, `"2024-08"`, `"2024-04"`, `"2023-09"`, `"pre-2023"`, `"plain"`, `"uschess"` or
            `"lichess"`.
            By default, the edition of C.07 in force on the start date.
        system: `"swiss"` or `"round-robin"`.
        round: Rank after this round, and not after the last that has begun.
        unrated: The rating that unrated players count at.
        rating: Which of a source's ratings to use: a column's heading, `"fide"` or `"national"`.
        regulations: The path of a regulations file, or what `read_regulations` returned.
        assume: A result to use in place of the source's, such as `"4-9=1-0"`, or a list of them.
        category: Give the places within this category of the regulations.

    Returns:
        The `Standings`.

    Raises:
        TiewiseError: An option is unknown or cannot be used, or the list or the regulations cannot be read.

    Example:
        >>> standings = tiewise.rank(tiewise.read("examples/riverside.trf"), tiebreaks="BH/C1 BH SB")
        >>> standings.tiebreaks, standings.row(7).place
        (['BH/C1', 'BH', 'SB'], 5)
    """
    if arguments.instance("tournament", tournament, Tournament).is_ranking:
        from tiewise.analysis.standings.as_published import published_standings

        return published_standings(tournament, options)
    stated = state(tournament, options)
    if not leaves_anything_to_infer(stated):
        standings = Standings(in_category(resolve(stated, Inferred()), options))
        # Published places that differ may still follow from another edition or reading of the rules.
        if not (standings.published.misplaced and (stated.rules.is_assumed or standings.disputes)):
            return standings
    # The search is loaded only where it is needed, as most of a short run is start-up.
    from tiewise.analysis.fit.settled import settle

    return Standings(in_category(settle(stated).settings, options))


def standings_of(tournament: Tournament | Standings, options: Options) -> Standings:
    """Rank a tournament, or pass ready standings on, so that one ranking can serve many questions."""
    if not isinstance(tournament, Standings):
        return rank(tournament, **options)
    if options:
        raise ArgumentError(Message("error.standings_options"))
    return tournament
