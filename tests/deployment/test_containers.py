"""Serving as a container does: on every address, and as process 1."""

import shutil
import socket
import subprocess

import httpx
import psutil
import pytest

from rouge_forty.server import listen
from rouge_forty.settings import parse_database_url
from rouge_forty.store.engine import maintenance
from rouge_forty.store.engine.migrations import begin_migrating
from tests.support import servers
from tests.support.databases import sql
from tests.support.servers import COMMAND, environment, serve_on_thread, wait_for

pytestmark = pytest.mark.ci


def test_the_unspecified_ipv6_address_takes_ipv4_too_and_a_proxy_there_is_believed(
    tmp_path, monkeypatch
):
    if not socket.has_dualstack_ipv6():
        pytest.skip("this machine has no IPv6")
    monkeypatch.setattr(servers, "listen", lambda _, port: listen("::", port))
    with serve_on_thread(f"sqlite:///{tmp_path}/db", rate_limit="1/hour") as url:
        for number, each in enumerate([url, url, url.replace("127.0.0.1", "[::1]")]):
            headers = {"X-Forwarded-For": f"192.0.2.{number}"}
            assert httpx.post(f"{each}/v1/players", headers=headers, trust_env=False).is_success


@pytest.mark.parametrize(("command", "status"), [("serve --port 0", 0), ("migrate", 143)])
@pytest.mark.parametrize("backend", ["postgres"])
def test_as_process_1_it_stops_while_it_waits_to_migrate(database_url, command, status):
    as_first = ["unshare", "--user", "--map-root-user", "--pid", "--fork", "--kill-child"]
    if not shutil.which("unshare") or subprocess.run([*as_first, "true"]).returncode:
        pytest.skip("this user cannot make a process 1")
    waiting = "SELECT 1 FROM pg_locks JOIN pg_database d ON d.oid = database"
    waiting += " WHERE NOT granted AND datname = current_database()"
    with maintenance.opened(parse_database_url(database_url), writes=True) as other:
        begin_migrating(other)
        words = [*as_first, *COMMAND, *command.split()]
        with subprocess.Popen(words, env=environment(database_url)) as outer:
            try:
                wait_for(lambda: sql(database_url, waiting))
                psutil.Process(outer.pid).children()[0].terminate()
                assert outer.wait(30) == status
            finally:
                outer.kill()
