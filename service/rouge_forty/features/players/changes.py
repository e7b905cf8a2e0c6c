"""Changing a player, and carrying the change to their other rows in small steps.

A player can be on thousands of boards. The job that changes them takes the first step, which for
nearly everyone is the only one. Otherwise it marks them as unsettled: the request takes the other
steps before it replies, and `finish_erasures` takes any that a crash has left.
"""

from collections.abc import AsyncIterator, Callable
from functools import partial
from operator import attrgetter
from typing import Any

from rouge_forty import clock
from rouge_forty.features import events
from rouge_forty.store import Connection, challenges, decisions, leaderboards, players, unsettled
from rouge_forty.store.database import Database
from rouge_forty.store.players import Player
from rouge_forty.store.transaction import WriteTransaction

ROWS_AT_A_TIME = 200
_announced = attrgetter("name", "bot", "listed")


def change_player(transaction: WriteTransaction, player: Player, **values: Any) -> Player:
    """Store new values of a player who was read under the lock of all servers."""
    connection, changed = transaction.locked_connection(), player._replace(**values)
    players.save(connection, changed)
    decisions.record_of_player(connection, player.id, values)
    follow_change(transaction, player, changed)
    return changed


def follow_change(transaction: WriteTransaction, player: Player, changed: Player) -> None:
    """Announce a stored change to a player, and begin to carry it to their other rows."""
    connection = transaction.locked_connection()
    if _announced(changed) != _announced(player) and not changed.erased:
        events.announce(
            transaction, events.player_updated(player.id, clock.now(), app_id=changed.app_id)
        )
    has_more = changed.flags != player.flags and _take_step(connection, changed, "") is not None
    if has_more or changed.erased:
        unsettled.add(connection, player, clock.now())


async def write_change(database: Database, job: Callable[[WriteTransaction], Player]) -> Player:
    """Run a job that changes a player, and return them once every reply would show the change."""
    player = await database.write(job, size=ROWS_AT_A_TIME)
    await spread_change(database, player)
    return player


async def spread_change(database: Database, player: Player) -> None:
    """Take whatever steps are left, each in a transaction of its own."""
    async for _ in spreading(database, player):
        pass


async def spreading(database: Database, player: Player) -> AsyncIterator[None]:
    """Go once through an unsettled player's standings, and yield between the steps."""
    if (changed_at := await database.read(unsettled.changed_at, player.id)) is None:
        return

    def step(after: str, transaction: WriteTransaction) -> str | None:
        connection = transaction.locked_connection()
        [current] = players.find_many(connection, [player.id])
        last = _take_step(connection, current, after)
        is_done = last is None and not current.erased
        # A later change has yet to reach the standings that this walk had passed.
        if is_done and unsettled.changed_at(connection, player.id) == changed_at:
            unsettled.remove(connection, player.id)
        return last

    after: str | None = ""
    while after is not None:
        after = await database.write(partial(step, after), size=ROWS_AT_A_TIME)
        yield


def _take_step(connection: Connection, player: Player, after: str) -> str | None:
    """Change the rows that follow a board, and return the board to go on from if more are left."""
    last = leaderboards.copy_flags(connection, player, after, ROWS_AT_A_TIME)
    if last is None and player.erased:
        forgotten = challenges.forget_names(connection, player.id, ROWS_AT_A_TIME)
        return after if forgotten == ROWS_AT_A_TIME else None
    return last
