"""The routes of contests, in the order of the documentation."""

from rouge_forty.api.contests import routes

GROUPS = (routes.routes,)
