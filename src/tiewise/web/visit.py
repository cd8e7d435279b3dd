"""One request as plain data that a worker process can take, and the addresses that lead on from it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from tiewise.analysis.settings.options import SETTING_NAMES, Options
from tiewise.model.editions import Edition
from tiewise.model.errors import TiewiseError, refusal
from tiewise.readers.text import whole
from tiewise.render.html import environment
from tiewise.web.store import Store, Upload

SEARCH_SECONDS = 10  # for a what-if with more than 12 open games
# These choose the tournament itself, so they stay when the other settings are reset.
READING_NAMES = ("table", "encoding")
EDITION_CHOICES = [(edition, edition.short_name) for edition in Edition]


class Reply(NamedTuple):
    body: bytes = b""
    status: int = 200
    media_type: str = "text/html; charset=utf-8"
    headers: Mapping[str, str] | None = None


class Visit(NamedTuple):
    """Every setting lives in the address, so any view can be sent to someone else."""

    lang: str
    path: str
    query: tuple[tuple[str, str], ...]
    store: Store
    upload: Upload | None = None
    is_owner: bool = False

    def get(self, name: str) -> str:
        return next((value.strip() for key, value in self.query if key == name), "")

    def all(self, name: str) -> list[str]:
        return [value for key, value in self.query if key == name]

    @property
    def assumptions(self) -> list[str]:
        return list(filter(None, self.all("assume")))

    def number(self, name: str) -> int | None:
        text = self.get(name)
        if text and whole(text) is None:
            raise refusal("error.whole_number", name=name, value=text[:40])
        return whole(text)

    @property
    def settings(self) -> dict[str, str | list[str]]:
        """What goes with the visitor from one page of an event to the next."""
        names = (*SETTING_NAMES, *READING_NAMES, "category", "replay", "lang")
        settings: dict[str, str | list[str]] = {name: self.get(name) for name in names if self.get(name)}
        return settings | {"assume": self.assumptions} if self.assumptions else settings

    @property
    def has_results(self) -> bool:
        return bool(self.assumptions or self.get("replay"))

    def without(self, *names: str) -> Visit:
        return self._replace(query=tuple(pair for pair in self.query if pair[0] not in names))

    @property
    def reading(self) -> dict[str, str]:
        return {name: self.get(name) for name in READING_NAMES if self.get(name)}

    @property
    def has_options(self) -> bool:
        return any(map(self.get, SETTING_NAMES))

    @property
    def options(self) -> Options:
        return Options(
            tiebreaks=self.get("tiebreaks") or None,
            rules=self.get("rules") or None,
            system=self.get("system") or None,
            round=self.number("round"),
            unrated=self.number("unrated"),
            rating=self.get("rating") or None,
            category=self.get("category") or None,
        )

    @property
    def options_with_results(self) -> Options:
        return self.options | Options(assume=tuple(self.assumptions))

    @property
    def without_options(self) -> str:
        return _address(self.event_path, {**self.reading, "lang": self.get("lang")})

    @property
    def event_path(self) -> str:
        return f"/t/{self.upload.id}" if self.upload else "/"

    def site(self, path: str) -> str:
        return _address(path, {"lang": self.get("lang")})

    def event(self, path: str = "", **changes: object) -> str:
        return _address(self.event_path + path, {**self.settings, **changes})

    def table(self, number: int) -> str:
        """Another tournament of the same file, to which this one's settings do not apply."""
        return _address(self.event_path, {**self.reading, "table": number, "lang": self.get("lang")})

    def player(self, number: int, **changes: object) -> str:
        return self.event(f"/p/{number}", **changes)

    def here(self, **changes: object) -> str:
        return _address(self.path, {**{name: self.all(name) for name, _ in self.query}, **changes})

    def page(self, template: str, status: int = 200, **context: object) -> Reply:
        jinja = environment(self.lang, "tiewise.web")
        html = jinja.get_template(template).render(
            visit=self, editions=EDITION_CHOICES, setting_names=SETTING_NAMES, **context
        )
        return Reply(html.encode(errors="replace"), status)

    def refused(self, error: TiewiseError, status: int = 400) -> Reply:
        return self.page("refusal.html", status, error=error)


def redirect(address: str) -> Reply:
    return Reply(status=303, headers={"Location": address})


def _address(path: str, query: Mapping[str, object]) -> str:
    encoded = urlencode({name: value for name, value in query.items() if value}, doseq=True, safe="/")
    return f"{path}?{encoded}" if encoded else path
