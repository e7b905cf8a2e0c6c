from datetime import datetime, timedelta

import pytest

from rouge_forty import ids
from tests.support.apps import (
    is_known,
    moderate,
    new_app,
    new_token,
    no_content,
    sign_in,
    try_sign_in,
)
from tests.support.client import OPERATOR, at_once, bearer, invalid_field, ok, refused

pytestmark = pytest.mark.sql


@pytest.fixture
def app(api):
    return new_app(api)


def update(api, app, user, **body):
    return api.patch(f"/v1/app/players/{user['id']}", json=body, headers=bearer(app))


def on_board(api, seed, **params):
    rows = api.every("/v1/leaderboards/seeds", OPERATOR, variant="rouge-forty", seed=seed, **params)
    return [row["player"]["id"] for row in rows]


def test_the_first_sign_in_makes_the_player_and_later_ones_find_them(api, app):
    response = try_sign_in(api, app, "u-1", name="Ann", bot=True)
    first = ok(response, 201)
    assert (first["app_id"], first["external_id"]) == (app["id"], "u-1")
    assert ok(api.get(response.headers["Location"]))["id"] == first["id"]
    api.finish(api.new_game(first))

    again = ok(try_sign_in(api, app, "u-1", name="Bo", bot=False, guest_token="x", expires_in=900))
    assert (again["id"], again["name"], again["bot"]) == (first["id"], "Ann", True)
    assert again["stats"][0]["played"] == 1
    tokens = api.every("/v1/players/me/tokens", bearer(first))
    assert [each["expires_at"] for each in tokens] == [
        each["token_expires_at"] for each in (first, again)
    ]
    assert [
        datetime.fromisoformat(each["expires_at"]) - datetime.fromisoformat(each["created_at"])
        for each in tokens
    ] == [timedelta(days=1), timedelta(seconds=900)]


def test_an_apps_player_never_has_a_lasting_token(api, app):
    user = sign_in(api, app, "1", expires_in=None)
    assert user["token_expires_at"]
    for path in ("tokens", "token", "link-code"):
        refused(api.post(f"/v1/players/me/{path}", headers=bearer(user)), 403, "forbidden")


def test_ids_are_compared_exactly_and_within_one_app(api, app):
    texts = ["ann", "Ann", "ann ", " ", "Zoë", "Zoe\u0308", "%", "a'\"\\\n", "7", "07", "😀" * 128]
    users = [ok(try_sign_in(api, app, text), 201) for text in texts]
    ok(try_sign_in(api, new_app(api), "ann"), 201)
    for text, user in zip(texts, users, strict=True):
        [found] = api.every("/v1/app/players", bearer(app), external_id=text)
        assert (found["id"], found["external_id"]) == (user["id"], text)
    assert api.every("/v1/app/players", bearer(app), external_id="nobody") == []
    listed = api.every("/v1/app/players", bearer(app), limit=4)
    assert [each["id"] for each in listed] == [each["id"] for each in users]


@pytest.mark.parametrize("number", [0, -7, 7.0, 1234567890123456789, 2**100])
def test_an_integer_means_its_decimal_text(api, app, number):
    user = sign_in(api, app, number)
    assert user["external_id"] == str(int(number))
    assert ok(try_sign_in(api, app, user["external_id"]))["id"] == user["id"]


@pytest.mark.parametrize("value", ["", "x" * 129, "a\0", True, None, 1.5, 1e18, ["1"], 10**128])
def test_bad_ids(api, app, value):
    assert invalid_field(try_sign_in(api, app, value)) == "external_id"


def test_a_filter_that_no_database_can_hold_is_refused(api, app):
    response = api.get("/v1/app/players", params={"external_id": "a\0"}, headers=bearer(app))
    assert invalid_field(response) == "external_id"


def test_racing_first_sign_ins_make_one_player(api, app):
    racing = at_once(*[lambda: try_sign_in(api, app, "1")] * 6)
    assert sorted(response.status_code for response in racing) == [200] * 5 + [201]
    assert len({response.json()["id"] for response in racing}) == 1
    assert all(is_known(api, response.json()) for response in racing)


def test_one_token_too_many_ends_the_oldest(api, app):
    sessions = [sign_in(api, app, "1") for _ in range(101)]
    assert [is_known(api, each) for each in sessions[:2]] == [False, True]
    assert len(api.every("/v1/players/me/tokens", bearer(sessions[-1]))) == 100


def test_a_guest_becomes_the_user_with_all_their_games(api, app):
    guest, seed = api.new_player(name="Guest", bot=True), ids.new_seed()
    phone = new_token(api, guest)
    api.finish(api.new_game(guest, seed=seed))
    in_play = api.new_game(guest)
    assert on_board(api, seed, app_id=app["id"]) == []

    user = ok(try_sign_in(api, app, "1", guest_token=guest["token"], bot=False), 201)
    assert (user["id"], user["name"], user["bot"]) == (guest["id"], "Guest", True)
    assert (user["app_id"], user["stats"][0]["played"]) == (app["id"], 1)
    assert not is_known(api, phone)
    refused(api.submit(in_play, ["deal"]), 401, "unauthenticated")
    api.play({**in_play, "token": user["token"]}, ["deal"])
    assert on_board(api, seed, app_id=app["id"]) == [guest["id"]]
    # As when the first reply was lost.
    assert ok(try_sign_in(api, app, "1", guest_token=guest["token"]))["id"] == guest["id"]


