import time

import pytest

from rouge_forty.api.spec.document import document
from tests.support.client import Api, bearer, refused
from tests.support.databases import empty_database
from tests.support.servers import ServerProcess, serve_on_thread, wait_for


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
    assert limited == {"create_game", "create_player", "create_challenge", "get_solution"}


def test_waiting_for_retry_after_is_enough(url):
    with serve_on_thread(url, rate_limit="1 per 2 seconds") as address, Api(address) as api:
        reply = wait_for(lambda: (sent := api.post("/v1/players")).status_code == 429 and sent)
        time.sleep(int(reply.headers["Retry-After"]))
        api.new_player()


def test_a_forwarded_header_fools_nobody_by_default(url):
    server = ServerProcess(url, rate_limit="1/hour", env={"FORWARDED_ALLOW_IPS": "*"})
    with server, Api(server.url) as api:
        assert statuses(api, "192.0.2.1", "192.0.2.2") == [201, 429]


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
