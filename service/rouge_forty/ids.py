"""Random names: ids, tokens, app keys and seeds."""

import re
import secrets
from base64 import b32encode
from hashlib import sha256

# No player's token begins so, since its random text has no underscore.
APP_KEY_PREFIX = "rf_app_"

_ID = re.compile(r"[a-z]_[a-z2-7]{24}")
_ID_BYTES = 15
_SEED_BYTES = 16
_TOKEN_BYTES = 25


def _as_text(data: bytes) -> str:
    return b32encode(data).decode().lower()


def _random_text(size: int) -> str:
    return _as_text(secrets.token_bytes(size))


def new_id(kind: str) -> str:
    """Return 120 random bits behind the first letter of `kind`, which tells ids apart in a log."""
    return id_from(kind, secrets.token_bytes(_ID_BYTES))


def id_from(kind: str, chance: bytes) -> str:
    """Return the id that some unpredictable bytes give."""
    return f"{kind[0]}_{_as_text(chance[:_ID_BYTES])}"


def is_id(text: str) -> bool:
    """Whether text could be an id. Other text never reaches a database, where NUL is an error."""
    return _ID.fullmatch(text) is not None


def new_token() -> str:
    """Return a player's token. Its prefix lets secret scanners recognize one that has leaked."""
    return token_from(secrets.token_bytes(_TOKEN_BYTES))


def token_from(chance: bytes) -> str:
    return f"rf_{_as_text(chance[:_TOKEN_BYTES])}"


def new_app_key() -> str:
    return f"{APP_KEY_PREFIX}{_random_text(_TOKEN_BYTES)}"


def hash_token(token: str) -> str:
    """Hash a token, key or link code for storing. Being random, they need no slow hash."""
    return sha256(token.encode()).hexdigest()


def new_seed() -> str:
    """Return a seed that is shown from the start, and is short enough to share."""
    return _random_text(5)


def new_secret_seed() -> str:
    """Return 128 random bits, which neither a commitment nor the cards on view can give away."""
    return secrets.token_hex(_SEED_BYTES)


def secret_seed_from(chance: bytes) -> str:
    """Return the secret seed that some unpredictable bytes give."""
    return chance[:_SEED_BYTES].hex()


def new_hmac_key() -> str:
    return secrets.token_hex(32)
