"""A server to which Baker's Game and Easthaven were added as the manual describes."""

import shutil
from pathlib import Path

import pytest

from tests.support.databases import empty_database
from tests.support.servers import ServerProcess
from tests.support.vectors import ROOT
from tests.web.conftest import api, browser, new_visitor, visitor

__all__ = ["api", "browser", "new_visitor", "visitor"]


@pytest.fixture(scope="session")
def source_with_more_games(tmp_path_factory):
    """A copy of the service with one more file for each game, and no other change."""
    copy = tmp_path_factory.mktemp("more_games")
    for folder in ("service", "migrations", "clients"):
        shutil.copytree(ROOT / folder, copy / folder)
    descriptions = copy / "service/rouge_forty/rules/descriptions"
    shutil.copytree(Path(__file__).with_name("descriptions"), descriptions, dirs_exist_ok=True)
    return {"PYTHONPATH": str(copy / "service")}


@pytest.fixture(scope="module")
def site(source_with_more_games):
    with (
        empty_database("sqlite") as database_url,
        ServerProcess(database_url, env=source_with_more_games) as server,
    ):
        yield server.url


@pytest.fixture(scope="session")
def compiled_solver():
    """The browser asks for this, but nothing here needs it."""
