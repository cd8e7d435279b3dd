"""One function per command. Each imports what it alone needs, to keep the others' start-up short.

`write_result` could write any result, but it loads the code of them all. So a command builds its text, its
JSON and its CSV itself where it can.
"""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from functools import partial
from typing import TYPE_CHECKING, Any

import tiewise
from tiewise.analysis.settings.options import Options
from tiewise.cli.output import (
    chosen_format,
    complain,
    deliver,
    print_csv,
    print_document,
    print_json,
    print_remarks,
    with_progress_bar,
    write_result,
)
from tiewise.cli.sources import settings_of, tournament_of, tournaments_of
from tiewise.model import limits
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.player_card import CardError
from tiewise.model.tournament import Tournament
from tiewise.render.media.formats import PLAIN_FORMATS, Format
from tiewise.render.standings.data import standings_data
from tiewise.render.standings.premises import top_lines
from tiewise.wording import Message

if TYPE_CHECKING:
    from tiewise.render.report import ProgressBar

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


def standings(options: Namespace) -> None:
    if isinstance(tournament := tournaments_of(options), list):
        from tiewise.cli import several

        return several.standings(options, tournament)
    table = tiewise.rank(tournament, **settings_of(options))
    is_plain = not (options.crosstable or options.birth_years)
    if options.format is Format.JSON and is_plain:
        return print_json(options, standings_data(table))
    from tiewise.render.standings.document import standings_document
    from tiewise.render.standings.heading import settings_lines

    if options.format is Format.TEXT and is_plain:
        return print_document(options, standings_document(table))
    if options.format is Format.TRF:
        from tiewise.render.trf.export import standings_trf

        export = standings_trf(table)
        deliver(options, export.content)
        return print_remarks(
            options, [*top_lines(table), *settings_lines(table), *table.notices, *export.notices]
        )
    if options.format is Format.CSV and is_plain:
        from tiewise.render.standings.spreadsheet import standings_csv_rows

        remarks = [*top_lines(table), *settings_lines(table), *table.notices]
        return print_csv(options, standings_csv_rows(table), remarks)
    return write_result(options, table, crosstable=options.crosstable, birth_years=options.birth_years)


def prizes(options: Namespace) -> None:
    from tiewise.render.prizes.data import prizes_csv_rows, prizes_data, prizes_remarks
    from tiewise.render.prizes.document import prizes_document

    if isinstance(tournament := tournaments_of(options), list):
        from tiewise.cli import several

        return several.prizes(options, tournament)
    result = tiewise.prizes(tournament, **settings_of(options))
    if options.format is Format.JSON:
        return print_json(options, prizes_data(result))
    if options.format is Format.TEXT:
        return print_document(options, prizes_document(result))
    if options.format is Format.CSV:
        remarks = [*top_lines(result.standings), *prizes_remarks(result)]
        return print_csv(options, prizes_csv_rows(result), remarks)
    return write_result(options, result)


def clubs(options: Namespace) -> None:
    from tiewise.render.clubs import clubs_csv_rows, clubs_document, clubs_remarks

    result = tiewise.clubs(tournaments_of(options), by=options.by, best=options.best, **settings_of(options))
    if options.format is Format.TEXT:
        return print_document(options, clubs_document(result))
    if options.format is Format.CSV:
        remarks = [*top_lines(result.standings), *clubs_remarks(result)]
        return print_csv(options, clubs_csv_rows(result), remarks)
    return write_result(options, result)


def series(options: Namespace) -> None:
    from tiewise.cli import several

    stages = tournaments_of(options)
    several.series(options, stages if isinstance(stages, list) else [stages])


def boards(options: Namespace) -> None:
    from tiewise.render.boards import boards_remarks

    result = tiewise.boards(
        tournament_of(options), by=options.by, minimum=options.minimum, **settings_of(options)
    )
    write_result(options, result, [*top_lines(result.standings), *boards_remarks(result)])


def explain(options: Namespace) -> None:
    from tiewise.render.explanation.data import explanation_data
    from tiewise.render.explanation.document import explanation_document

    result = tiewise.explain(
        tournament_of(options),
        options.player,
        against=options.against,
        opponents=options.opponents,
        **settings_of(options),
    )
    if options.format is Format.JSON:
        return print_json(options, explanation_data(result))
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
    if (
        options.command not in ("standings", "explain")
        or options.source[1:]
        or options.format not in PLAIN_FORMATS
    ):
        raise error
    from tiewise.analysis.calc import calculate

    _print_calculation(options, calculate(error.card, settings_of(options)))


