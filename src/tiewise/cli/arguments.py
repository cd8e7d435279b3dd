"""The command line's grammar and help, in the user's language."""

from __future__ import annotations

import argparse
import gettext
import locale
import os
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NoReturn

from tiewise import __version__
from tiewise.cli.output import formats_of, text_width
from tiewise.model.editions import Edition
from tiewise.model.errors import refusal
from tiewise.model.event_kinds import SYSTEMS
from tiewise.wording import LANGUAGES, LOCALE_FOLDER, Message, language_named

if TYPE_CHECKING:
    from pathlib import Path

COMMANDS = (
    "standings",
    "explain",
    "calc",
    "tiebreaks",
    "audit",
    "whatif",
    "contenders",
    "prizes",
    "clubs",
    "series",
    "boards",
    "report",
    "serve",
)
# Those that take several sources, or all the tables of one.
_FOR_SEVERAL = ("standings", "audit", "prizes", "clubs", "series", "report")


def language(words: Sequence[str]) -> str:
    """The language of `--lang` or of the system. It is read before parsing, for usage errors too."""
    split = [
        part for word in words for part in (word.split("=", 1) if word.startswith("--lang=") else [word])
    ]
    asked = [following for word, following in pairwise(split) if word == "--lang"]
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = asked[-1] if asked else next(filter(None, settings), None) or locale.getlocale()[0] or ""
    return language_named(chosen.partition(":")[0]) or language_named(chosen[:2]) or LANGUAGES[0]


class _Parser(argparse.ArgumentParser):
    """A parser whose usage errors are refusals like any other."""

    def __init__(self, **details: Any) -> None:
        # Help is as wide as the other output. Left to itself, argparse loads three compressors to find out.
        formatter = partial(argparse.HelpFormatter, width=text_width())
        super().__init__(formatter_class=formatter, allow_abbrev=False, **details)

    def error(self, message: str) -> NoReturn:
        raise refusal("error.usage", problem=message, program=self.prog)


def parse(words: Sequence[str], lang: str) -> argparse.Namespace:
    """Read a command line. Help and usage errors are in `lang`."""
    # argparse words its own messages through gettext, which reads the language from here.
    gettext.bindtextdomain("argparse", LOCALE_FOLDER)
    gettext.textdomain("argparse")
    inherited, os.environ["LANGUAGE"] = os.environ.get("LANGUAGE", ""), lang.replace("-", "_")
    try:
        options = _parser(lang, words).parse_args(_with_cells_attached(words) or ["--help"])
    finally:
        os.environ["LANGUAGE"] = inherited
    options.lang = lang
    return options


def _with_cells_attached(words: Sequence[str]) -> list[str]:
    """The words with each `--cell` joined to its value, since one such as `-WO=Z` looks like an option."""
    attached: list[str] = []
    for word in words:
        if attached[-1:] == ["--cell"]:
            attached[-1] += f"={word}"
        else:
            attached.append(word)
    return attached


def _parser(lang: str, words: Sequence[str]) -> argparse.ArgumentParser:
    chosen = next((word for word in words if word in COMMANDS), None)
    parser = _Parser(prog="tiewise", description=Message("help.tiewise").text(lang))
    _OptionAdder(parser, lang).add("--lang", type=_language, choices=LANGUAGES)
    _OptionAdder(parser, lang).add("--version", action="version", version=f"tiewise {__version__}")
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    # The other commands are needed only where a help or an error may list them.
    for name in [chosen] if chosen and words[0] == chosen else COMMANDS:
        summary = Message(f"help.{name}_command").text(lang)
        command = subparsers.add_parser(name, help=summary, description=summary)
        if name == chosen:
            _OptionAdder(command, lang).add_for(name)
    return parser


def _language(text: str) -> str:
    return language_named(text) or text


def _path(text: str) -> Path:
    from pathlib import Path

    return Path(text)


