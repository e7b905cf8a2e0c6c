"""Beams that keep unlike positions at each deal, for when the tidiest all share one fatal flaw."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rouge_forty.solver.compiled.jit import Array
from rouge_forty.solver.two_deck.node import MAX_RUNS
from rouge_forty.solver.two_deck.shortlist import Shortlist, in_order


def _shapes(nodes: Array) -> Array:
    """Describe each node by how many runs and face-down cards each pile has."""
    return np.hstack([nodes["runs"], nodes["hidden"]])


def _leads(nodes: Array) -> Array:
    """Describe each node by the cards that lead its runs, which no reversible move changes."""
    in_use = np.arange(MAX_RUNS) < nodes["runs"][..., None]
    leads: Array = nodes["lead"] * in_use
    return leads


class VariedBeam(NamedTuple):
    width: int
    exits: int
    patience: int
    budget: int
    # Nodes that this describes alike are of one kind.
    describe: Callable[[Array], Array]
    of_a_kind: int

    def choose(self, exits: Shortlist) -> Array:
        """Return the tidiest exits that fit the beam, with only a few of each kind."""
        nodes, kinds, chosen = in_order(exits)[0], Counter[bytes](), []
        for index, description in enumerate(self.describe(nodes)):
            kinds[kind := description.tobytes()] += 1
            if kinds[kind] <= self.of_a_kind:
                chosen.append(index)
        return nodes[chosen[: self.width]]


VARIED_BEAMS = (
    VariedBeam(128, 8192, 20, 300_000, _shapes, 2),
    VariedBeam(512, 8192, 6, 1_100_000, _shapes, 1),
    VariedBeam(512, 8192, 6, 1_100_000, _leads, 1),
    # Few exits, so that each is searched more deeply.
    VariedBeam(1024, 64, 6, 1_400_000, _leads, 64),
)
