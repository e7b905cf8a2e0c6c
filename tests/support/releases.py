"""The databases that past releases wrote, each with what its server answered."""

import json
import shutil

from sqlalchemy import MetaData, insert, select

from rouge_forty.settings import parse_database_url
from rouge_forty.store.engine import maintenance
from rouge_forty.store.engine.migrations import migrate
from tests.support.databases import empty_database, sql
from tests.support.vectors import ROOT

FOLDER = ROOT / "tests" / "fixtures"
RELEASES = sorted(file.stem for file in FOLDER.glob("*.sqlite"))


def answers(release):
    return json.loads((FOLDER / f"{release}.json").read_text(encoding="utf-8"))


def restore(release, database_url):
    """Make the database what that release left: its rows, in the schema of its day."""
    url, file = parse_database_url(database_url), FOLDER / f"{release}.sqlite"
    if url.get_backend_name() == "sqlite":
        shutil.copyfile(file, url.database)
        return
    with empty_database("sqlite") as scratch:
        restore(release, scratch)
        [(revision,)] = sql(scratch, "SELECT version_num FROM alembic_version")
        migrate(url, revision)
        with (
            maintenance.opened(parse_database_url(scratch)) as old,
            maintenance.opened(url, writes=True) as new,
        ):
            # Each by its own types, since SQLite's INTEGER has 64 bits.
            schema, targets = MetaData(), MetaData()
            targets.reflect(new)
            schema.reflect(old, only=lambda name, _: name != "alembic_version")
            for table in schema.sorted_tables:
                if rows := [row._asdict() for row in old.execute(select(table))]:
                    new.execute(insert(targets.tables[table.name]), rows)
            new.commit()
