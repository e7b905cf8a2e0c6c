"""Series: an app's own daily deal. `days` makes each day when it is first asked for."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from rouge_forty import clock, ids
from rouge_forty.errors import Code, Refusal, invalid, not_found
from rouge_forty.features import idempotency
from rouge_forty.features.coaching.solver_pool import SolverPool
from rouge_forty.features.contests.access import check_member
from rouge_forty.features.contests.terms import Terms, pick_seed
from rouge_forty.features.contests.time_zones import ONE_DAY, date_at
from rouge_forty.features.pagination import Page, page_of, parse_time_cursor, time_cursor
from rouge_forty.features.players.callers import Caller
from rouge_forty.features.players.credentials import confirm
from rouge_forty.store import Connection, series
from rouge_forty.store.database import Database
from rouge_forty.store.series import Series
from rouge_forty.store.transaction import WriteTransaction

# A leap year's, so that the same date of the next or the last year is always within it.
_YEAR = 366 * ONE_DAY


def today_in(parent: Series) -> date:
    return date_at(clock.now(), parent.time_zone)


async def create_series(
    database: Database,
    solver_pool: SolverPool,
    caller: Caller,
    terms: Terms,
    time_zone: str,
    starts_on: date | None,
    guests: bool,
    key: idempotency.Key | None = None,
) -> Series:
    today = date_at(clock.now(), time_zone)
    if starts_on is not None and abs(starts_on - today) > _YEAR:
        raise invalid("starts_on", f"it can be at most a year from today, which is {today} there")
    # Terms that the solver cannot meet are refused now, and not to each day's first player.
    await pick_seed(solver_pool, terms)
    new = Series(
        terms.variant,
        ids.new_id("series"),
        caller.owner.id,
        terms.name,
        time_zone,
        starts_on or today,
        winnable=terms.winnable,
        difficulty=terms.difficulty,
        relaxed=terms.relaxed,
        guests=guests,
        secret=ids.new_hmac_key(),
        created_at=clock.now(),
    )

    def add(transaction: WriteTransaction) -> None:
        confirm(transaction, caller)
        idempotency.remember(transaction, key, str(new.id))
        series.add(transaction.locked_connection(), new)

    await database.write(add)
    return new


def _find(connection: Connection, series_id: str) -> Series:
    found = series.find(connection, series_id) if ids.is_id(series_id) else None
    if found is None:
        raise not_found("series")
    return found


async def find_series(database: Database, series_id: str) -> Series:
    """Return a series, whoever may read it. Raises `Refusal` if there is none."""
    return await database.read(_find, series_id)


def own_series(connection: Connection, series_id: str, caller: Caller) -> Series:
    found = _find(connection, series_id)
    if found.app_id != caller.owner.id:
        raise Refusal(Code.FORBIDDEN, "this series is another app's")
    return found


async def find_series_to_enter(
    database: Database, series_id: str, caller: Caller, *, as_new_guest: bool
) -> Series:
    """Return a series that admits the caller, or a guest who is made for them."""
    found = await find_series(database, series_id)
    if as_new_guest and not found.guests:
        raise Refusal(
            Code.FORBIDDEN,
            "this series admits no guests; send the token of a user whom its app has signed in",
        )
    if caller.player:
        check_member(found, caller.reader)
    return found


async def list_series(
    database: Database, app_id: str, cursor: str | None, limit: int
) -> Page[Series]:
    found = await database.read(series.of_app, app_id, parse_time_cursor(cursor), limit + 1)
    return page_of(found, limit, lambda each: time_cursor(each.created_at, str(each.id)))


async def update_series(
    database: Database, caller: Caller, series_id: str, changes: Mapping[str, Any]
) -> Series:
    def update(transaction: WriteTransaction) -> Series:
        connection = transaction.locked_connection()
        before = own_series(connection, series_id, confirm(transaction, caller))
        after = before._replace(**changes)
        if after.ends_on is not None and after.ends_on != before.ends_on:
            if after.ends_on < (today := today_in(after)):
                raise invalid("ends_on", f"it cannot be before today, which is {today} there")
            if after.ends_on < after.starts_on:
                raise invalid("ends_on", f"it cannot be before starts_on, {after.starts_on}")
        series.change(connection, series_id, changes)
        return after

    return await database.write(update)
