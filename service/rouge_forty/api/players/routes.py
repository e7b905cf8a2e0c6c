"""Routes for players and their tokens."""

from fastapi import Response

from rouge_forty.api.http.access import Access
from rouge_forty.api.http.parameters import PlayerId
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Routes, with_headers
from rouge_forty.api.players.models import (
    NewPlayer,
    Player,
    PlayerChanges,
    PlayerWithToken,
    show_player,
)
from rouge_forty.features.players import profiles
from rouge_forty.features.players.statistics import read_statistics
from rouge_forty.store import players as stored

routes = Routes("Players", "Guests with a token. Nobody signs up.")


async def _with_statistics(request: ApiRequest, player: stored.Player) -> Player:
    return show_player(player, await read_statistics(request.database, player))


@routes.add(
    "POST /v1/players",
    "The new player, and their token.",
    rate_limited=True,
    status_code=201,
    responses={201: with_headers(Location="The player's URL.")},
)
async def create_player(
    request: ApiRequest, body: NewPlayer, response: Response
) -> PlayerWithToken:
    """Make a player. Creating a game without a token does this too."""
    guest = await profiles.create_player(request.database, body.name, bool(body.bot))
    response.headers["Location"] = f"/v1/players/{guest.player.id}"
    return {**show_player(guest.player), "token": guest.token}


@routes.add("GET /v1/players/me", "The caller.", Access.PLAYER)
async def get_me(request: ApiRequest) -> Player:
    """The player to whom the token belongs."""
    return await _with_statistics(request, request.player)


@routes.add("PATCH /v1/players/me", "The caller, changed.", Access.PLAYER)
async def update_me(request: ApiRequest, body: PlayerChanges) -> Player:
    """Set or remove the caller's name, or declare the caller a bot."""
    player = await profiles.update_player(request.database, request.require_token(), body.changes())
    return await _with_statistics(request, player)


@routes.add("POST /v1/players/me/token", "The caller, and their new token.", Access.PLAYER)
async def replace_token(request: ApiRequest) -> PlayerWithToken:
    """Get a new token. The old one stops working at once."""
    # Read first: once the token is replaced, nothing may keep it from the caller.
    shown = await _with_statistics(request, request.player)
    return {
        **shown,
        "token": await profiles.replace_token(request.database, request.require_token()),
    }


@routes.add("GET /v1/players/{id}", "The player.")
async def get_player(request: ApiRequest, player_id: PlayerId) -> Player:
    """Any player, with their statistics."""
    return await _with_statistics(request, await profiles.find_player(request.database, player_id))
