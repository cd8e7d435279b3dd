"""Reading 2,000 players, and ten pages of a PDF: python -m benchmarks.reading [OTHER_PYTHON]

OTHER_PYTHON is the interpreter of another version of tiewise, which then runs in turn with this one.
"""

import compileall
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import tiewise
from tests.support import events, pdfs
from tests.support.pages import page, rows_of, workbook

_RUNS = 7
# The first reading of a process, with the imports that it needs, as a command pays for it.
_TIMED = (
    "import sys, time, tiewise; start = time.perf_counter(); tiewise.read(sys.argv[1]); "
    "print(time.perf_counter() - start)"
)


def seconds(python, path):
    return float(subprocess.run([python, "-I", "-c", _TIMED, path], capture_output=True, check=True).stdout)


def main():
    compileall.compile_dir(Path(tiewise.__file__).parent, quiet=1)
    pythons = [sys.executable, *sys.argv[1:]]
    event = events.swiss(2000, 2000, 11, 0.02)
    text = event.crosstable({f"TB{at}": event.ratings for at in (1, 2, 3)})
    files = {"html": page(rows_of(text)).encode(), "xlsx": workbook(rows_of(text)), "csv": text.encode()}
    with tempfile.TemporaryDirectory() as folder:
        for kind, content in files.items():
            path = Path(folder, f"table.{kind}")
            path.write_bytes(content)
            runs = [[seconds(python, path) for python in pythons] for _ in range(_RUNS)]
            ours, *others = map(median, zip(*runs, strict=True))
            compared = "".join(
                f"   other {other * 1000:.0f} ms   ratio {ours / other:.2f}" for other in others
            )
            print(f"{kind:5} {ours * 1000:5.0f} ms{compared}")
        compare_pdf_with_html(Path(folder))


def compare_pdf_with_html(folder):
    event = events.swiss(500, 499, 9, 0.02)
    rows = rows_of(event.crosstable({f"TB{at}": event.ratings for at in (1, 2, 3)}))
    files = {
        "html": page(rows).encode(),
        "pdf": pdfs.of_table(rows),
        "ruled pdf": pdfs.of_table(rows, ruled=True),
    }
    times = {}
    for kind, content in files.items():
        path = folder / "ten-pages"
        path.write_bytes(content)
        times[kind] = median(seconds(sys.executable, path) for _ in range(_RUNS))
        ratio = times[kind] / times["html"]
        print(f"10 pages, {kind:9} {times[kind] * 1000:5.0f} ms   {ratio:.1f} times the HTML")


if __name__ == "__main__":
    main()
