"""Real nginx and PgBouncer, each started for a test in a folder of its own."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import pytest

from rouge_forty.settings import parse_database_url
from tests.support import manual
from tests.support.servers import wait_for

POOL_SIZE = 3
_POOLER_PORT = 6432


@contextmanager
def pgbouncer(database_url):
    """Yields the URL of a pooler in transaction mode, which has `POOL_SIZE` sessions to share."""
    url = parse_database_url(database_url)
    target = url.translate_connect_args(username="user", database="dbname")
    # It refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        configuration = Path(folder, "pgbouncer.ini")
        configuration.write_text(
            "[databases]\n"
            f"cards = {' '.join(f'{name}={value}' for name, value in target.items())}\n"
            "[pgbouncer]\n"
            f"unix_socket_dir = {folder}\n"
            f"listen_port = {_POOLER_PORT}\n"
            "auth_type = any\n"
            "pool_mode = transaction\n"
            "server_login_retry = 1\n"
            f"default_pool_size = {POOL_SIZE}\n"
            # So that a client's next transaction is seldom in the session of its last.
            "server_round_robin = 1\n"
        )
        if user:
            shutil.chown(folder, user)
            shutil.chown(configuration, user)
        address = f"{folder}/.s.PGSQL.{_POOLER_PORT}"
        with _running("pgbouncer", [configuration], socket.AF_UNIX, address, user):
            yield f"postgresql://anyone@{quote(folder, safe='')}:{_POOLER_PORT}/cards"


@contextmanager
def nginx(service_url, root_path):
    """Yields the service's URL behind nginx, set up as the manual says for that root path."""
    documented = manual.section(manual.DOCS / "deploying.md", "Behind a proxy")
    upstream, location = manual.code_blocks(documented, "nginx")
    upstream = upstream.replace(
        manual.DEFAULT_URL.removeprefix("http://"), service_url.removeprefix("http://")
    )
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    with tempfile.TemporaryDirectory() as folder, socket.socket() as reservation:
        # It never listens, and only keeps others from the port.
        reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        reservation.bind(("127.0.0.1", 0))
        host, port = reservation.getsockname()
        Path(folder, "nginx.conf").write_text(f"""
            daemon off; master_process off; pid nginx.pid; events {{}}
            http {{
                access_log off;
                {" ".join(f"{kind}_temp_path {kind};" for kind in kinds)}
                {upstream}
                server {{
                    listen {host}:{port} reuseport;
                    {location.replace("location /", f"location {root_path}/")}
                }}
            }}""")
        arguments = ["-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        with _running("nginx", arguments, socket.AF_INET, (host, port)):
            yield f"http://{host}:{port}{root_path}"


@contextmanager
def _running(name, arguments, family, address, user=None):
    program = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if not program:
        pytest.skip(f"install {name} to test through it")

    def is_listening():
        assert process.poll() is None, f"{name} has exited"
        with socket.socket(family) as probe:
            return probe.connect_ex(address) == 0

    with subprocess.Popen([program, *arguments], user=user) as process:
        try:
            wait_for(is_listening)
            yield
        finally:
            process.kill()
