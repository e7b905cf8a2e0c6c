import json
import re
import time

import httpx
import pytest

from rouge_forty import rate_limit
from rouge_forty.api.spec.document import document
from rouge_forty.errors import Refusal
from rouge_forty.rate_limit import RateLimiter
from rouge_forty.settings import parse_rate_limit
from tests.support.apps import new_app, sign_in
from tests.support.client import OPERATOR, Api, at_once, bearer, ok, refused
from tests.support.databases import empty_database
from tests.support.servers import ServerProcess, serve_on_thread, wait_for


@pytest.fixture
def now(monkeypatch):
    """The limiter's clock, which stands still unless `now[0]` is changed."""
    now = [1000.0]
    monkeypatch.setattr(rate_limit, "monotonic", lambda: now[0])
    return now


@pytest.fixture
def url():
    with empty_database("sqlite") as database_url:
        yield database_url


def statuses(api, *forwarded):
    return [
        api.post("/v1/players", headers={"X-Forwarded-For": each}).status_code for each in forwarded
    ]


def test_creating_and_solving_share_one_allowance_and_play_has_none(url):
    with serve_on_thread(url, rate_limit="3/hour") as address, Api(address) as api:
        game = api.new_game(api.new_player(), seed="42")
        api.new_challenge(game)
        for method, path in (
            ("POST", "/v1/games"),
            ("POST", "/v1/players"),
            ("POST", "/v1/challenges"),
            ("GET", f"/v1/games/{game['id']}/solution"),
        ):
            reply = api.request(method, path, headers=bearer(game))
            refused(reply, 429, "rate_limited")
            assert 3000 < int(reply.headers["Retry-After"]) <= 3600
        for _ in range(5):
            api.play(game, ["deal", "undo"])
            assert api.read(game, "/hint")["moves"]
        assert len(api.every("/v1/games", bearer(game))) == 1


def test_the_spec_names_the_limited_operations():
    operations = [each for methods in document()["paths"].values() for each in methods.values()]
    limited = {each["operationId"] for each in operations if "429" in each["responses"]}
    assert limited == {
        *("create_game", "create_player", "create_challenge", "create_tournament"),
        *("create_token", "link_device", "get_solution", "get_review", "get_audit", "restart_game"),
        *("submit_moves", "undo", "update_challenge", "update_tournament", "get_daily"),
    }


@pytest.mark.ci
def test_waiting_for_retry_after_is_enough(url):
    with serve_on_thread(url, rate_limit="1 per 2 seconds") as address, Api(address) as api:
        reply = wait_for(lambda: (sent := api.post("/v1/players")).status_code == 429 and sent)
        time.sleep(int(reply.headers["Retry-After"]))
        api.new_player()


@pytest.mark.ci
def test_by_default_only_a_proxy_on_loopback_is_believed(url):
    server = ServerProcess(url, rate_limit="1/hour", env={"FORWARDED_ALLOW_IPS": "*"})
    elsewhere = httpx.HTTPTransport(local_address="127.0.0.2")
    with (
        server,
        Api(server.url) as proxy,
        httpx.Client(base_url=server.url, transport=elsewhere) as api,
    ):
        assert statuses(proxy, "192.0.2.1", "192.0.2.2", "192.0.2.1") == [201, 201, 429]
        assert statuses(api, "192.0.2.3", "192.0.2.4") == [201, 429]


@pytest.mark.release
def test_only_a_trusted_proxy_is_believed_and_only_about_what_it_saw(url):
    server = ServerProcess(url, rate_limit="1/hour", trusted_proxies="127.0.0.1, 198.51.100.0/24")
    with server, Api(server.url) as proxy:
        assert statuses(proxy, "192.0.2.1", "192.0.2.2", "192.0.2.1") == [201, 201, 429]
        made_up_by_the_client, through_two_proxies = (
            "192.0.2.9, 192.0.2.1",
            "192.0.2.2, 198.51.100.7",
        )
        assert statuses(proxy, made_up_by_the_client, through_two_proxies) == [429, 429]
    server = ServerProcess(url, rate_limit="1/hour", trusted_proxies="198.51.100.7")
    with server, Api(server.url) as stranger:
        assert statuses(stranger, "192.0.2.1", "192.0.2.2") == [201, 429]


