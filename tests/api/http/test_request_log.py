"""Metrics and logs, from real processes."""

import re
from contextlib import ExitStack

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.client import ADMIN_TOKEN, OPERATOR, Api, at_once, bearer, ok, refused
from tests.support.databases import empty_database, sql
from tests.support.servers import ServerProcess, wait_for
from tests.support.streams import stream


def measure(url, name, **labels):
    """Asked on a new connection, which any worker may get."""
    with Api(url) as api:
        families = text_string_to_metric_families(api.get("/metrics", headers=OPERATOR).text)
    return sum(
        sample.value
        for family in families
        for sample in family.samples
        if sample.name == f"rouge_forty_{name}" and labels.items() <= sample.labels.items()
    )


@pytest.mark.release
@pytest.mark.parametrize("workers", [1, 3])
def test_metrics_add_up_over_workers_dead_ones_too(workers):
    def play():
        with Api(server.url) as api:
            game = api.new_game()
            api.play(game, ["deal"])
            api.submit(game, ["t1-t1"])
            api.get(f"/no/such/{game['id']}")
        return game

    def counts():
        return (
            measure(server.url, "requests_total", operation="submit_moves", status="200"),
            measure(server.url, "requests_total", operation="submit_moves", status="409"),
            measure(server.url, "request_seconds_count", operation="submit_moves"),
            measure(server.url, "requests_total", operation="other", status="404"),
        )

    with (
        empty_database("sqlite") as url,
        ServerProcess(url, workers=workers, admin_token=ADMIN_TOKEN) as server,
    ):
        wait_for(lambda: workers == 1 or sum(map(has_the_database, server.workers())) == workers)
        game, *_ = at_once(*[play] * 30)
        assert {counts() for _ in range(5)} == {(30, 30, 60, 30)}
        with Api(server.url) as api, ExitStack() as streams:
            for _ in range(6):
                streams.enter_context(stream(api, f"/v1/games/{game['id']}/events"))
            wait_for(lambda: measure(server.url, "open_streams") == 6)
            if workers > 1:
                for worker in server.workers():
                    worker.kill()
                wait_for(lambda: measure(server.url, "open_streams") == 0)
                assert counts() == (30, 30, 60, 30)


def test_metrics_need_their_own_token_or_the_operators(serve, plain):
    api = serve(metrics_token="for-prometheus")
    for headers in ({}, bearer("wrong"), bearer(api.new_player())):
        refused(api.get("/metrics", headers=headers), 401, "unauthenticated")
        refused(plain.get("/metrics", headers=headers), 401, "unauthenticated")
    for headers in (bearer("for-prometheus"), OPERATOR):
        assert "rouge_forty_requests_total" in api.get("/metrics", headers=headers).text
    refused(api.get("/v1/admin/apps", headers=bearer("for-prometheus")), 401, "unauthenticated")


def has_the_database(worker):
    return any(file.path.endswith("test.db") for file in worker.open_files())


@pytest.mark.ci
def test_the_log_has_each_request_by_its_id_and_no_secret(database_url):
    with ServerProcess(database_url, admin_token=ADMIN_TOKEN) as server, Api(server.url) as api:
        player = api.new_player()
        game = api.new_game(player, mode="ranked")
        [(seed,)] = sql(database_url, "SELECT seed FROM games")
        moved = api.submit(game, ["deal"], version=0)
        token = player["token"]
        for path in (f"/{token}", f"/v1/games/{token}", f"/v1/variants?access_token={token}"):
            api.get(path, headers={"X-Request-Id": token})
        api.get("/v1/admin/webhooks", headers=OPERATOR)
        # Postgres quotes the whole row that breaks a constraint, seed and all.
        sql(database_url, "CREATE UNIQUE INDEX sabotage ON games (mode)")
        if database_url.startswith("postgres"):
            sql(database_url, "ALTER TABLE games ADD CHECK (version < 2)")
            assert api.submit(game, ["deal"], version=1).status_code == 500
        failed = api.post("/v1/games", json={"mode": "ranked"}, headers=bearer(api.new_player()))
        log = server.log

    line = rf"INFO \[{moved.headers['X-Request-Id']}\] 127.0.0.1 POST /v1/games/{game['id']}/moves"
    assert re.search(line + r" 200 [\d.]+ ms\n", log)
    assert failed.status_code == 500
    assert f"ERROR [{failed.headers['X-Request-Id']}] Unhandled error in create_game" in log
    assert "sabotage" in log or "UNIQUE" in log
    for secret in (token, ADMIN_TOKEN, seed):
        assert secret not in log
    assert not re.search("[0-9a-f]{32}", log)


@pytest.mark.release
def test_the_level_quiets_the_log():
    with empty_database("sqlite") as url, ServerProcess(url, log_level="WARNING") as server:
        with Api(server.url) as api:
            assert ok(api.get("/v1/variants"))
        assert "/v1/variants" not in server.log
