"""The pages of an upload with several tables: their overview, the clubs over them all, and the series."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from tiewise.analysis.audit.verdict import Verdict
from tiewise.analysis.combined.clubs import ClubTable, club_headings, clubs
from tiewise.analysis.combined.people import stage_named_by
from tiewise.analysis.combined.sections import common_name, prizes_of_each, short_names
from tiewise.analysis.combined.series import Series, series
from tiewise.analysis.players import candidates, similar
from tiewise.analysis.standings import Standing, Standings
from tiewise.model import limits
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.participant import Participant
from tiewise.model.regulations import Regulations
from tiewise.model.tournament import Tournament
from tiewise.readers import read_all
from tiewise.readers.regulations import parse_regulations, toml_document
from tiewise.readers.regulations.checks import as_list
from tiewise.readers.text import name_key
from tiewise.render.audit.verdict import overview_line
from tiewise.render.media.blocks import Text
from tiewise.render.media.formats import MEDIA_TYPES, TABLE_FORMATS, Format
from tiewise.render.media.html import Links
from tiewise.render.report import report_of_sections
from tiewise.render.results import Result, Several, to_bytes
from tiewise.render.series.document import series_body, similar_line, title_of
from tiewise.render.series.working import player_blocks
from tiewise.web.errors import NotFoundError, NotOwnerError, UnavailableError
from tiewise.web.event_cache import (
    at_each_table,
    files_of,
    meanings_of,
    published_audit,
    reading_of,
    saved_text,
    stage_pages_of,
    stages_of,
    standings_of,
)
from tiewise.web.form.document import as_toml, with_plain_keys
from tiewise.web.stored_pages import files_among, stage_page, stage_pages_among, with_meanings
from tiewise.web.stored_regulations import COMMON
from tiewise.web.views.downloads import SUBJECTS, attachment, file_name
from tiewise.web.views.prizes import clubs_context
from tiewise.web.views.uploads import arrival_of
from tiewise.web.visit import Form, Reply, Visit, redirect
from tiewise.wording import Message

_LEADERS = 3
_MOST_FOUND = 30


class _Section(NamedTuple):
    """One table on the overview. One that cannot be ranked has the `error` in place of the rest."""

    visit: Visit
    name: Text
    standings: Standings | None = None
    verdict: Verdict | None = None
    verdict_line: Text = ""
    error: TiewiseError | None = None

    @property
    def leaders(self) -> list[Standing]:
        return self.standings.rows[:_LEADERS] if self.standings else []


def overview_page(visit: Visit, error: TiewiseError | None = None, typed: str = "") -> Reply:
    """Each table with its verdict and leaders. `find` in the address looks for a participant in them all."""
    visit = visit.without("table")
    sections, query = list(_sections(visit)), visit.get("find")[:200]
    found = list(_found(sections, query, candidates)) if query else []
    if len(found) == 1:
        return redirect(found[0][0])
    is_exact = bool(found)
    if query and not found:
        found = list(_found(sections, query, similar))
    key = "find.several" if is_exact else "error.player_similar" if found else "error.player_missing"
    return visit.page(
        "overview.html",
        400 if error else 200,
        name=_name_of(visit, [each.standings for each in sections if each.standings]),
        sections=sections,
        found=found[:_MOST_FOUND],
        found_message=Message(key, query=query) if query else None,
        has_prizes=any(each.standings.settings.regulations.has_prizes for each in sections if each.standings),
        can_remove=visit.is_owner and bool(stage_pages_of(visit)),
        error=error,
        typed=typed,
    )


def add_stage(visit: Visit, form: Form) -> Reply:
    """Add the next stage or another section, or take away the file that was added last."""
    upload_id, stages = _owned_id(visit), stage_pages_of(visit)
    try:
        stages = stages[:-1] if form.get("remove") else [*stages, *_new_stages(visit, form)]
        pages = [*with_meanings(files_of(visit), meanings_of(visit)), *stages]
        limits.FILE_BYTES.check(sum(map(len, pages)))
    except UnavailableError:
        raise
    except TiewiseError as error:
        return overview_page(visit.on("/all"), error, form.get("text"))
    count = len(at_each_table(visit))
    visit.store.replace_pages(upload_id, pages, visit.upload and visit.upload.fetched)
    # A season may be longer than an upload is kept.
    visit.store.renew(upload_id)
    if form.get("remove") and (upload := visit.store.find(upload_id)):
        _forget_stages(visit, len(at_each_table(visit._replace(upload=upload))), count)
    has_a_series = _common(visit).series is not None and not form.get("remove")
    return redirect(visit.whole("/series" if has_a_series else "/all"))


def clubs_page(visit: Visit) -> Reply:
    """The table of clubs over all the sections."""
    visit = visit.without("table")
    sections, table, error = _standings_of_each(visit), None, None
    try:
        table = _clubs_of(visit, sections)
    except TiewiseError as refused:
        error = refused
    return visit.page(
        "all_clubs.html",
        name=_name_of(visit, sections),
        error=error,
        headings=list(dict.fromkeys(heading for each in sections for heading in club_headings(each))),
        **clubs_context(visit, table),
    )


def series_page(visit: Visit) -> Reply:
    """The table of the series. `player` in the address puts one player's working above it."""
    visit = visit.without("table")
    try:
        result = _series_of(visit)
    except TiewiseError as error:
        return visit.page("series.html", 400, error=error)
    chosen = next((row for row in result.overall if str(row.number) == visit.get("player")), None)
    return visit.page(
        "series.html",
        error=None,
        name=result.name,
        title=title_of(replace(result, name="")),
        player=player_blocks(result, chosen) if chosen else [],
        document=series_body(result),
        similar=[
            (similar_line(one, other), one.reference, other.reference)
            for one, other in result.similar_players
        ],
        links=Links(lambda number: visit.whole("/series", player=number)),
    )


