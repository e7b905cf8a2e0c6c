"""An app's routes for its users."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from rouge_forty.api.apps.models import (
    AppPlayer,
    AppPlayerChanges,
    AppPlayerList,
    ExternalId,
    SignedIn,
    SignIn,
    show_app_player,
    show_user,
)
from rouge_forty.api.http.parameters import DEFAULT_LIMIT, Cursor, Limit, PlayerId
from rouge_forty.api.http.responses import rooted
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import CurrentApp
from rouge_forty.api.http.service import Db
from rouge_forty.api.players.routes import LOCATION
from rouge_forty.clock import DAY, SECOND, to_datetime
from rouge_forty.features.apps import users
from rouge_forty.features.players import erasure, profiles
from rouge_forty.features.players.readers import Reader
from rouge_forty.features.players.statistics import read_statistics
from rouge_forty.store.database import Database
from rouge_forty.store.players import Player

router = APIRouter(prefix="/v1/app/players", tags=["Apps"], route_class=ApiRoute)

ExternalIdFilter = Annotated[ExternalId | None, Query(description="Only the user with this id.")]


async def _show_players(
    database: Database, reader: Reader, players: Sequence[Player]
) -> list[AppPlayer]:
    stats = await read_statistics(database, players)
    return [show_app_player(player, stats[player.id], reader) for player in players]


@router.post(
    "",
    response_description="The user's new player, and a session token.",
    status_code=201,
    responses={
        201: LOCATION,
        200: {"description": "The user's player, and a new token.", "model": SignedIn, **LOCATION},
    },
)
async def sign_in(
    request: Request, database: Db, caller: CurrentApp, body: SignIn, response: Response
) -> SignedIn:
    """Get a session token for one of your users. Their first sign-in makes their player.

    It is safe to repeat, and a banned user still signs in. A player's 101st live token ends their
    oldest.
    """
    user = users.User(body.external_id, body.name, bool(body.bot), body.guest_token)
    seconds = body.expires_in or DAY // SECOND
    session = await users.sign_in(database, caller, user, seconds)
    response.status_code = 201 if session.is_first else 200
    response.headers["Location"] = rooted(request, f"/v1/players/{session.player.id}")
    return {
        "token": session.issued.text,
        **show_user(session.player, session.stats, caller.reader),
        "token_expires_at": to_datetime(session.issued.token.created_at + seconds * SECOND),
    }


@router.get("", response_description="A page of the app's players.")
async def list_app_players(
    database: Db,
    caller: CurrentApp,
    external_id: ExternalIdFilter = None,
    limit: Limit = DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> AppPlayerList:
    """Your users' players, and your guests, whose `external_id` is `null`."""
    page = await users.list_users(database, caller.owner.id, external_id, cursor, limit)
    return {
        "items": await _show_players(database, caller.reader, page.items),
        "next_cursor": page.next_cursor,
    }


@router.patch("/{id}", response_description="The player.")
async def update_app_player(
    database: Db, caller: CurrentApp, player_id: PlayerId, body: AppPlayerChanges
) -> AppPlayer:
    """Rename, hide or ban one of your players, or take that back. Their results stay."""
    changes = body.changes()
    for sanction in {"hidden", "banned"} & changes.keys():
        changes[f"{sanction}_by_app"] = changes.pop(sanction)
    player = await profiles.moderate_player(database, caller, player_id, changes)
    [shown] = await _show_players(database, caller.reader, [player])
    return shown


@router.delete("/{id}/tokens", response_description="They have ended.", status_code=204)
async def sign_out(database: Db, caller: CurrentApp, player_id: PlayerId) -> None:
    """End all the tokens of one of your players."""
    await users.sign_out(database, caller, player_id)


@router.delete("/{id}", response_description="They are erased.", status_code=204)
async def erase_app_player(database: Db, caller: CurrentApp, player_id: PlayerId) -> None:
    """Erase one of your players for good, as `erase_me` does.

    Signing in again makes a new player, who gets no second attempt at a challenge and keeps the
    operator's ban. Your own ban goes with the erasure.
    """
    await erasure.erase_player(database, caller, player_id)
