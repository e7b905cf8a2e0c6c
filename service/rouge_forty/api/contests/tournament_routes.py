"""Routes for tournaments."""

from functools import partial

from fastapi import Response

from rouge_forty.api.contests.creation import create_once
from rouge_forty.api.contests.models import show_challenge
from rouge_forty.api.contests.parameters import TournamentId
from rouge_forty.api.contests.tournament_models import (
    NewTournament,
    RoundList,
    Tournament,
    TournamentChanges,
    TournamentList,
    show_tournament,
)
from rouge_forty.api.http.access import Access
from rouge_forty.api.http.idempotency import IdempotencyKey
from rouge_forty.api.http.parameters import DEFAULT_LIMIT, Cursor, Limit
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Routes, with_headers
from rouge_forty.errors import Code
from rouge_forty.features.contests import owners, tournaments

routes = Routes("Tournaments", "A numbered series of challenges with one board.")


@routes.add(
    "POST /v1/tournaments",
    "The new tournament.",
    Access.PLAYER_OR_APP,
    [Code.NO_SOLVER],
    rate_limited=True,
    status_code=201,
    responses={201: with_headers(Location="The tournament's URL.")},
)
async def create_tournament(
    request: ApiRequest, body: NewTournament, response: Response, key_header: IdempotencyKey = None
) -> Tournament:
    """Fix a secret deal for every round. It spends one of the rate allowance for every ten.

    One made with an app key is that app's, and admits only its players.
    """
    pool, owner, series = request.service.solver_pool, request.player_or_app, body.series()
    request.cost = series.cost
    create = partial(
        tournaments.create_tournament, request.database, pool, owner, body.terms(), series
    )
    tournament = await create_once(request, key_header, body, create, tournaments.find_tournament)
    response.headers["Location"] = f"/v1/tournaments/{tournament.id}"
    return show_tournament(tournament)


@routes.add("GET /v1/tournaments", "A page of tournaments.", Access.PLAYER_OR_APP)
async def list_tournaments(
    request: ApiRequest, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> TournamentList:
    """The tournaments that the caller made or played, newest first."""
    page = await tournaments.list_tournaments(
        request.database, request.player_or_app, cursor, limit
    )
    return {"items": list(map(show_tournament, page.items)), "next_cursor": page.next_cursor}


@routes.add("GET /v1/tournaments/{id}", "The tournament.")
async def get_tournament(request: ApiRequest, tournament_id: TournamentId) -> Tournament:
    """A tournament's terms, and whether it is final."""
    return show_tournament(await tournaments.find_tournament(request.database, tournament_id))


@routes.add("PATCH /v1/tournaments/{id}", "The changed tournament.", Access.PLAYER_OR_APP)
async def update_tournament(
    request: ApiRequest, tournament_id: TournamentId, body: TournamentChanges
) -> Tournament:
    """Its creator replaces the entrants of every round. Attempts already begun go on."""
    database, caller = request.database, request.player_or_app
    tournament = await tournaments.find_own_tournament(database, tournament_id, caller)
    if "entrants" in body.model_fields_set:
        tournament = await owners.replace_entrants(database, tournament, body.entrants)
    return show_tournament(tournament)


@routes.add("POST /v1/tournaments/{id}/close", "The closed tournament.", Access.PLAYER_OR_APP)
async def close_tournament(request: ApiRequest, tournament_id: TournamentId) -> Tournament:
    """Its creator stops new attempts in every round now. It is safe to repeat.

    Attempts in play keep their deadline. Each round ends as soon as it has none in play.
    """
    database, caller = request.database, request.player_or_app
    tournament = await tournaments.find_own_tournament(database, tournament_id, caller)
    return show_tournament(await tournaments.close_tournament(database, tournament))


@routes.add("GET /v1/tournaments/{id}/rounds", "A page of rounds.")
async def list_rounds(
    request: ApiRequest,
    tournament_id: TournamentId,
    limit: Limit = DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> RoundList:
    """A tournament's challenges, round 1 first. Each has its commitment from the start."""
    tournament = await tournaments.find_tournament(request.database, tournament_id)
    page = await tournaments.list_rounds(request.database, tournament, cursor, limit)
    return {"items": list(map(show_challenge, page.items)), "next_cursor": page.next_cursor}
