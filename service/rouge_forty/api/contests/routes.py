"""Routes for challenges and the daily deal."""

from functools import partial
from typing import Annotated

from fastapi import Query, Response

from rouge_forty.api.contests.creation import create_once
from rouge_forty.api.contests.daily_models import Dailies, show_dailies
from rouge_forty.api.contests.models import (
    Challenge,
    ChallengeChanges,
    ChallengeList,
    NewChallenge,
    show_challenge,
)
from rouge_forty.api.http.access import Access
from rouge_forty.api.http.fields import Day
from rouge_forty.api.http.idempotency import IdempotencyKey
from rouge_forty.api.http.parameters import (
    DEFAULT_LIMIT,
    ChallengeId,
    Cursor,
    Limit,
    PlayerId,
    VariantChoice,
)
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Routes, with_headers
from rouge_forty.errors import Code
from rouge_forty.features.contests import challenges, owners, streaks
from rouge_forty.features.contests.daily import find_daily
from rouge_forty.features.players.profiles import find_player
from rouge_forty.rules.catalog import DEFAULT_VARIANT

routes = Routes("Challenges", "One secret deal that everyone plays once, such as the daily deal.")


@routes.add(
    "POST /v1/challenges",
    "The new challenge.",
    Access.PLAYER_OR_APP,
    [Code.NO_SOLVER],
    rate_limited=True,
    status_code=201,
    responses={201: with_headers(Location="The challenge's URL.")},
)
async def create_challenge(
    request: ApiRequest, body: NewChallenge, response: Response, key_header: IdempotencyKey = None
) -> Challenge:
    """Fix a secret deal, which not even its creator sees.

    Anyone can scout an open challenge as a second guest, so a serious contest lists its `entrants`.
    One made with an app key is that app's, and admits only its players.
    """
    pool, owner = request.service.solver_pool, request.player_or_app
    create = partial(challenges.create_challenge, request.database, pool, owner, body.terms())
    challenge = await create_once(request, key_header, body, create, challenges.find_challenge)
    response.headers["Location"] = f"/v1/challenges/{challenge.id}"
    return show_challenge(challenge)


@routes.add("GET /v1/challenges", "A page of challenges.", Access.PLAYER_OR_APP)
async def list_challenges(
    request: ApiRequest, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> ChallengeList:
    """The challenges that the caller made or played, newest first, without tournaments' rounds."""
    page = await challenges.list_challenges(request.database, request.player_or_app, cursor, limit)
    return {"items": [show_challenge(each) for each in page.items], "next_cursor": page.next_cursor}


@routes.add("GET /v1/challenges/{id}", "The challenge.")
async def get_challenge(request: ApiRequest, challenge_id: ChallengeId) -> Challenge:
    """A challenge's terms and commitment, and once it has ended, its seed."""
    return show_challenge(await challenges.find_challenge(request.database, challenge_id))


@routes.add("PATCH /v1/challenges/{id}", "The changed challenge.", Access.PLAYER_OR_APP)
async def update_challenge(
    request: ApiRequest, challenge_id: ChallengeId, body: ChallengeChanges
) -> Challenge:
    """Its creator replaces the entrants. Attempts already begun go on."""
    challenge = await challenges.find_own_challenge(
        request.database, challenge_id, request.player_or_app
    )
    if "entrants" in body.model_fields_set:
        challenge = await owners.replace_entrants(request.database, challenge, body.entrants)
    return show_challenge(challenge)


@routes.add("POST /v1/challenges/{id}/close", "The closed challenge.", Access.PLAYER_OR_APP)
async def close_challenge(request: ApiRequest, challenge_id: ChallengeId) -> Challenge:
    """Its creator stops new attempts now. It is safe to repeat.

    Attempts in play keep their deadline. As soon as none is in play, the challenge ends.
    """
    database = request.database
    challenge = await challenges.find_own_challenge(database, challenge_id, request.player_or_app)
    return show_challenge(await challenges.close_challenge(database, challenge))


@routes.add("GET /v1/daily", "The daily deal.", refusals=[Code.NOT_FOUND])
async def get_daily(
    request: ApiRequest,
    variant: VariantChoice = DEFAULT_VARIANT,
    date: Annotated[Day | None, Query(description="A UTC date. Today unless sent.")] = None,
) -> Challenge:
    """A date's challenge, which closes at midnight UTC and ends an hour later.

    It is winnable, unless its variant has no solver.
    """
    return show_challenge(
        await find_daily(request.database, request.service.solver_pool, variant, date)
    )


@routes.add("GET /v1/players/{id}/dailies", "The player's daily games and streaks.")
async def list_dailies(
    request: ApiRequest,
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

    With a token, the id can be `me`.
    """
    player = request.player if player_id == "me" else await find_player(request.database, player_id)
    return show_dailies(await streaks.read_dailies(request.database, player, variant, first, last))
