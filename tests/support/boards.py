"""Positions drawn as text, and entries applied the way a client would."""

import copy

import pytest

from rouge_forty.rules import IllegalMove, Position
from rouge_forty.rules.catalog import VARIANTS
from rouge_forty.rules.piles import Pile


def board(variant="rouge-forty", **piles):
    """`board(t1="2C 3D | KS")` has KS face up on two face-down cards. Other piles are empty."""

    def pile(text):
        face_down, _, face_up = text.rpartition("|")
        return Pile(tuple(face_down.split()), tuple(face_up.split()))

    ids = VARIANTS[variant].pile_ids
    assert set(piles) <= set(ids)
    return Position(variant, tuple(pile(piles.get(each, "")) for each in ids))


def listed(position):
    return {legal.move: legal for legal in position.legal_moves()}


def counts(position, source, target):
    """The moves listed between two piles, in order, each with its count."""
    between = (each for each in position.legal_moves() if each.source == source)
    return [(each.move, each.count) for each in between if each.target == target]


def why_not(position, move):
    """A refusal's reason and sentence."""
    with pytest.raises(IllegalMove) as refusal:
        position.play(move)
    return f"{refusal.value.reason}: {refusal.value}"


def animate(piles, entry):
    """The piles of a reply after an entry, from nothing but what the entry says."""
    piles = {pile["id"]: pile for pile in copy.deepcopy(piles)}
    for turn in entry["turned_down"]:
        assert piles[turn["pile"]]["cards"].pop(0) == turn["card"]
        piles[turn["pile"]]["face_down"] += 1
    for transfer in entry["transfers"]:
        source, target, cards = (
            piles[transfer["source"]],
            piles[transfer["target"]],
            transfer["cards"],
        )
        if source["kind"] == "stock":
            source["face_down"] -= len(cards)
        else:
            # Cards go back to the stock one at a time, so they land in reverse.
            taken = source["cards"][-len(cards) :]
            assert taken == (cards[::-1] if target["kind"] == "stock" else cards)
            del source["cards"][-len(cards) :]
        if target["kind"] == "stock":
            target["face_down"] += len(cards)
        else:
            target["cards"] += cards
    for turn in entry["turned_up"]:
        assert not piles[turn["pile"]]["cards"]
        piles[turn["pile"]]["face_down"] -= 1
        piles[turn["pile"]]["cards"].append(turn["card"])
    return list(piles.values())
