"""Leaderboards as CSV."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any

from fastapi import Query, Response

from rouge_forty.api.http.parameters import DEFAULT_LIMIT, MAX_LIMIT, ChallengeId
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Routes, as_text, with_headers
from rouge_forty.api.leaderboards import spreadsheet
from rouge_forty.api.leaderboards.models import GameRow, RankedRow, show_game_rows, show_ranked_rows
from rouge_forty.api.leaderboards.parameters import Bots, ChosenRanked, ChosenSeed, PageStart, Start
from rouge_forty.errors import Code
from rouge_forty.features.contests.challenges import find_challenge
from rouge_forty.features.leaderboards.pages import Window, export, read_page
from rouge_forty.store.leaderboards import BestGame, Leaderboard, Row, Standing

routes = Routes("Downloads", "Leaderboards as CSV, for spreadsheets.")

OptionalLimit = Annotated[
    int | None,
    Query(
        ge=1,
        le=MAX_LIMIT,
        description="With no `limit`, `cursor` or `around`, the download is the whole board.",
    ),
]
_CSV: dict[str, Any] = {
    "returns": "The board's rows, in UTF-8 with a byte-order mark.",
    "refusals": [Code.NOT_FOUND],
    "response_class": Response,
    "responses": {200: as_text("text/csv") | with_headers(Content_Disposition="A file name.")},
}


def _window(start: Start, limit: int | None) -> Window | None:
    is_whole = limit is None and start.cursor is None and start.around is None
    return None if is_whole else start.window(limit or DEFAULT_LIMIT)


async def _download(
    request: ApiRequest,
    board: Leaderboard[Standing],
    window: Window | None,
    shape: type,
    show: Callable[[int, list[Row[Standing]]], Sequence[Mapping[str, Any]]],
) -> Response:
    def write(first_rank: int, rows: list[Row[Standing]]) -> bytes:
        return spreadsheet.lines(show(first_rank, rows))

    chunks: list[bytes]
    if window is None:
        chunks = await export(request.database, board, write)
    else:
        page = await read_page(request.database, board, window)
        chunks = [write(page.first_rank, page.rows)]
    return Response(
        b"".join([spreadsheet.header(shape.__annotations__), *chunks]),
        media_type="text/csv",
        headers={"Content-Disposition": 'attachment; filename="leaderboard.csv"'},
    )


@routes.add("GET /v1/leaderboards/challenges/{id}/csv", **_CSV)
async def download_challenge_board(
    request: ApiRequest,
    challenge_id: ChallengeId,
    bots: Bots,
    start: PageStart,
    limit: OptionalLimit = None,
) -> Response:
    """The rows of `get_challenge_board`."""
    window = _window(start, limit)
    challenge = await find_challenge(request.database, challenge_id)
    board = Leaderboard(BestGame, challenge.id, bots=bots)
    return await _download(request, board, window, GameRow, show_game_rows)


@routes.add("GET /v1/leaderboards/seeds/csv", **_CSV)
async def download_seed_board(
    request: ApiRequest, board: ChosenSeed, start: PageStart, limit: OptionalLimit = None
) -> Response:
    """The rows of `get_seed_board`."""
    return await _download(request, board, _window(start, limit), GameRow, show_game_rows)


@routes.add("GET /v1/leaderboards/ranked/csv", **_CSV)
async def download_ranked_board(
    request: ApiRequest, board: ChosenRanked, start: PageStart, limit: OptionalLimit = None
) -> Response:
    """The rows of `get_ranked_board`."""
    return await _download(request, board, _window(start, limit), RankedRow, show_ranked_rows)
