"""The server's store: uploads in SQLite, which are listed only to their owner."""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from tiewise.model.errors import refusal
from tiewise.model.limits import MEGABYTE
from tiewise.web.errors import UnavailableError
from tiewise.web.store import RETENTION_SECONDS, ListedUpload, NewUpload, Upload, digest
from tiewise.wording import Message

# How the folder reaches each of the server's processes.
DATA_VARIABLE = "TIEWISE_DATA"
QUOTA_BYTES = 1024 * MEGABYTE
# However small an upload is, it takes this much of the quota.
_LEAST_BYTES_COUNTED = 4096
_MOST_LISTED = 50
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
    (
        "ALTER TABLE uploads ADD COLUMN name TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE uploads ADD COLUMN revision INTEGER NOT NULL DEFAULT 0",
        """CREATE TABLE regulations (
            upload TEXT NOT NULL REFERENCES uploads ON DELETE CASCADE,
            table_number INTEGER NOT NULL, text TEXT NOT NULL, PRIMARY KEY (upload, table_number))""",
        "CREATE INDEX uploads_by_owner ON uploads (owner)",
    ),
)


def open_store(folder: Path | None) -> SqliteStore:
    """The store in this folder, or else in the environment's or the user's data folder, ready for use."""
    from platformdirs import user_data_path  # a worker process is handed its store, and has no need of this

    store = SqliteStore(Path(folder or os.environ.get(DATA_VARIABLE) or user_data_path("tiewise")).absolute())
    store.prepare()
    return store


class SqliteStore(NamedTuple):
    """A `Store` in one SQLite file.

    Each call is one transaction on a connection of its own, so processes can share the file.
    """

    folder: Path
    quota: int = QUOTA_BYTES

    def prepare(self) -> None:
        """Create the store or migrate it to this release's schema, and drop the expired uploads."""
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
        except (OSError, UnavailableError):
            raise refusal("error.store", path=str(self.folder)) from None

    def check(self) -> None:
        """Refuse if the store cannot be used. Only a write shows that there is room, and permission."""
        with self._transaction(write=True) as db:
            db.execute("SELECT 1 FROM uploads LIMIT 1")
            db.execute(f"PRAGMA user_version = {db.execute('PRAGMA user_version').fetchone()[0]}")

    def add(self, arrival: NewUpload, token: str) -> str:
        upload_id = arrival.id_for(token)
        with self._transaction(write=True) as db:
            _expire(db)
            values = (upload_id, digest(token), time.time(), arrival.link, arrival.fetched, arrival.name)
            if db.execute("INSERT OR IGNORE INTO uploads VALUES (?, ?, ?, 0, ?, ?, ?, 0)", values).rowcount:
                self._write_pages(db, upload_id, arrival.pages)
        return upload_id

    def replace_pages(self, upload_id: str, pages: Sequence[bytes], fetched: float | None) -> None:
        with self._transaction(write=True) as db:
            change = "UPDATE uploads SET fetched = ?, revision = revision + 1 WHERE id = ?"
            if db.execute(change, (fetched, upload_id)).rowcount:
                db.execute("DELETE FROM pages WHERE upload = ?", (upload_id,))
                self._write_pages(db, upload_id, pages)

    def renew(self, upload_id: str) -> None:
        with self._transaction(write=True) as db:
            db.execute("UPDATE uploads SET created = ? WHERE id = ?", (time.time(), upload_id))

    def set_regulations(self, upload_id: str, table: int, text: str) -> None:
        with self._transaction(write=True) as db:
            change = "INSERT OR REPLACE INTO regulations SELECT id, ?, ? FROM uploads WHERE id = ?"
            db.execute(change, (table, text, upload_id))
            self._refuse_if_full(db)

    def find(self, upload_id: str) -> Upload | None:
        with self._transaction() as db:
            query = (
                "SELECT id, owner, link, fetched, name, revision FROM uploads WHERE id = ? AND created >= ?"
            )
            row = db.execute(query, (upload_id, _oldest_kept())).fetchone()
            regulations = tuple(
                db.execute("SELECT table_number, text FROM regulations WHERE upload = ?", (upload_id,))
            )
        return Upload(*row)._replace(regulations=regulations) if row else None

    def listed_for(self, token: str) -> list[ListedUpload]:
        with self._transaction() as db:
            query = """SELECT id, name, created FROM uploads WHERE owner = ? AND created >= ?
                ORDER BY created DESC LIMIT ?"""
            rows = db.execute(query, (digest(token), _oldest_kept(), _MOST_LISTED)).fetchall()
        return [ListedUpload(*row) for row in rows]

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
        db.execute(
            "UPDATE uploads SET size = ? WHERE id = ?",
            (max(sum(map(len, pages)), _LEAST_BYTES_COUNTED), upload_id),
        )
        self._refuse_if_full(db)
        db.executemany(
            "INSERT INTO pages VALUES (?, ?, ?)", [(upload_id, at, page) for at, page in enumerate(pages)]
        )

    def _refuse_if_full(self, db: sqlite3.Connection) -> None:
        """Refuse the newcomer when past the quota: a link once given keeps working until it expires."""
        query = "SELECT TOTAL(size) + (SELECT TOTAL(LENGTH(text)) FROM regulations) FROM uploads"
        if db.execute(query).fetchone()[0] > self.quota:
            raise refusal("error.store_full")

    @contextmanager
    def _transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        path = self.folder / "uploads.sqlite3"
        try:
            with closing(sqlite3.connect(path, timeout=20, isolation_level=None)) as db:
                db.execute("PRAGMA foreign_keys = ON")
                db.execute("PRAGMA secure_delete = ON")
                db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                with db:
                    yield db
        except sqlite3.DatabaseError as error:
            raise UnavailableError(Message("error.store_failed")) from error


def _oldest_kept() -> float:
    """The time of creation before which an upload has expired."""
    return time.time() - RETENTION_SECONDS


def _expire(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM uploads WHERE created < ?", (_oldest_kept(),))
