"""What the solver is measured against. These use the rules alone, and none of its code."""

from collections import deque

from rouge_forty.rules.piles import STOCK


def greedy_game(position):
    """Return the moves of a player who takes the first useful move, and otherwise deals."""
    moves, seen, build = [], set(), position.variant.description.groups[-1].build
    while not position.is_won and position not in seen:
        seen.add(position)
        piles = position.view()
        rated = [(_appeal(legal, piles, build), legal.move) for legal in position.legal_moves()]
        appeal, move = max(rated, key=lambda each: each[0], default=(0, None))
        if not appeal:
            break
        moves.append(move)
        position = position.play(move)
    return moves


def _appeal(legal, piles, build):
    """Rate a move: turn up a card, go home, lift a whole run, use the waste, deal. 0 is never.

    Taking a cell, or filling a pile so as to deal, is the last resort.
    """
    if legal.target is None:
        return 1
    source = piles[legal.source]
    if source.kind == "foundation":
        return 0
    if legal.reveals:
        return 5 + source.face_down
    if piles[legal.target].kind == "foundation":
        return 4
    if piles[legal.target].kind == "cell":
        return 0.5 * (source.kind != "cell")
    if source.kind in ("waste", "cell"):
        return 2
    lead, beneath = source.cards[-legal.count], source.cards[: -legal.count]
    if not beneath:
        return 3 * (lead[0] != "K" and bool(piles[legal.target].cards))
    if lead not in build.followers[beneath[-1]]:
        return 3
    return 0.25 * (
        not piles[legal.target].cards and "stock" in piles and piles["stock"].face_down > 0
    )


def is_dead_by_the_rules(start, limit):
    """Say whether no moves turn up an unseen card or win. None if over `limit` positions."""
    seen, waiting = {_up_to_pile_order(start)}, deque([start])
    while waiting and len(seen) <= limit:
        position = waiting.popleft()
        stock = position.piles[STOCK]
        if position.is_won:
            return False
        for legal in position.legal_moves():
            if legal.reveals and (legal.target or (stock.face_down and not stock.seen)):
                return False
            child = position.play(legal.move)
            if (key := _up_to_pile_order(child)) not in seen:
                seen.add(key)
                waiting.append(child)
    return None if waiting else True


def _up_to_pile_order(position):
    piles, variant = position.piles, position.variant
    return (
        *piles[: variant.foundations.start],
        *sorted(piles[variant.foundations], key=lambda pile: variant.decks == 1 and pile),
        *sorted(piles[variant.tableau]),
    )