def join_names(visit: Visit, form: Form) -> Reply:
    """Save in the common regulations that two names are one person."""
    upload_id, names = _owned_id(visit), [form.get("one"), form.get("other")]
    document = with_plain_keys(toml_document(saved_text(visit, COMMON)))
    people = as_list(document.get("person", []))
    keys = set(map(name_key, names))
    known = next(
        (each for each in people if keys & {name_key(str(name)) for name in as_list(each["names"])}), None
    )
    if known:
        known["names"] = list(dict.fromkeys([*as_list(known["names"]), *names]))
    text = as_toml(document | {"person": people if known else [*people, {"names": names}]})
    try:
        series(stages_of(visit), regulations=_of_a_series(parse_regulations(text)))
    except TiewiseError as error:
        return visit.page("series.html", 400, error=error)
    visit.store.set_regulations(upload_id, COMMON, text)
    return redirect(visit.whole("/series", saved=1))


def _series_of(visit: Visit) -> Series:
    return series(stages_of(visit), regulations=_of_a_series(_common(visit)))


def download(visit: Visit, subject: str, kind: str) -> Reply:
    """One table of every section as a file, or the clubs, the series or the report of them all."""
    is_a_report = (subject, kind) == ("report", "html")
    if not is_a_report and (subject not in (*SUBJECTS, "series") or kind not in TABLE_FORMATS):
        raise NotFoundError(Message("error.not_found"))
    sections = _standings_of_each(visit)
    if is_a_report:
        table = _clubs_of(visit, sections) if _common(visit).clubs else None
        audits = list(map(published_audit, at_each_table(visit)))
        body = report_of_sections(sections, audits, table, visit.lang).encode()
    else:
        is_to_sign = subject == "crosstable" and all(each.recomputed for each in sections)
        body = to_bytes(_result(visit, subject, sections), kind, visit.lang, crosstable=is_to_sign)
    word = Message({**SUBJECTS, "series": "sheet.series", "report": "page.report"}[subject]).text(visit.lang)
    name = file_name(_name_of(visit, sections), word)
    return attachment(visit, body, MEDIA_TYPES[Format(kind)], f"{name}.{kind}")


