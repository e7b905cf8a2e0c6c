"""A caller stores only so many rows a day, however they are sent."""

import threading

import pytest
from sqlalchemy import Engine, event

from rouge_forty import rate_limit
from rouge_forty.settings import parse_rate_limit
from tests.support.apps import new_app, sign_in
from tests.support.client import OPERATOR, Api, at_once, bearer, ok, refused
from tests.support.contests import path_of
from tests.support.databases import sql
from tests.support.servers import serve_on_thread


def limited(rows):
    return {"rate_limit": "1000000/minute", "storage_limit": f"{rows}/day"}


def is_spent(reply):
    if reply.is_success:
        return False
    assert "ROUGE_FORTY_STORAGE_LIMIT" in refused(reply, 429, "rate_limited")["detail"]
    assert int(reply.headers["Retry-After"]) > 86_000
    return True


@pytest.mark.ci
@pytest.mark.parametrize("size", [2, 32, 34, 500])
def test_it_holds_whatever_the_size_of_the_batches(database_url, size):
    with serve_on_thread(database_url, **limited(120)) as url, Api(url) as api:
        player = api.new_player()
        games = [api.new_game(player) for _ in range(4)]

        def fill(game):
            while not is_spent(api.submit(game, ["deal", "undo"] * (size // 2))):
                pass

        at_once(*(lambda game=game: fill(game) for game in games))
    [(entries,)] = sql(database_url, "SELECT count(*) FROM history WHERE version > 0")
    # The player and their token, the games, and at most one batch too many for each writer.
    assert 120 <= 2 + 4 + entries < 120 + 2 * size


def test_each_thing_costs_its_rows_and_nothing_else_costs_any(serve):
    api = serve(**limited(19))
    player = api.new_player()  # 2
    headers = bearer(player)
    game = api.new_game(player, seed="42", moves=["deal", "undo"])  # 3
    ranked = api.new_game(player, mode="ranked")  # 1
    api.new_game()  # 3
    challenge = api.new_challenge(player, entrants=[player["id"]])  # 2
    wanted = {"rounds": 3, "entrants": [player["id"]]}
    ok(api.post("/v1/tournaments", json=wanted, headers=headers), 201)  # 4
    ok(api.post("/v1/players/me/tokens", headers=headers), 201)  # 1
    for _ in range(3):
        api.play(game, ["deal", "undo"], version=2)  # 2, once
        refused(api.submit(game, ["t1-t1"]), 409, "illegal_move")
    api.play(game, ["deal"])  # 1, which is the last

    code = ok(api.post("/v1/players/me/link-code", headers=headers), 201)["code"]
    for reply in (
        api.submit(game, ["deal"]),
        api.submit(game, ["deal", "resign"]),
        api.post(f"/v1/games/{game['id']}/undo", headers=headers),
        api.post("/v1/players/link", json={"code": code}),
        api.post("/v1/games", json={"challenge_id": challenge["id"]}, headers=headers),
        api.post("/v1/games", json={"mode": "ranked"}, headers=headers | {"Idempotency-Key": "a"}),
        api.patch(path_of(challenge), json={"entrants": [player["id"]]}, headers=headers),
        *(
            api.post(f"/v1/{path}", headers=headers)
            for path in ("games", "players", "players/me/tokens", "challenges", "tournaments")
        ),
    ):
        assert is_spent(reply), reply.request.url

    assert api.play(game, ["deal", "undo"], version=2)["replayed"]
    assert ok(api.post("/v1/games", json={"mode": "ranked"}, headers=headers))["id"] == ranked["id"]
    assert api.play(ranked, ["resign"], version=0)["status"] == "resigned"
    ok(api.post(f"/v1/games/{game['id']}/resign", headers=headers))
    ok(api.patch(path_of(challenge), json={"entrants": None}, headers=headers))
    ok(api.post("/v1/players/me/token", headers=headers))


def test_each_of_an_apps_users_has_their_own_and_keys_have_no_limit(serve):
    api = serve(**limited(3))
    app, guest = new_app(api), api.new_game()
    assert is_spent(api.submit(guest, ["deal"]))
    for name, moves in (("ann", ["deal", "undo"]), ("bob", ["deal", "undo"] * 20)):
        game = api.new_game(sign_in(api, app, name))
        api.play(game, moves)
        assert is_spent(api.submit(game, ["deal"]))
        assert is_spent(api.post("/v1/games", headers=bearer(game)))
    for _ in range(2):
        ok(api.post("/v1/tournaments", headers=bearer(app)), 201)
        ok(api.post("/v1/games", headers=OPERATOR), 201)


def test_turning_the_rate_limit_off_lifts_it(serve):
    api = serve(rate_limit="off", storage_limit="1/day")
    api.play(api.new_game(), ["deal"])


def test_it_costs_a_move_no_query(serve):
    api, statements = serve(**limited(100)), []
    game = api.new_game(sign_in(api, new_app(api), "ann"))

    def note(_connection, _cursor, statement, *_):
        if threading.current_thread().name == "writer":
            statements.append(statement.split()[0])

    api.play(game, ["deal"])
    event.listen(Engine, "before_cursor_execute", note)
    try:
        api.play(game, ["deal"])
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert statements == ["BEGIN", "SELECT", "INSERT", "UPDATE"]


def test_the_callers_who_are_remembered_are_bounded_and_the_greediest_stay(monkeypatch):
    monkeypatch.setattr(rate_limit, "MOST_CALLERS", 2000)
    limiter = rate_limit.RateLimiter(parse_rate_limit("100/day"))
    limiter.spend("greedy", 100)
    for number in range(10_000):
        limiter.spend(str(number), 1)
    assert len(limiter._windows) <= 2000
    assert limiter.headers("greedy")["RateLimit"].startswith('"default";r=0')
