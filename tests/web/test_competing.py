"""Ranked play and challenges."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import bearer, ok
from tests.web.visitor import MARKUP, lose_the_reply


def test_a_ranked_game_is_played_blind_and_counts(visitor):
    visitor.open("compete")
    visitor.page.get_by_label("Game").first.select_option("rouge-et-noir")
    visitor.button("Play ranked").click()
    visitor.wait_for_version(0)
    visitor.play_by_pointer(["deal"])
    assert (visitor.game()["mode"], visitor.game()["variant"]) == ("ranked", "rouge-et-noir")
    expect(visitor.page.locator(".caption p")).to_have_text(re.compile(r"Ranked · 23:.* left"))
    expect(visitor.button("Hint")).to_be_disabled()
    expect(visitor.button("Undo")).to_be_disabled()

    visitor.resign()
    visitor.link("Leaderboard").click()
    expect(visitor.page.locator("tr.mine td")).to_contain_text(["1", "Guest", "1", "0", "0%"])
    visitor.link("Profile").click()
    expect(visitor.page.locator(".statistics :is(h3, dd)")).to_contain_text(
        ["Rouge et NoirRanked", "1", "0", "0%"]
    )


def test_a_challenge_is_made_joined_by_link_and_released(visitor, new_visitor, skip_ahead):
    visitor.open("compete")
    visitor.page.get_by_label("Name of the challenge").fill(MARKUP)
    visitor.page.get_by_label("Open for").select_option(label="An hour")
    visitor.page.get_by_label("A deal that can be won").uncheck()
    visitor.button("Make the challenge").click()
    invitation = visitor.page.get_by_label("Invite others").input_value()

    friend = new_visitor()
    friend.page.goto(invitation)
    expect(friend.page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    for each in (visitor, friend):
        each.button("Play this deal").click()
        each.wait_for_version(0)
    assert friend.shown() == visitor.shown()
    friend.play_by_pointer(["deal"])
    friend.resign()
    last_position = friend.shown()

    visitor.page.goto(invitation)
    expect(visitor.link("Continue your game")).to_be_visible()
    expect(visitor.rows).to_have_count(1)
    expect(visitor.link("Replay")).to_have_count(0)

    skip_ahead(hours=3)
    visitor.page.reload()
    expect(visitor.page.get_by_role("heading", name="Final standings")).to_be_visible()
    visitor.rows.filter(has_text="Resigned").get_by_role("link", name="Replay").click()
    visitor.page.get_by_role("slider").press("End")
    assert visitor.shown() == last_position


def test_a_challenge_with_entrants_admits_only_them(visitor, new_visitor):
    invited = visitor.api.new_player()
    visitor.open("compete")
    visitor.page.get_by_label("A deal that can be won").uncheck()
    visitor.page.get_by_text("Admit only certain players").click()
    visitor.page.get_by_label("Their player ids").fill(f" {invited['id']},\n")
    visitor.button("Make the challenge").click()
    expect(visitor.page.get_by_text("by invitation")).to_be_visible()

    guest = new_visitor()
    guest.become(invited)
    guest.page.goto(visitor.page.get_by_label("Invite others").input_value())
    guest.button("Play this deal").click()
    guest.wait_for_version(0)
    assert guest.game()["mode"] == "challenge"


def test_a_game_that_runs_out_of_time_ends_on_the_page(visitor, skip_ahead):
    visitor.sit_down(mode="ranked")
    skip_ahead(hours=25)
    visitor.click("stock")
    visitor.expect_result("Out of time")


def test_an_open_ranked_game_is_shown_and_a_second_is_not_started_unasked(visitor):
    game = visitor.sit_down(mode="ranked", variant="klondike")
    visitor.link("Compete").click()
    expect(visitor.link("Continue Klondike")).to_be_visible()
    visitor.audit()
    visitor.button("Play ranked").click()
    visitor.wait_for_version(0)
    assert visitor.game_id == game["id"]

    visitor.link("Compete").click()
    visitor.page.get_by_label("Game").first.select_option("rouge-forty")
    visitor.button("Play ranked").click()
    expect(visitor.dialog).to_contain_text("Your ranked game of Klondike is still open.")
    assert len(visitor.api.every("/v1/games", bearer(game))) == 1
    visitor.button("Start Rouge Forty").click()
    assert visitor.wait_for_another_game(game["id"])["variant"] == "rouge-forty"


def test_a_maker_sees_and_changes_who_is_invited(visitor, api):
    maker, ada, grace = (api.new_player(name=name) for name in ("Maker", "Ada", "Grace"))
    challenge = api.new_challenge(maker, entrants=[ada["id"]])
    visitor.become(maker)
    visitor.open("challenge", id=challenge["id"])
    expect(visitor.text("Invited: Ada.")).to_be_visible()
    visitor.text("Change who may enter").click()
    listed = visitor.page.get_by_label("Their player ids")
    expect(listed).to_have_value(ada["id"])

    listed.fill(f"{ada['id']}\nGrace")
    visitor.button("Save the list").click()
    expect(visitor.page.locator(".failure")).to_have_text(
        "Number 2 in your list is not a player id. Each player finds theirs under Profile."
    )
    visitor.audit()
    listed.fill(f"{ada['id']}, {grace['id']}")
    visitor.button("Save the list").click()
    expect(visitor.text(re.compile("Invited: (Ada, Grace|Grace, Ada)"))).to_be_visible()
    entrants = ok(api.get(f"/v1/challenges/{challenge['id']}"))["entrants"]
    assert set(entrants) == {ada["id"], grace["id"]}


def test_a_challenge_keeps_up_to_date_and_is_closed_once_all_have_played(visitor, new_visitor, api):
    maker, friend = api.new_player(), api.new_player()
    challenge = api.new_challenge(maker, entrants=[maker["id"], friend["id"]])
    other = new_visitor()
    for each, player in ((visitor, maker), (other, friend)):
        each.page.clock.install()
        each.become(player)
        each.visit("challenge", id=challenge["id"])
    expect(other.button("Close it early")).to_have_count(0)
    for player in (maker, friend):
        api.finish(api.new_game(player, challenge_id=challenge["id"]))

    visitor.run_clock_until(visitor.text("Everyone invited has finished."))
    visitor.button("Close it early").click()
    visitor.button("Close it").click()
    expect(visitor.link("Replay")).to_have_count(2)
    other.run_clock_until(other.link("Play it for practice"))
    expect(other.link("Replay")).to_have_count(2)


def test_a_contests_state_is_the_services_whatever_the_clocks_say(visitor):
    def with_a_slow_date(route):
        reply = route.fetch()
        route.fulfill(
            response=reply, headers=reply.headers | {"date": "Mon, 01 Jan 2024 00:00:00 GMT"}
        )

    visitor.page.route("**/v1/**", with_a_slow_date)
    visitor.page.clock.install(time="2024-01-01T00:00:00Z")
    maker = visitor.api.new_player()
    visitor.become(maker)
    visitor.open("challenge", id=visitor.api.new_challenge(maker)["id"])
    expect(visitor.button("Play this deal")).to_be_visible()
    visitor.button("Close it early").click()
    visitor.button("Close it").click()
    expect(visitor.text("Entries have closed.")).to_be_visible()
    expect(visitor.button("Play this deal")).to_have_count(0)
    expect(visitor.page.get_by_label("Invite others")).to_have_count(0)
    visitor.link("Play it for practice").click()
    visitor.wait_for_version(0)
    assert visitor.game()["mode"] == "imported"


def test_standings_keep_up_while_the_entrants_are_being_typed(visitor, api):
    maker = api.new_player()
    challenge = api.new_challenge(maker)
    visitor.page.clock.install()
    visitor.become(maker)
    visitor.open("challenge", id=challenge["id"])
    visitor.text("Change who may enter").click()
    listed = visitor.page.get_by_label("Their player ids")
    listed.fill("p_ac")
    listed.press("ArrowLeft")
    api.finish(api.new_game(api.new_player(name="Ada"), challenge_id=challenge["id"]))
    visitor.run_clock_until(visitor.link("Ada"))
    visitor.page.keyboard.type("b")
    expect(listed).to_have_value("p_abc")


@pytest.mark.parametrize("status", [None, 503], ids=["lost reply", "503 after the commit"])
def test_a_challenge_is_made_once_whatever_becomes_of_the_reply(visitor, status):
    def spoil(route):
        if status is None:
            return lose_the_reply(route)
        assert route.fetch().ok
        return route.fulfill(status=status, json={"code": "unavailable", "detail": "overloaded"})

    visitor.visit("compete")
    visitor.page.get_by_label("A deal that can be won").uncheck()
    visitor.page.route("**/v1/challenges", spoil, times=1)
    visitor.button("Make the challenge").click()
    expect(visitor.button("Play this deal")).to_be_visible()
    assert len(visitor.api.every("/v1/challenges", bearer(visitor.player))) == 1
