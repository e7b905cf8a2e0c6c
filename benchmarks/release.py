"""Moves and reads a second, and memory, against the last release, taken from git's history."""

import io
import subprocess
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from statistics import median

import psutil

from benchmarks import load
from benchmarks.measuring import Options, alternate, ratio, report
from tests.support.databases import empty_database
from tests.support.servers import ServerProcess
from tests.support.vectors import ROOT

RELEASE = "51efa34"
_READ_GAMES = 300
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
                held = [
                    psutil.Process(each.process.pid).memory_info().rss for each in (ours, theirs)
                ]
                shown = f"ours {held[0] / 1e6:.0f} MB, release {held[1] / 1e6:.0f} MB"
                report(f"  {'memory':12}", shown, f"{held[0] / held[1]:.2f}x")


def _compare(ours: str, theirs: str, options: Options) -> None:
    def measure(label: str, a_round: Callable[[str, str], load.Round]) -> None:
        contenders = {
            "release": partial(a_round, theirs, "identity"),
            "plain": partial(a_round, ours, "identity"),
            "gzip": partial(a_round, ours, "gzip"),
        }
        rounds = alternate(options.rounds, contenders)
        assert not any(each.refusals for found in rounds.values() for each in found)
        rates = {name: [each.rate for each in found] for name, found in rounds.items()}
        released = rates.pop("release")
        shown = (f"{name} {median(r):6,.0f}/s {ratio(r, released)}" for name, r in rates.items())
        report(f"  {label:12}", f"release {median(released):6,.0f}/s", *shown)

    def read(suffix: str, url: str, encoding: str) -> load.Round:
        return load.read(url, games[url], suffix, options.seconds, encoding)

    measure("a move", lambda url, encoding: load.play_a_round(url, options.seconds, encoding))
    count = max(1, round(_READ_GAMES * options.scale))
    games = {url: load.new_games(url, count, played=_ENTRIES) for url in (ours, theirs)}
    for label, suffix in _READS.items():
        measure(label, partial(read, suffix))


@contextmanager
def released_source() -> Iterator[str]:
    archive = subprocess.check_output(
        ["git", "archive", RELEASE, "service", "migrations"], cwd=ROOT
    )
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
        yield f"{folder}/service"
