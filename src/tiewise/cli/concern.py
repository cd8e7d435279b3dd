"""How much an audited table needs a look, and the exit code that says so."""

from enum import IntEnum, auto

import tiewise


class Concern(IntEnum):
    """How much a table needs a look, the worst first."""

    REFUSED = auto()
    DISCREPANCY = auto()
    OTHER_RULES = auto()
    NOTHING_TO_CHECK = auto()
    INCOMPLETE = auto()
    CONFIRMED = auto()

    def exit_code(self, *, strict: bool) -> int:
        if self is Concern.REFUSED:
            return 2
        return int(self <= (Concern.INCOMPLETE if strict else Concern.OTHER_RULES))


def concern_of(audit: tiewise.Audit) -> Concern:
    if audit.verdict is tiewise.Verdict.CONFIRMED and not audit.complete:
        return Concern.INCOMPLETE
    return Concern[audit.verdict.name]
