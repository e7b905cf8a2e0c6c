"""Submitting a long batch of moves, which is judged in slices before it reaches the writer.

The writer only sees that the game has not changed meanwhile, and stores the entries. So a batch
that is refused, repeated or sent with the wrong token costs it nothing.
"""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from rouge_forty import clock, ids
from rouge_forty.clock import Instant
from rouge_forty.errors import unavailable
from rouge_forty.features.games import play
from rouge_forty.features.games.play import Played
from rouge_forty.features.games.read import read_entries, stored_game
from rouge_forty.features.games.rule_errors import refusal_for
from rouge_forty.rules.errors import RefusedMove
from rouge_forty.rules.history import Snapshot, advance_lazily
from rouge_forty.rules.moves import UNDO
from rouge_forty.store import history
from rouge_forty.store.engine.batch import Batch
from rouge_forty.store.engine.database import Database
from rouge_forty.store.games import Game
from rouge_forty.store.history import EncodedEntry, Entry
from rouge_forty.store.players import Player

_ENTRIES_A_READ = 100
# Only a player who races their own requests needs more than two.
_MOST_TRIES = 4


class Submission(NamedTuple):
    game_id: str
    # Whoever holds the token, if a player does.
    player: Player | None
    token: str
    moves: Sequence[str]
    version: int | None
    # Called once the moves are found legal, so that storage is paid for even if the caller leaves.
    before_storing: Callable[[], None]


@asynccontextmanager
async def submitted(database: Database, submission: Submission) -> AsyncIterator[Played]:
    """Play moves, with the same outcome as `play.submit_moves`.

    The block runs in the batch's slot of long work, since writing the reply is long work too.
    """
    player, moves, version = submission.player, submission.moves, submission.version
    game = await stored_game(database, submission.game_id)
    play.check_submission(game, moves, version)
    play.check_mover(game, player is not None and player.id == game.player.id)
    async with database.long_work.slot():
        for _ in range(_MOST_TRIES):
            game = await stored_game(database, game.id)
            if version is not None and version != game.snapshot.version:
                yield await _repeat(database, game, moves, version)
                return
            if played := await _try_to_play(database, game, submission):
                yield played
                return
    raise unavailable("other requests keep moving in this game")


async def _try_to_play(database: Database, seen: Game, submission: Submission) -> Played | None:
    """Judge the moves and store them. Return None if the game changed in between."""
    moves, token_hash = submission.moves, ids.hash_token(submission.token)
    try:
        entries, encoded = await _judge(database, seen, moves, clock.now())
    except RefusedMove as refused:
        raise refusal_for(refused) from None

    def store(batch: Batch) -> Played | None:
        game, now = batch.game(seen.id), clock.now()
        if game is None or game.snapshot.version != seen.snapshot.version or game.is_overdue(now):
            return None
        play.check_mover(game, batch.is_played_by(game, token_hash, now))
        return play.append_entries(batch, game, entries, encoded)

    submission.before_storing()
    return await database.write(store, lock=(seen.id,), size=len(moves), token_hash=token_hash)


async def _judge(
    database: Database, game: Game, moves: Sequence[str], now: Instant
) -> tuple[list[Entry], list[EncodedEntry]]:
    last = play.start_of_play(game, now)
    past: dict[int, Snapshot] = {}
    line = advance_lazily(last, moves, past.__getitem__, secret=game.mode.has_secret_deal)
    entries = []
    async for move in database.long_work.paced(moves):
        # The rules cannot wait for the database, so what an undo will ask for is fetched first.
        wanted = last.undo_to if move == UNDO else None
        if wanted is not None and wanted < game.snapshot.version and wanted not in past:
            fetched = await read_entries(database, game, max(0, wanted - _ENTRIES_A_READ), wanted)
            past.update({entry.snapshot.version: entry.snapshot for entry in fetched})
        last = next(line)
        entries.append(Entry(last, now))
    encoded = [history.encode(game.id, each) async for each in database.long_work.paced(entries)]
    return entries, encoded


async def _repeat(database: Database, game: Game, moves: Sequence[str], version: int) -> Played:
    """Answer a request that was carried out before, or else refuse it as out of date."""
    last = version + len(moves)
    if last > game.snapshot.version:
        raise play.version_conflict(game, version)
    entries: list[Entry] = []
    for first in range(version, last + 1, _ENTRIES_A_READ):
        page = await read_entries(database, game, first, min(last, first + _ENTRIES_A_READ - 1))
        for snapshot, _ in page:
            if (
                snapshot.version > version
                and snapshot.move != moves[snapshot.version - version - 1]
            ):
                raise play.version_conflict(game, version)
        entries += page
    return Played(game, entries[0].snapshot, entries[1:], replayed=True)
