"""The portal's own users, in an SQLite file. Any site has its own version of this."""

import hashlib
import secrets
import sqlite3
from contextlib import closing
from typing import Any, NamedTuple


class User(NamedTuple):
    # Rouge Forty's `external_id`. It is random, so that no later user can be given it again.
    id: str
    name: str


class Accounts:
    def __init__(self, file: str) -> None:
        self._file = file
        self._run(
            "CREATE TABLE IF NOT EXISTS users "
            "(id TEXT PRIMARY KEY, name TEXT UNIQUE COLLATE NOCASE, password BLOB)"
        )
        self._run("CREATE TABLE IF NOT EXISTS logins (cookie BLOB PRIMARY KEY, user_id TEXT)")

    def _run(self, statement: str, *values: object) -> Any:
        """Run one statement, and return its first row."""
        with closing(sqlite3.connect(self._file)) as store, store:
            return store.execute(statement, values).fetchone()

    def add(self, name: str, password: str) -> bool:
        """Add a user, unless the name is taken."""
        user_id = secrets.token_hex(16)
        try:
            self._run(
                "INSERT INTO users VALUES (?, ?, ?)", user_id, name, _scrypt(password, user_id)
            )
        except sqlite3.IntegrityError:
            return False
        return True

    def log_in(self, name: str, password: str) -> str | None:
        """Return a new cookie, if the password is right."""
        row = self._run("SELECT id, password FROM users WHERE name = ?", name)
        if row is None or not secrets.compare_digest(row[1], _scrypt(password, row[0])):
            return None
        cookie = secrets.token_urlsafe()
        self._run("INSERT INTO logins VALUES (?, ?)", _digest(cookie), row[0])
        return cookie

    def user_of(self, cookie: str) -> User | None:
        query = "SELECT id, name FROM users JOIN logins ON user_id = id WHERE cookie = ?"
        row = self._run(query, _digest(cookie))
        return User(*row) if row else None

    def log_out(self, user: User) -> None:
        self._run("DELETE FROM logins WHERE user_id = ?", user.id)

    def delete(self, user: User) -> None:
        self.log_out(user)
        self._run("DELETE FROM users WHERE id = ?", user.id)


def _scrypt(password: str, salt: str) -> bytes:
    return hashlib.scrypt(password.encode(), salt=salt.encode(), n=2**14, r=8, p=5)


def _digest(cookie: str) -> bytes:
    return hashlib.sha256(cookie.encode()).digest()
