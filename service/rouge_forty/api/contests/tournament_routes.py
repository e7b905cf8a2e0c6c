"""Routes for tournaments."""

from functools import partial

from fastapi import APIRouter, Request, Response

from rouge_forty.api.contests.creation import create_once
from rouge_forty.api.contests.models import Closing, show_challenges
from rouge_forty.api.contests.parameters import PRIVATE, Invited, TournamentId
from rouge_forty.api.contests.tournament_models import (
    NewTournament,
    RoundList,
    Tournament,
    TournamentChanges,
    TournamentList,
    show_tournaments,
)
from rouge_forty.api.http.allowance import Allowance
from rouge_forty.api.http.idempotency import IdempotencyKey, idempotency_key
from rouge_forty.api.http.parameters import DEFAULT_LIMIT, Cursor, Limit
from rouge_forty.api.http.problems import problems
from rouge_forty.api.http.responses import rooted, with_headers
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import Anyone, PlayerOrApp
from rouge_forty.api.http.service import Db, Solver
from rouge_forty.errors import Code
from rouge_forty.features.contests import owners, tournaments

router = APIRouter(prefix="/v1/tournaments", tags=["Tournaments"], route_class=ApiRoute)


@router.post(
    "",
    response_description="The new tournament.",
    status_code=201,
    responses={201: with_headers(Location="The tournament's URL.")} | problems(Code.NO_SOLVER),
)
async def create_tournament(
    request: Request,
    database: Db,
    caller: PlayerOrApp,
    bill: Allowance,
    solver_pool: Solver,
    body: NewTournament,
    response: Response,
    key_header: IdempotencyKey = None,
) -> Tournament:
    """Fix a secret deal for every round. It spends one of the rate allowance for every ten.

    One made with an app key is that app's, and admits only its players.
    """
    terms, plan = body.terms(), body.plan()
    key = idempotency_key(caller.owner, "create_tournament", key_header, body)
    bill.spend(plan.cost)
    create = partial(tournaments.create_tournament, database, solver_pool, caller, terms, plan, key)
    find = partial(tournaments.find_tournament, database, reader=caller.reader)
    tournament = await create_once(database, bill, key, create, find)
    response.headers["Location"] = rooted(request, f"/v1/tournaments/{tournament.id}")
    return (await show_tournaments(database, caller.reader, tournament))[0]


@router.get("", response_description="A page of tournaments.")
async def list_tournaments(
    database: Db,
    caller: PlayerOrApp,
    invited: Invited = False,
    limit: Limit = DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> TournamentList:
    """The tournaments that the caller made or played, newest first."""
    page = await tournaments.list_tournaments(database, caller.owner, invited, cursor, limit)
    return {
        "items": await show_tournaments(database, caller.reader, *page.items),
        "next_cursor": page.next_cursor,
    }


@router.get("/{id}", response_description="The tournament.", responses=PRIVATE)
async def get_tournament(database: Db, caller: Anyone, tournament_id: TournamentId) -> Tournament:
    """A tournament's terms and status."""
    tournament = await tournaments.find_tournament(database, tournament_id, caller.reader)
    return (await show_tournaments(database, caller.reader, tournament))[0]


@router.patch(
    "/{id}", response_description="The changed tournament.", responses=problems(Code.RATE_LIMITED)
)
async def update_tournament(
    database: Db, caller: PlayerOrApp, tournament_id: TournamentId, body: TournamentChanges
) -> Tournament:
    """Its creator replaces the entrants of every round. Attempts already begun go on."""
    tournament = await tournaments.find_own_tournament(database, tournament_id, caller)
    if "entrants" in body.model_fields_set:
        tournament = await owners.replace_entrants(database, caller, tournament, body.entrants)
    return (await show_tournaments(database, caller.reader, tournament))[0]


@router.post("/{id}/close", response_description="The closed tournament.")
async def close_tournament(
    database: Db, caller: PlayerOrApp, tournament_id: TournamentId, body: Closing
) -> Tournament:
    """Its creator stops new attempts in every round now. It is safe to repeat.

    Attempts in play keep their deadline, unless `grace_seconds` brings it forward. Each round ends
    as soon as it has none in play.
    """
    tournament = await tournaments.find_own_tournament(database, tournament_id, caller)
    tournament = await tournaments.close_tournament(database, caller, tournament, body.grace)
    return (await show_tournaments(database, caller.reader, tournament))[0]


@router.get("/{id}/rounds", response_description="A page of rounds.", responses=PRIVATE)
async def list_rounds(
    database: Db,
    caller: Anyone,
    tournament_id: TournamentId,
    limit: Limit = DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> RoundList:
    """A tournament's challenges, round 1 first. Each has its commitment from the start."""
    tournament = await tournaments.find_tournament(database, tournament_id, caller.reader)
    page = await tournaments.list_rounds(database, tournament, cursor, limit)
    return {
        "items": await show_challenges(database, caller.reader, *page.items),
        "next_cursor": page.next_cursor,
    }
