"""The service inside another program, as the manual shows it."""

import re
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import httpx

from tests.support.servers import USUAL, environment
from tests.support.vectors import ROOT

SERVERS = {
    "uvicorn": ("uvicorn", "host:site", "--http", "h11", "--fd", "{fd}"),
    "hypercorn": ("hypercorn", "host:site", "--bind", "fd://{fd}"),
}


def manuals_host():
    text = (ROOT / "docs" / "deploying.md").read_text(encoding="utf-8")
    return re.search(r"```python\n(.*?site\.mount.*?)```", text, re.DOTALL)[1]


@contextmanager
def hosted(server="uvicorn", more_code="", env=(), **settings):
    """Run the manual's host in a process. Yields its URL, and the file that has its output."""
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as port:
        Path(folder, "host.py").write_text(f"{manuals_host()}\n{more_code}", encoding="utf-8")
        log, url = Path(folder, "log"), f"http://127.0.0.1:{port.getsockname()[1]}"
        with log.open("w") as output:
            process = subprocess.Popen(
                [
                    sys.executable,
                    "-m",
                    *(each.format(fd=port.fileno()) for each in SERVERS[server]),
                ],
                env=environment(**USUAL | settings) | dict(env),
                cwd=folder,
                pass_fds=[port.fileno()],
                stdout=output,
                stderr=output,
            )
        port.close()
        try:
            httpx.get(f"{url}/cards/readyz", timeout=120, trust_env=False).raise_for_status()
            yield url, log
        finally:
            process.terminate()
            process.wait(60)
