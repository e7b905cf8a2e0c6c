"""Shuffling by seed. This is permanent: a seed deals the same cards in every release."""

import unicodedata
from hashlib import sha256

from rouge_forty.rules.cards import DECK, Cards
from rouge_forty.rules.errors import MalformedInput

MAX_SEED_LENGTH = 64


def parse_seed(seed: str | int) -> str:
    """Return a seed's canonical text, trimmed and in NFC. An integer means its decimal text."""
    if isinstance(seed, bool) or not isinstance(seed, str | int):
        raise MalformedInput("a seed is text or a whole number")
    text = str(seed).strip()
    # Normalizing joins at most four characters into one, and can take quadratic time.
    if len(text) <= 4 * MAX_SEED_LENGTH:
        text = unicodedata.normalize("NFC", text)
    if not 1 <= len(text) <= MAX_SEED_LENGTH:
        raise MalformedInput(f"a seed has 1 to {MAX_SEED_LENGTH} characters, not {len(text)}")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise MalformedInput("a seed cannot hold control characters")
    return text


def shuffle(seed: str | int, decks: int = 2) -> Cards:
    """Return the deck in dealing order: card numbers sorted by SHA-256 of `{seed}:{number}`."""
    text = parse_seed(seed)
    numbers = sorted(range(52 * decks), key=lambda i: sha256(f"{text}:{i}".encode()).digest())
    return tuple(DECK[number % 52] for number in numbers)


def commitment(seed: str | int) -> str:
    """Return the SHA-256 of a seed's text, in hex. It fixes a deal without giving it away."""
    return sha256(parse_seed(seed).encode()).hexdigest()
