"""Connections that leave, stall, send too much or read nothing."""

import logging
import select
import socket
from contextlib import ExitStack, suppress

import pytest

from rouge_forty import server
from rouge_forty.server import buffers, protocol
from rouge_forty.server.buffers import MIB
from tests.support.client import bearer, ok, refused
from tests.support.servers import wait_for
from tests.support.sockets import connect, head, read_reply, read_until_closed

HELD = head("GET /v1/games/held")


@pytest.fixture
def bounded(serve, monkeypatch):
    """Starts a server with other bounds, and returns a client and the server's `Buffers`."""

    def start(settings=(), **bounds):
        for name, value in bounds.items():
            monkeypatch.setattr(buffers, name, value)
        made = buffers.Buffers(0)
        monkeypatch.setattr(server, "Buffers", lambda _: made)
        return serve(**dict(settings)), made

    return start


@pytest.fixture
def ticks(monkeypatch):
    """Stops the clock of connections. `ticks(n)` moves it on for all that are open."""
    waiting, tick = set(), protocol.BoundedProtocol._tick
    made = protocol.BoundedProtocol.connection_made
    monkeypatch.setattr(protocol.BoundedProtocol, "_tick", lambda _: None)
    monkeypatch.setattr(
        protocol.BoundedProtocol,
        "connection_made",
        lambda each, transport: (made(each, transport), waiting.add(each)),
    )

    def advance(api, seconds):
        # Two requests in a row, so that the server has read whatever was sent before them.
        for _ in range(2):
            with connect(api.base_url) as other:
                other.sendall(head("GET /healthz"))
                read_reply(other)
        done = []

        def run(each):
            for _ in range(round(seconds / protocol.TICK_SECONDS)):
                if each in each.connections:
                    tick(each)
            each.loop.call_soon(done.append, each)

        for each in (chosen := list(waiting)):
            each.loop.call_soon_threadsafe(run, each)
        wait_for(lambda: len(done) == len(chosen))

    return advance


def is_open(connection):
    """Whether the server has neither closed a connection nor said anything on it."""
    return not select.select([connection], [], [], 0)[0]


def all_but_a_byte(api, source="127.0.0.1"):
    connection = connect(api.base_url, source)
    connection.sendall(head("POST /v1/games", Content_Length=MIB) + b" " * (MIB - 1))
    return connection


def not_reading(api, request):
    connection = connect(api.base_url, "127.0.0.2")
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
    connection.sendall(request)
    return connection


def test_work_stops_when_its_caller_leaves(plain, held_reads, caplog):
    caplog.set_level(logging.INFO, "rouge_forty")
    with connect(plain.base_url) as connection:
        connection.sendall(HELD)
        wait_for(lambda: held_reads.begun)
    wait_for(lambda: "/v1/games/{id} 499" in caplog.text)
    assert held_reads.cancelled == 1
    ok(plain.get("/healthz"))
    assert all(record.levelno < logging.WARNING for record in caplog.records)


def test_a_stream_with_a_request_behind_it_ends_when_its_caller_leaves(serve):
    api = serve(max_streams=1)
    path = f"/v1/games/{api.new_game()['id']}/events"
    with connect(api.base_url) as connection:
        connection.sendall(head(f"GET {path}") + head("GET /healthz"))
        assert connection.recv(100).startswith(b"HTTP/1.1 200")
        assert api.head(path).status_code == 503
    wait_for(lambda: api.head(path).status_code == 200)


def test_a_body_that_breaks_off_is_not_carried_out(plain, caplog):
    caplog.set_level(logging.INFO, "rouge_forty")
    game = plain.new_game()
    with connect(plain.base_url) as connection:
        asking = {"Content_Length": 9, "Expect": "100-continue"}
        connection.sendall(head(f"POST /v1/games/{game['id']}/resign", **bearer(game), **asking))
        connection.recv(100)
    wait_for(lambda: "/resign 499" in caplog.text)
    assert plain.read(game)["status"] == "playing"


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"POST /v1/games HTTP/1.1\r\nHo",
        head("POST /v1/games", Content_Length=2) + b"{",
        head("POST /v1/games", Transfer_Encoding="chunked") + b"2\r\n{}\r\n",
    ],
    ids=["nothing", "head", "body", "chunks"],
)
def test_a_request_that_makes_no_progress_for_30_seconds_is_dropped(plain, ticks, sent):
    with connect(plain.base_url) as connection:
        connection.sendall(sent)
        ticks(plain, 30)
        assert is_open(connection)
        ticks(plain, 2)
        assert read_until_closed(connection) == b""


def test_a_slow_request_and_a_slow_answer_have_no_deadline(plain, ticks, held_reads):
    with connect(plain.base_url) as slow, connect(plain.base_url) as waiting:
        waiting.sendall(HELD)
        for part in (b"POST /v1/games HTTP/1.1\r\n", b"Content-Length: 2\r\n\r\n", b"{"):
            slow.sendall(part)
            ticks(plain, 30)
        slow.sendall(b"}")
        held_reads.let_go.set()
        assert (read_reply(slow)[0], read_reply(waiting)[0]) == (201, 404)


