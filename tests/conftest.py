import asyncio
from contextlib import ExitStack, closing
from datetime import datetime

import pytest
from hypothesis import settings

from rouge_forty import clock, ids, solver
from rouge_forty.features.coaching import solver_pool
from rouge_forty.settings import parse_database_url
from rouge_forty.store.database import Database
from rouge_forty.store.engine.migrations import migrate

pytest.register_assert_rewrite("tests.support")
pytest_plugins = ["tests.support.tiers"]

from tests.support import chores  # noqa: E402
from tests.support.client import ADMIN_TOKEN, Api  # noqa: E402
from tests.support.databases import empty_database  # noqa: E402
from tests.support.servers import serve_on_thread  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# On a new machine, servers in this process wait for the compiler however slow it is.
solver_pool.COMPILING_SECONDS = 600


@pytest.fixture(scope="session", params=["sqlite", "postgres"])
def backend(request):
    return request.param


@pytest.fixture(scope="session")
def shared_database(backend):
    with empty_database(backend) as url:
        yield url


@pytest.fixture(scope="session")
def api(shared_database):
    """A client of a server that tests share, each with players of its own."""
    with ExitStack() as stack:
        with chores.holdable():
            url = stack.enter_context(serve_on_thread(shared_database, admin_token=ADMIN_TOKEN))
        yield stack.enter_context(Api(url))


@pytest.fixture
def database_url(backend):
    """An empty database for this test alone."""
    with empty_database(backend) as url:
        yield url


@pytest.fixture
def own_api(database_url):
    """A client of a server on `database_url`, for this test alone."""
    with serve_on_thread(database_url, admin_token=ADMIN_TOKEN) as url, Api(url) as client:
        yield client


@pytest.fixture
def on_database(database_url):
    """Runs `scenario(database)` on an event loop, with no server."""
    url = parse_database_url(database_url)
    migrate(url)

    async def with_database(scenario):
        with closing(Database(url, 4)) as database:
            return await scenario(database)

    return lambda scenario: asyncio.run(with_database(scenario))


@pytest.fixture(scope="session")
def compiled_solver():
    """Fills the cache, so that a server in another process does not wait for the compiler."""
    solver.warm()


class Time:
    """The clock of the servers in this process. It stands still between jumps."""

    def __init__(self):
        self.instant = clock.now()

    def set(self, text):
        self.instant = clock.from_datetime(datetime.fromisoformat(text))

    def advance(self, seconds):
        self.instant += round(seconds * clock.SECOND)


@pytest.fixture
def time(request):
    assert "shared_database" not in request.fixturenames, "move the clock under `own_api` instead"
    time = Time()
    with chores.held(), pytest.MonkeyPatch.context() as patch:
        patch.setattr(clock, "now", lambda: time.instant)
        yield time


@pytest.fixture
def known_deal(monkeypatch):
    """Secret deals are seed 42, so that a test can win them."""
    monkeypatch.setattr(ids, "new_secret_seed", lambda: "42")
