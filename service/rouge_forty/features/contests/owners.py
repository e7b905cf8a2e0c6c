"""Whose a contest is, and what its owner can do alike to a challenge and to a tournament."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import accumulate
from typing import TypeAlias, TypeVar

from rouge_forty import clock
from rouge_forty.errors import Code, Refusal
from rouge_forty.features import idempotency
from rouge_forty.features.contests.terms import checked_entrants
from rouge_forty.features.pagination import Page, parse_time_cursor, time_cursor
from rouge_forty.features.players.callers import Caller
from rouge_forty.features.players.credentials import confirm
from rouge_forty.store import Connection, contests, entrants
from rouge_forty.store.apps import App
from rouge_forty.store.challenges import Challenge
from rouge_forty.store.contests import Kind
from rouge_forty.store.database import Database
from rouge_forty.store.players import Player
from rouge_forty.store.tournaments import Tournament
from rouge_forty.store.transaction import WriteTransaction

# A page ends early once its lists of entrants come to this many players.
PAGE_SIZE = 37_000

Owner: TypeAlias = Player | App
Contest = TypeVar("Contest", Challenge, Tournament)


def store_new(
    transaction: WriteTransaction,
    caller: Caller,
    key: idempotency.Key | None,
    contest: Contest,
    rounds: int,
    player_ids: Sequence[str] | None,
    add: Callable[[Connection, Contest], None],
) -> Contest:
    """Store a new contest with `add`, and return it with its owner and its entrants."""
    owner = confirm(transaction, caller).owner
    caller.storage.charge(rounds + len(player_ids or ()))
    idempotency.remember(transaction, key, contest.id)
    is_apps = isinstance(owner, App)
    owned = contest._replace(app_id=owner.id) if is_apps else contest._replace(creator_id=owner.id)
    add(transaction.locked_connection(), owned)
    return owned if player_ids is None else _set_entrants(transaction, owned, player_ids)


def check_owner(contest: Challenge | Tournament, caller: Owner) -> None:
    if caller.id != (contest.app_id if isinstance(caller, App) else contest.creator_id):
        whose = "the key of the app that made it" if contest.app_id else "its creator"
        raise Refusal(Code.FORBIDDEN, f"only {whose} can change this contest")


def _set_entrants(
    transaction: WriteTransaction, contest: Contest, player_ids: Sequence[str] | None
) -> Contest:
    entrants.replace(transaction.locked_connection(), contest.id, player_ids)
    return contest._replace(entrant_count=None if player_ids is None else len(player_ids))


async def replace_entrants(
    database: Database, caller: Caller, contest: Contest, player_ids: Sequence[str] | None
) -> Contest:
    """Replace who may start a contest. Attempts already begun go on."""
    checked = await checked_entrants(database, player_ids)

    def replace(transaction: WriteTransaction) -> Contest:
        confirm(transaction, caller).storage.charge(len(checked or ()))
        return _set_entrants(transaction, contest, checked)

    return await database.write(replace, size=1 + (contest.entrant_count or 0) + len(checked or ()))


async def read_entrants(database: Database, some: Iterable[Contest]) -> dict[str, list[str]]:
    """Return the lists of those contests that have one, each under its `entrants_id`."""
    wanted = {each.entrants_id for each in some if each.entrant_count is not None}
    return await database.read(entrants.of_contests, wanted) if wanted else {}


def count_fitting(entrant_counts: Iterable[int]) -> int:
    """Count the contests, from the first on, whose lists of entrants fit on one page."""
    return sum(total <= PAGE_SIZE for total in accumulate(entrant_counts))


async def list_contests(
    database: Database,
    kind: Kind,
    find_many: Callable[[Connection, Collection[str]], list[Contest]],
    caller: Owner,
    invited: bool,
    cursor: str | None,
    limit: int,
) -> Page[Contest]:
    """Return a page of the contests that a caller made or played, or else is invited to."""
    before = parse_time_cursor(cursor)
    if not invited:
        sizes = await database.read(contests.own, kind, caller, before, limit + 1)
    elif isinstance(caller, Player) and caller.is_signed_in and caller.may_play:
        sizes = await database.read(contests.open_to, kind, caller, clock.now(), before, limit + 1)
    else:
        sizes = {}
    found = await database.read(find_many, list(sizes)[: min(limit, count_fitting(sizes.values()))])
    is_last = len(found) == len(sizes)
    return Page(found, None if is_last else time_cursor(found[-1].created_at, found[-1].id))
