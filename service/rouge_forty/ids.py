"""Random names: ids, tokens, app keys and seeds."""

import re
import secrets
from base64 import b32encode
from hashlib import sha256

# No player's token begins so, since its random text has no underscore.
APP_KEY_PREFIX = "rf_app_"

_ID = re.compile(r"[a-z]_[a-z2-7]{24}")


def _random_text(size: int) -> str:
    return b32encode(secrets.token_bytes(size)).decode().lower()


def new_id(kind: str) -> str:
    """Return 120 random bits behind the first letter of `kind`, which tells ids apart in a log."""
    return f"{kind[0]}_{_random_text(15)}"


def is_id(text: str) -> bool:
    """Whether text could be an id. Other text never reaches a database, where NUL is an error."""
    return _ID.fullmatch(text) is not None


def new_token() -> str:
    """Return a player's token. Its prefix lets secret scanners recognize one that has leaked."""
    return f"rf_{_random_text(25)}"


def new_app_key() -> str:
    return f"{APP_KEY_PREFIX}{_random_text(25)}"


def hash_token(token: str) -> str:
    """Hash a token, key or link code for storing. Being random, they need no slow hash."""
    return sha256(token.encode()).hexdigest()


def new_seed() -> str:
    """Return a seed that is shown from the start, and is short enough to share."""
    return _random_text(5)


def new_secret_seed() -> str:
    """Return 128 random bits, which neither a commitment nor the cards on view can give away."""
    return secrets.token_hex(16)
