"""Reading a whole deal, as a deck in dealing order or as piles."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from rouge_forty.rules.board_notation import (
    BEGUN,
    SEND_LAYOUT,
    Layout,
    is_stock,
    read_board,
    without_empty_headings,
)
from rouge_forty.rules.card_notation import parse_card, split_cards
from rouge_forty.rules.cards import Card, Cards
from rouge_forty.rules.catalog import VARIANTS
from rouge_forty.rules.errors import MalformedInput, quote
from rouge_forty.rules.typography import check_no_color_codes, name_key, plain
from rouge_forty.rules.variant import Variant

# Several times what two decks take when every card is spelled out and numbered.
_MAX_CHARACTERS = 10_000
_BLANK_OR_REMARK = re.compile(r"[\s,]*(?:#.*)?")
# Only piles have cards that face up or down. Two stars are Markdown's bold.
_MARKED_CARD = re.compile(r"<|[^\s*]\*(?!\*)|(?<!\*)\*[^\s*]|\s-[^\s-]")
_PILE_NUMBER = re.compile(r"(?:pile|column|col|tableau)?([0-9]+)")
# What could set one pile apart from the next, besides a line break.
_PILE_BREAKS = (r"\n", r"[\n;|/\]]", r"[\n,]", r"[\n\t]")


def parse_deck(cards: str | Iterable[str], variant: Variant) -> Cards:
    """Return canonical cards in dealing order, or raise `MalformedInput` if any is amiss."""
    deck = tuple(map(parse_card, split_deck(cards, variant) if isinstance(cards, str) else cards))
    _check_number_of_decks(len(deck), variant)
    expected, found = Counter(variant.cards), Counter(deck)
    if found != expected:
        faults = {"missing": expected - found, "surplus": found - expected}
        named = "; ".join(f"{fault}: {_tally(cards)}" for fault, cards in faults.items() if cards)
        raise MalformedInput(f"the deck needs {_cards_in_words(variant)}; {named}")
    return deck


def split_deck(text: str, variant: Variant) -> list[str]:
    """Return the cards of a deal written as one string, in dealing order and still to be parsed.

    With a line for the stock, the text is a board as desktop programs export it: a pile on each
    line. So it is in a game with no stock, if its lines can be piles. Otherwise it is a deck, and
    raises `MalformedInput` if it might as well be piles.
    """
    check_length(text)
    lines = [line for line in plain(text).splitlines() if not _BLANK_OR_REMARK.fullmatch(line)]
    if any(is_stock(line.rpartition(":")[0]) for line in lines):
        return list(parse_layout(read_board(lines, variant), variant))
    if not variant.has_stock:
        lines = without_empty_headings(lines)
        if _are_piles(lines, variant):
            return list(_parse_saved_piles(lines, variant))
    text = "\n".join(lines)
    cards = split_cards(text)
    _check_number_of_decks(len(cards), variant)
    if _MARKED_CARD.search(text) or _is_grouped_like_piles(text, variant):
        raise MalformedInput(
            "this looks like one pile after another, but a deck is dealt row by row: a card to "
            "each pile from the left, then the next row, then the stock. If it is in that "
            f"order, write it as a list. If not, {SEND_LAYOUT}"
        )
    return cards


def parse_layout(layout: Layout, variant: Variant) -> Cards:
    """Return the deck that deals these piles. Raises `MalformedInput` unless they are an opening.

    Each pile is bottom first, and the stock is next card first. An empty pile may be left out.
    """
    _check_number_of_decks(sum(len(cards) for _, cards in layout), variant)
    piles: dict[str, Cards] = {}
    for name, cards in layout:
        if is_stock(name) and not cards and not variant.has_stock:
            continue
        pile_id = _find_pile(name, variant)
        if pile_id in piles:
            raise MalformedInput(f"{pile_id} is given twice")
        piles[pile_id] = _parse_pile(pile_id, cards)

    columns = variant.pile_ids[variant.tableau]
    sizes = {column: size for column, (size, _) in zip(columns, variant.opening, strict=True)}
    if variant.has_stock:
        sizes["stock"] = len(variant.cards) - len(variant.dealing_order)
    for pile_id in {**sizes, **piles}:
        if (found := len(piles.get(pile_id, ()))) != (size := sizes.get(pile_id, 0)):
            shape = ", ".join(f"{each} {size}" for each, size in sizes.items())
            raise MalformedInput(
                f"{pile_id} has {found} {'card' if found == 1 else 'cards'} and needs {size}; "
                f"{variant.id} opens with {shape}"
            )
    tableau = [piles[columns[column]][row] for column, row in variant.dealing_order]
    return parse_deck([*tableau, *piles.get("stock", ())], variant)


def check_length(text: str) -> None:
    """Raise `MalformedInput` for text that is too long to be a deal, before any work is spent."""
    # These come first, since they can be what makes it long.
    check_no_color_codes(text)
    if len("".join(text.replace(",", " ").split())) > _MAX_CHARACTERS:
        raise MalformedInput("this is far more text than a deck of cards takes")


def _are_piles(lines: list[str], variant: Variant) -> bool:
    """Tell piles from a deck in dealing order, which may be in rows or wrapped."""
    has_colon, width = any(":" in line for line in lines), len(variant.opening)
    if has_colon and len(lines) == 1:
        raise MalformedInput(
            "one line is read in dealing order, but its : suggests piles whose line breaks were "
            "lost; put each pile on a line of its own"
        )
    sizes = [len(split_cards(line.rpartition(":")[2])) for line in lines]
    if has_colon:
        return max(sizes) > 1
    if abs(len(sizes) - width) <= 1:
        return len(set(sizes[:-1])) > 1 or sizes[-1] > sizes[0]
    # A begun game may have empty piles. Wrapping never leaves lines so uneven.
    return width // 2 <= len(sizes) < width and max(sizes) - min(sizes[:-1]) > 2


def _parse_saved_piles(lines: list[str], variant: Variant) -> Cards:
    layout = read_board(lines, variant)
    sizes = tuple(len(cards) for _, cards in layout if cards)
    if sizes != variant.description.opening:
        shape = f"piles of {', '.join(map(str, sizes))} cards"
        for other in VARIANTS.values():
            if sizes == other.description.opening and not other.has_stock:
                raise MalformedInput(f"these are {shape}; set variant to {other.id}")
        opening = ", ".join(map(str, variant.description.opening))
        raise MalformedInput(
            f"these are {shape}, and {variant.id} opens with {opening}, so a card is amiss or "
            + BEGUN
        )
    return parse_layout(layout, variant)


def _cards_in_words(variant: Variant) -> str:
    copies = variant.cards.count(variant.cards[0])
    times = {1: "once", 2: "twice"}.get(copies, f"{copies} times")
    suits = sorted(set(variant.description.suits))
    which = f" of {' and '.join(suits)}" if len(suits) < 4 else ""
    return f"{len(variant.cards)} cards{which}, each {times}"


def _find_pile(name: str, variant: Variant) -> str:
    key, columns = name_key(name), variant.pile_ids[variant.tableau]
    if is_stock(name) and variant.has_stock:
        return "stock"
    number = _PILE_NUMBER.fullmatch(key)
    for count, pile_id in enumerate(columns, start=1):
        if number and number[1] == str(count):
            return pile_id
    for place in variant.places:
        if key in (place.id, name_key(place.label)):
            return place.id
    needed = f"{columns[0]} to {columns[-1]}" + (" and stock" if variant.has_stock else "")
    raise MalformedInput(f"{variant.id} has no pile {quote(name)}; give {needed}, each once")


def _parse_pile(pile_id: str, cards: Sequence[str]) -> Cards:
    """Parse a pile's cards, of which the face-down ones may be marked like `<7S>`."""
    face_down = [card.lstrip().startswith("<") for card in cards]
    if face_down != sorted(face_down, reverse=True):
        raise MalformedInput(
            f"{pile_id} has a face-down card on a face-up one; list it bottom first, like <7S> 8D"
        )
    try:
        return tuple(parse_card(card.strip().strip("<>")) for card in cards)
    except MalformedInput as error:
        raise MalformedInput(f"in {pile_id}, {error}") from None