def _result(visit: Visit, subject: str, sections: list[Standings]) -> Result | Several:
    if subject == "series":
        return _series_of(visit)
    if subject == "clubs":
        return _clubs_of(visit, sections)
    if subject == "prizes":
        return prizes_of_each(sections)
    return sections


def _sections(visit: Visit) -> Iterator[_Section]:
    visits, ranked = at_each_table(visit), {}
    errors: dict[int, TiewiseError] = {}
    for at, own in enumerate(visits):
        try:
            ranked[at] = standings_of(own)
        except TiewiseError as error:
            errors[at] = error
    names: list[Text] = [
        name or Message("sections.unnamed", number=at)
        for at, name in enumerate(reading_of(visit).tables or [""], 1)
    ]
    if not errors:
        names = list(short_names(list(ranked.values())))
    for at, own in enumerate(visits):
        audit = None if at in errors else published_audit(own)
        verdict = audit.verdict if audit else None
        yield _Section(
            own, names[at], ranked.get(at), verdict, audit and overview_line(audit), errors.get(at)
        )


def _found(
    sections: list[_Section], query: str, find: Callable[[Tournament, str], list[Participant]]
) -> Iterator[tuple[str, Message]]:
    """The address and the caption of each participant whom `find` gives for the query."""
    for section in sections:
        if standings := section.standings:
            for each in find(standings.tournament, query):
                if span := standings.places.spans.get(each.number):
                    caption = Message("find.in_section", name=each, section=section.name, place=span.label)
                    yield section.visit.player(each.number), caption


def _new_stages(visit: Visit, form: Form) -> list[bytes]:
    """The pages for what was sent. Refuses a table that cannot be read, or is there already."""
    arrival = arrival_of(form.get("text"), form.files, None)
    main, *companions = files_among(arrival.pages)
    tables = read_all(main, companions=companions, cells=meanings_of(visit).cells)
    limits.SECTIONS.check(len(at_each_table(visit)) + len(tables) + len(stage_pages_among(arrival.pages)))
    page = stage_page([main, *companions])
    if page in stage_pages_of(visit) or main == files_of(visit)[0]:
        raise refusal("error.stage_again")
    return [page, *stage_pages_among(arrival.pages)]


def _forget_stages(visit: Visit, left: int, count: int) -> None:
    """Drop what the regulations say of the stages that were taken away, or a later one would inherit it."""
    upload_id = _owned_id(visit)
    for table in range(left + 1, count + 1):
        visit.store.set_regulations(upload_id, table, "")
    document = with_plain_keys(toml_document(saved_text(visit, COMMON)))
    if people := as_list(document.get("person", [])):
        for person in people:
            person["names"] = [
                name for name in as_list(person["names"]) if (stage_named_by(str(name)) or 0) <= left
            ]
        named = [each for each in people if each["names"]]
        visit.store.set_regulations(upload_id, COMMON, as_toml(document | {"person": named}))


def _standings_of_each(visit: Visit) -> list[Standings]:
    return list(map(standings_of, at_each_table(visit)))


def _clubs_of(visit: Visit, sections: list[Standings]) -> ClubTable:
    best = visit.number("best", Message("field.clubs.best"))
    table = clubs(sections, by=visit.get("by") or None, best=best, regulations=_common(visit))
    return replace(table, name=_name_of(visit, sections))


def _common(visit: Visit) -> Regulations:
    """The regulations that the uploader has saved for all the tables."""
    return replace(parse_regulations(saved_text(visit, COMMON)), are_saved=True)


def _of_a_series(common: Regulations) -> Regulations:
    """The regulations for the totals. Until a series is set up, categories and prizes are each section's."""
    return common if common.series else replace(common, categories=(), prizes=None)


def _name_of(visit: Visit, sections: list[Standings]) -> str:
    return common_name(sections, _common(visit)) if sections else ""


def _owned_id(visit: Visit) -> str:
    if not (visit.upload and visit.is_owner):
        raise NotOwnerError(Message("error.only_the_uploader"))
    return visit.upload.id
