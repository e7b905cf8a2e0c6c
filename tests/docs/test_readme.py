"""The two commands in README.md work, here with the environment that runs the tests."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import manual
from tests.support.client import Api
from tests.support.databases import empty_database
from tests.support.servers import ServerProcess
from tests.support.vectors import ROOT

pytestmark = pytest.mark.ci

ALREADY_INSTALLED = (
    f"--directory={ROOT}",
    f"BIN={Path(sys.executable).parent}",
    "--old-file=.venv/.serving",
    "--old-file=.venv/.installed",
)
RUN, TEST = (
    [*shlex.split(line, comments=True), *ALREADY_INSTALLED]
    for line in manual.code_blocks(manual.read(manual.README), "sh")[0].splitlines()
)


def test_the_first_command_serves():
    # The shell takes `serve` for its own name, and hands the options after it to make.
    command = ["sh", "-c", f'exec {shlex.join(RUN)} ARGS="$*"']
    with (
        empty_database("sqlite") as database_url,
        ServerProcess(database_url, command=command) as server,
        Api(server.url) as api,
    ):
        assert api.new_game(seed="42")["status"] == "playing"


@pytest.mark.release
def test_the_second_command_runs_tests(monkeypatch):
    chosen = "ARGS=--numprocesses 0 tests/docs/test_matching.py"
    # Or it would take the tier of the make that runs this test.
    monkeypatch.delenv("MAKEFLAGS", raising=False)
    done = subprocess.run([*TEST, chosen], capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    assert " passed" in done.stdout
