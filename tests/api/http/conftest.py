"""The HTTP layer is the same on either database, so most of its tests use SQLite alone."""

import asyncio
import threading
from contextlib import ExitStack

import pytest

from rouge_forty.features.games import read
from tests.support.client import ADMIN_TOKEN, Api
from tests.support.databases import empty_database
from tests.support.servers import serve_on_thread


@pytest.fixture
def serve():
    """Starts a server with the given settings, and returns a client of it."""
    with ExitStack() as stack:

        def start(**settings):
            database_url = stack.enter_context(empty_database("sqlite"))
            server = serve_on_thread(database_url, admin_token=ADMIN_TOKEN, **settings)
            return stack.enter_context(Api(stack.enter_context(server)))

        yield start


@pytest.fixture(scope="module")
def plain():
    """A client of a server with the usual settings, which a module's tests share."""
    with (
        empty_database("sqlite") as database_url,
        serve_on_thread(database_url) as url,
        Api(url) as api,
    ):
        yield api


class HeldReads:
    """Reading the game `held` waits until it is let go."""

    def __init__(self):
        self.begun = self.cancelled = 0
        self.let_go = threading.Event()


@pytest.fixture
def held_reads(monkeypatch):
    held, find_game = HeldReads(), read.find_game

    async def holding(database, game_id, *rest, **options):
        if game_id == "held":
            held.begun += 1
            try:
                while not held.let_go.is_set():
                    await asyncio.sleep(0.01)
            except asyncio.CancelledError:
                held.cancelled += 1
                raise
        return await find_game(database, game_id, *rest, **options)

    monkeypatch.setattr(read, "find_game", holding)
    yield held
    held.let_go.set()
