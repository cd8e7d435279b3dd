"""Browsers of the server's pages in this process, and a crawler that tries whatever those pages offer."""

import io
import re
import zipfile
from collections import deque
from contextlib import suppress
from html import unescape
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.support.device import Response
from tiewise.model import limits
from tiewise.model.errors import TiewiseError
from tiewise.web.addresses import unpacked
from tiewise.web.device.host import _path_of, _route_for
from tiewise.web.dispatch import refusal_reply, run_view, with_upload
from tiewise.web.routes import ROUTES
from tiewise.web.server.store import open_store
from tiewise.web.visit import Form, Visit

# The parameters that only rank the same people otherwise, or change the language.
_SETTINGS = ("tiebreaks", "rules", "system", "round", "unrated", "assume", "replay", "lang", "remember")


class Browser:
    """One person's browser. It also gets the pages that only the static site has, such as a share link."""

    def __init__(self, folder, token):
        self.store, self.token = open_store(folder), token

    def get(self, address):
        return self.ask("GET", address)

    def post(self, address, files=(), **fields):
        return self.ask("POST", address, fields, files)

    def upload(self, content, regulations=""):
        """The event's address, or None if the file is refused."""
        address = self.post("/", [content.encode() if isinstance(content, str) else content]).address
        if not address.startswith("/t/"):
            return None
        if regulations:
            self.store.set_regulations(address.removeprefix("/t/"), 1, regulations)
        return address

    def ask(self, method, address, fields=None, files=()):
        query = tuple(parse_qsl(urlsplit(address).query))
        visit = Visit(dict(query).get("lang", "en"), _path_of(address), query, self.store, token=self.token)
        match = _route_for(method, visit.path)
        if match is None:
            return Response(address, 404, b"")
        form = [Form(fields or {}, files)] if method == "POST" else []
        try:
            visit = with_upload(visit, match.upload_id) if match.upload_id else visit
            reply = run_view(match.route.view, visit, [*match.arguments, *form])
        except TiewiseError as error:
            reply = refusal_reply(visit, error)
        if location := (reply.headers or {}).get("Location"):
            return self.get(location)
        return Response(address, reply.status, reply.body)


def all_text_of(response):
    """Everything that a response tells: a workbook is opened, and the codes in addresses are unpacked."""
    if response.body.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(response.body)) as book:
            parts = [book.read(name).decode() for name in book.namelist() if re.search("sheet|String", name)]
        return re.sub("<[^>]*>", " ", " ".join(parts))
    text = f"{response.address} {unescape(response.text)}"
    for code in set(re.findall(r"(?:/s/|regulations=)([\w-]+)", text)):
        with suppress(TiewiseError):
            text = text.replace(code, f" {unpacked(code, limits.FILE_BYTES)} ")
    return text


class _Offers(HTMLParser):
    """A page's links, and each form as it would be sent by every button and with every choice."""

    def __init__(self, html):
        super().__init__()
        self.links, self.forms, self._open = [], [], None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.links += filter(None, (given.get("href") if tag == "a" else None, given.get("data-link")))
        name, self._open_tag = given.get("name"), tag
        if tag == "form":
            method = given.get("method", "get").upper()
            self.forms.append({"method": method, "action": given["action"], "fields": {}, "choices": []})
        elif not self.forms:
            return
        elif tag in ("select", "textarea") and name:
            self._open = name
            self.forms[-1]["fields"][name] = ""
        elif tag == "option":
            self._option = given
        elif tag == "button" and name:
            self.forms[-1]["choices"].append((name, given.get("value", "")))
        elif tag == "input" and name:
            if given.get("type") in ("checkbox", "radio") and "checked" not in given:
                self.forms[-1]["choices"].append((name, given.get("value", "")))
            else:
                self.forms[-1]["fields"][name] = given.get("value") or ""

    def handle_data(self, text):
        if self._open and self._open_tag == "textarea":
            self.forms[-1]["fields"][self._open] += text.strip()
        elif self._open and self._open_tag == "option":
            value = self._option.get("value", text)
            self.forms[-1]["choices"].append((self._open, value))
            if "selected" in self._option:
                self.forms[-1]["fields"][self._open] = value

    def handle_endtag(self, tag):
        self._open_tag = None
        if tag in ("select", "textarea"):
            self._open = None


def _offered_by(response, own_file):
    """The requests that a page offers: method, address, fields, and what tells them from their like."""
    offers = _Offers(response.text)
    for link in offers.links:
        if link.startswith("/"):
            yield "GET", link.partition("#")[0], {}, None
    for form in offers.forms:
        action = form["action"].partition("#")[0]
        for choice in [None, *form["choices"]]:
            fields = form["fields"] | dict([choice] if choice else [])
            if form["method"] == "GET":
                filled = {name: value for name, value in fields.items() if value}
                yield "GET", f"{action}?{urlencode(filled)}", {}, choice
            elif choice is None or choice[0] not in form["fields"]:
                # A form may grow by an entry each time, so its controls are told apart without numbers.
                control = choice and re.sub("[0-9]", "", "=".join(choice))
                yield "POST", action, fields | ({"text": own_file} if "text" in fields else {}), control


def _every_route(event, own_file):
    """A request for each route of an event, whether or not a page links to it."""
    for route in ROUTES:
        path = re.sub(r"{\w+:int}", "1", route.path.replace("/t/{upload}", event))
        if path.startswith(event) and "{" not in path:
            yield route.method, path, {"text": own_file}, None


def crawl(browser, event, own_file, also=(), *, try_choices=True):
    """Give every response that a visitor gets from an event, and from the first events that it leads to.

    `own_file` is pasted wherever a form takes a text. `also` are queries to add to the pages without one.
    To keep it short, a route is asked once for each parameter's name, and a form's choice is tried once.
    Without `try_choices`, a form is sent only as it stands.
    """
    waiting, tried, events = deque(), set(), []

    def enter(found):
        if found not in events and len(events) < 3:
            events.append(found)
            waiting.extend(_every_route(found, own_file))

    enter(event)
    last = deque()
    while waiting or last:
        request = (waiting or last).popleft()
        method, address, fields, choice = request
        path, _, query = address.partition("?")
        match = _route_for(method, _path_of(path))
        if not match or (match.upload_id and f"/t/{match.upload_id}" not in events):
            continue
        if waiting and path.endswith("/delete") and method == "POST":
            last.append(request)
            continue
        page = (method, re.sub("/[0-9]+$|(?<=^/s)/.*", "", path))
        marks = {(page, name) for name, _ in parse_qsl(query) if try_choices or name not in _SETTINGS}
        marks |= {page, (page, choice if try_choices else None)}
        # Another ranking of the same people is tried on one page of each event.
        marks = {_once_an_event(mark, match.upload_id) for mark in marks}
        if marks <= tried or (not match.upload_id and path in tried):
            continue
        tried |= {*marks, path}
        response = browser.ask(method, address, fields)
        yield response
        if reached := re.match(r"/t/[^/?]+", response.address):
            enter(reached[0])
        if response.body.lstrip().lower().startswith(b"<!doctype"):
            waiting.extend(_offered_by(response, own_file))
        if method == "GET" and match.upload_id and not query:
            waiting.extend((method, f"{path}?{each}", {}, None) for each in also)


def _once_an_event(mark, upload_id):
    """The mark of a tried request. One of a setting that only ranks otherwise holds for the whole event."""
    name = mark[1][0] if isinstance(mark[1], tuple) else mark[1]
    return (upload_id, name) if name in _SETTINGS else mark
