"""The profile: the name, the statistics and the list of games."""

import json
import re

from playwright.sync_api import expect

from tests.support.client import bearer, ok
from tests.web.visitor import MARKUP, PHONE


def test_a_name_is_plain_text_wherever_it_appears(visitor, new_visitor):
    game = visitor.sit_down(["resign"], seed=MARKUP)
    visitor.open("player")
    name = visitor.page.get_by_label("Your name")
    name.fill("\u200b")
    name.press("Enter")
    expect(visitor.page.locator(".failure")).to_contain_text(re.compile("32 characters.*visible"))
    name.fill(MARKUP)
    name.press("Enter")
    expect(visitor.toast).to_have_text(f"You appear as {MARKUP}.")

    other = new_visitor()
    for screen, query in [
        ("leaderboards", {"board": "deal", "seed": MARKUP}),
        ("player", {"id": game["player"]["id"]}),
        ("replay", {"id": game["id"]}),
    ]:
        other.visit(screen, **query)
        expect(other.page.locator("main")).to_contain_text(MARKUP)
        expect(other.page.locator("main img")).to_have_count(0)


def test_a_name_saved_offline_outlasts_the_screen_and_a_reload(visitor):
    def save_offline(name):
        visitor.visit("player")
        visitor.page.route("**/v1/players/me", lambda route: route.abort())
        visitor.page.get_by_label("Your name").fill(name)
        visitor.button("Save").click()
        expect(visitor.connection).to_contain_text("Trying again")
        visitor.visit("leaderboards")

    save_offline("Ada")
    visitor.page.unroute("**/v1/players/me")
    expect(visitor.toast).to_have_text("You appear as Ada.")

    save_offline("Grace")
    visitor.page.goto("about:blank")
    visitor.page.unroute("**/v1/players/me")
    visitor.open("leaderboards")
    expect(visitor.toast).to_have_text("Your name has now been saved: Grace.")
    assert ok(visitor.api.get("/v1/players/me", headers=bearer(visitor.player)))["name"] == "Grace"

    visitor.visit("player")
    held = visitor.hold_next("**/v1/players/me")
    visitor.page.get_by_label("Your name").fill("Pat")
    visitor.button("Save").click()
    saving = held()
    for screen in ("leaderboards", "player"):
        visitor.visit(screen)
    saving.continue_()
    expect(visitor.page.get_by_label("Your name")).to_have_value("Pat")


def test_what_release_1_1_0_kept_in_the_browser_still_opens(visitor, api):
    game = api.new_game(variant="klondike", seed="42")
    kept = {
        "player": {"id": game["player"]["id"], "token": game["token"]},
        "game": game["id"],
        "preferences": {"variant": "klondike-draw-3", "winnable": True, "difficulty": ""},
        "unsent": None,
        "unsentName": {"name": "Ada"},
        "signedOut": None,
    }
    stored = {f"rouge-forty {visitor.page_url}/ {key}": json.dumps(kept[key]) for key in kept}
    visitor.page.goto(f"{visitor.page_url}/healthz")
    visitor.page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    visitor.open("leaderboards")
    expect(visitor.toast).to_have_text("Your name has now been saved: Ada.")
    expect(visitor.page.get_by_label("Game")).to_have_value("klondike-draw-3")
    visitor.link("Play").click()
    visitor.wait_for_version(0)
    assert (visitor.game_id, visitor.game()["player"]["name"]) == (game["id"], "Ada")


def test_games_can_be_told_apart_and_a_phone_shows_every_statistic(visitor, api):
    player = api.new_player()
    api.finish(api.new_game(player, seed="apple"))
    api.new_game(player, challenge_id=api.new_challenge(name="Friday night")["id"])
    # An earlier release stored each solver's line that was looked at.
    for _ in range(15):
        api.new_game(player, seed="42", moves=["resign"])
    visitor.become(player)
    visitor.open("player")
    expect(visitor.rows).to_contain_text(["Friday night", "Deal apple"])
    expect(visitor.rows).to_have_count(2)
    expect(visitor.text("neither a win nor a loss until it ends")).to_be_visible()
    visitor.audit()
    visitor.page.set_viewport_size(PHONE["viewport"])
    expect(visitor.page.locator(".statistics dd:visible")).to_have_count(7)
