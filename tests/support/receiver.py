"""A webhook receiver on loopback, and the operator's side of a webhook."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from standardwebhooks import Webhook

from tests.support.client import OPERATOR, ok
from tests.support.servers import wait_for

WEBHOOKS = "/v1/admin/webhooks"


class Post(NamedTuple):
    headers: dict
    body: bytes
    answer: int | None
    # As the request line gave it, which to a proxy is a whole URL.
    target: str
    # The sender's port, which tells its connections apart.
    port: int

    def verified(self, webhook):
        return Webhook(webhook["secret"]).verify(self.body, self.headers)


class Receiver(ThreadingHTTPServer):
    """Answers each post with `status`, or while that is None, does not answer.

    While `may_answer` is clear, it holds its answers back.
    """

    def __init__(self, status=200, headers=(), body=b""):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.status = status
        self.reply_headers, self.reply_body = dict(headers), body
        self.posts = []
        self.may_answer = threading.Event()
        self.may_answer.set()
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.may_answer.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A sender may hang up at any moment."""

    def wait_for_posts(self, count):
        wait_for(lambda: len(self.posts) >= count)
        return self.posts


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        status = self.server.status
        body = self.rfile.read(int(self.headers["content-length"]))
        self.server.posts.append(
            Post(dict(self.headers), body, status, self.path, self.client_address[1])
        )
        if status is None:
            self.server.closing.wait(60)
            self.close_connection = True
            return
        self.server.may_answer.wait(60)
        self.send_response(status)
        self.send_header("Location", self.server.url + "/moved")
        headers = {"Content-Length": str(len(self.server.reply_body))} | self.server.reply_headers
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(self.server.reply_body)

    def log_message(self, *_):
        pass


def add_webhook(api, url, **filters):
    return ok(api.post(WEBHOOKS, json={"url": url, **filters}, headers=OPERATOR), 201)


def state_of(api, webhook):
    listed = api.every(WEBHOOKS, OPERATOR, limit=1)
    return next(each for each in listed if each["id"] == webhook["id"])


def wait_until_delivered(api, *webhooks):
    """Wait until nothing that has happened so far is left to send."""
    end = int(ok(api.get("/v1/results", params={"player_id": "nobody"}))["next_cursor"])
    ids = {webhook["id"] for webhook in webhooks}

    def cursors():
        return [int(each["cursor"]) for each in api.every(WEBHOOKS, OPERATOR) if each["id"] in ids]

    wait_for(lambda: min(cursors()) >= end)
