"""A real primary and its standby, behind one address, and what hosts of Postgres do."""

import shutil
import subprocess
import time
from contextlib import ExitStack

import psycopg
import pytest

from rouge_forty.settings import parse_database_url
from rouge_forty.store.engine import migrations
from tests.support.client import Api, bearer, ok
from tests.support.clusters import USER, cluster
from tests.support.commands import complaint, succeeds
from tests.support.daemons import pgbouncer
from tests.support.databases import sql
from tests.support.proxy import PostgresProxy
from tests.support.servers import COMMAND, run_command, serve_on_thread, wait_for

pytestmark = pytest.mark.release


@pytest.fixture
def primary():
    with cluster() as server:
        yield server


@pytest.fixture(params=["direct", "pooled"])
def served(request, primary):
    """A client, the address that its server knows, and a standby that has stopped following."""
    migrations.migrate(parse_database_url(primary.url))
    with ExitStack() as stack:
        standby = stack.enter_context(cluster(standby_of=primary))
        with psycopg.connect(standby.url) as connection:
            connection.execute("SELECT pg_wal_replay_pause()")
        address = stack.enter_context(PostgresProxy(primary.url))
        is_pooled = request.param == "pooled"
        url = stack.enter_context(pgbouncer(address.url)) if is_pooled else address.url
        api = stack.enter_context(Api(stack.enter_context(serve_on_thread(url))))
        yield api, address, standby, is_pooled


def reads_of(api, game):
    paths = (f"/v1/games/{game['id']}", "/v1/players/me", "/readyz")
    return {api.get(path, headers=bearer(game)).status_code for path in paths for _ in range(4)}


def test_no_read_is_answered_from_a_standby_or_stays_there(served, primary):
    api, address, standby, is_pooled = served
    game = api.new_game()
    address.lead_to(standby.url)
    address.cut_connections()
    for _ in range(5):
        assert reads_of(api, game) == {503}
        time.sleep(0.1)
    address.lead_to(primary.url)
    if is_pooled:
        # Its sessions are its own to replace. Until it does, they answer nothing.
        assert reads_of(api, game) <= {200, 503}
        address.cut_connections()
    wait_for(lambda: reads_of(api, game) == {200})
    assert reads_of(api, api.new_game()) == {200}


def test_after_a_failover_that_loses_results_no_cursor_misses_a_later_one(served, primary):
    api, address, standby, _ = served
    standby.kill()
    lost = [api.ranked_game(api.new_player()) for _ in range(3)]
    cursor = ok(api.get("/v1/results"))["next_cursor"]
    with address.down():
        primary.kill()
        standby.start()
        address.lead_to(standby.url)
    standby.run("pg_ctl", "promote")
    wait_for(lambda: api.get("/readyz").status_code == 200)
    assert api.get(f"/v1/games/{lost[0]['id']}").status_code == 404
    later = [api.ranked_game(api.new_player())["id"] for _ in range(4)]
    assert [each["game_id"] for each in api.every("/v1/results", cursor=cursor)] == later


def test_a_limit_on_transactions_does_not_kill_a_migration(primary, monkeypatch):
    sql(primary.url, "ALTER DATABASE postgres SET transaction_timeout = '500ms'")
    upgrade = migrations.upgrade
    monkeypatch.setattr(migrations, "upgrade", lambda *given: (time.sleep(1), upgrade(*given)))
    migrations.migrate(parse_database_url(primary.url))
    assert sql(primary.url, "SELECT count(*) FROM games") == [(0,)]


def test_a_database_that_cannot_hold_every_name_is_refused_but_can_be_emptied(primary, monkeypatch):
    sql(primary.url, "CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0")
    url = f"{primary.url.rpartition('/')[0]}/latin"
    assert "LATIN1" in complaint(run_command("migrate", database_url=url))
    with monkeypatch.context() as as_an_earlier_release:
        as_an_earlier_release.setattr(migrations, "check_encoding", lambda _: None)
        migrations.migrate(parse_database_url(url), "0007")
    serving = run_command("serve", "--port", "0", command=COMMAND, database_url=url)
    assert "LATIN1" in complaint(serving)
    succeeds("migrate", database_url=url)
    succeeds("copy-db", url, primary.url)


def test_the_systems_certificates_are_named_by_the_variable_that_the_error_gives(
    primary, monkeypatch
):
    key, certificate = primary.data / "server.key", primary.data / "server.crt"
    request = "req -x509 -nodes -newkey rsa:2048 -subj /CN=127.0.0.1"
    making = [shutil.which("openssl"), *request.split(), "-keyout", key, "-out", certificate]
    subprocess.run(making, user=USER, check=True, capture_output=True)
    primary.kill()
    primary.start("-c ssl=on")
    url = f"{primary.url}?sslrootcert=system"
    assert "SSL_CERT_FILE" in complaint(run_command("migrate", database_url=url))
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    succeeds("migrate", database_url=url)
