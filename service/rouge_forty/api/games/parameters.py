"""What the routes under a game's URL have in common."""

from typing import Annotated

from fastapi import Path, Query

from rouge_forty.api.http.fields import Version
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.errors import Code
from rouge_forty.features.games import read
from rouge_forty.store.games import Game

TAG = ("Games", "Create games, and read them as they are or as they were.")

GameId = Annotated[str, Path(alias="id", description="The game's id.")]
At = Annotated[Version | None, Query(description="A past version, to see the game as it stood.")]

# What `read_game` can refuse with, beyond what any such route can.
SECRET = (Code.STILL_SECRET,)


async def read_game(request: ApiRequest, game_id: str, at: int | None = None) -> Game:
    return await read.find_game(request.database, game_id, request.caller, at)
