"""How a message travels: connections, cookies, `Retry-After` and proxies."""

import os
import socket
from datetime import datetime
from operator import itemgetter

import httpx
import pytest

from rouge_forty import clock
from rouge_forty.background import proxies, webhook_client
from rouge_forty.background.proxies import proxy_for
from rouge_forty.background.webhook_client import parse_retry_after
from rouge_forty.clock import DAY, HOUR, SECOND
from rouge_forty.features.webhooks import delivery
from tests.support.receiver import Receiver, add_webhook, state_of, wait_until_delivered
from tests.support.servers import wait_for


@pytest.fixture(scope="module")
def backend():
    """Nothing here depends on the database."""
    return "sqlite"


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.mark.ci
def test_a_backlog_goes_over_one_connection_and_no_cookie_is_kept(own_api, time, monkeypatch):
    monkeypatch.setattr(proxies, "_IDLE_SECONDS", 600)
    monkeypatch.setattr(webhook_client, "_REPLY_SECONDS", 600)
    with Receiver(500, {"Set-Cookie": "session=1; Path=/"}, b"thanks") as receiver:
        webhook = add_webhook(own_api, receiver.url, mode=["imported"])
        for _ in range(10):
            own_api.new_game(seed="42", moves=["resign"])
        wait_for(lambda: state_of(own_api, webhook)["failures"])
        receiver.status = 200
        time.advance(2)
        wait_until_delivered(own_api, webhook)
    assert [post.answer for post in receiver.posts] == [500] + [200] * 10
    assert len({post.port for post in receiver.posts[1:]}) == 1
    assert not any(name.lower() == "cookie" for post in receiver.posts for name in post.headers)


@pytest.mark.ci
@pytest.mark.parametrize(
    "reply", [{"headers": {"Content-Length": "9"}}, {"body": bytes(10**7)}], ids=["stalled", "huge"]
)
def test_a_success_counts_whatever_its_body_does(own_api, reply):
    with Receiver(**reply) as receiver:
        webhook = add_webhook(own_api, receiver.url)
        for _ in range(2):
            own_api.ranked_game(own_api.new_player())
        wait_until_delivered(own_api, webhook)
    assert len(receiver.posts) == 2


def test_retry_after_is_heeded(own_api, time):
    with Receiver(429, {"Retry-After": "600"}) as receiver:
        webhook = add_webhook(own_api, receiver.url)
        own_api.ranked_game(own_api.new_player())
        next_attempt = wait_for(lambda: state_of(own_api, webhook)["next_attempt_at"])
        wait = clock.from_datetime(datetime.fromisoformat(next_attempt)) - clock.now()
        assert 600 * SECOND <= wait <= 660 * SECOND
        receiver.status = 200
        time.advance(660)
        wait_until_delivered(own_api, webhook)
    assert [post.answer for post in receiver.posts] == [429, 200]


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("120", 120),
        (" 1.5 ", 1.5),
        ("Wed, 01 Jan 2031 00:05:00 GMT", 300),
        ("Wed Jan  1 00:05:00 2031", 300),
        ("Tue, 31 Dec 2030 00:00:00 GMT", 0),
        *((nonsense, 0) for nonsense in ("", "-5", "soon", "nan", "inf", "9" * 5000)),
    ],
    ids=lambda value: str(value)[:30],
)
def test_retry_after_in_seconds_or_as_a_date(time, header, seconds):
    time.set("2031-01-01T00:00:00Z")
    assert parse_retry_after(header) == seconds * SECOND


@pytest.mark.parametrize(
    ("failures", "asked", "least", "most"),
    [
        (1, 0, 1.5 * SECOND, 2 * SECOND),
        (99, SECOND, 0.75 * HOUR, HOUR),
        (1, 9 * DAY, DAY, 1.1 * DAY),
    ],
)
def test_retries_are_spread_out_and_bounded(failures, asked, least, most):
    delays = {delivery.retry_delay(failures, asked) for _ in range(100)}
    assert least <= min(delays) < max(delays) <= most


@pytest.mark.parametrize(
    ("no_proxy", "url", "is_direct"),
    [
        ("fd00::/8", "http://[fd00::5]:81/", True),
        ("fd00::/8", "http://hooks.example/", False),
        ("[::1], 10.0.0.0/8", "http://10.1.2.3/", True),
        ("[::1], 10.0.0.0/8", "http://[::1]/", True),
        ("10.0.0.0/8", "http://11.1.2.3/", False),
        ("10.1.2.3:81", "http://10.1.2.3:81/", True),
        ("a.example .Hooks.example", "http://in.hooks.example/", True),
        ("*.hooks.example", "http://in.hooks.example/", True),
        ("http://hooks.example", "http://hooks.example/", True),
        ("hooks.example", "http://webhooks.example/", False),
        ("hooks.example:81", "http://hooks.example:82/", False),
        ("localhost,*", "http://hooks.example/", True),
    ],
)
def test_what_no_proxy_covers(monkeypatch, no_proxy, url, is_direct):
    monkeypatch.setenv("ALL_PROXY", "proxy.example:3128")
    monkeypatch.setenv("NO_PROXY", no_proxy)
    expected = None if is_direct else ("ALL_PROXY", "http://proxy.example:3128")
    assert proxy_for(httpx.URL(url)) == expected


@pytest.mark.ci
def test_under_any_proxy_variables_it_is_delivered_or_says_why_not(own_api, monkeypatch, time):
    api = own_api
    with Receiver() as receiver, Receiver() as proxy, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        nowhere = f"ann:hunter2@127.0.0.1:{closed.getsockname()[1]}"
        webhook = add_webhook(api, receiver.url)
        progress = itemgetter("cursor", "failures")

        def error_under(**variables):
            """The clock stands still, so each call leads to one more try."""
            before = state_of(api, webhook)
            for name, value in variables.items():
                monkeypatch.setenv(name, value)
            time.advance(60)
            if not before["failures"]:
                api.ranked_game(api.new_player())
            wait_for(lambda: progress(state_of(api, webhook)) != progress(before))
            return state_of(api, webhook)["last_error"]

        assert error_under(NO_PROXY="fd00::/8") is None
        socks = error_under(ALL_PROXY=f"socks5://{nowhere}")
        assert ("ALL_PROXY" in socks, "hunter2" in socks) == (True, False)
        assert error_under(ALL_PROXY=f"gopher://{nowhere}") == (
            "ALL_PROXY is not an http, https or socks5 URL"
        )
        assert error_under(HTTP_PROXY=nowhere) == "ConnectError, through the proxy in HTTP_PROXY"
        assert error_under(NO_PROXY="fd00::/8,127.0.0.0/8") is None
        assert error_under(NO_PROXY="", HTTP_PROXY=f"127.0.0.1:{proxy.server_port}") is None
    assert [post.target for post in receiver.posts] == ["/hook"] * 2
    assert [post.target for post in proxy.posts] == [receiver.url]
