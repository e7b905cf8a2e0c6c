"""Why a move between piles is refused, in its own game's terms."""

from string import digits

from rouge_forty.rules.cards import ACE, IS_RED, KING, RANK, RANK_NAMES, Card, Cards, color_name
from rouge_forty.rules.description import Group
from rouge_forty.rules.errors import IllegalMove, Reason, in_a_list
from rouge_forty.rules.fitting import liftable, piles_led_by_color
from rouge_forty.rules.orders import Order
from rouge_forty.rules.piles import Piles
from rouge_forty.rules.statements import MATCH_IN_WORDS
from rouge_forty.rules.variant import Variant


def check_piles(variant: Variant, piles: Piles, source: int, target: int) -> None:
    """Raise `IllegalMove` if no card at all could go from one pile to the other."""
    giver, taker = variant.group_of[source], variant.group_of[target]
    source_id, target_id = variant.pile_ids[source], variant.pile_ids[target]
    if source == target:
        raise IllegalMove(Reason.SAME_PILE, f"{target_id} cannot move onto itself")
    if giver.kind == "stock":
        raise IllegalMove(Reason.NOT_A_SOURCE, "cards leave the stock only by the move deal")
    if giver.lift == "none":
        name = variant.places[source].label.rstrip(digits)
        name = "a foundation in this game" if name.endswith(" ") else name
        raise IllegalMove(Reason.NOT_A_SOURCE, f"nothing comes back from {name}")
    if not piles[source].face_up:
        raise IllegalMove(Reason.EMPTY_SOURCE, f"{source_id} is empty")
    if not taker.sources:
        raise IllegalMove(Reason.NOT_A_TARGET, f"no card can be put on the {target_id}")
    if giver.kind not in taker.sources:
        if giver.kind == taker.kind == "foundation":
            raise IllegalMove(
                Reason.BETWEEN_FOUNDATIONS, "a foundation card can only go back to the tableau"
            )
        raise IllegalMove(Reason.NOT_A_TARGET, f"{target_id} takes no card from {source_id}")
    if len(built := piles[target].face_up) == taker.capacity:
        if taker.kind == "cell":
            raise IllegalMove(
                Reason.CELL_FULL, f"a cell holds one card, and {target_id} has {built[-1]}"
            )
        raise IllegalMove(Reason.FOUNDATION_FULL, f"{target_id} is already complete")


def misfit(variant: Variant, piles: Piles, source: int, target: int) -> IllegalMove:
    """Explain why none of the cards that could leave a pile goes onto the other."""
    giver, taker = variant.group_of[source], variant.group_of[target]
    cards, built, target_id = piles[source].face_up, piles[target].face_up, variant.pile_ids[target]
    run = cards[-liftable(giver, cards) :]
    assert taker.build, "a pile that is not built on takes any card, or is full"
    if taker.takes == "whole_run":
        return _incomplete_run(taker.build, run, target_id)
    if taker.takes == "one":
        run = run[-1:]
    elif giver.kind == "tableau":
        leads = variant.accepts[target][built[-1] if built else None]
        for card in reversed(cards[-taker.build.run_length(cards) : -len(run)]):
            if card in leads:
                return _not_a_run(giver, card)
    if not built:
        return _wrong_start(variant, piles, run, target)
    if taker.kind == "foundation":
        return _not_next(taker.build, run[0], built[-1], target_id)
    return _not_built(taker.build, run, built[-1], target_id, is_run=giver.lift != "any")


def too_long(count: int, limit: int, target_id: str) -> IllegalMove:
    return IllegalMove(
        Reason.RUN_TOO_LONG,
        f"the run has {count} cards, and only {limit} can move to {target_id}: one more than there "
        "are empty cells, doubled for each other empty pile",
    )


def wrong_count(source_id: str, target_id: str, count: int, allowed: list[int]) -> IllegalMove:
    counts = in_a_list(reversed(allowed), "or")
    noun = "card" if allowed == [1] else "cards"
    return IllegalMove(
        Reason.WRONG_COUNT,
        f"only {counts} {noun} can go from {source_id} to {target_id}, not {count}",
    )


def _incomplete_run(order: Order, cards: Cards, target_id: str) -> IllegalMove:
    run = cards[-order.run_length(cards) :]
    offered = f"the run {run[0]} to {run[-1]}" if len(run) > 1 else run[0]
    whole = "King to Ace in one suit" if order.match == "suit" else "King to Ace"
    return IllegalMove(
        Reason.INCOMPLETE_RUN, f"{target_id} takes a whole face-up run, {whole}, not {offered}"
    )


def _not_a_run(giver: Group, card: Card) -> IllegalMove:
    rule = "cards move one at a time"
    if giver.run:
        rule = f"only a run {MATCH_IN_WORDS[giver.run.match]} moves as one"
    return IllegalMove(Reason.NOT_A_RUN, f"{card} cannot take the cards on it along: {rule}")


def _wrong_start(variant: Variant, piles: Piles, run: Cards, target: int) -> IllegalMove:
    group, target_id, card = variant.group_of[target], variant.pile_ids[target], run[0]
    if group.start == "K":
        return IllegalMove(
            Reason.KING_REQUIRED, f"only a King fills the empty {target_id}, not {card}"
        )
    if RANK[card] != ACE:
        return IllegalMove(
            Reason.ACE_REQUIRED, f"only an Ace starts the empty {target_id}, not {card}"
        )
    partner, red = piles_led_by_color(variant, piles, group, card)[0], IS_RED[card]
    return IllegalMove(
        Reason.COLOR_TAKEN,
        f"{partner} is {color_name(red)}, so {target_id} needs a {color_name(not red)} Ace, "
        f"not {card}",
    )


def _not_next(order: Order, card: Card, top: Card, target_id: str) -> IllegalMove:
    reason = _reason(order, rank_fits=RANK[card] == RANK[top] + order.step)
    if order.match == "suit":
        sentence = f"{target_id} shows {top} and needs the next card of that suit, not {card}"
    else:
        sentence = f"{target_id} needs {_neighbor(order, top, order.step)}, not {card}"
    return IllegalMove(reason, sentence)


def _not_built(order: Order, cards: Cards, top: Card, target_id: str, is_run: bool) -> IllegalMove:
    of_rank = [card for card in cards if RANK[card] == RANK[top] + order.step]
    if of_rank or len(cards) == 1:
        card = (of_rank or cards)[-1]
        needs = _neighbor(order, card, -order.step) or "an empty pile"
        sentence = f"{card} needs {needs}; {target_id} shows {top}"
    else:
        takes = _neighbor(order, top, order.step) or "nothing"
        offered = f"the run is {cards[0]} to {cards[-1]}"
        offered = offered if is_run else f"the face-up cards are {' '.join(cards)}"
        sentence = f"{target_id} shows {top}, which takes {takes}; {offered}"
    return IllegalMove(_reason(order, rank_fits=bool(of_rank)), sentence)


def _reason(order: Order, rank_fits: bool) -> Reason:
    if not rank_fits:
        return Reason.WRONG_RANK
    return Reason.WRONG_SUIT if order.match == "suit" else Reason.WRONG_COLOR


def _neighbor(order: Order, card: Card, step: int) -> str | None:
    """Describe the card that lies next to this one in a run, if there is one."""
    if not ACE <= (rank := RANK[card] + step) <= KING:
        return None
    if order.match == "any":
        return f"any {RANK_NAMES[rank]}"
    if order.match == "suit":
        return f"the {RANK_NAMES[rank]} of the same suit"
    return f"a {color_name(IS_RED[card] == (order.match == 'color'))} {RANK_NAMES[rank]}"
