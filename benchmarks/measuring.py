"""Comparing things on a noisy machine: in alternating rounds, by the median of their ratios."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import median
from typing import NamedTuple, TypeVar

import psutil

from tests.support.servers import ServerProcess

T = TypeVar("T")


class Options(NamedTuple):
    backends: list[str]
    rounds: int
    seconds: int
    scale: float


def megabytes(server: ServerProcess) -> float:
    """Return the memory that a server of one process holds."""
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def alternate(rounds: int, contenders: Mapping[str, Callable[[], T]]) -> dict[str, list[T]]:
    """Each contender's measure in each round, after one round that only warms them up."""
    found: dict[str, list[T]] = {name: [] for name in contenders}
    for number in range(rounds + 1):
        for name in reversed(found) if number % 2 else found:
            found[name].append(contenders[name]())
    return {name: measures[1:] for name, measures in found.items()}


def ratio(ours: Iterable[float], theirs: Iterable[float]) -> str:
    ratios = [a / b for a, b in zip(ours, theirs, strict=True)]
    return f"{median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})"


def milliseconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - began)


def report(*cells: object) -> None:
    print("  " + "  ".join(map(str, cells)), flush=True)


@contextmanager
def repeating(action: Callable[[], None]) -> Iterator[None]:
    """Do something over and over on another thread, until the block ends."""
    done = threading.Event()

    def repeat() -> None:
        while not done.is_set():
            action()

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(repeat)
        try:
            yield
        finally:
            done.set()
        running.result()
