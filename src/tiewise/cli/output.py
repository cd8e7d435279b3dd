"""Where a command's result and its complaints go."""

from __future__ import annotations

import codecs
import io
import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from tiewise.model.errors import refusal
from tiewise.render.media.formats import PLAIN_FORMATS, STANDINGS_FORMATS, TABLE_FORMATS, Format
from tiewise.wording import Message, say

if TYPE_CHECKING:
    from tiewise.render.media.blocks import Block
    from tiewise.render.media.json import Data
    from tiewise.render.results import Result, Several

_FORMATS = {
    "standings": STANDINGS_FORMATS,
    "prizes": TABLE_FORMATS,
    "clubs": TABLE_FORMATS,
    "series": TABLE_FORMATS,
    "boards": TABLE_FORMATS,
    "audit": (*PLAIN_FORMATS, Format.CSV),
    "report": (Format.HTML,),
}
_ENDINGS = {each.value: each for each in Format} | {"htm": Format.HTML}
# Endings that promise a format which no command writes.
_OTHER_ENDINGS = "pdf|docx?|odt|rtf|xlsm?|ods|numbers|png|jpe?g|svg|xml|pgn|zip|tsv|ya?ml|toml"
_PIPE_WIDTH, _WIDEST = 80, 110


def prepare_streams() -> None:
    """Make a console that lacks a character print its nearest ASCII spelling."""
    codecs.register_error("transliterate", _transliterate)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="transliterate")


def _transliterate(error: UnicodeError) -> tuple[str, int]:
    from anyascii import anyascii

    assert isinstance(error, UnicodeEncodeError)
    return anyascii(error.object[error.start : error.end]), error.end


def complain(text: str) -> None:
    """Print on standard error."""
    from tiewise.render.media.terminal import printable

    print(printable(text), file=sys.stderr, flush=True)


def with_progress_bar(caption: str, items: Sequence[int]) -> Iterable[int]:
    """The items, with a bar that shows how far they have been gone through, in a terminal only."""
    if not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, caption, console=Console(stderr=True), transient=True)


def formats_of(command: str) -> Sequence[Format]:
    return _FORMATS.get(command, PLAIN_FORMATS)


def chosen_format(options: Namespace) -> Format:
    """The format of `--format`, or else of the ending of the file, which must not promise another."""
    ending = options.output.suffix.lower().lstrip(".") if options.output else ""
    allowed, promised = formats_of(options.command), _ENDINGS.get(ending)
    stated = getattr(options, "format", None)
    chosen = promised if promised and promised in allowed else allowed[0]
    if stated:
        chosen = Format(stated)
    if (
        (ending and re.fullmatch(_OTHER_ENDINGS, ending))
        or promised not in (None, chosen)
        or (ending == "txt" and chosen is Format.XLSX)
    ):
        endings = [
            ".txt" if each is Format.TEXT else f".{each}" for each in ([chosen] if stated else allowed)
        ]
        advice = Message("error.ending_pdf") if ending == "pdf" and Format.HTML in allowed else ""
        raise refusal("error.ending", path=str(options.output), ending=ending, endings=endings, advice=advice)
    return chosen


def print_document(options: Namespace, blocks: Sequence[Block]) -> None:
    """Write blocks as text: to the file, or to the terminal at its width."""
    from tiewise.render.media.blocks import in_short
    from tiewise.render.media.terminal import Terminal

    # A command that has no `--full` says everything.
    if not getattr(options, "full", True):
        blocks = in_short(blocks)
    if options.output:
        deliver(options, Terminal(options.lang).text(blocks).encode())
        return
    sys.stdout.write(Terminal(options.lang, text_width(), bold=_takes_bold()).text(blocks))


def print_json(options: Namespace, data: Data) -> None:
    from tiewise.render.media.json import json_bytes

    deliver(options, json_bytes(data, options.lang))


def print_csv(options: Namespace, rows: Iterable[Sequence[object]], remarks: Iterable[object]) -> None:
    """Write rows as CSV, and say beside them the `remarks` for which it has no room."""
    from tiewise.render.media.csv import csv_bytes

    deliver(options, csv_bytes(rows, options.lang, for_excel=bool(options.output)))
    print_remarks(options, remarks)


def print_remarks(options: Namespace, remarks: Iterable[object]) -> None:
    """Print messages or texts on standard error, one a line."""
    if lines := [say(remark, options.lang) for remark in remarks]:
        complain("\n".join(lines))


def write_result(
    options: Namespace, result: Result | Several, remarks: Iterable[Message] = (), **layout: bool
) -> None:
    """Write any result in the chosen format. The `remarks` are said beside a CSV, which has no room."""
    from tiewise.render.results import csv_rows_of, to_bytes, to_text

    full = getattr(options, "full", True)
    if options.format is Format.XLSX and not options.output and sys.stdout.isatty():
        raise refusal("error.xlsx_terminal")
    if options.format is Format.TEXT and not options.output:
        # As text, so that a console which lacks a letter gets another.
        print(to_text(result, options.lang, width=text_width(), full=full, **layout), end="")
    elif options.format is Format.CSV and not any(layout.values()):
        print_csv(options, csv_rows_of(result), remarks)
    else:
        deliver(options, to_bytes(result, options.format, options.lang, full=full, **layout))


def _takes_bold() -> bool:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform != "win32":
        return True
    from rich.console import detect_legacy_windows

    return not detect_legacy_windows()


def text_width() -> int:
    return min(os.get_terminal_size().columns or _PIPE_WIDTH, _WIDEST) if sys.stdout.isatty() else _PIPE_WIDTH


def deliver(options: Namespace, data: bytes) -> None:
    """Write bytes to the file or to standard output. An input is overwritten only with `--force`."""
    path = options.output
    if path is None or str(path) == "-":
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        return
    inputs = [
        *getattr(options, "source", ()),
        getattr(options, "regulations", None),
        *getattr(options, "companions", ()),
    ]
    for source in filter(None, inputs):
        with suppress(OSError):
            is_input = os.path.samestat(path.stat(), os.fstat(0)) if source == "-" else path.samefile(source)
            if is_input and not options.force:
                raise refusal("error.overwrite", path=str(path))
    from tiewise.files import write_atomically

    try:
        write_atomically(path, data)
    except OSError:
        raise refusal("error.unwritable", path=str(path)) from None
