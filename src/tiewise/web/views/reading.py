"""The page on an event's source: how it was read, adding a companion to it, and fetching it again."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from tiewise.model import limits
from tiewise.model.errors import TiewiseError, UnknownCellsError, refusal
from tiewise.model.notices import NoticeKind
from tiewise.model.tournament import Tournament
from tiewise.render.standings.reading import reading_lines
from tiewise.web.errors import UnavailableError
from tiewise.web.event_cache import files_of, has_a_file, meanings_of, pages_with, read_files, tournament_of
from tiewise.web.store import NewUpload, Upload
from tiewise.web.stored_pages import Meanings, with_meanings
from tiewise.web.views.copies import copy_of, own_regulations_for_a_copy, refreshed_copy
from tiewise.web.views.standings import standings_page
from tiewise.web.visit import Form, Reply, Visit, redirect

_NAMES_SHOWN = 5


def reading_page(
    visit: Visit, errors: dict[str, TiewiseError] | None = None, typed: Mapping[str, str] | None = None
) -> Reply:
    """How the source was read, with the choices of its table, encoding and rating.

    It opens whatever the address says, as this is where a wrong choice is mended. `errors` and `typed` are
    those of a form that has failed.
    """
    errors = dict(errors or {})
    try:
        tournament = tournament_of(visit)
    except UnknownCellsError:
        raise
    except TiewiseError as error:
        errors["encoding"], tournament = error, tournament_of(visit.without("table", "encoding"))
    source = tournament.source
    explained = "\n".join(f"{word}={meaning}" for word, meaning in meanings_of(visit).cells.items())
    return visit.on("/reading").page(
        "reading.html",
        400 if errors else 200,
        errors=errors,
        typed={"text": "", "cells": explained, **(typed or {})},
        lines=[
            *reading_lines(tournament),
            *(each for each in source.notices if each.kind is not NoticeKind.TABLES),
        ],
        reading=source.reading,
        has_a_file=has_a_file(visit),
        has_cells=has_a_file(visit) and source.trf_text is None,
        asks_for_meanings=any(
            topic in ("cell", "colour") for each in source.notices for topic in each.topics
        ),
        advice=source.advice,
        games_page=games_page(tournament),
        ratings=[column.heading for column in source.ratings],
        names=tournament.participants[:_NAMES_SHOWN],
    )


def games_page(tournament: Tournament) -> str | None:
    """The address of the page that has a ranking's games, if it is known."""
    return tournament.source.advice.args.get("address") if tournament.source.advice else None


def add_companions(visit: Visit, form: Form) -> Reply:
    """Add a start list or another companion to the event.

    Only the uploader changes an upload. Anyone else gets a copy of what they could see.
    """
    added = list(form.files)
    if form.get("text").strip():
        added.append(form.get("text").encode(errors="replace"))
    try:
        if not added:
            raise refusal("error.nothing_sent")
        return _add_to_the_upload(visit, added) if visit.is_owner else _add_to_a_copy(visit, added)
    except UnavailableError:
        raise
    except TiewiseError as error:
        return reading_page(visit, {"add": error}, {"text": form.get("text")})


def refresh(visit: Visit, form: Form) -> Reply:
    """Fetch an event from Chess-Results again. If that fails, what is stored stays."""
    if visit.upload and visit.upload.link:
        from tiewise.readers.chess_results import fetch  # a browser has no HTTP client to import

        try:
            pages, _, fetched_at = fetch(visit.upload.link)
            if not has_a_file(visit):
                pages = [refreshed_copy(visit, _read(visit, pages), _read(visit, files_of(visit)[:1]))]
            pages = pages_with(visit, _with_what_was_stored(visit, pages))
            visit.store.replace_pages(visit.upload.id, pages, fetched_at)
        except TiewiseError as error:
            return standings_page(visit.on(""), error)
    return redirect(visit.event())


def _add_to_the_upload(visit: Visit, added: list[bytes]) -> Reply:
    assert visit.upload is not None
    files = [*files_of(visit), *added]
    limits.COMPANIONS.check(len(files) - 1)
    _read(visit, files)
    visit.store.replace_pages(visit.upload.id, pages_with(visit, files), visit.upload.fetched)
    return redirect(visit.event())


def _add_to_a_copy(visit: Visit, added: list[bytes]) -> Reply:
    assert visit.upload is not None
    limits.COMPANIONS.check(len(added))
    copy, own_regulations = copy_of(visit), own_regulations_for_a_copy(visit)
    pages = [copy.page, *added]
    name = _read(visit, pages, Meanings()).name
    arrival = NewUpload(with_meanings(pages, Meanings()), name, visit.upload.link, visit.upload.fetched)
    stored = Upload(visit.store.add(arrival, visit.token))
    for table, text in copy.regulations.items():
        visit.store.set_regulations(stored.id, table, text)
    return redirect(visit._replace(upload=stored).event(regulations=own_regulations))


def _with_what_was_stored(visit: Visit, fetched: list[bytes]) -> list[bytes]:
    """The fetched pages, with each stored companion that still fits and adds something.

    The site may not give every page each time. A refresh that would lose the ratings is refused.
    """
    pages, tournament = fetched, _read(visit, fetched)
    for stored in files_of(visit)[1:]:
        with suppress(TiewiseError):
            longer = [pages[0], stored, *pages[1:]]
            fuller = _read(visit, longer)
            if fuller.participants != tournament.participants:
                pages, tournament = longer, fuller
    if _has_ratings(tournament_of(visit)) and not _has_ratings(tournament):
        raise refusal("error.refresh_loses")
    return pages


def _has_ratings(tournament: Tournament) -> bool:
    return any(each.rating for each in tournament.participants)


def _read(visit: Visit, files: list[bytes], meanings: Meanings | None = None) -> Tournament:
    """Read the first table of these files, with the stored meanings unless others are given.

    A companion has to fit that table, or the event's link would stop working.
    """
    return read_files(files, meanings or meanings_of(visit), visit.get("encoding") or None, table=None)
