"""Erasing a player: all that names them goes at once, and `settle` then clears their games."""

from rouge_forty import clock
from rouge_forty.features import events
from rouge_forty.features.players.callers import Caller
from rouge_forty.features.players.changes import change_player, write_change
from rouge_forty.features.players.credentials import confirm
from rouge_forty.features.players.profiles import player_to_moderate
from rouge_forty.store import tokens
from rouge_forty.store.batch import Batch
from rouge_forty.store.database import Database
from rouge_forty.store.players import Player


async def erase_self(database: Database, caller: Caller) -> None:
    await write_change(
        database,
        lambda batch: erase(batch, confirm(batch, caller, even_if_banned=True).holder.player),
    )


async def erase_player(database: Database, caller: Caller, player_id: str) -> None:
    """Erase a player for the operator, or for their app."""
    await write_change(
        database, lambda batch: erase(batch, player_to_moderate(batch, caller, player_id))
    )


def erase(batch: Batch, player: Player) -> Player:
    tokens.end_all(batch.locked_connection(), player.id)
    events.announce(batch, events.player_deleted(player.id, clock.now(), app_id=player.app_id))
    return change_player(batch, player, erased=True, name=None, app_id=None, external_id=None)
