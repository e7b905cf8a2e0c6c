"""A move that was shown is saved, or else the player is told the true reason."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.support.client import bearer, ok
from tests.support.servers import wait_for
from tests.support.vectors import WIN_42
from tests.web.visitor import Visitor, faces

STORED_BY_2_0_0 = Path(__file__).parents[1] / "javascript" / "stored-by-2.0.0.json"
DANCES = "document.querySelector('.board').getAnimations({ subtree: true })"
IS_DANCING = f"{DANCES}.some((each) => each.effect.getTiming().duration > 5000)"


def another_tab(visitor):
    return Visitor(visitor.page.context, visitor.page_url, visitor.api)


def link_to(tab, player):
    code = ok(tab.api.post("/v1/players/me/link-code", headers=bearer(player)), 201)["code"]
    tab.visit("link", code=code)
    tab.page.get_by_label("Code").press("Enter")
    expect(tab.toast).to_contain_text("on this device too")


def offer(visitor):
    return visitor.page.locator(".offer")


def test_a_switch_in_another_tab_stops_the_table_until_its_player_is_back(visitor, api):
    game = visitor.sit_down(seed="42")
    # Or else the other tab would send the move before it switched.
    visitor.page.context.route("**/moves", lambda route: route.abort())
    visitor.drag("t8", "t5")
    tab = another_tab(visitor)
    link_to(tab, api.new_player())
    expect(offer(visitor)).to_contain_text("switched to another player")
    visitor.page.context.unroute("**/moves")
    expect(offer(visitor)).to_contain_text("Your last move is not saved yet.")
    shown = visitor.shown()
    visitor.click("stock")
    expect(visitor.toast).to_contain_text("switched to another player")
    assert (visitor.shown(), api.read(game)["version"]) == (shown, 0)

    link_to(tab, game)
    visitor.wait_for_version(1)
    expect(offer(visitor)).to_be_empty()
    visitor.play_by_pointer(["deal"])
    assert visitor.moves() == ["t8-t5", "deal"]


def test_moves_outlast_a_sign_out_but_not_an_erasure(visitor, api):
    game = visitor.sit_down(seed="42")
    renewed = ok(api.post("/v1/players/me/token", headers=bearer(game)))
    visitor.click("stock")
    expect(offer(visitor)).to_contain_text("has been signed out")
    expect(visitor.connection).to_be_empty()
    visitor.button("Continue").click()
    visitor.wait_for_another_game(game["id"])
    link_to(visitor, renewed)
    wait_for(lambda: api.read(game)["version"] == 1)

    visitor.link("Play").click()
    visitor.wait_for_version(1)
    assert api.delete("/v1/players/me", headers=bearer(renewed)).is_success
    visitor.click("stock")
    expect(offer(visitor)).to_contain_text("has been erased")
    expect(offer(visitor)).to_contain_text("Your last move was not saved.")


def test_a_gateway_and_an_old_browser_lose_no_move(visitor):
    visitor.page.add_init_script("delete AbortSignal.any")
    visitor.open("deal", seed="42")
    visitor.wait_for_version(0)
    stray = {"status": 404, "json": {"code": "not_found"}}
    visitor.page.route("**/moves", lambda route: route.fulfill(**stray), times=2)
    visitor.click("stock")
    visitor.wait_for_version(1)
    assert visitor.moves() == ["deal"]
    first = visitor.game_id
    visitor.link("Play").click()
    visitor.tool("New").click()
    visitor.button("Deal").click()
    visitor.button("Give it up").click()
    visitor.wait_for_another_game(first)


def test_the_word_of_a_loss_outlasts_the_next_move(visitor):
    game = visitor.sit_down(seed="42")
    visitor.api.play(game, ["deal"])
    visitor.drag("t8", "t5")
    expect(visitor.toast).to_contain_text("your last move was not kept")
    visitor.page.keyboard.press("d")
    visitor.wait_for_table(2)
    assert "your last move was not kept" in visitor.toast.inner_text()


def test_ones_own_moves_never_stand_in_the_way_of_a_restart(visitor):
    game = visitor.sit_down(["deal", "deal"], variant="klondike", seed="42")
    visitor.choose_settings("Auto-play safe cards")
    visitor.cut_off()
    # The Ace that this deal turns up goes home after the question has been asked.
    visitor.page.evaluate(
        """() => {
            document.querySelector(".slot[data-pile=stock]").click();
            [...document.querySelectorAll(".tools button")]
                .find((button) => button.textContent === "Restart").click();
        }"""
    )
    visitor.wait_for_table(4)
    visitor.button("Restart").click()
    expect(visitor.connection).to_contain_text("The connection was lost.")
    visitor.reconnect()
    visitor.wait_for_another_game(game["id"])
    assert visitor.api.read(game, "/record")["moves"][2:] == ["deal", "waste-f1", "resign"]


def test_a_game_is_finished_offline_and_its_result_and_time_wait(visitor, site):
    visitor.page.add_init_script(
        "if (navigator.storage) navigator.storage.persist = async () => (window.asked = 1)"
    )
    visitor.page.clock.install()
    visitor.sit_down(WIN_42[:-6], seed="42")
    expect(visitor.button("Finish")).to_be_visible()
    visitor.cut_off()
    for tool in ("Undo", "Redo", "Undo", "Redo"):
        visitor.page.clock.fast_forward(90_000)
        visitor.tool(tool).click()
    visitor.tool("Hint").click()
    expect(visitor.connection).to_have_text("The connection was lost. Trying again…")
    visitor.button("Finish").click()
    expect(offer(visitor)).to_contain_text("Your win will be recorded")
    time = visitor.figure("Time").inner_text()
    assert int(time.partition(":")[0]) >= 6
    visitor.page.reload()
    expect(offer(visitor)).to_contain_text("Your win will be recorded")
    expect(visitor.figure("Time")).to_have_text(time)
    assert visitor.page.evaluate("window.asked") is None

    visitor.page.goto("about:blank")
    visitor.reconnect()
    visitor.page.goto(site)
    visitor.expect_result("You won!")
    expect(visitor.dialog).to_contain_text(f"Time{time}")
    assert visitor.page.evaluate("window.asked")
    visitor.page.reload()
    visitor.expect_result("You won!")
    expect(visitor.dialog).to_contain_text(f"Time{time}")


def test_the_victory_stops_when_the_winning_move_is_refused(new_visitor):
    visitor = new_visitor(reduced_motion="no-preference")
    game = visitor.sit_down(WIN_42[:-1], seed="42")
    held = visitor.hold_next("**/moves")
    visitor.button("Finish").click()
    visitor.page.wait_for_function(IS_DANCING)
    undone = visitor.api.play(game, ["undo"])
    held().continue_()
    expect(visitor.toast).to_contain_text("your last move was not kept")
    assert (visitor.page.evaluate(IS_DANCING), visitor.shown()) == (False, faces(undone))


def test_a_linked_device_opens_the_game_that_was_last_played(visitor, api):
    player = api.new_player()
    oldest, *_, newest = [api.new_game(player) for _ in range(12)]
    for game in (newest, oldest):
        api.play(game, ["deal"])
    link_to(visitor, player)
    visitor.link("Play").click()
    visitor.wait_for_version(1)
    assert visitor.game_id == oldest["id"]


def test_no_button_stands_in_for_the_next_round(visitor, api):
    made = api.post("/v1/tournaments", json={"rounds": 2}, headers=bearer(api.new_player()))
    visitor.sit_down(tournament_id=ok(made, 201)["id"])
    held = visitor.hold_next("**/v1/tournaments/*")
    visitor.resign()
    route = held()
    expect(visitor.button("New game")).to_have_count(0)
    route.continue_()
    expect(visitor.button("Play round 2")).to_be_visible()


def test_what_release_2_0_0_kept_opens_offline_and_is_sent(visitor, api, site):
    game = api.new_game(variant="klondike", seed="42")
    api.play(game, ["deal"])
    text = STORED_BY_2_0_0.read_text()
    for name, value in {"URL": site, "GAME": game["id"], "PLAYER": game["player"]["id"]}.items():
        text = text.replace(f"<{name}>", value)
    stored = {key: value for key, value in json.loads(text).items() if not key.endswith("guest")}
    fields = ("id", "name", "rules", "decks", "winning_score", "solver", "piles")
    kept = {
        "player": {"id": game["player"]["id"], "token": game["token"]},
        "game": game["id"],
        "signedOut": None,
        "variants": [{name: v[name] for name in fields} for v in api.every("/v1/variants")[:5]],
    }
    stored |= {f"rouge-forty {site}/ {name}": json.dumps(value) for name, value in kept.items()}
    visitor.page.goto(f"{site}/healthz")
    visitor.page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    visitor.cut_off()
    visitor.page.goto(site)
    visitor.wait_for_table(3)
    visitor.click("stock")
    assert visitor.shown()["waste"] == ["4C", "8H"]
    visitor.reconnect()
    visitor.wait_for_version(4)
    assert visitor.moves() == ["deal", "undo", "deal", "deal"]
