"""Requests that never end are cut short, and cost the server next to no memory."""

import select
import socket
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import psutil
import pytest

from tests.support.client import Api, refused
from tests.support.databases import empty_database
from tests.support.servers import ServerProcess

pytestmark = pytest.mark.ci

MIB = 1024 * 1024
POST = b"POST /v1/games HTTP/1.1\r\nHost: test\r\n"
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"
SPACES = b" " * 65536


@pytest.fixture(scope="module")
def server():
    with empty_database("sqlite") as url, ServerProcess(url) as running:
        yield running


@contextmanager
def in_bounded_memory(server):
    process = psutil.Process(server.process.pid)
    before = process.memory_info().rss
    yield
    assert process.memory_info().rss - before < 60 * MIB
    with Api(server.url) as api:
        api.new_game()


def connect(server):
    return socket.create_connection(("127.0.0.1", urlsplit(server.url).port), timeout=60)


@pytest.mark.parametrize(
    ("head", "filler"),
    [
        (POST + b"Content-Length: 999999999999\r\n\r\n", SPACES),
        (CHUNKED, b"10000\r\n" + SPACES + b"\r\n"),
    ],
    ids=["declared", "chunked"],
)
def test_an_endless_body_is_refused_long_before_its_end(server, head, filler):
    with in_bounded_memory(server), connect(server) as flood:
        flood.sendall(head)
        # It goes on sending, whatever it is told.
        with suppress(ConnectionError):
            for _ in range(200 * MIB // len(filler)):
                flood.sendall(filler)
        assert select.select([flood], [], [], 60)[0]
        assert flood.recv(1024).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize(
    "head",
    [b"GET /v1/variants?", POST + b"X-Padding: ", CHUNKED + b"2\r\n{}\r\n0\r\nX-Trailer: "],
    ids=["query", "header", "trailer"],
)
def test_an_endless_head_is_cut_off(server, head):
    with in_bounded_memory(server), connect(server) as flood:
        flood.sendall(head)
        with pytest.raises(ConnectionError):
            [flood.sendall(b"a" * MIB) for _ in range(200)]


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (b"[" * MIB, 400, "malformed_json"),
        (b'{"a":' * (MIB // 5), 400, "malformed_json"),
        (b'{"moves":[' + b"[]," * (MIB // 4) + b"[]]}", 422, "invalid_request"),
        (b'{"seed":' + b"9" * (MIB - 10) + b"}", 400, "malformed_json"),
        (b"{" + b",".join(b'"%d":0' % n for n in range(90_000)) + b"}", 422, "invalid_request"),
    ],
    ids=["lists", "objects", "wide", "digits", "fields"],
)
def test_a_costly_body_within_the_limit_is_refused(server, body, status, code):
    with in_bounded_memory(server), Api(server.url) as api:
        reply = api.post("/v1/games", content=body)
        refused(reply, status, code)
        assert len(reply.content) < 10_000
