"""Games, each read together with its player."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, and_, bindparam, false, func, insert, or_, select, update

from rouge_forty.clock import Instant
from rouge_forty.modes import OPEN_MODES, Mode
from rouge_forty.rules.history import Snapshot
from rouge_forty.store.engine.bulk import BulkStatement
from rouge_forty.store.engine.planning import is_among
from rouge_forty.store.engine.rows import Row, Selection
from rouge_forty.store.history import ENTRY_COLUMNS, EncodedEntry, select_snapshot
from rouge_forty.store.players import Player
from rouge_forty.store.tables.contests import challenges
from rouge_forty.store.tables.games import IS_ATTEMPT, IS_OPEN_RANKED, MAY_EXPIRE, games
from rouge_forty.store.tables.players import players, tokens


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

    def is_overdue(self, now: Instant) -> bool:
        is_past_deadline = self.expires_at is not None and self.expires_at <= now
        return self.finished_at is None and (is_past_deadline or self.challenge_ended)


class LockedGames(NamedTuple):
    by_id: dict[str, Game]
    # When each token expires, if ever, by its player's id and its hash.
    token_ends: dict[tuple[str, str], Instant | None]


def _select_games(selection: Selection) -> tuple[Select[*tuple[Any, ...]], Callable[[Row], Game]]:
    read = selection.fields(
        Game,
        games,
        player=selection.fields(Player, players),
        snapshot=select_snapshot(selection, games, games.c.variant),
        challenge_ended=func.coalesce(challenges.c.ended, false()),
    )
    is_its_challenge = challenges.c.id == games.c.challenge_id
    return selection.select().join_from(games, players).outerjoin(
        challenges, is_its_challenge
    ), read


SELECT_GAMES, read_game = _select_games(Selection())
# For `SELECT_GAMES`: the games whose seeds `features.games.secrecy` says are no secret.
IS_RELEASED = or_(
    games.c.mode.in_(OPEN_MODES),
    and_(games.c.mode == Mode.RANKED, games.c.finished_at.is_not(None)),
    challenges.c.ended,
)

_BY_ID = SELECT_GAMES.where(games.c.id == bindparam("id"))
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

_locking = Selection()
_read_token_hash = _locking.column(tokens.c.token_hash)
_read_token_end = _locking.column(tokens.c.expires_at)
_select_locked, _read_locked = _select_games(_locking)
# Adding nothing to the hash keeps the planner from looking up every hash for every game.
_is_sent = is_among(tokens.c.token_hash + "", "hashes")
# Locking in id order is what keeps two processes from deadlocking.
_LOCK = {
    may_wait: _select_locked.outerjoin(tokens, and_(tokens.c.player_id == players.c.id, _is_sent))
    .where(_IN_IDS)
    .order_by(games.c.id)
    .with_for_update(of=games, key_share=True, skip_locked=not may_wait)
    for may_wait in (True, False)
}

_INSERT = insert(games)
_OWN_FIELDS = [name for name in Game._fields if name in games.c]


def _update_of(names: Sequence[str]) -> BulkStatement:
    return BulkStatement(
        [*ENTRY_COLUMNS, games.c.finished_at],
        lambda rows: (
            update(games)
            .where(games.c.id == rows.c.game_id)
            .values({name: rows.c[name] for name in names})
        ),
    )


# SQLite rewrites every index of a column that is set, so a plain move leaves the status alone.
_UPDATE_PLAYING = _update_of([name for name in Snapshot._fields if name != "status"])
_UPDATE_FINISHED = _update_of([*Snapshot._fields, "finished_at"])


def add(connection: Connection, new_games: Sequence[tuple[Game, EncodedEntry]]) -> None:
    """Insert games, each beside the last entry of its history."""
    rows = [
        {name: getattr(game, name) for name in _OWN_FIELDS}
        | {"player_id": game.player.id}
        | {
            column.name: value
            for column, value in zip(ENTRY_COLUMNS, last, strict=True)
            if column.name in Snapshot._fields
        }
        for game, last in new_games
    ]
    if rows:
        connection.execute(_INSERT, rows)


def check_only_play_changed(before: Game, after: Game) -> None:
    """Raise `TypeError` if the games differ in a field that `update_to` would not save."""
    if before._replace(snapshot=after.snapshot, finished_at=after.finished_at) != after:
        raise TypeError("play saves only a game's snapshot and finished_at; see games.update_to")


def update_to(connection: Connection, changed: Sequence[tuple[Game, EncodedEntry]]) -> None:
    """Bring games up to the last entry of their histories, which is beside each."""
    rows = [(*last, game.finished_at) for game, last in changed]
    _UPDATE_PLAYING.run(connection, [row for row in rows if row[-1] is None])
    _UPDATE_FINISHED.run(connection, [row for row in rows if row[-1] is not None])


def lock(
    connection: Connection, game_ids: Collection[str], token_hashes: Collection[str], may_wait: bool
) -> LockedGames:
    """Lock games until the transaction ends, and find which of the tokens are their players'.

    Unless it `may_wait`, a game that another transaction has locked is left out.
    """
    locked = LockedGames({}, {})
    values = {"ids": game_ids, "hashes": token_hashes}
    for row in connection.execute(_LOCK[may_wait], values).all() if game_ids else ():
        game = _read_locked(row)
        locked.by_id[game.id] = game
        if (token_hash := _read_token_hash(row)) is not None:
            locked.token_ends[game.player.id, token_hash] = _read_token_end(row)
    return locked


def find(connection: Connection, game_id: str) -> Game | None:
    row = connection.execute(_BY_ID, {"id": game_id}).first()
    return read_game(row) if row else None


def find_many(connection: Connection, game_ids: Collection[str]) -> list[Game]:
    return [read_game(row) for row in connection.execute(_BY_IDS, {"ids": game_ids}).all()]


def by_id(connection: Connection, game_ids: Collection[str]) -> dict[str, Game]:
    return {game.id: game for game in find_many(connection, game_ids)}


def count(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(games)) or 0


def ids_after(connection: Connection, last: str, limit: int) -> list[str]:
    query = select(games.c.id).where(games.c.id > last).order_by(games.c.id).limit(limit)
    return list(connection.scalars(query))


def versions(connection: Connection, game_ids: Collection[str]) -> dict[str, int]:
    rows = connection.execute(_VERSIONS, {"ids": game_ids}).all()
    return {row.id: row.version for row in rows}


def find_attempt(
    connection: Connection, player_id: str, variant_id: str, challenge_id: str | None
) -> Game | None:
    """Return the player's attempt at a challenge, or with none named, their open ranked game."""
    values = {"player_id": player_id, "variant": variant_id, "challenge_id": challenge_id}
    row = connection.execute(_ATTEMPT if challenge_id else _OPEN_RANKED, values).first()
    return read_game(row) if row else None


def overdue(connection: Connection, now: Instant, limit: int) -> list[str]:
    return list(connection.scalars(_OVERDUE, {"now": now, "limit": limit}))
