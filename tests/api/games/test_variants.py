"""FreeCell, Spider, Yukon and Forty Thieves work wherever the first games do."""

import json
import re
from random import Random

import pytest

from rouge_forty import ids
from rouge_forty.rules import commitment, deal
from tests.support.boards import animate
from tests.support.client import OPERATOR, bearer, invalid_field, ok, refused
from tests.support.commands import succeeds
from tests.support.deals import BOARD_42, easy_win, first_move, opening_piles
from tests.support.vectors import GAMES, NEW_VARIANTS

for_each_game = pytest.mark.parametrize("variant", NEW_VARIANTS)
# Here an empty pile takes several counts of one run.
CHOICE, COUNTED = next(
    (each, move)
    for each in GAMES
    for move in each["legal"]
    if each["variant"] == "freecell" and ":" in move
)


def board_players(api, board, **params):
    rows = ok(api.get(f"/v1/leaderboards/{board}", params=params))["items"]
    return [row["player"]["id"] for row in rows]


@for_each_game
def test_it_is_won_animated_and_drawn_and_its_record_imports_and_verifies(api, variant):
    deck, moves = easy_win(variant)
    game = api.new_game(variant=variant, deck=deck)
    won, piles = api.play(game, [*moves[:9], "undo", "undo", *moves[7:]]), game["piles"]
    for entry in won["applied"]:
        piles = animate(piles, entry)
    assert (won["status"], won["score"], won["piles"]) == ("won", len(deck), piles)

    for view in ("board.txt", "turn.txt", "board.svg"):
        drawn = api.get(f"/v1/games/{game['id']}/{view}", params={"at": 9}).text
        assert {pile["id"] for pile in piles} <= set(re.findall(r"\w+", drawn))
    record = api.read(game, "/record")
    assert api.new_game(**record)["piles"] == piles
    assert "status: won" in succeeds("verify", "-", input=json.dumps(record)).stdout
    restarted = ok(api.post(f"/v1/games/{game['id']}/restart", headers=bearer(game)), 201)
    assert restarted["piles"] == game["piles"]


@pytest.mark.parametrize("variant", ["freecell", "spider"])
def test_it_has_a_png(api, variant):
    picture = api.get(f"/v1/games/{api.new_game(variant=variant)['id']}/board.png")
    assert picture.content.startswith(b"\x89PNG")


@for_each_game
def test_a_layout_deals_what_its_seed_does(api, variant):
    imported = api.new_game(variant=variant, layout=opening_piles(variant, "42"))
    assert deal(variant, deck=api.read(imported, "/record")["deck"]) == deal(variant, seed="42")


@for_each_game
def test_its_secret_games_reach_their_boards_and_then_give_a_seed_that_is_no_number(api, variant):
    player = api.new_player()
    challenge = api.new_challenge(player, variant=variant)
    terms = {"variant": variant, "rounds": 1}
    tournament = ok(api.post("/v1/tournaments", json=terms, headers=bearer(player)), 201)
    for board, body in {
        f"challenges/{challenge['id']}": {"challenge_id": challenge["id"]},
        f"tournaments/{tournament['id']}": {"tournament_id": tournament["id"]},
        "ranked": {"variant": variant, "mode": "ranked"},
    }.items():
        game = api.new_game(player, **body)
        assert (game["variant"], game["seed"]) == (variant, None)
        ended = api.finish(game)
        only = {"player_id": player["id"]} | ({"variant": variant} if board == "ranked" else {})
        assert board_players(api, board, **only) == [player["id"]]
    assert (len(ended["seed"]), commitment(ended["seed"])) == (32, game["commitment"])


def test_a_secret_games_moves_are_final_only_where_they_reveal(api, known_deal):
    player = api.new_player()
    for variant, can_undo in {"freecell": True, "spider": False, "forty-thieves": False}.items():
        game = api.new_game(player, variant=variant, mode="ranked")
        assert api.play(game, [first_move(variant)], version=0)["can_undo"] == can_undo


def test_a_secret_freecell_deal_is_at_a_dead_end_only_with_no_move_left(api, monkeypatch):
    monkeypatch.setattr(ids, "new_secret_seed", lambda: "11982")
    assert api.read(api.new_game(variant="freecell", seed="11982"), "/outlook")["dead_end"]
    now = game = api.new_game(api.new_player(), variant="freecell", mode="ranked")
    random = Random(1)
    while now["legal_moves"]:
        assert not api.read(game, "/outlook")["dead_end"]
        now = api.play(game, [random.choice(now["legal_moves"])["move"]], version=now["version"])
    assert api.read(game, "/outlook")["dead_end"]


