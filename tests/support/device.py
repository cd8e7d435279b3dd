"""The browser's host in this process, with a dictionary where the worker has IndexedDB."""

import json
import re
from copy import deepcopy
from html import unescape
from typing import NamedTuple

from tiewise.model import limits
from tiewise.web.addresses import packed, unpacked
from tiewise.web.device import host


class Response(NamedTuple):
    address: str
    status: int
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    def json(self):
        return json.loads(self.body)


class Device:
    def __init__(self, lang="en"):
        self.lang, self.records, self.pages = lang, {}, {}

    def get(self, address):
        return self._ask("GET", address, {}, [])

    def post(self, address, files=(), **fields):
        return self._ask("POST", address, fields, files)

    def upload(self, content, regulations=""):
        """The event's address."""
        response = self.post("/", [content.encode() if isinstance(content, str) else content])
        assert response.address.startswith("/t/"), response.text
        if regulations:
            assert self.post(f"{response.address}/regulations", action="save", rest=regulations).status == 200
        return response.address

    def link_to(self, address):
        """What the button on that page copies, from the fragment on."""
        event, view, query = re.fullmatch(r"(/t/[^/?]+)([^?]*)\??(.*)", address).groups()
        return unescape(
            re.search('data-link="(.*?)"', self.get(f"{event}/share?{query}&view={view}").text)[1]
        )

    def _ask(self, method, address, fields, files):
        request = {"method": method, "address": address, "lang": self.lang, "fields": fields, "files": files}
        needed = host.event_in(method, address)
        pages = {needed: self.pages[needed]} if needed in self.pages else {}
        answer = host.answer(request, deepcopy(list(self.records.values())), pages)
        for change in answer["changes"]:
            if change["record"] is None:
                del self.records[change["id"]], self.pages[change["id"]]
            else:
                self.records[change["id"]] = change["record"]
                self.pages[change["id"]] = change["pages"] or self.pages[change["id"]]
        if location := answer["headers"].get("Location"):
            return self.get(location)
        return Response(address, answer["status"], answer["body"])


def content_of(link):
    return json.loads(unpacked(link.split("/")[2], limits.FILE_BYTES))


def link_with(content):
    return f"/s/{packed(json.dumps(content))}/"
