"""Making, finding and changing players. Nobody signs up: each starts as a guest with a token."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rouge_forty import clock, ids
from rouge_forty.errors import invalid, not_found
from rouge_forty.features.contests.series import find_series_to_enter
from rouge_forty.features.players.callers import Caller
from rouge_forty.features.players.changes import change_player, write_change
from rouge_forty.features.players.credentials import confirm, confirm_without_lock
from rouge_forty.store import players
from rouge_forty.store.database import Database
from rouge_forty.store.players import Player
from rouge_forty.store.series import Series
from rouge_forty.store.transaction import WriteTransaction

# A player and a token.
GUEST_ROWS = 2


class Guest(NamedTuple):
    """A new player and their token, which is shown this once and stored only as a hash."""

    player: Player
    token: str

    def add_to(self, transaction: WriteTransaction) -> None:
        transaction.add_player(self.player, ids.hash_token(self.token))


def new_guest(series: Series | None = None, name: str | None = None, bot: bool = False) -> Guest:
    """Return a guest who is yet to be stored: with a series, a guest of its app."""
    player = Player(ids.new_id("player"), name, bot, clock.now())
    if series:
        player = player._replace(app_id=series.app_id, app_is_public=series.app_is_public)
    return Guest(player, ids.new_token())


async def create_player(
    database: Database, caller: Caller, name: str | None, bot: bool, series_id: str | None = None
) -> Guest:
    series = None
    if series_id is not None:
        series = await find_series_to_enter(database, series_id, caller, as_new_guest=True)
    guest = new_guest(series, name, bot)

    def add(transaction: WriteTransaction) -> None:
        confirm_without_lock(transaction, caller).storage.charge(GUEST_ROWS)
        guest.add_to(transaction)

    await database.write(add)
    return guest


async def find_player(database: Database, player_id: str) -> Player:
    player = await database.read(players.find, player_id) if ids.is_id(player_id) else None
    if player is None:
        raise not_found("player")
    return player


def player_to_moderate(
    transaction: WriteTransaction, caller: Caller, player_id: str, *, is_pardon: bool = False
) -> Player:
    """Confirm an app or the operator, and return a player of theirs who is not erased.

    The operator's ban outlives an erasure, so a pardon reaches an erased player who has one.
    """
    app_id = confirm(transaction, caller).reader.app_id
    player = (
        players.find(transaction.locked_connection(), player_id) if ids.is_id(player_id) else None
    )
    if player is None or app_id not in (None, player.app_id):
        raise not_found("player")
    if player.erased and not (is_pardon and player.banned):
        raise not_found("player")
    return player


async def update_profile(database: Database, caller: Caller, changes: Mapping[str, Any]) -> Player:
    """Make the changes that a player asks for themselves."""

    def update(transaction: WriteTransaction) -> Player:
        player = confirm(transaction, caller).holder.player
        if player.bot and changes.get("bot") is False:
            raise invalid("bot", "a bot stays a bot; make a new player to play as a human")
        return change_player(transaction, player, **changes)

    return await write_change(database, update)


async def moderate_player(
    database: Database, caller: Caller, player_id: str, changes: Mapping[str, Any]
) -> Player:
    """Make the changes that the operator or the player's app asks for."""

    def moderate(transaction: WriteTransaction) -> Player:
        is_pardon = changes == {"banned": False}
        player = player_to_moderate(transaction, caller, player_id, is_pardon=is_pardon)
        return change_player(transaction, player, **changes)

    return await write_change(database, moderate)
