"""Erasing a player: all that names them goes at once, and `settle` then clears their games."""

from rouge_forty import clock
from rouge_forty.features import events
from rouge_forty.features.players.changes import change_player, write_change
from rouge_forty.features.players.credentials import confirm_token
from rouge_forty.features.players.profiles import lock_player
from rouge_forty.store import tokens
from rouge_forty.store.batch import Batch
from rouge_forty.store.database import Database
from rouge_forty.store.players import Player
from rouge_forty.store.tokens import Token


async def erase_self(database: Database, token: Token) -> None:
    await write_change(
        database, lambda batch: _erase(batch, confirm_token(batch, token, even_if_banned=True))
    )


async def erase_player(database: Database, player_id: str, app_id: str | None = None) -> None:
    """Erase a player for the operator, or with `app_id`, for their app."""
    await write_change(database, lambda batch: _erase(batch, lock_player(batch, player_id, app_id)))


def _erase(batch: Batch, player: Player) -> Player:
    tokens.end_all(batch.locked_connection(), player.id)
    events.announce(batch, events.player_deleted(player.id, clock.now(), app_id=player.app_id))
    return change_player(batch, player, erased=True, name=None, app_id=None, external_id=None)
