"""The operator's routes for players."""

from rouge_forty.api.http.access import Access
from rouge_forty.api.http.parameters import PlayerId
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Routes
from rouge_forty.api.players.models import PlayerSummary, Renaming, show_summary
from rouge_forty.features.players import erasure, profiles

routes = Routes("Operator", "For the holder of `ROUGE_FORTY_ADMIN_TOKEN`. Off while it is unset.")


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


@routes.add("PATCH /v1/admin/players/{id}", "The player.", Access.OPERATOR)
async def moderate_player(
    request: ApiRequest, player_id: PlayerId, body: Moderation
) -> ModeratedPlayer:
    """Rename, hide or ban a player, or take that back. Their games and results stay."""
    player = await profiles.moderate_player(request.database, player_id, body.changes())
    return {
        **show_summary(player, request.reader),
        "hidden": player.hidden,
        "banned": player.banned,
    }


@routes.add("DELETE /v1/admin/players/{id}", "They are erased.", Access.OPERATOR, status_code=204)
async def erase_player(request: ApiRequest, player_id: PlayerId) -> None:
    """Erase any player for good, as `erase_me` does. One who is erased already is `not_found`."""
    await erasure.erase_player(request.database, player_id)
