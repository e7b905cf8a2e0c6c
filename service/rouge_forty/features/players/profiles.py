"""Players: guests with a token, and no signup."""

from typing import NamedTuple, TypedDict

from rouge_forty import clock, ids
from rouge_forty.errors import Code, Refusal, invalid, not_found
from rouge_forty.store import players, tokens
from rouge_forty.store.engine.batch import Batch
from rouge_forty.store.engine.database import Database
from rouge_forty.store.players import Player


class Credentials(NamedTuple):
    """A player with a fresh token, which is shown this once and stored only as a hash."""

    player: Player
    token: str

    def add_to(self, batch: Batch) -> None:
        batch.add_player(self.player, ids.hash_token(self.token))


class ProfileEdit(TypedDict, total=False):
    name: str | None
    bot: bool


def new_guest(name: str | None = None, bot: bool = False) -> Credentials:
    return Credentials(Player(ids.new_id("player"), name, bot, clock.now()), ids.new_token())


async def create_player(database: Database, name: str | None, bot: bool) -> Credentials:
    guest = new_guest(name, bot)
    await database.write(guest.add_to)
    return guest


def _unknown_token() -> Refusal:
    return Refusal(
        Code.UNAUTHENTICATED, "this token is unknown or was replaced; send a current one, or none"
    )


async def authenticate(database: Database, token: str) -> Player:
    player = await database.read(players.find_by_token, ids.hash_token(token))
    if player is None:
        raise _unknown_token()
    return player


async def find_player(database: Database, player_id: str) -> Player:
    player = await database.read(players.find, player_id) if ids.is_id(player_id) else None
    if player is None:
        raise not_found("player")
    return player


def _holder_of(batch: Batch, token: str) -> Player:
    """Checked again inside the transaction, in case the token was replaced a moment ago."""
    player = players.find_by_token(batch.lock_all_servers(), ids.hash_token(token))
    if player is None:
        raise _unknown_token()
    return player


async def update_player(database: Database, token: str, changes: ProfileEdit) -> Player:
    def update(batch: Batch) -> Player:
        player = _holder_of(batch, token)
        if player.bot and changes.get("bot") is False:
            raise invalid("bot", "a bot stays a bot; make a new player to play as a human")
        if changes:
            players.change(batch.lock_all_servers(), player.id, **changes)
        return player._replace(**changes)

    return await database.write(update)


async def replace_token(database: Database, token: str) -> str:
    new_token = ids.new_token()

    def replace(batch: Batch) -> None:
        player = _holder_of(batch, token)
        players.change(batch.lock_all_servers(), player.id, token_hash=ids.hash_token(new_token))
        tokens.end_all(batch.lock_all_servers(), player.id)
        token_row = tokens.Token(
            ids.hash_token(new_token), ids.new_id("device"), player.id, clock.now()
        )
        tokens.add(batch.lock_all_servers(), [token_row])

    await database.write(replace)
    return new_token


async def set_hidden(database: Database, player_id: str, hidden: bool) -> Player:
    """Take a player off the leaderboards, or put them back. Their results stay."""
    player = await find_player(database, player_id)
    await database.write(
        lambda batch: players.change(batch.lock_all_servers(), player.id, hidden=hidden)
    )
    return player
