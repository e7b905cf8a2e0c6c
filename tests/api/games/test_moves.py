import pytest

from tests.support.boards import animate
from tests.support.client import at_once, bearer, invalid_field, ok, refused
from tests.support.databases import sql
from tests.support.vectors import WIN_42, WINS, label

pytestmark = pytest.mark.sql


@pytest.fixture
def game(api):
    return api.new_game(seed="42")


def pile(game, pile_id):
    return next(each for each in game["piles"] if each["id"] == pile_id)


@pytest.mark.parametrize("win", WINS, ids=label)
def test_a_game_is_played_to_a_win(api, shared_database, win):
    now = game = api.new_game(variant=win["variant"], seed=win["seed"])
    for move in win["moves"].split():
        assert move in [legal["move"] for legal in now["legal_moves"]]
        before, now = now, api.play(game, [move], version=now["version"])
        assert animate(before["piles"], *now["applied"]) == now["piles"]
    assert (now["status"], now["score"], now["legal_moves"]) == ("won", 104, [])
    assert (now["stuck"], now["can_undo"]) == (False, False)
    assert now["finished_at"] == now["applied"][0]["at"]

    refused(api.submit(game, ["undo"]), 409, "game_over")
    query = "SELECT status, move_count FROM results WHERE game_id = :id"
    assert sql(shared_database, query, id=game["id"]) == [("won", now["version"])]


def test_a_move_and_its_undo_are_mirror_images(api, game):
    moved = api.play(game, ["T8 T5"])
    assert moved["applied"] == [
        {
            "version": 1,
            "move": "t8-t5",
            "at": moved["applied"][0]["at"],
            "turned_down": [],
            "transfers": [{"source": "t8", "target": "t5", "cards": ["TH"]}],
            "turned_up": [{"pile": "t8", "card": "QH"}],
        }
    ]
    undone = ok(api.post(f"/v1/games/{game['id']}/undo", headers=bearer(game)))
    [entry] = undone["applied"]
    assert (entry["turned_down"], entry["turned_up"]) == ([{"pile": "t8", "card": "QH"}], [])
    assert entry["transfers"] == [{"source": "t5", "target": "t8", "cards": ["TH"]}]
    assert (undone["version"], undone["move_count"], undone["undo_count"]) == (2, 1, 1)
    assert (undone["piles"], undone["can_undo"]) == (game["piles"], False)
    assert refused(api.submit(game, ["undo"]), 409, "illegal_move")["reason"] == "nothing_to_undo"


def test_a_deal_goes_left_to_right_and_comes_back_right_to_left(api, game):
    dealt, undone = api.play(game, ["deal", "undo"])["applied"]
    assert [each["target"] for each in dealt["transfers"]] == [f"t{n}" for n in range(1, 11)]
    assert undone["transfers"] == [
        {"source": each["target"], "target": "stock", "cards": each["cards"]}
        for each in reversed(dealt["transfers"])
    ]


def test_undo_reaches_back_through_earlier_requests(api, game):
    api.play(game, WIN_42[:30])
    api.play(game, ["undo", "undo", WIN_42[28]])
    back = api.play(game, ["undo"] * 29)
    assert (back["piles"], back["move_count"], back["undo_count"]) == (game["piles"], 31, 31)


def test_listed_moves_are_accepted_and_all_others_refused(api):
    game = api.new_game(seed="42", moves=WIN_42[:60])
    legal = {each["move"] for each in api.read(game, "/legal-moves")["legal_moves"]}
    ids = [each["id"] for each in game["piles"]]
    for move in ["deal", *(f"{source}-{target}" for source in ids for target in ids)]:
        response = api.submit(game, [move, "undo"])
        assert response.status_code == (200 if move in legal else 409), move


def test_a_batch_applies_wholly_or_not_at_all(api, game):
    problem = refused(api.submit(game, ["t6-a1", "t9-t5"]), 409, "illegal_move")
    assert (problem["index"], problem["detail"]) == (1, "3H needs a black 4; t5 shows JS")
    assert refused(api.submit(game, ["resign", "deal"]), 409, "game_over")["index"] == 1
    assert api.read(game) | {"token": game["token"]} == game


def test_a_retry_is_answered_again_even_after_the_end(api, game):
    first = api.play(game, ["t8-t5", "deal"], version=0)
    ok(api.post(f"/v1/games/{game['id']}/resign", json={"version": 2}, headers=bearer(game)))
    again = api.play(game, ["T8 - T5", "deal"], version=0)
    assert (first["replayed"], again["replayed"]) == (False, True)
    assert (again["applied"], again["version"], again["status"]) == (
        first["applied"],
        3,
        "resigned",
    )
    assert api.play(game, ["t8-t5"], version=0)["applied"] == first["applied"][:1]
    assert api.play(game, ["resign"], version=2)["replayed"]
    refused(api.submit(game, ["deal"], version=3), 409, "game_over")


