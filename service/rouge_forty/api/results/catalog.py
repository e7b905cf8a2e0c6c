"""The routes of results, in the order of the documentation."""

from rouge_forty.api.results import routes

GROUPS = (routes.routes,)
