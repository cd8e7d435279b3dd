"""Reads a regulations file: TOML, checked key by key.

1. `toml_document` parses the text into tables.
2. `regulations_from` gives each key's value to its check, which returns it as the model has it. The keys
   on the ranking and the rulings are listed in `ranking`, and those on prizes, clubs and a series in
   `awards`. `checks` has the `Checker` that walks the tables, and the checks that both use. `money`
   tells a sum from the name of an item.
3. Keys that contradict each other are looked for, and all the file's problems are refused at once.

Nothing here knows the event, so the tie-break list, the players and the games stay as they are written.
A new key needs a field in `model.regulations` or `model.awards`, and a line beside its section's others.
If an export must keep it, it is written in `render.standings.carried`; its form field is in `web.form`.
"""

from __future__ import annotations

import re
import tomllib
from dataclasses import replace
from typing import Any

from tiewise.model import limits
from tiewise.model.errors import refusal
from tiewise.model.key_errors import KeyProblem, refusal_of_all
from tiewise.model.regulations import Ending, Regulations
from tiewise.readers.regulations.awards import award_checks, award_contradictions
from tiewise.readers.regulations.checks import Checker, WrongValueError, as_list, plain_key, words
from tiewise.readers.regulations.ranking import ranking_checks, ruling_checks
from tiewise.readers.text import Input, content_of, decode, is_a_pdf, tidy, whole
from tiewise.wording import Message

# The version of the file's format, which its key `format` may state.
FORMAT = 1


def read_regulations(source: Input) -> Regulations:
    """Read a regulations file, which says in TOML how an event is ranked and what its prizes are.

    A PDF is taken for the regulations as they are written for people, and gives only its tie-break list.
    The tie-break list and any players or games that it names are checked later, when an event is ranked.

    Args:
        source: The file's path, its bytes, or an open file. A string is always a path.

    Returns:
        The `Regulations`, for the `regulations` option of `rank` and the others.

    Raises:
        TiewiseError: The file cannot be read, is too large or is not TOML; or some keys are unknown,
            missing, wrong or contradictory, and the error then lists them together.

    Example:
        >>> regulations = tiewise.read_regulations("examples/spring-cup.toml")
        >>> regulations.tiebreaks
        'BH/C1 BH SB DE WIN'
        >>> tiewise.rank(tiewise.read("examples/spring-cup.csv"), regulations=regulations).tiebreaks
        ['BH/C1', 'BH', 'SB', 'DE', 'WIN']
    """
    content = content_of("regulations", source, limits.FILE_BYTES)
    if is_a_pdf(content):
        return Regulations(tiebreaks=document_text(content))
    limits.REGULATIONS_BYTES.check(len(content))
    return parse_regulations(decode(content))


def document_text(content: bytes | str) -> str:
    """The text of regulations that are written for people: a PDF, or a plain text."""
    if isinstance(content, bytes) and is_a_pdf(content):
        from tiewise.readers.sheets.pdf import pdf_text

        return pdf_text(content)
    return decode(content)


def parse_regulations(text: str) -> Regulations:
    """Read regulations from the text of a file."""
    return regulations_from(toml_document(text))


def toml_document(text: str) -> dict[str, Any]:
    """Parse TOML into its tables, with no check of their keys. A syntax error quotes its line."""
    text = text.replace("\xa0", " ")  # as pasted from a word processor
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        raise _syntax_error(text, str(error)) from None


def regulations_from(document: dict[str, Any]) -> Regulations:
    """Check a TOML document and make regulations of it, or refuse it with all of its problems."""
    checker = Checker()
    checks = {"format": _format, **ranking_checks(checker), **ruling_checks(checker), **award_checks(checker)}
    values = checker.values(document, checks | {"section": _section_tables})
    section_tables = values.pop("section", {})
    values.pop("format", None)
    ties = values.pop("ties", {})
    regulations = Regulations(
        choices=values.pop("unplayed", {}) | values.pop("switches", {}),
        playoffs=values.pop("playoff", ()),
        ties=ties.get("end"),
        lots=ties.get("lots", ()),
        corrections=values.pop("correction", ()),
        penalties=[*values.pop("penalty", ()), *values.pop("bonus", ())] or (),
        categories=values.pop("category", ()),
        people=values.pop("person", ()),
        **values,
    )
    problems = [*checker.problems, *award_contradictions(regulations, checker.positions.get("category", []))]
    if regulations.ties is Ending.SHARED and regulations.lots:
        problems.append(KeyProblem(("ties", "lots"), refusal("error.lots_shared"), "problem.lots_shared"))
    if problems:
        raise refusal_of_all(problems)
    common = {key: value for key, value in document.items() if plain_key(key) != "section"}
    sections = {name: regulations_from(laid_over(common, own)) for name, own in section_tables.items()}
    return replace(regulations, sections=sections)


def laid_over(common: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """A document with another's keys in place of its own. A section such as `[prizes]` goes key by key."""
    document = {plain_key(key): value for key, value in common.items()}
    for written, value in own.items():
        key = plain_key(written)
        are_sections = isinstance(value, dict) and isinstance(document.get(key), dict) and key != "category"
        document[key] = laid_over(document[key], value) if are_sections else value
    return document


def _section_tables(value: Any) -> dict[str, dict[str, Any]]:
    """Check `[[section]]` as far as its names go. Each one's other keys are those of whole regulations."""
    tables = {}
    limits.TABLES.check(len(as_list(value)))
    for table in as_list(value):
        own = {plain_key(key): inner for key, inner in table.items()} if isinstance(table, dict) else {}
        if "name" not in own or "section" in own or words(own["name"]) in tables:
            raise WrongValueError(Message("expected.sections"))
        tables[words(own.pop("name"))] = own
    return tables


def _syntax_error(text: str, report: str) -> Exception:
    """A refusal that quotes the line which tomllib's report names, or else the last one."""
    lines = text.rstrip().split("\n")
    found = re.search(r"at line (\d+)", report)
    line = min(int(found[1]), len(lines)) if found else len(lines)
    return refusal("error.toml", line=line, text=tidy(lines[line - 1]))


def _format(value: Any) -> int:
    if whole(str(value)) != FORMAT:
        raise WrongValueError(Message("expected.format", format=FORMAT))
    return FORMAT
