"""Routes for challenges and the daily deal."""

from typing import Annotated

from fastapi import Query, Response

from rouge_forty.api.contests.models import (
    Challenge,
    ChallengeChanges,
    ChallengeList,
    NewChallenge,
    show_challenge,
)
from rouge_forty.api.http.access import Access
from rouge_forty.api.http.fields import Day
from rouge_forty.api.http.parameters import DEFAULT_LIMIT, ChallengeId, Cursor, Limit, VariantChoice
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Routes, with_headers
from rouge_forty.errors import Code
from rouge_forty.features.contests import challenges
from rouge_forty.features.contests.daily import find_daily
from rouge_forty.rules.catalog import DEFAULT_VARIANT

routes = Routes("Challenges", "One secret deal that everyone plays once, such as the daily deal.")


@routes.add(
    "POST /v1/challenges",
    "The new challenge.",
    Access.PLAYER,
    rate_limited=True,
    status_code=201,
    responses={201: with_headers(Location="The challenge's URL.")},
)
async def create_challenge(
    request: ApiRequest, body: NewChallenge, response: Response
) -> Challenge:
    """Fix a secret deal, which not even its creator sees.

    Anyone can scout an open challenge as a second guest, so a serious contest lists its `entrants`.
    """
    challenge = await challenges.create_challenge(
        request.database, request.service.solver_pool, request.player, body.terms()
    )
    response.headers["Location"] = f"/v1/challenges/{challenge.id}"
    return show_challenge(challenge)


@routes.add("GET /v1/challenges", "A page of challenges.", Access.PLAYER)
async def list_challenges(
    request: ApiRequest, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> ChallengeList:
    """The challenges that the caller made or played, newest first."""
    page = await challenges.list_challenges(request.database, request.player, cursor, limit)
    return {"items": [show_challenge(each) for each in page.items], "next_cursor": page.next_cursor}


@routes.add("GET /v1/challenges/{id}", "The challenge.")
async def get_challenge(request: ApiRequest, challenge_id: ChallengeId) -> Challenge:
    """A challenge's terms and commitment, and once it has ended, its seed."""
    return show_challenge(await challenges.find_challenge(request.database, challenge_id))


@routes.add("PATCH /v1/challenges/{id}", "The changed challenge.", Access.PLAYER, [Code.FORBIDDEN])
async def update_challenge(
    request: ApiRequest, challenge_id: ChallengeId, body: ChallengeChanges
) -> Challenge:
    """Its creator replaces the entrants. Attempts already begun go on."""
    challenge = await challenges.find_own_challenge(request.database, challenge_id, request.player)
    if "entrants" in body.model_fields_set:
        challenge = await challenges.replace_entrants(request.database, challenge, body.entrants)
    return show_challenge(challenge)


@routes.add("GET /v1/daily", "The daily deal.", refusals=[Code.NOT_FOUND])
async def get_daily(
    request: ApiRequest,
    variant: VariantChoice = DEFAULT_VARIANT,
    date: Annotated[Day | None, Query(description="A UTC date. Today unless sent.")] = None,
) -> Challenge:
    """A date's winnable challenge, which closes at midnight UTC and ends an hour later."""
    return show_challenge(
        await find_daily(request.database, request.service.solver_pool, variant, date)
    )
