"""Every router of the API, and the tags that group their routes in the documentation."""

from fastapi import APIRouter

from rouge_forty.api import health, variants
from rouge_forty.api.apps import audits, keys, users
from rouge_forty.api.coaching import routes as coaching
from rouge_forty.api.contests import daily_routes as dailies
from rouge_forty.api.contests import routes as challenges
from rouge_forty.api.contests import series_routes as series
from rouge_forty.api.contests import tournament_routes as tournaments
from rouge_forty.api.games import create, events, history, moves, pictures, restart
from rouge_forty.api.games import routes as games
from rouge_forty.api.http.responses import JsonResponse
from rouge_forty.api.leaderboards import downloads
from rouge_forty.api.leaderboards import routes as leaderboards
from rouge_forty.api.players import moderation, tokens
from rouge_forty.api.players import routes as players
from rouge_forty.api.results import routes as results
from rouge_forty.api.webhooks import events as event_list
from rouge_forty.api.webhooks import routes as webhooks

# FastAPI tries them in this order, so the busiest come first.
_MODULES = (
    *(moves, games, history, create, restart, events, pictures, coaching, variants),
    *(players, tokens, moderation, users, keys, challenges, dailies, series, tournaments),
    *(leaderboards, downloads, results, event_list, webhooks, audits, health),
)

TAGS = {
    "Variants": "The games on offer, and how to draw them.",
    "Games": "Create games, and read them as they are or as they were.",
    "Moves": "Play, undo and resign. Send `version` to make a retry safe.",
    "Watching": "Follow a game as it is played.",
    "Pictures": "A position drawn for a terminal, a chat or a page.",
    "Solver": "Hints that do not peek, solutions that know every card, and reviews.",
    "Players": "Guests with a token for each device. Nobody signs up.",
    "Operator": "For the holder of `ROUGE_FORTY_ADMIN_TOKEN`. Off while it is unset.",
    "Apps": "For the back end of a site or chat bot that has users of its own.",
    "Challenges": "One secret deal that everyone plays once, such as the daily deal.",
    "Series": "An app's own daily deal, in its own time zone.",
    "Tournaments": "A numbered run of challenges with one board.",
    "Leaderboards": "Computed from the service's own histories. None takes a score.",
    "Downloads": "Leaderboards as CSV, for spreadsheets.",
    "Results": "Every finished game, in order, with no gaps and no repeats.",
    "Health": "Probes for load balancers and container runtimes.",
}


def include_routers(parent: APIRouter) -> None:
    """Add every route of the API. An endpoint's name is its operation id."""
    for module in _MODULES:
        parent.include_router(
            module.router,
            default_response_class=JsonResponse,
            generate_unique_id_function=lambda route: route.name,
        )
