"""A query parameter that was evidently meant is never ignored."""

import re

import pytest

from rouge_forty.api.spec.document import document
from tests.support.client import bearer, ok, refused


def fault(response):
    [error] = refused(response, 422, "invalid_request")["errors"]
    return error["field"], error["message"]


@pytest.mark.parametrize(
    ("sent", "right"),
    [
        *((slip, "variant") for slip in ("varient", "varaint", "varint", "variants", "ariant")),
        *((slip, "player_id") for slip in ("playerId", "PLAYER-ID", "playerIds", "player_id[]")),
        ("Limit", "limit"),
        ("omde", "mode"),
        ("mod", "mode"),
    ],
)
def test_a_slip_is_refused_with_the_right_name(plain, sent, right):
    field, message = fault(plain.get("/v1/results", params={sent: "1"}))
    assert (field, message.split()[-1]) == (sent, right)


@pytest.mark.parametrize(
    "name", ["_", "t", "a", "ta", "as", "cb", "utm_source", "id", "", "x" * 99]
)
def test_other_names_stay_ignored_and_a_short_name_has_no_slips(plain, name):
    assert plain.read(plain.new_game(moves=["deal"]), **{name: "0"})["version"] == 1


def test_two_edits_are_too_many_and_case_counts_even_in_a_short_name(plain):
    ok(plain.get("/v1/results?vareint=x&limmitt=0&edom=x"))
    game = plain.new_game()
    assert fault(plain.get(f"/v1/games/{game['id']}?AT=0"))[0] == "AT"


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


def test_it_passes_if_the_same_thing_is_also_said_rightly(plain):
    body = {"seed": 42, "variant": "klondike", "moves": ["deal", "undo"], "winnable": False}
    query = "seed=42&variant=Klondike&moves=deal&moves=undo&winnable=false&_=1"
    game = ok(plain.post(f"/v1/games?{query}", json=body), 201)
    path = f"/v1/games/{game['id']}/moves?version=2&moves=deal"
    ok(plain.post(path, json={"moves": "deal", "version": 2}, headers=bearer(game)))
    ok(
        plain.get(
            "/v1/results?varient=klondike&variant=klondike&Mode=casual&mode=casual&mode=ranked"
        )
    )


def test_saying_something_else_rightly_does_not_pass(plain):
    assert fault(plain.post("/v1/games?seed=abc", json={"seed": "ABC"}))[0] == "seed"
    assert fault(plain.get("/v1/results?varient=klondike&variant=rouge-forty"))[0] == "varient"
    assert fault(plain.get("/v1/results?Mode=casual&mode=ranked"))[0] == "Mode"


def test_a_filter_that_takes_one_value_may_only_repeat_itself(plain):
    assert fault(plain.get("/v1/results?variant=klondike&variant=rouge-forty"))[0] == "variant"
    assert fault(plain.get("/v1/leaderboards/seeds?seed=a&seed=A"))[0] == "seed"
    ok(plain.get("/v1/results?variant=klondike&variant=Klondike&mode=casual&mode=ranked"))


def test_the_last_limit_and_cursor_count(plain):
    game = plain.new_game(moves=["deal"] * 4)
    page = ok(plain.get(f"/v1/games/{game['id']}/history?limit=1&cursor=0&limit=2&cursor=1"))
    assert [entry["version"] for entry in page["items"]] == [2, 3]


def test_every_parameter_and_field_in_the_spec_is_guarded(plain):
    """The client also checks that each of these refusals is in the spec."""
    player, spec, checked = plain.new_player(), document(), 0
    for path, method, operation in (
        (path, *each) for path, methods in spec["paths"].items() for each in methods.items()
    ):
        if operation["security"] and {"token": []} not in operation["security"]:
            continue
        parameters = operation.get("parameters", ())
        names = {each["name"].upper() for each in parameters if each["in"] == "query"}
        if body := operation.get("requestBody"):
            model = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
            names |= set(spec["components"]["schemas"][model]["properties"])
        if names:
            url, query = re.sub(r"\{\w+\}", "x", path), dict.fromkeys(names, "1")
            reply = plain.request(method, url, params=query, headers=bearer(player))
            errors = refused(reply, 422, "invalid_request")["errors"]
            assert {each["field"] for each in errors} == names, path
            checked += 1
    assert checked > 20
