"""Fitting a name to the font that PNGs are drawn with, which has no emoji and few scripts."""

import re
import unicodedata

# The Latin, Greek, Cyrillic and Hebrew letters of Liberation Sans, and its usual punctuation.
_IN_FONT = re.compile(
    r"[\x20-\x7e\xa0-\u036f\u0386\u0388-\u03ce\u0400-\u0513\u05b0-\u05f4\u1e00-\u1e9b"
    r"\u1ea0-\u1ef9\u2010\u2012-\u2022\u2026\u20ac\u2122\u2660\u2663\u2665\u2666]"
)


def drawable_name(name: str | None) -> str | None:
    """Return the name without the symbols that the font lacks, or None if it lacks a letter."""
    text = unicodedata.normalize("NFKC", name or "")
    if any(character.isalnum() for character in _IN_FONT.sub("", text)):
        return None
    return "".join(_IN_FONT.findall(text)).strip() or None
