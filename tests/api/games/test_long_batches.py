"""A long batch is judged outside the writer, and comes out exactly as a short one does."""

import asyncio

import pytest

from rouge_forty.api.games import moves
from rouge_forty.features.games import long_batches
from rouge_forty.store.database import SHORT_JOB
from rouge_forty.store.engine.writer import Writer
from tests.support.client import OPERATOR, bearer, ok, refused
from tests.support.vectors import WIN_42

LONG = ["deal", "undo"] * SHORT_JOB
# They differ from one game to the next.
OWN = ("id", "player", "created_at", "finished_at", "at", "token")


def plain(value):
    if isinstance(value, dict):
        return {name: plain(each) for name, each in value.items() if name not in OWN}
    return [plain(each) for each in value] if isinstance(value, list) else value


@pytest.fixture
def move_jobs(monkeypatch):
    """The sizes of the jobs that lock a game."""
    sizes, write = [], Writer.write

    def counting(self, work, game_ids=(), *rest, size, needs_only_game_locks):
        sizes.extend([size] if game_ids else [])
        return write(
            self, work, game_ids, *rest, size=size, needs_only_game_locks=needs_only_game_locks
        )

    monkeypatch.setattr(Writer, "write", counting)
    return sizes


@pytest.mark.parametrize(
    "requests",
    [
        [(WIN_42, 0), (WIN_42, 0), (WIN_42[1:], 1), (WIN_42, 1), (WIN_42[:50], 0), (LONG, None)],
        [(WIN_42[:-1], None), (["undo"] * (len(WIN_42) - 1), None), ([*LONG, "undo"], None)],
        [(WIN_42[:9], 0), (LONG, 9), (["undo"] * 5 + LONG + ["undo"] * 4, None), (LONG, 999)],
        [([*LONG, "t1-t1"], 0), ([*LONG, "waste-t1"], 0), ([*LONG, "resign", "deal"], 0)],
    ],
    ids=["repeats", "undos far back", "undos on both sides", "refusals"],
)
def test_the_replies_are_those_of_the_writers_own_judging(api, monkeypatch, requests):
    def replies():
        game = api.new_game(seed="42")
        found = [api.submit(game, sent, version=version).json() for sent, version in requests]
        return plain([*found, api.every(f"/v1/games/{game['id']}/history")])

    judged_outside = replies()
    monkeypatch.setattr(moves, "SHORT_JOB", 10_000)
    assert judged_outside == replies()


def test_only_a_batch_that_is_stored_reaches_the_writer(api, move_jobs):
    game, stranger = api.new_game(seed="42"), api.new_player()
    path = f"/v1/games/{game['id']}/moves"
    assert refused(api.submit(game, [*LONG, "t1-t1"]), 409, "illegal_move")["index"] == len(LONG)
    refused(api.post(path, json={"moves": LONG}, headers=bearer(stranger)), 403, "forbidden")
    refused(api.post(path, json={"moves": LONG}, headers=OPERATOR), 403, "forbidden")
    refused(api.post(path, json={"moves": LONG}, headers=bearer("rf_x")), 401, "unauthenticated")
    refused(api.submit(game, LONG, version=1), 409, "version_conflict")
    refused(api.submit({**game, "id": "g_" + "a" * 24}, LONG), 404, "not_found")
    assert move_jobs == []
    assert not api.play(game, LONG, version=0)["replayed"]
    assert api.play(game, LONG, version=0)["replayed"]
    assert move_jobs == [len(LONG)]


def test_a_secret_deal_keeps_its_rules(api, known_deal):
    game = api.new_game(api.new_player(), mode="ranked")
    quiet = ["t8-t5", "undo"] * SHORT_JOB
    refused(api.submit(game, quiet), 422, "invalid_request")
    problem = refused(api.submit(game, LONG, version=0), 409, "batch_past_reveal")
    assert problem["index"] == 0
    assert api.read(game)["version"] == 0


@pytest.mark.ci
def test_the_most_that_a_game_holds_goes_in_one_batch(api):
    game = api.new_game(seed="42")
    played = api.play(game, ["deal", "undo"] * 5000 + ["resign"])
    assert [entry["version"] for entry in played["applied"]] == list(range(1, 10_002))
    assert (played["status"], played["piles"]) == ("resigned", game["piles"])


@pytest.mark.parametrize("version", [0, None])
def test_a_move_that_lands_while_a_batch_is_judged_is_not_overwritten(api, monkeypatch, version):
    game, judge = api.new_game(seed="42"), long_batches._judge_in_slices

    async def judge_then_interrupt(database, *rest):
        judged = await judge(database, *rest)
        monkeypatch.setattr(long_batches, "_judge_in_slices", judge)
        await asyncio.to_thread(api.play, game, ["t8-t5"], version=0)
        return judged

    monkeypatch.setattr(long_batches, "_judge_in_slices", judge_then_interrupt)
    reply = api.submit(game, LONG, version=version)
    if version is None:
        assert ok(reply)["applied"][0]["version"] == 2
    else:
        assert refused(reply, 409, "version_conflict")["current_version"] == 1
    assert api.read(game, "/record")["moves"] == ["t8-t5", *LONG * (version is None)]
