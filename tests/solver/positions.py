"""Seeded positions of many kinds, from openings to the last few cards."""

from random import Random

from rouge_forty.rules import Position, deal
from rouge_forty.rules.cards import DECK, KING, RANK
from rouge_forty.rules.catalog import VARIANTS
from rouge_forty.rules.piles import Pile
from rouge_forty.rules.view import remember

TWO_DECK = ("rouge-forty", "rouge-forty-open", "rouge-et-noir")
KLONDIKE = ("klondike", "klondike-draw-3")


def known(position):
    return remember(position.variant, position.piles)


def along(position, moves):
    """The position, and the one after each move."""
    return [position, *[position := position.play(move) for move in moves]]


def random_play(position, steps, seed=0):
    """The positions of a game that picks each move by chance."""
    random, positions = Random(seed), [position]
    while len(positions) <= steps and not position.is_won and (moves := position.legal_moves()):
        positions.append(position := position.play(random.choice(moves).move))
    return positions


def ordered_deals(variant):
    """Custom decks, whose long runs and heaps of equal cards no shuffle would give."""
    deck = VARIANTS[variant].cards
    by_rank = sorted(deck, key=RANK.get)
    return [deal(variant, deck=cards) for cards in (deck, deck[::-1], by_rank, by_rank[::-1])]


def with_unseen_shuffled(position, seed):
    random = Random(seed)
    unseen = [card for pile in position.piles if not pile.seen for card in pile.face_down]
    random.shuffle(unseen)
    piles = [
        pile if pile.seen else pile._replace(face_down=tuple(unseen.pop() for _ in pile.face_down))
        for pile in position.piles
    ]
    return Position(position.variant_id, tuple(piles))


def klondike_ending(variant, seed):
    """The low cards are home, and the rest lie in the stock and in a few deep piles."""
    random, height = Random(seed), 3 + seed % 6
    homes = [DECK[first : first + height + random.randrange(3)] for first in range(0, 52, KING)]
    rest = [card for card in DECK if not any(card in home for home in homes)]
    random.shuffle(rest)
    stock = Pile(tuple(rest.pop() for _ in range(random.randrange(7))))
    columns = _columns(rest, random.randint(max(2, -(-len(rest) // 7)), 7), 7)
    return Position(variant, (stock, Pile(), *(Pile((), home) for home in homes), *columns))


def two_deck_ending(seed):
    """Foundation C is full, and the high cards lie in the stock and in a few deep piles."""
    random = Random(seed)
    suits = [DECK[first : first + KING] for first in range(0, 52, KING)]
    clubs, diamonds, hearts, spades = suits
    homes = [suit[: random.randint(6, 10)] for suit in suits]
    runs = [
        tuple(pair[rank % 2][rank] for rank in reversed(range(KING)))
        for pair in ((clubs, diamonds), (diamonds, clubs), (hearts, spades), (spades, hearts))
    ]
    rest = [card for card in DECK if not any(card in home for home in homes)]
    random.shuffle(rest)
    stock = Pile(tuple(rest.pop() for _ in range(random.choice((0, 0, 4)))))
    piles = [stock, *(Pile((), cards) for cards in (*homes, *runs))]
    return Position("rouge-forty", (*piles, *_columns(rest, -(-len(rest) // 8), 10)))


def _columns(cards, used, width):
    heaps = [tuple(cards[index::used]) if index < used else () for index in range(width)]
    return [Pile(heap[:-1], heap[-1:]) for heap in heaps]
