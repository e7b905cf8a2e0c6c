"""A valid call of every operation in the spec, and the callers and things that it takes."""

from functools import cached_property
from typing import NamedTuple

from rouge_forty.api.spec.document import document
from tests.support.apps import erase, moderate, new_app, new_token, sign_in
from tests.support.client import OPERATOR, bearer, ok
from tests.support.contests import new_series
from tests.support.databases import sql

VARIANT = "klondike"


class Call(NamedTuple):
    """`about` names the thing whose id is in the path. A function in `values` takes the world."""

    operation: str
    rule: str
    about: str | None = None
    values: dict | None = None


def calls(rule, operations, about=None, **values):
    return [Call(operation, rule, about, values) for operation in operations.split()]


PICTURES = "get_board_svg get_board_png get_board_text get_turn_text"
GAME_READS = f"get_game get_history get_legal_moves watch_game {PICTURES}"
CALLS = [
    *calls("unchecked", "check_alive check_ready"),
    *calls("public_read", "list_variants list_results watch_results"),
    *calls("public_read", "get_daily get_ranked_board download_ranked_board", variant=VARIANT),
    *calls("public_read", "get_seed_board download_seed_board", variant=VARIANT, seed="42"),
    *calls("public_read", f"{GAME_READS} get_record get_outlook", "game"),
    *calls("public_read", "get_hint get_solution get_review", "game"),
    *calls("private_read", f"{GAME_READS} get_outlook", "attempt"),
    *calls("public_read", "get_player list_dailies", "user"),
    *calls(
        "public_read", "get_challenge get_challenge_board download_challenge_board", "challenge"
    ),
    *calls("public_read", "get_challenge_summary", "challenge"),
    *calls("apps_read", "get_challenge get_challenge_summary", "apps_challenge"),
    *calls("apps_read", "get_challenge_board download_challenge_board", "apps_challenge"),
    *calls("apps_read", "get_tournament list_rounds", "apps_tournament"),
    *calls("apps_read", "get_tournament_board download_tournament_board", "apps_tournament"),
    *calls("apps_read", "get_daily", series_id=lambda world: world.series["id"]),
    *calls("public_read", "get_tournament list_rounds", "tournament"),
    *calls("public_read", "get_tournament_board download_tournament_board", "tournament"),
    *calls("public_write", "create_game create_player"),
    *calls("public_write", "link_device", code=lambda world: world.link_code),
    *calls("player_write", "create_game", mode="ranked"),
    *calls("player_write", "create_game", challenge_id=lambda world: world.challenge["id"]),
    *calls("apps_entry", "create_game", challenge_id=lambda world: world.apps_challenge["id"]),
    *calls("apps_entry", "create_game", tournament_id=lambda world: world.apps_tournament["id"]),
    *calls("own_read", "get_me list_games list_records list_tokens"),
    *calls("move", "submit_moves", "game", moves=["deal"]),
    *calls("move", "undo resign", "game"),
    *calls("own_game", "restart_game", "game"),
    *calls("profile", "update_me create_token replace_token create_link_code"),
    *calls("self_erasure", "erase_me"),
    *calls("spare_token", "end_token", "spare"),
    *calls("session_token", "end_token", "session"),
    *calls("contest_list", "list_challenges list_tournaments"),
    *calls("contest_maker", "create_challenge create_tournament"),
    *calls("guests_contest", "update_challenge", "challenge", entrants=None),
    *calls("guests_contest", "update_tournament", "tournament", entrants=None),
    *calls("guests_contest", "close_challenge", "challenge"),
    *calls("guests_contest", "close_tournament", "tournament"),
    *calls("apps_contest", "update_challenge", "apps_challenge", entrants=None),
    *calls("apps_contest", "update_tournament", "apps_tournament", entrants=None),
    *calls("apps_contest", "close_challenge", "apps_challenge"),
    *calls("apps_contest", "close_tournament", "apps_tournament"),
    *calls("any_app", "sign_in", external_id="2"),
    *calls("any_app", "list_app_players list_series"),
    *calls("any_app", "create_series", winnable=False),
    *calls("apps_series", "get_series update_series", "series"),
    *calls("this_app", "update_app_player sign_out erase_app_player", "user"),
    *calls("operator", "create_app", name="Card Club"),
    *calls("operator", "replace_app_key update_app sign_out_app_players", "app"),
    *calls("operator", "moderate_player erase_player", "user"),
    *calls("operator", "list_apps list_webhooks"),
    *calls("operator", "create_webhook", url="http://127.0.0.1:9/", player_id="nobody"),
    *calls("operator", "update_webhook delete_webhook", "webhook"),
    *calls("app_operator", "list_events"),
    *calls("auditor", "get_audit", "users_game"),
]
OPERATIONS = {
    operation["operationId"]: (method.upper(), path, operation)
    for path, methods in document()["paths"].items()
    for method, operation in methods.items()
}


