"""Runs in alternating colors, as the tuned searches know them."""

from rouge_forty.rules.cards import DECK, IS_RED, RANK
from rouge_forty.rules.orders import Order

# Such a run ignores suits, so it knows a card by its face: rank and color in one number.
FACE = {card: 2 * RANK[card] + IS_RED[card] for card in DECK}
# The face that may be put on each card. No card has the face that an Ace takes.
TAKES = {card: 2 * (RANK[card] - 1) + (not IS_RED[card]) for card in DECK}

run_length = Order(-1, "alternate").run_length
