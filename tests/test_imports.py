"""What the modules import: no circles, and little at start-up."""

import graphlib
import subprocess
import sys

import grimp
import pytest

from tests.support.files import RIVERSIDE

# Start-up is most of a short run, and each of these would add to it.
NOT_FOR_A_PLAIN_TABLE = (
    *("chardet", "jinja2", "ortools", "pathlib", "rich", "tomllib"),
    *(
        "tiewise.analysis.audit",
        "tiewise.analysis.explain",
        "tiewise.analysis.fit",
        "tiewise.analysis.whatif",
    ),
    *("tiewise.model.awards", "tiewise.rules.words", "tiewise.web"),
    *("tiewise.readers.regulations", "tiewise.readers.tables", "tiewise.readers.vocabulary"),
)
IMPORTED_BY_A_COMMAND = """
import sys
before = set(sys.modules)
import tiewise.cli
tiewise.cli.main(sys.argv[1:])
print(*set(sys.modules) - before, file=sys.stderr)
"""


def test_no_module_imports_itself_by_way_of_others():
    """import-linter does not see a circle that passes through a package's own `__init__`."""
    graph = grimp.build_graph("tiewise", cache_dir=None)
    # The top package names everything for type checkers, and loads it only on use.
    modules = graph.modules - {"tiewise"}
    imports = {module: graph.find_modules_directly_imported_by(module) for module in modules}
    assert set(graphlib.TopologicalSorter(imports).static_order()) >= modules


@pytest.mark.parametrize("format", ["text", "json"])
def test_a_plain_table_loads_only_what_it_needs(format):
    command = ["standings", RIVERSIDE, "-t", "BH/C1 SB", "--format", format]
    run = subprocess.run(
        [sys.executable, "-c", IMPORTED_BY_A_COMMAND, *command], capture_output=True, text=True
    )
    imported = run.stderr.split()
    assert "tiewise.rules.ranking" in imported
    assert [name for name in NOT_FOR_A_PLAIN_TABLE if name in imported] == []
