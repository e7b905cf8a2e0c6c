"""The spec's links, from each operation that returns an id to those that take it."""

from collections.abc import Iterable
from typing import Any

from rouge_forty.api.http.route import ApiRoute

_GAME = ("/v1/games/{id}",)
_CHALLENGE = ("/v1/challenges/{id}", "/v1/leaderboards/challenges/{id}")
# For each operation that returns an `id`, the beginnings of the paths that take it.
_TAKERS = {
    "create_game": _GAME,
    "restart_game": _GAME,
    "create_player": ("/v1/players/{id}", "/v1/admin/players/{id}"),
    "create_challenge": _CHALLENGE,
    "get_daily": _CHALLENGE,
    "create_tournament": ("/v1/tournaments/{id}", "/v1/leaderboards/tournaments/{id}"),
    "create_series": ("/v1/series/{id}",),
    "create_token": ("/v1/players/me/tokens/{id}",),
    "create_app": ("/v1/admin/apps/{id}",),
    "sign_in": ("/v1/app/players/{id}",),
    "create_webhook": ("/v1/admin/webhooks/{id}",),
}


def links_from(source: ApiRoute, routes: Iterable[ApiRoute]) -> dict[str, Any]:
    return {
        route.name: {"operationId": route.name, "parameters": {"id": "$response.body#/id"}}
        for route in routes
        if route.path.startswith(_TAKERS.get(source.name, ()))
    }