def _print_calculation(options: Namespace, result: tiewise.Calculation) -> None:
    from tiewise.render.explanation.calculation import calculation_document
    from tiewise.render.explanation.data import calculation_data

    if options.format is Format.JSON:
        return print_json(options, calculation_data(result))
    return print_document(options, calculation_document(result))


def tiebreaks(options: Namespace) -> None:
    from tiewise.render.glossary import glossary_data, glossary_document, looked_up

    query = " ".join(options.code)
    found, terms = looked_up(query, options.lang, options.rules)
    if options.format is Format.JSON:
        return print_json(options, glossary_data(found, terms))
    return print_document(options, glossary_document(found, terms, full=bool(query)))


def audit(options: Namespace) -> int:
    from tiewise.cli.concern import concern_of
    from tiewise.render.audit.data import audit_data
    from tiewise.render.audit.document import audit_document
    from tiewise.render.audit.note import note_document, note_for
    from tiewise.render.standings.heading import top_blocks

    if options.source[1:] or os.path.isdir(options.source[0]) or options.format is Format.CSV:  # noqa: PTH112
        from tiewise.cli.many_audits import audit_many

        return audit_many(options)
    if isinstance(tournament := tournaments_of(options), list):
        from tiewise.cli import several

        return min(map(concern_of, several.audits(options, tournament))).exit_code(strict=options.strict)
    result = tiewise.audit(tournament, **settings_of(options))
    note = note_for(result, options.note) if options.note else None
    if options.format is Format.JSON:
        print_json(options, audit_data(result, note))
    elif note:
        print_document(options, [*top_blocks(result.due), *note_document(result, note)])
    else:
        print_document(options, audit_document(result))
    return concern_of(result).exit_code(strict=options.strict)


def whatif(options: Namespace) -> None:
    from tiewise.render.whatif.data import whatif_data
    from tiewise.render.whatif.document import whatif_document

    result = tiewise.whatif(
        tournament_of(options), options.player, **_search(options), **settings_of(options)
    )
    if options.format is Format.JSON:
        return print_json(options, whatif_data(result))
    return print_document(options, whatif_document(result))


def contenders(options: Namespace) -> None:
    from tiewise.render.whatif.contenders import contenders_data, contenders_document

    result = tiewise.contenders(tournament_of(options), **_search(options), **settings_of(options))
    if options.format is Format.JSON:
        return print_json(options, contenders_data(result))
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
    tournament, settings = tournaments_of(options), settings_of(options)
    progress = partial(with_progress_bar, Message("report.progress").text(options.lang))
    if isinstance(tournament, list):
        return _deliver_report(options, _report_of_sections(options, tournament, progress))
    standings, checked = tiewise.rank(tournament, **settings), _published_audit(tournament, settings)
    if not options.split:
        return _deliver_report(options, report_html(standings, options.lang, progress, audit=checked))
    files = report_files(standings, options.lang, options.output.name, progress, audit=checked)
    for name, html in files.items():
        deliver(Namespace(**vars(options) | {"output": options.output.parent / name}), html.encode())
    return None


def _report_of_sections(options: Namespace, sections: list[Tournament], progress: ProgressBar) -> str:
    from tiewise.analysis.combined.sections import options_of_each, standings_of_each
    from tiewise.analysis.settings.options import regulations_in
    from tiewise.render.report import report_of_sections

    if options.split:
        raise refusal("error.split_of_several")
    settings = settings_of(options)
    ranked = standings_of_each(sections, settings)
    checked = list(map(_published_audit, sections, options_of_each(sections, settings)))
    common = regulations_in(settings)
    table = tiewise.clubs(ranked, regulations=common) if common.clubs else None
    return report_of_sections(ranked, checked, table, options.lang, progress)


def _deliver_report(options: Namespace, html: str) -> None:
    whole = html.encode()
    deliver(options, whole)
    if len(whole) > _LARGE_REPORT:
        complain(Message("report.large", size=len(whole) // limits.MEGABYTE).text(options.lang))


def _published_audit(tournament: Tournament, settings: Options) -> tiewise.Audit | None:
    """Audit the table without the options that it need not follow. None if it cannot be ranked so."""
    try:
        return tiewise.audit(
            tournament, **settings | Options(tiebreaks=None, rules=None, round=None, assume=None)
        )
    except TiewiseError:
        return None


def serve(options: Namespace) -> None:
    from tiewise.web.server import run

    run(options.host, options.port, options.data, options.workers, options.lang, options.allow_origin)