def _is_grouped_like_piles(text: str, variant: Variant) -> bool:
    """Tell whether the text begins or ends with groups that have the opening piles' sizes."""
    piles = [size for size, _ in variant.opening if size]
    for pile_break in _PILE_BREAKS:
        groups = (group.rpartition(":")[2] for group in re.split(pile_break, text) if group.strip())
        sizes = [size for group in groups if (size := len(split_cards(group)))]
        # Groups of one size from first to last are only a deck that was wrapped.
        if len(set(sizes)) > 1 and piles in (sizes[: len(piles)], sizes[-len(piles) :]):
            return True
    return False


def _check_number_of_decks(count: int, variant: Variant) -> None:
    """Raise `MalformedInput` if so many cards were evidently meant for another variant."""
    others = [each for each in VARIANTS.values() if abs(52 * each.decks - count) <= 4]
    if others and variant not in others:
        choices = " or ".join(f"{each.id} ({each.name})" for each in others)
        raise MalformedInput(
            f"there are {count} cards, and {variant.id} needs {52 * variant.decks}; "
            f"for {52 * others[0].decks} cards, set variant to {choices}"
        )


def _tally(cards: Counter[Card]) -> str:
    return ", ".join(card if n == 1 else f"{card} x{n}" for card, n in cards.items())