@pytest.mark.parametrize(
    ("moves", "version"), [(["t8-t5"], 0), (["deal", "deal"], 0), (["deal"], 2)]
)
def test_any_other_mismatch_is_a_conflict(api, game, moves, version):
    api.play(game, ["deal"])
    problem = refused(api.submit(game, moves, version=version), 409, "version_conflict")
    assert problem["current_version"] == 1


def test_the_same_deal_twice_at_once_happens_once(api, game):
    for version in range(6):
        replies = at_once(*[lambda v=version: api.play(game, ["deal"], version=v)] * 2)
        assert sorted(reply["replayed"] for reply in replies) == [False, True]
    assert pile(api.read(game), "stock")["face_down"] == 4


def test_of_two_different_moves_at_once_one_wins(api, game):
    responses = at_once(
        lambda: api.submit(game, ["t8-t5"], version=0),
        lambda: api.submit(game, ["t6-a1"], version=0),
    )
    winner, loser = sorted(responses, key=lambda response: response.status_code)
    assert ok(winner)["version"] == 1
    refused(loser, 409, "version_conflict")


def test_a_game_with_no_move_is_stuck_until_undone(api):
    game = api.new_game(seed="21", moves=["deal"] * 7)
    assert (game["stuck"], game["status"], game["legal_moves"]) == (True, "playing", [])
    assert not api.play(game, ["undo"])["stuck"]


def test_a_full_history_takes_only_resign(api):
    game = api.new_game(seed="42", moves=["deal", "undo"] * 4999 + ["deal"])
    assert refused(api.submit(game, ["deal", "deal"]), 409, "history_full")["index"] == 1
    assert not api.play(game, ["deal"])["can_undo"]
    refused(api.submit(game, ["undo"]), 409, "history_full")
    assert api.play(game, ["resign"])["version"] == 10_001
    assert api.new_game(**api.read(game, "/record"))["status"] == "resigned"


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "moves"),
        ({"moves": []}, "moves"),
        ({"moves": " "}, "moves"),
        ({"moves": [5]}, "moves[0]"),
        ({"moves": ["t1-f1"]}, "moves[0]"),
        ({"moves": ["deal", "waste-t1"]}, "moves[1]"),
        ({"moves": ["deal"], "version": -1}, "version"),
        ({"moves": ["deal"], "version": True}, "version"),
        ({"moves": ["deal"], "version": 2**63}, "version"),
    ],
)
def test_invalid_submissions(api, game, body, field):
    response = api.post(f"/v1/games/{game['id']}/moves", json=body, headers=bearer(game))
    assert invalid_field(response) == field


def test_refusals_come_in_the_documented_order(api, game):
    api.play(game, ["resign"])
    stranger, missing = api.new_player(), "g_" + "a" * 24

    def status(game_id, headers, content):
        return api.post(f"/v1/games/{game_id}/moves", content=content, headers=headers).status_code

    good = '{"moves": ["deal"], "version": 7}'
    for headers in ({}, bearer("rf_unknown"), {"Authorization": "Basic eDp5"}):
        for game_id, content in ((missing, "{"), (missing, "{}"), ("x", good), (game["id"], good)):
            assert status(game_id, headers, content) == 401
    assert status(missing, bearer(stranger), "{") == 400
    assert status(missing, bearer(stranger), "{}") == 422
    assert status(missing, bearer(stranger), good) == 404
    assert status(game["id"], bearer(stranger), good) == 403
    assert status(game["id"], bearer(stranger), '{"moves": ["resign"], "version": 0}') == 403
    refused(api.submit(game, ["deal"], version=7), 409, "version_conflict")


def test_a_whole_number_may_be_written_with_a_point(api):
    game = api.new_game(record_version=1.0)
    assert api.play(game, ["deal"], version=0.0)["version"] == 1
    assert invalid_field(api.submit(game, ["deal"], version=1.5)) == "version"


@pytest.mark.parametrize("variant", ["klondike", "klondike-draw-3"])
def test_draws_and_redeals_animate_there_and_back(api, variant):
    game = api.new_game(variant=variant, seed="42")
    dealt = api.play(game, ["deal"] * 30)
    undone = api.play(game, ["undo"] * 30)
    piles = game["piles"]
    for reply in (dealt, undone):
        for entry in reply["applied"]:
            piles = animate(piles, entry)
        assert piles == reply["piles"]
    assert piles == game["piles"]
