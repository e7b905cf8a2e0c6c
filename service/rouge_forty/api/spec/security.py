"""Which tokens the spec says that each operation takes."""

from rouge_forty.api.http.access import Access
from rouge_forty.api.http.routing import Route
from rouge_forty.errors import Code

SECURITY_SCHEMES = {
    "token": {
        "type": "http",
        "scheme": "bearer",
        "description": "A player's token, from `create_game` or `create_player`.",
    },
    "app": {
        "type": "http",
        "scheme": "bearer",
        "description": "An app's key, from `create_app`.",
    },
    "operator": {
        "type": "http",
        "scheme": "bearer",
        "description": "The value of `ROUGE_FORTY_ADMIN_TOKEN`.",
    },
}
SECURITY: dict[Access, list[dict[str, list[str]]]] = {
    Access.UNCHECKED: [],
    Access.ANYONE: [{}, {"token": []}],
    Access.PLAYER: [{"token": []}],
    Access.GAME_OWNER: [{"token": []}],
    Access.LASTING_TOKEN: [{"token": []}],
    Access.LASTING_TOKEN_EVEN_IF_BANNED: [{"token": []}],
    Access.PLAYER_OR_APP: [{"token": []}, {"app": []}],
    Access.APP: [{"app": []}],
    Access.OPERATOR: [{"operator": []}],
}
# A route that can give one of these treats one player differently from another, or from nobody.
_ABOUT_THE_CALLER = {Code.FORBIDDEN, Code.STILL_SECRET, Code.CHALLENGE_CLOSED}


def security_of(route: Route) -> list[dict[str, list[str]]]:
    """Return the tokens to list for a route: none where no token would let a caller do more.

    A generated client asks for a token wherever one is listed.
    """
    matters = _ABOUT_THE_CALLER.intersection(route.own_refusals)
    return [] if route.access is Access.ANYONE and not matters else SECURITY[route.access]
