"""Postgres servers of a test's own, started from Postgres's programs."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

PROGRAMS_VARIABLE = "ROUGE_FORTY_TEST_POSTGRES_PROGRAMS"
# Postgres refuses to run as root.
USER = "nobody" if os.geteuid() == 0 else None


class Cluster:
    def __init__(self, folder):
        self.data = Path(folder, "data")
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}/postgres"

    def run(self, program, *arguments):
        command = [Path(os.environ[PROGRAMS_VARIABLE], program), "-D", self.data, *arguments]
        subprocess.run(command, user=USER, cwd="/", check=True, stdout=subprocess.DEVNULL)

    def start(self, *options):
        place = f"-h 127.0.0.1 -p {self.port} -k {self.data} -c fsync=off {' '.join(options)}"
        self.run("pg_ctl", "start", "-o", place, "-l", self.data / "log")

    def kill(self):
        if (self.data / "postmaster.pid").exists():
            self.run("pg_ctl", "stop", "-m", "immediate")


@contextmanager
def cluster(standby_of=None):
    """A running server: a new one, or a standby that follows another."""
    if not os.environ.get(PROGRAMS_VARIABLE):
        pytest.skip(f"set {PROGRAMS_VARIABLE} to the bin folder of Postgres 17 or newer")
    with tempfile.TemporaryDirectory() as folder:
        if USER:
            shutil.chown(folder, USER)
        made = Cluster(folder)
        if standby_of:
            made.run("pg_basebackup", "-d", standby_of.url, "-R", "-N", "--checkpoint=fast")
        else:
            made.run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "-N")
        made.start()
        try:
            yield made
        finally:
            made.kill()
