"""Rank a chess tournament by FIDE's or US Chess's rules, explain every place, and audit a published table.

`read` gives a `Tournament`, and each of `rank`, `explain`, `audit`, `whatif`, `contenders`, `prizes`,
`clubs` and `boards` answers one question about it. `series` and `clubs` combine the several that `read_all`
gives. `calc` needs only one player's card. `to_text`, `to_json` and
`to_bytes` put any answer into English or Russian, as the command does. Numbers are exact fractions, and
input that cannot be used raises `TiewiseError`.

The names in `__all__` keep working in later releases; submodules are internal. The examples in their help
use the files in the project's folder `examples`.

Example:
    >>> standings = tiewise.rank(tiewise.read("examples/riverside.trf"), tiebreaks="BH/C1 BH SB")
    >>> why = tiewise.explain(standings, "Orlova")
    >>> print(why.place, why.points, why.versus[0].decided_by)
    5 3 BH/C1
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tiewise.analysis.audit.check import Audit, ColumnCheck, audit
    from tiewise.analysis.audit.findings import Finding
    from tiewise.analysis.audit.verdict import Verdict
    from tiewise.analysis.boards import BoardPlayer, BoardTable, boards
    from tiewise.analysis.breakdown import Account, Term
    from tiewise.analysis.calc import Calculation, calc
    from tiewise.analysis.combined.clubs import Club, ClubTable, clubs
    from tiewise.analysis.combined.series import Series, SeriesRow, StageResult, series
    from tiewise.analysis.explain import Explanation, Versus, explain
    from tiewise.analysis.prizes.prize_list import Award, PrizeList, prizes
    from tiewise.analysis.standings import Move, Standing, Standings, rank
    from tiewise.analysis.whatif.answer import Need, NeedStatus, WhatIf
    from tiewise.analysis.whatif.ask import whatif
    from tiewise.analysis.whatif.contenders import Contender, Contenders, contenders
    from tiewise.model.event_kinds import TeamFormat
    from tiewise.model.games import Game
    from tiewise.model.notices import Notice
    from tiewise.model.participant import Participant
    from tiewise.model.regulations import Regulations
    from tiewise.model.results import Board, Outcome, RoundResult, Scoring
    from tiewise.model.tournament import Tournament
    from tiewise.readers import read, read_all
    from tiewise.readers.regulations import read_regulations
    from tiewise.render.results import to_bytes, to_json, to_text
    from tiewise.wording import Message, TiewiseError

__version__ = "1.0.0"

__all__ = [
    "Account",
    "Audit",
    "Award",
    "Board",
    "BoardPlayer",
    "BoardTable",
    "Calculation",
    "Club",
    "ClubTable",
    "ColumnCheck",
    "Contender",
    "Contenders",
    "Explanation",
    "Finding",
    "Game",
    "Message",
    "Move",
    "Need",
    "NeedStatus",
    "Notice",
    "Outcome",
    "Participant",
    "PrizeList",
    "Regulations",
    "RoundResult",
    "Scoring",
    "Series",
    "SeriesRow",
    "StageResult",
    "Standing",
    "Standings",
    "TeamFormat",
    "Term",
    "TiewiseError",
    "Tournament",
    "Verdict",
    "Versus",
    "WhatIf",
    "audit",
    "boards",
    "calc",
    "clubs",
    "contenders",
    "explain",
    "prizes",
    "rank",
    "read",
    "read_all",
    "read_regulations",
    "series",
    "to_bytes",
    "to_json",
    "to_text",
    "whatif",
]

# Loaded on first use, so that a command pays only for what it runs.
_HOMES = {
    "analysis.breakdown": ("Account", "Term"),
    "analysis.audit.check": ("Audit", "ColumnCheck", "audit"),
    "analysis.audit.findings": ("Finding",),
    "analysis.audit.verdict": ("Verdict",),
    "analysis.boards": ("BoardPlayer", "BoardTable", "boards"),
    "analysis.combined.series": ("Series", "SeriesRow", "StageResult", "series"),
    "analysis.calc": ("Calculation", "calc"),
    "analysis.combined.clubs": ("Club", "ClubTable", "clubs"),
    "analysis.explain": ("Explanation", "Versus", "explain"),
    "analysis.prizes.prize_list": ("Award", "PrizeList", "prizes"),
    "analysis.standings": ("Move", "Standing", "Standings", "rank"),
    "analysis.whatif.answer": ("Need", "NeedStatus", "WhatIf"),
    "analysis.whatif.ask": ("whatif",),
    "analysis.whatif.contenders": ("Contender", "Contenders", "contenders"),
    "model.event_kinds": ("TeamFormat",),
    "model.games": ("Game",),
    "model.notices": ("Notice",),
    "model.participant": ("Participant",),
    "model.regulations": ("Regulations",),
    "model.results": ("Board", "Outcome", "RoundResult", "Scoring"),
    "model.tournament": ("Tournament",),
    "readers": ("read", "read_all"),
    "readers.regulations": ("read_regulations",),
    "render.results": ("to_bytes", "to_json", "to_text"),
    "wording": ("Message", "TiewiseError"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"tiewise.{module}"), name)
        raise AttributeError(f"module 'tiewise' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
