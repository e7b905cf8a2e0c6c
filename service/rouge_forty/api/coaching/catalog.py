"""The routes of coaching, in the order of the documentation."""

from rouge_forty.api.coaching import routes

GROUPS = (routes.routes,)