class World:
    """The callers and their things, each made when it is first wanted."""

    def __init__(self, api, database_url):
        self.api, self.database_url = api, database_url

    def _made(self, path, headers, **body):
        return ok(self.api.post(path, json=body, headers=headers), 201)

    guest = cached_property(lambda self: self.api.new_player())
    other = cached_property(lambda self: self.api.new_player())
    session = cached_property(lambda self: new_token(self.api, self.guest, expires_in=3600))
    spare = cached_property(lambda self: new_token(self.api, self.guest))
    app = cached_property(lambda self: new_app(self.api))
    other_app = cached_property(lambda self: new_app(self.api))
    user = cached_property(lambda self: sign_in(self.api, self.app, "1"))
    challenge = cached_property(lambda self: self.api.new_challenge(self.guest))
    apps_challenge = cached_property(lambda self: self.api.new_challenge(self.app))
    tournament = cached_property(lambda self: self._made("/v1/tournaments", bearer(self.guest)))
    apps_tournament = cached_property(lambda self: self._made("/v1/tournaments", bearer(self.app)))
    series = cached_property(lambda self: new_series(self.api, self.app))

    @cached_property
    def game(self):
        game = self.api.new_game(self.guest, variant=VARIANT, seed="42")
        self.api.play(game, ["deal"])
        return game

    @cached_property
    def users_game(self):
        return self.api.finish(self.api.new_game(self.user, variant=VARIANT, seed="1"))

    @cached_property
    def attempt(self):
        return self.api.new_game(self.guest, challenge_id=self.challenge["id"])

    @cached_property
    def link_code(self):
        return self._made("/v1/players/me/link-code", bearer(self.api.new_player()))["code"]

    @cached_property
    def webhook(self):
        wanted = {"url": "http://127.0.0.1:9/", "player_id": "nobody"}
        return self._made("/v1/admin/webhooks", OPERATOR, **wanted)

    def become(self, caller):
        """The headers of a caller, who is first banned, erased or expired if they are to be."""
        if caller == "banned":
            moderate(self.api, self.guest, banned=True)
        elif caller == "erased":
            erase(self.api, self.guest)
        elif caller == "expired":
            statement = "UPDATE tokens SET expires_at = 1 WHERE player_id = :id"
            sql(self.database_url, statement, id=self.guest["id"])
        elif caller in ("none", "operator"):
            return OPERATOR if caller == "operator" else {}
        else:
            return bearer(getattr(self, caller))
        return bearer(self.guest)


def prepared(world, call):
    """The call's method, its path, and the options that carry its values."""
    method, path, operation = OPERATIONS[call.operation]
    if call.about:
        path = path.format(id=getattr(world, call.about)["id"])
    values = {name: each(world) if callable(each) else each for name, each in call.values.items()}
    where = "json" if "requestBody" in operation else "params"
    return method, path, {where: values}


def answer(world, call, caller):
    method, path, options = prepared(world, call)
    with world.api.stream(method, path, headers=world.become(caller), **options) as reply:
        return "ok" if reply.is_success else str(reply.status_code)
