"""What the client does when requests go wrong."""

import pytest
from playwright.sync_api import expect

from rouge_forty.errors import unavailable
from rouge_forty.features.coaching.solver_pool import SolverPool
from tests.support.client import bearer, ok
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


def test_taps_made_while_offline_do_not_pile_up(visitor):
    visitor.sit_down(seed="42")
    visitor.page.context.set_offline(True)
    visitor.drag("t8", "t5")
    expect(visitor.connection).to_have_text("The connection was lost. Trying again…")
    visitor.click("stock")
    visitor.click("t6")
    visitor.page.context.set_offline(False)
    visitor.wait_for_version(1)
    expect(visitor.connection).to_be_empty()
    assert visitor.moves() == ["t8-t5"]


def test_a_move_made_before_the_last_reply_waits_its_turn(visitor):
    visitor.page.clock.install()
    visitor.sit_down(seed="42")
    visitor.stop_clock()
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


def test_a_move_that_was_never_sent_is_played_after_a_reload(visitor):
    game = visitor.sit_down(seed="42")

    def move_offline_and_leave(source, target):
        visitor.page.route("**/moves", lambda route: route.abort())
        visitor.drag(source, target)
        expect(visitor.connection).to_contain_text("Trying again")
        visitor.page.goto("about:blank")
        visitor.page.unroute("**/moves")

    move_offline_and_leave("t8", "t5")
    visitor.open("game", id=game["id"])
    expect(visitor.toast).to_contain_text("It has been played now.")

    move_offline_and_leave("t6", "a1")
    visitor.api.play(game, ["deal"])
    visitor.open("game", id=game["id"])
    expect(visitor.toast).to_contain_text("never reached the service")
    assert visitor.moves() == ["t8-t5", "deal"]


def test_a_hang_is_announced_and_undo_pressed_meanwhile_lands_once(visitor):
    visitor.page.clock.install()
    visitor.sit_down(["deal"] * 3, seed="42")
    visitor.stop_clock()
    held = visitor.hold_next("**/moves")
    visitor.button("Undo").click(click_count=3)
    route = held()
    visitor.page.clock.run_for(3000)
    expect(visitor.connection).to_have_text("The service is slow to answer. Waiting…")
    route.continue_()
    visitor.wait_for_version(4)
    expect(visitor.connection).to_be_empty()
    assert visitor.moves()[3:] == ["undo"]


def test_a_resignation_confirmed_during_a_retry_is_kept(visitor):
    visitor.sit_down(seed="42")
    visitor.page.route("**/moves", lambda route: route.abort())
    visitor.drag("t8", "t5")
    expect(visitor.connection).to_contain_text("Trying again")
    visitor.button("Resign").click()
    visitor.button("Resign").click()
    expect(visitor.toast).to_contain_text("as soon as the service answers")
    visitor.page.unroute("**/moves")
    visitor.expect_result("Resigned")
    assert visitor.moves() == ["t8-t5", "resign"]


def test_a_service_that_went_back_to_a_backup_is_believed(visitor):
    game = visitor.api.new_game(seed="42")
    ahead = visitor.api.play(visitor.api.new_game(game, seed="42"), ["deal"])
    lost = {**ahead, "id": game["id"], "applied": []}
    visitor.page.route(f"**/games/{game['id']}", lambda route: route.fulfill(json=lost), times=1)
    visitor.become(game | {"id": game["player"]["id"]})
    visitor.open("game", id=game["id"])
    visitor.wait_for_version(1)
    visitor.click("stock")
    expect(visitor.toast).to_contain_text("The service has lost your latest moves.")
    assert visitor.shown() == faces(game)


def test_what_the_first_release_stored_in_a_browser_still_works(visitor, site):
    game = visitor.api.new_game(variant="klondike", seed="42")
    stored = {
        "player": {"id": game["player"]["id"], "token": game["token"]},
        "game": game["id"],
        "preferences": {"variant": "klondike", "winnable": True},
    }
    visitor.page.goto(f"{site}/web/images/icon.svg")
    for name, value in stored.items():
        visitor.page.evaluate(
            "([key, value]) => localStorage.setItem(key, JSON.stringify(value))",
            [f"rouge-forty {site}/ {name}", value],
        )
    visitor.page.goto(site)
    visitor.wait_for_version(0)
    assert visitor.game_id == game["id"]
    visitor.button("New").click()
    expect(visitor.dialog.get_by_label("A deal that can be won")).to_be_checked()