def test_a_connection_is_kept_for_75_seconds_after_a_body_that_came_late(plain, ticks):
    with connect(plain.base_url) as connection:
        connection.sendall(head("GET /healthz", Content_Length=1))
        assert read_reply(connection)[0] == 200
        connection.sendall(b" ")
        ticks(plain, 74)
        assert is_open(connection)
        ticks(plain, 2)
        assert read_until_closed(connection) == b""


def test_an_idle_connection_is_closed_after_the_keep_alive_setting(serve):
    with connect(serve(keep_alive_seconds=1).base_url) as connection:
        connection.sendall(head("GET /healthz"))
        assert read_until_closed(connection).startswith(b"HTTP/1.1 200")


def test_bodies_share_a_bound_and_the_greedy_caller_is_the_one_refused(bounded):
    api, held = bounded(MAX_INCOMING_BYTES=5 * MIB)
    with ExitStack() as stack:
        admitted = []
        for count in (1, 2, 3):
            admitted.append(stack.enter_context(all_but_a_byte(api)))
            wait_for(lambda count=count: held.incoming.in_use > count * MIB)
        reply = api.post("/v1/games", content=b"{}".ljust(MIB), headers={"Origin": "https://a.b"})
        refused(reply, 503, "unavailable")
        assert {"retry-after", "access-control-allow-origin"} <= set(reply.headers)
        # Its ordinary requests still pass, on the same connection, and so do others' large ones.
        api.new_game()
        for connection in (stack.enter_context(all_but_a_byte(api, "127.0.0.2")), *admitted):
            connection.sendall(b" ")
            assert read_reply(connection)[0] == 201
        wait_for(lambda: held.incoming.in_use == 0)
    with all_but_a_byte(api):
        wait_for(lambda: held.incoming.in_use > MIB)
    wait_for(lambda: held.incoming.in_use == 0)


@pytest.mark.parametrize("size", [50_000, MIB - 1])
def test_behind_a_trusted_proxy_bodies_count_against_the_real_caller(bounded, size):
    api, held = bounded({"trusted_proxies": "127.0.0.1"})
    with connect(api.base_url) as proxy:
        headers = {"Content_Length": MIB, "X_Forwarded_For": "192.0.2.1"}
        proxy.sendall(head("POST /v1/games", **headers) + b" " * size)
        wait_for(lambda: held.incoming.held_by("192.0.2.1") > size)
        assert held.incoming.held_by("127.0.0.1") == 0


def test_unfinished_heads_count_toward_the_bound(bounded):
    api, held = bounded(MAX_INCOMING_BYTES=100_000)
    long_head = b"GET /healthz HTTP/1.1\r\nX-Padding: " + b"a" * 60_000
    with connect(api.base_url) as first, connect(api.base_url) as second:
        first.sendall(long_head)
        wait_for(lambda: held.incoming.in_use > 60_000)
        second.sendall(long_head)
        assert read_until_closed(second) == b""
        first.sendall(b"\r\n\r\n")
        assert read_reply(first)[0] == 200


def test_requests_cannot_pile_up_on_one_connection(plain, held_reads):
    with connect(plain.base_url) as connection:
        connection.sendall(head("GET /healthz") * 500 + head("GET /healthz", Connection="close"))
        assert read_until_closed(connection).count(b"HTTP/1.1 200") == 501
    with connect(plain.base_url) as connection:
        connection.sendall(HELD + b"GET / HTTP/1.1\r\n\r\n" * (protocol.MAX_PIPELINED + 1))
        assert read_until_closed(connection).startswith(b"HTTP/1.1 400")


def test_one_caller_cannot_have_every_connection(bounded):
    api, held = bounded(MAX_CONNECTIONS=4)

    def is_answered(source):
        connection = stack.enter_context(connect(api.base_url, source))
        with suppress(ConnectionError):
            connection.sendall(head("GET /healthz"))
            return connection.recv(100).startswith(b"HTTP/1.1 200")
        return False

    with ExitStack() as stack:
        answered = [is_answered(f"127.0.0.{number}") for number in (1, 1, 1, 1, 2)]
    assert answered == [True, True, True, False, True]
    wait_for(lambda: held.connections.in_use == 0)


def test_a_reply_that_is_not_read_for_60_seconds_is_dropped(bounded, ticks):
    api, held = bounded()
    with not_reading(api, head("GET /openapi.json") * 100) as connection:
        wait_for(lambda: held.outgoing.in_use)
        ticks(api, 60)
        assert held.connections.held_by("127.0.0.2")
        # The system may take a little more before it is full, which counts as progress.
        wait_for(lambda: ticks(api, 4) or not held.connections.held_by("127.0.0.2"))
        assert 0 < read_until_closed(connection).count(b"HTTP/1.1 200") < 100
    assert held.outgoing.in_use == 0


def test_unread_replies_share_a_bound(bounded):
    api, held = bounded(MAX_OUTGOING_BYTES=MIB // 4)
    request = head("GET /openapi.json") * 40
    with ExitStack() as stack:
        for _ in range(16):
            stack.enter_context(not_reading(api, request))
        wait_for(lambda: 0 < held.connections.held_by("127.0.0.2") < 16 and held.outgoing.in_use)
        assert held.outgoing.held_by("127.0.0.2") <= 3 * MIB // 16
        assert ok(api.get("/openapi.json"))["openapi"]
    wait_for(lambda: held.outgoing.in_use == 0)
