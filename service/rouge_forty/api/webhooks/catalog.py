"""The routes of webhooks, in the order of the documentation."""

from rouge_forty.api.webhooks import routes

GROUPS = (routes.routes,)
