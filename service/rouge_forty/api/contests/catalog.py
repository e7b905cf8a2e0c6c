"""The routes of contests, in the order of the documentation."""

from rouge_forty.api.contests import routes, tournament_routes

GROUPS = (routes.routes, tournament_routes.routes)
