"""Every way of ending a game, in every mode. Each deal here is Rouge Forty's seed 42."""

import pytest
from playwright.sync_api import expect

from rouge_forty import clock
from rouge_forty.rules.seeds import shuffle
from tests.support.client import bearer, ok
from tests.support.vectors import WIN_42
from tests.web.visitor import faces

OPEN = ["casual", "practice"]
SECRET = ["ranked", "challenge", "daily", "tournament"]
COUNTED = ["casual", *SECRET]

pytestmark = pytest.mark.usefixtures("known_deal")


def body_for(api, mode):
    if mode == "challenge":
        return {"challenge_id": api.new_challenge()["id"]}
    if mode == "daily":
        return {"challenge_id": ok(api.get("/v1/daily"))["id"]}
    if mode == "tournament":
        made = api.post("/v1/tournaments", json={"rounds": 2}, headers=bearer(api.new_player()))
        return {"tournament_id": ok(made, 201)["id"]}
    bodies = {"casual": {"seed": "42"}, "practice": {"deck": shuffle("42")}}
    return bodies.get(mode, {"mode": mode})


def sit_down(visitor, mode, moves=("t8-t5",)):
    api, player = visitor.api, visitor.api.new_player()
    game = api.new_game(player, **body_for(api, mode))
    for version, move in enumerate(moves):
        api.play(game, [move], version=version)
    visitor.become(player)
    visitor.open("game", id=game["id"])
    visitor.wait_for_version(len(moves))
    return game


def statuses(visitor, game):
    """Those of all the player's games, newest first."""
    return [each["status"] for each in visitor.api.every("/v1/games", bearer(game))]


def ask(visitor, way):
    """Opens the question, and returns the button that confirms it."""
    visitor.tool("New" if way == "Give it up" else way).click()
    if way == "Give it up":
        visitor.button("Deal").click()
    return visitor.button(way)


@pytest.mark.parametrize("mode", OPEN + SECRET)
def test_winning(visitor, mode):
    game = sit_down(visitor, mode, WIN_42[:-3])
    visitor.button("Finish").click()
    visitor.expect_result("You won!")
    assert statuses(visitor, game) == ["won"]
    if mode == "daily":
        expect(visitor.button("Copy")).to_be_visible()
        visitor.audit()
    if mode == "tournament":
        visitor.button("Play round 2").click()
        assert visitor.wait_for_another_game(game["id"])["mode"] == "challenge"


@pytest.mark.parametrize("mode", OPEN + SECRET)
def test_resigning_is_of_the_version_on_show(visitor, mode):
    game = sit_down(visitor, mode)
    confirm = ask(visitor, "Resign")
    elsewhere = visitor.api.play(game, ["deal"], version=1)
    confirm.click()
    expect(visitor.toast).to_contain_text("it was not resigned")
    assert (statuses(visitor, game), visitor.shown()) == (["playing"], faces(elsewhere))
    visitor.resign()
    assert statuses(visitor, game) == ["resigned"]


@pytest.mark.parametrize(
    ("way", "mode"),
    [*(("Give it up", mode) for mode in COUNTED), *(("Restart", mode) for mode in OPEN)],
)
def test_leaving_for_another_game_ends_only_the_version_on_show(visitor, way, mode):
    game = sit_down(visitor, mode)
    confirm = ask(visitor, way)
    visitor.api.play(game, ["deal"], version=1)
    confirm.click()
    expect(visitor.toast).to_contain_text("had moved on in another window, so it was not")
    assert statuses(visitor, game) == ["playing"]

    ask(visitor, way).click()
    following = visitor.wait_for_another_game(game["id"])
    assert statuses(visitor, game) == ["playing", "resigned"]
    if way == "Restart":
        assert (following["mode"], faces(following)) == (game["mode"], faces(game))


@pytest.mark.parametrize("way", ["Give it up", "Restart", "Resign"])
def test_a_device_that_was_signed_out_ends_nothing_and_says_so(visitor, way):
    game = sit_down(visitor, "casual")
    confirm = ask(visitor, way)
    renewed = ok(visitor.api.post("/v1/players/me/token", headers=bearer(game)))
    confirm.click()
    expect(visitor.page.locator("#banner")).to_contain_text("signed out")
    expect(visitor.page.locator(".offer" if way == "Resign" else "#toast")).to_contain_text(
        "signed out"
    )
    assert statuses(visitor, renewed) == ["playing"]


@pytest.mark.parametrize("way", ["Restart", "Resign"])
def test_a_double_click_confirms_nothing(visitor, way):
    game = sit_down(visitor, "casual")
    visitor.tool(way).dblclick()
    visitor.button("Keep playing").click()
    visitor.play_by_pointer(["deal"])
    assert statuses(visitor, game) == ["playing"]


@pytest.mark.parametrize("mode", SECRET)
def test_running_out_of_time(visitor, mode, monkeypatch):
    # Each begins after the one before, whose jump has closed that day's deal for good.
    start, real_now = 100 * SECRET.index(mode) * clock.DAY, clock.now
    monkeypatch.setattr(clock, "now", lambda: real_now() + start)
    game = sit_down(visitor, mode)
    expect(visitor.tool("Restart")).to_be_disabled()
    monkeypatch.setattr(clock, "now", lambda: real_now() + start + 40 * clock.DAY)
    visitor.drag("t6", "a1")
    visitor.expect_result("Out of time")
    expect(visitor.toast).to_have_text("Time had run out, so your last move was not kept.")
    assert statuses(visitor, game) == ["expired"]
