"""What holds whichever route answers: HEAD, caching, the root path, the caller's name."""

import re

import pytest

from rouge_forty import sharing
from rouge_forty.api.http.addresses import caller_at
from rouge_forty.api.spec.document import document
from rouge_forty.features.games import read
from tests.support.client import OPERATOR, Api, bearer, ok, refused
from tests.support.databases import empty_database
from tests.support.servers import serve_on_thread

PAGES = ["/", "/client/src/game.js", "/docs", "/docs/static/swagger-ui.css", "/openapi.json"]


@pytest.fixture(scope="module")
def prefixed():
    settings = {"root_path": "/cards", "trusted_proxies": "127.0.0.1", "max_streams": 1}
    with (
        empty_database("sqlite") as database_url,
        serve_on_thread(database_url, **settings) as url,
        Api(url) as api,
    ):
        yield api


def test_head_gives_what_get_does_on_every_route_but_for_the_body(api):
    game = api.new_game(seed="42")
    reads = [
        "/metrics",
        *(path for path, methods in document()["paths"].items() if "get" in methods),
    ]
    # Those that need the solver are left out only because it is slow to load.
    reads = [path for path in reads if not re.search("hint|solution|review|outlook|daily$", path)]
    for path in [*reads, *PAGES]:
        url = re.sub(r"\{\w+\}", game["id"], path)
        headers = OPERATOR if "admin" in path or path == "/metrics" else bearer(game)
        head = api.head(url, headers=headers)
        with api.stream("GET", url, headers=headers) as get:
            assert (head.status_code, head.content) == (get.status_code, b""), path
            for name in ("Content-Type", "Cache-Control", "ETag", "Content-Encoding", "Vary"):
                assert head.headers.get(name) == get.headers.get(name), path
    picture = f"/v1/games/{game['id']}/board.svg"
    for encoding in ({"Accept-Encoding": "identity"}, {"Accept-Encoding": "gzip"}):
        length = int(api.head(picture, headers=encoding).headers["Content-Length"])
        assert length == api.get(picture, headers=encoding).num_bytes_downloaded


def test_head_on_a_stream_ends_and_gives_its_place_back(prefixed):
    for path in ["/v1/results/events", f"/v1/games/{prefixed.new_game()['id']}/events"] * 2:
        reply = prefixed.head(path)
        assert reply.status_code == 200
        assert reply.headers["Content-Type"].startswith("text/event-stream")


def test_head_does_not_stand_in_for_a_write(api):
    reply = api.head(f"/v1/games/{api.new_game()['id']}/resign")
    assert (reply.status_code, reply.headers["Allow"]) == (405, "POST")


def test_reads_must_be_checked_again_and_nothing_else_is_stored(api):
    created = api.post("/v1/games")
    game = f"/v1/games/{created.json()['id']}"
    for path in (f"{game}/legal-moves", f"{game}/history", "/v1/results", *PAGES):
        assert api.get(path).headers.get_list("Cache-Control") == ["private, no-cache"]
    for reply in (created, api.submit(created.json(), ["deal"]), api.get("/v1/nothing")):
        assert reply.headers.get_list("Cache-Control") == ["no-store"]


@pytest.mark.parametrize("kept", ["", "/cards"], ids=["stripped", "kept"])
def test_a_root_path_works_whether_or_not_the_proxy_strips_it(prefixed, kept):
    created = prefixed.post(f"{kept}/v1/games")
    game = ok(created, 201)
    assert created.headers["Location"] == f"/cards/v1/games/{game['id']}"
    moves = f"{kept}/v1/games/{game['id']}/moves"
    assert ok(prefixed.post(moves, json={"moves": "deal"}, headers=bearer(game)))["version"] == 1
    assert prefixed.get(moves).headers["Allow"] == "POST"
    assert "/cards/docs " in refused(prefixed.get(f"{kept}/x"), 404, "not_found")["detail"]
    assert [prefixed.get(kept + path).status_code for path in PAGES] == [200] * len(PAGES)
    links = re.findall(r"""["'](/[^"']+\.(?:json|js|css|png))""", prefixed.get(f"{kept}/docs").text)
    assert len(links) == 4
    assert all(link.startswith("/cards/") and prefixed.get(link).is_success for link in links)
    [server] = ok(prefixed.get(f"{kept}/openapi.json"))["servers"]
    assert server["url"] == "/cards"


@pytest.mark.parametrize("path", ["/v1/games/", "//v1/games", "/v1//games", "/cards//v1/games/"])
def test_a_stray_slash_makes_no_difference(prefixed, path):
    assert ok(prefixed.post(f"{prefixed.base_url}{path}", json={"seed": "7"}), 201)["seed"] == "7"


def test_a_stray_slash_makes_no_difference_to_a_page(plain):
    assert plain.get("/docs/").text == plain.get("/docs").text
    assert (
        plain.get(f"{plain.base_url}//client//src/game.js").text
        == plain.get("/client/src/game.js").text
    )


def test_the_root_path_without_its_slash_leads_to_the_page(prefixed):
    reply = prefixed.get("/cards")
    assert (reply.status_code, reply.headers["Location"]) == (308, "/cards/")


def test_a_root_path_may_be_named_like_one_of_the_services_own(tmp_path):
    with serve_on_thread(f"sqlite:///{tmp_path}/db", root_path="/web") as url, Api(url) as api:
        assert api.get("/client/src/game.js").status_code == 200


def test_work_is_done_in_the_name_of_the_forwarded_address(prefixed, monkeypatch):
    callers, find_game = [], read.find_game

    def noting(*arguments, **options):
        callers.append(sharing.caller.get())
        return find_game(*arguments, **options)

    monkeypatch.setattr(read, "find_game", noting)
    for headers in ({"X-Forwarded-For": "192.0.2.1"}, {"X-Forwarded-For": "2001:db8::1"}, {}):
        prefixed.get("/v1/games/x", headers=headers)
    assert callers == ["192.0.2.1", "2001:db8::/64", "127.0.0.1"]


@pytest.mark.parametrize(
    ("first", "second", "is_one_caller"),
    [
        ("2001:db8::1", "2001:db8::ffff:2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("::ffff:192.0.2.1", "192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
    ],
)
def test_an_ipv6_network_is_one_caller(first, second, is_one_caller):
    assert (caller_at((first, 1)) == caller_at((second, 2))) is is_one_caller
