"""What creating a challenge and creating a tournament share."""

from collections.abc import Awaitable, Callable

from rouge_forty.api.http.allowance import Bill
from rouge_forty.features import idempotency
from rouge_forty.features.contests.owners import Contest
from rouge_forty.store.database import Database
from rouge_forty.store.idempotency import Success


async def create_once(
    database: Database,
    bill: Bill,
    key: idempotency.Key | None,
    create: Callable[[], Awaitable[Contest]],
    find: Callable[[str], Awaitable[Contest]],
) -> Contest:
    """Create a contest, or at no cost find the one that the same `Idempotency-Key` created."""

    async def repeat(success: Success) -> Contest:
        bill.refund()
        return await find(success.subject_id)

    return await idempotency.once(database, key, create, repeat)