class _OptionAdder:
    """Adds a command's options, each with its help from the catalogue."""

    def __init__(self, parser: argparse.ArgumentParser, lang: str) -> None:
        self.parser, self.lang = parser, lang

    def add(self, *names: str, help_key: str = "", **details: Any) -> None:
        key = help_key or names[-1].lstrip("-").replace("-", "_")
        self.parser.add_argument(*names, help=Message(f"help.{key}").text(self.lang), **details)

    def add_for(self, command: str) -> None:
        """Add the shared options that a command takes, and its own from the method of its name."""
        if command not in ("calc", "tiebreaks", "serve"):
            self._source(command)
        if command in ("explain", "whatif"):
            self.add("player", metavar="PLAYER")
        if command in ("standings", "explain", "whatif", "contenders", "prizes", "clubs", "report"):
            self.add("--assume", action="append", default=[], metavar="WHITE-BLACK=RESULT")
        if command in ("standings", "explain", "whatif", "contenders", "series"):
            self.add("--category", metavar="NAME")
        if command in ("explain", "whatif", "contenders", "prizes", "audit", "series", "boards"):
            self.add("--full", action="store_true")
        if own := getattr(self, f"_{command}", None):
            own()
        if command != "serve":
            self.add("--rules", type=str.lower, choices=[edition.value for edition in Edition])
        if command not in ("tiebreaks", "serve"):
            self.add("-t", "--tiebreaks", metavar="LIST")
            self.add("--system", type=str.lower, choices=SYSTEMS)
            self.add("--regulations", metavar="FILE.toml")
        if command not in ("report", "serve"):
            self.add("--format", type=str.lower, choices=formats_of(command))
        if command != "serve":
            self.add("-o", "--output", type=_path, metavar="FILE", required=command == "report")
            self.add("--force", action="store_true")
        self.add("--lang", type=_language, choices=LANGUAGES)

    def _source(self, command: str) -> None:
        self.add("source", metavar="SOURCE", nargs="+" if command in _FOR_SEVERAL else 1)
        self.add("--with", dest="companions", action="append", default=[], metavar="FILE")
        self.add("--encoding", metavar="NAME")
        self.add("--table", metavar="N|NAME")
        self.add("--cell", action="append", default=[], metavar="WORD=MEANING")
        self.add("--rating", metavar="COLUMN")
        self.add("--round", type=int, metavar="N")
        self.add("--unrated", type=int, metavar="N")

    def _standings(self) -> None:
        self.add("--crosstable", action="store_true")
        self.add("--birth-years", action="store_true")

    def _clubs(self) -> None:
        self.add("--by", metavar="COLUMN")
        self.add("--best", type=int, metavar="N")

    def _series(self) -> None:
        self.add("--player", metavar="NAME")

    def _boards(self) -> None:
        self.add(
            "--by", help_key="boards_by", type=str.lower, choices=("points", "percentage", "performance")
        )
        self.add("--minimum", metavar="GAMES")

    def _explain(self) -> None:
        self.add("--against", metavar="PLAYER")
        self.add("--opponents", metavar="ROUNDS")

    def _calc(self) -> None:
        self.add("rounds", nargs="+", metavar="ROUND")
        self.add("--points", metavar="N")

    def _tiebreaks(self) -> None:
        self.add("code", nargs="*", metavar="CODE")

    def _audit(self) -> None:
        self.add("--note", metavar="PLAYER")
        self.add("--strict", action="store_true")

    def _whatif(self) -> None:
        self.add("--target", metavar="PLACE")
        self.add("--odds", type=str.lower, choices=("rating", "equal"))
        self.add("--replay", action="store_true")
        self.add("--time-limit", type=float, metavar="SECONDS")

    _contenders = _whatif

    def _report(self) -> None:
        self.add("--split", action="store_true")

    def _serve(self) -> None:
        self.add("--host", default="127.0.0.1")
        self.add("--port", type=int, default=8000)
        self.add("--data", type=_path, metavar="DIR")
        self.add("--workers", type=int, default=1, metavar="N")
        self.add("--allow-origin", action="append", default=[], metavar="ORIGIN")
