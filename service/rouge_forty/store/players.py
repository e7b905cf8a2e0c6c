"""Players."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, RowMapping, bindparam, insert, select, tuple_, update

from rouge_forty.clock import Instant
from rouge_forty.store.apps import is_public
from rouge_forty.store.tables.players import players


class Player(NamedTuple):
    id: str
    name: str | None
    bot: bool
    created_at: Instant
    app_id: str | None = None
    # The app's own id for this user. Only that app and the operator may learn it.
    external_id: str | None = None
    erased: bool = False
    # These two are the operator's.
    banned: bool = False
    hidden: bool = False
    hidden_by_app: bool = False
    banned_by_app: bool = False
    # This is kept with the app.
    app_is_public: bool | None = None

    @property
    def is_signed_in(self) -> bool:
        """Whether an app vouches for them. Its guests have an `app_id`, but could be anyone."""
        return self.external_id is not None

    @property
    def may_play(self) -> bool:
        return not (self.banned or self.banned_by_app)

    @property
    def listed(self) -> bool:
        """Whether they are on the boards."""
        return self.may_play and not (self.hidden or self.hidden_by_app or self.erased)

    @property
    def flags(self) -> "Flags":
        return Flags(self.bot, not self.listed, self.app_id)


class Flags(NamedTuple):
    """What decides the boards on which a player appears. Each of their standings has a copy."""

    bot: bool
    hidden: bool
    app_id: str | None = None


SANCTIONS = ("banned", "banned_by_app", "hidden", "hidden_by_app")

_STORED = [name for name in Player._fields if name in players.c]
PLAYER_COLUMNS = (*players.c[tuple(_STORED)], is_public(players.c.app_id).label("app_is_public"))

_INSERT = insert(players)
_SELECT = select(*PLAYER_COLUMNS)
_BY_ID = _SELECT.where(players.c.id == bindparam("id"))
_ID = select(players.c.id).where(players.c.id == bindparam("id"))
_HOLD = _ID.with_for_update(read=True, key_share=True)
_UNLESS_HELD = _ID.with_for_update(skip_locked=True)
_BY_IDS = _SELECT.where(players.c.id.in_(bindparam("ids", expanding=True)))


def player_in(row: RowMapping) -> Player:
    """Return the player in a row of any query that selects `PLAYER_COLUMNS`."""
    return Player(*[row[column] for column in PLAYER_COLUMNS])


def find(connection: Connection, player_id: str) -> Player | None:
    row = connection.execute(_BY_ID, {"id": player_id}).first()
    return Player(*row) if row else None


def flags(connection: Connection, player_ids: Collection[str]) -> dict[str, Flags]:
    """Return the flags of those of the players who exist."""
    return {player.id: player.flags for player in find_many(connection, player_ids)}


def find_many(connection: Connection, player_ids: Collection[str]) -> list[Player]:
    return [Player(*row) for row in connection.execute(_BY_IDS, {"ids": list(player_ids)}).all()]


def of_app(
    connection: Connection,
    app_id: str,
    external_id: str | None,
    after: tuple[Instant, str] | None = None,
    limit: int = 1,
) -> list[Player]:
    """Return an app's players, oldest first, or only the one with `external_id`."""
    query = _SELECT.where(players.c.app_id == app_id)
    if external_id is None:
        query = query.order_by(players.c.created_at, players.c.id)
    else:
        query = query.where(players.c.external_id == external_id)
    if after is not None:
        query = query.where(tuple_(players.c.created_at, players.c.id) > after)
    return [Player(*row) for row in connection.execute(query.limit(limit)).all()]


def add_players(connection: Connection, new_players: Sequence[Player]) -> None:
    connection.execute(
        _INSERT, [{name: getattr(each, name) for name in _STORED} for each in new_players]
    )


def save(connection: Connection, player: Player) -> None:
    """Store a changed player. Go through `change_player`, which also tells the boards."""
    values = {name: getattr(player, name) for name in _STORED if name != "id"}
    connection.execute(update(players).where(players.c.id == player.id).values(values))


def hold(connection: Connection, player_id: str) -> None:
    """Make `is_held` true of a player until the transaction ends.

    It is the lock that a foreign key to the player takes anyway, and no change waits for it.
    """
    connection.execute(_HOLD, {"id": player_id}).all()


def is_held(connection: Connection, player_id: str) -> bool:
    """Whether another server's open transaction may yet store something for the player."""
    return connection.execute(_UNLESS_HELD, {"id": player_id}).first() is None
