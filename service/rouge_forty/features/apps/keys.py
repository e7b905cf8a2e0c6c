"""The operator's side of apps: making them, listing them and replacing their keys."""

from typing import NamedTuple

from rouge_forty import clock, ids
from rouge_forty.errors import not_found
from rouge_forty.features.pagination import Page, page_of, parse_time_cursor, time_cursor
from rouge_forty.store import apps
from rouge_forty.store.apps import App
from rouge_forty.store.batch import Batch
from rouge_forty.store.database import Database


class IssuedKey(NamedTuple):
    app: App
    # Shown this once, and stored only as a hash.
    key: str


async def create_app(database: Database, name: str) -> IssuedKey:
    app, key = App(ids.new_id("app"), name, clock.now()), ids.new_app_key()
    await database.write(
        lambda batch: apps.add(batch.locked_connection(), app, ids.hash_token(key))
    )
    return IssuedKey(app, key)


async def list_apps(database: Database, cursor: str | None, limit: int) -> Page[App]:
    found = await database.read(apps.listed, parse_time_cursor(cursor), limit + 1)
    return page_of(found, limit, lambda app: time_cursor(app.created_at, app.id))


async def replace_key(database: Database, app_id: str) -> IssuedKey:
    key = ids.new_app_key()

    def replace(batch: Batch) -> IssuedKey:
        app = batch.read(apps.find, app_id) if ids.is_id(app_id) else None
        if app is None:
            raise not_found("app")
        apps.replace_key(batch.locked_connection(), app.id, ids.hash_token(key))
        return IssuedKey(app, key)

    return await database.write(replace)
