"""The operator's routes for players."""

from fastapi import APIRouter, Depends

from rouge_forty.api.http.parameters import PlayerId
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import Anyone, operator
from rouge_forty.api.http.service import Db
from rouge_forty.api.players.models import PlayerSummary, Renaming, show_summary
from rouge_forty.features.players import erasure, profiles

router = APIRouter(
    prefix="/v1/admin/players",
    tags=["Operator"],
    dependencies=[Depends(operator)],
    route_class=ApiRoute,
)


class Moderation(Renaming):
    """The operator's decision about a player. A field that is left out stays as it is."""

    hidden: bool | None = None
    """True takes the player off the leaderboards, and false puts them back."""
    banned: bool | None = None
    """True takes them off the leaderboards and forbids them every write but erasing themselves."""


class ModeratedPlayer(PlayerSummary):
    """A player, as the operator has left them."""

    hidden: bool
    """By the operator. The player's app can hide them too."""
    banned: bool
    """By the operator. The player's app can ban them too."""
    listed: bool
    """Whether they are on the boards."""


@router.patch("/{id}", response_description="The player.")
async def moderate_player(
    database: Db, caller: Anyone, player_id: PlayerId, body: Moderation
) -> ModeratedPlayer:
    """Rename, hide or ban a player, or take that back. Their games and results stay.

    Unless banned, they can change their name again. An erased player is `not_found`, except to lift
    a ban, which an app's user would otherwise get back on signing in again.
    """
    player = await profiles.moderate_player(database, caller, player_id, body.changes())
    return {
        **show_summary(player, caller.reader),
        "hidden": player.hidden,
        "banned": player.banned,
        "listed": player.listed,
    }


@router.delete("/{id}", response_description="They are erased.", status_code=204)
async def erase_player(database: Db, caller: Anyone, player_id: PlayerId) -> None:
    """Erase any player for good, as `erase_me` does. One who is erased already is `not_found`."""
    await erasure.erase_player(database, caller, player_id)
