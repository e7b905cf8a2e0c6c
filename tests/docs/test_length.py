"""The manual stays short. Run this module to count each page's words."""

import re

from tests.support import manual

MOST_WORDS = 13_999


def count_words(page):
    """Count the words outside code blocks, those in tables included."""
    return sum(bool(re.search(r"\w", each)) for each in manual.prose(manual.read(page)).split())


def test_the_manual_is_short():
    assert sum(map(count_words, manual.PAGES)) <= MOST_WORDS


if __name__ == "__main__":
    for page in manual.PAGES:
        print(f"{count_words(page):6,} {page.name}")
    print(f"{sum(map(count_words, manual.PAGES)):6,} of {MOST_WORDS:,}")
