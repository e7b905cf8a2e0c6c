"""The routes of games, in the order of the documentation."""

from rouge_forty.api.games import create, events, moves, pictures, routes

GROUPS = (create.routes, routes.routes, moves.routes, events.routes, pictures.routes)
