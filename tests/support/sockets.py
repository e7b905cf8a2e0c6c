"""HTTP written by hand on a socket, for what a client library would never send."""

import json
import socket
from contextlib import suppress
from http.client import HTTPResponse
from urllib.parse import urlsplit


def connect(url, source="127.0.0.1"):
    """A connection to a test's server. Each loopback `source` is a caller of its own."""
    address = ("127.0.0.1", urlsplit(str(url)).port)
    connection = socket.create_connection(address, timeout=120, source_address=(source, 0))
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return connection


def head(request_line, **headers):
    lines = [f"{name.replace('_', '-')}: {value}" for name, value in headers.items()]
    return "\r\n".join([f"{request_line} HTTP/1.1", "Host: test", *lines, "\r\n"]).encode()


def read_reply(connection):
    """The status and the JSON of the one reply that is on its way."""
    with HTTPResponse(connection) as reply:
        reply.begin()
        return reply.status, json.loads(reply.read())


def read_until_closed(connection):
    received = bytearray()
    with suppress(ConnectionError):
        while chunk := connection.recv(1 << 20):
            received += chunk
    return bytes(received)
