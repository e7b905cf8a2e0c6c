"""Daily deals and contests on an embedded table, as docs/sites.md describes them."""

import re
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from rouge_forty import clock, ids
from rouge_forty.rules import deal as opening_of
from rouge_forty.solver import solve
from tests.support import manual
from tests.support.apps import new_app, sign_in
from tests.support.client import bearer, ok
from tests.support.contests import close, new_series, new_tournament, play_today, try_day
from tests.web.hosting import button, deal, on_both_sites, resign, wait_for_version

FOR_GUESTS, FOR_USERS = manual.code_blocks(manual.read(manual.DOCS / "sites.md"), "html")


def days_from(day, count):
    return str(date.fromisoformat(day) + timedelta(count))


def today(api, app, series):
    return ok(try_day(api, app, series))["date"]


def figures(within):
    return dict(
        zip(*(within.locator(tag).all_text_contents() for tag in ("dt", "dd")), strict=True)
    )


@pytest.mark.journey
def test_a_guest_wins_a_sites_daily_deal_and_signs_in_with_their_streak(api, host, monkeypatch):
    monkeypatch.setattr(ids, "secret_seed_from", lambda _: "3")
    app = new_app(api)
    series = new_series(api, app, name="The Daily", variant="klondike", guests=True, relaxed=True)
    api.finish(ok(play_today(api, None, series), 201))
    frame = host.publish(FOR_GUESTS.replace("SERIES_ID", series["id"]), "?reader=secret")
    expect(frame.get_by_role("heading")).to_have_text("The Daily")
    expect(frame.get_by_text("undo")).to_be_visible()
    assert (host.get("guestToken"), len(api.every("/v1/app/players", bearer(app)))) == (None, 1)
    button(frame, "Play").click()
    [game] = host.heard("change")
    expect(frame.locator(".caption")).to_contain_text(re.compile(r"The Daily · \w+ \d+, \d{4}"))
    opening = opening_of("klondike", seed="3")
    api.finish({**game, "token": host.get("guestToken")}, solve(opening).moves, opening)

    def give_token(route):
        route.fulfill(body=sign_in(api, app, "ann", guest_token=route.request.post_data)["token"])

    host.page.route("**/my-token", give_token)
    host.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    for page in (FOR_GUESTS, FOR_USERS):
        host.publish(page.replace("SERIES_ID", series["id"]), "?reader=secret")
        expect(frame.get_by_text("You beat 100% of the other players")).to_be_visible()
        assert figures(frame.locator(".outcome")) == {"Rank": "1 of 2", "Streak": "1"}
    assert host.get("guestToken") is None
    [ann] = api.every("/v1/app/players", bearer(app), external_id="ann")
    assert ann["id"] == game["player"]["id"]
    button(frame, "Share").click()
    button(frame, "Copied").wait_for()
    shared = host.page.evaluate("navigator.clipboard.readText()")
    lines = [r"The Daily · .*", "■{10} 52/52", r"Won in \d+ moves, [\d:]+", f"{host.url}/"]
    assert re.fullmatch("\n".join(lines), shared)


@on_both_sites
def test_a_result_stays_until_the_next_deal_opens(api, host, skip_ahead):
    owner = api.new_player()
    week = new_tournament(api, owner, name="Week", variant="klondike", rounds=2, round_seconds=7200)
    frame = host.frame
    for attribute, title, following in [
        ("daily", "Daily deal", "The next deal opens"),
        (f'tournament-id="{week["id"]}"', "Week · Round 1", "Round 2 opens"),
    ]:
        host.show(f'variant="klondike" {attribute}')
        button(frame, "Play").click()
        expect(frame.locator(".caption")).to_contain_text(title)
        resign(frame)
        dialog = frame.get_by_role("dialog")
        button(dialog, "Share").wait_for()
        standing = figures(dialog.locator(".outcome"))
        assert standing["Rank"][0].isdigit()
        expect(dialog.locator(".actions > *")).to_have_text(["Continue"])
        for step in (button(dialog, "Continue").click, host.page.reload):
            step()
            expect(frame.locator(".invitation")).to_contain_text(following)
            assert figures(frame.locator(".outcome")) == standing
            expect(frame.get_by_role("button")).to_have_text(["Share"])

    skip_ahead(2)
    # Any reply tells the table of the new time.
    host.set(words={})
    button(frame, "Play round 2").click()
    resign(frame)
    button(frame, "Continue").click()
    expect(frame.locator(".invitation")).to_contain_text("no round left")


