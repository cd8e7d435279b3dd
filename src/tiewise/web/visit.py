"""What a view takes and returns: a `Visit`, with a `Form` for a POST, and a `Reply`.

All three are plain data, so that they can pass to and from a worker process.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tiewise.analysis.settings.options import SETTING_NAMES, premises_in
from tiewise.analysis.standings import Standings
from tiewise.model.editions import Edition
from tiewise.model.errors import refusal
from tiewise.model.regulations import Premise
from tiewise.readers.text import whole
from tiewise.render.media.html import Links, environment
from tiewise.render.standings.heading import event_name, state_of
from tiewise.render.standings.premises import premise_lines
from tiewise.web.addresses import address_of
from tiewise.web.store import Store, Upload
from tiewise.wording import LANGUAGES, Message

REQUEST_SECONDS = 60  # after which either host gives up on a view
SEARCH_SECONDS = 10  # for a what-if with more than 12 open games
# These choose the tournament itself, so they stay when the other settings are reset.
_READING_NAMES = ("table", "encoding")
_EDITION_CHOICES = [(edition, edition.short_name) for edition in Edition]
_ENCODINGS = ("utf-8", "cp1251", "cp1252", "cp1250", "cp1254", "cp866", "koi8-r", "utf-16")
# The settings by which a visitor can rank the event in their own way.
_OWN_SETTINGS = (*SETTING_NAMES, "regulations")


class _Control(NamedTuple):
    """The place on the pages where a hint's advice can be followed, and the caption of a link to it."""

    caption: str
    path: str
    anchor: str = ""


class _Banner(NamedTuple):
    """Some premises of a page, with the caption and the address of a link that drops them."""

    tone: str
    lines: list[Message]
    caption: str
    address: str


# By the topic of a hint.
_ON_EVENT_PAGES = {
    "audit": _Control("page.audit", "/audit"),
    **dict.fromkeys(("cell", "colour"), _Control("page.cells", "/reading", "#cells")),
    "companions": _Control("page.add_list", "/reading", "#add"),
    "games": _Control("page.add_games", "/reading", "#add"),
    **dict.fromkeys(("encoding", "table", "rating"), _Control("page.reading", "/reading")),
    "list": _Control("page.give_list", "/regulations", "#tiebreaks"),
    **dict.fromkeys(
        ("regulations", "rules", "system", "unrated"), _Control("page.edit_regulations", "/regulations")
    ),
    **dict.fromkeys(
        ("must_finish", "pooling", "prefer", "value"), _Control("page.edit_prizes", "/regulations", "#prizes")
    ),
    "ties": _Control("page.enter_ending", "/regulations", "#ties"),
}
_ON_ALL_PAGES = {"calc": _Control("page.calc", "/calc"), "glossary": _Control("page.glossary", "/glossary")}


