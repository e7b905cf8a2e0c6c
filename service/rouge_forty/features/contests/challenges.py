"""Challenges: one secret deal that everyone plays once."""

from collections.abc import Sequence

from rouge_forty import clock, ids
from rouge_forty.errors import Code, Refusal, not_found
from rouge_forty.features import idempotency
from rouge_forty.features.coaching.solver_pool import SolverPool
from rouge_forty.features.contests.access import as_told_to, check_follower, check_terms_reader
from rouge_forty.features.contests.endings import advance_each, advance_in, is_due
from rouge_forty.features.contests.owners import Owner, check_owner, list_contests, store_new
from rouge_forty.features.contests.terms import Terms, checked_entrants, checked_schedule, pick_seed
from rouge_forty.features.games.expire import expire_some_left_in_play
from rouge_forty.features.pagination import Page
from rouge_forty.features.players.callers import Caller
from rouge_forty.features.players.credentials import confirm
from rouge_forty.features.players.readers import Reader
from rouge_forty.store import challenges, endings
from rouge_forty.store.challenges import Challenge
from rouge_forty.store.contests import Kind
from rouge_forty.store.database import Database
from rouge_forty.store.transaction import WriteTransaction


async def create_challenge(
    database: Database,
    solver_pool: SolverPool,
    caller: Caller,
    terms: Terms,
    key: idempotency.Key | None = None,
) -> Challenge:
    now = clock.now()
    schedule = checked_schedule(terms, now)
    entrants = await checked_entrants(database, terms.entrants)
    challenge = Challenge(
        id=ids.new_id("challenge"),
        name=terms.name,
        variant=terms.variant,
        winnable=terms.winnable,
        difficulty=terms.difficulty,
        relaxed=terms.relaxed,
        seed=await pick_seed(solver_pool, terms),
        created_at=now,
        **schedule._asdict(),
    )

    def add(transaction: WriteTransaction) -> Challenge:
        return store_new(transaction, caller, key, challenge, 1, entrants, challenges.add)

    return await database.write(add, size=1 + len(entrants or ()))


async def find_challenge(database: Database, challenge_id: str, reader: Reader) -> Challenge:
    """Return a challenge as it stands now. Raises `Refusal` unless the reader may follow it."""
    challenge = await _find(database, challenge_id)
    check_follower(challenge, reader)
    return challenge


async def read_terms(database: Database, challenge_id: str, reader: Reader) -> Challenge:
    """As `find_challenge`, for a reader who is shown the challenge and none of its players."""
    challenge = await _find(database, challenge_id)
    check_terms_reader(challenge, reader)
    return as_told_to(reader, challenge)


async def _find(database: Database, challenge_id: str) -> Challenge:
    found = await database.read(challenges.find, challenge_id) if ids.is_id(challenge_id) else None
    if found is None:
        raise not_found("challenge")
    [challenge] = await up_to_date(database, [found])
    return challenge


async def up_to_date(database: Database, found: Sequence[Challenge]) -> list[Challenge]:
    """Return challenges with each close and end stored that the background loop has yet to see."""
    due = [each.id for each in found if is_due(each)]
    if not due:
        return list(found)
    await advance_each(database, due)
    await expire_some_left_in_play(database)
    fresh = {each.id: each for each in await database.read(challenges.find_many, due)}
    return [fresh.get(each.id, each) for each in found]


async def find_own_challenge(database: Database, challenge_id: str, caller: Caller) -> Challenge:
    """Return a challenge that the caller may change. Raises `Refusal` for any other."""
    challenge = await find_challenge(database, challenge_id, caller.reader)
    if challenge.series_id:
        raise Refusal(
            Code.FORBIDDEN, f"a day is changed through its series: /v1/series/{challenge.series_id}"
        )
    if challenge.tournament_id:
        raise Refusal(
            Code.FORBIDDEN,
            f"a round is changed through its tournament: /v1/tournaments/{challenge.tournament_id}",
        )
    check_owner(challenge, caller.owner)
    return challenge


async def close_challenge(
    database: Database, caller: Caller, challenge: Challenge, grace: int | None
) -> Challenge:
    """Stop new attempts, and end the challenge as soon as none is in play, or after `grace`."""

    def close(transaction: WriteTransaction) -> None:
        confirm(transaction, caller)
        endings.close_challenge(transaction.locked_connection(), challenge.id, clock.now(), grace)
        advance_in(transaction, [challenge.id])

    await database.write(close)
    await expire_some_left_in_play(database)
    return await _find(database, challenge.id)


async def list_challenges(
    database: Database, caller: Owner, invited: bool, cursor: str | None, limit: int
) -> Page[Challenge]:
    page = await list_contests(
        database, Kind.CHALLENGE, challenges.find_many, caller, invited, cursor, limit
    )
    return Page(await up_to_date(database, page.items), page.next_cursor)
