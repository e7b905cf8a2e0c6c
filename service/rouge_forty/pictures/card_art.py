"""Cards as SVG fragments, each drawn from its own top left corner.

Suits are paths, since fonts may lack them or turn them into emoji. Everything is styled by
attributes, so a picture survives a strict content security policy and restyles no page around it.
"""

from rouge_forty.rules.cards import IS_RED, Card

WIDTH, HEIGHT = 80, 112
# A covered card is still readable if this much of its top or left edge shows.
INDEX_HEIGHT, INDEX_WIDTH = 28, 34

GOLD, IVORY = "#e2bd6b", "#fffdf7"
_RED, _BLACK, _WINE = "#c41e2f", "#1c2026", "#8f1d2c"
_OUTLINE = f'width="{WIDTH}" height="{HEIGHT}" rx="7"'
_PAPER = f'fill="{IVORY}" stroke="#8d887b" stroke-width=".8"'
_CENTER = f"{WIDTH // 2} {HEIGHT // 2}"

# Each is centered on the origin and about 20 units tall.
_STEM = "M-1 2C-1 6-2 8.5-4 10H4C2 8.5 1 6 1 2Z"
_SUITS = {
    "C": '<circle cy="-5.4" r="4.6"/><circle cx="-5.2" cy="2.2" r="4.6"/>'
    f'<circle cx="5.2" cy="2.2" r="4.6"/><circle r="2.8"/><path d="{_STEM}"/>',
    "D": '<path d="M0-10.5Q3.4-4.6 8.2 0Q3.4 4.6 0 10.5Q-3.4 4.6-8.2 0Q-3.4-4.6 0-10.5Z"/>',
    "H": '<path d="M0 10C-3 5-9.6 1-9.6-4.2C-9.6-10.4-1.6-11.2 0-5C1.6-11.2 9.6-10.4 9.6-4.2'
    'C9.6 1 3 5 0 10Z"/>',
    "S": '<path d="M0-10.4C-3-5.6-9.2-2.6-9.2 2.2C-9.2 7.4-2.4 8 0 3.4C2.4 8 9.2 7.4 9.2 2.2'
    f'C9.2-2.6 3-5.6 0-10.4Z"/><path d="{_STEM}"/>',
}
# What the Jack, Queen and King wear above their suit.
_HEADWEAR = {
    "J": "M-11 6L-13-6H-7.5V-1.5H-3V-7H3V-1.5H7.5V-6H13L11 6Z",
    "Q": "M-12 6L-16-4Q-10 2-8-7Q-3 1 0-10Q3 1 8-7Q10 2 16-4L12 6Z",
    "K": "M-13 6L-16-8L-7-1L0-11L7-1L16-8L13 6Z",
}

DEFINITIONS = "\n".join(
    [
        *(f'<g id="rf-{suit}">{shape}</g>' for suit, shape in _SUITS.items()),
        '<pattern id="rf-lattice" width="8" height="8" patternUnits="userSpaceOnUse">'
        f'<path d="M4 0L8 4L4 8L0 4Z" fill="none" stroke="{GOLD}" stroke-opacity=".4" '
        'stroke-width=".7"/></pattern>',
        f'<g id="rf-blank"><rect y="2" {_OUTLINE} fill="#000" fill-opacity=".25"/>'
        f"<rect {_OUTLINE} {_PAPER}/></g>",
        f'<g id="rf-edge"><rect width="{WIDTH}" height="24" rx="7" {_PAPER}/>'
        f'<rect x="4" y="4" width="{WIDTH - 8}" height="14" rx="4" fill="{_WINE}"/></g>',
        '<g id="rf-back"><use href="#rf-blank"/>'
        + "".join(
            f'<rect x="4" y="4" width="{WIDTH - 8}" height="{HEIGHT - 8}" rx="4" fill="{fill}"/>'
            for fill in (_WINE, "url(#rf-lattice)")
        )
        + f'<g transform="translate({_CENTER})"><circle r="17" fill="{_WINE}" stroke="{GOLD}"/>'
        f'<use href="#rf-D" fill="{GOLD}"/></g></g>',
    ]
)
BACK = '<use href="#rf-back"/>'
# What shows of a back under another card. Drawing only that makes a PNG much quicker.
BACK_EDGE = '<use href="#rf-edge"/>'


def face(card: Card) -> str:
    # Turned half round, the index puts the suit on the left edge, which a sideways fan shows.
    turned = f'<g transform="rotate(180 {_CENTER})">{_index(card)}</g>'
    return f'<use href="#rf-blank"/>{_inked(card, _index(card) + turned + _emblem(card))}'


def face_edge(card: Card) -> str:
    """Draw what shows of a card under another in a downward fan."""
    return f'<rect width="{WIDTH}" height="44" rx="7" {_PAPER}/>{_inked(card, _index(card))}'


def _inked(card: Card, shapes: str) -> str:
    return f'<g fill="{_RED if IS_RED[card] else _BLACK}">{shapes}</g>'


def _index(card: Card) -> str:
    return (
        '<text x="6" y="23" font-size="24" font-weight="700" letter-spacing="-1.5">'
        f"{card[0].replace('T', '10')}</text>{_suit(card[1], WIDTH - 15, 14.5, 0.95)}"
    )


def empty_place(base: str | None) -> str:
    """Draw the outline of a pile with no cards, around the rank that would start it."""
    outline = f'<rect {_OUTLINE} fill="#000" fill-opacity=".14" stroke="{IVORY}"/>'
    letter = (
        f'<text x="{WIDTH // 2}" y="{HEIGHT // 2 + 13}" font-size="36" font-weight="700" '
        f'text-anchor="middle" fill="{IVORY}" fill-opacity=".28">{base}</text>'
    )
    return f'<g stroke-opacity=".3">{outline}{letter if base else ""}</g>'


def _emblem(card: Card) -> str:
    rank, suit = card[0], card[1]
    x, y = WIDTH // 2, HEIGHT // 2
    if rank not in _HEADWEAR:
        return _suit(suit, x, y, 2.3 if rank == "A" else 1.8)
    return (
        f'<path transform="translate({x} {y - 14})" d="{_HEADWEAR[rank]}" fill="{GOLD}" '
        f'stroke="#9a7426" stroke-linejoin="round"/>{_suit(suit, x, y + 10, 1.45)}'
    )


def _suit(suit: str, x: float, y: float, scale: float) -> str:
    return f'<use href="#rf-{suit}" transform="translate({x} {y}) scale({scale})"/>'
