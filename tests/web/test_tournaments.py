"""Making a tournament, playing its rounds, and closing it."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from rouge_forty import clock
from tests.support.client import bearer, ok

TOKYO = "Asia/Tokyo"


def in_tokyo(time):
    local = datetime.fromisoformat(time).astimezone(ZoneInfo(TOKYO))
    return f"{local:%b} {local.day}, {local.year}, {local.hour % 12 or 12}:{local:%M}"


def test_a_tournament_is_made_joined_by_link_followed_and_closed(
    visitor, new_visitor, api, skip_ahead
):
    visitor.page.clock.install()
    visitor.open("compete")
    visitor.link("Make a tournament").click()
    visitor.page.get_by_label("Name of the tournament").fill("Winter cup")
    visitor.page.get_by_label("Rounds").fill("3")
    visitor.page.get_by_label("A deal that can be won").uncheck()
    visitor.audit()
    visitor.button("Make the tournament").click()
    invitation = visitor.page.get_by_label("Invite others").input_value()
    expect(visitor.text("Nobody has finished a game here yet.")).to_be_visible()
    rounds = api.every(f"/v1/tournaments/{visitor.game_id}/rounds")

    friend = new_visitor(timezone_id=TOKYO)
    friend.page.goto(invitation)
    expect(friend.text("Round 2 begins")).to_contain_text(in_tokyo(rounds[1]["opens_at"]))
    friend.button("Play round 1").click()
    friend.wait_for_version(0)
    assert friend.game()["challenge_id"] == rounds[0]["id"]
    friend.resign()
    friend.link("Standings").click()
    expect(friend.page.get_by_role("heading", level=1)).to_have_text("Winter cup, round 1")
    friend.link("The whole tournament").click()
    expect(friend.text("You have played round 1.")).to_be_visible()
    expect(friend.button("Close it early")).to_have_count(0)

    skip_ahead(hours=25)
    visitor.run_clock_until(visitor.button("Play round 2"))
    expect(visitor.page.locator(".standings tbody td")).to_contain_text(["1", "Guest", "1", "0"])
    visitor.audit()
    visitor.button("Close it early").click()
    visitor.button("Close it").click()
    visitor.run_clock_until(visitor.page.get_by_role("heading", name="Final standings"))
    expect(visitor.text("No more rounds can be started.")).to_be_visible()
    expect(visitor.page.get_by_label("Invite others")).to_have_count(0)
    visitor.link("Compete").click()
    expect(visitor.rows).to_contain_text(["Winter cup"])


def test_a_tournament_starts_at_a_local_time(new_visitor, api):
    visitor = new_visitor(timezone_id=TOKYO)
    date = clock.to_datetime(clock.now()).date() + timedelta(days=3)
    visitor.open("new-tournament")
    visitor.page.get_by_label("Pace").select_option(label="All open for a week")
    visitor.page.get_by_label("A deal that can be won").uncheck()
    start = visitor.page.get_by_label("First round")
    start.fill(f"{date.year + 2}-01-01T18:00")
    visitor.button("Make the tournament").click()
    expect(visitor.page.locator(".failure")).to_have_text("Choose a start within the next year.")
    start.fill(f"{date - timedelta(days=10)}T18:00")
    visitor.button("Make the tournament").click()
    expect(visitor.page.locator(".failure")).to_contain_text("That start has passed.")
    start.fill(f"{date}T18:00")
    visitor.button("Make the tournament").click()
    expect(visitor.text("Round 1 begins")).to_contain_text("6:00")
    made = ok(api.get(f"/v1/tournaments/{visitor.game_id}"))
    assert made["opens_at"].startswith(f"{date}T09:00:00")
    assert made["closes_at"].startswith(f"{date + timedelta(days=7)}T09:00:00")


def test_rounds_that_are_open_together_are_played_in_turn(visitor, api):
    player = api.new_player()
    made = ok(api.post("/v1/tournaments", json={"rounds": 40}, headers=bearer(player)), 201)
    first, _, third, *_ = api.every(f"/v1/tournaments/{made['id']}/rounds")
    api.finish(api.new_game(player, challenge_id=first["id"]))
    visitor.become(player)
    visitor.open("tournament", id=made["id"])
    visitor.button("Show more").click()
    expect(visitor.link("Round 40")).to_be_visible()
    visitor.button("Play round 2").click()
    visitor.wait_for_version(0)
    visitor.button("Share").click()
    invitation = visitor.dialog.get_by_label("Invite others")
    expect(invitation).to_have_value(f"{visitor.page_url}/#tournament?id={made['id']}")
    visitor.page.go_back()
    expect(visitor.button("Play round 3")).to_be_visible()
    visitor.link("Continue your game").click()
    visitor.wait_for_version(0)
    second = visitor.game_id
    visitor.resign()
    visitor.button("Play round 3").click()
    assert visitor.wait_for_another_game(second)["challenge_id"] == third["id"]


def test_a_closed_tournament_says_that_it_waits_and_its_maker_can_stop_that(visitor, api):
    maker = api.new_player()
    made = ok(api.post("/v1/tournaments", json={"rounds": 2}, headers=bearer(maker)), 201)
    attempt = api.new_game(api.new_player(), tournament_id=made["id"])
    visitor.become(maker)
    visitor.open("tournament", id=made["id"])
    visitor.button("Close it early").click()
    visitor.button("Close it").click()
    expect(visitor.text("a game is still in play")).to_be_visible()
    visitor.button("Stop waiting").click()
    visitor.button("End it").click()
    expect(visitor.toast).to_contain_text("10 minutes left")
    game = ok(api.get(f"/v1/games/{attempt['id']}", headers=bearer(attempt)))
    left = datetime.fromisoformat(game["expires_at"]) - clock.to_datetime(clock.now())
    assert timedelta() < left <= timedelta(minutes=10)
