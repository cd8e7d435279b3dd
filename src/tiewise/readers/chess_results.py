"""Fetches an event's crosstable, and the pages it needs, from Chess-Results and nowhere else.

`fetch` tries the views that may have the crosstable, asks for the event's details if its dates are hidden,
and adds the companions that have what the table lacks. `_Site` makes the requests: with pauses, a few
retries, one deadline for them all, and a short-lived cache.
"""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple

import httpx
from platformdirs import user_cache_path

from tiewise.files import write_atomically
from tiewise.model import limits
from tiewise.model.errors import NoGamesError, TiewiseError, refusal
from tiewise.model.tournament import Tournament
from tiewise.readers.event_pages import read_content
from tiewise.readers.formats import ReadOptions
from tiewise.readers.links import SITE, EventView, event_in, page_address
from tiewise.readers.text import decode, whole
from tiewise.readers.vocabulary.programs import names_a_team_view

_HOST = re.compile(r"((www|archive|s[0-9]{1,2})\.)?chess-results\.com")
_DETAILS_BUTTON = "cb_alleDetails"
_PLACEHOLDER_TITLE = re.compile(rb"<title>[^<]{0,200}Tournament-Database", re.IGNORECASE)
# A team Swiss has a view of its own, and a team round robin has its grid on the first page.
_TEAM_VIEWS = (EventView.TEAM_CROSSTABLE, EventView.START_LIST)
# In a page's footer: the numbered server that made it, which alone is said to accept its form.
_SERVER_NODE = re.compile(r"\bNode (S[1-9][0-9]?)\b")
_BUSY_STATUSES = (429, 500, 502, 503, 504)
_TRIES, _REDIRECTS = 3, 4
_PAUSE_SECONDS, _REQUEST_SECONDS, _TOTAL_SECONDS, _CACHE_SECONDS = 1, 10, 40, 60


class Fetched(NamedTuple):
    """An event's pages as they were fetched.

    `pages` has the crosstable first, then its companions. `at` is when the crosstable left the site.
    """

    pages: list[bytes]
    link: str
    at: float


def fetch(
    link: str,
    *,
    transport: httpx.BaseTransport | None = None,
    cache: Path | None = None,
    sleep: Callable[[float], None] = time.sleep,
) -> Fetched:
    """Fetch the crosstable of the event that a link names, with the companions that it needs.

    Whichever view the link shows, only its tournament number is used.
    """
    event = _event_number(link.strip())
    headers = {"User-Agent": "tiewise (chess tie-break checker)"}
    try:
        client = httpx.Client(transport=transport, headers=headers, timeout=_REQUEST_SECONDS)
    except (ImportError, ValueError, httpx.InvalidURL):  # a SOCKS proxy, or one of no known kind
        raise refusal("error.proxy") from None
    with client:
        site = _Site(client, event, cache or user_cache_path("tiewise"), sleep)
        view, page, tournament = _crosstable(site)
        pages = [page]
        for companion in _companions_needed(tournament):
            # The crosstable is of use without them, and its notices say what is lacking.
            with suppress(TiewiseError):
                extra = site.page(companion)
                read_content(page, ReadOptions(companions=[extra]))
                pages.append(extra)
        return Fetched(pages, f"https://chess-results.com/tnr{event}.aspx", site.times[view])


def _event_number(link: str) -> int:
    try:
        url = httpx.URL(link if "://" in link else f"https://{link}")
        _check_host(url)
    except (httpx.InvalidURL, ValueError):
        raise refusal("error.link_host") from None
    event = event_in(link)
    if event is None:
        raise refusal("error.link_event")
    return event


def _check_host(url: httpx.URL) -> None:
    if url.scheme not in ("http", "https") or url.port or url.userinfo or not _HOST.fullmatch(url.host):
        raise refusal("error.link_host")


def _crosstable(site: _Site) -> tuple[EventView, bytes, Tournament]:
    """The view that has the event's games, with its page and its tournament.

    In a team event the usual view lists the players, so the teams' own views come before it.
    """
    view = EventView.CROSSTABLE
    page = site.page(view)
    if _is_for_an_unknown_event(page):
        raise refusal("error.link_no_table", event=site.event)
    # An individual event may rank teams too, so its menu only tells what to try first.
    has_teams = names_a_team_view(page.decode(errors="replace"))
    rankings = []
    for candidate in (*_TEAM_VIEWS, view) if has_teams else (view, *_TEAM_VIEWS):
        shown = page if candidate is view else site.page(candidate)
        with suppress(NoGamesError):
            tournament = read_content(shown, ReadOptions())
            if not tournament.is_ranking:
                return candidate, *_with_details(site, candidate, shown, tournament)
            rankings.append((candidate, shown, tournament))
    if rankings:
        return rankings[0]
    raise refusal("error.link_no_table", event=site.event)


