import pytest

from rouge_forty.background import loops
from tests.support.client import ADMIN_TOKEN, Api, ok
from tests.support.databases import empty_database
from tests.support.servers import serve_on_thread


@pytest.fixture(scope="session")
def unswept_database(backend):
    with empty_database(backend) as url:
        yield url


@pytest.fixture(scope="session")
def unswept_api(unswept_database):
    """A server with no background loops, so that only requests act on the clock's jumps."""

    async def never(_):
        pass

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(loops, "_repeat", never)
        with serve_on_thread(unswept_database, admin_token=ADMIN_TOKEN) as url, Api(url) as api:
            ok(api.get("/readyz"))
            patch.undo()
            yield api


@pytest.fixture
def noon(time):
    time.set("2027-03-01T12:00:00Z")
    return time
