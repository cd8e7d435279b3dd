"""The browser's store. A view cannot wait for IndexedDB, so the worker reads before it and writes after."""

from __future__ import annotations

import time
from collections.abc import Iterable, Mapping, Sequence
from typing import TypedDict

from tiewise.web.store import ListedUpload, NewUpload, Upload, digest


class EventRecord(TypedDict):
    """An event as IndexedDB keeps it, less its files. A change needs a migration in `database.js`."""

    id: str
    owner: str
    name: str
    created: float
    revision: int
    # By the number of the table.
    regulations: dict[str, str]


class EventChange(TypedDict):
    """What the worker has to save of one event. No `record` deletes it, and no `pages` keeps its files."""

    id: str
    record: EventRecord | None
    pages: list[bytes] | None


class DeviceStore:
    """A `Store` in memory, which is loaded for each request and notes what the view changes."""

    def __init__(self) -> None:
        self.load([], {})

    def load(self, records: Iterable[EventRecord], pages: Mapping[str, Sequence[bytes]]) -> None:
        """Start afresh with what IndexedDB holds. `pages` are needed only of the event asked for."""
        self._records = {record["id"]: record for record in records}
        self._pages = dict(pages)
        self._changed: set[str] = set()
        self._with_new_pages: set[str] = set()
        self.was_listed = False

    @property
    def changes(self) -> list[EventChange]:
        """What has changed since `load`."""
        return [
            EventChange(
                id=upload_id,
                record=self._records.get(upload_id),
                pages=self.pages(upload_id) if upload_id in self._with_new_pages else None,
            )
            for upload_id in self._changed
        ]

    def add(self, arrival: NewUpload, token: str) -> str:
        upload_id = arrival.id_for(token)
        if upload_id not in self._records:
            self._records[upload_id] = EventRecord(
                id=upload_id,
                owner=digest(token),
                name=arrival.name,
                created=time.time(),
                revision=0,
                regulations={},
            )
            self.replace_pages(upload_id, arrival.pages, None)
        return upload_id

    def replace_pages(self, upload_id: str, pages: Sequence[bytes], fetched: float | None) -> None:
        if record := self._records.get(upload_id):
            record["revision"] += 1
            self._pages[upload_id] = pages
            self._changed.add(upload_id)
            self._with_new_pages.add(upload_id)

    def renew(self, upload_id: str) -> None:
        if record := self._records.get(upload_id):
            record["created"] = time.time()
            self._changed.add(upload_id)

    def set_regulations(self, upload_id: str, table: int, text: str) -> None:
        if record := self._records.get(upload_id):
            record["regulations"][str(table)] = text
            self._changed.add(upload_id)

    def find(self, upload_id: str) -> Upload | None:
        record = self._records.get(upload_id)
        if record is None:
            return None
        regulations = tuple((int(table), text) for table, text in record["regulations"].items())
        return Upload(
            upload_id,
            record["owner"],
            name=record["name"],
            revision=record["revision"],
            regulations=regulations,
        )

    def listed_for(self, token: str) -> list[ListedUpload]:
        """Every event, those that came in a link too, since the device has one user."""
        self.was_listed = True
        listed = [ListedUpload(each["id"], each["name"], each["created"]) for each in self._records.values()]
        return sorted(listed, key=lambda each: each.created, reverse=True)

    def pages(self, upload_id: str) -> list[bytes]:
        return list(map(bytes, self._pages.get(upload_id, ())))

    def delete(self, upload_id: str) -> None:
        self._records.pop(upload_id, None)
        self._changed.add(upload_id)
