"""Gathering a connection's writes."""

import asyncio
import socket

from rouge_forty.api.http.buffers import FREE_BYTES
from rouge_forty.api.http.gathered_writes import GatheredWrites


def on_a_connection(scenario):
    """Run `scenario(gathered, arrived)`, where `arrived()` is what has reached the other end."""

    async def run():
        ours, theirs = socket.socketpair()
        theirs.setblocking(False)
        loop = asyncio.get_running_loop()
        transport, _ = await loop.create_connection(asyncio.Protocol, sock=ours)

        def arrived():
            try:
                return theirs.recv(2 * FREE_BYTES)
            except BlockingIOError:
                return b""

        with theirs:
            await scenario(GatheredWrites(transport, loop), arrived)
            transport.close()

    asyncio.run(run())


def test_the_writes_of_one_pass_leave_together_in_the_next():
    async def scenario(gathered, arrived):
        gathered.write(b"head ")
        gathered.write(b"body")
        assert arrived() == b""
        await asyncio.sleep(0)
        assert arrived() == b"head body"

    on_a_connection(scenario)


def test_a_large_write_leaves_at_once_behind_what_was_held():
    async def scenario(gathered, arrived):
        gathered.write(b"head ")
        gathered.write(b"x" * FREE_BYTES)
        assert arrived().startswith(b"head xxx")

    on_a_connection(scenario)


def test_closing_sends_what_was_held():
    async def scenario(gathered, arrived):
        gathered.write(b"last words")
        gathered.close()
        assert (arrived(), gathered.is_closing()) == (b"last words", True)

    on_a_connection(scenario)
