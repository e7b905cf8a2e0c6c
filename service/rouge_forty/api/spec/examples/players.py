"""Examples of players, their tokens and their apps."""

from typing import Any

from rouge_forty.api.apps.keys import show_app
from rouge_forty.api.apps.models import show_app_player, show_user
from rouge_forty.api.players.models import show_player, show_summary
from rouge_forty.api.players.tokens import show_token
from rouge_forty.api.spec.examples.common import APP_ID, NOON, PLAYER, TOKEN, page
from rouge_forty.clock import DAY, to_datetime
from rouge_forty.features.players import link_codes
from rouge_forty.features.players.readers import PUBLIC, Reader
from rouge_forty.rules.catalog import DEFAULT_VARIANT
from rouge_forty.store.apps import App
from rouge_forty.store.statistics import Stats
from rouge_forty.store.tokens import Token

_LINK_CODE = "7K3M-9QXD-2HVB"


def examples() -> dict[str, Any]:
    return {**_players(), **_tokens(), **_apps()}


def _players() -> dict[str, Any]:
    stats = Stats(PLAYER.id, DEFAULT_VARIANT, "ranked", 8, 5, 2, 3, 141, 612_000)
    return {
        "NewPlayer": {"name": PLAYER.name, "bot": False},
        "PlayerChanges": {"name": PLAYER.name},
        "Player": show_player(PLAYER, [stats], PUBLIC),
        "PlayerWithToken": {"token": TOKEN, **show_player(PLAYER, (), PUBLIC)},
        "Moderation": {"hidden": True},
        "ModeratedPlayer": {
            **show_summary(PLAYER, PUBLIC),
            "hidden": True,
            "banned": False,
            "listed": False,
        },
    }


def _tokens() -> dict[str, Any]:
    token = Token("", "d_w4hz2ktq7mcx5vbn3jdy6rfa", PLAYER.id, NOON, "Phone")
    return {
        "NewToken": {"label": token.label},
        "CreatedToken": {"token": TOKEN, **show_token(token)},
        "TokenList": page(show_token(token, current=True)),
        "LinkCode": {"code": _LINK_CODE, "expires_at": to_datetime(NOON + link_codes.LIFETIME)},
        "DeviceLink": {"code": _LINK_CODE, "label": token.label},
    }


def _apps() -> dict[str, Any]:
    app = show_app(App(APP_ID, "Card Club", NOON))
    player, reader = PLAYER._replace(app_id=APP_ID, external_id="1042"), Reader(APP_ID)
    user = show_user(player, (), reader)
    return {
        "App": app,
        "AppChanges": {"public": True},
        "NewApp": {"name": app["name"]},
        "AppWithKey": {**app, "key": TOKEN.replace("rf_", "rf_app_")},
        "AppList": page(app),
        "SignIn": {"external_id": user["external_id"], "name": user["name"]},
        "SignedIn": {"token": TOKEN, **user, "token_expires_at": to_datetime(NOON + DAY)},
        "AppPlayerChanges": {"banned": True},
        "AppPlayer": show_app_player(player._replace(banned_by_app=True), (), reader),
        "AppPlayerList": page(show_app_player(player, (), reader)),
    }
