"""Games, each read together with its player."""

from collections.abc import Collection, Sequence
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import (
    Connection,
    Executable,
    Row,
    and_,
    bindparam,
    false,
    func,
    insert,
    or_,
    select,
    tuple_,
    update,
)

from rouge_forty import clock
from rouge_forty.clock import Instant
from rouge_forty.modes import OPEN_MODES, Mode
from rouge_forty.rules.history import Snapshot
from rouge_forty.store.engine.planning import is_among, unindexed
from rouge_forty.store.history import EncodedEntry
from rouge_forty.store.players import PLAYER_COLUMNS, Player
from rouge_forty.store.positions import decode_position
from rouge_forty.store.tables.contests import challenges
from rouge_forty.store.tables.games import IS_ATTEMPT, IS_OPEN_RANKED, MAY_EXPIRE, games, history
from rouge_forty.store.tables.players import players, tokens
from rouge_forty.store.tokens import IS_LIVE


class Game(NamedTuple):
    player: Player
    snapshot: Snapshot
    id: str
    variant: str
    mode: Mode
    seed: str | None
    # A custom deck in dealing order, between spaces.
    deck: str | None
    created_at: Instant
    finished_at: Instant | None = None
    challenge_id: str | None = None
    expires_at: Instant | None = None
    difficulty: str | None = None
    # Its challenge's stored `ended`, which holds whatever any clock says later.
    challenge_ended: bool = False
    # Its challenge's, which allows any undo and hints.
    relaxed: bool = False

    def is_overdue(self, now: Instant) -> bool:
        is_past_deadline = self.expires_at is not None and self.expires_at <= now
        return self.finished_at is None and (is_past_deadline or self.challenge_ended)


class LockedGames(NamedTuple):
    by_id: dict[str, Game]
    # The hashes, among those asked about, of the live tokens of these games' players.
    live_tokens: set[str]


# The fields of `Game` that are columns of its table.
_OWN_FIELDS = tuple(name for name in Game._fields if name in games.c)
_SNAPSHOT_COLUMNS = tuple(games.c[Snapshot._fields])
_OTHER_COLUMNS = (
    *games.c[_OWN_FIELDS],
    func.coalesce(challenges.c.ended, false()).label("challenge_ended"),
    func.coalesce(challenges.c.relaxed, false()).label("relaxed"),
)

# In the order of the fields of `Game`, since reading a row by name is slow.
SELECT_GAMES = (
    select(*PLAYER_COLUMNS, *_SNAPSHOT_COLUMNS, *_OTHER_COLUMNS, challenges.c.ends_at)
    .join_from(games, players)
    .outerjoin(challenges, challenges.c.id == games.c.challenge_id)
)
# For `SELECT_GAMES`: the games whose seeds `features.games.secrecy` says are no secret.
IS_RELEASED = or_(
    games.c.mode.in_(OPEN_MODES),
    and_(games.c.mode == Mode.RANKED, games.c.finished_at.is_not(None)),
    challenges.c.ended,
)

_IN_IDS = is_among(games.c.id, "ids")
_BY_IDS = SELECT_GAMES.where(_IN_IDS)
_VERSIONS = select(games.c.id, games.c.version).where(_IN_IDS)
_OF_PLAYER = SELECT_GAMES.where(games.c.player_id == bindparam("player_id"))
_OPEN_RANKED = _OF_PLAYER.where(IS_OPEN_RANKED, games.c.variant == bindparam("variant"))
_ATTEMPT = _OF_PLAYER.where(IS_ATTEMPT, games.c.challenge_id == bindparam("challenge_id"))
_OVERDUE = (
    select(games.c.id)
    .where(MAY_EXPIRE, games.c.expires_at <= bindparam("now"))
    .order_by(games.c.expires_at)
    .limit(bindparam("limit"))
)

# Adding nothing to the hash keeps the planner from looking up every hash for every game.
_is_sent = is_among(tokens.c.token_hash + "", "hashes")
# Locking in id order is what keeps two processes from deadlocking.
_LOCK = {
    may_wait: SELECT_GAMES.add_columns(tokens.c.token_hash)
    .outerjoin(tokens, and_(tokens.c.player_id == players.c.id, _is_sent, IS_LIVE))
    .where(_IN_IDS)
    .order_by(games.c.id)
    .with_for_update(of=games, key_share=True, skip_locked=not may_wait)
    for may_wait in (True, False)
}

_INSERT = insert(games)
# Not `status`, since SQLite rewrites the index of any column that is set, changed or not.
_CHANGED_BY_PLAY = tuple(name for name in Snapshot._fields if name != "status")
_LAST_ENTRY = (
    select(*history.c[_CHANGED_BY_PLAY])
    .where(history.c.game_id == games.c.id)
    .order_by(history.c.version.desc())
    .limit(1)
    .scalar_subquery()
)
_COPY_LAST_ENTRIES = (
    update(games).where(_IN_IDS).values({tuple_(*games.c[_CHANGED_BY_PLAY]): _LAST_ENTRY})
)
_UPDATE = update(games).where(games.c.id == bindparam("game_id"))


