"""What the views ask of a place that keeps uploads: the server's SQLite file, or a browser's storage.

An upload's "pages" are its files just as they were sent or fetched: the main one, then its companions.
The main page of a share link or of a visitor's copy is a snapshot instead.
"""

from __future__ import annotations

import hashlib
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Hashable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple, Protocol

# On the server. A browser keeps an event until it is deleted.
RETENTION_DAYS = 180
RETENTION_SECONDS = RETENTION_DAYS * 24 * 3600


class Store(Hashable, Protocol):
    """Keeps uploads. A change to one that has gone is no error, and changes nothing."""

    def add(self, arrival: NewUpload, token: str) -> str:
        """Store an upload for the token's owner, and give its id. One that is there already is kept."""

    def replace_pages(self, upload_id: str, pages: Sequence[bytes], fetched: float | None) -> None:
        """Give an upload other files, and count up its `revision`."""

    def renew(self, upload_id: str) -> None:
        """Count an upload's age from now."""

    def set_regulations(self, upload_id: str, table: int, text: str) -> None:
        """Keep the uploader's regulations, as TOML, for one table of the file."""

    def find(self, upload_id: str) -> Upload | None: ...

    def listed_for(self, token: str) -> list[ListedUpload]:
        """The uploads to list on this visitor's start page, the latest first."""

    def pages(self, upload_id: str) -> list[bytes]:
        """An upload's files, or none if it has gone."""

    def delete(self, upload_id: str) -> None: ...


class Upload(NamedTuple):
    """What is known of a stored event without reading its files.

    `owner` is the digest of the uploader's token. `link` and `fetched` are set for a fetched event.
    """

    id: str
    owner: str = ""
    link: str | None = None
    fetched: float | None = None
    name: str = ""
    # Counts the changes to its pages.
    revision: int = 0
    # The uploader's regulations as TOML, with the number of the file's table that they are for.
    regulations: tuple[tuple[int, str], ...] = ()

    @property
    def is_example(self) -> bool:
        return not self.owner

    def is_owned_by(self, token: str | None) -> bool:
        return bool(token) and secrets.compare_digest(self.owner, digest(token or ""))


class NewUpload(NamedTuple):
    """A new upload, on its way into a store.

    `once` is the secret of the form that sent it, so that a form sent twice makes one upload.
    """

    pages: Sequence[bytes]
    name: str = ""
    link: str | None = None
    fetched: float | None = None
    once: str = ""

    def id_for(self, token: str) -> str:
        """The id that the upload gets: 128 bits that cannot be guessed."""
        secret = f"{token} {self.once or secrets.token_urlsafe()} {self.link}".encode(errors="replace")
        content = [] if self.link else self.pages
        hashed = hashlib.sha256(b"".join([secret, *content])).digest()
        return urlsafe_b64encode(hashed[:16]).decode().rstrip("=")


class ListedUpload(NamedTuple):
    """A line in the start page's list of the visitor's events."""

    id: str
    name: str
    created: float

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.created, UTC)


def digest(token: str) -> str:
    """What a store keeps in place of an owner's token."""
    return hashlib.sha256(token.encode()).hexdigest()
