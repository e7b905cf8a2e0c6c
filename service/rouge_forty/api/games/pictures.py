"""A game's position as text, as SVG or as PNG."""

from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Response

from rouge_forty.api.games.etags import conditional_view, etag_of
from rouge_forty.api.games.parameters import SECRET, At, GameId
from rouge_forty.api.http.responses import CONDITIONAL, IfNoneMatch, as_text, not_modified
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import Anyone
from rouge_forty.api.http.service import Db, Running
from rouge_forty.features.games.read import find_game
from rouge_forty.features.players.readers import Reader
from rouge_forty.pictures import Scene, board_svg, board_text, drawable_name, turn_text
from rouge_forty.rules.view import look
from rouge_forty.store.games import Game

router = APIRouter(prefix="/v1/games", tags=["Pictures"], route_class=ApiRoute)


_PNG = {"content": {"image/png": {"schema": {"type": "string", "format": "binary"}}}}


def _picture(body: dict[str, Any]) -> dict[str, Any]:
    responses = {**CONDITIONAL, **SECRET, 200: CONDITIONAL[200] | body}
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
    "/{id}/board.txt",
    response_description="The position as text.",
    **_picture(as_text("text/plain")),
)
async def get_board_text(
    database: Db,
    caller: Anyone,
    game_id: GameId,
    at: At = None,
    if_none_match: IfNoneMatch = None,
) -> Response:
    """The position in at most 80 columns, with the pile names that moves use."""
    game = await find_game(database, game_id, caller.reader, at)
    text = board_text(_scene(game, caller.reader))
    return conditional_view(game, text.encode(), "text/plain", if_none_match)


@router.get(
    "/{id}/board.svg",
    response_description="The position as SVG.",
    **_picture(as_text("image/svg+xml")),
)
async def get_board_svg(
    database: Db,
    caller: Anyone,
    game_id: GameId,
    at: At = None,
    if_none_match: IfNoneMatch = None,
) -> Response:
    """The position as a standalone image, with no script and nothing to fetch."""
    game = await find_game(database, game_id, caller.reader, at)
    svg = board_svg(_scene(game, caller.reader))
    response = conditional_view(game, svg.encode(), "image/svg+xml", if_none_match)
    response.headers["Content-Security-Policy"] = "default-src 'none'"
    return response


@router.get("/{id}/board.png", response_description="The position as PNG.", **_picture(_PNG))
async def get_board_png(
    service: Running,
    database: Db,
    caller: Anyone,
    game_id: GameId,
    at: At = None,
    if_none_match: IfNoneMatch = None,
) -> Response:
    """`board.svg` as a PNG, for chats. It is drawn with the service's own font.

    That font has Latin, Greek, Cyrillic and Hebrew letters, so a name in another script is left
    out. A process draws two pictures at a time, and answers 503 when 64 more are waiting.
    """
    game = await find_game(database, game_id, caller.reader, at)
    scene = _scene(game, caller.reader)
    svg = board_svg(replace(scene, player_name=drawable_name(scene.player_name)))
    # The SVG decides the picture, so a client that has it already costs no drawing.
    etag = etag_of(game, b"png" + svg.encode())
    return not_modified(etag, if_none_match) or Response(
        await service.painter.png_of(svg, etag), media_type="image/png", headers={"ETag": etag}
    )


@router.get("/{id}/turn.txt", response_description="The turn.", **_picture(as_text("text/plain")))
async def get_turn_text(
    database: Db,
    caller: Anyone,
    game_id: GameId,
    at: At = None,
    if_none_match: IfNoneMatch = None,
) -> Response:
    """All that choosing a move takes, as short text for a language model or a chat.

    It has the status, score and version, a line for each pile, and every legal move with the card
    that it moves. It shows no seed and no name. `/llms.txt` explains how to read it.
    """
    game = await find_game(database, game_id, caller.reader, at)
    return conditional_view(game, turn_text(game.snapshot).encode(), "text/plain", if_none_match)
