"""No checkpoint overlaps another's write, which is what SQLite's WAL-reset bug needs.

strace shows the locks that each thread takes in the `-shm` file. By SQLite's file format, byte 120
is the one writer's and byte 121 the checkpointer's.
"""

import os
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from subprocess import run

import psutil
import pytest

from rouge_forty.store.engine import sqlite
from tests.support.client import Api, at_once
from tests.support.databases import sql
from tests.support.servers import COMMAND, ServerProcess, environment, wait_for

pytestmark = pytest.mark.release

WRITER, CHECKPOINTER = 120, 121
LOCK = re.compile(r"l_type=F_(WRLCK|UNLCK), l_whence=SEEK_SET, l_start=(\d+), l_len=(\d+)}\) = 0")
WITH_SQLITES_OWN_CHECKPOINTS = """
import sqlite3
sqlite3.connect("own.db").executescript(
    "PRAGMA journal_mode = WAL; CREATE TABLE big AS SELECT zeroblob(5000000)"
)
"""


@pytest.fixture
def traced(tmp_path):
    """The words to put before a command, for a file of its locks for each of its threads."""
    strace = shutil.which("strace") or pytest.skip("install strace to watch SQLite's locks")
    (tmp_path / "locks").mkdir()
    return strace, "-ff", "--seccomp-bpf", "-e", "trace=fcntl", "-o", f"{tmp_path}/locks/thread"


def checkpoints(folder):
    """For each thread that made any, whether it held the write lock all through each one."""
    found = {}
    for file in (folder / "locks").iterdir():
        held = set()
        for kind, start, length in LOCK.findall(file.read_text()):
            taken = {WRITER, CHECKPOINTER} & set(range(int(start), int(start) + int(length)))
            # A checkpoint takes its byte alone. A recovery takes it with the next.
            if kind == "WRLCK" and (taken, length) == ({CHECKPOINTER}, "1"):
                found.setdefault(file.name, []).append(WRITER in held)
            elif kind == "UNLCK" and taken == {WRITER} and CHECKPOINTER in held:
                found.setdefault(file.name, []).append(False)
            held = held | taken if kind == "WRLCK" else held - taken
    return found


def test_sqlites_own_checkpoints_would_be_caught(tmp_path, traced):
    run([*traced, sys.executable, "-c", WITH_SQLITES_OWN_CHECKPOINTS], cwd=tmp_path, check=True)
    assert list(checkpoints(tmp_path).values()) == [[False]]


def test_two_workers_and_prune_checkpoint_only_under_the_write_lock(tmp_path, traced):
    url = f"sqlite:///{tmp_path}/cards.db"
    # Every Python that is started reads this, and so checkpoints after a few pages.
    (tmp_path / "sitecustomize.py").write_text(
        f"import {sqlite.__name__} as it; it.WAL_BYTES = 50_000"
    )
    env = environment(url)
    env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(tmp_path), env.get("PYTHONPATH")]))

    def play():
        with Api(server.url) as api:
            api.new_game(seed="42", moves=["deal", "undo"] * 300)
            api.finish(api.new_game(api.new_player(), mode="ranked"))

    def prune():
        command = [*traced, *COMMAND, "prune", "--older-than", "0s"]
        return run(command, env=env, capture_output=True, text=True, check=True).stdout

    with ServerProcess(url, workers=2, command=(*traced, *COMMAND), env=env) as server:
        try:
            at_once(*[play] * 8)
            with ThreadPoolExecutor() as pool:
                pruning = pool.submit(prune)

                def all_three_have_checkpointed():
                    at_once(*[play] * 4)
                    return pruning.done() and len(checkpoints(tmp_path)) == 3

                wait_for(all_three_have_checkpointed)
        finally:
            # strace would only let go of it.
            psutil.Process(server.process.pid).children()[0].terminate()
            server.process.wait(60)
    assert re.match("deleted [1-9]", pruning.result())
    made = checkpoints(tmp_path)
    assert (len(made), {each for some in made.values() for each in some}) == (3, {True})
    assert sql(url, "PRAGMA integrity_check") == [("ok",)]
