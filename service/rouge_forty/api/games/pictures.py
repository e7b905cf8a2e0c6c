"""A game's position as text or as SVG."""

from typing import Any

from fastapi import APIRouter, Response

from rouge_forty.api.games.parameters import SECRET, At, GameId
from rouge_forty.api.http.responses import CONDITIONAL, IfNoneMatch, as_text, conditional
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import Anyone
from rouge_forty.api.http.service import Db
from rouge_forty.features.games.read import find_game
from rouge_forty.features.players.readers import Reader
from rouge_forty.pictures import Scene, board_svg, board_text
from rouge_forty.rules.view import look
from rouge_forty.store.games import Game

router = APIRouter(prefix="/v1/games", tags=["Pictures"], route_class=ApiRoute)


def _picture(media_type: str) -> dict[str, Any]:
    responses = {**CONDITIONAL, **SECRET, 200: CONDITIONAL[200] | as_text(media_type)}
    return {"response_class": Response, "responses": responses}


def _scene(game: Game, reader: Reader) -> Scene:
    snapshot, position = game.snapshot, game.snapshot.position
    return Scene(
        variant=position.variant,
        piles=look(position.variant, position.piles),
        status=snapshot.status,
        score=position.score,
        move_count=snapshot.move_count,
        version=snapshot.version,
        player_name=reader.name_of(game.player),
    )


@router.get(
    "/{id}/board.txt", response_description="The position as text.", **_picture("text/plain")
)
async def get_board_text(
    database: Db,
    caller: Anyone,
    game_id: GameId,
    at: At = None,
    if_none_match: IfNoneMatch = None,
) -> Response:
    """The position in at most 80 columns, with the pile names that moves use."""
    text = board_text(_scene(await find_game(database, game_id, caller.player, at), caller.reader))
    return conditional(text.encode(), "text/plain", if_none_match)


@router.get(
    "/{id}/board.svg", response_description="The position as SVG.", **_picture("image/svg+xml")
)
async def get_board_svg(
    database: Db,
    caller: Anyone,
    game_id: GameId,
    at: At = None,
    if_none_match: IfNoneMatch = None,
) -> Response:
    """The position as a standalone image, with no script and nothing to fetch."""
    svg = board_svg(_scene(await find_game(database, game_id, caller.player, at), caller.reader))
    response = conditional(svg.encode(), "image/svg+xml", if_none_match)
    response.headers["Content-Security-Policy"] = "default-src 'none'"
    return response
