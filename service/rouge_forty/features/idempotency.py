"""Making a creation safe to repeat: under the same key, it returns what it made the first time."""

from collections.abc import Awaitable, Callable
from hashlib import sha256
from typing import NamedTuple, TypeVar

from rouge_forty import clock
from rouge_forty.errors import Code, Refusal, invalid
from rouge_forty.store import idempotency
from rouge_forty.store.database import Database
from rouge_forty.store.idempotency import Success
from rouge_forty.store.transaction import WriteTransaction

HEADER = "Idempotency-Key"
LIFETIME = clock.DAY
_DELETED_AT_A_TIME = 200

T = TypeVar("T")


class Key(NamedTuple):
    """A caller's key, and the request that it came with."""

    key_hash: str
    request_hash: str


def make_key(owner_id: str, key: str, request: str) -> Key:
    """Hash a key and a request. The key salts the request, which may hold a name or a seed."""
    return Key(
        sha256(f"{owner_id}\n{key}".encode()).hexdigest(),
        sha256(f"{owner_id}\n{key}\n{request}".encode()).hexdigest(),
    )


class _KeyTaken(Refusal):
    """A job found that a twin of its request had got there first."""

    def __init__(self) -> None:
        super().__init__(Code.UNAVAILABLE, "this request is being carried out", retry_after=1)


async def once(
    database: Database,
    key: Key | None,
    create: Callable[[], Awaitable[T]],
    repeat: Callable[[Success], Awaitable[T]],
) -> T:
    """Return `create()`, or `repeat(success)` if the key has had one. `create` must `remember`."""
    if key is None:
        return await create()
    if (success := await _earlier_success(database, key)) is None:
        try:
            return await create()
        except Refusal:
            # A twin may have won the race, and be the very reason for the refusal.
            if (success := await _earlier_success(database, key)) is None:
                raise
    return await repeat(success)


def remember(
    transaction: WriteTransaction, key: Key | None, subject_id: str, was_new: bool = True
) -> None:
    """Store a request's success. Call it after a job's last refusal and before its first change."""
    if key is not None:
        connection, now = transaction.locked_connection(), clock.now()
        if idempotency.find(connection, key.key_hash, now - LIFETIME):
            raise _KeyTaken
        idempotency.save(connection, Success(*key, subject_id, was_new, now))


async def forget_old_keys(database: Database) -> None:
    moment = clock.for_endings() - LIFETIME

    def forget_some(transaction: WriteTransaction) -> None:
        idempotency.delete_some_before(transaction.locked_connection(), moment, _DELETED_AT_A_TIME)

    while await database.read(idempotency.any_before, moment):
        await database.write(forget_some, size=_DELETED_AT_A_TIME)


async def _earlier_success(database: Database, key: Key) -> Success | None:
    success = await database.read(idempotency.find, key.key_hash, clock.now() - LIFETIME)
    if success is not None and success.request_hash != key.request_hash:
        raise invalid(HEADER, "this key was used for another request; make a new one for each")
    return success
