"""Results: one for each finished game, numbered in the order in which they were committed."""

from collections.abc import Collection, Mapping
from itertools import product
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    RowMapping,
    bindparam,
    delete,
    false,
    func,
    insert,
    or_,
    select,
)

from rouge_forty.clock import Instant
from rouge_forty.modes import Mode
from rouge_forty.rules.history import Status
from rouge_forty.store.engine.planning import equals_parameter, spelled_out, unindexed
from rouge_forty.store.players import PLAYER_COLUMNS, Player, player_in
from rouge_forty.store.tables.apps import apps
from rouge_forty.store.tables.contests import CHALLENGES_WITH_PARENTS, challenges, inherited, series
from rouge_forty.store.tables.games import games
from rouge_forty.store.tables.players import players, unsettled_players
from rouge_forty.store.tables.results import results

# Up to this many results are looked through in one query, whatever the filter.
_SHORT_SPAN = 100
# The columns before `id` in each index, by the first of them.
_INDEXED = {index.columns[0].name: index.columns.keys()[:-1] for index in results.indexes}


class Outcome(NamedTuple):
    """How a game ended."""

    game_id: str
    player_id: str
    variant: str
    mode: Mode
    status: Status
    score: int
    move_count: int
    undo_count: int
    duration_ms: int
    finished_at: Instant
    challenge_id: str | None
    # These three are kept with the game.
    seed: str | None
    created_at: Instant
    expires_at: Instant | None
    # This is kept with the challenge, and can turn true later.
    challenge_ended: bool = False


class Result(NamedTuple):
    id: int
    player: Player
    outcome: Outcome
    tournament_id: str | None = None
    series_id: str | None = None
    relaxed: bool = False


class Filter(NamedTuple):
    """The values that each column of a result may have, with the narrowest kind of filter first.

    A column with none listed may have any.
    """

    player_id: tuple[str, ...] = ()
    challenge_id: tuple[str, ...] = ()
    tournament_id: tuple[str, ...] = ()
    series_id: tuple[str, ...] = ()
    app_id: tuple[str, ...] = ()
    variant: tuple[str, ...] = ()
    mode: tuple[Mode, ...] = tuple(Mode)


class Audience(NamedTuple):
    """Who a list of results is for. It leaves out other private apps' contests."""

    app_id: str | None = None
    # They see only the series of this app that admit guests.
    guest_of: str | None = None


def one_or_any(value: str | None) -> tuple[str, ...]:
    """Return a filter's values, given one value or none."""
    return () if value is None else (value,)


_IS_ITS_CHALLENGE = challenges.c.id == bindparam("challenge")
_INSERT = insert(results).values(
    app_id=select(func.coalesce(players.c.app_id, unsettled_players.c.app_id))
    .outerjoin_from(players, unsettled_players)
    .where(players.c.id == bindparam("player"))
    .scalar_subquery(),
    tournament_id=select(challenges.c.tournament_id).where(_IS_ITS_CHALLENGE).scalar_subquery(),
    series_id=select(challenges.c.series_id).where(_IS_ITS_CHALLENGE).scalar_subquery(),
    contest_app_id=select(inherited("app_id"))
    .select_from(CHALLENGES_WITH_PARENTS)
    .where(_IS_ITS_CHALLENGE)
    .scalar_subquery(),
)
_SELECT = (
    select(
        results,
        *games.c["seed", "created_at", "expires_at"],
        func.coalesce(challenges.c.ended, false()).label("challenge_ended"),
        func.coalesce(challenges.c.relaxed, false()).label("relaxed"),
        *PLAYER_COLUMNS,
    )
    .join_from(results, games)
    .join(players, players.c.id == results.c.player_id)
    .outerjoin(challenges, challenges.c.id == results.c.challenge_id)
    .order_by(results.c.id)
)
_OF_GAME = _SELECT.where(results.c.game_id == bindparam("game_id"))
_WITH_IDS = _SELECT.where(results.c.id.in_(bindparam("ids", expanding=True)))
_BEYOND_SPAN = (
    select(results.c.id)
    .where(results.c.id > bindparam("after"))
    .order_by(results.c.id)
    .offset(bindparam("span"))
    .limit(1)
)
_ROUNDS_FROM = select(results.c.id, results.c.tournament_id).where(
    results.c.id >= bindparam("first")
)


