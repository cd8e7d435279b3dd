"""The routes of the HTTP API, with their fields. They store nothing, and `api_view` answers them.

FastAPI publishes the names and docstrings of these classes and routes in `/openapi.json`, so they are part
of the API.
"""

from __future__ import annotations

from typing import Annotated, Any

from fastapi import APIRouter, File, Query, Request, Response, UploadFile
from pydantic import BaseModel, Field

from tiewise.model.editions import Edition
from tiewise.web.routes import Queue
from tiewise.web.server import answers
from tiewise.web.server.api_view import ApiCommand, answer, glossary
from tiewise.web.server.host import visit_of
from tiewise.web.server.workers import Workers
from tiewise.wording import LANGUAGES

_LANGUAGE = f"^({'|'.join(LANGUAGES).replace('-', '[-_]')})?$"


# The body of a refusal, as the schema describes it.
class Problem(BaseModel):
    key: str = Field(description="Stable, and the same in every language")
    message: str
    choices: list[dict[str, str]] = Field(
        [], description="For a doubtful list: each `caption` with its `tiebreaks`"
    )
    cells: list[dict[str, str | list[str]]] = Field(
        [], description="For unknown cells: each `word` with its `meanings`"
    )


class Refusal(BaseModel):
    error: Problem


# The fields that every route takes. The other forms add those of their own command.
class RulesForm(BaseModel, extra="allow"):
    regulations: UploadFile | str | None = Field(
        None, description="A regulations file or its text, or a PDF of the regulations"
    )
    tiebreaks: str | None = Field(None, description="The list after points, such as `BH/C1 BH SB`")
    rules: str | None = Field(None, description=", ".join(Edition))
    system: str | None = Field(None, description="swiss or round-robin")
    lang: str | None = Field(None, pattern=_LANGUAGE, description="By default from Accept-Language")


class CalcForm(RulesForm):
    rounds: list[str] = Field([], description="A word for each round, such as `1:4.5 =:4 H`")
    file: UploadFile | None = Field(
        None, description="A player's card from Chess-Results, in place of `rounds`"
    )
    points: str | None = Field(None, description="The player's own points, where results are left out")


class SourceForm(RulesForm):
    file: UploadFile = Field(description="A TRF, a PGN, or a table as a page, a workbook, a PDF or text")
    companions: list[UploadFile] = Field(
        [], alias="with", description="Start list, pairings or not-paired list"
    )
    round: int | None = Field(None, description="The standings after this round")
    unrated: int | None = Field(None, description="The rating that the regulations give unrated players")
    encoding: str | None = Field(None, description="The text encoding, if it is detected wrongly")
    table: str | None = Field(
        None, description="One of the file's tournaments: its number from 1, its name, or `all`"
    )
    cell: list[str] = Field([], description="What a word in the table's cells means, such as `nomem=Z`")
    rating: str | None = Field(None, description="One of several ratings: its heading, `fide` or `national`")


class RankingForm(SourceForm):
    assume: list[str] = Field([], description="Results to fix or change, such as `4-9=1-0`")


class CategoryForm(RankingForm):
    category: str | None = Field(None, description="Give places within this category of the regulations")


class StandingsForm(CategoryForm):
    crosstable: bool = Field(False, description="With the games of each round")
    birth_years: bool = Field(False, description="With the years of birth")
    format: str | None = Field(None, description="With `crosstable`: json, text, csv, xlsx or html")


class TableForm(RankingForm):
    format: str | None = Field(None, description="json, text, csv, xlsx or html")


class PrizesForm(TableForm):
    full: bool = Field(False, description="In text: with the reason for each prize")


class ClubsForm(TableForm):
    by: str | None = Field(None, description="The heading of the column that names the clubs")
    best: int | None = Field(None, description="How many members of each club count")


class SeriesForm(SourceForm):
    stages: list[UploadFile] = Field([], alias="stage", description="Each later stage, in order")
    category: str | None = Field(None, description="Give places within this category of the regulations")
    format: str | None = Field(None, description="json, text, csv, xlsx or html")


class BoardsForm(TableForm):
    by: str | None = Field(None, description="points, percentage or performance")
    minimum: str | None = Field(None, description="The games that a place takes, such as `5` or `70%`")


class ExplainForm(CategoryForm):
    player: str = Field(description="A number or part of a name")
    against: str | None = Field(None, description="Compare with this participant")
    opponents: str | None = Field(
        None, description="In a ranking without games: the opponents, by place or name"
    )


class AuditForm(SourceForm):
    note: str | None = Field(None, description="Write a note to the chief arbiter for this participant")


class ContendersForm(CategoryForm):
    target: int | None = Field(None, description="Say what is needed for this place or a higher one")
    odds: str | None = Field(None, description="How open games are weighted for chances: rating or equal")
    replay: bool = Field(False, description="Reopen the games of the last round")


class WhatIfForm(ContendersForm):
    player: str = Field(description="A number or part of a name")


