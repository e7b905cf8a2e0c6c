"""uvicorn's quick HTTP protocol, with what it lacks for the open internet.

It declines offers of another protocol, cancels the work of a caller who has left, drops
connections that make no progress, and bounds what they buffer. uvicorn has no setting for any of
this, so here is the one place that leans on its internals, and the reason for its version ceiling.
"""

import asyncio
from collections import deque
from functools import partial
from typing import Any

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from rouge_forty.api.http.addresses import caller_at
from rouge_forty.api.http.conventions import CALLER_LEFT, NO_ROOM
from rouge_forty.server import buffers
from rouge_forty.server.buffers import FREE_BYTES, Buffers, Holding

MAX_HEAD_BYTES = 64 * 1024
MAX_PIPELINED = 1000
# How long a request may arrive no further, and a reply be read no further.
REQUEST_STALL_SECONDS = 30
REPLY_STALL_SECONDS = 60
TICK_SECONDS = 2.0
# About what Python needs to hold a request, and each of its headers, beyond their text.
_REQUEST_BYTES = 2048
_HEADER_BYTES = 128
_TOO_LARGE = "The request's headers are too large."


class BoundedProtocol(HttpToolsProtocol):
    def __init__(self, shared: Buffers, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.headers = []
        self._connection = Holding(shared.connections)
        self._incoming, self._outgoing = Holding(shared.incoming), Holding(shared.outgoing)
        # The bytes held for each request that has begun and has not been answered, oldest first.
        self._sizes: deque[int] = deque()
        # Bytes that the parser has taken since it last handed anything over.
        self._unparsed = 0
        self._is_receiving = self._is_dropping_body = self._is_offered_upgrade = False
        self._has_head = False
        # Why the connection is to be closed, once the requests before the fault are answered.
        self._fault: str | None = None
        self._answering: RequestResponseCycle | None = None
        self._task: asyncio.Task[None] | None = None
        self._silent_seconds = self._unread_seconds = 0.0
        self._last_unsent = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        transport.set_write_buffer_limits(FREE_BYTES)
        self._ticker = self.loop.call_later(TICK_SECONDS, self._tick)
        if not self._connection.resize(caller_at(self.client), 1):
            self._drop()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_work()
        self._ticker.cancel()
        for holding in (self._connection, self._incoming, self._outgoing):
            holding.release()
        super().connection_lost(exc)

    # Reading requests

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        self._silent_seconds = 0
        rest = data
        while rest and self._fault is None:
            # In pieces, or the parser would take in a whole head of any size that comes at once.
            size = min(FREE_BYTES, MAX_HEAD_BYTES - self._unparsed)
            piece, rest = rest[:size], rest[size:]
            self._unparsed += len(piece)
            try:
                self._parse(piece)
            except httptools.HttpParserError:
                self._refuse("Invalid HTTP request received.")
            if self._unparsed >= MAX_HEAD_BYTES and self._fault is None:
                self._refuse(_TOO_LARGE)
        if self._fault is None and self._sizes and not self._is_dropping_body:
            self._sizes[-1] += len(data)
            self._hold_requests()

    def _parse(self, data: bytes) -> None:
        """Parse the bytes, and any request that has `Upgrade` a second time without it.

        Java and `curl --http2` offer HTTP/2 that way. The parser then takes the body for the new
        protocol's and skips it. uvicorn's h11 parser does not, but it is slower.
        """
        while True:
            try:
                self.parser.feed_data(data)
                return
            except httptools.HttpParserUpgrade as upgrade:
                if not self._is_offered_upgrade:
                    return
                data = self._head_without_upgrade() + data[upgrade.args[0] :]
                self._is_offered_upgrade = False
                self._sizes.pop()
                self.parser = httptools.HttpRequestParser(self)
                self.parser.set_dangerous_leniencies(lenient_data_after_close=True)

    def _head_without_upgrade(self) -> bytes:
        version = self.parser.get_http_version().encode()
        lines = [b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, version)]
        lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        return b"\r\n".join([*lines, b"\r\n"])

    def on_message_begin(self) -> None:
        if len(self._sizes) > MAX_PIPELINED:
            self._stop_work()
            raise httptools.HttpParserError("too many requests are waiting on one connection")
        self._is_receiving, self._is_dropping_body, self._has_head = True, False, False
        self._sizes.append(_REQUEST_BYTES)
        super().on_message_begin()

    def on_header(self, name: bytes, value: bytes) -> None:
        # A trailer comes here too, and a proxy may not have cleaned it as it does the headers.
        if not self._has_head:
            super().on_header(name, value)

    def on_headers_complete(self) -> None:
        self._unparsed = 0
        if self.parser.should_upgrade() and self.parser.get_method() != b"CONNECT":
            self._is_offered_upgrade = True
            return
        self._sizes[-1] += _HEADER_BYTES * len(self.headers)
        super().on_headers_complete()
        self._has_head = True

    def on_body(self, body: bytes) -> None:
        self._unparsed = 0
        if not self._is_dropping_body:
            super().on_body(body)

    def on_message_complete(self) -> None:
        self._is_receiving = False
        if not self._is_offered_upgrade:
            super().on_message_complete()

    def _refuse(self, fault: str) -> None:
        """Send a 400 and close, after answering the whole requests that came before the fault."""
        self._fault = fault
        is_in_a_body = self._is_receiving and self._has_head
        if is_in_a_body and self.pipeline:
            self.pipeline.popleft()
        elif is_in_a_body:
            self._stop_work()
        self._is_receiving = False
        if self._answering is None and not self.transport.is_closing():
            self.send_400_response(fault)

    # Answering them

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._answering = cycle
        super()._start_asgi_task(cycle, partial(self._answer, app))

    async def _answer(self, app: Any, scope: Any, receive: Any, send: Any) -> None:
        if scope["state"].setdefault(CALLER_LEFT, False):
            return
        self._task = asyncio.current_task(self.loop)
        if self._incoming.amount:
            receive = partial(self._receive_as_forwarded, receive)
        cycle = self._answering
        if cycle is not None and (cycle.waiting_for_100_continue or scope["http_version"] == "1.0"):
            send = partial(_send_as_the_client_expects, cycle)
        try:
            await app(scope, receive, send)
        except asyncio.CancelledError:
            if not scope["state"][CALLER_LEFT]:
                raise

    async def _receive_as_forwarded(self, receive: Any) -> Any:
        """Charge the bytes anew, since a trusted proxy has named the real caller by now."""
        if self._sizes:
            self._hold_requests()
        return await receive()

    def on_response_complete(self) -> None:
        if self._answering is not None:
            self._answering.body.clear()
        self._answering = self._task = None
        self._sizes.popleft()
        if not self._sizes:
            self._incoming.release()
        super().on_response_complete()
        if self._fault is not None:
            self._refuse(self._fault)

    def _stop_work(self) -> None:
        """Cancel the request that is being answered, and forget those that wait behind it."""
        self.pipeline.clear()
        if (cycle := self._answering) is not None:
            cycle.disconnected = cycle.scope["state"][CALLER_LEFT] = True
            if self._task is not None:
                self._task.cancel()
        self._answering = self._task = None

    def _drop(self) -> None:
        self._stop_work()
        self.transport.abort()

    # Bounding what is buffered

    def _hold_requests(self) -> None:
        """Charge the caller for its unanswered requests. Without room, the request gets a 503."""
        size = sum(self._sizes) + _HEADER_BYTES * len(self.headers)
        if size <= FREE_BYTES or self._incoming.resize(caller_at(self.scope["client"]), size):
            return
        if self._answering is None or self._answering.scope is not self.scope:
            self._drop()
            return
        self.scope["state"][NO_ROOM] = self._is_dropping_body = True
        self._sizes[-1] = 0
        self._answering.body.clear()
        super().on_message_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        # Capped, so that one reply of any size can be sent.
        size = min(self.transport.get_write_buffer_size(), buffers.MAX_OUTGOING_BYTES // 4)
        if not self._outgoing.resize(caller_at(self.scope["client"]), size):
            self._drop()

    def resume_writing(self) -> None:
        self._unread_seconds = 0
        self._outgoing.release()
        super().resume_writing()

    # Deadlines

    def _tick(self) -> None:
        unsent = self.transport.get_write_buffer_size()
        is_unread = unsent >= self._last_unsent > 0
        self._last_unsent = unsent
        self._unread_seconds = self._unread_seconds + TICK_SECONDS if is_unread else 0
        patience = self._seconds_to_wait_for_bytes()
        self._silent_seconds = self._silent_seconds + TICK_SECONDS if patience else 0
        if self._silent_seconds > patience or self._unread_seconds > REPLY_STALL_SECONDS:
            self._drop()
        else:
            self._ticker = self.loop.call_later(TICK_SECONDS, self._tick)

    def _seconds_to_wait_for_bytes(self) -> float:
        """Return how long the client may stay silent, or 0 if it is not for the client to speak."""
        if self.cycle is None:
            return REQUEST_STALL_SECONDS
        if self._is_receiving:
            is_held_up = self.flow.read_paused or self.cycle.waiting_for_100_continue
            return 0 if is_held_up else REQUEST_STALL_SECONDS
        # uvicorn forgets its own timer when the end of a body comes after the reply.
        is_idle = not self._sizes and not self._last_unsent and not self.timeout_keep_alive_task
        return self.timeout_keep_alive if is_idle else 0


async def _send_as_the_client_expects(cycle: RequestResponseCycle, message: Any) -> None:
    if cycle.waiting_for_100_continue:
        # Its body was never asked for, so nothing tells that from the next request.
        cycle.keep_alive = False
    if cycle.scope["http_version"] == "1.0":
        # It knows no chunks. A body of unknown length ends when the connection does.
        cycle.chunked_encoding, cycle.expected_content_length = False, len(message.get("body", b""))
    await cycle.send(message)
