"""Every route of the API. Each concept lists its own groups of routes in its `catalog`."""

from rouge_forty.api import health, variants
from rouge_forty.api.apps import catalog as apps
from rouge_forty.api.coaching import catalog as coaching
from rouge_forty.api.contests import catalog as contests
from rouge_forty.api.games import catalog as games
from rouge_forty.api.leaderboards import catalog as leaderboards
from rouge_forty.api.players import catalog as players
from rouge_forty.api.results import catalog as results
from rouge_forty.api.webhooks import catalog as webhooks

_CONCEPTS = (games, coaching, players, apps, contests, leaderboards, results, webhooks)

# In the order of the documentation.
GROUPS = (variants.routes, *(group for each in _CONCEPTS for group in each.GROUPS), health.routes)
ROUTES = [route for group in GROUPS for route in group]
