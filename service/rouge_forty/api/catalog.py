"""Every route of the API."""

from rouge_forty.api import health, variants
from rouge_forty.api.coaching import routes
from rouge_forty.api.contests import routes as challenges
from rouge_forty.api.games import events, moves, pictures
from rouge_forty.api.games import routes as games
from rouge_forty.api.leaderboards import downloads
from rouge_forty.api.leaderboards import routes as leaderboards
from rouge_forty.api.players import routes as players
from rouge_forty.api.results import routes as results
from rouge_forty.api.webhooks import routes as operator

# In the order of the documentation.
GROUPS = (
    variants.routes,
    games.routes,
    moves.routes,
    routes.routes,
    events.routes,
    pictures.routes,
    players.routes,
    challenges.routes,
    leaderboards.routes,
    downloads.routes,
    results.routes,
    operator.routes,
    health.routes,
)
ROUTES = [route for group in GROUPS for route in group]
