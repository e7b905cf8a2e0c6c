"""Replays, the solver's line, and live games."""

import json

from playwright.sync_api import expect

from tests.support.client import bearer
from tests.support.vectors import WIN_42
from tests.web.visitor import faces


def test_a_replay_shows_any_version_as_the_service_had_it(visitor, api):
    moves = ["t8-t5", "undo", "deal", "undo", *WIN_42]
    game = api.new_game(seed="42")
    api.play(game, moves)
    visitor.open("leaderboards", board="deal", seed="42")
    visitor.link("Replay").click()

    def check(version):
        then = api.read(game, at=version)
        expect(visitor.page.get_by_role("slider")).to_have_value(str(version))
        expect(visitor.figure("Move")).to_have_text(f"{then['move_count']}/{len(WIN_42) + 2}")
        assert visitor.shown() == faces(then)
        expect(visitor.figure("Score")).to_have_text(f"{then['score']}/104")

    for version in range(1, 5):
        visitor.button("Next move").click()
        check(version)
    for version in range(3, -1, -1):
        visitor.button("Previous move").click()
        check(version)
    for version in (len(moves), 30, len(moves) - 3):
        visitor.page.get_by_role("slider").fill(str(version))
        check(version)
    visitor.button("Play").click()
    check(len(moves))


def test_the_solvers_line_is_shown_after_a_loss(visitor):
    game = visitor.sit_down(["deal", "resign"], seed="42")
    visitor.link("Solver's line").click()
    expect(visitor.page.locator(".caption")).to_contain_text("The solver's line")
    assert visitor.shown() == faces(game)
    visitor.page.get_by_role("slider").press("End")
    expect(visitor.figure("Score")).to_have_text("104/104")

    visitor.link("Profile").click()
    expect(visitor.link("Replay")).to_have_count(1)
    assert len(visitor.api.every("/v1/games", bearer(game))) == 1


def test_the_solver_takes_over_from_the_middle_of_a_replay(visitor, api):
    game = api.new_game(seed="42", moves=[*WIN_42[:-20], "resign"])
    middle = len(WIN_42) - 30
    visitor.open("replay", id=game["id"], at=middle)
    visitor.button("Solve").click()
    expect(visitor.page.locator(".caption")).to_contain_text("The solver's line")
    assert visitor.shown() == faces(api.read(game, at=middle))
    visitor.audit()
    visitor.page.get_by_role("slider").press("End")
    expect(visitor.figure("Score")).to_have_text("104/104")


def test_a_live_game_is_followed_through_a_broken_stream_to_its_end(visitor, new_visitor, api):
    def end_after_one_event(route):
        route.fulfill(content_type="text/event-stream", body=f"data: {json.dumps(first)}\n\n")

    game = visitor.sit_down(seed="42")
    visitor.button("Share").click()
    link = visitor.dialog.get_by_label("watch you live").input_value()
    watcher = new_visitor()
    held = watcher.hold_next("**/events?after=0")
    watcher.page.goto(link)
    expect(watcher.figure("Moves")).to_have_text("0")
    first = api.play(game, WIN_42[:1])
    missed = api.play(game, WIN_42[1:3])
    with watcher.page.expect_request("**/events?after=1"):
        end_after_one_event(held())
    expect(watcher.figure("Moves")).to_have_text("3")
    assert watcher.shown() == faces(missed)

    last = api.play(game, ["deal", "resign"])
    expect(watcher.link("Watch the replay")).to_be_visible()
    assert watcher.shown() == faces(last)


def test_a_position_that_cannot_be_won_has_no_line(visitor, api):
    game = api.new_game(seed="21", moves=["deal"] * 7)
    visitor.open("replay", id=game["id"], at=7)
    visitor.button("Solve").click()
    expect(visitor.text("The solver has tried everything: there is no way to win.")).to_be_visible()

    gave_up = {"version": 0, "verdict": "unknown", "moves": [], "entries": None}
    visitor.page.route("**/solution?*", lambda route: route.fulfill(json=gave_up))
    visitor.open("solution", id=game["id"])
    expect(visitor.page.locator("main")).to_contain_text("though there may be one")
    visitor.link("Replay the game").click()
    expect(visitor.figure("Move")).to_have_text("0/7")


def test_playing_on_from_a_position_with_no_win_keeps_to_that_game(visitor, api):
    game = visitor.sit_down(["deal", "undo", *["deal"] * 7], seed="21")
    visitor.visit("solution", id=game["id"], at=9)
    expect(visitor.page.get_by_role("heading", level=1)).to_have_text("No win from move 8")
    expect(visitor.link("Play on")).to_have_attribute("href", f"#game?id={game['id']}")
    ended = api.play(game, ["resign"])
    visitor.visit("solution", id=game["id"], at=10)
    visitor.button("Play on").click()
    visitor.wait_for_version(9)
    assert (visitor.shown(), visitor.game()["mode"]) == (faces(ended), "imported")


def test_a_watcher_is_told_when_the_game_is_erased(visitor, api):
    game = api.new_game(seed="42")
    with visitor.page.expect_response("**/events?*"):
        visitor.visit("watch", id=game["id"])
    assert api.delete("/v1/players/me", headers=bearer(game)).status_code == 204
    expect(visitor.text("This game has been deleted.")).to_be_visible()
    expect(visitor.page.locator(".caption .tag")).to_have_count(0)


def test_a_stream_that_falls_silent_is_not_called_live_and_is_opened_again(visitor, api):
    game = api.new_game(seed="42")
    # This stands in for a proxy that sends the headers and then nothing.
    visitor.page.add_init_script("""
        const realFetch = fetch;
        window.fetch = async (url, options) => {
            if (!url.includes("/events") || window.stalled) return realFetch(url, options);
            window.stalled = true;
            const start = (stream) => (options.signal.onabort = () => stream.error());
            return new Response(new ReadableStream({ start }));
        };
    """)
    visitor.page.clock.install()
    visitor.visit("watch", id=game["id"])
    visitor.page.wait_for_function("window.stalled")
    held = visitor.hold_next("**/events?*")
    api.play(game, ["deal"])
    visitor.page.clock.fast_forward(25_000)
    tag = visitor.page.locator(".caption .tag")
    expect(tag).to_have_text("Reconnecting…")
    held().continue_()
    expect(visitor.figure("Moves")).to_have_text("1")
    expect(tag).to_have_text("Live")
    visitor.audit()


def test_a_live_games_replay_keeps_its_move_and_leads_back(visitor, api):
    game = api.new_game(seed="42")
    api.play(game, WIN_42[:5])
    visitor.open("watch", id=game["id"])
    visitor.button("Replay").click()
    visitor.page.get_by_role("slider").fill("3")
    visitor.page.wait_for_url("**at=3")
    visitor.page.reload()
    expect(visitor.figure("Move")).to_have_text("3/5")
    visitor.audit()
    api.play(game, WIN_42[5:7])
    visitor.button("Live").click()
    expect(visitor.figure("Moves")).to_have_text("7")
