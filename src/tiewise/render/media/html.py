"""Documents as HTML: the Jinja environment that the pages and the report share. Everything is escaped."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import BaseLoader, ChoiceLoader, Environment, ModuleLoader, PackageLoader, StrictUndefined

from tiewise.render.media.blocks import Block, Table, longest_in, sentence
from tiewise.wording import Front, Message

# Only the static site has this folder, in place of the templates: a browser is slow to compile them.
COMPILED_TEMPLATES = Path(__file__).parent / "compiled_templates"
# How many characters fit across the page, by the classes of `paper.css`.
_PAPER_WIDTHS = {"": 105, "tight": 125, "wide": 155, "wider": 190}
# The most characters that a column of words is counted at.
_WRAPPED_WIDTH = 22


class Links(NamedTuple):
    """The addresses of a participant's page and of a glossary term, where a page has them."""

    player: Callable[[int], str] | None = None
    term: Callable[[str], str] | None = None


@cache
def environment(lang: str, *packages: str) -> Environment:
    """The environment for one language. It looks for a template in `packages`, and then among render's."""
    jinja = Environment(
        loader=_loader(packages),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters["say"] = lambda text: sentence(text, lang, Front.PAGE)
    jinja.filters["in_full"] = lambda error: error.text(lang, Front.PAGE)
    jinja.filters["kind"] = lambda block: type(block).__name__
    jinja.filters["paper_width"] = lambda document: _paper_width(document, lang)
    helpers: Mapping[str, Any] = {
        "lang": lang,
        "no_links": Links(),
        "t": lambda key, **args: Message(key, **args).text(lang, Front.PAGE),
    }
    jinja.globals.update(helpers)
    return jinja


def _loader(packages: Sequence[str]) -> BaseLoader:
    if COMPILED_TEMPLATES.is_dir():
        return ModuleLoader(COMPILED_TEMPLATES)
    return ChoiceLoader([PackageLoader(package) for package in (*packages, "tiewise.render")])


@cache
def stylesheet() -> str:
    folder = files("tiewise.render") / "templates"
    return "".join((folder / name).read_text(encoding="utf-8") for name in ("style.css", "paper.css"))


def printed_page(documents: Sequence[Sequence[Block]], lang: str) -> str:
    """Tables to sign, each from the top of a sheet, as a page that holds all it needs."""
    return environment(lang).get_template("printout.html").render(documents=documents, css=stylesheet())


def published_page(document: Sequence[Block], lang: str) -> str:
    """A document that starts with its title, as a page that holds all it needs."""
    return environment(lang).get_template("published.html").render(document=document, css=stylesheet())


def _paper_width(document: Sequence[Block], lang: str) -> str:
    """The class that makes a document's table fit an A4 page. Words can wrap, and so count for less."""
    table = next(block for block in document if isinstance(block, Table))
    characters = 0
    for at, column in enumerate(table.columns):
        heading, longest = longest_in(table, at, lang)
        characters += max(heading, min(longest, _WRAPPED_WIDTH) if column.is_wordy else longest) + 1
    return next((name for name, most in _PAPER_WIDTHS.items() if characters <= most), "widest")
