"""What a creator asks of a contest, and the checks that it gets."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rouge_forty import ids
from rouge_forty.clock import DAY, HOUR, Instant
from rouge_forty.errors import invalid
from rouge_forty.features.coaching.searches import winnable_seed
from rouge_forty.features.coaching.solver_pool import SolverPool
from rouge_forty.rules.errors import quote
from rouge_forty.solver import Difficulty
from rouge_forty.store import players
from rouge_forty.store.database import Database

MAX_ENTRANTS = 10_000
YEAR = 365 * DAY
# From a challenge's close to its end, unless its creator says otherwise.
TIME_TO_FINISH = HOUR
LONGEST_TO_FINISH = 7 * DAY


class Terms(NamedTuple):
    """What a creator asks for. A `difficulty` comes with `winnable`."""

    variant: str
    name: str | None = None
    opens_at: Instant | None = None
    closes_at: Instant | None = None
    ends_at: Instant | None = None
    entrants: Sequence[str] | None = None
    winnable: bool = False
    difficulty: Difficulty | None = None
    relaxed: bool = False


class Schedule(NamedTuple):
    opens_at: Instant
    closes_at: Instant
    ends_at: Instant


def opening_time(terms: Terms, now: Instant) -> Instant:
    opens_at = now if terms.opens_at is None else max(now, terms.opens_at)
    if opens_at > now + YEAR:
        raise invalid("opens_at", "it can be at most a year (365 days) ahead")
    return opens_at


def checked_schedule(terms: Terms, now: Instant) -> Schedule:
    """Return the three times that were asked for, with their defaults. Raises `Refusal`."""
    opens_at = opening_time(terms, now)
    closes_at = opens_at + DAY if terms.closes_at is None else terms.closes_at
    ends_at = closes_at + TIME_TO_FINISH if terms.ends_at is None else terms.ends_at
    if not opens_at < closes_at <= opens_at + 31 * DAY:
        when = "after opens_at" if opens_at > now else "in the future"
        raise invalid("closes_at", f"it must be {when}, by at most 31 days")
    if not closes_at <= ends_at <= closes_at + LONGEST_TO_FINISH:
        raise invalid(
            "ends_at",
            "it must be at most 7 days after closes_at (by default 24 hours after opening), "
            "not before",
        )
    return Schedule(opens_at, closes_at, ends_at)


async def checked_entrants(database: Database, entrants: Sequence[str] | None) -> list[str] | None:
    """Return entrants without repeats. A mistyped id is refused now, not at its player's try."""
    if entrants is None:
        return None
    known = await database.read(players.flags, set(filter(ids.is_id, entrants)))
    for index, player_id in enumerate(entrants):
        if player_id not in known:
            raise invalid(f"entrants[{index}]", f"no player has the id {quote(player_id)}")
    return list(dict.fromkeys(entrants))


async def pick_seed(
    solver_pool: SolverPool, terms: Terms, draw: Callable[[], str] | None = None
) -> str:
    """Return the first seed from `draw`, by default a random one, that meets the terms."""
    draw = draw or ids.new_secret_seed
    if not terms.winnable:
        return draw()
    return await winnable_seed(solver_pool, terms.variant, draw, terms.difficulty)
