"""Saying what a table's words mean, without sending the table again."""

import pytest

from tests.support import pdfs
from tests.support.device import Device
from tests.support.files import RIVERSIDE
from tests.support.server import upload, words_of

TABLE = """Harbour Open
No;Name;1;2;3
1;Ada;2w1;3b1;vrij
2;Ben;1b0;vrij;4w=
3;Cy;4w0;1w0;ziek
4;Di;3b1;vrij;2b=
"""
ANSWERS = {"word.1": "vrij", "meaning.1": "U", "word.2": "ziek", "meaning.2": "H"}
REGULATIONS = pdfs.of_lines(["Entry is free.", "Ties are broken by Koya, then by the number of wins."])


def points(client, address):
    rows = client.get(f"{address}/standings.json").json()["standings"]
    return {row["name"]: row["points"] for row in rows}


def test_the_uploader_is_asked_once_for_each_word_and_visitors_get_the_result(client, stranger):
    address = upload(client, TABLE)
    question = client.get(address)
    assert (question.text.count("<select"), "Harbour Open" in question.text) == (2, True)
    assert "vrij" not in stranger.get(address).text
    assert stranger.post(f"{address}/cells", data=ANSWERS).status_code == 403
    assert client.post(f"{address}/cells", data=ANSWERS).headers["location"] == address
    assert points(stranger, address) == {"Ada": 3, "Di": 2.5, "Ben": 1.5, "Cy": 0.5}
    assert "vrij=U, ziek=H" in words_of(stranger.get(address))


def test_one_answer_leaves_the_other_question(client):
    address = upload(client, TABLE)
    client.post(f"{address}/cells", data={"word.1": "vrij", "meaning.1": "U"})
    assert (client.get(address).text.count("<select"), "ziek" in client.get(address).text) == (1, True)


def test_a_meaning_that_is_none_keeps_the_question_and_the_answers(client):
    address = upload(client, TABLE)
    again = client.post(f"{address}/cells", data=ANSWERS | {"meaning.2": "ill"})
    assert (again.status_code, "cannot mean" in again.text, 'value="U" selected' in again.text) == (
        400,
        True,
        True,
    )


def test_the_meanings_can_be_changed_and_outlive_a_start_list(client):
    address = upload(client, TABLE)
    client.post(f"{address}/cells", data=ANSWERS)
    assert "vrij=U\nziek=H" in client.get(f"{address}/reading").text
    assert client.post(f"{address}/cells", data={"cells": "vrij"}).status_code == 400
    client.post(f"{address}/cells", data={"cells": "vrij=Z\r\nziek=Z"})
    added = client.post(
        f"{address}/add", data={"text": "No;Name;Rtg\n1;Ada;1500\n2;Ben;1400\n3;Cy;0\n4;Di;0"}
    )
    assert added.status_code == 303
    assert points(client, address) == {"Ada": 2, "Di": 1.5, "Ben": 0.5, "Cy": 0}


def test_on_a_device_the_answers_reach_a_link():
    device, other = Device(), Device()
    address = device.upload(TABLE)
    device.post(f"{address}/cells", **ANSWERS)
    opened = other.get(device.link_to(address)).address
    assert points(other, opened) == {"Ada": 3, "Di": 2.5, "Ben": 1.5, "Cy": 0.5}


def test_a_file_cannot_pass_for_the_meanings(client):
    files = [("file", TABLE.encode()), ("file", b"\0tiewise meanings 1\n[")]
    assert client.post("/", files=files).status_code == 400


def test_the_api_lists_the_words_and_takes_their_meanings(client):
    def post(**fields):
        return client.post("/api/v1/standings", files={"file": TABLE.encode()}, data=fields).json()

    assert {"word": "vrij", "meanings": ["U", "F", "H", "Z"]} in post()["error"]["cells"]
    assert post(cell=["vrij=U", "ziek=H"])["standings"][0]["points"] == 3


@pytest.mark.parametrize(("page", "fields"), [("list", {}), ("regulations", {"action": "load"})])
def test_a_pdf_of_regulations_is_shown_as_it_was_read(client, page, fields):
    address = upload(client, RIVERSIDE.read_text())
    preview = client.post(f"{address}/{page}", files={"file": REGULATIONS}, data=fields)
    assert 'name="list" value="KS WIN"' in preview.text