def _outcome_in(row: RowMapping) -> Outcome:
    return Outcome(*[row[name] for name in Outcome._fields])


def _result_in(row: RowMapping) -> Result:
    contest = (row[name] for name in ("tournament_id", "series_id", "relaxed"))
    return Result(row["id"], player_in(row), _outcome_in(row), *contest)


def of_game(connection: Connection, game_id: str) -> Outcome | None:
    row = connection.execute(_OF_GAME, {"game_id": game_id}).mappings().first()
    return _outcome_in(row) if row else None


def find_many(connection: Connection, ids: Collection[int]) -> list[Result]:
    """Return those of the results that still exist, oldest first."""
    rows = connection.execute(_WITH_IDS, {"ids": list(ids)}).mappings().all() if ids else []
    return [_result_in(row) for row in rows]


def add(connection: Connection, numbered: Mapping[int, Outcome]) -> None:
    """Store outcomes under their ids. The caller holds the lock of all servers."""
    rows = [
        {"id": number, "player": each.player_id, "challenge": each.challenge_id, **each._asdict()}
        for number, each in numbered.items()
    ]
    connection.execute(_INSERT, rows)


def tournaments_from(connection: Connection, first: int) -> dict[int, str | None]:
    """Return the tournament of each of the newest results, by the result's id."""
    rows = connection.execute(_ROUNDS_FROM, {"first": first})
    return {row.id: row.tournament_id for row in rows}


def delete_of_games(connection: Connection, game_ids: Collection[str]) -> None:
    """Delete the games' results. Their ids stay valid as cursors, and are never used again."""
    connection.execute(delete(results).where(results.c.game_id.in_(game_ids)))


def ids_between(
    connection: Connection,
    wanted: Filter,
    after: int,
    last: int,
    limit: int,
    audience: Audience | None = None,
) -> list[int]:
    """Return the ids of the first matching results above `after`, up to `last`."""
    if wanted.challenge_id or wanted.tournament_id or wanted.series_id:
        if Mode.CHALLENGE not in wanted.mode:
            return []
        wanted = wanted._replace(mode=(Mode.CHALLENGE,))
    filters = {name: values for name, values in wanted._asdict().items() if values}
    ids = select(results.c.id).limit(limit)
    if audience is not None:
        ids = ids.where(unindexed(_is_for(audience)))
    beyond = connection.scalar(_BEYOND_SPAN, {"after": after, "span": _SHORT_SPAN})
    if beyond is None or beyond > last:
        matching = ids.where(results.c.id.between(after + 1, last), *_checks(filters))
        return list(connection.scalars(matching.order_by(results.c.id)))

    # One value at a time, so that each query walks an index in order and stops at the limit.
    leading = next(iter(filters))
    walked = {name: filters.pop(name) for name in _INDEXED[leading]}
    query = ids.where(
        equals_parameter(results.c[leading], leading),
        *(results.c[name] == bindparam(name) for name in walked if name != leading),
        results.c.id > spelled_out("after"),
        results.c.id <= spelled_out("last"),
        *_checks(filters),
    ).order_by(results.c[leading], results.c.id)
    found: list[int] = []
    for values in product(*walked.values()):
        parameters = dict(zip(walked, values, strict=True), after=after, last=last)
        found = sorted([*found, *connection.scalars(query, parameters)])[:limit]
        last = found[-1] if len(found) == limit else last
    return found


def _is_for(audience: Audience) -> ColumnElement[bool]:
    """Return `features.contests.access.may_follow` as a condition on results."""
    maker = results.c.contest_app_id
    ways: list[ColumnElement[bool]] = [
        maker.is_(None),
        maker.in_(select(apps.c.id).where(apps.c.public)),
    ]
    if audience.app_id:
        ways.append(maker == audience.app_id)
    if audience.guest_of:
        theirs = select(series.c.id).where(series.c.app_id == audience.guest_of, series.c.guests)
        ways.append(results.c.series_id.in_(theirs))
    return or_(*ways)


def _checks(filters: dict[str, tuple[str, ...]]) -> list[ColumnElement[bool]]:
    return [unindexed(results.c[name].in_(values)) for name, values in filters.items()]
