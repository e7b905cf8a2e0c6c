"""A page acts only for the player that it shows, and reports only what happened."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import bearer, ok, refused


def me(api, player):
    return ok(api.get("/v1/players/me", headers=bearer(player)))


def link_in_another_tab(visitor, player):
    code = ok(visitor.api.post("/v1/players/me/link-code", headers=bearer(player)), 201)["code"]
    tab = visitor.page.context.new_page()
    tab.goto(f"{visitor.page_url}/#link?code={code}")
    tab.get_by_role("button", name="Switch player").click()
    expect(tab.locator("#toast")).to_contain_text("on this device too")
    tab.close()


def erase(visitor):
    visitor.button("Erase my player").click()
    visitor.button("Erase for good").click()


def test_a_page_does_nothing_to_a_player_that_the_browser_has_since_become(visitor, api):
    pat, ada, eve = (api.new_player(name=name) for name in ("Pat", "Ada", "Eve"))
    visitor.become(pat)
    visitor.visit("devices")
    visitor.button("Erase my player").click()
    link_in_another_tab(visitor, ada)
    visitor.button("Erase for good").click()
    expect(visitor.toast).to_contain_text("nothing was done")
    expect(visitor.text("to be Ada there too")).to_be_visible()

    visitor.visit("player")
    link_in_another_tab(visitor, eve)
    visitor.page.get_by_label("Your name").fill("Adele")
    visitor.page.keyboard.press("Enter")
    expect(visitor.page.get_by_label("Your name")).to_have_value("Eve")
    assert [me(api, each)["name"] for each in (pat, ada, eve)] == ["Pat", "Ada", "Eve"]


def sign_out(name):
    def act(visitor):
        visitor.button(f"Sign out {name}").click()
        visitor.button("Sign out").click()

    return act


ACTIONS = {
    "erase": ("devices", erase),
    "sign out": ("devices", sign_out("this device")),
    "sign out another": ("devices", sign_out("First device")),
    "add a device": ("devices", lambda visitor: visitor.button("Add a device").click()),
    "rename": ("player", lambda visitor: visitor.button("Save").click()),
    "play": ("compete", lambda visitor: visitor.button("Play ranked").click()),
}


@pytest.mark.parametrize(("screen", "act"), ACTIONS.values(), ids=ACTIONS)
def test_a_device_that_was_signed_out_elsewhere_says_that_nothing_was_done(
    visitor, api, screen, act
):
    pat = api.new_player(name="Pat")
    device = ok(api.post("/v1/players/me/tokens", json={}, headers=bearer(pat)), 201)
    visitor.become(pat | {"token": device["token"]})
    visitor.visit(screen)
    api.delete(f"/v1/players/me/tokens/{device['id']}", headers=bearer(pat))
    act(visitor)
    expect(
        visitor.page.get_by_text(re.compile("signed out, so no(thing| game) was"))
    ).to_be_visible()
    expect(visitor.page.locator("#banner")).to_contain_text("This browser was signed out")
    # The refused token is kept, since a restore can make it good again.
    assert (me(api, pat)["name"], visitor.player["token"]) == ("Pat", device["token"])


@pytest.mark.parametrize("leaves", ["the screen", "the site"])
def test_an_erasure_confirmed_offline_is_carried_out(visitor, api, leaves):
    pat = api.new_player()
    visitor.become(pat)
    visitor.visit("devices")
    visitor.page.route("**/v1/players/me", lambda route: route.abort())
    erase(visitor)
    expect(visitor.toast).to_contain_text("will be erased as soon as the service answers")
    if leaves == "the site":
        visitor.page.goto("about:blank")
    else:
        visitor.visit("leaderboards")
    visitor.page.unroute("**/v1/players/me")
    if leaves == "the site":
        visitor.open("leaderboards")
    expect(visitor.toast).to_contain_text("Your player has been erased.")
    refused(api.get("/v1/players/me", headers=bearer(pat)), 401, "unauthenticated")
