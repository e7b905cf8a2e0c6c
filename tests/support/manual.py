"""The README and the pages under docs/, read so that tests can hold them to their word."""

import re

from tests.support.vectors import ROOT

README = ROOT / "README.md"
DOCS = ROOT / "docs"
PAGES = [README, ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]
# Where the manual's commands expect a server.
DEFAULT_URL = "http://127.0.0.1:8000"

_FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def read(page):
    return page.read_text(encoding="utf-8")


def code_blocks(text, language):
    return [code for each, code in _FENCE.findall(text) if each == language]


def prose(text):
    return _FENCE.sub("", text)


def section(page, heading):
    """The text under a second-level heading."""
    [text] = [each for each in read(page).split("\n## ") if each.startswith(f"{heading}\n")]
    return text


def table(text):
    """The rows whose first cell is a name in backticks, as that name and the other cells."""
    rows = re.findall(r"^\| `([^`]+)` \|(.*)\|$", text, re.MULTILINE)
    return {name: [cell.strip() for cell in cells.split("|")] for name, cells in rows}


def promised_output(code):
    """What an example says that it prints: the `# ` lines directly beneath a line of code.

    A comment that opens the example or follows a blank line is only a comment.
    """
    promised, follows_code = [], False
    for line in code.splitlines():
        if line != "#" and not line.startswith("# "):
            follows_code = bool(line.strip())
        elif follows_code:
            promised.append(line[2:])
    return promised
