"""The days of a series, each a challenge that is made when it is first asked for.

The public daily deal is a series too, in UTC and of no app. Having no secret from which a day would
follow, it has only the past days that were made at the time.
"""

import asyncio
import hmac
from collections.abc import Callable, Hashable
from datetime import date
from functools import partial
from itertools import count
from typing import cast
from weakref import WeakValueDictionary

from rouge_forty import clock, ids
from rouge_forty.errors import Code, Refusal
from rouge_forty.features.coaching.solver_pool import SolverPool
from rouge_forty.features.contests.challenges import up_to_date
from rouge_forty.features.contests.series import today_in
from rouge_forty.features.contests.terms import TIME_TO_FINISH, Terms, pick_seed
from rouge_forty.features.contests.time_zones import ONE_DAY, start_of
from rouge_forty.solver import TUNED_VARIANT_IDS, Difficulty
from rouge_forty.store import challenges
from rouge_forty.store.challenges import Challenge
from rouge_forty.store.database import Database
from rouge_forty.store.series import Series
from rouge_forty.store.transaction import WriteTransaction

# The crowd that comes at midnight waits for one search, and does not start one each.
_being_made: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()


async def find_day(
    database: Database,
    solver_pool: SolverPool,
    series: Series,
    day: date | None = None,
    pay_for_past_day: Callable[[], None] = lambda: None,
) -> Challenge:
    """Return a series' day, by default today. Raises `Refusal` for one that it does not have."""
    today = today_in(series)
    day, found = day or today, None
    if series.starts_on <= day <= min(today, series.ends_on or today):
        found = await database.read(challenges.find_day, series, str(day))
        if found is None and (day == today or series.secret):
            if day < today:
                pay_for_past_day()
            found = await _make_day(database, solver_pool, series, day)
    if found is None:
        raise Refusal(Code.NOT_FOUND, f"there is no daily deal for {day}; {_why_not(series, day)}")
    [found] = await up_to_date(database, [found])
    return found


def _why_not(series: Series, day: date) -> str:
    if day < series.starts_on:
        return f"this series starts on {series.starts_on}"
    if series.ends_on and day > series.ends_on:
        return f"this series ends on {series.ends_on}"
    return f"today is {today_in(series)} in {series.time_zone}"


async def pick_public_days(database: Database, solver_pool: SolverPool) -> None:
    """Make today's and tomorrow's public daily deals, so that nobody waits at midnight."""
    for days_ahead in (0, 1):
        # Picking loads a solver, so the other variants wait until somebody asks for theirs.
        for series in map(Series, TUNED_VARIANT_IDS):
            await _make_day(database, solver_pool, series, today_in(series) + days_ahead * ONE_DAY)


async def _make_day(
    database: Database, solver_pool: SolverPool, series: Series, day: date
) -> Challenge:
    """Store a day, unless it is there already, and return it."""
    find = partial(challenges.find_day, parent=series, date=str(day))

    def add_unless_beaten(new: Challenge, transaction: WriteTransaction) -> Challenge:
        connection = transaction.locked_connection()
        if find(connection) is None:
            # No attempt is known at a day that is over, so it is final with no announcement.
            is_over = new.closes_at <= clock.for_endings()
            challenges.add(connection, new._replace(closed=is_over, final=is_over))
        return cast(Challenge, find(connection))

    async with _being_made.setdefault((database, series, day), asyncio.Lock()):
        if found := await database.read(find):
            return found
        new = await _new_day(solver_pool, series, day)
        return await database.write(partial(add_unless_beaten, new))


async def _new_day(solver_pool: SolverPool, series: Series, day: date) -> Challenge:
    winnable = series.winnable
    if winnable is None:
        winnable = await solver_pool.has_solver(series.variant)
    difficulty = cast(Difficulty | None, series.difficulty)
    terms = Terms(series.variant, winnable=winnable, difficulty=difficulty)
    challenge_id, draw_seed = _id_and_seeds(series, day)
    opens_at, closes_at = (start_of(each, series.time_zone) for each in (day, day + ONE_DAY))
    ends_at = closes_at + TIME_TO_FINISH
    if opens_at <= series.cut_off_at:
        closes_at, ends_at = min(closes_at, series.cut_off_at), min(ends_at, series.cut_off_at)
    return Challenge(
        id=challenge_id,
        name=None if series.id else f"Daily deal {day}",
        variant=series.variant,
        series_id=series.id,
        date=str(day),
        opens_at=opens_at,
        closes_at=closes_at,
        ends_at=ends_at,
        winnable=winnable,
        difficulty=difficulty,
        relaxed=series.relaxed,
        seed=await pick_seed(solver_pool, terms, draw_seed),
        created_at=clock.now(),
    )


def _id_and_seeds(series: Series, day: date) -> tuple[str, Callable[[], str]]:
    """Return a day's id, and a function that draws the seeds to choose from.

    With a secret, both are the same on any server and after any restore, so never change how they
    follow from it. Neither tells anything of the secret, or so of another day.
    """
    if (secret := series.secret) is None:
        return ids.new_id("challenge"), ids.new_secret_seed

    def derive(label: str) -> bytes:
        return hmac.digest(secret.encode(), f"{day} {label}".encode(), "sha256")

    seeds = (ids.secret_seed_from(derive(f"seed {number}")) for number in count())
    return ids.id_from("challenge", derive("id")), partial(next, seeds)
