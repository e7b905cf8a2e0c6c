"""An app's routes for its users."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import Query, Response

from rouge_forty.api.apps.models import (
    AppPlayer,
    AppPlayerChanges,
    AppPlayerList,
    ExternalId,
    SignedIn,
    SignIn,
)
from rouge_forty.api.http.access import Access
from rouge_forty.api.http.parameters import DEFAULT_LIMIT, Cursor, Limit, PlayerId
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Routes
from rouge_forty.api.players.models import show_player
from rouge_forty.api.players.routes import LOCATION
from rouge_forty.clock import DAY, SECOND, to_datetime
from rouge_forty.features.apps import users
from rouge_forty.features.players import erasure, profiles
from rouge_forty.features.players.statistics import read_statistics
from rouge_forty.store.players import Player

routes = Routes("Apps", "For the back end of a site or chat bot that has users of its own.")

ExternalIdFilter = Annotated[ExternalId | None, Query(description="Only the user with this id.")]


async def _show_players(request: ApiRequest, players: Sequence[Player]) -> list[AppPlayer]:
    stats = await read_statistics(request.database, players)
    return [
        {**show_player(player, stats[player.id], request.reader), "hidden": player.hidden_by_app}
        for player in players
    ]


@routes.add(
    "POST /v1/app/players",
    "The user's new player, and a session token.",
    Access.APP,
    status_code=201,
    responses={
        201: LOCATION,
        200: {"description": "The user's player, and a new token.", "model": SignedIn, **LOCATION},
    },
)
async def sign_in(request: ApiRequest, body: SignIn, response: Response) -> SignedIn:
    """Get a session token for one of your users. Their first sign-in makes their player.

    It is safe to repeat. A player's 101st live token ends their oldest.
    """
    user = users.User(body.external_id, body.name, bool(body.bot), body.guest_token)
    seconds = body.expires_in or DAY // SECOND
    session = await users.sign_in(request.database, request.require_app(), user, seconds)
    response.status_code = 201 if session.is_first else 200
    response.headers["Location"] = f"/v1/players/{session.player.id}"
    return {
        "token": session.issued.text,
        **show_player(session.player, session.stats, request.reader),
        "token_expires_at": to_datetime(session.issued.token.created_at + seconds * SECOND),
    }


@routes.add("GET /v1/app/players", "A page of the app's players.", Access.APP)
async def list_app_players(
    request: ApiRequest,
    external_id: ExternalIdFilter = None,
    limit: Limit = DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> AppPlayerList:
    """Your users' players."""
    app = request.require_app()
    page = await users.list_users(request.database, app, external_id, cursor, limit)
    return {"items": await _show_players(request, page.items), "next_cursor": page.next_cursor}


@routes.add("PATCH /v1/app/players/{id}", "The player.", Access.APP)
async def update_app_player(
    request: ApiRequest, player_id: PlayerId, body: AppPlayerChanges
) -> AppPlayer:
    """Rename one of your players, or take them off the leaderboards."""
    changes = body.changes()
    if "hidden" in changes:
        changes["hidden_by_app"] = changes.pop("hidden")
    app = request.require_app()
    player = await profiles.moderate_player(request.database, player_id, changes, app.id)
    [shown] = await _show_players(request, [player])
    return shown


@routes.add("DELETE /v1/app/players/{id}/tokens", "They have ended.", Access.APP, status_code=204)
async def sign_out(request: ApiRequest, player_id: PlayerId) -> None:
    """End all the tokens of one of your players."""
    await users.sign_out(request.database, request.require_app(), player_id)


@routes.add("DELETE /v1/app/players/{id}", "They are erased.", Access.APP, status_code=204)
async def erase_app_player(request: ApiRequest, player_id: PlayerId) -> None:
    """Erase one of your players for good, as `erase_me` does. Signing in again makes a new one."""
    await erasure.erase_player(request.database, player_id, request.require_app().id)
