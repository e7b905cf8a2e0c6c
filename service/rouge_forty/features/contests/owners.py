"""Whose a contest is, and what its owner can do alike to a challenge and to a tournament."""

from collections.abc import Callable, Collection, Sequence
from itertools import accumulate
from typing import TypeAlias, TypeVar

from rouge_forty.errors import Code, Refusal
from rouge_forty.features.contests.terms import checked_entrants
from rouge_forty.features.pagination import Page, parse_time_cursor, time_cursor
from rouge_forty.features.players.credentials import confirm_player
from rouge_forty.store import Connection, contests
from rouge_forty.store.apps import App
from rouge_forty.store.challenges import Challenge
from rouge_forty.store.contests import Kind
from rouge_forty.store.engine.batch import Batch
from rouge_forty.store.engine.database import Database
from rouge_forty.store.players import Player
from rouge_forty.store.tournaments import Tournament

# A page ends early once its lists of entrants come to this many characters.
PAGE_SIZE = 1_000_000

Owner: TypeAlias = Player | App
Contest = TypeVar("Contest", Challenge, Tournament)


def owned_by(batch: Batch, owner: Owner, contest: Contest) -> Contest:
    """Return a new contest with its owner in it. Raises `Refusal` if they were just erased."""
    if isinstance(owner, App):
        return contest._replace(app_id=owner.id)
    return contest._replace(creator_id=confirm_player(batch, owner).id)


def check_owner(contest: Challenge | Tournament, caller: Owner) -> None:
    if caller.id != (contest.app_id if isinstance(caller, App) else contest.creator_id):
        whose = "the key of the app that made it" if contest.app_id else "its creator"
        raise Refusal(Code.FORBIDDEN, f"only {whose} can change this contest")


async def replace_entrants(
    database: Database, contest: Contest, entrants: Sequence[str] | None
) -> Contest:
    """Replace who may start a contest. Attempts already begun go on."""
    kind = Kind.CHALLENGE if isinstance(contest, Challenge) else Kind.TOURNAMENT
    checked = await checked_entrants(database, entrants)
    await database.write(
        lambda batch: contests.set_entrants(batch.lock_all_servers(), kind, contest.id, checked)
    )
    return contest._replace(entrants=checked)


async def list_contests(
    database: Database,
    kind: Kind,
    find_many: Callable[[Connection, Collection[str]], list[Contest]],
    caller: Owner,
    cursor: str | None,
    limit: int,
) -> Page[Contest]:
    """Return a page of the contests that a caller made or played, newest first."""
    sizes = await database.read(contests.sizes, kind, caller, parse_time_cursor(cursor), limit + 1)
    fitting = sum(size <= PAGE_SIZE for size in accumulate(sizes.values()))
    found = await database.read(find_many, list(sizes)[: min(limit, fitting)])
    is_last = len(found) == len(sizes)
    return Page(found, None if is_last else time_cursor(found[-1].created_at, found[-1].id))
