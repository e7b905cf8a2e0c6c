"""Real servers on loopback: on a thread, where a test can reach inside, or as a process."""

import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from unittest import mock

import httpx
import psutil
import uvicorn
from typer.testing import CliRunner

from rouge_forty import cli
from rouge_forty.api.routers import include_routers
from rouge_forty.app import create_app
from rouge_forty.server import http_options, listen
from rouge_forty.settings import PREFIX, Settings

COMMAND = (sys.executable, "-m", "rouge_forty")
# Tests share one address, and few need the solver.
USUAL = {"rate_limit": "off", "warm_up": False}


def wait_for(condition, seconds=60):
    """The first true value of `condition()`. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


def environment(database_url=None, **settings):
    """This process's environment, with only the given settings of the service."""
    if database_url:
        settings["database_url"] = database_url
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(PREFIX)}
    return inherited | {PREFIX + name.upper(): str(value) for name, value in settings.items()}


def run_command(*arguments, input=None, cwd=None, command=None, **settings):
    """Run `rouge-forty` in this process or, with `command=COMMAND` or a wrapper, in its own."""
    arguments, variables = list(map(str, arguments)), environment(**settings)
    if command:
        return subprocess.run(
            [*command, *arguments],
            env=variables,
            input=input,
            cwd=cwd,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
    with mock.patch.dict(os.environ, variables, clear=True), chdir(cwd or "."):
        result = CliRunner().invoke(
            cli.app, arguments, input=input, catch_exceptions=False, prog_name="rouge-forty"
        )
    return subprocess.CompletedProcess(arguments, result.exit_code, result.stdout, result.stderr)


_routes = []


def _include_the_same_routes(router):
    """Give every app the first one's routes, since building them is most of a server's start."""
    if _routes:
        router.routes.extend(_routes)
    else:
        before = len(router.routes)
        include_routers(router)
        _routes.extend(router.routes[before:])


@contextmanager
def serve_on_thread(database_url, **settings):
    """Serve as `rouge-forty serve` does, but in this process. Yields the base URL."""
    chosen = Settings(database_url=database_url, **USUAL | settings)
    options = http_options(chosen) | {"timeout_graceful_shutdown": 1}
    with mock.patch("rouge_forty.app.include_routers", _include_the_same_routes):
        app = create_app(chosen)
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, **options))
    with listen("127.0.0.1", 0) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        wait_for(lambda: server.started or not thread.is_alive())
        assert server.started
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join(30)


class ServerProcess:
    """`rouge-forty serve` on a free port. As a context manager, it waits until it is ready."""

    def __init__(
        self, database_url, *, workers=1, command=COMMAND, env=(), must_be_ready=True, **settings
    ):
        self._probe = "readyz" if must_be_ready else "healthz"
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name) / "log"
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, "serve", "--port", "0", "--workers", str(workers)],
                env=environment(database_url, **USUAL | settings) | dict(env),
                cwd=self._folder.name,
                stdout=log,
                stderr=log,
            )

    @property
    def log(self):
        return self._log.read_text()

    def workers(self):
        children = psutil.Process(self.process.pid).children()
        with suppress(psutil.NoSuchProcess):
            return [child for child in children if "--multiprocessing-fork" in child.cmdline()]
        return []

    def _announced_url(self):
        assert self.process.poll() is None, self.log
        return re.search(r"http://127\.0\.0\.1:\d+", self.log)

    def __enter__(self):
        try:
            self.url = wait_for(self._announced_url)[0]
            httpx.get(f"{self.url}/{self._probe}", timeout=60, trust_env=False).raise_for_status()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.process.kill()
            self._folder.cleanup()
