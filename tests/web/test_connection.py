"""What the client does when requests go wrong."""

import pytest
from playwright.sync_api import expect

from rouge_forty.errors import unavailable
from rouge_forty.features.coaching.solver_pool import SolverPool
from tests.support.client import bearer, ok
from tests.support.servers import wait_for
from tests.web.visitor import faces, lose_the_reply

RATE_LIMITED = {"code": "rate_limited", "detail": "too many; try again in 60 s"}


def test_a_move_whose_reply_was_lost_is_played_once(visitor):
    visitor.sit_down(seed="42")
    visitor.page.route("**/moves", lose_the_reply, times=1)
    with visitor.page.expect_response("**/moves") as retried:
        visitor.click("stock")
    assert retried.value.json()["replayed"]
    visitor.wait_for_version(1)
    assert visitor.moves() == ["deal"]
    assert visitor.shown() == faces(visitor.game())


def test_a_casual_game_goes_on_through_a_tunnel_and_a_closed_tab(visitor, site):
    game = visitor.sit_down(["deal"], variant="klondike", seed="42")
    visitor.cut_off()
    visitor.button("Undo").click()
    visitor.click("stock")
    expect(visitor.unsent).to_have_text("2 moves not sent yet")
    expect(visitor.connection).to_be_empty()
    visitor.audit()

    visitor.page.goto("about:blank")
    visitor.page.goto(site)
    visitor.wait_for_table(3)
    visitor.click("stock")
    expect(visitor.unsent).to_have_text("3 moves not sent yet")
    assert visitor.shown()["waste"] == ["4C", "8H"]

    visitor.page.goto("about:blank")
    visitor.reconnect()
    with visitor.page.expect_response("**/moves") as sent:
        visitor.open("leaderboards")
    assert sent.value.request.post_data_json == {"moves": ["undo", "deal", "deal"], "version": 1}
    assert visitor.api.read(game)["version"] == 4


def test_a_secret_card_lies_face_down_until_the_service_is_back(visitor, known_deal):
    visitor.sit_down(mode="ranked")
    visitor.cut_off()
    visitor.drag("t8", "t5")
    expect(visitor.connection).to_have_text("The connection was lost. Trying again…")
    visitor.drag("t6", "a1")
    assert visitor.shown()["t8"] == visitor.shown()["t6"] == [None] * 3
    visitor.click("stock")
    assert visitor.shown()["t6"] == [None] * 4
    visitor.reconnect()
    visitor.wait_for_version(3)
    expect(visitor.connection).to_be_empty()
    assert visitor.moves() == ["t8-t5", "t6-a1", "deal"]
    assert visitor.shown() == faces(visitor.game())


@pytest.mark.parametrize("mode", ["casual", "ranked"])
def test_six_taps_on_klondikes_stock_deal_six_times_on_a_slow_link(visitor, mode):
    visitor.sit_down(variant="klondike", mode=mode)
    held = visitor.hold_next("**/moves")
    for _ in range(6):
        visitor.click("stock")
    assert len(visitor.shown()["waste"]) == 6
    held().continue_()
    visitor.wait_for_version(6)
    assert visitor.moves() == ["deal"] * 6
    assert visitor.shown() == faces(visitor.game())


def test_a_move_made_before_the_last_reply_waits_its_turn(visitor):
    visitor.sit_down(seed="42")
    held = visitor.hold_next("**/moves")
    visitor.drag("t8", "t5")
    assert visitor.shown()["t5"][-1] == "TH"
    visitor.drag("t6", "a2")
    held().continue_()
    visitor.wait_for_version(2)
    assert visitor.moves() == ["t8-t5", "t6-a2"]


