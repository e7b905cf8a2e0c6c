"""The routes of games, in the order of the documentation."""

from rouge_forty.api.games import events, moves, pictures, routes

GROUPS = (routes.routes, moves.routes, events.routes, pictures.routes)
