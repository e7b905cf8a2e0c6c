"""Telling whose a token or an app key is, and whether it still holds."""

from collections.abc import Collection

from rouge_forty import clock, ids
from rouge_forty.errors import Code, Refusal
from rouge_forty.features.players.callers import Caller
from rouge_forty.store import Connection, apps, players, tokens
from rouge_forty.store.apps import App
from rouge_forty.store.database import Database
from rouge_forty.store.tokens import Holder
from rouge_forty.store.transaction import WriteTransaction


def unknown_token() -> Refusal:
    return Refusal(
        Code.UNAUTHENTICATED,
        "this token is unknown, has expired or was ended; send a current one, or none",
    )


def _unknown_key() -> Refusal:
    return Refusal(Code.UNAUTHENTICATED, "this app key is unknown or was replaced")


def banned() -> Refusal:
    return Refusal(Code.FORBIDDEN, "this player is banned, and can only read")


async def authenticate_player(database: Database, token: str) -> Holder:
    holder = await database.look_up(tokens.holders_by_hash, ids.hash_token(token))
    if holder is None or not holder.token.is_live(clock.now()):
        raise unknown_token()
    if holder.token.repeat_hash:
        # Its reply has arrived, so the token that it replaced may not ask again.
        used = holder.token.token_hash
        await database.write(
            lambda transaction: tokens.end_repeats(transaction.locked_connection(), used)
        )
    return holder


async def authenticate_app(database: Database, key: str) -> App:
    app = await database.look_up(apps.by_key_hash, ids.hash_token(key))
    if app is None:
        raise _unknown_key()
    return app


def still_live(connection: Connection, hashes: Collection[str]) -> set[str]:
    """Return those of the hashes whose token or app key would still be accepted."""
    return {
        *tokens.live_among(connection, hashes, clock.now()),
        *apps.by_key_hash(connection, hashes),
    }


def confirm(
    transaction: WriteTransaction, caller: Caller, *, even_if_banned: bool = False
) -> Caller:
    """Return the caller as they now are. Raises `Refusal` if they were revoked or banned since.

    A job for a request calls this first. It takes the lock that every revocation takes.
    """
    return _as_now(transaction.locked_connection(), caller, even_if_banned)


def confirm_without_lock(transaction: WriteTransaction, caller: Caller) -> Caller:
    """`confirm`, for a job that only adds a game or a guest, and so need not wait for that lock.

    The player's row is held instead, so that no erasure can miss the game.
    """
    if caller.player:
        transaction.read(players.hold, caller.player.id)
    return transaction.read(_as_now, caller, even_if_banned=False)


def confirm_token(transaction: WriteTransaction, caller: Caller) -> None:
    """Raise `Refusal` if the token has ended. Naming it to `Database.write` saves a query."""
    if caller.credential is not None and not transaction.is_live(caller.credential):
        raise unknown_token()


def _as_now(connection: Connection, caller: Caller, even_if_banned: bool) -> Caller:
    if caller.credential is None:
        return caller
    if caller.app:
        if (
            app := apps.by_key_hash(connection, [caller.credential]).get(caller.credential)
        ) is None:
            raise _unknown_key()
        return caller._replace(app=app)
    if (holder := tokens.find_holder(connection, caller.credential, clock.now())) is None:
        raise unknown_token()
    if not (holder.player.may_play or even_if_banned):
        raise banned()
    return caller._replace(player=holder.player)
