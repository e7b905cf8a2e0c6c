"""The routes of players, in the order of the documentation."""

from rouge_forty.api.players import moderation, routes, tokens

GROUPS = (routes.routes, tokens.routes, moderation.routes)
