"""Finding casual and imported games to delete, and deleting them. No other game ever is."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, select

from rouge_forty.clock import Instant
from rouge_forty.modes import OPEN_MODES
from rouge_forty.store import results
from rouge_forty.store.tables.games import games, history

_VERSIONS = select(games.c.id, games.c.version).where(games.c.mode.in_(OPEN_MODES))


def abandoned_among(
    connection: Connection, game_ids: Collection[str], since: Instant
) -> dict[str, int]:
    """Return the versions of the games that are unfinished and have had no move since a time."""
    last_move = (
        select(history.c.at)
        .where(history.c.game_id == games.c.id, history.c.version == games.c.version)
        .scalar_subquery()
    )
    query = _VERSIONS.where(
        games.c.id.in_(game_ids), games.c.finished_at.is_(None), last_move < since
    )
    return {row.id: row.version for row in connection.execute(query)}


def delete_games(connection: Connection, game_ids: Collection[str]) -> None:
    """Delete locked games, with their histories and results."""
    results.delete_of_games(connection, game_ids)
    connection.execute(delete(history).where(history.c.game_id.in_(game_ids)))
    connection.execute(delete(games).where(games.c.id.in_(game_ids)))