@pytest.mark.parametrize(
    ("refusal", "notice"),
    [
        ({"status": 429, "json": RATE_LIMITED}, "The service asks for a short pause."),
        ({"status": 503, "body": "<h1>From a proxy</h1>"}, "The service is not answering."),
    ],
    ids=["rate limit", "proxy"],
)
def test_a_busy_service_is_asked_again_when_it_says(visitor, refusal, notice):
    visitor.page.clock.install(time=0)
    game = visitor.sit_down(seed="42")
    visitor.page.clock.pause_at(3600)
    held = visitor.hold_next("**/v1/games")
    visitor.button("New").click()
    visitor.button("Deal").click()
    held().fulfill(**refusal, headers={"Retry-After": "60"})
    expect(visitor.dialog.get_by_role("status")).to_have_text(f"{notice} Trying again…")

    visitor.page.clock.run_for(59_000)
    assert len(visitor.api.every("/v1/games", bearer(game))) == 1
    expect(visitor.connection).not_to_be_empty()
    visitor.page.clock.run_for(20_000)
    visitor.page.clock.resume()
    visitor.wait_for_another_game(game["id"])
    expect(visitor.connection).to_be_empty()


def test_a_challenge_waits_for_a_busy_solver(visitor, monkeypatch):
    async def refuse(*_, **__):
        raise unavailable("the solver is busy")

    visitor.open("compete")
    with monkeypatch.context() as patch:
        patch.setattr(SolverPool, "run", refuse)
        visitor.button("Make the challenge").click()
        expect(visitor.connection).to_have_text("The solver is busy. Trying again…")
    expect(visitor.page.get_by_text("This deal can be won.")).to_be_visible()
    assert len(visitor.api.every("/v1/challenges", bearer(visitor.player))) == 1


def test_a_game_that_moved_on_elsewhere_is_caught_up_with(visitor):
    game = visitor.sit_down(seed="42")
    elsewhere = visitor.api.play(game, ["deal"])
    visitor.drag("t8", "t5")
    expect(visitor.toast).to_contain_text("another window")
    assert visitor.moves() == ["deal"]
    assert visitor.shown() == faces(elsewhere)


def test_a_token_that_the_service_has_forgotten_gives_way_to_a_new_guest(visitor):
    game = visitor.sit_down(seed="42")
    ok(visitor.api.post("/v1/players/me/token", headers=bearer(game)))
    visitor.page.goto(visitor.page_url)
    fresh = visitor.wait_for_another_game(game["id"])
    assert fresh["player"]["id"] == visitor.player["id"] != game["player"]["id"]
    banner = visitor.page.locator("#banner")
    visitor.page.reload()
    expect(banner).to_contain_text("you are a new guest here")
    visitor.wait_for_version(0)
    visitor.audit()
    visitor.button("Dismiss").click()
    expect(banner).to_be_empty()


def test_the_game_works_where_nothing_can_be_stored(visitor):
    visitor.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('') } })"
    )
    visitor.open("deal", seed="42")
    visitor.wait_for_version(0)
    visitor.drag("t8", "t5")
    visitor.wait_for_version(1)
    assert visitor.shown()["t5"][-2:] == ["JS", "TH"]

    game = {"id": visitor.game_id}
    visitor.cut_off()
    visitor.click("stock")
    visitor.link("Leaderboards").click()
    expect(visitor.connection).to_contain_text("Trying again")
    visitor.reconnect()
    wait_for(lambda: visitor.page.evaluate("0") or visitor.api.read(game)["version"] == 2)


def test_moves_past_the_storage_limit_are_kept_and_the_player_is_told(visitor):
    visitor.sit_down(seed="42")
    spent = {"status": 429, "json": RATE_LIMITED, "headers": {"Retry-After": "7200"}}
    visitor.page.route("**/moves", lambda route: route.fulfill(**spent), times=1)
    visitor.click("stock")
    expect(visitor.toast).to_contain_text("Try again in about 2 hours")
    expect(visitor.unsent).to_have_text("1 move not sent yet")
    visitor.page.reload()
    visitor.wait_for_version(1)
    assert visitor.moves() == ["deal"]


