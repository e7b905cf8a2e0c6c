"""The operator's side of apps: making and changing them, and what to do after a leak."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from rouge_forty import clock, ids
from rouge_forty.clock import Instant
from rouge_forty.errors import not_found
from rouge_forty.features.pagination import Page, page_of, parse_time_cursor, time_cursor
from rouge_forty.store import Connection, apps, players, tokens
from rouge_forty.store.apps import App
from rouge_forty.store.database import Database
from rouge_forty.store.transaction import WriteTransaction

_PLAYERS_A_STEP = 100


class IssuedKey(NamedTuple):
    app: App
    # Shown this once, and stored only as a hash.
    key: str


async def create_app(database: Database, name: str, public: bool) -> IssuedKey:
    app, key = App(ids.new_id("app"), name, clock.now(), public), ids.new_app_key()
    await database.write(
        lambda transaction: apps.add(transaction.locked_connection(), app, ids.hash_token(key))
    )
    return IssuedKey(app, key)


async def list_apps(database: Database, cursor: str | None, limit: int) -> Page[App]:
    found = await database.read(apps.listed, parse_time_cursor(cursor), limit + 1)
    return page_of(found, limit, lambda app: time_cursor(app.created_at, app.id))


def _find(connection: Connection, app_id: str) -> App:
    app = apps.find(connection, app_id) if ids.is_id(app_id) else None
    if app is None:
        raise not_found("app")
    return app


async def update_app(database: Database, app_id: str, changes: Mapping[str, Any]) -> App:
    def update(transaction: WriteTransaction) -> App:
        connection = transaction.locked_connection()
        app = _find(connection, app_id)
        apps.change(connection, app.id, changes)
        return app._replace(**changes)

    return await database.write(update)


async def replace_key(database: Database, app_id: str) -> IssuedKey:
    key = ids.new_app_key()

    def replace(transaction: WriteTransaction) -> IssuedKey:
        app = _find(connection := transaction.locked_connection(), app_id)
        apps.change(connection, app.id, {"key_hash": ids.hash_token(key)})
        return IssuedKey(app, key)

    return await database.write(replace)


async def sign_out_everyone(database: Database, app_id: str) -> None:
    """End the tokens of all an app's users, in steps small enough that no move waits long.

    Its guests keep theirs: no key can get one, and a guest could never sign in again.
    """

    def end_some(
        after: tuple[Instant, str] | None, transaction: WriteTransaction
    ) -> tuple[Instant, str] | None:
        app = _find(connection := transaction.locked_connection(), app_id)
        some = players.of_app(connection, app.id, None, after, _PLAYERS_A_STEP)
        tokens.end_all(connection, *(player.id for player in some if player.is_signed_in))
        return (some[-1].created_at, some[-1].id) if len(some) == _PLAYERS_A_STEP else None

    after = None
    while after := await database.write(partial(end_some, after), size=_PLAYERS_A_STEP):
        pass
