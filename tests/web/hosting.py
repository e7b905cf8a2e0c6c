"""Another site's page, with embedded tables on it."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler

import pytest

from tests.support import manual
from tests.support.servers import wait_for
from tests.web.login_proxy import serve

SCRIPT = f'<script type="module" src="{manual.DEFAULT_URL}/embed.js"></script>'
# To a browser, another port of 127.0.0.1 is the service's own site, and `localhost` is not.
on_both_sites = pytest.mark.parametrize("host_name", ["localhost", "127.0.0.1"])
_RECORDING = """window.heard = [];
for (const type of ["change", "end", "unauthenticated"])
    addEventListener(`rouge-forty-${type}`, ({ detail }) => heard.push({ type, ...detail }))"""


class _Files(SimpleHTTPRequestHandler):
    def end_headers(self):
        # A page that is rewritten within a second keeps its date, so the old one would be shown.
        self.send_header("Cache-Control", "no-store")
        if "isolated" in self.path:
            self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        super().end_headers()


class Host:
    def __init__(self, page, url, folder, service):
        self.page, self.url, self.file, self.service = page, url, folder / "index.html", service
        self.element = page.locator("rouge-forty-table").first
        self.frame = self.table(0)
        page.add_init_script(_RECORDING)

    def publish(self, html, query=""):
        page = html.replace(manual.DEFAULT_URL, self.service)
        self.file.write_text(
            f'<!doctype html><meta name="viewport" content="width=device-width">{page}'
        )
        self.page.goto(f"{self.url}/{query}")
        return self.frame

    def show(self, attributes):
        return self.publish(f"{SCRIPT}<rouge-forty-table {attributes}></rouge-forty-table>")

    def table(self, index):
        return self.page.locator("rouge-forty-table iframe").nth(index).content_frame

    def set(self, **properties):
        self.page.evaluate("heard.length = 0")
        self.element.evaluate("(table, values) => void Object.assign(table, values)", properties)

    def get(self, name):
        return self.element.evaluate("(table, name) => table[name]", name)

    def heard(self, kind, **fields):
        """Waits for such events to reach the page, and returns them."""
        wanted = {"type": kind, **fields}.items()
        return wait_for(lambda: [it for it in self.page.evaluate("heard") if wanted <= it.items()])


def wait_for_version(frame, version):
    board = f'main:not([inert]) .board[data-version="{version}"][aria-busy="false"]'
    frame.locator(board).wait_for()


def deal(frame):
    frame.locator('.slot[data-pile="stock"]').press("Enter")


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def resign(frame):
    button(frame, "Resign").click()
    button(frame.get_by_role("dialog"), "Resign").click()


@contextmanager
def hosting(folder, name):
    """Yields the address of a site that serves a folder."""
    with serve(partial(_Files, directory=folder)) as url:
        yield url.replace("127.0.0.1", name)
