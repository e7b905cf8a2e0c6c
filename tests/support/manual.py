"""The README and the pages under docs/, read so that tests can check what they say.

"Writing docs" in docs/developing.md says how an example is written.
"""

import re
from typing import NamedTuple

from tests.support.vectors import ROOT

README = ROOT / "README.md"
DOCS = ROOT / "docs"
PAGES = [README, *sorted(DOCS.rglob("*.md"))]
# Where the manual's commands expect a server.
DEFAULT_URL = "http://127.0.0.1:8000"

_FENCE = re.compile(
    r"^(?:<!-- (?:tested in (\S+)|saved as (\S+)) -->\n)?```(\w*)\n(.*?)^```$",
    re.MULTILINE | re.DOTALL,
)


class Block(NamedTuple):
    """A fenced block, with what the comment above it names, or else empty strings."""

    tested_in: str
    saved_as: str
    language: str
    code: str


def read(page):
    return page.read_text(encoding="utf-8")


def blocks(text):
    return [Block(*found) for found in _FENCE.findall(text)]


def code_blocks(text, language):
    return [block.code for block in blocks(text) if block.language == language]


def prose(text):
    return _FENCE.sub("", text)


def section(page, heading):
    """Return the text under a second-level heading."""
    [text] = [each for each in read(page).split("\n## ") if each.startswith(f"{heading}\n")]
    return text


def table(text):
    """Return the rows whose first cell is a name in backticks, as that name and the other cells."""
    rows = re.findall(r"^\| `([^`]+)` \|(.*)\|$", text, re.MULTILINE)
    return {name: [cell.strip() for cell in cells.split("|")] for name, cells in rows}


def promised_output(code):
    """Return what an example says that it prints: the `# ` lines directly beneath a line of code.

    A comment that opens the example or follows a blank line is only a comment.
    """
    promised, follows_code = [], False
    for line in code.splitlines():
        if line != "#" and not line.startswith("# "):
            follows_code = bool(line.strip())
        elif follows_code:
            promised.append(line[2:])
    return promised
