import pytest
from sqlalchemy import BigInteger, Column, MetaData, Table, Text, event, select

from rouge_forty.settings import parse_database_url
from rouge_forty.store.engine import maintenance
from rouge_forty.store.engine.upsert import insert_many

pytestmark = pytest.mark.sql


@pytest.mark.sql
def test_rows_are_stored_as_they_are_by_few_statements(database_url):
    table = Table("notes", MetaData(), Column("at", BigInteger), Column("note", Text))
    notes = [None, "", "null", "7", 'Zoë\'s "%s" \\ ?']
    rows = [{"note": notes[n % len(notes)], "at": 2**62 + n} for n in range(250)]
    with maintenance.opened(parse_database_url(database_url), writes=True) as connection:
        table.create(connection)
        sent = []
        event.listen(connection, "before_cursor_execute", lambda *call: sent.append(call[-1]))
        insert_many(connection, table, [])
        insert_many(connection, table, rows)
        assert len(sent) <= 3
        assert not any(sent), "executemany was used"
        assert connection.execute(select(table).order_by("at")).mappings().all() == rows
