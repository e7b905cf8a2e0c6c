"""The routes of leaderboards, in the order of the documentation."""

from rouge_forty.api.leaderboards import downloads, routes

GROUPS = (routes.routes, downloads.routes)
