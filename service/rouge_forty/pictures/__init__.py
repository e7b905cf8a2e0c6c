"""A game drawn for a terminal or a page, from nothing but what its player may see."""

from rouge_forty.pictures.scene import Scene
from rouge_forty.pictures.svg import board_svg
from rouge_forty.pictures.text import board_text

__all__ = ["Scene", "board_svg", "board_text"]
