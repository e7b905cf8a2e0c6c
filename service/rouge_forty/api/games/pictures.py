"""A game's position as text or as SVG."""

from typing import Any

from fastapi import Response

from rouge_forty.api.games.parameters import SECRET, At, GameId, read_game
from rouge_forty.api.http.etags import CONDITIONAL, IfNoneMatch, conditional
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Routes, as_text
from rouge_forty.pictures import Scene, board_svg, board_text
from rouge_forty.rules.view import look
from rouge_forty.store.games import Game

routes = Routes("Pictures", "A position drawn for a terminal, a chat or a page.")


def _picture(media_type: str) -> dict[str, Any]:
    responses = {**CONDITIONAL, 200: CONDITIONAL[200] | as_text(media_type)}
    return {"refusals": SECRET, "response_class": Response, "responses": responses}


def _scene(game: Game) -> Scene:
    snapshot, position = game.snapshot, game.snapshot.position
    return Scene(
        variant=position.variant,
        piles=look(position.variant, position.piles),
        status=snapshot.status,
        score=position.score,
        move_count=snapshot.move_count,
        version=snapshot.version,
        player_name=game.player.name,
    )


@routes.add("GET /v1/games/{id}/board.txt", "The position as text.", **_picture("text/plain"))
async def get_board_text(
    request: ApiRequest, game_id: GameId, at: At = None, if_none_match: IfNoneMatch = None
) -> Response:
    """The position in at most 80 columns, with the pile names that moves use."""
    text = board_text(_scene(await read_game(request, game_id, at)))
    return conditional(text.encode(), "text/plain", if_none_match)


@routes.add("GET /v1/games/{id}/board.svg", "The position as SVG.", **_picture("image/svg+xml"))
async def get_board_svg(
    request: ApiRequest, game_id: GameId, at: At = None, if_none_match: IfNoneMatch = None
) -> Response:
    """The position as a standalone image, with no script and nothing to fetch."""
    svg = board_svg(_scene(await read_game(request, game_id, at)))
    response = conditional(svg.encode(), "image/svg+xml", if_none_match)
    response.headers["Content-Security-Policy"] = "default-src 'none'"
    return response
