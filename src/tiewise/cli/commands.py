"""One function per command. Each imports what it alone needs, to keep the others' start-up short."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import tiewise
from tiewise.analysis.settings.options import Options
from tiewise.cli.output import chosen_format, complain, deliver, print_document, text_width, with_progress_bar
from tiewise.model import limits
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.player_card import CardError
from tiewise.model.tournament import Tournament
from tiewise.render.media.formats import PLAIN_FORMATS, Format
from tiewise.render.media.json import Data, json_bytes
from tiewise.render.standings.data import standings_data
from tiewise.render.standings.premises import top_lines
from tiewise.wording import Message

_LARGE_REPORT = 5 * limits.MEGABYTE


def run_command(options: Namespace) -> int:
    """Run the function that has the name of the command, and return its exit code."""
    command = getattr(sys.modules[__name__], options.command)
    if options.command != "serve":
        options.format = chosen_format(options)
    try:
        return command(options) or 0
    except CardError as error:
        _calculate_card(options, error)
        return 0


def _tournament(options: Namespace) -> Tournament:
    source = sys.stdin.buffer if options.source == "-" else options.source
    cells = None
    if options.cell:
        from tiewise.readers.tables.meanings import meanings_in

        cells = meanings_in(options.cell)
    return tiewise.read(
        source, companions=options.companions, encoding=options.encoding, table=options.table, cells=cells
    )


def _settings(options: Namespace) -> Options:
    return Options(
        tiebreaks=options.tiebreaks,
        rules=options.rules,
        system=options.system,
        round=options.round,
        unrated=options.unrated,
        rating=options.rating,
        regulations=options.regulations,
        assume=getattr(options, "assume", None),
        category=getattr(options, "category", None),
    )


def _print_json(options: Namespace, result: Data) -> None:
    deliver(options, json_bytes(result, options.lang))


def standings(options: Namespace) -> None:
    table = tiewise.rank(_tournament(options), **_settings(options))
    is_plain = not (options.crosstable or options.birth_years)
    if options.format is Format.JSON and is_plain:
        return _print_json(options, standings_data(table))
    from tiewise.render.standings.document import standings_document
    from tiewise.render.standings.heading import settings_lines

    if options.format is Format.TEXT and is_plain:
        return print_document(options, standings_document(table))
    if options.format is Format.TRF:
        from tiewise.render.trf.export import standings_trf

        export = standings_trf(table)
        deliver(options, export.content)
        return _remark(options, table, [*settings_lines(table), *table.notices, *export.notices])
    if options.format is Format.CSV and is_plain:
        from tiewise.render.standings.spreadsheet import standings_csv_rows

        return _print_csv(options, table, standings_csv_rows(table), [*settings_lines(table), *table.notices])
    return _write(options, table, crosstable=options.crosstable, birth_years=options.birth_years)


def prizes(options: Namespace) -> None:
    from tiewise.render.prizes.data import prizes_csv_rows, prizes_data, prizes_remarks
    from tiewise.render.prizes.document import prizes_document

    result = tiewise.prizes(_tournament(options), **_settings(options))
    if options.format is Format.JSON:
        return _print_json(options, prizes_data(result))
    if options.format is Format.TEXT:
        return print_document(options, prizes_document(result))
    if options.format is Format.CSV:
        return _print_csv(options, result.standings, prizes_csv_rows(result), prizes_remarks(result))
    return _write(options, result)


def clubs(options: Namespace) -> None:
    from tiewise.render.clubs import clubs_csv_rows, clubs_document, clubs_remarks

    result = tiewise.clubs(_tournament(options), by=options.by, best=options.best, **_settings(options))
    if options.format is Format.TEXT:
        return print_document(options, clubs_document(result))
    if options.format is Format.CSV:
        return _print_csv(options, result.standings, clubs_csv_rows(result), clubs_remarks(result))
    return _write(options, result)


def _print_csv(
    options: Namespace, table: tiewise.Standings, rows: Iterable[Sequence[object]], remarks: Iterable[Message]
) -> None:
    from tiewise.render.media.csv import csv_bytes

    deliver(options, csv_bytes(rows, options.lang, for_excel=bool(options.output)))
    _remark(options, table, remarks)


def _remark(options: Namespace, table: tiewise.Standings, lines: Iterable[Message]) -> None:
    """Print on standard error the assumptions that CSV and TRF have no room for."""
    complain("\n".join(line.text(options.lang) for line in (*top_lines(table), *lines)))


def _write(
    options: Namespace, result: tiewise.Standings | tiewise.PrizeList | tiewise.ClubTable, **layout: bool
) -> None:
    """Write a table to sign, in a format that only such tables have."""
    if options.format is Format.XLSX and not options.output and sys.stdout.isatty():
        raise refusal("error.xlsx_terminal")
    if options.format is Format.TEXT and not options.output:
        # As text, so that a console which lacks a letter gets another.
        print(tiewise.to_text(result, options.lang, width=text_width(), **layout), end="")
    else:
        deliver(options, tiewise.to_bytes(result, options.format, options.lang, **layout))


def explain(options: Namespace) -> None:
    from tiewise.render.explanation.data import explanation_data
    from tiewise.render.explanation.document import explanation_document

    result = tiewise.explain(
        _tournament(options),
        options.player,
        against=options.against,
        opponents=options.opponents,
        **_settings(options),
    )
    if options.format is Format.JSON:
        return _print_json(options, explanation_data(result))
    return print_document(options, explanation_document(result))


def calc(options: Namespace) -> None:
    from pathlib import Path

    from tiewise.readers.cards import typed_round

    first, *others = options.rounds
    rounds: str | Path | bytes = " ".join(options.rounds)
    if not others and first == "-":
        rounds = sys.stdin.buffer.read(limits.FILE_BYTES.most + 1)
    elif not others and not typed_round(first) and os.path.isfile(first):  # noqa: PTH113
        rounds = Path(first)
    result = tiewise.calc(
        rounds,
        points=options.points,
        tiebreaks=options.tiebreaks,
        rules=options.rules,
        system=options.system,
        regulations=options.regulations,
    )
    _print_calculation(options, result)


def _calculate_card(options: Namespace, error: CardError) -> None:
    """Answer for a player's card, which gives no standings but does give that player's values."""
    if options.command not in ("standings", "explain") or options.format not in PLAIN_FORMATS:
        raise error
    from tiewise.analysis.calc import calculate

    _print_calculation(options, calculate(error.card, _settings(options)))


def _print_calculation(options: Namespace, result: tiewise.Calculation) -> None:
    from tiewise.render.explanation.calculation import calculation_document
    from tiewise.render.explanation.data import calculation_data

    if options.format is Format.JSON:
        return _print_json(options, calculation_data(result))
    return print_document(options, calculation_document(result))


def tiebreaks(options: Namespace) -> None:
    from tiewise.render.glossary import entries, glossary_data, glossary_document, terms_of
    from tiewise.render.glossary_search import search

    if query := " ".join(options.code):
        terms, named, similar = search(query, options.lang, options.rules)
        if not (found := named or similar) and not terms:
            raise refusal("error.code_unknown", code=query)
    else:
        terms, found = terms_of(options.rules), entries(options.lang, rules=options.rules)
    if options.format is Format.JSON:
        return _print_json(options, glossary_data(found, terms))
    return print_document(options, glossary_document(found, terms, full=bool(query)))


def audit(options: Namespace) -> int:
    from tiewise.render.audit.data import audit_data
    from tiewise.render.audit.document import audit_document
    from tiewise.render.audit.note import note_document, note_for
    from tiewise.render.standings.heading import top_blocks

    result = tiewise.audit(_tournament(options), **_settings(options))
    note = note_for(result, options.note) if options.note else None
    if options.format is Format.JSON:
        _print_json(options, audit_data(result, note))
    elif note:
        print_document(options, [*top_blocks(result.due), *note_document(result, note)])
    else:
        print_document(options, [*top_blocks(result.due), *audit_document(result)])
    return int(result.verdict in (tiewise.Verdict.DISCREPANCY, tiewise.Verdict.OTHER_RULES))


def whatif(options: Namespace) -> None:
    from tiewise.render.whatif.data import whatif_data
    from tiewise.render.whatif.document import whatif_document

    result = tiewise.whatif(_tournament(options), options.player, **_search(options), **_settings(options))
    if options.format is Format.JSON:
        return _print_json(options, whatif_data(result))
    return print_document(options, whatif_document(result))


def contenders(options: Namespace) -> None:
    from tiewise.render.whatif.contenders import contenders_data, contenders_document

    result = tiewise.contenders(_tournament(options), **_search(options), **_settings(options))
    if options.format is Format.JSON:
        return _print_json(options, contenders_data(result))
    return print_document(options, contenders_document(result))


def _search(options: Namespace) -> dict[str, Any]:
    """The arguments with which the open games are searched. A terminal is shown how far that has come."""
    from tiewise.analysis.whatif.ask import TIME_LIMIT

    def progress(done: int, total: int) -> None:
        if sys.stderr.isatty():
            line = Message("whatif.progress", done=done, total=total).text(options.lang)
            print(
                "\r" + (line if done < total else " " * len(line) + "\r"), end="", file=sys.stderr, flush=True
            )

    return {
        "target": options.target,
        "replay": options.replay,
        "odds": options.odds,
        "time_limit": TIME_LIMIT if options.time_limit is None else options.time_limit,
        "progress": progress,
    }


def report(options: Namespace) -> None:
    from tiewise.render.report import report_files, report_html

    if options.split and str(options.output) == "-":
        raise refusal("error.split_needs_file")
    tournament = _tournament(options)
    standings = tiewise.rank(tournament, **_settings(options))
    checked = _published_audit(tournament, options)
    progress = partial(with_progress_bar, Message("report.progress").text(options.lang))
    if options.split:
        files = report_files(standings, options.lang, options.output.name, progress, audit=checked)
        for name, html in files.items():
            deliver(Namespace(**vars(options) | {"output": options.output.parent / name}), html.encode())
        return
    whole = report_html(standings, options.lang, progress, audit=checked).encode()
    deliver(options, whole)
    if len(whole) > _LARGE_REPORT:
        complain(Message("report.large", size=len(whole) // limits.MEGABYTE).text(options.lang))


def _published_audit(tournament: Tournament, options: Namespace) -> tiewise.Audit | None:
    """Audit the table without the options that it need not follow. None if it cannot be ranked so."""
    published = _settings(options) | Options(tiebreaks=None, rules=None, round=None, assume=None)
    try:
        return tiewise.audit(tournament, **published)
    except TiewiseError:
        return None


def serve(options: Namespace) -> None:
    from tiewise.web.server import run

    run(options.host, options.port, options.data, options.workers, options.lang)
