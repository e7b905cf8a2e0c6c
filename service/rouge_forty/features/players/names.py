"""Names that people choose: any script, but nothing invisible and nothing that upsets a page."""

import unicodedata
from itertools import dropwhile, filterfalse, islice

MAX_NAME_LENGTH = 32
MAX_LABEL_LENGTH = 100
_MOST_READ = 1000

_CONTROL_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Unassigned characters count as visible, since emoji newer than this Python are among them.
_INVISIBLE_CATEGORIES = ("Cf", "Me", "Mn", "Zs")
# Letters and symbols by category, yet drawn as nothing: Hangul fillers and the like.
_BLANKS = frozenset("\u115f\u1160\u2065\u2800\u3164\uffa0\U0001d159")


def parse_label(text: str) -> str:
    """Return the name of a device or an app, which may be longer than a player's."""
    return parse_name(text, MAX_LABEL_LENGTH)


def parse_name(text: str, longest: int = MAX_NAME_LENGTH) -> str:
    """Return the name, trimmed and otherwise whole. Raises `ValueError`."""
    name = text.strip()
    if not 1 <= len(name) <= longest:
        raise ValueError(f"a name has 1 to {longest} characters, not {len(name)}")
    for character in name:
        if _is_forbidden(character):
            raise ValueError(f"a name cannot hold the control character U+{ord(character):04X}")
    if not any(map(_is_visible, name)):
        raise ValueError("a name needs a visible character")
    return name


def fit_name(text: str) -> str | None:
    """Return as much of a text as makes a name, or None if nothing does."""
    allowed = dropwhile(str.isspace, filterfalse(_is_forbidden, text[:_MOST_READ]))
    name = "".join(islice(allowed, MAX_NAME_LENGTH)).strip()
    return name if any(map(_is_visible, name)) else None


def _is_forbidden(character: str) -> bool:
    is_control = unicodedata.category(character) in _CONTROL_CATEGORIES
    return is_control or character in _DIRECTION_OVERRIDES


def _is_visible(character: str) -> bool:
    is_ignorable = character in _BLANKS or "\U000e0000" <= character <= "\U000e0fff"
    return not is_ignorable and unicodedata.category(character) not in _INVISIBLE_CATEGORIES
