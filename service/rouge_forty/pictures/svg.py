"""A game drawn as a standalone SVG: no script, no stylesheet, and nothing to fetch."""

from html import escape

from rouge_forty.pictures import card_art
from rouge_forty.pictures.card_art import GOLD, IVORY
from rouge_forty.pictures.scene import Scene, Spread
from rouge_forty.rules.cards import Card

_MARGIN, _GAP = 24, 12
_COLUMN_WIDTH = card_art.WIDTH + _GAP
_HEADER_HEIGHT, _LABEL_HEIGHT = 68, 26
_BACK_STEP = 10
# Room for most piles, so that the picture seldom changes size between moves. A longer pile makes
# the picture taller rather than its cards harder to read.
_MIN_HEIGHT = 540
_FONTS = "'Helvetica Neue', Helvetica, Arial, sans-serif"
_PALE = "#cfe6d8"
_FELT = "#175c3c"


def board_svg(scene: Scene) -> str:
    piles, top = [], _HEADER_HEIGHT
    for row in scene.rows:
        top += _GAP + _LABEL_HEIGHT
        piles += [_pile(spread, top) for spread in row]
        top += card_art.HEIGHT + max(_offsets(spread)[-1][1] for spread in row)
    columns = 1 + max(place.column for place in scene.variant.places)
    width, height = 2 * _MARGIN + columns * _COLUMN_WIDTH - _GAP, max(top + _MARGIN, _MIN_HEIGHT)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{_FONTS}">',
        f"<title>{escape(scene.variant.name)}: {escape(', '.join(scene.progress))}</title>",
        f"<defs>\n{card_art.DEFINITIONS}\n</defs>",
        f'<rect width="{width}" height="{height}" rx="14" fill="{_FELT}"/>',
        *_header(scene, width),
        *piles,
        "</svg>\n",
    ]
    return "\n".join(parts)


def _header(scene: Scene, width: int) -> list[str]:
    name, baseline = scene.printable_name, 33 if scene.player_name else 42
    parts = [
        f'<path d="M{_MARGIN} {_HEADER_HEIGHT}H{width - _MARGIN}" stroke="{GOLD}" opacity=".4"/>',
        f'<text x="{_MARGIN}" y="{baseline}" font-family="Georgia, serif" font-size="22" '
        f'font-weight="700" fill="{GOLD}">{escape(scene.variant.name)}</text>',
        f'<text x="{width - _MARGIN}" y="{baseline}" font-size="17" text-anchor="end" '
        f'fill="{IVORY}">{escape(" · ".join(scene.progress))}</text>',
    ]
    if name:
        # A viewport of its own clips a name that is very wide or piled high with accents.
        parts.append(
            f'<svg x="{_MARGIN}" y="40" width="{width - 2 * _MARGIN}" height="24">'
            f'<text y="16" font-size="15" fill="{_PALE}">{escape(name)}</text></svg>'
        )
    return parts


def _pile(spread: Spread, top: int) -> str:
    place = spread.place
    label = f"{place.id} ({spread.size})" if spread.needs_count else place.id
    # Moves are typed by these names, so they must be legible in a chat on a phone.
    size = 17 if spread.needs_count else 23
    layers = zip(_drawings(spread), _offsets(spread), strict=True)
    parts = [
        f'<g data-pile="{place.id}" '
        f'transform="translate({_MARGIN + place.column * _COLUMN_WIDTH} {top})">',
        f"<title>{_in_words(spread)}</title>",
        f'<text x="{card_art.WIDTH // 2}" y="-8" font-size="{size}" text-anchor="middle" '
        f'fill="{_PALE}">{label}</text>',
        *(f'<g transform="translate({x} {y})">{drawing}</g>' for drawing, (x, y) in layers),
        "</g>",
    ]
    return "\n".join(parts)


def _drawings(spread: Spread) -> list[str]:
    if not spread.showing:
        return [card_art.empty_place(spread.place.base)]
    *covered, top = spread.showing
    if spread.place.fan == "down":
        edges = [card_art.face_edge(card) if card else card_art.BACK_EDGE for card in covered]
        return [*edges, _whole(top)]
    return [_whole(card) for card in spread.showing]


def _whole(card: Card | None) -> str:
    return card_art.face(card) if card else card_art.BACK


def _offsets(spread: Spread) -> list[tuple[int, int]]:
    """Return where each showing card lies within its pile, or the outline if there is none."""
    is_down = spread.place.fan == "down"
    face_step = card_art.INDEX_HEIGHT if is_down else card_art.INDEX_WIDTH
    distances = [0]
    for covered in spread.showing[:-1]:
        distances.append(distances[-1] + (face_step if covered else _BACK_STEP))
    return [(0, distance) if is_down else (distance, 0) for distance in distances]


def _in_words(spread: Spread) -> str:
    """Describe the pile for a tooltip or a screen reader."""
    face_down = [f"{spread.pile.face_down} face down"] if spread.pile.face_down else []
    contents = ", ".join([*face_down, *filter(None, spread.showing)])
    return escape(f"{spread.place.label}: {contents or 'empty'}")
