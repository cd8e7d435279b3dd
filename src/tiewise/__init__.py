"""Rank a chess tournament by FIDE C.07, explain every place, and audit a published table."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tiewise.analysis.audit import audit
    from tiewise.analysis.explain import explain
    from tiewise.analysis.standings import rank
    from tiewise.analysis.whatif import whatif
    from tiewise.model.errors import TiewiseError
    from tiewise.model.participant import Participant
    from tiewise.model.results import Board, Outcome, RoundResult, Scoring
    from tiewise.model.tournament import TeamFormat, Tournament
    from tiewise.readers import read
    from tiewise.readers.regulations import read_regulations

__all__ = [
    "Board",
    "Outcome",
    "Participant",
    "RoundResult",
    "Scoring",
    "TeamFormat",
    "TiewiseError",
    "Tournament",
    "audit",
    "explain",
    "rank",
    "read",
    "read_regulations",
    "whatif",
]

# Loaded on first use, so that a command pays only for what it runs.
_HOMES = {
    "audit": "analysis.audit",
    "explain": "analysis.explain",
    "rank": "analysis.standings",
    "whatif": "analysis.whatif",
    "TiewiseError": "model.errors",
    "Participant": "model.participant",
    **dict.fromkeys(("Board", "Outcome", "RoundResult", "Scoring"), "model.results"),
    **dict.fromkeys(("TeamFormat", "Tournament"), "model.tournament"),
    "read": "readers",
    "read_regulations": "readers.regulations",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'tiewise' has no attribute {name!r}")
        return getattr(import_module(f"tiewise.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return list(__all__)