@on_both_sites
def test_a_contest_that_cannot_be_entered_says_why_at_once(api, host):
    app, public, owner = new_app(api), new_app(api, public=True), api.new_player()
    series = new_series(api, app, guests=True)
    first = today(api, app, series)
    ended = api.new_challenge(owner)
    ok(close(api, owner, ended))
    soon = clock.to_datetime(clock.now() + clock.DAY).isoformat()
    unbegun = new_series(api, app, guests=True, starts_on=days_from(first, 2))
    frame = host.show("signed-in")
    nothing = dict.fromkeys(["daily", "seriesId", "challengeId", "tournamentId", "signedIn"])
    for properties, cause in [
        ({"daily": days_from(first, 2)}, "has not opened yet"),
        ({"seriesId": series["id"][:-2]}, "no such contest"),
        ({"daily": "2020-01-31"}, "no deal for January 31, 2020"),
        ({"seriesId": series["id"], "daily": days_from(first, 1)}, "has not opened yet"),
        ({"seriesId": new_series(api, app)["id"]}, "signed-in users"),
        ({"seriesId": unbegun["id"]}, "before the first"),
        ({"seriesId": new_series(api, public)["id"]}, "signed-in users"),
        ({"challengeId": api.new_challenge(entrants=[owner["id"]])["id"]}, "by invitation"),
        ({"tournamentId": new_tournament(api, public)["id"]}, "signed-in users"),
        ({"challengeId": api.new_challenge(opens_at=soon)["id"]}, "It opens"),
        ({"tournamentId": "t_wrong"}, "no such contest"),
        ({"challengeId": ended["id"]}, "have closed"),
    ]:
        host.set(**nothing | properties)
        expect(frame.locator(".invitation")).to_contain_text(cause)
        expect(frame.get_by_role("button")).to_have_count(0)
    assert host.get("guestToken") is None


def test_an_archive_and_the_guests_of_several_series(api, host):
    app = new_app(api)
    now = str(clock.to_datetime(clock.now()).date())
    terms = {"variant": "klondike", "guests": True, "starts_on": days_from(now, -9)}
    series, sibling = (new_series(api, app, name=name, **terms) for name in ("Old", "Other"))
    past = ok(try_day(api, app, series, date=days_from(now, -5)))
    frame = host.show("")
    [stranger] = host.heard("change")
    host.set(seriesId=series["id"], daily=past["date"])
    [game] = host.heard("change", mode="casual", seed=past["seed"])
    deal(frame)
    host.heard("change", version=1)
    host.show(f'series-id="{series["id"]}" daily="{past["date"]}"')
    wait_for_version(frame, 1)
    shown = date.fromisoformat(past["date"])
    expect(frame.locator(".caption p").first).to_have_text(
        f"Old · {shown:%B} {shown.day}, {shown.year}"
    )
    expect(button(frame, "New")).to_be_hidden()

    players = []
    for each in (series, sibling, new_series(api, new_app(api), **terms)):
        host.set(seriesId=each["id"], daily=None)
        button(frame, "Play").click()
        players.append(host.heard("change", mode="challenge")[0]["player"]["id"])
    assert players[:2] == [game["player"]["id"]] * 2
    assert len({*players, stranger["player"]["id"]}) == 3


def test_the_frame_passes_axe(visitor, api, site):
    player, challenge = api.new_player(), api.new_challenge()
    api.finish(api.new_game(player, challenge_id=challenge["id"]))
    visitor.page.goto(f"{site}/embed/frame.html")
    for wishes, ready in (
        ({"challenge-id": challenge["id"]}, ".outcome"),
        ({}, ".card[data-card]"),
    ):
        visitor.page.reload()
        start = {
            "type": "start",
            "wishes": wishes,
            "seat": 0,
            "stored": [],
            "token": player["token"],
        }
        visitor.page.evaluate("start => postMessage(start)", start)
        visitor.page.wait_for_selector(ready)
        visitor.audit()
