"""A game drawn for a terminal, a page or a chat, from nothing but what its player may see."""

from rouge_forty.pictures.font import drawable_name
from rouge_forty.pictures.scene import Scene
from rouge_forty.pictures.svg import board_svg
from rouge_forty.pictures.text import board_text
from rouge_forty.pictures.turn import turn_text

__all__ = ["Scene", "board_svg", "board_text", "drawable_name", "turn_text"]