class Visit(NamedTuple):
    """One request: who asks for which page, with the addresses that lead on from it.

    A visitor's settings live in the address, so any view can be sent to someone else. `upload` is set on an
    event's own pages. `token` is the browser's own secret, by which it owns its uploads. `is_on_device`
    tells the static site from the server.
    """

    lang: str
    path: str
    query: tuple[tuple[str, str], ...]
    store: Store
    upload: Upload | None = None
    token: str = ""
    is_on_device: bool = False

    def get(self, name: str) -> str:
        """The first value of a parameter of the query, or an empty string."""
        return next((value.strip() for key, value in self.query if key == name), "")

    def all(self, name: str) -> list[str]:
        """Every value of a repeated parameter."""
        return [value for key, value in self.query if key == name]

    def number(self, name: str, label: Message) -> int | None:
        """A parameter as a whole number, or None if it is empty. `label` names it in a refusal."""
        text = self.get(name)
        if text and whole(text) is None:
            raise refusal("error.whole_number", name=label, value=text[:40])
        return whole(text)

    def without(self, *names: str) -> Visit:
        """The same visit without these parameters."""
        return self._replace(query=tuple(pair for pair in self.query if pair[0] not in names))

    def adding(self, name: str, value: str) -> Visit:
        """The same visit with this value for a parameter."""
        return self._replace(query=(*self.without(name).query, (name, value)))

    def on(self, path: str) -> Visit:
        """The same visitor on another page of the event, as after a form that has failed."""
        return self._replace(path=self.event_path + path)

    @property
    def is_owner(self) -> bool:
        return self.upload is not None and self.upload.is_owned_by(self.token)

    @property
    def may_delete(self) -> bool:
        """The uploader may delete an event. On a device, so may whoever got it in a share link."""
        return self.is_owner or (self.is_on_device and self.upload is not None and not self.upload.is_example)

    @property
    def assumptions(self) -> list[str]:
        """The results that the visitor has entered, each as `assume` takes it."""
        return list(filter(None, self.all("assume")))

    @property
    def has_results(self) -> bool:
        """Whether the visitor has entered results, or reopened the last round."""
        return bool(self.assumptions or self.get("replay"))

    @property
    def has_options(self) -> bool:
        """Whether the address has a list, rules or another setting of the visitor's own."""
        return any(map(self.get, _OWN_SETTINGS))

    @property
    def settings(self) -> dict[str, str | list[str]]:
        """What goes with the visitor from one page of an event to the next."""
        names = (*_OWN_SETTINGS, *_READING_NAMES, "category", "replay", "target", "odds", "lang")
        settings: dict[str, str | list[str]] = {name: self.get(name) for name in names if self.get(name)}
        return settings | {"assume": self.assumptions} if self.assumptions else settings

    @property
    def banners(self) -> list[_Banner]:
        """What the top of a page says of the visitor's results, settings and category."""
        options = {name: self.get(name) or None for name in (*SETTING_NAMES, "category")}
        premises = set(premises_in({**options, "assume": self.assumptions}))
        if self.get("replay"):
            premises.add(Premise.REPLAYED)
        if self.get("regulations"):
            premises.add(Premise.VISITORS_REGULATIONS)
        results = premises & {Premise.ENTERED, Premise.REPLAYED}
        category = premises & {Premise.CATEGORY}
        banners = [
            _Banner("caution", premise_lines(results), "page.drop_entered", self.here(assume=[], replay="")),
            _Banner(
                "own", premise_lines(premises - results - category), "page.reset", self.without_options.here()
            ),
            _Banner(
                "own",
                premise_lines(category, self.get("category")),
                "page.whole_event",
                self.here(category=""),
            ),
        ]
        return [banner for banner in banners if banner.lines]

    @property
    def without_options(self) -> Visit:
        return self.without(*_OWN_SETTINGS, "category")

    @property
    def event_path(self) -> str:
        return f"/t/{self.upload.id}" if self.upload else "/"

    @property
    def links(self) -> Links:
        """How a document's names and terms link to the players' pages and the glossary."""
        return Links(self.player if self.upload else None, lambda term: self.site("/glossary", term=term))

    def site(self, path: str, **query: object) -> str:
        """The address of any page, with the visitor's language but none of their settings."""
        return address_of(path, {**query, "lang": self.get("lang")})

    def event(self, path: str = "", **changes: object) -> str:
        """The address of one of the event's pages, with the visitor's settings and these changes."""
        return address_of(self.event_path + path, {**self.settings, **changes})

    def whole(self, path: str, **query: object) -> str:
        """The address of a page about all the upload's tables, to which no table's settings apply."""
        return self.site(self.event_path + path, encoding=self.get("encoding"), **query)

    def table(self, number: int) -> str:
        """The address of another tournament of the same file, to which these settings do not apply."""
        return self.site(self.event_path, table=number, encoding=self.get("encoding"))

    def player(self, number: int, **changes: object) -> str:
        """The address of a participant's page."""
        return self.event(f"/p/{number}", **changes)

    def here(self, **changes: object) -> str:
        """The address of this very page, with these changes to its query."""
        query = {name: self.all(name) for name, _ in self.query if name != "remember"}
        return address_of(self.path, {**query, **changes})

    def controls(self, topics: Iterable[str]) -> dict[str, Message]:
        """Links to where the advice on these topics can be followed: each caption by its address."""
        found = {}
        for topic in topics:
            if control := _ON_ALL_PAGES.get(topic):
                found[self.site(control.path)] = Message(control.caption)
            elif self.upload and (control := _ON_EVENT_PAGES.get(topic)):
                found[self.event(control.path) + control.anchor] = Message(control.caption)
        return found

    def page(self, template: str, status: int = 200, **context: object) -> Reply:
        """Render a template of `web/templates` in the visitor's language."""
        languages = {each: Message("language.name").text(each) for each in LANGUAGES if each != self.lang}
        html = (
            environment(self.lang, "tiewise.web")
            .get_template(template)
            .render(
                visit=self._in_category_of(context.get("standings")),
                event_name=event_name,
                state_of=state_of,
                editions=_EDITION_CHOICES,
                encodings=_ENCODINGS,
                other_languages=languages,
                request_seconds=REQUEST_SECONDS,
                **context,
            )
        )
        return Reply(html.encode(errors="replace"), status)

    def _in_category_of(self, shown: object) -> Visit:
        """The visit with the category that its page really shows. Most pages are of the whole event."""
        if isinstance(shown, Standings) and shown.category:
            return self.adding("category", shown.category)
        return self.without("category")


class Form(NamedTuple):
    """What a POST has sent: its text fields by name, and the contents of its files."""

    fields: Mapping[str, str]
    files: Sequence[bytes] = ()

    def get(self, name: str) -> str:
        return self.fields.get(name, "")


class Reply(NamedTuple):
    """A view's answer, which the host turns into its own kind of response."""

    body: bytes = b""
    status: int = 200
    media_type: str = "text/html; charset=utf-8"
    headers: Mapping[str, str] | None = None


def redirect(address: str) -> Reply:
    return Reply(status=303, headers={"Location": address})
