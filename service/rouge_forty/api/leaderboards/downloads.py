"""Leaderboards as CSV."""

from collections.abc import AsyncIterator, Callable, Mapping
from functools import partial
from io import SEEK_END
from typing import IO, Annotated, Any

from fastapi import APIRouter, Query, Response
from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from rouge_forty.api.contests.parameters import PRIVATE, TournamentId
from rouge_forty.api.http.parameters import DEFAULT_LIMIT, MAX_LIMIT, ChallengeId
from rouge_forty.api.http.problems import problem_response, problems
from rouge_forty.api.http.responses import as_text, with_headers
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import Anyone
from rouge_forty.api.http.service import Db, Running
from rouge_forty.api.leaderboards import spreadsheet
from rouge_forty.api.leaderboards.models import (
    GameRow,
    RankedRow,
    TournamentRow,
    show_game_row,
    show_ranked_row,
    show_tournament_row,
)
from rouge_forty.api.leaderboards.parameters import (
    ChosenGroup,
    ChosenRanked,
    ChosenSeed,
    PageStart,
    Start,
)
from rouge_forty.errors import Code, Refusal
from rouge_forty.features.contests.challenges import find_challenge
from rouge_forty.features.contests.tournaments import find_tournament
from rouge_forty.features.leaderboards.exports import Exporter
from rouge_forty.features.leaderboards.pages import Window, read_page
from rouge_forty.features.players.readers import Reader
from rouge_forty.sharing import Quota
from rouge_forty.store.database import Database
from rouge_forty.store.leaderboards import BestGame, Leaderboard, Row, Standing, Totals

router = APIRouter(prefix="/v1/leaderboards", tags=["Downloads"], route_class=ApiRoute)

OptionalLimit = Annotated[
    int | None,
    Query(
        ge=1,
        le=MAX_LIMIT,
        description="With no `limit`, `cursor` or `around`, the download is the whole board.",
    ),
]
_CSV: dict[str, Any] = {
    "response_description": "The board's rows, in UTF-8 with a byte-order mark.",
    "response_class": Response,
    "responses": {
        200: as_text("text/csv") | with_headers(Content_Disposition="A file name."),
        **problems(Code.NOT_FOUND),
    },
}
_CONTEST_CSV = _CSV | {"responses": _CSV["responses"] | PRIVATE}
_AS_FILE = {"Content-Disposition": 'attachment; filename="leaderboard.csv"'}
_CHUNK_BYTES = 64 * 1024


class _FileDownload(StreamingResponse):
    """Sends an exported file at its reader's pace, as one of a limited number, and closes it."""

    def __init__(self, file: IO[bytes], sending: Quota) -> None:
        self._size = file.seek(0, SEEK_END)
        headers = {**_AS_FILE, "Content-Length": str(self._size)}
        super().__init__(self._chunks(), headers=headers, media_type="text/csv")
        self._file, self._sending = file, sending

    async def _chunks(self) -> AsyncIterator[bytes]:
        self._file.seek(0)
        while chunk := self._file.read(_CHUNK_BYTES):
            yield chunk

    async def stream_response(self, send: Send) -> None:
        """Mark the last chunk as such, so that gzip leaves a short file alone."""
        await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
        async for chunk in self.body_iterator:
            has_more = self._file.tell() < self._size
            await send({"type": "http.response.body", "body": chunk, "more_body": has_more})

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            with self._file, self._sending.holding():
                await super().__call__(scope, receive, send)
        except Refusal as refusal:
            await problem_response(refusal)(scope, receive, send)


def _window(start: Start, limit: int | None) -> Window | None:
    """Return the part of the board that is wanted, or None for all of it."""
    is_whole = limit is None and start.cursor is None and start.around is None
    return None if is_whole else start.window(limit or DEFAULT_LIMIT)


async def _download(
    exporter: Exporter,
    database: Database,
    reader: Reader,
    board: Leaderboard[Standing],
    window: Window | None,
    shape: type,
    show: Callable[[int, Row[Standing], Reader], Mapping[str, Any]],
) -> Response:
    is_operator_on_app = reader.is_operator and board.group.app_id is not None
    with_external_ids = reader.app_id is not None or is_operator_on_app
    header = spreadsheet.header(shape.__annotations__, with_external_ids)

    def to_lines(rows: dict[int, Row[Standing]]) -> bytes:
        shown = [show(rank, row, reader) for rank, row in rows.items()]
        return spreadsheet.lines(shown, with_external_ids)

    if window is None:
        file = await exporter.export(database, board, header, to_lines)
        return _FileDownload(file, exporter.sending)
    rows = (await read_page(database, board, window)).rows
    return Response(header + to_lines(rows), media_type="text/csv", headers=_AS_FILE)


@router.get("/challenges/{id}/csv", **_CONTEST_CSV)
async def download_challenge_board(
    service: Running,
    database: Db,
    caller: Anyone,
    challenge_id: ChallengeId,
    group: ChosenGroup,
    start: PageStart,
    limit: OptionalLimit = None,
) -> Response:
    """The rows of `get_challenge_board`."""
    window = _window(start, limit)
    challenge = await find_challenge(database, challenge_id, caller.reader)
    board = Leaderboard(BestGame, challenge.id, group)
    return await _download(
        service.exporter, database, caller.reader, board, window, GameRow, show_game_row
    )


@router.get("/tournaments/{id}/csv", **_CONTEST_CSV)
async def download_tournament_board(
    service: Running,
    database: Db,
    caller: Anyone,
    tournament_id: TournamentId,
    group: ChosenGroup,
    start: PageStart,
    limit: OptionalLimit = None,
) -> Response:
    """The rows of `get_tournament_board`."""
    window = _window(start, limit)
    tournament = await find_tournament(database, tournament_id, caller.reader)
    board = Leaderboard(Totals, tournament.id, group)
    show = partial(show_tournament_row, rounds=tournament.rounds)
    return await _download(
        service.exporter, database, caller.reader, board, window, TournamentRow, show
    )


@router.get("/seeds/csv", **_CSV)
async def download_seed_board(
    service: Running,
    database: Db,
    caller: Anyone,
    board: ChosenSeed,
    start: PageStart,
    limit: OptionalLimit = None,
) -> Response:
    """The rows of `get_seed_board`."""
    return await _download(
        service.exporter,
        database,
        caller.reader,
        board,
        _window(start, limit),
        GameRow,
        show_game_row,
    )


@router.get("/ranked/csv", **_CSV)
async def download_ranked_board(
    service: Running,
    database: Db,
    caller: Anyone,
    board: ChosenRanked,
    start: PageStart,
    limit: OptionalLimit = None,
) -> Response:
    """The rows of `get_ranked_board`."""
    return await _download(
        service.exporter,
        database,
        caller.reader,
        board,
        _window(start, limit),
        RankedRow,
        show_ranked_row,
    )
