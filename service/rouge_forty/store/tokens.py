"""Players' tokens and link codes, both stored only as hashes."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, or_, select

from rouge_forty import ids
from rouge_forty.clock import Instant
from rouge_forty.store.engine.rows import Selection
from rouge_forty.store.players import Player
from rouge_forty.store.tables.players import players, tokens


class Token(NamedTuple):
    token_hash: str
    id: str
    player_id: str
    created_at: Instant
    label: str | None = None
    expires_at: Instant | None = None

    @property
    def is_lasting(self) -> bool:
        return self.expires_at is None


class Holder(NamedTuple):
    """A player, and one of their live tokens."""

    player: Player
    token: Token


_IS_LIVE = or_(tokens.c.expires_at.is_(None), tokens.c.expires_at > bindparam("now"))
_INSERT = insert(tokens)
_INSERT_PLAYERS = insert(players)

_holders = Selection()
_read_player = _holders.fields(Player, players)
_read_token = _holders.fields(Token, tokens)
_HOLDERS = _holders.select().join_from(tokens, players).where(_IS_LIVE)
_BY_HASH = _HOLDERS.where(tokens.c.token_hash == bindparam("hash"))


def find_holder(connection: Connection, token_hash: str, now: Instant) -> Holder | None:
    row = connection.execute(_BY_HASH, {"hash": token_hash, "now": now}).first()
    if row is None:
        from rouge_forty.store.players import find_by_token

        player = find_by_token(connection, token_hash)
        return player and Holder(player, Token(token_hash, "", player.id, 0))
    return Holder(_read_player(row), _read_token(row))


def live_among(connection: Connection, hashes: Collection[str], now: Instant) -> set[str]:
    query = select(tokens.c.token_hash).where(tokens.c.token_hash.in_(hashes), _IS_LIVE)
    old = select(players.c.token_hash).where(players.c.token_hash.in_(hashes))
    return {*connection.scalars(query, {"now": now}), *connection.scalars(old)}


def add(connection: Connection, new_tokens: Sequence[Token]) -> None:
    connection.execute(_INSERT, [token._asdict() for token in new_tokens])


def add_guests(connection: Connection, guests: Sequence[tuple[Player, str]]) -> None:
    """Insert new players, each with the lasting token whose hash is beside them."""
    connection.execute(
        _INSERT_PLAYERS, [{**player._asdict(), "token_hash": hashed} for player, hashed in guests]
    )
    first_tokens = [
        Token(token_hash, ids.new_id("device"), player.id, player.created_at)
        for player, token_hash in guests
    ]
    add(connection, first_tokens)


def end_all(connection: Connection, player_id: str) -> None:
    connection.execute(delete(tokens).where(tokens.c.player_id == player_id))
