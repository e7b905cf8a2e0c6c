"""Writing to a connection once for each pass of the event loop.

uvicorn writes a reply's head and its body apart, each the moment that it is ready. Gathered, they
take one system call and one packet, and a burst of replies is built before any of it is sent.
"""

import asyncio
from typing import Any

from rouge_forty.api.http.buffers import FREE_BYTES


class GatheredWrites:
    """Stands in for a transport. It holds little, so that the real one's flow control applies."""

    def __init__(self, transport: asyncio.Transport, loop: asyncio.AbstractEventLoop) -> None:
        self._transport, self._loop = transport, loop
        self._unsent = b""
        # Asked for every request, and `__getattr__` is slow.
        self.is_closing = transport.is_closing

    def write(self, data: bytes) -> None:
        if not self._unsent:
            self._loop.call_soon(self._flush)
        self._unsent += data
        if len(self._unsent) > FREE_BYTES:
            self._flush()

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def _flush(self) -> None:
        unsent, self._unsent = self._unsent, b""
        if unsent and not self.is_closing():
            self._transport.write(unsent)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)
