"""Compiles the catalogues whenever a wheel or an editable install is built."""

import json
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, object]) -> None:
        for path in Path(self.root, "src").rglob("tiewise.po"):
            compile_to_json(path)
        # argparse looks its own messages up through gettext.
        for path in Path(self.root, "src").rglob("argparse.po"):
            with path.open("rb") as source, path.with_suffix(".mo").open("wb") as target:
                write_mo(target, read_po(source))


def compile_to_json(path: Path) -> None:
    """Write a catalogue as `tiewise.wording.catalogues` reads it, without what is not translated yet."""
    with path.open("rb") as source:
        catalogue = read_po(source)
    ready = [entry for entry in catalogue if entry.id and entry.string and not entry.fuzzy]
    compiled = {
        "entries": {entry.id: entry.string for entry in ready if not entry.pluralizable},
        "plurals": {entry.id[0]: entry.string for entry in ready if entry.pluralizable and all(entry.string)},
        "plural_rule": catalogue.plural_expr,
    }
    path.with_suffix(".json").write_text(json.dumps(compiled, ensure_ascii=False), encoding="utf-8")
