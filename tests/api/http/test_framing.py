"""Requests that are framed oddly, by hand on a socket."""

import json
import re

import pytest

from rouge_forty.server.protocol import MAX_HEAD_BYTES
from tests.support.client import bearer
from tests.support.sockets import connect, head, read_reply, read_until_closed


def exchange(api, request):
    with connect(api.base_url) as connection:
        connection.sendall(request)
        return read_until_closed(connection)


def statuses(replies):
    return [int(each) for each in re.findall(rb"HTTP/1.1 (\d+)", replies)]


def with_trailer(path, trailer):
    start = head(f"POST {path}", Transfer_Encoding="chunked", Connection="close")
    return start + f"2\r\n{{}}\r\n0\r\n{trailer}\r\n\r\n".encode()


def test_a_trailer_is_no_header(serve):
    api = serve(rate_limit="1/hour")
    token = f"Authorization: {bearer(api.new_player())['Authorization']}"
    forwarded = "X-Forwarded-For: 192.0.2.1"
    assert statuses(exchange(api, with_trailer("/v1/players/me/tokens", token))) == [401]
    assert statuses(exchange(api, with_trailer("/v1/players", forwarded))) == [429]


def test_a_length_with_leading_zeros_is_read(plain):
    request = head("POST /v1/games", Content_Length="0" * 4400 + "11", Connection="close")
    assert b'"seed":"7"' in exchange(plain, request + b'{"seed": 7}')


@pytest.mark.parametrize("filler", ["a", " "])
@pytest.mark.parametrize(("excess", "status"), [(0, 200), (1, 400), (100_000 - 2**16, 400)])
def test_a_head_is_limited_even_if_it_comes_at_once(plain, filler, excess, status):
    room = MAX_HEAD_BYTES - len(head("GET /healthz", Connection="close", Padding="a"))
    request = head("GET /healthz", Connection="close", Padding=filler * (room + excess) + "a")
    assert statuses(exchange(plain, request)) == [status]


def test_a_refusal_of_a_body_that_was_never_asked_for_closes_the_connection(plain):
    asking = {"Content_Length": 2, "Expect": "100-continue"}
    reply = exchange(plain, head("POST /v1/challenges", **asking))
    assert (statuses(reply), b"connection: close" in reply) == ([401], True)
    with connect(plain.base_url) as connection:
        for _ in range(2):
            connection.sendall(head("POST /v1/players", **asking))
            connection.recv(100)
            connection.sendall(b"{}")
            assert read_reply(connection)[0] == 201


def test_http_1_0_is_sent_no_chunks(plain):
    path = f"/v1/games/{plain.finish(plain.new_game())['id']}"
    start, _, body = exchange(plain, f"GET {path}/events HTTP/1.0\r\n\r\n".encode()).partition(
        b"\r\n\r\n"
    )
    assert b"chunked" not in start
    assert re.fullmatch(rb"id: 1\ndata: {.*}\n\n", body)
    _, _, body = exchange(plain, f"GET {path} HTTP/1.0\r\n\r\n".encode()).partition(b"\r\n\r\n")
    assert json.loads(body)["status"] == "resigned"


@pytest.mark.parametrize(
    "malformed",
    [
        b"\x00nonsense\r\n\r\n",
        b"GET /healthz HTTP/1.1\r\nNo colon\r\n\r\n",
        head("POST /v1/games", Transfer_Encoding="chunked") + b"zz\r\n",
    ],
    ids=["line", "header", "body"],
)
@pytest.mark.parametrize("good", [0, 1, 2])
def test_the_requests_before_a_malformed_one_are_answered(plain, good, malformed):
    replies = exchange(plain, head("POST /v1/games", Content_Length=0) * good + malformed)
    assert statuses(replies) == [201] * good + [400]
