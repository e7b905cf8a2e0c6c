"""The daily deal: a challenge that the service makes for each UTC date and variant."""

from datetime import date

from rouge_forty import clock, ids
from rouge_forty.clock import DAY, Instant
from rouge_forty.errors import Code, Refusal
from rouge_forty.features.coaching.solver_pool import SolverPool
from rouge_forty.features.contests.challenges import up_to_date
from rouge_forty.features.contests.terms import TIME_TO_FINISH, Terms, pick_seed
from rouge_forty.rules import VARIANT_IDS
from rouge_forty.store import challenges
from rouge_forty.store.challenges import Challenge
from rouge_forty.store.database import Database
from rouge_forty.store.transaction import WriteTransaction


async def find_daily(
    database: Database, solver_pool: SolverPool, variant_id: str, day: date | None = None
) -> Challenge:
    """Return a date's daily deal, making today's if nobody has yet."""
    now = clock.now()
    today = clock.date_of(now)
    found = None
    if day is None or day == today:
        found = await _find_or_make(database, solver_pool, variant_id, now)
    elif day < today:
        found = await database.read(challenges.find_daily, variant_id, str(day))
    if found is None:
        raise Refusal(Code.NOT_FOUND, f"there is no daily deal for {day}; today is {today} in UTC")
    [daily] = await up_to_date(database, [found])
    return daily


async def pick_dailies(database: Database, solver_pool: SolverPool) -> None:
    """Make today's and tomorrow's daily deals, so that nobody waits at midnight."""
    now = clock.now()
    for moment in (now, now + DAY):
        for variant_id in VARIANT_IDS:
            await _find_or_make(database, solver_pool, variant_id, moment)


async def _find_or_make(
    database: Database, solver_pool: SolverPool, variant_id: str, moment: Instant
) -> Challenge:
    day, midnight = str(clock.date_of(moment)), (moment // DAY + 1) * DAY
    if found := await database.read(challenges.find_daily, variant_id, day):
        return found
    terms = Terms(variant_id, winnable=await solver_pool.has_solver(variant_id))
    daily = Challenge(
        id=ids.new_id("challenge"),
        name=f"Daily deal {day}",
        variant=variant_id,
        date=day,
        opens_at=midnight - DAY,
        closes_at=midnight,
        ends_at=midnight + TIME_TO_FINISH,
        winnable=terms.winnable,
        seed=await pick_seed(solver_pool, terms),
        created_at=clock.now(),
    )

    def add_unless_beaten(transaction: WriteTransaction) -> Challenge:
        if first := challenges.find_daily(transaction.locked_connection(), variant_id, day):
            return first
        challenges.add(transaction.locked_connection(), daily)
        return daily

    return await database.write(add_unless_beaten)
