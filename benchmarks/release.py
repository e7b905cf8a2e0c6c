"""Moves and reads a second, against the server of the last release, taken from git's history."""

import io
import subprocess
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from statistics import median

from benchmarks import load
from benchmarks.measuring import Options, alternate, ratio, report
from tests.support.databases import empty_database
from tests.support.servers import ServerProcess
from tests.support.vectors import ROOT

RELEASE = "0538423"
_READ_GAMES = 300
_ENTRIES = 106
_READS = {"a game": "", "legal-moves": "/legal-moves", "history": "/history"}


def run(options: Options) -> None:
    with _released_source() as source:
        for backend in options.backends:
            with (
                empty_database(backend) as our_database,
                empty_database(backend) as their_database,
                ServerProcess(our_database) as ours,
                ServerProcess(their_database, env={"PYTHONPATH": source}) as theirs,
            ):
                report(backend)
                _compare({"ours": ours.url, "release": theirs.url}, options)


def _compare(urls: dict[str, str], options: Options) -> None:
    def measure(label: str, a_round: Callable[[str], load.Round]) -> None:
        rounds = alternate(options.rounds, {name: partial(a_round, urls[name]) for name in urls})
        assert not any(each.refusals for found in rounds.values() for each in found)
        rates = {name: [each.rate for each in found] for name, found in rounds.items()}
        shown = (f"{name} {median(found):6,.0f}/s" for name, found in rates.items())
        report(f"  {label:12}", *shown, ratio(rates["ours"], rates["release"]))

    measure("a move", lambda url: load.play_a_round(url, options.seconds))
    count = max(1, round(_READ_GAMES * options.scale))
    games = {url: load.new_games(url, count, played=_ENTRIES) for url in urls.values()}
    for label, suffix in _READS.items():
        measure(label, lambda url, end=suffix: load.read(url, games[url], end, options.seconds))


@contextmanager
def _released_source() -> Iterator[str]:
    archive = subprocess.check_output(
        ["git", "archive", RELEASE, "service", "migrations"], cwd=ROOT
    )
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
        yield f"{folder}/service"
