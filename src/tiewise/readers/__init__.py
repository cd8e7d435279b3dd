"""Turns a file, bytes or a link into a `Tournament`, with whatever the source published beside its games.

1. `text` gets the bytes, and `chess_results` the pages that one of the `links` names.
2. `formats` tells the format by the content, and hands over to its reader: `trf`, `pgn`, or, for a page,
   a workbook, a PDF, CSV or a paste, `sheets` to get cells and `tables` to find the games in them.
3. Each reader lists the tournaments that the file has, and `choice` reads the one that is wanted.
4. `event_pages` runs steps 2 and 3, and has `joining` add the companions, or join a ranking to its games.

They share the numbers and names of `text`, `dates`, `totals`, the `vocabulary` of tables, and `double_rounds`
for a double Swiss. `regulations` reads a regulations file, and `carried` the one inside an export. `cards`
reads a player's card that is typed; a player's page comes from `tables`, in a `CardError`. No reader
computes a tie-break.
"""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence

from tiewise.model import arguments, limits
from tiewise.model.errors import refusal
from tiewise.model.player_card import CardError, PlayerCard
from tiewise.model.tournament import Tournament
from tiewise.readers.event_pages import read_content, tables_in
from tiewise.readers.formats import ReadOptions
from tiewise.readers.text import Input, content_of
from tiewise.wording import Message


def read(
    source: Input,
    *,
    companions: Sequence[Input] = (),
    encoding: str | None = None,
    table: int | str | None = None,
    cells: Mapping[str, str] | None = None,
) -> Tournament:
    """Read a tournament from a TRF, a crosstable, a list of games, a PGN, or a ranking without games.

    The content tells the format.

    Args:
        source: A path, bytes, an open file, or a link to Chess-Results, which is then fetched.
        companions: Other pages of the event: the start list, the pairings, the not-paired list, the ranking
            that goes with the games or the games that go with the ranking, or a player's card.
        encoding: The encoding of a text file, where it is guessed wrongly.
        table: Which of several tournaments in the file, by number from 1 or by name; the first by default.
        cells: What words in a table's cells mean, where it cannot show that itself, in the letters of a
            typed table: `{"nomem": "Z"}`.

    Returns:
        The `Tournament`.

    Raises:
        TiewiseError: The source cannot be opened, has neither games nor a ranking, contradicts itself or
            is past a limit. The message names the cause, and the lines at fault.

    Example:
        >>> tournament = tiewise.read("examples/riverside.trf")
        >>> len(tournament.participants), len(tournament.open_games)
        (14, 0)
    """
    if table is not None and not isinstance(table, str):
        table = arguments.whole_number("table", table)
    content, options = opened(source, companions, encoding, cells)
    return read_content(content, options._replace(table=table))


def read_all(
    source: Input,
    *,
    companions: Sequence[Input] = (),
    encoding: str | None = None,
    cells: Mapping[str, str] | None = None,
) -> list[Tournament]:
    """Read every tournament of a file, such as the sections of a festival or the stages of a series.

    Args:
        source: As for `read`.
        companions: As for `read`. Each tournament takes those that fit it.
        encoding: As for `read`.
        cells: As for `read`.

    Returns:
        Each `Tournament`, in the file's order.

    Raises:
        TiewiseError: As `read` does, for any one of them.

    Example:
        >>> [len(each.participants) for each in tiewise.read_all("examples/festival.csv")]
        [10, 8, 10]
    """
    return [each.read() for each in tables_in(*opened(source, companions, encoding, cells))]


def opened(
    source: Input, companions: Sequence[Input], encoding: str | None, cells: Mapping[str, str] | None
) -> tuple[bytes | str, ReadOptions]:
    """The content of a source, fetched if it is a link, and the checked options to read it with."""
    if encoding is not None:
        arguments.instance("encoding", encoding, str)
    pages = _companion_pages(companions)
    options = ReadOptions(companions=pages, encoding=encoding, cells=_meanings(cells or {}))
    if link := _link_in(source):
        from tiewise.readers.chess_results import fetch

        main, *fetched = fetch(link).pages
        return main, options._replace(companions=[*fetched, *pages])
    return content_of("source", source, limits.FILE_BYTES), options


def read_card(source: Input) -> PlayerCard:
    """Read a player's page of Chess-Results, saved or copied."""
    try:
        read_content(content_of("rounds", source, limits.FILE_BYTES), ReadOptions())
    except CardError as error:
        return error.card
    raise refusal("error.calc_no_card")


def _link_in(source: Input) -> str | None:
    """The link that a source is, unless a file has that name."""
    if not isinstance(source, str) or os.path.exists(source):
        return None
    from tiewise.readers.links import link_in

    return link_in(source)


def _meanings(cells: Mapping[str, str]) -> dict[str, str]:
    if not isinstance(cells, Mapping):
        raise arguments.unexpected("cells", cells, Message("expected.type", type=Mapping.__name__))
    return {str(word): str(meaning) for word, meaning in cells.items()}


def _companion_pages(companions: Sequence[Input] | Input) -> list[bytes | str]:
    is_one = isinstance(companions, str | bytes | os.PathLike) or hasattr(companions, "read")
    listed = arguments.items("companions", [companions] if companions and is_one else companions or ())
    limits.COMPANIONS.check(len(listed))
    return [content_of("companions", companion, limits.FILE_BYTES) for companion in listed]
