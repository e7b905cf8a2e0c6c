"""Challenges: one secret deal that everyone plays once."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from rouge_forty import clock, ids
from rouge_forty.clock import DAY, HOUR, Instant
from rouge_forty.errors import Code, Refusal, invalid, not_found
from rouge_forty.features.coaching.searches import winnable_seed
from rouge_forty.features.coaching.solver_pool import SolverPool
from rouge_forty.features.pagination import Page, parse_time_cursor, time_cursor
from rouge_forty.rules.errors import quote
from rouge_forty.store import challenges, players
from rouge_forty.store.challenges import Challenge
from rouge_forty.store.engine.database import Database
from rouge_forty.store.players import Player

MAX_ENTRANTS = 10_000
# From a challenge's close to its end, unless its creator says otherwise.
TIME_TO_FINISH = HOUR
# A page ends early once its lists of entrants come to this many characters.
_PAGE_SIZE = 1_000_000


class Terms(NamedTuple):
    """What a creator asks for."""

    variant: str
    name: str | None = None
    closes_at: Instant | None = None
    ends_at: Instant | None = None
    entrants: Sequence[str] | None = None
    winnable: bool = False


async def create_challenge(
    database: Database, solver_pool: SolverPool, creator: Player, terms: Terms
) -> Challenge:
    closes_at, ends_at = _schedule(terms, clock.now())
    entrants = await _checked_entrants(database, terms.entrants)
    if terms.winnable:
        seed = await winnable_seed(solver_pool, terms.variant, ids.new_secret_seed)
    else:
        seed = ids.new_secret_seed()
    challenge = Challenge(
        id=ids.new_id("challenge"),
        name=terms.name,
        variant=terms.variant,
        date=None,
        creator_id=creator.id,
        entrants=entrants,
        opens_at=clock.now(),
        closes_at=closes_at,
        ends_at=ends_at,
        winnable=terms.winnable,
        seed=seed,
        created_at=clock.now(),
    )
    await database.write(lambda batch: challenges.add(batch.lock_all_servers(), challenge))
    return challenge


def _schedule(terms: Terms, now: Instant) -> tuple[Instant, Instant]:
    closes_at = now + DAY if terms.closes_at is None else terms.closes_at
    ends_at = closes_at + TIME_TO_FINISH if terms.ends_at is None else terms.ends_at
    if not now < closes_at <= now + 31 * DAY:
        raise invalid("closes_at", "it must be in the future, by at most 31 days")
    if not closes_at <= ends_at <= closes_at + 7 * DAY:
        raise invalid(
            "ends_at",
            "it must be at most 7 days after closes_at (by default in 24 hours), not before",
        )
    return closes_at, ends_at


async def _checked_entrants(database: Database, entrants: Sequence[str] | None) -> str | None:
    """A mistyped id is refused now, not discovered when its player is turned away."""
    if entrants is None:
        return None
    known = await database.read(players.flags, set(filter(ids.is_id, entrants)))
    for index, player_id in enumerate(entrants):
        if player_id not in known:
            raise invalid(f"entrants[{index}]", f"no player has the id {quote(player_id)}")
    return " ".join(dict.fromkeys(entrants))


async def find_challenge(database: Database, challenge_id: str) -> Challenge:
    found = await database.read(challenges.find, challenge_id) if ids.is_id(challenge_id) else None
    if found is None:
        raise not_found("challenge")
    return found


async def find_own_challenge(database: Database, challenge_id: str, caller: Player) -> Challenge:
    challenge = await find_challenge(database, challenge_id)
    if challenge.creator_id != caller.id:
        raise Refusal(Code.FORBIDDEN, "only its creator can change a challenge")
    return challenge


async def replace_entrants(
    database: Database, challenge: Challenge, entrants: Sequence[str] | None
) -> Challenge:
    """Attempts already begun go on."""
    checked = await _checked_entrants(database, entrants)
    await database.write(
        lambda batch: challenges.set_entrants(batch.lock_all_servers(), challenge.id, checked)
    )
    return challenge._replace(entrants=checked)


async def list_challenges(
    database: Database, player: Player, cursor: str | None, limit: int
) -> Page[Challenge]:
    before = parse_time_cursor(cursor)
    sizes = await database.read(challenges.sizes_of_player, player.id, before, limit + 1)
    fitting = sum(size <= _PAGE_SIZE for size in accumulate(sizes.values()))
    found = await database.read(challenges.find_many, list(sizes)[: min(limit, fitting)])
    is_last = len(found) == len(sizes)
    return Page(found, None if is_last else time_cursor(found[-1].created_at, found[-1].id))
