"""What the client does when requests go wrong."""

import pytest
from playwright.sync_api import expect

from rouge_forty.errors import unavailable
from rouge_forty.features.coaching.solver_pool import SolverPool
from tests.support.client import bearer, ok
from tests.web.visitor import faces

RATE_LIMITED = {"code": "rate_limited", "detail": "too many; try again in 60 s"}


def lose_the_reply(route):
    assert route.fetch().ok
    route.abort()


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


def test_a_challenge_waits_for_a_busy_solver_and_is_never_made_twice(visitor, monkeypatch):
    async def refuse(*_):
        raise unavailable("the solver is busy")

    visitor.open("compete")
    with monkeypatch.context() as patch:
        patch.setattr(SolverPool, "run", refuse)
        visitor.button("Make the challenge").click()
        expect(visitor.connection).to_have_text("The solver is busy. Trying again…")
    expect(visitor.page.get_by_text("This deal can be won.")).to_be_visible()

    visitor.link("Compete").click()
    visitor.page.route("**/v1/challenges", lose_the_reply)
    visitor.button("Make the challenge").click()
    expect(visitor.page.locator(".failure:not(:empty)")).to_have_text("The connection was lost.")
    assert len(visitor.api.every("/v1/challenges", bearer(visitor.player))) == 2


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
        ("replay", {"id": "../players/me"}),
        ("deal", {"variant": "chess"}),
    ]:
        visitor.visit(screen, **query)
        expect(visitor.page.locator("main").get_by_role("alert")).not_to_be_empty()
    visitor.link("Back to the game").click()
    visitor.wait_for_version(0)
