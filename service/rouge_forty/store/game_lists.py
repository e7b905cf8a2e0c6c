"""Lists of one player's games. Every filter is served by an index, however few games match."""

from functools import cache
from itertools import product
from typing import Any, NamedTuple, get_args

from sqlalchemy import ColumnElement, Connection, Select, bindparam, select, tuple_, union_all

from rouge_forty.clock import Instant
from rouge_forty.modes import Mode
from rouge_forty.rules.catalog import VARIANTS
from rouge_forty.rules.history import Status
from rouge_forty.store.games import IS_RELEASED, SELECT_GAMES, Game, by_id, games_in
from rouge_forty.store.tables.games import IS_ATTEMPT, games

_AGE = tuple_(games.c.created_at, games.c.id)
_END_OF_TIME = (2**62, "")


class Filter(NamedTuple):
    status: str | None = None
    variant: str | None = None
    modes: tuple[Mode, ...] = ()
    challenge_id: str | None = None
    # It matches only a seed that is no secret.
    seed: str | None = None


def newest_first(
    connection: Connection,
    player_id: str,
    wanted: Filter,
    before: tuple[Instant, str] | None,
    limit: int,
) -> list[Game]:
    if wanted.challenge_id is None and wanted.seed is None and wanted != Filter():
        return _of_kinds(connection, player_id, wanted, before or _END_OF_TIME, limit)
    query = SELECT_GAMES.where(games.c.player_id == player_id, *_conditions(wanted))
    if before is not None:
        query = query.where(before > _AGE)
    query = query.order_by(games.c.created_at.desc(), games.c.id.desc()).limit(limit)
    return games_in(connection, query)


def released_oldest_first(
    connection: Connection, player_id: str, after: tuple[Instant, str] | None, limit: int
) -> list[Game]:
    query = SELECT_GAMES.where(games.c.player_id == player_id, IS_RELEASED)
    if after is not None:
        query = query.where(after < _AGE)
    query = query.order_by(games.c.created_at, games.c.id).limit(limit)
    return games_in(connection, query)


def _conditions(wanted: Filter) -> list[Any]:
    conditions: list[Any] = []
    if wanted.status is not None:
        conditions.append(games.c.status == wanted.status)
    if wanted.variant is not None:
        conditions.append(games.c.variant == wanted.variant)
    if wanted.modes:
        conditions.append(games.c.mode.in_(wanted.modes))
    if wanted.challenge_id is not None:
        conditions += [IS_ATTEMPT, games.c.challenge_id == wanted.challenge_id]
    if wanted.seed is not None:
        conditions += [IS_RELEASED, games.c.seed == wanted.seed]
    return conditions


def _of_kinds(
    connection: Connection, player_id: str, wanted: Filter, before: tuple[Instant, str], limit: int
) -> list[Game]:
    """Merge the newest games of each matching status, variant and mode, which one index lists."""
    kinds = list(
        product(
            get_args(Status) if wanted.status is None else [wanted.status],
            VARIANTS if wanted.variant is None else [wanted.variant],
            set(wanted.modes) or Mode,
        )
    )
    values = {"player_id": player_id, "time": before[0], "id": before[1], "limit": limit}
    for number, (status, variant, mode) in enumerate(kinds):
        values |= {f"status{number}": status, f"variant{number}": variant, f"mode{number}": mode}
    game_ids = list(connection.scalars(_newest_ids(len(kinds)), values))
    found = by_id(connection, game_ids)
    return [found[game_id] for game_id in game_ids if game_id in found]


@cache
def _newest_ids(kinds: int) -> Select[str]:
    def of_kind(number: int) -> Select[Any]:
        is_of_kind: list[ColumnElement[bool]] = [
            games.c[name] == bindparam(f"{name}{number}") for name in ("status", "variant", "mode")
        ]
        is_earlier = (
            tuple_(bindparam("time", type_=games.c.created_at.type), bindparam("id")) > _AGE
        )
        newest = (
            select(games.c.created_at, games.c.id)
            .where(games.c.player_id == bindparam("player_id"), *is_of_kind, is_earlier)
            .order_by(games.c.created_at.desc(), games.c.id.desc())
            .limit(bindparam("limit"))
        )
        return select(newest.subquery())

    every = union_all(*map(of_kind, range(kinds))).subquery()
    order = (every.c.created_at.desc(), every.c.id.desc())
    return select(every.c.id).order_by(*order).limit(bindparam("limit"))
