"""Real, throwaway databases."""

import os
import secrets
import tempfile
from contextlib import contextmanager

import psutil
import pytest
from sqlalchemy import text

from rouge_forty.settings import parse_database_url
from rouge_forty.store.engine.connections import open_engine

POSTGRES_VARIABLE = "ROUGE_FORTY_TEST_POSTGRES_URL"


def sql(url, statement, **values):
    """Run one statement on a connection of its own, and return its rows."""
    engine = open_engine(parse_database_url(url), writes=True, patient=True)
    try:
        with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            result = connection.execute(text(statement), values)
            return [tuple(row) for row in result] if result.returns_rows else []
    finally:
        engine.dispose()


@contextmanager
def empty_database(backend):
    """The URL of a new database, which is dropped afterwards."""
    if backend == "sqlite":
        with tempfile.TemporaryDirectory() as folder:
            yield f"sqlite:///{folder}/test.db"
        return
    server = os.environ.get(POSTGRES_VARIABLE)
    if not server:
        pytest.skip(f"set {POSTGRES_VARIABLE} to test on Postgres")
    name = f"rouge_forty_test_{secrets.token_hex(6)}"
    sql(server, f"CREATE DATABASE {name}")
    try:
        yield parse_database_url(server).set(database=name).render_as_string(hide_password=False)
    finally:
        sql(server, f"DROP DATABASE {name} WITH (FORCE)")


def is_open(file):
    """Whether this process has the file open."""
    return str(file) in {each.path for each in psutil.Process().open_files()}
