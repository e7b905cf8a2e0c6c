"""The one way a challenge closes, becomes final and ends.

Each step is stored, under the lock of all servers, and is never taken back. A clock only says when
a step is due. A seed is shown only once `ended` is stored, and starts and moves obey the same
stored flags, so no clock can reopen a challenge whose seed is out.

- closed: `closes_at` has come, or the creator closed it. Nobody can start.
- final: it is closed and no attempt is in play. This is announced, in the same transaction.
- ended: `ends_at` has come, or it is final and the creator closed it. Nobody can move.
"""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Literal, TypeAlias, TypeVar

from rouge_forty import clock
from rouge_forty.clock import Instant
from rouge_forty.features.events import challenge_final, tournament_final
from rouge_forty.store import Connection, endings, events
from rouge_forty.store.challenges import Challenge
from rouge_forty.store.database import Database
from rouge_forty.store.endings import Progress
from rouge_forty.store.games import Game
from rouge_forty.store.results import Outcome
from rouge_forty.store.tournaments import Tournament
from rouge_forty.store.transaction import WriteTransaction

# Few enough to a transaction that the moves queued behind them are not held up.
AT_A_TIME = 200

Attempt = TypeVar("Attempt", Game, Outcome)
Status: TypeAlias = Literal["upcoming", "open", "closed", "final"]


def status_of(contest: Challenge | Tournament | Progress, now: Instant) -> Status:
    if contest.final:
        return "final"
    if contest.closes_at <= now or (not isinstance(contest, Tournament) and contest.closed):
        return "closed"
    # One that was open when it was made is open on a server with a slower clock too.
    return "upcoming" if max(now, contest.created_at) < contest.opens_at else "open"


def advance_contests(
    connection: Connection, challenge_ids: Collection[str], starting: Collection[str | None] = ()
) -> list[Progress]:
    """Store every step that is due for some challenges, and return how they then stand.

    The caller holds the lock of all servers. `starting` names the challenges that have a new
    attempt which this transaction has yet to write.
    """
    if not challenge_ids:
        return []
    now = clock.now()
    before = {each.id: each for each in endings.progress(connection, challenge_ids)}
    after = [
        _advanced(each, now, clock.for_endings(), each.id in starting) for each in before.values()
    ]
    endings.save(connection, [each for each in after if each != before[each.id]])
    if shortened := _tournaments_of([e for e in after if e.ends_at < before[e.id].ends_at]):
        endings.end_with_last_round(connection, shortened)
    if newly_final := [each for each in after if each.final and not before[each.id].final]:
        _announce(connection, newly_final, now)
    return after


def _advanced(
    challenge: Progress, now: Instant, due_by: Instant, is_being_started: bool
) -> Progress:
    closed = challenge.closed or challenge.closes_at <= due_by
    final = closed and not (challenge.has_attempts_in_play or is_being_started)
    ended, ends_at = challenge.ended or challenge.ends_at <= due_by, challenge.ends_at
    if final and challenge.closed_by_creator and not ended:
        # Another server's clock may have dated the close.
        ended, ends_at = True, max(now, challenge.closes_at)
    due_at = None if ended else ends_at if closed else challenge.closes_at
    return challenge._replace(
        closed=closed, final=final, ended=ended, ends_at=ends_at, due_at=due_at
    )


def _tournaments_of(challenges: Sequence[Progress]) -> dict[str, Progress]:
    """Return one of the given rounds for each tournament that has any among them."""
    return {each.tournament_id: each for each in challenges if each.tournament_id}


def _announce(connection: Connection, newly_final: Sequence[Progress], now: Instant) -> None:
    """Announce challenges as final, and then the tournaments that this makes final."""
    happened = [
        challenge_final(
            each.id, now, variant=each.variant, app_id=each.app_id, tournament_id=each.tournament_id
        )
        for each in newly_final
    ]
    if rounds := _tournaments_of(newly_final):
        happened += [
            tournament_final(each, now, variant=rounds[each].variant, app_id=rounds[each].app_id)
            for each in endings.finalize_tournaments(connection, rounds)
        ]
    events.append(connection, happened)


def advance_in(transaction: WriteTransaction, challenge_ids: Collection[str]) -> list[Progress]:
    """Advance challenges in a job. An attempt that ends in it advances its challenge again."""
    starting = {game.challenge_id for game in transaction.new_games}
    return advance_contests(transaction.locked_connection(), challenge_ids, starting)


async def advance_each(database: Database, challenge_ids: Sequence[str]) -> list[Progress]:
    """Advance any number of challenges, in small transactions."""
    advanced = []
    for start in range(0, len(challenge_ids), AT_A_TIME):
        some = challenge_ids[start : start + AT_A_TIME]
        advanced += await database.write(partial(advance_in, challenge_ids=some), size=len(some))
    return advanced


async def advance_due_contests(database: Database, tournament_id: str | None = None) -> int:
    """Advance every challenge that is due, or only a tournament's, and return how many."""
    count = 0
    while due := await database.read(endings.due, clock.for_endings(), AT_A_TIME, tournament_id):
        count += len(await advance_each(database, due))
    return count


def is_due(challenge: Challenge) -> bool:
    """Whether the clock has passed a step that is not stored yet."""
    next_step = challenge.ends_at if challenge.closed else challenge.closes_at
    return not challenge.ended and next_step <= clock.for_endings()


async def with_endings(database: Database, attempts: Sequence[Attempt]) -> list[Attempt]:
    """Return games or outcomes, having stored the end of each challenge whose time has come.

    A reader so gets the seed at `ends_at`, and need not wait for the background loop.
    """
    now = clock.for_endings()
    due = {
        each.challenge_id
        for each in attempts
        if each.challenge_id and not each.challenge_ended and (each.expires_at or 0) <= now
    }
    ended = {each.id for each in await advance_each(database, list(due)) if each.ended}
    return [
        each._replace(challenge_ended=True) if each.challenge_id in ended else each
        for each in attempts
    ]
