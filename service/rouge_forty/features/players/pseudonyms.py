"""Recognizing an app's user who was erased and signs in again.

Erasure must not buy a second attempt, or lift the operator's ban. So a keyed digest of the user's
external id outlives them, but only until the challenges that they attempted end and the ban goes.
"""

import hmac

from rouge_forty import ids
from rouge_forty.features.players.changes import change_player
from rouge_forty.store import Connection, attempts, pseudonyms
from rouge_forty.store.database import Database
from rouge_forty.store.players import Player
from rouge_forty.store.pseudonyms import Pseudonym
from rouge_forty.store.transaction import WriteTransaction

_FORGOTTEN_AT_A_TIME = 200


def _digest(key: str, external_id: str) -> str:
    return hmac.new(key.encode(), external_id.encode(), "sha256").hexdigest()


def keep_pseudonym(transaction: WriteTransaction, player: Player) -> None:
    """Store the pseudonym of a player who is about to be erased, if there is a reason to."""
    if player.app_id is None or player.external_id is None:
        return
    connection = transaction.locked_connection()
    is_starting = any(
        game.challenge_id and game.player.id == player.id for game in transaction.new_games
    )
    if player.banned or is_starting or attempts.unended_of(connection, [player.id]):
        key, *_ = pseudonyms.keys_of(connection, player.app_id) or [ids.new_hmac_key()]
        digest = _digest(key, player.external_id)
        pseudonyms.add(connection, Pseudonym(player.id, player.app_id, key, digest))


def _predecessors(connection: Connection, player: Player) -> list[Player]:
    """Return the erased players who were the same user of the same app."""
    app_id, external_id = player.app_id, player.external_id
    if app_id is None or external_id is None:
        return []
    return [
        erased
        for key in pseudonyms.keys_of(connection, app_id)
        for erased in pseudonyms.players_with(connection, app_id, key, _digest(key, external_id))
    ]


def inherit_ban(transaction: WriteTransaction, player: Player) -> Player:
    """Move the operator's ban from a new user's predecessors to them, where it can be lifted."""
    for erased in _predecessors(transaction.locked_connection(), player):
        if erased.banned:
            change_player(transaction, erased, banned=False)
            player = change_player(transaction, player, banned=True)
    return player


async def spent_challenges(database: Database, player: Player) -> set[str]:
    """Return the challenges, yet to end, that a user attempted before they were erased."""

    def read(connection: Connection) -> set[str]:
        erased = [each.id for each in _predecessors(connection, player)]
        return attempts.unended_of(connection, erased) if erased else set()

    return await database.read(read) if player.is_signed_in else set()


async def forget_pseudonyms(database: Database) -> None:
    """Delete the pseudonyms that there is no longer a reason to keep."""
    while player_ids := await database.read(pseudonyms.needless, _FORGOTTEN_AT_A_TIME):
        await database.write(
            lambda transaction: pseudonyms.remove(transaction.locked_connection(), player_ids),
            size=len(player_ids),
        )
