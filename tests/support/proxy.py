"""A loopback proxy in front of the tests' Postgres, which can go down or stop answering."""

import socket
import threading
from contextlib import contextmanager, suppress

from rouge_forty.settings import parse_database_url


class PostgresProxy:
    def __init__(self, database_url):
        url = parse_database_url(database_url)
        self._postgres = (url.host, url.port or 5432)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self._is_up = True
        self._flowing = threading.Event()
        self._flowing.set()
        proxied = url.set(host="127.0.0.1", port=self._listener.getsockname()[1])
        self.url = proxied.render_as_string(hide_password=False)

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._flowing.set()
        self.cut_connections()
        _close(self._listener)

    def lead_to(self, database_url):
        """As when a host's name gets another address: connections that are open stay."""
        url = parse_database_url(database_url)
        self._postgres = (url.host, url.port)

    def cut_connections(self):
        while self._sockets:
            _close(self._sockets.pop())

    @contextmanager
    def down(self):
        """As in a restart: connections are cut, and new ones are turned away."""
        self._is_up = False
        self.cut_connections()
        try:
            yield
        finally:
            self._is_up = True

    @contextmanager
    def frozen(self):
        """As in a network fault: connections stay open, and nothing gets through."""
        self._flowing.clear()
        try:
            yield
        finally:
            self._flowing.set()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                if not self._is_up:
                    client.close()
                    continue
                server = socket.create_connection(self._postgres)
                self._sockets += [client, server]
                for ends in ((client, server), (server, client)):
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                self._flowing.wait()
                target.sendall(data)
        _close(source)
        _close(target)


def _close(each):
    with suppress(OSError):
        each.shutdown(socket.SHUT_RDWR)
    each.close()
