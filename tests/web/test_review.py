"""The review of a game."""

import re
from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from benchmarks.solver_yardsticks import greedy_game
from rouge_forty.rules import deal
from tests.support.client import bearer
from tests.support.vectors import WIN_42
from tests.web.visitor import faces

SHOWN_CARDS = "cards => cards.map((card) => card.dataset.card).sort()"


def test_mistakes_are_charted_shown_on_the_table_and_played_on_from(visitor, api):
    game = visitor.sit_down(["t8-t5", "undo", *["deal"] * 4, "resign"], seed="42")
    review = api.read(game, "/review")
    worst = review["mistakes"][0]
    held = visitor.hold_next("**/review")
    visitor.link("Review").click()
    expect(visitor.page.locator("#waiting")).to_contain_text("going through the game")
    held().continue_()

    mistakes = visitor.page.locator(".mistake")
    expect(mistakes).to_have_count(len(review["mistakes"]))
    chart = visitor.page.get_by_role("img", name="The chance of winning began at")
    expect(chart.locator("circle")).to_have_count(len(review["mistakes"]))
    # The game only ever dealt, so the stretch that began at move 0 was played after the undo.
    version = worst["version"] or 2
    then = api.read(game, at=version)
    [better] = [move for move in then["legal_moves"] if move["move"] == worst["better"][0]]
    played, instead = mistakes.first.locator(".pair > div").all()
    expect(played).to_contain_text("Deal from the stock.")
    expect(played.locator(".target")).to_have_attribute("data-pile", "stock")
    expect(instead.locator(".target")).to_have_attribute("data-pile", better["target"])
    lit = instead.locator(".lit").evaluate_all(SHOWN_CARDS)
    assert lit == sorted(faces(then)[better["source"]][-better["count"] :])
    expect(mistakes.first.locator("h3")).to_have_text(f"1Move {then['move_count'] + 1}")
    visitor.audit()
    assert len(api.every("/v1/games", bearer(game))) == 1

    mistakes.first.get_by_role("button", name="Play on from here").press("Enter")
    visitor.wait_for_version(version)
    assert visitor.shown() == faces(then)
    expect(visitor.page.locator(".caption p")).to_have_text("Practice")
    visitor.link("Profile").click()
    expect(visitor.link("Resume")).to_be_visible()


def test_a_game_that_could_still_be_won_leads_to_that_win(visitor):
    visitor.sit_down([*WIN_42[:-10], "resign"], seed="42")
    visitor.link("Review").click()
    expect(visitor.text("could still have been won when it ended")).to_be_visible()
    visitor.link("Watch that win").click()
    visitor.page.get_by_role("slider").press("End")
    expect(visitor.figure("Score")).to_have_text("104/104")


@pytest.mark.parametrize("blamed", [False, True])
def test_luck_is_told_from_play_and_nothing_unproved_is_claimed(visitor, api, blamed):
    game = api.new_game(seed="42", moves=["t8-t5", "deal"])
    mistake = {"version": 0, "played": ["t8-t5"], "better": ["t6-a1"], "cost": 0.4}
    review = {
        "version": 2,
        "last_winnable": 1,
        "line": ["t6-a1"],
        "first_unwinnable": None,
        "chances": [{"version": at, "chance": each} for at, each in enumerate([0.6, 0.2, 0.18])],
        "mistakes": [mistake] if blamed else [],
    }
    visitor.page.route("**/review", lambda route: route.fulfill(json=review))
    visitor.open("review", id=game["id"])
    expect(visitor.text("no win after that move, though there may be one")).to_be_visible()
    luck = "when the Queen of hearts turned up and the chance fell from 60% to 20%"
    expect(visitor.text(luck)).to_have_count(0 if blamed else 1)
    expect(visitor.text("Move the 10 of hearts onto the Jack of spades.")).to_have_count(blamed * 1)


def test_a_review_opens_with_the_losing_move_and_the_saving_one(visitor, api):
    moves = ["deal", "undo", *greedy_game(deal("klondike", seed=10)), "resign"]
    game = api.new_game(variant="klondike", seed="10", moves=moves)
    review = api.read(game, "/review")
    assert review["first_unwinnable"] == review["last_winnable"] + 1
    then = api.read(game, at=review["last_winnable"])
    number = then["move_count"] + 1
    visitor.visit("review", id=game["id"])
    opening = visitor.page.locator(".panel").first
    expect(opening).to_contain_text(f"The game was lost at move {number}.")
    played, saving = opening.locator(".pair > div").all()
    expect(played).to_contain_text("Move the King of clubs to an empty pile.")
    expect(saving).to_contain_text("Deal from the stock.")
    chart = visitor.page.locator(".chart")
    expect(chart).to_contain_text(f"Lost at move {number}")
    expect(chart.locator(".moves")).to_contain_text(f"Move {game['move_count']}")
    luck = re.findall(r"luck came at move (\d+)", visitor.page.locator("main").inner_text())
    assert all(int(move) <= number for move in luck)

    visitor.button("Play on along the win").click()
    visitor.wait_for_version(then["version"])
    assert visitor.shown() == faces(then)
    assert parse_qs(visitor.page.url)["line"] == [",".join(review["line"])]


def test_hints_in_the_practice_game_lead_to_the_reviews_win(visitor, api):
    game = api.new_game(seed="42", moves=[*WIN_42[:-10], "resign"])
    line = api.read(game, "/review")["line"]
    visitor.visit("review", id=game["id"])
    visitor.page.route("**/hint", lambda route: route.abort())
    visitor.button("Play on along the win").click()
    for version in range(len(WIN_42) - 10, len(WIN_42) - 10 + len(line)):
        visitor.wait_for_version(version)
        visitor.button("Hint").click()
        visitor.button("Hint").click()
    visitor.expect_result("You won!")
    assert visitor.moves()[-len(line) :] == line


def test_a_better_line_is_shown_where_it_really_differs_and_luck_is_owned_up_to(visitor, api):
    played, better = ["t3-t8", "t1-t4", "deal"], ["t1-t4", "t4-t5", "deal"]
    game = api.new_game(variant="rouge-forty-open", seed="5", moves=["deal", "undo", *played])
    review = {
        "version": 5,
        "last_winnable": None,
        "line": [],
        "first_unwinnable": None,
        "chances": [{"version": 0, "chance": 0.5}, {"version": 5, "chance": 0.6}],
        "mistakes": [{"version": 0, "played": played, "better": better, "cost": 0.31}],
    }
    visitor.page.route("**/review", lambda route: route.fulfill(json=review))
    visitor.visit("review", id=game["id"])
    mistake = visitor.page.locator(".mistake")
    expect(mistake).to_contain_text("but luck made up for it: it went from 50% to 60%")
    expect(mistake.locator("h3")).to_have_text("1Move 2")
    expect(mistake.locator(".as-played")).to_contain_text("Move the 9 of hearts")
    instead = mistake.locator(".pair > div").last
    expect(instead).to_contain_text("Move the 6 of spades and 1 more card")
    assert instead.locator(".lit").evaluate_all(SHOWN_CARDS) == ["5D", "6S"]

    visitor.button("Play on from here").click()
    visitor.wait_for_version(3)
    assert visitor.moves() == ["deal", "undo", "t1-t4"]
    address = parse_qs(visitor.page.url)
    assert (address["from"], address["line"]) == (["3"], ["t4-t5,deal"])


def test_a_secret_game_has_no_review_yet(visitor):
    game = visitor.sit_down(mode="ranked")
    visitor.open("review", id=game["id"])
    expect(visitor.page.locator("main").get_by_role("alert")).to_contain_text("still secret")
