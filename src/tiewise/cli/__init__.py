"""The `tiewise` command.

1. `arguments` parses the command line.
2. A function in `commands` gets its tournaments from `sources`, calls the library and picks the form of its
   result. `several` does that for the sections of an event or a series, and `many_audits` for a folder.
3. `output` chooses the format and writes it. `concern` gives an audit's exit code.

Start-up is most of a short run, so each command imports only what it needs.
"""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

_BAD_INPUT, _INTERRUPTED = 2, 130
# These may run for long, and make garbage that only the collector frees.
_LONG_COMMANDS = ("serve", "whatif", "contenders")


def run() -> NoReturn:
    """Run the installed command, and exit with its code."""
    status = main()
    if "serve" in sys.argv:
        sys.exit(status)  # the server's processes are ended as the interpreter exits
    # All output is flushed, and freeing a large event object by object would take a tenth of the run.
    os._exit(status)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit code: 0 done, 1 the audit found differences, 2 bad input."""
    # Neither the imports nor a ranking make cycles worth collecting, and each pass grows with the field.
    gc.disable()
    try:
        return _exit_code(list(sys.argv[1:] if arguments is None else arguments))
    finally:
        gc.freeze()  # which also spares the pass at exit
        gc.enable()


def _exit_code(words: list[str]) -> int:
    # Imported here, so that they load with the collector off.
    from tiewise.cli.arguments import language, parse
    from tiewise.cli.output import complain, prepare_streams
    from tiewise.model.errors import TiewiseError

    lang = language(words)
    prepare_streams()
    try:
        options = parse(words, lang)
        if options.command in _LONG_COMMANDS:
            gc.enable()
        from tiewise.cli.commands import run_command

        status = run_command(options)
        sys.stdout.flush()
    except TiewiseError as error:
        complain(error.text(lang))
        return _BAD_INPUT
    except BrokenPipeError:
        # The reader has what it wanted; without this the flush at exit would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return _INTERRUPTED
    return status
