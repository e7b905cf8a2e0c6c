"""Changing a player, and carrying the change to their other rows in small steps.

A player can be on thousands of boards. The job that changes them takes the first step, which for
nearly everyone is the only one. Otherwise it marks them as unsettled: the request takes the other
steps before it replies, and `settle_players` takes any that a crash has left.
"""

from collections.abc import Callable
from typing import Any

from rouge_forty import clock
from rouge_forty.store import Connection, challenges, leaderboards, players, unsettled
from rouge_forty.store.batch import Batch
from rouge_forty.store.database import Database
from rouge_forty.store.players import Player

ROWS_AT_A_TIME = 200


def change_player(batch: Batch, player: Player, **values: Any) -> Player:
    """Store new values of a player who was read under the lock of all servers."""
    connection, changed = batch.locked_connection(), player._replace(**values)
    players.save(connection, changed)
    has_more = changed.flags != player.flags and _take_step(connection, changed)
    if has_more or changed.erased:
        unsettled.add(connection, changed.id, clock.now())
    return changed


async def write_change(database: Database, job: Callable[[Batch], Player]) -> Player:
    """Run a job that changes a player, and return them once every reply would show the change."""
    player = await database.write(job, size=ROWS_AT_A_TIME)
    await spread_change(database, player)
    return player


async def spread_change(database: Database, player: Player) -> None:
    """Take whatever steps are left, each in a transaction of its own."""
    has_more = await database.read(unsettled.has, player.id)
    while has_more:
        has_more = await continue_change(database, player)


async def continue_change(database: Database, player: Player) -> bool:
    """Take one more step, and return whether there may be another."""

    def step(batch: Batch) -> bool:
        connection = batch.locked_connection()
        [current] = players.find_many(connection, [player.id])
        has_more = _take_step(connection, current)
        if not has_more and not current.erased:
            unsettled.remove(connection, player.id)
        return has_more

    return await database.write(step, size=ROWS_AT_A_TIME)


def _take_step(connection: Connection, player: Player) -> bool:
    changed = leaderboards.copy_flags(connection, player.id, ROWS_AT_A_TIME)
    if player.erased:
        changed += challenges.forget_names(connection, player.id, ROWS_AT_A_TIME)
    return changed >= ROWS_AT_A_TIME
