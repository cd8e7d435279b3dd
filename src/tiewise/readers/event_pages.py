"""Reads an event from all the pages that are given of it: the main one, and its companions.

A table with games takes what each companion adds. A ranking becomes such a table once its companions have
all of the games, and it makes no difference which of the two comes first.

What companions need is imported only where there are some, as start-up is most of a short command's time.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from tiewise.model import limits
from tiewise.model.errors import TiewiseError
from tiewise.model.tournament import Tournament
from tiewise.readers.choice import FoundTournament
from tiewise.readers.formats import ReadOptions, RecognisedFile, read_file, recognise


def read_content(content: bytes | str, options: ReadOptions) -> Tournament:
    """Read the tournament in a file's bytes or text, with its companions."""
    return _read([recognise(content, options.encoding), *_recognised(options)], options)


def tables_in(content: bytes | str, options: ReadOptions) -> list[FoundTournament]:
    """Every tournament of a file, to be read when it is wanted. Each takes the companions that fit it."""
    file = recognise(content, options.encoding)
    found = file.tournaments(options)
    limits.TABLES.check(len(found))
    if len(found) == 1:
        return [found[0]._replace(read=partial(_read, [file, *_recognised(options)], options))]

    def read_table(number: int) -> Tournament:
        tournament = _read([file], options._replace(table=number, companions=()))
        for companion in options.companions:
            with suppress(TiewiseError):
                tournament = with_companions(tournament, options._replace(companions=[companion]))
        return tournament

    return [each._replace(read=partial(read_table, number)) for number, each in enumerate(found, 1)]


def _read(files: Sequence[RecognisedFile], options: ReadOptions) -> Tournament:
    if options.companions:
        from tiewise.readers.joining import joined, with_main_first

        main, *companions = with_main_first(files)
        tournament = joined(read_file(main, options), companions, options)
    else:
        tournament = read_file(files[0], options)
    if not options.cells:
        return tournament
    from tiewise.readers.tables.meanings import notices_of

    notices = notices_of(options.cells, [sheet for file in files for sheet in file.sheets])
    return tournament.with_notices(*notices)


def with_companions(tournament: Tournament, options: ReadOptions) -> Tournament:
    """The tournament with what the companions in `options` add to it."""
    if not options.companions:
        return tournament
    from tiewise.readers.joining import joined

    return joined(tournament, _recognised(options), options)


def _recognised(options: ReadOptions) -> Sequence[RecognisedFile]:
    return [recognise(companion, options.encoding) for companion in options.companions]
