"""Undoing what word processors, phones and chat programs do to typed text."""

import re

from rouge_forty.rules.errors import MalformedInput

# Soft hyphen, zero-width and direction marks, emoji selectors and the byte order mark.
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u2500\u30fc\ufe58\ufe63"
_RIGHT_ARROWS = (
    "\u2192\u21a6\u21d2\u21e8\u21fe\u2794\u2799\u279c\u279d\u279e\u27a1\u27a4\u27f6\u27f9"
    "\u2b62\u2b95\U0001f86a\U0001f872\U0001f87a"
    "\uf0e0\uf0e8"  # What Word makes of --> and ==>.
)
_QUOTES = "\u2018\u2019\u201a\u201c\u201d\u201e"
_FULL_WIDTH = {chr(code + 0xFEE0): chr(code) for code in range(ord("!"), ord("~") + 1)}

_PLAIN = str.maketrans(
    {
        **dict.fromkeys(_INVISIBLE, ""),
        **dict.fromkeys(_DASHES, "-"),
        **dict.fromkeys(_RIGHT_ARROWS, ">"),
        **dict.fromkeys(_QUOTES, '"'),
        **_FULL_WIDTH,
        "\u3001": ",",
        "\u2022": "*",
    }
)
# Copying often drops the escape character, or spells it out, and leaves the rest.
_COLOR_CODE = re.compile(r"[\x1b\x9b]|\[[0-9;]{1,20}m")


def check_no_color_codes(text: str) -> None:
    """Raise `MalformedInput` for a terminal's codes, whose colors may mark the face-down cards."""
    if _COLOR_CODE.search(text):
        raise MalformedInput(
            "this holds a terminal's color codes, such as ESC[31m; copy it again as plain text"
        )


def plain(text: str) -> str:
    """Return the text with ASCII dashes, arrows, quotes and letters, and nothing invisible."""
    return text if text.isascii() else text.translate(_PLAIN)


def name_key(name: str) -> str:
    """Reduce a name to its lower-case letters and digits, so that spellings can be compared."""
    return re.sub(r"[\W_]+", "", plain(name).lower())
