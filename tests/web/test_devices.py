"""One player on several devices, their download, and their erasure."""

import json

from playwright.sync_api import expect

from tests.support.client import bearer, ok, refused
from tests.web.visitor import PHONE, lose_the_reply


def new_code(api, player):
    return ok(api.post("/v1/players/me/link-code", headers=bearer(player)), 201)["code"]


def test_a_link_makes_a_phone_the_same_player_until_it_is_signed_out(visitor, new_visitor):
    game = visitor.sit_down(["deal"], seed="42")
    visitor.link("Profile").click()
    visitor.link("Devices and your data").click()
    visitor.button("Add a device").click()
    link = visitor.dialog.get_by_label("open this link").input_value()
    assert link.endswith(visitor.dialog.locator(".link-code").inner_text())
    visitor.audit()
    own_tab = visitor.page.context.new_page()
    own_tab.goto(link)
    expect(own_tab.locator("main")).to_contain_text("already. Open the link on the one")
    own_tab.close()

    phone = new_visitor(**PHONE)
    phone.page.goto(link)
    phone.button("Link this device").click()
    expect(phone.toast).to_contain_text("on this device too")
    phone.link("Play").click()
    phone.wait_for_version(1)
    assert phone.game_id == game["id"]
    assert phone.player["token"] != visitor.player["token"]

    visitor.button("Close").click()
    expect(visitor.rows).to_contain_text(["First device", "Phone"])
    visitor.audit()
    visitor.button("Sign out Phone").click()
    visitor.button("Sign out").click()
    expect(visitor.rows).to_have_count(1)
    phone.tap("stock")
    expect(phone.page.locator("#banner")).to_contain_text("This browser was signed out")
    assert visitor.api.read(game)["version"] == 1


def test_a_device_with_games_is_told_what_becomes_of_them_before_it_switches(visitor, api):
    ada = api.new_player(name="Ada")
    own = visitor.sit_down(["deal"], seed="42")
    visitor.open("link", code="0000-0000-0000")
    expect(visitor.text("It has 1 game as")).to_contain_text("you cannot get back to them")
    visitor.button("Switch player").click()
    expect(visitor.page.locator(".failure")).to_contain_text("That code is wrong")
    visitor.audit()
    assert visitor.player["id"] == own["player"]["id"]

    code = visitor.page.get_by_label("Code")
    code.fill(new_code(api, ada).lower().replace("-", " "))
    code.press("Enter")
    expect(visitor.toast).to_have_text("You are now Ada on this device too.")
    assert visitor.player["id"] == ada["id"]


def test_a_maker_with_no_move_is_warned_and_a_lost_reply_is_not_blamed_on_the_code(visitor, api):
    maker = api.new_player(name="Pat")
    ok(api.post("/v1/tournaments", json={"rounds": 2}, headers=bearer(maker)), 201)
    visitor.become(maker)
    visitor.open("link", code=new_code(api, api.new_player()))
    expect(visitor.text("It has 1 tournament as Pat.")).to_be_visible()
    visitor.page.route("**/v1/players/link", lose_the_reply, times=1)
    visitor.button("Switch player").click()
    expect(visitor.page.locator(".failure")).to_contain_text("The connection failed")
    assert visitor.player["id"] == maker["id"]


def test_a_device_that_links_again_is_listed_once(visitor, api):
    player = api.new_player()
    visitor.become(player)
    visitor.open("link", code=new_code(api, player))
    visitor.button("Link this device").click()
    expect(visitor.toast).to_contain_text("already, and still is")
    tokens = api.every("/v1/players/me/tokens", bearer(visitor.player))
    assert [token["label"] for token in tokens] == ["Computer"]


def test_games_are_downloaded_and_the_player_is_erased(visitor, api):
    game = visitor.sit_down(["deal"], seed="42")
    visitor.open("devices")
    with visitor.page.expect_download() as saving:
        visitor.button("Download your games").click()
    [saved] = json.loads(saving.value.path().read_text())
    assert (saved["game_id"], saved["record"]) == (game["id"], api.read(game, "/record"))

    visitor.button("Erase my player").click()
    visitor.audit()
    visitor.button("Keep my player").click()
    ok(api.get("/v1/players/me", headers=bearer(game)))
    visitor.button("Erase my player").click()
    visitor.page.route("**/v1/players/me", lose_the_reply, times=1)
    visitor.button("Erase for good").click()
    expect(visitor.toast).to_contain_text("Your player has been erased.")
    expect(visitor.text("You have not played yet.")).to_be_visible()
    expect(visitor.page.locator("#banner")).to_be_empty()
    refused(api.get("/v1/players/me", headers=bearer(game)), 401, "unauthenticated")
    visitor.open("player", id=game["player"]["id"])
    expect(visitor.text("This player has been erased.")).to_be_visible()
