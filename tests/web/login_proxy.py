"""A site's own proxy: it has a login of its own, and serves the service under a path prefix."""

import base64
import http.client
import threading
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

PREFIX = "/cards"
LOGIN = {"username": "ada", "password": "open sesame"}
COOKIE = {"name": "login", "value": "ada"}
_BASIC = f"Basic {base64.b64encode(':'.join(LOGIN.values()).encode()).decode()}"


def by_cookie(headers):
    """The status and header that turn a request away, if it lacks the login."""
    if headers["Cookie"] != "=".join(COOKIE.values()):
        return 302, ("Location", "/login")
    return None


def by_basic_login(headers):
    """A request has one Authorization header, so a Bearer token is left to the service."""
    sent = headers.get("Authorization", "")
    if sent != _BASIC and not sent.startswith("Bearer "):
        return 401, ("WWW-Authenticate", 'Basic realm="Cards"')
    return None


class LocalServer(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def serve(handler):
    """Yields the address of a server on loopback."""
    with LocalServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def login_proxy(site, turn_away):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            refusal = turn_away(self.headers)
            if not self.path.startswith(f"{PREFIX}/"):
                refusal = 404, ("Content-Length", "0")
            if refusal:
                self.send_response(refusal[0])
                self.send_header(*refusal[1])
                self.end_headers()
            else:
                with suppress(OSError):
                    self.forward()

        do_POST = do_PATCH = do_GET  # noqa: N815

        def forward(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            with closing(http.client.HTTPConnection(urlsplit(site).netloc)) as service:
                service.request(self.command, self.path.removeprefix(PREFIX), body, self.headers)
                reply = service.getresponse()
                self.send_response_only(reply.status)
                for name, value in reply.getheaders():
                    if name.lower() != "transfer-encoding":
                        self.send_header(name, value)
                self.end_headers()
                while chunk := reply.read1():
                    self.wfile.write(chunk)

        def log_message(self, *_):
            pass

    return serve(Handler)
