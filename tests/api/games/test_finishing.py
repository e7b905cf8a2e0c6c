"""The end of a secret Klondike game: safe moves, a seen stock, and the outlook's finish."""

import random

import pytest

from rouge_forty.rules.cards import DECK, RANK
from rouge_forty.rules.variant import Variant
from tests.support.client import refused

# The tableau holds the Aces to the Sevens, with the lowest on top.
EASY_DECK = (
    *sorted((card for card in DECK if RANK[card] <= 7), key=RANK.get, reverse=True),
    *random.Random(0).sample([card for card in DECK if RANK[card] > 7], 24),
)


@pytest.fixture
def game(api, monkeypatch):
    player = api.new_player()
    with monkeypatch.context() as patch:
        patch.setattr(Variant, "shuffle", lambda *_: EASY_DECK)
        return api.new_game(player, variant="klondike", mode="ranked")


def deal_through(api, game, version):
    for at in range(version, version + 24):
        now = api.play(game, ["deal"], version=at)
    return now


def test_a_batch_goes_on_only_after_a_deal_of_seen_cards(api, game):
    refused(api.submit(game, ["deal", "deal"], version=0), 409, "batch_past_reveal")
    deal_through(api, game, 0)
    now = api.play(game, ["deal"] * 5, version=24)
    assert now["legal_moves"][-1] == game["legal_moves"][-1]
    assert not now["can_undo"]
    problem = refused(api.submit(game, ["deal", "undo"], version=29), 409, "illegal_move")
    assert (problem["reason"], problem["index"]) == ("undo_past_reveal", 1)
    uncovering = next(each["move"] for each in now["legal_moves"] if each["reveals"])
    refused(api.submit(game, ["deal", uncovering, "deal"], version=29), 409, "batch_past_reveal")
    assert api.play(game, ["deal"] * 60, version=29)["version"] == 89


def test_safe_moves_and_then_one_batch_win_a_ranked_game(api, game):
    now = game
    while now["safe_moves"]:
        now = api.play(game, now["safe_moves"][:1], version=now["version"])
    assert now["score"] == 28
    now = deal_through(api, game, now["version"])
    assert api.read(game, "/outlook", at=now["version"] - 1)["finish"] is None
    won = api.play(game, api.read(game, "/outlook")["finish"], version=now["version"])
    assert (won["status"], won["safe_moves"]) == ("won", [])
    assert api.read(game, "/outlook")["finish"] is None
