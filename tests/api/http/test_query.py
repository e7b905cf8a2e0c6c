"""No query parameter is ignored, but for cache-busters and trackers."""

import re

import pytest

from rouge_forty.api.spec.document import document
from tests.support.client import bearer, ok, refused


def fault(response):
    [error] = refused(response, 422, "invalid_request")["errors"]
    return error["field"], error["message"]


@pytest.mark.parametrize("name", ["varient", "Limit", "player_id[]", "offset", "page", "tz", "x"])
def test_an_unknown_name_is_refused_with_those_that_the_route_takes(plain, name):
    field, message = fault(plain.get("/v1/results", params={name: "1", "variant": "klondike"}))
    taken = document()["paths"]["/v1/results"]["get"]["parameters"]
    assert field == name
    assert set(message.partition("takes ")[2].split(", ")) == {each["name"] for each in taken}


@pytest.mark.parametrize("name", ["t", "v", "ts", "cb", "_", "_ga", "utm_source"])
def test_cache_busters_and_trackers_are_ignored(plain, name):
    assert plain.read(plain.new_game(moves=["deal"]), **{name: "0"})["version"] == 1


def test_pictures_and_pages_ignore_any_unknown_name(plain):
    game = f"/v1/games/{plain.new_game()['id']}"
    for path in ("/", "/docs", f"{game}/board.svg", f"{game}/board.png", f"{game}/turn.txt"):
        assert plain.get(f"{path}?fbclid=1&ex=2").status_code == 200, path
    assert fault(plain.get(f"{game}/board.svg?at=0&at=1"))[0] == "at"


def test_a_refusal_stays_small_whatever_the_query(plain):
    response = plain.get("/v1/variants", params={f"{n}" * 99: 0 for n in range(200)})
    assert len(refused(response, 422, "invalid_request")["errors"]) == 20
    assert len(response.content) < 6000


def test_a_field_of_the_body_is_refused_in_the_query_and_nothing_changes(plain):
    game = plain.new_game(plain.new_player(), moves=["deal"])
    for path, name in (
        ("/v1/games", "seed"),
        ("/v1/games", "varient"),
        (f"/v1/games/{game['id']}/undo", "version"),
    ):
        field, message = fault(plain.post(path, params={name: "1"}, headers=bearer(game)))
        assert field == name
        assert "JSON body" in message
    assert [each["version"] for each in plain.every("/v1/games", bearer(game))] == [1]


def test_a_filter_that_takes_one_value_may_only_repeat_itself(plain):
    assert fault(plain.get("/v1/results?variant=klondike&variant=rouge-forty"))[0] == "variant"
    assert fault(plain.get("/v1/leaderboards/seeds?seed=a&seed=A"))[0] == "seed"
    ok(plain.get("/v1/results?variant=klondike&variant=Klondike&mode=casual&mode=ranked"))


def test_the_last_limit_and_cursor_count(plain):
    game = plain.new_game(moves=["deal"] * 4)
    page = ok(plain.get(f"/v1/games/{game['id']}/history?limit=1&cursor=0&limit=2&cursor=1"))
    assert [entry["version"] for entry in page["items"]] == [2, 3]


def test_every_operation_but_a_picture_refuses_an_unknown_name(plain):
    """The client also checks that each of these refusals is in the spec."""
    player, checked = plain.new_player(), 0
    for path, methods in document()["paths"].items():
        for method, operation in methods.items():
            is_open = not operation["security"] or {"token": []} in operation["security"]
            if is_open and "Pictures" not in operation["tags"]:
                url = re.sub(r"\{\w+\}", "x", path)
                reply = plain.request(method, url, params={"zz": "1"}, headers=bearer(player))
                assert fault(reply)[0] == "zz", path
                checked += 1
    assert checked > 40
