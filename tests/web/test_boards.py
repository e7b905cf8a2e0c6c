"""Leaderboards."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import ok
from tests.support.vectors import WIN_42
from tests.web.visitor import OVERFLOWING, faces


@pytest.fixture(scope="module")
def rivals(api):
    """Forty players with one card up on seed 42."""
    for number in range(40):
        rival = api.new_player(name=f"Rival {number}", bot=number == 0)
        api.play(api.new_game(rival, seed="42"), ["t6-a1", "resign"])


def ranks(last):
    return [str(rank) for rank in range(1, last + 1)]


def test_a_long_board_is_paged_filtered_and_searched(visitor, api, rivals):
    visitor.sit_down(["resign"], seed="42")
    total = ok(api.get("/v1/leaderboards/seeds?seed=42"))["total"]
    visitor.link("Leaderboard").click()
    expect(visitor.rows).to_have_count(25)
    visitor.button("Find me").click()
    expect(visitor.page.locator("tr.mine .rank")).to_have_text(str(total))
    visitor.audit()
    mine, more = visitor.page.locator("tr.mine"), visitor.button("Show more")
    more.scroll_into_view_if_needed()
    before = mine.bounding_box()["y"]
    more.click()
    expect(visitor.rows).to_have_count(total)
    # The button goes, so the page may end that much sooner.
    assert mine.bounding_box()["y"] == pytest.approx(before, abs=100)

    visitor.button("Back to the top").click()
    expect(visitor.page.locator(".rank")).to_have_text(ranks(25))
    visitor.button("Show more").click()
    expect(visitor.page.locator(".rank")).to_have_text(ranks(total))
    visitor.page.get_by_label("Players").select_option("bots")
    expect(visitor.rows).to_contain_text(["Rival 0"])
    expect(visitor.rows).to_have_count(1)
    with visitor.page.expect_download() as saving, visitor.page.expect_request("**/csv?*") as asked:
        visitor.button("Download CSV").click()
    assert saving.value.suggested_filename == "rouge-forty-deal-42-bots-standings.csv"
    assert saving.value.path().read_text().count("Rival") == 1
    # With a limit, a long board's download would be cut short.
    assert asked.value.url.endswith("/csv?variant=rouge-forty&seed=42&players=bots")

    refusal = {"status": 429, "headers": {"Retry-After": "18000"}, "json": {"code": "rate_limited"}}
    visitor.page.route("**/csv?*", lambda route: route.fulfill(**refusal))
    visitor.button("Download CSV").click()
    expect(visitor.toast).to_contain_text("Try again in about 5 hours.")
    expect(visitor.rows).to_have_count(1)


def test_a_phone_shows_why_equal_scores_are_in_their_order(visitor, rivals):
    visitor.page.set_viewport_size({"width": 320, "height": 640})
    visitor.visit("leaderboards", board="deal", seed="42")
    expect(visitor.text("then fewest moves and shortest time")).to_be_visible()
    assert visitor.page.evaluate(OVERFLOWING) == []
    below_the_name = "cell => getComputedStyle(cell, '::after').content"
    assert re.search(
        r"Time:\s0:\d\d", visitor.page.locator("td.name").first.evaluate(below_the_name)
    )


def test_the_variant_is_kept_between_screens_and_a_typed_deal_takes_one_click(visitor):
    visitor.visit("compete")
    visitor.page.get_by_label("Game").first.select_option("klondike")
    for section in ("Daily", "Leaderboards"):
        visitor.link(section).click()
        expect(visitor.page.get_by_role("heading", level=1)).to_contain_text(section)
        expect(visitor.page.get_by_label("Game")).to_have_value("klondike")
    visitor.visit("leaderboards", board="deal", seed="apple")
    visitor.page.get_by_label("Seed").fill("pear")
    visitor.link("Play this deal").click()
    visitor.wait_for_version(0)
    assert (visitor.game()["variant"], visitor.game()["seed"]) == ("klondike", "pear")


def test_more_rows_repeat_nothing_and_back_finds_the_same_place(visitor, api, rivals):
    visitor.visit("leaderboards", board="deal", seed="42")
    api.play(api.new_game(api.new_player(name="Climber"), seed="42"), [*WIN_42[:30], "resign"])
    total = ok(api.get("/v1/leaderboards/seeds?seed=42"))["total"]
    visitor.button("Show more").click()
    expect(visitor.page.locator(".rank")).to_have_text(ranks(total))
    expect(visitor.rows.first).to_contain_text("Climber")
    assert len(set(visitor.page.locator("td.name").all_inner_texts())) == total

    name = visitor.rows.nth(35).get_by_role("link").first.inner_text()
    visitor.link(name).click()
    expect(visitor.page.get_by_role("heading", level=1)).to_have_text(name)
    visitor.page.go_back()
    expect(visitor.link(name)).to_be_in_viewport()


def test_a_ranked_row_leads_to_the_players_replays(visitor, api):
    player = api.new_player(name="Grace")
    game = api.new_game(player, mode="ranked", variant="klondike")
    api.play(game, ["resign"], version=0)
    visitor.open("leaderboards", variant="klondike")
    visitor.link("Grace").click()
    visitor.link("Replay").click()
    expect(visitor.figure("Move")).to_have_text("0/0")
    assert visitor.shown() == faces(game)
