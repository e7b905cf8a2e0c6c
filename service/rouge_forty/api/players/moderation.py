"""The operator's routes for players."""

from rouge_forty.api.http.access import Access
from rouge_forty.api.http.fields import Body
from rouge_forty.api.http.parameters import PlayerId
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Routes
from rouge_forty.api.players.models import PlayerSummary, show_summary
from rouge_forty.features.players import profiles

routes = Routes("Operator", "For the holder of `ROUGE_FORTY_ADMIN_TOKEN`. Off while it is unset.")


class Moderation(Body):
    """The operator's decision about a player."""

    hidden: bool
    """True takes the player off the leaderboards, and false puts them back."""


class ModeratedPlayer(PlayerSummary):
    """A player, as the operator has left them."""

    hidden: bool


@routes.add("PATCH /v1/admin/players/{id}", "The player.", Access.OPERATOR)
async def moderate_player(
    request: ApiRequest, player_id: PlayerId, body: Moderation
) -> ModeratedPlayer:
    """Take a player off the leaderboards, or put them back. Their games and results stay."""
    player = await profiles.set_hidden(request.database, player_id, body.hidden)
    return {**show_summary(player), "hidden": body.hidden}
