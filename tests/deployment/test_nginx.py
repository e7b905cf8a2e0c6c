"""The API behind a real nginx with the manual's configuration."""

import httpx
import pytest

from tests.support.client import bearer, ok, refused
from tests.support.daemons import nginx
from tests.support.databases import empty_database
from tests.support.servers import serve_on_thread
from tests.support.streams import stream
from tests.support.vectors import WIN_42

pytestmark = pytest.mark.ci

GAMES_A_DAY = 5


@pytest.fixture(scope="module", params=["", "/cards"], ids=["at the root", "under a prefix"])
def proxied_url(request):
    settings = {
        "root_path": request.param,
        "rate_limit": f"{GAMES_A_DAY}/day",
    }
    with (
        empty_database("sqlite") as database_url,
        serve_on_thread(database_url, **settings) as url,
        nginx(url, request.param) as proxied_url,
    ):
        yield proxied_url


def client_at(address, url):
    transport = httpx.HTTPTransport(local_address=address, verify=False)
    return httpx.Client(base_url=url, transport=transport, timeout=60, trust_env=False)


@pytest.fixture
def client(proxied_url):
    with client_at("127.0.0.1", proxied_url) as client:
        yield client


def test_a_game_is_found_at_its_location_and_streamed_as_it_is_played(client, proxied_url):
    created = client.post("/v1/games", json={"seed": "42"})
    game, location = ok(created, 201), created.url.join(created.headers["Location"])
    assert location == f"{proxied_url}/v1/games/{game['id']}"
    assert ok(client.get(location))["id"] == game["id"]
    with stream(client, f"{location}/events") as events:
        assert next(events)[0] == "0"
        # Each event must arrive before the next move is made, so none can have been buffered.
        for version, move in enumerate(WIN_42[:3], start=1):
            ok(client.post(f"{location}/moves", json={"moves": [move]}, headers=bearer(game)))
            assert next(events)[0] == str(version)
    won = client.post(f"{location}/moves", json={"moves": WIN_42[3:]}, headers=bearer(game))
    assert ok(won)["status"] == "won"


def test_refusals_are_the_services_own(client):
    refused(client.get("/v1/nothing"), 404, "not_found")
    too_large = client.post("/v1/games", json={"seed": "4" * 2**20})
    assert too_large.status_code == too_large.json()["status"] == 413


@pytest.mark.parametrize("path", ["/metrics", "//metrics", "/%6detrics", "/metrics%0A"])
def test_metrics_are_kept_from_the_public(client, proxied_url, path):
    for url in (proxied_url + path, f"{proxied_url}/cards{path}"):
        assert client.get(url).status_code in (401, 404)
    refused(client.get(f"{proxied_url}/metrics"), 401, "unauthenticated")


def test_each_client_has_its_own_allowance_whatever_it_claims_to_be(proxied_url):
    def create(address, claim):
        with client_at(address, proxied_url) as client:
            return client.post("/v1/games", headers={"X-Forwarded-For": claim}).status_code

    statuses = [create("127.0.0.2", f"127.0.1.{n}") for n in range(GAMES_A_DAY + 1)]
    assert statuses == [201] * GAMES_A_DAY + [429]
    assert create("127.0.0.3", "127.0.0.2") == 201