def left(reply):
    return int(re.fullmatch(r'"default";r=(\d+);t=\d+', reply.headers["RateLimit"])[1])


def test_limited_routes_say_what_is_left(serve, now):
    api = serve(rate_limit="600/minute")
    first = api.post("/v1/games")
    assert first.headers["RateLimit-Policy"] == '"default";q=600;w=60'
    assert first.headers["RateLimit"] == '"default";r=599;t=60'
    now[0] += 20.5
    assert api.post("/v1/players").headers["RateLimit"] == '"default";r=598;t=40'
    assert "RateLimit" not in api.submit(first.json(), ["deal"]).headers
    assert "RateLimit" not in serve().post("/v1/games").headers


def test_a_wrong_shape_and_an_existing_game_spend_nothing_but_other_refusals_do(serve):
    api = serve(rate_limit="10/hour")
    headers = bearer(api.new_player())
    for status, remaining, path, body in (
        (400, 9, "/v1/games", "{"),
        (413, 9, "/v1/games", " " * (2**20 + 1)),
        (422, 9, "/v1/games", '{"sead": 1}'),
        (422, 9, "/v1/games?seed=1", ""),
        (201, 8, "/v1/games", '{"mode": "ranked"}'),
        (200, 8, "/v1/games", '{"mode": "ranked"}'),
        (404, 7, "/v1/games", '{"challenge_id": "x"}'),
        (409, 6, "/v1/games", json.dumps({"seed": 1, "moves": "deal undo " * 700 + "undo"})),
    ):
        reply = api.post(path, content=body, headers=headers)
        assert (reply.status_code, left(reply)) == (status, remaining)


def test_a_debt_delays_creations(serve, now):
    api = serve(rate_limit="2/minute")
    ok(api.post("/v1/tournaments", json={"rounds": 40}, headers=bearer(api.new_player())), 201)
    # One for the player and four for the tournament, out of two a minute.
    reply = api.post("/v1/games")
    refused(reply, 429, "rate_limited")
    assert (reply.headers["Retry-After"], reply.headers["RateLimit"]) == (
        "120",
        '"default";r=0;t=120',
    )
    now[0] += 119
    assert api.post("/v1/games").headers["Retry-After"] == "1"
    now[0] += 1
    assert [api.post("/v1/games").status_code for _ in range(2)] == [201, 429]


@pytest.mark.parametrize(("rounds", "admitted"), [(1, 4), (50, 1)])
def test_a_burst_gets_no_more_than_requests_one_after_another_would(serve, rounds, admitted):
    api = serve(rate_limit="5/hour")
    options = {"json": {"rounds": rounds}, "headers": bearer(api.new_player())}
    replies = at_once(*[lambda: api.post("/v1/tournaments", **options)] * 8)
    assert sorted(each.status_code for each in replies) == [201] * admitted + [429] * (8 - admitted)


def test_keys_have_no_limit_and_each_of_an_apps_players_has_their_own(serve):
    api = serve(rate_limit="1/hour")
    app, guest = new_app(api), api.new_player()
    for name in ("ann", "bob"):
        user = bearer(sign_in(api, app, name))
        assert [api.post("/v1/games", headers=user).status_code for _ in range(2)] == [201, 429]
    refused(api.post("/v1/games", headers=bearer(guest)), 429, "rate_limited")
    for _ in range(2):
        reply = api.post("/v1/players", headers=OPERATOR)
        assert (reply.status_code, "RateLimit" in reply.headers) == (201, False)


def test_callers_are_forgotten_once_they_owe_nothing(now):
    limiter = RateLimiter(parse_rate_limit("1/minute"))
    limiter.spend("debtor", 100)
    for number in range(10_000):
        now[0] += 0.25
        limiter.spend(str(number), 1)
    assert len(limiter._windows) < 1100
    with pytest.raises(Refusal):
        limiter.check("debtor")
