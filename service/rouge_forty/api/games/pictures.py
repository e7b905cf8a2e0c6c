"""A game's position as text, as SVG or as PNG."""

from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Depends, Response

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


class _View(NamedTuple):
    """A game as one reader asks to see it."""

    game: Game
    reader: Reader
    if_none_match: str | None

    def scene(self) -> Scene:
        snapshot, position = self.game.snapshot, self.game.snapshot.position
        return Scene(
            variant=position.variant,
            piles=look(position.variant, position.piles),
            status=snapshot.status,
            score=position.score,
            move_count=snapshot.move_count,
            version=snapshot.version,
            player_name=self.reader.name_of(self.game.player),
        )

    def reply(self, text: str, media_type: str) -> Response:
        return conditional_view(self.game, text.encode(), media_type, self.if_none_match)


async def _find_view(
    database: Db, caller: Anyone, game_id: GameId, at: At = None, if_none_match: IfNoneMatch = None
) -> _View:
    game = await find_game(database, game_id, caller.reader, at)
    return _View(game, caller.reader, if_none_match)


View = Annotated[_View, Depends(_find_view)]


@router.get(
    "/{id}/board.txt",
    response_description="The position as text.",
    **_picture(as_text("text/plain")),
)
async def get_board_text(view: View) -> Response:
    """The position in at most 80 columns, with the pile names that moves use."""
    return view.reply(board_text(view.scene()), "text/plain")


@router.get(
    "/{id}/board.svg",
    response_description="The position as SVG.",
    **_picture(as_text("image/svg+xml")),
)
async def get_board_svg(view: View) -> Response:
    """The position as a standalone image, with no script and nothing to fetch."""
    response = view.reply(board_svg(view.scene()), "image/svg+xml")
    response.headers["Content-Security-Policy"] = "default-src 'none'"
    return response


@router.get("/{id}/board.png", response_description="The position as PNG.", **_picture(_PNG))
async def get_board_png(service: Running, view: View) -> Response:
    """`board.svg` as a PNG, for chats. It is drawn with the service's own font.

    That font has Latin, Greek, Cyrillic and Hebrew letters, so a name in another script is left
    out. A process draws two pictures at a time, and answers 503 when 64 more are waiting.
    """
    scene = view.scene()
    svg = board_svg(replace(scene, player_name=drawable_name(scene.player_name)))
    # The SVG decides the picture, so a client that has it already costs no drawing.
    etag = etag_of(view.game, b"png" + svg.encode())
    return not_modified(etag, view.if_none_match) or Response(
        await service.painter.png_of(svg, etag), media_type="image/png", headers={"ETag": etag}
    )


@router.get("/{id}/turn.txt", response_description="The turn.", **_picture(as_text("text/plain")))
async def get_turn_text(view: View) -> Response:
    """All that choosing a move takes, as short text for a language model or a chat.

    It has the status, score and version, a line for each pile, and every legal move with the card
    that it moves. It shows no seed and no name. `/llms.txt` explains how to read it.
    """
    return view.reply(turn_text(view.game.snapshot), "text/plain")
