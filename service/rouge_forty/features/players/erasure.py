"""Erasing a player: all that names them goes at once, and `cleanup` then clears their games."""

from rouge_forty import clock
from rouge_forty.features import events
from rouge_forty.features.players.callers import Caller
from rouge_forty.features.players.changes import change_player, write_change
from rouge_forty.features.players.credentials import confirm
from rouge_forty.features.players.profiles import player_to_moderate
from rouge_forty.features.players.pseudonyms import keep_pseudonym
from rouge_forty.store import tokens
from rouge_forty.store.database import Database
from rouge_forty.store.players import Player
from rouge_forty.store.transaction import WriteTransaction


async def erase_self(database: Database, caller: Caller) -> None:
    await write_change(
        database,
        lambda transaction: erase(
            transaction, confirm(transaction, caller, even_if_banned=True).holder.player
        ),
    )


async def erase_player(database: Database, caller: Caller, player_id: str) -> None:
    """Erase a player for the operator, or for their app."""
    await write_change(
        database,
        lambda transaction: erase(transaction, player_to_moderate(transaction, caller, player_id)),
    )


def erase(transaction: WriteTransaction, player: Player) -> Player:
    keep_pseudonym(transaction, player)
    tokens.end_all(transaction.locked_connection(), player.id)
    events.announce(
        transaction, events.player_deleted(player.id, clock.now(), app_id=player.app_id)
    )
    return change_player(transaction, player, erased=True, name=None, app_id=None, external_id=None)
