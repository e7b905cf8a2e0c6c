"""What holds on every route: bodies, problems, CORS."""

import pytest

from rouge_forty.features.games import read
from tests.support.client import Api, at_once, bearer, invalid_field, ok, refused
from tests.support.servers import serve_on_thread
from tests.support.sockets import connect, head

ORIGIN = {"Origin": "https://cards.example"}
MIB = 1024 * 1024


@pytest.mark.parametrize(
    "content_type", ["application/x-www-form-urlencoded", "text/plain", "multipart/form-data"]
)
def test_a_body_is_json_whatever_its_type_says(api, content_type):
    response = api.post("/v1/games", content='{"seed": 42}', headers={"Content-Type": content_type})
    assert ok(response, 201)["seed"] == "42"


@pytest.mark.parametrize("body", [b"{", b"seed=42", b'{"seed": "\xff"}', b"{} {}", b"[" * 100_000])
def test_malformed_json(api, body):
    refused(api.post("/v1/games", content=body), 400, "malformed_json")


@pytest.mark.parametrize(
    ("body", "cause"),
    [("```json\n{}\n```", "```"), ('{\n  // easy\n  "seed": 1}', "//"), ("# a game\n{}", "#")],
)
def test_text_pasted_with_the_json_is_named_as_the_cause(plain, body, cause):
    problem = refused(plain.post("/v1/games", content=body), 400, "malformed_json")
    assert f"begins with {cause}," in problem["detail"]


@pytest.mark.parametrize("body", ["[1]", "null", "42"])
def test_a_body_must_be_an_object(api, body):
    assert invalid_field(api.post("/v1/games", content=body)) == "body"


def test_nesting_is_limited_to_32(api):
    def nested(depth):
        return api.post("/v1/games", content='{"x":' * depth + '"[{"' + "}" * depth)

    assert invalid_field(nested(32)) == "x"
    assert "32 deep" in refused(nested(33), 400, "malformed_json")["detail"]


def test_a_body_is_limited_to_one_mib_declared_or_not(api):
    ok(api.post("/v1/games", content=b"{}".ljust(MIB)), 201)
    refused(api.post("/v1/games", content=b"{}".ljust(MIB + 1)), 413, "too_large")
    refused(api.post("/v1/games", content=iter([b" " * 4096] * 257)), 413, "too_large")


@pytest.mark.parametrize(
    "framing",
    [
        {"Content_Length": MIB},
        {"Transfer_Encoding": "chunked"},
        {"Content_Length": 2, "Expect": "100-continue"},
    ],
)
def test_a_caller_is_refused_before_a_large_body_is_read(plain, framing):
    with connect(plain.base_url) as connection:
        connection.sendall(head("POST /v1/challenges", **framing))
        assert connection.recv(100).startswith(b"HTTP/1.1 401")


@pytest.mark.parametrize(
    ("query", "body"),
    [("", "{"), ("", '{"nmae": 1}'), ("?name=x", ""), ("", " " * (MIB + 1))],
    ids=["malformed", "field", "query", "size"],
)
def test_the_caller_is_judged_before_the_request(plain, query, body):
    game = plain.new_game()
    for path in ("/v1/challenges", f"/v1/games/{game['id']}/moves"):
        for headers in ({}, bearer("rf_unknown")):
            refused(plain.post(path + query, content=body, headers=headers), 401, "unauthenticated")
    refused(plain.get("/v1/games?limt=1"), 401, "unauthenticated")


def test_a_refusal_stays_small_whatever_was_sent(api):
    response = api.post("/v1/games", json={f"{n}" * 1000: 0 for n in range(200)})
    assert len(refused(response, 422, "invalid_request")["errors"]) == 20
    assert len(response.content) < 5000


def test_the_frameworks_own_refusals_are_problems(api):
    refused(api.get("/v1/nothing"), 404, "not_found")
    refused(api.get("/docs/static/nothing.js"), 404, "not_found")
    response = api.delete("/v1/games", headers=ORIGIN)
    refused(response, 405, "method_not_allowed")
    assert response.headers["Allow"] == "GET, HEAD, POST"
    assert response.headers["Access-Control-Allow-Origin"] == "*"


def test_a_fault_is_a_json_500_with_cors_headers_and_no_traceback(api, monkeypatch, caplog):
    monkeypatch.setattr(read, "find_game", lambda *_: 1 / 0)
    response = api.get("/v1/games/x", headers=ORIGIN)
    refused(response, 500, "internal_error")
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert "ZeroDivision" not in response.text
    assert "ZeroDivision" in caplog.text


def test_a_browser_may_send_a_token_and_read_the_headers(api):
    asking = {"Access-Control-Request-Method": "PATCH"}
    asking["Access-Control-Request-Headers"] = "authorization,if-none-match"
    preflight = api.options("/v1/players/me", headers=ORIGIN | asking)
    assert "authorization" in preflight.headers["Access-Control-Allow-Headers"].lower()
    exposed = api.get("/v1/variants", headers=ORIGIN).headers["Access-Control-Expose-Headers"]
    assert {"Date", "ETag", "Location", "Retry-After"} <= set(exposed.split(", "))
    assert {"Content-Disposition", "RateLimit", "RateLimit-Policy"} <= set(exposed.split(", "))


def test_origins_can_be_limited(database_url):
    origins = "https://Cards.example/, http://localhost:5173"
    with serve_on_thread(database_url, cors_origins=origins) as url, Api(url) as api:
        allowed = api.get("/healthz", headers=ORIGIN).headers
        other = api.get("/healthz", headers={"Origin": "https://other.example"}).headers
        unnamed = api.get("/healthz").headers
    assert allowed["Access-Control-Allow-Origin"] == ORIGIN["Origin"]
    assert "Access-Control-Allow-Origin" not in other
    assert [each["Vary"] for each in (allowed, other, unnamed)] == ["Origin"] * 3


def test_200_requests_at_once_share_two_connections(database_url):
    with serve_on_thread(database_url, read_connections=2) as url, Api(url) as api:
        game = api.new_game()
        calls = [lambda: api.read(game), lambda: api.play(game, ["deal", "undo"])] * 100
        assert len(at_once(*calls)) == 200
        assert api.read(game)["version"] == 200