def test_an_audit_raises_only_too_fast(api):
    game = api.new_game(variant="freecell", seed="1")
    api.play(game, api.read(game, "/solution")["moves"])
    audit = ok(api.get(f"/v1/games/{game['id']}/audit", headers=OPERATOR))
    assert (audit["flags"], audit["hint_agreement"]) == (["too_fast"], None)


@pytest.mark.sql
def test_a_count_is_played_stored_as_listed_and_recognized_in_a_repeat(api):
    game = api.new_game(variant="freecell", seed=CHOICE["seed"], moves=CHOICE["after"])
    version, largest = game["version"], COUNTED.partition(":")[0]
    needless = f"{largest}:{CHOICE['legal'][largest]}"
    assert api.play(game, [needless], version=version)["applied"][0]["move"] == largest
    for move in (needless, largest):
        assert api.play(game, [move], version=version)["replayed"]
    refused(api.submit(game, [COUNTED], version=version), 409, "version_conflict")

    played = api.play(game, ["undo", COUNTED], version=version + 1)["applied"][1]
    assert (played["move"], len(played["transfers"][0]["cards"])) == (
        COUNTED,
        CHOICE["legal"][COUNTED],
    )
    refused(api.submit(game, ["undo", largest], version=version + 1), 409, "version_conflict")
    problem = refused(api.submit(game, ["undo", f"{largest}:40"]), 409, "illegal_move")
    assert (problem["reason"], problem["index"]) == ("wrong_count", 1)


def test_a_long_batch_with_needless_counts_is_redone_and_repeated_in_the_default_game(api):
    game = api.new_game(seed="42")
    api.play(game, "t8-t5 t6-a1 undo undo")
    batch = ["t8-t5:1", "t6-a1:1", "undo", "undo"] * 20 + ["t8-t5:1"]
    first, second = (api.play(game, batch, version=4) for _ in range(2))
    assert (first["replayed"], second["replayed"], second["version"]) == (False, True, 85)
    assert first["redo_move"] == "t6-a1"
    assert set(api.read(game, "/record")["moves"]) == {"t8-t5", "t6-a1", "undo"}


def test_a_deals_number_is_one_seed_on_its_board_and_in_a_list(api):
    player = api.new_player()
    game = api.finish(api.new_game(player, variant="freecell", seed="#617"))
    assert game["seed"] == "617"
    wanted = {"variant": "freecell", "seed": "0617"}
    assert board_players(api, "seeds", player_id=player["id"], **wanted) == [player["id"]]
    assert [each["id"] for each in api.every("/v1/games", bearer(player), **wanted)] == [game["id"]]
    wanted["seed"] = "11,982"
    assert invalid_field(api.post("/v1/games", json=wanted)) == "seed"
    assert invalid_field(api.get("/v1/leaderboards/seeds", params=wanted)) == "seed"


def test_a_casual_deal_that_the_service_picks_has_a_number(api):
    for wish in ({}, {"winnable": True}, {"difficulty": "easy"}):
        assert 1 <= int(api.new_game(variant="freecell", **wish)["seed"]) <= 1_000_000


@pytest.mark.parametrize("solution", ["3a 32 7b 3h", "32 7b 3h", "3a\n32", ["3a", "32"]])
def test_a_solution_from_another_program_is_refused_with_the_cause(api, solution):
    reply = api.post("/v1/games", json={"variant": "freecell", "seed": 1, "moves": solution})
    assert "leaves out the automatic moves" in refused(reply, 422, "invalid_request")["detail"]


@pytest.mark.parametrize("color", ["\x1b[31m{}\x1b[0m", "[1;31m{}[m", r"\e[38;2;200;0;0m{}"])
def test_a_terminals_color_codes_are_named_wherever_they_are_pasted(api, color):
    def colored(text):
        return re.sub(r"\w+", lambda word: color.format(word[0]), text)

    piles = opening_piles("klondike", "42")
    for body in [
        {"deck": colored(BOARD_42)},
        {"deck": colored(BOARD_42) * 20},
        {"deck": colored(" ".join(piles["stock"])).split()},
        {"layout": piles | {"t2": colored("7S 8D")}},
        {"layout": piles | {"t2": colored("7S 8D").split()}},
        {"layout": {colored(name): cards for name, cards in piles.items()}},
        {"seed": "42", "moves": colored("deal undo")},
        {"seed": "42", "moves": [colored("deal")]},
        {"variant": colored("yukon")},
    ]:
        reply = api.post("/v1/games", json={"variant": "klondike"} | body)
        assert "color codes" in refused(reply, 422, "invalid_request")["detail"], body
