"""Servers that are killed, stopped, or started all at once."""

import signal
import socket
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import psutil
import pytest

from rouge_forty.solver import cache
from tests.support.client import Api, bearer, ok
from tests.support.crowd import Crowd
from tests.support.databases import empty_database
from tests.support.proxy import PostgresProxy
from tests.support.servers import ServerProcess, wait_for
from tests.support.streams import stream

pytestmark = pytest.mark.release

NEVER_CLOSING = """
import threading
from rouge_forty import cli
from rouge_forty.store.database import Database
Database.close = lambda _: threading.Event().wait()
cli.main()
"""


def check_it_ends_well(server):
    wait_for(lambda: server.process.poll() is not None)
    assert server.process.returncode == 0, server.log


def stop(server, number=signal.SIGTERM):
    server.process.send_signal(number)
    check_it_ends_well(server)
    assert "Traceback" not in server.log


def test_no_acknowledged_move_is_lost_to_repeated_kills(database_url):
    with ExitStack() as servers:
        server = servers.enter_context(ServerProcess(database_url))
        with Crowd(server.url) as crowd:
            for _ in range(4):
                crowd.wait_for_moves(100)
                server.process.kill()
                server = servers.enter_context(ServerProcess(database_url))
                crowd.url = server.url
            crowd.wait_for_moves()
        crowd.check_nothing_is_lost(server.url, database_url)


def test_a_killed_worker_is_replaced_and_none_outlives_a_killed_supervisor(database_url):
    with ServerProcess(database_url, workers=2) as server:
        with Crowd(server.url) as crowd:
            crowd.wait_for_moves()
            killed = server.workers()
            for worker in killed:
                worker.kill()
            crowd.wait_for_moves()
        crowd.check_nothing_is_lost(server.url, database_url)
        orphans = wait_for(lambda: len(found := server.workers()) == 2 and found)
        assert not set(orphans) & set(killed)
        server.process.kill()
        wait_for(lambda: not any(map(is_alive, orphans)))


def test_sigterm_neither_replaces_nor_waits_for_a_worker_that_does_not_answer(tmp_path):
    """A frozen worker is as silent as one that is dead or still starting, and stays so."""
    with ServerProcess(f"sqlite:///{tmp_path}/test.db", workers=2) as server:
        workers = set(server.workers())
        min(workers, key=lambda worker: worker.pid).suspend()
        server.process.terminate()

        def has_stopped():
            assert set(server.workers()) <= workers
            return server.process.poll() is not None

        wait_for(has_stopped)
        assert server.process.returncode == 0, server.log
        wait_for(lambda: not any(map(is_alive, workers)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_under_load_with_100_streams_open(database_url, workers):
    with ServerProcess(database_url, workers=workers) as server, Api(server.url) as api:
        game = api.new_game()
        with ExitStack() as streams, Crowd(server.url) as crowd:
            path = f"/v1/games/{game['id']}/events"
            watching = [streams.enter_context(stream(api, path)) for _ in range(100)]
            crowd.wait_for_moves()
            api.play(game, ["deal"])
            stop(server)
            # Each stream ends properly, where a dropped connection would raise.
            assert all(len(list(events)) >= 1 for events in watching)
    with ServerProcess(database_url) as restarted:
        crowd.check_nothing_is_lost(restarted.url, database_url)


def test_sigterm_lets_a_request_under_way_finish(database_url):
    with ServerProcess(database_url) as server, Api(server.url) as api:
        game, body = api.new_game(), b'{"moves": ["deal"]}'
        with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as slow:
            slow.sendall(
                f"POST /v1/games/{game['id']}/moves HTTP/1.1\r\nHost: test\r\n"
                f"Authorization: {bearer(game)['Authorization']}\r\n"
                f"Content-Length: {len(body)}\r\nExpect: 100-continue\r\n\r\n".encode()
            )
            assert slow.recv(1024).startswith(b"HTTP/1.1 100")
            server.process.terminate()
            wait_for(lambda: not is_listening(server))
            slow.sendall(body)
            assert slow.recv(1024).startswith(b"HTTP/1.1 200")
        check_it_ends_well(server)
        assert "Traceback" not in server.log


def is_listening(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    return any(each.status == psutil.CONN_LISTEN for each in sockets)


@pytest.mark.ci
def test_sigterm_does_not_wait_for_a_database_that_has_stopped_answering():
    with (
        empty_database("postgres") as url,
        PostgresProxy(url) as proxy,
        ServerProcess(proxy.url) as server,
        Crowd(server.url) as crowd,
    ):
        crowd.wait_for_moves()
        with proxy.frozen():
            wait_for(lambda: crowd.refusals)
            server.process.terminate()
            check_it_ends_well(server)


def test_sigterm_ends_a_server_whose_shutdown_is_stuck(tmp_path):
    command = (sys.executable, "-c", NEVER_CLOSING)
    with ServerProcess(f"sqlite:///{tmp_path}/test.db", command=command) as server:
        stop(server)


def test_ctrl_c_waits_for_neither_the_compiler_nor_leaves_it_running(tmp_path):
    cold = {"NUMBA_CACHE_DIR": str(tmp_path)}
    with ServerProcess(f"sqlite:///{tmp_path}/test.db", env=cold, warm_up=True) as server:
        [compiler] = wait_for(psutil.Process(server.process.pid).children)
        wait_for(lambda: list(tmp_path.rglob("lock")))
        stop(server, signal.SIGINT)
        wait_for(lambda: not is_alive(compiler))
        [lock] = tmp_path.rglob("lock")
        assert not cache.is_sealed(lock.parent)


def test_four_servers_start_at_once_on_an_empty_database(database_url):
    starting = [ServerProcess(database_url) for _ in range(4)]
    with ExitStack() as stack:
        for server in starting:
            stack.callback(server.__exit__)
        apis = [stack.enter_context(Api(server.__enter__().url)) for server in starting]
        game = apis[0].new_game()
        for version, api in enumerate(apis):
            api.play(game, ["deal"], version=version)
        assert [ok(api.get(f"/v1/games/{game['id']}"))["version"] for api in apis] == [4] * 4
        assert not any("ERROR" in server.log for server in starting)
