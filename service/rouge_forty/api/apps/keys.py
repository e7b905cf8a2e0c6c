"""The operator's routes for apps and their keys."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Path

from rouge_forty.api.http.fields import Body, Listing, Reply
from rouge_forty.api.http.parameters import DEFAULT_LIMIT, Cursor, Limit
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import operator
from rouge_forty.api.http.service import Db
from rouge_forty.api.players.models import Label
from rouge_forty.clock import to_datetime
from rouge_forty.features.apps import keys
from rouge_forty.store import apps as stored

router = APIRouter(
    prefix="/v1/admin/apps",
    tags=["Operator"],
    dependencies=[Depends(operator)],
    route_class=ApiRoute,
)

AppId = Annotated[str, Path(alias="id", description="The app's id.")]


class NewApp(Body):
    """An app to make."""

    name: Label
    """Up to 100 characters. Only the operator sees it."""
    public: bool | None = None
    """Whether strangers may see who its players are. False unless sent."""


class AppChanges(Body):
    """What to change. A field that is left out or `null` stays as it is."""

    name: Label | None = None
    """Up to 100 characters. Only the operator sees it."""
    public: bool | None = None
    """Whether strangers may see who its players are."""


class App(Reply):
    """A site or chat bot that has users of its own."""

    id: str
    name: str
    public: bool
    """If not, strangers get no names of its players or contests, and cannot filter by it."""
    created_at: datetime


class AppWithKey(App):
    """An app, and its key."""

    key: str
    """The app's back end sends it as `Authorization: Bearer …`. It is shown this once."""


class AppList(Listing):
    """A page of apps, oldest first."""

    items: list[App]


def show_app(app: stored.App) -> App:
    return {
        "id": app.id,
        "name": app.name,
        "public": app.public,
        "created_at": to_datetime(app.created_at),
    }


@router.post("", response_description="The new app, and its key.", status_code=201)
async def create_app(database: Db, body: NewApp) -> AppWithKey:
    """Make an app, whose key signs its users in and is never rate limited."""
    app, key = await keys.create_app(database, body.name, bool(body.public))
    return {**show_app(app), "key": key}


@router.get("", response_description="A page of apps.")
async def list_apps(database: Db, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None) -> AppList:
    """Every app, without its key."""
    page = await keys.list_apps(database, cursor, limit)
    return {"items": [show_app(app) for app in page.items], "next_cursor": page.next_cursor}


@router.patch("/{id}", response_description="The app.")
async def update_app(database: Db, app_id: AppId, body: AppChanges) -> App:
    """Rename an app, or make it public or private."""
    return show_app(await keys.update_app(database, app_id, body.model_dump(exclude_none=True)))


@router.delete("/{id}/tokens", response_description="They have ended.", status_code=204)
async def sign_out_app_players(database: Db, app_id: AppId) -> None:
    """Sign out all an app's users. If its key has leaked, replace the key first. Guests stay."""
    await keys.sign_out_everyone(database, app_id)


@router.post("/{id}/key", response_description="The app, and its new key.")
async def replace_app_key(database: Db, app_id: AppId) -> AppWithKey:
    """Give an app a new key. The old one stops working at once, and its users' tokens go on."""
    app, key = await keys.replace_key(database, app_id)
    return {**show_app(app), "key": key}
