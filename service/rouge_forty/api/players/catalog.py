"""The routes of players and apps, in the order of the documentation."""

from rouge_forty.api.apps import catalog as apps
from rouge_forty.api.players import moderation, routes, tokens

GROUPS = (routes.routes, tokens.routes, *apps.GROUPS, moderation.routes)
