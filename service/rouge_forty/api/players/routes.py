"""Routes that make, read, change and erase players."""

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
    show_with_statistics,
)
from rouge_forty.features.players import erasure, profiles

routes = Routes("Players", "Guests with a token for each device. Nobody signs up.")

LOCATION = with_headers(Location="The player's URL.")


@routes.add(
    "POST /v1/players",
    "The new player, and their token.",
    rate_limited=True,
    status_code=201,
    responses={201: LOCATION},
)
async def create_player(
    request: ApiRequest, body: NewPlayer, response: Response
) -> PlayerWithToken:
    """Make a player. Creating a game without a token does this too."""
    guest = await profiles.create_player(request.database, body.name, bool(body.bot))
    response.headers["Location"] = f"/v1/players/{guest.player.id}"
    return {"token": guest.token, **show_player(guest.player)}


@routes.add("GET /v1/players/me", "The caller.", Access.PLAYER)
async def get_me(request: ApiRequest) -> Player:
    """The player to whom the token belongs."""
    return await show_with_statistics(request.database, request.player, request.reader)


@routes.add("PATCH /v1/players/me", "The caller, changed.", Access.LASTING_TOKEN)
async def update_me(request: ApiRequest, body: PlayerChanges) -> Player:
    """Set or remove the caller's name, or declare the caller a bot."""
    player = await profiles.update_profile(request.database, request.token, body.changes())
    return await show_with_statistics(request.database, player, request.reader)


@routes.add(
    "DELETE /v1/players/me",
    "The caller is erased.",
    Access.LASTING_TOKEN_EVEN_IF_BANNED,
    status_code=204,
)
async def erase_me(request: ApiRequest) -> None:
    """Erase the caller for good, leaving a bare id. Fetch `/v1/records` first to keep the games.

    Their tokens, name and places on boards go at once, and their casual and imported games within
    a minute. Their ranked and challenge games stay, and those in play are resigned.
    """
    await erasure.erase_self(request.database, request.token)


@routes.add("GET /v1/players/{id}", "The player.")
async def get_player(request: ApiRequest, player_id: PlayerId) -> Player:
    """Any player, with their statistics."""
    player = await profiles.find_player(request.database, player_id)
    return await show_with_statistics(request.database, player, request.reader)
