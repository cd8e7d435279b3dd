import pytest

from tests.support.files import EXAMPLES, LAST_ROUND, RIVERSIDE, SPRING_CUP, SPRING_RULES


def post(client, command, source=RIVERSIDE, **fields):
    return client.post(f"/api/v1/{command}", files={"file": source.read_bytes()}, data=fields)


@pytest.mark.parametrize(
    ("command", "source", "fields", "arguments"),
    [
        ("standings", RIVERSIDE, {"tiebreaks": "SB", "round": 3, "rules": ""}, ["-t", "SB", "--round", 3]),
        (
            "explain",
            RIVERSIDE,
            {"player": "орлова", "against": 5, "lang": "ru"},
            ["орлова", "--against", 5, "--lang", "ru"],
        ),
        ("audit", RIVERSIDE, {"rules": "plain"}, ["--rules", "plain"]),
        ("contenders", LAST_ROUND, {"target": 3}, ["--target", 3]),
        (
            "whatif",
            LAST_ROUND,
            {"player": 7, "target": 3, "assume": ["5-4=1-0"]},
            [7, "--target", 3, "--assume", "5-4=1-0"],
        ),
    ],
)
def test_the_api_returns_the_json_of_the_command_and_stores_nothing(
    client, data_folder, run, command, source, fields, arguments
):
    stored = (data_folder / "uploads.sqlite3").read_bytes()
    assert (
        post(client, command, source, **fields).json()
        == run(command, source, *arguments, "--format", "json").json
    )
    assert (data_folder / "uploads.sqlite3").read_bytes() == stored


def test_regulations_are_a_file_or_its_text_and_never_a_path(client):
    files = {"file": RIVERSIDE.read_bytes(), "regulations": (EXAMPLES / "regulations.toml").read_bytes()}
    assert client.post("/api/v1/standings", files=files).json()["tiebreaks"] == ["BH/C1", "BH"]
    assert post(client, "standings", regulations='tiebreaks = "SB"').json()["tiebreaks"] == ["SB"]
    assert (
        post(client, "standings", regulations=str(EXAMPLES / "regulations.toml")).json()["error"]["key"]
        == "error.toml"
    )


@pytest.mark.parametrize(
    ("command", "fields", "key"),
    [
        ("standings", {"tiebreaks": "XYZ"}, "error.code_unknown"),
        ("standings", {"round": "x"}, "error.fields"),
        ("standings", {"rules": "1999"}, "error.choice"),
        ("explain", {}, "error.fields"),
        ("nothing", {}, "error.not_found"),
    ],
)
def test_bad_input(client, command, fields, key):
    response = post(client, command, **fields)
    assert response.is_client_error
    assert (response.json()["error"]["key"], bool(response.json()["error"]["message"])) == (key, True)


def test_a_doubt_over_a_list_comes_with_its_answers(client):
    choices = post(client, "standings", tiebreaks="Buchholz or Berger").json()["error"]["choices"]
    assert [choice["tiebreaks"] for choice in choices] == ["BH", "SB"]
    assert "Buchholz" in choices[0]["caption"]


def test_a_misspelt_field_is_pointed_out(client):
    assert post(client, "standings", tiebreak="SB").json()["notices"][-1]["key"] == "notice.unknown_fields"


def test_the_openapi_document(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert paths.keys() == {
        "/healthz",
        *(
            f"/api/v1/{name}"
            for name in [
                "standings",
                "explain",
                "audit",
                "whatif",
                "contenders",
                "prizes",
                "clubs",
                "series",
                "boards",
                "calc",
                "tiebreaks",
            ]
        ),
    }
    assert "multipart/form-data" in paths["/api/v1/explain"]["post"]["requestBody"]["content"]


def test_a_table_and_a_rating_can_be_chosen(client):
    table = "No;Name;RtgI;RtgN;R1\n1;A;1500;1200;2w1\n2;B;1600;{};1b0\n"
    files = {"file": f"Boys\n{table.format(1100)}Girls\n{table.format(1300)}".encode()}
    fields = {"table": "Girls", "rating": "national", "tiebreaks": "ARO"}
    answer = client.post("/api/v1/standings", files=files, data=fields).json()
    assert (answer["reading"]["table"], answer["standings"][0]["values"]) == (2, {"ARO": 1300})


@pytest.mark.parametrize(
    ("command", "fields", "arguments"),
    [
        ("prizes", {"assume": ["4-2=0-1"]}, ["--assume", "4-2=0-1"]),
        ("clubs", {"best": 2}, ["--best", 2]),
        ("standings", {"category": "U10", "crosstable": True}, ["--category", "U10", "--crosstable"]),
        ("explain", {"player": "Kim", "category": "Girls"}, ["Kim", "--category", "Girls"]),
        (
            "whatif",
            {"player": "Kim", "category": "Girls", "replay": True},
            ["Kim", "--category", "Girls", "--replay"],
        ),
    ],
)
def test_what_follows_the_places(client, run, command, fields, arguments):
    reply = post(client, command, SPRING_CUP, regulations=SPRING_RULES.read_text(), **fields)
    assert (
        reply.json()
        == run(command, SPRING_CUP, *arguments, "--regulations", SPRING_RULES, "--format", "json").json
    )


def test_a_format_is_taken_only_where_it_was_never_ignored(client):
    table = post(client, "standings", SPRING_CUP, crosstable=True, format="html")
    assert table.headers["content-type"].startswith("text/html")
    assert "Chief arbiter" in table.text
    assert post(client, "standings", format="csv").json()["schema"] == 1
    assert post(client, "clubs", SPRING_CUP, format="pdf").json()["error"]["key"] == "error.choice"


def test_a_field_named_like_one_of_the_servers_own_is_only_unknown(client):
    answer = post(client, "standings", companions="x").json()
    assert "companions" in answer["notices"][-1]["message"]


def test_a_wrong_method_is_told_the_right_one(client):
    answer = client.get("/api/v1/standings")
    assert (answer.status_code, answer.headers["allow"]) == (405, "POST")
