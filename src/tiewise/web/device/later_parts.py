"""Libraries that the static site downloads only after its start, such as those for workbooks and PDFs.

Python cannot wait for a download. So importing one of them stops the view, and the page downloads its
part and asks again. Nothing is lost, as a view's changes are saved only with its reply.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable


class PartNeeded(BaseException):
    """A view has imported a library that has not come yet.

    It is no `Exception`, so that a reader cannot take it for a fault in the file.
    """

    def __init__(self, part: str) -> None:
        self.part = part


class _PartFinder:
    """Comes last in the search for a module, and so is asked only while the part is not installed."""

    def __init__(self, part: str, packages: Iterable[str]) -> None:
        self._part, self._packages = part, frozenset(packages)

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in self._packages:
            raise PartNeeded(self._part)


def expect_part(part: str, packages: Iterable[str]) -> None:
    """Make an import of one of these packages raise `PartNeeded`, for as long as it is missing."""
    sys.meta_path.append(_PartFinder(part, packages))
