"""An offer of `Upgrade: h2c` is declined, and the request is read like any other."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from rouge_forty.server.protocol import BoundedProtocol
from tests.support import servers
from tests.support.client import bearer
from tests.support.servers import wait_for
from tests.support.sockets import connect, head, read_reply, read_until_closed
from tests.support.vectors import WIN_42

OFFER = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2_Settings": "AAMAAABk"}
BODY = b'{"variant":"klondike","seed":"42"}'
SIZED = head("POST /v1/games", **OFFER, Content_Length=len(BODY)) + BODY
CHUNKED = head("POST /v1/games", **OFFER, Transfer_Encoding="chunked") + b"".join(
    b"%x\r\n%s\r\n" % (len(part), part) for part in (BODY[:9], BODY[9:], b"")
)
FRAMINGS = pytest.mark.parametrize("request_bytes", [SIZED, CHUNKED], ids=["sized", "chunked"])


def check_deal(reply):
    status, game = reply
    assert (status, game["variant"], game["seed"]) == (201, "klondike", "42")


def installed(program):
    return shutil.which(program) or pytest.skip(f"install {program} to try it as a client")


@FRAMINGS
def test_the_body_is_read_wherever_the_packets_are_cut(plain, request_bytes, monkeypatch):
    packets, data_received = [], BoundedProtocol.data_received

    def noting(protocol, data):
        packets.append(data)
        data_received(protocol, data)

    monkeypatch.setattr(BoundedProtocol, "data_received", noting)
    body_at, end = request_bytes.index(b"\r\n\r\n") + 4, len(request_bytes)
    with connect(plain.base_url) as connection:
        for cut in (1, 60, *range(body_at - 4, body_at + 5), end - 6, end - 1, end):
            packets.clear()
            connection.sendall(request_bytes[:cut])
            wait_for(lambda: packets)
            connection.sendall(request_bytes[cut:])
            check_deal(read_reply(connection))
            assert packets[0] == request_bytes[:cut]


@pytest.mark.parametrize(
    "offer",
    [
        {"Connection": "close, Upgrade", "Upgrade": "h2c"},
        {"Connection": "upgrade", "Upgrade": "websocket"},
        {"Upgrade": "h2c"},
    ],
)
def test_other_offers_are_declined_too(plain, offer):
    with connect(plain.base_url) as connection:
        connection.sendall(head("POST /v1/games", **offer, Content_Length=len(BODY)) + BODY)
        check_deal(read_reply(connection))


def test_a_client_may_wait_for_leave_to_send_its_body(plain):
    with connect(plain.base_url) as connection:
        asking = {"Content_Length": len(BODY), "Expect": "100-continue"}
        connection.sendall(head("POST /v1/games", **OFFER, **asking))
        assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.sendall(BODY)
        check_deal(read_reply(connection))


def test_requests_sent_together_are_each_answered_in_order(plain):
    game, undo = plain.new_game(seed="42", moves=["deal", "deal"]), b'{"version": 2}'
    path = f"/v1/games/{game['id']}/undo"
    twice = (head(f"POST {path}", **OFFER, **bearer(game), Content_Length=len(undo)) + undo) * 2
    with connect(plain.base_url) as connection:
        last = head("GET /nothing", Connection="close")
        connection.sendall(SIZED + head("GET /healthz", **OFFER) + CHUNKED + twice + last)
        replies = read_until_closed(connection)
    assert re.findall(rb"HTTP/1.1 (\d+)", replies) == b"201 200 201 200 200 404".split()
    assert replies.count(b'"variant":"klondike"') == 2
    assert plain.read(game)["version"] == 3


@pytest.mark.parametrize("target", ["example.com:443", "/v1/games"])
def test_connect_is_refused(plain, target):
    with connect(plain.base_url) as connection:
        connection.sendall(head(f"CONNECT {target}"))
        assert connection.recv(100).startswith(b"HTTP/1.1 40")


@FRAMINGS
def test_under_a_server_that_drops_the_body_it_is_not_taken_for_empty(
    serve, request_bytes, monkeypatch
):
    ours = servers.http_options
    monkeypatch.setattr(servers, "http_options", lambda each: ours(each) | {"http": "httptools"})
    with connect(serve().base_url) as connection:
        connection.sendall(request_bytes)
        status, problem = read_reply(connection)
    assert (status, problem["code"]) == (400, "malformed_json")
    assert "did not arrive" in problem["detail"]


def test_curl_asking_for_http2(plain):
    url = str(plain.base_url.join("/v1/games"))
    command = [installed("curl"), "--http2", "--noproxy", "*", "-sf", "-d", BODY, url]
    check_deal((201, json.loads(subprocess.check_output(command, timeout=120))))


@pytest.mark.release
def test_javas_stock_client_wins_a_game(plain):
    program, url = Path(__file__).with_name("PlayAGame.java"), str(plain.base_url).rstrip("/")
    printed = subprocess.check_output([installed("java"), program, url, *WIN_42], timeout=600)
    game = json.loads(printed)
    assert (game["seed"], game["status"], game["version"]) == ("42", "won", len(WIN_42))
