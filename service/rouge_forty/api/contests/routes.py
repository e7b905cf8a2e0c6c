"""Routes for challenges and the daily deal."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from rouge_forty.api.contests.creation import create_once
from rouge_forty.api.contests.daily_models import Dailies, show_dailies
from rouge_forty.api.contests.models import (
    Challenge,
    ChallengeChanges,
    ChallengeList,
    Closing,
    NewChallenge,
    show_challenges,
)
from rouge_forty.api.contests.parameters import Invited
from rouge_forty.api.http.allowance import Allowance
from rouge_forty.api.http.fields import Day
from rouge_forty.api.http.idempotency import IdempotencyKey, idempotency_key
from rouge_forty.api.http.parameters import (
    DEFAULT_LIMIT,
    ChallengeId,
    Cursor,
    Limit,
    PlayerId,
    VariantChoice,
)
from rouge_forty.api.http.problems import problems
from rouge_forty.api.http.responses import rooted, with_headers
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import Anyone, PlayerOrApp, require_player
from rouge_forty.api.http.service import Db, Solver
from rouge_forty.errors import Code
from rouge_forty.features.contests import challenges, owners, streaks
from rouge_forty.features.contests.daily import find_daily
from rouge_forty.features.players.profiles import find_player
from rouge_forty.rules.catalog import DEFAULT_VARIANT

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
    challenge = await create_once(database, bill, key, create, challenges.find_challenge)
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
    """The challenges that the caller made or played, newest first, without tournaments' rounds."""
    page = await challenges.list_challenges(database, caller.owner, invited, cursor, limit)
    return {
        "items": await show_challenges(database, caller.reader, *page.items),
        "next_cursor": page.next_cursor,
    }


@router.get("/challenges/{id}", response_description="The challenge.")
async def get_challenge(database: Db, caller: Anyone, challenge_id: ChallengeId) -> Challenge:
    """A challenge's terms and commitment, and once it has ended, its seed."""
    challenge = await challenges.find_challenge(database, challenge_id)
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
    challenge = await challenges.find_own_challenge(database, challenge_id, caller.owner)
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
    challenge = await challenges.find_own_challenge(database, challenge_id, caller.owner)
    challenge = await challenges.close_challenge(database, caller, challenge, body.grace)
    return (await show_challenges(database, caller.reader, challenge))[0]


@router.get(
    "/daily",
    response_description="The daily deal.",
    responses=problems(Code.NOT_FOUND),
)
async def get_daily(
    database: Db,
    caller: Anyone,
    solver_pool: Solver,
    variant: VariantChoice = DEFAULT_VARIANT,
    date: Annotated[Day | None, Query(description="A UTC date. Today unless sent.")] = None,
) -> Challenge:
    """A date's challenge, which closes at midnight UTC and ends an hour later.

    It is winnable, unless its variant has no solver.
    """
    challenge = await find_daily(database, solver_pool, variant, date)
    return (await show_challenges(database, caller.reader, challenge))[0]


@router.get("/players/{id}/dailies", response_description="The player's daily games and streaks.")
async def list_dailies(
    database: Db,
    caller: Anyone,
    player_id: PlayerId,
    variant: VariantChoice = DEFAULT_VARIANT,
    first: Annotated[
        Day | None,
        Query(alias="from", description="The first UTC date. Unless sent, 31 days are given."),
    ] = None,
    last: Annotated[
        Day | None, Query(alias="to", description="The last UTC date. Today unless sent.")
    ] = None,
) -> Dailies:
    """A player's finished daily games over 366 days at most, with their streaks.

    With a token, the id can be `me`. A game counts for the day on which it began.
    """
    is_me = player_id == "me"
    player = (
        require_player(caller).holder.player if is_me else await find_player(database, player_id)
    )
    return show_dailies(await streaks.read_dailies(database, player, variant, first, last))
