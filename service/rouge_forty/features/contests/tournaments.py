"""Tournaments: a numbered run of challenges with one board."""

import asyncio
from functools import partial
from typing import NamedTuple

from rouge_forty import clock, ids
from rouge_forty.clock import SECOND, Instant
from rouge_forty.errors import invalid, not_found
from rouge_forty.features import idempotency
from rouge_forty.features.coaching.solver_pool import SolverPool
from rouge_forty.features.contests import owners
from rouge_forty.features.contests.access import check_follower
from rouge_forty.features.contests.challenges import up_to_date
from rouge_forty.features.contests.endings import advance_due_contests
from rouge_forty.features.contests.owners import Owner
from rouge_forty.features.contests.terms import (
    TIME_TO_FINISH,
    YEAR,
    Schedule,
    Terms,
    checked_entrants,
    checked_schedule,
    opening_time,
    pick_seed,
)
from rouge_forty.features.games.expire import expire_some_left_in_play
from rouge_forty.features.pagination import Page, parse_number_cursor
from rouge_forty.features.players.callers import Caller
from rouge_forty.features.players.credentials import confirm
from rouge_forty.features.players.readers import Reader
from rouge_forty.store import challenges, endings, tournaments
from rouge_forty.store.challenges import Challenge
from rouge_forty.store.contests import Kind
from rouge_forty.store.database import Database
from rouge_forty.store.tournaments import Round, Tournament
from rouge_forty.store.transaction import WriteTransaction

DEFAULT_ROUNDS, MAX_ROUNDS = 7, 1000
# Each of these takes a search.
MAX_WINNABLE_ROUNDS = 31
_ROUNDS_PER_ALLOWANCE = 10
_ROUNDS_AT_A_TIME = 50


class Plan(NamedTuple):
    """How many rounds a creator asks for, and how long each is open if they follow each other."""

    rounds: int = DEFAULT_ROUNDS
    round_seconds: int | None = None

    @property
    def cost(self) -> int:
        """How much of the rate allowance it takes to make."""
        return -(-self.rounds // _ROUNDS_PER_ALLOWANCE)


async def create_tournament(
    database: Database,
    solver_pool: SolverPool,
    caller: Caller,
    terms: Terms,
    plan: Plan,
    key: idempotency.Key | None = None,
) -> Tournament:
    if terms.winnable and plan.rounds > MAX_WINNABLE_ROUNDS:
        raise invalid("rounds", f"winnable and difficulty allow {MAX_WINNABLE_ROUNDS} at most")
    now = clock.now()
    schedules = _round_schedules(terms, plan, now)
    entrants = await checked_entrants(database, terms.entrants)
    deals = await _pick_deals(solver_pool, terms, plan.rounds)
    if plan.round_seconds is not None:
        # The searches must not use up the first round.
        now = clock.now()
        schedules = _round_schedules(terms, plan, now)
    rounds = [
        Round(round_id, index + 1, seed, *schedules[index])
        for index, (round_id, seed) in enumerate(deals)
    ]
    tournament = Tournament(
        id=ids.new_id("tournament"),
        name=terms.name,
        variant=terms.variant,
        opens_at=rounds[0].opens_at,
        closes_at=rounds[-1].closes_at,
        ends_at=rounds[-1].ends_at,
        winnable=terms.winnable,
        difficulty=terms.difficulty,
        relaxed=terms.relaxed,
        created_at=now,
        rounds=plan.rounds,
        round_seconds=plan.round_seconds,
    )

    def add(transaction: WriteTransaction) -> Tournament:
        add_with_rounds = partial(tournaments.add, rounds=rounds)
        return owners.store_new(
            transaction, caller, key, tournament, len(rounds), entrants, add_with_rounds
        )

    return await database.write(add, size=plan.rounds + len(entrants or ()))


def _round_schedules(terms: Terms, plan: Plan, now: Instant) -> list[Schedule]:
    if plan.round_seconds is None:
        return [checked_schedule(terms, now)] * plan.rounds
    for field in ("closes_at", "ends_at"):
        if getattr(terms, field) is not None:
            raise invalid(field, "it follows from round_seconds, so send only one of the two")
    first, length = opening_time(terms, now), plan.round_seconds * SECOND
    if plan.rounds * length > YEAR:
        raise invalid("round_seconds", "all the rounds together can last a year (365 days) at most")
    # A job that runs late keeps its schedule, and its first round is the shorter.
    if terms.opens_at is not None and now - length < terms.opens_at < now:
        first = terms.opens_at
    to_finish = min(TIME_TO_FINISH, length)
    return [
        Schedule(max(opens_at, now), opens_at + length, opens_at + length + to_finish)
        for opens_at in range(first, first + plan.rounds * length, length)
    ]


async def _pick_deals(solver_pool: SolverPool, terms: Terms, count: int) -> list[tuple[str, str]]:
    """Return an id and a seed for each round, letting other requests in meanwhile."""
    deals = []
    for number in range(1, count + 1):
        deals.append((ids.new_id("challenge"), await pick_seed(solver_pool, terms)))
        if number % _ROUNDS_AT_A_TIME == 0:
            await asyncio.sleep(0)
    return deals


async def find_tournament(database: Database, tournament_id: str, reader: Reader) -> Tournament:
    """Return a tournament as it stands now. Raises `Refusal` unless the reader may follow it."""
    is_id = ids.is_id(tournament_id)
    found = await database.read(tournaments.find, tournament_id) if is_id else None
    if found is None:
        raise not_found("tournament")
    check_follower(found, reader)
    return await _up_to_date(database, found)


async def _up_to_date(database: Database, tournament: Tournament) -> Tournament:
    """Return a tournament as final if it is, even before the background loop has seen to it."""
    if tournament.final or clock.for_endings() < tournament.closes_at:
        return tournament
    if await advance_due_contests(database, tournament.id):
        await expire_some_left_in_play(database)
    return await database.read(tournaments.find, tournament.id) or tournament


async def find_own_tournament(database: Database, tournament_id: str, caller: Caller) -> Tournament:
    tournament = await find_tournament(database, tournament_id, caller.reader)
    owners.check_owner(tournament, caller.owner)
    return tournament


async def close_tournament(
    database: Database, caller: Caller, tournament: Tournament, grace: int | None
) -> Tournament:
    """Stop new attempts in every round at once, and end each as `close_challenge` does."""

    def close(transaction: WriteTransaction) -> None:
        confirm(transaction, caller)
        endings.close_tournament(transaction.locked_connection(), tournament.id, clock.now(), grace)

    await database.write(close, size=tournament.rounds)
    await advance_due_contests(database, tournament.id)
    await expire_some_left_in_play(database)
    return await find_tournament(database, tournament.id, caller.reader)


async def list_tournaments(
    database: Database, caller: Owner, invited: bool, cursor: str | None, limit: int
) -> Page[Tournament]:
    page = await owners.list_contests(
        database, Kind.TOURNAMENT, tournaments.find_many, caller, invited, cursor, limit
    )
    return Page([await _up_to_date(database, each) for each in page.items], page.next_cursor)


async def list_rounds(
    database: Database, tournament: Tournament, cursor: str | None, limit: int
) -> Page[Challenge]:
    after = min(parse_number_cursor(cursor), tournament.rounds)
    # Every round shows the tournament's entrants.
    fitting = owners.PAGE_SIZE // (tournament.entrant_count or 1)
    last = min(after + min(limit, fitting), tournament.rounds)
    found = await database.read(challenges.rounds_between, tournament.id, after + 1, last)
    return Page(await up_to_date(database, found), str(last) if last < tournament.rounds else None)
