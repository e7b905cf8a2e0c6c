"""A greedy client, in a process of its own so that it takes nothing from the one that measures."""

import asyncio
import json
import multiprocessing
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import cycle
from multiprocessing.connection import Connection
from typing import NamedTuple

# It stops by itself after this long, whatever becomes of the benchmark.
_MOST_SECONDS = 120


class Greed(NamedTuple):
    """Connections that each send the next of some raw requests, over and over."""

    requests: Sequence[bytes]
    connections: int
    # Each connection sends one request, and then neither reads nor leaves.
    lingers: bool = False
    # It gives up on a reply after this long.
    patience: float | None = None


def request(method: str, path: str, body: object = None, token: str | None = None) -> bytes:
    content = b"" if body is None else json.dumps(body).encode()
    headers = f"Authorization: Bearer {token}\r\n" if token else ""
    headers += f"Host: b\r\nConnection: close\r\nContent-Length: {len(content)}\r\n"
    return f"{method} {path} HTTP/1.1\r\n{headers}\r\n".encode() + content


@contextmanager
def running(port: int, greed: Greed) -> Iterator[Counter[int]]:
    """Be greedy from 127.0.0.1 while the block runs. Afterwards the counter has the statuses."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_main, args=(port, greed, theirs), daemon=True)
    process.start()
    # Or its death would be waited for without end.
    theirs.close()
    statuses: Counter[int] = Counter()
    try:
        ours.recv()
        yield statuses
        ours.send("stop")
        statuses.update(ours.recv())
    finally:
        process.kill()
        process.join()


def _main(port: int, greed: Greed, parent: Connection) -> None:
    asyncio.run(_be_greedy(port, greed, parent))


async def _be_greedy(port: int, greed: Greed, parent: Connection) -> None:
    requests, statuses = cycle(greed.requests), Counter[int]()

    async def ask() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        try:
            writer.write(next(requests))
            if greed.lingers:
                writer.transport.pause_reading()
                await asyncio.sleep(_MOST_SECONDS)
            statuses[int((await reader.readexactly(12))[9:])] += 1
            while await reader.read(1 << 20):
                pass
        finally:
            writer.transport.abort()

    async def keep_asking() -> None:
        while True:
            with suppress(OSError, EOFError):
                await asyncio.wait_for(ask(), greed.patience)

    tasks = [asyncio.create_task(keep_asking()) for _ in range(greed.connections)]
    parent.send("begun")
    await asyncio.to_thread(parent.poll, _MOST_SECONDS)
    parent.send(statuses)
    for task in tasks:
        task.cancel()
