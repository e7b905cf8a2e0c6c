"""Driving the writer directly."""

import asyncio
import threading
from contextlib import asynccontextmanager

from rouge_forty import ids
from rouge_forty.features.games import submit
from rouge_forty.features.games.create import Record, create_game
from rouge_forty.features.games.preconditions import Precondition
from rouge_forty.features.games.submit import Moves
from rouge_forty.features.players.callers import Caller
from rouge_forty.pacing import Pacer
from rouge_forty.store.tokens import Token


@asynccontextmanager
async def writer_held(database):
    """Keep every thread of the writer busy, so that jobs queue up."""
    writer, busy, release = database._writer, threading.Semaphore(0), threading.Event()
    blockers = [
        asyncio.create_task(
            writer.write(
                lambda _: busy.release() or release.wait(60),
                size=1,
                needs_only_game_locks=needs_only_game_locks,
            )
        )
        for needs_only_game_locks in (True, False)[: len({writer._plain, writer._general})]
    ]
    for _ in blockers:
        await asyncio.to_thread(busy.acquire, timeout=60)
    try:
        yield
    finally:
        release.set()
        await asyncio.gather(*blockers)


async def in_one_batch(database, *writes):
    """The outcomes of writes that were all queued while the writer was busy."""
    async with writer_held(database):
        outcomes = asyncio.gather(*writes, return_exceptions=True)
        for _ in range(20):
            await asyncio.sleep(0)
    return await outcomes


def submit_moves(database, created, moves, version):
    """Play in a game from `new_game`, as its guest."""
    player, token_hash = created.game.player, ids.hash_token(created.token)
    caller = Caller(player, Token(token_hash, "", player.id, 0), credential=token_hash)
    sent = Moves(created.game.id, moves, Precondition(version))
    return submit.submit_moves(database, caller, sent)


def new_game(database, moves=()):
    return create_game(
        database, Pacer(database.is_busy), Caller(), Record("rouge-forty", "42", moves=moves)
    )
