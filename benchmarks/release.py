"""Moves and reads a second, and memory, against the last release, taken from git's history.

It is a check to make before a release. The README has no figure from it.
"""

import io
import subprocess
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from statistics import median

from benchmarks import load
from benchmarks.measuring import Options, alternate, megabytes, ratio, report
from tests.support.databases import empty_database
from tests.support.servers import ServerProcess
from tests.support.vectors import ROOT

RELEASE = "be1a3f0"
_READ_GAMES = 150
_ENTRIES = 106
_READS = {"a game": "", "legal-moves": "/legal-moves", "history": "/history"}


def run(options: Options) -> None:
    with released_source() as source:
        for backend in options.backends:
            with (
                empty_database(backend) as our_database,
                empty_database(backend) as their_database,
                ServerProcess(our_database) as ours,
                ServerProcess(their_database, env={"PYTHONPATH": source}) as theirs,
            ):
                report(backend)
                _compare(ours.url, theirs.url, options)
                now, then = megabytes(ours), megabytes(theirs)
                report(f"  {'memory':12}", f"{now:.0f} MB, release {then:.0f} MB")


def _compare(ours: str, theirs: str, options: Options) -> None:
    def measure(label: str, a_round: Callable[[str], load.Round]) -> None:
        rounds = alternate(options.rounds, {url: partial(a_round, url) for url in (ours, theirs)})
        assert not any(each.refusals for found in rounds.values() for each in found)
        now, then = ([each.rate for each in found] for found in rounds.values())
        shown = f"{median(now):6,.0f}/s, release {median(then):6,.0f}/s"
        report(f"  {label:12}", shown, ratio(now, then))

    def read(suffix: str, url: str) -> load.Round:
        return load.read(url, games[url], suffix, options.seconds)

    measure("a move", lambda url: load.play_a_round(url, options.seconds))
    count = max(1, round(_READ_GAMES * options.scale))
    games = {url: load.new_games(url, count, played=_ENTRIES) for url in (ours, theirs)}
    for label, suffix in _READS.items():
        measure(label, partial(read, suffix))


@contextmanager
def released_source() -> Iterator[str]:
    archive = subprocess.check_output(
        ["git", "archive", RELEASE, "service", "migrations", "clients"], cwd=ROOT
    )
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
        yield f"{folder}/service"