router = APIRouter(prefix="/api/v1", responses={"4XX": {"model": Refusal, "description": "Bad input"}})


@router.post("/standings", response_model=answers.Standings | answers.Sections[answers.Standings])
async def standings(request: Request, form: Annotated[StandingsForm, File()]) -> Response:
    """The ranked table, as `tiewise standings --format json` prints it."""
    return await _answer(request, ApiCommand.STANDINGS, form)


@router.post("/explain", response_model=answers.Explanation)
async def explain(request: Request, form: Annotated[ExplainForm, File()]) -> Response:
    """One participant's working, as `tiewise explain --format json` prints it."""
    return await _answer(request, ApiCommand.EXPLAIN, form)


@router.post("/audit", response_model=answers.Audit | answers.Sections[answers.Audit])
async def audit(request: Request, form: Annotated[AuditForm, File()]) -> Response:
    """The check of a published table, as `tiewise audit --format json` prints it."""
    return await _answer(request, ApiCommand.AUDIT, form)


@router.post("/whatif", response_model=answers.WhatIf)
async def whatif(request: Request, form: Annotated[WhatIfForm, File()]) -> Response:
    """The best and worst places, as `tiewise whatif --format json` prints them."""
    return await _answer(request, ApiCommand.WHATIF, form)


@router.post("/contenders", response_model=answers.Contenders)
async def contenders(request: Request, form: Annotated[ContendersForm, File()]) -> Response:
    """Everybody who can still reach a place, as `tiewise contenders --format json` prints them."""
    return await _answer(request, ApiCommand.CONTENDERS, form)


@router.post("/prizes", response_model=answers.Prizes | answers.Sections[answers.Prizes])
async def prizes(request: Request, form: Annotated[PrizesForm, File()]) -> Response:
    """The prize list of the regulations, as `tiewise prizes --format json` prints it."""
    return await _answer(request, ApiCommand.PRIZES, form)


@router.post("/clubs", response_model=answers.Clubs)
async def clubs(request: Request, form: Annotated[ClubsForm, File()]) -> Response:
    """The table of clubs or schools, as `tiewise clubs --format json` prints it."""
    return await _answer(request, ApiCommand.CLUBS, form)


@router.post("/series", response_model=answers.Series)
async def series(request: Request, form: Annotated[SeriesForm, File()]) -> Response:
    """The table of a series, as `tiewise series --format json` prints it. Each table is a stage."""
    return await _answer(request, ApiCommand.SERIES, form)


@router.post("/boards", response_model=answers.Boards)
async def boards(request: Request, form: Annotated[BoardsForm, File()]) -> Response:
    """The players of each board, as `tiewise boards --format json` prints them."""
    return await _answer(request, ApiCommand.BOARDS, form)


@router.post("/calc", response_model=answers.Calculation)
async def calc(request: Request, form: Annotated[CalcForm, File()]) -> Response:
    """One player's tie-breaks from their card, as `tiewise calc --format json` prints them."""
    return await _answer(request, ApiCommand.CALC, form)


@router.get("/tiebreaks", response_model=answers.Glossary)
async def tiebreaks(
    request: Request,
    code: Annotated[str | None, Query(max_length=200, description="A code or a word")] = None,
    rules: str | None = None,
    lang: Annotated[str | None, Query(pattern=_LANGUAGE)] = None,
) -> Response:
    """The glossary, as `tiewise tiebreaks --format json` prints it."""
    workers: Workers = request.app.state.workers
    return await workers.run(request.receive, Queue.UPLOADS, glossary, visit_of(request, lang), code, rules)


async def _answer(request: Request, command: ApiCommand, form: RulesForm) -> Response:
    """Turn a form into plain data, and have a worker process answer it."""
    declared = type(form).model_fields
    fields: dict[str, Any] = {name: getattr(form, name) for name in declared}
    fields = {name: None if value == "" else value for name, value in fields.items()}
    pages = [await file.read() for file in (fields.pop("file"), *fields.pop("companions", ())) if file]
    # Released clients may send what is not used, so that is no error.
    aliases = {field.alias for field in declared.values()}
    fields["unknown"] = [name[:40] for name in form.model_extra or () if name not in (*aliases, "format")]
    fields["unknown"] += [f"?{name[:40]}" for name in request.query_params if name != "lang"]
    fields["files_sent"] = len((await request.form()).getlist("file"))
    fields["stages"] = [await file.read() for file in fields.get("stages", ())]
    if regulations := form.regulations:
        # Always as bytes: a string would be taken for a path on the server.
        fields["regulations"] = (
            regulations.encode() if isinstance(regulations, str) else await regulations.read()
        )
    workers: Workers = request.app.state.workers
    queue = Queue.LONG if command in (ApiCommand.WHATIF, ApiCommand.CONTENDERS) else Queue.UPLOADS
    return await workers.run(
        request.receive, queue, answer, visit_of(request, form.lang), command, pages, fields
    )
