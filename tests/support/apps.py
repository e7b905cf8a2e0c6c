"""Apps, their users and further tokens, made as a client would make them."""

import json
import threading

from rouge_forty.features.players import credentials
from tests.support.client import OPERATOR, bearer, ok
from tests.support.databases import sql
from tests.support.servers import wait_for


def new_app(api, name="Card Club", **body):
    """The app, with its key in `token` too, so that `bearer` takes it."""
    app = ok(api.post("/v1/admin/apps", json={"name": name, **body}, headers=OPERATOR), 201)
    return {**app, "token": app["key"]}


def try_sign_in(api, app, external_id, **body):
    body["external_id"] = external_id
    return api.post("/v1/app/players", json=body, headers=bearer(app))


def sign_in(api, app, external_id, **body):
    response = try_sign_in(api, app, external_id, **body)
    assert response.status_code in (200, 201), response.text
    return response.json()


def new_token(api, player, **body):
    return ok(api.post("/v1/players/me/tokens", json=body, headers=bearer(player)), 201)


def moderate(api, player, **body):
    return ok(api.patch(f"/v1/admin/players/{player['id']}", json=body, headers=OPERATOR))


def moderate_user(api, app, user, **body):
    return ok(api.patch(f"/v1/app/players/{user['id']}", json=body, headers=bearer(app)))


def play_slowly(api, time, game, opening, moves, seconds=2):
    """Play a secret game at so many seconds a move, and resign it unless that wins."""
    time.advance(seconds * len(moves))
    return api.finish(game, moves, opening)


def no_content(response):
    assert (response.status_code, response.content) == (204, b""), response.text


def erase(api, player):
    no_content(api.delete(f"/v1/admin/players/{player['id']}", headers=OPERATOR))


def is_known(api, holder):
    status = api.get("/v1/players/me", headers=bearer(holder)).status_code
    assert status in (200, 401)
    return status == 200


def wait_until_settled(database_url):
    """Wait for every erasure to be carried through."""
    wait_for(lambda: not sql(database_url, "SELECT * FROM unsettled_players"), seconds=600)


def overtaken_body(monkeypatch, body, interlude):
    """A request's body that arrives only after its caller was admitted and `interlude` has run."""
    admitted, authenticate = threading.Event(), credentials.authenticate_player

    async def authenticate_and_tell(*arguments):
        holder = await authenticate(*arguments)
        admitted.set()
        return holder

    def chunks():
        yield b" "
        assert admitted.wait(60)
        interlude()
        yield json.dumps(body).encode()

    monkeypatch.setattr(credentials, "authenticate_player", authenticate_and_tell)
    return chunks()
