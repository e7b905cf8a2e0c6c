"""Requests as other APIs, game engines and sites' own records lead programs to send them."""

import pytest

from rouge_forty import ids
from tests.support.apps import erase, new_app, sign_in, wait_until_settled
from tests.support.client import OPERATOR, bearer, invalid_field, ok, refused


def message(response):
    [error] = refused(response, 422, "invalid_request")["errors"]
    return error["message"]


@pytest.mark.parametrize("path", ["/v1/results", "/v1/leaderboards/ranked/csv", "/v1/variants"])
def test_a_blank_cursor_is_the_first_page(api, path):
    for query in ("cursor=", "cursor=%20"):
        assert api.get(f"{path}?{query}").content == api.get(path).content, query


def test_me_is_the_caller_wherever_a_query_takes_a_player(api):
    seed, (ann, bo) = ids.new_seed(), (api.new_player() for _ in "ab")
    for player in (ann, bo):
        api.finish(api.new_game(player, seed=seed))
    board = f"/v1/leaderboards/seeds?seed={seed}&limit=1"
    for path in (
        f"{board}&around={{}}",
        f"{board}&player_id={{}}",
        f"/v1/leaderboards/seeds/csv?seed={seed}&player_id={{}},{ann['id']}",
        "/v1/results?mode=casual&player_id={}",
    ):
        mine = api.get(path.format("me"), headers=bearer(bo))
        assert bo["id"] in mine.text
        assert mine.text == api.get(path.format(bo["id"])).text
        refused(api.get(path.format("me")), 401, "unauthenticated")


@pytest.mark.parametrize(
    "body", [{"seed": 42.0}, {"seed": "42", "deck": []}, {"seed": 42, "layout": {}, "moves": []}]
)
def test_what_game_engines_send_for_seed_42(api, body):
    game = api.new_game(**body)
    assert (game["seed"], game["mode"]) == ("42", "casual")


def test_an_empty_list_is_an_empty_body(api):
    game = ok(api.post("/v1/games", content="[]"), 201)
    resigned = api.post(f"/v1/games/{game['id']}/resign", content=" [ ] ", headers=bearer(game))
    assert ok(resigned)["status"] == "resigned"


@pytest.mark.parametrize("body", [{"seed": 42.5}, {"seed": 1e17}, {"deck": []}])
def test_what_may_have_lost_its_meaning_is_refused(api, body):
    assert [invalid_field(api.post("/v1/games", json=body))] == list(body)


def test_a_blank_id_is_refused_with_what_to_send(api):
    for response in (
        api.get("/v1/results?player_id="),
        api.get("/v1/results?app_id=%20"),
        api.get("/v1/leaderboards/ranked?around="),
        api.post("/v1/games", json={"challenge_id": ""}, headers=bearer(api.new_player())),
    ):
        assert "leave it out" in message(response)


@pytest.mark.parametrize("moves", [["deal"], ["deal", "undo"] * 20], ids=["short", "long"])
@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_move_obeys_if_match(api, moves, encoding):
    game = api.new_game(sign_in(api, new_app(api), "1", name="Ann"), seed="42")
    path = f"/v1/games/{game['id']}"

    def tag(**headers):
        return api.get(path, headers={"Accept-Encoding": encoding, **headers}).headers["ETag"]

    def send(tag, route="moves", **body):
        body |= {"moves": moves} if route == "moves" else {}
        return api.post(f"{path}/{route}", json=body, headers=bearer(game) | {"If-Match": tag})

    stale = tag(**bearer(game))
    version = ok(send(stale))["version"]
    for response in (send(stale), send(stale, version=version), send(stale, "resign", version=0)):
        assert refused(response, 412, "precondition_failed")["current_version"] == version
    assert ok(send(stale, version=0))["replayed"]
    assert ok(send(f"{stale}, {tag()}"))["version"] == 2 * version
    assert ok(send("*", "resign"))["status"] == "resigned"


@pytest.mark.parametrize("view", ["", "/turn.txt", "/board.txt", "/board.svg", "/board.png"])
def test_if_match_takes_the_etag_of_any_view_by_any_reader(api, view):
    game = api.new_game(sign_in(api, app := new_app(api), "1", name="Ann"), seed="42")
    path = f"/v1/games/{game['id']}"

    def deal(tag):
        headers = bearer(game) | {"If-Match": tag}
        return api.post(f"{path}/moves", json={"moves": ["deal"]}, headers=headers)

    for reader in (bearer(app), OPERATOR, {}):
        tag = api.get(path + view, headers=reader).headers["ETag"]
        ok(deal(f"W/{tag}"))
        refused(deal(tag), 412, "precondition_failed")
    refused(deal(api.get(f"{path}{view}?at=2").headers["ETag"]), 412, "precondition_failed")
    other = api.new_game(seed="43", moves=["deal"] * 3)
    tag = api.get(f"/v1/games/{other['id']}{view}").headers["ETag"]
    refused(deal(tag), 412, "precondition_failed")


def test_if_match_refuses_the_etag_of_another_game_with_the_same_cards(api):
    game, twin = api.new_game(seed="42"), api.new_game(seed="42")
    headers = bearer(game) | {"If-Match": api.get(f"/v1/games/{twin['id']}").headers["etag"]}
    response = api.post(f"/v1/games/{game['id']}/resign", headers=headers)
    refused(response, 412, "precondition_failed")


def test_a_restart_obeys_if_match(api):
    game = api.new_game(seed="42")
    path = f"/v1/games/{game['id']}"

    def restart(tag):
        return api.post(f"{path}/restart", headers=bearer(game) | {"If-Match": tag})

    stale = api.get(path).headers["ETag"]
    api.play(game, ["deal"])
    assert refused(restart(stale), 412, "precondition_failed")["current_version"] == 1
    assert api.read(game)["status"] == "playing"
    ok(restart(api.get(path).headers["ETag"]), 201)


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ("Marisol de los Ángeles Quintanilla Ferrer", "Marisol de los Ángeles Quintanil"),
        (" \u202eZo\x00ë\n", "Zoë"),
        ("x" * 31 + " y", "x" * 31),
        (1042, "1042"),
        ("", None),
        ("\u200b \t", None),
    ],
)
def test_a_name_never_fails_a_sign_in(api, sent, kept):
    app = new_app(api)
    assert sign_in(api, app, "new", name=sent)["name"] == kept
    sign_in(api, app, "returning", name="Ann")
    assert sign_in(api, app, "returning", name=sent)["name"] == "Ann"


def test_an_apps_feed_has_the_games_that_an_erasure_ends(api, shared_database):
    user = sign_in(api, app := new_app(api), "1", name="Ann")
    attempt = api.new_game(user, challenge_id=api.new_challenge()["id"])
    erase(api, user)
    wait_until_settled(shared_database)
    [result] = api.every("/v1/results", bearer(app), app_id=app["id"])
    assert (result["game_id"], result["status"]) == (attempt["id"], "resigned")
    assert (result["player"]["name"], result["player"]["external_id"]) == (None, None)
