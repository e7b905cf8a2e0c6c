"""Reading a database's URL: SQLite's as SQLAlchemy does, and Postgres's as libpq does."""

import re
from pathlib import Path

from sqlalchemy import URL, make_url

_EXPECTED = "use sqlite:///file.db or postgresql://user:password@host/database"
# Any driver may be named, since ours is used whatever the URL was written for.
_SCHEME = re.compile(r"(?:jdbc:)?(\w+)(?:\+\w+)?://(.*)", re.DOTALL)
# Hosts add this for clients that cannot tell a pooler by themselves, and libpq refuses it.
_POOLER_HINT = re.compile(r"(?<=[?&])pgbouncer=\w+&?")


def parse_database_url(text: str) -> URL:
    """Return the URL with our driver named. Raises `ValueError`, without repeating the text."""
    if not (match := _SCHEME.fullmatch(text.strip())):
        return _read_postgres(text)
    scheme, rest = match[1].lower(), match[2]
    if "\n" in rest:
        raise ValueError("write the URL on one line, and begin any other with '# '")
    if scheme in ("postgres", "postgresql"):
        return _read_postgres(f"postgresql://{_POOLER_HINT.sub('', rest)}")
    if scheme in ("sqlite", "sqlite3"):
        return _read_sqlite(rest)
    raise ValueError(f"{scheme} is not supported; {_EXPECTED}")


def _read_sqlite(rest: str) -> URL:
    url = make_url(f"sqlite://{rest}") if rest.startswith("/") else None
    if url is None or not url.database or url.database == ":memory:":
        raise ValueError("SQLite needs a file, as in sqlite:///file.db or sqlite:////absolute.db")
    is_in_home = url.database.startswith("~/")
    return url.set(database=str(Path(url.database).expanduser())) if is_in_home else url


def _read_postgres(text: str) -> URL:
    # psycopg takes a tenth of a second to import, which SQLite users need not pay.
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    try:
        parts = {name: str(value) for name, value in conninfo_to_dict(text).items()}
    except ProgrammingError:
        parts = {}
    if not parts and text != "postgresql://":
        raise ValueError(f"not a database URL that libpq reads; {_EXPECTED}")
    hosts, ports = parts.get("host", "").split(","), parts.get("port", "").split(",")
    ports *= len(hosts) if len(ports) == 1 else 1
    # What a password with one of these leaves over must not be taken for a name, and be logged.
    has_rest_of_password = any("@" in name[1:] for name in (*hosts, parts.get("dbname", "")))
    if has_rest_of_password or len(ports) != len(hosts) or not re.fullmatch(r"\d*", "".join(ports)):
        raise ValueError(
            "each host needs a number for its port; in a password, write / as %2F and @ as %40"
        )
    user, password, name = (parts.pop(each, None) for each in ("user", "password", "dbname"))
    url = URL.create("postgresql+psycopg", user, password, database=name, query=parts)
    if len(hosts) > 1 or hosts[0].startswith(("/", "@")):
        return url.update_query_dict({"port": ",".join(ports)}) if any(ports) else url
    place = url.set(host=hosts[0] or None, port=int(ports[0]) if ports[0] else None)
    return place.difference_update_query(["host", "port"])
