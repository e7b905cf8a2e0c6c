"""A game's `ETag`s. Each begins with a mark of its state, so that `If-Match` takes any of them."""

from fastapi import Request, Response

from rouge_forty.api.http.responses import conditional, digest, to_json
from rouge_forty.features.games.preconditions import Precondition
from rouge_forty.rules.view import look
from rouge_forty.store.games import Game


def etag_of(game: Game, body: bytes) -> str:
    return f'"{_mark(game)}.{digest(body)}"'


def conditional_view(
    game: Game, body: bytes, media_type: str, if_none_match: str | None
) -> Response:
    return conditional(body, media_type, if_none_match, etag_of(game, body))


def precondition_of(request: Request, version: int | None) -> Precondition:
    tags = ",".join(request.headers.getlist("if-match")).strip()
    if tags in ("", "*"):
        return Precondition(version)
    return Precondition(version, lambda game: f'"{_mark(game)}.' in tags)


def _mark(game: Game) -> str:
    # The cards count too, since after a restore one version can stand for another position.
    position = game.snapshot.position
    seen = to_json((game.id, look(position.variant, position.piles)))
    return f"{game.snapshot.version}.{digest(seen)[:8]}"
