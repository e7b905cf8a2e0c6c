"""The routes of games, in the order of the documentation."""

from rouge_forty.api.games import create, events, history, moves, pictures, routes

GROUPS = (
    create.routes,
    routes.routes,
    history.routes,
    moves.routes,
    events.routes,
    pictures.routes,
)
