"""The daily deal, its calendar and its result."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from rouge_forty import clock
from tests.support.client import bearer, ok
from tests.support.vectors import WIN_42


def today():
    return clock.to_datetime(clock.now()).date()


def in_words(date):
    return f"{date:%B} {date.day}, {date.year}"


@pytest.fixture(scope="module", autouse=True)
def daily_deals_are_seed_42():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("rouge_forty.ids.new_secret_seed", lambda: "42")
        yield


@pytest.fixture(autouse=True)
def midday(skip_ahead):
    """No test is to meet a midnight that it did not ask for."""
    skip_ahead(hours=36 - clock.to_datetime(clock.now()).hour)


def play_daily(api, player, moves=()):
    return api.finish(api.new_game(player, challenge_id=ok(api.get("/v1/daily"))["id"]), moves)


def test_the_daily_deal_is_played_once(visitor):
    visitor.open("daily")
    visitor.button("Play this deal").click()
    visitor.wait_for_version(0)
    challenge = ok(visitor.api.get(f"/v1/challenges/{visitor.game()['challenge_id']}"))
    assert challenge["date"]
    visitor.resign()
    expect(visitor.dialog.get_by_label("Share your result")).to_have_value(
        re.compile(f"Stopped after 0 moves.*date={challenge['date']}", re.S)
    )

    visitor.open("daily", date=challenge["date"])
    expect(visitor.link("See your result")).to_be_visible()
    expect(visitor.page.locator("tr.mine")).to_contain_text("Resigned")
    visitor.open("daily", date="2020-01-01")
    expect(visitor.page.get_by_text("no daily deal on that day")).to_be_visible()


def test_a_day_that_is_not_out_yet_spends_nobodys_try(visitor):
    visitor.visit("daily", date=today() + timedelta(days=1))
    visitor.page.get_by_label("Game").select_option("klondike")
    visitor.page.wait_for_url("**variant=klondike*")
    visitor.page.wait_for_selector("main:not([inert])")
    expect(visitor.text("not out yet")).to_be_visible()
    expect(visitor.button("Play this deal")).to_have_count(0)

    visitor.link("Today's deal").click()
    visitor.button("Play this deal").click()
    visitor.wait_for_version(0)
    assert visitor.game()["variant"] == "klondike"


def test_an_attempt_is_found_behind_a_hundred_newer_games(visitor, api):
    player = api.new_player()
    play_daily(api, player)
    made = ok(api.post("/v1/tournaments", json={"rounds": 101}, headers=bearer(player)), 201)
    for each in api.every(f"/v1/tournaments/{made['id']}/rounds"):
        api.new_game(player, challenge_id=each["id"])
    visitor.become(player)
    visitor.open("daily")
    expect(visitor.link("See your result")).to_be_visible()


def test_the_calendar_keeps_up_with_midnight_and_shows_streaks_and_a_result(
    visitor, api, skip_ahead
):
    player = api.new_player()
    first = today()
    play_daily(api, player)
    skip_ahead(hours=24)
    play_daily(api, player, WIN_42)
    visitor.page.clock.install()
    visitor.become(player)
    visitor.open("daily")
    expect(visitor.link("See your result")).to_be_visible()

    skip_ahead(hours=24)
    play_daily(api, player, WIN_42)
    visitor.run_clock_until(visitor.page.get_by_role("heading", name=in_words(today())))
    expect(visitor.page.locator(".calendar + .figures dd")).to_have_text(["2 days", "2 days"])
    expect(visitor.link(f"{in_words(today())}: Won")).to_have_attribute("aria-current", "date")
    *lines, link = visitor.page.get_by_label("Share your result").input_value().splitlines()
    assert re.sub(r"\d+:\d\d$", "0:00", "\n".join(lines), flags=re.M).splitlines() == [
        f"Rouge Forty daily, {in_words(today())}",
        f"{'■' * 10} 104/104",
        f"Won in {len(WIN_42)} moves, 0:00",
        "2 days in a row",
    ]
    assert link == f"{visitor.page_url}/#daily?variant=rouge-forty&date={today()}"
    visitor.audit()

    visitor.link("Previous month").press("Enter")
    expect(visitor.link(f"{in_words(today())}: Won")).to_have_count(0)
    expect(visitor.link("Previous month")).to_be_focused()
    if first.month == today().month:
        visitor.link("Next month").press("Enter")
    visitor.link(f"{in_words(first)}: Resigned").press("Enter")
    expect(visitor.page.get_by_role("heading", level=1)).to_contain_text(in_words(first))
    expect(visitor.link("Play it for practice")).to_be_visible()
    visitor.link("Today's deal").click()
    expect(visitor.page.get_by_role("heading", level=1)).to_contain_text(in_words(today()))


def test_a_game_in_play_at_midnight_stays_on_the_page(visitor, api, skip_ahead):
    skip_ahead(hours=11)
    player, day = api.new_player(), today()
    # No other test has let a day of this variant end.
    daily = ok(api.get("/v1/daily?variant=rouge-et-noir"))
    game = api.new_game(player, challenge_id=daily["id"])
    skip_ahead(hours=1)
    visitor.become(player)
    visitor.open("daily", variant="rouge-et-noir")
    expect(visitor.text(f"Your game of {in_words(day)} is still in play.")).to_be_visible()
    expect(visitor.button("Play this deal")).to_be_visible()
    visitor.link("Continue that game").click()
    visitor.wait_for_version(0)
    assert visitor.game_id == game["id"]
