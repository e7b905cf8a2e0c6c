"""Starting a game, and what becomes of the one before."""

import re

import pytest
from playwright.sync_api import expect

from rouge_forty import solver
from tests.support.client import bearer
from tests.web.visitor import faces


def test_every_variant_is_dealt_by_seed_with_its_rules(visitor):
    game = visitor.sit_down()
    for variant in visitor.api.every("/v1/variants"):
        visitor.button("New").click()
        visitor.dialog.get_by_text(variant["name"], exact=True).click()
        visitor.dialog.get_by_label(re.compile("Seed|Deal number")).fill("a seed")
        visitor.button("Deal").click()
        game = visitor.wait_for_another_game(game["id"])
        assert (game["variant"], game["seed"]) == (variant["id"], "a seed")
        assert visitor.shown() == faces(game)
        visitor.button("Rules").click()
        expect(visitor.dialog).to_contain_text(f"Move all {variant['winning_score']} cards")
        expect(visitor.dialog).to_contain_text("fill")
        # Words that are left over from a template would show so.
        expect(visitor.dialog).not_to_contain_text(re.compile(r"[{}]|undefined"))
        visitor.button("Close").click()


def test_a_winnable_deal_is_asked_for(visitor):
    first = visitor.sit_down()
    visitor.button("New").click()
    visitor.dialog.get_by_label("A deal that can be won").check()
    with visitor.page.expect_request("**/v1/games") as sent:
        visitor.button("Deal").click()
    assert sent.value.post_data_json == {"variant": "rouge-forty", "winnable": True}
    visitor.wait_for_another_game(first["id"])
    assert visitor.game("/solution")["verdict"] == "winnable"


def test_a_shared_link_deals_a_friend_the_same_cards(visitor, new_visitor):
    game = visitor.sit_down(variant="rouge-et-noir", seed="a&b=c #? 山田")
    visitor.button("Share").click()
    friend = new_visitor()
    friend.page.goto(visitor.dialog.get_by_label("same deal").input_value())
    friend.wait_for_version(0)
    assert friend.shown() == faces(game)
    assert friend.game()["player"]["id"] == friend.player["id"] != visitor.player["id"]


def test_resigning_asks_first_and_offers_the_deal_again(visitor):
    game = visitor.sit_down(["deal"], seed="42")
    visitor.button("Resign").click()
    visitor.button("Keep playing").click()
    assert visitor.game()["status"] == "playing"
    visitor.resign()
    assert visitor.game()["status"] == "resigned"
    visitor.button("Same deal again").click()
    assert faces(visitor.wait_for_another_game(game["id"])) == faces(game)


def test_a_difficulty_is_asked_for_shown_and_remembered(visitor):
    first = visitor.sit_down(variant="klondike")
    visitor.button("New").click()
    visitor.dialog.get_by_label("Difficulty").select_option("easy")
    expect(visitor.dialog.get_by_label("A deal that can be won")).to_be_checked()
    visitor.audit()
    visitor.button("Deal").click()
    second = visitor.wait_for_another_game(first["id"])
    assert second["difficulty"] == "easy"
    expect(visitor.page.locator(".caption p")).to_contain_text("Easy")
    visitor.audit()
    visitor.resign()
    visitor.audit()
    visitor.button("New game").click()
    assert visitor.wait_for_another_game(second["id"])["difficulty"] == "easy"


@pytest.mark.parametrize(
    ("choice", "status"), [("Give it up", "resigned"), ("Keep it for later", "playing")]
)
def test_leaving_a_game_asks_whether_to_give_it_up(visitor, choice, status):
    game = visitor.sit_down(["deal"], seed="42")
    visitor.button("New").click()
    visitor.button("Deal").click()
    expect(visitor.dialog).to_contain_text("You are 1 move into a game of Rouge Forty.")
    visitor.button(choice).click()
    visitor.wait_for_another_game(game["id"])
    assert visitor.api.read(game)["status"] == status


def test_a_shared_deal_displaces_no_game_unasked_and_is_dealt_once(visitor):
    game = visitor.sit_down(["deal"], seed="42")
    visitor.open("deal", variant="klondike", seed="7")
    expect(visitor.link("Back to my game")).to_be_visible()
    visitor.audit()
    visitor.button("Keep it for later").click()
    shared = visitor.wait_for_another_game(game["id"])
    visitor.play_by_pointer(["deal"])

    visitor.open("deal", variant="klondike", seed="7")
    expect(visitor.toast).to_contain_text("You had begun this deal already.")
    assert visitor.game_id == shared["id"]
    assert len(visitor.api.every("/v1/games", bearer(game), status="playing")) == 2


def test_nothing_that_needs_a_solver_is_offered_without_one(visitor, monkeypatch):
    monkeypatch.setattr(solver, "has_solver", lambda _: False)
    refusals = []
    visitor.page.on("response", lambda reply: reply.status < 400 or refusals.append(reply.url))
    game = visitor.sit_down(seed="42")
    expect(visitor.button("Hint")).to_be_hidden()
    visitor.button("New").click()
    expect(visitor.dialog.get_by_label("Difficulty")).to_be_hidden()
    visitor.button("Deal").click()
    visitor.wait_for_another_game(game["id"])
    visitor.resign()
    expect(visitor.dialog.get_by_role("link")).to_have_text(["Leaderboard", "Replay"])
    visitor.link("Replay").click()
    expect(visitor.page.locator(".tool")).to_have_text(["Try it"])

    visitor.visit("compete")
    expect(visitor.page.get_by_label("A deal that can be won")).to_be_hidden()
    visitor.button("Make the challenge").click()
    visitor.button("Play this deal").click()
    visitor.wait_for_version(0)
    assert refusals == []


def test_play_picks_up_the_game_begun_on_another_device(visitor, site):
    first = visitor.sit_down(["deal"], seed="42")
    elsewhere = visitor.api.new_game(first, variant="klondike")
    visitor.link("Play").click()
    assert visitor.wait_for_another_game(first["id"])["id"] == elsewhere["id"]

    visitor.visit("game", id=first["id"])
    visitor.page.goto(site)
    visitor.wait_for_version(1)
    assert visitor.game_id == first["id"]


def test_play_takes_up_a_begun_game_and_no_deal_that_was_passed_over(visitor, site):
    begun = visitor.api.new_game(seed="1")
    visitor.api.play(begun, ["deal"])
    _, last = visitor.api.new_game(begun), visitor.api.new_game(begun)
    visitor.become(begun | {"id": begun["player"]["id"]})
    visitor.visit("game", id=last["id"])
    visitor.resign()
    visitor.page.goto(site)
    visitor.wait_for_version(1)
    assert visitor.game_id == begun["id"]


@pytest.mark.parametrize("subtle", [True, False], ids=["https", "plain http"])
def test_practice_is_never_counted(visitor, subtle):
    if not subtle:
        visitor.page.add_init_script("delete Crypto.prototype.subtle")
    visitor.visit("deal", variant="klondike", seed="42", practice=1)
    visitor.play_by_pointer(["deal"])
    assert (visitor.game()["mode"], visitor.shown()["waste"]) == ("imported", ["4C"])


def test_the_same_deal_again_keeps_its_difficulty(visitor):
    game = visitor.sit_down(["resign"], variant="klondike", difficulty="easy")
    visitor.button("Same deal again").click()
    again = visitor.wait_for_another_game(game["id"])
    assert (again["seed"], again["difficulty"]) == (game["seed"], "easy")
