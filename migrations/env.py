"""Alembic's entry point. `store.engine.migrations` passes a connection that holds the lock.

Run from the command line, it serves `alembic revision --autogenerate` and `alembic check`.
"""

from alembic import context
from sqlalchemy import Connection

from rouge_forty.settings import load_settings, parse_database_url
from rouge_forty.store.engine.connections import open_engine
from rouge_forty.store.engine.migrations import begin_migrating
from rouge_forty.store.tables import metadata


def run(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=metadata, render_as_batch=True)
    context.run_migrations()


if "connection" in context.config.attributes:
    run(context.config.attributes["connection"])
else:
    url = parse_database_url(load_settings().database_url)
    with open_engine(url, writes=True, patient=True).connect() as own_connection:
        begin_migrating(own_connection)
        run(own_connection)
        own_connection.commit()
