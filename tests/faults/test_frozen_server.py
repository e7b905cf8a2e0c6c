"""One of two servers on Postgres is stopped dead while it holds the lock that they share."""

import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.client import Api, ok
from tests.support.databases import empty_database, sql
from tests.support.servers import ServerProcess, wait_for

pytestmark = pytest.mark.release

# The service, which once the file exists freezes itself just as it next takes the lock.
FREEZING = """
import os, pathlib, signal
from rouge_forty.cli import main
from rouge_forty.store.engine import connections

def lock_then_freeze(connection, number, lock=connections.advisory_lock):
    lock(connection, number)
    if (trigger := pathlib.Path({!r})).exists():
        trigger.unlink()
        os.kill(os.getpid(), signal.SIGSTOP)

connections.advisory_lock = lock_then_freeze
main()
"""
HOLDERS = """
SELECT count(*) FROM pg_locks JOIN pg_database ON database = oid
WHERE locktype = 'advisory' AND granted AND datname = current_database()
"""


def test_the_other_server_plays_on_and_soon_finishes_games_too(tmp_path):
    trigger = tmp_path / "freeze"
    with (
        empty_database("postgres") as url,
        ServerProcess(url, command=(sys.executable, "-c", FREEZING.format(str(trigger)))) as frozen,
        ServerProcess(url) as healthy,
        Api(healthy.url) as api,
        ThreadPoolExecutor(1) as pool,
    ):
        game = api.new_game(seed="42")
        headers = {"Authorization": f"Bearer {game['token']}"}
        trigger.touch()
        renaming = pool.submit(
            api.patch, f"{frozen.url}/v1/players/me", json={"name": "Late"}, headers=headers
        )
        try:
            wait_for(lambda: sql(url, HOLDERS) == [(1,)])
            assert api.play(game, ["deal"])["version"] == 1
            ok(api.get("/readyz"))
            assert api.play(game, ["resign"])["status"] == "resigned"
        finally:
            frozen.process.send_signal(signal.SIGCONT)
        assert renaming.result().status_code in (200, 503)
        assert ok(api.get(f"{frozen.url}/v1/games/{game['id']}"))["status"] == "resigned"
