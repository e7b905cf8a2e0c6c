"""One description makes a variant that plays everywhere."""

import json
import subprocess

import pytest
from playwright.sync_api import expect

from rouge_forty.rules import VARIANT_IDS
from tests.support.boards import animate
from tests.support.client import invalid_field, ok, refused
from tests.support.servers import COMMAND, environment
from tests.web.visitor import faces

IN_ORDER = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]
# Every card can go home as soon as it shows.
EASY_LAYOUT = {
    **{f"t{n + 1}": IN_ORDER[n:21:7][::-1] for n in range(7)},
    "stock": IN_ORDER[21:],
}
BAKERS_LAYOUT = {f"t{n + 1}": IN_ORDER[n::8][::-1] for n in range(8)}


def homeward_move(game):
    moves = [legal["move"] for legal in game["legal_moves"]]
    return next((move for move in moves if "-f" in move), "deal")


@pytest.mark.ci
def test_it_is_listed_with_a_solver(api):
    variants = api.every("/v1/variants")
    assert [variant["id"] for variant in variants] == [*VARIANT_IDS, "bakers-game", "easthaven"]
    assert variants[-1]["solver"] is True
    assert "`easthaven`" in api.get("/openapi.json").text


@pytest.mark.ci
def test_it_is_won_over_the_api_and_its_record_verifies(api, source_with_more_games):
    now = game = api.new_game(variant="Easthaven", layout=EASY_LAYOUT)
    while now["status"] == "playing":
        before, now = now, api.play(game, [homeward_move(now)])
        assert animate(before["piles"], now["applied"][0]) == now["piles"]
    assert (now["status"], now["score"], now["move_count"]) == ("won", 52, 57)
    assert api.get(f"/v1/games/{game['id']}/board.txt").text.startswith("Easthaven: won")
    assert ">f4<" in api.get(f"/v1/games/{game['id']}/board.svg").text
    verdict = subprocess.check_output(
        [*COMMAND, "verify", "-"],
        input=json.dumps(api.read(game, "/record")),
        env=environment() | source_with_more_games,
        text=True,
    )
    assert "status: won" in verdict


def test_its_own_rules_and_piles_are_the_ones_judged(api):
    game = api.new_game(variant="easthaven", layout=EASY_LAYOUT)
    assert refused(api.submit(game, "t5-f1"), 409, "illegal_move")["reason"] == "ace_required"
    assert invalid_field(api.submit(game, "t1-a1")) == "moves[0]"
    assert api.play(game, "t1-f1 undo")["piles"] == game["piles"]


def test_bakers_game_builds_in_suit_and_is_won_by_its_safe_moves(api):
    now = game = api.new_game(variant="Baker's Game", layout=BAKERS_LAYOUT)
    assert refused(api.submit(game, "t1-t6"), 409, "illegal_move")["reason"] == "wrong_suit"
    now = api.play(game, "t1-t5 t2-cell1")
    while now["status"] == "playing":
        now = api.play(game, now["safe_moves"][:1])
    assert (now["status"], now["move_count"]) == ("won", 54)


def test_it_has_a_daily_deal_and_boards(api):
    daily = ok(api.get("/v1/daily", params={"variant": "easthaven"}))
    assert (daily["variant"], daily["winnable"]) == ("easthaven", True)
    player = api.new_player()
    for board, body in {
        f"challenges/{daily['id']}": {"challenge_id": daily["id"]},
        "ranked?variant=easthaven": {"variant": "easthaven", "mode": "ranked"},
        "seeds?variant=easthaven&seed=7": {"variant": "easthaven", "seed": "7"},
    }.items():
        api.finish(api.new_game(player, **body))
        rows = ok(api.get(f"/v1/leaderboards/{board}"))["items"]
        assert [row["player"]["id"] for row in rows] == [player["id"]], board


@pytest.mark.parametrize("variant", ["bakers-game", "easthaven"])
def test_it_gets_winnable_deals_hints_and_solutions(api, variant):
    game = api.new_game(variant=variant, winnable=True)
    solution, hint = api.read(game, "/solution"), api.read(game, "/hint")
    assert api.play(game, solution["moves"])["status"] == "won"
    twin = api.new_game(variant=variant, seed=game["seed"])
    assert api.play(twin, hint["moves"])["version"] == len(hint["moves"]) > 0


def test_no_grade_is_promised(api):
    response = api.post("/v1/games", json={"variant": "easthaven", "difficulty": "easy"})
    refused(response, 501, "no_solver")


@pytest.mark.ci
@pytest.mark.parametrize(
    ("variant", "layout", "moves", "rule"),
    [
        ("easthaven", EASY_LAYOUT, ["t1-f1", "t2-f2", "t5-f1", "deal"], "every tableau pile"),
        ("bakers-game", BAKERS_LAYOUT, ["t1-t5", "t2-cell1", "cell1-f1"], "down in one suit"),
    ],
)
def test_the_table_plays_it_offline_by_the_packages_rules(visitor, variant, layout, moves, rule):
    game = visitor.sit_down(variant=variant, layout=layout)
    assert visitor.shown() == faces(game)
    visitor.page.route("**/v1/**", lambda route: route.abort())
    for move in moves:
        visitor.click("stock") if move == "deal" else visitor.drag(*move.split("-"))
    expect(visitor.page.locator(".unsent")).to_contain_text(f"{len(moves)} moves")
    shown = visitor.shown()
    visitor.page.unroute("**/v1/**")
    visitor.wait_for_version(len(moves))
    assert (visitor.moves(), shown) == (moves, faces(visitor.game()))
    visitor.button("Rules").click()
    expect(visitor.dialog).to_contain_text(rule)


@pytest.mark.ci
def test_the_web_client_opens_its_daily_deal(visitor):
    visitor.open("daily", variant="easthaven")
    visitor.button("Play this deal").click()
    visitor.wait_for_version(0)
    assert (visitor.game()["variant"], visitor.game()["mode"]) == ("easthaven", "challenge")
    visitor.resign()
    visitor.open("daily", variant="easthaven")
    expect(visitor.page.locator("tr.mine")).to_contain_text("Resigned")
