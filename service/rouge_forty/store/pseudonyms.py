"""The keyed digests by which an app's erased users are recognized."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from rouge_forty.store.attempts import UNENDED
from rouge_forty.store.engine.upsert import upsert
from rouge_forty.store.players import PLAYER_COLUMNS, Player
from rouge_forty.store.tables.games import games
from rouge_forty.store.tables.players import players, pseudonyms


class Pseudonym(NamedTuple):
    player_id: str
    app_id: str
    key: str
    digest: str


def keys_of(connection: Connection, app_id: str) -> list[str]:
    query = select(pseudonyms.c.key).where(pseudonyms.c.app_id == app_id).distinct()
    return list(connection.scalars(query))


def players_with(connection: Connection, app_id: str, key: str, digest: str) -> list[Player]:
    query = (
        select(*PLAYER_COLUMNS)
        .join_from(pseudonyms, players)
        .where(
            pseudonyms.c.app_id == app_id, pseudonyms.c.key == key, pseudonyms.c.digest == digest
        )
    )
    return [Player(*row) for row in connection.execute(query).all()]


def add(connection: Connection, pseudonym: Pseudonym) -> None:
    upsert(connection, pseudonyms, [pseudonym._asdict()])


def needless(connection: Connection, limit: int) -> list[str]:
    """Return players with a pseudonym, but no operator's ban and no challenge yet to end."""
    is_banned = select(players.c.banned).where(players.c.id == pseudonyms.c.player_id)
    has_attempt = UNENDED.where(games.c.player_id == pseudonyms.c.player_id).exists()
    query = select(pseudonyms.c.player_id).where(~is_banned.scalar_subquery(), ~has_attempt)
    return list(connection.scalars(query.limit(limit)))


def remove(connection: Connection, player_ids: Collection[str]) -> None:
    connection.execute(delete(pseudonyms).where(pseudonyms.c.player_id.in_(player_ids)))
