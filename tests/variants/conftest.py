"""A server whose code has had a variant added, in the way that the manual describes."""

import shutil
from pathlib import Path

import pytest

from tests.support.databases import empty_database
from tests.support.servers import ServerProcess
from tests.support.vectors import ROOT
from tests.web.conftest import api, browser, new_visitor, visitor

__all__ = ["api", "browser", "new_visitor", "visitor"]


@pytest.fixture(scope="session")
def source_with_easthaven(tmp_path_factory):
    """A copy of the service with one more file, and one more line in its catalog."""
    copy = tmp_path_factory.mktemp("easthaven")
    for folder in ("service", "migrations", "clients"):
        shutil.copytree(ROOT / folder, copy / folder)
    rules = copy / "service/rouge_forty/rules"
    shutil.copy(Path(__file__).with_name("easthaven.py"), rules)
    catalog = (rules / "catalog.py").read_text(encoding="utf-8")
    catalog = catalog.replace('    "klondike",\n', '    "klondike",\n    "easthaven",\n')
    (rules / "catalog.py").write_text(catalog, encoding="utf-8")
    return {"PYTHONPATH": str(copy / "service")}


@pytest.fixture(scope="module")
def site(source_with_easthaven):
    with (
        empty_database("sqlite") as database_url,
        ServerProcess(database_url, env=source_with_easthaven) as server,
    ):
        yield server.url


@pytest.fixture(scope="session")
def compiled_solver():
    """The browser asks for this, but nothing here needs it."""
