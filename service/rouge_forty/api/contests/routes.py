"""Routes for challenges."""

from functools import partial

from fastapi import APIRouter, Request, Response

from rouge_forty.api.contests.creation import create_once
from rouge_forty.api.contests.models import (
    Challenge,
    ChallengeChanges,
    ChallengeList,
    ChallengeSummary,
    Closing,
    NewChallenge,
    show_challenges,
    show_summary,
)
from rouge_forty.api.contests.parameters import PRIVATE, Invited
from rouge_forty.api.http.allowance import Allowance
from rouge_forty.api.http.idempotency import IdempotencyKey, idempotency_key
from rouge_forty.api.http.parameters import (
    DEFAULT_LIMIT,
    ChallengeId,
    Cursor,
    Limit,
)
from rouge_forty.api.http.problems import problems
from rouge_forty.api.http.responses import rooted, with_headers
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import Anyone, PlayerOrApp
from rouge_forty.api.http.service import Db, Solver
from rouge_forty.errors import Code
from rouge_forty.features.contests import challenges, owners
from rouge_forty.features.leaderboards.summary import summarize

router = APIRouter(prefix="/v1", tags=["Challenges"], route_class=ApiRoute)


@router.post(
    "/challenges",
    response_description="The new challenge.",
    status_code=201,
    responses={201: with_headers(Location="The challenge's URL.")} | problems(Code.NO_SOLVER),
)
async def create_challenge(
    request: Request,
    database: Db,
    caller: PlayerOrApp,
    bill: Allowance,
    solver_pool: Solver,
    body: NewChallenge,
    response: Response,
    key_header: IdempotencyKey = None,
) -> Challenge:
    """Fix a secret deal, which not even its creator sees.

    Anyone can scout an open challenge as a second guest, so a serious contest lists its `entrants`.
    One made with an app key is that app's, and admits only its players.
    """
    key = idempotency_key(caller.owner, "create_challenge", key_header, body)
    create = partial(challenges.create_challenge, database, solver_pool, caller, body.terms(), key)
    find = partial(challenges.find_challenge, database, reader=caller.reader)
    challenge = await create_once(database, bill, key, create, find)
    response.headers["Location"] = rooted(request, f"/v1/challenges/{challenge.id}")
    return (await show_challenges(database, caller.reader, challenge))[0]


@router.get("/challenges", response_description="A page of challenges.")
async def list_challenges(
    database: Db,
    caller: PlayerOrApp,
    invited: Invited = False,
    limit: Limit = DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> ChallengeList:
    """The challenges that the caller made or played, newest first.

    Tournaments' rounds and series' days are left out.
    """
    page = await challenges.list_challenges(database, caller.owner, invited, cursor, limit)
    return {
        "items": await show_challenges(database, caller.reader, *page.items),
        "next_cursor": page.next_cursor,
    }


@router.get("/challenges/{id}", response_description="The challenge.", responses=PRIVATE)
async def get_challenge(database: Db, caller: Anyone, challenge_id: ChallengeId) -> Challenge:
    """A challenge's terms and commitment, and once it has ended, its seed."""
    challenge = await challenges.read_terms(database, challenge_id, caller.reader)
    return (await show_challenges(database, caller.reader, challenge))[0]


@router.patch(
    "/challenges/{id}",
    response_description="The changed challenge.",
    responses=problems(Code.RATE_LIMITED),
)
async def update_challenge(
    database: Db, caller: PlayerOrApp, challenge_id: ChallengeId, body: ChallengeChanges
) -> Challenge:
    """Its creator replaces the entrants. Attempts already begun go on."""
    challenge = await challenges.find_own_challenge(database, challenge_id, caller)
    if "entrants" in body.model_fields_set:
        challenge = await owners.replace_entrants(database, caller, challenge, body.entrants)
    return (await show_challenges(database, caller.reader, challenge))[0]


@router.post("/challenges/{id}/close", response_description="The closed challenge.")
async def close_challenge(
    database: Db, caller: PlayerOrApp, challenge_id: ChallengeId, body: Closing
) -> Challenge:
    """Its creator stops new attempts now. It is safe to repeat.

    Attempts in play keep their deadline, unless `grace_seconds` brings it forward. As soon as none
    is in play, the challenge ends. Its three times only ever move earlier.
    """
    challenge = await challenges.find_own_challenge(database, challenge_id, caller)
    challenge = await challenges.close_challenge(database, caller, challenge, body.grace)
    return (await show_challenges(database, caller.reader, challenge))[0]


@router.get("/challenges/{id}/summary", response_description="The summary.", responses=PRIVATE)
async def get_challenge_summary(
    database: Db, caller: Anyone, challenge_id: ChallengeId
) -> ChallengeSummary:
    """How everyone has done so far, and with a token how the caller compares. It shows no card."""
    challenge = await challenges.find_challenge(database, challenge_id, caller.reader)
    summary = await database.read(summarize, challenge.id, caller.reader.player_id)
    return show_summary(summary)
