"""Reading a database's URL in the forms that hosts, libpq and other programs write it."""

import re
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

_EXPECTED = "use sqlite:///file.db or postgresql://user:password@host/database"
_POSTGRES = "postgresql+psycopg"
# Any driver may be named, since ours is used whatever the URL was written for.
_SCHEME = re.compile(r"(?:jdbc:)?(\w+)(?:\+\w+)?://(.*)", re.DOTALL)
_KEYWORDS = re.compile(r"(\w+=.*\s)?host=")
# Hosts add this for clients that cannot tell a pooler by themselves, and libpq refuses it.
_POOLER_HINT = "pgbouncer"


def parse_database_url(text: str) -> URL:
    """Return the URL with our driver named. Raises `ValueError`, without repeating the text."""
    text = text.strip()
    if _KEYWORDS.match(text):
        return _read_as_libpq(text)
    if not (match := _SCHEME.fullmatch(text)):
        raise ValueError(f"not a database URL; {_EXPECTED}")
    scheme, rest = match[1].lower(), match[2]
    if scheme in ("postgres", "postgresql"):
        return _read_postgres(f"postgresql://{rest}")
    if scheme in ("sqlite", "sqlite3"):
        return _read_sqlite(rest)
    raise ValueError(f"{scheme} is not supported; {_EXPECTED}")


def _read_sqlite(rest: str) -> URL:
    url = make_url(f"sqlite://{rest}") if rest.startswith("/") else None
    if url is None or not url.database or url.database == ":memory:":
        raise ValueError("SQLite needs a file, as in sqlite:///file.db or sqlite:////absolute.db")
    if url.database.startswith("~/") and not Path(url.database).exists():
        return url.set(database=str(Path(url.database).expanduser()))
    return url


def _read_postgres(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        return _read_as_libpq(text)
    if url.host and "@" in url.host:
        # No host has an @, so it is the password's.
        rest_of_password, _, host = url.host.rpartition("@")
        url = url.set(password=f"{url.password}@{rest_of_password}", host=host)
    elif url.host and re.search(r"[,\]]|^%2f", url.host, re.IGNORECASE):
        return _read_as_libpq(text)
    return url.set(drivername=_POSTGRES).difference_update_query([_POOLER_HINT])


def _read_as_libpq(text: str) -> URL:
    """Read what SQLAlchemy cannot: several hosts, a socket's folder, or `host=… dbname=…`."""
    # psycopg takes a tenth of a second to import, which SQLite users need not pay.
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    try:
        parts = {name: str(value) for name, value in conninfo_to_dict(text).items()}
    except ProgrammingError:
        raise ValueError(f"not a database URL; {_EXPECTED}") from None
    if "port" in parts:
        hosts, ports = parts.get("host", "").split(","), parts["port"].split(",")
        ports *= len(hosts) if len(ports) == 1 else 1
        if len(ports) != len(hosts) or not re.fullmatch(r"[\d,]*", parts["port"]):
            raise ValueError("each host needs a number for its port; in a password, write / as %2F")
        parts["port"] = ",".join(ports)
    user, password, name = (parts.pop(each, None) for each in ("user", "password", "dbname"))
    return URL.create(_POSTGRES, user, password, database=name, query=parts)
