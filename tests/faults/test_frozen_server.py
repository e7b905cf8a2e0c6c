"""One of two servers on Postgres is stopped dead while it holds the lock that they share."""

import signal
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.support.client import Api, ok
from tests.support.databases import empty_database, sql
from tests.support.servers import ServerProcess, wait_for

# The service, but a rename freezes the process just as it has taken the lock.
FREEZING = """
import os, signal
from rouge_forty.cli import main
from rouge_forty.store import players

change = players.change
def freeze_then_change(*arguments, **values):
    os.kill(os.getpid(), signal.SIGSTOP)
    return change(*arguments, **values)
players.change = freeze_then_change
main()
"""
HOLDERS = """
SELECT count(*) FROM pg_locks JOIN pg_database ON database = oid
WHERE locktype = 'advisory' AND granted AND datname = current_database()
"""


def test_the_other_server_plays_on_and_soon_finishes_games_too():
    with (
        empty_database("postgres") as url,
        ServerProcess(url, command=(sys.executable, "-c", FREEZING)) as frozen,
        ServerProcess(url) as healthy,
        Api(healthy.url) as api,
        ThreadPoolExecutor(1) as pool,
    ):
        game = api.new_game(seed="42")
        headers = {"Authorization": f"Bearer {game['token']}"}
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
            # Having lost its transaction, it runs the job again, and so freezes again.
            wait_for(lambda: frozen.process.send_signal(signal.SIGCONT) or renaming.done())
        assert renaming.result().status_code in (200, 503)
        assert ok(api.get(f"{frozen.url}/v1/games/{game['id']}"))["status"] == "resigned"
