"""A game as plain text for an 80-column terminal. Piles and cards are written as in the API."""

from rouge_forty.pictures.scene import Scene, Spread

_COLUMN_WIDTH = 7
_FACE_DOWN = "##"


def board_text(scene: Scene) -> str:
    lines = [f"{scene.variant.name}: {', '.join(scene.progress)}"]
    if name := scene.printable_name:
        lines.append(f"Player: {name}")
    for row in scene.rows:
        lines += ["", *_row_lines(row)]
    return "\n".join(lines) + "\n"


def _row_lines(row: list[Spread]) -> list[str]:
    lines: list[str] = []
    for spread in row:
        cell = _pile_lines(spread)
        lines += [""] * (len(cell) - len(lines))
        for depth, text in enumerate(cell):
            lines[depth] = lines[depth].ljust(spread.place.column * _COLUMN_WIDTH) + text
    return lines


def _pile_lines(spread: Spread) -> list[str]:
    place = spread.place
    cards = [card or _FACE_DOWN for card in spread.showing] or [f"[{place.base or ' '}]"]
    if spread.takes_whole_run and spread.size:
        # A whole run's top card alone would look like a first Ace.
        cards = [f"{spread.pile.cards[0]}-{spread.pile.cards[-1]}"]
    lines = [place.id, *(cards if place.fan == "down" else [" ".join(cards)])]
    return [*lines, f"({spread.size})"] if spread.needs_count else lines
