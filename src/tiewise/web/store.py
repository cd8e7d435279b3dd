"""Uploads in SQLite, under ids that cannot be guessed and are never listed."""

from __future__ import annotations

import hashlib
import secrets
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from tiewise.model.errors import refusal
from tiewise.model.limits import MEGABYTE

RETENTION_DAYS = 180
QUOTA_BYTES = 1024 * MEGABYTE
_SMALLEST_CHARGE = 4096
# Step n takes a store from schema version n to n + 1. Add steps; never edit one.
_MIGRATIONS = (
    (
        """CREATE TABLE uploads (
            id TEXT PRIMARY KEY, owner TEXT NOT NULL, created REAL NOT NULL,
            size INTEGER NOT NULL, link TEXT, fetched REAL)""",
        """CREATE TABLE pages (
            upload TEXT NOT NULL REFERENCES uploads ON DELETE CASCADE,
            position INTEGER NOT NULL, content BLOB NOT NULL, PRIMARY KEY (upload, position))""",
        "CREATE INDEX uploads_by_age ON uploads (created)",
    ),
)


class Upload(NamedTuple):
    """`owner` is the digest of the uploader's cookie. `link` and `fetched` are set for a fetched event."""

    id: str
    owner: str = ""
    link: str | None = None
    fetched: float | None = None

    def is_owned_by(self, token: str | None) -> bool:
        return bool(token) and secrets.compare_digest(self.owner, _digest(token or ""))


class Store(NamedTuple):
    """Each call is one transaction on a connection of its own, so processes can share the file."""

    folder: Path
    quota: int = QUOTA_BYTES

    def prepare(self) -> None:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self._transaction(write=True) as db:
                version = db.execute("PRAGMA user_version").fetchone()[0]
                if version > len(_MIGRATIONS):
                    raise refusal("error.store_newer", path=str(self.folder))
                for statements in _MIGRATIONS[version:]:
                    for statement in statements:
                        db.execute(statement)
                db.execute(f"PRAGMA user_version = {len(_MIGRATIONS)}")
                _expire(db)
        except (OSError, sqlite3.Error):
            raise refusal("error.store", path=str(self.folder)) from None

    def add(
        self, pages: Sequence[bytes], token: str, link: str | None = None, fetched: float | None = None
    ) -> str:
        upload_id = secrets.token_urlsafe(16)
        with self._transaction(write=True) as db:
            _expire(db)
            db.execute(
                "INSERT INTO uploads VALUES (?, ?, ?, 0, ?, ?)",
                (upload_id, _digest(token), time.time(), link, fetched),
            )
            self._write_pages(db, upload_id, pages)
        return upload_id

    def refresh(self, upload_id: str, pages: Sequence[bytes], fetched: float) -> None:
        with self._transaction(write=True) as db:
            if db.execute("UPDATE uploads SET fetched = ? WHERE id = ?", (fetched, upload_id)).rowcount:
                db.execute("DELETE FROM pages WHERE upload = ?", (upload_id,))
                self._write_pages(db, upload_id, pages)

    def find(self, upload_id: str) -> Upload | None:
        with self._transaction() as db:
            query = "SELECT id, owner, link, fetched FROM uploads WHERE id = ? AND created >= ?"
            row = db.execute(query, (upload_id, _oldest_kept())).fetchone()
        return Upload(*row) if row else None

    def pages(self, upload_id: str) -> list[bytes]:
        with self._transaction() as db:
            return [
                row[0]
                for row in db.execute(
                    "SELECT content FROM pages WHERE upload = ? ORDER BY position", (upload_id,)
                )
            ]

    def delete(self, upload_id: str) -> None:
        with self._transaction(write=True) as db:
            db.execute("DELETE FROM uploads WHERE id = ?", (upload_id,))

    def _write_pages(self, db: sqlite3.Connection, upload_id: str, pages: Sequence[bytes]) -> None:
        """A full store refuses the newcomer: a link once given keeps working until it expires."""
        db.execute(
            "UPDATE uploads SET size = ? WHERE id = ?",
            (max(sum(map(len, pages)), _SMALLEST_CHARGE), upload_id),
        )
        if db.execute("SELECT SUM(size) FROM uploads").fetchone()[0] > self.quota:
            raise refusal("error.store_full")
        db.executemany(
            "INSERT INTO pages VALUES (?, ?, ?)", [(upload_id, at, page) for at, page in enumerate(pages)]
        )

    @contextmanager
    def _transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        with closing(
            sqlite3.connect(self.folder / "uploads.sqlite3", timeout=20, isolation_level=None)
        ) as db:
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("PRAGMA secure_delete = ON")
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            with db:
                yield db


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _oldest_kept() -> float:
    return time.time() - RETENTION_DAYS * 24 * 3600


def _expire(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM uploads WHERE created < ?", (_oldest_kept(),))
