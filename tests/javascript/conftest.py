import shutil

import pytest

from tests.support.databases import empty_database
from tests.support.servers import serve_on_thread


@pytest.fixture(autouse=True)
def _node():
    if not shutil.which("node"):
        pytest.skip("install Node.js to test the JavaScript client")


@pytest.fixture(scope="module")
def site():
    with empty_database("sqlite") as database_url, serve_on_thread(database_url) as url:
        yield url
