"""`audit` of several sources or of folders: a line for each tournament, the worst first.

Each file is audited in a worker process, which sends back only its lines, so memory does not grow with the
files.
"""

from __future__ import annotations

import codecs
import gc
import os
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from itertools import product
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

import tiewise
from tiewise.analysis.combined.sections import refuse_rulings_in_common
from tiewise.analysis.settings.options import chosen_by, regulations_in
from tiewise.cli.concern import Concern, concern_of
from tiewise.cli.output import deliver, print_csv, print_json, with_progress_bar
from tiewise.cli.sources import input_of, reading_of, settings_of
from tiewise.model.editions import LATEST
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.event_kinds import SYSTEMS
from tiewise.readers import opened
from tiewise.readers.choice import asks_for_all
from tiewise.readers.event_pages import tables_in
from tiewise.readers.tables.meanings import checked_meanings, meanings_in
from tiewise.render.audit.verdict import overview_line
from tiewise.render.media.formats import Format
from tiewise.render.media.json import SCHEMA, Data
from tiewise.render.media.terminal import printable
from tiewise.render.standings.premises import premises_of, top_lines
from tiewise.rules.lists import parse_list
from tiewise.rules.parsed import ListContext
from tiewise.rules.registry import RULE_SETS
from tiewise.rules.rule_set import RuleSet
from tiewise.wording import Message

_LONGEST_REFUSAL = 160
# A list in words may depend on the number of rounds, so it is tried with one.
_USUAL_ROUNDS = 9
_CSV_HEADINGS = (
    "file",
    "table",
    "tournament",
    "verdict",
    "complete",
    "findings",
    "changed",
    "error",
    "message",
)


class AuditLine(NamedTuple):
    """One tournament's verdict, or the key of its `error`, with the words already in the user's language."""

    concern: Concern
    file: str
    table: int | None
    message: str
    tournament: str = ""
    verdict: str | None = None
    is_complete: bool = False
    findings: int = 0
    changed: int = 0
    error: str | None = None
    # What the verdict rests on beside the file, and the same in words.
    premises: tuple[str, ...] = ()
    top_lines: tuple[str, ...] = ()


def audit_many(options: Namespace) -> int:
    """Audit every tournament of every source, write the lines, and give the worst exit code."""
    if options.note or options.companions:
        raise refusal("error.audit_of_many")
    sources = list(_files_in(options))
    options.source = sources  # none of which the output may replace unasked
    if sources[1:]:
        _check_options(options)
    lines = sorted(
        _lines_of_all(options, sources), key=lambda line: (line.concern, line.file, line.table or 0)
    )
    premises = list(dict.fromkeys(each for line in lines for each in line.premises))
    above = list(dict.fromkeys(each for line in lines for each in line.top_lines))
    if options.format is Format.JSON:
        data = {"schema": SCHEMA, "premises": premises, "audits": list(map(_line_data, lines))}
        print_json(options, data)
    elif options.format is Format.CSV:
        print_csv(options, [_CSV_HEADINGS, *map(_csv_row, lines)], above)
    else:
        text = printable("\n".join([*above, *_text_lines(lines, options.lang)]))
        if options.output:
            deliver(options, f"{text}\n".encode(errors="replace"))
        else:
            print(text)
    return lines[0].concern.exit_code(strict=options.strict)


def _check_options(options: Namespace) -> None:
    """Refuse once an option that is wrong whatever the file, so that it does not fail each in turn."""
    settings = settings_of(options)
    refuse_rulings_in_common(regulations_in(settings), settings, are_stages=False)
    rule_set = RULE_SETS[chosen_by(settings).rules or LATEST]
    if options.tiebreaks:
        _check_list(options.tiebreaks, rule_set)
    checked_meanings(meanings_in(options.cell))
    try:
        codecs.lookup(options.encoding or "utf-8")
    except LookupError:
        raise refusal("error.given_encoding", encoding=options.encoding) from None


def _check_list(written: str, rule_set: RuleSet) -> None:
    """Refuse a list that no kind of event can read. Words may be clear in one kind alone."""
    errors = []
    for system, is_team_event in product(SYSTEMS, (False, True)):
        try:
            parse_list(written, rule_set, ListContext(system, _USUAL_ROUNDS, is_team_event))
        except TiewiseError as error:
            errors.append(error)
        else:
            return
    raise errors[0]


def _files_in(options: Namespace) -> Iterator[str]:
    """Each source once, with a folder's files in its place. Hidden ones, and the run's own, are left out."""
    own = {Path(each).resolve() for each in (options.regulations, options.force and options.output) if each}
    sources: dict[str, None] = {}
    for source in options.source:
        folder = Path(source)
        if not os.path.isdir(source):  # noqa: PTH112
            sources[source] = None
            continue
        found = [
            str(path)
            for path in sorted(folder.rglob("*"))
            if path.is_file() and path.resolve() not in own and _may_be_a_source(path.relative_to(folder))
        ]
        if not found:
            raise refusal("error.empty_folder", path=source)
        sources |= dict.fromkeys(found)
    yield from sources


