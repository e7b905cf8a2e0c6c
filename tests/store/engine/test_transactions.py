"""SQLAlchemy's transactions mean what they say."""

from contextlib import ExitStack

import pytest
from sqlalchemy import text

from rouge_forty.settings import parse_database_url
from rouge_forty.store.engine.connections import open_engine
from tests.support.databases import sql

pytestmark = pytest.mark.sql

COUNT = text("SELECT count(*) FROM notes")


@pytest.fixture
def engine(database_url):
    sql(database_url, "CREATE TABLE notes (id INTEGER)")
    with ExitStack() as stack:

        def make(**options):
            stack.callback(
                (made := open_engine(parse_database_url(database_url), **options)).dispose
            )
            return made

        yield make


@pytest.mark.parametrize("patient", [False, True])
def test_a_block_that_fails_leaves_nothing_and_one_that_ends_is_kept(engine, database_url, patient):
    writer = engine(writes=True, patient=patient)

    def fail_half_way():
        with writer.begin() as connection:
            connection.execute(text("INSERT INTO notes VALUES (1)"))
            raise KeyError

    with pytest.raises(KeyError):
        fail_half_way()
    with writer.begin() as connection:
        connection.execute(text("INSERT INTO notes VALUES (2)"))
    assert sql(database_url, "SELECT id FROM notes") == [(2,)]


def test_a_reader_sees_one_moment(engine, database_url):
    with engine(writes=False).connect() as connection:
        assert connection.scalar(COUNT) == 0
        sql(database_url, "INSERT INTO notes VALUES (1)")
        assert connection.scalar(COUNT) == 0
        connection.commit()
        assert connection.scalar(COUNT) == 1
