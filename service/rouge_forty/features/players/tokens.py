"""A player's tokens: one for each device. One that expires is a session token."""

from typing import NamedTuple

from rouge_forty import clock, ids
from rouge_forty.clock import DAY, SECOND
from rouge_forty.errors import Code, Refusal, not_found
from rouge_forty.features.pagination import Page, page_of, parse_time_cursor, time_cursor
from rouge_forty.features.players.callers import Caller
from rouge_forty.features.players.credentials import confirm
from rouge_forty.rate_limit import Storage
from rouge_forty.store import Connection, tokens
from rouge_forty.store.database import Database
from rouge_forty.store.players import Player
from rouge_forty.store.tokens import Token
from rouge_forty.store.transaction import WriteTransaction

MAX_TOKENS = 100
MAX_LIFETIME_SECONDS = 365 * DAY // SECOND

_SWEPT_AT_A_TIME = 200


class IssuedToken(NamedTuple):
    token: Token
    # What the caller is to send. It is shown this once, and stored only as a hash.
    text: str


def issue_token(
    connection: Connection, player: Player, label: str | None, seconds: int | None, storage: Storage
) -> IssuedToken:
    """Give a player one more token. At the limit, a signed-in user loses their oldest."""
    now, text = clock.now(), ids.new_token()
    surplus = tokens.of_player(connection, player.id, now)[: 1 - MAX_TOKENS]
    if surplus and not player.is_signed_in:
        raise Refusal(
            Code.TOO_MANY_TOKENS,
            f"a player has at most {MAX_TOKENS} tokens; end one that is no longer used",
        )
    storage.charge(1)
    if surplus:
        tokens.end(connection, [token.token_hash for token in surplus])
    expires_at = None if seconds is None else now + seconds * SECOND
    token = Token(ids.hash_token(text), ids.new_id("device"), player.id, now, label, expires_at)
    tokens.add(connection, [token])
    return IssuedToken(token, text)


async def create_token(
    database: Database, caller: Caller, label: str | None, seconds: int | None
) -> IssuedToken:
    def create(transaction: WriteTransaction) -> IssuedToken:
        player = confirm(transaction, caller).holder.player
        return issue_token(transaction.locked_connection(), player, label, seconds, caller.storage)

    return await database.write(create)


async def list_tokens(
    database: Database, player: Player, cursor: str | None, limit: int
) -> Page[Token]:
    after = parse_time_cursor(cursor)
    live = await database.read(tokens.of_player, player.id, clock.now())
    rest = [token for token in live if after is None or (token.created_at, token.id) > after]
    return page_of(rest, limit, lambda token: time_cursor(token.created_at, token.id))


async def end_token(database: Database, caller: Caller, token_id: str) -> None:
    current = caller.holder.token
    if not current.is_lasting and token_id != current.id:
        raise Refusal(Code.FORBIDDEN, "a session token can end only itself")

    def end(transaction: WriteTransaction) -> None:
        player, connection = (
            confirm(transaction, caller).holder.player,
            transaction.locked_connection(),
        )
        live = {token.id: token for token in tokens.of_player(connection, player.id, clock.now())}
        ending = live.pop(token_id, None)
        if ending is None:
            raise not_found("token")
        if ending.is_lasting and not any(token.is_lasting for token in live.values()):
            raise Refusal(
                Code.FORBIDDEN,
                "this is the player's last lasting token; add another first, or erase the player",
            )
        tokens.end(connection, [ending.token_hash])

    await database.write(end)


async def sweep_tokens(database: Database) -> None:
    """Delete the tokens that have expired, which are refused already."""
    while hashes := await database.read(tokens.expired, clock.for_endings(), _SWEPT_AT_A_TIME):
        await database.write(
            lambda transaction: tokens.end(transaction.locked_connection(), hashes),
            size=len(hashes),
        )
