"""What every table is built from."""

from sqlalchemy import (
    BigInteger,
    Dialect,
    Index,
    Integer,
    MetaData,
    Text,
    TextClause,
    TypeDecorator,
)

from rouge_forty.modes import Mode

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
    }
)

# Compared byte by byte, so that both databases sort alike whatever the server's locale.
Key = Text().with_variant(Text(collation="C"), "postgresql")
# SQLite keys its rows by a column only if it is declared INTEGER, which has 64 bits there.
Serial = BigInteger().with_variant(Integer(), "sqlite")


class ModeText(TypeDecorator[Mode]):
    """A mode, stored as its name."""

    impl = Text
    cache_ok = True

    def process_result_value(self, value: str | None, dialect: Dialect) -> Mode | None:
        return None if value is None else Mode(value)


def partial_index(name: str, condition: TextClause, *columns: str, unique: bool = False) -> Index:
    return Index(name, *columns, unique=unique, sqlite_where=condition, postgresql_where=condition)
