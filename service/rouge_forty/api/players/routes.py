"""Routes that make, read, change and erase players."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from rouge_forty.api.http.allowance import Allowance
from rouge_forty.api.http.parameters import PlayerId
from rouge_forty.api.http.problems import problems
from rouge_forty.api.http.responses import rooted, with_headers
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import (
    Anyone,
    CurrentPlayer,
    LastingPlayer,
    Visitor,
    lasting_player_even_if_banned,
)
from rouge_forty.api.http.service import Db
from rouge_forty.api.players.models import (
    NewPlayer,
    Player,
    PlayerChanges,
    PlayerWithToken,
    show_player,
    show_with_statistics,
)
from rouge_forty.errors import Code
from rouge_forty.features.players import erasure, profiles
from rouge_forty.features.players.callers import Caller
from rouge_forty.features.players.readers import Reader

router = APIRouter(prefix="/v1/players", tags=["Players"], route_class=ApiRoute)

LOCATION = with_headers(Location="The player's URL.")


@router.post(
    "",
    response_description="The new player, and their token.",
    status_code=201,
    responses={201: LOCATION} | problems(Code.NOT_FOUND),
)
async def create_player(
    request: Request,
    database: Db,
    caller: Visitor,
    _: Allowance,
    body: NewPlayer,
    response: Response,
) -> PlayerWithToken:
    """Make a player. Creating a game without a token does this too."""
    guest = await profiles.create_player(
        database, caller, body.name, bool(body.bot), body.series_id
    )
    response.headers["Location"] = rooted(request, f"/v1/players/{guest.player.id}")
    return {"token": guest.token, **show_player(guest.player, (), Reader.of(guest.player))}


@router.get("/me", response_description="The caller.")
async def get_me(database: Db, caller: CurrentPlayer) -> Player:
    """The player to whom the token belongs."""
    return await show_with_statistics(database, caller.holder.player, caller.reader)


@router.patch("/me", response_description="The caller, changed.")
async def update_me(database: Db, caller: LastingPlayer, body: PlayerChanges) -> Player:
    """Set or remove the caller's name, or declare the caller a bot."""
    player = await profiles.update_profile(database, caller, body.changes())
    return await show_with_statistics(database, player, caller.reader)


@router.delete("/me", response_description="The caller is erased.", status_code=204)
async def erase_me(
    database: Db, caller: Annotated[Caller, Depends(lasting_player_even_if_banned)]
) -> None:
    """Erase the caller for good, leaving a bare id. Fetch `/v1/records` first to keep the games.

    Their tokens, name and places on boards go at once, and their casual and imported games within
    a minute. Their ranked and challenge games stay, and those in play are resigned.
    """
    await erasure.erase_self(database, caller)


@router.get("/{id}", response_description="The player.")
async def get_player(database: Db, caller: Anyone, player_id: PlayerId) -> Player:
    """Any player, with their statistics."""
    player = await profiles.find_player(database, player_id)
    return await show_with_statistics(database, player, caller.reader)
