"""Telling whose a token or an app key is, and whether it still holds."""

from collections.abc import Collection

from rouge_forty import clock, ids
from rouge_forty.errors import Code, Refusal
from rouge_forty.store import Connection, apps, players, tokens
from rouge_forty.store.apps import App
from rouge_forty.store.batch import Batch
from rouge_forty.store.database import Database
from rouge_forty.store.players import Player
from rouge_forty.store.tokens import Holder, Token


def unknown_token() -> Refusal:
    return Refusal(
        Code.UNAUTHENTICATED,
        "this token is unknown, has expired or was ended; send a current one, or none",
    )


def banned() -> Refusal:
    return Refusal(Code.FORBIDDEN, "the operator has banned this player, who can only read")


async def authenticate_player(database: Database, token: str) -> Holder:
    holder = await database.look_up(tokens.holders_by_hash, ids.hash_token(token))
    if holder is None or not holder.token.is_live(clock.now()):
        raise unknown_token()
    return holder


async def authenticate_app(database: Database, key: str) -> App:
    app = await database.look_up(apps.by_key_hash, ids.hash_token(key))
    if app is None:
        raise Refusal(Code.UNAUTHENTICATED, "this app key is unknown or was replaced")
    return app


def still_live(connection: Connection, hashes: Collection[str]) -> set[str]:
    """Return those of the hashes whose token or app key would still be accepted."""
    return {
        *tokens.live_among(connection, hashes, clock.now()),
        *apps.by_key_hash(connection, hashes),
    }


def confirm_player(batch: Batch, player: Player) -> Player:
    """Return the player as they now are, unless erased or banned since the request came in.

    A job calls this before it stores anything for a player, so that no erasure can miss it.
    """
    current = batch.read(players.hold, player.id)
    if current is None or current.erased:
        raise unknown_token()
    if current.banned:
        raise banned()
    return current


def confirm_token(batch: Batch, token: Token, *, even_if_banned: bool = False) -> Player:
    """Lock all servers and return a token's player, unless it has since ended or been banned."""
    holder = tokens.find_holder(batch.locked_connection(), token.token_hash, clock.now())
    if holder is None:
        raise unknown_token()
    if holder.player.banned and not even_if_banned:
        raise banned()
    return holder.player