def test_a_name_that_the_app_sends_replaces_the_guests(api, app):
    guest = api.new_player(name="Guest")
    assert sign_in(api, app, "1", name="Ann", guest_token=guest["token"])["name"] == "Ann"


def test_a_ban_follows_a_guest_into_an_app(api, app):
    guest = api.new_player()
    moderate(api, guest, banned=True)
    user = sign_in(api, app, "1", guest_token=guest["token"])
    refused(api.post("/v1/games", headers=bearer(user)), 403, "forbidden")


def test_only_a_guests_lasting_token_will_do(api, app):
    guest = api.new_player()
    session = new_token(api, guest, expires_in=3600)
    for token in (session["token"], sign_in(api, new_app(api), "1")["token"], app["key"], "", "\0"):
        assert invalid_field(try_sign_in(api, app, "1", guest_token=token)) == "guest_token"
    assert api.every("/v1/app/players", bearer(app)) == []
    assert is_known(api, session)


def test_two_histories_are_never_merged(api, app):
    user, guest = sign_in(api, app, "1"), api.new_player()
    assert ok(try_sign_in(api, app, "1", guest_token=guest["token"]))["id"] == user["id"]
    assert ok(api.get("/v1/players/me", headers=bearer(guest)))["app_id"] is None


def test_one_guest_cannot_become_two_users(api, app):
    token = api.new_player()["token"]
    racing = at_once(*(lambda n=n: try_sign_in(api, app, n, guest_token=token) for n in range(4)))
    assert sorted(response.status_code for response in racing) == [201, 422, 422, 422]


def test_an_update_changes_only_what_it_names(api, app):
    user = sign_in(api, app, "1", name="Ann")
    for body, expected in [
        ({}, ("Ann", False)),
        ({"hidden": True}, ("Ann", True)),
        ({"name": "Bo", "hidden": None}, ("Bo", True)),
        ({"name": None}, (None, True)),
    ]:
        changed = ok(update(api, app, user, **body))
        assert (changed["name"], changed["hidden"]) == expected
        assert api.every("/v1/app/players", bearer(app)) == [changed]


def test_the_app_and_the_operator_each_hide_and_neither_overrules_the_other(api, app):
    user, seed = sign_in(api, app, "1"), ids.new_seed()
    api.finish(api.new_game(user, seed=seed))
    for field in ("hidden", "banned"):
        ok(update(api, app, user, hidden=True))
        assert moderate(api, user, **{field: False})["hidden"] is False
        assert on_board(api, seed) == []
        moderate(api, user, **{field: True})
        assert ok(update(api, app, user, hidden=False))["hidden"] is False
        assert on_board(api, seed) == on_board(api, seed, app_id=app["id"]) == []
        moderate(api, user, **{field: False})
        assert on_board(api, seed, app_id=app["id"]) == [user["id"]]


def test_signing_out_ends_every_token_of_one_user(api, app):
    first, second, other = (sign_in(api, app, each) for each in "112")
    game = api.new_game(first)
    for _ in range(2):
        no_content(api.delete(f"/v1/app/players/{first['id']}/tokens", headers=bearer(app)))
    assert [is_known(api, each) for each in (first, second, other)] == [False, False, True]
    refused(api.submit(game, ["deal"]), 401, "unauthenticated")
    api.play({**game, "token": sign_in(api, app, "1")["token"]}, ["deal"])


def test_a_user_who_was_erased_returns_as_a_new_player(api, app):
    user = sign_in(api, app, "1", name="Ann")
    no_content(api.delete(f"/v1/app/players/{user['id']}", headers=bearer(app)))
    assert api.every("/v1/app/players", bearer(app)) == []
    assert ok(try_sign_in(api, app, "1"), 201)["id"] != user["id"]


def test_the_players_of_others_are_not_found(api, app):
    for stranger in (api.new_player(name="Ann"), sign_in(api, new_app(api), "1", name="Ann")):
        path = f"/v1/app/players/{stranger['id']}"
        refused(update(api, app, stranger, name="Bo"), 404, "not_found")
        refused(api.delete(f"{path}/tokens", headers=bearer(app)), 404, "not_found")
        refused(api.delete(path, headers=bearer(app)), 404, "not_found")
        assert ok(api.get("/v1/players/me", headers=bearer(stranger)))["name"] == "Ann"


def test_only_the_app_and_the_operator_read_an_external_id(api, app):
    user = sign_in(api, app, "1")
    readers = [bearer(app), OPERATOR, bearer(user), bearer(new_app(api)), {}]
    read = [ok(api.get(f"/v1/players/{user['id']}", headers=each)) for each in readers]
    assert [each["external_id"] for each in read] == ["1", "1", None, None, None]
    assert [each["app_id"] for each in read] == [app["id"]] * 3 + [None] * 2
