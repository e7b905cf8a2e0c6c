"""Players' tokens and link codes, both stored only as hashes."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, or_, select, update

from rouge_forty import ids
from rouge_forty.clock import Instant
from rouge_forty.store import decisions
from rouge_forty.store.engine.planning import is_among
from rouge_forty.store.players import PLAYER_COLUMNS, Player, add_players, player_in
from rouge_forty.store.tables.players import players, tokens


class Token(NamedTuple):
    token_hash: str
    id: str
    player_id: str
    created_at: Instant
    label: str | None = None
    expires_at: Instant | None = None
    repeat_hash: str | None = None
    repeat_salt: str | None = None

    @property
    def is_lasting(self) -> bool:
        return self.expires_at is None

    def is_live(self, now: Instant) -> bool:
        return self.expires_at is None or self.expires_at > now


class Holder(NamedTuple):
    """A player, and one of their tokens."""

    player: Player
    token: Token


IS_LIVE = or_(tokens.c.expires_at.is_(None), tokens.c.expires_at > bindparam("now"))
_INSERT = insert(tokens)

_COLUMNS = tuple(tokens.c[Token._fields])
_HOLDERS = select(*_COLUMNS, *PLAYER_COLUMNS).join_from(tokens, players)
_IN_HASHES = is_among(tokens.c.token_hash, "hashes")
_BY_HASHES = _HOLDERS.where(_IN_HASHES)
_LIVE_AMONG = select(tokens.c.token_hash).where(_IN_HASHES, IS_LIVE)
_BY_LINK_CODE = _HOLDERS.where(
    tokens.c.link_code_hash == bindparam("hash"), tokens.c.link_code_expires_at > bindparam("now")
)
_OF_PLAYER = (
    select(*_COLUMNS)
    .where(tokens.c.player_id == bindparam("player_id"), IS_LIVE)
    .order_by(tokens.c.created_at, tokens.c.id)
)


def _holder_in(row: Sequence[Any]) -> Holder:
    return Holder(Player(*row[len(_COLUMNS) :]), Token(*row[: len(_COLUMNS)]))


def holders_by_hash(connection: Connection, hashes: Collection[str]) -> dict[str, Holder]:
    """Return the holders of those tokens that are stored, which may have expired."""
    rows = connection.execute(_BY_HASHES, {"hashes": list(hashes)}).all()
    return {holder.token.token_hash: holder for holder in map(_holder_in, rows)}


def find_holder(connection: Connection, token_hash: str, now: Instant) -> Holder | None:
    """Return the holder of a token, if it is live."""
    holder = holders_by_hash(connection, [token_hash]).get(token_hash)
    return holder if holder and holder.token.is_live(now) else None


def find_by_link_code(connection: Connection, code_hash: str, now: Instant) -> Player | None:
    row = connection.execute(_BY_LINK_CODE, {"hash": code_hash, "now": now}).mappings().first()
    return player_in(row) if row else None


def find_repeatable(connection: Connection, repeat_hash: str, made_after: Instant) -> Holder | None:
    query = _HOLDERS.where(tokens.c.repeat_hash == repeat_hash, tokens.c.created_at > made_after)
    row = connection.execute(query).first()
    return _holder_in(row) if row else None


def end_repeats(connection: Connection, token_hash: str) -> None:
    used = update(tokens).filter_by(token_hash=token_hash)
    connection.execute(used.values(repeat_hash=None, repeat_salt=None))


def of_player(connection: Connection, player_id: str, now: Instant) -> list[Token]:
    """Return a player's live tokens, oldest first."""
    rows = connection.execute(_OF_PLAYER, {"player_id": player_id, "now": now}).all()
    return [Token(*row) for row in rows]


def expired(connection: Connection, now: Instant, limit: int) -> list[str]:
    """Return the hashes of some tokens that have expired."""
    query = select(tokens.c.token_hash).where(tokens.c.expires_at <= now).limit(limit)
    return list(connection.scalars(query))


def live_among(connection: Connection, hashes: Collection[str], now: Instant) -> set[str]:
    values = {"hashes": list(hashes), "now": now}
    return set(connection.scalars(_LIVE_AMONG, values).all()) if hashes else set()


def add(connection: Connection, new_tokens: Sequence[Token]) -> None:
    connection.execute(_INSERT, [token._asdict() for token in new_tokens])


def add_guests(connection: Connection, guests: Sequence[tuple[Player, str]]) -> None:
    """Insert new players, each with the lasting token whose hash is beside them."""
    add_players(connection, [player for player, _ in guests])
    first_tokens = [
        Token(token_hash, ids.new_id("device"), player.id, player.created_at)
        for player, token_hash in guests
    ]
    add(connection, first_tokens)


def end_all(connection: Connection, *player_ids: str) -> None:
    connection.execute(delete(tokens).where(tokens.c.player_id.in_(player_ids)))
    decisions.record(connection, players, [decisions.ALL_TOKENS], *player_ids)


def end(connection: Connection, hashes: Collection[str]) -> None:
    ending = delete(tokens).where(tokens.c.token_hash.in_(hashes))
    ended = connection.execute(ending.returning(tokens.c.token_hash, tokens.c.expires_at))
    decisions.record_deletions(
        connection, tokens, {row.token_hash: row.expires_at for row in ended}
    )


def set_link_code(
    connection: Connection, token: Token, code_hash: str, expires_at: Instant
) -> None:
    """Give a token a link code, in place of any other code of its player's."""
    end_link_code(connection, token.player_id)
    connection.execute(
        update(tokens)
        .where(tokens.c.token_hash == token.token_hash)
        .values(link_code_hash=code_hash, link_code_expires_at=expires_at)
    )


def end_link_code(connection: Connection, player_id: str) -> None:
    connection.execute(
        update(tokens)
        .where(tokens.c.player_id == player_id, tokens.c.link_code_hash.is_not(None))
        .values(link_code_hash=None, link_code_expires_at=None)
    )
