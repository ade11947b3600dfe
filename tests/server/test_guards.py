import json
import random
import re
from contextlib import closing

import pytest

import simcore
from tests.server.serving import answer_on, serving
from workbench.server.limits import Limits

GENERATE = "/api/battlefields/generate"
ORDER = {"gameSize": "VERY_SMALL", "args": ["T5"], "seed": 1}


def test_health_gives_the_version(server):
    assert server.get("/api/health").json == {"status": "ok", "version": simcore.__version__}
    assert server.get("/health").json["status"] == "ok"


@pytest.mark.parametrize(
    "host", ["localhost", "LOCALHOST:8080", "127.0.0.1:1", "[::1]:3001", "arena.example"]
)
def test_its_own_names_are_answered(server, host):
    assert server.get("/api/health", Host=host).status == 200


@pytest.mark.parametrize(
    "host",
    ["other.example", "localhost.other.example", "other.example@localhost", "localhost:1@x", "192.0.2.1", ""],
)
def test_a_foreign_host_is_refused_everywhere(server, host):
    for path in ("/api/health", "/api/battles", "/docs", "/nothing"):
        assert "--allow-host" in server.get(path, Host=host).error(403)


@pytest.mark.parametrize(
    "origin", ["https://other.example", "null", "http://127.0.0.1:1", "http://127.0.0.1"]
)
def test_a_post_from_another_origin_does_nothing(server, origin):
    assert "another origin" in server.post(GENERATE, ORDER, Origin=origin, Content_Type="text/plain").error(
        403
    )
    assert list(server.data.iterdir()) == []


def test_its_own_page_may_post(server):
    assert server.post(GENERATE, ORDER, Origin=f"http://127.0.0.1:{server.port}").json["success"]


def test_a_body_is_json_however_it_is_labelled_or_saved(server):
    body = json.dumps(ORDER, indent="\t").replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16"):
        answer = server.send(
            "POST", GENERATE, body.encode(encoding), Content_Type="application/x-www-form-urlencoded"
        )
        assert answer.json["stats"]["densities"]["trees"] == 5


def test_a_body_may_be_as_large_as_the_limit_and_no_larger(server):
    body = json.dumps(ORDER).encode().ljust(Limits.body_bytes)
    for send in (bytes, lambda data: iter([data[:1000], data[1000:]])):  # The second is chunked.
        assert server.send("POST", GENERATE, send(body)).json["success"]
        assert "at most 1,000,000 bytes" in server.send("POST", GENERATE, send(body + b" ")).error(413)


def test_a_body_that_is_too_large_or_stalls_is_not_waited_for(tmp_path):
    with serving(tmp_path, body_seconds=0.01) as server:
        assert "bytes" in server.send("POST", GENERATE, Content_Length=str(10**12)).error(413)
        assert "seconds" in server.send("POST", GENERATE, Content_Length="5").error(408)


def test_a_chunked_body_is_refused_before_its_end(server):
    with closing(server.connect()) as connection:
        connection.putrequest("POST", GENERATE)
        connection.putheader("Transfer-Encoding", "chunked")
        connection.endheaders(b"%x\r\n%b\r\n" % (Limits.body_bytes + 1, b" " * (Limits.body_bytes + 1)))
        assert "bytes" in answer_on(connection).error(413)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b"", "the body is missing"),
        (b'{"gameSize": }', "the body is not JSON at character 14"),
        (b"[]", "the body should be a JSON object"),
        (b'{"gameSize": "\xff"}', "not UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"gameSize": "\\ud800"}', "gameSize should be a valid string"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_broken_body_is_a_400_that_says_why(server, body, words):
    assert words in server.send("POST", GENERATE, body).error(400)


def test_an_unknown_route_is_an_error_like_any_other(server):
    assert "no route GET /api/nothing" in server.get("/api/nothing").error(404)
    assert "no route GET /api/matches" in server.get("/api/matches").error(405)


def test_the_docs_need_nothing_from_elsewhere(server):
    page = server.get("/docs").body.decode()
    parts = re.findall(r"""(?:src=|href=|url: )["']([^"']+)""", page)
    assert len(parts) == 4
    assert "://" not in page
    assert [server.get(part).status for part in parts] == [200] * 4


def examples(server):
    document = server.get("/openapi.json").json
    for path, methods in document["paths"].items():
        if "post" in methods:
            name = methods["post"]["requestBody"]["content"]["application/json"]["schema"]["$ref"]
            yield path, document["components"]["schemas"][name.rpartition("/")[2]]["examples"][0]


def test_every_example_in_the_docs_works(server):
    posts = dict(examples(server))
    assert len(posts) == 5
    for path, body in posts.items():
        assert server.post(path, body).json
    assert b"422" not in server.get("/openapi.json").body


ODD = [None, True, -1, 0.5, 10**400, float("inf"), "", "\0", "\ud800", "../x", [], [[]], {}, {"": 0}]


def spoilt(value):
    """Each way to put an odd value in place of one of its parts."""
    yield from ODD
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        for part in spoilt(value[key]):
            copy = value.copy()
            copy[key] = part
            yield copy


def test_no_spoilt_field_is_a_fault_of_the_server(server):
    server.post(GENERATE, ORDER)
    posts = [(path, each) for path, body in examples(server) for each in spoilt(body)]
    for path, body in random.Random(1).sample(posts, 100):
        answer = server.post(path, body)
        assert answer.status in (200, 400, 404), body
        assert answer.json if answer.status == 200 else answer.error(answer.status)
