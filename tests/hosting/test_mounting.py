"""The application under a prefix of another, which keeps what is its own."""

import re
import signal

import anyio
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from rouge_forty.features.games import read
from tests.support.client import ADMIN_TOKEN, OPERATOR, Api, ok, refused
from tests.support.hosts import SERVERS, hosted
from tests.support.receiver import Receiver
from tests.support.servers import wait_for
from tests.support.vectors import WIN_42

HOSTS_OWN = """
import logging
import prometheus_client

logging.basicConfig(level=logging.DEBUG, format="HOST %(name)s %(message)s")
prometheus_client.Counter("hosts_visits", "The host's own.").inc()
"""


@pytest.mark.ci
@pytest.mark.parametrize("server", SERVERS)
def test_a_game_is_won_and_every_link_has_the_prefix(server):
    with hosted(server) as (url, _), Api(f"{url}/cards") as api, Api(url) as outside:
        created = api.post("/v1/games", content='{"seed": "42"}')
        game = ok(created, 201)
        assert ok(outside.get(created.headers["Location"]))["id"] == game["id"]
        with api.stream("GET", f"/v1/games/{game['id']}/events") as events:
            assert api.play(game, WIN_42)["status"] == "won"
            assert '"status":"won"' in list(events.iter_lines())[-2]

        assert api.head(f"/v1/games/{game['id']}").status_code == 200
        assert api.get(f"/v1/games/{game['id']}/moves").headers["Allow"] == "POST"
        assert api.post("/client/src/game.js").headers["Allow"] == "GET, HEAD"
        assert "/cards/docs " in refused(api.get("/web/nothing.js"), 404, "not_found")["detail"]
        assert [each["url"] for each in ok(api.get("/openapi.json"))["servers"]] == ["/cards"]
        links = re.findall(r"""["'](/[^"']+\.(?:json|js|css|png))""", api.get("/docs").text)
        assert [outside.get(link).status_code for link in links] == [200] * 4


@pytest.mark.release
def test_the_hosts_log_gets_no_webhook_url_and_our_metrics_none_of_its_own(tmp_path):
    env = {"PROMETHEUS_MULTIPROC_DIR": str(tmp_path)}
    (tmp_path / "gauge_livesum_999999999.db").write_bytes(b"\x08" + bytes(4095))
    with (
        hosted(more_code=HOSTS_OWN, env=env, admin_token=ADMIN_TOKEN) as (url, log),
        Api(f"{url}/cards") as api,
        Receiver() as receiver,
    ):
        wanted = {"url": f"{receiver.url}?key=swordfish", "mode": ["casual"]}
        ok(api.post("/v1/admin/webhooks", json=wanted, headers=OPERATOR), 201)
        api.finish(api.new_game())
        wait_for(
            lambda: ok(api.get("/v1/admin/webhooks", headers=OPERATOR))["items"][0][
                "last_delivered_at"
            ]
        )
        metrics, logged = api.get("/metrics", headers=OPERATOR).text, log.read_text()
    assert 'rouge_forty_requests_total{operation="create_game",status="201"} 1' in metrics
    assert "hosts_visits" not in metrics
    assert (tmp_path / "gauge_livesum_999999999.db").exists()
    assert "HOST rouge_forty.requests" in logged
    assert "swordfish" not in logged


def test_the_hosts_signal_handlers_stay(cards):
    def hosts_own(*_):
        pass

    async def during_the_lifespan():
        async with cards.router.lifespan_context(cards):
            return signal.getsignal(signal.SIGTERM)

    before = signal.signal(signal.SIGTERM, hosts_own)
    try:
        assert anyio.run(during_the_lifespan) is hosts_own
    finally:
        signal.signal(signal.SIGTERM, before)


def test_a_traceback_in_the_hosts_log_has_no_secret(cards, monkeypatch, caplog):
    def fail(*_):
        raise ValueError(f"bad seed {'ab' * 16}\nDETAIL: the whole row")

    monkeypatch.setattr(read, "find_game", fail)
    with TestClient(cards) as client:
        refused(client.get("/v1/games/x"), 500, "internal_error")
    assert "ValueError: bad seed [secret]\n" in caplog.text
    assert "ab" * 16 not in caplog.text


def test_a_host_that_forgets_the_lifespan_is_told_so(cards, caplog):
    site = FastAPI()
    site.mount("/cards", cards)
    with TestClient(site) as client:
        refused(client.post("/cards/v1/games"), 500, "internal_error")
    assert "a host must enter it" in caplog.text
