"""Reading all that a database knows of a table: its rows, those set aside, and the decisions."""

import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from heapq import merge
from itertools import groupby
from operator import itemgetter
from typing import Any, TypeAlias

from sqlalchemy import Connection, Date, Table, select

from rouge_forty.store.decisions import DELETED
from rouge_forty.store.restoring.rules import Row, Rule
from rouge_forty.store.tables.restoring import decisions, set_aside


@dataclass
class Version:
    """What one database knows of one row."""

    connection: Connection
    rule: Rule
    key: str
    row: Row | None = None
    # False if the row is set aside or unknown.
    is_present: bool = False
    is_deleted: bool = False
    # When each field was last decided.
    stamps: dict[str, int] = field(default_factory=dict)

    @cached_property
    def whole(self) -> Row:
        """The row with its parts."""
        row = dict(self.row or {})
        for part in self.rule.parts if self.is_present else ():
            query = select(part.table).where(part == self.key).order_by(*part.table.primary_key)
            row[part.table.name] = [each._asdict() for each in self.connection.execute(query)]
        return row

    def is_like(self, other: "Version") -> bool:
        return (self.row, self.stamps) == (other.row, other.stamps)

    def has_later(self, name: str, other: "Version") -> bool:
        """Whether it knows a later decision of a field than the other does."""
        return self.stamps.get(name, 0) > other.stamps.get(name, 0)


# A row's key, the version that it tells of, and the kind and the content of what it tells.
_Finding: TypeAlias = tuple[str, int, Table, Any]


def pack(row: Row) -> bytes:
    return zlib.compress(json.dumps(row, default=date.isoformat).encode())


def unpack(table: Table, content: bytes) -> Row:
    row: Row = json.loads(zlib.decompress(content))
    dates = [each.name for each in table.c if isinstance(each.type, Date) and row.get(each.name)]
    return row | {name: date.fromisoformat(row[name]) for name in dates}


def key_of(table: Table) -> Any:
    [key] = table.primary_key
    return key


def side_by_side(rule: Rule, *databases: Connection) -> Iterator[list[Version]]:
    """Yield each database's version of every row that any knows of, holding one row at a time."""
    streams = [each for side in enumerate(databases) for each in _streams(rule, *side)]
    for key, findings in groupby(merge(*streams, key=itemgetter(0)), itemgetter(0)):
        versions = [Version(connection, rule, key) for connection in databases]
        for _, side, table, found in findings:
            version = versions[side]
            if table is set_aside:
                version.row = unpack(rule.table, found.content)
            elif table is decisions:
                version.is_deleted |= found.field == DELETED
                # One that expires may have been forgotten by a later database.
                if found.expires_at is None:
                    version.stamps[found.field] = found.stamp
            else:
                version.row, version.is_present = found._asdict(), True
        yield versions


def _streams(rule: Rule, side: int, connection: Connection) -> list[Iterable[_Finding]]:
    def stream(table: Table, key: Any, condition: Any) -> Iterator[_Finding]:
        for found in connection.execute(select(table).where(condition).order_by(key)):
            yield getattr(found, key.name), side, table, found

    about_rows = [
        stream(table, table.c.row_key, table.c.table_name == rule.table.name)
        for table in (set_aside, decisions)
    ]
    return [stream(rule.table, key_of(rule.table), rule.only), *about_rows]


def stamps_of(connection: Connection, rule: Rule, name: str) -> dict[str, int]:
    """Return when a field was last decided, by the key of each row where it ever was."""
    query = select(decisions).filter_by(table_name=rule.table.name, field=name)
    return {each.row_key: each.stamp for each in connection.execute(query)}
