"""An HTTP client for tests. It checks each reply against the spec."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import httpx

from rouge_forty.rules import deal
from tests.support.boards import listed
from tests.support.contract import check_reply
from tests.support.vectors import WIN_42

ADMIN_TOKEN = "the-operators-long-token"
OPERATOR = {"Authorization": f"Bearer {ADMIN_TOKEN}"}


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def refused(response, status, code):
    """The problem, after checking that it is the one expected."""
    assert response.headers["content-type"] == "application/problem+json", response.text
    problem = response.json()
    assert (response.status_code, problem["status"], problem["code"]) == (status, status, code), (
        problem
    )
    return problem


def invalid_field(response):
    """The one field that an `invalid_request` names."""
    [error] = refused(response, 422, "invalid_request")["errors"]
    return error["field"]


def bearer(holder):
    """The header for a token, or for a game or player that came with one."""
    return {"Authorization": f"Bearer {holder if isinstance(holder, str) else holder['token']}"}


def at_once(*calls):
    """The results of functions that are started together."""
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


class Api(httpx.Client):
    def __init__(self, url):
        super().__init__(
            base_url=url,
            timeout=300,
            trust_env=False,
            verify=False,  # Nothing here speaks TLS, and loading certificates is slow.
            limits=httpx.Limits(max_connections=None, keepalive_expiry=2),
            event_hooks={"response": [check_reply]},
        )

    def new_player(self, **body):
        return ok(self.post("/v1/players", json=body), 201)

    def new_game(self, player=None, **body):
        """The game, with its player's token in `token` either way."""
        game = ok(self.post("/v1/games", json=body, headers=player and bearer(player)), 201)
        return {**game, "token": player["token"]} if player else game

    def submit(self, game, moves, **body):
        url = f"/v1/games/{game['id']}/moves"
        return self.post(url, json={"moves": moves, **body}, headers=bearer(game))

    def play(self, game, moves, **body):
        return ok(self.submit(game, moves, **body))

    def new_challenge(self, creator=None, **body):
        headers = bearer(creator or self.new_player())
        return ok(self.post("/v1/challenges", json=body, headers=headers), 201)

    def finish(self, game, moves=(), opening=None):
        """Play moves from the opening as a secret deal allows, then resign unless they won.

        The opening is seed 42's unless given.
        """
        now, batch = game, []
        position = opening or (deal(game["variant"], seed="42") if moves else None)
        for move in moves:
            batch.append(move)
            reveals = listed(position)[move].reveals
            position = position.play(move)
            if reveals or position.is_won:
                now, batch = self.play(game, batch, version=now["version"]), []
        if now["status"] == "playing":
            now = self.play(game, [*batch, "resign"], version=now["version"])
        return now

    def ranked_game(self, player, won=False):
        """A finished ranked game. To win it, its deal must be seed 42."""
        return self.finish(self.new_game(player, mode="ranked"), WIN_42 if won else ())

    def read(self, game, suffix="", **params):
        return ok(self.get(f"/v1/games/{game['id']}{suffix}", params=params))

    def every(self, path, headers=None, **params):
        """All the items of a list, by following its cursors."""
        items = []
        while True:
            page = ok(self.get(path, params=params, headers=headers))
            items += page["items"]
            if page["next_cursor"] is None or not page["items"]:
                return items
            params["cursor"] = page["next_cursor"]
