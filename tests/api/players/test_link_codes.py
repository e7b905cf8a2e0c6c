import re
from types import SimpleNamespace

import pytest

from rouge_forty.features.players import link_codes
from tests.support.apps import is_known, moderate, new_app, new_token, no_content, sign_in
from tests.support.client import Api, at_once, bearer, ok, refused
from tests.support.databases import sql
from tests.support.servers import serve_on_thread


def new_code(api, holder):
    return ok(api.post("/v1/players/me/link-code", headers=bearer(holder)), 201)["code"]


def link(api, code, **body):
    return api.post("/v1/players/link", json={"code": code, **body})


def test_a_code_gives_another_device_a_lasting_token(api, shared_database):
    player = api.new_player(name="Ann")
    api.finish(api.new_game(player))
    code = new_code(api, player)
    assert re.fullmatch(r"[0-9A-HJKMNP-TV-Z]{4}(-[0-9A-HJKMNP-TV-Z]{4}){2}", code)
    stored = str(
        sql(shared_database, "SELECT * FROM tokens WHERE player_id = :id", id=player["id"])
    )
    assert code not in stored
    assert code.replace("-", "") not in stored

    linked = ok(link(api, code, label="Phone"), 201)
    token = linked.pop("token")
    assert linked == ok(api.get("/v1/players/me", headers=bearer(player)))
    assert linked["stats"][0]["played"] == 1
    newest = api.every("/v1/players/me/tokens", bearer(token))[-1]
    assert (newest["label"], newest["expires_at"], newest["current"]) == ("Phone", None, True)


@pytest.mark.parametrize(
    "typed",
    [
        "01ab-cdef-gh11",
        " 01AB CDEF GH11\n",
        "01ABCDEFGH11",
        "01AB\u2013CDEF\u2011GH11",
        "01AB\u00a0CDEF\u200bGH11",
        "O1AB-CDEF-GHIl",
        "\uff10\uff11\uff21\uff22-CDEF-GH11",
    ],
)
def test_a_code_is_read_as_people_type_it(api, monkeypatch, typed):
    characters = iter("01ABCDEFGH11")
    monkeypatch.setattr(link_codes, "secrets", SimpleNamespace(choice=lambda _: next(characters)))
    player = api.new_player()
    assert new_code(api, player) == "01AB-CDEF-GH11"
    assert ok(link(api, typed), 201)["id"] == player["id"]


@pytest.mark.parametrize("code", ["", "-", "0000-0000-0000", "0000", "é\0"])
def test_a_wrong_code_is_not_found(api, code):
    new_code(api, api.new_player())
    refused(link(api, code), 404, "not_found")


def test_a_code_is_good_once(api):
    code = new_code(api, api.new_player())
    racing = at_once(*[lambda: link(api, code)] * 4)
    assert sorted(response.status_code for response in racing) == [201, 404, 404, 404]


def test_a_code_is_good_for_ten_minutes(own_api, time):
    early, late = (new_code(own_api, own_api.new_player()) for _ in range(2))
    time.advance(599.999)
    ok(link(own_api, early), 201)
    time.advance(0.001)
    refused(link(own_api, late), 404, "not_found")


def test_a_code_ends_the_one_before_it_on_any_device(api):
    player = api.new_player()
    old, new = new_code(api, player), new_code(api, new_token(api, player))
    refused(link(api, old), 404, "not_found")
    ok(link(api, new), 201)


@pytest.mark.parametrize("how", ["ended", "replaced", "signed in", "erased"])
def test_a_code_ends_with_its_token(api, how):
    player = api.new_player()
    phone = new_token(api, player)
    code = new_code(api, phone)
    if how == "ended":
        no_content(api.delete(f"/v1/players/me/tokens/{phone['id']}", headers=bearer(player)))
    elif how == "replaced":
        ok(api.post("/v1/players/me/token", headers=bearer(player)))
    elif how == "signed in":
        sign_in(api, new_app(api), "1", guest_token=player["token"])
    else:
        no_content(api.delete("/v1/players/me", headers=bearer(player)))
    assert not is_known(api, phone)
    refused(link(api, code), 404, "not_found")


def test_a_banned_player_gains_no_device(api):
    player = api.new_player()
    code = new_code(api, player)
    moderate(api, player, banned=True)
    refused(link(api, code), 403, "forbidden")


def test_wrong_tries_spend_the_allowance(database_url):
    with serve_on_thread(database_url, rate_limit="3/hour") as url, Api(url) as api:
        assert [link(api, "0000-0000-0000").status_code for _ in range(4)] == [404, 404, 404, 429]
