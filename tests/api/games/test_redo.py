import random

from rouge_forty.rules import deal
from tests.support.client import bearer, ok
from tests.support.commands import succeeds
from tests.support.databases import sql
from tests.support.vectors import WIN_42


def test_moves_come_back_in_the_order_in_which_they_were_made(api):
    game = api.new_game(seed="42")
    assert game["redo_move"] is None
    ahead = api.play(game, WIN_42[:3])
    now = api.play(game, ["undo"] * 3)
    assert api.read(game)["redo_move"] == WIN_42[0]
    for move in WIN_42[:3]:
        assert now["redo_move"] == move
        now = api.play(game, [move])
    assert (now["redo_move"], now["piles"]) == (None, ahead["piles"])
    assert [api.read(game, at=at)["redo_move"] for at in (3, 4, 5)] == [None, *WIN_42[2:0:-1]]


def test_another_move_or_the_end_clears_it(api):
    game = api.new_game(seed="42", moves=["t8-t5", "deal", "undo", "undo"])
    assert game["redo_move"] == "t8-t5"
    assert api.play(game, ["deal"])["redo_move"] is None
    assert api.play(game, ["undo", "deal"])["redo_move"] is None
    assert api.play(game, ["undo", "resign"])["redo_move"] is None


def test_it_is_the_top_of_a_stack_however_the_moves_are_batched(api):
    chance, game = random.Random(3), api.new_game(variant="klondike", seed="42")
    made, undone, position = [], [], deal("klondike", seed="42")
    # Long batches are judged apart from short ones, and reach far back for what they need.
    for size, kinds in [(150, "p"), (140, "u"), (1, "r"), (5, "ur"), (130, "r")] + [
        (size, "uuuurrrp") for size in (1, 1, 2, 7, 40, 1, 3, 60, 1, 20)
    ]:
        batch = []
        for kind in chance.choices(kinds, k=size):
            if kind == "u" and made:
                position, move = made.pop()
                undone.append(move)
                batch.append("undo")
                continue
            move = chance.choice(position.legal_moves()).move
            move = undone[-1] if kind == "r" and undone else move
            undone = undone[:-1] if undone[-1:] == [move] else []
            made.append((position, move))
            position = position.play(move)
            batch.append(move)
        assert api.play(game, batch)["redo_move"] == (undone[-1] if undone else None)


def test_undos_of_an_earlier_release_offer_nothing_and_pass_the_audit(own_api, database_url):
    game = own_api.new_game(seed="42", moves=[*WIN_42[:3], "undo"])
    for table in ("games", "history"):
        sql(database_url, f"UPDATE {table} SET redo_move = NULL, redo_from = NULL")
    assert own_api.read(game)["redo_move"] is None
    undone = ok(own_api.post(f"/v1/games/{game['id']}/undo", headers=bearer(game)))
    assert undone["redo_move"] == WIN_42[1]
    assert own_api.play(game, WIN_42[1:2])["redo_move"] is None
    succeeds("check", database_url=database_url)