def _is_for_an_unknown_event(page: bytes) -> bool:
    """Whether the site has answered with its placeholder. The same words are in every page's menu."""
    return bool(_PLACEHOLDER_TITLE.search(page)) and b"CRs1" not in page


def _with_details(
    site: _Site, view: EventView, page: bytes, tournament: Tournament
) -> tuple[bytes, Tournament]:
    """The page with the event's details, if its dates are not stated and can be had.

    Five days after an event its dates, which choose the edition, hide behind a button.
    """
    lacks_dates = tournament.start_date is None or tournament.source.guesses_start_date
    if _DETAILS_BUTTON.encode() in page and lacks_dates:
        # The table is of use without them, and says that its edition follows the last update.
        with suppress(TiewiseError):
            form = _DetailsForm()
            form.feed(decode(page))
            detailed = site.page(view, form.fields)
            return detailed, read_content(detailed, ReadOptions())
    return page, tournament


class _DetailsForm(HTMLParser):
    """What a browser would send if the button for the details were pressed."""

    def __init__(self) -> None:
        super().__init__()
        self.fields: dict[str, str] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        name, is_hidden = attributes.get("name"), (attributes.get("type") or "").lower() == "hidden"
        if tag == "input" and name and name != "SNode" and (is_hidden or name == _DETAILS_BUTTON):
            self.fields[name] = attributes.get("value") or ""

    def handle_data(self, data: str) -> None:
        if node := _SERVER_NODE.search(data):
            self.fields["SNode"] = node[1]


def _companions_needed(tournament: Tournament) -> list[EventView]:
    """The pages that have what the crosstable lacks: ratings, rounds, or the kinds of bye."""
    if tournament.is_team_event:
        return []
    needed = [] if any(player.rating for player in tournament.participants) else [EventView.START_LIST]
    if not tournament.rounds_known:
        needed.append(EventView.PAIRINGS)
    elif any(result.assumed for player in tournament.participants for result in player.rounds):
        needed.append(EventView.NOT_PAIRED)
    return needed


class _Site:
    """The requests for one event. `times` has the moment at which each view was fetched."""

    def __init__(self, client: httpx.Client, event: int, cache: Path, sleep: Callable[[float], None]) -> None:
        self.client, self.event, self.cache, self.sleep = client, event, cache, sleep
        self.deadline = time.monotonic() + _TOTAL_SECONDS
        self.times: dict[EventView, float] = {}
        self.pause = 0.0
        self.host = SITE

    def page(self, view: EventView, form: Mapping[str, str] | None = None) -> bytes:
        """One view, from the cache or the site. With a `form`, the page that sending it gives."""
        path = self.cache / f"tnr{self.event}-{view}{'-details' if form else ''}.html"
        # A cache that cannot be read or written only costs a request.
        with suppress(OSError):
            for cached in self.cache.glob("tnr*.html"):
                if time.time() - cached.stat().st_mtime > _CACHE_SECONDS:
                    cached.unlink()
            self.times[view] = path.stat().st_mtime
            return path.read_bytes()
        host = SITE
        if form:
            # A form goes back to the numbered host that made it.
            host = f"{form['SNode'].lower()}.{SITE}" if "SNode" in form else self.host
        body = self._with_retries(httpx.URL(page_address(self.event, view, host)), form)
        self.times[view] = time.time()
        with suppress(OSError):
            self.cache.mkdir(parents=True, exist_ok=True)
            write_atomically(path, body)
        return body

    def _with_retries(self, url: httpx.URL, form: Mapping[str, str] | None) -> bytes:
        for attempt in range(_TRIES):
            if time.monotonic() + self.pause > self.deadline:
                break
            self.sleep(self.pause)
            self.pause = _PAUSE_SECONDS * 2**attempt
            with suppress(httpx.HTTPError, httpx.InvalidURL):
                if (body := self._request(url, form)) is not None:
                    self.pause = _PAUSE_SECONDS
                    return body
        raise refusal("error.link_unreachable")

    def _request(self, url: httpx.URL, form: Mapping[str, str] | None) -> bytes | None:
        """The page, or None if the site asks to be tried later."""
        for _ in range(_REDIRECTS):
            _check_host(url)
            with self.client.stream(
                "POST" if form else "GET", url.copy_with(scheme="https"), data=form
            ) as response:
                if response.has_redirect_location:
                    url = url.join(response.headers["location"])
                    continue
                if response.status_code in _BUSY_STATUSES:
                    self.pause = max(self.pause, whole(response.headers.get("retry-after", "")) or 0)
                    return None
                if response.status_code != httpx.codes.OK:
                    raise refusal("error.link_status", status=response.status_code)
                self.host = url.host
                return self._body(response)
        raise refusal("error.link_unreachable")

    def _body(self, response: httpx.Response) -> bytes:
        body = bytearray()
        for chunk in response.iter_bytes():
            body += chunk
            limits.FILE_BYTES.check(len(body))
            if time.monotonic() > self.deadline:
                raise refusal("error.link_unreachable")
        return bytes(body)