def games_in(
    connection: Connection, query: Executable, values: dict[str, Any] | None = None
) -> list[Game]:
    """Run a query that is made from `SELECT_GAMES`."""
    return [_game_in(row) for row in connection.execute(query, values).all()]


def _game_in(row: Row[Any]) -> Game:
    values = iter(row)
    player = Player(*islice(values, len(PLAYER_COLUMNS)))
    position, *rest = islice(values, len(_SNAPSHOT_COLUMNS))
    snapshot = Snapshot(decode_position(row.variant, position), *rest)
    game = Game(player, snapshot, *islice(values, len(_OTHER_COLUMNS)))
    # A close with a grace moves only the challenge's end, which `save_endings` copies.
    if game.challenge_id and game.expires_at and game.finished_at is None:
        return game._replace(expires_at=min(game.expires_at, row.ends_at))
    return game


def add(connection: Connection, new_games: Sequence[tuple[Game, EncodedEntry]]) -> None:
    """Insert games, each beside the last entry of its history."""
    rows = [
        {name: getattr(game, name) for name in _OWN_FIELDS}
        | {name: last[name] for name in Snapshot._fields}
        | {"player_id": game.player.id}
        for game, last in new_games
    ]
    if rows:
        connection.execute(_INSERT, rows)


def save_endings(connection: Connection, ended: Sequence[Game]) -> None:
    rows = [
        {
            "game_id": game.id,
            "status": game.snapshot.status,
            "finished_at": game.finished_at,
            "expires_at": game.expires_at,
        }
        for game in ended
    ]
    if rows:
        connection.execute(_UPDATE, rows)


def copy_last_entries(connection: Connection, game_ids: Collection[str]) -> None:
    """Bring games up to the ends of their stored histories, but for what `save_endings` saves."""
    if game_ids:
        connection.execute(_COPY_LAST_ENTRIES, {"ids": list(game_ids)})


def lock(
    connection: Connection, game_ids: Collection[str], token_hashes: Collection[str], may_wait: bool
) -> LockedGames:
    """Lock games until the transaction ends, and find which of the tokens are their players'.

    Unless it `may_wait`, a game that another transaction has locked is left out.
    """
    locked = LockedGames({}, set())
    values = {"ids": list(game_ids), "hashes": list(token_hashes), "now": clock.now()}
    for row in connection.execute(_LOCK[may_wait], values).all() if game_ids else ():
        game = _game_in(row)
        locked.by_id[game.id] = game
        if row.token_hash is not None:
            locked.live_tokens.add(row.token_hash)
    return locked


def find(connection: Connection, game_id: str) -> Game | None:
    return by_id(connection, [game_id]).get(game_id)


def find_many(connection: Connection, game_ids: Collection[str]) -> list[Game]:
    return games_in(connection, _BY_IDS, {"ids": list(game_ids)})


def by_id(connection: Connection, game_ids: Collection[str]) -> dict[str, Game]:
    return {game.id: game for game in find_many(connection, game_ids)}


def count(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(games)) or 0


def ids_after(connection: Connection, last: str, limit: int) -> list[str]:
    query = select(games.c.id).where(games.c.id > last).order_by(games.c.id).limit(limit)
    return list(connection.scalars(query))


def versions(connection: Connection, game_ids: Collection[str]) -> dict[str, int]:
    rows = connection.execute(_VERSIONS, {"ids": list(game_ids)}).all()
    return {row.id: row.version for row in rows}


def find_attempt(
    connection: Connection, player_id: str, variant_id: str, challenge_id: str | None
) -> Game | None:
    """Return the player's attempt at a challenge, or with none named, their open ranked game."""
    values = {"player_id": player_id, "variant": variant_id, "challenge_id": challenge_id}
    return next(
        iter(games_in(connection, _ATTEMPT if challenge_id else _OPEN_RANKED, values)), None
    )


def in_play_in_series(
    connection: Connection, player_id: str, variant_id: str, series_id: str
) -> list[Game]:
    """Return a player's attempts that are in play at a series' days, oldest first."""
    # These are the first columns of an index.
    kind = {"status": "playing", "variant": variant_id, "mode": Mode.CHALLENGE}
    query = _OF_PLAYER.where(
        *(games.c[name] == value for name, value in kind.items()),
        unindexed(challenges.c.series_id == series_id),
    )
    return games_in(connection, query.order_by(games.c.created_at), {"player_id": player_id})


def overdue(connection: Connection, now: Instant, limit: int) -> list[str]:
    return list(connection.scalars(_OVERDUE, {"now": now, "limit": limit}))
