"""A player who can come back, by a recovery link."""

from playwright.sync_api import expect

from tests.support.client import bearer, ok
from tests.web.visitor import PHONE, lose_the_reply


def labels(api, player):
    return [token["label"] for token in api.every("/v1/players/me/tokens", bearer(player))]


def test_a_link_that_may_be_unsaved_leaves_the_warning_and_one_pasted_as_a_code_works(
    visitor, new_visitor, api
):
    visitor.become(api.new_player(name="Ada"))
    visitor.visit("link")
    visitor.page.get_by_label("Code").fill("ABCD")
    visitor.button("Make a recovery link").click()
    link = visitor.dialog.get_by_label("Recovery link", exact=True).input_value()
    visitor.button("Close").click()
    expect(visitor.dialog).to_have_count(0)
    expect(visitor.page.get_by_label("Code")).to_have_value("ABCD")
    visitor.page.reload()
    expect(visitor.text("It plays as Ada.")).to_contain_text("you cannot get back to them")

    other = new_visitor()
    other.visit("link")
    other.page.get_by_label("Code").fill(f"Open this link to play as Ada again. {link}.")
    other.button("Link this device").click()
    expect(other.text("Play as Ada on this device?")).to_be_visible()


def test_a_recovery_link_brings_a_player_back_until_it_is_ended(visitor, new_visitor, api):
    ada = api.new_player(name="Ada")
    visitor.become(ada)
    visitor.visit("player")
    visitor.page.route("**/v1/players/me/tokens", lose_the_reply, times=1)
    visitor.button("Make a recovery link").click()
    link = visitor.dialog.get_by_label("Recovery link", exact=True).input_value()
    visitor.audit()
    with visitor.page.expect_download() as saving:
        visitor.button("Save it as a file").click()
    assert link in saving.value.path().read_text()
    assert labels(api, ada) == [None, "Recovery link"]
    address, _, token = link.partition("#link?recovery=")
    assert (address, token != ada["token"]) == (f"{visitor.page_url}/", True)

    phone, pat = new_visitor(**PHONE), api.new_player(name="Pat")
    phone.become(pat)
    addresses = []
    phone.page.on("request", lambda request: addresses.append(request.url))
    held = phone.hold_next("**/v1/players/me")
    phone.page.goto(f"{link}.")
    waiting = held()
    assert token not in phone.page.evaluate("location.href")
    waiting.continue_()
    expect(phone.text("Play as Ada on this device?")).to_be_visible()
    expect(phone.text("It plays as Pat.")).to_be_visible()
    phone.audit()
    assert phone.player["id"] == pat["id"]
    phone.button("Switch player").click()
    expect(phone.toast).to_have_text("You are now Ada on this device too.")
    assert labels(api, ada) == [None, "Recovery link", "Phone"]
    history = phone.page.context.new_cdp_session(phone.page).send("Page.getNavigationHistory")
    addresses += [entry["url"] for entry in history["entries"]]
    assert token not in str(addresses) + phone.page.evaluate("JSON.stringify(localStorage)")

    phone.visit("devices")
    phone.button("Sign out this device").click()
    phone.button("Sign out").click()
    expect(phone.toast).to_have_text("Signed out: this device.")
    phone.page.goto(link)
    expect(phone.button("Recover my player")).to_be_visible()

    visitor.page.goto(link)
    expect(visitor.text("The link works, and this device is Ada already.")).to_be_visible()
    visitor.visit("devices")
    visitor.button("End this recovery link").click()
    visitor.button("End").click()
    expect(visitor.toast).to_have_text("The recovery link has been ended.")
    phone.button("Recover my player").click()
    expect(phone.page.locator(".failure")).to_contain_text("has been ended")
    assert ok(api.get("/v1/players/me", headers=bearer(phone.player)))["id"] != ada["id"]


def test_a_broken_recovery_link_leaves_the_browsers_player_alone(visitor, api):
    pat = api.new_player()
    visitor.become(pat)
    for token in ("rf_cutshort", "é"):
        visitor.visit("link", recovery=token)
        expect(visitor.text("was cut short when it was copied")).to_be_visible()
    visitor.page.reload()
    expect(visitor.text("Open yours again.")).to_be_visible()
    assert visitor.player["token"] == pat["token"]
