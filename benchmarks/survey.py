"""A table of the columns reproduced in every file under a folder: python -m benchmarks.survey FOLDER"""

import sys
from pathlib import Path

import tiewise
from tiewise.analysis.fit.columns import UncheckedColumn


def describe(column):
    if isinstance(column.fit, UncheckedColumn):
        return f"{column.header} (needs {column.fit.obstacle})"
    return f"{column.header} = {column.code} {column.rules} {column.matched}/{column.total}"


def main():
    folder = Path(sys.argv[1])
    print("| File | Field | Verdict | Reproduced | Not reproduced |\n|---|---|---|---|---|")
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        try:
            audit = tiewise.audit(tiewise.read(path))
        except tiewise.TiewiseError as error:
            cells = ["", f"refused: {error.message.text().partition('. ')[0]}", "", ""]
        else:
            sides = ([c for c in audit.columns if (c.matched == c.total) == whole] for whole in (True, False))
            cells = [
                str(len(audit.standings)),
                audit.verdict,
                *("; ".join(map(describe, side)) for side in sides),
            ]
        print("|", " | ".join([str(path.relative_to(folder)), *cells]), "|")


if __name__ == "__main__":
    main()