def test_a_broken_link_says_so_and_leads_back(visitor):
    for screen, query in [
        ("nowhere", {}),
        ("game", {"id": "nothing"}),
        ("game", {}),
        ("replay", {"id": "../players/me"}),
        ("tournament", {"id": "t_"}),
        ("daily", {"date": "2026-1"}),
        ("leaderboards", {"variant": "klond"}),
        ("deal", {"variant": "chess"}),
    ]:
        visitor.visit(screen, **query)
        expect(visitor.page.locator("main").get_by_role("alert")).to_contain_text("cut short")
    visitor.audit()
    visitor.link("Back to the game").click()
    visitor.wait_for_version(0)


def test_unsent_moves_that_no_longer_fit_are_said_to_be_lost(visitor):
    game = visitor.sit_down(seed="42")
    visitor.cut_off()
    visitor.drag("t8", "t5")
    expect(visitor.unsent).to_have_text("1 move not sent yet")
    visitor.page.goto("about:blank")
    visitor.reconnect()
    elsewhere = visitor.api.play(game, ["deal"])
    visitor.open("game", id=game["id"])
    expect(visitor.toast).to_contain_text("your last move was not kept")
    assert visitor.shown() == faces(elsewhere)


def test_a_hang_is_told_quietly_and_play_goes_on(visitor):
    visitor.sit_down(["deal"] * 3, seed="42")
    held = visitor.hold_next("**/moves")
    visitor.button("Undo").click(click_count=3)
    expect(visitor.unsent).to_have_text("3 moves not sent yet")
    held().continue_()
    visitor.wait_for_version(6)
    expect(visitor.unsent).to_be_empty()
    assert visitor.moves()[3:] == ["undo"] * 3


def test_a_resignation_with_no_connection_is_not_reported_as_done(visitor):
    visitor.sit_down(seed="42")
    visitor.cut_off()
    visitor.drag("t8", "t5")
    visitor.button("Resign").click()
    visitor.button("Resign").click()
    expect(visitor.page.locator(".offer")).to_contain_text("as soon as the service answers")
    expect(visitor.dialog).to_have_count(0)
    visitor.reconnect()
    visitor.expect_result("Resigned")
    assert visitor.moves() == ["t8-t5", "resign"]


def test_a_service_that_went_back_to_a_backup_is_believed(visitor):
    game = visitor.api.new_game(seed="42")
    ahead = visitor.api.play(visitor.api.new_game(game, seed="42"), ["deal"])
    lost = {**ahead, "id": game["id"], "applied": []}
    record = visitor.api.read(ahead, "/record")
    visitor.page.route(f"**/games/{game['id']}", lambda route: route.fulfill(json=lost), times=1)
    visitor.page.route("**/record", lambda route: route.fulfill(json=record), times=1)
    visitor.become(game | {"id": game["player"]["id"]})
    visitor.open("game", id=game["id"])
    visitor.wait_for_version(1)
    visitor.click("stock")
    expect(visitor.toast).to_contain_text("your last 2 moves were not kept")
    assert visitor.shown() == faces(game)


def test_what_the_last_release_stored_in_a_browser_still_works(visitor, site):
    left = visitor.api.new_game(seed="42")
    game = visitor.api.new_game(left, variant="klondike", seed="42")
    stored = {
        "player": {"id": game["player"]["id"], "token": game["token"]},
        "game": game["id"],
        "preferences": {"variant": "klondike", "winnable": True},
        "unsent": {
            game["id"]: {"submission": {"version": 0, "moves": ["deal"]}},
            left["id"]: {"submission": {"version": 0, "moves": ["t8-t5"]}, "resignation": True},
        },
    }
    visitor.page.goto(f"{site}/llms.txt")
    for name, value in stored.items():
        visitor.page.evaluate(
            "([key, value]) => localStorage.setItem(key, JSON.stringify(value))",
            [f"rouge-forty {site}/ {name}", value],
        )
    visitor.page.goto(site)
    visitor.wait_for_version(1)
    assert (visitor.game_id, visitor.moves()) == (game["id"], ["deal"])
    wait_for(lambda: visitor.api.read(left, "/record")["moves"] == ["t8-t5", "resign"])
    visitor.button("New").click()
    expect(visitor.dialog.get_by_label("A deal that can be won")).to_be_checked()