def _may_be_a_source(path: Path) -> bool:
    """Whether a file in a folder is audited: it is not hidden, and it is no file of regulations."""
    # `~$` starts the lock that Excel keeps beside an open workbook.
    is_hidden = any(part.startswith((".", "~$")) for part in path.parts)
    return not is_hidden and path.suffix.lower() != ".toml"


def _lines_of_all(options: Namespace, sources: Sequence[str]) -> Iterator[AuditLine]:
    files = [each for each in sources if each != "-"]
    if "-" in sources:
        yield from _lines_of(options, "-")
    # The list of all the sources would go with every task.
    options = Namespace(**{**vars(options), "source": []})
    with ProcessPoolExecutor(max(1, min(len(files), os.cpu_count() or 1)), initializer=gc.enable) as pool:
        tasks = [pool.submit(_lines_of, options, each) for each in files]
        try:
            for at in with_progress_bar(Message("audits.progress").text(options.lang), range(len(files))):
                try:
                    yield from tasks[at].result()
                except BrokenProcessPool:
                    yield from _lines_in_a_process_of_its_own(options, files[at])
        finally:
            pool.shutdown(cancel_futures=True)


def _lines_in_a_process_of_its_own(options: Namespace, source: str) -> list[AuditLine]:
    """Try a file again alone, since a worker that dies takes the others' work with it."""
    try:
        with ProcessPoolExecutor(1, initializer=gc.enable) as pool:
            return pool.submit(_lines_of, options, source).result()
    except BrokenProcessPool as error:
        return [_refused(options, source, None, error)]


def _lines_of(options: Namespace, source: str) -> list[AuditLine]:
    """A line for each tournament of one source. Whatever goes wrong with one is a line too."""
    content, reading = input_of(source), reading_of(options)
    readers: list[Callable[[], tiewise.Tournament]]
    try:
        if options.table and not asks_for_all(options.table):
            readers = [partial(tiewise.read, content, table=options.table, **reading)]
        else:
            readers = [each.read for each in tables_in(*opened(content, **reading))]
    except Exception as error:
        return [_refused(options, source, None, error)]
    lines = []
    for number, read in enumerate(readers, 1):
        try:
            lines.append(_audited(options, source, read()))
        except Exception as error:
            lines.append(_refused(options, source, number, error))
    return lines


def _audited(options: Namespace, source: str, tournament: tiewise.Tournament) -> AuditLine:
    audit, reading = tiewise.audit(tournament, **settings_of(options)), tournament.source.reading
    return AuditLine(
        concern_of(audit),
        source,
        reading.table if reading else 1,
        overview_line(audit).text(options.lang),
        tournament=tournament.table_name,
        verdict=audit.verdict.value,
        is_complete=audit.complete,
        findings=len(audit.findings),
        changed=len(audit.changed),
        premises=tuple(map(str, premises_of(audit.due))),
        top_lines=tuple(each.text(options.lang) for each in top_lines(audit.due)),
    )


def _refused(options: Namespace, source: str, table: int | None, error: Exception) -> AuditLine:
    if not isinstance(error, TiewiseError):
        error = refusal("error.audit_failed", kind=type(error).__name__)
    return AuditLine(
        Concern.REFUSED, source, table, " ".join(error.text(options.lang).split()), error=error.key
    )


def _line_data(line: AuditLine) -> Data:
    where = {"file": line.file, "table": line.table}
    if line.error:
        return {**where, "error": {"key": line.error, "message": line.message}}
    return {
        **where,
        "tournament": line.tournament,
        "verdict": line.verdict,
        "complete": line.is_complete,
        "findings": line.findings,
        "changed": line.changed,
        "message": line.message,
    }


def _csv_row(line: AuditLine) -> list[str | int | None]:
    data = {**_line_data(line), "error": line.error, "message": line.message}
    if line.verdict:
        data["complete"] = str(line.is_complete).lower()
    return [data.get(heading) for heading in _CSV_HEADINGS]


def _text_lines(lines: Sequence[AuditLine], lang: str) -> Iterator[str]:
    tables = Counter(line.file for line in lines)
    for line in lines:
        where = (
            Message("audits.table", file=line.file, table=line.table) if tables[line.file] > 1 else line.file
        )
        # A refusal may list many faults, and the file's own audit has them all.
        message = shorten(line.message, _LONGEST_REFUSAL, placeholder="…") if line.error else line.message
        yield Message("audits.line", concern=_words_for(line.concern), where=where, message=message).text(
            lang
        )
    counts = [
        Message("audits.count", concern=_words_for(concern), count=count)
        for concern, count in Counter(line.concern for line in lines).items()
    ]
    yield ""
    yield Message("audits.total", count=len(lines), counts=counts).text(lang)


def _words_for(concern: Concern) -> Message:
    return Message(f"audits.{concern.name.lower()}")
