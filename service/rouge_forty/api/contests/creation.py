"""What creating a challenge and creating a tournament share."""

from collections.abc import Awaitable, Callable

from rouge_forty.api.contests.models import NewChallenge
from rouge_forty.api.http.idempotency import idempotency_key
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.features import idempotency
from rouge_forty.features.contests.owners import Contest
from rouge_forty.store.engine.database import Database
from rouge_forty.store.idempotency import Success


async def create_once(
    request: ApiRequest,
    key_header: str | None,
    body: NewChallenge,
    create: Callable[[idempotency.Key | None], Awaitable[Contest]],
    find: Callable[[Database, str], Awaitable[Contest]],
) -> Contest:
    """Create a contest, or at no cost find the one that the same `Idempotency-Key` created."""
    key = idempotency_key(request, key_header, body)

    async def repeat(success: Success) -> Contest:
        request.cost = 0
        return await find(request.database, success.subject_id)

    return await idempotency.once(request.database, key, lambda: create(key), repeat)
