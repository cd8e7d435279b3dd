"""What the views ask of a place that keeps uploads: the server's SQLite file, or a browser's storage."""

from __future__ import annotations

import hashlib
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Hashable, Sequence
from datetime import UTC, date, datetime
from typing import NamedTuple, Protocol

# On the server. A browser keeps an event until it is deleted.
RETENTION_DAYS = 180


class Upload(NamedTuple):
    """`owner` is the digest of the uploader's token. `link` and `fetched` are set for a fetched event."""

    id: str
    owner: str = ""
    link: str | None = None
    fetched: float | None = None
    name: str = ""
    # Counts the changes to its pages.
    revision: int = 0
    # The uploader's, for each table of the file that has any.
    regulations: tuple[tuple[int, str], ...] = ()

    @property
    def is_example(self) -> bool:
        return not self.owner

    def is_owned_by(self, token: str | None) -> bool:
        return bool(token) and secrets.compare_digest(self.owner, digest(token or ""))


class Arrival(NamedTuple):
    """`once` is the secret of the form that sent it, so that a form sent twice makes one upload."""

    pages: Sequence[bytes]
    name: str = ""
    link: str | None = None
    fetched: float | None = None
    once: str = ""

    def id_for(self, token: str) -> str:
        """128 bits that cannot be guessed."""
        secret = f"{token} {self.once or secrets.token_urlsafe()} {self.link}".encode(errors="replace")
        hashed = hashlib.sha256(b"".join([secret, *([] if self.link else self.pages)])).digest()
        return urlsafe_b64encode(hashed[:16]).decode().rstrip("=")


class Recent(NamedTuple):
    id: str
    name: str
    created: float

    @property
    def day(self) -> date:
        return datetime.fromtimestamp(self.created, UTC).date()


class Store(Hashable, Protocol):
    """A change to an upload that has gone is no error, and changes nothing."""

    def add(self, arrival: Arrival, token: str) -> str:
        """The id. An upload that is there already stays as it is."""

    def replace_pages(self, upload_id: str, pages: Sequence[bytes], fetched: float | None) -> None: ...

    def set_regulations(self, upload_id: str, table: int, text: str) -> None: ...

    def find(self, upload_id: str) -> Upload | None: ...

    def listed_for(self, token: str) -> list[Recent]:
        """The latest first."""

    def pages(self, upload_id: str) -> list[bytes]: ...

    def delete(self, upload_id: str) -> None: ...


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
