import hashlib
import sqlite3
import time
from contextlib import closing

import pytest

from tests.support.files import refused
from tiewise.web.server.store import SqliteStore
from tiewise.web.store import RETENTION_DAYS, NewUpload

SCHEMA_1 = """
    CREATE TABLE uploads (id TEXT PRIMARY KEY, owner TEXT NOT NULL, created REAL NOT NULL,
        size INTEGER NOT NULL, link TEXT, fetched REAL);
    CREATE TABLE pages (upload TEXT NOT NULL REFERENCES uploads ON DELETE CASCADE,
        position INTEGER NOT NULL, content BLOB NOT NULL, PRIMARY KEY (upload, position));
    CREATE INDEX uploads_by_age ON uploads (created);
    PRAGMA user_version = 1;
"""


def execute(folder, script):
    with closing(sqlite3.connect(folder / "uploads.sqlite3")) as db:
        db.executescript(script)


@pytest.fixture
def store(tmp_path):
    prepared = SqliteStore(tmp_path, quota=25_000)
    prepared.prepare()
    return prepared


def test_a_store_of_schema_1_opens_whole(tmp_path):
    owner = hashlib.sha256(b"token").hexdigest()
    rows = f"INSERT INTO uploads VALUES ('a', '{owner}', {time.time()}, 2, 'link', 5);"
    execute(tmp_path, SCHEMA_1 + rows + "INSERT INTO pages VALUES ('a', 0, x'41'), ('a', 1, x'42');")
    store = SqliteStore(tmp_path)
    store.prepare()
    assert (store.pages("a"), store.find("a")[2:4], store.find("a").is_owned_by("token")) == (
        [b"A", b"B"],
        ("link", 5),
        True,
    )
    store.set_regulations("a", 1, "rules = 'plain'")
    store.prepare()
    assert store.find("a").regulations == ((1, "rules = 'plain'"),)
    assert [each.id for each in store.listed_for("token")] == ["a"]


def test_a_newer_store_is_left_alone(store):
    execute(store.folder, "PRAGMA user_version = 99")
    assert refused(store.prepare).key == "error.store_newer"


def test_a_full_store_refuses_the_newcomer_and_keeps_the_rest(store):
    first = store.add(NewUpload([b"x" * 20_000]), "token")
    assert refused(store.add, NewUpload([b"y" * 20_000]), "token").key == "error.store_full"
    assert store.pages(first) == [b"x" * 20_000]


def test_old_uploads_expire_and_free_their_room(store):
    old = store.add(NewUpload([b"x" * 20_000]), "token")
    execute(store.folder, f"UPDATE uploads SET created = created - {(RETENTION_DAYS + 1) * 86400}")
    assert store.find(old) is None
    store.add(NewUpload([b"y" * 20_000]), "token")
    assert store.pages(old) == []


def test_a_renewed_upload_is_kept_as_long_again(store):
    season = store.add(NewUpload([b"x"]), "token")
    ageing = f"UPDATE uploads SET created = created - {(RETENTION_DAYS - 1) * 86400}"
    execute(store.folder, ageing)
    store.renew(season)
    execute(store.folder, ageing)
    assert store.find(season)


def test_deleting_erases_the_bytes(store):
    upload_id = store.add(NewUpload([b"private " * 500], name="private"), "token")
    store.set_regulations(upload_id, 1, "# private")
    store.delete(upload_id)
    assert b"private" not in (store.folder / "uploads.sqlite3").read_bytes()


def test_a_form_sent_twice_makes_one_upload_and_only_its_owner_finds_it(store):
    arrival = NewUpload([b"x"], once="the form's secret")
    mine, again, theirs = (store.add(arrival, token) for token in ("mine", "mine", "theirs"))
    assert mine == again != theirs
    assert [each.id for each in store.listed_for("mine")] == [mine]


def test_regulations_count_towards_the_quota(store):
    upload_id = store.add(NewUpload([b"x" * 20_000]), "token")
    assert refused(store.set_regulations, upload_id, 1, "#" * 6_000).key == "error.store_full"
    assert store.find(upload_id).regulations == ()
